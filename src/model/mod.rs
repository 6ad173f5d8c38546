//! What is learnt: models of who is ready, on what and for how much, and of final placement; and the
//! judge, which gives the chance of each way that a hand can end.
//!
//! Each file has the features of its models. They are computed from a [`Board`](crate::Board) alone.

pub(crate) mod inputs;
pub(crate) mod judge;
mod moves;
pub(crate) mod net;
pub(crate) mod opponent;
mod outcomes;
pub(crate) mod placement;
mod reading;
pub(crate) mod river;
pub(crate) mod tiles;
pub(crate) mod waits;
pub(crate) mod weights;

pub(crate) use judge::{Judge, Judged};
pub(crate) use moves::Move;
pub(crate) use outcomes::{KeptOutcomes, Objective, OutcomeValues, Pricer, Scale};
pub(crate) use reading::{Reading, Risk};
pub(crate) use weights::{Model, Weights};
