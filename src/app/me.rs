//! Who the user is: the names that they play under, and with those their seat in each game.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::library::Entry;
use super::request::{Outcome, Refusal, Request, reply};
use super::store::{StoreError, Stored};
use super::{App, lock};
use crate::page::{is_nameless, played_from};
use crate::phrase::{Phrase, phrase};
use crate::tiles::Seat;

pub(super) const FILE: &str = "me.json";

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Me {
    pub(super) own_names: BTreeSet<String>,
}

impl Stored for Me {
    const VERSION: u64 = 1;
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WhichName {
    name: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WhichSeat {
    /// Its number, or its player's name.
    seat: String,
}

impl Me {
    /// Games can be listed and reviewed without it, so a fault is only a warning.
    pub(super) fn load(app: &App, warnings: &mut Vec<Phrase>) -> Self {
        let me = app.store.load(FILE).inspect_err(|error| warnings.push(error.into()));
        me.ok().flatten().unwrap_or_default()
    }

    fn change(app: &App, change: impl FnOnce(&mut BTreeSet<String>)) -> Result<(), StoreError> {
        let _held = lock(&app.me_lock);
        let mut me: Self = match app.store.load(FILE) {
            Err(StoreError::Damaged { .. }) => app.store.set_aside(FILE).map(|_| None)?,
            other => other?,
        }
        .unwrap_or_default();
        change(&mut me.own_names);
        app.store.save(FILE, &me)
    }

    /// The one with a name of the user's; or else the one that the user or the log singled out.
    pub(super) fn seat_in(&self, entry: &Entry) -> Option<Seat> {
        let is_named = |seat: &&Seat| self.own_names.contains(&entry.names[**seat]);
        match Vec::from_iter(entry.shown.iter().filter(is_named))[..] {
            [&only] => Some(only),
            _ => entry.about.seat,
        }
    }
}

/// Whether the name in `seat` would stand for the same player in another game.
fn tells_who(entry: &Entry, seat: Seat) -> bool {
    let is_shared = entry.players.others(seat).any(|other| entry.names[other] == entry.names[seat]);
    let is_made_up =
        is_nameless(&entry.names, seat) || played_from(&entry.names, entry.players).is_some();
    !is_shared && !is_made_up
}

/// Takes a seat in one game to be the user's, or not, and so its name in every game.
pub(super) fn claim_seat(
    app: &App,
    id: &str,
    is_mine: bool,
    request: Request<'_>,
) -> Outcome<'static> {
    let (WhichSeat { seat }, _) = request.parameters()?;
    let game = app.library.game(id)?;
    let seat = game.record.seat_named(&seat);
    let seat = seat.map_err(|why| Refusal::bad(phrase!("request-seat", why)))?;
    let entry = &game.entry;
    if !entry.shown.contains(&seat) {
        return Err(Refusal::bad(crate::analysis::ReviewError::Hidden(seat)));
    }
    Me::change(app, |names| {
        if is_mine {
            // Nobody sits twice at one table.
            names.retain(|name| !entry.names.0.contains(name));
            names.extend(tells_who(entry, seat).then(|| entry.names[seat].clone()));
        } else {
            names.remove(&entry.names[seat]);
        }
    })?;
    if is_mine || entry.about.seat == Some(seat) {
        app.library.choose_seat(entry.id(), is_mine.then_some(seat))?;
    }
    reply(())
}

pub(super) fn claim_name(app: &App, is_mine: bool, request: Request<'_>) -> Outcome<'static> {
    let (WhichName { name }, _) = request.parameters()?;
    if is_mine {
        Me::change(app, |names| _ = names.insert(name))?;
        return reply(());
    }
    Me::change(app, |names| _ = names.remove(&name))?;
    for entry in app.library.list()?.0 {
        if entry.about.seat.is_some_and(|seat| entry.names[seat] == name) {
            app.library.choose_seat(entry.id(), None)?;
        }
    }
    reply(())
}

/// Joins an export's names to ours.
pub(super) fn restore(app: &App, exported: Me) -> Result<(), StoreError> {
    Me::change(app, |names| names.extend(exported.own_names))
}
