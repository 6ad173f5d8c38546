//! The list of stored games, for scripts and for the page.

use serde::Serialize;

use super::App;
use super::library::{Damage, Entry};
use super::me::Me;
use super::request::{Outcome, Request, reply};
use crate::locale::Language;
use crate::page::{is_nameless, played_from, shown_names};
use crate::records::Date;
use crate::tiles::{Points, Seat};

#[derive(Serialize)]
struct Listing {
    games: Vec<Entry>,
    damaged: Vec<Damage>,
    /// The message of each of those.
    errors: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LibraryView {
    games: Vec<ListedGame>,
    damaged: Vec<Damage>,
    /// The user's names.
    me: Vec<String>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ListedGame {
    id: String,
    source: String,
    game: usize,
    date: Option<Date>,
    added: String,
    room: Option<String>,
    played_here: bool,
    cut_off: bool,
    faults: Vec<String>,
    checksum: Option<String>,
    /// Three or four.
    seats: Vec<ListedSeat>,
    /// The user's.
    own: Option<Seat>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ListedSeat {
    /// As the log has it, and as it is shown.
    name: String,
    label: String,
    /// Whether a person or a program chose that name.
    named: bool,
    score: Points,
    /// From 1, unless the log is cut off.
    place: Option<usize>,
    shown: bool,
}

impl ListedGame {
    pub(super) fn of(entry: &Entry, me: &Me, language: Language) -> Self {
        let (players, about) = (entry.players, &entry.about);
        let labels = shown_names(&entry.names, players, language);
        let played_here = played_from(&entry.names, players).is_some();
        let seats = players.seats().map(|seat| ListedSeat {
            name: entry.names[seat].clone(),
            label: labels[seat].clone(),
            named: !played_here && !is_nameless(&entry.names, seat),
            score: entry.scores[seat],
            place: (!entry.cut_off).then(|| players.places(entry.scores)[seat] + 1),
            shown: entry.shown.contains(&seat),
        });
        Self {
            id: about.id.clone(),
            source: about.source.clone(),
            game: about.game,
            date: entry.date,
            added: entry.added.clone(),
            room: about.room.clone(),
            played_here,
            cut_off: entry.cut_off,
            faults: entry.faults.clone(),
            checksum: entry.log.as_ref().map(|log| log.checksum.clone()),
            seats: seats.collect(),
            own: me.seat_in(entry),
        }
    }
}

pub(super) fn entries(app: &App, request: Request<'_>) -> Outcome<'static> {
    request.language()?;
    let (games, damaged) = app.library.list()?;
    let errors = damaged.iter().map(|damage| damage.warning.to_string()).collect();
    reply(Listing { games, damaged, errors })
}

pub(super) fn view(app: &App, request: Request<'_>) -> Outcome<'static> {
    let (language, mut warnings) = (request.language()?, Vec::new());
    let ((entries, damaged), me) = (app.library.list()?, Me::load(app, &mut warnings));
    let games = entries.iter().map(|entry| ListedGame::of(entry, &me, language)).collect();
    reply(LibraryView { games, damaged, me: me.own_names.into_iter().collect(), warnings })
}
