use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};

use super::{GAME, OPENING, edited, json_lines, run, stdout};

fn reviewed(arguments: &str, log: &str) -> Vec<Value> {
    json_lines(stdout(&run(&format!("review - --json {arguments}"), log).success()))
}

#[test]
fn a_needless_risk_is_priced_and_explained() {
    let lines = reviewed("--policy simple", OPENING);
    let [_, mistake, summary] = &lines[..] else { panic!("{lines:?}") };
    assert_eq!(
        (&mistake["played"]["discard"], &mistake["best"]["discard"]),
        (&json!("6m"), &json!("N"))
    );
    let points = |side: &str| mistake[side]["points"].as_f64().unwrap();
    let cost = mistake["cost"]["points"].as_f64().unwrap();
    assert!(cost > 1000.0 && (cost - (points("best") - points("played"))).abs() < 0.01);
    assert_eq!(mistake["played"]["danger"], json!([0.0, 0.0, 0.131, 0.0]));
    assert!(mistake["reason"].as_str().unwrap().contains("North is genbutsu, and 6m is a middle tile with no suji on either side. Discarding North deals in 0.0% of the time, against 13.1%"));
    assert_eq!((&mistake["grade"], &summary["worst"]), (&json!("blunder"), &json!(["E1.1:2"])));

    run("review - --policy simple", OPENING)
        .success()
        .stdout(contains("discard 6m (deal-in 13.1%); best is discard North: blunder"))
        .stdout(contains("Agreement: 0 of 2 decisions (0.0%)"));
}

#[test]
fn the_summary_adds_up_the_decisions() {
    let mut decisions = reviewed("--policy simple", GAME);
    let summary = decisions.pop().unwrap();
    let count = |grade: &str| decisions.iter().filter(|it| it["grade"] == grade).count();
    assert_eq!(summary["decisions"], decisions.len() - count("forced") - count("unknown"));
    assert_eq!(summary["agreed"], count("agreed"));

    // Near ties cost nothing in the total.
    assert!(count("close") > 0);
    decisions.retain(|it| it["grade"] != "close");
    let cost = |it: &Value| it["cost"]["points"].as_f64().unwrap_or(0.0);
    assert!((decisions.iter().map(cost).sum::<f64>() - cost(&summary)).abs() < 0.1);
    decisions.sort_by(|a, b| cost(b).total_cmp(&cost(a)));
    let costliest: Vec<_> = decisions.iter().take(5).map(|it| &it["at"]).collect();
    assert_eq!(summary["worst"], json!(costliest));
}

#[test]
fn the_other_players_tiles_change_nothing() {
    let masked = edited(|message| {
        if message["type"] == "tsumo" && message["actor"] != 2 {
            message["pai"] = json!("?");
        } else if message["type"] == "start_kyoku" {
            [0, 1, 3].into_iter().for_each(|seat| message["tehais"][seat] = json!(vec!["?"; 13]));
        }
    });
    assert_eq!(reviewed("--policy simple", &masked), reviewed("--policy simple --seat 2", GAME));
}

#[test]
fn names_cannot_drive_the_terminal() {
    let log = edited(|message| {
        if message["type"] == "start_game" {
            message["names"] = json!(["a\u{1b}[2J", "b\u{202e}", "c\r", "d\u{9b}"]);
        }
    });
    for command in ["review - --policy greedy", "replay -", "replay - --at E1:3 --policy greedy"] {
        let is_plain = |text: &str| !text.contains(['\u{1b}', '\u{202e}', '\r', '\u{9b}']);
        run(command, &log)
            .success()
            .stdout(contains(r"a\u{1b}[2J").and(predicate::function(is_plain)));
    }
}

#[test]
fn the_page_is_one_file_that_never_replaces_the_log() {
    let folder = tempfile::tempdir().unwrap();
    let (log, page) = (folder.path().join("game.mjson"), folder.path().join("page.html"));
    let text = OPENING.replace("bob", "</script><b>");
    std::fs::write(&log, &text).unwrap();
    let review_into = |page| {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_oshihiki"));
        command.arg("review").arg(&log).arg("--html").arg(page).assert()
    };
    review_into(&page).success().stdout(contains("Agreement"));
    let html = std::fs::read_to_string(&page).unwrap();
    assert_eq!(html.matches("</script>").count(), 3);
    assert!(!html.contains("src=") && !html.contains("https:"));
    let imports = Vec::from_iter(html.lines().filter_map(|line| line.strip_prefix("import ")));
    assert!(!imports.is_empty());
    for module in imports.iter().map(|import| import.split('"').nth(1).unwrap()) {
        assert!(html.contains(&format!(r#""{module}":"data:text/javascript;base64,"#)), "{module}");
    }

    review_into(&log).code(2).stderr(contains("would overwrite the log"));
    assert_eq!(std::fs::read_to_string(&log).unwrap(), text);
}
