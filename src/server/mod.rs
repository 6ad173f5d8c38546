//! An mjai host over TCP, speaking gimite's dialect, with built-in players in the spare seats.

#[cfg(feature = "cli")]
mod bots;
#[cfg(feature = "cli")]
mod game;
mod guest;
#[cfg(feature = "cli")]
mod listen;
#[cfg(feature = "cli")]
mod lobby;
#[cfg(feature = "cli")]
mod log;
#[cfg(feature = "cli")]
mod seed;

#[cfg(feature = "cli")]
pub(crate) use game::{Abandoned, GameReport};
pub(crate) use guest::Guest;
#[cfg(feature = "arena")]
pub(crate) use guest::{Answer, GuestError, read_answer};
#[cfg(feature = "cli")]
pub(crate) use listen::{Server, Settings};
#[cfg(feature = "cli")]
pub(crate) use seed::Seed;
