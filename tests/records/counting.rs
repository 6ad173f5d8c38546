//! Copies, cut-off games, faults and dates, in the commands that sum up many logs.

use std::fs;

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};

use super::*;

const SOUL: &str = include_str!("../../fixtures/formats/soul.json");
const STATS: &[&str] = &["stats", "--player", "Aoi", "--json"];
const LEAKS: &[&str] = &["leaks", "--player", "Aoi", "--policy", "fast", "--json"];

/// Runs a command on a folder of these files.
fn on_files(arguments: &[&str], files: &[(&str, &str)]) -> Assert {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, log)| fs::write(folder.path().join(name), log).unwrap());
    let names = files.iter().map(|(name, _)| name);
    oshihiki(arguments).args(names).current_dir(&folder).assert().success()
}

fn answer(arguments: &[&str], files: &[(&str, &str)]) -> Value {
    stdout(&on_files(arguments, files)).lines().last().unwrap().parse().unwrap()
}

fn pick(answer: &Value, keys: &str) -> Value {
    keys.split(' ').map(|key| answer[key].clone()).collect()
}

/// The fixture up to the middle of its second hand.
fn cut_off() -> String {
    MJAI.split_inclusive('\n').take(45).collect()
}

/// The fixture with 50,000 more for its first win, and every later score to match.
fn raised() -> String {
    let log = edited(&converted(MJAI), "[-7700,8700", "[-7700,58700");
    log.replace(",32700,", ",82700,").replace(",80700,", ",130700,")
}

#[test]
fn a_game_counts_once_whichever_copy_comes_first() {
    let (cut, raised) = (cut_off(), raised());
    let mut files = [("cut", &*cut), ("raised", &raised), ("xml", XML), ("json", JSON)];
    for (arguments, keys) in
        [(STATS, "games hands places score mean_loss"), (LEAKS, "games decisions cost by_turn")]
    {
        let alone = answer(arguments, &[("xml", XML)]);
        for _ in 0..files.len() {
            files.rotate_left(1);
            let merged = answer(arguments, &files);
            assert_eq!(pick(&merged, keys), pick(&alone, keys));
            assert_eq!(pick(&merged, "games copies cut_off faulty_logs"), json!([1, 3, [], 1]));
        }
    }
    on_files(&["stats"], &files)
        .stderr(contains("merged 3 duplicates").and(contains("stops").not()));
    on_files(&LEAKS[..5], &files).stdout(contains("Merged 3 duplicates"));
}

#[test]
fn a_whole_copy_takes_the_room_of_a_cut_off_one() {
    let with_room = stdout(&on(&["convert"], SOUL).success());
    let cut: String = with_room.split_inclusive('\n').take(45).collect();
    let keys = "games decisions cost";
    let expected = pick(&answer(LEAKS, &[("soul", SOUL)]), keys);
    assert_ne!(pick(&answer(LEAKS, &[("whole", MJAI)]), keys), expected);
    for files in [[("cut", &*cut), ("whole", MJAI)], [("whole", MJAI), ("cut", &cut)]] {
        assert_eq!(pick(&answer(LEAKS, &files), keys), expected);
    }
}

#[test]
fn two_seats_views_are_one_game() {
    let view = |seat: usize| {
        let hide = |line: &str| {
            let mut event: Value = line.replace("Chie", "Aoi").parse().unwrap();
            if event["type"] == "start_kyoku" {
                for other in (0..4).filter(|&other| other != seat) {
                    event["tehais"][other] = json!(vec!["?"; 13]);
                }
            } else if event["type"] == "tsumo" && event["actor"] != seat {
                event["pai"] = "?".into();
            }
            format!("{event}\n")
        };
        MJAI.lines().map(hide).collect::<String>()
    };
    let (views, whole) = ([view(0), view(2)], MJAI.replace("Chie", "Aoi"));
    for (arguments, keys) in [(STATS, "games hands places"), (LEAKS, "games decisions cost")] {
        let of_views = answer(arguments, &[("east", &views[0]), ("west", &views[1])]);
        assert_eq!(pick(&of_views, keys), pick(&answer(arguments, &[("whole", &whole)]), keys));
    }
}

#[test]
fn a_cut_off_game_is_named_and_gives_no_place() {
    let cut = cut_off();
    let (files, named) = ([("cut", &*cut)], json!([{ "file": "cut", "game": 1 }]));
    let stats = answer(STATS, &files);
    assert_eq!(pick(&stats, "games hands placement cut_off"), json!([0, 1, null, named]));
    let leaks = answer(LEAKS, &files);
    assert_eq!(leaks["cut_off"], named);
    assert_eq!(pick(&leaks["trend"][0], "finished place"), json!([false, null]));
    let review = ["review", "--policy", "greedy", "--json"];
    assert_eq!(answer(&review, &files)["finished"], false);
    for arguments in [STATS, LEAKS, &review] {
        on_files(arguments, &files).stderr(contains("cut: the log stops before the end"));
    }
    on_files(&review[..3], &files).stdout(contains("The log stops before the end"));
    on_files(&["replay"], &files).stdout(contains("not the final places"));

    // Its final scores may come before the cut.
    let early = edited(JSON, r#""log""#, r#""sc":[-30700,-80,80700,90,25000,5,25000,-15],"log""#);
    let early = &early[..early.rfind("[[1,0,0]").unwrap() + 20];
    assert_eq!(pick(&answer(STATS, &[("early", early)]), "games hands"), json!([0, 1]));
}

#[test]
fn a_fault_is_told_as_the_check_tells_it_and_stays_out_of_the_averages() {
    let raised = raised();
    let checked = stdout(&on(&["replay", "--check"], raised.clone()).code(1));
    let line = checked.lines().next().unwrap().replace("stdin", "raised");
    assert!(line.contains("fault: East 1: ") && line.contains("58700"), "{line}");
    for arguments in [STATS, LEAKS, &["review", "--policy", "greedy", "--json"]] {
        on_files(&arguments[..arguments.len() - 1], &[("raised", &raised)]).stderr(contains(&line));
        let fault = &answer(arguments, &[("raised", &raised)])["faults"][0];
        assert_eq!(pick(fault, "file hand"), json!(["raised", "East 1"]));
        assert!(line.ends_with(fault["message"].as_str().unwrap()));
    }
    let winner = answer(&["stats", "--json", "--player", "東 <b>"], &[("raised", &raised)]);
    assert_eq!(pick(&winner, "games hands score mean_win"), json!([0, 1, null, 48000.0]));
    assert_eq!(answer(LEAKS, &[("raised", &raised)])["trend"][0]["place"], Value::Null);
}

#[test]
fn the_trend_goes_by_date_and_then_by_natural_names_even_after_conversion() {
    let names =
        ["game10", "game2", "z-2030010121gm-0001-0000-0123abcd", "2031010121gm-0001-0000-0"];
    let logs = names.map(|name| MJAI.replace("Dai", name));
    let files = [0, 1, 2, 3].map(|index| (names[index], &*logs[index]));
    let joined = stdout(&on_files(&["convert"], &files));
    for files in [&files[..], &[("all", &*joined)]] {
        let trend = answer(LEAKS, files)["trend"].take();
        let order = trend.as_array().unwrap().iter().map(|game| &game["origin"]["file"]);
        assert!(order.eq(&[names[2], names[3], "game2", "game10"]), "{trend}");
        assert_eq!(trend[0]["date"], "2030-01-01T21:00:00+09:00");
    }
}
