//! What is kept of a game.

use std::fmt;

use serde::{Deserialize, Serialize};

#[cfg(feature = "cli")]
use super::{Side, Split};
#[cfg(feature = "cli")]
use crate::game::Rules;
use crate::records::Tally;
use crate::stats::Rate;
use crate::text::Safe;
#[cfg(feature = "cli")]
use crate::tiles::Seat;
use crate::tiles::{BySeat, Points};

/// One game's outcome, as a line of an arena folder holds it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct GameResult {
    /// Its number in the whole match, from 0, which gives its seating and its walls.
    pub(crate) game: u64,
    pub(super) scores: BySeat<Points>,
    pub(super) hands: u16,
    /// In how many of the hands each seat did these.
    pub(super) wins: BySeat<u16>,
    pub(super) deal_ins: BySeat<u16>,
    pub(super) riichi: BySeat<u16>,
    pub(super) calls: BySeat<u16>,
    #[serde(default, skip_serializing_if = "has_none")]
    pub(super) faults: BySeat<Option<Box<Dropout>>>,
    /// For a player with a tactic: the moves that it changed, and the choices that were made.
    #[serde(default, skip_serializing_if = "has_none")]
    pub(super) overruled: BySeat<Option<(u64, u64)>>,
}

fn has_none<T>(each: &BySeat<Option<T>>) -> bool {
    each.0.iter().all(Option::is_none)
}

impl GameResult {
    pub(super) fn new(
        game: u64,
        scores: BySeat<Points>,
        tallies: &BySeat<Tally>,
        faults: BySeat<Option<Box<Dropout>>>,
    ) -> Self {
        let small = |count: u64| u16::try_from(count).unwrap_or(u16::MAX);
        let hits =
            |rate: fn(&Tally) -> Rate| BySeat::from_fn(|seat| small(rate(&tallies[seat]).hits));
        Self {
            game,
            scores,
            hands: small(tallies.0[0].hands()),
            wins: hits(|tally| tally.wins),
            deal_ins: hits(|tally| tally.deal_ins),
            riichi: hits(|tally| tally.riichi),
            calls: hits(|tally| tally.calls),
            faults,
            overruled: BySeat::default(),
        }
    }

    /// Each fault, with whose it was.
    #[cfg(feature = "cli")]
    pub(crate) fn faults(&self, split: Split) -> impl Iterator<Item = (Side, Seat, &Dropout)> {
        let seating = split.seating(self.game);
        (self.faults.iter())
            .filter_map(move |(seat, fault)| Some((seating[seat], seat, fault.as_deref()?)))
    }

    /// Whether a game could have ended so.
    #[cfg(feature = "cli")]
    pub(super) fn is_possible(&self, rules: &Rules) -> bool {
        let total: i64 = self.scores.0.iter().map(|score| i64::from(score.0)).sum();
        let counts = [self.wins, self.deal_ins, self.riichi, self.calls];
        let left = i64::from(rules.total_score().0) - total;
        let are_sticks = left > 0 && left % i64::from(Points::STICK.0) == 0;
        (left == 0 || are_sticks && !rules.leader_takes_sticks)
            && self.scores.0.iter().all(|score| score.0.unsigned_abs() < 10_000_000)
            && counts.iter().flat_map(|counts| counts.0).all(|count| count <= self.hands)
            && self
                .overruled
                .0
                .iter()
                .flatten()
                .all(|&(changed, choices)| changed <= choices && choices <= u32::MAX.into())
    }
}

/// The ways in which a player can drop out of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum DropoutKind {
    Crash,
    Stall,
    /// A move that the rules forbid, or an answer that is no move.
    Illegal,
}

impl fmt::Display for DropoutKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["crashed", "stalled", "answered illegally"][*self as usize])
    }
}

/// Why a player dropped out of a game. The text is as the player gave it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Dropout {
    pub(crate) kind: DropoutKind,
    pub(crate) message: String,
    /// The hand, such as `East 2`, unless none had been dealt.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) hand: Option<String>,
    /// The last lines that a program wrote to stderr.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) stderr: Vec<String>,
}

impl Dropout {
    pub(crate) fn new(kind: DropoutKind, message: impl ToString) -> Self {
        Self { kind, message: message.to_string(), hand: None, stderr: Vec::new() }
    }
}

/// The message, then a line for each line of stderr. It is safe to print.
impl fmt::Display for Dropout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(hand) = &self.hand {
            write!(f, "{}: ", Safe(hand))?;
        }
        write!(f, "{}", Safe(&self.message))?;
        self.stderr.iter().try_for_each(|line| write!(f, "\n    | {}", Safe(line)))
    }
}
