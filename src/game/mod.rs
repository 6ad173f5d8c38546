//! The game itself: its events and rules, what one seat knows, and the dealer.

mod action;
mod board;
mod event;
mod hindsight;
mod legal;
mod player;
mod prizes;
mod progress;
mod rules;
mod settlement;
mod setup;
mod sightings;
mod switches;
mod table;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod tracking;
mod wall;

pub use action::Action;
pub use board::Board;
pub(crate) use board::{Phase, TurnStart};
pub use event::{Deal, DrawReason, DrawnHand, Event, GameStart, Win};
pub(crate) use legal::{ready_discards, swap_call_bans};
pub(crate) use player::Answer;
pub use player::{Discard, Player};
pub use prizes::{Prizes, UnknownPrizes};
pub(crate) use progress::Ending;
pub use progress::{Round, Situation};
pub use rules::{Length, Rules};
pub(crate) use settlement::{
    nagashi_payments, settle_exhaustive_draw, settle_win, tenpai_payments, win_payments,
};
pub use setup::{Setup, SetupError};
pub(crate) use sightings::Sightings;
pub(crate) use switches::{RulesChoice, Setting};
pub use table::{IllegalAction, Step, Table};
pub use tracking::BoardError;
pub(crate) use wall::Wall;
