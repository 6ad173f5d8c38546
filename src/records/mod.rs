//! Game records, from and to bytes: reading every format, checking, counting and writing.

mod bytes;
mod check;
mod copies;
mod date;
mod error;
mod facts;
mod faults;
mod finish;
mod games;
mod input;
mod json;
mod kobalab;
pub(crate) mod limits;
pub(crate) mod link;
mod mjlog;
mod mjscore;
mod notes;
mod origin;
mod phrases;
mod pieces;
mod playback;
mod played;
mod python;
mod record;
#[cfg(feature = "cli")]
mod results;
mod seating;
mod soul;
#[cfg(any(feature = "app", feature = "logs"))]
pub(crate) mod stored;
mod tally;
mod tenhou;
#[cfg(test)]
mod tests;
pub(crate) mod transcript;
mod words;
mod write;

#[cfg(feature = "cli")]
pub(crate) use bytes::plain_text;
#[cfg(any(feature = "app", feature = "logs"))]
pub(crate) use bytes::{Peeked, gunzipped};
pub(crate) use check::{Finding, Report, Severity};
pub(crate) use copies::{Copies, Extent};
pub(crate) use date::Date;
pub use error::ReadError;
#[cfg(feature = "logs")]
pub(crate) use error::excerpt;
#[cfg(any(feature = "app", feature = "logs"))]
pub(crate) use error::{Cause, malformed};
pub(crate) use faults::LogFault;
pub(crate) use games::ReadOptions;
#[cfg(feature = "app")]
pub(crate) use notes::LogWarning;
pub(crate) use notes::{GameName, LogNotes};
pub(crate) use origin::{GameOrder, Origin};
pub use record::Record;
pub(crate) use record::{Format, RecordedDecision};
#[cfg(feature = "cli")]
pub(crate) use results::{Entrant, Player, Results};
#[cfg(feature = "app")]
pub(crate) use soul::room_named;
pub(crate) use tally::Scorekeeper;
#[cfg(any(feature = "arena", feature = "cli"))]
pub(crate) use tally::Tally;
pub use tenhou::{HiddenTiles, to_links, to_tenhou};
#[cfg(any(feature = "app", all(feature = "arena", feature = "cli")))]
pub(crate) use write::write_mjai;
