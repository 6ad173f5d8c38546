//! Tables, for a terminal or as CSV.

use std::io::{self, Write};

use console::{Alignment, Style, measure_text_width, pad_str};

use crate::locale::percent_to;
use crate::stats::Interval;
#[cfg(feature = "sims")]
use crate::stats::Rate;
use crate::text::Safe;

/// One value in a [`Table`]. Strings and integers convert with `into`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cell {
    text: String,
    /// What CSV holds in place of the rounded text.
    number: Option<String>,
    /// CSV gives its ends two more columns.
    interval: Option<Interval>,
    style: Style,
}

impl Cell {
    /// A number that a terminal shows as `text`.
    pub(crate) fn number(value: f64, text: impl Into<String>) -> Self {
        Self { text: text.into(), number: Some(value.to_string()), ..Self::default() }
    }

    pub(crate) fn fixed(value: f64, decimals: usize) -> Self {
        // What rounds to zero has no sign.
        let is_zero = value.abs() < 0.5 / 10_f64.powi(decimals as i32);
        Self::number(value, format!("{:.decimals$}", if is_zero { 0.0 } else { value }))
    }

    /// A share of 1, shown as a percentage.
    pub(crate) fn percent(share: f64, decimals: usize) -> Self {
        Self::number(share, percent_to(share, decimals))
    }

    /// A rate as a percentage, with its 95% margin.
    #[cfg(feature = "sims")]
    pub(crate) fn rate(rate: Rate, decimals: usize) -> Self {
        Self::percent_within(rate.value(), Some(rate.interval()), decimals)
    }

    /// A share of 1 as a percentage, with the margin of its interval if it has one.
    pub(crate) fn percent_within(share: f64, interval: Option<Interval>, decimals: usize) -> Self {
        let margin = margin(share, interval, 100.0, decimals);
        let cell = Self::percent(share, decimals);
        Self { text: cell.text + &margin, interval, ..cell }
    }

    /// A number with the margin of its interval if it has one.
    pub(crate) fn within(value: f64, interval: Option<Interval>, decimals: usize) -> Self {
        let margin = margin(value, interval, 1.0, decimals);
        let cell = Self::fixed(value, decimals);
        Self { text: cell.text + &margin, interval, ..cell }
    }

    /// Colours the cell, if stdout is a terminal and `NO_COLOR` is not set.
    pub(crate) fn styled(self, style: Style) -> Self {
        Self { style, ..self }
    }

    fn shown(&self) -> String {
        Safe(&self.text).to_string()
    }

    fn csv_field(&self) -> String {
        if let Some(number) = &self.number {
            return number.clone();
        }
        // A leading apostrophe stops a spreadsheet from running the text as a formula.
        let text = self.shown();
        if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
    }
}

/// The distance to the farther end of the interval, as " ±0.12".
fn margin(value: f64, interval: Option<Interval>, scale: f64, decimals: usize) -> String {
    interval.map_or_else(String::new, |Interval { low, high }| {
        format!(" ±{:.decimals$}", (value - low).max(high - value) * scale)
    })
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

macro_rules! integer_cells {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Cell {
            fn from(value: $integer) -> Self {
                Self { number: Some(value.to_string()), ..value.to_string().into() }
            }
        }
    )*};
}
integer_cells!(u8, u16, u32, u64, usize, i8, i16, i32, i64);

/// Rows under a header. Columns that hold a number align right, and untrusted text is safe in any
/// cell.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    /// The header comes first.
    rows: Vec<Vec<Cell>>,
}

impl Table {
    pub(crate) fn new(header: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let heading = |name: String| Cell::from(name).styled(Style::new().bold());
        Self { rows: vec![header.into_iter().map(Into::into).map(heading).collect()] }
    }

    /// Adds a row. A short one is filled with blanks.
    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let mut row: Vec<Cell> = cells.into_iter().collect();
        assert!(row.len() <= self.columns(), "more cells than headings");
        row.resize(self.columns(), Cell::default());
        self.rows.push(row);
    }

    pub(crate) fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let layout: Vec<_> = (0..self.columns()).map(|column| self.layout(column)).collect();
        for row in &self.rows {
            let cells = row.iter().zip(&layout).map(|(cell, &(width, alignment))| {
                let text = cell.style.apply_to(cell.shown()).to_string();
                pad_str(&text, width, alignment, None).into_owned()
            });
            writeln!(out, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
        }
        Ok(())
    }

    /// Writes CSV, with numbers at full precision and percentages as shares of 1.
    pub(crate) fn write_csv(&self, out: &mut impl Write) -> io::Result<()> {
        // Through a buffer, because the CSV writer would wrap a closed pipe in its own error.
        let mut csv = csv::Writer::from_writer(Vec::new());
        let has_intervals: Vec<bool> = (0..self.columns())
            .map(|column| self.rows.iter().any(|row| row[column].interval.is_some()))
            .collect();
        for (index, row) in self.rows.iter().enumerate() {
            for (cell, &has_intervals) in row.iter().zip(&has_intervals) {
                let field = cell.csv_field();
                csv.write_field(&field)?;
                let ends = match cell.interval {
                    _ if !has_intervals => continue,
                    Some(interval) => [interval.low, interval.high].map(|end| end.to_string()),
                    None if index == 0 => ["low", "high"].map(|end| format!("{field} {end}")),
                    None => Default::default(),
                };
                ends.iter().try_for_each(|end| csv.write_field(end))?;
            }
            csv.write_record(None::<&str>)?;
        }
        csv.flush()?;
        out.write_all(csv.get_ref())
    }

    fn columns(&self) -> usize {
        self.rows[0].len()
    }

    fn layout(&self, column: usize) -> (usize, Alignment) {
        let cells = || self.rows.iter().map(|row| &row[column]);
        let width = cells().map(|cell| measure_text_width(&cell.shown())).max().unwrap_or(0);
        let numeric = cells().any(|cell| cell.number.is_some());
        (width, if numeric { Alignment::Right } else { Alignment::Left })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Table {
        let mut table = Table::new(["name", "points", "wins"]);
        table.row(["東家".into(), (-1500).into(), Cell::percent(0.256_25, 1)]);
        table.row(["=1,\x1b".into(), 8.into()]);
        table
    }

    #[test]
    fn columns_align_by_display_width() {
        let mut out = Vec::new();
        sample().write(&mut out).unwrap();
        let expected = "name       points   wins\n東家        -1500  25.6%\n=1,\\u{1b}       8\n";
        assert_eq!(console::strip_ansi_codes(str::from_utf8(&out).unwrap()), expected);
    }

    #[test]
    fn an_interval_is_a_margin_on_screen_and_two_columns_in_csv() {
        let mut table = Table::new(["wins", "seat"]);
        let interval = Interval { low: 0.2, high: 0.28 };
        table.row([Cell::percent_within(0.25, Some(interval), 1), 0.into()]);
        table.row([Cell::percent_within(0.5, None, 1), 1.into()]);
        let (mut text, mut csv) = (Vec::new(), Vec::new());
        table.write(&mut text).unwrap();
        table.write_csv(&mut csv).unwrap();
        assert!(str::from_utf8(&text).unwrap().contains("25.0% ±5.0"));
        assert_eq!(csv, b"wins,wins low,wins high,seat\n0.25,0.2,0.28,0\n0.5,,,1\n");
    }

    #[test]
    fn csv_keeps_numbers_whole_and_text_inert() {
        let mut out = Vec::new();
        sample().write_csv(&mut out).unwrap();
        let expected = "name,points,wins\n東家,-1500,0.25625\n\"'=1,\\u{1b}\",8,\n";
        assert_eq!(str::from_utf8(&out).unwrap(), expected);
    }
}
