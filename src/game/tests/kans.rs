//! Kans: their indicators, their limit, and robbing them.

use super::script::{Scene, Script};
use crate::game::{DrawReason, Event, Rules};
use crate::scoring::Yaku;
use crate::tiles::Seat;
use crate::tiles::literal::tiles;

/// Seat 1 makes a pon, then an open kan, and draws `replacement`.
fn after_open_kan(replacement: &str) -> Scene {
    let script =
        Script::new().hand(1, "55566z 111m234p89s").draws(0, "65z").kan_indicators("9m 4z");
    script.replacements(replacement).play("1 pon 666z, 1 discard 8s, 1 open kan 5555z")
}

/// The events from the first kan to the next discard or win.
fn order(mut scene: Scene) -> String {
    scene.end();
    let words = scene.events.iter().filter_map(|event| match event {
        Event::Meld { meld, .. } if meld.is_kan() => Some(meld.kind().to_string()),
        Event::AddedKan { .. } => Some("added kan".into()),
        Event::Draw { .. } => Some("draw".into()),
        Event::Indicator(tile) => Some(tile.to_string()),
        Event::Discard { .. } | Event::Win(_) => Some(String::new()),
        _ => None,
    });
    let from_kan = words.skip_while(|word| !word.ends_with("kan"));
    from_kan.take_while(|word| !word.is_empty()).collect::<Vec<_>>().join(", ")
}

#[test]
fn a_closed_kan_turns_its_indicator_at_once() {
    let script = Script::new().hand(0, "1111m").kan_indicators("9m");
    assert_eq!(order(script.play("0 closed kan 1111m")), "closed kan, 9m, draw");
}

#[test]
fn an_open_kan_turns_its_indicator_once_the_discard_is_chosen() {
    let choosing = after_open_kan("1z").until_draw(3);
    assert_eq!(choosing.table.board(Seat::ALL[1]).indicators(), tiles("3z"));
    assert_eq!(order(choosing), "open kan, draw, 9m");
}

#[test]
fn kans_in_a_row_lose_no_indicator() {
    let added = after_open_kan("6z 1z").play("1 added kan 6666z");
    assert_eq!(order(added), "open kan, draw, added kan, 9m, draw, N");
    let closed = after_open_kan("1m 1z").play("1 closed kan 1111m");
    assert_eq!(order(closed), "open kan, draw, closed kan, 9m, N, draw");
}

#[test]
fn a_win_on_an_open_kans_replacement_gets_no_new_dora() {
    assert_eq!(order(after_open_kan("9s").play("1 win")), "open kan, draw");
    let ended = after_open_kan("9s").play("1 win").end();
    assert_eq!(ended.yaku(), [Yaku::Rinshan, Yaku::Haku, Yaku::Hatsu]);
    assert_eq!(ended.wins[0].score.unwrap().dora(), 0);
}

#[test]
fn one_player_may_hold_four_kans_and_then_nobody_makes_a_fifth() {
    let script = Script::new().hand(0, "11112222m33334p").hand(1, "789m567p111777s5z");
    let script = script.draws_of(0, "1z 4p").draws_of(1, "2z 7s").replacements("44p 9s 6z");
    let three = "1 riichi, 0 closed kan 1111m, 0 closed kan 2222m, 0 closed kan 3333p";
    assert_eq!(script.play(three).until_draw(9).choices(1), ["closed kan 7777s"]);

    let mut four = script.play(three).play("0 closed kan 4444p").until_draw(10);
    assert!(four.choices(1).is_empty());
    assert_eq!(four.end().draw, Some(DrawReason::Exhaustive));
}

#[test]
fn in_riichi_only_the_drawn_tile_makes_a_kan_and_only_if_the_waits_stay() {
    for (held, drawn, kans) in [
        ("111m456p789s55z23s", "1m", 1),
        ("1112m456p789s555z", "1m", 0),
        ("111123m456p789s5z", "9p", 0),
        // The shape changes from three runs, but the wait does not.
        ("111222333m456p5z", "1m", 1),
    ] {
        let script = Script::new().hand(0, held).draws_of(0, "1z").draws(4, drawn);
        assert_eq!(script.play("0 riichi").until_draw(5).choices(0).len(), kans, "{held}");
    }
}

/// Seat 0 waits on 2m and 5m, and has had a turn since seat 1 made a pon of 2m. Then seat 1 draws
/// `drawn`, and seat 2 draws 5m.
fn after_pon_of_a_wait(drawn: &str) -> Scene {
    let script = Script::new().hand(0, "34m56799p234678s").hand(1, "22m7z").replacements("1z");
    script.draws(0, &format!("12z 2m 446z {drawn} 5m")).play("1 pon 222m, 1 discard C")
}

#[test]
fn robbing_a_kan_keeps_ippatsu() {
    let ended = after_pon_of_a_wait("2m").play("0 riichi, 1 added kan 2222m, 0 win").end();
    assert_eq!(ended.yaku(), [Yaku::Riichi, Yaku::Ippatsu, Yaku::Chankan, Yaku::Pinfu]);
    assert_eq!(ended.wins[0].ura_indicators.as_ref().map(Vec::len), Some(1));
}

#[test]
fn declining_to_rob_a_kan_is_furiten() {
    assert_eq!(after_pon_of_a_wait("1z").until_discard(8).choices(0), ["win"]);
    let declined = after_pon_of_a_wait("2m").play("1 added kan 2222m, 0 pass").until_discard(9);
    assert!(declined.choices(0).is_empty());
}

#[test]
fn only_mahjong_soul_lets_thirteen_orphans_rob_a_closed_kan() {
    let script =
        Script::new().hand(0, "1111m").hand(1, "9m119p19s1234567z").hand(2, "23m456789p34566s");
    let choices = |rules| {
        let mut scene = script.clone().rules(rules).play("0 closed kan 1111m");
        scene.table.step();
        (scene.choices(1), scene.choices(2))
    };
    assert_eq!(choices(Rules::MAHJONG_SOUL), (vec!["win".into()], vec![]));
    assert_eq!((choices(Rules::TENHOU), choices(Rules::GIMITE)), Default::default());

    let ended = script.rules(Rules::MAHJONG_SOUL).play("0 closed kan 1111m, 1 win").end();
    assert_eq!(ended.deltas, [-32_000, 32_000, 0, 0]);
}
