//! `oshihiki leaks`.

mod text;

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::anyhow;

pub(super) use text::write;

use super::logs::{Logs, Names, warn};
use super::options::{LanguageArgs, PlayerArgs, ReadArgs};
use super::ui::{progress_bar, write_json_line};
use super::{Failure, Outcome};
use crate::analysis::{Leaks, Study};
use crate::files::{Content, Output};
use crate::locale::say;
use crate::page::leaks_page;
use crate::policy::PlayerSpec;
use crate::records::Record;
use crate::text::Safe;

/// The games that are read ahead of their review, so that the bar can tell how long it will take.
const AHEAD: usize = 1000;

const EXAMPLES: &str = "\
Examples:
  oshihiki leaks my-games --player NAME
  oshihiki leaks 2026.zip --player NAME --html leaks.html

Games count as played in the order of their files' names.";

/// Review all of one player's games, and say where the points go
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Logs of any format, folders, archives, Tenhou links, or - for stdin
    #[arg(value_name = "PATH", required = true)]
    logs: Vec<OsString>,
    /// Whose games to review
    #[arg(long = "player", value_name = "NAME", allow_hyphen_values = true)]
    name: String,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    judge: PlayerArgs,
    /// Write the report to FILE too, as one self-contained web page with charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    language: LanguageArgs,
}

pub(super) fn run(args: &Args) -> Outcome {
    let (judge, language) = (args.judge.spec()?, args.language.get());
    let inputs = args.logs.iter().map(Path::new).chain(judge.weights_file());
    let page = args.html.as_ref().map(|path| Output::new(path, Content::Page, inputs));
    let page = page.transpose().map_err(Failure::bad_input)?;

    let mut logs = Logs::new(&args.logs, args.read.options());
    let (mut leaks, mut names) = (Leaks::new(&args.name), Names::default());
    let progress = progress_bar(0, &say!(language, "leaks-progress"));
    let (mut file, mut number) = (String::new(), 0);
    let mut games = logs.by_ref().flatten().filter_map(|record| {
        number = if record.source == file { number + 1 } else { 1 };
        file.clone_from(&record.source);
        names.note(&record);
        record.names.0.contains(&args.name).then_some((record, number))
    });
    while let ahead @ [_, ..] = &Vec::from_iter(games.by_ref().take(AHEAD))[..] {
        progress.inc_length(ahead.len() as u64);
        for (record, number) in ahead {
            add_game(&mut leaks, record, *number, &judge)
                .iter()
                .for_each(|it| progress.suspend(|| warn(it)));
            progress.inc(1);
        }
    }
    drop(progress);
    if leaks.games == 0 {
        logs.outcome_with_warning()?;
        names.expect(&args.name)?;
        return Err(Failure::BadInput(anyhow!("no game of {} can be reviewed", Safe(&args.name))));
    }

    if let Some(page) = page {
        page.write(leaks_page(&leaks, language)?)?;
    }
    let mut out = BufWriter::new(io::stdout().lock());
    if args.json {
        write_json_line(&mut out, &language.leaks_json(&leaks))
    } else {
        write(&mut out, &leaks, language)
    }?;
    out.flush()?;
    logs.outcome_with_warning()
}

/// Adds each of the player's seats, and returns what could not be reviewed.
fn add_game(leaks: &mut Leaks, record: &Record, number: usize, judge: &PlayerSpec) -> Vec<String> {
    let seats: Vec<_> = record.seats_of(&leaks.player).collect();
    let errors = seats.into_iter().filter_map(|seat| match Study::of(record.clone(), Some(seat)) {
        Ok(study) => {
            leaks.add(&study.review(judge), &record.source, number);
            study.fault()
        }
        Err(error) => Some(error),
    });
    errors.map(|error| format!("{}: {error}", Safe(&record.source))).collect()
}
