//! A run of self-play, in rounds that each end in a gate match.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::Gate;
use super::trainer::{BATCH, Diverged, Trainer};
use crate::model::Weights;
use crate::tiles::Players;

/// A gate has a pair of games for this many games of its round, within these bounds. It then takes
/// about a twentieth of the time.
const GAMES_PER_PAIR: u64 = 12;
const PAIRS: (u64, u64) = (2, 4000);
const ROUNDS: u64 = 4;

/// How long a run lasts.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Budget {
    Games(u64),
    Time(Duration),
}

impl Budget {
    /// Four, or as many whole batches as a short run has.
    pub(crate) fn usual_rounds(self) -> u64 {
        match self {
            Self::Games(games) => games.div_ceil(BATCH).min(ROUNDS),
            Self::Time(_) => ROUNDS,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Plan {
    pub(crate) budget: Budget,
    pub(crate) rounds: u64,
}

/// How far a run has got.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Progress {
    /// A checksum of the weights that it started from, unless those were of an earlier format, and
    /// the games that they had learnt from.
    pub(super) origin: Option<u32>,
    pub(super) first_game: u64,
    pub(super) spent: Duration,
    pub(super) gates: Vec<Gate>,
    /// A checksum of the weights at each gate that they passed. Checkpoints of version 1 have none.
    #[serde(default)]
    pub(super) checksums: Vec<u32>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Run {
    pub(super) trainer: Trainer,
    pub(super) progress: Progress,
    /// The latest weights that passed their gate.
    pub(super) passed: Arc<Weights>,
}

impl Run {
    /// With no `weights`, it starts from nothing.
    pub(crate) fn new(weights: Option<&Weights>, players: Players, seed: u64) -> Self {
        let trainer = Trainer::new(weights, players, seed);
        let passed = Arc::clone(trainer.weights());
        let progress = Progress {
            origin: Some(checksum(&passed)),
            first_game: passed.age.games,
            ..Progress::default()
        };
        Self { trainer, progress, passed }
    }

    /// Whether this is a later state of the same run as `other`.
    pub(crate) fn continues(&self, other: &Self) -> bool {
        let is_from_nothing = other.passed.age.in_all() == 0;
        let has_same_start = match self.progress.origin {
            Some(_) => self.progress.origin == other.progress.origin,
            None => (self.progress.first_game == 0) == is_from_nothing,
        };
        self.trainer.seed == other.trainer.seed
            && self.passed.players == other.passed.players
            && has_same_start
    }

    /// The same, where this run has since written over the weights that it started from.
    pub(crate) fn continues_in_place(&self, other: &Self) -> bool {
        self.trainer.seed == other.trainer.seed && self.has_made(&other.passed)
    }

    /// Whether `weights` are those that passed one of this run's gates.
    pub(crate) fn has_made(&self, weights: &Weights) -> bool {
        let Progress { gates, checksums, .. } = &self.progress;
        let passed = gates.iter().rev().filter(|gate| gate.passed);
        // The latest weights are at hand. Earlier ones with no checksum are known by their age.
        let mut unsummed = passed.skip(checksums.len().max(1));
        (&weights.nets, weights.age) == (&self.passed.nets, self.passed.age)
            || checksums.contains(&checksum(weights))
            || unsummed.any(|gate| gate.games == weights.age.games)
    }

    pub(crate) fn weights(&self) -> &Arc<Weights> {
        &self.passed
    }

    pub(crate) fn gates(&self) -> &[Gate] {
        &self.progress.gates
    }

    pub(crate) fn games(&self) -> u64 {
        self.trainer.weights.age.games - self.progress.first_game
    }

    /// How much of `budget` is used, from 0 to 1.
    pub(crate) fn share_of(&self, budget: Budget) -> f64 {
        let share = match budget {
            Budget::Games(games) => self.games() as f64 / games as f64,
            Budget::Time(time) => self.progress.spent.div_duration_f64(time),
        };
        share.min(1.0)
    }

    /// Plays and learns from one batch, and returns the gate if that ends a round.
    pub(crate) fn advance(&mut self, plan: Plan) -> Result<Option<Gate>, Diverged> {
        let rounds_done = |run: &Self| (run.share_of(plan.budget) * plan.rounds as f64) as u64;
        let (start, before) = (Instant::now(), rounds_done(self));
        self.trainer.play(match plan.budget {
            // Rounds that are shorter than a batch end where they should.
            Budget::Games(games) if plan.rounds > games.div_ceil(BATCH) => {
                let end = (games * (before + 1)).div_ceil(plan.rounds);
                end.saturating_sub(self.games()).clamp(1, BATCH)
            }
            Budget::Games(games) => BATCH.min(games - self.games()),
            Budget::Time(_) => BATCH,
        })?;
        self.progress.spent += start.elapsed();
        if rounds_done(self) == before {
            return Ok(None);
        }
        let (start, weights, gates) =
            (Instant::now(), self.trainer.weights(), &mut self.progress.gates);
        let played =
            weights.age.games - gates.last().map_or(self.progress.first_game, |gate| gate.games);
        let pairs = (played / GAMES_PER_PAIR).clamp(PAIRS.0, PAIRS.1);
        let gate = Gate::play(weights, &self.passed, self.trainer.seed, pairs);
        if gate.passed {
            self.passed = Arc::clone(weights);
            self.progress.checksums.push(checksum(weights));
        }
        gates.push(gate);
        // A run must not end on a gate's time, with no gate of its own.
        let spent = self.progress.spent + start.elapsed();
        if !matches!(plan.budget, Budget::Time(time) if self.progress.spent < time && spent >= time)
        {
            self.progress.spent = spent;
        }
        Ok(Some(gate))
    }
}

fn checksum(weights: &Weights) -> u32 {
    let mut checksum = flate2::Crc::new();
    checksum.update(&weights.to_bytes());
    checksum.sum()
}
