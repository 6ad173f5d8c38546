//! Reading, checking, converting and summing up saved games, through the command line.
//!
//! The fixtures are one two-hand game, written for these tests, in every format, and small logs that
//! each have one quirk.

mod archives;
mod checking;
mod counting;
mod download;
mod formats;
mod house;
mod reading;
mod sanma;
mod writing;

use std::io::Write;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use flate2::{Compression, write::GzEncoder};
use serde_json::Value;

const MJAI: &str = include_str!("../../fixtures/records/game.mjson");
const XML: &str = include_str!("../../fixtures/records/game.mjlog");
const JSON: &str = include_str!("../../fixtures/records/game.json");
const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/records");
const QUIRKS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/quirks");

fn quirk(name: &str) -> String {
    std::fs::read_to_string(format!("{QUIRKS}/{name}")).unwrap()
}

fn oshihiki(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_oshihiki"));
    command.args(arguments).env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command
}

/// Runs a command on `log`, given as stdin.
fn on(arguments: &[&str], log: impl Into<Vec<u8>>) -> Assert {
    oshihiki(arguments).arg("-").write_stdin(log).assert()
}

fn stdout(run: &Assert) -> String {
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

/// The game as mjai, which must convert without a word on stderr.
fn converted(log: impl Into<Vec<u8>>) -> String {
    written(&on(&["convert"], log).success().stderr(""))
}

fn written(run: &Assert) -> String {
    without_facts(&stdout(run))
}

fn writes(games: String) -> impl predicates::Predicate<str> {
    predicates::function::function(move |output: &str| without_facts(output) == games)
}

/// Formats differ in what they know of a game besides its play.
fn without_facts(games: &str) -> String {
    let plain = |line: &str| {
        let mut object: Value = line.parse().unwrap();
        object.as_object_mut().unwrap().shift_remove("oshihiki");
        format!("{object}\n")
    };
    games.lines().map(plain).collect()
}

/// `log` with the first `old` changed, which must be there.
fn edited(log: &str, old: &str, new: &str) -> String {
    assert!(log.contains(old), "{old} is not in the fixture");
    log.replacen(old, new, 1)
}

fn zipped(bytes: &[u8]) -> Vec<u8> {
    let mut zipped = GzEncoder::new(Vec::new(), Compression::fast());
    zipped.write_all(bytes).unwrap();
    zipped.finish().unwrap()
}

/// What `replay --json` says of the game as a whole.
fn summary(arguments: &[&str], log: impl Into<Vec<u8>>) -> Value {
    let run = on(&[&["replay", "--json", "--policy", "greedy"], arguments].concat(), log);
    stdout(&run.success()).lines().last().unwrap().parse().unwrap()
}

/// The seat that the log singles out.
fn seat_of(log: impl Into<Vec<u8>>) -> Value {
    let run = on(&["review", "--json", "--policy", "greedy"], log).success();
    stdout(&run).lines().last().unwrap().parse::<Value>().unwrap()["seat"].take()
}
