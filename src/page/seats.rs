//! The players as a page names and ranks them.

use serde::Serialize;

use crate::analysis::Timeline;
use crate::locale::{Language, say};
use crate::tiles::{BySeat, Players, Points, Seat};

/// In the log of a game that was played in the app, by turns after the user.
const PLAYED_HERE: [&str; 4] = ["you", "bot 1", "bot 2", "bot 3"];

/// The names that the app writes for a game with its user in `seat`.
pub(crate) fn played_names(seat: Seat, players: Players) -> BySeat<String> {
    BySeat::from_fn(|other| match players.has(other) {
        true => PLAYED_HERE[players.turns_after(other, seat)].into(),
        false => String::new(),
    })
}

/// The user's seat, if these are the names of a game that was played in the app.
pub(crate) fn played_from(names: &BySeat<String>, players: Players) -> Option<Seat> {
    let count = players.count();
    players.seats().find(|&seat| played_names(seat, players).0[..count] == names.0[..count])
}

/// Whether the log has no name for `seat`.
pub(crate) fn is_nameless(names: &BySeat<String>, seat: Seat) -> bool {
    names[seat] == format!("seat {seat}")
}

/// The names made safe to show. Those that the program made up are put in `language`.
pub(crate) fn shown_names(
    names: &BySeat<String>,
    players: Players,
    language: Language,
) -> BySeat<String> {
    let user = played_from(names, players);
    language.names(&BySeat::from_fn(|seat| match user {
        _ if !players.has(seat) => String::new(),
        Some(user) if user == seat => say!(language, "name-you"),
        Some(user) => say!(language, "name-bot", number = players.turns_after(seat, user)),
        None if is_nameless(names, seat) => say!(language, "name-seat", seat = seat.index()),
        None => names[seat].clone(),
    }))
}

/// Without the empty seat. The scripts count the players by their names.
pub(crate) fn seated<T>(by_seat: BySeat<T>, players: Players) -> Vec<T> {
    by_seat.0.into_iter().take(players.count()).collect()
}

/// One player's score where a log ends.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Standing {
    seat: Seat,
    score: Points,
    /// The part of it that was left on the table after the last hand.
    sticks: Points,
}

impl Standing {
    /// The first place first.
    pub(crate) fn all(timeline: &Timeline) -> Vec<Self> {
        let Some(last) = timeline.hands.last() else { return Vec::new() };
        let (players, scores) = (last.start.players, timeline.scores);
        let mut seats = Vec::from_iter(players.seats());
        seats.sort_by_key(|&seat| players.places(scores)[seat]);
        let of =
            |seat| Self { seat, score: scores[seat], sticks: scores[seat] - last.scores[seat] };
        seats.into_iter().map(of).collect()
    }
}
