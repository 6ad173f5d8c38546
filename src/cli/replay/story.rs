//! A whole game as text, a line for each turn.

use std::io::{self, Write};

use console::{Style, style};

use crate::analysis::PlayedHand;
use crate::analysis::Study;
use crate::cli::ui::{Cell, Results, Table};
use crate::game::{Event, Rules};
use crate::locale::{Language, say};
use crate::records::Record;
use crate::text::Safe;
use crate::tiles::{BySeat, Hand, Kind, Seat, Tile};

pub(super) fn write(out: &mut impl Write, study: &Study) -> io::Result<()> {
    let Study { record, timeline, .. } = study;
    let results =
        Results { names: &record.names, ours: Some(timeline.seat), language: Language::English };
    writeln!(out, "{} ({})", Safe(&record.source), record.format)?;
    write_setting(out, record)?;
    for hand in &timeline.hands {
        let title = format!("{} ({})", Language::English.hand_title(&hand.start), hand.id());
        let (sticks, indicator) = (hand.start.sticks, hand.last.board.indicators()[0].compact());
        writeln!(
            out,
            "{}  indicator {indicator}, sticks {sticks}",
            style(title).bold().underlined()
        )?;
        turns(study, hand).write(out)?;
        for ending in hand.endings() {
            results.write_hand(out, &ending, &hand.last.board)?;
        }
        writeln!(out)?;
    }
    if !record.is_finished() {
        writeln!(out, "{}", say!(Language::English, "review-unfinished"))?;
    }
    results.write_standings(out, timeline.scores, record.players())?;
    writeln!(out)
}

/// The room, the ranks and any rules other than Tenhou's.
fn write_setting(out: &mut impl Write, record: &Record) -> io::Result<()> {
    if let Some(room) = &record.room {
        writeln!(out, "Room: {}", Safe(room))?;
    }
    if let Some(ranks) = &record.ranks {
        let ranked = |seat| format!("{} {}", record.names[seat], ranks[seat]);
        let players = Vec::from_iter(record.players().seats().map(ranked));
        writeln!(out, "Ranks: {}", Safe(players.join(", ")))?;
    }
    if record.rules != Rules::TENHOU.with_length(record.rules.length) {
        writeln!(out, "Rules: {}", record.rules.name())?;
    }
    writeln!(out)
}

/// What one player does between getting the turn and giving it up.
struct Turn {
    seat: Seat,
    number: usize,
    moves: Vec<String>,
    /// The concealed tiles afterwards.
    hand: Option<Hand>,
}

fn turns(Study { record, timeline, .. }: &Study, hand: &PlayedHand) -> Table {
    let mut table = Table::new(["turn", "seat", "player", "play", "hand"]);
    let mut row = |turn: Cell, seat: Seat, play: String, held: Option<Hand>| {
        let style = if seat == timeline.seat { Style::new().cyan() } else { Style::new() };
        let held = held.map(|hand| hand.to_string()).unwrap_or_default();
        let name = record.names[seat].as_str();
        let cells = [turn, seat.index().into(), name.into(), play.into(), held.into()];
        table.row(cells.map(|cell| cell.styled(style.clone())));
    };
    let [Event::StartHand(deal), events @ ..] = &record.events[hand.events.clone()] else {
        unreachable!("a hand starts with its deal");
    };
    for seat in [deal.dealer].into_iter().chain(record.players().others(deal.dealer)) {
        let standing = format!("{}, {} points", hand.start.wind_of(seat), hand.start.scores[seat]);
        row(Cell::default(), seat, standing, deal.hands[seat]);
    }
    for turn in split(events, deal.hands) {
        row(turn.number.into(), turn.seat, turn.moves.join(", "), turn.hand);
    }
    table
}

fn split(events: &[Event], mut hands: BySeat<Option<Hand>>) -> Vec<Turn> {
    let mut turns: Vec<Turn> = Vec::new();
    let mut counts = BySeat([0; 4]);
    let without = |hand: Option<Hand>, tiles: &[Tile]| {
        tiles.iter().try_fold(hand?, |hand, &tile| hand.try_without(tile).ok())
    };
    for event in events {
        let (seat, text, hand) = match *event {
            Event::Draw { seat, tile: None } => (seat, "draw".into(), None),
            Event::Draw { seat, tile: Some(tile) } => (
                seat,
                format!("draw {}", tile.compact()),
                hands[seat].and_then(|it| it.try_with(tile).ok()),
            ),
            Event::Discard { seat, tile, tsumogiri } => {
                let text =
                    format!("discard {}{}", tile.compact(), if tsumogiri { "'" } else { "" });
                (seat, text, without(hands[seat], &[tile]))
            }
            Event::Meld { seat, meld } => {
                (seat, meld.to_string(), without(hands[seat], meld.consumed()))
            }
            Event::AddedKan { seat, tile, .. } => {
                (seat, format!("added kan {}", tile.compact()), without(hands[seat], &[tile]))
            }
            Event::North(seat) => {
                (seat, "north aside".into(), without(hands[seat], &[Kind::NORTH.into()]))
            }
            Event::Riichi(seat) => (seat, "riichi".into(), hands[seat]),
            Event::Indicator(tile) => {
                let Some(last) = turns.last() else { continue };
                (last.seat, format!("indicator {}", tile.compact()), last.hand)
            }
            _ => continue,
        };
        hands[seat] = hand;
        match turns.last_mut().filter(|turn| turn.seat == seat) {
            Some(turn) => {
                turn.moves.push(text);
                turn.hand = hand;
            }
            None => {
                counts[seat] += 1;
                turns.push(Turn { seat, number: counts[seat], moves: vec![text], hand });
            }
        }
    }
    turns
}
