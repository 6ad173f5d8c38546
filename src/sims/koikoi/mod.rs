//! Hanafuda koi-koi: the odds of each yaku, and the game itself.

mod agent;
mod card;
mod game;
mod odds;
mod round;
mod yaku;

pub(crate) use agent::{Agent, Strategy};
pub(crate) use card::{Card, Cards, Kind, parse_cards};
pub(crate) use game::{Game, simulate_games};
pub(crate) use odds::{Experiment, Odds};
pub(crate) use round::{Choice, Event, Round, View};
pub(crate) use yaku::{Holding, Quirk, Rules, Yaku};
