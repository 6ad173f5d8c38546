//! What each move is worth to the judge, and how a strategy's settings lean on that.

use super::settings::{Part, RiichiRule, Settings};
use crate::game::{Action, Board, ready_discards};
use crate::model::{Judge, Judged, Move, OutcomeValues, Reading, Risk, Weights};
use crate::search::SearchRoot;
use crate::search::table::{Payoff, Wait};
use crate::shanten::{shanten, waits};

/// The danger at which a push bias counts in full: about that of an unsafe tile against a riichi.
const A_REAL_PUSH: f32 = 0.08;
/// The table is threatening once this many opponents are expected to be able to ron.
const A_THREAT: f32 = 0.5;
/// A move is then called folding if it wins less often than this.
const GIVEN_UP: f32 = 0.05;

#[derive(Debug, Clone)]
pub(super) struct Evaluation {
    pub(super) of: Move,
    pub(super) risk: Risk,
    /// What the rest of the hand is worth once the move's tile has passed.
    pub(super) passed: Payoff,
    /// What the judge expects the search to make of that, in placement points.
    pub(super) foreseen: f32,
    /// What the settings add, in placement points.
    pub(super) bias: f32,
    /// False for a move that a setting forbids, whatever it is worth.
    pub(super) allowed: bool,
}

impl Evaluation {
    pub(super) fn payoff(&self) -> Payoff {
        self.risk.then(self.passed)
    }

    pub(super) fn merit(&self) -> f32 {
        self.payoff().placement() + self.bias
    }
}

/// Everything that the moves of one decision share.
pub(super) struct Evaluator<'a> {
    pub(super) board: &'a Board,
    pub(super) root: &'a SearchRoot,
    pub(super) settings: &'a Settings,
    pub(super) weights: &'a Weights,
    pub(super) outcomes: &'a OutcomeValues,
    pub(super) reading: &'a Reading<'a>,
}

/// What `action` is worth if it ends the hand. A win in riichi is the mean over the ura dora.
pub(crate) fn ending_value(
    action: Action,
    board: &Board,
    weights: &Weights,
    outcomes: &OutcomeValues,
) -> Option<Payoff> {
    match action {
        Action::Win => {}
        Action::NineTerminals => return Some(outcomes.aborted),
        _ => return None,
    }
    let (score, (from, tile)) = (board.score_win(&[]).ok()?, board.winning_tile()?);
    let payoff = |more| outcomes.winning(weights, from, score.base_points_with(more));
    let has_ura = board.me().in_riichi() && board.rules().ura_dora;
    let ura = if has_ura { board.indicators().len() } else { 0 };
    Some(SearchRoot::of(board).mean_over_ura(board.hand_before_draw().with(tile), ura, payoff))
}

impl Evaluator<'_> {
    pub(super) fn judge(&self, moves: &[Move]) -> Vec<Evaluation> {
        let mut judge = Judge::new(self.reading, self.root);
        let judged = judge.judge(moves, |_| ());
        let evaluate = |(&of, Judged { judgement, risk, .. })| {
            let (bias, allowed) = (self.bias(&of, &risk), self.allows(&of));
            let foreseen = self.outcomes.scale.placement(judgement.foreseen);
            Evaluation { of, risk, passed: judge.payoff(&judgement), foreseen, bias, allowed }
        };
        moves.iter().zip(judged).map(evaluate).collect()
    }

    pub(super) fn is_under_threat(&self) -> bool {
        self.reading.threat() > A_THREAT
    }

    pub(super) fn is_folding(&self, evaluation: &Evaluation) -> bool {
        self.is_under_threat() && evaluation.passed.win() < GIVEN_UP && !evaluation.of.riichi
    }

    fn wait(&self, of: &Move) -> Option<Wait> {
        let waits = waits(of.hand);
        (!waits.is_empty()).then(|| Wait::of(self.root, of.hand, &of.exposed, waits))
    }

    fn bias(&self, of: &Move, risk: &Risk) -> f32 {
        let settings = self.settings;
        let mut points = settings.call * f32::from(of.is_call());
        if settings.minds_pushing() {
            // A wish to push rewards only tiles that keep the hand going; one to fold shuns them all.
            let advances = shanten(of.hand) <= shanten(self.root.hand).max(0);
            let lean = if advances { settings.push_with(self.wait(of)) } else { self.caution() };
            points += lean * (risk.chance() / A_REAL_PUSH).min(1.0);
        }
        points * self.outcomes.per_point()
    }

    /// The bias on a step back: that of the hand's widest wait if it is against pushing, or none.
    fn caution(&self) -> f32 {
        let SearchRoot { hand, exposed, .. } = self.root;
        let wait_after = |kind| {
            let ready = hand.without(hand.plainest(kind));
            Wait::of(self.root, ready, exposed, waits(ready))
        };
        let discards = self.board.offered().is_none().then(|| ready_discards(*hand));
        let widest = discards.unwrap_or_default().map(wait_after).max_by_key(|wait| wait.copies);
        self.settings.push_with(widest).min(0.0)
    }

    fn allows(&self, of: &Move) -> bool {
        let rule = self.settings.riichi;
        match (of.action, rule) {
            (Action::Meld(_), _) => !(of.is_call() && self.settings.lacks(Part::Calls)),
            (Action::Riichi, RiichiRule::Never | RiichiRule::NotBare) => {
                !self.wait(of).is_some_and(rule.concerns())
            }
            // A discard that could have declared is not allowed in silence.
            (Action::Discard { .. }, RiichiRule::Always) => {
                !self.board.can_riichi() || shanten(of.hand) > 0
            }
            _ => true,
        }
    }
}
