//! A player's leaks.

#[cfg(any(feature = "app", feature = "cli", feature = "python"))]
use serde::Serialize;

use super::Language;
#[cfg(feature = "page")]
use super::{key, say};
#[cfg(any(feature = "page", feature = "python"))]
use crate::analysis::Leaks;
#[cfg(any(feature = "app", feature = "cli", feature = "python"))]
use crate::analysis::{Address, Candidate, Case, Cost, Direction, Grade, LeakKind};
#[cfg(feature = "page")]
use crate::analysis::{Headline, Leak, Unit};
#[cfg(any(feature = "app", feature = "cli", feature = "python"))]
use crate::tiles::Seat;

/// The keys of `oshihiki leaks --json`.
#[derive(Serialize)]
#[cfg(any(feature = "app", feature = "cli", feature = "python"))]
struct Keys<'a> {
    #[serde(flatten)]
    leaks: &'a Leaks,
    worst: Vec<CaseKeys<'a>>,
    cases: Vec<CaseKeys<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    three_player: Option<Box<Self>>,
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
        self.leaks_keys(leaks)
    }

    #[cfg(any(feature = "app", feature = "cli", feature = "python"))]
    fn leaks_keys<'a>(self, leaks: &'a Leaks) -> Keys<'a> {
        let keys = |case: &'a Case| CaseKeys {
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
        };
        let [worst, cases] = [leaks.worst(), &leaks.cases].map(|it| it.iter().map(keys).collect());
        let three_player = leaks.three_player().map(|it| Box::new(self.leaks_keys(it)));
        Keys { leaks, worst, cases, three_player }
    }

    /// How many logs were merged, cut off, faulty or of the other game.
    #[cfg(feature = "page")]
    pub(crate) fn leaks_notes(self, leaks: &Leaks) -> Vec<String> {
        let counts = [
            ("leaks-copies", leaks.logs.copies),
            ("leaks-cut-off", leaks.logs.cut_off.len()),
            ("leaks-faulty", leaks.logs.faulty_logs),
            ("leaks-apart", leaks.three_player().map_or(0, |it| it.games)),
        ];
        let counts = counts.into_iter().filter(|&(_, count)| count > 0);
        counts.map(|(key, count)| say!(self, key, count = count)).collect()
    }

    /// Where the player stands beside the baseline, a sentence at a time.
    #[cfg(feature = "page")]
    pub(crate) fn headlines(self, leaks: &Leaks) -> Vec<String> {
        let amount = |cost| format!("{:.*}", leaks.decimals(), leaks.per_game(cost));
        let tell = |(place, headline): (usize, Headline)| {
            let (leak, direction): (&Leak, _) = match headline {
                Headline::Exceeds(kind, direction) => (&leaks.kinds[&kind].all, Some(direction)),
                Headline::Largest(it) => (&leaks.kinds[&it.kind()].directions[&it], Some(it)),
                _ => (&leaks.all, None),
            };
            let message = match (headline, place) {
                (Headline::TooFew, 1..) => "headline-too-few-for-more".into(),
                _ => key("headline", headline),
            };
            say!(
                self,
                message,
                kind = direction.map(|it| say!(self, key("leak", it.kind()))).unwrap_or_default(),
                direction =
                    direction.map(|it| say!(self, key("direction", it))).unwrap_or_default(),
                cost = amount(leak.cost),
                margin = amount(leak.margin().unwrap_or(0.0)),
                baseline = amount(leak.baseline.unwrap_or(0.0)),
                unit = say!(self, key("unit", leaks.unit)),
            )
        };
        leaks.headlines().into_iter().enumerate().map(tell).collect()
    }
}

#[cfg(feature = "page")]
impl Leaks {
    /// Those that its costs are shown with.
    pub(crate) fn decimals(&self) -> usize {
        if self.unit == Unit::Placement { 2 } else { 0 }
    }
}
