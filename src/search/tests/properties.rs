//! What must hold in every position, however few tiles or draws are left.

use proptest::prelude::*;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::*;
use crate::stats::generator;
use crate::tiles::Suit;

/// How far the tie-breakers, which favour points, can move a chance of winning.
const SLACK: f32 = 5e-4;

/// A complete hand with up to three tiles changed, with or without melds, on a wall of any size.
fn random_position(seed: u64) -> Setup {
    let mut random = generator(seed, 0);
    let copies =
        |kind| [Tile::red_of(kind).unwrap_or(kind.into()), kind.into(), kind.into(), kind.into()];
    let mut wall: Vec<Tile> = Kind::all().flat_map(copies).collect();
    wall.shuffle(&mut random);
    let (mut held, mut melds) = (Vec::new(), Vec::new());
    for size in [3, 3, 3, 3, 2] {
        let set = loop {
            let first = wall[random.random_range(..wall.len())].kind();
            let step = i8::from(size == 3 && random.random_bool(0.7));
            let mut rest = wall.clone();
            let take = |number: i8| {
                let kind = if step == 0 { first } else { first.offset(number)? };
                Some(rest.remove(rest.iter().position(|tile| tile.kind() == kind)?))
            };
            if let Some(set) = (0..size).map(take).collect::<Option<Vec<_>>>() {
                wall = rest;
                break set;
            }
        };
        if size == 3 && random.random_bool(0.15) {
            melds.push(Meld::call(set[0], &set[1..], None).unwrap());
        } else {
            held.extend(set);
        }
    }
    held.shuffle(&mut random);
    held.iter_mut()
        .zip(&mut wall)
        .take(random.random_range(0..=3))
        .for_each(|(a, b)| std::mem::swap(a, b));
    if random.random_bool(0.2) {
        wall.extend(held.pop());
    }
    wall.shuffle(&mut random);
    let indicators = wall.split_off(wall.len() - random.random_range(0..=5));
    let unseen = if random.random_bool(0.3) {
        random.random_range(1..20)
    } else {
        random.random_range(20..=wall.len())
    };
    Setup {
        melds,
        indicators,
        seen: wall.split_off(unseen),
        draws: random.random_range(0..unseen.min(18)) as u8,
        seat_wind: Wind::ALL[random.random_range(..4_usize)],
        ..Setup::new(Hand::from_tiles(held).unwrap())
    }
}

fn in_suits(order: [Suit; 3], tile: Tile) -> Tile {
    let Some(&suit) = order.get(tile.kind().suit().index()) else { return tile };
    Tile::red_five(suit)
        .filter(|_| tile.is_red())
        .unwrap_or(Kind::new(suit, tile.kind().number()).unwrap().into())
}

fn swapped(position: &Setup, order: [Suit; 3]) -> Setup {
    let swap = |tiles: &[Tile]| tiles.iter().map(|&tile| in_suits(order, tile)).collect::<Vec<_>>();
    let meld =
        |meld: &Meld| Meld::call(in_suits(order, meld.tiles()[0]), &swap(meld.consumed()), None);
    Setup {
        hand: Hand::from_tiles(position.hand.tiles().map(|tile| in_suits(order, tile))).unwrap(),
        melds: position.melds.iter().map(|it| meld(it).unwrap()).collect(),
        indicators: swap(&position.indicators),
        seen: swap(&position.seen),
        ..position.clone()
    }
}

/// Only bamboo can be all green, so points are compared with that suit left in place.
fn assert_suits_are_alike(position: &Setup, for_points: bool) {
    let (goal, order) = if for_points {
        (Goal::Points, [Suit::Pin, Suit::Man, Suit::Sou])
    } else {
        (Goal::Win, [Suit::Sou, Suit::Man, Suit::Pin])
    };
    let other = analyse(&swapped(position, order), goal, None);
    for ours in analyse(position, goal, None).choices {
        let theirs = row(&other, ours.discard.map(|tile| in_suits(order, tile)), ours.riichi);
        assert_eq!((ours.shanten, ours.useful_count), (theirs.shanten, theirs.useful_count));
        let (a, b) = (ours.outlook, theirs.outlook);
        let agree = if for_points {
            (a.points - b.points).abs() < 1.0
        } else {
            (a.win - b.win).abs() < SLACK
        };
        assert!(agree || ours.precision == Precision::Narrowed, "{a:?} {b:?} {position:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn figures_are_possible_and_discards_are_held(seed: u64, for_points: bool) {
        let position = random_position(seed);
        let goal = if for_points { Goal::Points } else { Goal::Win };
        assert_sound(&position, &analyse(&position, goal, None));
    }

    #[test]
    fn more_draws_never_lower_the_best_chance(seed: u64) {
        let position = random_position(seed);
        let best = |draws| {
            let position = Setup { draws, ..position.clone() };
            analyse(&position, Goal::Win, None).choices[0].outlook.win
        };
        prop_assert!(best(position.draws + 1) >= best(position.draws) - SLACK, "{position:?}");
    }

    #[test]
    fn swapping_suits_changes_nothing(seed: u64, for_points: bool) {
        assert_suits_are_alike(&random_position(seed), for_points);
    }
}

/// Its kept draws outnumber the wall, so one that is kept by a rounding error crowds out the rest.
#[test]
fn a_draw_that_only_ties_is_not_kept() {
    assert_suits_are_alike(&random_position(3_469_029_815_478_326_714), false);
}
