//! What a player can choose to do.

use std::fmt;

use crate::tiles::{Meld, Tile};

/// A move by one player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Discard a tile.
    Discard {
        /// The tile.
        tile: Tile,
        /// Whether it is the very tile just drawn.
        tsumogiri: bool,
    },
    /// Declare riichi. The discard is a separate action that follows.
    Riichi,
    /// Make a meld: chi, pon or any kan. An added kan is given whole, with its added tile last.
    Meld(Meld),
    /// Set a north aside, in a game of three.
    North,
    /// Win, by self-draw or ron.
    Win,
    /// Abort the hand for nine different terminals and honours.
    NineTerminals,
    /// Let another player's tile go by.
    Pass,
}

impl Action {
    /// The tile, if this is a discard.
    pub(crate) fn discarded(self) -> Option<Tile> {
        match self {
            Self::Discard { tile, .. } => Some(tile),
            _ => None,
        }
    }

    /// Whether the two are the same move, apart from which of two identical tiles is thrown.
    pub(crate) fn is_same_move(self, other: Self) -> bool {
        self == other || self.discarded().is_some_and(|tile| other.discarded() == Some(tile))
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Discard { tile, .. } => f.pad(&format!("discard {tile}")),
            Self::Riichi => f.pad("riichi"),
            Self::Meld(meld) => meld.fmt(f),
            Self::North => f.pad("set north aside"),
            Self::Win => f.pad("win"),
            Self::NineTerminals => f.pad("nine terminals"),
            Self::Pass => f.pad("pass"),
        }
    }
}
