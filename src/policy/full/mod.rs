//! `full` and `fast`: every move valued in placement points, as the sum over the hand's endings of
//! chance times price. `full` counts the closest moves more deeply.

mod evaluation;
mod passing;
#[cfg(test)]
mod properties;
mod settings;
#[cfg(test)]
mod suite;
#[cfg(test)]
mod tests;

use super::{Candidate, Decision, Policy};
use crate::game::{Action, Board};
use crate::model::{KeptOutcomes, Move, OutcomeValues, Pricer, Reading};
use crate::search::SearchRoot;
use crate::shanten::shanten;
use evaluation::{Evaluator, Purpose};
#[cfg(feature = "train")]
pub(crate) use passing::ending_value;
pub(crate) use settings::{Part, RiichiRule, Settings};

pub(crate) struct Full {
    settings: Settings,
    outcomes: KeptOutcomes,
}

impl Full {
    pub(crate) fn new(settings: Settings) -> Self {
        Self { settings, outcomes: KeptOutcomes::default() }
    }

    /// From now on it stays dama to the end of the hand, or declares as it sees fit.
    pub(crate) fn stay_dama(&mut self, stays: bool) {
        self.settings.riichi = if stays { RiichiRule::Never } else { RiichiRule::ByValue };
    }

    /// What `answer` makes of `moves`, once they are valued.
    fn evaluate<T>(
        &mut self,
        board: &Board,
        moves: &[Move],
        purpose: Purpose,
        answer: impl FnOnce(&mut Evaluator<'_>) -> T,
    ) -> T {
        // Step 1. Price the endings.
        let (settings, weights) = (&self.settings, &*self.settings.weights_for(board.players()));
        let outcomes = self.outcomes.of(weights, board, settings.objective);

        // Step 2. Read the table.
        let mut reading = Reading::new(weights, board, outcomes);
        if settings.lacks(Part::Defence) {
            reading.ignore_danger();
        }

        // Step 3. Count and judge each move.
        let root = SearchRoot::playing(board).keeping_quiet(settings.riichi == RiichiRule::Never);
        let mut evaluator = Evaluator::new(&reading, &root, settings, moves, purpose);

        // Step 4. Search the close ones.
        if !settings.lacks(Part::Search) {
            evaluator.search();
        }
        evaluator.put_north_first();

        answer(&mut evaluator)
    }

    fn explain(
        &mut self,
        board: &Board,
        moves: &[Move],
        actions: &[Action],
    ) -> (Vec<Candidate>, usize) {
        self.evaluate(board, moves, Purpose::Explaining, |it| (it.candidates(actions), it.nodes()))
    }

    /// Every legal move on a typed `board`, best first, or passing alone; and the nodes searched.
    pub(crate) fn advise(&mut self, board: &Board) -> (Vec<Candidate>, usize) {
        let mut actions = board.actions();
        actions.extend(actions.is_empty().then_some(Action::Pass));
        self.explain(board, &Move::all(board, &actions), &actions)
    }

    /// The same for its discards and its north alone, or the ways to stand with a hand of 13.
    pub(crate) fn advise_discard(&mut self, board: &Board) -> (Vec<Candidate>, usize) {
        let moves = if board.drawn().is_some() {
            let discards = board.discards().map(|tile| board.discard_of(tile));
            let riichi = board.can_riichi().then_some(Action::Riichi);
            let north = board.can_set_north_aside().then_some(Action::North);
            Move::all(board, &riichi.into_iter().chain(north).chain(discards).collect::<Vec<_>>())
        } else {
            let dama = Move { riichi: board.me().in_riichi(), ..Move::standing(board) };
            let may_riichi = SearchRoot::of(board).may_riichi
                && !board.me().in_riichi()
                && shanten(board.hand()) == 0;
            let riichi =
                may_riichi.then_some(Move { action: Action::Riichi, riichi: true, ..dama });
            [dama].into_iter().chain(riichi).collect()
        };
        self.explain(board, &moves, &[])
    }

    /// What `read` makes of the table as this player reads it.
    pub(crate) fn with_reading<T>(&self, board: &Board, read: impl FnOnce(&Reading<'_>) -> T) -> T {
        let weights = self.settings.weights_for(board.players());
        let outcomes = OutcomeValues::new(&weights, Pricer::of(board, self.settings.objective));
        read(&Reading::new(&weights, board, &outcomes))
    }
}

impl Policy for Full {
    fn decide(&mut self, board: &Board) -> Decision {
        let actions = board.actions();
        if actions.is_empty() {
            return Action::Pass.into();
        }
        let (mut ranked, _) = self.explain(board, &Move::all(board, &actions), &actions);
        // Only `discard` shows these.
        ranked.iter_mut().for_each(|candidate| candidate.places = None);
        Decision::completing(ranked, &actions)
    }

    fn choose(&mut self, board: &Board) -> Action {
        match *board.actions().as_slice() {
            [] => Action::Pass,
            [only] => only,
            ref actions => {
                self.evaluate(board, &Move::all(board, actions), Purpose::Choosing, |it| {
                    it.best(actions)
                })
            }
        }
    }
}
