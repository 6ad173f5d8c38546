//! The app's logic, on files in memory.

mod export;
mod languages;
mod library;
mod me;
mod play;
mod practice;
mod released;
mod types;

use std::collections::BTreeMap;
use std::io::{self, Cursor, ErrorKind, Write};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use super::{App, Reply, Request, Storage, check_size, lock};
use crate::analysis::Stop;

const GAME: &[u8] = include_bytes!("../../../fixtures/review.mjson");
const SHORT_GAME: &[u8] = include_bytes!("../../../fixtures/records/game.mjlog");
/// A name that gives a date.
const DATED: &str = "2030010121gm-00a9-0000-0123abcd.json";

/// The first hands of a game in the phoenix room, or all of them.
fn ranked_game(hands: usize) -> String {
    let mut game: Value = include_str!("../../../fixtures/half-game.json").parse().unwrap();
    game["name"] = json!(["Aoi", "Ben", "Chie", "Dai"]);
    game["rule"]["disp"] = json!("鳳南喰赤");
    game["dan"] = json!(["七段", "八段", "九段", "十段"]);
    let log = game["log"].as_array_mut().unwrap();
    if hands < log.len() {
        log.truncate(hands);
        game.as_object_mut().unwrap().remove("sc");
    }
    game.to_string()
}

#[derive(Default)]
struct Memory {
    files: Mutex<BTreeMap<String, Vec<u8>>>,
    is_read_only: AtomicBool,
    /// The logs that have been read.
    logs_read: AtomicU64,
}

impl Memory {
    fn check_writable(&self) -> io::Result<()> {
        if self.is_read_only.load(Ordering::Relaxed) {
            return Err(ErrorKind::ReadOnlyFilesystem.into());
        }
        Ok(())
    }
}

impl Storage for Memory {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.logs_read.fetch_add(name.ends_with(".mjson").into(), Ordering::Relaxed);
        Ok(lock(&self.files).get(name).cloned())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.check_writable().map(|()| drop(lock(&self.files).insert(name.into(), bytes.into())))
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.check_writable().map(|()| drop(lock(&self.files).remove(name)))
    }

    fn list(&self, folder: &str) -> io::Result<Vec<(String, u64)>> {
        let (files, folder) = (lock(&self.files), format!("{folder}/"));
        let inside = files.iter().filter_map(|(name, bytes)| {
            Some((name.strip_prefix(&folder)?.to_owned(), bytes.len() as u64))
        });
        Ok(inside.collect())
    }
}

/// An app and its user, for whom a minute passes with each request.
struct User {
    app: App,
    memory: Arc<Memory>,
    minutes: AtomicU64,
}

impl User {
    fn new() -> Self {
        Self::with(Arc::default(), 0)
    }

    fn with(memory: Arc<Memory>, minutes: u64) -> Self {
        let app = App::new(memory.clone(), |_| panic!("nothing is downloaded"));
        Self { app, memory, minutes: minutes.into() }
    }

    fn restarted(&self) -> Self {
        Self::with(self.memory.clone(), self.minutes.load(Ordering::Relaxed))
    }

    /// Another app, with nothing stored.
    fn elsewhere(&self) -> Self {
        Self::with(Arc::default(), self.minutes.load(Ordering::Relaxed))
    }

    /// The reply to a `line` such as `GET /api/games` goes to `out`. It gives the status.
    fn send(&self, line: &str, body: &[u8], stop: Stop, out: &mut dyn Write) -> u16 {
        let (method, address) = line.split_once(' ').unwrap();
        let (path, query) = address.split_once('?').unwrap_or((address, ""));
        let minutes = self.minutes.fetch_add(1, Ordering::Relaxed);
        let now = jiff::Timestamp::from_second(2_000_000_000 + 60 * minutes as i64).unwrap();
        let (method, body) = (method.parse().unwrap(), &mut Cursor::new(body));
        match self.app.handle(Request { method, path, query, body, now, seed: minutes, stop }) {
            Ok(Reply::Json(text)) => out.write_all(text.as_bytes()).unwrap(),
            Ok(Reply::Lines(stream) | Reply::Zip(stream)) => stream(out).unwrap(),
            Err(refusal) => {
                write!(out, "{}", json!(refusal)).unwrap();
                return refusal.status.as_u16();
            }
        }
        200
    }

    /// The last line of JSON.
    #[track_caller]
    fn expect(&self, status: u16, line: &str, body: impl AsRef<[u8]>) -> Value {
        let mut reply = Vec::new();
        let given = self.send(line, body.as_ref(), Stop::default(), &mut reply);
        let reply = String::from_utf8(reply).unwrap();
        assert_eq!(given, status, "{line}: {reply:.300}");
        reply.lines().last().unwrap().parse().unwrap()
    }

    #[track_caller]
    fn ask(&self, line: &str) -> Value {
        self.expect(200, line, "")
    }

    #[track_caller]
    fn post(&self, path: &str, body: Value) -> Value {
        self.expect(200, &format!("POST {path}"), body.to_string())
    }

    #[track_caller]
    fn refusal(&self, status: u16, line: &str, body: Value) -> String {
        self.expect(status, line, body.to_string())["error"].as_str().unwrap().into()
    }

    #[track_caller]
    fn upload(&self, name: &str, bytes: impl AsRef<[u8]>) -> Value {
        self.expect(200, &format!("POST /api/games?name={name}"), bytes)
    }

    /// Uploads one game that must be taken, and gives its id.
    #[track_caller]
    fn add(&self, name: &str, bytes: impl AsRef<[u8]>) -> String {
        let done = self.upload(name, bytes);
        assert_eq!(done["errors"], json!([]));
        done["games"][0]["id"].as_str().unwrap().into()
    }

    /// One key of every stored game.
    fn listed(&self, key: &str) -> Vec<Value> {
        let games = self.ask("GET /api/games")["games"].take();
        games.as_array().unwrap().iter().map(|game| game[key].clone()).collect()
    }

    fn export(&self) -> Vec<u8> {
        let mut zip = Vec::new();
        assert_eq!(self.send("GET /api/export", b"", Stop::default(), &mut zip), 200);
        zip
    }

    fn files(&self) -> BTreeMap<String, Vec<u8>> {
        lock(&self.memory.files).clone()
    }

    fn overwrite(&self, name: &str, bytes: impl AsRef<[u8]>) {
        lock(&self.memory.files).insert(name.into(), bytes.as_ref().into());
    }
}

#[test]
fn a_bad_request_is_named() {
    let user = User::new();
    let too_many = json!({"hand": "3445679m2206p678s", "simulate": 20_001}).to_string();
    for (line, body, status, message) in [
        ("POST /api/discard", &br#"{"hand": "11111m"}"#[..], 400, "a fifth copy of 1m"),
        ("POST /api/discard", br#"{"hnad": ""}"#, 400, "unknown field `hnad`"),
        ("POST /api/discard", b"{\"hand\": \"\xff\"}", 400, "UTF-8"),
        ("POST /api/discard", too_many.as_bytes(), 400, "at most 20000"),
        ("POST /api/discard?lang=fr", b"{}", 400, "lang: expected"),
        ("GET /api/discard", b"", 405, "does not take GET"),
        ("PUT /api/games/0123456789abcdef", b"", 405, "does not take PUT"),
        ("GET /api/nothing", b"", 404, "no such route"),
        ("GET /api/games/..%2Fpractice/review", b"", 404, "no such game"),
        ("GET /api/games/%ff/review", b"", 404, "no such game"),
        ("DELETE /api/games/0123456789abcdef", b"", 404, "no such game"),
        ("GET /api/leaks", b"", 400, "missing field `player`"),
        ("GET /api/leaks?player=a&prizes=top", b"", 400, "unknown field `prizes`"),
        ("GET /api/leaks?player=nobody", b"", 200, "no stored game of nobody"),
    ] {
        let error = user.expect(status, line, body)["error"].take();
        assert!(error.as_str().unwrap().contains(message), "{line}: {error}");
    }
}

#[test]
fn only_a_zip_may_be_larger_than_an_ordinary_upload() {
    let is_taken = |path, start: &[u8], size| check_size(path, start, size).is_ok();
    assert!(is_taken("/api/games", b"{\"", 64 << 20) && !is_taken("/api/games", b"{\"", 65 << 20));
    assert!(is_taken("/api/games", b"PK", 16 << 30) && !is_taken("/api/games", b"PK", 17 << 30));
    assert!(
        is_taken("/api/discard", b"PK", 64 << 10) && !is_taken("/api/discard", b"PK", 65 << 10)
    );
}
