//! Where to look for the copies of a game. It only gives hints: the files decide.

use std::collections::{BTreeMap, BTreeSet};

use super::Entry;
use crate::app::store::StoreError;

/// An archive may have a million files and 16 GiB, and an export must be one.
const MOST_GAMES: usize = 400_000;
const MOST_BYTES: u64 = 15 << 30;
/// What a game adds to an export besides its log.
const OVERHEAD: u64 = 4 << 10;

#[derive(Default)]
pub(super) struct Index {
    /// Keys, each with the id of a game that has it.
    keys: BTreeSet<(String, String)>,
    /// The game that each former id now stands for.
    successors: BTreeMap<String, String>,
    sizes: BTreeMap<String, u64>,
    bytes: u64,
}

/// All that an entry of version 1 knows of a game whose log is lost.
fn result_key(entry: &Entry) -> String {
    format!("={:?}", (&entry.names, entry.scores))
}

impl Index {
    pub(super) fn note_opening(&mut self, id: &str, opening: &str) {
        self.keys.insert((opening.into(), id.into()));
    }

    pub(super) fn note(&mut self, entry: &Entry) {
        let id = entry.id();
        self.successors.extend(entry.former_ids.iter().map(|former| (former.clone(), id.into())));
        match &entry.log {
            Some(seal) => {
                self.note_opening(id, &seal.opening);
                self.forget(id);
                self.sizes.insert(id.into(), seal.size + OVERHEAD);
                self.bytes += seal.size + OVERHEAD;
            }
            None => _ = self.keys.insert((result_key(entry), id.into())),
        }
    }

    pub(super) fn forget(&mut self, id: &str) {
        self.bytes -= self.sizes.remove(id).unwrap_or(0);
    }

    pub(super) fn successor(&self, id: &str) -> Option<&String> {
        self.successors.get(id)
    }

    /// The games that might be copies of the one with this `opening` and `entry`.
    pub(super) fn likely_copies(&self, opening: &str, entry: &Entry) -> BTreeSet<String> {
        let from = |key: &str| self.keys.range((key.to_owned(), String::new())..);
        let exactly = |key: String| from(&key).take_while(move |(other, _)| *other == key);
        let longer = from(opening).take_while(|(key, _)| key.starts_with(opening));
        let shorter = (1..opening.len()).flat_map(|end| exactly(opening[..end].into()));
        longer.chain(shorter).chain(exactly(result_key(entry))).map(|(_, id)| id.clone()).collect()
    }

    pub(super) fn check_room_for(&self, bytes: u64) -> Result<(), StoreError> {
        if self.sizes.len() >= MOST_GAMES || self.bytes + bytes > MOST_BYTES {
            return Err(StoreError::Full);
        }
        Ok(())
    }
}
