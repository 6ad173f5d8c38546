use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;
use crate::tiles::literal::{hand, kinds};
use crate::tiles::{ByKind, Kind, Tile};

/// Hands of every legal size, from walls narrow enough to give flushes, quads and orphans.
fn seeded_hands() -> impl Iterator<Item = (Hand, Players)> {
    let man = KindSet::of_suit(Suit::Man);
    let walls = [KindSet::ALL, man, man | KindSet::HONOURS, KindSet::ORPHANS, kinds("2345p12z")];
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut hands = Vec::new();
    let of_three = [Players::Three.kinds(), KindSet::ORPHANS, kinds("19m123p"), kinds("19m1p12z")];
    let walls = walls.map(|wall| (wall, Players::Four));
    for (wall, players) in walls.into_iter().chain(of_three.map(|wall| (wall, Players::Three))) {
        let mut wall: Vec<_> = wall.flat_map(|kind| [Tile::from(kind); 4]).collect();
        for size in [1, 2, 4, 5, 7, 8, 10, 11, 13, 14] {
            for _ in 0..400 * size {
                let (tiles, _) = wall.partial_shuffle(&mut random, size);
                hands.push((Hand::from_tiles(tiles.iter().copied()).unwrap(), players));
            }
        }
    }
    hands.into_iter()
}

#[test]
fn agrees_with_riichienv() {
    for (hand, players) in seeded_hands() {
        let (counts, sets) = (ByKind::from_fn(|kind| hand.count(kind)).0, hand.len() as u8 / 3);
        let theirs = riichienv_core::shanten::calc_shanten_from_counts(&counts, sets);
        let theirs = match players {
            Players::Four => theirs,
            Players::Three => riichienv_core::shanten::calc_shanten_from_counts_3p(&counts, sets),
        };
        assert_eq!(shanten_among(hand, players), theirs, "{hand}");
    }
}

#[test]
#[cfg(feature = "bench")]
fn agrees_with_xiangting() {
    use xiangting::PlayerCount;

    for (hand, players) in seeded_hands() {
        let (counts, ours) =
            (ByKind::from_fn(|kind| hand.count(kind)).0, Distance::of(hand, players));
        let count = if players == Players::Four { PlayerCount::Four } else { PlayerCount::Three };
        let (needed, useful) = xiangting::calculate_necessary_tiles(&counts, count).unwrap();
        assert_eq!(ours.shanten() + 1, needed as i8, "{hand}");
        if hand.len() % 3 == 1 {
            assert_eq!(ours.useful().bits(), useful, "{hand}");
        } else {
            let (_, spare) = xiangting::calculate_unnecessary_tiles(&counts, count).unwrap();
            assert_eq!(ours.spare().bits(), spare, "{hand}");
        }
    }
}

#[test]
fn masks_agree_with_trying_every_tile() {
    for (hand, players) in seeded_hands().step_by(7) {
        let distance = Distance::of(hand, players);
        let forms = [Form::Regular, Form::SevenPairs, Form::Orphans];
        for form in forms.into_iter().filter(|&form| distance.shanten_of(form) != OUT_OF_REACH) {
            let change =
                |other| Distance::of(other, players).shanten_of(form) - distance.shanten_of(form);
            if hand.len() % 3 == 1 {
                let useful = players
                    .kinds()
                    .filter(|&kind| hand.try_with(kind.into()).is_ok_and(|more| change(more) < 0));
                assert_eq!(distance.useful_for(form), useful.collect(), "{hand} {form:?}");
            } else {
                let spare = hand.kinds().filter(|&kind| change(hand.without(kind.into())) == 0);
                assert_eq!(distance.spare_for(form), spare.collect(), "{hand} {form:?}");
            }
        }
    }
}

#[test]
fn all_discards_at_once_agree_with_one_at_a_time() {
    for (hand, players) in seeded_hands().filter(|(hand, _)| hand.len() % 3 == 2).step_by(7) {
        let mut shared = Vec::new();
        for_each_discard(hand, players, |kind, shanten, useful| {
            shared.push((kind, shanten, useful));
        });
        let after = |kind: Kind| {
            let left = hand.without(kind.into());
            (kind, shanten_among(left, players), useful_tiles_among(left, players))
        };
        assert_eq!(shared, hand.kinds().map(after).collect::<Vec<_>>(), "{hand}");
    }
}

#[test]
fn four_of_a_kind_does_not_wait_on_a_fifth_copy() {
    for text in ["123456789m1111p", "123456789m1111z", "123m123p33334444z"] {
        assert_eq!(shanten(hand(text)), 1, "{text}");
    }
    assert_eq!(waits(hand("1112456788999m")), kinds("3m"));
}

#[test]
fn a_meld_rules_out_thirteen_orphans() {
    assert_eq!(shanten(hand("19m19p19s12345z")), 6);
}

#[test]
fn suits_are_not_split_greedily() {
    assert_eq!(shanten(hand("245568m245568p77s")), 2);
    assert_eq!(shanten(hand("145s36m12579p256z")), 5);
    assert_eq!(shanten(hand("12479s5p344569m5z")), 3);
}

#[test]
fn among_three_a_fourth_1m_starts_no_run() {
    let four = hand("1111m123456p789s");
    assert_eq!(Players::ALL.map(|players| shanten_among(four, players)), [1, 1]);
    let far = hand("1111m9999m123p11z");
    assert_eq!(Players::ALL.map(|players| shanten_among(far, players)), [1, 2]);
    assert_eq!(useful_tiles_among(hand("1m123456p789s115z"), Players::Three), kinds("1m15z"));
}
