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
    report["candidates"][0]["points"].as_f64().unwrap()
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
    assert!(row("tile is in the wall")["skill"].as_f64().unwrap() > 0.0);
    assert!(row("same discard")["actual"].as_f64().unwrap() > 0.3);
}

/// The figures are those that release 0.1.0 gives, wherever they rest on the file's models alone.
#[test]
fn weights_of_format_version_1_give_what_they_gave_when_stored() {
    let game = std::fs::read_to_string(GAME).unwrap();
    let opening: String = game.split_inclusive('\n').take(12).collect();
    let first_line = |arguments: &str| -> Value {
        let mut command = oshihiki(&Vec::from_iter(arguments.split(' ')));
        command.args(["--json", "--weights", "fixtures/weights-v1.json"]);
        let run = command.write_stdin(opening.as_str()).assert().success();
        let mut lines = serde_json::Deserializer::from_slice(&run.get_output().stdout).into_iter();
        lines.next().unwrap().unwrap()
    };
    let assert_figure = |row: &Value, key: &str, stored: f64| {
        let parts = row[key].as_array().map_or(std::slice::from_ref(&row[key]), Vec::as_slice);
        let figure: f64 = parts.iter().map(|part| part.as_f64().unwrap()).sum();
        assert!((figure - stored).abs() <= 2e-4 * stored.abs(), "{key} was {stored} in {row}");
    };
    let (far, near) = ("1359m2468p1357s11z", "13456m34588p3456s --turn 6 --indicator 2p");
    let threatened = "345m056p23788s177z --wind S --turn 8 --indicator 1p --riichi 9m3z1p8m1z4s2m";
    let row = |position: &str, discard: &str| {
        let advice = first_line(&format!("discard {position}"));
        let mut rows = advice["candidates"].as_array().unwrap().iter();
        rows.find(|row| row["discard"] == discard).unwrap().clone()
    };
    for (key, stored) in [("win", 0.286_728_9), ("tenpai", 0.616_801_1), ("mean_win", 5058.691)] {
        assert_figure(&row(far, "9m"), key, stored);
    }
    for (position, discard, danger) in
        [(far, "9m", 6.848_515e-7), (near, "1m", 3.541_725e-4), (threatened, "7s", 0.038_801_5)]
    {
        assert_figure(&row(position, discard), "danger", danger);
    }
    assert_eq!(first_line(&format!("discard {near}"))["candidates"][0]["discard"], "1m");
    assert!(first_line("review - --seat 0")["best"]["placement"].is_f64());
}

#[test]
fn self_play_writes_its_weights_and_curve_and_goes_on_from_its_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let train = |arguments: &str| {
        let mut command = oshihiki(&["train", "--rounds", "1", "--weights", "shipped"]);
        command.args(arguments.split(' ')).current_dir(&folder).assert()
    };
    let read = |name: &str| std::fs::read(folder.path().join(name)).unwrap();
    train("--games 10 --out one --checkpoint run --plot curve.svg")
        .success()
        .stderr(contains("against three greedy"))
        .stdout(contains("can ron"));
    assert!(read("curve.svg").starts_with(b"<svg"));
    train("--games 10 --out two --checkpoint run").success().stderr(contains("after 10 games"));
    assert_eq!(read("one"), read("two"));
    let judge = |file: &[u8]| {
        serde_json::from_slice::<serde_json::Value>(file).unwrap()["models"]["judge"].take()
    };
    assert!(judge(&read("one")) != judge(include_bytes!("../src/model/weights/shipped.json")));
    // Ten games move long-trained weights too little to show in a value.
    let anew = ["train", "--rounds", "1", "--games", "10", "--out", "new"];
    oshihiki(&anew).current_dir(&folder).assert().success();
    assert_ne!(
        value_with(&["--weights", folder.path().join("new").to_str().unwrap()]),
        value_with(&[])
    );

    train("--games 10 --out two --checkpoint run --seed 2")
        .code(2)
        .stderr(contains("another --seed"));
    train("--games 10 --out three --checkpoint one").code(2).stderr(contains("not a checkpoint"));
    train("--games 10 --out four --checkpoint four").code(2).stderr(contains("--checkpoint"));
    assert_eq!(read("one"), read("two"));
}

#[test]
fn bad_files_are_named() {
    let refused =
        |arguments: &[&str], cause| oshihiki(arguments).assert().code(2).stderr(contains(cause));
    refused(&["train", "--check", "--weights", GAME], "not a weights file");
    refused(&["train", "--check", "--rules", "wrc"], "--logs");
    refused(&["train", "--check", "--games", "10", "--rules", "wrc"], "--rules");
    refused(&["train", "--check", "--games", "10", "--encoding", "sjis"], "--encoding");
    refused(&["train", "--out", "no/such/folder/w.json"], "cannot write no/such/folder");
    refused(
        &["train", "--check", "--logs", "fixtures/transcript-v1.jsonl"],
        "no game shows all four hands",
    );
    refused(
        &["review", GAME, "--seat", "0", "--policy", "greedy", "--weights", GAME],
        "only full and fast use weights",
    );
}
