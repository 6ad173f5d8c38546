//! The entries in the app's folder or its export, which know more of a game than an old log does.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::ops::ControlFlow;
use std::path::Path;

use super::Game;
use crate::archive;
use crate::records::ReadOptions;
use crate::records::stored::{Provenance, id_in, is_own_file};
use crate::text::decoded;

/// The bytes of an entry.
const LIMIT: u64 = 1 << 20;

/// By their ids.
#[derive(Default)]
pub(super) struct Entries(BTreeMap<String, Provenance>);

impl Entries {
    /// That of the log at `path`, if it is in the app's folder.
    pub(super) fn beside(path: &Path) -> Self {
        let mut entries = Self::default();
        if id_in(&path.to_string_lossy(), ".mjson").is_some()
            && let Ok(file) = File::open(path.with_extension("json"))
        {
            entries.note(file);
        }
        entries
    }

    /// Those in `zip`, if it starts as an export does. An entry may come after its log.
    pub(super) fn in_export(zip: &mut File) -> io::Result<Self> {
        let mut entries = Self::default();
        archive::for_each_file(BufReader::new(&mut *zip), "", &ReadOptions::default(), |file| {
            match file {
                Ok(file) if is_own_file(file.start()) => entries.note(file),
                Ok(file) if id_in(file.name, ".mjson").is_some() => {}
                _ if entries.0.is_empty() => return ControlFlow::Break(()),
                _ => {}
            }
            ControlFlow::Continue(())
        });
        zip.rewind().map(|()| entries)
    }

    pub(super) fn note(&mut self, file: impl Read) {
        let text = BufReader::new(decoded(file.take(LIMIT)));
        if let Ok(entry) = serde_json::from_reader::<_, Provenance>(text) {
            self.0.insert(entry.id.clone(), entry);
        }
    }

    pub(super) fn restore(&self, game: Game) -> Game {
        let mut record = game?;
        if let Some(entry) = id_in(&record.source, ".mjson").and_then(|id| self.0.get(id)) {
            record.restore(entry);
        }
        Ok(record)
    }
}
