//! A riichi mahjong bot and analyser.

mod cli;

#[doc(hidden)]
pub use cli::run_command_line;
