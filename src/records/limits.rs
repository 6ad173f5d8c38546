//! How much of a log is read before it is refused. Real logs stay far below all of these.

use super::error::{Cause, malformed};
use crate::phrase::phrase;

/// Bytes in one file, after decompression.
pub(crate) const FILE: usize = 1 << 30;
/// Bytes in one line, one JSON object or one XML game.
pub(crate) const PIECE: usize = 16 << 20;
/// Events in one game.
pub(super) const EVENTS: usize = 100_000;

pub(crate) fn file_too_large() -> Cause {
    malformed(phrase!("log-file-too-large", most = FILE >> 30))
}
