//! Three-player games. The fixtures are one game of our own bots, in each site's format.

use predicates::str::contains;
use serde_json::json;

use super::*;

const THREE: &str = include_str!("../../fixtures/sanma.mjson");
const THREE_XML: &str = include_str!("../../fixtures/sanma/game.mjlog");
const THREE_SOUL: &str = include_str!("../../fixtures/sanma/soul.json");

fn play(log: impl Into<Vec<u8>>) -> String {
    converted(log).split_once('\n').unwrap().1.to_owned()
}

/// As another program writes it, without our own key.
fn as_tenhou(log: &str) -> Value {
    let run = on(&["convert", "--to", "tenhou"], log).success();
    without_facts(&stdout(&run)).parse().unwrap()
}

/// As Akagi 2 writes it: nothing says that three play, and every list has four items.
fn padded() -> String {
    let pad = |line: &str| {
        let mut event: Value = line.replace("kita", "nukidora").parse().unwrap();
        event.as_object_mut().unwrap().remove("num_players");
        let fourth = json!({
            "names": "3", "scores": 0, "deltas": 0, "tenpais": false, "tehais": vec!["?"; 13],
        });
        for (key, value) in fourth.as_object().unwrap() {
            if let Some(Value::Array(list)) = event.get_mut(key) {
                list.push(value.clone());
            }
        }
        format!("{event}\n")
    };
    THREE.lines().map(pad).collect()
}

#[test]
fn every_format_and_dialect_gives_the_same_game() {
    let soul: Value = THREE_SOUL.parse().unwrap();
    let actions = soul["data"]["data"]["actions"].as_array().unwrap();
    let untyped = Vec::from_iter(actions.iter().map(|action| &action["result"]["data"]));
    let mut english = as_tenhou(THREE_SOUL);
    (english["rule"]["disp"], english["ratingc"]) = (json!("Gold Room East"), Value::Null);
    let (_, expected) = THREE.split_once('\n').unwrap();
    for log in [
        THREE_XML.to_owned(),
        edited(THREE_XML, r#"<GO type="177" lobby="0"/>"#, ""),
        THREE_SOUL.to_owned(),
        json!({ "mjshead": soul["head"], "mjslog": untyped }).to_string(),
        as_tenhou(THREE).to_string(),
        english.to_string(),
        stdout(&on(&["convert", "--to", "links"], THREE).success()),
        padded(),
        format!(
            "{{\"type\":\"start_game\"}}\n{}",
            expected.replace(r#""kita","actor":2,"pai":"N""#, r#""kita","actor":2"#)
        ),
    ] {
        assert_eq!(play(&*log), play(THREE), "{log}");
    }
    assert_eq!(play(THREE).lines().count(), expected.lines().count());
    assert_eq!(summary(&[], soul["data"].to_string())["rules"], "mahjong-soul-sanma");
    assert_eq!(summary(&[], padded())["names"], json!(["Aoi", "Chie", "Dai"]));
}

#[test]
fn tenhous_json_counts_four_seats() {
    let game = as_tenhou(THREE);
    assert_eq!(game["rule"]["disp"], "三般東喰赤");
    assert_eq!(game["sc"], json!([27300, -32.7, 33200, -6.8, 44500, 39.5, 0, 0.0]));
    let hand = game["log"][3].as_array().unwrap();
    assert_eq!((hand.len(), &hand[1]), (17, &json!([27300, 39000, 38700, 0])));
    assert_eq!(hand[13..16], [json!([]), json!([]), json!([])]);
    // Seat 2 calls from seat 0, which is written as from across.
    assert!(hand[11].as_array().unwrap().contains(&json!("43p4343")));
    assert_eq!(game["log"][0][12][0], "f44");
}

#[test]
fn a_preset_names_the_house_and_the_log_says_how_many_play() {
    for (asked, log, rules) in [
        ("mahjong-soul", THREE, "mahjong-soul-sanma"),
        ("tenhou,kiriage=on", THREE_SOUL, "tenhou-sanma,kiriage_mangan=on"),
        ("tenhou-sanma", MJAI, "tenhou"),
    ] {
        assert_eq!(summary(&["--rules", asked], log)["rules"], rules);
    }
}

#[test]
fn what_the_game_does_not_have_is_refused_where_it_stands() {
    let pon = r#""pon","actor":0,"target":1,"pai":"9s","consumed":["9s","9s"]"#;
    let chi = r#""chi","actor":2,"target":1,"pai":"9s","consumed":["7s","8s"]"#;
    let json = as_tenhou(THREE).to_string();
    for (log, message) in [
        (
            edited(THREE, r#""actor":2,"pai":"1s""#, r#""actor":2,"pai":"5m""#),
            "stdin:7: the log has 5m, which a three-player game does not have",
        ),
        (edited(THREE, pon, chi), "stdin:83: there is no chi in a three-player game"),
        (
            edited(THREE, r#""kita","actor":2"#, r#""kita","actor":3"#),
            "stdin:8: there is no seat 3 in a three-player game",
        ),
        (edited(THREE, r#""kyoku":3"#, r#""kyoku":4"#), "stdin:212: there is no East 4 in a"),
        (edited(THREE_XML, "<N ", "<W1/><N "), "<W1>: there is no seat 3"),
        (edited(&json, "43p4343", "4343p43"), "hand 4: seat 2: there is no seat 3"),
        (edited(THREE_SOUL, r#""tile":"1s""#, r#""tile":"2m""#), "hand 1: the log has 2m"),
        (
            edited(MJAI, r#"{"type":"dahai""#, r#"{"type":"kita","actor":0}{"type":"dahai""#),
            "stdin:4: a north is set aside only in a three-player game",
        ),
        (
            edited(MJAI, "[25000,25000,25000,25000]", "[25000,25000,25000]"),
            r#"stdin:2: "scores": expected 4 items in a four-player game, found 3"#,
        ),
    ] {
        on(&["convert"], log).code(2).stderr(contains(message));
    }
    on(&["replay", "--seat", "3"], THREE).code(2).stderr(contains(
        "3 is not one of 0 (Aoi), 1 (Chie), 2 (Dai): this is a three-player game",
    ));
}

#[test]
fn stats_keeps_the_two_games_apart_and_counts_a_copy_once() {
    let logs = [THREE, MJAI, THREE_XML].concat();
    let run = on(&["stats", "--json", "--player", "Dai"], &*logs).success();
    let row = |line: &str| {
        let row: Value = line.parse().unwrap();
        json!([row["players"], row["games"], row["hands"], row["places"], row["copies"]])
    };
    assert_eq!(
        Vec::from_iter(stdout(&run).lines().map(row)),
        [json!([4, 1, 2, [0, 0, 1, 0], 0]), json!([3, 1, 4, [1, 0, 0], 1])]
    );
    let text = stdout(&on(&["stats"], &*logs).success());
    assert_eq!(text.split_once("In three-player games:\n").unwrap().1.lines().count(), 4);
    let csv = stdout(&on(&["stats", "--csv"], logs).success());
    let last = Vec::from_iter(csv.lines().filter_map(|line| line.rsplit(',').next()));
    assert_eq!(last, ["players", "4", "4", "4", "4", "3", "3", "3"]);
}

#[test]
fn a_replay_shows_the_norths_and_three_seats() {
    let story = stdout(&on(&["replay"], THREE_XML).success());
    assert!(
        story.contains("Ranks: Aoi 七段, Chie 八段, Dai 九段\nRules: tenhou-sanma\n"),
        "{story}"
    );
    assert!(story.contains("draw 1s, north aside, draw 6s, north aside"), "{story}");
    let run = on(&["replay", "--policy", "greedy", "--seat", "0", "--at", "E1:2"], THREE);
    let table = stdout(&run.success());
    let sides = table.lines().filter(|line| line.contains("(seat "));
    assert_eq!(
        Vec::from_iter(sides.filter_map(|line| line.split(' ').next())),
        ["left", "right", "self"]
    );
    assert!(table.contains("2 norths set aside"), "{table}");
}

/// One hand of tenhou.net/6 JSON, with seat 1's `deal` and each seat's takes and discards.
fn hand(deal: Value, moves: [[Value; 2]; 3], result: Value) -> String {
    let [[t0, g0], [t1, g1], [t2, g2]] = moves;
    let first = [21, 22, 23, 24, 25, 26, 27, 28, 29, 41, 42, 43, 45];
    let third = [31, 32, 33, 34, 36, 37, 38, 39, 41, 42, 43, 46, 47];
    let hand = json!([
        [0, 0, 0],
        [35000, 35000, 35000, 0],
        [19],
        [],
        first,
        t0,
        g0,
        deal,
        t1,
        g1,
        third,
        t2,
        g2,
        [],
        [],
        [],
        result,
    ]);
    json!({ "rule": { "disp": "Friendly East", "aka": 1 }, "log": [hand] }).to_string()
}

#[test]
fn a_north_in_riichi_must_be_the_one_just_drawn() {
    let check = |drawn: u8| {
        let deal = json!([21, 22, 23, 24, 25, 26, 27, 28, 29, 35, 35, 44, 44]);
        let moves = [
            [json!([11, 11]), json!([60, 60])],
            [json!([11, drawn, 19]), json!(["r60", "f44", 60])],
            [json!([19]), json!([60])],
        ];
        on(&["replay", "--check"], hand(deal, moves, json!(["不明"])))
    };
    check(44).success();
    check(39).code(1).stdout(contains("seat 1 sets a north aside in riichi without drawing it"));
}

#[test]
fn a_liable_players_self_draw_is_read_however_it_is_counted() {
    let log = |paid: [i32; 4]| {
        let deal = json!([11, 19, 21, 22, 23, 31, 35, 45, 45, 46, 46, 47, 47]);
        let moves = [
            [json!([11, 11]), json!([45, 60])],
            [json!(["p454545", "4646p46", "4747p47", 35]), json!([11, 19, 31])],
            [json!([29, 29, 28]), json!([46, 47, 60])],
        ];
        hand(deal, moves, json!(["和了", paid, [1, 1, 2, "役満8000-16000点"]]))
    };
    let check = |paid| on(&["replay", "--check"], log(paid));
    check([0, 24000, -24000, 0]).success().stdout(contains("0 faults, 0 notes"));
    check([0, 32000, -32000, 0]).success().stdout(contains("pays the empty seat's share too"));
    check([0, 28000, -28000, 0]).code(1).stdout(contains("the rules give [0, 24000, -24000]"));
    // As tensoul writes it.
    on(&["convert"], log([0, 24000, -32000, 0]))
        .success()
        .stderr(contains("does not balance"))
        .stdout(contains(r#""deltas":[0,24000,-24000]"#));
}

#[test]
fn a_game_without_self_draw_loss_is_named_and_is_no_fault() {
    let mut game = as_tenhou(THREE_SOUL);
    game["log"].as_array_mut().unwrap().truncate(1);
    (game["log"][0][16][1], game["sc"]) = (json!([-1700, 3800, -1100, 0]), Value::Null);
    on(&["replay", "--check"], game.to_string()).success().stdout(contains("0 faults, 1 note"));
    let warning = "the game is played with no self-draw loss, which is left out";
    on(&["convert"], game.to_string()).success().stderr(contains(warning));

    let friendly = |rule: &str| {
        let basics = format!(r#""detail_rule":{{"init_point":35000,"dora_count":2{rule}}}"#);
        let log = edited(THREE_SOUL, r#""detail_rule":{}"#, &basics);
        on(&["convert"], edited(&log, r#""mode_id":21"#, r#""room_id":1"#)).success()
    };
    friendly("").stderr(contains(warning));
    friendly(r#","have_zimosun":true"#).stderr("");
}
