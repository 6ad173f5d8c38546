//! What a user should know of the logs behind a report.

use std::fmt;

use serde::Serialize;

use super::{LogFault, Record};
use crate::phrase::{Phrase, phrase};
use crate::text::Safe;

/// The faults, and the warnings, that are listed.
const MOST_LISTED: usize = 10_000;

#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct LogNotes {
    /// The logs that repeated a game, and were merged with it.
    pub(crate) copies: usize,
    /// The games that no log takes to their end.
    pub(crate) cut_off: Vec<GameName>,
    /// The logs with a fault, copies included.
    pub(crate) faulty_logs: usize,
    pub(crate) faults: Vec<LogFault>,
    pub(crate) warnings: Vec<LogWarning>,
}

/// Where a game was read from.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GameName {
    pub(crate) file: String,
    pub(crate) game: usize,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct LogWarning {
    #[serde(flatten)]
    pub(crate) of: GameName,
    #[cfg_attr(test, ts(type = "string"))]
    pub(crate) message: Phrase,
}

impl LogNotes {
    /// Adds those of one log.
    pub(crate) fn add_faults(&mut self, faults: &[LogFault]) {
        self.faulty_logs += usize::from(!faults.is_empty());
        self.faults.extend(faults.iter().take(MOST_LISTED - self.faults.len()).cloned());
    }

    pub(crate) fn add_warnings(&mut self, of: &GameName, messages: impl Iterator<Item = Phrase>) {
        let warnings = messages.map(|message| LogWarning { of: of.clone(), message });
        self.warnings.extend(warnings.take(MOST_LISTED - self.warnings.len()));
    }
}

impl GameName {
    pub(crate) fn of(record: &Record) -> Self {
        Self { file: record.source.clone(), game: record.number }
    }
}

impl fmt::Display for GameName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Safe(Phrase::from(self)).fmt(f)
    }
}

impl From<&GameName> for Phrase {
    fn from(name: &GameName) -> Self {
        match name.game {
            1 => Self::file(&name.file),
            game => phrase!("place-game", file = Self::file(&name.file), game),
        }
    }
}

impl From<&LogWarning> for Phrase {
    fn from(warning: &LogWarning) -> Self {
        warning.message.clone().within((&warning.of).into())
    }
}

impl fmt::Display for LogWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Safe(Phrase::from(self)).fmt(f)
    }
}
