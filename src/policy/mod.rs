//! Players: anything that turns a [`Board`] into a [`Decision`].

mod candidate;
mod cost;
mod danger;
mod decision;
pub(crate) mod full;
mod greedy;
pub(crate) mod luck;
mod play_out;
mod random;
mod simple;
mod simulated;
mod spec;
mod tactic;
#[cfg(test)]
mod tests;
mod winning;

use crate::game::{Action, Board};
#[cfg(feature = "python")]
pub(crate) use candidate::action_name;
pub(crate) use candidate::{A_PUSH, Seen};
pub use candidate::{Candidate, Live};
pub use cost::Cost;
pub use decision::Decision;
#[cfg(feature = "net")]
pub(crate) use greedy::Greedy;
#[cfg(feature = "train")]
pub(crate) use play_out::HandResult;
#[cfg(any(feature = "arena", feature = "train"))]
pub(crate) use play_out::Lead;
#[cfg(feature = "train")]
pub(crate) use play_out::Lucks;
#[cfg(any(test, feature = "train"))]
pub(crate) use play_out::play_out;
pub(crate) use play_out::{Outcome, Stakes};
pub use simulated::{Gap, Simulated};
#[cfg(feature = "cli")]
pub(crate) use spec::read_weights;
pub use spec::{PlayerSpec, SpecError};
#[cfg(feature = "arena")]
pub(crate) use tactic::Tactic;
pub use winning::WinningTile;

/// A way of playing. It sees one seat's board and nothing else.
pub trait Policy: Send {
    /// Weighs the [legal actions](Board::legal_actions). It is called only when there are some.
    fn decide(&mut self, board: &Board) -> Decision;

    /// The action that [`Policy::decide`] would put first. Override this if that is quicker to
    /// find alone; long matches use it.
    fn choose(&mut self, board: &Board) -> Action {
        self.decide(board).action()
    }

    /// If the player has a tactic: of the choices that it has made, how many that changed.
    #[doc(hidden)]
    fn overruled(&self) -> Option<(u64, u64)> {
        None
    }
}

impl<P: Policy + ?Sized> Policy for Box<P> {
    fn decide(&mut self, board: &Board) -> Decision {
        (**self).decide(board)
    }

    fn choose(&mut self, board: &Board) -> Action {
        (**self).choose(board)
    }

    fn overruled(&self) -> Option<(u64, u64)> {
        (**self).overruled()
    }
}

/// Discards what it draws, and never calls or wins.
pub(crate) struct Tsumogiri;

impl Policy for Tsumogiri {
    fn decide(&mut self, board: &Board) -> Decision {
        Decision::completing(vec![Candidate::new(self.choose(board))], &board.actions())
    }

    /// Legal on any board that has a decision, so it also serves as the move of last resort.
    fn choose(&mut self, board: &Board) -> Action {
        let drawn = board.drawn().filter(|tile| board.discardable().contains(tile.kind()));
        let tile = drawn.or_else(|| board.discards().last());
        tile.map_or(Action::Pass, |tile| board.discard_of(tile))
    }
}
