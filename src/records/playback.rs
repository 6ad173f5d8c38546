//! What a transcript adds to the messages in it: who played, and what they decided.

use super::error::{Cause, excerpt};
use super::transcript::{Choice, Header};
use super::{Format, Record, RecordedDecision};
use crate::game::{Board, Event};
use crate::mjai::Object;
use crate::phrase::phrase;
use crate::tiles::Players;

/// A transcript that is being read.
pub(super) struct Playback {
    header: Header,
    /// The player's view, without which an answer does not say which move it is.
    board: Option<Board>,
}

impl Playback {
    pub(super) fn new(header: Header) -> Self {
        Self { header, board: None }
    }

    /// Marks a game that has just begun as this transcript's.
    pub(super) fn claim(&mut self, record: &mut Record) {
        (record.format, record.states_rules) = (Format::Transcript, true);
        record.player.clone_from(&self.header.player);
        record.program.clone_from(&self.header.program);
        record.date = self.header.started.parse().ok();
        record.seat = self.header.seat.or(record.seat);
        if let Some(start) = record.start() {
            record.rules = self.header.rules.told(start);
        }
        if record.players() == Players::Three {
            record.seat_three();
        }
        self.board = record.seat.map(|seat| Board::new(seat, record.rules));
    }

    pub(super) fn follow(&mut self, event: &Event) {
        // The checker reports impossible events; the player's own board also just went on.
        let _ = self.board.as_mut().map(|board| board.apply(event));
    }

    pub(super) fn add_decision<C>(
        &self,
        record: &mut Record,
        choice: Choice<C>,
        line: usize,
    ) -> Result<(), Cause> {
        let answer = Object::parse(choice.played.get())?;
        let after = record.events.len();
        match self.board.as_ref().map(|board| answer.to_action(board)) {
            Some(Ok(action)) if record.decisions.len() < 2 * after => {
                let note = choice.fallback.as_deref().map(excerpt);
                let length = record.rules.length;
                record.decisions.push(RecordedDecision { after, line, action, note, length });
            }
            _ => record.warn(phrase!("log-decision-unfit", line)),
        }
        Ok(())
    }
}
