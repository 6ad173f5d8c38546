//! `oshihiki train`, and the weights that it writes.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use predicates::str::contains;
use serde_json::Value;
use tempfile::tempdir;

const GAME: &str = "fixtures/review.mjson";

fn oshihiki(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_oshihiki"));
    command.args(arguments);
    command
}

/// One round of self-play in `folder`.
fn train(folder: &Path, arguments: &str) -> Assert {
    oshihiki(&["train", "--rounds", "1"]).args(arguments.split(' ')).current_dir(folder).assert()
}

/// For each prediction, the share of the squared error that `weights` remove in [`GAME`].
fn skills(weights: &Path) -> BTreeMap<String, f64> {
    let mut check = oshihiki(&["train", "--logs", GAME, "--check", "--json", "--weights"]);
    let run = check.arg(weights).assert().success();
    let rows = serde_json::Deserializer::from_slice(&run.get_output().stdout).into_iter::<Value>();
    let skill = |row: Value| Some((row["prediction"].as_str()?.into(), row["skill"].as_f64()?));
    rows.map(Result::unwrap).filter_map(skill).collect()
}

fn games_in(weights: &Path) -> Value {
    let header = header_of(weights);
    header["__metadata__"]["oshihiki"].as_str().unwrap().parse::<Value>().unwrap()["games"].take()
}

/// That of a safetensors file, read as any tool would.
fn header_of(weights: &Path) -> Value {
    let bytes = fs::read(weights).unwrap();
    let (length, rest) = bytes.split_first_chunk().unwrap();
    serde_json::from_slice(&rest[..u64::from_le_bytes(*length) as usize]).unwrap()
}

#[test]
fn weights_fitted_to_a_log_predict_it_better_and_are_the_same_on_any_number_of_threads() {
    let folder = tempdir().unwrap();
    let [one, two] = ["1", "2"].map(|threads| {
        let path = folder.path().join(threads);
        let mut train = oshihiki(&["train", "--logs", GAME, "--out", path.to_str().unwrap()]);
        train.env("RAYON_NUM_THREADS", threads).assert().success().stdout(contains("too few"));
        path
    });
    assert!(fs::read(&one).unwrap() == fs::read(two).unwrap());
    let (before, after) = (skills(Path::new("shipped")), skills(&one));
    for prediction in ["waits on a tile", "mangan ron", "can ron", "tile is in the wall"] {
        assert!(after[prediction] > before[prediction], "{prediction}: {before:?} {after:?}");
    }
}

#[test]
fn a_check_reports_each_prediction_and_the_agreement() {
    let run = oshihiki(&["train", "--logs", GAME, "--check", "--json"]).assert().success();
    let lines = str::from_utf8(&run.get_output().stdout).unwrap().lines();
    let rows: Vec<Value> = lines.map(|line| serde_json::from_str(line).unwrap()).collect();
    let row = |name: &str| rows.iter().find(|row| row["prediction"] == name).unwrap();
    assert!(row("tile is in the wall")["skill"].as_f64().unwrap() > 0.0);
    assert!(row("same discard")["actual"].as_f64().unwrap() > 0.3);
    let costs = |name: &str| rows.iter().find(|row| row["costs"] == name).unwrap();
    let forks = |names: &[&str]| -> u64 {
        let groups = rows.iter().filter(|row| names.iter().any(|name| row["costs"] == *name));
        groups.map(|row| row["forks"].as_u64().unwrap()).sum()
    };
    let sizes = ["under 50", "50 to 250", "250 to 500", "500 to 1000", "over 1000"];
    assert!(forks(&sizes) > 50 && forks(&sizes) == forks(&["each hand"]));
    assert!((50.0..250.0).contains(&costs("50 to 250")["claimed"].as_f64().unwrap()));
    assert!(costs("far hand")["margin"].as_f64().unwrap() > 0.0);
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
    for (position, discard, danger) in
        [(far, "9m", 6.848_515e-7), (near, "1m", 3.541_725e-4), (threatened, "7s", 0.038_801_5)]
    {
        assert_figure(&row(position, discard), "danger", danger);
    }
    assert_eq!(first_line(&format!("discard {near}"))["candidates"][0]["discard"], "1m");
    assert!(first_line("review - --seat 0")["best"]["placement"].is_f64());
}

#[test]
fn training_from_version_1_keeps_the_nets_that_have_no_job() {
    const STORED: &str = "fixtures/weights-v1.json";
    let folder = tempfile::tempdir().unwrap();
    let (before, out) = (std::fs::read(STORED).unwrap(), folder.path().join("new.json"));
    let mut train = oshihiki(&["train", "--logs", GAME, "--weights", STORED, "--out"]);
    train.arg(&out).assert().success().stderr(contains("with the shipped judge"));
    let [stored, trained] = [serde_json::from_slice(&before).unwrap(), header_of(&out)];
    for net in ["future", "gain", "outcome"] {
        let rows = stored["models"][net]["inputs"].as_array().unwrap().len();
        assert_eq!(trained[format!("retired.{net}.inputs")]["shape"][0], rows);
    }
    assert!(std::fs::read(STORED).unwrap() == before);
}

#[test]
fn self_play_from_nothing_learns_to_read_a_game_that_it_never_saw() {
    let folder = tempdir().unwrap();
    let (here, weights) = (folder.path(), folder.path().join("weights"));
    train(here, "--games 10 --out weights --checkpoint run --plot curve.svg")
        .success()
        .stderr(contains("against the earlier weights"))
        .stdout(contains("can ron"));
    assert!(fs::read(here.join("curve.svg")).unwrap().starts_with(b"<svg"));
    let early = skills(&weights);
    train(here, "--games 42 --out weights --checkpoint run")
        .success()
        .stderr(contains("Going on from run, after 10 games"));
    let later = skills(&weights);
    // The squared error, as a share of that of always guessing the mean.
    let [before, after] = [&early, &later].map(|skills| 1.0 - skills["waits on a tile"]);
    assert!(after < before / 2.0, "from {before} to {after}");
    // Only four of these are ready, which is too few to tell a good reader from the mean.
    let [before, after] = [&early, &later].map(|skills| 1.0 - skills["can ron"]);
    assert!(before > 1.0 && after < before / 10.0, "from {before} to {after}");
}

#[test]
fn weights_are_replaced_only_by_their_own_run_which_resumes_in_place() {
    let folder = tempdir().unwrap();
    let here = folder.path();
    let (mine, shipped) =
        (here.join("mine"), include_bytes!("../src/model/weights/shipped.safetensors"));
    for name in ["mine", "good"] {
        fs::write(here.join(name), shipped).unwrap();
    }
    let first = games_in(&mine).as_u64().unwrap();
    let in_place = |games| {
        train(here, &format!("--weights mine --out ./mine --checkpoint run --games {games}"))
    };
    in_place(10).success();
    let after_ten = fs::read(&mine).unwrap();
    in_place(11).success().stderr(contains("after 10 games"));
    assert_eq!(games_in(&mine), first + 11);
    let after_eleven = fs::read(&mine).unwrap();
    // As after a kill between the checkpoint and the weights, at the second gate and at the first.
    for stale in [after_ten, shipped.into()] {
        fs::write(&mine, stale).unwrap();
        in_place(11).success().stderr(contains("after 11 games"));
        assert!(fs::read(&mine).unwrap() == after_eleven);
    }

    for (arguments, reason) in [
        ("--out good", "good exists"),
        ("--out good --weights mine", "good exists"),
        ("--out good --weights shipped --checkpoint run", "good exists"),
        ("--out new --weights mine --checkpoint run", "another --seed, --rules or --weights"),
        (
            "--out mine --weights mine --checkpoint run --seed 2",
            "another --seed, --rules or --weights",
        ),
        ("--out new --checkpoint good", "not a checkpoint"),
    ] {
        train(here, &format!("--games 11 {arguments}")).code(2).stderr(contains(reason));
    }
    in_place(10).code(2).stderr(contains("already played 11 games"));
    let mut adapt = oshihiki(&["train", "--logs", GAME, "--out"]);
    adapt.arg(here.join("good")).assert().code(2).stderr(contains("good exists"));
    assert!(fs::read(here.join("good")).unwrap() == shipped);
    assert!(fs::read(&mine).unwrap() == after_eleven);
}

/// The fixture is what release 0.1.0 wrote after 32 games, with every net's numbers set to zero.
#[test]
fn a_checkpoint_of_version_1_resumes_from_its_start_and_in_place() {
    let packed = &include_bytes!("../fixtures/checkpoint-v1.json.gz")[..];
    let checkpoint = std::io::read_to_string(flate2::read::GzDecoder::new(packed)).unwrap();
    let weights = checkpoint.parse::<Value>().unwrap()["passed"].to_string();
    for (arguments, games) in [("--out mine", 33), ("--weights mine --out mine", 32)] {
        let folder = tempdir().unwrap();
        let here = folder.path();
        fs::write(here.join("mine.checkpoint"), &checkpoint).unwrap();
        fs::write(here.join("mine"), &weights).unwrap();
        train(here, &format!("{arguments} --games {games}"))
            .success()
            .stderr(contains("after 32 games"));
        assert_eq!(games_in(&here.join("mine")), games);
        assert_eq!(fs::read_dir(here).unwrap().count(), 1);
    }
}

#[test]
fn bad_files_are_named() {
    let refused =
        |arguments: &[&str], cause| oshihiki(arguments).assert().code(2).stderr(contains(cause));
    refused(&["train", "--check", "--weights", GAME], "not a weights file");
    refused(&["train", "--out", "no/such/folder/w.json"], "cannot write no/such/folder");
    refused(
        &["train", "--check", "--logs", "fixtures/transcript-v1.jsonl"],
        "no four-player game shows every hand",
    );
    refused(
        &["review", GAME, "--seat", "0", "--policy", "greedy", "--weights", GAME],
        "only full and fast use weights",
    );
}

#[test]
fn self_play_learns_the_three_player_game_and_its_weights_play_no_other() {
    let folder = tempdir().unwrap();
    let three = "--out three --games 12 --weights shipped --rules tenhou-sanma";
    train(folder.path(), three).success();
    let header = header_of(&folder.path().join("three"));
    assert!(header["__metadata__"]["oshihiki"].as_str().unwrap().contains(r#""players":3"#));
    let arena = |rules| {
        let arguments = ["arena", "fast:weights=three", "greedy", "--games", "3", "--rules", rules];
        oshihiki(&arguments).current_dir(&folder).assert()
    };
    arena("tenhou-sanma,length=one").success();
    arena("tenhou").code(2).stderr(contains("weights for three-player games"));
    let in_place = "--out three --games 12 --weights three --rules tenhou";
    train(folder.path(), in_place).code(2).stderr(contains("another --out"));
}
