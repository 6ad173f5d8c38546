//! What kind of error a move is, and which way it errs.

use serde::{Deserialize, Serialize};

use crate::analysis::reason::{A_PUSH, danger_of};
use crate::analysis::{Candidate, Reason};
use crate::game::Action;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum LeakKind {
    Efficiency,
    Push,
    Fold,
    Riichi,
    Call,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Direction {
    Slower,
    Cheaper,
    NoSafeTile,
    /// From 2-shanten or further, and from nearer.
    PushedFar,
    PushedNear,
    FoldedEarly,
    /// Both moves give up the hand, and this with the riskier tile.
    FoldedBadly,
    MissedRiichi,
    NeedlessRiichi,
    WrongWait,
    MissedCall,
    NeedlessCall,
    WrongCall,
}

impl LeakKind {
    pub(crate) const ALL: [Self; 5] =
        [Self::Efficiency, Self::Push, Self::Fold, Self::Riichi, Self::Call];
}

impl Direction {
    /// How `played` errs, given what speaks for `best`.
    pub(crate) fn of(best: &Candidate, played: &Candidate, gains: &[Reason]) -> Self {
        let claims = |candidate: &Candidate| {
            matches!(candidate.action, Action::Meld(_) | Action::Win | Action::NineTerminals)
        };
        let more_risk = danger_of(played).unwrap_or(0.0) - danger_of(best).unwrap_or(0.0);
        match ((claims(best), claims(played)), (best.is_riichi(), played.is_riichi())) {
            ((true, false), _) => Self::MissedCall,
            ((false, true), _) => Self::NeedlessCall,
            ((true, true), _) if best.action != played.action => Self::WrongCall,
            _ if more_risk >= A_PUSH
                && best.folding
                && played.folding
                && played.shanten >= best.shanten =>
            {
                Self::FoldedBadly
            }
            _ if more_risk >= A_PUSH && played.shanten >= Some(2) => Self::PushedFar,
            _ if more_risk >= A_PUSH => Self::PushedNear,
            _ if more_risk <= -A_PUSH && !played.dama => Self::FoldedEarly,
            (_, (true, false)) => Self::MissedRiichi,
            (_, (false, true)) => Self::NeedlessRiichi,
            (_, (true, true)) => Self::WrongWait,
            _ if best.folding && played.folding && more_risk > 0.0 => Self::FoldedBadly,
            _ => match gains.first() {
                Some(
                    Reason::Safety { .. }
                    | Reason::SafeTile { .. }
                    | Reason::Danger(_)
                    | Reason::Loss(_),
                ) => Self::NoSafeTile,
                Some(
                    Reason::Dora(_)
                    | Reason::TakesDora { .. }
                    | Reason::Yaku { .. }
                    | Reason::MeanWin(_),
                ) => Self::Cheaper,
                _ => Self::Slower,
            },
        }
    }

    pub(crate) fn kind(self) -> LeakKind {
        match self {
            Self::Slower | Self::Cheaper | Self::NoSafeTile => LeakKind::Efficiency,
            Self::PushedFar | Self::PushedNear => LeakKind::Push,
            Self::FoldedEarly | Self::FoldedBadly => LeakKind::Fold,
            Self::MissedRiichi | Self::NeedlessRiichi | Self::WrongWait => LeakKind::Riichi,
            Self::MissedCall | Self::NeedlessCall | Self::WrongCall => LeakKind::Call,
        }
    }
}
