use super::*;

/// Each yaku's chance under the study's rules and the standard ones.
const YAKU: [(&str, [f64; 2]); 12] = [
    ("five_brights", [0.015974, 0.002551]),
    ("four_brights", [0.030895, 0.006803]),
    ("rainy_four_brights", [0.033796, 0.027210]),
    ("three_brights", [0.077553, 0.064886]),
    ("boar_deer_butterfly", [0.059082, 0.032377]),
    ("red_ribbons", [0.059082, 0.032377]),
    ("blue_ribbons", [0.059082, 0.032377]),
    ("moon_viewing", [0.114813, 0.106383]),
    ("flower_viewing", [0.114813, 0.106383]),
    ("animals", [0.165772, 0.120976]),
    ("ribbons", [0.227397, 0.188218]),
    ("chaff", [0.227249, 0.179362]),
];
const SCORES: [(usize, [f64; 2]); 11] = [
    (0, [0.2328, 0.3399]),
    (1, [0.2060, 0.2252]),
    (2, [0.1215, 0.0845]),
    (3, [0.0491, 0.0183]),
    (4, [0.0146, 0.0026]),
    (5, [0.0728, 0.1267]),
    (6, [0.0591, 0.0749]),
    (14, [0.0556, 0.0472]),
    (16, [0.0312, 0.0138]),
    (20, [0.0430, 0.0235]),
    (22, [0.0273, 0.0115]),
];

#[test]
fn exact_and_sampled_tables_match_the_reference() {
    for (column, (rules, mean)) in
        [("study", 6.76716), ("standard", 4.07537)].into_iter().enumerate()
    {
        let exact = json(&format!("koikoi --rules {rules} --exact"));
        let sampled = json(&format!("koikoi --rules {rules} --trials 100000"));
        for (yaku, chance) in YAKU {
            assert_near(&exact["yaku"][yaku], chance[column], 5e-7);
            assert_rate(&sampled["yaku"][yaku], chance[column], &sampled["trials"]);
        }
        for (score, chance) in SCORES {
            assert_near(&exact["scores"][score], chance[column], 5e-5);
            assert_rate(&sampled["scores"][score], chance[column], &sampled["trials"]);
        }
        assert_near(&exact["mean_score"], mean, 5e-6);
        assert_near(&sampled["mean_score"], mean, 0.12);
    }
}

#[test]
fn single_fixes_match_the_reference() {
    for (rules, no_yaku, mean) in [
        ("study --fix flower-is-moon", 0.210866, 6.49270),
        ("study --fix replacement", 0.376471, 4.63431),
        ("study --fix replacement,flower-is-moon", 0.339923, 4.11618),
        ("standard --cup-as-chaff", 0.314593, 4.26974),
    ] {
        let result = json(&format!("koikoi --exact --rules {rules}"));
        assert_near(&result["no_yaku"], no_yaku, 5e-7);
        assert_near(&result["mean_score"], mean, 5e-6);
    }
}

#[test]
fn named_cards_are_scored() {
    let result = json("koikoi --cards Moon,9-animal cherry-bright,crane");
    let yaku = serde_json::json!({ "three_brights": 5, "moon_viewing": 5, "flower_viewing": 5 });
    assert_eq!((&result["yaku"], &result["score"]), (&yaku, &30.into()));

    let brights = "--cards crane,curtain,moon,rain-man,phoenix";
    assert_eq!(json(&format!("koikoi {brights}"))["points"], 10);
    assert_eq!(json(&format!("koikoi {brights} --rules study"))["points"], 18);
    assert_eq!(json("koikoi --cards boar,boar,boar --rules study")["points"], 5);
    assert_eq!(json_lines("koikoi --list").len(), 48);
}

#[test]
fn each_agent_beats_the_one_before() {
    for agents in ["greedy,random", "monte-carlo,greedy --deals 30"] {
        let result = json(&format!("koikoi --agents {agents} --trials 100"));
        let bound =
            |player: usize, end: usize| result["mean_points_ci95"][player][end].as_f64().unwrap();
        assert!(bound(0, 0) > bound(1, 1), "{result}");
    }
}

#[test]
fn a_full_game_can_be_played_or_left() {
    let game = dialogue("koikoi --play greedy --seed 1", format!("0\nx\n{}", "1\n".repeat(300)));
    assert_eq!(game.matches("type a number from 1 to").count(), 2);
    assert_eq!(game.matches("Totals:").count(), 12);
    assert!(game.ends_with("win the game.\n"));
    assert!(!dialogue("koikoi --play --seed 1", "quit\n1\n").contains("You play"));
}

#[test]
fn impossible_piles_and_matches_are_refused() {
    assert_refused("koikoi --cards moon,aug-bright", "no further 'aug-bright'");
    assert_refused("koikoi --cards dec-ribbon", "no card is called 'dec-ribbon'");
    assert_refused("koikoi --draws 49", "1..=48");
    assert_refused("koikoi --rules study --exact --draws 21", "limited to 20 cards");
    assert_refused("koikoi --agents greedy", "two agents");
    assert_refused("koikoi --rounds 3", "--agents");
}
