//! Game records, from and to bytes: reading every format, checking, counting and writing.

mod bytes;
mod check;
mod copies;
mod date;
mod error;
mod facts;
mod finish;
mod games;
mod input;
mod json;
mod kobalab;
pub(crate) mod limits;
pub(crate) mod link;
mod mjlog;
mod mjscore;
mod origin;
mod pieces;
mod playback;
mod played;
mod record;
mod soul;
mod tally;
mod tenhou;
#[cfg(test)]
mod tests;
pub(crate) mod transcript;
mod words;
mod write;

pub(crate) use bytes::{Peeked, gunzipped, plain_text};
pub(crate) use check::{Finding, Report, Severity};
pub(crate) use date::Date;
pub use error::ReadError;
pub(crate) use error::{Cause, excerpt, malformed};
pub(crate) use games::ReadOptions;
pub(crate) use origin::{GameOrder, Origin};
pub use record::Record;
pub(crate) use record::{Format, RecordedDecision};
pub(crate) use tally::{Scorekeeper, Tally};
pub(crate) use tenhou::{to_links, to_tenhou};
pub(crate) use write::write_mjai;
