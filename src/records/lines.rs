//! From bytes, however they were saved, to lines of text.

use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};

use flate2::read::MultiGzDecoder;

use super::error::{Cause, ReadError, malformed};
use super::limits;

pub(super) type Bytes = Box<dyn Read + Send>;

/// The lines of a log, unzipped and in UTF-8.
pub(super) struct Lines {
    input: io::Take<BufReader<Bytes>>,
    bytes: Vec<u8>,
    /// The number of the line last read.
    pub(super) number: usize,
    /// The first line that was not valid text, until someone reports it.
    pub(super) garbled: Option<usize>,
}

impl Lines {
    pub(super) fn new(input: Bytes) -> io::Result<Self> {
        Self::with_limit(input, limits::FILE)
    }

    fn with_limit(input: Bytes, limit: u64) -> io::Result<Self> {
        let input = BufReader::with_capacity(32 << 10, plain_text(input)?).take(limit + 1);
        Ok(Self { input, bytes: Vec::new(), number: 0, garbled: None })
    }

    /// Appends the next line to `text`, with its ending. False at the end of the file.
    pub(super) fn append_to(&mut self, text: &mut String) -> Result<bool, ReadError> {
        self.bytes.clear();
        let room = limits::PIECE.saturating_sub(text.len());
        let read = (&mut self.input).take(room as u64 + 1).read_until(b'\n', &mut self.bytes);
        let line = self.number + 1;
        match read.map_err(|error| Cause::Io(error).at(line))? {
            0 => return Ok(false),
            _ if self.input.limit() == 0 => {
                let limit = limits::FILE >> 30;
                return Err(malformed(format!("the file holds more than {limit} GiB")).at(line));
            }
            length if length > room => {
                let limit = limits::PIECE >> 20;
                return Err(malformed(format!("a line or value is over {limit} MiB")).at(line));
            }
            _ => self.number = line,
        }
        match str::from_utf8(&self.bytes) {
            Ok(valid) => text.push_str(valid),
            Err(error) => {
                // A file may be cut in the middle of a character.
                self.garbled = self.garbled.or(error.error_len().map(|_| line));
                text.push_str(&String::from_utf8_lossy(&self.bytes));
            }
        }
        Ok(true)
    }
}

/// `input` unzipped and in UTF-8.
pub(crate) fn plain_text(input: Bytes) -> io::Result<Bytes> {
    let (mut start, mut input) = peek(input)?;
    if start == [0x1f, 0x8b] {
        (start, input) = peek(Box::new(UntilCut(MultiGzDecoder::new(input))))?;
    }
    // Every format starts with ASCII, which gives UTF-16 away even without its mark.
    Ok(match start[..] {
        [0xff, 0xfe] | [1..0x80, 0] => Utf16::decoding(input, u16::from_le_bytes),
        [0xfe, 0xff] | [0, 1..0x80] => Utf16::decoding(input, u16::from_be_bytes),
        _ => input,
    })
}

/// Whether `c` is white space, or a mark that editors and shells leave in files.
pub(super) fn is_filler(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\0' | '\x1a')
}

/// The first two bytes, and the whole input again.
fn peek(mut input: Bytes) -> io::Result<(Vec<u8>, Bytes)> {
    let mut start = Vec::new();
    (&mut input).take(2).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(input))))
}

/// Ends where a compressed stream was cut off, so that what came before is still read.
struct UntilCut<R>(R);

impl<R: Read> Read for UntilCut<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.0.read(buffer) {
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => Ok(0),
            other => other,
        }
    }
}

/// UTF-16, read as UTF-8.
struct Utf16 {
    input: Bytes,
    unit: fn([u8; 2]) -> u16,
    decoded: Cursor<Vec<u8>>,
}

impl Utf16 {
    fn decoding(input: Bytes, unit: fn([u8; 2]) -> u16) -> Bytes {
        Box::new(Self { input, unit, decoded: Cursor::default() })
    }

    fn units(&mut self, count: u64) -> io::Result<Vec<u16>> {
        let mut bytes = Vec::new();
        (&mut self.input).take(2 * count).read_to_end(&mut bytes)?;
        Ok(bytes.as_chunks().0.iter().map(|&pair| (self.unit)(pair)).collect())
    }
}

impl Read for Utf16 {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.decoded.fill_buf()?.is_empty() {
            let mut units = self.units(4096)?;
            let ends_in_half_a_pair = matches!(units.last(), Some(0xd800..0xdc00));
            if ends_in_half_a_pair {
                units.extend(self.units(1)?);
            }
            self.decoded = Cursor::new(String::from_utf16_lossy(&units).into_bytes());
        }
        self.decoded.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use flate2::{Compression, write::GzEncoder};

    use super::*;

    fn text_of(bytes: Vec<u8>, limit: u64) -> Result<String, ReadError> {
        let mut lines = Lines::with_limit(Box::new(Cursor::new(bytes)), limit).unwrap();
        let mut text = String::new();
        while lines.append_to(&mut text)? {}
        Ok(text)
    }

    #[test]
    fn utf16_pairs_survive_the_edge_of_a_chunk() {
        let text = format!("{{{}", "🀄".repeat(5000));
        for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes = text.encode_utf16().flat_map(bytes_of).collect();
            assert_eq!(text_of(bytes, limits::FILE).unwrap(), text);
        }
    }

    #[test]
    fn the_size_limit_counts_bytes_after_decompression() {
        let mut zipped = GzEncoder::new(Vec::new(), Compression::default());
        zipped.write_all(&[b'\n'; 1000]).unwrap();
        let zipped = zipped.finish().unwrap();
        assert_eq!(text_of(zipped.clone(), 1000).unwrap().len(), 1000);
        assert!(text_of(zipped, 999).unwrap_err().to_string().contains("holds more than"));
    }
}
