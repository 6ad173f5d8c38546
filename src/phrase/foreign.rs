//! The errors of the system and of other crates. Their words are English, so any other language
//! tells only the kind of cause.

use std::fmt::Display;
use std::io::{self, ErrorKind};

use super::{Phrase, phrase};

impl Phrase {
    /// For a parser's error.
    pub(crate) fn unreadable(error: impl Display) -> Self {
        phrase!("unreadable", detail = error.to_string())
    }
}

impl From<&io::Error> for Phrase {
    fn from(error: &io::Error) -> Self {
        if let Some(ours) = error.get_ref().and_then(|inner| inner.downcast_ref::<Self>()) {
            return ours.clone();
        }
        let kind = match error.kind() {
            ErrorKind::NotFound => "missing",
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => "forbidden",
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "full",
            ErrorKind::InvalidData | ErrorKind::InvalidInput | ErrorKind::UnexpectedEof => "data",
            _ => "other",
        };
        phrase!("system-error", kind, detail = error.to_string())
    }
}

impl From<io::Error> for Phrase {
    fn from(error: io::Error) -> Self {
        Self::from(&error)
    }
}

impl From<serde_json::Error> for Phrase {
    fn from(error: serde_json::Error) -> Self {
        let key = if error.is_data() { "wrong-value" } else { "wrong-syntax" };
        phrase!(key, detail = error.to_string())
    }
}
