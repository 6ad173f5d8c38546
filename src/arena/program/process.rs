//! A child process that cannot outlive us.

use std::collections::VecDeque;
use std::io;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::io::AsyncReadExt;
use tokio::process::{Child, ChildStderr, ChildStdin, ChildStdout};
use tokio::task::JoinHandle;
use tokio::time::timeout;

/// How long a program has to exit, or to finish its last words, before we stop waiting.
pub(super) const GRACE: Duration = Duration::from_millis(500);
/// How much of stderr is kept, and how much of that is shown.
const KEPT_BYTES: usize = 8 << 10;
const SHOWN_LINES: usize = 10;
const SHOWN_COLUMNS: usize = 300;

pub(super) struct Process {
    child: Child,
    group: Option<Group>,
    stderr: Arc<Mutex<VecDeque<u8>>>,
    stderr_reader: JoinHandle<()>,
}

impl Process {
    /// Starts `command`, with pipes for stdin and stdout if it `talks` on them. It must be called
    /// inside a tokio runtime, which reads stderr whenever it runs.
    pub(super) fn spawn(mut command: Command, talks: bool) -> io::Result<Self> {
        let group = Group::around(&mut command);
        let stdio = || if talks { Stdio::piped() } else { Stdio::null() };
        command.stdin(stdio()).stdout(stdio()).stderr(Stdio::piped());
        let mut child = tokio::process::Command::from(command).kill_on_drop(true).spawn()?;
        let stderr = Arc::default();
        let stderr_reader = tokio::spawn(keep_tail(child.stderr.take(), Arc::clone(&stderr)));
        Ok(Self { child, group, stderr, stderr_reader })
    }

    pub(super) fn take_pipes(&mut self) -> Option<(ChildStdin, ChildStdout)> {
        self.child.stdin.take().zip(self.child.stdout.take())
    }

    pub(super) async fn exited(&mut self) -> Option<ExitStatus> {
        self.child.wait().await.ok()
    }

    /// The exit status, if the program ends of its own accord in a moment.
    pub(super) async fn linger(&mut self) -> Option<ExitStatus> {
        timeout(GRACE, self.exited()).await.ok()?
    }

    /// Ends the program and all that it started.
    pub(super) async fn kill(&mut self) {
        self.group = None;
        let _ = self.child.kill().await;
    }

    /// Ends the program, and returns the last lines of its stderr.
    pub(super) async fn last_words(&mut self) -> Vec<String> {
        self.kill().await;
        if !self.stderr_reader.is_finished() {
            let _ = timeout(GRACE, &mut self.stderr_reader).await;
        }
        let bytes: Vec<u8> = self.stderr.lock().map(|tail| tail.clone().into()).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
        let shown = &lines[lines.len().saturating_sub(SHOWN_LINES)..];
        let tidy = |line: &&str| {
            let plain = console::strip_ansi_codes(line).replace('\t', "    ");
            plain.chars().take(SHOWN_COLUMNS).collect()
        };
        shown.iter().map(tidy).collect()
    }
}

async fn keep_tail(stderr: Option<ChildStderr>, tail: Arc<Mutex<VecDeque<u8>>>) {
    let Some(mut stderr) = stderr else { return };
    let mut chunk = vec![0; KEPT_BYTES];
    while let Ok(length @ 1..) = stderr.read(&mut chunk).await {
        let Ok(mut tail) = tail.lock() else { return };
        tail.extend(&chunk[..length]);
        let excess = tail.len().saturating_sub(KEPT_BYTES);
        tail.drain(..excess);
    }
}

/// A process group of the program's own, which keeps a terminal's Ctrl-C away from it.
///
/// Its leader is a shell that waits for a pipe from us to close, and then kills the group. So the
/// program and its children end with us even if we are killed outright.
struct Group(std::process::Child);

impl Group {
    #[cfg(unix)]
    fn around(command: &mut Command) -> Option<Self> {
        use std::os::unix::process::CommandExt;

        let mut leader = Command::new("/bin/sh");
        leader.args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"]).process_group(0);
        leader.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let group = Self(leader.spawn().ok()?);
        command.process_group(group.0.id().try_into().ok()?);
        Some(group)
    }

    /// Elsewhere only the program itself is killed.
    #[cfg(not(unix))]
    fn around(command: &mut Command) -> Option<Self> {
        #[cfg(windows)]
        {
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            std::os::windows::process::CommandExt::creation_flags(
                command,
                CREATE_NEW_PROCESS_GROUP,
            );
        }
        None
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // Waiting closes the pipe.
        let _ = self.0.wait();
    }
}
