//! A result, ready for any of the output formats.

use std::io::{self, Write};

use console::style;
use serde_json::Value;

use super::options::Options;
use crate::cli::Outcome;
use crate::cli::ui::chart::{Chart, Series};
use crate::cli::ui::{Table, write_json_line};
use crate::stats::{ChiSquare, Interval, Rate};

pub(super) struct Report {
    pub(super) title: String,
    /// The first is the main one, which `--csv` prints.
    pub(super) tables: Vec<Table>,
    pub(super) notes: Vec<String>,
    pub(super) json: Vec<Value>,
}

impl Report {
    pub(super) fn print(&self, options: &Options) -> Outcome {
        let out = &mut io::stdout().lock();
        if options.json {
            self.json.iter().try_for_each(|object| write_json_line(out, object))?;
        } else if options.csv {
            self.tables[0].write_csv(out)?;
        } else {
            self.write_text(out)?;
        }
        Ok(())
    }

    /// Prints, and draws the chart if one was asked for. Neither is lost if the other fails.
    pub(super) fn print_and_plot(
        &self,
        options: &Options,
        chart: impl FnOnce(&str) -> Chart,
    ) -> Outcome {
        let printed = self.print(options);
        if let Some(file) = &options.plot {
            file.save(&chart(&self.title))?;
        }
        printed
    }

    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{}", style(&self.title).bold())?;
        for table in &self.tables {
            writeln!(out)?;
            table.write(out)?;
        }
        if !self.notes.is_empty() {
            writeln!(out, "\n{}", self.notes.join("\n"))?;
        }
        Ok(())
    }
}

pub(super) fn seat_verdict(test: ChiSquare) -> String {
    let verdict = if test.is_significant() { "differ" } else { "do not differ" };
    format!("Wins {verdict} by seat at the 5% level: {test}.")
}

pub(super) fn rate_series(name: impl Into<String>, rates: &[Rate]) -> Series {
    Series::values(name, values(rates)).intervals(intervals(rates))
}

pub(super) fn values(rates: &[Rate]) -> Vec<f64> {
    rates.iter().map(Rate::value).collect()
}

pub(super) fn intervals(rates: &[Rate]) -> Vec<Interval> {
    rates.iter().map(Rate::interval).collect()
}
