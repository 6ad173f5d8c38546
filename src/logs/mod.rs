//! Where logs are kept: from a path, a folder, an archive, stdin or a link to the games in it.

mod archive;
mod compression;
mod download;

use std::ffi::OsStr;
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;
use std::{io, iter};

use crate::files::Walk;
use crate::records::{
    Cause, Origin, Peeked, ReadError, ReadOptions, Record, excerpt, link, malformed,
};
use archive::Archive;
use download::download;

type Game = Result<Record, ReadError>;
type Records = Box<dyn Iterator<Item = Game> + Send>;

/// The games in `input`, one at a time: a file, a folder, `-` for stdin, or a Tenhou link.
///
/// An error ends at most the file that it is in. At least one item always comes.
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

/// The games in `text` that a user has pasted: links, one to a line, or else a log. It never names a
/// file.
pub(crate) fn read_pasted(text: &str) -> Records {
    /// Each is a download.
    const MOST_LINKS: usize = 20;
    let (lines, options) =
        (text.lines().map(str::trim).filter(|it| !it.is_empty()), ReadOptions::default());
    let is_download = |line: &str| link::is_link(line) && !line.contains("#json=");
    match Vec::from_iter(lines.map(String::from)) {
        links if links.is_empty() || !links.iter().all(|it| is_download(it)) => {
            read_stream(Cursor::new(text.to_owned()), "pasted", options)
        }
        links if links.len() > MOST_LINKS => {
            failure("pasted", malformed(format_args!("give at most {MOST_LINKS} links at once")))
        }
        links => {
            Box::new(links.into_iter().flat_map(move |link| read_link(&link, options.clone())))
        }
    }
}

fn read_link(link: &str, options: ReadOptions) -> Records {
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
        record.seat = seat.or(record.seat);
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
    let opened = File::open(path).and_then(|file| {
        let bytes = Peeked::new(file, archive::SIGNATURE);
        if archive::is_zip(bytes.start()) && path.is_file() {
            return Ok(archive::read(Archive::ZipFile(File::open(path)?), &source, options));
        }
        Ok(read_stream(bytes, &source, options))
    });
    opened.unwrap_or_else(|error| failure(&source, error.into()))
}

pub(crate) fn read_stream(
    bytes: impl Read + Send + 'static,
    source: &str,
    options: ReadOptions,
) -> Records {
    let bytes: Box<dyn Read + Send> = Box::new(compression::decompressed(bytes));
    let bytes = Peeked::new(bytes, archive::SIGNATURE);
    if archive::is_archive(bytes.start()) {
        return archive::read(Archive::Stream(bytes), source, options);
    }
    let source = source.to_owned();
    Box::new(Record::read_from(bytes, options).map(move |game| label(game, &source)))
}

/// Gives a game or an error the name by which messages will call its source. The files that Tenhou
/// names after a link also say whose game it is.
fn label(mut game: Game, source: &str) -> Game {
    match &mut game {
        Ok(record) => {
            record.came_from(source);
            record.seat = link::seat(source).or(record.seat);
        }
        Err(error) => error.source = source.into(),
    }
    game
}

fn failure(source: &str, cause: Cause) -> Records {
    Box::new(iter::once(label(Err(cause.into()), source)))
}
