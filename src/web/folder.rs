//! The app's folder on disk, which one app holds at a time and only its owner may read.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::app::Storage;
use crate::files::part;
use crate::text::Safe;

const GAMES: &str = "games";
/// It is locked while an app runs, and holds that app's address.
const LOCK: &str = "lock";
const TOKEN: &str = "token";
const LAUNCHER: &str = "open.html";

/// Where the web app keeps its games, locked against any other app.
pub struct Folder {
    path: PathBuf,
    token: String,
    /// Without it nothing is written, and this says why.
    lock: io::Result<File>,
}

impl Folder {
    /// A folder that cannot be written opens too, to be read.
    ///
    /// # Errors
    /// If it cannot be made, or another app is using it.
    pub fn open(path: &Path) -> io::Result<Self> {
        let name = Safe(path.display());
        let named = |error: io::Error| {
            io::Error::new(error.kind(), format!("cannot keep games in {name}: {error}"))
        };
        let is_new = !path.exists();
        fs::create_dir_all(path.join(GAMES)).map_err(named)?;
        let lock = File::options().create(true).append(true).open(path.join(LOCK));
        if let Ok(lock) = &lock {
            lock.try_lock().map_err(|error| match error {
                TryLockError::Error(error) => named(error),
                TryLockError::WouldBlock => {
                    let address = fs::read_to_string(path.join(LOCK)).unwrap_or_default();
                    let at = if address.is_empty() { "" } else { ", at " };
                    io::Error::other(format!(
                        "another oshihiki is using {name}{at}{:.80}; use that one, or give another folder with --data",
                        Safe(address)
                    ))
                }
            })?;
        }
        let mut folder = Self { path: path.into(), token: String::new(), lock };
        if folder.lock.is_ok() {
            folder.tidy(is_new);
        }
        folder.token = folder.load_token().map_err(named)?;
        Ok(folder)
    }

    /// Removes what a killed app was writing, and closes what an earlier release left open.
    fn tidy(&self, is_new: bool) {
        part::clear(&self.path);
        part::clear(&self.path.join(GAMES));
        // A folder that the user gave may hold other things, and is left as it is.
        let own = [GAMES, TOKEN, "practice.json", "play.json"].map(|name| self.path.join(name));
        own.iter().chain(is_new.then_some(&self.path)).for_each(|path| keep_private(path));
    }

    /// In a folder that cannot be written, a new one lasts only as long as the app.
    fn load_token(&self) -> io::Result<String> {
        let stored = self.read(TOKEN)?.unwrap_or_default();
        let stored = String::from_utf8_lossy(stored.trim_ascii());
        if stored.len() >= 32 && stored.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return Ok(stored.into());
        }
        let token = format!("{:032x}", rand::random::<u128>());
        match self.write(TOKEN, format!("{token}\n").as_bytes()) {
            Err(error) if !is_read_only(&error) => Err(error),
            _ => Ok(token),
        }
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// What a request for stored games must carry.
    pub fn token(&self) -> &str {
        &self.token
    }

    /// Why nothing can be stored, if that is so.
    pub fn obstacle(&self) -> Option<&io::Error> {
        self.lock.as_ref().err()
    }

    /// For the message of a second app.
    pub(super) fn tell_address(&self, address: &str) {
        if let Ok(mut lock) = self.lock.as_ref() {
            let _ = lock.set_len(0).and_then(|()| lock.write_all(address.as_bytes()));
        }
    }

    /// Writes a page that leads to `url`. A browser is given that, since any user can read its arguments.
    pub(super) fn launcher(&self, url: &str) -> io::Result<PathBuf> {
        let page = format!(
            "<!doctype html><meta http-equiv=refresh content=\"0;url={url}\"><a href=\"{url}\">oshihiki</a>\n"
        );
        self.write(LAUNCHER, page.as_bytes())?;
        std::path::absolute(self.path.join(LAUNCHER))
    }

    fn check_lock(&self) -> io::Result<()> {
        self.obstacle().map_or(Ok(()), |error| Err(error.kind().into()))
    }
}

impl Storage for Folder {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        unless_missing(fs::read(self.path.join(name)))
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.check_lock()?;
        let path = self.path.join(name);
        let mut draft = part::create_private_in(path.parent().unwrap_or(&self.path))?;
        draft.write_all(bytes)?;
        if path.exists() {
            draft.as_file().sync_all()?;
        }
        draft.persist(path).map(drop).map_err(|failure| failure.error)
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.check_lock()?;
        unless_missing(fs::remove_file(self.path.join(name))).map(drop)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<(String, u64)>> {
        let mut files = Vec::new();
        for file in fs::read_dir(self.path.join(folder))? {
            let file = file?;
            let size = file.metadata().map_or(0, |about| about.len());
            files.push((file.file_name().to_string_lossy().into_owned(), size));
        }
        Ok(files)
    }
}

fn unless_missing<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        outcome => outcome.map(Some),
    }
}

fn is_read_only(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem)
}

/// Where the file system has modes, and lets us change this one.
fn keep_private(path: &Path) {
    #[cfg(unix)]
    if let Ok(about) = path.metadata() {
        use std::os::unix::fs::PermissionsExt;
        let _ = fs::set_permissions(
            path,
            PermissionsExt::from_mode(about.permissions().mode() & 0o700),
        );
    }
    #[cfg(not(unix))]
    let _ = path;
}
