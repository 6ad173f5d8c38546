//! Choices that last several turns, and are charged once.

use super::{Grade, Verdict};
use crate::analysis::reason::more_risk;
use crate::analysis::{Comparison, Reason};
use crate::game::Action;
use crate::policy::A_PUSH;
use crate::tiles::{Kind, KindSet, MeldKind};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    /// Staying dama on these waits.
    Dama(KindSet),
    /// Holding on to a tile that should go.
    Keeping(Kind),
    /// Not setting a north aside.
    HoldingNorth,
    /// Not making the meld that starts with this tile.
    Declining(MeldKind, Kind),
}

impl Choice {
    fn of(verdict: &Verdict) -> Option<Self> {
        let (best, played) = (verdict.best(), verdict.played()?);
        let is_best_quiet =
            verdict.candidates.iter().position(|it| !it.is_riichi()) == verdict.played;
        match (best.action, played.action) {
            // A worse tile than dama needs is a choice of its own.
            (Action::Riichi, _) => (played.dama
                && (is_best_quiet || played.discard == best.discard))
                .then_some(Self::Dama(played.useful)),
            (Action::Meld(_), Action::Meld(_)) => None,
            (Action::Meld(meld), _) => Some(Self::Declining(meld.kind(), meld.lowest())),
            (Action::Discard { .. } | Action::North, Action::Discard { tile: thrown, .. }) => {
                let kept = best.let_go()?.kind();
                // Each push runs a risk of its own, and each north that is thrown is one dora less.
                let is_own_choice =
                    more_risk(played, best) >= A_PUSH || best.is_north() && thrown.kind() == kept;
                let choice = if best.is_north() { Self::HoldingNorth } else { Self::Keeping(kept) };
                (!is_own_choice).then_some(choice)
            }
            _ => None,
        }
    }
}

/// Among the `verdicts` of one game, leaves each choice in a hand only the cost of its worst turn.
pub(super) fn charge_once(verdicts: &mut [Verdict]) {
    for hand in verdicts.chunk_by_mut(|a, b| a.at.hand == b.at.hand) {
        let is_in_question = |it: &Verdict| it.grade.is_mistake() || it.grade == Grade::Judgement;
        let choices =
            Vec::from_iter(hand.iter().map(|it| is_in_question(it).then(|| Choice::of(it))?));
        let weights = Vec::from_iter(hand.iter().map(|it| (it.grade.is_mistake(), it.severity())));
        for turn in (0..hand.len()).filter(|&turn| choices[turn].is_some()) {
            let same = (0..hand.len()).filter(|&other| choices[other] == choices[turn]);
            let worse = |one: usize, other| if weights[other] > weights[one] { other } else { one };
            if let Some(worst) = same.reduce(worse).filter(|&worst| worst != turn) {
                hand[turn].comparison =
                    Some(Comparison::only(Reason::Repeated { at: hand[worst].at }));
                (hand[turn].grade, hand[turn].cost) = (Grade::Repeated, None);
            }
        }
    }
}
