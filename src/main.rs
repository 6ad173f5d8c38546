//! The `oshihiki` command.

fn main() -> std::process::ExitCode {
    oshihiki::run_command_line()
}
