//! What `replay` and `review` share: choosing a game and a seat, and showing a verdict.

use std::ffi::OsStr;
use std::io::{self, Write};
use std::num::NonZeroUsize;

use anyhow::anyhow;

use super::logs::{tell_faults, warn};
use super::options::ReadArgs;
use super::ui::{decision_table, wrapped};
use super::{Failure, Outcome};
use crate::analysis::{ReviewError, Study, Verdict};
use crate::locale::{Language, say};
use crate::records::{ReadError, Record};
use crate::text::Safe;

/// Which game of a log, and whose side of it.
#[derive(Debug, clap::Args)]
pub(super) struct Selection {
    /// The seat, from 0, or a player's name [default: the one that the log singles out, else 0]
    #[arg(long, value_name = "N")]
    seat: Option<String>,
    /// Which game, from 1, if the log holds several [default: the first]
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,
    #[command(flatten)]
    pub(super) read: ReadArgs,
}

impl Selection {
    /// The chosen game, or with none chosen every game in turn.
    pub(super) fn each(&self, log: &OsStr, mut visit: impl FnMut(Study) -> Outcome) -> Outcome {
        if self.game.is_some() {
            return visit(self.one(log)?);
        }
        let (mut has_visited, mut failure) = (false, None);
        for game in games(log, &self.read)? {
            match game {
                Ok(record) => {
                    has_visited = true;
                    visit(self.study(record)?)?;
                }
                // The one that is kept for last decides the exit status.
                Err(error)
                    if failure.as_ref().is_some_and(|kept: &ReadError| !kept.is_skippable()) =>
                {
                    warn(error);
                }
                Err(error) => failure.replace(error).into_iter().for_each(warn),
            }
        }
        match failure {
            Some(error) if has_visited && error.is_skippable() => warn(error),
            Some(error) => return Err(Failure::bad_input(error)),
            None => {}
        }
        Ok(())
    }

    /// The chosen game, or else the first that is of a kind we can follow.
    pub(super) fn one(&self, log: &OsStr) -> Result<Study, Failure> {
        let (mut games, mut passed) = (games(log, &self.read)?.peekable(), 0);
        while let Some(game) = games.next() {
            passed += 1;
            let is_wanted = match self.game {
                Some(wanted) => wanted.get() == passed,
                None => {
                    !game.as_ref().is_err_and(ReadError::is_skippable) || games.peek().is_none()
                }
            };
            if is_wanted {
                if self.game.is_none() && games.peek().is_some() {
                    warn("the log holds several games, and this is the first; choose with --game");
                }
                return self.study(game.map_err(Failure::bad_input)?);
            }
        }
        let wanted = self.game.map_or(1, NonZeroUsize::get);
        Err(Failure::bad_input(anyhow!("there is no game {wanted}: the log holds {passed}")))
    }

    fn study(&self, record: Record) -> Result<Study, Failure> {
        let seat = self.seat.as_ref().map(|text| record.seat_named(text)).transpose();
        let seat = seat.map_err(|why| Failure::bad_input(anyhow!("--seat {why}")))?;
        let (source, shown) = (record.source.clone(), record.first_shown());
        let study = Study::of(record, seat).map_err(|error| match (error, shown) {
            (ReviewError::Hidden(_), Some(shown)) => {
                Failure::bad_input(anyhow!("{}: {error}; try --seat {shown}", Safe(&source)))
            }
            _ => failure(&source, error),
        })?;
        for warning in &study.record.warnings {
            warn(format_args!("{}: {}", Safe(&source), Safe(warning)));
        }
        Ok(study)
    }
}

/// The games in `log`, of which there is at least one. A folder's other files are left out.
fn games(
    log: &OsStr,
    read: &ReadArgs,
) -> Result<impl Iterator<Item = Result<Record, ReadError>> + use<>, Failure> {
    let is_stray = |error: &ReadError| error.in_folder && error.is_skippable();
    let games = crate::logs::read(log, &read.options())
        .filter(move |game| !game.as_ref().is_err_and(is_stray));
    let mut games = games.peekable();
    match games.peek() {
        Some(_) => Ok(games),
        None => Err(Failure::bad_input(anyhow!("{}: no game", Safe(log.display())))),
    }
}

/// Tells of the log's faults, and is an error if one is an impossible event. Commands show what they
/// can before asking.
pub(super) fn soundness(study: &Study) -> Outcome {
    tell_faults(&study.faults);
    study.fault().map_or(Ok(()), |error| Err(failure(&study.record.source, error)))
}

fn failure(source: &str, error: ReviewError) -> Failure {
    let line = error.line().map(|line| format!(":{line}")).unwrap_or_default();
    Failure::bad_input(anyhow!("{}{line}: {error}", Safe(source)))
}

/// Writes the candidates, and how the played move fared.
pub(super) fn write_verdict(out: &mut impl Write, verdict: &Verdict) -> io::Result<()> {
    let language = Language::English;
    decision_table(&verdict.candidates, verdict.seat, verdict.players, verdict.played, language)
        .write(out)?;
    let played = verdict.played().map(|it| {
        say!(
            language,
            "review-played",
            name = language.move_in_words(it),
            label = language.long_label(verdict)
        )
    });
    writeln!(out, "{}", played.unwrap_or_else(|| say!(language, "review-unknown")))?;
    let unit =
        verdict.cost.and_then(|cost| cost.placement).map(|_| say!(language, "about-placement"));
    for line in explanation(verdict, language, 0).into_iter().chain(unit).chain([verdict.command()])
    {
        writeln!(out, "{line}")?;
    }
    Ok(())
}

/// The reason, any second opinion, and whatever the player said itself, to start in column `indent`.
pub(super) fn explanation(verdict: &Verdict, language: Language, indent: usize) -> Vec<String> {
    /// The characters of a remark that a terminal shows.
    const SHOWN: usize = 400;
    let remark = verdict.remark.as_ref().map(|remark| {
        let text = remark.text().replace(['\r', '\n', '\t'], " ");
        say!(language, "review-remark", text = format!("{:.SHOWN$}", Safe(text)))
    });
    let lines = [language.verdict(verdict), language.second_opinion(verdict), remark];
    lines.into_iter().flatten().map(|text| wrapped(&text, indent)).collect()
}
