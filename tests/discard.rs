//! `discard`, `score` and `bench`, as a user runs them.

use std::io::{BufRead, BufReader, Write};
use std::process::{self, Stdio};

use assert_cmd::Command;
use predicates::str::contains;
use serde_json::{Value, json};

const BINARY: &str = env!("CARGO_BIN_EXE_oshihiki");

/// `discard` uses the solo model here, whose figures are exact, unless the line names a model.
fn command(line: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(line.split(' '));
    if line.starts_with("discard") && !line.contains("--model") {
        command.args(["--model", "solo"]);
    }
    command
}

fn text(line: &str) -> String {
    String::from_utf8(command(line).assert().success().get_output().stdout.clone()).unwrap()
}

fn json(line: &str) -> Value {
    serde_json::from_str(&text(&format!("{line} --json"))).unwrap()
}

fn reason(arguments: &str) -> String {
    json(&format!("discard {arguments}"))["reason"].as_str().unwrap().to_owned()
}

fn candidates(arguments: &str) -> Vec<Value> {
    json(&format!("discard {arguments}"))["candidates"].as_array().unwrap().clone()
}

/// A change of play must be deliberate: update this in the commit that gives its arena result.
#[test]
fn play_is_unchanged() {
    let bench = json("bench");
    let parts = bench["parts"].as_array().unwrap().iter();
    let signatures: Value = parts.map(|part| json!([part["name"], part["signature"]])).collect();
    let pinned = json!([
        ["solo analysis", "eb78008a"],
        ["greedy", "43a769e8"],
        ["simple", "8a3e9a5a"],
        ["full", "74ceec01"],
        ["fast", "2f74e3b8"]
    ]);
    assert_eq!(signatures, pinned);
    assert_eq!(bench["signature"], "dafe6c5a");
    let sanma = bench["sanma"].as_array().unwrap().iter().map(|part| part["signature"].clone());
    assert_eq!(sanma.collect::<Value>(), json!(["6ea95927", "31e5a961", "e7d9b427", "a0993316"]));
    assert!(bench["nodes_per_second"].as_f64().unwrap() > 0.0);
}

#[test]
fn every_figure_is_the_same_without_avx2() {
    for hand in ["13456m34588p3456s", "345m056p23788s177z --indicator 1p", "1359m2468p1357s11z"] {
        for model in ["solo --exchanges 0", "table"] {
            let line = format!("discard {hand} --json --draws 9 --model {model}");
            command(&line).env("OSHIHIKI_NO_AVX2", "1").assert().success().stdout(text(&line));
        }
    }
}

#[test]
fn rows_come_best_first_and_check_out_by_hand() {
    let rows = candidates("13456m34588p3456s");
    assert_eq!((&rows[0]["discard"], &rows[0]["shanten"]), (&json!("1m"), &json!(1)));
    assert_eq!(rows.iter().filter(|row| row["riichi"] == true).count(), 2);
    assert!(rows.is_sorted_by_key(|row| -row["points"].as_f64().unwrap().round()));
    for row in rows {
        let [win, mean, value] =
            ["win", "mean_win", "points"].map(|key| row[key].as_f64().unwrap());
        assert!((win * mean - value).abs() < 0.01, "{row}");
        let live = row["live"].as_array().unwrap().iter().map(|it| it["count"].as_u64().unwrap());
        assert_eq!(row["useful_count"], live.sum::<u64>());
    }
}

#[test]
fn the_table_is_aligned_and_ends_with_the_reason() {
    let expected = "\
24456m789p345s144z, tenpai
East round, South seat, dora 3s, 1 draw left

discard    shanten  useful  upgrades  tenpai  good wait   win  mean win  points  useful tiles
1z riichi        0       4         0  100.0%       0.0%  3.3%      9267     306  3m
1z dama          0       4         7  100.0%       0.0%  3.3%      4000     132  3m (no yaku for ron)
2m               1      24        73       -          -     -         -       -  234567m14z
";
    let table =
        text("discard 24456m789p345s144z --indicator 2s --wind south --turn 17 --exchanges 0");
    let head: Vec<_> = table.lines().take(7).collect();
    assert_eq!(head, expected.lines().collect::<Vec<_>>());
    assert!(
        table.contains("\n\nDeclare riichi and discard East. It beats dama by 174 points"),
        "{table}"
    );
}

#[test]
fn the_reason_names_what_decides() {
    for (arguments, phrase) in [
        ("13456m34588p3456s", "1m keeps the two-sided 56m, for 57 useful tiles against 43"),
        (
            "24456m789p345s144z --turn 5",
            "other side, unlike discarding 2m, discarding East leaves the hand ready: it waits on a closed 3m (4 live)",
        ),
        (
            "24456m789p345s144z --goal tiles",
            "Discard East. Unlike discarding 2m, discarding East leaves the hand ready",
        ),
        ("123m456p11789s345z --goal tiles", "(North and haku are as good)"),
        ("24456m789p345s144z --draws 0", "East ends in tenpai 100.0% of the time, against 0.0%"),
        ("123m1239p57s1122z", "The hand is 1-shanten, with 8 useful tiles. It wins"),
        ("23456m234567p88s7m", "declare tsumo for 3 han 20 fu: 1300 all"),
        ("123m55p234678s --meld 789m", "complete but has no yaku"),
    ] {
        let reason = reason(arguments);
        assert!(reason.contains(phrase), "{arguments}: {reason}");
    }
}

#[test]
fn a_row_that_was_not_searched_has_no_figures_and_says_so() {
    let rows = candidates("13456m34588p3456s --exchanges 0");
    let last = rows.last().unwrap();
    assert_eq!((&rows[0]["searched"], &last["searched"]), (&json!(true), &json!(false)));
    assert!(["tenpai", "win", "points"].iter().all(|key| last.get(key).is_none()));
    assert!(
        candidates("13456m34588p3456s --goal tiles").iter().all(|row| row.get("win").is_none())
    );
}

#[test]
fn a_narrowed_search_says_so() {
    assert!(text("discard 2356m4579p1146s17z").contains("~ Narrowed"));
}

#[test]
fn melds_and_tiles_in_view_count() {
    let open = &candidates("23m55p234678s1z --meld 789m --seen 11m --indicator 4m --goal tiles")[0];
    assert_eq!(open["live"], json!([{"tile": "1m", "count": 2}, {"tile": "4m", "count": 3}]));
    assert_eq!(open["no_yaku"], true);
    let riichi = |kan| {
        candidates(&format!("23m55p234678s1z {kan} 2222z --exchanges 0"))[0]["riichi"].clone()
    };
    assert_eq!([riichi("--closed-kan"), riichi("--meld")], [true, false]);
}

#[test]
fn spellings_of_one_call_agree() {
    let plain = json("discard 234m406p3478s4777z --wind S --round W --draws 10");
    assert_eq!(
        json("discard 二三四萬 4P r5p 6P 3s,4s,7s,8s 中中中 N --wind 南 --round w --turn 8"),
        plain
    );
}

#[test]
fn bad_input_is_named_and_exits_with_2() {
    for (line, message) in [
        ("discard", "give a hand"),
        ("discard 11111m234567p123s", "a fifth copy of 1m at character 5: 1111[1]m"),
        ("discard 123m", "13 or 14 tiles, counting each meld as three, but this has 3"),
        ("discard 123m1239p57s1122z --seen 1x", "in --seen: a stray character at character 2"),
        ("discard 123m1239p57s1122z --seen 111z", "a fifth copy of E"),
        ("discard 123m1239p57s1z --meld 124m", "124m is not a run"),
        ("discard 123m1239p57s1122z --wind C", "in --wind: expected E, S, W or N, not \"C\""),
        ("discard 123m1239p57s1122z --goal tiles --plot x.svg", "--plot has no figures"),
        ("discard --batch /dev/null", "/dev/null: the batch has no hand in it"),
        ("discard 123m1239p57s1122z --turn 3 --wall 9", "in --turn: it cannot be used with --wall"),
        ("discard 123m1239p57s1122z --prizes 3/1/0/-4", "in --prizes: it needs --scores"),
        ("discard 123m1239p57s1122z --seed 3", "in --seed: it needs --simulate"),
        ("discard 123m1239p57s1122z --weights fixtures/weights-v1.json", "for the table model"),
        ("review fixtures/review.mjson --policy simple --prizes 3/1/0/-4", "for full and fast"),
        (
            "review fixtures/review.mjson --policy fast:placement=2/1/0/-3 --prizes 3/1/0/-4",
            "cannot be used",
        ),
        ("replay fixtures/review.mjson --policy fast:seed=3 --json", "seed is for noise"),
        ("replay fixtures/review.mjson --policy fast", "--policy needs --at, --step or --json"),
        ("discard --batch no-such-file", "cannot read no-such-file"),
        ("discard 123m1239p57s1122z --encoding sjis", "--encoding"),
        ("score 23456m234567p88s --win 9m", "which waits on 147m"),
        ("score 23m55p234678s --meld 789m --win 1m", "no yaku"),
        ("score 23m55p234678s --meld 789m --win 1m --riichi", "cannot be in riichi"),
        ("score 23456m234567p88s --win 7m --ippatsu", "--riichi"),
        ("score 23456m234567p88s --win 7m --rinshan", "needs a kan"),
    ] {
        command(line).assert().code(2).stdout("").stderr(contains(message));
    }
}

#[test]
fn a_batch_goes_on_past_bad_lines_in_order() {
    let mut input =
        "\u{feff}# my hands\r\n'123m 1239p' 57s1122z --turn 9\r\n\r\n11111m\n".as_bytes().to_vec();
    input.extend(b"\xff\xfe\n1m --bogus\n13456m34588p3456s --json");
    let run =
        command("discard --batch - --json --draws 3 --wind S").write_stdin(input).assert().code(2);
    let lines: Vec<Value> =
        run.get_output().stdout.lines().map(|it| it.unwrap().parse().unwrap()).collect();
    assert_eq!(lines.len(), 5);
    assert_eq!(lines[0], json("discard 123m1239p57s1122z --turn 9 --wind S"));
    assert_eq!(lines[4], json("discard 13456m34588p3456s --draws 3 --wind S"));
    for (line, (number, cause)) in
        lines[1..].iter().zip([(4, "fifth"), (5, "UTF-8"), (6, "--bogus")])
    {
        assert!(
            line["line"] == number && line["error"].as_str().unwrap().contains(cause),
            "{line}"
        );
    }
}

#[test]
fn a_long_batch_keeps_its_order() {
    let hands = include_str!("../fixtures/hands.tsv").lines().skip(1).cycle().take(1200);
    let hands: Vec<_> = hands.map(|line| line.split('\t').next().unwrap()).collect();
    let run = command("discard --batch - --json --goal tiles")
        .write_stdin(hands.join("\n"))
        .assert()
        .success();
    let answered = run
        .get_output()
        .stdout
        .lines()
        .map(|it| it.unwrap().parse::<Value>().unwrap()["hand"].clone());
    assert_eq!(answered.collect::<Vec<_>>(), hands);
}

#[test]
fn a_batch_answers_a_line_before_the_next_is_sent() {
    let mut child = process::Command::new(BINARY)
        .args(["discard", "--batch", "-", "--json"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    writeln!(child.stdin.as_ref().unwrap(), "123m1239p57s1122z").unwrap();
    let answer = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(answer.parse::<Value>().unwrap()["shanten"], 1);
    assert!(child.wait().unwrap().success());
}

#[test]
fn the_plot_names_the_top_choices() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("turns.svg");
    command("discard 13456m34588p3456s --model solo --plot").arg(&path).assert().success();
    let svg = std::fs::read_to_string(path).unwrap();
    assert!(["Chance of winning", "Expected points", "6s dama"].iter().all(|it| svg.contains(it)));
}

#[test]
fn the_table_model_is_the_default_and_prices_a_riichi() {
    let run = Command::new(BINARY).args(["discard", "13456m34588p3456s", "--json"]).output();
    assert_eq!(serde_json::from_slice::<Value>(&run.unwrap().stdout).unwrap()["model"], "table");

    let hand = "2347m1478p2569s17z --turn 8 --model table";
    assert_ne!(candidates(hand)[0]["discard"].as_str().unwrap(), "4p");
    let rows = candidates(&format!("{hand} --riichi 9m3z4p8s6z1m"));
    assert_eq!((&rows[0]["discard"], &rows[0]["folding"]), (&json!("4p"), &json!(true)));
    let danger = |tile: &str| {
        let by_seat = &rows.iter().find(|row| row["discard"] == tile).unwrap()["danger"];
        by_seat.as_array().unwrap().iter().map(|chance| chance.as_f64().unwrap()).sum::<f64>()
    };
    assert!(danger("4p") < danger("7p") && danger("1p") < danger("8p") && danger("6s") > 0.06);
    assert!(rows.iter().map(|row| -row["points"].as_f64().unwrap()).is_sorted());
}

#[test]
fn the_table_model_takes_any_position() {
    for position in [
        "13456m34588p3456s --draws 0",
        "13456m34588p3456s --draws 18 --goal win",
        "123m456p789s1122z",
        "123m456p789s11222z --riichi 1m --riichi 2m --riichi 3m",
        "147m258p369s12345z",
        "19m19p19s12345677z --turn 17",
        "23m --meld 123p --meld 456p --meld 789s --closed-kan 1111z --indicator 1m2m3m4m5m",
    ] {
        for row in candidates(&format!("{position} --model table")) {
            let [win, tenpai, value] =
                ["win", "tenpai", "points"].map(|key| row[key].as_f64().unwrap());
            assert!(
                0.0 <= win && win <= tenpai && tenpai <= 1.0 && value.abs() < 1e5,
                "{position}: {row}"
            );
        }
    }
    command("discard 13456m34588p3456s --model solo --riichi 1z").assert().code(2);
    command("discard 13456m34588p3456s --model table --exchanges 1").assert().code(2);
}

#[test]
fn score_itemises_han_fu_and_payments() {
    let arguments = "--win 4s --tsumo --wind S --indicator 1m --honba 2 --sticks 1";
    let sheet = json(&format!("score 234m11123567774s {arguments}"));
    assert_eq!(
        sheet["yaku"],
        json!([{"name": "menzen tsumo", "han": 1}, {"name": "dora", "han": 1}])
    );
    let fu: Vec<_> =
        sheet["fu_items"].as_array().unwrap().iter().map(|it| it["fu"].clone()).collect();
    assert_eq!(fu, [20, 2, 8]);
    assert_eq!((&sheet["payment"], &sheet["total"]), (&json!("500/1000"), &json!(3600)));
    assert_eq!(json(&format!("score 234m1112356777s {arguments}")), sheet);
    let last_discard = text("score 1123444m555p --meld 123m --win 1m --houtei --wind W");
    assert!(last_discard.contains("1 han 30 fu: 1000"), "{last_discard}");
}

#[test]
fn melds_may_be_written_in_the_hand() {
    let expected = text("discard 234m567p3478s1z --meld 777z --json");
    let lines = [
        "'m234p567s3478z1,z777='",
        "'234m567p3478s1z # 777z'",
        "234m567p3478s1z # 777z --turn 1",
        "234m567p3478s1z [777z] # from Tuesday's game",
    ];
    let mut batch = command("discard --batch - --json");
    batch.write_stdin(lines.join("\n")).assert().success().stdout(expected.repeat(lines.len()));
    assert_eq!(
        json("score 234m567p1z pon 777z ankan 9999s --win 1z"),
        json("score 234m567p1z --meld 777z --closed-kan 9999s --win 1z")
    );
}

#[test]
fn three_players_have_three_scores_places_and_ways_to_win() {
    let line = "discard 99m234678p23s1114z --rules tenhou-sanma --north 1 --model table --lang en \
                --round S --kyoku 3 --wind S --turn 9 --scores 48000,38000,19000 --simulate 4";
    let shown = text(line);
    for part in ["1 north aside", "Scores 48000/38000/19000", "prizes 90/0/-90", "table of three"] {
        assert!(shown.contains(part), "{part}: {shown}");
    }
    assert!(!shown.contains("4th") && !shown.contains("across"), "{shown}");
    let answer = json(line);
    let ways =
        Value::from_iter(answer["needs"].as_array().unwrap().iter().map(|it| it["by"].clone()));
    assert_eq!(ways, json!(["tsumo", "left", "right"]));
    assert!(answer["candidates"].as_array().unwrap().iter().any(|it| it["action"] == "north"));
    assert_eq!(answer["candidates"][0]["simulated"]["play_outs"], 4);
}

#[test]
fn a_north_that_is_set_aside_can_be_won_on_but_not_called() {
    let actions = |hand: &str, offer: &str| {
        let rows =
            candidates(&format!("{hand} --rules tenhou-sanma --model table --offer {offer}"));
        std::collections::BTreeSet::from_iter(
            rows.iter().map(|it| it["action"].as_str().unwrap().to_owned()),
        )
    };
    assert!(actions("99m234678p555z44z", "left=4z").contains("pon"));
    assert_eq!(Vec::from_iter(actions("99m234678p555z44z", "left=4zk")), ["pass", "win"]);
}

#[test]
fn a_score_among_three_names_its_norths_and_two_payers() {
    let shown = text(
        "score 23456p23456788s --win 7p --tsumo --wind S --rules tenhou-sanma --north 2 --honba 1 --lang en",
    );
    assert!(
        shown.contains("2100 from the other non-dealer and 4100 from the dealer, and gains 6200"),
        "{shown}"
    );
    assert!(shown.lines().any(|line| line.split_whitespace().eq(["north", "2"])), "{shown}");
}
