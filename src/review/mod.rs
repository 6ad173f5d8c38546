//! Going back over a game: each moment at which one seat chose, and what a policy makes of it.

mod address;
mod page;
mod played;
mod recompute;
mod report;
mod scene;
#[cfg(test)]
mod tests;
mod timeline;
mod verdict;

pub(crate) use address::{Address, HandId};
pub(crate) use page::render_page;
pub(crate) use recompute::{Difference, recompute};
pub(crate) use report::{Review, Reviewed, Summary};
pub(crate) use scene::Scene;
#[cfg(test)]
pub(crate) use tests::noisy_game;
pub(crate) use timeline::{Moment, PlayedHand, Timeline};
pub(crate) use verdict::{Grade, Verdict};
