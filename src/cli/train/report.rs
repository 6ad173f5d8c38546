//! How well each prediction holds, and how often players did as `full` would.

use std::io::{self, Write};

use serde_json::json;

use super::Args;
use crate::cli::ui::{Cell, Table, write_json_line};
use crate::train::{Agreement, Audit};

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
    let mut table = Table::new(["prediction", "samples", "predicted", "actual", "error", "skill"]);
    for row in calibration {
        let means = [row.predicted, row.actual, row.error].map(|mean| Cell::fixed(mean, 4));
        let head = [row.prediction.into(), Cell::fixed(row.samples as f64, 0)];
        table.row(head.into_iter().chain(means).chain([Cell::percent(row.skill, 1)]));
    }
    table.write(out)?;
    writeln!(
        out,
        "\nError is the mean gap over tenths of the predictions. Skill is the squared error removed."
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
