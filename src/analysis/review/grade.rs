//! How good a move was.

use serde::Serialize;

use crate::analysis::Cost;
use crate::game::{Prizes, Rules};

/// The cost from which a move is a blunder, in points and in placement points.
const BLUNDER_POINTS: f32 = 1000.0;
const BLUNDER_PLACEMENT: f32 = 4.0;
/// The shares of that from which it is a mistake, and a slip.
const MISTAKE: f32 = 0.25;
const SLIP: f32 = 0.05;

/// How good a move was.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Grade {
    /// There was no other move.
    Forced,
    /// The log does not tell what was chosen.
    Unknown,
    /// It was the best move.
    Agreed,
    /// Not the best move, by a gap that the player does not measure.
    Differs,
    /// A choice that lasted several turns, and is judged at another of them.
    Repeated,
    /// Not the best move, by less than a slip.
    Close,
    /// Not the best move, but its cost is within its [margin](Cost::margin).
    Judgement,
    /// It cost more than its margin, and at least a twentieth of a blunder.
    Slip,
    /// The same, and at least a quarter of a blunder.
    Mistake,
    /// The same, and at least a 45th of the gap between the prizes for first and last, which by
    /// default is 4 placement points; or 1000 points where the player ranks by those.
    Blunder,
}

/// What costs are held against: the placement points of the least blunder.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Yardstick(pub(crate) f32);

impl Yardstick {
    pub(super) fn of(prizes: Prizes, rules: &Rules) -> Self {
        Self(BLUNDER_PLACEMENT * prizes.spread(rules))
    }

    /// `cost` as a share of the least blunder's, in the measure that the player ranks by.
    pub(super) fn severity(self, cost: Cost) -> f32 {
        cost.amount() / if cost.placement.is_some() { self.0 } else { BLUNDER_POINTS }
    }

    pub(super) fn grade(self, cost: Cost) -> Grade {
        match self.severity(cost) {
            ..SLIP => Grade::Close,
            _ if !cost.is_sure() => Grade::Judgement,
            ..MISTAKE => Grade::Slip,
            ..1.0 => Grade::Mistake,
            _ => Grade::Blunder,
        }
    }
}

impl Grade {
    /// Whether the move counts towards the agreement rate.
    pub(crate) fn is_judged(self) -> bool {
        !matches!(self, Self::Forced | Self::Unknown)
    }

    /// Whether it is a slip or worse. Only those count in totals.
    pub(crate) fn is_mistake(self) -> bool {
        matches!(self, Self::Slip | Self::Mistake | Self::Blunder)
    }
}
