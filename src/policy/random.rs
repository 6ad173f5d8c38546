//! Chance moves, for testing the rules and the arena's statistics.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Candidate, Decision, Policy};
use crate::game::{Action, Board};

/// Plays as `inner`, except for a share of moves that are drawn from the legal ones.
pub(crate) struct Noisy<P> {
    pub(crate) inner: P,
    pub(crate) share: f64,
    pub(crate) seed: u64,
}

impl<P> Noisy<P> {
    /// The dice are seeded from the board, so that a decision can be replayed on its own.
    fn chance_move(&self, board: &Board) -> Option<Action> {
        let hand = board.hand().packed();
        let moment = u64::from(board.draws_left()) << 2 | board.seat().index() as u64;
        let seed =
            [hand as u64, (hand >> 64) as u64, moment].into_iter().fold(self.seed, |mix, word| {
                (mix.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
            });
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
        dice.random_bool(self.share).then(|| board.actions().choose(&mut dice).copied())?
    }
}

impl<P: Policy> Policy for Noisy<P> {
    fn decide(&mut self, board: &Board) -> Decision {
        match self.chance_move(board) {
            Some(action) => Decision::completing(vec![Candidate::new(action)], &board.actions()),
            None => self.inner.decide(board),
        }
    }

    fn choose(&mut self, board: &Board) -> Action {
        self.chance_move(board).unwrap_or_else(|| self.inner.choose(board))
    }

    fn overruled(&self) -> Option<(u64, u64)> {
        self.inner.overruled()
    }
}
