//! Who pays for a win: several winners, liability, and where the presets differ.

use super::script::Script;
use crate::game::{DrawReason, Rules};
use crate::scoring::Yaku;
use crate::tiles::Seat;

/// Seats 1 and 2 wait on 5s for 2 han, and seat 3 for 1 han. Seat 0 draws it.
fn three_waiting(script: Script) -> Script {
    (script.hand(1, "234m22234678p34s").hand(2, "345678m33567p67s").hand(3, "456678m88p23446s"))
        .draws_of(0, "5s")
        .withholding("258s")
}

#[test]
fn in_a_double_ron_the_nearer_winner_takes_the_counters_and_sticks() {
    let script = three_waiting(Script::new()).counters_and_sticks(2, 1);
    let ended = script.play("3 win, 1 win").end();
    assert_eq!(ended.wins.iter().map(|win| win.seat.index()).collect::<Vec<_>>(), [1, 3]);
    assert_eq!((ended.deltas, ended.next), ([-3900, 3600, 0, 1300], Some((1, 0, 0))));
}

#[test]
fn a_dealer_who_is_the_second_winner_stays() {
    let ended = three_waiting(Script::in_round(2)).play("1 win, 2 win").end();
    assert_eq!((ended.deltas, ended.next), ([-4900, 2000, 2900, 0], Some((2, 1, 0))));
}

#[test]
fn a_triple_ron_is_a_draw_except_in_mahjong_soul() {
    let end = |rules| three_waiting(Script::new()).rules(rules).play("1 win, 2 win, 3 win").end();
    for ended in [end(Rules::TENHOU), end(Rules::GIMITE)] {
        assert_eq!(ended.draw, Some(DrawReason::TripleRon));
        assert_eq!((ended.deltas, ended.next), ([0; 4], Some((0, 1, 0))));
    }
    let paid = end(Rules::MAHJONG_SOUL);
    assert_eq!((paid.deltas, paid.next), ([-5300, 2000, 2000, 1300], Some((1, 0, 0))));
}

#[test]
fn a_riichi_whose_tile_is_won_on_pays_no_stick() {
    let script = three_waiting(Script::new()).hand(0, "111999m111999s1z");
    let play = |claims| script.play("0 riichi, 0 discard 5s").play(claims).end();
    assert_eq!(play("1 win").wins[0].scores.unwrap().0.map(|it| it.0)[..2], [23_000, 27_000]);
    assert_eq!(play("1 win, 2 win, 3 win").next, Some((0, 1, 0)));
}

#[test]
fn a_win_beats_a_pon_and_a_pon_beats_a_chi() {
    let script = Script::new().hand(1, "12s").hand(2, "33s").hand(3, "234m22234678p45s");
    let calls = |more| script.clone().draws(0, "3s").play("1 chi 123s, 2 pon 333s").play(more);
    assert_eq!(calls("3 win").end().wins[0].seat, Seat::ALL[3]);
    let scene = calls("").until_draw(2);
    let melds = |seat: usize| scene.table.board(Seat::ALL[0]).player(Seat::ALL[seat]).melds().len();
    assert_eq!((melds(1), melds(2)), (0, 1));
}

/// Seat 1 calls three dragons, the last from seat 2, then wins on the last of `draws`.
fn fed_dragons(rules: Rules, rest: &str, draws: &str) -> [i32; 4] {
    let script = Script::new().rules(rules).counters_and_sticks(1, 0);
    let script = script.hand(1, &format!("556677z 159s {rest}")).draws(0, "567z").draws(3, draws);
    let calls = "1 pon 555z, 1 discard 1s, 1 pon 666z, 1 discard 5s, 1 pon 777z, 1 discard 9s";
    let ended = script.play(calls).play("1 win").end();
    assert_eq!(ended.wins[0].liable, Seat::new(2));
    ended.deltas
}

#[test]
fn a_liable_player_pays_a_self_draw_half_a_ron_and_the_counters() {
    for rules in [Rules::TENHOU, Rules::GIMITE, Rules::MAHJONG_SOUL] {
        assert_eq!(fed_dragons(rules, "23m99p", "222s 1m"), [0, 32_300, -32_300, 0]);
        assert_eq!(fed_dragons(rules, "23m99p", "2s 1m"), [0, 32_300, -16_300, -16_000]);
        assert_eq!(fed_dragons(rules, "23m99p", "1m"), [0, 32_300, -32_300, 0]);
    }
}

#[test]
fn mahjong_soul_limits_liability_to_the_yakuman_that_was_fed() {
    let (tsumo, ron) = ("222s 1z", "2s 1z");
    for rules in [Rules::TENHOU, Rules::GIMITE] {
        assert_eq!(fed_dragons(rules, "1122z", tsumo), [0, 64_300, -64_300, 0]);
        assert_eq!(fed_dragons(rules, "1122z", ron), [0, 64_300, -32_300, -32_000]);
    }
    let soul = Rules::MAHJONG_SOUL;
    assert_eq!(fed_dragons(soul, "1122z", tsumo), [-16_000, 64_300, -40_300, -8000]);
    assert_eq!(fed_dragons(soul, "1122z", ron), [0, 64_300, -16_300, -48_000]);
}

#[test]
fn nobody_is_liable_when_the_last_dragon_is_a_closed_kan() {
    let script =
        Script::new().hand(1, "5566777z 23m99p15s").draws(0, "56z 222s 7z").replacements("1m");
    let moves = "1 pon 555z, 1 discard 1s, 1 pon 666z, 1 discard 5s, 1 closed kan 7777z, 1 win";
    let ended = script.play(moves).end();
    assert_eq!((ended.wins[0].liable, ended.deltas), (None, [-16_000, 32_000, -8000, -8000]));
}

#[test]
fn four_winds_carry_liability_and_are_double_only_in_mahjong_soul() {
    let script = Script::new().hand(1, "11223344z 9p 1289s").draws(0, "123z 5m 4z 555p 9p");
    let moves = "1 pon 111z, 1 discard 1s, 1 pon 222z, 1 discard 2s, 1 pon 333z, 1 discard 8s, \
        1 pon 444z, 1 discard 9s, 1 win";
    let end = |rules| script.clone().rules(rules).play(moves).end();
    assert_eq!(end(Rules::TENHOU).yaku(), [Yaku::Daisuushii]);
    assert_eq!(end(Rules::TENHOU).deltas, [0, 32_000, 0, -32_000]);
    assert_eq!(end(Rules::GIMITE).deltas, [0, 32_000, 0, -32_000]);
    assert_eq!(end(Rules::MAHJONG_SOUL).deltas, [0, 64_000, 0, -64_000]);
}

#[test]
fn a_dealer_who_only_ties_for_the_lead_plays_on_under_gimite() {
    // West 1: the dealer's 2900 from seat 1 draws level with seat 2.
    let script = Script::in_round(8).scores([27_100, 22_900, 30_000, 20_000]);
    let script = script.hand(0, "234m22234678p34s").draws(0, "1z 5s");
    let next = |rules| script.clone().rules(rules).play("0 win").end().next;
    assert_eq!((next(Rules::TENHOU), next(Rules::GIMITE)), (None, Some((8, 1, 0))));
}
