//! One game of Ludo, roll by roll.

use std::io::{self, Write};

use crate::cli::sim::options::name_of;
use crate::cli::ui::{Cell, Table};
use crate::sims::ludo::{Board, Lineup, Move, Place, SEATS, Turn, Zone};
use crate::stats::Generator;

pub(super) fn game(lineup: &Lineup, rng: &mut Generator) -> io::Result<()> {
    let seats = (0..SEATS).map(|seat| format!("seat {seat}"));
    let mut table =
        Table::new(["round", "seat", "roll", "move"].map(String::from).into_iter().chain(seats));
    let mut waiting = [4; SEATS];
    let finish = lineup.play(rng, |Turn { round, seat, roll, moved }, board| {
        let before = std::mem::replace(&mut waiting, board.places.map(in_yard));
        let mut action = moved.map_or("passes".to_owned(), |step| describe(board, seat, step));
        for victim in (0..SEATS).filter(|&victim| waiting[victim] > before[victim]) {
            action += &format!(", takes seat {victim}");
        }
        let pieces = (0..SEATS).map(|seat| Cell::from(pieces(board, seat)));
        table
            .row([round.into(), seat.into(), roll.into(), action.into()].into_iter().chain(pieces));
    });

    let out = &mut io::stdout().lock();
    let starts = [0, 1, 2, 3].map(|seat| lineup.rules.layout.square(seat, 0).to_string());
    writeln!(out, "The seats start on squares {}.", starts.join(", "))?;
    writeln!(out, "A dot is a piece in the yard, and g0 is the first slot of the goal.\n")?;
    table.write(out)?;
    let (seat, agent, round) = (finish.seat, name_of(&finish.agent), finish.round);
    writeln!(out, "\nSeat {seat} ({agent}) wins in round {round}.")
}

fn in_yard(places: [Place; 4]) -> usize {
    places.iter().filter(|&&place| place == Place::YARD).count()
}

fn describe(board: &Board, roller: usize, step: Move) -> String {
    let [from, to] = [step.from, step.to].map(|place| label(board, step.seat, place));
    let action = match step.from {
        Place::YARD => format!("enters on {to}"),
        _ if step.from == step.to => format!("stays on {from}"),
        _ => format!("{from} to {to}"),
    };
    if step.seat == roller { action } else { format!("seat {}'s piece {action}", step.seat) }
}

/// A seat's pieces, the leading one first.
fn pieces(board: &Board, seat: usize) -> String {
    let mut places = board.places[seat];
    places.sort_unstable_by(|a, b| b.cmp(a));
    places.map(|place| format!("{:<2}", label(board, seat, place))).join(" ")
}

fn label(board: &Board, seat: usize, place: Place) -> String {
    match place.zone() {
        Zone::Yard => ".".to_owned(),
        Zone::Ring(steps) => board.rules.layout.square(seat, steps).to_string(),
        Zone::Goal(slot) => format!("g{slot}"),
    }
}
