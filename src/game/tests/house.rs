//! Each house rule, beside the same hand under Tenhou's rules.

use super::script::{Ended, Script};
use crate::game::{DrawReason, Event, Rules, Step, Table};
use crate::policy::{PlayerSpec, play_out};
use crate::records::{Record, Severity, write_mjai};
use crate::scoring::Yaku;
use crate::tiles::{BySeat, Points, Seat};

/// What `outcome` gives under Tenhou's rules, and with `switches`.
fn both<T>(script: &Script, switches: &str, outcome: impl Fn(&Script) -> T) -> (T, T) {
    let house = script.clone().rules(Rules::named(switches).unwrap());
    (outcome(script), outcome(&house))
}

fn won(moves: &str) -> impl Fn(&Script) -> i32 {
    move |script| script.play(moves).end().deltas[1]
}

/// Seat 1 has pinfu and tanyao on 5s, and seat 3 has tanyao. Seat 0 draws it.
fn two_waiting() -> Script {
    let script = Script::new().hand(1, "234m22234678p34s").hand(3, "456678m88p23446s");
    script.draws_of(0, "5s").withholding("258s")
}

#[test]
fn limits_and_fu() {
    let four_han = two_waiting().indicator("1p").hand(1, "234m22345678p34s");
    assert_eq!(both(&four_han, "kiriage_mangan", won("1 win")), (7700, 8000));

    let flush = Script::new()
        .indicator("7p")
        .hand(1, "2233446677880p")
        .draws_of(1, "9m 5p")
        .withholding("58p");
    assert_eq!(both(&flush, "counted_yakuman=off", won("1 win")), (32_000, 24_000));

    // 20 fu, 10 for the closed ron, 8 for the triplet, and the pair.
    let east_pair = Script::new().hand(0, "234m678p34s11555z").draws_of(0, "9m").draws_of(1, "2s");
    let fu = |script: &Script| script.play("0 win").end().wins[0].score.unwrap().fu();
    assert_eq!(both(&east_pair, "double_wind_4_fu=off", fu), (50, 40));
}

#[test]
fn ippatsu_and_under_dora() {
    let script = two_waiting().draws_of(0, "9m 5s").draws_of(1, "9m").ura("1p");
    let score =
        |script: &Script| script.play("1 riichi, 1 discard 9m, 1 win").end().wins[0].score.unwrap();
    let has_ippatsu = |script: &Script| score(script).yaku().any(|it| it.0 == Yaku::Ippatsu);
    assert_eq!(both(&script, "ippatsu=off", has_ippatsu), (true, false));
    assert_eq!(both(&script, "ura_dora=off", |script| score(script).ura_dora()), (3, 0));
}

#[test]
fn several_winners_and_counters() {
    let script = two_waiting().counters_and_sticks(1, 0);
    let deltas = |script: &Script| script.play("1 win, 3 win").end().deltas;
    assert_eq!(both(&script, "head_bump", deltas), ([-3600, 2300, 0, 1300], [-2300, 2300, 0, 0]));
    assert_eq!(both(&script, "honba_to_all_winners", deltas).1, [-3900, 2300, 0, 1600]);
    assert_eq!(both(&script, "honba_points=1500", deltas).1, [-4800, 3500, 0, 1300]);
}

#[test]
fn riichi_with_few_points_or_few_draws() {
    let may_riichi =
        |draw| move |it: &Script| it.play("").until_draw(draw).choices(1) == ["riichi"];
    let poor = two_waiting().scores([49_500, 500, 25_000, 25_000]);
    assert_eq!(both(&poor, "riichi_under_1000", may_riichi(2)), (false, true));

    // Seat 1 makes draw 70 in East 1, and draw 69 in East 2.
    let ready = |round| Script::in_round(round).hand(1, "234m22234678p34s").withholding("25s");
    assert_eq!(both(&ready(1), "late_riichi", may_riichi(69)), (false, true));
    assert_eq!(both(&ready(0), "late_riichi", may_riichi(70)), (false, false));
}

#[test]
fn kan_dora_come_late_at_once_or_never() {
    let script = Script::new().hand(1, "555z").draws(0, "5z");
    let indicators = |script: &Script| {
        let shown =
            |scene: &super::script::Scene| scene.table.board(Seat::ALL[0]).indicators().len();
        let scene = script.play("1 open kan 5555z").until_draw(2);
        [shown(&scene), shown(&scene.until_draw(3))]
    };
    assert_eq!(both(&script, "kan_dora_at_once", indicators), ([1, 2], [2, 2]));
    assert_eq!(both(&script, "kan_dora=off", indicators).1, [1, 1]);
}

#[test]
fn abortive_draws_and_nagashi_can_be_off() {
    let draw = |moves| move |script: &Script| script.play(moves).end().draw;
    let played_out = |reason| (Some(reason), Some(DrawReason::Exhaustive));

    let winds = Script::new().draws(0, "1111z");
    assert_eq!(both(&winds, "four_winds_aborts=off", draw("")), played_out(DrawReason::FourWinds));

    let kans = Script::new().hand(0, "11119999m").hand(1, "11119999p");
    let moves = "0 closed kan 1111m, 0 closed kan 9999m, 1 closed kan 1111p, 1 closed kan 9999p";
    assert_eq!(both(&kans, "four_kans_aborts=off", draw(moves)), played_out(DrawReason::FourKans));

    let ready = ["123456789m1122z", "123456789p1122z", "123456789s4455z", "123m123p123s4455z"];
    let four = (0..4).fold(Script::new().draws(0, "6666z"), |it, seat| it.hand(seat, ready[seat]));
    let moves = "0 riichi, 0 discard F, 1 riichi, 1 discard F, \
                 2 riichi, 2 discard F, 3 riichi, 3 discard F";
    let reason = DrawReason::FourRiichi;
    assert_eq!(both(&four, "four_riichi_aborts=off", draw(moves)), played_out(reason));

    let orphans = Script::new().hand(0, "19m19p19s124z");
    let offered = |script: &Script| script.play("").until_draw(1).choices(0).len();
    assert_eq!(both(&orphans, "nine_terminals_aborts=off", offered), (1, 0));

    let nagashi = Script::new().draws_of(3, "1111m 9999m 1111p 9999p 1s");
    assert_eq!(both(&nagashi, "nagashi_mangan=off", draw("")), played_out(DrawReason::Nagashi));
}

#[test]
fn two_red_fives_of_circles_can_be_held_melded_and_scored() {
    let script = Script::new().rules(Rules::named("four_red_fives").unwrap());
    let script = script.hand(1, "234678m0p 0p 34s 555z").draws_of(0, "5p");
    assert_eq!(script.play("").until_discard(1).choices(1), ["pon 005p"]);
    let ended = script.draws_of(0, "2s").play("1 win").end();
    assert_eq!((ended.wins[0].score.unwrap().red_fives(), ended.deltas[1]), (2, 5200));
}

#[test]
fn who_deals_next_and_when_the_game_ends() {
    let next = |script: &Script| -> Ended { script.play("1 win").end() };
    let at = |round, scores| {
        let script = Script::in_round(round).scores(scores).hand(1, "234m22234678p34s");
        script.draws_of(0, "5s").withholding("258s")
    };
    let hands = |script, switch| {
        let (tenhou, house) = both(&script, switch, next);
        (tenhou.next, house.next)
    };
    let bust = at(0, [1000, 33_000, 33_000, 33_000]);
    assert_eq!(hands(bust, "bust_ends_game=off"), (None, Some((1, 0, 0))));
    assert_eq!(hands(at(7, [25_000; 4]), "sudden_death=off"), (Some((8, 0, 0)), None));
    let stays = hands(at(1, [25_000; 4]), "dealer_stays_on_win=off");
    assert_eq!(stays, (Some((1, 1, 0)), Some((2, 0, 0))));
    let on_top = at(9, [20_000, 29_000, 25_500, 25_500]);
    assert_eq!(hands(on_top, "last_dealer_stops=off"), (None, Some((9, 1, 0))));

    let ready = Script::new().hand(0, "234m22234678p34s");
    let dealt = |script: &Script| script.play("").end().next;
    assert_eq!(
        both(&ready, "dealer_stays_on_tenpai=off", dealt),
        (Some((0, 1, 0)), Some((1, 1, 0)))
    );
}

#[test]
fn a_league_game_is_played_to_its_last_hand_and_loses_only_sticks() {
    for (rules, seed) in [Rules::M_LEAGUE, Rules::WRC].into_iter().cycle().zip(0..40) {
        let mut table = Table::new(rules, seed);
        let spec: PlayerSpec = "greedy:noise=0.1".parse().unwrap();
        let mut last = None;
        play_out(&mut table, &mut BySeat::from_fn(|_| spec.build()), |event, table| {
            if *event == Event::EndHand {
                last = Some(*table.board(Seat::ALL[0]).situation());
            }
        })
        .unwrap();
        let (Step::Over(scores), Some(last)) = (table.step(), last) else { panic!("seed {seed}") };
        let lost = Points::STICK * i32::from(if rules == Rules::WRC { last.sticks } else { 0 });
        assert_eq!(last.round.index(), 7);
        assert_eq!(scores.0.into_iter().sum::<Points>() + lost, rules.starting_score * 4);
    }
}

#[test]
fn a_log_shows_a_switch_by_its_payments_but_a_move_stays_a_fault() {
    let kans = "0 closed kan 1111m, 0 closed kan 9999m, 1 closed kan 1111p, 1 closed kan 9999p";
    let flush = Script::new().indicator("7p").hand(1, "2233446677880p").draws_of(1, "9m 5p");
    let ready = Script::in_round(1).hand(1, "234m22234678p34s").withholding("25s");
    for (switch, script, draws, moves) in [
        ("late_riichi", ready, 69, "1 riichi"),
        ("four_winds_aborts=off", Script::new().draws(0, "1111z"), 1, ""),
        ("four_kans_aborts=off", Script::new().hand(0, "11119999m").hand(1, "11119999p"), 1, kans),
        ("honba_to_all_winners", two_waiting().counters_and_sticks(1, 0), 1, "1 win, 3 win"),
        ("honba_points=1500", two_waiting().counters_and_sticks(1, 0), 1, "1 win"),
        ("counted_yakuman=off", flush.withholding("58p"), 1, "1 win"),
        ("nagashi_mangan=off", Script::new().draws_of(3, "1111m 9999m 1111p 9999p 1s"), 1, ""),
        ("bust_ends_game=off", two_waiting().scores([1000, 33_000, 33_000, 33_000]), 1, "1 win"),
    ] {
        let rules = Rules::named(switch).unwrap();
        let mut scene = script.rules(rules).play("").until_draw(draws).play(moves);
        scene.end();
        let mut log = Vec::new();
        write_mjai(&mut log, &scene.events[1..], &[]).unwrap();
        let mut record = Record::read(&log).next().unwrap().unwrap();
        let findings = record.check().findings;
        let is_of_move = switch == "late_riichi" || switch.contains("aborts");
        let expected =
            if is_of_move { (Rules::TENHOU, Severity::Fault) } else { (rules, Severity::Note) };
        // A hand that should have been aborted is at fault again when it ends.
        let count = if switch.starts_with("four_kans") { 2 } else { 1 };
        assert_eq!(findings.len(), count, "{switch}: {findings:?}");
        for finding in &findings {
            assert_eq!((record.rules, finding.severity), expected, "{switch}: {findings:?}");
            assert!(finding.message.contains(&format!("--rules {switch}")), "{findings:?}");
        }
    }
}
