//! Why a log cannot be read.

use std::{fmt, io};

use crate::mjai::DecodeError;
use crate::phrase::{Phrase, phrase};
use crate::text::Safe;

/// A log that cannot be read. It displays as `file:line: cause`, safe for a terminal.
#[derive(Debug)]
pub struct ReadError {
    /// The file or link, if the bytes came from one.
    pub(crate) source: String,
    pub(crate) line: Option<usize>,
    pub(crate) cause: Cause,
    /// Whether the file was found in a folder or an archive, instead of being asked for by name.
    #[cfg_attr(not(any(feature = "app", feature = "cli", feature = "python")), expect(dead_code))]
    pub(crate) in_folder: bool,
}

/// What is wrong with a log.
#[derive(Debug)]
pub(crate) enum Cause {
    ThreePlayers,
    NotARecord,
    Packed(&'static str),
    NotText { expected: &'static str, example: &'static str, is_like_log: bool },
    OnlyLinks,
    NoMoves,
    TextBeforeLog(String),
    NoGame,
    Malformed(Phrase),
    Io(io::Error),
}

#[cfg(any(feature = "app", feature = "cli", feature = "python"))]
impl ReadError {
    /// Whether a job over many games may leave this one out and still succeed.
    pub(crate) fn is_skippable(&self) -> bool {
        match self.cause {
            Cause::ThreePlayers | Cause::NoMoves => true,
            Cause::NotARecord | Cause::TextBeforeLog(_) | Cause::NoGame => self.in_folder,
            Cause::OnlyLinks => self.in_folder,
            Cause::NotText { is_like_log, .. } => self.in_folder && !is_like_log,
            Cause::Packed(_) | Cause::Malformed(_) | Cause::Io(_) => false,
        }
    }
}

impl Cause {
    pub(super) fn at(self, line: usize) -> ReadError {
        let is_of_whole_file = matches!(self, Self::ThreePlayers | Self::NotARecord | Self::NoGame);
        ReadError { line: (!is_of_whole_file).then_some(line), ..self.into() }
    }

    /// Says which part of the log a malformed value is in.
    pub(super) fn within(self, place: Phrase) -> Self {
        match self {
            Self::Malformed(cause) => malformed(cause.within(place)),
            other => other,
        }
    }

    /// The same for a `key` of the format, which only English names.
    pub(super) fn within_key(self, key: &str) -> Self {
        match self {
            Self::Malformed(cause) => malformed(phrase!("within-unnamed", detail = key, cause)),
            other => other,
        }
    }

    /// The same for a quotation of the log.
    pub(super) fn within_text(self, text: String) -> Self {
        self.within(phrase!("place-quoted", text))
    }
}

pub(crate) fn malformed(cause: impl Into<Phrase>) -> Cause {
    Cause::Malformed(cause.into())
}

/// For a parser's error.
pub(super) fn unreadable(error: impl fmt::Display) -> Cause {
    malformed(Phrase::unreadable(error))
}

/// The start of `text`, short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

impl From<&Cause> for Phrase {
    fn from(cause: &Cause) -> Self {
        match cause {
            Cause::ThreePlayers => phrase!("log-three-players"),
            Cause::NotARecord => phrase!("log-not-a-record"),
            Cause::Packed(key) => phrase!("log-packed", container = phrase!(key)),
            Cause::NotText { expected, example, .. } => phrase!("log-not-text", expected, example),
            Cause::OnlyLinks => phrase!("log-only-links"),
            Cause::NoMoves => phrase!("log-no-moves"),
            Cause::TextBeforeLog(text) => phrase!("log-text-before", text = format!("{text:?}")),
            Cause::NoGame => phrase!("log-no-game"),
            Cause::Malformed(cause) => cause.clone(),
            Cause::Io(error) => error.into(),
        }
    }
}

impl From<&ReadError> for Phrase {
    fn from(error: &ReadError) -> Self {
        let cause = Self::from(&error.cause);
        match error.line {
            Some(line) => cause.within(Self::line_of(&error.source, line)),
            None if error.source.is_empty() => cause,
            None => cause.within(Self::file(&error.source)),
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Phrase::from(self))
    }
}

impl std::error::Error for Cause {}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<DecodeError> for Cause {
    fn from(error: DecodeError) -> Self {
        malformed(error)
    }
}

impl From<Cause> for ReadError {
    fn from(cause: Cause) -> Self {
        Self { source: String::new(), line: None, cause, in_folder: false }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Safe(Phrase::from(self)).fmt(f)
    }
}

impl std::error::Error for ReadError {}
