//! The web app's server and its folder. `src/app` tests its logic, and `.ci/page` its pages.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tempfile::tempdir;

const BINARY: &str = env!("CARGO_BIN_EXE_oshihiki");
const GAME: &[u8] = include_bytes!("../fixtures/review.mjson");
const HAND: &str = "3445679m2206p678s";

fn web(data: &Path) -> Command {
    let mut command = Command::new(BINARY);
    command.args(["web", "--port", "0", "--no-open", "--json", "--data"]).arg(data);
    command
}

struct App {
    process: Child,
    address: String,
    token: String,
}

impl App {
    fn start(data: &Path) -> Self {
        let mut process = web(data).stdout(Stdio::piped()).spawn().unwrap();
        let first: Value = BufReader::new(process.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap()
            .parse()
            .unwrap();
        let url = first["url"].as_str().unwrap().strip_prefix("http://").unwrap();
        let (address, token) = url.split_once("/?token=").unwrap();
        assert_eq!(first["token"], token);
        Self { process, address: address.into(), token: token.into() }
    }

    /// In HTTP/1.0, whose answer ends with the connection.
    fn open(&self, request: &str, headers: &str, body: &[u8]) -> TcpStream {
        let mut stream = self.begin(request, headers, body.len());
        stream.write_all(body).unwrap();
        stream
    }

    /// Sends all but the body. The `headers` may replace the host and the token.
    fn begin(&self, request: &str, headers: &str, length: usize) -> TcpStream {
        let mut head = format!("{request} HTTP/1.0\r\n{headers}Content-Length: {length}\r\n");
        for (name, value) in
            [("Host", &self.address), ("Authorization", &format!("Bearer {}", self.token))]
        {
            if !headers.contains(name) {
                head += &format!("{name}: {value}\r\n");
            }
        }
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(format!("{head}\r\n").as_bytes()).unwrap();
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
    fs::write(&log, GAME).unwrap();
    for (request, body, status, message) in [
        ("POST /api/discard", &*" ".repeat((64 << 10) + 1), 413, "larger than 64 KiB"),
        ("GET /api/games/..%2Fmine/review", "", 404, "no such game"),
        ("GET /api/games/%ff/review", "", 404, "no such game"),
        ("PUT /api/games", "", 405, "does not take PUT"),
        ("POST /", "", 405, "does not take POST"),
        ("GET /page/..%2Fmine.mjson", "", 404, "no such route"),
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
fn an_upload_that_is_too_large_is_refused_at_once_and_one_that_breaks_off_leaves_nothing() {
    let data = tempdir().unwrap();
    let app = App::start(data.path());
    let (mut large, mut status) = (app.begin("POST /api/games?name=a", "", 65 << 20), [0; 12]);
    large.write_all(b"{}").and_then(|()| large.read_exact(&mut status)).unwrap();
    assert_eq!(&status[9..], b"413");

    let stalled = Vec::from_iter((0..16).map(|_| {
        let mut upload = app.begin("POST /api/games?name=a", "", 2 * GAME.len());
        upload.write_all(GAME).map(|()| upload).unwrap()
    }));
    assert_eq!(app.ask("GET /api/games", "", 200)["games"], json!([]));
    drop(stalled);
    assert_eq!(app.ask("GET /api/games", "", 200)["games"], json!([]));
    let mut files =
        Vec::from_iter(data.path().read_dir().unwrap().map(|file| file.unwrap().file_name()));
    files.sort();
    assert_eq!(files, ["games", "lock", "token"]);
}

#[test]
fn stored_games_need_a_token_that_outlasts_a_restart() {
    let (data, elsewhere) = (tempdir().unwrap(), tempdir().unwrap());
    let app = App::start(data.path());
    let id = app.ask("POST /api/games?name=a", GAME, 200)["games"][0]["id"].take();
    let delete = format!("DELETE /api/games/{}", id.as_str().unwrap());
    let stranger = "Authorization: none\r\n";
    for request in
        ["GET /api/games", "GET /api/export", &delete, "POST /api/games", "GET /app/play"]
    {
        assert_eq!(app.send(request, stranger, b"").0, 401, "{request}");
    }
    let question = json!({"hand": HAND}).to_string();
    assert_eq!(app.send("POST /api/discard", stranger, question.as_bytes()).0, 200);
    #[cfg(unix)]
    for (name, mode) in [("token", 0o600), ("games", 0o700)] {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(data.path().join(name).metadata().unwrap().permissions().mode() & 0o777, mode);
    }

    let token = app.token.clone();
    drop(app);
    let app = App::start(data.path());
    assert_eq!(app.send(&format!("GET /api/games?token={token}"), stranger, b"").0, 200);
    let (export, other) = (app.send("GET /api/export", "", b"").1, App::start(elsewhere.path()));
    assert_eq!(other.ask("POST /api/games?name=all.zip", export, 200)["games"][0]["id"], id);
    assert_ne!(other.token, token);
}

#[test]
fn a_second_app_is_pointed_to_the_first_and_a_killed_one_leaves_nothing_in_the_way() {
    let data = tempdir().unwrap();
    let first = App::start(data.path());
    let second = web(data.path()).output().unwrap();
    let message = String::from_utf8(second.stderr).unwrap();
    assert_eq!(second.status.code(), Some(2));
    assert!(message.contains(&format!(", at http://{};", first.address)), "{message}");

    let part = data.path().join("games/.oshihiki-abcdef.part");
    fs::write(&part, "half").unwrap();
    drop(first);
    let _third = App::start(data.path());
    assert!(!part.exists());
}

#[test]
fn commands_judge_an_old_folder_and_any_export_as_the_app_does() {
    let (data, old) = (tempdir().unwrap(), concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/web-v1"));
    let (app, new_export) = (App::start(data.path()), data.path().join("new.zip"));
    let [old_folder, old_export] = ["folder", "export.zip"].map(|name| format!("{old}/{name}"));
    app.ask("POST /api/games?name=old.zip", fs::read(&old_export).unwrap(), 200);
    fs::write(&new_export, app.send("GET /api/export", "", b"").1).unwrap();
    let expected = app.ask("GET /api/leaks?player=Ben", "", 200)["leaks"].take();
    assert!(expected["worst"][0]["command"].as_str().unwrap().contains("tenhou-phoenix-8"));
    for logs in [&old_folder, &old_export, new_export.to_str().unwrap()] {
        let leaks = printed(&["leaks", logs, "--player", "Ben"]).remove(0);
        assert_eq!([&leaks["games"], &leaks["kinds"]], [&expected["games"], &expected["kinds"]]);
        assert_eq!(leaks["trend"][0]["date"], "2030-01-01T21:00:00+09:00", "{logs}");
    }
}
