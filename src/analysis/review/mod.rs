//! Going back over a game: each moment at which one seat chose, and what a policy makes of it.

mod address;
mod played;
#[cfg(feature = "cli")]
mod recompute;
mod report;
mod scene;
mod study;
#[cfg(test)]
mod tests;
mod timeline;
mod verdict;

pub use address::Address;
use address::HandId;
#[cfg(feature = "train")]
pub(crate) use played::played;
#[cfg(feature = "cli")]
pub(crate) use recompute::{Difference, recompute};
pub use report::{Review, Summary, review};
pub(crate) use scene::Scene;
#[cfg(test)]
pub(crate) use scene::SceneView;
pub use study::ReviewError;
pub(crate) use study::Study;
#[cfg(test)]
pub(crate) use tests::noisy_game;
#[cfg(feature = "page")]
pub(crate) use timeline::PlayedHand;
pub(crate) use timeline::{Moment, Timeline};
pub use verdict::{Grade, Verdict};
