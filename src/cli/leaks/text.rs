//! A player's leaks for the terminal.

use std::io::{self, Write};

use console::{Style, style};

use crate::analysis::{Case, Leak, LeakKind, Leaks, Losses, Unit};
use crate::cli::review::text::{write_command, write_decision};
use crate::cli::ui::{Cell, Table, wrapped};
use crate::locale::{Language, key, percent, say};
use crate::stats::Interval;
use crate::text::Safe;

/// The most rows that the trend takes.
const PERIODS: usize = 5;

pub(in crate::cli) fn write(
    out: &mut impl Write,
    leaks: &Leaks,
    language: Language,
) -> io::Result<()> {
    write_report(out, leaks, language)?;
    write_cases(out, &say!(language, "review-worst"), leaks.worst().iter(), language)
}

/// All but the cases.
pub(super) fn write_report(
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
        players = leaks.players.count(),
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
    for line in language.headlines(leaks).into_iter().chain(language.leaks_notes(leaks)) {
        writeln!(out, "{}", wrapped(&line, 0))?;
    }
    writeln!(out)?;
    kinds(leaks, &unit, language).write(out)?;
    if leaks.unit == Unit::Placement {
        writeln!(out, "{}", style(say!(language, "about-placement")).dim())?;
    }
    writeln!(out, "\n{}", style(say!(language, "leaks-rates", unit = &unit)).bold())?;
    rates(leaks, language).write(out)
}

pub(super) fn write_cases<'a>(
    out: &mut impl Write,
    title: &str,
    cases: impl Iterator<Item = &'a Case>,
    language: Language,
) -> io::Result<()> {
    let mut cases = cases.peekable();
    writeln!(out, "\n{}", style(title).bold())?;
    if cases.peek().is_none() {
        writeln!(out, "{}", say!(language, "none-found"))?;
    }
    for case in cases {
        let game = if case.game > 1 { format!(" --game {}", case.game) } else { String::new() };
        writeln!(out, "{}{game} --seat {}", Safe(&case.file), case.verdict.seat)?;
        write_decision(out, &case.scene.board, &case.verdict, language)?;
        write_command(out, &case.verdict)?;
    }
    Ok(())
}

fn kinds(leaks: &Leaks, unit: &str, language: Language) -> Table {
    let has_baseline = leaks.all.baseline.is_some();
    let headings = [
        "kind",
        "count",
        "serious",
        "per-game",
        if has_baseline { "baseline" } else { "share" },
        "key",
    ];
    let mut table =
        Table::new(headings.map(|name| say!(language, format!("leaks-{name}"), unit = unit)));
    let mut row = |name: String, leak: &Leak, key: String, look: Style| {
        let interval = leak.margin().map(|margin| Interval {
            low: leaks.per_game(leak.cost - margin),
            high: leaks.per_game(leak.cost + margin),
        });
        let cells = [
            name.into(),
            leak.count.into(),
            leak.serious.into(),
            Cell::within(leaks.per_game(leak.cost), interval, leaks.decimals()),
            match leak.baseline {
                Some(baseline) => Cell::fixed(leaks.per_game(baseline), leaks.decimals()),
                None => Cell::percent(leak.cost / leaks.all.cost.max(f64::EPSILON), 0),
            },
            key.into(),
        ];
        table.row(cells.map(|cell: Cell| cell.styled(look.clone())));
    };
    for (kind, leak) in leaks.by_cost() {
        row(say!(language, key("leak", kind)), &leak.all, json_key(kind), Style::new().bold());
        for (direction, leak) in leak.directions.iter().filter(|it| it.1.serious > 0) {
            let name = format!("  {}", say!(language, key("direction", direction)));
            row(name, leak, json_key(direction), Style::new());
        }
    }
    table
}

/// The name of a kind or a direction in JSON, which `--kind` takes.
pub(super) fn json_key(of: impl std::fmt::Debug) -> String {
    key("", of)[1..].replace('-', "_")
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
