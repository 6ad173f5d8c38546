//! One player drawing alone: no calls, no ron and no risk.
//!
//! With `V[t]` the value of a hand before draw `t` and `D[t]` that of its best discard,
//!
//! ```text
//! V[t](h) = V[t+1](h) + sum over x of live(x) / (unseen - t) * max(0, D[t+1](h + x) - V[t+1](h))
//! ```
//!
//! where a win takes the place of `D`. Each hand is met once, by its packed key. Sideways draws
//! make cycles, so the recurrence is unwound a turn at a time, from the last draw back.

mod figures;
mod graph;
mod sweep;
mod wins;

use super::{Goal, SearchRoot, Stop};
use crate::simd::widest;
use crate::tiles::Hand;
pub use figures::Outlook;
use graph::Graph;
use sweep::Sweep;

/// A first move to be valued.
#[derive(Debug, Clone, Copy)]
pub(crate) struct RootMove {
    /// The 13 tiles that it leaves.
    pub(crate) hand: Hand,
    /// Their shanten.
    pub(crate) shanten: i8,
    /// Whether it declares riichi.
    pub(crate) riichi: bool,
}

/// Which lines a search follows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Reach {
    /// A hand is followed while its shanten, plus the tiles that it has taken in, is at most this.
    pub(crate) limit: i8,
    /// Follow only this many discards of each hand: those that leave the most useful tiles.
    pub(crate) discards: Option<u8>,
    /// Follow only this many draws of each hand, and let them stand for the rest.
    pub(crate) draws: Option<u8>,
    /// Give up past this many nodes.
    pub(crate) budget: usize,
}

impl Reach {
    pub(crate) fn exact(limit: i8, budget: usize) -> Self {
        Self { limit, discards: None, draws: None, budget }
    }
}

/// The graph would have more nodes than its budget, or the search was stopped.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Unfinished;

/// Searches, keeping its memory from one hand to the next.
#[derive(Debug, Default)]
pub(crate) struct Solver {
    graph: Graph,
    sweep: Sweep,
    pub(super) stop: Stop,
}

impl Solver {
    /// Values each move. `report` gets its place and its outlook with each number of draws
    /// left, from `fewest_draws` up to all of them.
    pub(crate) fn solve(
        &mut self,
        root: &SearchRoot,
        moves: &[RootMove],
        goal: Goal,
        reach: Reach,
        fewest_draws: u8,
        mut report: impl FnMut(usize, Outlook),
    ) -> Result<(), Unfinished> {
        let Self { graph, sweep, stop } = self;
        widest(
            #[inline(always)]
            || {
                graph.build(root, moves, goal, reach, stop)?;
                sweep.run(graph, root, stop, fewest_draws, |values| {
                    for (place, &slot) in graph.root_moves.iter().enumerate() {
                        report(place, values[slot as usize].outlook(goal));
                    }
                })
            },
        )
    }

    /// The size of the last graph.
    pub(crate) fn nodes(&self) -> usize {
        self.graph.nodes
    }
}
