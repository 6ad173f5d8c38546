//! One run of a program, in one seat of one game.

use std::io;
use std::net::Ipv4Addr;
use std::time::Duration;

use tokio::net::TcpListener;
use tokio::runtime::{self, Runtime};
use tokio::time::{sleep, timeout};

use super::pipe::{Dialect, Pipe};
use super::process::{GRACE, Process};
use super::{Program, ROOM};
use crate::arena::{Dropout, DropoutKind, Listener, Stop};
use crate::game::{Board, Event};
use crate::server::{self, Answer, Guest};
use crate::tiles::Seat;

/// How often a wait looks up to see whether the match is being stopped.
const STOP_CHECK: Duration = Duration::from_millis(50);

pub(super) enum Link {
    Pipe(Pipe),
    /// A TCP client has yet to join.
    Listening(TcpListener),
    Joined(Guest),
    Closed,
}

/// A running program. Dropping this kills it.
pub(in crate::arena) struct Session {
    link: Link,
    process: Process,
    time_limit: Duration,
    stop: Stop,
    runtime: Runtime,
}

impl Session {
    pub(super) fn launch(program: &Program, seat: Seat, stop: &Stop) -> io::Result<Self> {
        let runtime = runtime::Builder::new_current_thread().enable_all().build()?;
        let (process, link) = runtime.block_on(async {
            if program.uses_tcp() {
                let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
                let command = program.command(seat, Some(listener.local_addr()?));
                return Ok((Process::spawn(command, false)?, Link::Listening(listener)));
            }
            let mut process = Process::spawn(program.command(seat, None), true)?;
            let (input, output) = process.take_pipes().ok_or(io::ErrorKind::BrokenPipe)?;
            let pipe = Pipe::new(program.dialect.unwrap_or(Dialect::All), input, output);
            io::Result::Ok((process, Link::Pipe(pipe)))
        })?;
        Ok(Self { link, process, time_limit: program.time_limit, stop: stop.clone(), runtime })
    }

    /// Runs one step of the conversation, until it ends, time is up or the match is stopped.
    pub(super) fn talk<T>(
        &mut self,
        step: impl AsyncFnOnce(&mut Link) -> Result<T, server::GuestError>,
    ) -> Result<T, Dropout> {
        let Self { link, process, time_limit, stop, runtime } = self;
        runtime.block_on(async {
            let stopped = async {
                while !stop.is_requested() {
                    sleep(STOP_CHECK).await;
                }
            };
            // Its last answer may still be on its way.
            let died = async {
                process.exited().await;
                sleep(GRACE).await;
            };
            let outcome = tokio::select! {
                biased;
                outcome = step(link) => outcome,
                () = died => Err(server::GuestError::Gone),
                () = sleep(*time_limit) => Err(server::GuestError::Late(*time_limit)),
                () = stopped => return Err(Dropout::new(DropoutKind::Stall, "the match was stopped")),
            };
            match outcome {
                Ok(value) => Ok(value),
                Err(cause) => Err(inquest(process, &cause).await),
            }
        })
    }
}

impl Listener for Session {
    /// A fault ends the session.
    fn tell(&mut self, event: &Event, board: &Board) -> Result<Answer, Dropout> {
        let time_limit = self.time_limit;
        self.talk(async |link| {
            if let Link::Listening(listener) = link {
                let (stream, _) = listener.accept().await?;
                *link = Link::Joined(
                    Guest::greet(stream, ROOM, time_limit, std::future::pending()).await?,
                );
            }
            match link {
                Link::Pipe(pipe) => pipe.tell(event, board).await,
                Link::Joined(guest) => guest.tell(event, board).await,
                Link::Listening(_) | Link::Closed => Err(server::GuestError::Gone),
            }
        })
    }

    /// Hangs up after a whole game, and gives the program a moment to leave.
    fn finish(mut self: Box<Self>) {
        let link = std::mem::replace(&mut self.link, Link::Closed);
        self.runtime.block_on(async {
            match link {
                Link::Pipe(pipe) => drop(timeout(GRACE, pipe.close()).await),
                Link::Joined(guest) => guest.close().await,
                Link::Listening(_) | Link::Closed => {}
            }
            self.process.linger().await;
        });
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.runtime.block_on(self.process.kill());
    }
}

/// Ends a program that has failed, and says how it did.
async fn inquest(process: &mut Process, cause: &server::GuestError) -> Dropout {
    let fault = match cause {
        server::GuestError::Gone | server::GuestError::Link(_) => match process.linger().await {
            Some(status) => {
                // A job scheduler signals all of a job's processes at once. Let our own signal
                // arrive, so that the game is dropped and no crash is recorded.
                if status.code().is_none() {
                    sleep(STOP_CHECK * 4).await;
                }
                Dropout::new(DropoutKind::Crash, format_args!("it ended with {status}"))
            }
            None => Dropout::new(DropoutKind::Crash, "it hung up"),
        },
        server::GuestError::Late(_) => Dropout::new(
            DropoutKind::Stall,
            format_args!("{cause}; does it flush each line that it writes?"),
        ),
        _ => Dropout::new(DropoutKind::Illegal, cause),
    };
    Dropout { stderr: process.last_words().await, ..fault }
}
