//! The win chances of `fixtures/hands.tsv`, which mahjong-cpp gave.

use super::twin::Twin;
use super::*;

/// Each position, its shanten, and its best chance with no exchange and with one.
fn hands() -> impl Iterator<Item = (Setup, i8, [f32; 2])> {
    include_str!("../../../fixtures/hands.tsv").lines().skip(1).map(|line| {
        let fields: Vec<_> = line.split('\t').collect();
        let position = Setup {
            indicators: tiles(fields[1]),
            seat_wind: Wind::South,
            rules: NO_RED,
            ..position(fields[0], fields[2].parse().unwrap())
        };
        (position, fields[3].parse().unwrap(), [4, 5].map(|it| fields[it].parse().unwrap()))
    })
}

fn check(exchanges: u8, (position, shanten, reference): (Setup, i8, [f32; 2])) {
    let analysis = analyse(&position, Goal::Win, Some(exchanges));
    assert_eq!((analysis.shanten, analysis.exchanges), (shanten, exchanges), "{}", position.hand);
    // The reference has no dama, which with an exchange can be better.
    let comparable = |it: &&Choice| exchanges == 0 || it.riichi || it.shanten > 0;
    let ours = analysis.choices.iter().find(comparable).unwrap().outlook.win;
    let gap = ours - reference[usize::from(exchanges)];
    assert!(gap.abs() < 0.005, "{} is off by {gap}", position.hand);
}

#[test]
fn win_chances_match_with_no_exchange() {
    hands().for_each(|hand| check(0, hand));
}

#[test]
fn win_chances_match_with_one_exchange() {
    let (near, far): (Vec<_>, Vec<_>) = hands().partition(|hand| hand.1 < 3);
    near.into_iter().chain(far.into_iter().step_by(25)).for_each(|hand| check(1, hand));
}

#[test]
#[ignore = "searches eight million nodes"]
fn win_chances_match_with_one_exchange_at_three_shanten() {
    hands().filter(|hand| hand.1 == 3).for_each(|hand| check(1, hand));
}

/// This is what lets the twin stand for the reference on a small wall.
#[test]
fn the_twin_reproduces_the_reference_when_it_follows_its_rules() {
    for (position, shanten, reference) in hands().filter(|hand| hand.1 < 2).step_by(7) {
        let exchanges = u8::from(shanten == 0);
        let best =
            Twin::like_reference(&position, exchanges).choosing(position.hand, position.draws);
        let gap = best[1] - f64::from(reference[usize::from(exchanges)]);
        assert!(gap.abs() < 1e-4, "{} is off by {gap}", position.hand);
    }
}
