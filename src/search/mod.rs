//! The graph of hands within reach, and the expectation over it.

mod analysis;
mod memo;
mod paths;
mod root;
pub(crate) mod solo;
mod stop;
pub(crate) mod table;
#[cfg(test)]
mod tests;
mod unseen;
mod ura;

pub use analysis::{Analyser, Analysis, AnalysisSettings, Choice, Goal, Precision};
pub(crate) use paths::{PathCounter, Paths};
pub(crate) use root::SearchRoot;
pub use solo::Outlook;
pub use stop::Stop;

/// A wait on this many unseen tiles is a good one.
pub(crate) const GOOD_WAIT: u8 = 6;
