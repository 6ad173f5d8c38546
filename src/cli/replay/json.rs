//! A replay as JSON lines.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::json;

use crate::analysis::{Moment, Scene, Study, Verdict};
use crate::cli::ui::write_json_line;
use crate::locale::{Language, Worded};
use crate::mjai::in_play;
use crate::policy::PlayerSpec;

#[derive(Serialize)]
struct MomentView<'a> {
    #[serde(flatten)]
    verdict: Worded<'a, Verdict>,
    board: &'a Scene,
}

pub(super) fn write_moment(
    out: &mut impl Write,
    moment: &Moment,
    verdict: &Verdict,
) -> io::Result<()> {
    write_json_line(
        out,
        &MomentView { verdict: Worded::verdict(Language::English, verdict), board: &moment.scene },
    )
}

/// Writes each of the seat's moments, the end of each hand, and the end of the game.
pub(super) fn write_game(
    out: &mut impl Write,
    study: &Study,
    policy: &PlayerSpec,
) -> io::Result<()> {
    let Study { record, timeline, .. } = study;
    let players = record.players();
    for (hand, verdicts) in study.review(policy).hands() {
        for (moment, verdict) in hand.moments.iter().zip(verdicts) {
            write_moment(out, moment, verdict)?;
        }
        let wins: Vec<_> = (hand.wins.iter())
            .map(|win| json!({"seat": win.seat, "from": win.from, "tile": win.tile}))
            .collect();
        let end = json!({
            "type": "hand",
            "hand": hand.id().to_string(),
            "outcome": hand.outcome(),
            "wins": wins,
            "scores": in_play(&hand.scores, players),
            "board": hand.last,
        });
        write_json_line(out, &end)?;
    }
    let end = json!({
        "type": "game",
        "file": record.source,
        "names": record.player_names(),
        "room": record.room,
        "ranks": record.ranks.as_ref().map(|ranks| in_play(ranks, players)),
        "rules": record.rules.name(),
        "scores": in_play(&timeline.scores, players),
        "finished": record.is_finished(),
    });
    write_json_line(out, &end)
}
