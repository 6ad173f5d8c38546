//! A stored game: its log, and the entry that a list shows and that vouches for the log.

use std::io;

use serde::{Deserialize, Serialize};

use crate::analysis::Study;
use crate::app::short_hash;
use crate::app::store::{Store, StoreError, Stored};
use crate::phrase::{Phrase, Phrasebook, phrase};
use crate::records::stored::Provenance;
use crate::records::{Date, GameName, GameOrder, Record};
use crate::text::decoded;
use crate::tiles::{BySeat, Players, Points, Seat};

pub(in crate::app) const FOLDER: &str = "games";
/// The faults that an entry lists. A review has them all.
const MOST_FAULTS: usize = 10;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::app) struct Entry {
    #[serde(flatten)]
    pub(in crate::app) about: Provenance,
    pub(in crate::app) added: String,
    /// An entry before version 3 is of a game of four.
    #[serde(default)]
    pub(in crate::app) players: Players,
    pub(in crate::app) names: BySeat<String>,
    pub(in crate::app) scores: BySeat<Points>,
    /// The seats whose tiles the log shows.
    pub(in crate::app) shown: Vec<Seat>,
    #[serde(default)]
    pub(in crate::app) date: Option<Date>,
    #[serde(default)]
    pub(in crate::app) cut_off: bool,
    #[serde(default)]
    pub(in crate::app) faults: Vec<String>,
    /// What it takes to translate those.
    #[serde(default, skip_serializing_if = "Phrasebook::is_empty")]
    #[cfg_attr(test, ts(skip))]
    pub(in crate::app) phrases: Phrasebook,
    /// Those of copies that were merged with it. Links and practice may still use them.
    #[serde(default)]
    pub(in crate::app) former_ids: Vec<String>,
    /// An entry of version 1 has none.
    #[serde(default)]
    pub(in crate::app) log: Option<Seal>,
}

/// What the log was like when it was stored.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::app) struct Seal {
    pub(super) opening: String,
    pub(super) size: u64,
    pub(in crate::app) checksum: String,
}

impl Stored for Entry {
    const VERSION: u64 = 3;
}

pub(in crate::app) fn entry_file(id: &str) -> String {
    format!("{FOLDER}/{id}.json")
}

pub(in crate::app) fn log_file(id: &str) -> String {
    format!("{FOLDER}/{id}.mjson")
}

impl Entry {
    /// For the game of `study`, with no id or seal yet.
    pub(super) fn of(study: &Study, added: &str) -> Self {
        let record = &study.record;
        let faults = study.faults.iter().take(MOST_FAULTS);
        let faults =
            Vec::from_iter(faults.map(|fault| fault.message.clone().within(fault.hand.clone())));
        Self {
            about: Provenance {
                id: String::new(),
                source: record.source.clone(),
                game: record.number,
                seat: record.seat,
                room: record.room.clone(),
                ranks: record.ranks.clone(),
                warnings: record.warnings.iter().map(Phrase::to_string).collect(),
            },
            added: added.into(),
            players: record.rules.players,
            names: record.names.clone(),
            scores: study.timeline.scores,
            shown: record.rules.players.seats().filter(|&seat| record.shows(seat)).collect(),
            date: record.date,
            cut_off: !record.is_finished(),
            faults: faults.iter().map(Phrase::to_string).collect(),
            phrases: Phrasebook::of(&faults),
            former_ids: Vec::new(),
            log: None,
        }
    }

    pub(in crate::app) fn id(&self) -> &str {
        &self.about.id
    }

    pub(in crate::app) fn ids(&self) -> impl Iterator<Item = &String> {
        [&self.about.id].into_iter().chain(&self.former_ids)
    }

    pub(super) fn order(&self) -> GameOrder {
        GameOrder::new(self.date, &self.about.source, self.about.game)
    }

    pub(in crate::app) fn name(&self) -> GameName {
        GameName { file: self.about.source.clone(), game: self.about.game }
    }

    /// A file's name decides its id, so that a file that was copied or renamed is still sound.
    pub(super) fn load(store: &Store, id: &str) -> Result<Option<Self>, StoreError> {
        let entry = store.load::<Self>(&entry_file(id))?;
        Ok(entry.map(|entry| Self { about: Provenance { id: id.into(), ..entry.about }, ..entry }))
    }
}

impl Seal {
    pub(super) fn of(record: &Record, log: &[u8]) -> Self {
        // A copy of the folder may have gained a byte-order mark and other line endings.
        let text = io::read_to_string(decoded(log)).unwrap_or_default();
        let checksum = short_hash(Vec::from_iter(text.lines()).join("\n"));
        Self { opening: record.opening(), size: log.len() as u64, checksum }
    }
}

/// A stored game that is sound.
pub(in crate::app) struct Game {
    pub(in crate::app) entry: Entry,
    pub(in crate::app) record: Record,
}

impl Game {
    /// An entry of version 1 is brought up to date, though not on disk.
    pub(super) fn load(store: &Store, id: &str) -> Result<Self, StoreError> {
        let (entry, log) = (Entry::load(store, id)?, read_log(store, id));
        let (mut entry, (mut record, seal)) = match (entry, log) {
            (None, Ok(None)) => return Err(StoreError::NoSuchGame),
            (None, _) => {
                return Err(StoreError::damaged(&entry_file(id), phrase!("store-missing")));
            }
            (Some(_), Ok(None)) => {
                return Err(StoreError::damaged(&log_file(id), phrase!("store-missing")));
            }
            (Some(_), Err(error)) => return Err(error),
            (Some(entry), Ok(Some(log))) => (entry, log),
        };
        let changed = || StoreError::damaged(&log_file(id), phrase!("store-changed"));
        record.restore(&entry.about);
        (record.source, record.number) = (entry.about.source.clone(), entry.about.game);
        record.seat = entry.about.seat;
        match &entry.log {
            Some(stored) if stored.checksum != seal.checksum => return Err(changed()),
            Some(_) => {}
            None => {
                let study = Study::of(record.clone(), None).map_err(|_| changed())?;
                let fresh = Entry::of(&study, &entry.added);
                if fresh.cut_off && (!entry.about.says_cut_off() || fresh.scores != entry.scores) {
                    return Err(changed());
                }
                let about = Provenance { id: id.into(), ..fresh.about };
                entry = Entry { about, log: Some(seal), ..fresh };
            }
        }
        Ok(Self { entry, record })
    }
}

/// The game in a stored log, whatever its entry says.
pub(super) fn read_log(store: &Store, id: &str) -> Result<Option<(Record, Seal)>, StoreError> {
    let file = log_file(id);
    let Some(log) = store.read(&file)? else { return Ok(None) };
    let record = match Record::read(&log).next() {
        Some(Ok(record)) => record,
        Some(Err(error)) if !log.is_empty() => return Err(StoreError::damaged(&file, &error)),
        _ => return Err(StoreError::damaged(&file, phrase!("store-empty"))),
    };
    let seal = Seal::of(&record, &log);
    Ok(Some((record, seal)))
}
