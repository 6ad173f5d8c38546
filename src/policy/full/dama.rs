//! The figures of a dama move.
//!
//! The judge values whatever it would do next, which for a quiet ready hand is often riichi a turn
//! later. A player who asks about dama means staying quiet, so that is what is shown.

use super::evaluation::Evaluation;
use super::second_look::Searcher;
use crate::game::Action;
use crate::search::SearchRoot;
use crate::search::table::{Payoff, Value};

impl Searcher<'_> {
    /// It lowers only moves that already rank below their riichi, so the best move stays the same.
    pub(super) fn keep_dama_quiet(&mut self, evaluations: &mut [Evaluation]) {
        let (declaring, others): (Vec<_>, Vec<_>) =
            evaluations.iter_mut().partition(|it| it.of.action == Action::Riichi);
        for dama in others.into_iter().filter(|it| it.of.meld().is_none()) {
            if let Some(riichi) = declaring.iter().find(|riichi| riichi.of.tile == dama.of.tile) {
                dama.passed = self.quietly(dama, riichi).unwrap_or(dama.passed);
            }
        }
    }

    fn quietly(&mut self, dama: &Evaluation, riichi: &Evaluation) -> Option<Payoff> {
        let (root, outcomes) = (self.evaluator.root, self.evaluator.outcomes);
        let (quiet, folded) =
            self.alone(&SearchRoot { may_riichi: false, ..root.clone() }, &dama.of)?;
        let (declared, _) = self.alone(root, &riichi.of)?;
        // The search runs at another level than the judge, so it only sets dama beside riichi.
        let ratio = if declared.win() > 0.0 { riichi.passed.win() / declared.win() } else { 1.0 };
        let (win, mean_win) = ((quiet.win() * ratio).min(1.0), quiet.mean_win().unwrap_or(0.0));
        // Silence pays its wins, and late in the hand perhaps more for being ready at the draw.
        let most = win * mean_win + (quiet.points() - quiet.win() * mean_win).max(0.0);
        let excess = (dama.passed.points() - most).max(0.0) * outcomes.per_point();
        let loss = if riichi.allowed && riichi.merit() > dama.merit() {
            let given_up = declared.placement() - quiet.better(folded).placement();
            (dama.passed.placement() - (riichi.passed.placement() - given_up)).max(excess)
        } else if riichi.allowed && excess > 0.0 {
            // The move waits for a better hand to declare with.
            return None;
        } else {
            0.0
        };
        let points = dama.passed.points() - loss / outcomes.per_point();
        let ending = Payoff::ending(dama.passed.placement() - loss, points);
        Some((ending + Payoff::chances(win, mean_win, 1.0)).with_wait_of(&quiet))
    }
}
