//! What the app keeps: a folder of games, the practice score, and the game in play.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use anyhow::{Context, anyhow, ensure};
use ring::digest::{SHA256, digest};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::analysis::Study;
use crate::files::{Output, Walk};
use crate::records::Record;
use crate::text::{Safe, decoded};
use crate::tiles::{BySeat, Points, Seat};

const FORMAT: &str = "oshihiki-web";
const VERSION: u64 = 1;
const GAMES: &str = "games";
/// The hex digits of a game's id.
const ID_LENGTH: usize = 16;

pub(crate) struct Store {
    folder: PathBuf,
    turn: Mutex<()>,
}

/// What a game's log does not hold, and what a list shows of it.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Entry {
    pub(super) id: String,
    /// The name of the file that it came in, and its number there from 1.
    pub(super) source: String,
    pub(super) game: usize,
    pub(super) added: String,
    pub(super) names: BySeat<String>,
    scores: BySeat<Points>,
    /// The seats whose tiles the log shows.
    pub(super) shown: Vec<Seat>,
    /// The one that was last reviewed, or that the log singles out.
    pub(super) seat: Option<Seat>,
    room: Option<String>,
    ranks: Option<BySeat<String>>,
    warnings: Vec<String>,
}

impl Entry {
    pub(super) fn with_seat(self, seat: Seat) -> Self {
        Self { seat: Some(seat), ..self }
    }
}

#[derive(Serialize)]
struct Versioned<'a, T> {
    format: &'static str,
    version: u64,
    #[serde(flatten)]
    content: &'a T,
}

/// An id names a file, so nothing else may pass for one.
fn file_of(id: &str, ending: &str) -> Option<String> {
    (id.len() == ID_LENGTH && id.bytes().all(|it| it.is_ascii_hexdigit()))
        .then(|| format!("{GAMES}/{id}.{ending}"))
}

impl Store {
    pub(crate) fn open(folder: &Path) -> anyhow::Result<Self> {
        fs::create_dir_all(folder.join(GAMES))
            .with_context(|| format!("cannot keep games in {}", Safe(folder.display())))?;
        Ok(Self { folder: folder.into(), turn: Mutex::new(()) })
    }

    /// To be held from reading a file until it is written back.
    pub(super) fn lock(&self) -> MutexGuard<'_, ()> {
        self.turn.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn load<T: DeserializeOwned>(&self, name: &str) -> anyhow::Result<Option<T>> {
        let path = self.folder.join(name);
        let read = |file: io::Result<fs::File>| {
            let json: Value = serde_json::from_str(&io::read_to_string(decoded(file?))?)?;
            ensure!(json["format"] == FORMAT, "its \"format\" is not \"{FORMAT}\"");
            ensure!(
                json["version"] == VERSION,
                "version {} needs a later release of oshihiki",
                json["version"]
            );
            Ok(T::deserialize(json)?)
        };
        match fs::File::open(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            file => read(file).map(Some).with_context(|| path.display().to_string()),
        }
    }

    pub(super) fn save(&self, name: &str, content: &impl Serialize) -> anyhow::Result<()> {
        let text = serde_json::to_string(&Versioned { format: FORMAT, version: VERSION, content })?;
        Ok(Output::own(self.folder.join(name)).write(text + "\n")?)
    }

    pub(super) fn forget(&self, name: &str) -> anyhow::Result<()> {
        let path = self.folder.join(name);
        match fs::remove_file(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            removed => removed.with_context(|| format!("cannot delete {}", path.display())),
        }
    }

    /// Keeps the game of `study`, which is number `game` in its file, unless it is here already.
    pub(super) fn add(&self, study: &Study, game: usize) -> anyhow::Result<Entry> {
        let (record, log) = (&study.record, study.record.to_mjai());
        let id: String = digest(&SHA256, &log).as_ref()[..ID_LENGTH / 2]
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect();
        if let Some(known) = self.entry(&id)? {
            return Ok(known);
        }
        Output::own(self.folder.join(format!("{GAMES}/{id}.mjson"))).write(log)?;
        let entry = Entry {
            id,
            source: record.source.clone(),
            game,
            added: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            names: record.names.clone(),
            scores: study.timeline.scores,
            shown: Seat::ALL.into_iter().filter(|&seat| record.shows(seat)).collect(),
            seat: record.seat,
            room: record.room.clone(),
            ranks: record.ranks.clone(),
            warnings: record.warnings.clone(),
        };
        self.update(&entry).map(|()| entry)
    }

    pub(super) fn update(&self, entry: &Entry) -> anyhow::Result<()> {
        self.save(&file_of(&entry.id, "json").context("a game's id is damaged")?, entry)
    }

    pub(super) fn entry(&self, id: &str) -> anyhow::Result<Option<Entry>> {
        file_of(id, "json").map_or(Ok(None), |file| self.load(&file))
    }

    /// Every game, in the order of their files' names, and what is wrong with any that will not load.
    pub(super) fn entries(&self) -> anyhow::Result<(Vec<Entry>, Vec<String>)> {
        let (mut entries, mut errors) = (Vec::new(), Vec::new());
        for file in fs::read_dir(self.folder.join(GAMES))? {
            let name = file?.file_name();
            match name.to_str().and_then(|it| it.strip_suffix(".json")).map(|id| self.entry(id)) {
                Some(Err(error)) => errors.push(Safe(format_args!("{error:#}")).to_string()),
                entry => entries.extend(entry.and_then(Result::ok).flatten()),
            }
        }
        entries.sort_by_cached_key(|it| (it.source.clone(), it.game, it.added.clone()));
        Ok((entries, errors))
    }

    pub(super) fn record(&self, entry: &Entry) -> anyhow::Result<Record> {
        let path = self.folder.join(file_of(&entry.id, "mjson").context("a game's id is damaged")?);
        let read = || anyhow::Ok(Record::read(&fs::read(&path)?).next().context("it is empty")??);
        let mut record = read().with_context(|| path.display().to_string())?;
        let Entry { source, room, ranks, warnings, seat, .. } = entry.clone();
        (record.source, record.room, record.ranks, record.warnings, record.seat) =
            (source, room, ranks, warnings, seat);
        Ok(record)
    }

    pub(super) fn remove(&self, id: &str) -> anyhow::Result<()> {
        ["json", "mjson"]
            .into_iter()
            .filter_map(|ending| file_of(id, ending))
            .try_for_each(|file| self.forget(&file))
    }

    /// A zip of the games and of these `other` files.
    pub(super) fn export(&self, other: &[&str]) -> anyhow::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut zip = rawzip::ZipArchiveWriter::new(&mut bytes);
        let other = other.iter().map(|name| self.folder.join(name)).filter(|path| path.is_file());
        for path in Walk::new(&self.folder.join(GAMES)).chain(other.map(Ok)) {
            let path = path.map_err(|(path, error)| anyhow!("{}: {error}", path.display()))?;
            let name = path.strip_prefix(&self.folder)?.to_string_lossy();
            let (mut file, config) = zip
                .new_file(&*name)
                .compression_method(rawzip::CompressionMethod::DEFLATE)
                .start()?;
            let mut writer =
                config.wrap(flate2::write::DeflateEncoder::new(&mut file, Default::default()));
            writer.write_all(&fs::read(&path)?)?;
            let (encoder, descriptor) = writer.finish()?;
            encoder.finish()?;
            file.finish(descriptor)?;
        }
        zip.finish()?;
        Ok(bytes)
    }
}
