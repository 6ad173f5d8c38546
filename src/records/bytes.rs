//! From a file's bytes, however they were saved, to plain UTF-8.

use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};

use encoding_rs::Encoding;
use flate2::bufread::GzDecoder;

use crate::text;

const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];

/// What other containers start with, and what they are called.
const CONTAINERS: [(&[u8], &str); 7] = [
    (b"PK\x03\x04", "packed-zip"),
    (b"\x28\xb5\x2f\xfd", "packed-zstd"),
    (b"\xfd7zXZ\0", "packed-xz"),
    (b"BZh", "packed-bzip2"),
    (b"7z\xbc\xaf\x27\x1c", "packed-7z"),
    (b"Rar!\x1a\x07", "packed-rar"),
    (b"SQLite format 3\0", "packed-sqlite"),
];

/// What to call a file that starts so, if it holds other files.
pub(super) fn container(start: &[u8]) -> Option<&'static str> {
    CONTAINERS.into_iter().find(|(magic, _)| start.starts_with(magic)).map(|(_, name)| name)
}

/// `bytes` unzipped and in UTF-8.
#[cfg(feature = "cli")]
pub(crate) fn plain_text(bytes: impl Read, encoding: Option<&'static Encoding>) -> impl Read {
    text_in(UntilCut(gunzipped(bytes)), encoding)
}

/// In UTF-8, with every line ending in a line feed alone.
pub(super) fn text_in(bytes: impl Read, encoding: Option<&'static Encoding>) -> impl Read {
    LineFeeds { text: text::decoded_from(bytes, encoding), after_return: false }
}

/// A stream whose start has been looked at, and is still to be read.
pub(crate) struct Peeked<R> {
    start: Cursor<Vec<u8>>,
    /// What cut the start short.
    error: Option<io::Error>,
    rest: R,
}

impl<R: Read> Peeked<R> {
    pub(crate) fn new(mut rest: R, length: usize) -> Self {
        let mut start = Vec::with_capacity(length);
        let error = (&mut rest).take(length as u64).read_to_end(&mut start).err();
        Self { start: Cursor::new(start), error, rest }
    }

    pub(crate) fn start(&self) -> &[u8] {
        self.start.get_ref()
    }
}

impl<R: Read> Read for Peeked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.start.read(buffer)? {
            0 => self.error.take().map_or_else(|| self.rest.read(buffer), Err),
            read => Ok(read),
        }
    }
}

/// `bytes` as they are, or decompressed if they are gzip.
pub(crate) fn gunzipped<R: Read>(bytes: R) -> Gunzipped<Peeked<R>> {
    let bytes = Peeked::new(bytes, GZIP_MAGIC.len());
    if bytes.start() != GZIP_MAGIC {
        return Gunzipped::Plain(bytes);
    }
    Gunzipped::Member(Some(Box::new(GzDecoder::new(BufReader::with_capacity(32 << 10, bytes)))))
}

pub(crate) enum Gunzipped<R> {
    Plain(R),
    /// None after the last one.
    Member(Option<Box<GzDecoder<BufReader<R>>>>),
}

impl<R: Read> Read for Gunzipped<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let member = match self {
            Self::Plain(bytes) => return bytes.read(buffer),
            Self::Member(member) => member,
        };
        while let Some(decoder) = member.as_mut().filter(|_| !buffer.is_empty()) {
            if let read @ 1.. = decoder.read(buffer)? {
                return Ok(read);
            }
            // `MultiGzDecoder` refuses the zeros that pad a file to a block, which gzip allows.
            let is_last = skip_zeros(decoder.get_mut())?;
            let next = member.take().filter(|_| !is_last);
            *member = next.map(|done| Box::new(GzDecoder::new(done.into_inner())));
        }
        Ok(0)
    }
}

/// True if nothing follows them.
fn skip_zeros(bytes: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let buffer = bytes.fill_buf()?;
        match buffer.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(buffer.is_empty()),
            zeros => bytes.consume(zeros),
        }
    }
}

/// Ends where a compressed stream was cut off, so that what came before is still read.
pub(super) struct UntilCut<R>(pub(super) R);

impl<R: Read> Read for UntilCut<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.0.read(buffer) {
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => Ok(0),
            other => other,
        }
    }
}

/// Turns CRLF and a lone CR into LF. It never looks ahead, so a line from a pipe is not held back.
struct LineFeeds<R> {
    text: R,
    after_return: bool,
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let read = self.text.read(buffer)?;
            if read == 0 || !self.after_return && memchr::memchr(b'\r', &buffer[..read]).is_none() {
                return Ok(read);
            }
            let mut kept = 0;
            for at in 0..read {
                let byte = buffer[at];
                if !(std::mem::replace(&mut self.after_return, byte == b'\r') && byte == b'\n') {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
            }
            if kept > 0 {
                return Ok(kept);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_ending_is_one_line_feed_wherever_the_bytes_are_split() {
        let text = b"a\r\nb\rc\n\r\rd\r";
        for split in 0..text.len() {
            let parts = text[..split].chain(&text[split..]);
            assert_eq!(io::read_to_string(plain_text(parts, None)).unwrap(), "a\nb\nc\n\n\nd\n");
        }
    }

    #[test]
    fn utf16_pairs_survive_the_edge_of_a_chunk() {
        let text = format!("{{{}", "🀄".repeat(5000));
        for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<_> =
                format!("\u{feff}{text}").encode_utf16().flat_map(bytes_of).collect();
            assert_eq!(io::read_to_string(plain_text(&bytes[..], None)).unwrap(), text);
        }
    }
}
