//! Taking in logs, archives, links and the app's own exports.

use std::collections::BTreeMap;

use std::io::{self, Read};
use std::ops::ControlFlow;

use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::library::{Arrival, Entry};
use super::request::{Outcome, Refusal, Reply, Request, reply, send};
use super::store::{self, StoreError};
use super::{App, Body, me, play, practice};
use crate::analysis::Study;
use crate::archive::{self, File};
use crate::locale::Language;
use crate::phrase::{Phrase, phrase};
use crate::records::stored::{self, id_in};
use crate::records::{ReadError, ReadOptions, Record, link};
use crate::text::decoded;

/// The characters of a file's name that are kept.
const MOST_NAME: usize = 200;
/// Each is a download.
const MOST_LINKS: usize = 20;
/// The errors that are listed.
const MOST_ERRORS: usize = 1000;
/// The bytes of one of the app's own JSON files.
const MOST_JSON: u64 = 256 << 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Parameters {
    /// Of a file. It is only ever shown. Text with none was pasted.
    name: Option<String>,
    /// Of logs that are not UTF-8.
    encoding: Option<String>,
    /// Whether the reply is a line for each game, and then one for the whole.
    #[serde(default)]
    progress: bool,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Uploaded {
    /// Each game that the upload holds, once.
    games: Vec<Entry>,
    /// How many of them were not stored yet, and how many replace a worse or a damaged copy.
    added: usize,
    replaced: usize,
    /// Which of `practice`, `play` and `me` came back from an export.
    restored: Vec<&'static str>,
    errors: Vec<String>,
}

struct Upload<'a> {
    app: &'a App,
    now: String,
    language: Language,
    done: Uploaded,
    /// The place of each game in `done`, by its id.
    places: BTreeMap<String, usize>,
    /// An export's entries, which wait for their logs.
    entries: Vec<Entry>,
    unlisted_errors: usize,
}

pub(super) fn add<'a>(app: &'a App, request: Request<'a>) -> Outcome<'a> {
    let (Parameters { name, encoding, progress }, language) = request.parameters()?;
    let encoding = encoding.as_deref().map(encoding_named).transpose()?;
    let now = request.time();
    let Request { body, stop, .. } = request;
    let links = links_in(body, name.is_none())?;
    let read = move |on_game: &mut dyn FnMut(usize) -> io::Result<()>| {
        let mut upload = Upload {
            app,
            now,
            done: Uploaded::default(),
            places: BTreeMap::new(),
            entries: Vec::new(),
            unlisted_errors: 0,
            language,
        };
        let goes_on = || !stop.is_requested();
        let mut take = |upload: &mut Upload<'_>, game| {
            upload.game(game)?;
            on_game(upload.done.games.len()).unwrap_or_else(|_| stop.request());
            ControlFlow::Continue(())
        };
        if let Some(links) = links {
            let links = links.iter().take_while(|_| goes_on());
            let mut games = links.flat_map(|link| (app.download)(link));
            let _ = games.try_for_each(|game| take(&mut upload, game));
        } else {
            let name = format!("{:.MOST_NAME$}", name.as_deref().unwrap_or("pasted"));
            let options = ReadOptions { encoding, ..ReadOptions::default() };
            archive::for_each_file(body, &name, &options, |file| match file {
                _ if !goes_on() => ControlFlow::Break(()),
                Ok(file) if stored::is_own_file(file.start()) => upload.own_file(file),
                Ok(file) => {
                    let mut games = file.games().take_while(|_| goes_on());
                    games.try_for_each(|game| take(&mut upload, game))
                }
                Err(error) => upload.game(Err(error)),
            });
        }
        upload.finish(goes_on)
    };
    if !progress {
        return reply(read(&mut |_| Ok(())));
    }
    Ok(Reply::Lines(Box::new(move |out| {
        let done = read(&mut |games| send(out, json!({"type": "progress", "games": games})));
        send(out, json!({"type": "uploaded", "uploaded": done}))
    })))
}

fn encoding_named(label: &str) -> Result<&'static Encoding, Refusal> {
    let wrong = phrase!("upload-encoding");
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| Refusal::bad(wrong))
}

/// The lines of a body that `is_pasted`, if each is a link to download.
fn links_in(body: &mut dyn Body, is_pasted: bool) -> Result<Option<Vec<String>>, Refusal> {
    const MOST_TEXT: u64 = 64 << 10;
    if !is_pasted {
        return Ok(None);
    }
    let text = io::read_to_string(decoded((&mut *body).take(MOST_TEXT))).unwrap_or_default();
    body.rewind().map_err(Refusal::bad)?;
    let links = Vec::from_iter(text.lines().map(str::trim).filter(|line| !line.is_empty()));
    let is_download = |line: &&str| link::is_link(line) && !line.contains("#json=");
    if links.is_empty() || !links.iter().all(is_download) {
        return Ok(None);
    }
    if links.len() > MOST_LINKS {
        return Err(Refusal::bad(phrase!("upload-links", most = MOST_LINKS)));
    }
    Ok(Some(links.into_iter().map(String::from).collect()))
}

impl Upload<'_> {
    fn game(&mut self, game: Result<Record, ReadError>) -> ControlFlow<()> {
        let mut record = match game {
            Ok(record) => record,
            Err(error) => {
                let is_stored_log = id_in(&error.source, ".mjson").is_some();
                if is_stored_log || !(error.in_folder && error.is_skippable()) {
                    self.fail((&error).into());
                }
                return ControlFlow::Continue(());
            }
        };
        let source = record.source.clone();
        let id = id_in(&source, ".mjson");
        if let (Some(_), Some(origin)) = (id, &record.origin) {
            (record.source, record.number) = (origin.file.clone(), origin.game);
        }
        match Study::of(record, None).map(|study| self.app.library.add(study, id, &self.now)) {
            Ok(Ok((entry, arrival))) => {
                let is_first = !self.places.contains_key(entry.id());
                self.done.added += usize::from(arrival == Arrival::New);
                self.done.replaced += usize::from(arrival == Arrival::Better && is_first);
                self.list(entry);
            }
            Ok(Err(error)) => {
                self.fail(Phrase::from(&error).within(Phrase::file(&source)));
                // The games after it would fare no better.
                if matches!(error, StoreError::Full | StoreError::Unwritable { .. }) {
                    self.fail(phrase!("upload-rest"));
                    return ControlFlow::Break(());
                }
            }
            Err(error) => self.fail(Phrase::from(error).within(Phrase::file(&source))),
        }
        ControlFlow::Continue(())
    }

    fn own_file(&mut self, file: File<'_>) -> ControlFlow<()> {
        let (name, mut bytes) = (file.name.to_owned(), Vec::new());
        let restored = match file.take(MOST_JSON).read_to_end(&mut bytes) {
            Ok(_) => self.restore(&name, &bytes),
            Err(error) => Err(StoreError::damaged(&name, error).into()),
        };
        if let Err(refusal) = restored {
            self.fail(refusal.why);
        }
        ControlFlow::Continue(())
    }

    /// A file is known by its keys, since a second download of it has another name.
    fn restore(&mut self, name: &str, bytes: &[u8]) -> Result<(), Refusal> {
        let keys: serde_json::Value = serde_json::from_reader(decoded(bytes)).unwrap_or_default();
        if keys.get("moves").is_some() {
            play::restore(self.app, store::parse(name, bytes)?, name)?;
            self.done.restored.push("play");
        } else if keys.get("misses").is_some() {
            practice::restore(self.app, store::parse(name, bytes)?)?;
            self.done.restored.push("practice");
        } else if keys.get("own_names").is_some() {
            me::restore(self.app, store::parse(name, bytes)?)?;
            self.done.restored.push("me");
        } else {
            self.entries.push(store::parse(name, bytes)?);
        }
        Ok(())
    }

    fn list(&mut self, entry: Entry) {
        let games = &mut self.done.games;
        let place = *self.places.entry(entry.id().into()).or_insert(games.len());
        match games.get_mut(place) {
            Some(listed) => *listed = entry,
            None => games.push(entry),
        }
    }

    fn fail(&mut self, error: Phrase) {
        if self.done.errors.len() < MOST_ERRORS {
            self.done.errors.push(self.language.tell(&error));
        } else {
            self.unlisted_errors += 1;
        }
    }

    fn finish(mut self, goes_on: impl Fn() -> bool) -> Uploaded {
        for exported in std::mem::take(&mut self.entries).iter().take_while(|_| goes_on()) {
            match self.app.library.restore(exported) {
                Ok(entry) => self.list(entry),
                Err(StoreError::NoSuchGame) => {
                    self.fail(phrase!("upload-no-log").within((&exported.name()).into()));
                }
                Err(error) => self.fail(Phrase::from(error).within((&exported.name()).into())),
            }
        }
        let Uploaded { games, restored, errors, .. } = &mut self.done;
        let former = Vec::from_iter(games.iter().flat_map(|game| game.former_ids.clone()));
        if former.iter().any(|id| self.places.contains_key(id)) {
            games.retain(|game| !former.contains(&game.about.id));
        }
        if self.unlisted_errors > 0 {
            errors.push(
                self.language.tell(&phrase!("upload-more-errors", count = self.unlisted_errors)),
            );
        } else if games.is_empty() && restored.is_empty() && errors.is_empty() {
            errors.push(self.language.tell(&phrase!("upload-no-game")));
        }
        self.done
    }
}
