//! A recorded game, a mock host, and a way to run the command.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::sync::LazyLock;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

/// A quick player that calls and kans, and always plays a position the same way.
pub const PLAYER: &str = "greedy:noise=0.2";
/// Only so that a broken test ends.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// An empty folder to run `oshihiki play` in.
pub struct Folder(pub TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// `args` are split at spaces.
    pub fn play(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_oshihiki"));
        command.arg("play").args(args.split_whitespace()).current_dir(self.0.path());
        if !args.contains("--policy") {
            command.args(["--policy", PLAYER]);
        }
        for variable in ["RUST_LOG", "OSHIHIKI_TOKEN", "AKAGI_PLAYER_ID", "SSL_CERT_FILE"] {
            command.env_remove(variable);
        }
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, args: &str) -> Run {
        Run::of(&mut self.play(args))
    }

    /// Every transcript, oldest first. Each line must be whole.
    pub fn transcripts(&self) -> Vec<Vec<Value>> {
        let files = fs::read_dir(self.0.path().join("logs")).into_iter().flatten();
        let mut paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
        paths.sort();
        let texts = paths.into_iter().map(|path| fs::read_to_string(path).unwrap());
        texts.inspect(|text| assert!(text.ends_with('\n'))).map(|text| json_lines(&text)).collect()
    }
}

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        Self::wait(command.spawn().unwrap())
    }

    pub fn wait(child: Child) -> Self {
        let Output { status, stdout, stderr } = child.wait_with_output().unwrap();
        let [out, err] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: status.code(), out, err }
    }

    /// The output of a run that must have succeeded with no warning.
    #[track_caller]
    pub fn clean(self) -> String {
        assert_eq!((self.status, &*self.err), (Some(0), ""));
        self.out
    }

    #[track_caller]
    pub fn ends(&self, status: i32, message: &str) {
        assert!(self.status == Some(status) && self.err.contains(message), "{message}: {self:?}");
    }
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
}

/// The values under `key` in a transcript.
pub fn entries<'a>(transcript: &'a [Value], key: &str) -> Vec<&'a Value> {
    transcript.iter().filter_map(|line| line.get(key)).collect()
}

pub fn none() -> Value {
    json!({"type": "none"})
}

/// One message of a recorded game, with `PLAYER`'s answer.
#[derive(Clone)]
pub struct Turn {
    pub message: Value,
    pub answer: Value,
    pub decision: Option<Value>,
}

impl Turn {
    pub fn is(&self, kind: &str) -> bool {
        self.message["type"] == kind
    }

    /// The message as a host that gives no hints sends it.
    pub fn bare(&self) -> Value {
        let mut message = self.message.clone();
        let keep = |key: &String, _: &mut Value| key != "possible_actions" && key != "cannot_dahai";
        message.as_object_mut().unwrap().retain(keep);
        message
    }
}

/// An east game on our own server, from `hello` to `end_game`.
pub static GAME: LazyLock<Vec<Turn>> = LazyLock::new(|| {
    let folder = Folder::new();
    folder.run(&format!("--seed 5 --length east --opponents {PLAYER}")).clean();
    let mut turns: Vec<Turn> = Vec::new();
    for line in &folder.transcripts()[0] {
        if let Some(message) = line.get("in") {
            turns.push(Turn { message: message.clone(), answer: Value::Null, decision: None });
        } else if let Some(answer) = line.get("out") {
            turns.last_mut().unwrap().answer = answer.clone();
        } else if let Some(decision) = line.get("decision") {
            turns.last_mut().unwrap().decision = Some(decision.clone());
        }
    }
    turns
});

/// Where the first message of this type is in `GAME`.
pub fn first(kind: &str) -> usize {
    GAME.iter().position(|turn| turn.is(kind)).expect(kind)
}

/// The deal to seat 0 of these tiles, given as mjai names.
pub fn deal(tiles: &str, dealer: u8) -> Value {
    let (ours, hidden) = (tiles.split(' ').collect::<Vec<_>>(), ["?"; 13]);
    json!({"type": "start_kyoku", "bakaze": "E", "kyoku": dealer + 1, "honba": 0, "kyotaku": 0,
        "oya": dealer, "dora_marker": "N", "tehais": [ours, hidden, hidden, hidden]})
}

pub fn draw(actor: u8, tile: &str) -> Value {
    json!({"type": "tsumo", "actor": actor, "pai": tile})
}

pub fn discard(actor: u8, tile: &str, tsumogiri: bool) -> Value {
    json!({"type": "dahai", "actor": actor, "pai": tile, "tsumogiri": tsumogiri})
}

pub fn call(kind: &str, actor: u8, target: u8, tile: &str, consumed: [&str; 2]) -> Value {
    json!({"type": kind, "actor": actor, "target": target, "pai": tile, "consumed": consumed})
}

/// A mock host on a free loopback port.
pub struct Host<T> {
    pub port: u16,
    thread: JoinHandle<T>,
}

impl<T: Send + 'static> Host<T> {
    /// `serve` is given a function that waits for the next client.
    pub fn new(serve: impl FnOnce(&dyn Fn() -> TcpStream) -> T + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        let accept = move || {
            let (stream, _) = listener.accept().unwrap();
            stream.set_nodelay(true).unwrap();
            stream.set_read_timeout(Some(PATIENCE)).unwrap();
            stream
        };
        Self { port, thread: thread::spawn(move || serve(&accept)) }
    }

    pub fn url(&self) -> String {
        format!("mjsonp://127.0.0.1:{}/default", self.port)
    }

    pub fn finish(self) -> T {
        self.thread.join().unwrap()
    }
}

/// One end of a TCP link that carries lines.
pub struct Peer(BufReader<TcpStream>);

impl Peer {
    pub fn new(stream: TcpStream) -> Self {
        Self(BufReader::new(stream))
    }

    /// The other end is free to have gone.
    pub fn write(&mut self, bytes: &[u8]) {
        drop(self.0.get_mut().write_all(bytes));
    }

    /// The next line with its line break, or `None` once the other end has gone.
    pub fn line(&mut self) -> Option<String> {
        let mut line = String::new();
        self.0.read_line(&mut line).ok().filter(|&read| read > 0).map(|_| line)
    }

    pub fn ask(&mut self, message: &Value) -> Value {
        self.write(format!("{message}\n").as_bytes());
        serde_json::from_str(&self.line().expect("an answer")).unwrap()
    }

    /// Sends these turns, and checks that each gets its recorded answer.
    pub fn replay(&mut self, turns: &[Turn]) {
        for turn in turns {
            assert_eq!(self.ask(&turn.message), turn.answer, "{}", turn.message);
        }
    }
}

/// What `replay --json` makes of a transcript.
pub fn replay(path: &Path) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_oshihiki"));
    command.args(["replay", "--json"]).arg(path).stdout(Stdio::piped()).stderr(Stdio::piped());
    let run = Run::of(&mut command);
    assert!(run.status == Some(0) && !run.err.contains("does not fit"), "{run:?}");
    run.out
}
