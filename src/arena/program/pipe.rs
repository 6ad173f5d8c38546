//! The host's side of mjai on stdin and stdout.

use std::fmt;

use tokio::io::{AsyncWriteExt, BufReader};
use tokio::process::{ChildStdin, ChildStdout};

use crate::game::{Action, Board, Event};
use crate::lines::Lines;
use crate::mjai::{DecodeError, Message, Outgoing, decode, split_batch};
use crate::server::{Answer, GuestError, read_answer};

/// How events are framed, and which of them are answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// An event to a line, and an answer to each.
    All,
    /// An event to a line, and an answer only where there is a choice.
    Decisions,
    /// An event to a line, and an array of moves where there is a choice.
    Akochan,
    /// An array of events to a line, and an answer to each line.
    Batch,
}

impl Dialect {
    const NAMES: [(&str, Self); 4] = [
        ("all", Self::All),
        ("decisions", Self::Decisions),
        ("akochan", Self::Akochan),
        ("batch", Self::Batch),
    ];

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::NAMES.into_iter().find(|known| known.0 == name).map(|known| known.1)
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize].0)
    }
}

pub(super) struct Pipe {
    dialect: Dialect,
    input: ChildStdin,
    output: Lines<BufReader<ChildStdout>>,
    /// Events that wait for the end of their batch.
    batch: Vec<String>,
    /// The discard that came in one array with a riichi or a call.
    follow_up: Option<String>,
}

impl Pipe {
    pub(super) fn new(dialect: Dialect, input: ChildStdin, output: ChildStdout) -> Self {
        let output = Lines::new(BufReader::new(output));
        Self { dialect, input, output, batch: Vec::new(), follow_up: None }
    }

    /// Passes `event` on to the seat of `board`, which has followed it. The answer has a legal
    /// action exactly when the event gave that seat a decision.
    pub(super) async fn tell(
        &mut self,
        event: &Event,
        board: &Board,
    ) -> Result<Answer, GuestError> {
        let asked = event.can_prompt() && board.must_act();
        let message = Outgoing::event_for(event, board);
        let answer = match self.dialect {
            // The game is decided, and many programs leave without a word.
            _ if matches!(event, Event::EndGame(_)) => {
                let line = message.finish();
                let line = if self.dialect == Dialect::Batch { format!("[{line}]") } else { line };
                let _ = self.send(line).await;
                None
            }
            Dialect::All => Some(self.exchange(message.finish()).await?),
            Dialect::Decisions => self.tell_sparsely(message, board, asked).await?,
            Dialect::Akochan => self.tell_akochan(message, event, board, asked).await?,
            Dialect::Batch => self.tell_in_batches(message, event, asked).await?,
        };
        answer.map_or(Ok(Answer::default()), |line| read_answer(&line, board, asked))
    }

    async fn tell_sparsely(
        &mut self,
        message: Outgoing,
        board: &Board,
        asked: bool,
    ) -> Result<Option<String>, GuestError> {
        self.send(message.with_some("can_act", (!asked).then_some(false)).finish()).await?;
        if !asked {
            return Ok(None);
        }
        loop {
            // A program that ignores `can_act` may have declined a call that we never offered.
            let line = self.receive().await?;
            if board.is_legal(Action::Pass) || decode(&line) != Ok(Message::Pass) {
                return Ok(Some(line));
            }
        }
    }

    /// akochan would search on every discard, so `can_act` spares it most of its work.
    async fn tell_akochan(
        &mut self,
        message: Outgoing,
        event: &Event,
        board: &Board,
        asked: bool,
    ) -> Result<Option<String>, GuestError> {
        if let (true, &(Event::Riichi(seat) | Event::Meld { seat, .. })) = (asked, event) {
            self.send(message.finish()).await?;
            return Ok(Some(if seat == board.seat() {
                self.follow_up.take().ok_or(DecodeError::Missing("dahai"))?
            } else {
                // The dialect has no way to rob a closed kan.
                Outgoing::none().finish()
            }));
        }
        let Some(line) = self.tell_sparsely(message, board, asked).await? else { return Ok(None) };
        let moves = split_batch(&line)?.unwrap_or_else(|| vec![&line]);
        let mut moves = moves.into_iter().map(str::to_owned);
        let first = moves.next().unwrap_or_else(|| Outgoing::none().finish());
        self.follow_up = moves.next();
        Ok(Some(first))
    }

    /// A batch ends at a decision. The start of the game and the end of a hand come alone.
    async fn tell_in_batches(
        &mut self,
        message: Outgoing,
        event: &Event,
        asked: bool,
    ) -> Result<Option<String>, GuestError> {
        let comes_alone = matches!(event, Event::StartGame(_) | Event::EndHand);
        if comes_alone && !self.batch.is_empty() {
            self.send_batch().await?;
        }
        self.batch.push(message.finish());
        Ok(if asked || comes_alone { Some(self.send_batch().await?) } else { None })
    }

    async fn send_batch(&mut self) -> Result<String, GuestError> {
        let events = std::mem::take(&mut self.batch);
        self.exchange(format!("[{}]", events.join(","))).await
    }

    async fn exchange(&mut self, line: String) -> Result<String, GuestError> {
        self.send(line).await?;
        self.receive().await
    }

    pub(super) async fn send(&mut self, line: String) -> Result<(), GuestError> {
        self.input.write_all((line + "\n").as_bytes()).await?;
        Ok(self.input.flush().await?)
    }

    pub(super) async fn receive(&mut self) -> Result<String, GuestError> {
        Ok(self.output.receive().await?.ok_or(GuestError::Gone)?.to_owned())
    }

    /// Closes the program's stdin, and reads whatever it still has to say.
    pub(super) async fn close(mut self) {
        drop(self.input);
        while let Ok(Some(_)) = self.output.receive().await {}
    }
}
