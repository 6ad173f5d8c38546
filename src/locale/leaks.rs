//! A player's leaks.

#[cfg(any(feature = "app", feature = "cli", feature = "python"))]
use serde::Serialize;

use super::Language;
#[cfg(feature = "page")]
use super::{key, say};
#[cfg(any(feature = "page", feature = "python"))]
use crate::analysis::Leaks;
#[cfg(feature = "page")]
use crate::analysis::Unit;
#[cfg(any(feature = "app", feature = "cli", feature = "python"))]
use crate::analysis::{Address, Candidate, Cost, Direction, Grade, LeakKind};
#[cfg(any(feature = "app", feature = "cli", feature = "python"))]
use crate::tiles::Seat;

/// The keys of `oshihiki leaks --json`.
#[derive(Serialize)]
#[cfg(any(feature = "app", feature = "cli", feature = "python"))]
struct Keys<'a> {
    #[serde(flatten)]
    leaks: &'a Leaks,
    worst: Vec<CaseKeys<'a>>,
}

#[derive(Serialize)]
#[cfg(any(feature = "app", feature = "cli", feature = "python"))]
struct CaseKeys<'a> {
    file: &'a str,
    game: usize,
    seat: Seat,
    at: Address,
    kind: LeakKind,
    direction: Direction,
    played: Option<&'a Candidate>,
    best: &'a Candidate,
    grade: Grade,
    cost: Option<Cost>,
    reason: Option<String>,
    command: String,
}

impl Language {
    #[cfg(any(feature = "app", feature = "cli", feature = "python"))]
    pub(crate) fn leaks_json(self, leaks: &Leaks) -> impl Serialize {
        let worst = leaks.worst.iter().map(|case| CaseKeys {
            file: &case.file,
            game: case.game,
            seat: case.verdict.seat,
            at: case.verdict.at,
            kind: case.direction.kind(),
            direction: case.direction,
            played: case.verdict.played(),
            best: case.verdict.best(),
            grade: case.verdict.grade,
            cost: case.verdict.cost,
            reason: self.verdict(&case.verdict),
            command: case.verdict.command(),
        });
        Keys { leaks, worst: worst.collect() }
    }

    /// How many logs were merged, cut off or faulty.
    #[cfg(feature = "page")]
    pub(crate) fn leaks_notes(self, leaks: &Leaks) -> Vec<String> {
        let counts = [
            ("leaks-copies", leaks.logs.copies),
            ("leaks-cut-off", leaks.logs.cut_off.len()),
            ("leaks-faulty", leaks.logs.faulty_logs),
        ];
        let counts = counts.into_iter().filter(|&(_, count)| count > 0);
        counts.map(|(key, count)| say!(self, key, count = count)).collect()
    }

    /// The one way of erring that costs most.
    #[cfg(feature = "page")]
    pub(crate) fn largest_leak(self, leaks: &Leaks) -> Option<String> {
        let directions = leaks.kinds.values().flat_map(|kind| &kind.directions);
        let (&direction, leak) = directions.max_by(|a, b| a.1.cost.total_cmp(&b.1.cost))?;
        Some(say!(
            self,
            "leaks-largest",
            kind = say!(self, key("leak", direction.kind())),
            direction = say!(self, key("direction", direction)),
            cost = format!("{:.*}", leaks.decimals(), leaks.per_game(leak.cost)),
            unit = say!(self, key("unit", leaks.unit)),
        ))
    }
}

#[cfg(feature = "page")]
impl Leaks {
    /// Those that its costs are shown with.
    pub(crate) fn decimals(&self) -> usize {
        if self.unit == Unit::Placement { 2 } else { 0 }
    }
}
