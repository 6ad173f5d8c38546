//! Ludo: does the first player have an edge, and does a priority list beat chance?

mod agent;
mod board;
mod game;
mod look_ahead;
mod moves;
mod rules;
mod track;

pub(crate) use agent::Strategy;
pub(crate) use board::Board;
pub(crate) use game::{Lineup, Results, Turn, simulate};
pub(crate) use moves::Move;
pub(crate) use rules::{Quirk, Rules};
pub(crate) use track::{Layout, Place, Zone};

pub(crate) const SEATS: usize = 4;
const PIECES: usize = 4;
/// The roll that enters a piece and grants another roll.
const SIX: u8 = 6;
