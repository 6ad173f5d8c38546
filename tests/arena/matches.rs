//! Matches between built-in players.

use super::*;

fn here() -> &'static Path {
    Path::new(".")
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn the_seed_decides_the_result_and_the_threads_do_not() {
    let with = |options| report(here(), &format!("{QUICK} --games 200 {options}"));
    let alone = with("--threads 1");
    assert_eq!(alone, with("--threads 7"));
    assert_ne!(alone["challenger"], with("--seed 1")["challenger"]);
}

#[test]
fn the_two_sides_figures_agree_with_each_other() {
    for (split, opponents) in [("1v3", 3.0), ("2v2", 1.0)] {
        let report =
            report(here(), &format!("greedy tsumogiri --games 99 --split {split} --length east"));
        let (challenger, field) = (&report["challenger"], &report["field"]);
        assert_eq!((&report["games"], &report["verdict"]), (&100.into(), &"stronger".into()));
        let mean =
            |key| (number(&challenger[key]) + opponents * number(&field[key])) / (1.0 + opponents);
        assert!((mean("placement") - 2.5).abs() < 1e-9 && mean("points").abs() < 1e-9);
        assert!(number(&challenger["ci95"][0]) <= number(&challenger["placement"]));
        assert!(number(&challenger["ci95"][1]) < 2.5);
        // One side never calls, and the other never does anything.
        assert!(number(&challenger["riichi_rate"]) > number(&challenger["win_rate"]));
        assert!(number(&challenger["win_rate"]) > 0.3 && number(&field["deal_in_rate"]) > 0.05);
        for rate in [&challenger["call_rate"], &field["win_rate"], &field["riichi_rate"]] {
            assert_eq!(number(rate), 0.0);
        }
    }
}

#[test]
fn the_report_ends_with_a_verdict_or_the_games_still_needed() {
    let last_line =
        |arguments: &str| run(here(), arguments).stdout.lines().last().unwrap().to_owned();
    assert_eq!(
        last_line("tsumogiri greedy --games 60 --length east"),
        "The challenger is weaker than the field."
    );
    for games in [1, 40] {
        let open = last_line(&format!("{QUICK} --games {games}"));
        assert!(
            open.starts_with("No verdict yet. About ") && open.contains(" more games"),
            "{open}"
        );
    }
}

#[test]
fn a_sequential_test_stops_at_the_first_set_that_settles_it() {
    for (players, verdict) in [("greedy tsumogiri", "stronger"), ("greedy greedy", "equal")] {
        let with =
            |options: &str| report(here(), &format!("{players} --length one --sprt {options}"));
        let settled = with("--threads 5");
        assert_eq!((&settled["verdict"], &settled), (&verdict.into(), &with("--threads 1")));
        let one_set_less = settled["games"].as_u64().unwrap() - 4;
        assert_eq!(with(&format!("--games {one_set_less}"))["verdict"], "open");
    }
}

#[test]
fn the_plot_shows_the_estimate_against_par() {
    let folder = tempfile::tempdir().unwrap();
    report(folder.path(), "greedy tsumogiri --length one --games 80 --plot lead.svg");
    let svg = std::fs::read_to_string(folder.path().join("lead.svg")).unwrap();
    for part in ["greedy against tsumogiri", "equal strength", "<polyline", "<polygon"] {
        assert!(svg.contains(part), "{part}");
    }
}

#[test]
fn bad_arguments_are_refused_before_any_game() {
    for (arguments, reason) in [
        ("", "<CHALLENGER>"),
        ("greedy", "<FIELD>"),
        ("greedy nobody", "nobody"),
        ("greedy greedy --games 0", "--games"),
        ("greedy greedy --threads 0", "--threads"),
        ("greedy greedy --shard 0/4", "from 1/4 to 4/4"),
        ("greedy greedy --shard 1/4 --sprt", "cannot be used with"),
        ("greedy greedy --sprt --margin NaN", "from 0.001 to 1"),
        ("greedy greedy --margin 0.1", "--sprt"),
        ("greedy greedy --logs", "--out"),
        ("cmd: greedy", "a command must follow"),
        ("greedy cmd:./no-such-bot", "field: cannot run ./no-such-bot"),
    ] {
        assert_refused(here(), arguments, reason);
    }
}

#[test]
fn a_tactic_is_counted_and_survives_a_merge() {
    let temp = tempfile::tempdir().unwrap();
    let played =
        report(temp.path(), "'fast:tactic=never riichi' simple --games 8 --length east --out run");
    let (challenger, tactic) = (&played["challenger"], &played["challenger"]["tactic"]);
    assert!(challenger["riichi_rate"] == 0.0 && played["field"].get("tactic").is_none());
    assert!(
        (1..tactic["choices"].as_u64().unwrap()).contains(&tactic["changed"].as_u64().unwrap())
    );
    assert_eq!(report(temp.path(), "merge run")["challenger"], *challenger);
}

#[test]
fn rank_points_follow_the_prizes() {
    let temp = tempfile::tempdir().unwrap();
    let played = report(temp.path(), &format!("{QUICK} --games 40 --prizes 1/0/0/0 --out run"));
    assert_eq!(played["challenger"]["rank_points"], played["challenger"]["places"][0]);
    assert_refused(temp.path(), &format!("{QUICK} --games 40 --out run"), "prizes");
}

#[test]
fn forks_give_the_gain_of_each_firing_and_draw_it_by_turn() {
    let folder = tempfile::tempdir().unwrap();
    let forks = &report(folder.path(), "tsumogiri greedy --forks 300 --plot gain.svg")["forks"];
    assert!(forks["count"] == 300 && number(&forks["ci95"][1]) < 0.0, "{forks}");
    assert!(number(&forks["placement"]) < 0.0 && number(&forks["rate"]) > 0.9, "{forks}");
    let chart = std::fs::read_to_string(folder.path().join("gain.svg")).unwrap();
    assert!(chart.contains("1-6 (") && chart.contains("all (300)"));
    assert_refused(here(), "greedy greedy --forks 9 --games 8", "--games");
}

#[test]
fn a_three_player_match_is_one_against_two_and_is_kept_like_any_other() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = "greedy tsumogiri --games 59 --rules tenhou-sanma --length east --out kept";
    let report = report(folder.path(), arguments);
    let (challenger, field) = (&report["challenger"], &report["field"]);
    assert_eq!([&report["games"], &report["split"]], [&Value::from(60), &"1v2".into()]);
    assert_eq!(report["verdict"], "stronger");
    let mean = |key| (number(&challenger[key]) + 2.0 * number(&field[key])) / 3.0;
    assert!((mean("placement") - 2.0).abs() < 1e-9 && mean("points").abs() < 1e-9);
    assert_eq!(challenger["places"].as_array().unwrap().len(), 3);
    assert_eq!(super::report(folder.path(), "merge kept"), report);
}

#[test]
fn what_is_for_the_other_game_is_refused() {
    for (arguments, reason) in [
        ("greedy greedy --rules tenhou-sanma --split 2v2", "2v2 is not for a three-player game"),
        ("greedy greedy --split 1v2", "1v2 is not for a four-player game"),
        ("greedy greedy --rules tenhou-sanma --prizes 90/45/0/-135", "not those of a three-player"),
        ("'fast:tactic=never riichi if across-riichi' fast --rules tenhou-sanma", "across"),
    ] {
        assert_refused(here(), arguments, reason);
    }
}
