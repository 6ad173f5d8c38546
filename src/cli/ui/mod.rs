//! Presentation that the commands share.

pub(crate) mod chart;
mod decision;
mod progress;
mod results;
mod table;

use std::io::{self, Write};

use console::measure_text_width;
pub(crate) use decision::decision_table;
pub(crate) use progress::progress_bar;
pub(crate) use results::Results;
pub(crate) use table::{Cell, Table};

/// Such as `1 game` or `2,000 games`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", indicatif::HumanCount(count), if count == 1 { "" } else { "s" })
}

/// Breaks `text`, which starts in column `indent`, between words or after full-width punctuation.
pub(crate) fn wrapped(text: &str, indent: usize) -> String {
    const WIDTH: usize = 96;
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_inclusive([' ', '、', '。', '，', '；', '：']) {
        let fits = |line: &str| {
            indent + measure_text_width(line) + measure_text_width(word.trim_end()) <= WIDTH
        };
        match lines.last_mut() {
            Some(line) if fits(line) => *line += word,
            _ => lines.push(word.to_owned()),
        }
    }
    Vec::from_iter(lines.iter().map(|line| line.trim_end())).join(&format!("\n{:indent$}", ""))
}

/// Writes `value` as one line of JSON. A closed pipe comes back as the plain I/O error.
pub(crate) fn write_json_line(
    out: &mut impl Write,
    value: &impl serde::Serialize,
) -> io::Result<()> {
    let mut line = Vec::new();
    value.serialize(&mut serde_json::Serializer::with_formatter(
        &mut line,
        crate::exact::Formatter,
    ))?;
    line.push(b'\n');
    out.write_all(&line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_closed_pipe_keeps_its_kind() {
        struct Closed;
        impl Write for Closed {
            fn write(&mut self, _: &[u8]) -> io::Result<usize> {
                Err(io::ErrorKind::BrokenPipe.into())
            }
            fn flush(&mut self) -> io::Result<()> {
                Ok(())
            }
        }
        let table = Table::new(["seat"]);
        for result in [write_json_line(&mut Closed, &1), table.write_csv(&mut Closed)] {
            assert_eq!(result.unwrap_err().kind(), io::ErrorKind::BrokenPipe);
        }
    }
}
