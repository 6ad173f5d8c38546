use super::*;

const MIXED: &str = "--agents priority,priority,random,random --shuffle-seats";

#[test]
#[expect(clippy::approx_constant, reason = "a win rate happens to be near an eighth of pi")]
fn seats_and_lengths_match_the_reference() {
    let rows = [
        ("study --agents random", [0.2519, 0.2484, 0.2513, 0.2484], 118.4),
        ("study --agents priority", [0.3927, 0.2102, 0.1780, 0.2191], 111.3),
        ("study --agents priority --first-seat 2", [0.3869, 0.2080, 0.1815, 0.2237], 111.4),
        ("study --agents priority --fix goal-test", [0.2533, 0.2510, 0.2490, 0.2467], 95.7),
        ("repaired --agents random", [0.2559, 0.2520, 0.2478, 0.2443], 64.4),
        ("repaired --agents priority", [0.2540, 0.2516, 0.2481, 0.2463], 102.9),
        ("standard --agents random", [0.2559, 0.2495, 0.2485, 0.2461], 85.5),
        ("standard --agents priority", [0.2505, 0.2505, 0.2504, 0.2485], 153.3),
    ];
    for (setting, wins, rounds) in rows {
        let result = json(&format!("ludo --trials 2000 --rules {setting}"));
        assert_rates(&result, "wins", &wins);
        // Lengths deviate by about a third of their mean, so this is four standard errors.
        assert_near(&result["mean_rounds"], rounds, rounds * 0.03);
    }
}

#[test]
fn the_priority_list_beats_chance_only_while_goal_pieces_move_backwards() {
    let rows = [
        ("study", 0.9960),
        ("study --fix wasted-moves", 0.410),
        ("repaired", 0.4897),
        ("standard", 0.4401),
    ];
    for (rules, wins) in rows {
        let result = json(&format!("ludo {MIXED} --trials 2500 --rules {rules}"));
        assert_rate(&result["by_agent"]["priority"]["wins"], wins, &result["trials"]);
    }
}

#[test]
fn looking_ahead_clearly_beats_both_other_agents() {
    for rival in ["random", "priority"] {
        let agents = format!("look-ahead,{rival},{rival},{rival}");
        let result = json(&format!("ludo --agents {agents} --shuffle-seats --trials 300"));
        assert!(
            result["by_agent"]["look-ahead"]["wins_ci95"][0].as_f64().unwrap() > 0.4,
            "{rival}"
        );
    }
}

#[test]
fn fixing_every_quirk_gives_the_repaired_game() {
    let all = "goal-test,wasted-moves,shared-start,oldest-decides,oldest-first";
    let with = |rules| text(&format!("ludo {MIXED} --trials 200 --csv --rules {rules}"));
    assert_eq!(with(format!("study --fix {all}")), with("repaired".to_owned()));
}

#[test]
fn match_ups_play_each_distinct_seating() {
    let seatings = |agents| json_lines(&format!("ludo --agents {agents} --match-ups --trials 1"));
    assert_eq!(seatings("priority,random,priority,random").len(), 6);
    assert_eq!(seatings("priority,random,look-ahead,random").len(), 12);
}

#[test]
fn a_shown_game_ends_with_four_pieces_home() {
    let game = text("ludo --show --seed 1");
    let ending: Vec<_> = game.lines().rev().take(3).collect();
    assert!(ending[0].contains("(random) wins in round") && ending[2].contains("g5 g5 g5 g5"));
    assert!(game.contains("takes seat"));
}

#[test]
fn impossible_tables_are_refused() {
    assert_refused("ludo --agents random,priority", "four agents");
    assert_refused("ludo --first-seat 4", "0..=3");
    assert_refused("ludo --fix goal-test", "needs --rules study");
}
