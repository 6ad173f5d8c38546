//! The hidden file that new content goes to until it is whole.
//!
//! Its writer holds a lock on it. One that nobody holds was left by a kill, and is cleared away by
//! the next process that writes in its folder.

#[cfg(feature = "cli")]
use std::collections::BTreeSet;
use std::fs::{self, File};
#[cfg(feature = "cli")]
use std::io::ErrorKind;
use std::io::{self};
use std::path::Path;
#[cfg(feature = "cli")]
use std::path::PathBuf;
#[cfg(feature = "cli")]
use std::sync::{Mutex, PoisonError};

#[cfg(feature = "cli")]
use tempfile::TempPath;

/// Hidden, so that it is not read as part of its folder.
const PREFIX: &str = ".oshihiki-";
const SUFFIX: &str = ".part";

/// A folder may take thousands of files in a run, so it is listed only once.
#[cfg(feature = "cli")]
static CLEARED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

#[cfg(feature = "cli")]
pub(super) fn create_in(folder: &Path) -> io::Result<(File, TempPath)> {
    if CLEARED.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.into()) {
        clear(folder);
    }
    let create = |path: &Path| {
        let file = File::create_new(path)?;
        // Where the file system has no locks, nothing is cleared away either.
        let _ = file.lock();
        // If it was cleared away before it was locked, this error asks for another name.
        if path.exists() { Ok(file) } else { Err(ErrorKind::AlreadyExists.into()) }
    };
    let mut names = tempfile::Builder::new();
    Ok(names.prefix(PREFIX).suffix(SUFFIX).make_in(folder, create)?.into_parts())
}

/// The same for a file that only its owner may read.
#[cfg(feature = "web")]
pub(crate) fn create_private_in(folder: &Path) -> io::Result<tempfile::NamedTempFile> {
    let part = tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).tempfile_in(folder)?;
    let _ = part.as_file().lock();
    Ok(part)
}

pub(crate) fn clear(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if let Some(name) = entry.file_name().to_str()
            && name.starts_with(PREFIX)
            && name.ends_with(SUFFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::options().append(true).open(entry.path())
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_left_by_a_kill_goes_and_one_in_use_stays() {
        let folder = tempfile::tempdir().unwrap();
        let [left, download] = [".oshihiki-left.part", "film.part"].map(|name| {
            fs::write(folder.path().join(name), "half").unwrap();
            folder.path().join(name)
        });
        let (_writer, in_use) = create_in(folder.path()).unwrap();
        assert!(!left.exists());
        clear(folder.path());
        assert!(in_use.exists() && download.exists());
    }
}
