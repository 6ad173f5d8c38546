//! Going through an archive and those inside it, within the limits.

use std::borrow::Cow;
use std::cell::Cell;
use std::io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom};
use std::ops::ControlFlow;

use encoding_rs::SHIFT_JIS;
use zip::read::{Config, ZipFileEntry};
use zip::unstable::read::ZipIterable;
use zip::{CompressionMethod, HasZipMetadata, ZipReadOptions};

use super::compression::decompressed;
use super::{File, SIGNATURE, is_archive, is_later_part, starts_zip};
use crate::phrase::{Phrase, phrase};
use crate::records::{Cause, Peeked, ReadError, ReadOptions, limits, malformed};

/// Of one archive, with all those inside it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Limits {
    entries: u64,
    unpacked: u64,
}

pub(super) const LIMITS: Limits = Limits { entries: 1_000_000, unpacked: 16 << 30 };
/// An archive, one in it, and one in that.
const MAX_DEPTH: usize = 3;
/// A zip archive lists its members at its end, so one that is not a file is held in memory.
const MAX_ZIP_IN_MEMORY: u64 = 256 << 20;
/// What tar may put before a member, such as a long name.
const MAX_TAR_HEADERS: u64 = 1 << 20;

/// Why an archive is not read to its end.
pub(super) enum Stop {
    /// The visitor has had enough.
    Unwanted,
    Broken(Cause),
    /// This also ends the archives around it.
    OverLimit(Cause),
}

fn broken(error: impl std::fmt::Display) -> Stop {
    Stop::Broken(malformed(phrase!("archive-damaged", detail = error.to_string())))
}

type Visit<'a> = dyn FnMut(Result<File<'_>, ReadError>) -> ControlFlow<()> + 'a;

pub(super) struct Walker<'a> {
    options: &'a ReadOptions,
    visit: &'a mut Visit<'a>,
    limits: Limits,
    left: Limits,
    has_given: bool,
}

impl<'a> Walker<'a> {
    pub(super) fn new(limits: Limits, options: &'a ReadOptions, visit: &'a mut Visit<'a>) -> Self {
        Self { options, visit, limits, left: limits, has_given: false }
    }

    /// Makes a `walk` of the input called `name`, and tells the visitor what stopped it.
    pub(super) fn run(mut self, name: &str, walk: impl FnOnce(&mut Self) -> Result<(), Stop>) {
        let cause = match walk(&mut self) {
            Ok(()) if !self.has_given => Cause::NoGame,
            Ok(()) | Err(Stop::Unwanted) => return,
            Err(Stop::Broken(cause) | Stop::OverLimit(cause)) => cause,
        };
        let _ = self.give(Err(ReadError { source: name.to_owned(), ..cause.into() }));
    }

    fn give(&mut self, file: Result<File<'_>, ReadError>) -> Result<(), Stop> {
        self.has_given = true;
        (self.visit)(file).continue_value().ok_or(Stop::Unwanted)
    }

    /// Gives an error that spoils one member only.
    fn pass_over(&mut self, name: &str, cause: Cause) -> Result<(), Stop> {
        self.give(Err(ReadError { source: name.to_owned(), in_folder: true, ..cause.into() }))
    }

    /// Counts so many more entries and bytes against the limits.
    fn charge(&mut self, entries: u64, bytes: u64) -> Result<(), Stop> {
        let over = |why: Phrase| Stop::OverLimit(malformed(why));
        let Limits { entries: most, unpacked } = self.limits;
        self.left.entries = (self.left.entries.checked_sub(entries))
            .ok_or_else(|| over(phrase!("archive-entries", most)))?;
        self.left.unpacked = (self.left.unpacked.checked_sub(bytes))
            .ok_or_else(|| over(phrase!("archive-size", most = unpacked >> 30)))?;
        Ok(())
    }

    /// The whole input, which may be no archive at all.
    pub(super) fn stream(&mut self, bytes: &mut dyn Read, name: &str) -> Result<(), Stop> {
        let mut plain = decompressed(bytes);
        let bytes = Peeked::new(&mut plain as &mut dyn Read, SIGNATURE);
        if is_archive(bytes.start()) {
            return self.archive(bytes, name, 1);
        }
        self.give(Ok(File { name, in_folder: false, bytes, options: self.options }))
    }

    fn archive(
        &mut self,
        mut bytes: Peeked<&mut dyn Read>,
        name: &str,
        depth: usize,
    ) -> Result<(), Stop> {
        if depth > MAX_DEPTH {
            let why = phrase!("archive-depth", most = MAX_DEPTH);
            return Err(Stop::OverLimit(malformed(why)));
        } else if !starts_zip(bytes.start()) {
            return self.tar(&mut bytes, name, depth);
        }
        let mut whole = Vec::new();
        if bytes.take(MAX_ZIP_IN_MEMORY + 1).read_to_end(&mut whole).map_err(broken)? as u64
            > MAX_ZIP_IN_MEMORY
        {
            let limit = MAX_ZIP_IN_MEMORY >> 20;
            let why = phrase!("archive-inner-zip", limit);
            return Err(Stop::Broken(malformed(why)));
        }
        self.zip(&mut Cursor::new(whole), name, depth)
    }

    pub(super) fn zip(
        &mut self,
        bytes: &mut (impl Read + Seek),
        name: &str,
        depth: usize,
    ) -> Result<(), Stop> {
        let split = || {
            let why = phrase!("archive-split");
            Stop::Broken(malformed(why))
        };
        if is_later_part(bytes).map_err(broken)? {
            return Err(split());
        }
        bytes.rewind().map_err(broken)?;
        let may_be_first_part = Peeked::new(&mut *bytes, 4).start() == b"PK\x07\x08";
        // `ZipArchive` would hold the whole list in memory, and drop members that share a name.
        let mut zip = ZipIterable::try_new(bytes, Config::default())
            .map_err(|error| if may_be_first_part { split() } else { broken(error) })?;
        // The list gives every size, so too much is refused before anything is unpacked.
        self.charge(zip.len() as u64, 0)?;
        for entry in zip.files().map_err(broken)? {
            self.charge(0, entry.map_err(broken)?.size())?;
        }
        let entries = zip.files().map_err(broken)?;
        while let Some(entry) = entries.next().transpose().map_err(broken)? {
            let size = entry.size();
            // A name in Shift_JIS may end in the byte that marks a folder on Windows.
            let is_folder = entry.is_dir() && size == 0;
            match self.member_name(name, entry.name_raw()) {
                Some(name) if !is_folder => match unzipped(entry, entries.reader_mut()) {
                    Ok(mut bytes) => self.member(&mut bytes, &name, size, depth)?,
                    Err(cause) => self.pass_over(&name, cause)?,
                },
                _ => {}
            }
        }
        Ok(())
    }

    fn tar(&mut self, bytes: &mut dyn Read, name: &str, depth: usize) -> Result<(), Stop> {
        let allowance = Cell::new(MAX_TAR_HEADERS);
        let mut tar = tar::Archive::new(Rationed { bytes, allowance: &allowance });
        for entry in tar.entries().map_err(broken)? {
            let mut entry = entry.map_err(broken)?;
            let (size, kind) = (entry.size(), entry.header().entry_type());
            let is_file = kind.is_file() || kind.is_contiguous() || kind.is_gnu_sparse();
            self.charge(1, size)?;
            allowance.set(size);
            match self.member_name(name, &entry.path_bytes()) {
                Some(name) if is_file => self.member(&mut entry, &name, size, depth)?,
                Some(name) if kind.is_hard_link() || kind.is_symlink() => {
                    self.pass_over(&name, Cause::NotARecord)?;
                }
                _ => {}
            }
            io::copy(&mut entry, &mut io::sink()).map_err(broken)?;
            allowance.set(MAX_TAR_HEADERS);
        }
        // A compressed stream has its checksum after the end of the archive.
        allowance.set(u64::MAX);
        io::copy(&mut tar.into_inner().take(MAX_TAR_HEADERS), &mut io::sink())
            .map(drop)
            .map_err(broken)
    }

    /// `size` has been charged already.
    fn member(
        &mut self,
        bytes: &mut dyn Read,
        name: &str,
        size: u64,
        depth: usize,
    ) -> Result<(), Stop> {
        let most = self.left.unpacked.saturating_add(size).saturating_add(1);
        let mut plain = decompressed(bytes).take(most);
        let bytes = Peeked::new(&mut plain as &mut dyn Read, SIGNATURE);
        if is_archive(bytes.start()) {
            // Its own members are charged in its place.
            self.left.unpacked += size;
            return match self.archive(bytes, name, depth + 1) {
                Err(Stop::Broken(cause)) => self.pass_over(name, cause),
                other => other,
            };
        } else if size > limits::FILE as u64 {
            return self.pass_over(name, limits::file_too_large());
        }
        self.give(Ok(File { name, in_folder: true, bytes, options: self.options }))?;
        // A member that is compressed on its own holds more than the archive says.
        self.charge(0, (most - plain.limit()).saturating_sub(size))
    }

    /// What to call the member at `path`. None for a folder, or if it is hidden, as what macOS adds
    /// to an archive is.
    fn member_name(&self, archive: &str, path: &[u8]) -> Option<String> {
        // Archivers write UTF-8, with or without saying so, or else the system's own encoding.
        let encoding = self.options.encoding.unwrap_or(SHIFT_JIS).output_encoding();
        let path = str::from_utf8(path).map_or_else(|_| encoding.decode(path).0, Cow::from);
        let is_hidden =
            |part: &str| part.starts_with('.') && !matches!(part, "." | "..") || part == "__MACOSX";
        // A backslash parts nothing, as it may be the second half of a character.
        (!path.ends_with('/') && !path.split('/').any(is_hidden))
            .then(|| format!("{archive}/{}", path.trim_start_matches("./")))
    }
}

/// The bytes of one member of the zip `archive`.
fn unzipped<'a, R: Read + Seek>(
    entry: ZipFileEntry<'a>,
    archive: &'a mut R,
) -> Result<Box<dyn Read + 'a>, Cause> {
    let damaged = |error: zip::result::ZipError| {
        malformed(phrase!("archive-member-damaged", detail = error.to_string()))
    };
    match entry.compression() {
        _ if entry.encrypted() => Err(malformed(phrase!("archive-password"))),
        CompressionMethod::STORE | CompressionMethod::DEFLATE => {
            Ok(Box::new(entry.with_reader(archive, ZipReadOptions::new()).map_err(damaged)?))
        }
        // The zip crate's own zstd is written in C.
        CompressionMethod::ZSTD => {
            let start = entry.get_metadata().data_start(archive).map_err(damaged)?;
            archive.seek(SeekFrom::Start(start))?;
            Ok(Box::new(decompressed(archive.take(entry.compressed_size())).take(entry.size())))
        }
        method => Err(malformed(phrase!("archive-method", detail = method.to_string()))),
    }
}

/// Keeps the tar reader, which holds a member's headers in memory, to an allowance of bytes.
struct Rationed<'a> {
    bytes: &'a mut dyn Read,
    allowance: &'a Cell<u64>,
}

impl Read for Rationed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.bytes.read(buffer)?;
        let left = self.allowance.get().checked_sub(read as u64);
        let too_long = || io::Error::new(ErrorKind::InvalidData, phrase!("archive-headers"));
        self.allowance.set(left.ok_or_else(too_long)?);
        Ok(read)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GAME: &str = include_str!("../../fixtures/records/game.mjlog");

    fn tar_of(members: &[&[u8]]) -> Vec<u8> {
        let mut tar = tar::Builder::new(Vec::new());
        for (number, bytes) in members.iter().enumerate() {
            let mut header = tar::Header::new_gnu();
            header.set_size(bytes.len() as u64);
            tar.append_data(&mut header, number.to_string(), *bytes).unwrap();
        }
        tar.into_inner().unwrap()
    }

    /// The games read, and the last error.
    fn outcome(tar: Vec<u8>, entries: u64, unpacked: usize) -> (usize, String) {
        let limits = Limits { entries, unpacked: unpacked as u64 };
        let mut games = Vec::new();
        let mut visit = |file: Result<File<'_>, ReadError>| {
            match file {
                Ok(file) => games.extend(file.games()),
                Err(error) => games.push(Err(error)),
            }
            ControlFlow::Continue(())
        };
        Walker::new(limits, &ReadOptions::default(), &mut visit)
            .run("a", |walker| walker.stream(&mut &tar[..], "a"));
        let (good, bad): (Vec<_>, Vec<_>) = games.into_iter().partition(Result::is_ok);
        let error = bad.into_iter().next_back().and_then(Result::err);
        (good.len(), error.map(|error| error.to_string()).unwrap_or_default())
    }

    #[test]
    fn the_limits_count_all_that_is_inside() {
        let (game, size) = (GAME.as_bytes(), GAME.len());
        let three = || tar_of(&[game, &tar_of(&[game, game])]);
        assert_eq!(outcome(three(), 4, 1 << 20), (3, String::new()));
        assert_eq!(
            outcome(three(), 3, 1 << 20),
            (2, "a: the archive has more than 3 entries".into())
        );

        let flat = || tar_of(&[game; 3]);
        assert_eq!(outcome(flat(), 3, 3 * size), (3, String::new()));
        let (games, error) = outcome(flat(), 3, 3 * size - 1);
        assert!(games == 2 && error.contains("the archive unpacks to more than"), "{error}");

        let mut zipped = flate2::read::GzEncoder::new(game, flate2::Compression::best());
        let mut small = Vec::new();
        zipped.read_to_end(&mut small).unwrap();
        assert!(
            outcome(tar_of(&[&small]), 1, size - 1).1.contains("the archive unpacks to more than")
        );

        let nested = (0..4).fold(game.to_vec(), |inner, _| tar_of(&[&inner]));
        assert_eq!(
            outcome(nested, 9, 1 << 20),
            (0, "a: archives are nested more than 3 deep".into())
        );
    }
}
