//! `match.json`: the settings that a folder's games were played with.

use std::fs;
use std::io;
use std::path::Path;

use anyhow::{Context, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::arena::{BySide, Hashes, Shard, Side, Split, Test};
use crate::files::Output;
use crate::game::{Length, Prizes};
use crate::text::{Safe, decoded};

pub(super) const FILE: &str = "match.json";
/// What release 0.1.0 left behind if it was killed while saving.
pub(super) const DRAFT: &str = "match.json.new";
const FORMAT: &str = "oshihiki-arena";
const VERSION: u64 = 1;
const RELEASE: &str = env!("CARGO_PKG_VERSION");
/// Far more than two command lines can fill.
const MAX_BYTES: u64 = 8 << 20;

/// Everything that decides a match's result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Settings {
    #[serde(flatten)]
    pub(crate) players: BySide<String>,
    /// The hash of each side's weights file. It is unknown in a folder of release 0.1.0.
    #[serde(default)]
    pub(crate) weights_sha256: BySide<Option<String>>,
    /// The hashes of each side's program files, once a game has shown that it does not write them.
    #[serde(default)]
    pub(crate) program_sha256: BySide<Hashes>,
    pub(crate) split: Split,
    /// These two as the command line names them.
    pub(crate) length: String,
    pub(crate) rules: String,
    #[serde(with = "crate::exact")]
    pub(crate) seed: u64,
    /// In the whole match, over all shards.
    pub(crate) games: u64,
    pub(crate) shard: Shard,
    /// The margin of a sequential test.
    pub(crate) sprt: Option<f64>,
    /// The seconds that a program has for an answer, if one plays.
    pub(crate) timeout: Option<f64>,
    /// What the places pay, if the match says.
    #[serde(default)]
    pub(crate) prizes: Option<Prizes>,
}

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: String,
    version: u64,
    release: String,
    #[serde(flatten)]
    settings: Settings,
}

impl Settings {
    pub(crate) fn test(&self) -> Test {
        self.sprt.map_or(Test::Fixed, |margin| Test::Sequential { margin })
    }

    /// What rank points are counted by. The default is the same for every length of game.
    pub(crate) fn scale(&self) -> (Prizes, Length) {
        self.prizes
            .zip(Length::named(&self.length))
            .unwrap_or((Prizes::PHOENIX_7, Length::EastSouth))
    }

    /// The games that fall to this shard.
    pub(crate) fn share(&self) -> u64 {
        self.shard.share_of(self.games, self.split)
    }

    /// Where these settings depart from `other`, such as `seed 1 (not 2)`.
    pub(super) fn departures_from(&self, other: &Self) -> Option<String> {
        let theirs = other.by_name();
        let ours = self.by_name().into_iter().filter(|(key, value)| theirs[key] != *value);
        let weights = Side::BOTH.into_iter().filter_map(|side| {
            let (ours, theirs) = (&self.weights_sha256[side], &other.weights_sha256[side]);
            let (ours, theirs) = ours.as_ref().zip(theirs.as_ref()).filter(|(a, b)| a != b)?;
            let side = side.name();
            Some(format!("the {side}'s weights file has SHA-256 {ours:.12} (not {theirs:.12})"))
        });
        let programs = Side::BOTH.into_iter().flat_map(|side| {
            let (ours, theirs) = (&self.program_sha256[side], &other.program_sha256[side]);
            ours.iter().filter_map(move |(name, ours)| {
                let (side, theirs) = (side.name(), theirs.get(name).filter(|&hash| hash != ours)?);
                Some(format!("the {side}'s {name} has SHA-256 {ours:.12} (not {theirs:.12})"))
            })
        });
        let shown = |value: &Value| if value.is_null() { "off".into() } else { value.to_string() };
        let departures: Vec<_> = ours
            .map(|(key, value)| format!("{key} {} (not {})", shown(&value), shown(&theirs[&key])))
            .chain(weights)
            .chain(programs)
            .collect();
        (!departures.is_empty()).then(|| Safe(departures.join(", ")).to_string())
    }

    /// Without the hashes, which are compared only where both are known.
    fn by_name(&self) -> Map<String, Value> {
        let (weights_sha256, program_sha256) = Default::default();
        match serde_json::to_value(Self { weights_sha256, program_sha256, ..self.clone() }) {
            Ok(Value::Object(settings)) => settings,
            _ => unreachable!("a struct of plain data is a JSON object"),
        }
    }

    pub(super) fn load(folder: &Path) -> anyhow::Result<Self> {
        let path = folder.join(FILE);
        ensure!(folder.is_dir(), "there is no folder {}", Safe(folder.display()));
        ensure!(path.is_file(), "{} holds no match: it has no {FILE}", Safe(folder.display()));
        let manifest = read(&path).with_context(|| Safe(path.display()).to_string())?;
        if manifest.release != RELEASE {
            let (folder, release) = (Safe(folder.display()), Safe(manifest.release));
            tracing::warn!("{folder} is from oshihiki {release}, whose players may differ");
        }
        Ok(manifest.settings)
    }

    pub(super) fn save(&self, folder: &Path) -> io::Result<()> {
        let (format, release) = (FORMAT.into(), RELEASE.into());
        let manifest = Manifest { format, version: VERSION, release, settings: self.clone() };
        Output::own(folder.join(FILE)).write(serde_json::to_string_pretty(&manifest)? + "\n")
    }
}

fn read(path: &Path) -> anyhow::Result<Manifest> {
    ensure!(path.metadata()?.len() <= MAX_BYTES, "larger than {} MiB", MAX_BYTES >> 20);
    let text = io::read_to_string(decoded(fs::File::open(path)?))?;
    let json: Value = serde_json::from_str(&text)?;
    ensure!(json["format"] == FORMAT, "its \"format\" is not \"{FORMAT}\"");
    if let Some(version) = json["version"].as_u64().filter(|&version| version > VERSION) {
        bail!("version {version} needs a later release of oshihiki");
    }
    let manifest: Manifest = serde_path_to_error::deserialize(json)
        .map_err(|error| anyhow::anyhow!(Safe(error).to_string()))?;
    let most = crate::arena::MOST_GAMES;
    ensure!(manifest.settings.games <= most, "a match has at most {most} games");
    let length = &manifest.settings.length;
    ensure!(
        Length::named(length).is_some(),
        "length: {:.20} is none of one, east and half",
        Safe(length)
    );
    Ok(manifest)
}
