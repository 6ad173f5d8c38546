//! The learning loop: play a batch of games, then learn from them.

use std::sync::Arc;

use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::judging;
use super::learner::{Learner, untrained};
use super::lessons::{self, Lessons};
use super::play::{Experience, Field, critic};
use super::standings::Standings;
use super::study::{Play, each_game, study};
use crate::game::BoardError;
use crate::model::judge::SHAPE_INPUTS;
use crate::model::net::Net;
use crate::model::weights::Age;
use crate::model::{Model, Weights};
use crate::records::Record;
use crate::stats::generator;
use crate::tiles::Players;

/// The games played between one change of the weights and the next.
pub(super) const BATCH: u64 = 32;
/// The first rates of learning, and the games after which their squares have halved.
const JUDGE_RATE: (f32, f32) = (2.5e-3, 800.0);
const READER_RATE: (f32, f32) = (1e-2, 25.0);
/// The rate at which weights are adapted to saved games.
const ADAPTING_RATE: f32 = 5e-4;
/// The weights that play are the mean of those learnt, over about this share of the run so far.
const AVERAGED: f32 = 0.25;
/// The weights that a run starts from count as at most this many of its games, or a run from old
/// weights would hardly move them.
const INHERITED_GAMES: u64 = 3_000;
/// About how many games one step of the critic learns from.
const GAMES_PER_STEP: u64 = 4;
/// One game in this many is played quietly, which shows the readers how real players differ from
/// seats that stray.
const QUIET_EVERY: u64 = 6;

/// A number that is not finite has come up.
#[derive(Debug, thiserror::Error)]
#[error("a number that is not finite came up in the {model} model after {games} games")]
pub(crate) struct Diverged {
    model: &'static str,
    games: u64,
}

/// The same calls with the same seed give the same weights on any number of cores.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Trainer {
    pub(super) seed: u64,
    /// What plays: running means of what the learners hold.
    pub(super) weights: Arc<Weights>,
    pub(super) critic: Net,
    /// One for each model, and then the critic's.
    pub(super) learners: Vec<Learner>,
}

fn rate((first, games_to_halve): (f32, f32), games: u64) -> f32 {
    first / (1.0 + games as f32 / games_to_halve).sqrt()
}

impl Trainer {
    /// With no `weights`, it starts from nothing. They may be those of the other game.
    pub(crate) fn new(weights: Option<&Weights>, players: Players, seed: u64) -> Self {
        let dice = &mut generator(!seed, u64::MAX);
        // Chance weights on sparse inputs would take long to unlearn.
        let new_net = |model: Model| {
            let (shape, first) = model.dense();
            untrained(shape, dice).with_more_inputs(model.shape().inputs, first)
        };
        let (mut nets, age) = match weights {
            Some(weights) if weights.players == players => (weights.nets.clone(), weights.age),
            Some(weights) => {
                (weights.nets.clone(), Age { games: 0, borrowed_games: INHERITED_GAMES })
            }
            None => (Model::ALL.map(new_net), Age::default()),
        };
        let mut critic = untrained(critic::SHAPE, dice);
        // Each shape is rare and says little, so chance weights would take long to unlearn.
        let new_judge = weights.is_none().then_some(&mut nets[Model::Judge as usize]);
        for net in new_judge.into_iter().chain([&mut critic]) {
            for group in 0..net.shape.first {
                net.hidden[net.shape.rows(group)][SHAPE_INPUTS].fill(Default::default());
            }
        }
        let retired = weights.map(|weights| weights.retired.clone()).unwrap_or_default();
        let learners = nets.iter().chain([&critic]).cloned().map(Learner::new).collect();
        Self { seed, weights: Arc::new(Weights { nets, players, age, retired }), critic, learners }
    }

    pub(crate) fn weights(&self) -> &Arc<Weights> {
        &self.weights
    }

    /// Plays this many games, at most a [`BATCH`], and learns from them.
    pub(super) fn play(&mut self, games: u64) -> Result<(), Diverged> {
        let (weights, first) = (&self.weights, self.weights.age.in_all());
        let field = Field { weights, critic: &self.critic };
        let play = |index: u64| {
            let mut dice = generator(self.seed, index);
            let quiet = index.is_multiple_of(QUIET_EVERY);
            let game = field.play(quiet, &mut dice);
            let play = if quiet { Play::Quiet } else { Play::Straying };
            let mut lessons = study(&game.events, game.rules, weights, play, dice)
                .expect("the table deals only possible events");
            for events in [&game.events, &game.last_hands] {
                Standings::of(events, game.rules).inspect(|it| it.teach(weights, &mut lessons));
            }
            (game.experiences, lessons)
        };
        let indices: Vec<_> = (first..first + games).collect();
        let (experiences, lessons): (Vec<_>, Vec<_>) =
            indices.into_par_iter().with_max_len(1).map(play).unzip();

        let mut experiences: Vec<&Experience> = experiences.iter().flatten().collect();
        experiences.shuffle(&mut generator(!self.seed, first));
        let (readers, [judge, critic]) =
            self.learners.split_last_chunk_mut().expect("there is a judge and a critic");
        // The critic is new in each run.
        let run = critic.steps * GAMES_PER_STEP;
        let rates = [first, run].map(|games| rate(JUDGE_RATE, games));
        rayon::join(
            || judging::learn([judge, critic], &experiences, rates),
            || teach_readers(readers, &lessons, rate(READER_RATE, first)),
        );
        Arc::make_mut(&mut self.weights).age.games += games;
        let share = |past: u64| (games as f32 / (AVERAGED * past.min(first) as f32)).min(1.0);
        self.publish(share(run + INHERITED_GAMES), share(run))
    }

    /// Adapts the readers to saved games that show all four hands. The judge learns only from its
    /// own play. A fault names the place of its game.
    pub(crate) fn study(
        &mut self,
        records: &[Record],
    ) -> Result<Result<(), Diverged>, (usize, BoardError)> {
        let steps = self.learners[0].steps;
        let study = |place, record: &Record| {
            let dice = generator(self.seed ^ steps, place);
            let mut lessons =
                study(&record.events, record.rules, &self.weights, Play::Quiet, dice)?;
            Standings::of(&record.events, record.rules)
                .inspect(|it| it.teach(&self.weights, &mut lessons));
            Ok(lessons)
        };
        let lessons = each_game(records, study)?;
        teach_readers(&mut self.learners[..Model::READERS.len()], &lessons, ADAPTING_RATE);
        Ok(self.publish(0.5, 0.0))
    }

    /// Moves the nets that play toward those learnt, unless one of those has gone wrong.
    fn publish(&mut self, share: f32, critic_share: f32) -> Result<(), Diverged> {
        if let Some(place) = self.learners.iter().position(|learner| !learner.net.is_sound()) {
            let model = Model::ALL.get(place).map_or("critic", |model| model.name());
            return Err(Diverged { model, games: self.weights.age.games });
        }
        let nets = Arc::make_mut(&mut self.weights).nets.iter_mut().map(|net| (net, share));
        for (learner, (net, share)) in
            self.learners.iter_mut().zip(nets.chain([(&mut self.critic, critic_share)]))
        {
            learner.average_into(net, share);
        }
        Ok(())
    }
}

fn teach_readers(readers: &mut [Learner], by_game: &[Lessons], rate: f32) {
    readers.par_iter_mut().enumerate().for_each(|(model, learner)| {
        lessons::learn(learner, by_game.iter().map(|lessons| &lessons.0[model][..]), rate);
    });
}
