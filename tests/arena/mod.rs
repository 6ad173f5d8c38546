//! `oshihiki arena`, as its users run it.

mod folders;
mod matches;
mod programs;

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::Value;

const BINARY: &str = env!("CARGO_BIN_EXE_oshihiki");
/// Two equally strong players, in games that take next to no time.
const QUICK: &str = "greedy:noise=0.1,seed=1 greedy:noise=0.1,seed=2 --length one";

/// `oshihiki arena` with these arguments, split as by a shell, to be run in `folder`.
fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.current_dir(folder).arg("arena").args(shlex::split(arguments).unwrap());
    command
}

struct Run {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl From<std::process::Output> for Run {
    fn from(output: std::process::Output) -> Self {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), stdout, stderr }
    }
}

impl Run {
    /// The JSON report without the time taken, which differs from run to run.
    fn json(&self) -> Value {
        let mut report: Value = serde_json::from_str(&self.stdout).expect(&self.stderr);
        assert!(report.as_object_mut().unwrap().remove("seconds").unwrap().is_f64());
        report
    }
}

fn run(folder: &Path, arguments: &str) -> Run {
    command(folder, arguments).output().unwrap().into()
}

#[track_caller]
fn report(folder: &Path, arguments: &str) -> Value {
    let run = run(folder, &format!("{arguments} --json"));
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    run.json()
}

#[track_caller]
fn assert_refused(folder: &Path, arguments: &str, reason: &str) {
    let run = run(folder, arguments);
    assert_eq!((run.status, run.stdout.as_str()), (Some(2), ""), "{}", run.stderr);
    assert!(run.stderr.contains(reason), "{}", run.stderr);
}

#[track_caller]
fn wait_until(mut is_so: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !is_so() {
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[cfg(unix)]
fn interrupt(child: std::process::Child) -> Run {
    let sent = Command::new("sh").args(["-c", &format!("kill -s INT {}", child.id())]).status();
    assert!(sent.unwrap().success());
    child.wait_with_output().unwrap().into()
}

fn start(folder: &Path, arguments: &str) -> std::process::Child {
    let piped = std::process::Stdio::piped;
    command(folder, arguments).stdout(piped()).stderr(piped()).spawn().unwrap()
}
