//! Checks a record against the rules: every move, every payment, and each hand's start.

mod draws;
mod game;
mod hand;
mod house;
mod moves;
mod shares;
mod wins;

use std::fmt;

use super::Record;
use super::record::{NO_SELF_DRAW_LOSS, unknown_rules};
use crate::game::{Event, Situation};
use crate::mjai::in_play;
use crate::phrase::{Phrase, phrase};
use crate::tiles::{BySeat, Players, Points};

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
    pub(crate) message: Phrase,
}

/// What checking one game found.
#[derive(Debug, Clone, Default)]
pub(crate) struct Report {
    pub(crate) hands: u64,
    pub(crate) wins: u64,
    /// The wins whose payment could not be worked out, as when the winner's tiles stay hidden.
    pub(crate) unscored_wins: u64,
    /// Whether the rules end the game with its last result.
    is_over: bool,
    pub(crate) findings: Vec<Finding>,
    /// In the order of the events.
    doubts: Vec<Doubt>,
    /// Deals and results with what the log left out, and where each belongs.
    filled: Vec<(usize, Event)>,
}

/// A place where the log departs from the rules in a way that other rules might explain.
#[derive(Debug, Clone, Copy)]
struct Doubt {
    event: usize,
    situation: Situation,
    severity: Severity,
    subject: Subject,
    /// Its place among the findings, unless it goes unsaid.
    finding: Option<usize>,
}

impl Record {
    /// Replays the game under its rules. If the log does not state them, it takes on the house
    /// rules that it shows, and adds a warning that names them.
    pub(crate) fn check(&mut self) -> Report {
        let mut report = game::check(self, self.rules);
        if !self.states_rules {
            report = self.explain(report);
        }
        if report.findings.iter().any(|finding| &*finding.message == shares::SPLIT)
            && let Some(warning) = unknown_rules([phrase!(NO_SELF_DRAW_LOSS)])
        {
            self.warn_after_check(warning);
        }
        self.recall_faults(&mut report);
        report
    }

    /// Whether the rules end the game with its last result.
    pub(super) fn is_over(&self) -> bool {
        game::check(self, self.rules).is_over
    }

    /// Checks the game, and fills in what its format leaves out and the rules determine: scores,
    /// sticks, payments, winning tiles, yaku and who was tenpai. What the log says is never
    /// overruled where it matters to the scores.
    pub(crate) fn complete(&mut self) -> Report {
        let mut report = self.check();
        self.keep_faults(&report);
        for (index, event) in report.filled.drain(..) {
            self.events[index] = event;
        }
        report
    }
}

/// What an objection is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Subject {
    /// This event, or at most this hand.
    Event,
    /// A way in which the whole game is played or written, which is said once.
    Rule,
    /// Payments or scores.
    Amounts,
    /// The han and fu that a win announces.
    HanAndFu,
}

/// Objections to the event being checked.
#[derive(Debug, Default)]
struct Objections(Vec<(Severity, Subject, Phrase)>);

impl Objections {
    fn fault(&mut self, message: Phrase) {
        self.0.push((Severity::Fault, Subject::Event, message));
    }

    /// Only `replay --check` shows notes, and that is in English.
    fn note(&mut self, message: impl fmt::Display) {
        self.0.push((Severity::Note, Subject::Event, Phrase::untranslated(message)));
    }

    fn other_rule(&mut self, severity: Severity, message: Phrase) {
        self.0.push((severity, Subject::Rule, message));
    }

    fn wrong_amounts(&mut self, message: Phrase) {
        self.0.push((Severity::Fault, Subject::Amounts, message));
    }

    fn other_han_or_fu(&mut self, message: impl fmt::Display) {
        self.0.push((Severity::Note, Subject::HanAndFu, Phrase::untranslated(message)));
    }

    /// Notes something against the rules that `hosts` let through.
    fn lenient(&mut self, what: impl fmt::Display, hosts: &str) {
        self.note(format_args!("{what}, as {hosts} allows"));
    }

    fn wrong_payments(&mut self, what: Phrase, both: [Amounts; 2], players: Players) {
        let [logged, due] = both.map(|amounts| listed(amounts, players));
        self.wrong_amounts(phrase!("fault-pays", what, logged, due));
    }
}

/// Scores, or changes in them.
type Amounts = BySeat<Points>;

fn listed(amounts: Amounts, players: Players) -> String {
    format!("{:?}", Vec::from_iter(in_play(&amounts, players).iter().map(|points| points.0)))
}
