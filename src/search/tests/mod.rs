mod properties;
mod reference;
mod small_wall;
mod twin;

use super::*;
use crate::game::{Rules, Setup};
use crate::tiles::literal::{hand, kind, kinds, tile, tiles};
use crate::tiles::{Hand, Kind, Meld, Tile, Wind};
use twin::{Stance, Twin};

const NO_RED: Rules = Rules { red_fives: false, ..Rules::TENHOU };

fn position(text: &str, draws: u8) -> Setup {
    Setup { draws, ..Setup::new(hand(text)) }
}

fn with_meld(text: &str, meld: &str, draws: u8) -> Setup {
    let meld = match tiles(meld)[..] {
        [a, b, c, d] => Meld::closed_kan([a, b, c, d]),
        ref set => Meld::call(set[0], &set[1..], None),
    };
    Setup { melds: vec![meld.unwrap()], ..position(text, draws) }
}

/// A position in which every tile is in view except those of `wall`.
fn with_wall(text: &str, wall: &str, draws: u8) -> Setup {
    let (held, wall) = (hand(text), tiles(wall));
    let seen = Kind::all().flat_map(|kind| {
        let in_wall = wall.iter().filter(|tile| tile.kind() == kind).count();
        vec![kind.into(); 4 - usize::from(held.count(kind)) - in_wall]
    });
    Setup { seen: seen.collect(), rules: NO_RED, ..position(text, draws) }
}

fn analyse(position: &Setup, goal: Goal, exchanges: Option<u8>) -> Analysis {
    let settings = AnalysisSettings { goal, exchanges, by_draws: false };
    Analyser::default().analyse(position, &settings).unwrap()
}

fn row(analysis: &Analysis, discard: impl Into<Option<Tile>>, riichi: bool) -> &Choice {
    let wanted = (discard.into(), riichi);
    analysis.choices.iter().find(|it| (it.discard, it.riichi) == wanted).unwrap()
}

fn assert_sound(position: &Setup, analysis: &Analysis) {
    assert!(!analysis.choices.is_empty());
    for choice in &analysis.choices {
        let Outlook { tenpai, good_wait, win, points } = choice.outlook;
        let are_chances = [tenpai, good_wait, win].iter().all(|it| (0.0..=1.0).contains(it));
        // No self-draw pays less than 1100.
        let pays = (1099.0 * win - 0.01..=6.0 * 48_000.0 * win + 0.01).contains(&points);
        assert!(are_chances && win <= tenpai && pays, "{choice:?} in {position:?}");
        assert!(choice.discard.is_none_or(|tile| position.hand.contains(tile)));
        assert_ne!(choice.precision, Precision::NotSearched, "{choice:?} in {position:?}");
    }
}

#[test]
fn the_search_agrees_with_its_slow_twin() {
    let dora = |indicator, position| Setup { indicators: tiles(indicator), ..position };
    let cases = [
        (dora("2m", position("13456m34588p3456s", 5)), 1),
        (dora("4p", position("3406m4556p23789s1z", 4)), 1),
        (dora("6z", position("2356m4578p1146s77z", 6)), 0),
        (dora("1s", position("1133m557799p24s15z", 4)), 0),
        (dora("9s", position("159m19p19s1234566z", 3)), 1),
        (dora("1p", position("111333m555p77s89s", 3)), 1),
        (dora("1p", position("23456m234567p88s7m", 3)), 1),
        (dora("3s", position("24456m789p345s44z", 3)), 2),
        (dora("7z", with_meld("34m567p22356s1z", "789m", 4)), 1),
        (dora("7z", with_meld("12345m55p678s", "234p", 5)), 1),
        (dora("4z", with_meld("34m067p22356s1z", "5555z", 4)), 1),
    ];
    for ((position, exchanges), goal) in
        cases.iter().flat_map(|it| [(it, Goal::Points), (it, Goal::Win)])
    {
        let position = Setup { seen: tiles("2m47s"), ..position.clone() };
        let mut twin = Twin::new(&position, goal, *exchanges);
        let choices = analyse(&position, goal, Some(*exchanges)).choices;
        assert_eq!(choices[0].precision, Precision::Exact);
        for choice in choices.iter().filter(|it| it.precision == Precision::Exact) {
            let left = choice.discard.map_or(position.hand, |tile| position.hand.without(tile));
            let stance = if choice.riichi { Stance::JustDeclared } else { Stance::Free };
            let slow = twin.waiting(left, stance, position.draws);
            let Outlook { points, win, tenpai, .. } = choice.outlook;
            let close =
                |(fast, slow): (f32, f64)| (f64::from(fast) - slow).abs() < 1e-5 + 1e-4 * slow;
            let agree = [points, win, tenpai].into_iter().zip(slow).all(close);
            assert!(agree, "{} for {goal:?}: {choice:?} against {slow:?}", position.hand);
        }
    }
}

#[test]
fn each_different_tile_is_one_choice_and_a_plain_five_goes_before_a_red() {
    let fives = |text: &str| {
        let rules = Rules { four_red_fives: true, ..Rules::TENHOU };
        let held = Hand::shown(tiles(text)).unwrap();
        let settings = AnalysisSettings { goal: Goal::Tiles, ..AnalysisSettings::default() };
        let analysis = Analyser::default().analyse(&Setup { rules, ..Setup::new(held) }, &settings);
        let thrown = analysis.unwrap().choices.into_iter().filter_map(|it| it.discard);
        Vec::from_iter(thrown.filter(|it| it.kind() == kind("5p")))
    };
    assert_eq!(fives("123456m05p123s112z"), tiles("50p"));
    assert_eq!(fives("123456m00p123s112z"), tiles("0p"));
    assert_eq!(fives("123456m005p123s11z"), tiles("50p"));
}

#[test]
fn useful_tiles_leave_out_our_own_copies_and_include_red_fives() {
    for (text, useful, count) in [
        ("1112456788999m", "3m", 4),
        ("5678899m234789p", "89m", 4),
        ("234678p4555677s", "57s", 3),
        ("234678p3455577s", "257s", 7),
    ] {
        let choice = &analyse(&position(text, 1), Goal::Win, None).choices[0];
        assert_eq!((choice.useful, choice.useful_count), (kinds(useful), count), "{text}");
        assert!((choice.outlook.win - f32::from(count) / 123.0).abs() < 1e-6, "{text}");
    }
}

#[test]
fn chances_stay_possible_when_almost_every_draw_helps() {
    let text = "123m123p33334444z";
    for position in [position(text, 18), with_wall(text, "1199s", 4), with_wall(text, "1s", 1)] {
        let analysis = analyse(&position, Goal::Points, None);
        assert_sound(&position, &analysis);
        assert!(analysis.choices.iter().any(|it| it.outlook.tenpai > 0.999));
    }
}

#[test]
fn an_open_hand_with_no_yaku_wins_only_on_the_last_tile() {
    let outlook =
        analyse(&with_meld("23m55p234678s", "789m", 10), Goal::Win, Some(0)).choices[0].outlook;
    assert!((outlook.win - 8.0 / 114.0).abs() < 1e-6, "{outlook:?}");
    assert!(outlook.tenpai > 0.9999);
}

#[test]
fn a_tile_that_completes_the_hand_with_no_yaku_can_be_kept_to_make_one() {
    // The first 6m replaces the 1m, for all simples. Then 4m wins, and not only as the last tile.
    let mut position = with_wall("12345m55p678s", "6m44m1234z", 3);
    position.melds.push(Meld::call(tile("2p"), &tiles("34p"), None).unwrap());
    position.seen.retain(|&seen| !tiles("234p").contains(&seen));
    position.seen.extend(tiles("222333444p"));
    let win = |exchanges| analyse(&position, Goal::Win, Some(exchanges)).choices[0].outlook.win;
    assert!(win(1) > win(0) + 0.05, "{} against {}", win(1), win(0));
}

#[test]
fn upgrades_are_draws_that_widen_the_hand_at_the_same_shanten() {
    let before = position("123m1239p57s1122z", 17);
    let count = |text| analyse(&position(text, 17), Goal::Tiles, None).choices[0].useful_count;
    assert_eq!((count("123m1239p57s1122z"), count("123m1239p45s1122z")), (8, 12));
    let upgrades =
        crate::shanten::upgrades(before.hand, &before.check().unwrap().unseen, before.players());
    assert!(upgrades.contains(kind("4s")) && upgrades.is_within(kinds("345789s")), "{upgrades:?}");
}

#[test]
fn with_no_draws_left_only_tenpai_counts() {
    let choices = analyse(&position("24456m789p345s144z", 0), Goal::Points, None).choices;
    assert_eq!((choices[0].discard, choices[0].outlook.tenpai), (Some(tile("1z")), 1.0));
    assert!(choices.iter().all(|it| !it.riichi && it.outlook.win == 0.0));
    assert!(choices[1..].iter().all(|it| it.outlook.tenpai == 0.0));
}

#[test]
fn a_step_back_is_not_searched_without_an_exchange() {
    let choices = analyse(&position("13456m34588p3456s", 17), Goal::Points, Some(0)).choices;
    assert!(choices.is_sorted_by_key(|it| it.shanten));
    assert!(choices.iter().all(|it| (it.shanten > 0) == (it.precision == Precision::NotSearched)));
}

#[test]
fn a_far_hand_is_narrowed_and_leaves_nothing_behind() {
    let (mut analyser, settings) = (Analyser::default(), AnalysisSettings::default());
    let far = position("147m258p369s12345z", 17);
    let analysis = analyser.analyse(&far, &settings).unwrap();
    assert_sound(&far, &analysis);
    assert!(
        analysis
            .choices
            .iter()
            .all(|it| it.precision == Precision::Narrowed && it.outlook.win > 0.0)
    );
    let near = position("13456m34588p3456s", 17);
    assert_eq!(analyser.analyse(&near, &settings).unwrap(), analyse(&near, Goal::Points, None));
}

#[test]
fn narrowing_the_discards_can_only_lower_the_value() {
    let position = position("2356m4579p1146s17z", 12);
    let exact = analyse(&position, Goal::Points, Some(0));
    let root = SearchRoot::solo(&position).unwrap();
    let mut choices = [Choice::counted(&root, exact.choices[0].discard)];
    let mut value =
        |reach| Analyser::default().value(&root, &mut choices, &AnalysisSettings::default(), reach);
    assert!(!value(solo::Reach::exact(exact.shanten, 10)));
    assert!(value(solo::Reach { discards: Some(1), ..solo::Reach::exact(exact.shanten, 10_000) }));
    let share = choices[0].outlook.points / exact.choices[0].outlook.points;
    assert!((0.7..=1.0).contains(&share), "{share}");
}

#[test]
fn figures_by_draws_are_those_of_the_same_tiles_later_on() {
    let settings = AnalysisSettings { by_draws: true, ..AnalysisSettings::default() };
    let now = position("3406m4556p23789s1z", 9);
    let best = Analyser::default().analyse(&now, &settings).unwrap().choices.remove(0);
    assert_eq!((best.by_draws.len(), best.by_draws[9]), (10, best.outlook));
    let mut twin = Twin::new(&now, Goal::Points, 1);
    let later = twin.waiting(now.hand.without(best.discard.unwrap()), Stance::Free, 3);
    assert!((f64::from(best.by_draws[3].points) - later[0]).abs() < 0.1);
}

#[test]
fn impossible_positions_are_refused() {
    let base = position("123m406p789s1122z", 17);
    for (position, message) in [
        (position("123m", 17), "but this has 3"),
        (Setup { seen: tiles("111z"), ..base.clone() }, "a fifth copy of E"),
        (Setup { indicators: tiles("0p"), ..base.clone() }, "a second 5pr"),
        (Setup { rules: NO_RED, ..base.clone() }, "red fives are switched off"),
        (Setup { indicators: tiles("123456s"), ..base.clone() }, "at most 5"),
        (Setup { draws: 19, ..base.clone() }, "more than the 18"),
        (with_wall("123m456p789s1122z", "12z", 3), "more than the 2"),
    ] {
        let error =
            Analyser::default().analyse(&position, &AnalysisSettings::default()).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
}
