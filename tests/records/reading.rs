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
        let read = stdout(&run);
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
fn limits_are_stated() {
    refused(zipped(&vec![b' '; 17 << 20]), "stdin:1: a line or value is over 16 MiB");
    refused(format!(r#"{{"log":{}"#, "[".repeat(100_000)), "nested more than 32 deep");
    refused(edited(XML, "<DORA", &format!("{}<DORA", "<T1/>".repeat(100_000))), "100000 events");
}

#[test]
fn three_player_games_are_not_supported() {
    for log in [
        edited(MJAI, r#","Dai"]"#, "]"),
        edited(XML, r#"type="1""#, r#"type="17""#),
        edited(JSON, "般東", "三般東"),
    ] {
        refused(log.clone(), "stdin: three-player games are not supported");
        let run = on(&["convert"], [MJAI, &log, MJAI].concat()).success();
        run.stdout(writes(converted(MJAI).repeat(2)))
            .stderr("warning: skipped 1 three-player game\n");
    }
}

#[test]
fn a_folder_is_read_whole_and_its_other_files_are_counted() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("inner")).unwrap();
    let three = edited(XML, r#"type="1""#, r#"type="17""#);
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
