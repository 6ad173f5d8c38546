//! Game records: reading every format, checking, counting and writing.

mod check;
mod error;
mod folder;
mod games;
mod limits;
mod lines;
mod link;
mod mjlog;
mod pieces;
mod playback;
mod read;
mod record;
mod tally;
mod tenhou;
#[cfg(test)]
mod tests;
pub(crate) mod transcript;
mod view;
mod write;

pub(crate) use check::{Finding, Severity};
pub(crate) use error::{Cause, ReadError};
pub(crate) use lines::plain_text;
pub(crate) use read::read;
#[cfg(any(fuzzing, test))]
pub(crate) use read::read_bytes;
pub(crate) use record::{Format, Record, RecordedDecision};
pub(crate) use tally::{Scorekeeper, Tally};
pub(crate) use tenhou::to_tenhou;
pub(crate) use view::CandidateView;
pub(crate) use write::write_mjai;
