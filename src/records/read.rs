//! The one way in: from a path, a folder, stdin or a link to the games in it.

use std::ffi::OsStr;
use std::fs::File;
use std::path::Path;
use std::{io, iter};

use super::error::{Cause, ReadError, excerpt};
use super::folder::Walk;
use super::games::Games;
use super::lines::{Bytes, Lines};
use super::pieces::Pieces;
use super::{Record, link};

type Records = Box<dyn Iterator<Item = Result<Record, ReadError>> + Send>;

/// The games in `input`, one at a time: a file, a folder, `-` for stdin, or a Tenhou link.
///
/// An error ends only the file that it is in. At least one item always comes.
pub(crate) fn read(input: impl AsRef<OsStr>) -> Records {
    let path = Path::new(input.as_ref());
    if path == Path::new("-") {
        read_bytes("stdin", Box::new(io::stdin()))
    } else if path.is_dir() {
        read_folder(path)
    } else if let Some(link) = path.to_str().map(str::trim).filter(|text| link::is_link(text)) {
        read_link(link)
    } else {
        read_file(path)
    }
}

fn read_link(link: &str) -> Records {
    let source = excerpt(link);
    let text = if link.contains("#json=") { Ok(link.into()) } else { link::download(link) };
    match text {
        Ok(text) => with_seat_in(link, read_bytes(&source, Box::new(io::Cursor::new(text)))),
        Err(cause) => failure(&source, cause),
    }
}

fn read_folder(root: &Path) -> Records {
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

fn read_file(path: &Path) -> Records {
    let source = path.to_string_lossy();
    match File::open(path) {
        Ok(file) => with_seat_in(&source, read_bytes(&source, Box::new(file))),
        Err(error) => failure(&source, error.into()),
    }
}

/// The games in a stream of bytes, which messages will call `source`.
pub(crate) fn read_bytes(source: &str, bytes: Bytes) -> Records {
    match Lines::new(bytes) {
        Ok(lines) => Box::new(Games::new(source, Pieces::new(lines))),
        Err(error) => failure(source, error.into()),
    }
}

/// Tenhou's links, and the files that it names after them, say whose game it is.
fn with_seat_in(name: &str, games: Records) -> Records {
    let Some(seat) = link::seat(name) else { return games };
    Box::new(games.map(move |game| Ok(Record { seat: Some(seat), ..game? })))
}

fn failure(source: &str, cause: Cause) -> Records {
    Box::new(iter::once(Err(ReadError { source: source.to_owned(), ..cause.into() })))
}
