//! Hands that nobody wins.

use super::script::{Ended, Script};
use crate::game::{DrawReason, Rules};

const READY: [&str; 4] =
    ["234567m234p678s5z", "234567m234p678s6z", "234567m678p234s7z", "888m555678p234s7z"];

fn assert_aborted(ended: &Ended, reason: DrawReason, sticks: u8) {
    assert_eq!(
        (ended.draw, ended.deltas, ended.next),
        (Some(reason), [0; 4], Some((0, 1, sticks)))
    );
}

#[test]
fn those_who_are_not_ready_pay_three_thousand_between_them() {
    for (ready, deltas, round) in [
        (&[][..], [0; 4], 1),
        (&[1], [-1000, 3000, -1000, -1000], 1),
        (&[0, 2], [1500, -1500, 1500, -1500], 0),
        (&[1, 2, 3], [-3000, 1000, 1000, 1000], 1),
        (&[0, 1, 2, 3], [0; 4], 0),
    ] {
        let script =
            ready.iter().fold(Script::new(), |script, &seat| script.hand(seat, READY[seat]));
        let ended = script.play("").end();
        assert_eq!(ended.draw, Some(DrawReason::Exhaustive));
        assert_eq!((ended.deltas, ended.next), (deltas, Some((round, 1, 0))), "{ready:?}");
    }
}

#[test]
fn a_wait_on_a_fifth_copy_is_tenpai_only_under_gimite() {
    let script = Script::new().hand(0, "123456789m1111p");
    let deltas = |rules| script.clone().rules(rules).play("").end().deltas;
    assert_eq!(deltas(Rules::GIMITE), [3000, -1000, -1000, -1000]);
    assert_eq!((deltas(Rules::TENHOU), deltas(Rules::MAHJONG_SOUL)), ([0; 4], [0; 4]));
}

#[test]
fn a_wait_that_ones_own_melds_use_up_is_noten_in_the_m_league() {
    let deltas = |hand, rules| {
        let script = Script::new().rules(rules).hand(0, hand).draws(0, "2p");
        script.play("0 closed kan 2222p").end().deltas
    };
    assert_eq!(deltas("123456m12223p11z", Rules::TENHOU), [3000, -1000, -1000, -1000]);
    assert_eq!(deltas("123456m12223p11z", Rules::M_LEAGUE), [0; 4]);
    assert_eq!(deltas("123456m22234p11z", Rules::M_LEAGUE), [3000, -1000, -1000, -1000]);
}

/// South 1, where seat 2 draws only terminals.
fn terminals_for_seat_two() -> Script {
    Script::in_round(4).draws_of(2, "11119999m11119999p1s").draws(69, "9s")
}

#[test]
fn after_nagashi_the_dealer_stays_if_ready() {
    let ready = terminals_for_seat_two().hand(0, READY[0]).play("0 riichi").end();
    let not_ready = terminals_for_seat_two().counters_and_sticks(2, 0).play("").end();
    for (ended, next) in [(ready, (4, 1, 1)), (not_ready, (5, 3, 0))] {
        assert_eq!(ended.draw, Some(DrawReason::Nagashi));
        assert_eq!((ended.deltas, ended.next), ([-4000, -2000, 8000, -2000], Some(next)));
    }
}

#[test]
fn a_called_discard_spoils_nagashi() {
    let mut scene =
        terminals_for_seat_two().hand(3, "23s").play("").until_draw(67).play("3 chi 123s");
    assert_eq!(scene.end().draw, Some(DrawReason::Exhaustive));
}

#[test]
fn two_players_can_make_nagashi() {
    let ended = terminals_for_seat_two().draws_of(0, "111122224444555566z").play("").end();
    assert_eq!(ended.deltas, [8000, -6000, 4000, -6000]);
}

#[test]
fn nine_terminals_needs_nine_kinds_on_an_unbroken_first_turn() {
    let script = Script::new().hand(2, "123459m159p19s12z").hand(1, "88s").draws(0, "8s 7s");
    let nine = script.clone().draws(2, "4z");
    assert_aborted(&nine.play("2 nine terminals").end(), DrawReason::NineTerminals, 0);
    assert!(script.clone().draws(2, "2z").play("").until_draw(3).choices(2).is_empty());
    assert!(script.draws(1, "4z").play("1 pon 888s").until_draw(2).choices(2).is_empty());
    assert!(nine.draws(6, "5z").play("").until_draw(7).choices(2).is_empty());
}

#[test]
fn four_first_discards_of_one_wind_abort() {
    let end = |draws| Script::new().draws(0, draws).play("").end();
    assert_aborted(&end("2222z"), DrawReason::FourWinds, 0);
    assert_eq!(end("2221z").draw, Some(DrawReason::Exhaustive));
    assert_eq!(end("5555z").draw, Some(DrawReason::Exhaustive));

    let kan = Script::new().hand(0, "1111m").draws(0, "9s 222z").replacements("2z");
    assert_eq!(kan.play("0 closed kan 1111m").end().draw, Some(DrawReason::Exhaustive));
}

#[test]
fn four_riichi_abort_unless_the_last_tile_is_won_on() {
    let script = (0..4).fold(Script::new(), |script, seat| script.hand(seat, READY[seat]));
    let all_declare = "0 riichi, 1 riichi, 2 riichi, 3 riichi";
    let ended = script.clone().draws(0, "1111m").play(all_declare).end();
    assert_aborted(&ended, DrawReason::FourRiichi, 4);

    let won = script.draws(0, "111m 5z").play(all_declare).play("0 win").end();
    assert_eq!((won.draw, won.deltas.iter().sum()), (None, 3000));
}

#[test]
fn four_kans_by_two_players_abort_after_a_discard_that_can_only_be_won_on() {
    let script =
        Script::new().hand(0, "11112222m3333p").hand(1, "4444p").hand(2, "123456789s5566z");
    let scene = script
        .draws(0, "12z")
        .replacements("4445z")
        .play("0 closed kan 1111m, 0 closed kan 2222m, 0 closed kan 3333p, 1 closed kan 4444p");
    let mut scene = scene.until_discard(6);
    assert_eq!(scene.choices(2), ["win"]);
    assert_aborted(&scene.end(), DrawReason::FourKans, 0);
}
