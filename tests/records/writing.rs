use std::fs;

use predicates::str::contains;
use serde_json::{Value, json};

use super::*;

/// The fixture with no payments and no scores, as some programs log.
fn bare() -> String {
    let events = MJAI.lines().map(|line| {
        let mut event: Value = line.parse().unwrap();
        event.as_object_mut().unwrap().retain(|key, _| key != "deltas" && key != "scores");
        format!("{event}\n")
    });
    events.collect()
}

#[test]
fn tenhou_json_is_written_as_tenhou_writes_it() {
    for log in [MJAI, XML, JSON, &bare()] {
        assert_eq!(written(&on(&["convert", "--to", "tenhou"], log).success()), JSON);
    }
}

#[test]
fn a_masked_log_cannot_become_tenhou_json() {
    let masked = edited(MJAI, r#""actor":3,"pai":"7p""#, r#""actor":3,"pai":"?""#);
    on(&["convert", "--to", "tenhou"], masked).code(2).stderr(contains("hides those of seat 3"));
}

#[test]
fn an_output_is_compressed_by_its_name_and_survives_a_failure() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.gz");
    oshihiki(&["convert", "-", "-o"]).arg(&file).write_stdin(XML).assert().success();
    oshihiki(&["convert", "missing", "-o"]).arg(&file).assert().code(2);
    let written = fs::read(&file).unwrap();
    assert!(written.starts_with(&[0x1f, 0x8b]));
    assert_eq!(converted(written), converted(MJAI));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
#[cfg(unix)]
fn no_command_writes_over_its_input() {
    let folder = tempfile::tempdir().unwrap();
    let weights = include_str!("../../fixtures/weights-v1.json");
    let files = [("game", XML), ("weights", weights)];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    fs::hard_link(folder.path().join("game"), folder.path().join("hard")).unwrap();
    std::os::unix::fs::symlink("weights", folder.path().join("chart.svg")).unwrap();
    for line in [
        "convert game -o game",
        "convert game -o hard",
        "convert . -o game",
        "convert - -o game < game",
        "convert game >> game",
        "review - --html game < hard",
        "review game --weights weights --html weights",
        "arena full:weights=weights greedy --plot chart.svg",
    ] {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("\"$0\" {line}"), env!("CARGO_BIN_EXE_oshihiki")]);
        shell.current_dir(&folder).assert().code(2).stderr(contains("would overwrite"));
        for (name, text) in files {
            assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text, "{line}");
        }
    }
}

#[test]
fn stats_count_each_player_and_work_out_missing_payments() {
    // The indicator of the second hand, which a yakuman wins, makes it another game.
    let another = edited(XML, "1,0,0,2,3,68", "1,0,0,2,3,20");
    let run = on(&["stats", "--json"], bare() + &another).success();
    let players: Vec<Value> = stdout(&run).lines().map(|line| line.parse().unwrap()).collect();
    let keys = "name games hands placement score win_rate deal_in_rate riichi_rate call_rate \
                mean_win mean_loss";
    let row =
        |index: usize| json!(keys.split(' ').map(|key| &players[index][key]).collect::<Vec<_>>());
    assert_eq!(row(0), json!(["東 <b>", 2, 4, 1.0, 80700.0, 1.0, 0.0, 0.5, 0.5, 28350.0, null]));
    assert_eq!(row(3), json!(["Aoi", 2, 4, 4.0, -30700.0, 0.0, 0.5, 0.0, 0.5, null, 7700.0]));
    let low = players[3]["intervals"]["deal_in_rate"][0].as_f64().unwrap();
    assert!((low - 0.15).abs() < 0.001, "Wilson's interval for 2 of 4");
}

#[test]
fn names_stay_text_and_csv_keeps_its_columns() {
    let log = edited(MJAI, "Aoi", r"=1\u001b[2J");
    let table = stdout(&on(&["stats"], log.clone()).success());
    assert!(table.contains(r"=1\u{1b}[2J") && !table.contains('\x1b'));
    let csv = stdout(&on(&["stats", "--csv"], log).success());
    assert!(csv.starts_with("player,games,hands,placement,placement_low,placement_high,score,"));
    assert!(csv.contains("\n'=1\\u{1b}[2J,1,2,4,,,-30700,"), "{csv}");
}
