//! A `serve` process on a free loopback port, and a client that knows only the protocol.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_oshihiki"));
    command.arg("serve").args(arguments.split_whitespace()).env_remove("RUST_LOG");
    command
}

fn read_json(reader: &mut impl BufRead) -> Option<Value> {
    let mut line = String::new();
    reader.read_line(&mut line).unwrap();
    (!line.is_empty()).then(|| serde_json::from_str(&line).unwrap())
}

#[derive(serde::Deserialize)]
struct Greeting {
    url: String,
    seed: Value,
}

pub struct Server {
    pub process: Child,
    pub folder: TempDir,
    pub address: String,
    /// As it stands in the JSON.
    pub seed: Value,
    results: BufReader<ChildStdout>,
}

impl Server {
    pub fn start(arguments: &str) -> Self {
        Self::unseeded(&format!("--seed 1 {arguments}"))
    }

    pub fn unseeded(arguments: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let policy = if arguments.contains("--bots 0") { "" } else { "--policy greedy" };
        let mut command = command(&format!("--port 0 --json {policy} {arguments}"));
        command.current_dir(&folder).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process = command.spawn().unwrap();
        let mut results = BufReader::new(process.stdout.take().unwrap());
        let mut line = String::new();
        results.read_line(&mut line).unwrap();
        let Greeting { url, seed } = serde_json::from_str(&line).unwrap();
        let address = url.split('/').nth(2).unwrap().to_owned();
        Self { process, folder, address, seed, results }
    }

    /// A connection on which nothing has been read or said.
    pub fn connect(&self) -> Client {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        Client { link: BufReader::new(stream), seat: Value::Null, hand: vec![], heard: vec![] }
    }

    pub fn join(&self, name: &str) -> Client {
        let mut client = self.connect();
        assert_eq!(client.hear()["protocol"], "mjsonp");
        client.say(&json!({ "type": "join", "name": name, "room": "default" }).to_string());
        client
    }

    /// The report of the next game to end.
    pub fn result(&mut self) -> Value {
        read_json(&mut self.results).unwrap()
    }

    pub fn log_of(&self, result: &Value) -> Vec<Value> {
        let path = self.folder.path().join(result["log"].as_str().unwrap());
        let text = std::fs::read_to_string(path).unwrap();
        assert!(text.ends_with('\n'));
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[cfg(unix)]
    pub fn signal(&self, signal: &str) {
        let kill = format!("kill -{signal} {}", self.process.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Waits for the exit, and gives its status and the diagnostics.
    pub fn exit(&mut self) -> (Option<i32>, String) {
        let mut diagnostics = String::new();
        self.process.stderr.take().unwrap().read_to_string(&mut diagnostics).unwrap();
        (self.process.wait().unwrap().code(), diagnostics)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

/// Takes the first move that the hints offer, and otherwise throws its newest tile.
pub struct Client {
    pub link: BufReader<TcpStream>,
    pub seat: Value,
    pub hand: Vec<Value>,
    pub heard: Vec<Value>,
}

impl Client {
    pub fn say(&mut self, line: &str) {
        self.link.get_mut().write_all(format!("{line}\n").as_bytes()).unwrap();
    }

    pub fn hear(&mut self) -> Value {
        let message = read_json(&mut self.link).expect("the server hung up without a word");
        let mine = message["actor"] == self.seat;
        let list = |value: &Value| value.as_array().unwrap().clone();
        let spent = match message["type"].as_str().unwrap() {
            "dahai" | "kakan" | "kita" if mine => vec![message["pai"].clone()],
            "chi" | "pon" | "daiminkan" | "ankan" if mine => list(&message["consumed"]),
            _ => vec![],
        };
        for tile in spent {
            self.hand.remove(self.hand.iter().rposition(|held| *held == tile).unwrap());
        }
        match message["type"].as_str().unwrap() {
            "start_game" => self.seat = message["id"].clone(),
            "start_kyoku" => self.hand = list(&message["tehais"][self.index()]),
            "tsumo" if mine => self.hand.push(message["pai"].clone()),
            _ => {}
        }
        self.heard.push(message.clone());
        message
    }

    pub fn index(&self) -> usize {
        self.seat.as_u64().unwrap() as usize
    }

    pub fn answer_to(&self, message: &Value) -> Value {
        if let Some(offer) = message["possible_actions"].get(0) {
            return offer.clone();
        }
        let kind = message["type"].as_str().unwrap();
        if message["actor"] != self.seat || !["tsumo", "chi", "pon", "reach"].contains(&kind) {
            return json!({ "type": "none" });
        }
        let banned = message["cannot_dahai"].as_array().cloned().unwrap_or_default();
        let tile = self.hand.iter().rfind(|tile| !banned.contains(tile)).unwrap();
        let tsumogiri = ["tsumo", "reach"].contains(&kind) && Some(tile) == self.hand.last();
        json!({ "type": "dahai", "actor": self.seat, "pai": tile, "tsumogiri": tsumogiri })
    }

    /// Plays until a message satisfies `stop` or ends the game, and leaves that one unanswered.
    pub fn play_until(&mut self, stop: impl Fn(&Self, &Value) -> bool) -> Value {
        loop {
            let message = self.hear();
            if stop(self, &message) || message["type"] == "end_game" || message["type"] == "error" {
                return message;
            }
            self.say(&self.answer_to(&message).to_string());
        }
    }

    pub fn play_to_own_draw(&mut self) -> Value {
        self.play_until(|me, message| message["type"] == "tsumo" && message["actor"] == me.seat)
    }

    /// Plays to the end, hangs up, and gives every message heard after the greeting.
    pub fn finish(mut self) -> Vec<Value> {
        self.play_until(|_, _| false);
        self.heard.split_off(1)
    }

    /// The text of the `error` that must come next.
    pub fn error(&mut self) -> String {
        let message = self.hear();
        assert_eq!(message["type"], "error", "{message}");
        message["message"].as_str().unwrap().to_owned()
    }
}
