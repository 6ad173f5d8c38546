//! `oshihiki replay --check`.

use std::ffi::OsString;
use std::io::{self, Write};

use anyhow::anyhow;
use console::style;
use serde::Serialize;

use crate::cli::Outcome;
use crate::cli::logs::Logs;
use crate::cli::ui::{counted, write_json_line};
use crate::locale::Language;
use crate::records::{Finding, ReadError, ReadOptions, Record, Severity};
use crate::text::Safe;

/// The faults, and the notes, that JSON lists. Beyond that they are only counted.
const MAX_LISTED: usize = 10_000;

#[derive(Default, Serialize)]
struct Summary {
    files: u64,
    games: u64,
    hands: u64,
    wins: u64,
    unscored_wins: u64,
    skipped: u64,
    unreadable: u64,
    faulty_games: u64,
    fault_count: u64,
    note_count: u64,
    /// An unreadable file is listed here too, so that an empty list means that all is well.
    faults: Vec<Listing>,
    notes: Vec<Listing>,
}

#[derive(Serialize)]
struct Listing {
    file: String,
    line: Option<usize>,
    hand: Option<String>,
    message: String,
}

pub(super) fn run(inputs: &[OsString], options: ReadOptions, json: bool) -> Outcome {
    let (mut logs, mut summary) = (Logs::new(inputs, options), Summary::default());
    let mut out = io::stdout().lock();
    for game in &mut logs {
        let mut record = match game {
            Ok(record) => record,
            Err(error) => {
                let ReadError { source: file, line, cause, .. } = error;
                let listing = Listing { file, line, hand: None, message: cause.to_string() };
                list(&mut summary.faults, json.then_some(listing));
                continue;
            }
        };
        let report = record.check();
        summary.games += 1;
        let is_faulty = report.findings.iter().any(|it| it.severity == Severity::Fault);
        summary.faulty_games += u64::from(is_faulty);
        summary.hands += report.hands;
        summary.wins += report.wins;
        summary.unscored_wins += report.unscored_wins;
        for finding in report.findings {
            if !json {
                write_finding(&mut out, &record, &finding)?;
            }
            summary.add(&record, finding, json);
        }
    }
    summary.files = logs.files;
    summary.skipped = logs.skipped_count();
    summary.unreadable = logs.unreadable;
    if json {
        write_json_line(&mut out, &summary)?;
    } else if summary.games > 0 {
        summary.write(&mut out, logs.skipped())?;
    }
    match summary.fault_count {
        0 => logs.outcome(),
        faults => Err(anyhow!("found {}", counted(faults, "fault")).into()),
    }
}

fn list(listed: &mut Vec<Listing>, listing: Option<Listing>) {
    listed.extend(listing.filter(|_| listed.len() < MAX_LISTED));
}

fn write_finding(out: &mut impl Write, record: &Record, finding: &Finding) -> io::Result<()> {
    let label = match finding.severity {
        Severity::Fault => style("fault").red().bold(),
        Severity::Note => style("note").yellow(),
    };
    let (file, hand) = (Safe(&record.source), Language::English.hand_title(&finding.situation));
    writeln!(out, "{file}:{}: {label}: {hand}: {}", finding.line, Safe(&finding.message))
}

impl Summary {
    fn add(&mut self, record: &Record, finding: Finding, listed: bool) {
        let (total, listings) = match finding.severity {
            Severity::Fault => (&mut self.fault_count, &mut self.faults),
            Severity::Note => (&mut self.note_count, &mut self.notes),
        };
        *total += 1;
        let listing = listed.then(|| Listing {
            file: record.source.clone(),
            line: Some(finding.line),
            hand: Some(Language::English.hand_title(&finding.situation)),
            message: finding.message.to_string(),
        });
        list(listings, listing);
    }

    fn write(&self, out: &mut impl Write, skipped: Option<String>) -> io::Result<()> {
        let (games, files) = (counted(self.games, "game"), counted(self.files, "file"));
        let (hands, wins) = (counted(self.hands, "hand"), counted(self.wins, "win"));
        let (faults, notes) =
            (counted(self.fault_count, "fault"), counted(self.note_count, "note"));
        writeln!(out, "Checked {games} in {files}: {hands}, {wins}, {faults}, {notes}.")?;
        if self.unscored_wins > 0 {
            writeln!(
                out,
                "{} could not be scored or confirmed.",
                counted(self.unscored_wins, "win")
            )?;
        }
        skipped.map_or(Ok(()), |skipped| writeln!(out, "Skipped {skipped}."))
    }
}
