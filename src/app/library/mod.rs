//! The stored games. Each is kept once, and one that is damaged spoils no other.

mod entry;
mod index;
mod merge;

use std::collections::BTreeMap;
use std::sync::Mutex;

pub(super) use entry::{Entry, FOLDER, Game, entry_file, log_file};
use index::Index;
pub(super) use merge::Arrival;

use super::lock;
use super::store::{Store, StoreError};
use crate::records::stored::{id_in, is_id};
use crate::records::{GameName, LogWarning};
use crate::tiles::Seat;

pub(super) struct Library {
    store: Store,
    /// Made at the first need. Its lock is held wherever a game's two files must agree.
    index: Mutex<Option<Index>>,
}

/// The library, locked.
struct Shelves<'a> {
    store: &'a Store,
    index: &'a mut Index,
}

/// A stored game that cannot be used.
#[derive(Debug)]
pub(super) struct Damage {
    pub(super) id: String,
    pub(super) warning: LogWarning,
}

impl Damage {
    pub(super) fn of(id: &str, entry: Option<&Entry>, error: &StoreError) -> Self {
        let of = entry.map_or_else(|| GameName { file: id.into(), game: 1 }, Entry::name);
        Self { id: id.into(), warning: LogWarning { of, message: error.into() } }
    }
}

impl Library {
    pub(super) fn new(store: Store) -> Self {
        Self { store, index: Mutex::default() }
    }

    fn with<T>(
        &self,
        job: impl FnOnce(&mut Shelves<'_>) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        let mut slot = lock(&self.index);
        let index = match &mut *slot {
            Some(index) => index,
            None => slot.insert(Shelves::survey(&self.store)?),
        };
        job(&mut Shelves { store: &self.store, index })
    }

    /// Every game in order, and those that cannot be used.
    pub(super) fn list(&self) -> Result<(Vec<Entry>, Vec<Damage>), StoreError> {
        self.with(|shelves| {
            let (mut entries, mut damaged) = (Vec::new(), Vec::new());
            for (id, size) in stored_ids(shelves.store)? {
                let entry = Entry::load(shelves.store, &id).ok().flatten();
                // Reading every log would take seconds, so only its size is looked at until it is used.
                let sealed = entry.as_ref().and_then(|entry| entry.log.as_ref());
                if sealed.is_some_and(|seal| Some(seal.size) == size) {
                    entries.extend(entry);
                    continue;
                }
                match Game::load(shelves.store, &id) {
                    Ok(game) => entries.push(game.entry),
                    Err(error) => damaged.push(Damage::of(&id, entry.as_ref(), &error)),
                }
            }
            entries.sort_by_cached_key(|entry| (entry.order(), entry.added.clone()));
            Ok((entries, damaged))
        })
    }

    pub(super) fn game(&self, id: &str) -> Result<Game, StoreError> {
        self.with(|shelves| Game::load(shelves.store, &shelves.resolve(id)?))
    }

    /// Does nothing if the game has been deleted meanwhile.
    pub(super) fn choose_seat(&self, id: &str, seat: Option<Seat>) -> Result<(), StoreError> {
        self.with(|shelves| match Game::load(shelves.store, id) {
            Ok(Game { mut entry, .. }) if entry.about.seat != seat => {
                entry.about.seat = seat;
                shelves.store.save(&entry_file(id), &entry)
            }
            _ => Ok(()),
        })
    }

    /// Deletes a game, even a damaged one, and gives its entry if that could be read.
    pub(super) fn remove(&self, id: &str) -> Result<Option<Entry>, StoreError> {
        self.with(|shelves| {
            let id = shelves.resolve(id)?;
            let entry = Entry::load(shelves.store, &id).ok().flatten();
            shelves.delete(&id).map(|()| entry)
        })
    }

    /// The ids of all games, sound or not.
    pub(super) fn ids(&self) -> Result<Vec<String>, StoreError> {
        self.with(|shelves| Ok(stored_ids(shelves.store)?.into_keys().collect()))
    }
}

/// Each id that has a file, with the size of its log if it has one.
fn stored_ids(store: &Store) -> Result<BTreeMap<String, Option<u64>>, StoreError> {
    let mut ids = BTreeMap::new();
    for (name, size) in store.list(FOLDER)? {
        if let Some(id) = id_in(&name, ".mjson") {
            ids.insert(id.to_owned(), Some(size));
        } else if let Some(id) = id_in(&name, ".json") {
            ids.entry(id.to_owned()).or_insert(None);
        }
    }
    Ok(ids)
}

impl Shelves<'_> {
    /// Indexes the games, and brings entries of version 1 up to date.
    fn survey(store: &Store) -> Result<Index, StoreError> {
        let mut index = Index::default();
        let mut shelves = Shelves { store, index: &mut index };
        let mut unsealed = Vec::new();
        for id in stored_ids(store)?.into_keys() {
            match Entry::load(store, &id) {
                Ok(Some(entry)) if entry.log.is_some() => shelves.index.note(&entry),
                entry => unsealed.push((id, entry.ok().flatten())),
            }
        }
        for (id, entry) in unsealed {
            if let Ok(game) = Game::load(store, &id) {
                // In a folder that cannot be written, it stays as it is and is still read.
                let _ = shelves.upgrade(game);
                continue;
            }
            entry.iter().for_each(|entry| shelves.index.note(entry));
            if let Ok(Some((_, seal))) = entry::read_log(store, &id) {
                shelves.index.note_opening(&id, &seal.opening);
            }
        }
        Ok(index)
    }

    fn has_files(&self, id: &str) -> bool {
        let files = [entry_file(id), log_file(id)];
        files.iter().any(|file| !matches!(self.store.read(file), Ok(None)))
    }

    /// The id under which the game called `id` is kept. An id names files, so nothing else may pass.
    fn resolve(&self, id: &str) -> Result<String, StoreError> {
        let ids = [Some(id), self.index.successor(id).map(String::as_str)];
        let found = ids.into_iter().flatten().find(|id| is_id(id) && self.has_files(id));
        found.map(String::from).ok_or(StoreError::NoSuchGame)
    }

    fn delete(&mut self, id: &str) -> Result<(), StoreError> {
        self.store.forget::<Entry>(&entry_file(id))?;
        self.index.forget(id);
        self.store.remove(&log_file(id))
    }
}
