//! Going through every game in many logs, as `replay --check`, `stats` and `convert` do.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, Write};
use std::iter::Peekable;

use ahash::HashSet;
use anyhow::anyhow;

use super::ui::counted;
use super::{Failure, Outcome};
use crate::logs;
use crate::phrase::Phrase;
use crate::records::{Cause, Copies, GameName, LogFault, ReadError, ReadOptions, Record, Report};
use crate::text::Safe;

/// The games in some logs. It warns of what is odd, skips what is no game that can be read, and both
/// reports and passes on the files that cannot be read.
pub(super) struct Logs<'a> {
    games: Peekable<Box<dyn Iterator<Item = Result<Record, ReadError>> + 'a>>,
    last_source: Option<String>,
    /// Why there was no game, if there turns out to be none.
    excuse: Option<String>,
    /// What checking games has warned of. A league's every log would repeat it.
    said: HashSet<String>,
    warned_of: Warnings,
    /// The files that gave a game.
    pub(super) files: u64,
    three_player: u64,
    without_moves: u64,
    /// The files in folders that are not game records.
    other_files: u64,
    pub(super) unreadable: u64,
}

/// Which of a game's warnings are given as it is read.
#[derive(Clone, Copy)]
pub(super) enum Warnings {
    All,
    /// Not that it is cut off, since a whole copy may yet come.
    Oddities,
    None,
}

impl<'a> Logs<'a> {
    pub(super) fn new(inputs: &'a [OsString], options: ReadOptions) -> Self {
        let games = inputs.iter().flat_map(move |input| logs::read(input, &options));
        let games: Box<dyn Iterator<Item = _>> = Box::new(games);
        Self {
            games: games.peekable(),
            last_source: None,
            excuse: None,
            said: HashSet::default(),
            warned_of: Warnings::All,
            files: 0,
            three_player: 0,
            without_moves: 0,
            other_files: 0,
            unreadable: 0,
        }
    }

    pub(super) fn warning_of(self, warned_of: Warnings) -> Self {
        Self { warned_of, ..self }
    }

    /// The next game that can be read, [completed](Record::complete).
    pub(super) fn next_complete(&mut self) -> Option<(Record, Report)> {
        let mut record = self.find_map(Result::ok)?;
        let given = record.warnings.len();
        let report = record.complete();
        for warning in &record.warnings[given..] {
            if self.said.insert(warning.to_string()) {
                warn_of(&record, warning);
            }
        }
        Some((record, report))
    }

    pub(super) fn skipped_count(&self) -> u64 {
        self.three_player + self.without_moves + self.other_files
    }

    /// What was left out, such as `2 three-player games, 1 other file`.
    pub(super) fn skipped(&self) -> Option<String> {
        let kinds = [
            (self.three_player, "three-player game"),
            (self.without_moves, "results-only game"),
            (self.other_files, "other file"),
        ];
        let kinds = kinds.into_iter().filter(|&(number, _)| number > 0);
        let listed: Vec<_> = kinds.map(|(number, noun)| counted(number, noun)).collect();
        (!listed.is_empty()).then(|| listed.join(", "))
    }

    /// Bad input if a file could not be read, or there was no game at all.
    pub(super) fn outcome(self) -> Outcome {
        Err(Failure::bad_input(match (self.unreadable, self.excuse) {
            (_, Some(excuse)) if self.files == 0 => anyhow!(excuse),
            (0, _) => return Ok(()),
            (unreadable, _) => anyhow!("{} could not be read", counted(unreadable, "log")),
        }))
    }

    /// The same, after a warning of what was left out.
    pub(super) fn outcome_with_warning(self) -> Outcome {
        if let Some(skipped) = self.skipped()
            && self.files > 0
        {
            warn(format_args!("skipped {skipped}"));
        }
        self.outcome()
    }
}

impl Iterator for Logs<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let error = match self.games.next()? {
                Ok(record) => {
                    let tell = |warning: &Phrase| warn_of(&record, warning);
                    match self.warned_of {
                        Warnings::All => record.warnings.iter().for_each(tell),
                        Warnings::Oddities => record.oddities().for_each(tell),
                        Warnings::None => {}
                    }
                    let last_source = self.last_source.replace(record.source.clone());
                    self.files += u64::from(last_source.as_ref() != Some(&record.source));
                    return Some(Ok(record));
                }
                Err(error) => error,
            };
            if !error.is_skippable() {
                self.unreadable += 1;
                let is_all = self.files == 0 && self.unreadable == 1 && self.games.peek().is_none();
                self.excuse = is_all.then(|| error.to_string());
                if !is_all {
                    say("error", &error);
                }
                return Some(Err(error));
            }
            tracing::info!("skipped {error}");
            match error.cause {
                Cause::ThreePlayers => self.three_player += 1,
                Cause::NoMoves => self.without_moves += 1,
                _ => self.other_files += 1,
            }
            if self.unreadable == 0 {
                self.excuse.get_or_insert_with(|| error.to_string());
            }
        }
    }
}

/// The search for one player among some games, which until it succeeds counts the others' games.
pub(super) struct WantedPlayer<'a> {
    name: &'a str,
    is_found: bool,
    others: BTreeMap<String, usize>,
    counted: Copies<bool>,
}

impl<'a> WantedPlayer<'a> {
    const LISTED: usize = 30;

    pub(super) fn new(name: &'a str) -> Self {
        Self { name, is_found: false, others: BTreeMap::new(), counted: Copies::default() }
    }

    pub(super) fn look_in(&mut self, record: &Record) {
        if self.is_found || record.seats_of(self.name).next().is_some() {
            *self = Self { is_found: true, ..Self::new(self.name) };
        } else if !std::mem::replace(self.counted.entry(record).0, true) {
            for name in BTreeSet::from_iter(record.player_names()) {
                *self.others.entry(name.clone()).or_default() += 1;
            }
        }
    }

    /// Bad input unless the player was found. It lists similar names, then those of most games.
    pub(super) fn outcome(&self) -> Outcome {
        if self.is_found {
            return Ok(());
        }
        let (wanted, mut names) = (self.name, Vec::from_iter(&self.others));
        names.sort_by_key(|&(name, games)| {
            (
                strsim::jaro_winkler(&name.to_lowercase(), &wanted.to_lowercase()) < 0.85,
                Reverse(games),
            )
        });
        let mut listed: Vec<_> = names
            .iter()
            .take(Self::LISTED)
            .map(|(name, games)| format!("{} ({games})", Safe(name)))
            .collect();
        listed.extend(
            (names.len() > Self::LISTED)
                .then(|| format!("and {} more", names.len() - Self::LISTED)),
        );
        Err(Failure::bad_input(anyhow!(
            "no player is named \"{}\"; the games have {}",
            Safe(wanted),
            listed.join(", ")
        )))
    }
}

fn warn_of(record: &Record, warning: &str) {
    warn(format_args!("{}: {}", GameName::of(record), Safe(warning)));
}

pub(super) fn warn_of_cut_off(game: &GameName) {
    warn(format_args!("{game}: the log stops before the end of the game, which gives no place"));
}

pub(super) fn warn_of_copies(copies: usize) {
    if copies > 0 {
        let copies = counted(copies as u64, "duplicate");
        warn(format_args!("merged {copies}, so that each game counts once"));
    }
}

pub(super) fn tell_faults(faults: &[LogFault]) {
    for fault in faults {
        let _ = writeln!(io::stderr(), "{fault}");
    }
}

pub(super) fn warn(message: impl Display) {
    say("warning", message);
}

fn say(label: &str, message: impl Display) {
    // A closed stderr must not stop the work.
    let _ = writeln!(io::stderr(), "{label}: {message}");
}
