//! Adding a game to those that are stored: a better copy replaces a worse or a damaged one.

use std::cmp::Ordering;

use super::entry::{Seal, read_log};
use super::{Entry, Game, Library, Shelves, entry_file, log_file};
use crate::analysis::Study;
use crate::app::short_hash;
use crate::app::store::StoreError;
use crate::records::Record;
use crate::records::stored::is_id;

/// What became of a game that was offered to the library.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::app) enum Arrival {
    New,
    /// It took the place of a copy that was cut off, masked or damaged.
    Better,
    Known,
}

/// The stored copies of one game.
#[derive(Default)]
struct Copies {
    /// One that is as good as the newcomer.
    as_good: Option<Game>,
    worse: Vec<Game>,
    /// With their entries, where those can be read.
    damaged: Vec<(String, Option<Entry>)>,
}

impl Library {
    /// Keeps the game of `study`. If it had an `id` in another folder, that goes on naming it.
    pub(in crate::app) fn add(
        &self,
        study: Study,
        id: Option<&str>,
        now: &str,
    ) -> Result<(Entry, Arrival), StoreError> {
        let mut entry = Entry::of(&study, now);
        entry.about.id = id.map_or_else(|| own_id(&study.record, &entry), String::from);
        let game = Game { entry, record: study.record };
        self.with(|shelves| shelves.add(game, id.is_some()))
    }

    /// The id of the stored game that holds all of `study`.
    pub(in crate::app) fn find(&self, study: &Study) -> Result<Option<String>, StoreError> {
        let game = Game { entry: Entry::of(study, ""), record: study.record.clone() };
        let copies = self.with(|shelves| shelves.copies_of(&game))?;
        Ok(copies.as_good.map(|stored| stored.entry.about.id))
    }

    /// Gives a game what its entry in an export says of it.
    pub(in crate::app) fn restore(&self, exported: &Entry) -> Result<Entry, StoreError> {
        self.with(|shelves| {
            let stored = Game::load(shelves.store, &shelves.resolve(exported.id())?)?;
            let (mut entry, mut record) = (stored.entry.clone(), stored.record.clone());
            // The entry of a copy that was merged with it tells less than its own.
            if exported.scores == entry.scores {
                if record.lacks_origin() || exported.added <= entry.added {
                    (record.source, record.number) =
                        (exported.about.source.clone(), exported.about.game);
                }
                record.restore(&exported.about);
            }
            record.seat = record.seat.or(exported.about.seat.filter(|&seat| record.shows(seat)));
            entry.added = entry.added.min(exported.added.clone());
            entry.former_ids.extend(exported.ids().filter(|id| is_id(id)).cloned());
            shelves.put(Game { entry, record }, Some(&stored))
        })
    }
}

/// The same for a game whatever file brings it, so that it finds its damaged files again.
fn own_id(record: &Record, entry: &Entry) -> String {
    short_hash(format!("{}{:?}", record.opening(), entry.scores.0.map(|score| score.0)))
}

impl Shelves<'_> {
    /// Writes the entry that a game of version 1 was given when it was read, and merges its copies.
    pub(super) fn upgrade(&mut self, game: Game) -> Result<(), StoreError> {
        let has_copies = self.copies_of(&game).map(|copies| {
            copies.as_good.is_some() || !copies.worse.is_empty() || !copies.damaged.is_empty()
        });
        let entry = game.entry.clone();
        let merged = match has_copies {
            Ok(true) => self.add(game, true).map(|(merged, _)| merged),
            _ => self.store.save(&entry_file(entry.id()), &entry).map(|()| entry.clone()),
        };
        self.index.note(merged.as_ref().unwrap_or(&entry));
        if merged?.id() != entry.id() {
            self.delete(entry.id())?;
        }
        Ok(())
    }

    fn add(&mut self, mut game: Game, keeps_id: bool) -> Result<(Entry, Arrival), StoreError> {
        let Copies { as_good, worse, mut damaged } = self.copies_of(&game)?;
        let offered_id = game.entry.about.id.clone();
        let is_lost =
            |id| Entry::load(self.store, id).is_err() && read_log(self.store, id).is_err();
        if is_lost(&offered_id) {
            self.store.check_replaceable::<Entry>(&entry_file(&offered_id))?;
            damaged.push((offered_id.clone(), None));
        }
        let sound =
            worse.iter().map(|copy| (copy.entry.about.id.clone(), Some(copy.entry.clone())));
        let replaced = Vec::from_iter(sound.chain(damaged));

        let arrival = match (&as_good, replaced.first()) {
            (Some(stored), _) => {
                let mut record = stored.record.clone();
                record.fill_in_from(&game.record);
                game = Game { entry: stored.entry.clone(), record };
                Arrival::Known
            }
            (None, Some((id, _))) => {
                game.entry.about.id.clone_from(id);
                Arrival::Better
            }
            (None, None) => {
                while self.resolve(game.entry.id()).is_ok() {
                    game.entry.about.id = short_hash(game.entry.id());
                }
                Arrival::New
            }
        };
        worse.iter().for_each(|copy| game.record.fill_in_from(&copy.record));
        for (id, entry) in &replaced {
            game.entry.former_ids.push(id.clone());
            if let Some(entry) = entry {
                game.entry.former_ids.extend(entry.former_ids.iter().cloned());
                game.entry.added = game.entry.added.min(entry.added.clone());
                game.record.seat = entry.about.seat.or(game.record.seat);
            }
        }
        if keeps_id && arrival != Arrival::New {
            game.entry.former_ids.push(offered_id);
        }
        let entry = self.put(game, as_good.as_ref())?;
        for (id, _) in replaced.iter().filter(|(id, _)| id != entry.id()) {
            self.delete(id)?;
        }
        Ok((entry, arrival))
    }

    fn copies_of(&self, game: &Game) -> Result<Copies, StoreError> {
        let mut copies = Copies::default();
        for id in self.index.likely_copies(&game.record.opening(), &game.entry) {
            match Game::load(self.store, &id) {
                Ok(stored) => match game.record.compare_copy(&stored.record) {
                    Some(Ordering::Greater) => copies.worse.push(stored),
                    Some(_) => copies.as_good = copies.as_good.or(Some(stored)),
                    None => {}
                },
                Err(StoreError::NoSuchGame) => {}
                Err(error) => {
                    let entry = Entry::load(self.store, &id).ok().flatten();
                    if self.can_repair(&id, entry.as_ref(), game) {
                        let StoreError::Damaged { .. } = error else { return Err(error) };
                        copies.damaged.push((id, entry));
                    }
                }
            }
        }
        Ok(copies)
    }

    /// Whether `game` has all that the damaged game `id` had, by what is left of that.
    fn can_repair(&self, id: &str, entry: Option<&Entry>, game: &Game) -> bool {
        let ours = &game.entry;
        if let Some(entry) = entry {
            let shows_all = entry.shown.iter().all(|seat| ours.shown.contains(seat));
            let goes_as_far = entry.scores == ours.scores || entry.cut_off && !ours.cut_off;
            return entry.names == ours.names && shows_all && goes_as_far;
        }
        let Ok(Some((record, _))) = read_log(self.store, id) else { return false };
        game.record.fingerprint().is_same_game(&record.fingerprint())
            && game.record.events.len() >= record.events.len()
            && record.first_shown().is_none_or(|seat| game.record.shows(seat))
    }

    /// Writes whichever of the game's files differ from those `stored`, with the entry made to fit.
    fn put(&mut self, game: Game, stored: Option<&Game>) -> Result<Entry, StoreError> {
        let Game { entry: Entry { about, added, mut former_ids, .. }, mut record } = game;
        let id = about.id;
        record.seat = record.seat.filter(|&seat| record.shows(seat));
        let study = Study::of(record, None);
        let study = study.map_err(|error| StoreError::damaged(&log_file(&id), error))?;
        former_ids.retain(|former| *former != id);
        former_ids.sort();
        former_ids.dedup();
        let mut entry = Entry { former_ids, ..Entry::of(&study, &added) };
        entry.about.id.clone_from(&id);

        let log = study.record.to_mjai();
        if let Some(stored) = stored.filter(|stored| stored.record.to_mjai() == log) {
            entry.log.clone_from(&stored.entry.log);
        } else {
            if stored.is_none() {
                self.index.check_room_for(log.len() as u64)?;
            }
            self.store.check_replaceable::<Entry>(&entry_file(&id))?;
            self.store.write(&log_file(&id), &log)?;
            entry.log = Some(Seal::of(&study.record, &log));
        }
        if stored.is_none_or(|stored| stored.entry != entry) {
            self.store.save(&entry_file(&id), &entry)?;
        }
        self.index.note(&entry);
        Ok(entry)
    }
}
