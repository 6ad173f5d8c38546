//! Reporting whether a transcript's decisions come out the same today.

use std::io::{self, Write};

use serde_json::json;

use crate::analysis::Study;
use crate::analysis::{Difference, recompute};
use crate::cli::logs::warn;
use crate::cli::ui::write_json_line;
use crate::policy::PlayerSpec;
use crate::records::transcript::PROGRAM;
use crate::text::Safe;

/// Recomputes and reports the recorded decisions, if there are any. False if one differs with no
/// cause on record, such as a missed deadline or a player of another release.
pub(super) fn report(
    out: &mut impl Write,
    Study { record, timeline, .. }: &Study,
    player: Option<&PlayerSpec>,
    as_json: bool,
) -> io::Result<bool> {
    if record.decisions.is_empty() {
        return Ok(true);
    }
    let Some(player) = player else {
        warn("the decisions are not recomputed: name the player with --policy");
        return Ok(true);
    };
    let differences = recompute(record, timeline, &mut player.build());
    let count = record.decisions.len();
    let is_other_release = !record.program.is_empty() && record.program != PROGRAM;
    let has_changed = is_other_release && differences.iter().any(is_unexplained);
    if as_json {
        let differences: Vec<_> = differences.iter().map(to_json).collect();
        let line = json!({
            "type": "recomputed",
            "policy": player.to_string(),
            "program": record.program,
            "player_changed": has_changed,
            "decisions": count,
            "differences": differences,
        });
        write_json_line(out, &line)?;
    } else {
        let tally = match differences.len() {
            0 => "none differs".into(),
            1 => "1 differs".into(),
            many => format!("{many} differ"),
        };
        writeln!(out, "Recomputed {count} decisions with {}: {tally}.", Safe(player))?;
        differences.iter().try_for_each(|difference| write_difference(out, difference))?;
        if has_changed {
            let program = Safe(&record.program);
            writeln!(
                out,
                "The player has changed: {program} played this game, and this is {PROGRAM}."
            )?;
        }
    }
    Ok(has_changed || !differences.iter().any(is_unexplained))
}

fn is_unexplained(difference: &Difference) -> bool {
    difference.recorded.note.is_none()
}

fn write_difference(out: &mut impl Write, difference: &Difference) -> io::Result<()> {
    let Difference { recorded, address, recomputed } = difference;
    let at = address.map(|address| format!(", {address}")).unwrap_or_default();
    let note = recorded.note.as_ref().map(|note| format!(" ({})", Safe(note))).unwrap_or_default();
    let now = recomputed.map_or("nothing to decide".into(), |action| action.to_string());
    writeln!(out, "  line {}{at}: recorded {}{note}, now {now}", recorded.line, recorded.action)
}

fn to_json(Difference { recorded, address, recomputed }: &Difference) -> serde_json::Value {
    json!({
        "at": address,
        "line": recorded.line,
        "recorded": recorded.action.to_string(),
        "recomputed": recomputed.map(|action| action.to_string()),
        "note": recorded.note,
    })
}
