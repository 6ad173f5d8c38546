//! What kind of error a move is, and which way it errs.

use serde::{Deserialize, Serialize};

use crate::analysis::reason::more_risk;
use crate::analysis::{Candidate, Reason};
use crate::game::Action;
use crate::policy::A_PUSH;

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

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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
    MissedKan,
    NeedlessKan,
    MissedNorth,
    NeedlessNorth,
    PassedWin,
    WonTooSoon,
    MissedAbort,
    NeedlessAbort,
}

impl LeakKind {
    pub(crate) const ALL: [Self; 5] =
        [Self::Efficiency, Self::Push, Self::Fold, Self::Riichi, Self::Call];
}

impl Direction {
    /// How `played` errs, given what speaks for `best`.
    pub(crate) fn of(best: &Candidate, played: &Candidate, gains: &[Reason]) -> Self {
        let either =
            |test: fn(&Candidate) -> bool, missed, needless| match (test(best), test(played)) {
                (true, false) => Some(missed),
                (false, true) => Some(needless),
                _ => None,
            };
        either(|it| it.action == Action::Win, Self::PassedWin, Self::WonTooSoon)
            .or(either(
                |it| it.action == Action::NineTerminals,
                Self::MissedAbort,
                Self::NeedlessAbort,
            ))
            .or(either(Candidate::is_kan, Self::MissedKan, Self::NeedlessKan))
            .or(either(Candidate::is_call, Self::MissedCall, Self::NeedlessCall))
            .unwrap_or_else(|| Self::of_tile(best, played, gains))
    }

    /// Where both moves make a meld, or neither does.
    fn of_tile(best: &Candidate, played: &Candidate, gains: &[Reason]) -> Self {
        let more_risk = more_risk(played, best);
        let both_give_up = best.is_given_up() && played.is_given_up();
        match (best.is_riichi(), played.is_riichi()) {
            _ if matches!(best.action, Action::Meld(_)) && best.action != played.action => {
                Self::WrongCall
            }
            _ if more_risk >= A_PUSH && both_give_up && played.shanten >= best.shanten => {
                Self::FoldedBadly
            }
            _ if more_risk >= A_PUSH && played.shanten >= Some(2) => Self::PushedFar,
            _ if more_risk >= A_PUSH => Self::PushedNear,
            _ if more_risk <= -A_PUSH && !played.dama => Self::FoldedEarly,
            _ if best.is_north() => Self::MissedNorth,
            _ if played.is_north() => Self::NeedlessNorth,
            (true, false) => Self::MissedRiichi,
            (false, true) => Self::NeedlessRiichi,
            (true, true) => Self::WrongWait,
            _ if both_give_up && more_risk > 0.0 => Self::FoldedBadly,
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
                    | Reason::Pays
                    | Reason::Reaches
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
            Self::MissedCall
            | Self::NeedlessCall
            | Self::WrongCall
            | Self::MissedKan
            | Self::NeedlessKan
            | Self::MissedNorth
            | Self::NeedlessNorth
            | Self::PassedWin
            | Self::WonTooSoon
            | Self::MissedAbort
            | Self::NeedlessAbort => LeakKind::Call,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tiles::BySeat;

    #[test]
    fn a_risk_that_gains_no_shanten_for_a_hopeless_hand_is_a_bad_fold() {
        let discard = |shanten, danger, hopeless| Candidate {
            shanten: Some(shanten),
            danger: Some(BySeat([0.0, danger, 0.0, 0.0])),
            hopeless,
            ..Candidate::new(Action::Pass)
        };
        let fold = Candidate { folding: true, ..discard(3, 0.0, true) };
        let against_fold = |played| Direction::of(&fold, &played, &[]);
        assert_eq!(against_fold(discard(3, 0.08, true)), Direction::FoldedBadly);
        assert_eq!(against_fold(discard(2, 0.08, true)), Direction::PushedFar);
        assert_eq!(against_fold(discard(1, 0.08, false)), Direction::PushedNear);
    }
}
