//! Lessons in final placement.

use super::lessons::{Lessons, Sample, one_of};
use crate::game::{Board, Event, Length, Rules, Situation};
use crate::model::inputs::Sparse;
use crate::model::{Model, Weights, placement};
use crate::tiles::{BySeat, Seat};

/// A game has one final order, which is mostly luck. Each hand takes this share of its target from
/// the hand after it, and the rest from the model's own view of that hand.
const TRACE: f32 = 0.6;

/// How a finished game went.
pub(super) struct Standings {
    /// As each hand began.
    pub(super) starts: Vec<Situation>,
    pub(super) length: Length,
    pub(super) places: BySeat<usize>,
}

impl Standings {
    pub(super) fn of(events: &[Event], rules: Rules) -> Option<Self> {
        let (mut board, mut starts) = (Board::new(Seat::default(), rules), Vec::new());
        for event in events {
            board.apply(event).ok()?;
            match event {
                Event::StartHand(_) => starts.push(*board.situation()),
                Event::EndGame(_) => {
                    let places = board.situation().places();
                    return Some(Self { starts, length: board.rules().length, places });
                }
                _ => {}
            }
        }
        None
    }

    pub(super) fn teach(&self, weights: &Weights, lessons: &mut Lessons) {
        for seat in self.starts.first().into_iter().flat_map(|start| start.players.seats()) {
            let mut targets = one_of(self.places[seat]);
            for start in self.starts.iter().rev() {
                let features = placement::features(start, self.length, seat);
                lessons.add(
                    Model::Placement,
                    Sample { inputs: Sparse::of(&features), targets, prior: 0.0 },
                );
                let guess = weights[Model::Placement].predict(&features);
                targets = std::array::from_fn(|place| {
                    guess[place] + (targets[place] - guess[place]) * TRACE
                });
            }
        }
    }
}
