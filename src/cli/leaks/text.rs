//! A player's leaks for the terminal.

use std::io::{self, Write};

use console::{Style, style};

use crate::analysis::{Leak, LeakKind, Leaks, Losses};
use crate::cli::review::text::{write_command, write_decision};
use crate::cli::ui::{Cell, Table};
use crate::locale::{Language, key, percent, say};
use crate::text::Safe;

/// The most rows that the trend takes.
const PERIODS: usize = 5;

pub(in crate::cli) fn write(
    out: &mut impl Write,
    leaks: &Leaks,
    language: Language,
) -> io::Result<()> {
    let unit = say!(language, key("unit", leaks.unit));
    let share = percent(leaks.agreed as f64 / leaks.decisions.max(1) as f64);
    let name = Safe(&leaks.player).to_string();
    let title = say!(
        language,
        "leaks-title",
        name = name,
        games = leaks.games,
        decisions = leaks.decisions,
        share = share
    );
    let cost = format!("{:.*}", leaks.decimals(), leaks.per_game(leaks.all.cost));
    writeln!(
        out,
        "{}\n{}",
        style(title).bold(),
        say!(language, "leaks-total", cost = cost, unit = &unit)
    )?;
    for line in language.largest_leak(leaks).into_iter().chain(language.leaks_notes(leaks)) {
        writeln!(out, "{line}")?;
    }
    writeln!(out)?;
    kinds(leaks, &unit, language).write(out)?;
    writeln!(out, "\n{}", style(say!(language, "leaks-rates", unit = &unit)).bold())?;
    rates(leaks, language).write(out)?;
    if !leaks.worst.is_empty() {
        writeln!(out, "\n{}", style(say!(language, "review-worst")).bold())?;
    }
    for case in &leaks.worst {
        let game = if case.game > 1 { format!(" --game {}", case.game) } else { String::new() };
        writeln!(out, "{}{game} --seat {}", Safe(&case.file), case.verdict.seat)?;
        write_decision(out, &case.scene.board, &case.verdict, language)?;
        write_command(out, &case.verdict)?;
    }
    Ok(())
}

fn kinds(leaks: &Leaks, unit: &str, language: Language) -> Table {
    let headings = ["kind", "count", "serious", "per-game", "share"];
    let mut table =
        Table::new(headings.map(|name| say!(language, format!("leaks-{name}"), unit = unit)));
    let mut row = |name: String, leak: &Leak, look: Style| {
        let cells = [
            name.into(),
            leak.count.into(),
            leak.serious.into(),
            Cell::fixed(leaks.per_game(leak.cost), leaks.decimals()),
            Cell::percent(leak.cost / leaks.all.cost.max(f64::EPSILON), 0),
        ];
        table.row(cells.map(|cell: Cell| cell.styled(look.clone())));
    };
    for (kind, leak) in leaks.by_cost() {
        row(say!(language, key("leak", kind)), &leak.all, Style::new().bold());
        for (direction, leak) in &leak.directions {
            row(format!("  {}", say!(language, key("direction", direction))), leak, Style::new());
        }
    }
    table
}

/// By turn, by standing and over time.
fn rates(leaks: &Leaks, language: Language) -> Table {
    let headings = [String::new(), say!(language, "leaks-decisions"), say!(language, "leaks-all")];
    let mut table = Table::new(
        headings.into_iter().chain(LeakKind::ALL.map(|kind| say!(language, key("leak", kind)))),
    );
    let mut row = |name: String, losses: &Losses| {
        let kinds = LeakKind::ALL.map(|kind| losses.kinds.get(&kind).copied().unwrap_or(0.0));
        let rates = [losses.cost]
            .into_iter()
            .chain(kinds)
            .map(|cost| Cell::fixed(losses.rate(cost), leaks.decimals()));
        table.row([name.into(), losses.decisions.into()].into_iter().chain(rates));
    };
    for (stretch, losses) in leaks.by_turn.iter().enumerate() {
        row(say!(language, format!("leaks-turns-{stretch}")), losses);
    }
    for (place, losses) in (1_u8..).zip(&leaks.by_standing) {
        row(say!(language, "leaks-while", place = language.place(place)), losses);
    }
    for ((first, last), losses) in leaks.periods(PERIODS) {
        row(
            say!(
                language,
                if first == last { "leaks-game" } else { "leaks-games" },
                first = first,
                last = last
            ),
            &losses,
        );
    }
    table
}
