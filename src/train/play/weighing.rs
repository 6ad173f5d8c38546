//! The judge's view of every move at one decision, as a seat in training weighs them.

use super::explore::{self, Style};
use super::returns::Tried;
use crate::game::{Action, Board};
use crate::model::inputs::Sparse;
use crate::model::{Judge, Judged, Move, Reading};
use crate::search::SearchRoot;

/// With fewer opponents than this expected to be ready, nobody folds.
const CALM: f32 = 0.25;

pub(super) struct Weighing {
    /// The inputs that all moves share.
    pub(super) shared: Sparse,
    pub(super) moves: Vec<Move>,
    pub(super) tried: Vec<Tried>,
    /// Each move's value, with what the seat's style adds.
    pub(super) merits: Vec<f32>,
}

impl Weighing {
    /// In `haste`, a calm table's steps back are left out.
    pub(super) fn new(
        reading: &Reading<'_>,
        board: &Board,
        actions: &[Action],
        style: &Style,
        haste: bool,
    ) -> Self {
        let root = SearchRoot::playing(board);
        let (mut moves, mut judge) = (Move::all(board, actions), Judge::new(reading, &root));
        if haste && reading.threat() < CALM {
            explore::thin_out(&mut moves);
        }
        let mut inputs = Vec::with_capacity(moves.len());
        let judged = judge.judge(&moves, |own| inputs.push(own.clone()));
        let try_move = |(Judged { judgement, risk, cost }, inputs)| Tried {
            inputs,
            judgement,
            cost,
            passes: 1.0 - risk.chance(),
            ..Tried::default()
        };
        let tried: Vec<_> = judged.into_iter().zip(inputs).map(try_move).collect();
        let merit = |(of, tried): (&Move, &Tried)| {
            tried.value() + style.bias(of, 1.0 - tried.passes, reading)
        };
        let merits = moves.iter().zip(&tried).map(merit).collect();
        Self { shared: judge.shared, moves, tried, merits }
    }

    pub(super) fn best(&self) -> usize {
        let by_merit = |a: &usize, b: &usize| self.merits[*b].total_cmp(&self.merits[*a]);
        (0..self.moves.len()).min_by(by_merit).expect("there is always a move")
    }

    /// Passing, if a tile is on offer.
    pub(super) fn pass(&self) -> Option<&Tried> {
        Some(&self.tried[self.moves.iter().position(|of| of.action == Action::Pass)?])
    }

    /// What the best call gains over passing, in units.
    pub(super) fn gain_by_calling(&self) -> f32 {
        self.pass().map_or(0.0, |pass| self.tried[self.best()].value() - pass.value())
    }
}
