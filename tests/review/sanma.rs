//! `review` and `leaks` on games of three.

use predicates::str::contains;

use super::*;

const SANMA: &str = include_str!("../../fixtures/sanma.mjson");

fn lines(arguments: &str, log: &str) -> Vec<Value> {
    json_lines(stdout(&run(&format!("{arguments} --json"), log).success()))
}

/// A game of three and then one of four, both with Aoi in seat 0.
fn mixed() -> (String, String) {
    let four = edited(|message| {
        message.get_mut("names").into_iter().for_each(|names| names[0] = "Aoi".into());
    });
    (SANMA.to_owned() + &four, four)
}

#[test]
fn each_north_is_a_decision_and_its_command_poses_it() {
    let mut norths = 0;
    for seat in 0..3 {
        let mut decisions = lines(&format!("review - --seat {seat}"), SANMA);
        assert_eq!(decisions.pop().unwrap()["prizes"], "90/0/-90");
        for decision in decisions.iter().filter(|it| it["played"]["action"] == "north") {
            let command = decision["command"].as_str().unwrap().replace('"', "");
            let answer = lines(&command["oshihiki ".len()..], "").remove(0);
            let moves = |of: &Value| {
                let all = of["candidates"].as_array().unwrap().iter();
                std::collections::BTreeSet::from_iter(all.map(|it| it["move"].to_string()))
            };
            assert_eq!(moves(&answer), moves(decision), "{command}");
            norths += 1;
        }
    }
    assert_eq!(norths, SANMA.matches("\"kita\"").count() + SANMA.matches("\"nukidora\"").count());
}

#[test]
fn nothing_is_said_of_a_fourth_player() {
    for (language, words) in [("en", ["across", "4th"]), ("ja", ["対面", "4位"])] {
        for command in ["review - --tables", "leaks - --player Aoi"] {
            let done = run(&format!("{command} --lang {language}"), SANMA).success();
            assert!(words.iter().all(|word| !stdout(&done).contains(word)), "{}", stdout(&done));
        }
    }
}

#[test]
fn what_is_for_four_is_refused() {
    for (arguments, cause) in [
        ("review - --seat 3", "3"),
        ("review - --prizes 90/45/0/-135", "not those of a three-player game"),
        ("review - --weights fixtures/weights-v1.json", "not three-player ones"),
        ("leaks - --player Aoi --prizes 90/45/0/-135", "not those of a three-player game"),
        ("leaks - --player Aoi --players 4", "no four-player game of Aoi"),
    ] {
        run(arguments, SANMA).code(2).stderr(contains(cause));
    }
    run("review - --prizes 9/0/-9", GAME).code(2).stderr(contains("not those of a four-player"));
}

#[test]
fn leaks_keep_the_two_games_apart() {
    let (both, four) = mixed();
    let ask = |options: &str, log: &str| {
        let mut leaks =
            lines(&format!("leaks - --player Aoi --policy fast{options}"), log).remove(0);
        let figures = |of: &Value| {
            ["players", "games", "decisions", "kinds", "by_standing"].map(|key| of[key].clone())
        };
        let three = leaks.as_object_mut().unwrap().remove("three_player");
        (figures(&leaks), three.as_ref().map(figures))
    };
    let (of_three, none) = ask("", SANMA);
    assert_eq!((&of_three[0], of_three[4].as_array().unwrap().len(), none), (&3.into(), 3, None));
    assert_eq!(ask("", &both), (ask("", &four).0, Some(of_three.clone())));
    assert_eq!(ask(" --players 3", &both), (of_three, None));
    run("leaks - --player Aoi --policy fast --prizes 90/45/0/-135 --lang en", &both)
        .success()
        .stderr(contains("the three-player games are judged without that"))
        .stdout(contains("Aoi: 1 game, "))
        .stdout(contains("Aoi: 1 three-player game, "));
}

#[test]
fn a_baseline_is_of_one_game() {
    let (both, _) = mixed();
    run("leaks - --make-baseline", &both).code(2).stderr(contains("--players"));
    let done = run("leaks - --make-baseline --players 3", &both).success();
    let table: Value = serde_json::from_str(stdout(&done)).unwrap();
    let decisions = |seat| {
        let summary = lines(&format!("review - --seat {seat}"), SANMA).pop().unwrap();
        summary["decisions"].as_u64().unwrap()
    };
    assert_eq!(table["decisions"], (0..3).map(decisions).sum::<u64>());
}

#[test]
fn each_mistake_can_be_played_out() {
    let mut mistakes = 0;
    for seat in 0..3 {
        let mut decisions = lines(
            &format!("review - --seat {seat} --policy simple --mistakes --simulate 2"),
            SANMA,
        );
        decisions.pop();
        assert!(decisions.iter().all(|it| it["simulation"]["play_outs"] == 2));
        mistakes += decisions.len();
    }
    assert!(mistakes > 0);
}
