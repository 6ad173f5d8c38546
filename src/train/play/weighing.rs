//! The judge's view of every move at one decision, as a seat in training weighs them.

use super::explore::{self, Style};
use super::fate::{Fate, Forgone, Stray};
use crate::game::{Action, Board};
use crate::model::inputs::Sparse;
use crate::model::judge::judgement::{bounded, output};
use crate::model::judge::{Counter, Others, Prospect};
use crate::model::{Judge, Judged, Move, Reading, Scale};
use crate::search::SearchRoot;
use crate::search::table::Restraints;

/// With fewer opponents than this expected to be ready, nobody folds.
const CALM: f32 = 0.25;

/// What the moves of one decision share.
pub(in crate::train) struct Shared {
    pub(in crate::train) inputs: Sparse,
    pub(in crate::train) others: Others,
    pub(in crate::train) scale: Scale,
    pub(in crate::train) points_of_unit: f32,
}

/// A move that might be played. Amounts are in units.
#[derive(Clone)]
pub(in crate::train) struct Tried {
    pub(in crate::train) inputs: Sparse,
    pub(in crate::train) prospect: Prospect,
    /// The same after a deeper count, if one was made.
    pub(in crate::train) searched: Option<Box<Prospect>>,
    /// By the deeper of those, what it is worth once its tile has passed; and the variance expected of its result.
    pub(in crate::train) passed: f32,
    pub(in crate::train) noise: f32,
    /// What its tile is expected to cost, and the chance that the tile passes.
    pub(in crate::train) cost: f32,
    pub(in crate::train) passes: f32,
    /// The chance that it had of being played.
    pub(in crate::train) chance: f32,
}

impl Tried {
    pub(in crate::train) fn value(&self) -> f32 {
        self.worth(self.passed)
    }

    /// The whole value of the move, were it worth this once its tile had `passed`.
    pub(in crate::train) fn worth(&self, passed: f32) -> f32 {
        self.cost + self.passes * passed
    }
}

/// What a seat makes of a move, for the critic. Amounts are in units.
#[derive(Clone, Copy, Default)]
pub(super) struct View {
    pub(super) value: f32,
    pub(super) win: f32,
    pub(super) won: f32,
    pub(super) tenpai: f32,
}

pub(super) struct Weighing {
    root: SearchRoot,
    pub(super) shared: Shared,
    pub(super) moves: Vec<Move>,
    pub(super) judged: Vec<Judged>,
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
        let root = SearchRoot::playing(board).keeping_quiet(style.never_declares);
        let scale = reading.outcomes.scale;
        let mut judge = Judge::new(reading, &root, Restraints::default());
        let mut moves = Move::all(board, actions);
        // A dama is valued as staying quiet on its wait, so in training it does.
        moves.retain(|of| of.action != Action::Riichi || root.may_riichi && !of.ends_dama(board));
        if haste && reading.threat() < CALM {
            explore::thin_out(&mut moves);
        }
        let try_move = |of: &Move| {
            let judged = judge.judge(of);
            let tried = Tried {
                inputs: judge.inputs.clone(),
                prospect: judged.prospect,
                searched: None,
                passed: scale.units(judged.judgement.payoff.placement()),
                noise: bounded(&judged.outputs, output::NOISE).exp(),
                cost: judged.risk.in_units(scale),
                passes: 1.0 - judged.risk.chance(),
                chance: 0.0,
            };
            (judged, tried)
        };
        let (judged, tried): (_, Vec<_>) = moves.iter().map(try_move).unzip();
        let merit = |(of, tried): (&Move, &Tried)| {
            tried.value() + style.bias(of, 1.0 - tried.passes, reading)
        };
        let merits = moves.iter().zip(&tried).map(merit).collect();
        let points_of_unit = reading.outcomes.points_of_unit();
        let shared = Shared { inputs: judge.shared, others: judge.others, scale, points_of_unit };
        Self { root, shared, moves, judged, tried, merits }
    }

    pub(super) fn best(&self) -> usize {
        let by_merit = |a: &usize, b: &usize| self.merits[*b].total_cmp(&self.merits[*a]);
        (0..self.moves.len()).min_by(by_merit).expect("there is always a move")
    }

    /// Counts the moves at these places more deeply, and passing too. Their merits stay as they are.
    pub(super) fn search(
        &mut self,
        reading: &Reading<'_>,
        places: impl IntoIterator<Item = usize>,
    ) {
        let mut counter = Counter::new(reading, &self.root, Restraints::default());
        let pass = self.moves.iter().position(|of| of.action == Action::Pass);
        for place in places.into_iter().chain(pass) {
            let (judged, tried) = (&mut self.judged[place], &mut self.tried[place]);
            let count = tried.searched.is_none().then(|| counter.search(&self.moves[place]));
            if let Some(count) = count.flatten() {
                judged.recount(tried.prospect.searched(&count), &self.shared.others);
                tried.searched = Some(Box::new(judged.prospect));
                tried.passed = self.shared.scale.units(judged.judgement.payoff.placement());
            }
        }
    }

    /// What the move at `played` gives up, by value alone, against the best or an ending `forgone`.
    pub(super) fn stray(
        &self,
        played: usize,
        forgone: Option<Forgone>,
        reading: &Reading<'_>,
    ) -> Stray {
        let of = |place: usize| {
            (
                self.tried[place].value(),
                Fate::whole(&self.moves[place], &self.judged[place], reading),
            )
        };
        let by_value =
            |a: &usize, b: &usize| self.tried[*a].value().total_cmp(&self.tried[*b].value());
        let best = of((0..self.moves.len()).max_by(by_value).expect("there is always a move"));
        let better = forgone.filter(|it| it.value > best.0).map(|it| (it.value, it.fate));
        let (best, played) = (better.unwrap_or(best), of(played));
        Stray::between(&best.1, &played.1, best.0 - played.0)
    }

    pub(super) fn view(&self, index: usize) -> View {
        let judgement = &self.judged[index].judgement;
        let (win, won) = (judgement.payoff.win(), judgement.payoff.won());
        let won = (won / self.shared.points_of_unit).min(2.0);
        View {
            value: self.tried[index].passed.clamp(-6.0, 6.0),
            win,
            won,
            tenpai: judgement.tenpai(),
        }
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
