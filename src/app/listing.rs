//! The list of stored games, for scripts and for the page.

use serde::Serialize;

use super::App;
use super::library::{Damage, Entry};
use super::me::Me;
use super::request::{Outcome, Request, reply};
use crate::locale::Language;
use crate::page::{is_nameless, played_from, shown_names};
use crate::phrase::Phrase;
use crate::records::{Date, room_named};
use crate::tiles::{Points, Seat};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Damage"))]
pub(super) struct DamagedGame {
    id: String,
    error: String,
}

impl DamagedGame {
    fn all(damaged: Vec<Damage>, language: Language) -> Vec<Self> {
        let of = |Damage { id, warning }| Self { id, error: language.tell(&(&warning).into()) };
        damaged.into_iter().map(of).collect()
    }
}

#[derive(Serialize)]
struct Listing {
    games: Vec<Entry>,
    damaged: Vec<DamagedGame>,
    /// The message of each of those.
    errors: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LibraryView {
    games: Vec<ListedGame>,
    damaged: Vec<DamagedGame>,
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
            source: language.tell(&Phrase::file(&about.source)),
            game: about.game,
            date: entry.date,
            added: entry.added.clone(),
            room: about
                .room
                .as_ref()
                .map(|room| room_named(room).map_or(room.clone(), |room| language.tell(&room))),
            played_here,
            cut_off: entry.cut_off,
            faults: entry
                .faults
                .iter()
                .map(|fault| language.tell(&entry.phrases.phrase(fault)))
                .collect(),
            checksum: entry.log.as_ref().map(|log| log.checksum.clone()),
            seats: seats.collect(),
            own: me.seat_in(entry),
        }
    }
}

pub(super) fn entries(app: &App, request: Request<'_>) -> Outcome<'static> {
    let (language, (games, damaged)) = (request.language()?, app.library.list()?);
    let damaged = DamagedGame::all(damaged, language);
    let errors = damaged.iter().map(|game| game.error.clone()).collect();
    reply(Listing { games, damaged, errors })
}

pub(super) fn view(app: &App, request: Request<'_>) -> Outcome<'static> {
    let (language, mut warnings) = (request.language()?, Vec::new());
    let ((entries, damaged), me) = (app.library.list()?, Me::load(app, &mut warnings));
    let games = entries.iter().map(|entry| ListedGame::of(entry, &me, language)).collect();
    let (damaged, warnings) = (DamagedGame::all(damaged, language), language.tell_all(&warnings));
    reply(LibraryView { games, damaged, me: me.own_names.into_iter().collect(), warnings })
}
