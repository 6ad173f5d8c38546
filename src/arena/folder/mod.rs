//! A match on disk: its settings, a line for each game, and logs.

mod manifest;
mod merge;

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};

use super::{BySide, GameResult, Hashes, Played, Side};
use crate::files::Output;
use crate::game::Rules;
use crate::lines::{LineError, Lines, MAX_LINE};
use crate::records::write_mjai;
use crate::text::Safe;
pub(crate) use manifest::Settings;
pub(crate) use merge::Shards;

const GAMES: &str = "games.jsonl";
const LOGS: &str = "logs";

/// A folder that is being played into. Nobody else can open it meanwhile.
#[derive(Debug)]
pub(crate) struct Folder {
    path: PathBuf,
    games: File,
    settings: Settings,
}

impl Folder {
    /// Starts a folder, or reopens one with the same settings and hands its games to `take`. Only
    /// the number of games may have changed, so that a match can be extended.
    pub(crate) fn open(
        path: &Path,
        settings: &Settings,
        take: impl FnMut(GameResult),
    ) -> anyhow::Result<Self> {
        let shown = Safe(path.display());
        let unwritable = || format!("cannot write to {shown}");
        fs::create_dir_all(path).with_context(unwritable)?;
        let is_started = || path.join(manifest::FILE).exists();
        if !is_started() && !is_unused(path).with_context(unwritable)? {
            bail!("{shown} holds other files and no match; name a new or empty folder");
        }
        let games = OpenOptions::new()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(path.join(GAMES));
        let unpinned = Settings { program_sha256: BySide::default(), ..settings.clone() };
        let mut folder =
            Self { path: path.into(), games: games.with_context(unwritable)?, settings: unpinned };
        // Some cluster file systems have no locks. There we must trust the user.
        if let Err(TryLockError::WouldBlock) = folder.games.try_lock() {
            bail!("another run is playing into {shown}");
        }

        if is_started() {
            let stored = Settings { games: settings.games, ..Settings::load(path)? };
            if let Some(departures) = stored.departures_from(settings) {
                bail!("{shown} holds a match with other settings: {departures}");
            }
            folder.settings.program_sha256 = stored.program_sha256;
        }
        let ending = read_games(&folder.games, path, settings, take)?;
        folder.mend(ending).with_context(unwritable)?;
        folder.settings.save(path)?;
        Ok(folder)
    }

    /// From now on the folder takes games only of programs with these files.
    pub(crate) fn pin(&mut self, hashes: &BySide<Hashes>) -> io::Result<()> {
        for side in Side::BOTH {
            self.settings.program_sha256[side].extend(hashes[side].clone());
        }
        self.settings.save(&self.path)
    }

    /// Adds the next game. Its line goes last and in one piece, so a game that has a line is whole.
    pub(crate) fn add(&mut self, played: &Played, with_log: bool) -> io::Result<()> {
        let unwritable = |error| {
            io::Error::other(format!("cannot write to {}: {error}", Safe(self.path.display())))
        };
        if let Some(log) = &played.log
            && with_log
        {
            fs::create_dir_all(self.path.join(LOGS)).map_err(unwritable)?;
            let mut text = Vec::new();
            write_mjai(&mut text, &log.events, &log.remarks)?;
            Output::own(self.log_of(played.result.game)).write(text)?;
        }
        let line = serde_json::to_string(&played.result)? + "\n";
        self.games.write_all(line.as_bytes()).map_err(unwritable)
    }

    pub(crate) fn log_of(&self, game: u64) -> PathBuf {
        self.path.join(LOGS).join(format!("{game:07}.mjson"))
    }

    /// Leaves the file ready for its next line.
    fn mend(&mut self, ending: Ending) -> io::Result<()> {
        let length = self.games.seek(SeekFrom::End(0))?;
        match ending {
            Ending::Clean => Ok(()),
            Ending::NoLineBreak => self.games.write_all(b"\n"),
            Ending::Torn => {
                let start = length.saturating_sub(MAX_LINE as u64 + 1);
                let mut tail = Vec::new();
                self.games.seek(SeekFrom::Start(start))?;
                self.games.read_to_end(&mut tail)?;
                let kept = tail.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
                self.games.set_len(start + kept as u64)?;
                self.games.seek(SeekFrom::End(0)).map(drop)
            }
        }
    }
}

/// Whether a folder holds no more than a start that was cut short, and hidden files.
fn is_unused(path: &Path) -> io::Result<bool> {
    for entry in fs::read_dir(path)? {
        let (entry, name) = entry.map(|entry| (entry.metadata(), entry.file_name()))?;
        let is_ours = name == manifest::DRAFT || name == GAMES && entry?.len() == 0;
        if !is_ours && !name.as_encoded_bytes().starts_with(b".") {
            return Ok(false);
        }
    }
    Ok(true)
}

/// How a file of games ends.
enum Ending {
    Clean,
    NoLineBreak,
    /// In part of a line, which is not counted.
    Torn,
}

/// Hands a folder's games to `take`, checking that they are the shard's own and in order.
fn read_games(
    file: &File,
    folder: &Path,
    settings: &Settings,
    mut take: impl FnMut(GameResult),
) -> anyhow::Result<Ending> {
    let mut lines = Lines::new(BufReader::new(file));
    let mut ending = Ending::Clean;
    let rules = Rules::named(&settings.rules).map_err(|error| anyhow!(Safe(error).to_string()))?;
    for position in 0.. {
        let parsed = match lines.read() {
            Ok(None) => break,
            Ok(Some(line)) => serde_json::from_str::<GameResult>(line).map_err(|error| {
                anyhow!(Safe(error).to_string().replace("at line 1 column", "at column"))
            }),
            Err(LineError::Io(error)) => return Err(error).context(place(folder, &lines)),
            Err(error) => Err(error.into()),
        };
        if lines.was_cut() {
            if parsed.is_err() {
                return Ok(Ending::Torn);
            }
            ending = Ending::NoLineBreak;
        }
        let checked = parsed.and_then(|result| check(result, position, settings, &rules));
        take(checked.with_context(|| place(folder, &lines))?);
    }
    Ok(ending)
}

fn place<R>(folder: &Path, lines: &Lines<R>) -> String {
    format!("{}, line {}", Safe(folder.join(GAMES).display()), lines.number())
}

fn check(
    result: GameResult,
    position: u64,
    settings: &Settings,
    rules: &Rules,
) -> anyhow::Result<GameResult> {
    let (found, due) = (result.game, settings.shard.game(position, settings.split));
    ensure!(found == due, "game {found} stands where game {due} should");
    ensure!(
        position < settings.share(),
        "more games are already played than a match of {} has",
        settings.games
    );
    ensure!(result.is_possible(rules), "the scores or counts of game {found} do not add up");
    Ok(result)
}
