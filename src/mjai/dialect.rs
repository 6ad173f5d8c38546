//! Where hosts of three-player games differ, so that each is answered in its own words.

use super::{Hints, Object, Outgoing, names};
use crate::game::{Action, Board, Event};

/// What a host has shown of its ways.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Dialect {
    /// It lists four seats in a game of three, as Akagi 2 and MahjongCopilot do.
    pub(crate) is_padded: bool,
    /// Its word for setting a north aside, once it has used one.
    north: Option<&'static str>,
}

impl Dialect {
    /// That of the programs built on Mortal.
    #[cfg(feature = "cli")]
    pub(crate) const MORTAL: Self = Self { is_padded: false, north: Some(names::NUKIDORA) };

    /// Learns from an `event`, and the message that it came in.
    pub(crate) fn hear(&mut self, event: &Event, message: &Object<'_>) {
        match event {
            Event::StartHand(_) => self.is_padded = message.tehais().length() == Some(4),
            Event::North(_) => {
                let is_used = |&name: &&str| message.kind().is_ok_and(|kind| kind == name);
                self.north = names::NORTH.into_iter().find(is_used);
            }
            _ => {}
        }
    }

    /// The answer that plays `action` on `board`.
    pub(crate) fn reply(self, action: Action, board: &Board, hints: &Hints) -> Outgoing {
        if action != Action::North {
            return Outgoing::reply(action, board);
        }
        let usual = if self.is_padded { names::NUKIDORA } else { names::KITA };
        Outgoing::north(hints.north().or(self.north).unwrap_or(usual), board.seat())
    }
}
