//! What all five games share.

use super::*;

const RANDOM_RUNS: [&str; 6] = [
    "old-maid --trials 3001",
    "numeron --symbols 6 --agents sampled,random --trials 3",
    "ludo --agents random,priority,look-ahead,random --shuffle-seats --trials 31",
    "shuffle --method wash+riffle --cards 12 --trials 3001",
    "koikoi --trials 3001",
    "koikoi --agents monte-carlo,random --deals 3 --trials 11",
];

#[test]
fn a_run_depends_on_its_seed_and_not_on_its_threads() {
    for run in RANDOM_RUNS {
        let with = |options| text(&format!("{run} --csv {options}"));
        assert_eq!(with("--seed 5 --threads 1"), with("--seed 5 --threads 7"), "{run}");
        assert_ne!(with("--seed 5"), with("--seed 6"), "{run}");
    }
}

#[test]
fn csv_holds_the_same_rates_and_intervals_as_json() {
    let result = json("old-maid --trials 1e3");
    let csv = text("old-maid --trials 1_000 --csv");
    let rows: Vec<Vec<&str>> = csv.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!(rows[0][3..6], ["first", "first low", "first high"]);
    let interval = &result["first_ci95"][4];
    assert_eq!(
        rows[5][3..6],
        [&result["first"][4], &interval[0], &interval[1]].map(Value::to_string)
    );
}

#[test]
fn every_kind_of_run_draws_a_chart_even_from_one_trial() {
    let folder = tempfile::tempdir().unwrap();
    let runs = [
        ("old-maid --trials 1", "finishing place"),
        ("old-maid --players 2-20 --trials 1", "dealt an odd hand"),
        ("old-maid --draw-order --trials 1", "0 draws first"),
        ("numeron --digits 1 --symbols 2", "calls needed"),
        ("ludo --agents random,random,random,priority --trials 1", "By agent"),
        ("ludo --agents random,random,random,priority --match-ups --trials 1", "random, priority"),
        ("shuffle --cards 2 --trials 1", "cut+deal:10+cut"),
        ("shuffle --riffle-distance", "riffles"),
        ("koikoi --trials 1", "share of hands"),
        ("koikoi --agents greedy,random --trials 1", "greedy"),
    ];
    for (run, label) in runs {
        let path = folder.path().join("chart.svg");
        sim(run).arg("--plot").arg(&path).assert().success();
        assert!(std::fs::read_to_string(path).unwrap().contains(label), "{run}");
    }
}

#[test]
fn bad_options_are_refused_before_any_work() {
    for trials in ["0", "1.5", "1e10", "NaN", "many"] {
        assert_refused(&format!("ludo --trials {trials}"), "from 1 to 1000000000");
    }
    assert_refused("ludo --trials 1e9 --plot chart.gif", ".svg or .png");
    assert_refused("ludo --trials 1e9 --plot missing/chart.png", "no folder missing");
    assert_refused("ludo --json --csv", "cannot be used with");
    assert_refused("numeron --play --json", "cannot be used with");
}
