//! `full` and `fast`: every move valued in placement points by the judge, and in `full` the closest
//! of them searched as well.

mod dama;
mod evaluation;
mod passing;
mod ranking;
mod scope;
mod second_look;
mod settings;
#[cfg(test)]
mod suite;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::{Candidate, Decision, Policy};
use crate::game::{Action, Board};
use crate::model::{Move, OutcomeValues, Pricer, Reading, Weights};
use crate::search::SearchRoot;
use crate::search::table::{Payoff, Solver, Value};
use crate::shanten::shanten;
use evaluation::Evaluator;
#[cfg(feature = "train")]
pub(crate) use evaluation::ending_value;
pub(crate) use settings::{Part, RiichiRule, Settings};

pub(crate) struct Full {
    settings: Settings,
    weights: Arc<Weights>,
    outcomes: Option<OutcomeValues>,
    solver: Solver,
}

impl Full {
    pub(crate) fn new(settings: Settings) -> Self {
        let weights = settings.weights.clone().unwrap_or_else(Weights::shipped);
        Self { settings, weights, outcomes: None, solver: Solver::default() }
    }

    fn evaluate<T>(
        &mut self,
        board: &Board,
        work: impl FnOnce(&Evaluator<'_>, &mut Solver) -> T,
    ) -> T {
        let (settings, weights) = (&self.settings, &*self.weights);
        let outcomes =
            OutcomeValues::current(&mut self.outcomes, weights, board, settings.objective);
        let mut reading = Reading::new(weights, board, outcomes);
        if settings.lacks(Part::Defence) {
            reading.ignore_danger();
        }
        let root = &SearchRoot::playing(board);
        let evaluator = Evaluator { board, root, settings, weights, outcomes, reading: &reading };
        work(&evaluator, &mut self.solver)
    }

    /// The candidates for `moves` and for those `actions` that end the hand, best first; and the
    /// nodes searched.
    fn rank<V: Value>(
        &mut self,
        board: &Board,
        moves: &[Move],
        actions: &[Action],
    ) -> (Vec<Candidate>, usize) {
        self.evaluate(board, |evaluator, solver| {
            let mut evaluations = evaluator.judge(moves);
            let nodes = evaluator.look_again::<V>(solver, &mut evaluations);
            (evaluator.rank::<V>(&evaluations, actions), nodes)
        })
    }

    /// What the search alone makes of each move once its tile has passed, in placement points.
    #[cfg(feature = "train")]
    pub(crate) fn search(&mut self, board: &Board, moves: &[Move]) -> Vec<Option<f32>> {
        self.evaluate(board, |evaluator, solver| {
            evaluator.search_each(solver, &mut evaluator.judge(moves))
        })
    }

    /// Every legal move on a typed `board`, best first, or passing alone; and the nodes searched.
    pub(crate) fn advise(&mut self, board: &Board) -> (Vec<Candidate>, usize) {
        let mut actions = board.actions();
        actions.extend(actions.is_empty().then_some(Action::Pass));
        self.rank::<Payoff>(board, &Move::all(board, &actions), &actions)
    }

    /// The same for its discards alone, or the ways to stand with a hand of 13.
    pub(crate) fn advise_discard(&mut self, board: &Board) -> (Vec<Candidate>, usize) {
        let moves = if board.drawn().is_some() {
            let discards = board.discards().map(|tile| board.discard_of(tile));
            let riichi = board.can_riichi().then_some(Action::Riichi);
            Move::all(board, &riichi.into_iter().chain(discards).collect::<Vec<_>>())
        } else {
            let dama = Move { riichi: board.me().in_riichi(), ..Move::standing(board) };
            let may_riichi = SearchRoot::of(board).may_riichi
                && !board.me().in_riichi()
                && shanten(board.hand()) == 0;
            let riichi =
                may_riichi.then_some(Move { action: Action::Riichi, riichi: true, ..dama });
            [dama].into_iter().chain(riichi).collect()
        };
        self.rank::<Payoff>(board, &moves, &[])
    }

    /// What `read` makes of the table as this player reads it.
    pub(crate) fn with_reading<T>(&self, board: &Board, read: impl FnOnce(&Reading<'_>) -> T) -> T {
        let outcomes =
            OutcomeValues::new(&self.weights, Pricer::of(board, self.settings.objective));
        read(&Reading::new(&self.weights, board, &outcomes))
    }
}

impl Policy for Full {
    fn decide(&mut self, board: &Board) -> Decision {
        let actions = board.actions();
        if actions.is_empty() {
            return Action::Pass.into();
        }
        let (ranked, _) = self.rank::<Payoff>(board, &Move::all(board, &actions), &actions);
        Decision::completing(ranked, &actions)
    }

    fn choose(&mut self, board: &Board) -> Action {
        match *board.actions().as_slice() {
            [] => Action::Pass,
            [only] => only,
            ref actions => self.rank::<f32>(board, &Move::all(board, actions), actions).0[0].action,
        }
    }
}
