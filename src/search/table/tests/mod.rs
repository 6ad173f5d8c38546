mod cases;
mod fold_twin;
mod play_out;
mod reach;
mod twin;

use super::*;
use crate::game::Setup;
use crate::stats::{Mean, generator};
use crate::tiles::Wind;
use crate::tiles::literal::{hand, tiles};
use cases::Case;
use play_out::{Story, play_out};
use reach::Held;
use twin::{Moment, Twin};

/// The most that two orders of the same sums may differ by.
const ROUNDING: f32 = 1e-5;

fn case(text: &str, draws: u8, exchanges: i8, seed: u64) -> Case {
    let (indicators, seat_wind) = (tiles("2p"), Wind::South);
    let setup = Setup { indicators, seat_wind, draws, ..Setup::new(hand(text)) };
    let mut case = Case::of(setup, exchanges, seed);
    (case.scope.may_call, case.scope.calls_for_tenpai) = (true, false);
    case
}

/// Hands with a yaku to call for, which random ones seldom have, and two that will stay closed.
fn chosen_cases() -> impl Iterator<Item = Case> {
    let hands = [
        ("234m3346p2378s557z", 5, 0),
        ("123m45688p3467s1z9m", 4, 0),
        ("1135m33p789s23s777z", 4, 0),
        ("2245789p11677z3m9s", 5, 0),
        ("22255m4499p33s14z7s", 4, 0),
        ("124m123p1299s567m4z", 3, 1),
        ("13456m34588p3456s", 8, 1),
        ("3406m4556p23789s1z", 7, 0),
    ];
    (0..).zip(hands).map(|(seed, (text, draws, exchanges))| case(text, draws, exchanges, seed))
}

/// Placement points, then points, the chance of a win, of tenpai and of a good wait, on like scales.
fn figures(payoff: Payoff) -> [f32; 5] {
    let good_wait = payoff.good_wait().unwrap() * payoff.tenpai();
    [payoff.placement() / 25.0, payoff.points() / 6000.0, payoff.win(), payoff.tenpai(), good_wait]
}

fn gap(first: Payoff, second: Payoff) -> f32 {
    figures(first).into_iter().zip(figures(second)).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
}

/// One meld can be made by calling any of its tiles. The twin keeps such lines apart, where the
/// search gives them all the reach of the first, so once in a while the two follow different draws.
#[test]
fn the_search_agrees_with_its_slow_twin() {
    let (mut solver, mut inexact) = (Solver::default(), Vec::new());
    let [mut riichi, mut open, mut calls, mut furiten, mut off_route] = [0; 5];
    for case in (0..150).filter_map(Case::random).chain(chosen_cases()) {
        let (twin, mut widest_gap) = (Twin::new(&case), 0.0_f32);
        for (root_move, fast) in case.moves.iter().zip(case.solve::<Payoff>(&mut solver)) {
            let slow = twin.solve(root_move);
            assert_eq!(fast.is_some(), slow.is_some(), "{root_move:?}");
            let Some((fast, slow)) = fast.zip(slow) else {
                off_route += 1;
                continue;
            };
            widest_gap = widest_gap.max(gap(fast, slow));
            riichi += usize::from(root_move.riichi);
            open += usize::from(case.root.exposed.is_open);
            calls += usize::from(root_move.call.is_some());
            furiten += usize::from(case.is_furiten(&Held::after(root_move)));
        }
        if widest_gap > ROUNDING {
            inexact.push((case.root.hand, case.scope.may_call, widest_gap));
        }
    }
    let is_slight = |&(_, may_call, gap): &(_, bool, f32)| may_call && gap < 1e-3;
    assert!(inexact.len() <= 1 && inexact.iter().all(is_slight), "{inexact:?}");
    let covered = [riichi, open, calls, furiten, off_route];
    assert!(covered.iter().all(|&count| count >= 10), "{covered:?}");
}

#[test]
fn placement_points_alone_come_out_the_same_to_the_bit() {
    let mut solver = Solver::default();
    for case in (0..60).filter_map(Case::random).chain(chosen_cases()) {
        let [whole, alone] = [case.solve::<Payoff>(&mut solver), case.solve::<f32>(&mut solver)]
            .map(|payoffs| Vec::from_iter(payoffs.iter().map(|it| it.map(|it| it.placement()))));
        assert_eq!(whole, alone, "{}", case.root.hand);
    }
}

/// Past certainty, the chance of surviving is negative, and a forbidden line would be the best.
#[test]
fn a_danger_past_certainty_gains_nothing() {
    for draws in 1..4 {
        let mut case = case("13456m34588p3456s", draws, 1, 0);
        let values = |case: &Case| case.solve::<f32>(&mut Solver::default()).into_iter().flatten();
        let best = values(&case).map(|it| it.placement()).fold(f32::MIN, f32::max);
        case.odds.present.danger.0.fill(2.0);
        assert!(values(&case).all(|it| it.placement() <= best), "{draws}");
    }
}

#[test]
fn folding_agrees_with_its_slow_twin() {
    for case in (0..30).filter_map(Case::random).chain(chosen_cases().skip(7)) {
        for &RootMove { hand, discard, .. } in case.moves.iter().step_by(3) {
            let slow = case.slow_fold(case.slow_exposure(hand, discard), Moment::ROOT);
            let fast = case.folding.value(hand, discard);
            assert!(gap(fast, slow) < ROUNDING, "{hand}: {fast:?} against {slow:?}");
        }
    }
}

#[test]
fn play_outs_of_the_model_come_to_what_the_search_expects() {
    const PLAY_OUTS: usize = 6000;
    let random = &mut generator(1, 2);
    let [mut called, mut declared, mut folded] = [0; 3];
    // Each figure's error over all the cases, which shows a bias too small for any one of them.
    let mut pooled = [Mean::default(); 5];
    for case in chosen_cases() {
        let valued = case.moves.iter().zip(case.solve::<Payoff>(&mut Solver::default()));
        let (root_move, expected) = (valued.filter_map(|(root_move, it)| Some((root_move, it?))))
            .max_by(|a, b| a.1.placement().total_cmp(&b.1.placement()))
            .unwrap();
        let (twin, mut errors) = (Twin::new(&case), [Mean::default(); 5]);
        for _ in 0..PLAY_OUTS {
            let story @ Story { payoff, .. } = play_out(&twin, root_move, random);
            let played = figures(story.good_wait.map_or(payoff, |good| payoff.in_tenpai(good)));
            for (figure, expected) in figures(expected).into_iter().enumerate() {
                errors[figure].push((played[figure] - expected).into());
                pooled[figure].push((played[figure] - expected).into());
            }
            called += usize::from(story.called);
            declared += usize::from(story.declared);
            folded += usize::from(story.folded);
        }
        assert!(errors.iter().all(is_noise), "{}: {errors:?}", case.root.hand);
    }
    assert!(pooled.iter().all(is_noise), "{pooled:?}");
    assert!([called, declared, folded].iter().all(|&count| count > PLAY_OUTS / 2));
}

/// Whether the mean is within about 3.5 standard errors of zero.
fn is_noise(error: &Mean) -> bool {
    error.value().abs() <= 1.8 * error.margin().unwrap() + 1e-5
}

#[test]
fn a_search_past_its_budget_gives_up_and_leaves_nothing_behind() {
    let (mut case, mut solver) = (case("13456m34588p3456s", 8, 1, 0), Solver::default());
    let payoffs = case.solve::<Payoff>(&mut solver);
    case.scope.budget = solver.nodes() - 1;
    let Case { root, odds, folding, moves, scope, .. } = &case;
    assert_eq!(solver.solve::<Payoff>(root, odds, folding, moves, scope), None);
    case.scope.budget += 1;
    assert_eq!(case.solve::<Payoff>(&mut solver), payoffs);
}
