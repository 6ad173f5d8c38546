//! The tables that follow the candidates: what each place needs, and the play-outs.

use std::io::{self, Write};

use console::style;

use crate::analysis::Advice;
use crate::cli::ui::{Cell, Table, wrapped};
use crate::locale::{Language, say};
use crate::search::Goal;
use crate::stats::Interval;

pub(super) fn write_needs(
    advice: &Advice,
    language: Language,
    out: &mut impl Write,
) -> io::Result<()> {
    let Some(needs) = &advice.needs else { return Ok(()) };
    if needs.is_empty() {
        return writeln!(out, "\n{}", say!(language, "needs-nothing"));
    }
    let off = advice
        .setup
        .players()
        .opponents()
        .map(|who| say!(language, "column-off", who = language.who(who)));
    let mut table = Table::new(
        [say!(language, "column-place"), say!(language, "column-tsumo")].into_iter().chain(off),
    );
    for ways in needs.chunk_by(|a, b| a.place == b.place) {
        let cells = ways.iter().map(|need| match need.payment {
            Some(payment) => Cell::number(payment.total().0.into(), language.payment(payment)),
            None => say!(language, "needs-none").into(),
        });
        table.row([language.place(ways[0].place).into()].into_iter().chain(cells));
    }
    writeln!(out, "\n{}", style(say!(language, "needs-title")).bold())?;
    table.write(out)
}

pub(super) fn write_simulated(
    advice: &Advice,
    language: Language,
    out: &mut impl Write,
) -> io::Result<()> {
    let Some(first) = advice.candidates[0].simulated else { return Ok(()) };
    let placement = first.placement.map(|_| "placement");
    let columns =
        ["move", "win", "deal-in", "points"].into_iter().chain(placement).chain(["behind-first"]);
    let mut table = Table::new(columns.map(|name| say!(language, format!("column-{name}"))));
    for (row, result) in advice.candidates.iter().filter_map(|row| Some((row, row.simulated?))) {
        let gap = result.gap.map(|gap| {
            let within = Some(Interval::from([gap.mean - gap.margin, gap.mean + gap.margin]));
            match (placement, advice.settings.goal) {
                (None, Goal::Win) => Cell::percent_within(gap.mean, within, 1),
                _ => Cell::within(gap.mean, within, if placement.is_some() { 2 } else { 0 }),
            }
        });
        let cells = [
            language.row_name(row).into(),
            Cell::percent_within(result.win, Some(Interval::from(result.win_ci95)), 1),
            Cell::percent_within(result.deal_in, Some(Interval::from(result.deal_in_ci95)), 1),
            Cell::within(result.points, result.ci95.map(Interval::from), 0),
        ];
        table
            .row(cells.into_iter().chain(result.placement.map(|it| Cell::fixed(it, 2))).chain(gap));
    }
    writeln!(
        out,
        "\n{}",
        style(say!(language, "simulated-title", count = first.play_outs)).bold()
    )?;
    table.write(out)?;
    writeln!(out, "{}", wrapped(&language.simulation(advice), 0))
}
