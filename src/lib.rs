//! A riichi mahjong bot and analyser.

mod cli;
mod stats;
mod text;

#[doc(hidden)]
pub use cli::run_command_line;
