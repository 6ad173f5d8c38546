use predicates::str::contains;
use serde_json::json;

use super::{GAME, OPENING, json_lines, run, stdout};

#[test]
fn a_game_is_told_turn_by_turn() {
    let told = run("replay -", OPENING).success().stderr(contains("stops before the end"));
    let words = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    let lines: Vec<_> = stdout(&told).lines().map(words).collect();
    for expected in [
        "1 bob South, 25000 points 23467m22567p9s77z",
        "1 1 bob pon 777z, discard 9s 23467m22567p",
        "1 2 cat draw, riichi, discard 4z'",
        "2 1 bob draw 4z, discard 6m 2347m22567p4z",
    ] {
        assert!(lines.iter().any(|line| line == expected), "{expected} is not in {lines:#?}");
    }
}

#[test]
fn every_win_is_told_with_its_value() {
    let told = run("replay -", GAME).success().stderr("");
    let wins = GAME.matches(r#""hora""#).count();
    assert_eq!(stdout(&told).matches(" wins by ").count(), wins);
    let values = stdout(&told).lines().filter(|line| line.starts_with("  ") && line.contains(": "));
    assert_eq!(values.count(), wins);
}

#[test]
fn at_shows_the_table_and_the_decision() {
    run("replay - --at e1.1:2 --policy simple", OPENING)
        .success()
        .stdout(contains("river  [7z] 3z\n"))
        .stdout(contains(
            "right  cat (seat 2, West) 24000, riichi\n  hand   hidden\n  river  4z'!\n",
        ))
        .stdout(contains("hand   23467m22567p +4z, pon 777z\n"))
        .stdout(contains(">  discard 6m"));
}

#[test]
fn at_gives_one_object_of_json() {
    let lines = json_lines(stdout(&run("replay - --at E1.1:1 --json", OPENING).success()));
    let [moment] = &lines[..] else { panic!("{lines:?}") };
    assert_eq!(moment["played"]["move"], "pon 777z, discard 9s");
    assert_eq!(moment["board"]["offer"], json!({"seat": 0, "tile": "C", "discarded": true}));
    assert_eq!(moment["board"]["dora"], json!(["1p"]));
    assert_eq!(moment["board"]["players"][0]["hand"], json!(null));
}

#[test]
fn a_wrong_moment_seat_or_game_says_what_there_is() {
    for (arguments, message) in [
        ("--at E1:1", "the game has no hand E1; it has E1.1"),
        ("--at E1.1:9", "in that hand it has E1.1:1, E1.1:2"),
        ("--at 7", "such as S3:7"),
        ("--seat cat", "hides the tiles of seat 2; try --seat 1"),
        ("--seat 4", "not one of 0 (ann), 1 (bob), 2 (cat), 3 (dan)"),
        ("--game 2", "there is no game 2: the log holds 1"),
        ("--step", "needs a terminal"),
    ] {
        run(&format!("replay - {arguments}"), OPENING).code(2).stdout("").stderr(contains(message));
    }
}

#[test]
fn every_game_of_a_log_is_shown_unless_one_is_chosen() {
    let log = format!("{GAME}{OPENING}");
    let first_names = |arguments: &str| {
        let lines = json_lines(stdout(&run(arguments, &log).success()));
        let games = lines.iter().filter(|line| line["type"] == "game");
        games.map(|game| game["names"][0].clone()).collect::<Vec<_>>()
    };
    assert_eq!(first_names("replay - --json --policy greedy").len(), 2);
    assert_eq!(first_names("replay - --json --policy greedy --game 2"), ["ann"]);
}

#[test]
fn an_impossible_event_is_named_after_what_came_before_it() {
    let log = OPENING.replace(r#""actor":1,"pai":"6m""#, r#""actor":1,"pai":"8s""#);
    run("replay -", &log).code(2).stdout(contains("pon 777z")).stderr(contains("stdin:16: "));
}

/// The opening up to seat 1's draw, as a transcript in which it then decided this.
fn transcript(discard: &str, fallback: Option<&str>) -> String {
    let header =
        json!({"format": "oshihiki-transcript", "version": 1, "player": "greedy", "seat": 1});
    let received = OPENING.lines().take(15).map(|message| format!("{{\"in\":{message}}}\n"));
    let played = json!({"type": "dahai", "actor": 1, "pai": discard, "tsumogiri": discard == "N"});
    let decision = json!({"played": played, "micros": 1, "fallback": fallback, "candidates": []});
    format!("{header}\n{}{}\n", received.collect::<String>(), json!({"decision": decision}))
}

#[test]
fn a_transcripts_decisions_are_recomputed() {
    run("replay -", &transcript("N", None)).success().stdout(contains("with greedy: none differs"));
    run("replay -", &transcript("6m", None))
        .code(1)
        .stdout(contains("line 17, E1.1:2: recorded discard 6m, now discard N"));
    let explained = run("replay - --json", &transcript("6m", Some("deadline"))).success();
    let report = json_lines(stdout(&explained)).pop().unwrap();
    assert_eq!(report["differences"][0]["note"], "deadline");
    run("replay - --at E1.1:2", &transcript("6m", Some("deadline")))
        .stdout(contains("The transcript has discard 6m on line 17 (deadline)."));
}

#[test]
fn a_transcript_of_another_release_says_that_the_player_has_changed() {
    let by = |release: &str, discard| {
        let program = format!(r#""program":"oshihiki {release}","player""#);
        transcript(discard, None).replacen(r#""player""#, &program, 1)
    };
    let changed = || contains("The player has changed: oshihiki 0.1.0 played this game");
    run("replay -", &by("0.1.0", "6m")).success().stdout(contains("1 differs")).stdout(changed());
    let report = json_lines(stdout(&run("replay - --json", &by("0.1.0", "6m")).success())).pop();
    assert_eq!(report.unwrap()["player_changed"], true);
    assert!(!stdout(&run("replay -", &by("0.1.0", "N")).success()).contains("changed"));
    run("replay -", &by(env!("CARGO_PKG_VERSION"), "6m")).code(1).stderr(contains("differ"));
}
