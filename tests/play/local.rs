//! Bare `play`, and the arguments.

use super::support::*;

const LOCAL: &str = "--opponents greedy --length east";

#[test]
fn a_game_shows_each_hand_and_the_standings_and_repeats_with_its_seed() {
    let folder = Folder::new();
    let out = folder.run(&format!("{LOCAL} --seed 3")).clean();
    let transcript = &folder.transcripts()[0];
    let ends =
        |message: &&&serde_json::Value| message["type"] == "hora" || message["type"] == "ryukyoku";
    let titles = out.lines().filter(|line| line.starts_with("East") || line.starts_with("South"));
    assert_eq!(titles.count(), entries(transcript, "in").iter().filter(ends).count());
    let standings = out.lines().skip_while(|line| !line.starts_with("place")).skip(1).take(4);
    let score = |line: &str| line.split(' ').next_back().unwrap().parse::<i32>().unwrap();
    assert_eq!(standings.map(score).sum::<i32>(), 100_000);
    assert_eq!(transcript[0]["player"], PLAYER);
    assert_eq!(transcript[0]["seat"], entries(transcript, "in")[1]["id"]);

    let again = folder.run(&format!("{LOCAL} --seed 3 --no-log")).clean();
    assert!(out.starts_with(&again), "{again}");
    assert_eq!(folder.transcripts().len(), 1);
}

#[test]
fn a_series_keeps_running_standings() {
    let folder = Folder::new();
    let games = json_lines(&folder.run(&format!("{LOCAL} --games 3 --json")).clean());
    let total: f64 = games.iter().map(|game| game["place"].as_f64().unwrap()).sum();
    assert!((games[2]["placement"].as_f64().unwrap() - total / 3.0).abs() < 1e-9);
    assert_eq!((games.len(), folder.transcripts().len()), (3, 3));
}

#[test]
fn an_unwritable_log_folder_costs_only_the_transcript() {
    let folder = Folder::new();
    std::fs::write(folder.0.path().join("logs"), "a file").unwrap();
    let run = folder.run(LOCAL);
    run.ends(0, "cannot write the transcript to logs");
    assert!(run.err.lines().count() == 1 && run.out.contains("place"), "{run:?}");
}

#[test]
fn bad_arguments_are_named() {
    for (args, message) in [
        ("localhost:11600", "has no scheme; expected mjsonp://"),
        ("--games 0", "a number from 1, or `forever`"),
        ("--stdio --seat 4", "not in 0..=3"),
        ("--seat 1", "--stdio"),
        ("--meta --seed 1", "--meta"),
        ("--time-limit 0", "expected seconds"),
        ("ws://127.0.0.1:0 --token-file missing", "cannot read the token file"),
    ] {
        Folder::new().run(args).ends(2, message);
    }
}

#[test]
fn a_transcript_of_the_first_version_still_opens() {
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/transcript-v1.jsonl");
    assert!(replay(fixture.as_ref()).contains("riichi"));
}
