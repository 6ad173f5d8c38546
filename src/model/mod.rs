//! What is learnt: models of who is ready, on what and for how much, of how hands end and of final
//! placement, and the judge that values each move from them.
//!
//! Each file has the features of its models. They are computed from a [`Board`](crate::Board) alone.

mod endings;
mod forecast;
pub(crate) mod inputs;
pub(crate) mod judge;
mod moves;
pub(crate) mod net;
pub(crate) mod opponent;
mod outcomes;
pub(crate) mod placement;
mod reading;
pub(crate) mod tiles;
pub(crate) mod waits;
mod weights;

pub(crate) use endings::Expectation;
pub(crate) use forecast::{Forecast, Horizon};
#[cfg(feature = "train")]
pub(crate) use judge::Judgement;
pub(crate) use judge::{Judge, Judged};
pub(crate) use moves::Move;
pub(crate) use outcomes::{Objective, OutcomeValues, Pricer, Scale};
pub(crate) use reading::{Reading, Risk};
#[cfg(feature = "train")]
pub(crate) use weights::{Header, Packed};
pub(crate) use weights::{Model, Weights};
