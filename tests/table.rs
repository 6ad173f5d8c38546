//! `discard` with a whole table.

use assert_cmd::Command;
use predicates::str::contains;
use serde_json::{Value, json};

/// Third in South 4, 3,400 behind second, and ready on 1-4s with no yaku but riichi or pinfu.
const LAST_HAND: &str =
    "123456m789p23s99s1z --round S --kyoku 4 --wind S --turn 8 --scores 33000,24000,27400,15600";

fn discard(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_oshihiki"));
    command.arg("discard").args(arguments.split(' ')).env("LC_ALL", "C");
    command
}

fn text(arguments: &str) -> String {
    String::from_utf8(discard(arguments).assert().success().get_output().stdout.clone()).unwrap()
}

fn answer(arguments: &str) -> Value {
    text(&format!("{arguments} --json")).parse().unwrap()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn with_scores_the_places_add_up_to_the_placement() {
    for (prizes, pay) in [
        ("90/30/-30/-90", [90.0, 30.0, -30.0, -90.0]),
        ("tenhou-phoenix-7", [90.0, 45.0, 0.0, -135.0]),
    ] {
        let best = &answer(&format!("{LAST_HAND} --prizes {prizes}"))["candidates"][0];
        let places = Vec::from_iter(best["places"].as_array().unwrap().iter().map(number));
        let expected: f64 = places.iter().zip(pay).map(|(chance, prize)| chance * prize).sum();
        assert!((places.iter().sum::<f64>() - 1.0).abs() < 1e-3, "{best}");
        // Ten thousand points count for one placement point, to settle ties.
        let expected = expected + number(&best["points"]) / 10_000.0;
        assert!((expected - number(&best["placement"])).abs() < 0.1, "{best}");
    }
}

#[test]
fn the_last_hand_says_what_each_place_needs() {
    let words = |arguments: &str| text(arguments).split_whitespace().collect::<Vec<_>>().join(" ");
    // A tie with the West seat is ours, since we sat down first. Off the leader, 3,600 would leave
    // nobody with 30,000, and so not end the game.
    assert!(words(LAST_HAND).contains("2nd 700/1300 6400 3600 2000"), "{}", text(LAST_HAND));
    assert!(words(&format!("{LAST_HAND} --honba 2")).contains("2nd 600/1200 5800 2900 1300"));
}

#[test]
fn an_offer_is_answered_with_a_call_or_a_pass() {
    let answer = answer("23406m067p2s3377z --offer across=7z --dora 3s --wind S --turn 9");
    assert_eq!(
        (&answer["candidates"][0]["action"], &answer["candidates"][0]["discard"]),
        (&json!("pon"), &json!("2s"))
    );
    assert!(answer["candidates"].as_array().unwrap().iter().any(|it| it["action"] == "pass"));
}

#[test]
fn an_impossible_table_names_the_tile_or_the_flag() {
    for (flags, message) in [
        ("--river left=111z", "a fifth copy of E"),
        ("--river up=1m", "in --river: expected left=TILES"),
        ("--river left=1m*2m*", "in --river"),
        ("--open left=124m", "in --open: 124m is not a run"),
        ("--offer left=1m", "in --offer"),
        ("--scores 1,2,3", "in --scores"),
        ("--kyoku 5", "--kyoku"),
        ("--prizes tenhou-phoenix-11", "tenhou-ROOM-DAN"),
    ] {
        discard(&format!("123m456p789s11223z {flags}")).assert().code(2).stderr(contains(message));
    }
}

#[test]
fn play_outs_follow_their_seed_and_see_a_real_gap() {
    let ask = |seed| {
        answer(&format!(
            "123456m789p23s99s1z --turn 6 --river left=4z9m5p* --simulate 60 --seed {seed}"
        ))
    };
    let (first, again, other) = (ask(1), ask(1), ask(2));
    assert!(first == again && first["candidates"] != other["candidates"]);
    let results = Vec::from_iter(
        first["candidates"].as_array().unwrap().iter().filter_map(|it| it.get("simulated")),
    );
    assert_eq!((results.len(), &results[0]["play_outs"]), (3, &json!(60)));
    // The third move breaks the tenpai.
    assert!(number(&results[0]["win_ci95"][0]) > number(&results[2]["win"]));
}

#[test]
fn dama_is_worth_what_it_pays() {
    let answer = answer("123456m789p23s99s1z --wind S --turn 6");
    let dama = answer["candidates"]
        .as_array()
        .unwrap()
        .iter()
        .find(|it| it["discard"] == "E" && it["riichi"] == false);
    assert!((1000.0..1600.0).contains(&number(&dama.unwrap()["mean_win"])), "{answer}");
}

#[test]
fn the_points_of_a_dama_that_could_improve_follow_from_its_wins() {
    for turn in 1..=6 {
        let answer = answer(&format!("13456m34588p3456s --turn {turn}"));
        let rows = answer["candidates"].as_array().unwrap().iter();
        let dama = Vec::from_iter(rows.filter(|it| it["shanten"] == 0 && it["riichi"] == false));
        assert_eq!(dama.len(), 2);
        for row in dama {
            // The other endings cost a dealer something, but never this much so early.
            let cost = number(&row["win"]) * number(&row["mean_win"]) - number(&row["points"]);
            assert!((-300.0..2000.0).contains(&cost), "turn {turn}: {row}");
        }
    }
}

#[test]
fn japanese_has_no_english_and_its_columns_line_up() {
    let text = text(&format!("{LAST_HAND} --lang ja"));
    let words = text.split(|letter: char| !letter.is_ascii_alphabetic()).filter(|it| it.len() > 2);
    assert_eq!(Vec::from_iter(words), [""; 0], "{text}");
    let rows = text.lines().skip_while(|line| !line.contains("受け入れ")).take(4);
    let widths = Vec::from_iter(
        rows.map(|row| console::measure_text_width(row.rsplit_once("  ").unwrap().0.trim_end())),
    );
    assert!(widths.len() == 4 && widths.iter().all(|&it| it == widths[0]), "{text}");
    discard("11111m").env("LC_ALL", "ja_JP.UTF-8").assert().code(2).stderr(contains("5枚目"));
}

#[test]
fn a_yakuman_is_taken_in_discard_review_and_play() {
    let ron = answer("19m19p19s1234567z --wind W --turn 12 --offer right=6z");
    let [win, pass] = &ron["candidates"].as_array().unwrap()[..] else { panic!("{ron}") };
    assert_eq!((&win["action"], number(&win["points"])), (&json!("win"), 32_000.0));
    assert!(number(&pass["points"]) <= 32_000.0 && number(&pass["mean_win"]) == 32_000.0);

    for policy in ["full", "fast"] {
        let last_line = |arguments: &str, skipped: usize| -> Value {
            let mut command = Command::new(env!("CARGO_BIN_EXE_oshihiki"));
            command.args(arguments.split(' ')).args(["--policy", policy]);
            let run = command.pipe_stdin("fixtures/yakuman-ron-feed.jsonl").unwrap().output();
            let printed = String::from_utf8(run.unwrap().stdout).unwrap();
            printed.lines().nth_back(skipped).unwrap().parse().unwrap()
        };
        assert_eq!(last_line("play --stdio --no-log", 0)["type"], "hora");
        let verdict = last_line("review fixtures/yakuman-ron.json --seat 1 --json", 1);
        assert_eq!([&verdict["played"]["action"], &verdict["grade"]], ["win", "agreed"]);
    }
}

#[test]
fn rivers_that_were_not_given_earn_no_nagashi_mangan() {
    let played_out = |arguments: &str| {
        let answer = answer(&format!("234567m34p2349s11z --simulate 60 {arguments}"));
        let rows = answer["candidates"].as_array().unwrap().iter();
        Vec::from_iter(rows.filter_map(|row| row.get("simulated").cloned()))
    };
    assert_eq!(played_out("--turn 15"), played_out("--turn 15 --rules nagashi=off"));
    // With no tile left to draw, a noten hand pays at most 3,000, or now and then deals in.
    let last = played_out("--wall 0");
    assert!((0.0..3000.0).contains(&number(&last[0]["points"])), "{last:?}");
    assert!((-3000.0..0.0).contains(&number(&last[2]["points"])), "{last:?}");
}
