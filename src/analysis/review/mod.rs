//! Going back over a game: each moment at which one seat chose, and what a policy makes of it.

mod address;
mod grade;
mod lasting;
mod played;
#[cfg(feature = "cli")]
mod recompute;
mod report;
mod scene;
mod second_opinion;
mod study;
mod summary;
#[cfg(test)]
mod tests;
mod timeline;
mod verdict;

pub use address::Address;
use address::HandId;
pub use grade::Grade;
use grade::Yardstick;
#[cfg(feature = "cli")]
pub(crate) use recompute::{Difference, recompute};
pub use report::{Review, review};
pub(crate) use scene::Scene;
#[cfg(test)]
pub(crate) use scene::SceneView;
pub use second_opinion::{Finding, SecondOpinion};
pub use study::ReviewError;
pub(crate) use study::Study;
pub use summary::{HandCost, Summary};
#[cfg(test)]
pub(crate) use tests::{noisy_game, noisy_game_under};
#[cfg(feature = "page")]
pub(crate) use timeline::PlayedHand;
pub(crate) use timeline::{Moment, Timeline};
pub use verdict::Verdict;
