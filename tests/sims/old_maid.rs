use super::*;

/// For 5 to 10 players: first place with an odd hand and an even one, then last place.
const STUDY: [[f64; 4]; 6] = [
    [0.2492, 0.1261, 0.1737, 0.2394],
    [0.1833, 0.0834, 0.1573, 0.2135],
    [0.2222, 0.0833, 0.1041, 0.1719],
    [0.1571, 0.0715, 0.1041, 0.1598],
    [0.2769, 0.0904, 0.0469, 0.1191],
    [0.1275, 0.0357, 0.0822, 0.1415],
];
const STANDARD: [[f64; 4]; 6] = [
    [0.1350, 0.2976, 0.2340, 0.1490],
    [0.1383, 0.3083, 0.1790, 0.1048],
    [0.0820, 0.1885, 0.1847, 0.1115],
    [0.0728, 0.2119, 0.1510, 0.0817],
    [0.0521, 0.1185, 0.2078, 0.0990],
    [0.0717, 0.1659, 0.1151, 0.0647],
];

#[test]
fn the_study_favours_odd_hands_and_the_standard_game_even_ones() {
    for (rules, table) in [("study", STUDY), ("standard", STANDARD)] {
        let sweep = json_lines(&format!("old-maid --rules {rules} --players 5-10 --trials 15000"));
        let odd_players: Vec<_> = sweep.iter().map(|row| row["odd"]["players"].clone()).collect();
        assert_eq!(odd_players, [3, 5, 3, 5, 1, 7]);
        for (row, expected) in sweep.iter().zip(table) {
            let cells = [("odd", "first"), ("even", "first"), ("odd", "last"), ("even", "last")];
            for ((parity, place), expected) in cells.into_iter().zip(expected) {
                assert_rate(&row[parity][place], expected, &row["trials"]);
            }
        }
    }
}

#[test]
fn five_players_finish_by_seat_as_in_the_reference() {
    let study = json("old-maid --rules study --trials 50000");
    assert_rates(&study, "first", &[0.2605, 0.2464, 0.2408, 0.1253, 0.1269]);
    assert_rates(&study, "last", &[0.1509, 0.1765, 0.1937, 0.2452, 0.2337]);
    assert_near(&study["mean_draws"], 52.6, 0.4);
    assert!(study["chi_square"]["log10_p"].as_f64().unwrap() < -400.0);

    let standard = json("old-maid --trials 50000");
    assert_rates(&standard, "first", &[0.1353, 0.1335, 0.1361, 0.3006, 0.2945]);
    assert_rates(&standard, "last", &[0.2153, 0.2282, 0.2585, 0.1543, 0.1437]);
    assert_near(&standard["mean_draws"], 46.1, 0.4);
}

#[test]
fn the_joker_and_the_direction_are_separate_switches() {
    let result = json("old-maid --draw-from next --trials 20000");
    assert_near(&result["mean_draws"], 56.6, 0.6);
    let same = json("old-maid --rules study --joker true --trials 20000");
    assert_eq!(result["places"], same["places"]);
}

#[test]
fn the_first_giver_beats_the_first_drawer_except_with_nine_players() {
    let drawer = [0.1410, 0.0686, 0.1190, 0.0739, 0.1748, 0.0352];
    let giver = [0.2350, 0.2056, 0.1661, 0.1523, 0.1115, 0.1306];
    let sweep = json_lines("old-maid --rules study --players 5-10 --draw-order --trials 15000");
    for index in 0..6 {
        let row = &sweep[index];
        assert_rate(&row["first"][0], drawer[index], &row["trials"]);
        assert_rate(&row["first"][1], giver[index], &row["trials"]);
    }
}

#[test]
fn every_seat_gets_one_place_at_every_table_size() {
    let sweep = json_lines("old-maid --players 2-20 --trials 500");
    assert_eq!(sweep.len(), 19);
    for seat in sweep.iter().flat_map(|row| row["places"].as_array().unwrap()) {
        let total: f64 = seat.as_array().unwrap().iter().filter_map(Value::as_f64).sum();
        assert_near(&total.into(), 1.0, 1e-9);
    }
    for players in ["1", "21", "9-5", "5-"] {
        assert_refused(&format!("old-maid --players {players}"), "2 to 20 players");
    }
}
