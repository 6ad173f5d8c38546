//! One moment as text: the table, then the decision.

use std::io::{self, Write};

use console::style;

use crate::analysis::{Moment, Scene, Verdict};
use crate::cli::study::write_verdict;
use crate::cli::ui::counted;
use crate::game::Discard;
use crate::locale::Language;
use crate::records::Record;
use crate::text::Safe;
use crate::tiles::Seat;

pub(super) fn write(
    out: &mut impl Write,
    record: &Record,
    moment: &Moment,
    verdict: &Verdict,
) -> io::Result<()> {
    let board = &moment.scene.board;
    let situation = board.situation();
    let title = format!(
        "{}  {}, turn {}",
        moment.address,
        Language::English.hand_title(situation),
        moment.address.turn
    );
    let indicators: Vec<_> = board.indicators().iter().map(|tile| tile.compact()).collect();
    writeln!(
        out,
        "{}  indicators {}, sticks {}, draws left {}",
        style(title).bold(),
        indicators.join(" "),
        situation.sticks,
        board.draws_left(),
    )?;
    // Left to right as in the table of candidates, and our own hand next to it.
    for seat in board.opponents().rev().chain([board.seat()]) {
        write_seat(out, record, &moment.scene, seat)?;
    }
    writeln!(out)?;
    if let Some((seat, tile)) = board.offered() {
        writeln!(out, "On offer: {} from seat {seat}.", tile.compact())?;
    }
    write_verdict(out, verdict)?;
    match record.decisions.iter().find(|it| it.after > moment.event) {
        Some(recorded)
            if record.seat == Some(board.seat()) && is_answer(record, moment, recorded.after) =>
        {
            let note = recorded.note.as_ref().map(|note| format!(" ({})", Safe(note)));
            let (line, note) = (recorded.line, note.unwrap_or_default());
            writeln!(
                out,
                "The transcript has {} on line {line}{note}.",
                Language::English.action(recorded.action)
            )
        }
        _ => Ok(()),
    }
}

/// Whether nothing prompted a new decision between `moment` and the first `after` events.
fn is_answer(record: &Record, moment: &Moment, after: usize) -> bool {
    record.events.iter().take(after).skip(moment.event + 1).all(|event| !event.can_prompt())
}

fn write_seat(out: &mut impl Write, record: &Record, scene: &Scene, seat: Seat) -> io::Result<()> {
    let (board, player) = (&scene.board, scene.board.player(seat));
    let side = board.who(seat);
    let (wind, score) = (board.situation().wind_of(seat), board.situation().scores[seat]);
    let riichi = if player.in_riichi() { ", riichi" } else { "" };
    let name = style(Safe(&record.names[seat])).bold();
    writeln!(out, "{side:<7}{name} (seat {seat}, {wind}) {score}{}", style(riichi).red())?;

    let concealed = scene.hands[seat].map_or("hidden".into(), |hand| hand.to_string());
    let melds: String = player.melds().iter().map(|meld| format!(", {meld}")).collect();
    let norths = match player.norths() {
        0 => String::new(),
        count => format!(", {} set aside", counted(count.into(), "north")),
    };
    writeln!(out, "  hand   {concealed}{melds}{norths}")?;
    let river: Vec<_> = player.river().iter().map(marked).collect();
    writeln!(out, "{}", format!("  river  {}", river.join(" ")).trim_end())
}

/// `'` marks the tile just drawn, `!` the riichi tile, and brackets one that was called.
fn marked(discard: &Discard) -> String {
    let drawn = if discard.tsumogiri { "'" } else { "" };
    let text =
        format!("{}{drawn}{}", discard.tile.compact(), if discard.riichi { "!" } else { "" });
    if discard.called { format!("[{text}]") } else { text }
}
