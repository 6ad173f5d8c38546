//! `oshihiki arena --forks`.

use std::io::{self, Write};
use std::time::Instant;

use anyhow::anyhow;
use console::style;
use serde_json::json;

use super::{Output, plot};
use crate::arena::{Arena, Forks, Gain, Side, Stop, Stretch};
use crate::cli::Outcome;
use crate::cli::ui::chart::{Chart, Panel, Series};
use crate::cli::ui::{Cell, Table, counted, progress_bar, wrapped, write_json_line};
use crate::locale::{Language, percent, say};
use crate::stats::Interval;
use crate::text::Safe;

pub(super) fn run(arena: &Arena, count: u64, stop: &Stop, output: &Output) -> Outcome {
    let (start, bar) = (Instant::now(), progress_bar(count, "positions"));
    let forks = arena.forks_until(count, stop, |found| bar.set_position(found))?;
    drop(bar);
    let (out, names, seconds) =
        (&mut io::stdout().lock(), arena.names(), start.elapsed().as_secs_f64());
    let written = if output.json {
        let report = json!({
            "seconds": seconds,
            "finished": forks.gain.count == count,
            "length": arena.rules.length.name(),
            "rules": arena.rules.name(),
            "seed": arena.seed,
            "prizes": arena.prizes,
            "challenger": {"player": names.challenger},
            "field": {"player": names.field},
            "forks": forks,
        });
        write_json_line(out, &report)
    } else {
        write(out, arena, &forks, seconds)
    };
    if let Some(file) = output.plot.as_ref().filter(|_| forks.gain.count > 0) {
        file.save(&Chart::new(plot::title(&names), vec![panel(&forks)]))?;
    }
    written?;
    if forks.gain.count < count {
        let (found, games) = (counted(forks.gain.count, "position"), counted(forks.games, "game"));
        return Err(anyhow!("stopped with {found} of {count}, after {games}").into());
    }
    Ok(())
}

fn write(out: &mut impl Write, arena: &Arena, forks: &Forks, seconds: f64) -> io::Result<()> {
    for side in Side::BOTH {
        writeln!(out, "{:<12}{}", side.name(), Safe(&arena.names()[side]))?;
    }
    let (length, rules) = (arena.rules.length.name(), arena.rules.name());
    writeln!(out, "{:<12}length {length}, {rules} rules, seed {}", "games", arena.seed)?;
    let (found, games) = (counted(forks.gain.count, "position"), counted(forks.games, "game"));
    writeln!(out, "{:<12}{found} from {games}, in {seconds:.1} s", "forks")?;
    writeln!(out, "{:<12}in {} of a player's hands\n", "fires", percent(forks.rate))?;
    if forks.gain.count > 0 {
        let mut table = Table::new(["turns", "positions", "points", "pt"]);
        for (name, gain) in groups(forks) {
            let cell = |mean: Option<f64>, within: Option<[f64; 2]>, decimals| {
                Cell::within(mean.unwrap_or(0.0), within.map(Interval::from), decimals)
            };
            table.row([
                name.into(),
                gain.count.into(),
                cell(gain.points, gain.ci95, 0),
                cell(gain.placement, gain.placement_ci95, 2),
            ]);
        }
        writeln!(out, "The gain each time, with 95% margins")?;
        table.write(out)?;
        writeln!(out, "{}\n", style(say!(Language::English, "about-placement")).dim())?;
    }
    writeln!(out, "{}", style(wrapped(&forks.to_string(), 0)).bold())
}

/// Each stretch of turns, and then all.
fn groups(forks: &Forks) -> impl Iterator<Item = (String, Gain)> {
    let named = |&Stretch { from, to, gain }: &Stretch| match to {
        Some(to) => (format!("{from}-{to}"), gain),
        None => (format!("{from}+"), gain),
    };
    forks.by_turn.iter().map(named).chain([("all".into(), forks.gain)])
}

fn panel(forks: &Forks) -> Panel {
    let (names, gains): (Vec<_>, Vec<_>) =
        groups(forks).map(|(name, gain)| (format!("{name} ({})", gain.count), gain)).unzip();
    let points = |gain: &Gain| gain.points.unwrap_or(0.0);
    let intervals = gains.iter().map(|gain| gain.ci95.unwrap_or([points(gain); 2]).into());
    let series = Series::values("", gains.iter().map(points)).intervals(intervals);
    Panel::bars("", names, vec![series])
        .axes("turn (positions)", "points gained each time, with 95% intervals")
}
