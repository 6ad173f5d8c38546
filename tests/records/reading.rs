use std::fs;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use predicates::str::contains;
use serde_json::{Value, json};

use super::*;

fn refused(log: impl Into<Vec<u8>>, message: &str) {
    on(&["convert"], log).code(2).stderr(contains(message));
}

#[test]
fn every_format_gives_the_same_events_however_it_was_saved() {
    let expected = converted(MJAI);
    assert_eq!(expected.lines().count(), MJAI.lines().count());
    for log in [MJAI, XML, JSON] {
        let windows = format!("\u{feff}{}", log.replace('\n', "\r\n\r\n"));
        let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for saved in [zipped(&utf16), utf16, windows.into(), log.trim_end().into()] {
            assert_eq!(converted(saved), expected);
        }
        assert_eq!(converted(log.repeat(2)), expected.repeat(2));
    }
}

#[test]
fn json_may_be_an_array_batches_or_spread_over_lines() {
    let events: Vec<Value> = MJAI.lines().map(|line| line.parse().unwrap()).collect();
    let batches: String = events.chunks(5).map(|batch| format!("{}\n", json!(batch))).collect();
    let tenhou = format!("{:#}", JSON.parse::<Value>().unwrap());
    let loose = edited(JSON, r#""aka":1"#, r#""aka":"1""#);
    let (array, xml) = (json!(events), XML.replace("><", ">\n  <"));
    for log in [array.to_string(), format!("{array:#}"), batches, tenhou, loose, xml] {
        assert_eq!(converted(log), converted(MJAI));
    }
}

#[test]
fn console_output_is_read_whichever_way_the_arrows_point() {
    for (host, bot) in [("<-\t", "->\t"), ("[12:00:01] -> ", "[12:00:01] <- ")] {
        let answer = r#"{"type":"reach","actor":0}"#;
        let lines = MJAI.lines().map(|line| format!("{host}{line}\nthinking\n{bot}{answer}\n"));
        assert_eq!(
            converted(format!("connecting\n{}", lines.collect::<String>())),
            converted(MJAI)
        );
    }
}

#[test]
fn messages_may_be_printed_as_python_does() {
    let printed =
        MJAI.replace('"', "'").replace(':', ": ").replace("true", "True").replace("false", "False");
    let logged = printed.lines().map(|line| format!("20:00:00 | DEBUG | app:10 - -> {line}\n"));
    for log in [printed.replace(",'", ",\n '"), logged.collect(), printed] {
        assert_eq!(converted(log), converted(MJAI));
    }
}

#[test]
fn a_log_may_be_pasted_among_fences_and_notes() {
    let expected = converted(MJAI);
    for log in [MJAI, XML, JSON].map(str::trim) {
        for pasted in [
            format!("```json\n{log}\n```\n"),
            format!("[20:01] Ao\n<@Ben> what's wrong in East 2?\n\n{log}\n\nthanks (again)"),
            format!("東2局を見てください: `{log}` お願いします"),
            format!("```{log}```"),
        ] {
            assert_eq!(converted(pasted.clone()), expected, "{pasted}");
            assert_eq!(converted(format!("{pasted}\nand\n{pasted}")), expected.repeat(2));
        }
    }
}

#[test]
fn a_damaged_game_does_not_pass_for_a_note() {
    for log in [XML, JSON] {
        refused(format!("{log}\n{}\n{log}", &log[1..]), "expected JSON, found");
        refused(format!("{}\n{log}", &log[1..]), "it starts with");
    }
    refused(format!("```\n{}", edited(JSON, "[25000,", "[25000,,")), "JSON");
    refused("fn main()\n{\n    play();\n}", r#"it starts with "fn main()""#);
}

#[test]
fn an_editors_win_may_leave_off_its_last_seats() {
    let whole = edited(&quirk("kiriage.json"), "-8000, 8000", "-7700, 7700");
    let read = |log: &str| stdout(&on(&["convert"], log).success());
    let detail = r#"[1, 0, 1, "30符4飜8000点", "平和(1飜)", "断幺九(1飜)", "ドラ(2飜)"]"#;
    for short in ["[1, 0]", "[1]", r#"[1, 0, "30符4飜7700点", "平和(1飜)"]"#] {
        assert_eq!(read(&edited(&whole, detail, short)), read(&whole), "{short}");
    }
    refused(edited(&whole, detail, "[1, 4]"), "[1,4] is not a winner");
}

#[test]
fn an_editors_filler_hands_are_hidden() {
    let problem = |hand: Value, draw: u8| {
        let own = [12, 13, 14, 24, 52, 26, 33, 34, 37, 38, 47, 47, 47];
        let scores = [25000; 4];
        let hand = json!([
            [0, 0, 0],
            scores,
            [32],
            [],
            own,
            [44, 12],
            [60],
            hand,
            [draw],
            [43],
            hand,
            [29],
            [60],
            hand,
            [draw],
            [31],
            ["不明"]
        ]);
        json!({ "log": [hand] }).to_string()
    };
    let read = |log| stdout(&on(&["convert"], log).success().stderr(contains("taken as hidden")));
    let empty = read(problem(json!([]), 11));
    assert_eq!(empty.matches(r#""?""#).count(), 3 * 13 + 3);
    assert!(empty.contains(r#""actor":2,"pai":"9p","tsumogiri":true"#), "{empty}");
    let same = json!([11, 11, 11, 11, 21, 21, 21, 21, 31, 31, 31, 31, 41]);
    for (hand, draw) in [(json!(vec![11; 13]), 11), (json!(vec![0; 13]), 0), (same, 11)] {
        assert_eq!(read(problem(hand, draw)), empty);
    }
    assert_eq!(seat_of(problem(json!([]), 11)), 0);
    refused(
        edited(&quirk("kiriage.json"), "11, 11, 19, 19, 21", "11, 11, 11, 11, 11"),
        "a fifth copy",
    );
}

#[test]
fn a_record_of_riichi_city_is_named() {
    let log = json!({ "code": 0, "data": { "handRecord": [{ "handEventRecord": [] }] } });
    refused(log.to_string(), "a record of Riichi City");
}

#[test]
fn a_link_can_hold_the_game_or_one_hand_of_it() {
    let link = |json: &str| {
        format!("https://tenhou.net/6/#json={}&ts=0", utf8_percent_encode(json, NON_ALPHANUMERIC))
    };
    oshihiki(&["convert", &link(JSON)]).assert().success().stdout(writes(converted(MJAI)));

    let game: Value = JSON.parse().unwrap();
    let hand = |index: usize| {
        let hand =
            json!({ "name": game["name"], "rule": game["rule"], "log": [game["log"][index]] });
        link(&hand.to_string())
    };
    assert_eq!(converted(format!("{}\n{}\n", hand(0), hand(1))), converted(MJAI));
}

#[test]
fn a_log_cut_short_is_read_as_far_as_it_goes() {
    let whole = converted(MJAI);
    let cut = |bytes: &[u8]| bytes[..bytes.len() * 3 / 4].to_vec();
    for log in [MJAI, XML, JSON]
        .map(str::as_bytes)
        .into_iter()
        .map(cut)
        .chain([cut(&zipped(MJAI.as_bytes()))])
    {
        let run = on(&["convert"], log).success().stderr(contains("stops before the end"));
        let read = written(&run);
        assert!(whole.starts_with(&read) && read.lines().count() > 10, "{read}");
    }
}

#[test]
fn an_error_names_the_line_and_the_cause() {
    refused(edited(MJAI, r#""pai":"C""#, r#""pai":"10m""#), r#"stdin:7: "pai": expected a tile"#);
    refused(
        edited(MJAI, r#""pai":"C"}"#, r#""pai":"C""#),
        "stdin:7: the JSON object here is never",
    );
    refused(edited(MJAI, "\n", "\noops\n"), r#"stdin:2: expected JSON, found "oops""#);
    refused(edited(XML, "<DORA", "\n<T136/><DORA"), "stdin:2: <T136>: 136 is not a tile");
    refused(edited(JSON, "r60", "r61"), r#"hand 1: seat 1: "r61" is not a discard or a kan"#);
    refused("<html><script>a <!b > c</script></html>", "not a game record");
    refused("", "not a game record");
    oshihiki(&["convert", "no-such.mjson"]).assert().code(2).stderr(contains("no-such.mjson: "));
}

#[test]
fn a_value_of_the_wrong_kind_is_named_by_its_path() {
    let soul = include_str!("../../fixtures/formats/soul.json");
    let mut soul: Value = soul.parse().unwrap();
    soul["head"]["config"]["mode"]["mode"] = "east".into();
    refused(soul.to_string(), "config.mode.mode: invalid type");
    refused(r#"{"mjai_log":[],"player_id":"me"}"#, "player_id: ");

    let mut game: Value = JSON.parse().unwrap();
    game["sc"][0] = "n/a".into();
    on(&["convert"], game.to_string()).success().stderr(contains("four final scores"));
}

#[test]
fn limits_are_stated() {
    refused(zipped(&vec![b' '; 17 << 20]), "stdin:1: a line or value is over 16 MiB");
    refused(format!(r#"{{"log":{}"#, "[".repeat(100_000)), "nested more than 32 deep");
    refused(edited(XML, "<DORA", &format!("{}<DORA", "<T1/>".repeat(100_000))), "100000 events");
}

#[test]
fn a_game_that_claims_three_players_and_deals_to_four_is_refused() {
    for log in [
        edited(MJAI, r#","Dai"]"#, "]"),
        edited(XML, r#"type="1""#, r#"type="17""#),
        edited(JSON, "般東", "三般東"),
    ] {
        refused(log, "there is no seat 3 in a three-player game");
    }
}

#[test]
fn a_folder_is_read_whole_and_its_other_files_are_counted() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("inner")).unwrap();
    let three = edited(include_str!("../../fixtures/formats/mjscore.txt"), "[4]", "");
    let twice = MJAI.repeat(2);
    for (name, text) in
        [("a", XML), ("inner/b.txt", &twice), ("c", &three), ("notes", "hi"), (".hidden", "{")]
    {
        fs::write(folder.path().join(name), text).unwrap();
    }
    oshihiki(&["replay", "--check"]).arg(folder.path()).assert().success().stdout(
        "Checked 3 games in 2 files: 6 hands, 6 wins, 0 faults, 0 notes.\n\
         Skipped 1 three-player game, 1 other file.\n",
    );
}

#[test]
fn the_discard_after_a_call_is_never_the_drawn_tile() {
    let (right, wrong) = (r#""2p","tsumogiri":false"#, r#""2p","tsumogiri":true"#);
    for log in [&edited(MJAI, right, wrong), XML] {
        assert!(converted(log).lines().nth(9).unwrap().contains(right));
    }
}

#[test]
fn old_and_odd_xml_loads() {
    let bye = edited(XML, "<INIT", r#"<BYE who="2"/><UN n2="%58"/><INIT"#);
    assert_eq!(converted(bye), converted(XML));

    let owari = r#"owari="250,35,250,5,250,-15,250,-25""#;
    let draw = format!(r#"<RYUUKYOKU type="yao9" sc="250,0,250,0,250,0,250,0" {owari} {owari} />"#);
    let deal = r#"<INIT seed="0,0,0,1,1,5" ten="250,250,250,250" oya="0"
        hai="0,32,36,68,72,104,108,112,116,8,12,20,24"/><T40/>"#;
    let log = converted(format!(r#"<mjloggm ver="2.3">{deal}{draw}</mjloggm>"#));
    assert!(log.contains("kyushukyuhai") && log.ends_with("[25000,25000,25000,25000]}\n"), "{log}");
}

/// Seat 0 discards East twice, and seat 3, skipped by seat 0's own pon, calls only the second.
#[test]
fn an_ambiguous_call_goes_to_the_discard_that_fits() {
    let hand = json!([
        [0, 0, 0],
        [25000, 25000, 25000, 25000],
        [39],
        [],
        [11, 12, 13, 14, 16, 17, 18, 19, 21, 41, 41, 47, 47],
        [22, "4747p47"],
        [41, 41],
        [11, 12, 13, 14, 16, 17, 18, 19, 21, 22, 23, 24, 47],
        [26],
        [47],
        [11, 12, 13, 14, 16, 17, 18, 19, 21, 22, 23, 24, 26],
        [],
        [],
        [11, 12, 13, 14, 16, 17, 18, 19, 21, 22, 23, 41, 41],
        ["4141p41"],
        [11],
        ["不明"]
    ]);
    let log = stdout(&on(&["convert"], json!({ "log": [hand] }).to_string()).success());
    let turns = log.lines().skip(2).map(|line| {
        let event: Value = line.parse().unwrap();
        format!("{} {}", event["type"].as_str().unwrap(), event["actor"])
    });
    let expected = "tsumo 0,dahai 0,tsumo 1,dahai 1,pon 0,dahai 0,pon 3,dahai 3";
    assert_eq!(turns.collect::<Vec<_>>().join(","), expected);
}
