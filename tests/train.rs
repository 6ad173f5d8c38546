//! `oshihiki train`, and the weights that it writes.

use assert_cmd::Command;
use predicates::str::contains;
use serde_json::Value;

const GAME: &str = "fixtures/review.mjson";

fn oshihiki(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_oshihiki"));
    command.args(arguments);
    command
}

fn value_with(weights: &[&str]) -> f64 {
    let run =
        oshihiki(&["discard", "1359m2468p1357s11z", "--json"]).args(weights).assert().success();
    let report: Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
    report["candidates"][0]["value"].as_f64().unwrap()
}

#[test]
fn weights_fitted_to_logs_load_and_are_the_same_on_any_number_of_threads() {
    let folder = tempfile::tempdir().unwrap();
    let [one, two] = ["1", "2"].map(|threads| {
        let path = folder.path().join(threads).to_str().unwrap().to_owned();
        let mut train = oshihiki(&["train", "--logs", GAME, "--out", &path]);
        train.env("RAYON_NUM_THREADS", threads).assert().success().stdout(contains("too few"));
        path
    });
    assert_eq!(std::fs::read(&one).unwrap(), std::fs::read(two).unwrap());
    assert_ne!(value_with(&["--weights", &one]), value_with(&[]));
}

#[test]
fn a_check_reports_each_prediction_and_the_agreement() {
    let run = oshihiki(&["train", "--logs", GAME, "--check", "--json"]).assert().success();
    let lines = str::from_utf8(&run.get_output().stdout).unwrap().lines();
    let rows: Vec<Value> = lines.map(|line| serde_json::from_str(line).unwrap()).collect();
    let row = |name: &str| rows.iter().find(|row| row["prediction"] == name).unwrap();
    assert!(row("tile is in the wall")["skill"].as_f64() > Some(0.0));
    assert!(row("same discard")["actual"].as_f64() > Some(0.3));
}

#[test]
fn weights_of_format_version_1_still_open() {
    assert!(value_with(&["--weights", "fixtures/weights-v1.json"]).abs() < 3000.0);
}

#[test]
fn bad_files_are_named() {
    let refused =
        |arguments: &[&str], cause| oshihiki(arguments).assert().code(2).stderr(contains(cause));
    refused(&["train", "--check", "--weights", GAME], "not a weights file");
    refused(&["train", "--out", "no/such/folder/w.json"], "cannot write no/such/folder");
    refused(
        &["train", "--check", "--logs", "fixtures/transcript-v1.jsonl"],
        "no game shows all four hands",
    );
    refused(
        &["review", GAME, "--seat", "0", "--policy", "greedy", "--weights", GAME],
        "only full uses weights",
    );
}
