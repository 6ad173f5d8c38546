//! The graph of hands within reach, and the expectation over it.

mod analysis;
mod position;
mod prospects;
pub(crate) mod solo;
#[cfg(test)]
mod tests;
mod ura;

pub use analysis::{Analyser, Analysis, AnalysisSettings, Choice, Goal, Precision};
pub use position::{Position, PositionError};
pub(crate) use prospects::Prospects;
pub use solo::Outlook;
