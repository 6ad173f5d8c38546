//! The search's second look at the moves that the judge finds close.
//!
//! The search counts tiles, yaku and safe discards exactly, but its opponents are crude. The judge
//! has learnt what the search usually says, faults and all, so only its surprises are news.

use super::evaluation::{Evaluation, Evaluator};
use super::scope::{self, EXCHANGED, SEARCHED};
use super::settings::{Part, RiichiRule};
use crate::model::{Forecast, Horizon, Move};
use crate::search::SearchRoot;
use crate::search::table::{Folding, Odds, Payoff, RiichiPenalty, RootMove, Solver, Value};
use crate::shanten::shanten;
use crate::tiles::KindSet;

/// A move is close if it is within this many units of the best.
const CLOSE: f32 = 0.04;
/// How much of a surprise is believed, with a sideways draw in the search and without. Each is the
/// slope of self-play's results on the surprises.
const DEEP_TRUST: f32 = 0.6;
const SHALLOW_TRUST: f32 = 0.35;
/// The search's share in the value of letting a win go, which the judge seldom gets to learn.
const TRUST_BESIDE_WIN: f32 = 0.7;
/// In units. A larger surprise mostly means that the search has missed a route.
const MOST_SURPRISE: f32 = 0.04;

/// Moves that lead into the same turns, and so can be searched together.
#[derive(Clone, Copy, PartialEq)]
struct Likeness {
    shanten: i8,
    riichi: bool,
    is_call: bool,
    is_kan: bool,
    ahead: u8,
}

impl Likeness {
    fn of(of: &Move) -> Self {
        let (is_call, is_kan) = (of.is_call(), of.is_kan());
        Self { shanten: shanten(of.hand), riichi: of.riichi, is_call, is_kan, ahead: of.ahead }
    }

    fn is_far(self) -> bool {
        self.shanten > SEARCHED
    }
}

/// A move, and what the search makes of it once its tile has passed.
struct Searched<'a> {
    evaluation: &'a mut Evaluation,
    /// In placement points.
    value: f32,
}

impl Searched<'_> {
    fn gap(&self) -> f32 {
        self.value - self.evaluation.passed.placement()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Look {
    /// With a sideways draw, where the hand is near enough.
    Deep,
    Quick,
    /// Quick, with the settings' riichi penalty.
    Charged,
}

/// The searches of one decision.
pub(super) struct Searcher<'a> {
    pub(super) evaluator: &'a Evaluator<'a>,
    solver: &'a mut Solver,
    forecast: Option<Forecast<'a>>,
    nodes: usize,
}

impl Evaluator<'_> {
    /// Returns the nodes searched. The order of the moves comes out the same for any `V`.
    pub(super) fn look_again<V: Value>(
        &self,
        solver: &mut Solver,
        evaluations: &mut [Evaluation],
    ) -> usize {
        if self.settings.lacks(Part::Search) {
            return 0;
        }
        let mut searcher = Searcher { evaluator: self, solver, forecast: None, nodes: 0 };
        evaluations.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
        let best = evaluations.iter().find(|it| it.allowed).map_or(0.0, Evaluation::merit);
        let is_close = |it: &Evaluation| it.merit() >= best - CLOSE * self.outcomes.scale.unit;
        // A win is one more move, whose value is certain.
        let can_win = self.board.can_win();
        let rivals = evaluations.iter().filter(|it| is_close(it) && self.can_search(it)).count();

        let mut left = Vec::from_iter(&mut *evaluations);
        let (mut near, mut far) = (Vec::new(), Vec::new());
        while let Some(likeness) = left.first().map(|first| Likeness::of(&first.of)) {
            let alike = left.extract_if(.., |other| Likeness::of(&other.of) == likeness);
            let (mut close, mut others): (Vec<_>, Vec<_>) =
                alike.partition(|it| is_close(it) && (can_win || rivals > 1));
            if self.settings.riichi_penalty != 0.0 {
                searcher.charge_for_riichi(&mut close, likeness);
                searcher.charge_for_riichi(&mut others, likeness);
            }
            if V::EXPLAINS && likeness.shanten <= shanten(self.root.hand).max(0) {
                searcher.look::<V>(others, likeness, Look::Quick);
            }
            let searched = searcher.look::<V>(close, likeness, Look::Deep);
            match () {
                () if can_win => self.set_beside_win(searched),
                () if likeness.is_far() => far.extend(searched),
                () if self.settings.lacks(Part::FarValue) => self.overrule(searched),
                () => near.extend(searched),
            }
        }
        // Once a far hand is given up, only the order of its safe tiles is left, which the search
        // knows.
        self.overrule(far);
        self.weigh(near);
        if V::EXPLAINS {
            searcher.keep_dama_quiet(evaluations);
        }
        searcher.nodes
    }

    #[cfg(feature = "train")]
    pub(super) fn search_each(
        &self,
        solver: &mut Solver,
        evaluations: &mut [Evaluation],
    ) -> Vec<Option<f32>> {
        let mut searcher = Searcher { evaluator: self, solver, forecast: None, nodes: 0 };
        let mut values = vec![None; evaluations.len()];
        let near = |(_, it): &(_, &mut Evaluation)| !Likeness::of(&it.of).is_far();
        let mut left = Vec::from_iter(values.iter_mut().zip(evaluations).filter(near));
        while let Some(likeness) = left.first().map(|(_, first)| Likeness::of(&first.of)) {
            let alike = left.extract_if(.., |(_, other)| Likeness::of(&other.of) == likeness);
            let (values, alike): (Vec<_>, Vec<_>) = alike.unzip();
            let found = searcher.values::<f32>(&alike, likeness, Look::Deep);
            for (value, found) in values.into_iter().zip(found) {
                *value = found.map(|payoff| payoff.placement());
            }
        }
        values
    }

    /// A hand too far to search can still be valued as a fold, once it is given up.
    fn can_search(&self, evaluation: &Evaluation) -> bool {
        let likeness = Likeness::of(&evaluation.of);
        !likeness.is_kan && (!likeness.is_far() || self.is_folding(evaluation))
    }

    /// Adds the search's surprises. What all of `field` share is left out.
    fn weigh(&self, field: Vec<Searched<'_>>) {
        let surprise = |it: &Searched<'_>| it.value - it.evaluation.foreseen;
        let mean = field.iter().map(surprise).sum::<f32>() / field.len() as f32;
        let most = MOST_SURPRISE * self.outcomes.scale.unit;
        for searched in field {
            let is_deep = shanten(searched.evaluation.of.hand) <= EXCHANGED;
            let trust = if is_deep { DEEP_TRUST } else { SHALLOW_TRUST };
            let change = trust * (surprise(&searched) - mean).clamp(-most, most);
            self.change(searched.evaluation, change);
        }
    }

    /// Replaces the differences among `alike` with the search's.
    fn overrule(&self, alike: Vec<Searched<'_>>) {
        let mean = alike.iter().map(Searched::gap).sum::<f32>() / alike.len() as f32;
        for searched in alike {
            let change = searched.gap() - mean;
            self.change(searched.evaluation, change);
        }
    }

    /// Against a win the level matters, and not only the differences.
    fn set_beside_win(&self, moves: Vec<Searched<'_>>) {
        for searched in moves {
            let change = TRUST_BESIDE_WIN * searched.gap();
            self.change(searched.evaluation, change);
        }
    }

    fn change(&self, evaluation: &mut Evaluation, placement: f32) {
        evaluation.passed += Payoff::ending(placement, placement / self.outcomes.per_point());
    }
}

impl Searcher<'_> {
    /// Those of `moves` that the search can value. It fills in their figures, and changes no value.
    fn look<'m, V: Value>(
        &mut self,
        moves: Vec<&'m mut Evaluation>,
        likeness: Likeness,
        look: Look,
    ) -> Vec<Searched<'m>> {
        let values = self.values::<V>(&moves, likeness, look);
        let explained = |(evaluation, value): (&'m mut Evaluation, Option<Payoff>)| {
            let (judged, value) = (evaluation.passed, value?);
            if !likeness.is_far() {
                evaluation.passed = judged.with_wait_of(&value);
            }
            Some(Searched { evaluation, value: value.placement() })
        };
        moves.into_iter().zip(values).filter_map(explained).collect()
    }

    fn charge_for_riichi(&mut self, moves: &mut [&mut Evaluation], likeness: Likeness) {
        let [free, charged] =
            [Look::Quick, Look::Charged].map(|look| self.values::<f32>(moves, likeness, look));
        for (evaluation, values) in moves.iter_mut().zip(free.into_iter().zip(charged)) {
            if let (Some(free), Some(charged)) = values {
                evaluation.passed += charged - free;
            }
        }
    }

    /// What each move is worth once its tile has passed, where the search can tell.
    fn values<V: Value>(
        &mut self,
        moves: &[&mut Evaluation],
        likeness: Likeness,
        look: Look,
    ) -> Vec<Option<Payoff>> {
        let root = self.evaluator.root;
        if moves.is_empty() || !moves.iter().all(|it| self.evaluator.can_search(it)) {
            return vec![None; moves.len()];
        }
        let odds = self.odds(likeness, look == Look::Charged);
        let folding = Folding::new(&odds);
        let root_moves: Vec<_> = moves.iter().map(|evaluation| root_move(&evaluation.of)).collect();
        let folds = root_moves.iter().map(|it| folding.value(it.hand, it.discard));
        if likeness.is_far() {
            return folds.map(Some).collect();
        }
        let played = self.search::<V>(root, &odds, &folding, &root_moves, likeness, look);
        // After riichi there is no folding.
        let best =
            |played: Payoff, fold| if likeness.riichi { played } else { played.better(fold) };
        played.into_iter().zip(folds).map(|(played, fold)| Some(best(played?, fold))).collect()
    }

    /// What one near move is worth from `root` if it is played on, and if it is folded.
    pub(super) fn alone(&mut self, root: &SearchRoot, of: &Move) -> Option<(Payoff, Payoff)> {
        let (likeness, root_move) = (Likeness::of(of), root_move(of));
        let odds = self.odds(likeness, false);
        let folding = Folding::new(&odds);
        let played =
            self.search::<Payoff>(root, &odds, &folding, &[root_move], likeness, Look::Quick);
        Some((played[0]?, folding.value(root_move.hand, root_move.discard)))
    }

    fn odds(&mut self, likeness: Likeness, charges_riichi: bool) -> Odds {
        let Evaluator { board, root, reading, settings, outcomes, .. } = *self.evaluator;
        let horizon =
            Horizon { ahead: likeness.ahead, riichi: root.may_riichi && !likeness.is_call };
        let mut odds = self.forecast.get_or_insert_with(|| Forecast::new(reading)).odds(horizon);
        let me = board.me();
        if me.in_riichi() && !me.is_declaring_riichi() && (board.can_win() || board.is_furiten()) {
            odds.furiten = KindSet::ALL;
        }
        if charges_riichi && !me.in_riichi() {
            let sign = if settings.riichi == RiichiRule::Always { -1.0 } else { 1.0 };
            let amount = sign * settings.riichi_penalty * outcomes.per_point();
            odds.riichi_penalty =
                Some(RiichiPenalty { applies: settings.riichi.concerns(), amount });
        }
        if settings.lacks(Part::Defence) {
            odds.ignore_danger();
        }
        odds
    }

    fn search<V: Value>(
        &mut self,
        root: &SearchRoot,
        odds: &Odds,
        folding: &Folding,
        moves: &[RootMove],
        likeness: Likeness,
        look: Look,
    ) -> Vec<Option<Payoff>> {
        let exchange = look == Look::Deep && likeness.shanten <= EXCHANGED && !likeness.riichi;
        let may_call = !self.evaluator.settings.lacks(Part::Calls) && !likeness.riichi;
        let values =
            scope::scopes(root, moves, odds.draws(), exchange, may_call).iter().find_map(|scope| {
                let values = self.solver.solve::<V>(root, odds, folding, moves, scope);
                self.nodes += self.solver.nodes();
                values
            });
        values.unwrap_or_else(|| vec![None; moves.len()])
    }
}

fn root_move(of: &Move) -> RootMove {
    let discard = of.discard().map(|tile| tile.kind());
    RootMove { hand: of.hand, call: of.meld(), discard, riichi: of.riichi }
}
