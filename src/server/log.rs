//! One game's `.mjson` log: every event unmasked, a line each.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::mjai::Outgoing;

/// Lines are written a hand at a time. So the file never shows the tiles of a hand in play, and a
/// table holds no file open.
pub(super) struct Log {
    /// `None` if no log is wanted, or once writing has failed.
    path: Option<PathBuf>,
    pending: String,
}

impl Log {
    pub(super) async fn create(folder: Option<PathBuf>, game: u64) -> Self {
        let path = match folder {
            Some(folder) => off_thread(folder, move |folder| create_file(folder, game)).await,
            None => None,
        };
        Self { path, pending: String::new() }
    }

    pub(super) fn add(&mut self, message: impl FnOnce() -> Outgoing) {
        if self.path.is_some() {
            self.pending += &message().finish();
            self.pending.push('\n');
        }
    }

    pub(super) async fn flush(&mut self) {
        let Some(path) = self.path.take() else { return };
        let text = std::mem::take(&mut self.pending);
        self.path = off_thread(path, move |path| append(path, &text).map(|()| path.into())).await;
    }

    /// The file, if all of the game went into it.
    pub(super) async fn finish(mut self) -> Option<PathBuf> {
        self.flush().await;
        self.path
    }
}

/// A slow disk must not hold up other tables, and a full one must not end a game.
async fn off_thread(
    place: PathBuf,
    work: impl FnOnce(&Path) -> io::Result<PathBuf> + Send + 'static,
) -> Option<PathBuf> {
    let warn = |place: &Path, error| {
        tracing::warn!("the game goes on without its log: {}: {error}", place.display());
    };
    let work = move || work(&place).map_err(|error| warn(&place, error)).ok();
    tokio::task::spawn_blocking(work).await.ok()?
}

fn create_file(folder: &Path, game: u64) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let mut time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    loop {
        let path = folder.join(format!("{time}-game-{game:04}.mjson"));
        match fs::File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => time += 1,
            created => return created.map(|_| path),
        }
    }
}

/// Adds all of `text` or none of it.
fn append(path: &Path, text: &str) -> io::Result<()> {
    let mut file = OpenOptions::new().append(true).open(path)?;
    let whole = file.metadata()?.len();
    file.write_all(text.as_bytes()).inspect_err(|_| drop(file.set_len(whole)))
}
