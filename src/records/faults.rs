//! A log's faults, as they are told to a user and as they outlast a conversion.

use std::fmt::{self, Display};

use ahash::HashSet;
use serde::{Deserialize, Serialize};

use super::{Finding, Record, Report, Severity};
use crate::game::{Event, Situation};
use crate::phrase::{Phrase, phrase};
use crate::text::Safe;

/// A fault, as `replay --check` lists it.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct LogFault {
    pub(crate) file: String,
    pub(crate) game: usize,
    pub(crate) line: usize,
    #[cfg_attr(test, ts(type = "string"))]
    pub(crate) hand: Phrase,
    #[cfg_attr(test, ts(type = "string"))]
    pub(crate) message: Phrase,
}

impl Display for LogFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Safe(Phrase::from(self)).fmt(f)
    }
}

impl From<&LogFault> for Phrase {
    fn from(LogFault { file, line, hand, message, .. }: &LogFault) -> Self {
        phrase!("fault-listed", place = Self::line_of(file, *line), hand, message)
    }
}

/// A fault that a log of the game has had. Filling a log in, or writing it in a format that says
/// less, can leave no trace of one.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct KnownFault {
    /// From 0 for East 1.
    round: usize,
    counters: u8,
    pub(super) message: Phrase,
}

impl KnownFault {
    fn of(finding: &Finding) -> Self {
        let Situation { round, counters, .. } = finding.situation;
        Self { round: round.index(), counters, message: finding.message.clone() }
    }
}

impl Report {
    pub(crate) fn faults(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.severity == Severity::Fault)
    }
}

impl Record {
    /// The faults in a `report` on this game.
    pub(crate) fn list_faults(&self, report: &Report) -> Vec<LogFault> {
        let listed = report.faults().map(|fault| LogFault {
            file: self.source.clone(),
            game: self.number,
            line: fault.line,
            hand: match fault.situation {
                Situation { round, counters: 0, .. } => phrase!("place-round", round),
                Situation { round, counters, .. } => phrase!(
                    "place-counters",
                    round,
                    counters,
                    number = if counters == 1 { "one" } else { "other" }
                ),
            },
            message: fault.message.clone(),
        });
        listed.collect()
    }

    /// Remembers the faults in `report`, before the events are changed.
    pub(super) fn keep_faults(&mut self, report: &Report) {
        self.known_faults = report.faults().map(KnownFault::of).collect();
    }

    /// Adds to `report` the known faults that it lacks, each at the deal of its hand.
    pub(super) fn recall_faults(&self, report: &mut Report) {
        let lost = self.faults_missing_from(report);
        for (event, &line) in self.events.iter().zip(&self.lines) {
            let Event::StartHand(deal) = event else { continue };
            let (round, dealer, counters) = (deal.round, deal.dealer, deal.counters);
            let situation =
                Situation { round, dealer, counters, ..Situation::starting(&self.rules) };
            for fault in
                lost.iter().filter(|of| (of.round, of.counters) == (round.index(), counters))
            {
                let at = report.findings.partition_point(|finding| finding.line <= line);
                let (severity, message) = (Severity::Fault, fault.message.clone());
                report.findings.insert(at, Finding { severity, line, situation, message });
            }
        }
    }

    /// The known faults that a check does not find in the log that `write` makes of the game.
    pub(super) fn faults_lost_in(&self, write: impl FnOnce() -> Vec<u8>) -> Vec<KnownFault> {
        if self.known_faults.is_empty() {
            return Vec::new();
        }
        let copy = Self::read(&write()).next().and_then(Result::ok);
        self.faults_missing_from(&copy.map(|mut copy| copy.check()).unwrap_or_default())
    }

    fn faults_missing_from(&self, report: &Report) -> Vec<KnownFault> {
        let found: HashSet<_> = report.faults().map(KnownFault::of).collect();
        self.known_faults.iter().filter(|fault| !found.contains(fault)).cloned().collect()
    }
}
