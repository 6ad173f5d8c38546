//! Where we differ from the reference figures on purpose, a count of every draw decides.

use super::twin::{Stance, Twin};
use super::*;
use crate::shanten::shanten;

/// The true best chance of a closed hand: every order of draws, and every discard.
fn counted(hand: Hand, wall: &[Tile], draws: u8) -> f64 {
    if shanten(hand) >= draws as i8 {
        return 0.0;
    }
    let after = |place: usize| {
        let (drawn, rest) = (hand.with(wall[place]), [&wall[..place], &wall[place + 1..]].concat());
        let discards =
            drawn.distinct_tiles().map(|it| counted(drawn.without(it), &rest, draws - 1));
        if shanten(drawn) < 0 { 1.0 } else { discards.fold(0.0, f64::max) }
    };
    (0..wall.len()).map(after).sum::<f64>() / wall.len() as f64
}

/// The chance after a discard without riichi: by count, by us, and by the reference's method.
fn three_ways(text: &str, discard: &str, wall: &str, draws: u8) -> [f64; 3] {
    let position = with_wall(text, wall, draws);
    let (discard, left) = (tile(discard), position.hand.without(tile(discard)));
    let ours = row(&analyse(&position, Goal::Win, Some(1)), discard, false).outlook.win;
    let stance = if shanten(left) == 0 { Stance::JustDeclared } else { Stance::Free };
    let reference = Twin::like_reference(&position, 1).waiting(left, stance, draws)[1];
    [counted(left, &tiles(wall), draws), ours.into(), reference]
}

#[test]
fn a_discard_cannot_be_drawn_again() {
    let ways = |draws| three_ways("13456m34588p3456s", "1m", "122m19p1234567z1234z", draws);
    let [truth, ours, reference] = ways(2);
    assert!((ours - truth).abs() < 1e-6 && reference > truth + 0.01, "{:?}", ways(2));
    let [truth, ours, reference] = ways(3);
    assert!((ours - truth).abs() < (reference - truth).abs() / 4.0, "{:?}", ways(3));
}

#[test]
fn a_dama_hand_can_improve_its_wait() {
    let ways = |draws| three_ways("24456m789p345s144z", "1z", "3555666m19p19s223567z", draws);
    let [truth, ours, reference] = ways(2);
    assert!((ours - truth).abs() < 1e-6 && reference < truth - 0.005, "{:?}", ways(2));
    let [truth, ours, reference] = ways(3);
    assert!((ours - truth).abs() < (reference - truth).abs() / 4.0, "{:?}", ways(3));
}
