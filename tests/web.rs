//! The web app's routes, and what it stores. `.ci/page` tests it in a browser.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tempfile::tempdir;

const BINARY: &str = env!("CARGO_BIN_EXE_oshihiki");
const GAME: &[u8] = include_bytes!("../fixtures/review.mjson");
const HAND: &str = "3445679m2206p678s";

struct App {
    process: Child,
    address: String,
}

impl App {
    fn start(data: &Path) -> Self {
        let mut command = Command::new(BINARY);
        command.args(["web", "--port", "0", "--no-open", "--json", "--data"]).arg(data);
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let first: Value = BufReader::new(process.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap()
            .parse()
            .unwrap();
        Self {
            process,
            address: first["url"].as_str().unwrap().strip_prefix("http://").unwrap().into(),
        }
    }

    /// In HTTP/1.0, whose answer ends with the connection.
    fn open(&self, request: &str, headers: &str, body: &[u8]) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let host = if headers.contains("Host") {
            String::new()
        } else {
            format!("Host: {}\r\n", self.address)
        };
        let head =
            format!("{request} HTTP/1.0\r\n{host}{headers}Content-Length: {}\r\n\r\n", body.len());
        stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        stream
    }

    fn send(&self, request: &str, headers: &str, body: &[u8]) -> (u16, Vec<u8>) {
        let mut answer = Vec::new();
        self.open(request, headers, body).read_to_end(&mut answer).unwrap();
        let body =
            answer.split_off(answer.windows(4).position(|it| it == b"\r\n\r\n").unwrap() + 4);
        (str::from_utf8(&answer[9..12]).unwrap().parse().unwrap(), body)
    }

    /// The last line of JSON.
    #[track_caller]
    fn ask(&self, request: &str, body: impl AsRef<[u8]>, status: u16) -> Value {
        let answer = self.send(request, "", body.as_ref());
        let text = String::from_utf8(answer.1).unwrap();
        assert_eq!(answer.0, status, "{text}");
        text.lines().last().unwrap().parse().unwrap()
    }
}

impl Drop for App {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

fn printed(arguments: &[&str]) -> Vec<Value> {
    let output =
        Command::new(BINARY).args(arguments).args(["--json", "--lang", "ja"]).output().unwrap();
    output.stdout.lines().map(|line| line.unwrap().parse().unwrap()).collect()
}

#[test]
fn the_routes_answer_as_the_commands_do() {
    let (data, log) =
        (tempdir().unwrap(), concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/review.mjson"));
    let app = App::start(data.path());
    let advice = app.ask(
        "POST /api/discard?lang=ja",
        json!({"hand": HAND, "river": "left=1z4p*"}).to_string(),
        200,
    );
    assert_eq!([advice], *printed(&["discard", HAND, "--river", "left=1z4p*"]));

    let game = app.ask("POST /api/games?name=a.mjson", GAME, 200)["games"][0].take();
    let review = app.ask(
        &format!("GET /api/games/{}/review?seat=2&lang=ja", game["id"].as_str().unwrap()),
        "",
        200,
    );
    let mut lines = printed(&["review", log, "--seat", "2"]);
    assert!(review["summary"] == lines.pop().unwrap() && review["decisions"] == json!(lines));

    let name = game["names"][0].as_str().unwrap();
    let query = String::from_iter(form_urlencoded::byte_serialize(name.as_bytes()));
    let leaks = app.ask(&format!("GET /api/leaks?player={query}"), "", 200);
    assert_eq!(leaks["leaks"]["kinds"], printed(&["leaks", log, "--player", name])[0]["kinds"]);
}

#[test]
fn other_sites_are_refused() {
    let data = tempdir().unwrap();
    let app = App::start(data.path());
    for (header, status) in [
        (format!("Origin: http://{}", app.address), 200),
        ("Host: localhost:1".into(), 200),
        ("Host: other.example".into(), 403),
        ("Host: 127.0.0.1.other.example".into(), 403),
        ("Origin: http://other.example".into(), 403),
        ("Origin: http://127.0.0.1:1".into(), 403),
        ("Origin: null".into(), 403),
        ("Sec-Fetch-Site: cross-site".into(), 403),
    ] {
        assert_eq!(app.send("GET /api/games", &format!("{header}\r\n"), b"").0, status, "{header}");
    }
}

#[test]
fn bad_requests_are_named_and_no_path_is_read() {
    let data = tempdir().unwrap();
    let (app, log) = (App::start(data.path()), data.path().join("mine.mjson"));
    std::fs::write(&log, GAME).unwrap();
    let too_many = json!({"hand": HAND, "simulate": 20_001}).to_string();
    for (request, body, status, message) in [
        ("POST /api/discard", r#"{"hand": "11111m"}"#, 400, "a fifth copy of 1m"),
        ("POST /api/discard", r#"{"hnad": ""}"#, 400, "unknown field `hnad`"),
        ("POST /api/discard", &too_many, 400, "at most 20000"),
        ("POST /api/discard", &" ".repeat((64 << 10) + 1), 413, "larger than 64 KiB"),
        ("GET /api/games/..%2Fmine/review", "", 404, "no such game"),
        ("GET /api/leaks?player=nobody", "", 200, "no stored game of nobody"),
        ("POST /app/play/move", r#"{"move": "pass", "at": 0}"#, 409, "reload"),
    ] {
        assert!(
            app.ask(request, body, status)["error"].as_str().unwrap().contains(message),
            "{request}"
        );
    }
    for (pasted, message) in [
        (log.to_str().unwrap(), "not a game record"),
        ("https://other.example/?log=1", "only tenhou.net"),
    ] {
        let answer = app.ask("POST /api/games", pasted, 200);
        assert!(
            answer["games"] == json!([]) && answer["errors"][0].as_str().unwrap().contains(message),
            "{answer}"
        );
    }
}

#[test]
fn work_stops_when_its_page_has_gone() {
    let data = tempdir().unwrap();
    let (app, long) =
        (App::start(data.path()), json!({"hand": HAND, "simulate": 20_000}).to_string());
    let quick =
        || app.send("POST /api/discard", "", json!({"hand": HAND}).to_string().as_bytes()).0;
    let pages = Vec::from_iter((0..8).map(|_| app.open("POST /api/discard", "", long.as_bytes())));
    assert!((0..20).any(|_| quick() == 429));
    drop(pages);
    assert!((0..5).any(|_| quick() == 200));
}

#[test]
fn what_is_stored_survives_a_restart_and_can_be_exported() {
    let (data, elsewhere) = (tempdir().unwrap(), tempdir().unwrap());
    let state = |app: &App| [app.ask("GET /api/games", "", 200), app.ask("GET /app/play", "", 200)];
    let app = App::start(data.path());
    app.ask("POST /api/games?name=a", [GAME, GAME].concat(), 200);
    let dealt = app.ask("POST /app/play", r#"{"length": "east", "seed": 1}"#, 200);
    app.ask(
        "POST /app/play/move",
        json!({"move": dealt["choices"][0]["move"], "at": dealt["at"]}).to_string(),
        200,
    );
    let before = state(&app);
    drop(app);
    let app = App::start(data.path());
    assert!(
        state(&app) == before
            && before[0]["games"].as_array().unwrap().len() == 1
            && before[1]["at"] != dealt["at"]
    );

    let added = App::start(elsewhere.path()).ask(
        "POST /api/games?name=all.zip",
        app.send("GET /api/export", "", b"").1,
        200,
    );
    assert_eq!(
        (&added["games"][0]["id"], &added["errors"]),
        (&before[0]["games"][0]["id"], &json!([]))
    );

    std::fs::write(data.path().join("play.json"), r#"{"format": "oshihiki-web", "version": 2}"#)
        .unwrap();
    assert!(
        app.ask("GET /app/play", "", 500)["error"]
            .as_str()
            .unwrap()
            .contains("needs a later release")
    );
}
