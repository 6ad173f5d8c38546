//! `leaks`, and the commands that a review gives.

use predicates::str::contains;

use super::*;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn leaks_share_out_the_cost_of_the_reviews() {
    let log = edited(|message| {
        message.get_mut("names").into_iter().for_each(|names| names[0] = "ann".into());
    });
    let summary =
        json_lines(stdout(&run("review - --seat ann --json", &log).success())).pop().unwrap();
    let two_games = log.clone() + &log.replacen("simple", "another", 1);
    let leaks =
        json_lines(stdout(&run("leaks - --player ann --json", &two_games).success())).remove(0);
    assert_eq!(
        (number(&leaks["games"]), number(&leaks["decisions"])),
        (2.0, 2.0 * number(&summary["decisions"]))
    );
    let groups = [
        Vec::from_iter(leaks["kinds"].as_object().unwrap().values()),
        Vec::from_iter(leaks["by_turn"].as_array().unwrap()),
        Vec::from_iter(leaks["by_standing"].as_array().unwrap()),
        Vec::from_iter(leaks["trend"].as_array().unwrap()),
    ];
    for group in groups {
        let cost: f64 = group.iter().map(|it| number(&it["cost"])).sum();
        assert!((cost - 2.0 * number(&summary["cost"]["placement"])).abs() < 0.01);
    }
    assert_eq!(leaks["worst"][0]["at"], summary["worst"][0]);
}

#[test]
fn an_unknown_name_lists_the_names_found() {
    for command in ["leaks - --player bobby", "stats - --player bobby"] {
        run(command, OPENING)
            .code(2)
            .stderr(contains("bobby"))
            .stderr(contains("ann"))
            .stderr(contains("dan"));
    }
}

#[test]
fn a_decisions_command_poses_it() {
    let mut decisions = json_lines(stdout(&run("review - --json", GAME).success()));
    decisions.pop();
    for decision in decisions.iter().step_by(9) {
        let command = decision["command"].as_str().unwrap().replace('"', "");
        let answer = json_lines(stdout(
            &run(&format!("{} --json", &command["oshihiki ".len()..]), "").success(),
        ))
        .remove(0);
        let (asked, reviewed) = (&answer["candidates"][0], &decision["best"]);
        assert!(
            (number(&asked["placement"]) - number(&reviewed["placement"])).abs() < 0.01,
            "{command}"
        );
    }
}

#[test]
fn the_mistakes_can_be_shown_alone() {
    let mut lines = json_lines(stdout(&run("review - --mistakes --json", GAME).success()));
    let summary = lines.pop().unwrap();
    let count: f64 =
        ["slips", "mistakes", "blunders"].iter().map(|key| number(&summary[key])).sum();
    assert!(count > 0.0 && lines.len() as f64 == count);
}

#[test]
fn each_kind_stands_beside_the_baseline_and_opens_its_cases() {
    let log = edited(|message| {
        message.get_mut("names").into_iter().for_each(|names| names[0] = "ann".into());
    });
    let ask = |options: &str| {
        stdout(&run(&format!("leaks - --player ann {options}"), &log).success()).to_owned()
    };
    let leaks = json_lines(&ask("--json")).remove(0);
    for (name, kind) in leaks["kinds"].as_object().unwrap() {
        let [low, high] = [0, 1].map(|end| number(&kind["ci95"][end]));
        assert!(
            number(&kind["baseline"]) > 0.0 && (low..high).contains(&number(&kind["cost"])),
            "{kind}"
        );
        let cases =
            leaks["cases"].as_array().unwrap().iter().filter(|it| it["kind"] == **name).count();
        assert_eq!(cases > 0, kind["serious"] != 0, "{name}");
        assert_eq!(ask(&format!("--kind {name}")).matches("oshihiki discard").count(), cases);
    }
    assert!(ask("--lang en").contains("too few games to tell"));
    let other_judge = json_lines(&ask("--json --policy simple")).remove(0);
    assert!(other_judge["baseline"].is_null() && other_judge["trend"][0]["rating"].is_null());
}

#[test]
fn a_baseline_holds_what_the_four_reviews_gave_up() {
    let table = stdout(&run("leaks - --make-baseline", &GAME.repeat(2)).success()).to_owned();
    let table: Value = serde_json::from_str(&table).unwrap();
    let summaries = [0, 1, 2, 3].map(|seat| {
        json_lines(stdout(&run(&format!("review - --json --seat {seat}"), GAME).success()))
            .pop()
            .unwrap()
    });
    let decisions: f64 = summaries.iter().map(|it| number(&it["decisions"])).sum();
    let cost: f64 = summaries.iter().map(|it| number(&it["cost"]["placement"])).sum();
    assert_eq!((number(&table["games"]), number(&table["decisions"])), (1.0, decisions));
    // A blunder is 4 pt under the default prizes.
    assert!((4.0 * number(&table["all"]["cost"]) - cost).abs() < 0.01, "{table} {cost}");
}

#[test]
fn each_mistake_can_be_played_out() {
    let mut lines = json_lines(stdout(&run("review - --json --simulate 4", GAME).success()));
    lines.pop();
    for decision in lines {
        let is_mistake = ["slip", "mistake", "blunder"].iter().any(|it| decision["grade"] == *it);
        assert_eq!(decision["simulation"]["play_outs"] == 4, is_mistake, "{decision}");
    }
    run("review - --mistakes --simulate 4", GAME).success().stdout(contains("Played out: "));
}
