//! Learns the weights by self-play, adapts them to saved games, and measures how well they hold.

mod audit;
mod blame;
mod calibration;
mod checkpoint;
mod forks;
mod gap_luck;
mod gate;
mod gradient;
mod judging;
mod learner;
mod lessons;
mod play;
mod players;
mod rare;
mod rare_audit;
mod rounds;
mod run;
mod standings;
mod study;
#[cfg(test)]
mod tests;
mod trainer;

pub(crate) use audit::{Agreement, Audit};
pub(crate) use forks::{Costs, Forks};
pub(crate) use gate::Gate;
pub(crate) use run::{Budget, Plan, Run};
pub(crate) use trainer::Trainer;
