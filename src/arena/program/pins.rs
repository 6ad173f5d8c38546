//! Holding a program to its files, so that two versions of it never share a match.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use ring::digest::{Context, SHA256};

use crate::text::Safe;

/// The SHA-256 of each file, by its name.
pub(crate) type Hashes = BTreeMap<String, String>;

/// A program's files, as they were when the match began.
#[derive(Default)]
pub(crate) struct Pins(BTreeMap<String, Pin>);

struct Pin {
    path: PathBuf,
    /// While this stays the same, the file is not read again.
    stamp: Option<(SystemTime, u64)>,
    hash: String,
}

impl Pins {
    pub(super) fn of(files: BTreeMap<String, PathBuf>) -> Self {
        let pin = |(name, path): (String, PathBuf)| {
            Some((name, Pin { stamp: stamp(&path), hash: sha256(&path).ok()?, path }))
        };
        Self(files.into_iter().filter_map(pin).collect())
    }

    pub(crate) fn hashes(&self) -> Hashes {
        self.0.iter().map(|(name, pin)| (name.clone(), pin.hash.clone())).collect()
    }

    /// Lets go of the files that have changed in the first game, since the program writes those.
    pub(crate) fn drop_outputs(&mut self) {
        for (name, _) in self.0.extract_if(.., |_, pin| !pin.holds()) {
            tracing::warn!("{} changed in the first game, so it is taken for output", Safe(name));
        }
    }

    pub(crate) fn check(&mut self) -> io::Result<()> {
        for (name, pin) in &mut self.0 {
            if !pin.holds() {
                let name = Safe(name);
                return Err(io::Error::other(format!("stopped, since {name} has been changed")));
            }
        }
        Ok(())
    }
}

impl Pin {
    fn holds(&mut self) -> bool {
        let before = std::mem::replace(&mut self.stamp, stamp(&self.path));
        before == self.stamp || sha256(&self.path).is_ok_and(|hash| hash == self.hash)
    }
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let file = path.metadata().ok()?;
    Some((file.modified().ok()?, file.len()))
}

/// In hex.
pub(in crate::arena) fn sha256(path: &Path) -> io::Result<String> {
    let (mut file, mut context) = (BufReader::new(File::open(path)?), Context::new(&SHA256));
    while let bytes @ [_, ..] = file.fill_buf()? {
        context.update(bytes);
        let count = bytes.len();
        file.consume(count);
    }
    Ok(context.finish().as_ref().iter().map(|byte| format!("{byte:02x}")).collect())
}
