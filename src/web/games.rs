//! The routes for stored games: adding and listing them, their reviews, and a player's leaks.

use std::io::Cursor;

use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{Path, State};
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::request::{Lang, Parameters, Refusal, Reply, json_text, reply, within_limit};
use super::store::{Entry, Store};
use super::{App, MOST_UPLOAD, play, practice};
use crate::analysis::{Leaks, Review, Study};
use crate::page::{GameView, LeaksView};
use crate::policy::PlayerSpec;
use crate::records::ReadOptions;
use crate::text::Safe;

/// The games and errors that one upload may hold.
const MOST_GAMES: usize = 5000;
/// The characters of a file's name that are kept.
const MOST_NAME: usize = 200;

#[derive(Deserialize)]
pub(super) struct Upload {
    /// Of a file. It is only ever shown. Text with none was pasted.
    name: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct WhichSeat {
    /// Its number, or its player's name.
    seat: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Whose {
    player: String,
}

pub(super) async fn list(State(App { store, workers }): State<App>) -> Reply {
    workers
        .run(move |_| {
            store
                .entries()
                .map(|(games, errors)| reply(json!({"games": games, "errors": errors})))?
        })
        .await
}

pub(super) async fn add(
    State(App { store, workers }): State<App>,
    Parameters(upload): Parameters<Upload>,
    body: Result<Bytes, BytesRejection>,
) -> Reply {
    let bytes = within_limit(body, MOST_UPLOAD)?;
    workers
        .run(move |stop| {
            let mut records = match upload.name {
                Some(name) => crate::logs::read_stream(
                    Cursor::new(bytes),
                    &format!("{name:.MOST_NAME$}"),
                    ReadOptions::default(),
                ),
                None => crate::logs::read_pasted(str::from_utf8(&bytes).map_err(|_| {
                    Refusal::bad("pasted text must be UTF-8; give a file its name")
                })?),
            };
            let (mut games, mut errors) = (Vec::<Entry>::new(), Vec::new());
            for record in records.by_ref().take(MOST_GAMES).take_while(|_| !stop.is_requested()) {
                let source = record.as_ref().map(|it| it.source.clone()).unwrap_or_default();
                let number = games
                    .last()
                    .filter(|last| last.source == source)
                    .map_or(1, |last| last.game + 1);
                match record.map(|record| Study::of(record, None)) {
                    Ok(Ok(study)) => games.push(store.add(&study, number)?),
                    Ok(Err(error)) => errors.push(format!("{}: {error}", Safe(source))),
                    Err(error) if error.in_folder && error.is_skippable() => {}
                    Err(error) => errors.push(error.to_string()),
                }
            }
            if records.next().is_some() {
                errors.push(format!("only the first {MOST_GAMES} games of an upload are read"));
            } else if games.is_empty() && errors.is_empty() {
                errors.push("it holds no four-player game".into());
            }
            reply(json!({"games": games, "errors": errors}))
        })
        .await
}

fn entry(store: &Store, id: &str) -> Result<Entry, Refusal> {
    store.entry(id)?.ok_or_else(|| Refusal::missing("there is no such game"))
}

pub(super) async fn remove(State(app): State<App>, Path(id): Path<String>) -> Reply {
    let entry = entry(&app.store, &id)?;
    app.store.remove(&id)?;
    reply(entry)
}

pub(super) fn reviewed(
    store: &Store,
    entry: &Entry,
    seat: Option<String>,
) -> Result<Review, Refusal> {
    let record = store.record(entry)?;
    let seat = seat
        .map(|text| record.seat_named(&text))
        .transpose()
        .map_err(|why| Refusal::bad(format_args!("seat {why}")))?;
    crate::analysis::review(record, seat, &PlayerSpec::default()).map_err(Refusal::bad)
}

pub(super) async fn review(
    State(App { store, workers }): State<App>,
    Path(id): Path<String>,
    Parameters(WhichSeat { seat }): Parameters<WhichSeat>,
    Lang(language): Lang,
) -> Reply {
    workers
        .run(move |_| reply(language.review_json(&reviewed(&store, &entry(&store, &id)?, seat)?)))
        .await
}

/// The seat is remembered, for practice on its mistakes.
pub(super) async fn review_view(
    State(App { store, workers }): State<App>,
    Path(id): Path<String>,
    Parameters(WhichSeat { seat }): Parameters<WhichSeat>,
    Lang(language): Lang,
) -> Reply {
    workers
        .run(move |_| {
            let entry = entry(&store, &id)?;
            let review = reviewed(&store, &entry, seat)?;
            store.update(&Entry::with_seat(entry, review.summary.seat))?;
            reply(GameView::of(&review, language))
        })
        .await
}

pub(super) async fn leaks(
    State(App { store, workers }): State<App>,
    Parameters(whose): Parameters<Whose>,
    Lang(language): Lang,
) -> Reply {
    workers
        .stream(move |send| {
            let leaks = gather(&store, &whose.player, false, send)?;
            send(last_line(language.leaks_json(&leaks)));
            Ok(())
        })
        .await
}

pub(super) async fn leaks_view(
    State(App { store, workers }): State<App>,
    Parameters(whose): Parameters<Whose>,
    Lang(language): Lang,
) -> Reply {
    workers
        .stream(move |send| {
            let leaks = gather(&store, &whose.player, true, send)?;
            send(last_line(LeaksView::of(&leaks, language)));
            Ok(())
        })
        .await
}

fn last_line(leaks: impl Serialize) -> String {
    format!(r#"{{"type":"leaks","leaks":{}}}"#, json_text(leaks))
}

/// Reviews the games of `player`, with a line of progress for each. A case's file is its game's id.
fn gather(
    store: &Store,
    player: &str,
    remembers_seats: bool,
    send: &dyn Fn(String) -> bool,
) -> Result<Leaks, Refusal> {
    let seats = store.entries()?.0.into_iter().flat_map(|entry| {
        let theirs = entry.shown.iter().filter(|&&seat| entry.names[seat] == player);
        Vec::from_iter(theirs.map(|&seat| (entry.clone(), seat)))
    });
    let (seats, mut leaks) = (Vec::from_iter(seats), Leaks::new(player));
    let total = seats.len();
    for (done, (entry, seat)) in (1..).zip(seats) {
        let review = reviewed(store, &entry, Some(seat.to_string()));
        review.iter().for_each(|review| leaks.add(review, &entry.id, 1));
        let error = review.err().map(|refusal| refusal.message);
        if !send(
            json!({"type": "progress", "done": done, "total": total, "error": error}).to_string(),
        ) {
            break;
        } else if remembers_seats && entry.seat.is_none() {
            store.update(&entry.with_seat(seat))?;
        }
    }
    if leaks.games == 0 {
        Err(Refusal::missing(format_args!("no stored game of {player:.80} can be reviewed")))
    } else {
        Ok(leaks)
    }
}

pub(super) async fn export(State(App { store, workers }): State<App>) -> Reply {
    let headers = [
        (CONTENT_TYPE, "application/zip"),
        (CONTENT_DISPOSITION, "attachment; filename=oshihiki.zip"),
    ];
    workers
        .run(move |_| Ok((headers, store.export(&[practice::FILE, play::FILE])?).into_response()))
        .await
}
