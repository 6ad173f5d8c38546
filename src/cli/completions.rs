//! `oshihiki completions`.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Outcome};

/// Print a shell completion script
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  oshihiki completions bash > ~/.local/share/bash-completion/completions/oshihiki
  oshihiki completions fish > ~/.config/fish/completions/oshihiki.fish")]
pub(super) struct Args {
    /// The shell to complete for
    shell: Shell,
}

pub(super) fn run(args: &Args) -> Outcome {
    // The generator panics on a write error, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "oshihiki", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
