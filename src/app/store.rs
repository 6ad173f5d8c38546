//! What the app keeps, as files with a version. No write gets past a file of a later release.

use std::io;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::phrase::{Phrase, phrase};
use crate::records::stored::FORMAT;
use crate::text::decoded;

/// A place for files. A name is a path with `/`, and never comes from a user.
pub trait Storage: Send + Sync {
    /// `None` if there is no such file.
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;
    /// Replaces the file whole, or not at all.
    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()>;
    /// Succeeds if there is no such file.
    fn remove(&self, name: &str) -> io::Result<()>;
    /// The files in `folder`, by their names there, with their sizes.
    fn list(&self, folder: &str) -> io::Result<Vec<(String, u64)>>;
}

/// The content of a JSON file.
pub(super) trait Stored: Serialize + DeserializeOwned {
    /// The one that is written. Every earlier one is read too.
    const VERSION: u64;
}

#[derive(Debug)]
pub(super) enum StoreError {
    NoSuchGame,
    Damaged { file: String, cause: Phrase },
    Later { file: String, version: u64 },
    Full,
    Unreadable { file: String, error: io::Error },
    Unwritable { file: String, error: io::Error },
}

impl From<&StoreError> for Phrase {
    fn from(error: &StoreError) -> Self {
        match error {
            StoreError::NoSuchGame => phrase!("store-no-game"),
            StoreError::Damaged { file, cause } => phrase!("store-damaged", file, cause),
            StoreError::Later { file, version } => phrase!("store-later", file, version),
            StoreError::Full => phrase!("store-full"),
            StoreError::Unreadable { file, error } => {
                phrase!("store-unreadable", file, error = Self::from(error))
            }
            StoreError::Unwritable { file, error } => {
                phrase!("store-unwritable", file, error = Self::from(error))
            }
        }
    }
}

impl From<StoreError> for Phrase {
    fn from(error: StoreError) -> Self {
        Self::from(&error)
    }
}

impl StoreError {
    pub(super) fn damaged(file: &str, cause: impl Into<Phrase>) -> Self {
        Self::Damaged { file: file.into(), cause: cause.into() }
    }
}

#[derive(Clone)]
pub(super) struct Store(Arc<dyn Storage>);

impl Store {
    pub(super) fn new(storage: Arc<dyn Storage>) -> Self {
        Self(storage)
    }

    pub(super) fn read(&self, file: &str) -> Result<Option<Vec<u8>>, StoreError> {
        self.0.read(file).map_err(|error| StoreError::Unreadable { file: file.into(), error })
    }

    pub(super) fn list(&self, folder: &str) -> Result<Vec<(String, u64)>, StoreError> {
        self.0.list(folder).map_err(|error| StoreError::Unreadable { file: folder.into(), error })
    }

    /// For a file that has no version of its own.
    pub(super) fn write(&self, file: &str, bytes: &[u8]) -> Result<(), StoreError> {
        let written = self.0.write(file, bytes);
        written.map_err(|error| StoreError::Unwritable { file: file.into(), error })
    }

    /// For a file that has no version of its own.
    pub(super) fn remove(&self, file: &str) -> Result<(), StoreError> {
        self.0.remove(file).map_err(|error| StoreError::Unwritable { file: file.into(), error })
    }

    pub(super) fn load<T: Stored>(&self, file: &str) -> Result<Option<T>, StoreError> {
        self.read(file)?.map(|bytes| parse(file, &bytes)).transpose()
    }

    /// Fails if `file` is of a later release, or might be.
    pub(super) fn check_replaceable<T: Stored>(&self, file: &str) -> Result<(), StoreError> {
        match self.load::<T>(file) {
            Ok(_) | Err(StoreError::Damaged { .. }) => Ok(()),
            Err(error) => Err(error),
        }
    }

    pub(super) fn save<T: Stored>(&self, file: &str, content: &T) -> Result<(), StoreError> {
        #[derive(Serialize)]
        struct Versioned<'a, T> {
            format: &'static str,
            version: u64,
            #[serde(flatten)]
            content: &'a T,
        }
        self.check_replaceable::<T>(file)?;
        let versioned = Versioned { format: FORMAT, version: T::VERSION, content };
        let text = serde_json::to_string(&versioned).expect("what is stored is plain data");
        self.write(file, (text + "\n").as_bytes())
    }

    pub(super) fn forget<T: Stored>(&self, file: &str) -> Result<(), StoreError> {
        self.check_replaceable::<T>(file)?;
        self.remove(file)
    }

    /// Moves a damaged file out of the way, and gives its new name.
    pub(super) fn set_aside(&self, file: &str) -> Result<String, StoreError> {
        let bytes = self.read(file)?.unwrap_or_default();
        let aside = format!("{file}.{}.damaged", &super::short_hash(&bytes)[..8]);
        self.write(&aside, &bytes)?;
        self.remove(file).map(|()| aside)
    }
}

/// What the `bytes` of a stored `file` hold.
pub(super) fn parse<T: Stored>(file: &str, bytes: &[u8]) -> Result<T, StoreError> {
    let damaged = |cause: Phrase| StoreError::damaged(file, cause);
    let text = io::read_to_string(decoded(bytes)).map_err(|error| damaged(error.into()))?;
    if text.trim().is_empty() {
        return Err(damaged(phrase!("store-empty")));
    }
    let json: Value = serde_json::from_str(&text).map_err(|error| damaged(error.into()))?;
    match json["version"].as_u64() {
        _ if json["format"] != FORMAT => Err(damaged(phrase!("store-format", detail = FORMAT))),
        None => Err(damaged(phrase!("store-no-version"))),
        Some(version) if version > T::VERSION => {
            Err(StoreError::Later { file: file.into(), version })
        }
        Some(_) => T::deserialize(json).map_err(|error| damaged(error.into())),
    }
}
