use serde_json::{Value, json};

use super::*;

fn report(log: String, status: i32) -> Value {
    stdout(&on(&["replay", "--check", "--json"], log).code(status)).parse().unwrap()
}

/// The only fault in `log` is on `line` and says `message`.
fn assert_fault(log: String, line: usize, message: &str) {
    let report = report(log, 1);
    let [fault] = &report["faults"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!((&fault["file"], &fault["line"]), (&json!("stdin"), &json!(line)), "{fault}");
    assert!(fault["message"].as_str().unwrap().contains(message), "{fault}");
}

/// Seat 1 draws and throws `tile` on its first turn.
fn with_first_discard(tile: &str) -> String {
    MJAI.replacen(r#""actor":1,"pai":"9p""#, &format!(r#""actor":1,"pai":"{tile}""#), 2)
}

#[test]
fn the_fixtures_are_clean() {
    let run = oshihiki(&["replay", "--check", "--json", FOLDER]).assert().success();
    let report: Value = stdout(&run).parse().unwrap();
    let keys = ["files", "hands", "wins", "skipped", "faults", "notes"];
    assert_eq!(json!(keys.map(|key| &report[key])), json!([3, 6, 6, 0, [], []]));
}

#[test]
fn a_changed_payment_is_a_fault_in_every_format() {
    let message = "pays [-8000, 9000, 0, 0], but the rules give [-7700, 8700, 0, 0]";
    assert_fault(edited(MJAI, "-7700,8700", "-8000,9000"), 27, message);
    assert_fault(edited(JSON, "-7700,8700", "-8000,9000"), 1, message);
    assert_fault(edited(XML, "250,-77,240,87", "250,-80,240,90"), 1, message);
}

#[test]
fn a_tile_not_held_is_a_fault() {
    let log = edited(MJAI, r#""pai":"1p""#, r#""pai":"4s""#);
    assert_fault(log, 4, "seat 0 plays 4s without holding it");
}

#[test]
fn a_furiten_win_is_a_fault() {
    assert_fault(with_first_discard("5s"), 27, "seat 1 wins by ron while furiten");
    let passed = MJAI.replacen(r#""actor":2,"pai":"8p""#, r#""actor":2,"pai":"2s""#, 2);
    assert_fault(passed, 27, "seat 1 wins by ron while furiten");
}

#[test]
fn other_broken_rules_are_faults() {
    let cases = [
        (r#""actor":3,"pai":"7p""#, r#""actor":3,"pai":"9s""#, 17, "a fifth copy of 9s"),
        (r#""tsumo","actor":2"#, r#""tsumo","actor":3"#, 7, "seat 3 cannot draw"),
        (r#""hora","actor":1,"target":0"#, r#""hora","actor":1,"target":2"#, 27, "from seat 2"),
        ("17300,32700,25000", "17300,32600,25100", 29, "the payments give [17300, 32700,"),
        (r#""kyoku":2,"honba":0"#, r#""kyoku":2,"honba":1"#, 29, "the hand due is East 2 with 0"),
        (r#""end_game""#, r#""end_game","scores":[0,0,0,0]"#, MJAI.lines().count(), "final"),
    ];
    for (old, new, line, message) in cases {
        let faults = report(edited(MJAI, old, new), 1)["faults"].take();
        assert_eq!(faults[0]["line"], line, "{faults}");
        assert!(faults[0]["message"].as_str().unwrap().contains(message), "{faults}");
    }
    let win = MJAI.lines().nth(26).unwrap();
    assert_fault(edited(MJAI, win, r#"{"type":"ryukyoku"}"#), 27, "cannot end in a draw");
    let riichi =
        edited(MJAI, r#"{"type":"dahai""#, "{\"type\":\"reach\",\"actor\":0}\n{\"type\":\"dahai\"");
    assert_eq!(report(riichi, 1)["faults"][0]["message"], "seat 0 declares riichi without tenpai");
}

#[test]
fn what_some_host_allows_is_a_note() {
    let first_turns = |log: &str| log.lines().take(14).map(|line| format!("{line}\n")).collect();
    let breaks_tenpai = edited(MJAI, r#""S","tsumogiri":true"#, r#""3m","tsumogiri":false"#);
    for (log, message) in [
        (with_first_discard("5sr"), "furiten on its own red five"),
        (first_turns(&breaks_tenpai), "breaks the tenpai of seat 1"),
    ] {
        let notes = report(log, 0)["notes"].take();
        assert!(notes[0]["message"].as_str().unwrap().contains(message), "{notes}");
    }
}

#[test]
fn a_chip_room_rounds_up_to_mangan() {
    let room = edited(XML, r#"type="1""#, r#"type="513""#);
    assert_fault(room, 1, "the rules give [-8000, 9000, 0, 0]");
}

#[test]
fn an_unreadable_file_is_listed_and_the_rest_are_still_checked() {
    let run = oshihiki(&["replay", "--check", "--json", "missing", FOLDER]).assert().code(2);
    let report: Value = stdout(&run).parse().unwrap();
    assert_eq!((&report["files"], &report["faults"][0]["file"]), (&json!(3), &json!("missing")));
}
