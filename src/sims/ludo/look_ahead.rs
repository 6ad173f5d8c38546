//! An agent that makes each move and then looks at every roll that could answer it.

use super::agent::Agent;
use super::moves::Moves;
use super::{Board, Move, Place, SEATS, SIX, Zone};
use crate::stats::Generator;

/// What being out of the yard is worth, in steps: a six is slow to come.
const ENTERED: f64 = 10.0;
/// What being safe in the goal is worth, in steps.
const SAFE: f64 = 10.0;
/// What a step inside the goal is worth. It can wait, since nothing threatens it.
const GOAL_STEP: f64 = 0.1;

pub(super) struct LookAhead;

impl Agent for LookAhead {
    fn choose(&self, board: &Board, moves: &Moves, rng: &mut Generator) -> Move {
        // Four players who all stood still to stay safe would never finish.
        let allowed = moves.filter(|step| step.to > step.from).or(*moves);
        if allowed.iter().count() == 1 {
            return allowed.pick(rng);
        }
        let scored = allowed.iter().map(|step| {
            let mut after = board.clone();
            after.play(step);
            (advantage(&after, step.seat) - expected_loss(&after, step.seat), step)
        });
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).expect("there is a move").1
    }
}

/// The lead over the opponents, among whom the leader counts for half.
fn advantage(board: &Board, seat: usize) -> f64 {
    let standing = |seat: usize| board.places[seat].iter().map(|&at| worth(board, at)).sum::<f64>();
    let rivals = opponents(seat).map(standing);
    let (sum, best) = rivals.fold((0.0, 0.0), |(sum, best), rival| (sum + rival, rival.max(best)));
    standing(seat) - (sum + best) / 4.0
}

/// The worth that `seat` loses on average if each opponent captures the most that its roll allows.
fn expected_loss(board: &Board, seat: usize) -> f64 {
    let loss_on = |square: u64| {
        let there = board.places[seat].iter().filter(|&&at| board.square(seat, at) == square);
        there.map(|&at| worth(board, at)).sum::<f64>()
    };
    let rolls = opponents(seat).flat_map(|rival| (1..=SIX).map(move |roll| (rival, roll)));
    let losses = rolls.map(|(rival, roll)| {
        let moves = board.moves(rival, roll);
        let captures = moves.iter().map(|step| board.captured_square(step));
        captures.filter(|&square| square != 0).map(loss_on).fold(0.0, f64::max)
    });
    losses.sum::<f64>() / f64::from(SIX)
}

/// Steps count for more as the goal nears, because fewer dangers remain that could undo them.
fn worth(board: &Board, place: Place) -> f64 {
    let lap = f64::from(board.rules.layout.lap());
    let travelled = |steps: f64| ENTERED + steps * (1.0 + steps / lap) / 2.0;
    match place.zone() {
        Zone::Yard => 0.0,
        Zone::Ring(steps) => travelled(steps.into()),
        Zone::Goal(slot) => travelled(lap) + SAFE + GOAL_STEP * f64::from(slot),
    }
}

fn opponents(seat: usize) -> impl Iterator<Item = usize> {
    (0..SEATS).filter(move |&other| other != seat)
}
