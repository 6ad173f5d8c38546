//! What a strategy question can change in `full`.

use std::sync::Arc;

use crate::game::{Action, Board, ready_discards};
use crate::model::{Move, Objective, Reading, Risk, Weights};
use crate::search::SearchRoot;
use crate::search::table::{Restraints, RiichiPenalty, Wait};
use crate::shanten::{shanten, waits};
use crate::tiles::Players;

/// The danger at which a push bias counts in full: about that of an unsafe tile against a riichi.
const A_REAL_PUSH: f32 = 0.08;

/// When riichi is declared.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum RiichiRule {
    #[default]
    ByValue,
    Always,
    Never,
    /// By value, but never on a bad wait with no other yaku or dora.
    NotBare,
}

impl RiichiRule {
    /// Whether the rule has anything to say about this wait.
    fn concerns(self) -> fn(Wait) -> bool {
        match self {
            Self::Always | Self::Never => |_| true,
            Self::ByValue | Self::NotBare => |wait| wait.is_bare && !wait.is_good(),
        }
    }
}

/// The parts that can be switched off, to measure what they are worth.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    Calls,
    Defence,
    Search,
    FarValue,
}

/// Biases are in points, and are turned into placement points at the going rate.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Settings {
    /// Under threat: added to a move in proportion to its danger, for any hand and by wait.
    pub(crate) push: f32,
    pub(crate) push_good: f32,
    pub(crate) push_bad: f32,
    pub(crate) riichi: RiichiRule,
    pub(crate) riichi_penalty: f32,
    /// Added to each chi, pon and open kan.
    pub(crate) call: f32,
    pub(crate) objective: Objective,
    pub(crate) without: Option<Part>,
    /// Whether a dama stays quiet for as long as it keeps its wait, as its figures suppose.
    pub(crate) holds_dama: bool,
    /// False for `fast`.
    pub(crate) searches: bool,
    /// Other weights than the shipped ones.
    pub(crate) weights: Option<Arc<Weights>>,
}

impl Settings {
    /// Weights that have learnt the other game would give false figures, so the shipped ones play.
    pub(crate) fn weights_for(&self, players: Players) -> Arc<Weights> {
        let own = self.weights.as_ref().filter(|weights| weights.players == players);
        own.map_or_else(|| Weights::shipped(players), Arc::clone)
    }

    pub(super) fn lacks(&self, part: Part) -> bool {
        self.without == Some(part) || part == Part::Search && !self.searches
    }

    pub(super) fn restraints(&self, reading: &Reading<'_>) -> Restraints {
        let sign = if self.riichi == RiichiRule::Always { -1.0 } else { 1.0 };
        let amount = sign * self.riichi_penalty * reading.outcomes.per_point();
        let penalty = RiichiPenalty { applies: self.riichi.concerns(), amount };
        Restraints {
            never_calls: self.lacks(Part::Calls),
            riichi_penalty: (amount != 0.0).then_some(penalty),
        }
    }

    pub(super) fn allows(&self, board: &Board, root: &SearchRoot, of: &Move) -> bool {
        match (of.action, self.riichi) {
            (Action::Meld(_), _) => !(of.is_call() && self.lacks(Part::Calls)),
            (Action::Riichi, _) if self.holds_dama && of.ends_dama(board) => false,
            // Riichi adds nothing to a yakuman.
            (Action::Riichi, RiichiRule::ByValue) => !of.is_sure_of_yakuman(root),
            (Action::Riichi, RiichiRule::Never | RiichiRule::NotBare) => {
                !of.wait(root).is_some_and(self.riichi.concerns())
            }
            // A discard that could have declared is not allowed in silence.
            (Action::Discard { .. }, RiichiRule::Always) => {
                !board.can_riichi() || shanten(of.hand) > 0
            }
            _ => true,
        }
    }

    /// What is added to a move, in placement points.
    pub(super) fn bias(
        &self,
        reading: &Reading<'_>,
        root: &SearchRoot,
        of: &Move,
        risk: &Risk,
    ) -> f32 {
        let mut points = self.call * f32::from(of.is_call());
        if [self.push, self.push_good, self.push_bad] != [0.0; 3] {
            // A wish to push rewards only tiles that keep the hand going; one to fold shuns them all.
            let lean = match root.distance(of.hand).shanten()
                <= root.distance(root.hand).shanten().max(0)
            {
                true => self.push_with(of.wait(root)),
                false => self.caution(reading.board, root),
            };
            points += lean * (risk.chance() / A_REAL_PUSH).min(1.0);
        }
        points * reading.outcomes.per_point()
    }

    /// The bias on a step back: that of the hand's widest wait if it is against pushing, or none.
    fn caution(&self, board: &Board, root: &SearchRoot) -> f32 {
        let wait_after = |kind| {
            let ready = root.hand.without(root.hand.plainest(kind));
            Wait::of(root, ready, &root.exposed, waits(ready))
        };
        let discards = board.offered().is_none().then(|| ready_discards(root.hand));
        let widest = discards.unwrap_or_default().map(wait_after).max_by_key(|wait| wait.copies);
        self.push_with(widest).min(0.0)
    }

    /// The whole push bias for a hand with this wait, or none.
    fn push_with(&self, wait: Option<Wait>) -> f32 {
        let by_wait = |wait: Wait| if wait.is_good() { self.push_good } else { self.push_bad };
        self.push + wait.map_or(0.0, by_wait)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            push: 0.0,
            push_good: 0.0,
            push_bad: 0.0,
            riichi: RiichiRule::ByValue,
            riichi_penalty: 0.0,
            call: 0.0,
            objective: Objective::default(),
            without: None,
            holds_dama: false,
            searches: true,
            weights: None,
        }
    }
}
