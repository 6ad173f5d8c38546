use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::game::testing::dealt;
use crate::game::{Action, Board, DrawReason, Event, Length, Rules, Table};
use crate::policy::{PlayerSpec, play_out};
use crate::tiles::literal::{hand, tile};
use crate::tiles::{BySeat, Seat};

fn event(json: &Value) -> Event {
    match decode(&json.to_string()) {
        Ok(Message::Event(event)) => event,
        other => panic!("{json}: {other:?}"),
    }
}

fn watch_game(rules: Rules, seed: u64, watch: impl FnMut(&Event, &Table)) {
    let spec: PlayerSpec = "greedy:noise=0.2".parse().unwrap();
    let mut table = Table::new(rules.with_length(Length::East), seed);
    play_out(&mut table, &mut BySeat::from_fn(|_| spec.build()), watch).unwrap();
}

#[test]
fn events_actions_and_hints_read_back() {
    let check = |event: &Event, table: &Table| {
        for board in table.board(Seat::ALL[0]).players().seats().map(|seat| table.board(seat)) {
            let line = Outgoing::event_for(event, board).finish();
            let mut expected = event.seen_by(board.seat());
            if let Event::Win(win) = &mut expected {
                win.score = None;
            }
            assert_eq!(decode(&line), Ok(Message::Event(expected)), "{line}");
            let hints = Object::parse(&line).unwrap().hints().unwrap();
            for action in board.legal_actions() {
                let reply = Outgoing::reply(action, board).finish();
                assert_eq!(Object::parse(&reply).unwrap().to_action(board), Ok(action));
                assert!(hints.allows(action), "{action} after {line}");
            }
        }
    };
    for rules in [Rules::TENHOU, Rules::MAHJONG_SOUL_SANMA] {
        (0..10).for_each(|seed| watch_game(rules, seed, check));
    }
}

#[test]
fn errors_name_the_field_and_the_cause() {
    for (line, message) in [
        (r#"{"type":"dahai","actor":0}"#, r#""pai" is missing"#),
        (r#"{"actor":0}"#, r#""type" is missing"#),
        (r#"{"type":"reach","actor":4}"#, r#""actor": expected a seat from 0 to 3, found 4"#),
        (
            r#"{"type":"end_game","scores":[1,2]}"#,
            r#""scores": expected an item for each player, found 2"#,
        ),
        (
            r#"{"type":"chi","actor":1,"target":0,"pai":"1m","consumed":["1m","1m"]}"#,
            r#""consumed": pon 111m is sent as chi"#,
        ),
        (
            r#"{"type":"end_game","scores":[1,2,3,4,5]}"#,
            r#""scores": expected an item for each player, found 5"#,
        ),
        (
            r#"{"type":"end_game","scores":[1,2,3,4.5]}"#,
            r#""scores": expected a whole number within range, found 4.5"#,
        ),
        (
            r#"{"type":"dora","dora_marker":7}"#,
            r#""dora_marker": invalid type: integer `7`, expected a string"#,
        ),
        (r#"{"type":"start_game","num_players":2}"#, r#""num_players": 2 is not 3 or 4"#),
        (
            r#"{"type":"kita","actor":0,"pai":"E"}"#,
            r#""pai": only a north can be set aside, not E"#,
        ),
        (r#"{"type":"#, "not valid JSON: EOF while parsing a value at column 8"),
        (r#"["tsumo"]"#, "expected a JSON object"),
        (&"[".repeat(100), "JSON nested more than 32 deep"),
    ] {
        assert_eq!(decode(line).unwrap_err().to_string(), message);
    }
}

#[test]
fn unknown_types_and_keys_are_ignored_whatever_they_hold() {
    assert_eq!(decode(r#"{"type":"chat","actor":"me","pai":[]}"#), Ok(Message::Unknown));
    let draw = json!({"log": "[".repeat(99), "pai": "5mr", "actor": 1, "type": "tsumo", "fu": {}});
    assert_eq!(event(&draw), Event::Draw { seat: Seat::ALL[1], tile: Some(tile("0m")) });
}

#[test]
fn a_long_wrong_value_is_quoted_in_part() {
    let error = decode(&json!({"type": "reach", "actor": "x".repeat(9999)}).to_string());
    let error = error.unwrap_err().to_string();
    assert!(error.starts_with(r#""actor": invalid type: string "xxx"#) && error.len() < 200);
}

#[test]
fn a_value_is_the_same_however_json_spells_it() {
    let draw = Event::Draw { seat: Seat::ALL[2], tile: Some(tile("1z")) };
    let line = r#"{"type":"\u0074sumo","actor":2.0,"pai":"\u0045"}"#;
    assert_eq!(decode(line), Ok(Message::Event(draw)));
    let end = |scores: Value| event(&json!({"type": "end_game", "scores": scores}));
    assert_eq!(end(json!([-100.0, 0.0, 1e5, 100.0])), end(json!([-100, 0, 100_000, 100])));
}

#[test]
fn each_dialect_of_a_result_is_read() {
    for (key, shown) in [
        ("uradora_markers", json!(["E", "E"])),
        ("ura_markers", json!(["E"])),
        ("uradora_marker", json!(["E"])),
    ] {
        let win = json!({"type": "hora", "actor": 1, "target": 1, "pai": "E", key: ["2m"],
            "hora_tehais": shown, "fan": 200, "fu": 40});
        let Event::Win(win) = event(&win) else { panic!("not a win") };
        assert_eq!((win.hand, win.han_and_fu), (Some(hand("1z")), Some((26, 40))));
        assert_eq!(win.ura_indicators, Some(vec![tile("2m")]));
    }
    for (name, reason) in [
        (json!("sufuurenta"), Some(DrawReason::FourWinds)),
        (json!("Error: Illegal Action by Player 2"), Some(DrawReason::Penalty)),
        (json!("rain"), None),
        (Value::Null, None),
    ] {
        let drawn = event(&json!({"type": "ryukyoku", "reason": name}));
        assert!(matches!(drawn, Event::DrawnHand(drawn) if drawn.reason == reason), "{name}");
    }
}

#[test]
fn hints_rule_out_what_they_do_not_list() {
    let hints = |json: Value| Object::parse(&json.to_string()).unwrap().hints().unwrap();
    let mut board = dealt("234667m222457p1z", "9s", 3);
    board.they_discard(3, "3p");
    let one_chi = hints(json!({"possible_actions": [{"type": "chi", "consumed": ["5p", "4p"]}]}));
    let allowed = board.legal_actions().filter(|&action| one_chi.allows(action));
    assert_eq!(allowed.map(|action| action.to_string()).collect::<Vec<_>>(), ["chi 345p", "pass"]);

    let discard = |name| Action::Discard { tile: tile(name), tsumogiri: false };
    let listed = hints(json!({"possible_actions": [{"type": "dahai", "pai": "5p"}]}));
    let banned = hints(json!({"possible_actions": [], "cannot_dahai": ["5pr"]}));
    for hints in [listed, banned] {
        assert!(hints.allows(discard("5p")) && !hints.allows(discard("0p")));
        assert!(!hints.allows(Action::Riichi));
    }
}

#[test]
fn a_reply_may_leave_out_what_is_plain_but_not_contradict_it() {
    let mut board = dealt("234667m222457p1z", "9s", 3);
    board.they_discard(3, "3p");
    let read = |text| Object::parse(text).unwrap().to_action(&board).map_err(|e| e.to_string());
    assert_eq!(read(r#"{"type":"chi","consumed":["4p","2p"]}"#).unwrap().to_string(), "chi 234p");
    assert_eq!(
        read(r#"{"type":"hora","target":2}"#).unwrap_err(),
        r#""target": expected 3, found 2"#
    );
    assert_eq!(read(r#"{"type":"join"}"#).unwrap_err(), r#""type": "join" is not a move"#);
}

fn sample_lines() -> &'static [String] {
    static LINES: std::sync::LazyLock<Vec<String>> = std::sync::LazyLock::new(|| {
        let mut lines = Vec::new();
        watch_game(Rules::TENHOU, 3, |event, table| {
            lines.push(Outgoing::event_for(event, table.board(Seat::ALL[0])).finish());
        });
        lines
    });
    &LINES
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    /// One byte is changed in some lines, and whatever still decodes goes to the board.
    #[test]
    fn a_damaged_game_never_leaves_a_board_that_offers_an_illegal_move(
        damage in prop::collection::vec((any::<usize>(), any::<usize>(), "[0-9mpsE?\"\\[,]"), 40),
    ) {
        let mut lines = sample_lines().to_vec();
        for (line, at, text) in damage {
            let line = &mut lines[line % sample_lines().len()];
            let at = at % line.len();
            line.replace_range(at..=at, &text);
        }
        let mut board = Board::new(Seat::ALL[0], Rules::TENHOU);
        for line in lines {
            if let Ok(Message::Event(event)) = decode(&line) && board.apply(&event).is_ok() {
                prop_assert!(board.legal_actions().all(|action| board.is_legal(action)));
            }
        }
    }
}
