//! `oshihiki leaks`.

mod text;

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use serde::Deserialize;

pub(super) use text::write;

use super::logs::{Logs, WantedPlayer, Warnings, tell_faults, warn, warn_of_cut_off};
use super::options::{LanguageArgs, PlayerArgs, ReadArgs};
use super::ui::{counted, progress_bar, write_json_line};
use super::{Failure, Outcome};
use crate::analysis::{Direction, LeakKind, Leaks, LeaksProgress, Stop, find_leaks, survey};
use crate::files::{Content, Output};
use crate::locale::{Language, key, say};
use crate::page::leaks_page;
use crate::records::{LogNotes, Record};
use crate::text::Safe;
use crate::tiles::Players;

/// The bytes of waiting games past which they go to a temporary file.
const IN_MEMORY: usize = 16 << 20;

const EXAMPLES: &str = "\
Examples:
  oshihiki leaks my-games --player NAME
  oshihiki leaks 2026.zip --player NAME --html leaks.html
  oshihiki leaks my-games --player NAME --kind push

Games go by their dates, or else by their files' names. A game that comes twice counts once.
Three-player games get a report of their own.";

/// Review all of one player's games, and say where the points go
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Logs of any format, folders, archives, Tenhou links, or - for stdin
    #[arg(value_name = "PATH", required = true)]
    logs: Vec<OsString>,
    /// Whose games to review
    #[arg(long = "player", value_name = "NAME", allow_hyphen_values = true)]
    #[arg(required_unless_present = "make_baseline")]
    name: Option<String>,
    /// End with the cases of one kind or direction, such as push or missed_riichi
    #[arg(long, value_name = "KEY", value_parser = Wanted::parse, conflicts_with = "json")]
    kind: Option<Wanted>,
    /// Take only the games of so many players, 3 or 4
    #[arg(long, value_name = "N", value_parser = players)]
    players: Option<Players>,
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
    /// Review every seat, and print the table that players are measured against
    #[arg(long, conflicts_with_all = ["name", "kind", "policy", "weights", "prizes", "html", "json", "lang"])]
    make_baseline: bool,
}

fn players(text: &str) -> Result<Players, &'static str> {
    text.parse().ok().and_then(Players::new).ok_or("expected 3 or 4")
}

impl Args {
    fn wants(&self, record: &Record) -> bool {
        self.players.is_none_or(|players| players == record.rules.players)
    }
}

/// The leak whose cases are asked for.
#[derive(Debug, Clone, Copy)]
enum Wanted {
    Kind(LeakKind),
    Direction(Direction),
}

impl Wanted {
    fn parse(text: &str) -> Result<Self, String> {
        let name = serde_json::Value::from(text.trim().to_lowercase().replace('-', "_"));
        LeakKind::deserialize(&name).map(Self::Kind).or_else(|_| {
            let kinds = LeakKind::ALL.map(text::json_key).join(", ");
            let refusal = |_| format!("a key is {kinds}, or another from the report's last column");
            Direction::deserialize(&name).map(Self::Direction).map_err(refusal)
        })
    }

    fn write(self, out: &mut impl Write, leaks: &Leaks, language: Language) -> io::Result<()> {
        let name = match self {
            Self::Kind(kind) => key("leak", kind),
            Self::Direction(direction) => key("direction", direction),
        };
        let cases = leaks.cases.iter().filter(|case| match self {
            Self::Kind(kind) => case.direction.kind() == kind,
            Self::Direction(direction) => case.direction == direction,
        });
        text::write_report(out, leaks, language)?;
        text::write_cases(
            out,
            &say!(language, "leaks-cases", name = say!(language, name)),
            cases,
            language,
        )
    }
}

fn make_baseline(args: &Args) -> Outcome {
    let mut logs = Logs::new(&args.logs, args.read.options());
    let baseline = survey(logs.by_ref().flatten().filter(|record| args.wants(record)));
    logs.outcome_with_warning()?;
    let baseline = baseline.map_err(Failure::bad_input)?;
    let table = serde_json::to_string_pretty(&baseline).expect("a baseline is plain data");
    Ok(writeln!(io::stdout(), "{table}")?)
}

pub(super) fn run(args: &Args) -> Outcome {
    let Some(name) = &args.name else { return make_baseline(args) };
    let (judge, language) = (args.judge.spec()?, args.language.get());
    let inputs = args.logs.iter().map(Path::new).chain(judge.weights_file());
    let page = args.html.as_ref().map(|path| Output::new(path, Content::Page, inputs));
    let page = page.transpose().map_err(Failure::bad_input)?;

    let mut logs = Logs::new(&args.logs, args.read.options()).warning_of(Warnings::None);
    let mut wanted = WantedPlayer::new(name);
    let records = logs
        .by_ref()
        .flatten()
        .inspect(|record| wanted.look_in(record))
        .filter(|record| args.wants(record));
    let bar = progress_bar(0, &say!(language, "leaks-progress"));
    let show = |progress: LeaksProgress<'_>| {
        bar.set_length(progress.total as u64);
        bar.set_position(progress.done as u64);
    };
    let shelf = tempfile::spooled_tempfile(IN_MEMORY);
    let leaks = find_leaks(records, name, &judge, shelf, &Stop::default(), show)
        .context("cannot keep the games in a temporary file")?;
    drop(bar);
    warn_of_logs(&leaks.logs);
    if leaks.games == 0 {
        logs.outcome_with_warning()?;
        wanted.outcome()?;
        let game = args.players.map_or("game".into(), |players| format!("{players} game"));
        return Err(Failure::BadInput(anyhow!("no {game} of {} can be reviewed", Safe(name))));
    }

    if let Some(page) = page {
        page.write(leaks_page(&leaks, language))?;
        if leaks.three_player().is_some() {
            warn("the page shows the four-player games; for the others, give --players 3");
        }
    }
    let mut out = BufWriter::new(io::stdout().lock());
    if args.json {
        write_json_line(&mut out, &language.leaks_json(&leaks))?;
    } else {
        write_asked(&mut out, &leaks, args.kind, language)?;
        if let Some(three) = leaks.three_player() {
            writeln!(out)?;
            write_asked(&mut out, three, args.kind, language)?;
        }
    }
    out.flush()?;
    logs.outcome_with_warning()
}

fn write_asked(
    out: &mut impl Write,
    leaks: &Leaks,
    kind: Option<Wanted>,
    language: Language,
) -> io::Result<()> {
    if let Some(wanted) = kind {
        return wanted.write(out, leaks, language);
    }
    write(out, leaks, language)?;
    leaks.cases.first().map_or(Ok(()), |case| {
        let key = text::json_key(case.direction);
        writeln!(out, "\n{}", say!(language, "leaks-more-cases", key = key))
    })
}

fn warn_of_logs(notes: &LogNotes) {
    // Every log of a league would repeat its house rule.
    for same in notes.warnings.chunk_by(|a, b| a.message == b.message) {
        match same.len() - 1 {
            0 => warn(&same[0]),
            more => {
                let more = counted(more as u64, "game");
                warn(format_args!("{} (and in {more} after it)", same[0]));
            }
        }
    }
    notes.cut_off.iter().for_each(warn_of_cut_off);
    tell_faults(&notes.faults);
}
