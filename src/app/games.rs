//! The stored games: their reviews, and a player's leaks.

use std::collections::BTreeMap;
use std::io::Cursor;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::App;
use super::library::{Damage, Entry, Game};
use super::listing::ListedGame;
use super::me::Me;
use super::request::{Outcome, Refusal, Reply, Request, reply, send};
use super::store::StoreError;
use crate::analysis::{Leaks, Review, Stop, Study, find_leaks};
use crate::locale::Language;
use crate::page::{GameView, LeaksView, Move, shown_names};
use crate::phrase::{Phrase, phrase};
use crate::policy::PlayerSpec;
use crate::records::{LogNotes, Origin};

use crate::tiles::Players;

/// Enough to settle most mistakes, in a few seconds.
const PLAY_OUTS: u32 = 1000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WhichSeat {
    /// Its number, or its player's name.
    seat: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WhichMove {
    seat: Option<String>,
    at: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WhichPlayer {
    player: String,
    /// Which game. It is that of four, unless the player has only games of three.
    players: Option<Players>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ReviewedGame<'a> {
    review: GameView<'a>,
    listed: ListedGame,
}

pub(super) fn remove(app: &App, id: &str, request: Request<'_>) -> Outcome<'static> {
    request.language()?;
    match app.library.remove(id)? {
        Some(entry) => reply(entry),
        None => reply(json!({"id": id})),
    }
}

/// With no `seat`, it is the user's.
fn studied(app: &App, game: Game, seat: Option<&str>) -> Result<Study, Refusal> {
    let seat = seat.map(|text| game.record.seat_named(text)).transpose();
    let seat = seat.map_err(|why| Refusal::bad(phrase!("request-seat", why)))?;
    let seat = seat.or_else(|| Me::load(app, &mut Vec::new()).seat_in(&game.entry));
    Study::of(game.record, seat).map_err(Refusal::bad)
}

fn reviewed(app: &App, game: Game, seat: Option<&str>, stop: &Stop) -> Result<Review, Refusal> {
    let study = studied(app, game, seat)?;
    study.review_until(&PlayerSpec::default(), stop).ok_or_else(Refusal::stopped)
}

pub(super) fn review(app: &App, id: &str, request: Request<'_>) -> Outcome<'static> {
    let (WhichSeat { seat }, language) = request.parameters()?;
    let review = reviewed(app, app.library.game(id)?, seat.as_deref(), &request.stop)?;
    reply(language.review_json(&review))
}

pub(super) fn review_view(app: &App, id: &str, request: Request<'_>) -> Outcome<'static> {
    let (WhichSeat { seat }, language) = request.parameters()?;
    let game = app.library.game(id)?;
    let listed = ListedGame::of(&game.entry, &Me::load(app, &mut Vec::new()), language);
    let review = reviewed(app, game, seat.as_deref(), &request.stop)?;
    reply(ReviewedGame { review: GameView::of(&review, language), listed })
}

/// Everyone's moves, as one seat's table shows them.
pub(super) fn moves(app: &App, id: &str, request: Request<'_>) -> Outcome<'static> {
    let (WhichSeat { seat }, language) = request.parameters()?;
    let study = studied(app, app.library.game(id)?, seat.as_deref())?;
    let names = shown_names(&study.record.names, study.record.rules.players, language);
    let moves = Move::all(&study);
    reply(Vec::from_iter(moves.iter().map(|it| it.step(&study, &names, language))))
}

/// What play-outs make of one move, in words.
pub(super) fn second_opinion(app: &App, id: &str, request: Request<'_>) -> Outcome<'static> {
    let (WhichMove { seat, at }, language) = request.parameters()?;
    let mut review = reviewed(app, app.library.game(id)?, seat.as_deref(), &request.stop)?;
    let moment = review.verdicts.iter().map(|it| it.at).find(|it| it.to_string() == at);
    let verdict = moment.and_then(|at| review.simulate_at(at, PLAY_OUTS, &request.stop));
    match verdict.and_then(|verdict| language.second_opinion(verdict)) {
        Some(words) => reply(words),
        None if request.stop.is_requested() => Err(Refusal::stopped()),
        None => Err(Refusal::bad(phrase!("request-no-other-move", at = format!("{at:.20}")))),
    }
}

pub(super) fn leaks<'a>(app: &'a App, request: Request<'a>) -> Outcome<'a> {
    leaks_lines(app, request, |leaks, language| last_line(language.leaks_json(leaks)))
}

pub(super) fn leaks_view<'a>(app: &'a App, request: Request<'a>) -> Outcome<'a> {
    leaks_lines(app, request, |leaks, language| last_line(LeaksView::of(leaks, language)))
}

fn last_line(leaks: impl Serialize) -> String {
    let leaks = serde_json::to_string(&leaks).expect("a report is plain data");
    format!(r#"{{"type":"leaks","leaks":{leaks}}}"#)
}

/// A line of progress for each game, and then the report. A case's file is its game's id.
fn leaks_lines<'a>(
    app: &'a App,
    request: Request<'a>,
    report: fn(&Leaks, Language) -> String,
) -> Outcome<'a> {
    let (WhichPlayer { player, players }, language) = request.parameters()?;
    let (mut entries, mut damaged) = app.library.list()?;
    entries.retain(|entry| entry.names.0.contains(&player));
    let players = players.or_else(|| entries.iter().map(|entry| entry.players).min());
    entries.retain(|entry| Some(entry.players) == players);
    let stop = request.stop;
    Ok(Reply::Lines(Box::new(move |out| {
        let records = entries.iter().filter_map(|entry| match app.library.game(entry.id()) {
            Ok(Game { mut record, .. }) => {
                let file = std::mem::replace(&mut record.source, entry.id().into());
                record.origin =
                    Some(Origin { file, game: std::mem::replace(&mut record.number, 1) });
                Some(record)
            }
            Err(StoreError::NoSuchGame) => None,
            Err(error) => {
                damaged.push(Damage::of(entry.id(), Some(entry), &error));
                None
            }
        });
        let by_id = BTreeMap::from_iter(entries.iter().map(|entry| (entry.id(), entry)));
        let (judge, shelf) = (PlayerSpec::default(), Cursor::new(Vec::new()));
        let mut leaks = find_leaks(records, &player, &judge, shelf, &stop, |progress| {
            let line = json!({"type": "progress", "done": progress.done, "total": progress.total});
            if send(out, line).is_err() {
                stop.request();
            }
        })?;
        name_games(&mut leaks.logs, &by_id);
        leaks.logs.warnings.splice(..0, damaged.into_iter().map(|damage| damage.warning));
        if leaks.games > 0 {
            return send(out, report(&leaks, language));
        }
        let none = phrase!("request-no-games", player = format!("{player:.80}"));
        let reasons = leaks.logs.warnings.iter().map(Phrase::from);
        let error = language
            .tell(&reasons.take(3).fold(none, |first, next| phrase!("and-then", first, next)));
        send(out, json!({"type": "error", "error": error}))
    })))
}

/// Puts the names that the user knows in place of ids.
fn name_games(notes: &mut LogNotes, by_id: &BTreeMap<&str, &Entry>) {
    let names = notes.warnings.iter_mut().map(|warning| &mut warning.of).chain(&mut notes.cut_off);
    let faults = notes.faults.iter_mut().map(|fault| (&mut fault.file, &mut fault.game));
    for (file, game) in names.map(|name| (&mut name.file, &mut name.game)).chain(faults) {
        if let Some(entry) = by_id.get(file.as_str()) {
            (*file, *game) = (entry.about.source.clone(), entry.about.game);
        }
    }
}
