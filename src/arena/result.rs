//! What is kept of a game.

use serde::{Deserialize, Serialize};

use crate::tiles::{BySeat, Points};

/// One game's outcome.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct GameResult {
    /// Its number in the whole match, from 0, which gives its seating and its walls.
    pub(crate) game: u64,
    pub(super) scores: BySeat<Points>,
    pub(super) hands: u16,
    /// In how many of the hands each seat did these.
    pub(super) wins: BySeat<u16>,
    pub(super) deal_ins: BySeat<u16>,
    pub(super) riichi: BySeat<u16>,
    pub(super) calls: BySeat<u16>,
}
