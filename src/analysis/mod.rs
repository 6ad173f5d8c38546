//! Ask for a [`discard`], a [`score`], a [`review`] or a player's [`Leaks`], and get the answer as
//! data.
//!
//! Every answer can be serialised. Each move in one is a [`Candidate`], and why one move beats
//! another is a [`Comparison`], which [`Language`](crate::Language) puts into words.

mod discard;
mod leaks;
mod needs;
mod problem;
mod question;
mod reason;
mod review;
mod rival;
mod score;
mod simulate;
mod work;

pub(crate) use discard::discard_with;
pub use discard::{Advice, DiscardSettings, Model, discard};
pub(crate) use leaks::{Direction, Leak, LeakKind, Losses, Unit};
pub use leaks::{Leaks, LeaksProgress, find_leaks};
pub use needs::Need;
pub(crate) use problem::{Problem, Topic};
pub(crate) use question::{Fault, Texts, WinQuestion};
pub use question::{Question, QuestionError};
pub use reason::{Block, Comparison, Cover, Pair, Reason, Role, Shape, Threat, Wait};
pub use review::{Address, Grade, Review, ReviewError, Summary, Verdict, review};
pub(crate) use review::{Difference, Moment, PlayedHand, Scene, Study, Timeline, recompute};
#[cfg(test)]
pub(crate) use review::{SceneView, noisy_game};
pub use score::{Claim, ClaimError, FuLine, HanLine, Payer, ScoreSheet, score};
pub(crate) use simulate::MOST_PLAY_OUTS;

pub use crate::policy::{Candidate, Cost, Gap, Live, Simulated};
pub use crate::search::Stop;
