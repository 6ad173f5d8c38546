//! `oshihiki stats`.

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};

use serde_json::{Map, Value, json};

use super::Outcome;
use super::logs::{
    Logs, WantedPlayer, Warnings, tell_faults, warn, warn_of_copies, warn_of_cut_off,
};
use super::ui::{Cell, Table, counted, write_json_line};
use crate::records::{Entrant, LogNotes, Player, Results, Tally};
use crate::stats::{Interval, Mean, Rate};
use crate::tiles::Players;

const EXAMPLES: &str = "\
Examples:
  oshihiki stats logs                        every player in a folder
  oshihiki stats logs --min-games 20         only those who played often
  oshihiki stats logs --csv > players.csv    for a spreadsheet

Rates are per hand, and each ± is a 95% interval. Three-player games are counted apart.";

/// Sum up each player's results over saved games
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Logs of any format, folders, archives, Tenhou links, or - for stdin
    #[arg(value_name = "PATH", required = true)]
    logs: Vec<OsString>,
    #[command(flatten)]
    read: super::options::ReadArgs,
    /// Show only this player
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    player: Option<String>,
    /// Leave out players who finished fewer games
    #[arg(long, value_name = "N", default_value_t = 0)]
    min_games: u64,
    /// Print CSV, with the ends of each interval in columns of their own
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print one JSON object a player
    #[arg(long)]
    json: bool,
}

/// One estimate about a player.
enum Figure {
    Share(Rate),
    /// With so many decimals.
    Average(Mean, usize),
}

/// Each figure's JSON key, its heading, and where it comes from.
type Column = (&'static str, &'static str, fn(&Tally) -> Figure);

const COUNTS: [&str; 3] = ["player", "games", "hands"];
const COLUMNS: [Column; 8] = [
    ("placement", "placement", |tally| Figure::Average(tally.placement, 2)),
    ("score", "score", |tally| Figure::Average(tally.score, 0)),
    ("win_rate", "win", |tally| Figure::Share(tally.wins)),
    ("deal_in_rate", "deal-in", |tally| Figure::Share(tally.deal_ins)),
    ("riichi_rate", "riichi", |tally| Figure::Share(tally.riichi)),
    ("call_rate", "call", |tally| Figure::Share(tally.calls)),
    ("mean_win", "mean win", |tally| Figure::Average(tally.win_points, 0)),
    ("mean_loss", "mean loss", |tally| Figure::Average(tally.deal_in_points, 0)),
];

impl Figure {
    /// None without a sample.
    fn estimate(&self) -> Option<(f64, Option<Interval>)> {
        match self {
            Self::Share(rate) => (rate.trials > 0).then(|| (rate.value(), Some(rate.interval()))),
            Self::Average(mean, _) => (mean.count() > 0).then(|| (mean.value(), mean.interval())),
        }
    }

    fn cell(&self) -> Cell {
        self.estimate().map_or_else(Cell::default, |(value, interval)| match *self {
            Self::Share(_) => Cell::percent_within(value, interval, 1),
            Self::Average(_, decimals) => Cell::within(value, interval, decimals),
        })
    }
}

pub(super) fn run(args: &Args) -> Outcome {
    let mut logs = Logs::new(&args.logs, args.read.options()).warning_of(Warnings::Oddities);
    let mut wanted = args.player.as_deref().map(WantedPlayer::new);
    let mut results = Results::default();
    while let Some((record, report)) = logs.next_complete() {
        if let Some(wanted) = &mut wanted {
            wanted.look_in(&record);
        }
        if args.player.as_ref().is_none_or(|name| record.player_names().contains(name)) {
            tell_faults(&record.list_faults(&report));
            results.add(&record, &report);
        }
    }
    if let Some(wanted) = wanted
        && logs.files > 0
    {
        wanted.outcome()?;
    }
    let (players, notes) = results.finish();
    let is_shown = |((_, name), player): &(Entrant, Player)| {
        args.player.as_ref().is_none_or(|wanted| name == wanted)
            && player.tally.games() >= args.min_games
    };
    let mut players: Vec<_> = players.into_iter().filter(is_shown).collect();
    players.sort_by(
        |((one, _), Player { tally: a, .. }), ((other, _), Player { tally: b, .. })| {
            (one.cmp(other))
                .then(b.games().cmp(&a.games()))
                .then(a.placement.value().total_cmp(&b.placement.value()))
        },
    );

    let mut out = BufWriter::new(io::stdout().lock());
    if args.json {
        for (entrant, player) in &players {
            write_json_line(&mut out, &object(entrant, player))?;
        }
    } else if args.csv && logs.files > 0 {
        csv_table(&players).write_csv(&mut out)?;
    } else if logs.files > 0 {
        write_tables(&mut out, &players)?;
    }
    out.flush()?;
    warn_of_logs(&notes);
    logs.outcome_with_warning()
}

fn warn_of_logs(notes: &LogNotes) {
    notes.cut_off.iter().for_each(warn_of_cut_off);
    warn_of_copies(notes.copies);
    if notes.faulty_logs > 0 {
        warn(format_args!(
            "left out the faulty hands and the final scores of {}; if those are house rules, name \
             them with --rules",
            counted(notes.faulty_logs as u64, "log")
        ));
    }
}

fn has_three(players: &[(Entrant, Player)]) -> bool {
    players.iter().any(|((game, _), _)| *game == Players::Three)
}

/// A table for each kind of game, under a title unless all are of four.
fn write_tables(out: &mut impl Write, players: &[(Entrant, Player)]) -> io::Result<()> {
    if !has_three(players) {
        return table(players).write(out);
    }
    for (index, rows) in players.chunk_by(|((a, _), _), ((b, _), _)| a == b).enumerate() {
        let ((game, _), _) = rows[0];
        writeln!(out, "{}In {game} games:", if index > 0 { "\n" } else { "" })?;
        table(rows).write(out)?;
    }
    Ok(())
}

fn table(players: &[(Entrant, Player)]) -> Table {
    let mut table = Table::new(COUNTS.into_iter().chain(COLUMNS.map(|(_, heading, _)| heading)));
    for ((_, name), Player { tally, .. }) in players {
        table.row(counts(name, tally).chain(COLUMNS.map(|(_, _, figure)| figure(tally).cell())));
    }
    table
}

/// Unlike the table's own CSV, this has the same columns whichever intervals exist. Where there
/// are games of three, a last one tells the kinds apart.
fn csv_table(players: &[(Entrant, Player)]) -> Table {
    let headings = COLUMNS.map(|(key, ..)| ["", "_low", "_high"].map(|end| format!("{key}{end}")));
    let last = has_three(players).then_some("players");
    let headings = headings.into_iter().flatten().chain(last.map(String::from));
    let mut table = Table::new(COUNTS.map(String::from).into_iter().chain(headings));
    for ((game, name), Player { tally, .. }) in players {
        let figures = COLUMNS.into_iter().flat_map(|(_, _, figure)| {
            let (value, interval) = figure(tally).estimate().unzip();
            let (low, high) = interval.flatten().map(|ends| (ends.low, ends.high)).unzip();
            let cell = |number| Cell::fixed(number, 0);
            [value, low, high].map(|number| number.map_or_else(Cell::default, cell))
        });
        table.row(counts(name, tally).chain(figures).chain(last.map(|_| game.count().into())));
    }
    table
}

fn counts(name: &str, tally: &Tally) -> impl Iterator<Item = Cell> {
    [name.into(), tally.games().into(), tally.hands().into()].into_iter()
}

fn object((game, name): &Entrant, Player { tally, logs }: &Player) -> Value {
    let mut object = json!({
        "name": name, "players": game, "games": tally.games(), "hands": tally.hands(),
        "places": tally.places[..game.count()],
    });
    let mut intervals = Map::new();
    for (key, _, figure) in COLUMNS {
        let (value, interval) = figure(tally).estimate().unzip();
        object[key] = json!(value);
        intervals.insert(key.to_owned(), json!(interval.flatten()));
    }
    object["intervals"] = intervals.into();
    object["copies"] = logs.copies.into();
    object["cut_off"] = json!(logs.cut_off);
    object["faulty_logs"] = logs.faulty_logs.into();
    object["faults"] = json!(logs.faults);
    object
}
