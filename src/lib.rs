//! A riichi mahjong bot and analyser.
//!
//! | To | Start at | Feature |
//! |---|---|---|
//! | ask for a discard, a score or a review | [`analysis`] | |
//! | write a bot | [`Policy`], which turns a [`Board`] into a [`Decision`] | |
//! | deal games yourself | [`Table`] | |
//! | count shanten, or search a hand alone | [`shanten()`], [`Analyser`] | |
//! | play on an mjai host | `Client` | `net` |
//! | measure a bot against others | `Arena` | `arena` |
//! | read logs in folders and archives | `read_logs` | `logs` |
//! | make a review's page | `review_page` | `page` |
//! | serve the web app | `Site` | `web` |
//!
//! The default features give everything. With none, the crate builds no tokio, rayon, clap or TLS.

pub mod analysis;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod app;
#[cfg(any(feature = "app", feature = "logs"))]
mod archive;
#[cfg(feature = "arena")]
mod arena;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "net")]
mod client;
#[cfg(feature = "cli")]
mod exact;
#[cfg(feature = "logs")]
mod files;
#[cfg(any(fuzzing, test))]
#[doc(hidden)]
pub mod fuzzing;
mod game;
mod lines;
mod locale;
#[cfg(feature = "logs")]
mod logs;
mod mjai;
mod model;
#[cfg(feature = "page")]
mod page;
mod phrase;
mod policy;
#[cfg(feature = "python")]
mod python;
mod records;
mod scoring;
mod search;
#[cfg(any(feature = "arena", feature = "cli"))]
mod server;
mod shanten;
mod simd;
#[cfg(feature = "sims")]
mod sims;
#[cfg(feature = "site")]
mod site;
mod stats;
mod text;
mod tiles;
#[cfg(feature = "train")]
mod train;
#[cfg(feature = "web")]
mod web;

#[cfg(feature = "arena")]
pub use arena::{Arena, Entrant, Forks, Gain, Standings, Stretch};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::{command_line, run_command_line};
#[cfg(feature = "net")]
pub use client::{Client, ClientError, GameResult};
pub use game::{
    Action, Board, BoardError, Deal, Discard, DrawReason, DrawnHand, Event, GameStart,
    IllegalAction, Length, Player, Prizes, Round, Rules, Setup, SetupError, Situation, Step, Table,
    UnknownPrizes, Win,
};
pub use locale::Language;
#[cfg(feature = "logs")]
pub use logs::read_logs;
pub use mjai::Remark;
#[cfg(feature = "page")]
pub use page::{leaks_page, review_page};
pub use policy::{Candidate, Decision, PlayerSpec, Policy, SpecError};
pub use records::{HiddenTiles, ReadError, Record, to_links, to_tenhou};
pub use scoring::{Circumstances, FuItem, Limit, Payment, Score, ScoreError, Yaku, score};
pub use search::{Analyser, Analysis, AnalysisSettings, Choice, Goal, Outlook, Precision};
pub use shanten::{shanten, shanten_among, useful_tiles, useful_tiles_among};
pub use tiles::{
    BySeat, Hand, HandError, Kind, KindSet, Meld, MeldError, MeldKind, NotationError, Players,
    Points, Seat, Suit, Tile, UnknownTile, Who, Wind,
};
#[cfg(feature = "web")]
pub use web::{Folder, Site};
