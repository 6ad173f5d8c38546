//! The match that weights play at the end of each round.

use std::sync::Arc;

use rand::RngExt;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::game::{Event, Rules, Table, placements};
use crate::model::Weights;
use crate::policy::full::{Full, Settings};
use crate::policy::{Greedy, Policy, play_out};
use crate::stats::{Mean, generator};
use crate::tiles::{BySeat, Points, Seat};

/// The result of `fast` against three `greedy`. That yardstick never changes and costs almost
/// nothing to run, so the results of a run make its learning curve.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Gate {
    /// The games that the weights had learnt from.
    pub(crate) games: u64,
    pub(crate) placement: f64,
    /// Half of its 95% interval.
    pub(crate) margin: f64,
    /// False if earlier weights were clearly better, and were kept.
    pub(crate) passed: bool,
}

pub(super) fn fast(weights: &Arc<Weights>) -> Full {
    Full::new(Settings {
        weights: Some(Arc::clone(weights)),
        searches: false,
        ..Settings::default()
    })
}

/// Plays one game, and returns its events and final scores.
pub(super) fn play_game(
    wall_seed: u64,
    mut players: BySeat<Box<dyn Policy>>,
) -> (Vec<Event>, BySeat<Points>) {
    let (table, mut events) = (&mut Table::new(Rules::TENHOU, wall_seed), Vec::new());
    let scores = play_out(table, &mut players, |event, _| events.push(event.clone()));
    (events, scores.expect("built-in players are legal"))
}

impl Gate {
    /// Each of the `sets` is one game's walls, played from every seat.
    pub(super) fn play(weights: &Arc<Weights>, seed: u64, sets: u64, earlier: &[Self]) -> Self {
        let set = |index: usize| {
            let wall_seed = generator(seed.rotate_left(32) ^ 1, index as u64).random();
            let place = |ours: Seat| {
                let player = |seat| -> Box<dyn Policy> {
                    if seat == ours { Box::new(fast(weights)) } else { Box::new(Greedy) }
                };
                placements(play_game(wall_seed, BySeat::from_fn(player)).1)[ours] + 1
            };
            Seat::ALL.map(place).iter().sum::<usize>() as f64 / 4.0
        };
        let mut mean = Mean::default();
        let results: Vec<_> = (0..sets as usize).into_par_iter().map(set).collect();
        results.into_iter().for_each(|result| mean.push(result));
        Self::judged(weights.games, mean.value(), mean.margin().unwrap_or(3.0), earlier)
    }

    pub(super) fn judged(games: u64, placement: f64, margin: f64, earlier: &[Self]) -> Self {
        // The best of many results is a lucky one, so the intervals must not even touch.
        let passed = earlier.iter().all(|gate| placement - margin <= gate.placement + gate.margin);
        Self { games, placement, margin, passed }
    }
}
