//! Logs of games that were not played by Tenhou's rules.

use std::fs;

use predicates::str::contains;
use serde_json::{Value, json};

use super::*;

/// The messages of the faults and of the notes.
fn findings(arguments: &[&str], log: impl Into<Vec<u8>>) -> [Vec<String>; 2] {
    let run = on(&[&["replay", "--check", "--json"], arguments].concat(), log);
    let report: Value = stdout(&run).parse().unwrap();
    let message = |finding: &Value| finding["message"].as_str().unwrap().to_owned();
    ["faults", "notes"].map(|key| report[key].as_array().unwrap().iter().map(message).collect())
}

#[test]
fn a_switch_that_explains_a_log_is_taken_and_named_once() {
    let two_reds = edited(&quirk("title-tokyo.json"), "21, 29, 31, 39, 41", "52, 52, 31, 39, 41");
    let two_kans = edited(
        &edited(&quirk("no-kan-dora.json"), "19, 21, 29, 31, 39", "19, 21, 38, 38, 38")
            .replace("44, 38]", "44, 32]")
            .replace("60, 38]", "60, 32]"),
        r#"[17, 22, 14], ["171717a17","#,
        r#"[17, 38, 22, 14], ["171717a17", "383838a38","#,
    );
    for (log, switch) in [
        (quirk("kiriage.json"), "kiriage_mangan=on"),
        (two_kans, "kan_dora=off"),
        (two_reds, "four_red_fives=on"),
    ] {
        let note =
            format!("the log does not state its rules, and is read as with --rules {switch}");
        assert_eq!(findings(&[], log.clone()), [vec![], vec![note.clone()]]);
        assert_eq!(findings(&["--rules", switch], log.clone()), [[""; 0]; 2]);
        let [faults, notes] = findings(&["--rules", "tenhou"], log.clone());
        assert_eq!((faults.len(), notes.len()), (1, 0), "{faults:?}");

        let review = on(&["review", "--policy", "greedy"], log.clone()).success();
        assert_eq!(String::from_utf8_lossy(&review.get_output().stderr).matches(&note).count(), 1);
        for format in ["mjai", "tenhou"] {
            let written = stdout(&on(&["convert", "--to", format], log.clone()).success());
            assert_eq!(findings(&[], written), findings(&[], log.clone()), "{switch} to {format}");
        }
    }
}

#[test]
fn a_fault_that_only_a_house_rule_would_excuse_stays_a_fault() {
    let winds = edited(&quirk("kiriage.json"), "[17, 17], [60, 38]", "[17, 17], [44, 38]");
    let winds = winds
        .replace("[42]", "[44]")
        .replace("[43]", "[44]")
        .replace("[44], [60], [\"", "[17], [44], [\"");
    let winds = edited(
        &edited(&winds, "41, 45, 46, 47], [17]", "44, 45, 46, 47], [17]"),
        "-8000, 8000",
        "-7700, 7700",
    );
    for (log, switch) in [
        (quirk("riichi-under-1000.json"), "riichi_under_1000=on"),
        (quirk("no-kan-dora.json"), "kan_dora=off"),
        (winds, "four_winds_aborts=off"),
    ] {
        let [faults, notes] = findings(&[], log.clone());
        let advice = format!("if the house allows that, give --rules {switch}");
        assert!(matches!(&faults[..], [fault] if fault.ends_with(&advice)), "{faults:?}");
        assert_eq!(notes, [""; 0]);
        assert_eq!(findings(&["--rules", switch], log), [[""; 0]; 2]);
    }
}

#[test]
fn a_switch_that_adds_a_fault_is_not_taken_however_many_it_hides() {
    let log = quirk("false-tenpai.json");
    let [faults, notes] = findings(&[], log.clone());
    assert_eq!((faults.len(), notes.len()), (4, 0));
    assert!(faults.iter().all(|fault| fault.contains("counts as tenpai")), "{faults:?}");
    assert_eq!(findings(&["--rules", "tenhou"], log), [faults, notes]);
}

#[test]
fn a_payment_that_fits_a_switch_is_a_fault_if_the_announced_han_do_not() {
    let ippatsu = edited(&quirk("kiriage.json"), "[42], [60]", r#"[42], ["r60"]"#);
    let underpaid =
        edited(&edited(&ippatsu, "[27], []", "[45], [45]"), "-8000, 8000", "-7700, 8700");
    let announcing =
        |han| findings(&[], edited(&underpaid, "4飜8000点", &format!("{han}飜7700点")));
    assert!(
        matches!(&announcing(4), [faults, notes] if faults.is_empty() && notes[0].ends_with("ippatsu=off"))
    );
    assert!(matches!(&announcing(5), [faults, notes] if faults.len() == 1 && notes.is_empty()));
}

#[test]
fn hidden_under_dora_excuse_only_a_payment_that_they_could_bring() {
    let riichi = edited(&quirk("kiriage.json"), "[42], [60]", r#"[42], ["r60"]"#);
    let paying = |paid: i32| {
        findings(&[], edited(&riichi, "-8000, 8000", &format!("-{paid}, {}", paid + 1000)))
    };
    assert_eq!(paying(16_000), [vec![], vec!["the under-dora of seat 1 are not shown"]]);
    for paid in [13_000, 24_000, 62_000] {
        assert!(paying(paid)[0][0].contains("but the rules give [-12000,"), "{paid}");
    }
}

#[test]
fn a_league_is_told_of_its_house_rule_once() {
    let run = on(&["stats"], quirk("kiriage.json").repeat(3)).success();
    assert_eq!(String::from_utf8_lossy(&run.get_output().stderr).matches("kiriage").count(), 1);
}

/// Games dealt under `rules`, with the name of the rules taken out of their logs.
fn dealt(rules: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let players =
        ["arena", "greedy:noise=0.1", "greedy:noise=0.05", "--games", "24", "--length", "east"];
    oshihiki(&players)
        .args(["--rules", rules, "--logs", "--out"])
        .arg(folder.path())
        .assert()
        .success();
    let logs = fs::read_dir(folder.path().join("logs")).unwrap();
    let logs: String = logs.map(|log| fs::read_to_string(log.unwrap().path()).unwrap()).collect();
    assert_eq!(findings(&[], logs.clone()), [[""; 0]; 2], "{rules}");
    logs.replace(r#""rules":"#, r#""untold":"#)
}

#[test]
fn games_dealt_under_house_rules_are_clean_whether_or_not_they_state_them() {
    for rules in ["m-league", "tenhou,four_red_fives=on,kan_dora=off,ippatsu=off,honba_points=1500"]
    {
        let logs = dealt(rules);
        assert!(!findings(&["--rules", "tenhou"], logs.clone())[0].is_empty(), "{rules}");
        assert_eq!(findings(&["--rules", rules], logs), [[""; 0]; 2], "{rules}");
    }
    let [faults, notes] = findings(&[], dealt("tenhou,four_red_fives=on"));
    assert!(
        faults.is_empty() && notes.iter().all(|it| it.ends_with("four_red_fives=on")),
        "{faults:?}"
    );
}

#[test]
fn a_wrong_payment_is_one_fault_whoever_wrote_the_log() {
    let export = edited(JSON, "般東喰赤", "Gold Room East");
    let wrong = edited(&export, "-7700,8700", "-7700,58700");
    for log in [wrong.clone(), edited(&wrong, "Gold Room East", "Our club")] {
        for arguments in [&[][..], &["--rules", "mahjong-soul"]] {
            let [faults, notes] = findings(arguments, log.clone());
            assert!(matches!(&faults[..], [fault] if fault.contains("58700")), "{faults:?}");
            assert_eq!(notes, [""; 0]);
        }
        on(&["replay", "--check"], log).code(1);
    }
    let review = |log| on(&["review", "--policy", "greedy", "--json"], log).success();
    let decisions = |run: &Assert| stdout(run).lines().count();
    let run = review(wrong).stderr(contains("58700"));
    assert_eq!(decisions(&run), decisions(&review(export)));
}

#[test]
fn a_title_or_a_lobby_gives_the_rules_that_it_really_has() {
    let start = |log: String| -> Value {
        stdout(&on(&["convert"], log).success()).lines().next().unwrap().parse().unwrap()
    };
    assert_eq!(start(quirk("title-third-game.json"))["gametype"], Value::Null);
    assert_eq!(start(quirk("title-tokyo.json"))["gametype"], "tonnan");
    let lobby = start(quirk("rule-array.json"));
    assert_eq!(
        json!([lobby["gametype"], lobby["aka_flag"], lobby["kuitan"]]),
        json!(["tonpu", false, false])
    );

    // Tenhou marks fives as red even there.
    let marked = edited(&quirk("rule-array.json"), "24, 25, 26", "24, 52, 26");
    assert_eq!(findings(&[], marked.clone()), findings(&[], quirk("rule-array.json")));
    on(&["convert"], marked).success().stdout(contains(r#""4p","5p","6p""#));

    // A chip lobby's own rules stand in place of the chip rooms'.
    let chips = |csrule| edited(XML, r#"type="1""#, &format!(r#"type="1537" csrule="{csrule}""#));
    assert_eq!(summary(&[], chips(""))["rules"], "tenhou,kiriage_mangan=on,honba_points=1500");
    assert_eq!(summary(&[], chips("00200100,,,,"))["rules"], "tenhou,four_winds_aborts=off");
}

#[test]
fn the_player_values_its_hand_by_the_rules_of_the_game() {
    let mean_win = |rules: &str| {
        let moment = ["replay", "--seat", "1", "--at", "E1:1", "--json", "--rules", rules];
        let verdict: Value = stdout(&on(&moment, quirk("kiriage.json")).success()).parse().unwrap();
        let candidates = verdict["candidates"].as_array().unwrap();
        let riichi = candidates.iter().find(|it| it["action"] == "riichi" && it["discard"] == "S");
        let dama = candidates.iter().find(|it| it["action"] == "discard" && it["discard"] == "S");
        [dama, riichi].map(|candidate| candidate.unwrap()["mean_win"].as_f64().unwrap())
    };
    let [dama, riichi] = mean_win("tenhou");
    assert!(mean_win("tenhou,kiriage_mangan=on")[0] > dama);
    assert!(mean_win("tenhou,ura_dora=off")[1] < riichi);
    assert!(mean_win("tenhou,ippatsu=off")[1] < riichi);
}

#[test]
fn the_scorer_obeys_the_same_switches() {
    let total = |rules: &str| {
        let hand =
            "score 23456m234567p88s --win 7m --riichi --indicator 1m --wind S --honba 1 --json";
        let mut command = oshihiki(&hand.split(' ').collect::<Vec<_>>());
        stdout(&command.args(["--rules", rules]).assert().success()).parse::<Value>().unwrap()["total"].take()
    };
    assert_eq!(["tenhou", "wrc", "honba_points=1500"].map(total), [8000, 8300, 9200]);
}
