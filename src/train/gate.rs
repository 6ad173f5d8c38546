//! The match that weights play at the end of each round.

use std::sync::Arc;

use rand::RngExt;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::players::{fast, play_game};
use crate::model::{Objective, Weights};
use crate::stats::{Mean, generator};
use crate::tiles::{BySeat, Seat};

/// The result of `fast` with new weights, against those that they would replace: two against two, or
/// in a game of three one against two and then two against one.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Gate {
    /// The games that the weights had learnt from.
    pub(crate) games: u64,
    pub(crate) placement: f64,
    /// Half of its 95% interval.
    pub(crate) margin: f64,
    /// False if the earlier weights were clearly better, and were kept.
    pub(crate) passed: bool,
    /// The gates of a checkpoint of version 1 were against three `greedy` instead.
    #[serde(default)]
    pub(crate) against_weights: bool,
}

impl Gate {
    /// Each of the `pairs` is one game's walls, played twice with the sides in each other's seats.
    pub(super) fn play(new: &Arc<Weights>, old: &Arc<Weights>, seed: u64, pairs: u64) -> Self {
        let game = new.players;
        let pair = |index: usize| {
            let wall_seed =
                generator(seed.rotate_left(32) ^ 1, new.age.games + index as u64).random();
            let places = |side: usize| {
                let is_new = |seat: &Seat| seat.index() % 2 == side;
                let players = BySeat::from_fn(|seat| {
                    fast(if is_new(&seat) { new } else { old }, Objective::default())
                });
                let places = game.places(play_game(game, wall_seed, players, |_, _| ()).1);
                game.seats().filter(is_new).map(|seat| places[seat] + 1).sum::<usize>()
            };
            (places(0) + places(1)) as f64 / game.count() as f64
        };
        let results: Vec<_> = (0..pairs as usize).into_par_iter().map(pair).collect();
        let mean = Mean::from_iter(results);
        let (placement, margin) = (mean.value(), mean.margin().unwrap_or(3.0));
        let passed = placement - margin <= game.even_place();
        Self { games: new.age.games, placement, margin, passed, against_weights: true }
    }
}
