//! The one way in: from a path, a folder, stdin or a link to the games in it.

use std::ffi::OsStr;
use std::fs::File;
use std::path::Path;
use std::{io, iter};

use super::error::{Cause, ReadError};
use super::folder::Walk;
use super::lines::{Bytes, Lines};
use super::{Record, mjlog};

type Games = Box<dyn Iterator<Item = Result<Record, ReadError>> + Send>;

/// The games in `input`, one at a time: a file, a folder, `-` for stdin, or a Tenhou link.
///
/// An error ends only the file that it is in. At least one item always comes.
pub(crate) fn read(input: impl AsRef<OsStr>) -> Games {
    let path = Path::new(input.as_ref());
    if path == Path::new("-") {
        read_bytes("stdin", Box::new(io::stdin()))
    } else if path.is_dir() {
        read_folder(path)
    } else {
        read_file(path)
    }
}

fn read_folder(root: &Path) -> Games {
    let mut files = Walk::new(root).peekable();
    if files.peek().is_none() {
        return failure(&root.to_string_lossy(), Cause::NoGame);
    }
    let games = files.flat_map(|file| match file {
        Ok(path) => read_file(&path),
        Err((folder, error)) => failure(&folder.to_string_lossy(), error.into()),
    });
    Box::new(games.map(|game| game.map_err(|error| ReadError { in_folder: true, ..error })))
}

fn read_file(path: &Path) -> Games {
    let source = path.to_string_lossy();
    match File::open(path) {
        Ok(file) => read_bytes(&source, Box::new(file)),
        Err(error) => failure(&source, error.into()),
    }
}

/// The games in a stream of bytes, which messages will call `source`.
pub(super) fn read_bytes(source: &str, bytes: Bytes) -> Games {
    let mut lines = match Lines::new(bytes) {
        Ok(lines) => lines,
        Err(error) => return failure(source, error.into()),
    };
    let mut text = String::new();
    let mut whole = || {
        while lines.append_to(&mut text)? {}
        let mut record = mjlog::parse(&text, 1)?;
        record.finish(source);
        Ok(record)
    };
    Box::new(iter::once(whole().map_err(|error| ReadError { source: source.to_owned(), ..error })))
}

fn failure(source: &str, cause: Cause) -> Games {
    Box::new(iter::once(Err(ReadError { source: source.to_owned(), ..cause.into() })))
}
