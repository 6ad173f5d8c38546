//! Game records: reading every format, checking, counting and writing.

mod error;
mod folder;
mod limits;
mod lines;
mod mjlog;
mod read;
mod record;
mod tally;
mod tenhou;
pub(crate) mod transcript;
mod view;

pub(crate) use error::{Cause, ReadError};
pub(crate) use read::read;
pub(crate) use record::{Format, Record, RecordedDecision};
pub(crate) use tally::{Scorekeeper, Tally};
pub(crate) use view::CandidateView;
