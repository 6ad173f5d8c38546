//! Where logs are kept: from a path, a folder, an archive, stdin or a link to the games in it.

#[cfg(feature = "net")]
mod download;
mod entries;

use std::ffi::OsStr;
use std::fs::File;
use std::io::{BufReader, Cursor, Read};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::mpsc;
use std::{io, iter, thread};

use crate::archive;
use crate::files::Walk;

use crate::records::stored;
use crate::records::{Cause, Origin, ReadError, ReadOptions, Record, excerpt, link};
#[cfg(feature = "net")]
use download::download;
use entries::Entries;

/// The games of an archive that may wait to be taken.
const QUEUE: usize = 8;

type Game = Result<Record, ReadError>;
type Records = Box<dyn Iterator<Item = Game> + Send>;

/// The games in `input`, one at a time: a file, a folder, an archive, `-` for stdin, or with the
/// feature `net` a Tenhou link.
///
/// An error ends at most the file that it is in. At least one item always comes.
pub fn read_logs(
    input: impl AsRef<OsStr>,
) -> impl Iterator<Item = Result<Record, ReadError>> + Send {
    read(input.as_ref(), &ReadOptions::default())
}

pub(crate) fn read(input: &OsStr, options: &ReadOptions) -> Records {
    let (path, options) = (Path::new(input), options.clone());
    if path == Path::new("-") {
        read_stream(io::stdin(), "stdin", options)
    } else if path.is_dir() {
        read_folder(path, options)
    } else if let Some(link) = path.to_str().map(str::trim).filter(|text| link::is_link(text)) {
        read_link(link, options)
    } else {
        read_file(path, options)
    }
}

pub(crate) fn read_link(link: &str, options: ReadOptions) -> Records {
    let source = excerpt(link);
    let text = if link.contains("#json=") { Ok(link.into()) } else { download(link) };
    let games = match text {
        Ok(text) => {
            read_stream(Cursor::new(text), &source, ReadOptions { encoding: None, ..options })
        }
        Err(cause) => return failure(&source, cause),
    };
    let (seat, id) = (link::seat(link), link::game_id(link));
    Box::new(games.map(move |game| {
        let mut record = game?;
        record.single_out(seat);
        if let Some(id) = &id {
            record.origin = Some(Origin { file: id.clone(), game: record.number });
            record.learn_from_id(id);
        }
        Ok(record)
    }))
}

fn read_folder(root: &Path, options: ReadOptions) -> Records {
    let mut files = Walk::new(root).peekable();
    if files.peek().is_none() {
        return failure(&root.to_string_lossy(), Cause::NoGame);
    }
    let games = files.flat_map(move |file| match file {
        Ok(path) => read_file(&path, options.clone()),
        Err((folder, error)) => failure(&folder.to_string_lossy(), error.into()),
    });
    Box::new(games.map(|game| game.map_err(|error| ReadError { in_folder: true, ..error })))
}

fn read_file(path: &Path, options: ReadOptions) -> Records {
    let source = path.to_string_lossy();
    let opened = File::open(path).and_then(|mut file| {
        if !(path.is_file() && archive::is_zip(&mut file)?) {
            let entries = Entries::beside(path);
            let games = read_stream(file, &source, options).map(move |game| entries.restore(game));
            return Ok(Box::new(games) as Records);
        }
        Ok(read_archive(&source, Entries::in_export(&mut file)?, move |name, visit| {
            archive::for_each_file(BufReader::new(file), name, &options, visit);
        }))
    });
    opened.unwrap_or_else(|error| failure(&source, error.into()))
}

pub(crate) fn read_stream(
    bytes: impl Read + Send + 'static,
    source: &str,
    options: ReadOptions,
) -> Records {
    let bytes = archive::opened(Box::new(bytes) as Box<dyn Read + Send>);
    if !archive::is_archive(bytes.start()) {
        return Box::new(archive::games_in(bytes, source.to_owned(), false, options));
    }
    read_archive(source, Entries::default(), move |name, visit| {
        archive::for_each_file_in_stream(bytes, name, &options, visit);
    })
}

type Visit<'a> = dyn FnMut(Result<archive::File<'_>, ReadError>) -> ControlFlow<()> + 'a;

/// The games in the files that `walk` visits. A member borrows its archive, so another thread walks
/// them.
fn read_archive(
    source: &str,
    mut entries: Entries,
    walk: impl FnOnce(&str, &mut Visit<'_>) + Send + 'static,
) -> Records {
    let (sender, receiver) = mpsc::sync_channel(QUEUE);
    let name = source.to_owned();
    let walker = thread::Builder::new().spawn(move || {
        walk(&name, &mut |file| {
            let is_wanted = match file {
                Ok(file) if stored::is_own_file(file.start()) => {
                    entries.note(file);
                    true
                }
                Ok(file) => file.games().all(|game| sender.send(entries.restore(game)).is_ok()),
                Err(error) => sender.send(Err(error)).is_ok(),
            };
            if is_wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
    });
    match walker {
        Ok(walker) => {
            // A panic must not pass for the end of the archive.
            let end = iter::once_with(|| walker.join().map_err(std::panic::resume_unwind));
            Box::new(receiver.into_iter().chain(end.filter_map(|_| None)))
        }
        Err(error) => failure(source, error.into()),
    }
}

#[cfg(not(feature = "net"))]
fn download(_link: &str) -> Result<Vec<u8>, Cause> {
    Err(crate::records::malformed(crate::phrase::phrase!("link-no-downloads")))
}

fn failure(source: &str, cause: Cause) -> Records {
    Box::new(iter::once(Err(ReadError { source: source.to_owned(), ..cause.into() })))
}
