//! Ludo players. To add one, implement [`Agent`] and name it in [`Strategy`].

use super::look_ahead::LookAhead;
use super::moves::Moves;
use super::{Board, Move, Place, Quirk};
use crate::stats::Generator;

pub(super) trait Agent {
    /// Picks one of the moves, of which there is at least one.
    fn choose(&self, board: &Board, moves: &Moves, rng: &mut Generator) -> Move;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub(crate) enum Strategy {
    /// Any move
    Random,
    /// The study's list: enter, capture, reach the goal, move on the ring, move in the goal
    Priority,
    /// Weighs each move against every roll of the opponents, and hinders the leader most
    LookAhead,
}

impl Strategy {
    pub(super) fn agent(self) -> &'static dyn Agent {
        match self {
            Self::Random => &Random,
            Self::Priority => &Priority,
            Self::LookAhead => &LookAhead,
        }
    }
}

struct Random;

impl Agent for Random {
    fn choose(&self, _: &Board, moves: &Moves, rng: &mut Generator) -> Move {
        moves.pick(rng)
    }
}

struct Priority;

impl Agent for Priority {
    fn choose(&self, board: &Board, moves: &Moves, rng: &mut Generator) -> Move {
        let entering = moves.filter(|step| step.from == Place::YARD);
        let on_ring = moves.filter(|step| step.from < Place::GOAL);
        let urgent = entering.or(capturing(board, on_ring)).or(reaching_goal(board, on_ring));
        if board.rules.has(Quirk::OldestFirst)
            && let Some(oldest) = urgent.iter().min_by_key(|&step| board.last_moved(step))
        {
            return oldest;
        }
        urgent.or(on_ring).or(*moves).pick(rng)
    }
}

fn capturing(board: &Board, moves: Moves) -> Moves {
    let prey = board.prey(moves.seat);
    if !board.rules.has(Quirk::OldestDecides) {
        return moves.filter(|step| board.square(step.seat, step.to) & prey != 0);
    }
    // The study looks along the ring even past the turn into the goal.
    let squares = board.rules.layout.squares();
    let behind_prey = prey >> moves.roll | prey << (squares - moves.roll);
    moves.filter(|step| board.square(step.seat, step.from) & behind_prey != 0)
}

fn reaching_goal(board: &Board, moves: Moves) -> Moves {
    if board.rules.has(Quirk::GoalTest) && moves.seat > 0 {
        // The study asks only whether the move reaches the number of the seat's start square.
        let start = board.square(moves.seat, Place::START);
        return moves.filter(|step| board.square(step.seat, step.from) << step.roll >= start);
    }
    let within_reach = Place::ring(board.rules.layout.lap() - moves.roll);
    moves.filter(|step| step.from >= within_reach)
}
