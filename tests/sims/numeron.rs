use super::*;

const EXACT_AGENTS: &str = "--agents entropy,entropy-candidates,entropy-lowest,lowest";

fn totals(results: &[Value]) -> Vec<Value> {
    results.iter().map(|result| result["total_calls"].clone()).collect()
}

#[test]
fn three_digits_take_the_reference_calls() {
    let results = json_lines(&format!("numeron {EXACT_AGENTS}"));
    assert_eq!(totals(&results), [3616, 3708, 3788, 3792]);
    assert_eq!(results[0]["solved_in"], serde_json::json!([1, 6, 28, 105, 383, 195, 2]));
    assert_eq!(results[0]["worst"], 7);
    assert_eq!(results[0]["mean_calls"], 3616.0 / 720.0);
    assert_near(&results[0]["first_caller_wins"], 0.6896, 5e-5);
}

#[test]
fn four_digits_take_the_reference_calls() {
    let results = json_lines(&format!("numeron --digits 4 {EXACT_AGENTS}"));
    assert_eq!(totals(&results), [26424, 26781, 27639, 28024]);
    assert_eq!(results[0]["solved_in"], serde_json::json!([1, 5, 62, 611, 2483, 1779, 98, 1]));
    assert_near(&results[0]["first_caller_wins"], 0.6913, 5e-5);
}

#[test]
#[ignore = "too slow without --release"]
fn five_digits_take_the_reference_calls() {
    let result = json("numeron --digits 5");
    assert_eq!([&result["total_calls"], &result["worst"]], [173_128, 9]);
}

#[test]
fn looking_ahead_lands_between_entropy_and_the_known_optimum() {
    let result = json("numeron --digits 4 --agent look-ahead --width 2");
    assert!((26274..26424).contains(&result["total_calls"].as_u64().unwrap()));
}

#[test]
fn the_random_agents_average_the_reference_calls() {
    assert_near(&json("numeron --rules study --trials 5")["mean_calls"], 5.021, 0.003);
    assert_near(&json("numeron --rules study --digits 4 --trials 2")["mean_calls"], 5.256, 0.012);
    assert_near(&json("numeron --agent random --trials 200")["mean_calls"], 5.239, 0.007);
}

#[test]
fn one_hexadecimal_digit_is_a_plain_search() {
    let result = json("numeron --digits 1 --symbols 16");
    assert_eq!([&result["mean_calls"], &result["worst"]], [8.5, 16.0]);
}

#[test]
fn impossible_and_huge_games_are_refused() {
    assert_refused("numeron --digits 11", "from 1 to 10");
    assert_refused("numeron --digits 0", "from 1 to 10");
    assert_refused("numeron --symbols 17", "from 2 to 16");
    assert_refused("numeron --digits 16 --symbols 16 --play", "20922789888000 codes");
    assert_refused("numeron --digits 5 --symbols 16", "the limit for trying every secret");
    assert_refused("numeron --digits 6 --agent look-ahead", "the limit for the look-ahead");
}

#[test]
fn a_duel_asks_again_after_a_bad_code_and_ends_with_a_winner() {
    let mut answers = b"12\n112\n12x\n\xff\x1b[2J\n".to_vec();
    answers.extend(format!("{}\n７６５\r\n{}", "9".repeat(5000), "012\n".repeat(7)).bytes());
    let transcript = dialogue("numeron --play --seed 1", answers);
    for part in [
        "a code has 3 symbols, not 2",
        "'1' appears twice",
        "'x' is not one of the symbols 0 to 9",
        "that line is too long",
        "I call 012: 0 EAT 0 BITE, 210 candidates left",
        "I call 765: 3 EAT 0 BITE",
        "I win",
    ] {
        assert!(transcript.contains(part), "no {part:?} in {transcript}");
    }
    assert!(!transcript.contains('\x1b'));
}

#[test]
fn the_adviser_notices_contradictions_and_can_undo() {
    let answers = "2 1\n0 0\n345 3e1b\n102 1-0\nundo\n0 EAT 3 BITE\n120 0 3\n30\n";
    let transcript = dialogue("numeron --assist", answers);
    for part in [
        "720 candidates. Call 012 for 2.25 bits",
        "no call can get 2 EAT 1 BITE",
        "no call can get 3 EAT 1 BITE",
        "1 EAT 0 BITE for 102 contradicts",
        "the one in turn 1 is",
        "2 candidates (120 201)",
        "Solved: 201, in 3 calls",
    ] {
        assert!(transcript.contains(part), "no {part:?} in {transcript}");
    }
}
