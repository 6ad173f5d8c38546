//! Lessons whose answers come later in the hand: who is ready at the draw, and which tiles are let go.

use rand::RngExt;

use super::lessons::{Lessons, Sample, happened};
use crate::model::Model;
use crate::model::inputs::Sparse;
use crate::stats::Generator;
use crate::tiles::Kind;

/// The rounds over which a tile's discard rate is measured.
const RELEASE_ROUNDS: usize = 7;

/// An opponent who is not in riichi, at one of our discards.
#[derive(Debug, Clone)]
pub(super) struct Sighting {
    /// Counted in turn order after us.
    pub(super) rival: usize,
    pub(super) inputs: Sparse,
    pub(super) can_ron: bool,
}

/// A kind to watch for.
#[derive(Debug, Clone)]
pub(super) struct Watched {
    pub(super) kind: Kind,
    pub(super) inputs: Sparse,
    /// Its share of the unseen tiles.
    pub(super) share: f32,
}

/// One of our discards, and the opponents' play up to the next.
#[derive(Debug, Clone)]
pub(super) struct Round {
    pub(super) sighting: Option<Sighting>,
    pub(super) watched: Vec<Watched>,
    pub(super) their_discards: Vec<Kind>,
}

/// Hands in the lessons of the rounds that one seat saw in a hand, which may have ended in a draw
/// with these opponents ready.
pub(super) fn teach(
    rounds: &[Round],
    ready_at_draw: [Option<bool>; 3],
    dice: &mut Generator,
    lessons: &mut Lessons,
) {
    for (now, round) in rounds.iter().enumerate() {
        if let Some(Sighting { rival, inputs, can_ron }) = &round.sighting {
            let targets = [happened(*can_ron), ready_at_draw[*rival].and_then(happened)];
            lessons.add(Model::Tenpai, Sample::new(inputs.clone(), &targets));
        }
        for watched in &round.watched {
            teach_release(watched, &rounds[now..], dice, lessons);
        }
    }
}

/// Only the first copy let go counts: it would be claimed, and it makes the rest safe to follow.
fn teach_release(watched: &Watched, rounds: &[Round], dice: &mut Generator, lessons: &mut Lessons) {
    for thrown in rounds.iter().take(RELEASE_ROUNDS).map(|round| &round.their_discards) {
        let came = thrown.contains(&watched.kind);
        if !thrown.is_empty() && dice.random_bool(0.3) {
            let sample = Sample::new(watched.inputs.clone(), &[happened(came)]);
            let prior = (watched.share * thrown.len() as f32).ln();
            lessons.add(Model::Release, Sample { prior, ..sample });
        }
        if came {
            return;
        }
    }
}
