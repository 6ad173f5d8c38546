//! The rules that only a game of three has.

use super::script::Script;
use crate::game::{
    Board, BoardError, DrawReason, Ending, Event, Round, Rules, Setup, SetupError, Situation,
};
use crate::scoring::Yaku;
use crate::tiles::literal::{hand, tile, tiles};
use crate::tiles::{BySeat, HandError, Meld, Points, Seat, Who, Wind};

/// Ready on 1s and 4s, with pinfu.
const READY: &str = "234567p23s55678s";

#[test]
fn a_win_on_a_norths_replacement_is_rinshan_with_pinfu_and_loses_the_empty_seats_share() {
    let script = Script::of_three().counters_and_sticks(2, 0).hand(1, READY).withholding("14s4z");
    let ended = script.draws_of(1, "4z").replacements("1s").play("1 set north aside, 1 win").end();
    assert_eq!(ended.yaku(), [Yaku::MenzenTsumo, Yaku::Rinshan, Yaku::Pinfu]);
    let score = ended.wins[0].score.unwrap();
    assert_eq!((score.han(), score.fu(), score.norths()), (4, 20, 1));
    assert_eq!((ended.deltas, score.payment().total()), ([-2800, 4300, -1500, 0], Points(3900)));
}

#[test]
fn a_west_indicator_makes_each_north_two_han() {
    let script = Script::of_three().indicator("3z").hand(0, READY).withholding("14s4z");
    let mut scene = script.draws(0, "4z").replacements("4z1s").play("0 set north aside");
    scene = scene.play("0 set north aside, 0 win");
    let score = scene.end().wins[0].score.unwrap();
    assert_eq!((score.norths(), score.dora(), score.han()), (2, 2, 7));
}

#[test]
fn a_north_is_won_on_with_ippatsu_and_without_chankan() {
    let script = Script::of_three().hand(0, "234567p234678s4z").draws(0, "9m4z");
    let ended = script.play("0 riichi, 1 set north aside, 0 win").end();
    assert_eq!(ended.yaku(), [Yaku::DoubleRiichi, Yaku::Ippatsu]);
    // With no yaku of its own, a hand cannot.
    let scene = script.play("1 set north aside").until_discard(2);
    assert_eq!(scene.choices(0), [""; 0]);
}

#[test]
fn a_north_that_passes_ends_ippatsu_and_turns_no_indicator() {
    let script = Script::of_three().hand(0, READY).withholding("14s").draws(0, "9m4z9m1s");
    let mut scene = script.replacements("1z").play("0 riichi, 1 set north aside, 0 win");
    assert_eq!(scene.table.board(Seat::ALL[0]).indicators().len(), 1);
    assert_eq!(scene.end().yaku(), [Yaku::DoubleRiichi, Yaku::MenzenTsumo, Yaku::Pinfu]);
}

#[test]
fn a_north_needs_a_draw_before_it_and_a_tile_after_it() {
    let script = Script::of_three().hand(1, "77z4z").draws(0, "7z").draws(54, "4z");
    let mut after_pon = script.play("1 pon 777z");
    after_pon.table.step();
    assert!(after_pon.table.is_waiting_for(Seat::ALL[1]) && after_pon.choices(1).is_empty());
    assert!(!script.play("").until_draw(55).choices(0).contains(&"set north aside".into()));
}

#[test]
fn riichi_needs_three_draws_and_noten_pays_two_thousand() {
    let script = Script::of_three().hand(0, READY).hand(1, "19m19p9s1122z3567z").withholding("14s");
    assert!(script.play("").until_draw(52).choices(0).contains(&"riichi".into()));
    let ended = script.play("").end();
    assert_eq!((ended.draw, ended.deltas), (Some(DrawReason::Exhaustive), [2000, -1000, -1000, 0]));
}

#[test]
fn each_wind_has_three_hands_and_the_game_goes_on_until_someone_has_forty_thousand() {
    let rules = Rules::TENHOU_SANMA;
    let next = |wind, number, scores: [i32; 4]| {
        let round = Round::new(wind, number).unwrap();
        let scores = BySeat(scores.map(Points));
        let now =
            Situation { round, dealer: round.dealer(), scores, ..Situation::starting(&rules) };
        let next = now.next_under(Ending::Won { by_dealer: false }, &rules);
        next.map(|next| (next.round.to_string(), next.dealer.index()))
    };
    let (level, ahead) = ([39_900, 35_100, 30_000, 0], [40_000, 35_000, 30_000, 0]);
    assert_eq!(next(Wind::East, 3, ahead), Some(("South 1".into(), 0)));
    assert_eq!(next(Wind::South, 3, level), Some(("West 1".into(), 0)));
    assert_eq!([next(Wind::South, 3, ahead), next(Wind::West, 3, level)], [None, None]);
}

#[test]
fn what_the_game_does_not_have_is_refused_by_name() {
    let scene = Script::of_three().hand(1, "23p").draws(0, "1p").play("").until_discard(1);
    let refusal = |event| scene.table.board(Seat::ALL[2]).clone().apply(&event).unwrap_err();
    let [first, second, _, empty] = Seat::ALL;
    let meld = Meld::call(tile("1p"), &tiles("23p"), Some(first)).unwrap();
    assert!(refusal(Event::Meld { seat: second, meld }).to_string().contains("no chi"));
    assert_eq!(refusal(Event::Draw { seat: empty, tile: None }), BoardError::EmptySeat(empty));

    let good = Setup { rules: Rules::TENHOU_SANMA, ..Setup::new(hand(READY)) };
    for (setup, error) in [
        (Setup { seen: tiles("5m"), ..good.clone() }, HandError::NotInPlay(tile("5m")).into()),
        (
            Setup { hand: hand("2m34567p2355678s"), ..good.clone() },
            HandError::NotInPlay(tile("2m")).into(),
        ),
        (Setup { seat_wind: Wind::North, ..good.clone() }, SetupError::NoNorthSeat),
        (Setup { norths: vec![(Who::Across, 1)], ..good.clone() }, SetupError::NobodyAcross),
        (Setup { kyoku: 4, ..good.clone() }, SetupError::KyokuOfThree(4)),
        (
            Setup { norths: vec![(Who::Own, 1)], ..Setup::new(hand(READY)) },
            SetupError::NoNorthsAside,
        ),
    ] {
        assert_eq!(Board::from_setup(&setup).unwrap_err(), error);
    }
}
