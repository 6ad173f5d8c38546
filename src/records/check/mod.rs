//! Checks a record against the rules: every move, every payment, and each hand's start.

mod draws;
mod game;
mod hand;
mod moves;
mod wins;

use std::fmt;

use super::Record;
use crate::game::{Event, Situation};
use crate::tiles::{BySeat, Points};

/// How much a finding matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Severity {
    /// No known host allows this.
    Fault,
    /// Some host is known to allow this, or the log does not tell enough to judge it.
    Note,
}

/// Something that the checker objects to.
#[derive(Debug, Clone)]
pub(crate) struct Finding {
    pub(crate) severity: Severity,
    pub(crate) line: usize,
    /// The hand that it is in.
    pub(crate) situation: Situation,
    pub(crate) message: String,
}

/// What checking one game found.
#[derive(Debug, Clone, Default)]
pub(crate) struct Report {
    pub(crate) hands: u64,
    pub(crate) wins: u64,
    /// The wins whose payment could not be worked out, as when the winner's tiles stay hidden.
    pub(crate) unscored_wins: u64,
    /// Whether the rules end the game with its last result.
    pub(crate) is_over: bool,
    pub(crate) findings: Vec<Finding>,
    /// Deals and results with what the log left out, and where each belongs.
    filled: Vec<(usize, Event)>,
}

impl Record {
    /// Replays the game under its rules.
    pub(crate) fn check(&self) -> Report {
        game::check(self)
    }

    /// Checks the game, and fills in what its format leaves out and the rules determine: scores,
    /// sticks, payments, winning tiles, yaku and who was tenpai. What the log says is never
    /// overruled where it matters to the scores.
    pub(crate) fn complete(&mut self) -> Report {
        let mut report = self.check();
        for (index, event) in report.filled.drain(..) {
            self.events[index] = event;
        }
        report
    }
}

/// Objections to the event being checked.
#[derive(Debug, Default)]
struct Objections(Vec<(Severity, String)>);

impl Objections {
    fn fault(&mut self, message: impl fmt::Display) {
        self.0.push((Severity::Fault, message.to_string()));
    }

    fn note(&mut self, message: impl fmt::Display) {
        self.0.push((Severity::Note, message.to_string()));
    }

    /// Notes something against the rules that `hosts` let through.
    fn lenient(&mut self, what: impl fmt::Display, hosts: &str) {
        self.note(format_args!("{what}, as {hosts} allows"));
    }

    fn wrong_payments(&mut self, what: impl fmt::Display, logged: Amounts, due: Amounts) {
        let (logged, due) = (listed(logged), listed(due));
        self.fault(format_args!("{what} pays {logged}, but the rules give {due}"));
    }
}

/// Scores, or changes in them.
type Amounts = BySeat<Points>;

fn listed(amounts: Amounts) -> String {
    format!("{:?}", amounts.0.map(|points| points.0))
}
