//! A client that is handed its lines, one at a time.

use std::io;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use super::session::Session;
use super::{Client, PlayError, Replies};

/// It answers as `play --stdio --reply all` does.
pub(crate) struct Responder {
    lines: Sender<String>,
    answers: Receiver<Result<Option<String>, PlayError>>,
}

impl Responder {
    /// A session borrows its client, so both live on a thread, which ends when this is dropped.
    pub(crate) fn new(mut client: Client) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
        let ((lines, heard), (answer, answers)) = (channel::<String>(), channel());
        thread::Builder::new().spawn(move || {
            let mut watch = |_: &_, _: &_| {};
            let mut session = Session::new(&mut client, None, Replies::All, &mut watch);
            for (line, number) in heard.iter().zip(1..) {
                drop(answer.send(runtime.block_on(session.answer(&line, number))));
            }
        })?;
        Ok(Self { lines, answers })
    }

    pub(crate) fn answer(&self, line: String) -> Result<String, PlayError> {
        drop(self.lines.send(line));
        let answer =
            self.answers.recv().map_err(|error| PlayError::Stdio(io::Error::other(error)))??;
        Ok(answer.unwrap_or_default())
    }
}
