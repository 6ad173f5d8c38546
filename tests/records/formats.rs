//! The formats of other sites and programs, and text as it is really saved.

use std::fs;

use encoding_rs::SHIFT_JIS;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use predicates::str::contains;
use serde_json::{Value, json};

use super::*;

const MJSCORE: &str = include_str!("../../fixtures/formats/mjscore.txt");
const KOBALAB: &str = include_str!("../../fixtures/formats/kobalab.json");
const SOUL: &str = include_str!("../../fixtures/formats/soul.json");
const SOUL_PROTOBUF: &[u8] = include_bytes!("../../fixtures/formats/soul.pb");

/// The converted game without its first line, since formats differ in what they tell of the rules.
fn play(log: impl Into<Vec<u8>>) -> String {
    converted(log).split_once('\n').unwrap().1.to_owned()
}

fn as_tenhou(log: impl Into<Vec<u8>>) -> Value {
    stdout(&on(&["convert", "--to", "tenhou"], log).success()).parse().unwrap()
}

fn refused(arguments: &[&str], log: impl Into<Vec<u8>>, message: &str) {
    on(&[&["convert"], arguments].concat(), log).code(2).stderr(contains(message));
}

#[test]
fn every_format_gives_the_same_game_and_players() {
    for log in [MJSCORE.as_bytes(), KOBALAB.as_bytes(), SOUL.as_bytes(), SOUL_PROTOBUF] {
        assert_eq!(play(log), play(MJAI));
        assert_eq!(summary(&[], log)["names"], json!(["Aoi", "東 <b>", "Chie", "Dai"]));
    }
}

#[test]
fn mahjong_soul_keeps_its_room_ranks_and_rules_through_every_conversion() {
    let export = as_tenhou(SOUL);
    assert_eq!(export["rule"], json!({ "disp": "Gold Room East", "aka": 1 }));
    assert_eq!(export["sc"][3], 70.7);
    for log in [SOUL.into(), SOUL_PROTOBUF.to_vec(), export.to_string().into_bytes()] {
        let game = summary(&[], log);
        let ranks = ["Expert 1", "Expert 3", "Master 2", "Expert 2"];
        assert_eq!(json!([game["room"], game["ranks"]]), json!(["Gold Room East", ranks]));
        assert_eq!(game["rules"], "mahjong-soul");
    }
    let through_both = as_tenhou(converted(SOUL)).to_string();
    assert_eq!(summary(&[], through_both)["rules"], "mahjong-soul");
}

#[test]
fn mahjong_soul_records_are_read_as_any_tool_saves_them() {
    let record: Value = SOUL.parse().unwrap();
    let actions = record["data"]["data"]["actions"].as_array().unwrap();
    let steps: Vec<_> = actions.iter().filter_map(|action| action.get("result")).collect();
    let [types, bodies] =
        ["name", "data"].map(|key| json!(Vec::from_iter(steps.iter().map(|it| &it[key]))));
    let old = json!({ "name": ".lq.GameDetailRecords", "data": { "records": steps } });
    let camel = [("is_liqi", "isLiqi"), ("li_doras", "liDoras"), ("delta_scores", "deltaScores")];
    for log in [
        json!({ "head": record["head"], "data": old }).to_string(),
        json!({ "head": record["head"], "data": steps }).to_string(),
        json!({ "mjshead": record["head"], "mjslog": bodies, "mjsrecordtypes": types }).to_string(),
        json!({ "mjshead": record["head"], "mjslog": bodies }).to_string(),
        camel.iter().fold(SOUL.to_owned(), |log, (old, new)| log.replace(old, new)),
        format!("{record:#}"),
    ] {
        assert_eq!(converted(log), converted(SOUL));
    }
    refused(&[], edited(SOUL, r#""mode":1"#, r#""mode":12"#), "no seat 3 in a three-player");
    refused(&[], edited(SOUL, "RecordHule", "RecordHuleXueZhanMid"), "special modes");
    refused(
        &[],
        edited(SOUL, r#""tile":"7z""#, r#""tile":"8z""#),
        r#"hand 1: RecordDealTile: "8z""#,
    );
    refused(&[], json!({ "head": record["head"] }).to_string(), "has no moves");
    refused(&[], &SOUL[..900], "cut off");
    refused(&[], &SOUL_PROTOBUF[..900], "buffer underflow");
}

#[test]
fn a_mahjong_soul_lobby_states_its_own_rules() {
    let lobby = |rule: Value| {
        let mut record: Value = SOUL.parse().unwrap();
        record["head"]["config"]["meta"] = json!({ "contest_uid": 7 });
        record["head"]["config"]["mode"]["detail_rule"] = rule;
        summary(&[], record.to_string())["rules"].take()
    };
    let mut rule = json!({ "init_point": 25000, "dora_count": 4, "shiduan": 0 });
    assert_eq!(lobby(rule.clone()), "mahjong-soul,four_red_fives=on,open_tanyao=off");
    (rule["have_biao_dora"], rule["have_qieshangmanguan"]) = (true.into(), true.into());
    let whole = lobby(rule).to_string();
    assert!(whole.contains("m-league,") && whole.contains("ura_dora=off"), "{whole}");
}

#[test]
fn a_draw_may_have_any_converters_label() {
    let log = quirk("draw-label.json");
    let expected = written(&on(&["convert"], edited(&log, "Ryuukyoku", "流局")).success());
    assert!(expected.contains(r#""reason":"fanpai""#));
    for label in ["Ryuukyoku", "Exhaustive Draw", "荒牌流局", "Unentschieden"] {
        let run = on(&["convert"], edited(&log, "Ryuukyoku", label)).success();
        let warned = String::from_utf8_lossy(&run.get_output().stderr).contains("taken as a draw");
        assert_eq!((written(&run), warned), (expected.clone(), label == "Unentschieden"));
    }
    on(&["replay", "--check"], edited(&log, "Ryuukyoku", "Suufon Renda"))
        .code(1)
        .stdout(contains("cannot end in four winds"));
}

#[test]
fn mjscore_is_checked_and_reviewed_in_utf8_or_shift_jis() {
    let windows = MJSCORE.replace('\n', "\r\n");
    let saved = SHIFT_JIS.encode(&windows).0;
    for label in ["shift_jis", "cp932"] {
        let run = on(&["convert", "--encoding", label], saved.clone()).success();
        assert_eq!(written(&run), converted(MJSCORE));
    }
    refused(
        &[],
        saved.clone(),
        "stdin:1: this is not UTF-8 text; name its encoding with --encoding",
    );
    on(&["review", "--policy", "greedy", "--encoding", "sjis"], saved)
        .success()
        .stdout(contains("Agreement"));
    on(&["replay", "--check"], edited(MJSCORE, "-7700 東 <b> 7700", "-7000 東 <b> 7000"))
        .code(1)
        .stdout(contains(
            "stdin:3: fault: East 1: the win of seat 1 (4 han, 30 fu) pays [-7000, 8000",
        ));
    refused(&[], edited(MJSCORE, "2K9s", "2X9s"), "stdin:11: 2X9s: not a move");
}

#[test]
fn mjscore_from_tenhous_converters_counts_sticks_and_names_players_another_way() {
    let log = edited(MJSCORE, "東 <b> 7700", "東 <b> 8700").replace(" R1500", "/七段/男 R2000");
    assert_eq!(play(log.clone()), play(MJAI));
    assert_eq!(summary(&[], log)["ranks"][0], "七段");
}

#[test]
fn an_mjscore_file_goes_on_past_games_that_cannot_be_replayed() {
    let is_result = |line: &&str| !line.trim_start().starts_with(['[', '*']);
    let results: String = MJSCORE.lines().filter(is_result).flat_map(|line| [line, "\n"]).collect();
    let (three, broken) = (edited(MJSCORE, "東風戦", "東風戦三人"), edited(MJSCORE, "2N", "2Z"));
    refused(&[], results.clone(), "has results but no moves");
    let run = on(&["convert"], [MJSCORE, &results, &three, &broken, MJSCORE].concat())
        .code(2)
        .stderr(contains("skipped 1 three-player game, 1 results-only game"));
    assert_eq!(written(&run), converted(MJSCORE).repeat(2));
}

#[test]
fn a_reviewers_report_gives_the_game_with_its_seat_and_room() {
    let events: Vec<Value> = MJAI.lines().map(|line| line.parse().unwrap()).collect();
    let hands = json!([as_tenhou(SOUL)]);
    for report in [
        json!({ "engine": "Mortal", "player_id": 2, "mjai_log": events, "split_logs": hands }),
        json!({ "engine": "Akochan", "player_id": 2, "split_logs": hands }),
    ] {
        assert_eq!(converted(format!("{report:#}")), converted(SOUL));
        assert_eq!(seat_of(report.to_string()), 2);
    }
    let escaped = JSON.trim().replace('"', "&quot;").replace('<', "&lt;").replace('>', "&gt;");
    let page = format!(
        "<!DOCTYPE html>\n<p>\n<iframe src=\"https://tenhou.net/5/?tw=3#json={escaped}\"\n>"
    );
    assert_eq!((converted(page.clone()), seat_of(page)), (converted(MJAI), 3.into()));
}

#[test]
fn links_are_written_for_each_hand_and_found_among_notes() {
    let named = MJAI.replace("Chie", "#1 100%25 & co");
    let links = stdout(&on(&["convert", "--to", "links"], named.clone()).success());
    let [first, second] = links.lines().collect::<Vec<_>>()[..] else { panic!("{links}") };
    let (address, json) = second.split_once('=').unwrap();
    let second = format!("{address}={}&tw=1", utf8_percent_encode(json, NON_ALPHANUMERIC));
    let notes = format!(
        "Friday, see #json= below\n1. [the riichi]({first}) hm\n{{sic}}\n<3\n  2: {second}.\nbye"
    );
    assert_eq!(converted(notes), converted(named));
    assert_eq!(seat_of(second), 1);

    let broken = edited(first, "[[[0,0,0]", "[[[0,0]");
    let run = on(&["convert"], format!("{first}\n{broken}\n{}", links.lines().nth(1).unwrap()));
    run.success().stderr(contains("a hand is left out: line 2: ")).stdout(contains("end_game"));
    refused(&[], "mine: https://tenhou.net/0/?log=2030010100gm-0001-0000-0123abcd", "as arguments");
}

#[test]
fn a_win_that_cannot_be_scored_keeps_its_han_and_yaku() {
    let detail = |log: String| as_tenhou(log)["log"][0][16][2].take();
    let right = detail(JSON.into());
    assert_eq!(detail(edited(JSON, "-7700,8700", "-8000,9000")), right);
    let xml = edited(XML, "250,-77,240,87", "250,-80,240,90");
    assert_eq!(detail(xml.clone()), right);
    on(&["convert"], xml).success().stdout(contains(r#""yakus":[["立直",1]"#));
}

#[test]
fn placement_points_are_kept_as_the_site_gave_them() {
    let rounded = edited(JSON, "-80.7,80700,90.7", "-81,80700,91");
    assert_eq!(
        as_tenhou(rounded)["sc"],
        json!([-30700, -81.0, 80700, 91.0, 25000, 5.0, 25000, -15.0])
    );
}

#[test]
fn what_a_log_leaves_out_of_a_win_is_told_from_the_play() {
    for name in ["agari-13-tiles.xml", "hora-no-actor.jsonl", "reviewer-report.json"] {
        let win = r#"{"type":"hora","actor":1,"target":0,"pai":"8s""#;
        let run = on(&["convert"], quirk(name)).success();
        run.stdout(contains(win)).stdout(contains(r#""deltas":[-7700,7700,0,0]"#));
    }
    let bare =
        edited(&quirk("hora-no-actor.jsonl"), r#", "scores": [17300, 32700, 25000, 25000]"#, "");
    let review = on(&["review", "--policy", "greedy"], bare).success();
    review.stdout(contains("Agreement")).stderr(contains("names no winner"));
}

#[test]
fn text_is_never_guessed() {
    let names = fs::read(format!("{QUIRKS}/shift-jis-names.mjson")).unwrap();
    refused(&[], names.clone(), "--encoding shift_jis");
    refused(&["--encoding", "utf-8"], names.clone(), "--encoding shift_jis");
    refused(&["--encoding", "euc-jp"], names.clone(), "this is not EUC-JP text");
    refused(&["--encoding", "klingon"], names.clone(), "expected a label");
    let read = summary(&["--encoding", "shift_jis"], names.clone());
    assert_eq!(read["names"], json!(["太郎", "次郎", "花子", "三郎"]));

    for (label, bytes_of) in
        [("utf-16le", u16::to_le_bytes as fn(_) -> _), ("utf-16be", u16::to_be_bytes)]
    {
        for log in [MJAI, XML, MJSCORE] {
            let unmarked: Vec<u8> = log.encode_utf16().flat_map(bytes_of).collect();
            refused(&[], unmarked.clone(), "--encoding utf-16");
            let run = on(&["convert", "--encoding", label], unmarked).success();
            assert_eq!(written(&run), converted(log));
        }
    }

    // In a folder a picture is only another file, and a log in the wrong encoding is an error.
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in [("a", MJAI.as_bytes()), ("b.png", b"\x89PNG\r\n"), ("c", &names)] {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let run = oshihiki(&["replay", "--check"]).arg(folder.path()).assert().code(2);
    run.stdout(contains("Skipped 1 other file")).stderr(contains("c:1: this is not UTF-8"));
}

#[test]
fn lines_may_end_in_a_lone_carriage_return() {
    assert_eq!(converted(MJSCORE.replace('\n', "\r")), converted(MJSCORE));
    let batch = "123m456p789s11234z\r13456m34588p3456s\r";
    let mut command = oshihiki(&["discard", "--batch", "-", "--json", "--goal", "tiles"]);
    assert_eq!(stdout(&command.write_stdin(batch).assert().success()).lines().count(), 2);
}

#[test]
fn a_batch_of_hands_takes_an_encoding_too() {
    let batch = |arguments: &[&str], bytes: &[u8]| {
        oshihiki(&["discard", "--batch", "-", "--goal", "tiles"])
            .args(arguments)
            .write_stdin(bytes)
            .assert()
    };
    let hand = "123m456p789s東東南西北\n";
    let expected = stdout(&batch(&[], hand.as_bytes()).success());
    let utf16: Vec<u8> = hand.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (label, bytes) in [("shift_jis", &*SHIFT_JIS.encode(hand).0), ("utf-16le", &utf16)] {
        batch(&["--encoding", label], bytes).success().stdout(expected.clone());
        let refused = batch(&[], bytes).code(2).get_output().clone();
        assert!(
            String::from_utf8_lossy(&[refused.stdout, refused.stderr].concat())
                .contains("--encoding")
        );
    }
}

#[test]
fn whole_numbers_may_have_a_point_and_a_missing_first_dealer_is_not_assumed() {
    for log in [JSON, KOBALAB, SOUL] {
        let floats = log.replace("25000", "25000.0").replace(",0,0]", ",0.0,0.0]");
        assert_eq!(converted(floats), converted(log));
    }
    refused(&[], edited(KOBALAB, r#""qijia":2"#, r#""qijia":null"#), "qijia");
}
