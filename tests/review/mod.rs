//! `replay` and `review`, run as users run them.

mod leaks;
mod mortal;
mod replay;
mod report;
mod sanma;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use serde_json::Value;

const GAME: &str = include_str!("../../fixtures/review.mjson");

/// The start of a hand, as seat 1 saw it: it pons, and then faces a riichi.
const OPENING: &str = r#"{"type":"start_game","id":1,"names":["ann","bob","cat","dan"]}
{"type":"start_kyoku","bakaze":"E","kyoku":1,"honba":1,"kyotaku":0,"oya":0,"dora_marker":"9p","scores":[25000,25000,25000,25000],"tehais":[["?","?","?","?","?","?","?","?","?","?","?","?","?"],["2m","3m","4m","6m","7m","2p","2p","5p","6p","7p","9s","C","C"],["?","?","?","?","?","?","?","?","?","?","?","?","?"],["?","?","?","?","?","?","?","?","?","?","?","?","?"]]}
{"type":"tsumo","actor":0,"pai":"?"}
{"type":"dahai","actor":0,"pai":"C","tsumogiri":false}
{"type":"pon","actor":1,"target":0,"pai":"C","consumed":["C","C"]}
{"type":"dahai","actor":1,"pai":"9s","tsumogiri":false}
{"type":"tsumo","actor":2,"pai":"?"}
{"type":"reach","actor":2}
{"type":"dahai","actor":2,"pai":"N","tsumogiri":true}
{"type":"reach_accepted","actor":2}
{"type":"tsumo","actor":3,"pai":"?"}
{"type":"dahai","actor":3,"pai":"1s","tsumogiri":false}
{"type":"tsumo","actor":0,"pai":"?"}
{"type":"dahai","actor":0,"pai":"W","tsumogiri":false}
{"type":"tsumo","actor":1,"pai":"N"}
{"type":"dahai","actor":1,"pai":"6m","tsumogiri":false}
"#;

/// Runs a command with `log` on stdin.
fn run(arguments: &str, log: &str) -> Assert {
    let mut command = Command::new(env!("CARGO_BIN_EXE_oshihiki"));
    command.args(arguments.split(' ')).env("NO_COLOR", "1").write_stdin(log).assert()
}

fn stdout(assert: &Assert) -> &str {
    str::from_utf8(&assert.get_output().stdout).unwrap()
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The game with each of its messages changed.
fn edited(mut edit: impl FnMut(&mut Value)) -> String {
    let mut messages = json_lines(GAME);
    messages.iter_mut().for_each(&mut edit);
    messages.iter().map(|message| format!("{message}\n")).collect()
}
