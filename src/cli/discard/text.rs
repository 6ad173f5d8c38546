//! A report for the terminal.

use std::io::{self, Write};

use console::{Style, measure_text_width, style};

use super::query::GoalName;
use super::report::{Live, Report, Row, shanten_name};
use crate::cli::hand_args::{setting_heading, tiles_heading};
use crate::cli::ui::{Cell, Table, counted};
use crate::tiles::compact;

/// Where sentences and lists wrap.
const WIDTH: usize = 96;

pub(super) fn write(report: &Report, out: &mut impl Write) -> io::Result<()> {
    let position = &report.position;
    if let Some(sheet) = &report.score {
        sheet.write(out)?;
        writeln!(out, "\nIf you play on:\n")?;
    } else {
        writeln!(
            out,
            "{}, {}",
            style(tiles_heading(position)).bold(),
            shanten_name(report.shanten)
        )?;
        writeln!(
            out,
            "{}, {} left\n",
            setting_heading(position),
            counted(position.draws.into(), "draw")
        )?;
    }
    table(report).write(out)?;
    for note in notes(report) {
        writeln!(out, "{}", style(wrapped(&note, 0)).dim())?;
    }
    writeln!(out)?;
    write_tiles(report, out)?;
    writeln!(out, "\n{}", wrapped(&report.reason, 0))
}

fn table(report: &Report) -> Table {
    let counts = ["discard", "shanten", "useful", "upgrades"];
    let figures = ["tenpai", "good wait", "win", "mean win", "points"];
    let figures = if report.goal == GoalName::Tiles { &[][..] } else { &figures };
    let risks = if report.candidates[0].threat.is_some() { &["deal-in"][..] } else { &[] };
    let mut table = Table::new([&counts, figures, risks, &["useful tiles"]].concat());
    let is_open = report.position.melds.iter().any(|meld| meld.is_open());
    for (place, row) in report.candidates.iter().enumerate() {
        let mut cells = vec![
            row.name().into(),
            row.shanten.into(),
            row.useful_count.into(),
            row.upgrade_count.into(),
        ];
        match row.searched() {
            Some(it) => {
                let (mark, points) = (if it.narrowed { "~" } else { "" }, f64::from(it.value));
                let percent =
                    |share: Option<f32>| share.map_or("-".into(), |it| Cell::percent(it.into(), 1));
                cells.extend([Some(it.tenpai), it.good_wait, Some(it.win)].map(percent));
                cells.push(Cell::fixed(it.mean_win.into(), 0));
                cells.push(Cell::number(points, format!("{mark}{points:.0}")));
            }
            None => cells.extend(figures.iter().map(|_| Cell::from("-"))),
        }
        cells.extend(row.threat.map(|it| Cell::percent(it.danger.into(), 1)));
        let mut tiles = compact(row.useful.iter().map(|live| live.tile));
        if row.no_yaku && is_open {
            tiles += " (no yaku)";
        } else if row.furiten {
            tiles += " (furiten)";
        } else if row.no_yaku {
            tiles += " (no yaku for ron)";
        }
        cells.push(tiles.into());
        let look = match place {
            0 => Style::new().green().bold(),
            _ if row.shanten > report.shanten.max(0) => Style::new().dim(),
            _ => Style::new(),
        };
        table.row(cells.into_iter().map(|cell| cell.styled(look.clone())));
    }
    table
}

/// What the figures assume, and where they fall short.
fn notes(report: &Report) -> Vec<String> {
    if report.goal == GoalName::Tiles {
        return Vec::new();
    }
    let aim =
        if report.goal == GoalName::Win { "the best chance of a win" } else { "the most points" };
    let Some(searched) = report.exchanges else { return table_notes(report, aim) };
    let exchanges = counted(searched.into(), "exchange");
    let mut notes =
        vec![format!("Drawing alone for {aim}, with {exchanges}. Points are win × mean win.")];
    if let Some(asked) = report.exchanges_asked.filter(|&asked| asked > searched) {
        notes.push(format!(
            "A search with {} is past the node budget.",
            counted(asked.into(), "exchange")
        ));
    }
    let mut figures = report.candidates.iter().map(Row::searched);
    if figures.clone().flatten().any(|it| it.narrowed) {
        notes.push(
            "~ Narrowed to the likeliest lines to fit the node budget, so it tends to be low."
                .into(),
        );
    }
    if figures.any(|it| it.is_none()) {
        notes.push("- Not searched: a step back in shanten takes an exchange.".into());
    }
    notes
}

fn table_notes(report: &Report, aim: &str) -> Vec<String> {
    let mut notes = vec![format!(
        "At a table of four, for {aim}. Points are win × mean win, less what the other endings cost."
    )];
    if report.candidates.iter().filter_map(Row::searched).any(|it| it.narrowed) {
        notes.push("~ Too far to search: estimated by a model fitted to self-play.".into());
    }
    notes
}

/// The live counts behind the two best discards.
fn write_tiles(report: &Report, out: &mut impl Write) -> io::Result<()> {
    let best = &report.candidates[0];
    let other = report.candidates.iter().find(|row| row.discard != best.discard);
    for row in [best].into_iter().chain(other) {
        let mut lead =
            row.discard.map_or(String::new(), |tile| format!("After {}  ", compact([tile])));
        let useful = if row.shanten == 0 { "waits" } else { "useful" };
        for (name, tiles) in [(useful, &row.useful), ("upgrades", &row.upgrades)] {
            if !tiles.is_empty() {
                let each = |live: &Live| format!("{}×{}", compact([live.tile]), live.count);
                let tiles: Vec<_> = tiles.iter().map(each).collect();
                writeln!(out, "{lead}{name:<10}{}", wrapped(&tiles.join(" "), lead.len() + 10))?;
                lead = " ".repeat(lead.len());
            }
        }
    }
    Ok(())
}

/// Breaks `text`, which starts in column `indent`, between words.
fn wrapped(text: &str, indent: usize) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if indent + measure_text_width(line) + measure_text_width(word) < WIDTH => {
                *line += &format!(" {word}");
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines.join(&format!("\n{:indent$}", ""))
}
