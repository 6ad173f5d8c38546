//! Lines of limited length, from a file, a pipe or a socket.

#[cfg(feature = "net")]
mod receive;

use std::io::{self, BufRead, Read};
use std::mem;

#[cfg(feature = "net")]
use crate::text;

/// The longest line or WebSocket message, in bytes. Real ones reach some tens of kilobytes.
#[cfg(feature = "net")]
pub(crate) const MAX_LINE: usize = 1 << 20;

/// Why a line could not be read. After any but `Io`, reading can go on with the next line.
#[derive(Debug, thiserror::Error)]
pub(crate) enum LineError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the line is longer than {0} bytes")]
    TooLong(usize),
    #[error("the line is not UTF-8 text")]
    #[cfg_attr(not(feature = "net"), expect(dead_code))]
    NotText,
}

/// Reads lines, and never holds more than one of the longest allowed.
#[derive(Debug)]
pub(crate) struct Lines<R> {
    reader: R,
    /// In bytes, without the line feed.
    limit: usize,
    bytes: Vec<u8>,
    number: usize,
    /// `bytes` is not the start of a line whose reading was interrupted.
    whole: bool,
    /// The rest of an overlong line is still to come.
    skipping: bool,
}

impl<R> Lines<R> {
    #[cfg(feature = "net")]
    pub(crate) fn new(reader: R) -> Self {
        Self::with_limit(reader, MAX_LINE)
    }

    pub(crate) fn with_limit(reader: R, limit: usize) -> Self {
        Self { reader, limit, bytes: Vec::new(), number: 0, whole: false, skipping: false }
    }

    /// The number of the last line or error given, counting from 1.
    pub(crate) fn number(&self) -> usize {
        self.number
    }

    /// Whether the input ended in the last line given, before any line break.
    #[cfg(feature = "net")]
    pub(crate) fn was_cut(&self) -> bool {
        !self.skipping && !self.bytes.ends_with(b"\n")
    }

    /// Comes before each read, and says how many bytes it may take.
    fn make_room(&mut self) -> u64 {
        if mem::take(&mut self.whole) {
            self.bytes.clear();
        }
        (self.limit + 1 - self.bytes.len()) as u64
    }

    /// Comes after each read. False if that was only more of an overlong line.
    fn count_line(&mut self) -> Result<bool, LineError> {
        self.whole = true;
        let overlong = self.bytes.len() > self.limit && !self.bytes.ends_with(b"\n");
        if mem::replace(&mut self.skipping, overlong) {
            return Ok(false);
        }
        self.number += usize::from(!self.bytes.is_empty());
        if overlong { Err(LineError::TooLong(self.limit)) } else { Ok(true) }
    }

    #[cfg(feature = "net")]
    fn text(&self) -> Result<Option<&str>, LineError> {
        let line = str::from_utf8(&self.bytes).map_err(|_| LineError::NotText)?;
        Ok(Some(text::trim(line)).filter(|line| !line.is_empty()))
    }

    #[cfg(feature = "net")]
    fn is_blank(&self) -> bool {
        !self.was_cut() && matches!(self.text(), Ok(None))
    }
}

impl<R: BufRead> Lines<R> {
    /// The next line as it is, with its ending. It is empty only at the end.
    pub(crate) fn read_bytes(&mut self) -> Result<&[u8], LineError> {
        loop {
            let room = self.make_room();
            (&mut self.reader).take(room).read_until(b'\n', &mut self.bytes)?;
            if self.count_line()? {
                return Ok(&self.bytes);
            }
        }
    }

    /// The next line that is not blank, trimmed, or `None` at the end.
    #[cfg(feature = "cli")]
    pub(crate) fn read(&mut self) -> Result<Option<&str>, LineError> {
        loop {
            self.read_bytes()?;
            if !self.is_blank() {
                return self.text();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_trimmed_and_numbered_however_the_bytes_arrive() {
        for size in [1, 2, 64] {
            let input = "\u{feff}a\r\n\n  \r\n東b\nc".as_bytes();
            let mut lines = Lines::new(io::BufReader::with_capacity(size, input));
            for (text, number, cut) in [("a", 1, false), ("東b", 4, false), ("c", 5, true)] {
                assert_eq!(lines.read().unwrap(), Some(text));
                assert_eq!((lines.number(), lines.was_cut()), (number, cut));
            }
            assert_eq!(lines.read().unwrap(), None);
        }
    }

    #[test]
    fn a_bad_line_is_refused_and_the_next_one_read() {
        let input = [&vec![b'x'; 3 * MAX_LINE][..], b"\n\xff\nok\n"].concat();
        let mut lines = Lines::new(io::BufReader::new(&input[..]));
        assert!(matches!(lines.read(), Err(LineError::TooLong(MAX_LINE))));
        assert!(matches!(lines.read(), Err(LineError::NotText)));
        assert_eq!(lines.read().unwrap(), Some("ok"));
        assert_eq!(lines.number(), 3);
    }
}
