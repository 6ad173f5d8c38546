//! How the move that was played compares with a policy's.

use std::fmt;

use super::Moment;
use crate::policy::{Candidate, Cost, Policy, reason};

/// The cost from which a move is a blunder, in points and in placement points.
const BLUNDER_POINTS: f32 = 1000.0;
const BLUNDER_PLACEMENT: f32 = 4.0;
/// The shares of that from which it is a mistake, and a slip.
const MISTAKE: f32 = 0.25;
const SLIP: f32 = 0.05;

/// A policy's candidates at one moment, and which of them was played.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Verdict {
    /// Best first. A played move that the policy did not list comes last, without figures.
    pub(crate) candidates: Vec<Candidate>,
    pub(crate) played: Option<usize>,
}

/// How good a move was.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Grade {
    /// There was no other move.
    Forced,
    /// The log does not tell what was chosen.
    Unknown,
    Agreed,
    /// Not the policy's move, by a margin that it does not measure.
    Differs,
    Close,
    Slip,
    Mistake,
    Blunder,
}

impl Verdict {
    pub(crate) fn of(moment: &Moment, policy: &mut dyn Policy) -> Self {
        let mut candidates = policy.decide(&moment.scene.board).candidates().to_vec();
        let played = moment.played.map(|played| {
            let is_played = |candidate: &Candidate| {
                let discards = candidate.then_discard.zip(played.then_discard);
                candidate.action.is_same_move(played.action) && discards.is_none_or(|(a, b)| a == b)
            };
            let index = candidates.iter().position(is_played).unwrap_or_else(|| {
                candidates.push(played);
                candidates.len() - 1
            });
            candidates[index].then_discard = candidates[index].then_discard.or(played.then_discard);
            index
        });
        Self { candidates, played }
    }

    pub(crate) fn best(&self) -> &Candidate {
        &self.candidates[0]
    }

    pub(crate) fn played(&self) -> Option<&Candidate> {
        self.played.map(|index| &self.candidates[index])
    }

    /// The played move, unless it is the best.
    fn departure(&self) -> Option<&Candidate> {
        self.played().filter(|_| self.played != Some(0))
    }

    /// What the played move gave up, if it is not the best and the policy can tell.
    pub(crate) fn cost(&self) -> Option<Cost> {
        Cost::of(self.departure()?, self.best())
    }

    /// Why the best move beats the played one.
    pub(crate) fn reason(&self) -> Option<String> {
        Some(reason(self.best(), self.departure()?))
    }

    /// The cost, in the measure that the policy ranks by, as a share of the least blunder's.
    pub(crate) fn severity(&self) -> Option<f32> {
        let cost = self.cost()?;
        let by_points = || cost.points.map(|points| points / BLUNDER_POINTS);
        cost.placement.map(|placement| placement / BLUNDER_PLACEMENT).or_else(by_points)
    }

    pub(crate) fn grade(&self) -> Grade {
        match (self.played, self.severity()) {
            _ if self.candidates.len() == 1 => Grade::Forced,
            (None, _) => Grade::Unknown,
            (Some(0), _) => Grade::Agreed,
            (_, None) => Grade::Differs,
            (_, Some(1.0..)) => Grade::Blunder,
            (_, Some(MISTAKE..)) => Grade::Mistake,
            (_, Some(SLIP..)) => Grade::Slip,
            _ => Grade::Close,
        }
    }

    /// The grade, with the cost if there is one.
    pub(crate) fn label(&self) -> String {
        let cost = self.cost().map(|cost| format!(", costs {cost}")).unwrap_or_default();
        format!("{}{cost}", self.grade())
    }
}

impl Grade {
    /// Whether the move counts towards the agreement rate.
    pub(crate) fn is_judged(self) -> bool {
        !matches!(self, Self::Forced | Self::Unknown)
    }

    pub(crate) fn is_mistake(self) -> bool {
        matches!(self, Self::Slip | Self::Mistake | Self::Blunder)
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Forced => "forced",
            Self::Unknown => "choice not in the log",
            Self::Agreed => "agreed",
            Self::Differs => "differs",
            Self::Close => "near tie",
            Self::Slip => "slip",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        })
    }
}
