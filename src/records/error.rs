//! Why a log cannot be read.

use std::{fmt, io};

use crate::mjai::DecodeError;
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
#[derive(Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error(
        "a three-player game cannot be read in this format; use mjai, or a log of Tenhou or Mahjong Soul"
    )]
    ThreePlayers,
    #[error(
        "not a game record: expected a transcript, or a log of mjai, Tenhou, Mahjong Soul, Tonpuso or kobalab"
    )]
    NotARecord,
    #[error("not a game record but {0}; unpack it first")]
    Packed(&'static str),
    #[error(
        "this is not {expected} text; name its encoding with --encoding, as in --encoding {example}"
    )]
    NotText { expected: &'static str, example: &'static str, is_like_log: bool },
    #[error("it only lists links to games; give the links as arguments to download them")]
    OnlyLinks,
    #[error(
        "the game has results but no moves; Tonpuso saves those with its option for full records"
    )]
    NoMoves,
    #[error("not a game record: it starts with {0:?}")]
    TextBeforeLog(String),
    #[error("no hand is played in it")]
    NoGame,
    #[error("{0}")]
    Malformed(String),
    #[error(transparent)]
    Io(#[from] io::Error),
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
    pub(super) fn within(self, part: impl fmt::Display) -> Self {
        match self {
            Self::Malformed(cause) => malformed(format_args!("{part}: {cause}")),
            other => other,
        }
    }
}

pub(crate) fn malformed(cause: impl fmt::Display) -> Cause {
    Cause::Malformed(cause.to_string())
}

/// The start of `text`, short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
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
        let (source, cause) = (Safe(&self.source), Safe(&self.cause));
        match (self.source.is_empty(), self.line) {
            (false, Some(line)) => write!(f, "{source}:{line}: {cause}"),
            (false, None) => write!(f, "{source}: {cause}"),
            (true, Some(line)) => write!(f, "line {line}: {cause}"),
            (true, None) => write!(f, "{cause}"),
        }
    }
}

impl std::error::Error for ReadError {}
