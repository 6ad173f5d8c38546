use super::*;

/// Holds an adjacency to twice its own 95% margin, plus the reference's sampling error.
#[track_caller]
fn assert_adjacency(result: &Value, expected: f64) {
    let [low, high] = [0, 1].map(|end| result["adjacency_ci95"][end].as_f64().unwrap());
    assert!(high - low < 0.004);
    assert_near(&result["adjacency"], expected, high - low + 0.0003);
}

#[test]
fn the_ten_rows_match_the_reference() {
    let rows = json_lines("shuffle --trials 10000");
    // The adjacency, and the deviations of the first two matrices over 200,000 trials.
    let expected = [
        ("sorted", 1.0, [1373.4, 1373.4]),
        ("cut:10", 1.0, [1373.4, 1373.4]),
        ("uniform", 2.0 / 51.0, [3.1, 27.1]),
        ("deal:5", 0.2001, [127.7, 267.8]),
        ("deal:10", 0.1010, [59.5, 125.6]),
        ("hindu:3", 0.7770, [134.2, 1072.2]),
        ("hindu:10", 0.4592, [51.1, 618.4]),
        ("hindu:20", 0.2272, [13.9, 282.9]),
        ("cut+deal:10+cut", 0.1009, [4.1, 125.4]),
        ("cut+hindu:20+cut", 0.2272, [6.6, 279.9]),
    ];
    assert_eq!(rows.len(), expected.len());
    // A cell's sampling variance is 10,000 p (1 - p) here, and a twentieth of that there.
    let extra_noise = (10_000.0 * 51.0 / (52.0 * 52.0) * 0.95_f64).sqrt();
    for (row, (method, adjacency, deviations)) in rows.iter().zip(expected) {
        assert_eq!(row["method"], method);
        assert_adjacency(row, adjacency);
        for (matrix, deviation) in deviations.into_iter().enumerate() {
            let expected = extra_noise.hypot(deviation);
            assert_near(&row["deviations"][matrix], expected, 1.0 + expected * 0.01);
        }
    }
}

#[test]
fn further_methods_match_the_reference() {
    let methods = "hindu,hindu:50,riffle,riffle:3,riffle:7,wash:100";
    let rows = json_lines(&format!("shuffle --trials 6000 --method {methods}"));
    let expected = [0.9062, 0.0560, 0.4999, 0.1257, 0.0398, 2.0 / 51.0];
    assert_eq!(rows.len(), expected.len());
    rows.iter().zip(expected).for_each(|(row, expected)| assert_adjacency(row, expected));
}

#[test]
fn the_study_does_ten_passes_where_it_says_twenty() {
    assert_adjacency(
        &json("shuffle --rules study --method cut+hindu:20+cut --trials 5000"),
        0.4592,
    );
}

#[test]
fn riffle_distances_match_the_exact_table() {
    let printed = |row: &Value| format!("{:.4}", row["distance"].as_f64().unwrap());
    let distances: Vec<_> = json_lines("shuffle --riffle-distance").iter().map(printed).collect();
    assert_eq!(
        distances.join(" "),
        "1.0000 1.0000 1.0000 1.0000 0.9237 0.6135 0.3341 0.1672 0.0854 0.0429 0.0215 0.0108"
    );
    // One riffle leaves two cards in order three times in four.
    assert_eq!(printed(&json_lines("shuffle --riffle-distance --cards 2")[0]), "0.2500");
}

#[test]
fn the_prompter_calls_one_pile_for_each_card() {
    let script = text("shuffle --prompt --method cut:7+deal:4 --cards 25 --seed 1");
    assert!(script.contains("move the top 7 cards"));
    let calls = script.lines().filter_map(|line| line.strip_prefix("  cards")?.split_once(':'));
    let mut piles: Vec<_> = calls.flat_map(|(_, piles)| piles.split_whitespace()).collect();
    assert_eq!(piles.len(), 25);
    piles.sort_unstable();
    piles.dedup();
    assert_eq!(piles, ["1", "2", "3", "4"]);
    assert_ne!(text("shuffle --prompt"), text("shuffle --prompt"));
}

#[test]
fn impossible_methods_are_refused() {
    assert_refused("shuffle --method cut+overhand", "'overhand' is not one of");
    assert_refused("shuffle --method deal", "needs a number of piles");
    assert_refused("shuffle --method hindu:0", "from 1 to 1000");
    assert_refused("shuffle --method uniform:2", "takes no number");
    assert_refused("shuffle --method cut:52", "more than 52 cards");
    assert_refused("shuffle --cards 1001", "2..=1000");
    assert_refused("shuffle --cards 1000 --plot big.svg", "limited to 109 cards");
    assert_refused("shuffle --prompt --method riffle", "only deal:K and cut");
}
