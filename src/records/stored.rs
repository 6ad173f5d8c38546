//! The entry that the app keeps beside a game's log. Logs stored with an entry of version 1 hold
//! only the play, and the rest of what is known of the game is in the entry.

use serde::{Deserialize, Serialize};

use super::record::CUT_OFF;
use super::{Origin, Record};
use crate::phrase::Phrase;
use crate::text::is_blank;
use crate::tiles::{BySeat, Seat};

/// Of each of the app's JSON files.
pub(crate) const FORMAT: &str = "oshihiki-web";
/// The hex digits of a stored game's id.
const ID_LENGTH: usize = 16;

/// What an entry says of where its game came from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Provenance {
    pub(crate) id: String,
    /// The name of the file that it came in, and its number there from 1.
    pub(crate) source: String,
    pub(crate) game: usize,
    /// The one that the user or the log singles out.
    pub(crate) seat: Option<Seat>,
    pub(crate) room: Option<String>,
    pub(crate) ranks: Option<BySeat<String>>,
    pub(crate) warnings: Vec<String>,
}

#[cfg(feature = "app")]
impl Provenance {
    pub(crate) fn says_cut_off(&self) -> bool {
        self.warnings.iter().any(|warning| warning == CUT_OFF)
    }
}

/// Whether a file with this `start` is one of the app's JSON files.
pub(crate) fn is_own_file(start: &[u8]) -> bool {
    let start = String::from_utf8_lossy(start).replace(is_blank, "");
    start.starts_with(&format!(r#"{{"format":"{FORMAT}""#))
}

pub(crate) fn is_id(text: &str) -> bool {
    text.len() == ID_LENGTH && text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
}

/// The id in a path such as `games/ID.json`, if that has this `ending`.
pub(crate) fn id_in<'a>(path: &'a str, ending: &str) -> Option<&'a str> {
    path.rsplit(['/', '\\']).next()?.strip_suffix(ending).filter(|stem| is_id(stem))
}

impl Record {
    /// Whether all that is known of where it came from is its name in the app's folder.
    pub(crate) fn lacks_origin(&self) -> bool {
        self.origin.as_ref().is_none_or(|origin| id_in(&origin.file, ".mjson").is_some())
    }

    /// Takes what the game's `entry` knows and its log does not.
    pub(crate) fn restore(&mut self, entry: &Provenance) {
        if self.ranks.is_none() {
            self.room = entry.room.clone().or(self.room.take());
            self.ranks.clone_from(&entry.ranks);
        }
        if !self.lacks_origin() {
            return;
        }
        self.origin = Origin::of(&entry.source, entry.game);
        if entry.game == 1 {
            self.learn_from_id(&entry.source);
        }
        // A game that was played in the app is named by its start.
        self.date = self.date.or_else(|| entry.source.parse().ok());
        self.seat = entry.seat.or(self.seat);
        for warning in entry.warnings.iter().filter(|&warning| warning != CUT_OFF) {
            self.warn(Phrase::untranslated(warning));
        }
    }
}
