//! Standing in for Mortal.

use super::*;

/// Mortal's number for the move that `message` makes.
fn number(message: &Value) -> u64 {
    let tile = |tile: &Value| match tile.as_str().unwrap().as_bytes() {
        [_, suit, b'r'] => 34 + b"mps".iter().position(|it| it == suit).unwrap(),
        [number, suit] => {
            9 * b"mps".iter().position(|it| it == suit).unwrap() + usize::from(number - b'1')
        }
        honour => 27 + b"ESWNPFC".iter().position(|it| *it == honour[0]).unwrap(),
    } as u64;
    let digit = |tile: &Value| tile.as_str().unwrap().as_bytes()[0];
    match message["type"].as_str().unwrap() {
        "dahai" => tile(&message["pai"]),
        "reach" => 37,
        "chi" => {
            38 + (0..2)
                .filter(|&it| digit(&message["consumed"][it]) < digit(&message["pai"]))
                .count() as u64
        }
        "pon" => 41,
        "ankan" | "kakan" | "daiminkan" => 42,
        "hora" => 43,
        "ryukyoku" => 44,
        _ => 45,
    }
}

fn values(answer: &Value) -> Vec<(u64, f64)> {
    let bits = (0..64).filter(|bit| answer["meta"]["mask_bits"].as_u64().unwrap() >> bit & 1 == 1);
    let values = answer["meta"]["q_values"].as_array().cloned().unwrap_or_default();
    assert_eq!(bits.clone().count(), values.len());
    bits.zip(values.iter().map(|it| it.as_f64().unwrap())).collect()
}

#[test]
fn the_reviewer_gets_a_line_for_every_line_and_then_the_places() {
    let events = json_lines(GAME);
    for seat in 0..4 {
        let mut command = Command::new(env!("CARGO_BIN_EXE_oshihiki"));
        let ran = command
            .arg(seat.to_string())
            .env("MORTAL_REVIEW_MODE", "1")
            .write_stdin(GAME)
            .assert()
            .success();
        let mut answers = json_lines(stdout(&ran));
        let hands = answers.pop().unwrap()["phi_matrix"].take();
        assert_eq!(
            (answers.len(), hands.as_array().unwrap().len()),
            (events.len(), GAME.matches("start_kyoku").count())
        );
        assert!(
            (hands[3][seat].as_array().unwrap().iter().map(|it| it.as_f64().unwrap()).sum::<f64>()
                - 1.0)
                .abs()
                < 1e-4
        );
        for (answer, next) in
            answers.iter().zip(&events[1..]).filter(|it| it.0["meta"]["mask_bits"] != 0)
        {
            let values = values(answer);
            assert!(
                values.contains(&(number(answer), 0.0)) && values.iter().all(|it| it.1 <= 0.0),
                "{answer}"
            );
            let is_our_move = next["actor"] == seat && next["type"] != "tsumo";
            assert!(
                !is_our_move || values.iter().any(|it| it.0 == number(next)),
                "{next} after {answer}"
            );
        }
    }
}

#[test]
fn shanten_is_that_before_the_draw() {
    let hidden = ["?"; 13];
    let hand: Vec<_> = "2m 3m 4m 6m 7m 8m 2p 2p 5p 6p 1s 3s C".split(' ').collect();
    let batch = serde_json::json!([
        {"type": "start_kyoku", "bakaze": "E", "kyoku": 1, "honba": 0, "kyotaku": 0, "oya": 0,
            "dora_marker": "N", "tehais": [hand, hidden, hidden, hidden]},
        {"type": "tsumo", "actor": 0, "pai": "2s"},
    ]);
    let played = run("play --stdio --meta --no-log", &batch.to_string()).success();
    let answer = json_lines(stdout(&played)).pop().unwrap();
    assert_eq!((&answer["type"], &answer["meta"]["shanten"]), (&"reach".into(), &1.into()));
}

#[test]
fn a_blunder_gets_next_to_none_of_the_softmax() {
    let played = run("play --stdio --meta --no-log --lang en", OPENING).success();
    let answer = json_lines(stdout(&played)).pop().unwrap();
    let share = |number| values(&answer).iter().find(|it| it.0 == number).unwrap().1.exp();
    assert_eq!(
        (&answer["pai"], &answer["meta"]["shanten"], share(30)),
        (&"N".into(), &0.into(), 1.0)
    );
    assert!(share(5) < 0.001);
    assert!(answer["meta"]["show"]["items"][0]["note"].as_str().unwrap().contains("genbutsu"));
}

#[test]
fn the_reviewer_of_three_gets_mortals_word_for_a_north_and_three_places() {
    let log = include_str!("../../fixtures/sanma.mjson").replace("kita", "nukidora");
    let mut command = Command::new(env!("CARGO_BIN_EXE_oshihiki"));
    let ran = command.arg("2").env("MORTAL_REVIEW_MODE", "1").write_stdin(&*log).assert().success();
    let mut answers = json_lines(stdout(&ran));
    let hands: Vec<[[f64; 3]; 3]> =
        serde_json::from_value(answers.pop().unwrap()["phi_matrix"].take()).unwrap();
    assert_eq!((answers.len(), hands.len()), (log.lines().count(), 4));
    assert!(hands.iter().flatten().all(|seat| (seat.iter().sum::<f64>() - 1.0).abs() < 1e-3));
    // Its first draw, with two norths in hand.
    assert!(values(&answers[6]).iter().any(|&(number, _)| number == 38));
    assert!(answers.iter().all(|answer| answer["type"] != "kita"));
    assert!(answers.iter().any(|answer| answer["type"] == "nukidora"));
}
