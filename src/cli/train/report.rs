//! How well each prediction holds, and how often players did as `full` would.

use std::io::{self, Write};

use serde_json::json;

use super::Args;
use crate::cli::ui::{Cell, Table, write_json_line};
use crate::train::{Agreement, Audit, Costs, Forks};

pub(super) fn write(audit: &Audit, args: &Args, out: &mut impl Write) -> io::Result<()> {
    let calibration = audit.calibration();
    let agreements = [("call", audit.calls), ("riichi", audit.riichi), ("discard", audit.discards)];
    // In self-play there are no other players to agree with.
    let agreements = if args.logs.is_empty() { &[] } else { &agreements[..] };
    let mut agreements = agreements.iter().filter(|(_, agreement)| agreement.same.trials > 0);
    if args.json {
        calibration.iter().try_for_each(|row| write_json_line(out, row))?;
        return agreements.try_for_each(|(choice, Agreement { same, .. })| {
            let prediction = format!("same {choice}");
            write_json_line(
                out,
                &json!({"prediction": prediction, "actual": same.value(), "ci95": same.interval()}),
            )
        });
    }
    if calibration.is_empty() {
        return writeln!(
            out,
            "One game in ten is held out, and there were too few to measure anything."
        );
    }
    let mut table =
        Table::new(["prediction", "samples", "predicted", "actual", "margin", "error", "skill"]);
    for row in calibration {
        let means = [Some(row.predicted), Some(row.actual), row.margin, Some(row.error)]
            .map(|mean| mean.map_or("".into(), |mean| Cell::fixed(mean, 4)));
        let head = [row.prediction.into(), Cell::fixed(row.samples as f64, 0)];
        let skill = row.skill.map(|skill| Cell::percent(skill, 1)).unwrap_or_default();
        table.row(head.into_iter().chain(means).chain([skill]));
    }
    table.write(out)?;
    writeln!(
        out,
        "\nThe margin is that of actual less predicted, at 95%. Amounts are in 6000 points.\n\
         Error is the mean gap over tenths of the predictions. Skill is the squared error removed."
    )?;
    for (choice, Agreement { same, ours, theirs }) in agreements {
        let [share, low, high] =
            [same.value(), same.interval().low, same.interval().high].map(|rate| 100.0 * rate);
        write!(out, "Same {choice} as the players: {share:.1}% ({low:.1} to {high:.1}).")?;
        if ours.trials > 0 {
            let [ours, theirs] = [ours, theirs].map(|rate| 100.0 * rate.value());
            write!(
                out,
                " They take {theirs:.1}% of their chances, and full would take {ours:.1}%."
            )?;
        }
        writeln!(out)?;
    }
    Ok(())
}

pub(super) fn write_costs(forks: &Forks, args: &Args, out: &mut impl Write) -> io::Result<()> {
    let groups = forks.costs();
    if args.json {
        return groups.iter().flatten().try_for_each(|costs| write_json_line(out, costs));
    }
    let [by_size, by_grade, by_decision, in_all] = groups;
    let Some(Costs { claimed, realised, margin, .. }) = in_all.first() else { return Ok(()) };
    writeln!(
        out,
        "\nWhere they moved otherwise, both moves were played out. Their move cost, in points:"
    )?;
    for (heading, group) in
        [("claimed cost", by_size), ("grade", by_grade), ("decision", by_decision)]
    {
        let mut table = Table::new([heading, "forks", "claimed", "realised", "margin"]);
        for row in group {
            let figures =
                [Some(row.forks as f64), Some(row.claimed), Some(row.realised), row.margin];
            let figures = figures.map(|it| it.map_or("".into(), |it| Cell::fixed(it, 0)));
            table.row([row.costs.into()].into_iter().chain(figures));
        }
        writeln!(out)?;
        table.write(out)?;
    }
    let margin = margin.map(|margin| format!(" ±{margin:.0}")).unwrap_or_default();
    let verb = if *realised < 0.0 { "gain" } else { "lose" };
    writeln!(
        out,
        "\nIn each hand a player's other moves are claimed to cost {claimed:.0} points. Played out, they {verb} {:.0}{margin}.",
        realised.abs()
    )
}
