//! Putting a match together from its shards' folders.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::{GAMES, Settings, read_games};
use crate::arena::{Shard, Side, Standings};
use crate::text::Safe;

/// How many missing or unfinished shards are named.
const NAMED: usize = 12;

/// Folders that hold different shards of one match.
pub(crate) struct Shards {
    /// Those of the whole match.
    pub(crate) settings: Settings,
    count: u32,
    folders: BTreeMap<u32, PathBuf>,
}

impl Shards {
    pub(crate) fn gather(paths: &[PathBuf]) -> anyhow::Result<Self> {
        let first = paths.first().context("there is no folder to merge")?;
        let mut model = Settings::load(first)?;
        let mut folders = BTreeMap::new();
        for (at, path) in paths.iter().enumerate() {
            let settings = if at == 0 { model.clone() } else { Settings::load(path)? };
            let (shard, shown) = (settings.shard, Safe(path.display()));
            let expected =
                Settings { shard: Shard { count: model.shard.count, ..shard }, ..model.clone() };
            if let Some(departures) = settings.departures_from(&expected) {
                bail!(
                    "{shown} is not of the same match as {}: {departures}",
                    Safe(first.display())
                );
            }
            for side in Side::BOTH {
                let known = &mut model.weights_sha256[side];
                *known = known.take().or(settings.weights_sha256[side].clone());
                model.program_sha256[side].extend(settings.program_sha256[side].clone());
            }
            if let Some(other) = folders.insert(shard.number, path.clone()) {
                bail!("shard {shard} is repeated, in {} and {shown}", Safe(other.display()));
            }
        }
        let count = model.shard.count;
        Ok(Self { settings: Settings { shard: Shard::WHOLE, ..model }, count, folders })
    }

    /// Counts every whole set, calling `watch` after each game. The text, if any, says which
    /// shards are missing or unfinished.
    pub(crate) fn count(
        &self,
        mut watch: impl FnMut(&Standings),
    ) -> anyhow::Result<(Standings, Option<String>)> {
        let mut standings = Standings::of(&self.settings);
        let mut gaps = Vec::new();
        for number in 1..=self.count {
            let shard = Shard { number, count: self.count };
            let Some(path) = self.folders.get(&number) else {
                gaps.push(format!("shard {shard} is missing"));
                continue;
            };
            let settings = Settings { shard, ..self.settings.clone() };
            let before = standings.games_entered();
            read_games(&open_games(path)?, path, &settings, |result| {
                standings.enter(result);
                watch(&standings);
            })?;
            let (played, share) = (standings.games_entered() - before, settings.share());
            standings.drop_unfinished_set();
            if played < share && !standings.settles(settings.test()) {
                let path = Safe(path.display());
                gaps.push(format!("shard {shard} in {path} has only {played} of {share} games"));
            }
        }
        if gaps.len() > NAMED {
            let more = format!("and so on for {} more", gaps.len() - NAMED);
            gaps.splice(NAMED.., [more]);
        }
        Ok((standings, (!gaps.is_empty()).then(|| gaps.join("; "))))
    }
}

fn open_games(folder: &Path) -> anyhow::Result<File> {
    let path = folder.join(GAMES);
    File::open(&path).with_context(|| format!("cannot read {}", Safe(path.display())))
}
