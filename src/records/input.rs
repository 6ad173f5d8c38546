//! A log's lines of text.

use std::io::{BufReader, Read};

use encoding_rs::Encoding;

use super::error::{Cause, ReadError, malformed};
use super::limits;
use super::pieces::is_filler;
use crate::lines::{LineError, Lines};
use crate::phrase::phrase;

/// The text of a log, within the limits on its size.
pub(super) struct Input<R> {
    lines: Lines<BufReader<R>>,
    /// What the text was decoded from, if not UTF-8.
    encoding: Option<&'static Encoding>,
    /// How many more bytes the file may hold.
    room: usize,
    /// Whether the first line that is not blank could start a log, once it has come.
    is_like_log: Option<bool>,
}

impl<R: Read> Input<R> {
    pub(super) fn new(text: R, encoding: Option<&'static Encoding>) -> Self {
        let lines = Lines::with_limit(BufReader::with_capacity(32 << 10, text), limits::PIECE);
        Self { lines, encoding, room: limits::FILE, is_like_log: None }
    }

    /// The number of the line last read.
    pub(super) fn line(&self) -> usize {
        self.lines.number()
    }

    /// Appends the next line to `text`, with its ending. False at the end of the file.
    pub(super) fn append_to(&mut self, text: &mut String) -> Result<bool, ReadError> {
        let line = self.line() + 1;
        let bytes = match self.lines.read_bytes() {
            Ok([]) => return Ok(false),
            Ok(bytes) if bytes.len() > self.room => return Err(limits::file_too_large().at(line)),
            Ok(bytes) if text.len() + bytes.len() <= limits::PIECE => bytes,
            Err(LineError::Io(error)) => return Err(Cause::Io(error).at(line)),
            _ => {
                let limit = limits::PIECE >> 20;
                return Err(malformed(phrase!("log-line-too-long", limit)).at(line));
            }
        };
        self.room -= bytes.len();
        let mut has_nuls = false;
        if self.is_like_log.is_none() {
            (self.is_like_log, has_nuls) = first_impression(bytes);
        }
        let valid = match str::from_utf8(bytes) {
            // A file may be cut in the middle of a character.
            Err(error) if error.error_len().is_none() => {
                str::from_utf8(&bytes[..error.valid_up_to()])
            }
            other => other,
        };
        // A decoder puts this character where it cannot go on.
        let is_sound = |valid: &&str| self.encoding.is_none() || !valid.contains('\u{fffd}');
        let valid = valid.ok().filter(is_sound).filter(|_| !has_nuls).ok_or_else(|| {
            let expected = self.encoding.map_or("UTF-8", Encoding::name);
            let example = if has_nuls { "utf-16le" } else { "shift_jis" };
            Cause::NotText { expected, example, is_like_log: self.is_like_log == Some(true) }
                .at(line)
        })?;
        text.push_str(valid);
        Ok(true)
    }
}

/// Whether a line could start a log, unless it is blank, and whether it has NULs among its text as
/// UTF-16 does. This only words an error, and keeps a folder's pictures from being one.
fn first_impression(line: &[u8]) -> (Option<bool>, bool) {
    let start = line.iter().position(|&byte| !byte.is_ascii_whitespace() && byte != 0);
    let Some(start) = start.map(|at| String::from_utf8_lossy(&line[at..line.len().min(at + 24)]))
    else {
        return (None, false);
    };
    let has_nuls = start.as_bytes().get(1) == Some(&0);
    let plain = start.replace(is_filler, "");
    let is_like_log = ["{", "[", "<mjlog", "<?xml", "<-", "->", "=====", "http"]
        .iter()
        .any(|it| plain.starts_with(it));
    (Some(is_like_log), has_nuls)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use flate2::{Compression, write::GzEncoder};

    use super::*;
    use crate::records::plain_text;

    #[test]
    fn the_size_limit_counts_bytes_after_decompression() {
        let mut zipped = GzEncoder::new(Vec::new(), Compression::default());
        zipped.write_all(&[b'\n'; 1000]).unwrap();
        let zipped = zipped.finish().unwrap();
        let text_within = |room| {
            let mut input = Input { room, ..Input::new(plain_text(&zipped[..], None), None) };
            let mut text = String::new();
            while input.append_to(&mut text)? {}
            Ok::<_, ReadError>(text)
        };
        assert_eq!(text_within(1000).unwrap().len(), 1000);
        assert!(text_within(999).unwrap_err().to_string().contains("holds more than"));
    }
}
