//! Scores `full` on `fixtures/positions.tsv`.

use std::collections::BTreeMap;

use crate::game::{Action, Board, Setup};
use crate::policy::{Candidate, PlayerSpec};
use crate::stats::Rate;
use crate::tiles::literal::{hand, kind, tile, tiles};
use crate::tiles::{Meld, MeldKind, Points, Who, Wind};

const POSITIONS: &str = include_str!("../../../fixtures/positions.tsv");

/// The position of a row, whose keys are those of `oshihiki discard` but for `round` and `offer`.
fn board(held: &str, table: &str) -> Board {
    let mut setup = Setup { seat_wind: Wind::South, draws: 13, ..Setup::new(hand(held)) };
    let wind = |letter: &str| Wind::ALL["ESWN".find(letter).unwrap()];
    let (mut dora, mut riichi) = (kind("4z"), Vec::new());
    for (key, value) in table.split_whitespace().map(|pair| pair.split_once('=').unwrap()) {
        match key {
            "turn" => setup.draws = Setup::MAX_DRAWS - value.parse::<u8>().unwrap(),
            "wind" => setup.seat_wind = wind(value),
            "round" => {
                (setup.round_wind, setup.kyoku) = (wind(&value[..1]), value[1..].parse().unwrap());
            }
            "dora" => dora = kind(value),
            "meld" => {
                setup.melds.push(Meld::call(tiles(value)[0], &tiles(value)[1..], None).unwrap());
            }
            "seen" => setup.seen = tiles(value),
            "riichi" => riichi.push(tiles(value)),
            "scores" => {
                let scores = value.split(',').map(|it| Points(it.parse().unwrap()));
                setup.scores = Some(Vec::from_iter(scores).try_into().unwrap());
            }
            "offer" => {
                let (who, offered) = value.split_once(':').unwrap();
                let who = Who::OPPONENTS.into_iter().find(|it| it.to_string() == who).unwrap();
                setup.offer = Some((who, tile(offered).into()));
            }
            _ => panic!("{key} in {table}"),
        }
    }
    // An offer comes before the turn's own draw.
    setup.draws = Setup::MAX_DRAWS.min(setup.draws + u8::from(setup.offer.is_some()));
    setup.indicators.push(dora.indicator().into());
    riichi.iter().for_each(|river| setup.add_riichi(river).unwrap());
    Board::from_setup(&setup).unwrap_or_else(|error| panic!("{held}: {error}"))
}

fn is_answer(answer: &str, candidate: &Candidate) -> bool {
    let meld = if let Action::Meld(meld) = candidate.action { Some(meld.kind()) } else { None };
    match answer {
        "win" => candidate.action == Action::Win,
        "pass" => candidate.action == Action::Pass,
        "abort" => candidate.action == Action::NineTerminals,
        "riichi" => candidate.action == Action::Riichi,
        "dama" => candidate.action.discarded().is_some() && candidate.shanten == Some(0),
        "chi" => meld == Some(MeldKind::Chi),
        "pon" => meld == Some(MeldKind::Pon),
        discard => candidate.discard == Some(tile(discard)),
    }
}

/// `--nocapture` shows the score. A miss is marked in the file, and never taken out of it.
#[test]
fn the_misses_are_those_marked() {
    let mut player = PlayerSpec::default().build();
    let (mut scores, mut changed) = (BTreeMap::<_, Rate>::new(), Vec::new());
    for line in POSITIONS.lines().filter(|line| !line.starts_with('#')).skip(1) {
        let [topic, held, table, answers, miss, _why] = Vec::from_iter(line.split('\t'))[..] else {
            panic!("{line}")
        };
        let decision = player.decide(&board(held, table));
        let is_right = |candidate| answers.split(' ').any(|answer| is_answer(answer, candidate));
        assert!(decision.candidates().iter().any(is_right), "no answer is legal: {line}");
        let best = &decision.candidates()[0];
        for topic in [topic, "all"] {
            scores.entry(topic).or_default().record(is_right(best));
        }
        if is_right(best) == (miss == "miss") {
            changed.push(format!("{held}\t{table}\t{answers}\tnow: {best}"));
        }
    }
    scores
        .iter()
        .for_each(|(topic, score)| eprintln!("{topic}: {} of {}", score.hits, score.trials));
    assert!(scores["all"].trials >= 150);
    assert!(changed.is_empty(), "these have changed:\n{}", changed.join("\n"));
}
