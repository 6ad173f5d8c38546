//! Ask for a [`discard`], a [`score`], a [`review`] or a player's [`Leaks`], and get the answer as
//! data.
//!
//! Every answer can be serialised. Each move in one is a [`Candidate`], and why one move beats
//! another is a [`Comparison`], which [`Language`](crate::Language) puts into words.

mod baseline;
mod direction;
mod discard;
mod leaks;
mod needs;
#[cfg(feature = "app")]
mod problem;
mod question;
mod reason;
mod review;
mod rival;
mod score;
mod simulate;
mod work;

use baseline::Baseline;
pub(crate) use direction::{Direction, LeakKind};
#[cfg(feature = "cli")]
pub(crate) use discard::discard_with;
pub use discard::{Advice, DiscardSettings, Model, discard};
#[cfg(any(feature = "app", feature = "cli", feature = "python"))]
pub(crate) use leaks::Case;
#[cfg(feature = "cli")]
pub(crate) use leaks::survey;
#[cfg(feature = "page")]
pub(crate) use leaks::{Headline, Leak, Losses, Unit};
pub use leaks::{Leaks, LeaksProgress, find_leaks};
pub use needs::Need;
#[cfg(feature = "app")]
pub(crate) use problem::{Problem, Topic};
pub(crate) use question::Fault;
#[cfg(feature = "cli")]
pub(crate) use question::Texts;
#[cfg(any(feature = "cli", feature = "python"))]
pub(crate) use question::WinQuestion;
pub use question::{Question, QuestionError};
pub use reason::{Block, Comparison, Cover, Pair, Reason, Role, Shape, Threat, Wait};
#[cfg(feature = "cli")]
pub(crate) use review::Moment;
#[cfg(feature = "page")]
pub(crate) use review::PlayedHand;
#[cfg(any(feature = "page", feature = "cli"))]
pub(crate) use review::Timeline;
pub use review::{
    Address, Finding, Grade, HandCost, Review, ReviewError, SecondOpinion, Summary, Verdict, review,
};
#[cfg(feature = "cli")]
pub(crate) use review::{Difference, recompute};
pub(crate) use review::{Scene, Study};
#[cfg(test)]
pub(crate) use review::{SceneView, noisy_game, noisy_game_under};
pub use score::{Claim, ClaimError, FuLine, HanLine, Payer, ScoreSheet, score};
pub(crate) use simulate::MOST_PLAY_OUTS;

pub use crate::policy::{Candidate, Cost, Gap, Live, Simulated, WinningTile};
pub use crate::search::Stop;
