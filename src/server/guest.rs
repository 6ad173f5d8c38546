//! The host's side of one connection: the handshake, then one checked answer to each event.

use std::io;
use std::time::Duration;

use tokio::io::{AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::time::timeout;

use crate::game::{Action, Board, Event};
use crate::lines::{LineError, Lines};
use crate::mjai::{DecodeError, Message, Object, Outgoing, Remark, decode};
use crate::text::Safe;

/// The longest name, in characters.
const MAX_NAME: usize = 100;
/// How long a client has to read our last message and hang up.
const LINGER: Duration = Duration::from_secs(1);

/// What a client did wrong. The text is safe to print, and can name the client's own tiles.
#[derive(Debug, thiserror::Error)]
pub(crate) enum GuestError {
    #[error("the server is stopping")]
    Stopping,
    #[error("the connection was closed")]
    Gone,
    #[error("the connection failed: {0}")]
    Link(#[from] io::Error),
    #[error("no answer within {} s", .0.as_secs_f64())]
    Late(Duration),
    #[error(transparent)]
    Line(LineError),
    #[error("the answer was not understood: {0}")]
    Garbled(#[from] DecodeError),
    #[error("the client gave up: {}", Safe(.0))]
    GaveUp(String),
    #[error(r#"expected {{"type":"join","name":"NAME","room":"ROOM"}}"#)]
    NoJoin,
    #[error("the name is longer than {MAX_NAME} characters")]
    LongName,
    #[error("no such room; this server's room is {0:?}")]
    WrongRoom(String),
    #[error("a message came before the game began")]
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    Early,
    #[error("{0} is not legal now; {1}")]
    Illegal(Action, String),
}

impl From<LineError> for GuestError {
    fn from(error: LineError) -> Self {
        match error {
            LineError::Io(error) => Self::Link(error),
            error => Self::Line(error),
        }
    }
}

/// A client's answer to an event.
#[derive(Debug, Default)]
pub(crate) struct Answer {
    /// A legal action, exactly when the event gave the seat a decision.
    pub(crate) action: Option<Action>,
    /// What came with it, which is for the record and never for opponents.
    pub(crate) remark: Option<Remark>,
}

/// A client that has joined.
#[derive(Debug)]
pub(crate) struct Guest {
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    name: String,
    lines: Lines<BufReader<OwnedReadHalf>>,
    writer: OwnedWriteHalf,
    time_limit: Duration,
}

impl Guest {
    /// Shakes hands with a new connection. A client that fails is told why, and one that names no
    /// room is taken to mean ours. `time_limit` holds for this answer and every later one. If
    /// `stopping` completes first, the client is told that.
    pub(crate) async fn greet(
        stream: TcpStream,
        room: &str,
        time_limit: Duration,
        stopping: impl Future<Output = ()>,
    ) -> Result<Self, GuestError> {
        stream.set_nodelay(true)?;
        let (reader, writer) = stream.into_split();
        let lines = Lines::new(BufReader::new(reader));
        let mut guest = Self { name: String::new(), lines, writer, time_limit };
        let joined = tokio::select! {
            // The greeting goes out whole before anything else can.
            biased;
            line = guest.exchange(Outgoing::hello()) => line.and_then(|line| read_join(line, room)),
            () = stopping => Err(GuestError::Stopping),
        };
        match joined {
            Ok(name) => Ok(Self { name, ..guest }),
            Err(fault) => {
                guest.dismiss(&fault.to_string()).await;
                Err(fault)
            }
        }
    }

    /// The client's name, with anything that could drive a terminal spelt out.
    #[cfg(feature = "cli")]
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// Sends `event`, masked and with hints, and checks the answer. `board` is the client's own and
    /// has followed the event. The end of a game needs no answer: [`Guest::close`] comes next.
    pub(crate) async fn tell(
        &mut self,
        event: &Event,
        board: &Board,
    ) -> Result<Answer, GuestError> {
        let message = Outgoing::event_for(event, board);
        if matches!(event, Event::EndGame(_)) {
            self.send_last(message).await;
            return Ok(Answer::default());
        }
        let line = self.exchange(message).await?;
        read_answer(line, board, event.can_prompt() && board.must_act())
    }

    /// Completes if a client that should be waiting quietly speaks or leaves. It is cancel-safe.
    #[cfg(feature = "cli")]
    pub(super) async fn disturbance(&mut self) -> GuestError {
        self.lines.receive().await.map_or_else(GuestError::from, |line| match line {
            Some(_) => GuestError::Early,
            None => GuestError::Gone,
        })
    }

    /// Sends an `error` and hangs up.
    pub(crate) async fn dismiss(mut self, reason: &str) {
        self.send_last(Outgoing::error(reason)).await;
        self.close().await;
    }

    /// Hangs up. Closing with input unread would reset the link, and could lose our last message.
    pub(crate) async fn close(mut self) {
        let _ = self.writer.shutdown().await;
        let drain = async { while let Ok(Some(_)) = self.lines.receive().await {} };
        let _ = timeout(LINGER, drain).await;
    }

    /// Nothing depends on a last message arriving.
    async fn send_last(&mut self, message: Outgoing) {
        let _ = timeout(LINGER, send(&mut self.writer, message)).await;
    }

    /// The time limit covers the sending too, since a client may have stopped reading.
    async fn exchange(&mut self, message: Outgoing) -> Result<&str, GuestError> {
        let Self { lines, writer, time_limit, .. } = self;
        let exchange = async {
            send(writer, message).await?;
            lines.receive().await?.ok_or(GuestError::Gone)
        };
        timeout(*time_limit, exchange).await.unwrap_or(Err(GuestError::Late(*time_limit)))
    }
}

async fn send(writer: &mut OwnedWriteHalf, message: Outgoing) -> io::Result<()> {
    writer.write_all((message.finish() + "\n").as_bytes()).await
}

fn read_join(line: &str, our_room: &str) -> Result<String, GuestError> {
    let Message::Join { name: Some(name), room } = decode(line)? else {
        return Err(GuestError::NoJoin);
    };
    // Some clients pass on the URL's path without decoding it.
    let is_ours = |room: &str| {
        let decoded = percent_encoding::percent_decode_str(room).decode_utf8_lossy();
        room.is_empty() || room == our_room || decoded == our_room
    };
    if !room.as_deref().is_none_or(is_ours) {
        Err(GuestError::WrongRoom(our_room.into()))
    } else if name.chars().count() > MAX_NAME {
        Err(GuestError::LongName)
    } else {
        Ok(Safe(name).to_string())
    }
}

/// Reads a reply to an event, which `asked` the seat of `board` for a decision or did not.
pub(crate) fn read_answer(line: &str, board: &Board, asked: bool) -> Result<Answer, GuestError> {
    let object = Object::parse(line)?;
    let action = object.to_action(board).map_err(|error| match object.to_message() {
        Ok(Message::Error(reason)) => GuestError::GaveUp(reason.chars().take(200).collect()),
        _ => error.into(),
    })?;
    if !asked && action != Action::Pass {
        return Err(GuestError::Illegal(action, "this message takes only \"none\"".into()));
    }
    if asked && !board.is_legal(action) {
        return Err(GuestError::Illegal(action, advice(action, board)));
    }
    Ok(Answer { action: asked.then_some(action), remark: object.remark() })
}

fn advice(refused: Action, board: &Board) -> String {
    match refused {
        Action::Discard { tsumogiri, .. }
            if board.legal_actions().any(|legal| legal.is_same_move(refused)) =>
        {
            format!("\"tsumogiri\" must be {}", !tsumogiri)
        }
        _ => {
            let legal: Vec<_> = board.legal_actions().map(|action| action.to_string()).collect();
            format!("the choices are {}", legal.join(", "))
        }
    }
}
