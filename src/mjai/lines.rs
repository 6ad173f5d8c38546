//! Lines of limited length, from a file, a pipe or a socket.

use std::io::{self, BufRead};

use tokio::io::{AsyncBufRead, AsyncBufReadExt};

/// The longest line or WebSocket message, in bytes. Real ones reach some tens of kilobytes.
pub(crate) const MAX_LINE: usize = 1 << 20;

/// Why a line could not be read. After any but `Io`, reading can go on with the next line.
#[derive(Debug, thiserror::Error)]
pub(crate) enum LineError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the line is longer than {MAX_LINE} bytes")]
    TooLong,
    #[error("the line is not UTF-8 text")]
    NotText,
}

/// Reads lines, skipping blank ones and trimming white space and any byte-order mark.
#[derive(Debug)]
pub(crate) struct Lines<R> {
    reader: R,
    line: Assembly,
}

#[derive(Debug, Default)]
struct Assembly {
    bytes: Vec<u8>,
    number: usize,
    /// `bytes` has been handed out.
    whole: bool,
    /// The input ended without a line break.
    cut: bool,
    /// The rest of an overlong line is still to come.
    skipping: bool,
}

impl<R> Lines<R> {
    pub(crate) fn new(reader: R) -> Self {
        Self { reader, line: Assembly::default() }
    }

    /// The number of the last line or error given, counting from 1.
    pub(crate) fn number(&self) -> usize {
        self.line.number
    }

    /// Whether the input ended in the last line given, before any line break.
    pub(crate) fn was_cut(&self) -> bool {
        self.line.cut
    }
}

impl<R: BufRead> Lines<R> {
    /// The next line, or `None` at the end.
    pub(crate) fn read(&mut self) -> Result<Option<&str>, LineError> {
        loop {
            let (used, ready) = match self.reader.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                chunk => self.line.feed(chunk?),
            };
            self.reader.consume(used);
            if ready? {
                return self.line.text();
            }
        }
    }
}

impl<R: AsyncBufRead + Unpin> Lines<R> {
    /// The next line, or `None` at the end. Nothing is lost if the future is dropped.
    pub(crate) async fn receive(&mut self) -> Result<Option<&str>, LineError> {
        loop {
            let (used, ready) = self.line.feed(self.reader.fill_buf().await?);
            self.reader.consume(used);
            if ready? {
                return self.line.text();
            }
        }
    }
}

impl Assembly {
    /// Takes bytes up to a line break: how many, and whether there is now something to report.
    fn feed(&mut self, chunk: &[u8]) -> (usize, Result<bool, LineError>) {
        if std::mem::take(&mut self.whole) {
            self.bytes.clear();
        }
        let mut rest = chunk;
        let used = rest.skip_until(b'\n').unwrap_or(chunk.len());
        let ended = chunk[..used].ends_with(b"\n");
        if self.skipping && !chunk.is_empty() {
            self.skipping = !ended;
            return (used, Ok(false));
        }
        if self.bytes.len() + used - usize::from(ended) > MAX_LINE {
            (self.whole, self.skipping) = (true, !ended);
            self.number += 1;
            return (used, Err(LineError::TooLong));
        }
        self.bytes.extend_from_slice(&chunk[..used]);
        self.cut = chunk.is_empty();
        self.whole = ended || self.cut;
        self.number += usize::from(self.whole && !self.bytes.is_empty());
        (used, Ok(self.cut || ended && !self.trimmed().is_empty()))
    }

    fn trimmed(&self) -> &[u8] {
        self.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.bytes).trim_ascii()
    }

    fn text(&self) -> Result<Option<&str>, LineError> {
        let text = str::from_utf8(self.trimmed()).map_err(|_| LineError::NotText)?;
        Ok(Some(text).filter(|text| !text.is_empty()))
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
        assert!(matches!(lines.read(), Err(LineError::TooLong)));
        assert!(matches!(lines.read(), Err(LineError::NotText)));
        assert_eq!(lines.read().unwrap(), Some("ok"));
        assert_eq!(lines.number(), 3);
    }

    #[tokio::test]
    async fn an_endless_line_is_refused_at_the_limit() {
        let mut lines = Lines::new(tokio::io::BufReader::new(tokio::io::repeat(b'x')));
        assert!(matches!(lines.receive().await, Err(LineError::TooLong)));
    }
}
