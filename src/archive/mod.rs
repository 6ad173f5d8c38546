//! The files in a zip or tar archive, from its bytes. They are read as streams, and never written
//! anywhere.

mod compression;
mod walk;

use std::io::{self, Read, Seek, SeekFrom};
use std::ops::ControlFlow;

use crate::records::{Peeked, ReadError, ReadOptions, Record, link};
use walk::{LIMITS, Walker};

/// One header of tar.
const SIGNATURE: usize = 512;
/// The record that ends a zip archive with no comment.
const ZIP_END: usize = 22;

/// A file that is no archive, decompressed. Whoever reads it whole must set a limit.
pub(crate) struct File<'a> {
    /// What messages call it, such as `logs.zip/may/1.mjson`. It is untrusted.
    pub(crate) name: &'a str,
    /// Whether it was found in an archive, instead of being the input itself.
    pub(crate) in_folder: bool,
    bytes: Peeked<&'a mut dyn Read>,
    options: &'a ReadOptions,
}

impl File<'_> {
    /// Its first 512 bytes, which are still to be read.
    pub(crate) fn start(&self) -> &[u8] {
        self.bytes.start()
    }

    /// The games in it, under its name. At least one item always comes.
    pub(crate) fn games(self) -> impl Iterator<Item = Result<Record, ReadError>> {
        games_in(self.bytes, self.name.to_owned(), self.in_folder, self.options.clone())
    }
}

impl Read for File<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes.read(buffer)
    }
}

/// Visits every file in `bytes`, and in the archives among those. A plain file is its own only
/// member. An error spoils one file, or is the last item. At least one item always comes.
pub(crate) fn for_each_file(
    mut bytes: impl Read + Seek,
    name: &str,
    options: &ReadOptions,
    mut visit: impl FnMut(Result<File<'_>, ReadError>) -> ControlFlow<()>,
) {
    Walker::new(LIMITS, options, &mut visit).run(name, |walker| match is_zip(&mut bytes) {
        Ok(true) => walker.zip(&mut bytes, name, 1),
        Ok(false) => walker.stream(&mut bytes, name),
        Err(error) => Err(walk::Stop::Broken(error.into())),
    });
}

/// The same for bytes that can be read only once. A zip archive is then held in memory.
#[cfg(feature = "logs")]
pub(crate) fn for_each_file_in_stream(
    mut bytes: impl Read,
    name: &str,
    options: &ReadOptions,
    mut visit: impl FnMut(Result<File<'_>, ReadError>) -> ControlFlow<()>,
) {
    Walker::new(LIMITS, options, &mut visit).run(name, |walker| walker.stream(&mut bytes, name));
}

/// The games in the bytes of a file that is no archive, as [`File::games`] gives them.
pub(crate) fn games_in(
    bytes: impl Read,
    name: String,
    in_folder: bool,
    options: ReadOptions,
) -> impl Iterator<Item = Result<Record, ReadError>> {
    Record::read_from(bytes, options).map(move |game| match game {
        Ok(mut record) => {
            record.came_from(&name);
            // The files that Tenhou names after a link also say whose game it is.
            record.single_out(link::seat(&name));
            Ok(record)
        }
        Err(error) => Err(ReadError { source: name.clone(), in_folder, ..error }),
    })
}

/// `bytes` decompressed, with enough of their start for [`is_archive`].
#[cfg(feature = "logs")]
pub(crate) fn opened<R: Read>(bytes: R) -> Peeked<impl Read> {
    Peeked::new(compression::decompressed(bytes), SIGNATURE)
}

pub(crate) fn is_archive(start: &[u8]) -> bool {
    starts_zip(start) || starts_tar(start)
}

/// Whether `bytes` start or end as a zip archive does. They are left at their start.
pub(crate) fn is_zip(bytes: &mut (impl Read + Seek)) -> io::Result<bool> {
    let start = Peeked::new(&mut *bytes, SIGNATURE);
    let (as_zip, as_tar) = (starts_zip(start.start()), starts_tar(start.start()));
    let is_zip = as_zip || !as_tar && is_later_part(bytes)?;
    bytes.rewind().map(|()| is_zip)
}

/// Whether `bytes` end a zip archive that began in another file.
fn is_later_part(bytes: &mut (impl Read + Seek + ?Sized)) -> io::Result<bool> {
    let Some(at) = bytes.seek(SeekFrom::End(0))?.checked_sub(ZIP_END as u64) else {
        return Ok(false);
    };
    let mut end = [0; ZIP_END];
    bytes.seek(SeekFrom::Start(at))?;
    bytes.read_exact(&mut end)?;
    // The number of the part, which is all ones if it stands in a zip64 record.
    Ok(end.starts_with(b"PK\x05\x06") && !matches!(end[4..6], [0, 0] | [0xff, 0xff]))
}

fn starts_zip(start: &[u8]) -> bool {
    // A member, the end of an empty archive, and the two marks of one that might have been split.
    matches!(start, [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] | [b'P', b'K', 7, 8, ..])
        || start.starts_with(b"PK00PK")
}

fn starts_tar(start: &[u8]) -> bool {
    // The oldest headers have no mark, and are known by their checksum.
    let has_right_sum = |bytes| {
        let header = tar::Header::from_byte_slice(bytes);
        let mut summed = header.clone();
        summed.set_cksum();
        header.cksum().is_ok_and(|sum| summed.cksum().is_ok_and(|right| sum == right))
    };
    start.get(257..262) == Some(b"ustar") || start.get(..SIGNATURE).is_some_and(has_right_sum)
}
