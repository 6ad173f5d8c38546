//! `play --stdio`, as Mortal's callers, mjai-reviewer, mjai.app and Akagi drive it.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use super::support::*;

const HAND: &str = "2m 3m 4m 6m 6m 7m 2p 2p 2p 4p 5p 7p 7p";

pub fn feed(folder: &Folder, command: &mut Command, text: &str) -> Run {
    let path = folder.0.path().join("input");
    fs::write(&path, text).unwrap();
    Run::of(command.stdin(File::open(path).unwrap()))
}

pub fn text(lines: &[Value]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

fn answers(folder: &Folder, args: &str, lines: &[Value]) -> Vec<Value> {
    let mut command = folder.play(&format!("--stdio --length east {args}"));
    json_lines(&feed(folder, &mut command, &text(lines)).clean())
}

fn events() -> Vec<Value> {
    GAME[1..].iter().map(Turn::bare).collect()
}

fn decisions() -> Vec<Value> {
    GAME.iter().filter(|turn| turn.decision.is_some()).map(|turn| turn.answer.clone()).collect()
}

#[test]
fn single_events_are_answered_at_decisions_or_all_of_them() {
    let folder = Folder::new();
    assert_eq!(answers(&folder, "", &events()), decisions());
    let all: Vec<_> = GAME[1..].iter().map(|turn| turn.answer.clone()).collect();
    assert_eq!(answers(&folder, "--reply all", &events()), all);
}

#[test]
fn windows_line_ends_a_mark_and_blank_lines_change_nothing() {
    let folder = Folder::new();
    let saved = format!("\u{feff}{}", text(&events()).replace('\n', "\r\n\r\n").trim_end());
    assert_eq!(
        json_lines(&feed(&folder, &mut folder.play("--stdio"), &saved).clean()),
        decisions()
    );
}

/// mjai.app drops whatever follows our last decision in a hand, and tells everyone `"id":0`.
#[test]
fn batches_without_endings_play_several_games_in_one_process() {
    let (mut lines, mut expected, mut batch) = (Vec::new(), Vec::new(), Vec::new());
    for turn in GAME[1..].iter().chain(&GAME[1..]) {
        if turn.is("start_game") || turn.is("end_kyoku") || turn.is("end_game") {
            let wrong = (GAME[1].message["id"].as_u64().unwrap() + 1) % 4;
            batch = vec![json!({"type": turn.message["type"], "id": wrong, "kyoku_first": 4})];
        } else {
            batch.push(turn.bare());
            if turn.decision.is_none() {
                continue;
            }
        }
        lines.push(json!(std::mem::take(&mut batch)));
        expected.push(turn.answer.clone());
    }
    lines.push(json!([]));
    expected.push(none());
    let folder = Folder::new();
    assert_eq!(answers(&folder, "", &lines), expected);
    let seats: Vec<_> = folder.transcripts().iter().map(|lines| lines[0]["seat"].clone()).collect();
    assert_eq!(seats, vec![GAME[1].message["id"].clone(); 2]);
    let transcript = fs::read_dir(folder.0.path().join("logs")).unwrap().next().unwrap().unwrap();
    let replayed = replay(&transcript.path());
    assert!(replayed.contains(&format!(r#""seat":{}"#, seats[0])), "{replayed}");
}

#[test]
fn a_game_can_be_joined_at_a_later_hand() {
    let from = GAME.iter().rposition(|turn| turn.is("start_kyoku")).unwrap();
    let events: Vec<_> = GAME[from..].iter().map(Turn::bare).collect();
    let expected: Vec<_> = GAME[from..].iter().map(|turn| turn.answer.clone()).collect();
    assert_eq!(answers(&Folder::new(), "--reply all", &events), expected);
}

#[test]
fn a_game_joined_in_mid_hand_throws_what_it_draws() {
    let folder = Folder::new();
    let run = feed(&folder, &mut folder.play("--stdio --seat 2"), &text(&[draw(2, "5sr")]));
    run.ends(0, "out of step with the host until the next hand");
    assert_eq!(json_lines(&run.out), [discard(2, "5sr", true)]);
}

#[test]
fn an_unmasked_log_needs_a_seat_and_is_followed_whatever_we_answer() {
    let mut open = deal(HAND, 0);
    open["tehais"][1] = json!("1s 2s 3s 4s 5s 6s 7s 8s 9s E E P P".split(' ').collect::<Vec<_>>());
    let log = [open, draw(0, "E"), discard(0, "E", true), draw(1, "C")];
    let folder = Folder::new();
    feed(&folder, &mut folder.play("--stdio"), &text(&log)).ends(2, "give it with --seat");

    // The player let the win go by, and drew.
    let ron = json!({"type": "hora", "actor": 1, "target": 0, "pai": "E"});
    let expected = [ron, json!({"type": "reach", "actor": 1})];
    assert_eq!(answers(&folder, "--seat 1 --policy greedy", &log), expected);
    let mut akagi = folder.play("--stdio --length east --policy greedy");
    let run = feed(&folder, akagi.env("AKAGI_PLAYER_ID", "1"), &text(&log));
    assert_eq!(json_lines(&run.clean()), expected);
}

#[test]
fn can_act_false_silences_an_event() {
    let mut muted = draw(0, "E");
    muted["can_act"] = json!(false);
    let lines = [deal(HAND, 0), muted];
    assert!(answers(&Folder::new(), "", &lines).is_empty());
    assert_eq!(answers(&Folder::new(), "", &[json!(lines)]), [none()]);
}

#[test]
fn a_bad_line_is_named_after_the_answers_before_it() {
    let folder = Folder::new();
    let lines = text(&[deal(HAND, 0), draw(0, "E"), json!([{"type": "reach"}])]);
    let run = feed(&folder, &mut folder.play("--stdio"), &lines);
    run.ends(2, r#"line 3 from the host: "actor" is missing"#);
    assert_eq!(json_lines(&run.out).len(), 1);
    assert_eq!(entries(&folder.transcripts()[0], "unreadable"), [r#"{"type":"reach"}"#]);
}

/// Slow starts have failed validation for other bots. Ours loads nothing, and must not buffer.
#[test]
fn the_default_player_answers_its_first_batch_while_the_input_is_still_open() {
    let folder = Folder::new();
    let player = oshihiki::PlayerSpec::default();
    let mut command =
        folder.play(&format!("--stdio --length half --time-limit 60 --policy {player}"));
    let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
    writeln!(child.stdin.as_mut().unwrap(), "{}", json!([deal(HAND, 0), draw(0, "E")])).unwrap();
    let mut answer = String::new();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut answer).unwrap();
    assert_eq!(json_lines(&answer), [discard(0, "E", true)]);
    Run::wait(child).clean();
}

#[test]
fn a_seat_that_the_deal_rules_out_is_named() {
    let folder = Folder::new();
    let run =
        feed(&folder, &mut folder.play("--stdio --seat 2"), &text(&[deal(HAND, 0), draw(0, "E")]));
    run.ends(0, "playing seat 0 and not 2");
    assert_eq!(json_lines(&run.out)[0]["actor"], 0);
}
