//! What no figure may do, over generated positions that are mostly rare ones.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use serde_json::json;

use crate::analysis::Question;
use crate::game::{Action, Board, Prizes, Rules};
use crate::policy::{Candidate, PlayerSpec, Seen, WinningTile};
use crate::scoring::{BasePoints, Limit};
use crate::search::SearchRoot;
use crate::stats::{Generator, generator};
use crate::tiles::literal::tiles;
use crate::tiles::{Players, Tile, Wind, compact};

const POSITIONS: u64 = 900;
/// Complete hands, with their melds.
const HANDS: [(&str, &str); 14] = [
    ("19m19p19s12345677z", ""),
    ("234m99p555666777z", ""),
    ("99p666777z", "meld=234m meld=555z"),
    ("111m999p333s444s55z", ""),
    ("11122233344z567p", ""),
    ("11123456789999m", ""),
    ("223344666888s66z", ""),
    ("22234567778889m", ""),
    ("1122m5588p3399s11z", ""),
    ("234567m234567p88s", ""),
    ("123789m456p12399s", ""),
    ("678m678p99s777z", "meld=123s"),
    ("234m567p22s678s", "meld=345p"),
    ("33m", "meld=123s meld=999p meld=789m meld=444s"),
];
const SANMA_HANDS: [(&str, &str); 9] = [
    ("19m19p19s12345677z", ""),
    ("234s99p555666777z", "north=2"),
    ("111m999p333s444s55z", "north=1"),
    ("11122233344z567p", ""),
    ("22234567778889p", "north=4"),
    ("1199m5588p3399s44z", "north=1"),
    ("234567s234567p88s", "north=3"),
    ("123789s456p99s444z", ""),
    ("678p678s99s777z", "meld=111m"),
];
/// The most that a hand can gain without winning: all three noten payments.
const DRAW_PAYMENT: f32 = 3000.0;
const ROUNDING: f32 = 1.0;

fn position(players: Players, dice: &mut Generator) -> String {
    let (is_sanma, kinds) = (players == Players::Three, Vec::from_iter(players.kinds()));
    let (hand, melds) = *if is_sanma { &SANMA_HANDS[..] } else { &HANDS }.choose(dice).unwrap();
    let mut hand = tiles(hand);
    hand.shuffle(dice);
    let winning = hand[0];
    for tile in hand.iter_mut().take(*[0, 0, 1, 1, 1, 2, 3].choose(dice).unwrap()) {
        *tile = kinds[dice.random_range(0..kinds.len())].into();
    }
    let wall = *[0, 1, 2, 3, 4, 5, 8, 20, 40, 60].choose(dice).unwrap();
    let (wind, sticks) =
        (["E", "S", "W", "N"][..players.count()].choose(dice).unwrap(), dice.random_range(0..3));
    let (rules, wall) = (Rules::TENHOU.for_players(players), wall.min(players.draws() - 1));
    let mut table =
        format!("{melds} wind={wind} wall={wall} sticks={sticks} rules={}", rules.name());
    if dice.random_bool(0.4) {
        let from = if is_sanma { &["left", "right"][..] } else { &["left", "across", "right"] }
            .choose(dice)
            .unwrap();
        table += &format!(" offer={from}={}", compact([hand.remove(0)]));
    }
    let held = hand.iter().filter(|tile| tile.kind() == winning.kind()).count();
    table += &match dice.random_range(0..6) {
        0 | 1 if held < 4 => {
            format!(" seen={}", compact(vec![Tile::from(winning.kind()); 4 - held]))
        }
        2 => format!(" river=self={}", compact([winning])),
        3 => " river=self=2z3z*".into(),
        4 if is_sanma => " river=left=2z8p5s*".into(),
        4 => " river=across=2z8p5m*".into(),
        _ => String::new(),
    };
    if dice.random_bool(0.5) {
        let mut scores =
            Vec::from_iter((1..players.count()).map(|_| 100 * dice.random_range(100..330)));
        scores.push(rules.total_score().0 - 1000 * sticks - scores.iter().sum::<i32>());
        scores.shuffle(dice);
        let scores = Vec::from_iter(scores.iter().map(i32::to_string)).join(",");
        table += &format!(" round=S kyoku={} scores={scores}", players.count());
    }
    format!("{} {table}", compact(hand))
}

/// Each possible position that has a decision, with what `full` and then `fast` make of it.
fn judged(players: Players) -> impl Iterator<Item = (String, Board, Vec<Candidate>)> {
    let board = move |seed| {
        let position = position(players, &mut generator(22, seed));
        let board = Board::from_setup(&Question::typed(&position).setup().ok()?).ok()?;
        let could_declare = !board.me().in_riichi() || !board.waits().is_empty();
        (could_declare && board.must_act()).then_some((position, board))
    };
    (0..POSITIONS).filter_map(board).flat_map(|(position, board)| {
        ["full", "fast"].map(|spec| {
            let mut player = spec.parse::<PlayerSpec>().unwrap().build();
            let mut candidates = player.decide(&board).candidates().to_vec();
            assert_eq!(player.choose(&board), candidates[0].action, "{spec}: {position}");
            Candidate::describe(&mut candidates, &SearchRoot::of(&board), &Seen::on(&board, true));
            (format!("{spec}: {position}"), board.clone(), candidates)
        })
    })
}

/// What the hand pays on each live tile that can still come, in each way that it can.
fn payments(board: &Board, of: &Candidate) -> Vec<f32> {
    let ahead = match board.offered() {
        _ if of.is_kan() || of.action == Action::North => 0,
        Some((from, _)) if of.action == Action::Pass => {
            board.players().turns_after(board.seat(), board.players().next(from)) as u8
        }
        _ => board.players().count() as u8 - 1,
    };
    let will_draw = board.draws_left() > ahead;
    let will_see_discard = board.draws_left() > u8::from(ahead == 0);
    let is_barred = of.action == Action::Pass && board.can_win() && !will_draw;
    let ways = |win: &WinningTile| {
        [win.ron.filter(|_| will_see_discard && !is_barred), win.tsumo.filter(|_| will_draw)]
    };
    let live = of.wins.iter().flatten().filter(|win| win.live > 0);
    live.flat_map(ways).flatten().map(|points| points as f32).collect()
}

#[test]
fn every_figure_is_one_that_the_rules_allow() {
    check_figures(Players::Four);
}

#[test]
fn so_is_every_figure_among_three() {
    check_figures(Players::Three);
}

fn check_figures(players: Players) {
    let [mut dead, mut yakuman, mut passed, mut last_tile] = [0; 4];
    // Among three, the cheapest self-draw loses a share of 300.
    let cheapest = if players == Players::Three { 800.0 } else { 1000.0 };
    for (position, board, candidates) in judged(players) {
        let (situation, best) = (board.situation(), &candidates[0]);
        let extra = 1000.0 * f32::from(situation.sticks);
        let one_yakuman = if situation.wind_of(board.seat()) == Wind::East { 48e3 } else { 32e3 };
        let least_yakuman =
            BasePoints::of_yakuman(1).self_draw_total(one_yakuman == 48e3, players) as f32;
        for of in candidates.iter().filter(|it| it.shanten.is_some()) {
            let (win, points) = (of.win.unwrap(), of.points.unwrap());
            let check =
                |holds: bool, what: &str| assert!(holds, "{what}: {position}: {}", json!(of));
            let (pays, is_locked) =
                (payments(&board, of), of.is_riichi() || board.me().in_riichi());

            // A win needs a tile to come, and in riichi a live one.
            check((0.0..1.0).contains(&win) && win <= of.tenpai.unwrap(), "chances");
            check(win == 0.0 || of.shanten.unwrap() < board.draws_left() as i8, "too few tiles");
            check(!is_locked || (win > 0.0) != pays.is_empty(), "riichi");
            check(pays.is_empty() || win > 0.0, "a live wait");
            let is_over = board.draws_left() == 0;
            check(
                !is_over || of.tenpai == Some((of.shanten == Some(0)).into()),
                "the last discard",
            );
            dead += usize::from(is_locked && pays.is_empty());
            last_tile += usize::from(is_over);

            // The mean win lies between the least and the most that the hand can pay.
            let mean_win = of.mean_win.unwrap_or(0.0);
            check(of.mean_win.is_some() || win < 1e-8, "a mean win");
            check(
                win < 1e-8
                    || (cheapest..=3.0 * one_yakuman).contains(&(mean_win - extra + ROUNDING)),
                "size",
            );
            let (least, most) =
                (pays.iter().copied().reduce(f32::min), pays.iter().copied().reduce(f32::max));
            if is_locked {
                check(least.is_none_or(|least| mean_win >= least + extra - ROUNDING), "too little");
                check(
                    most.is_none_or(|most| mean_win <= most.max(one_yakuman) + extra + ROUNDING),
                    "too much",
                );
            }
            // A search may give up a poor wait on a yakuman for a good one on less.
            if (is_locked || position.starts_with("fast"))
                && least >= Some(least_yakuman)
                && most <= Some(one_yakuman.max(least.unwrap_or(0.0)))
                && of.wins.iter().flatten().all(|it| it.yaku.len() == 1)
            {
                check(mean_win >= least_yakuman + extra - ROUNDING, "a yakuman");
                yakuman += 1;
            }
            check(points <= win * mean_win + (1.0 - win) * DRAW_PAYMENT + ROUNDING, "points");
            let prizes = Prizes::default().under(board.rules());
            let prize = of.placement.unwrap() - 1e-4 * points;
            check(
                prize <= prizes[0] + 1.0 && prize >= prizes[players.count() - 1] - 1.0,
                "placement",
            );
        }

        // A win is passed only for one that can come and is worth more, and a yakuman only for a place.
        if board.can_win() && best.action != Action::Win {
            let now = candidates.iter().find(|it| it.action == Action::Win).unwrap();
            assert!(best.placement > now.placement && board.draws_left() > 0, "{position}");
            let is_last = situation.hands_after(board.rules().length) == 0;
            assert!(
                is_last || board.score_win(&[]).unwrap().limit() != Some(Limit::Yakuman),
                "{position}"
            );
            passed += 1;
        }
    }
    let met = [dead, yakuman, passed, last_tile];
    assert!(met.iter().all(|&count| count >= 3), "{met:?}");
}
