//! Many hands, a line each: analysed on all cores and answered in order.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;
use std::sync::mpsc;
use std::thread;

use anyhow::{Context, anyhow};
use clap::{Args, FromArgMatches};
use rayon::prelude::*;

use super::query::Query;
use super::report::Report;
use crate::cli::ui::write_json_line;
use crate::cli::{Failure, Outcome};
use crate::mjai::{LineError, Lines};
use crate::records::plain_text;
use crate::search::Analyser;
use crate::text::Safe;

/// The most lines in hand at once.
const CHUNK: usize = 512;
/// In bytes. A hand with every other tile seen takes under a quarter of this.
const LONGEST_LINE: usize = 4096;

/// A line's number, and its text or why it has none.
type Line = (usize, anyhow::Result<String>);

pub(super) fn run(path: &Path, defaults: &Query) -> Outcome {
    let cannot_read = |error| {
        Failure::bad_input(
            anyhow::Error::new(error).context(format!("cannot read {}", Safe(path.display()))),
        )
    };
    let input: Box<dyn Read + Send> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).map_err(cannot_read)?)
    };
    // Reading apart lets us answer whatever has come, so a program may ask one hand at a time.
    let (sender, receiver) = mpsc::sync_channel(CHUNK);
    let reader = thread::spawn(move || read(input, &sender));

    let out = &mut io::stdout().lock();
    let (mut lines, mut faults) = (0, 0);
    while let Ok(first) = receiver.recv() {
        let chunk: Vec<Line> = [first].into_iter().chain(receiver.try_iter()).take(CHUNK).collect();
        let answers = chunk
            .into_par_iter()
            .map_init(Worker::new, |worker, line| worker.answer(line, defaults));
        for (text, is_fault) in answers.collect::<io::Result<Vec<_>>>()? {
            out.write_all(&text)?;
            lines += 1;
            faults += usize::from(is_fault);
        }
        out.flush()?;
    }
    reader.join().map_err(|_| anyhow!("the reader stopped"))?.map_err(cannot_read)?;
    match faults {
        0 => Ok(()),
        _ => Err(Failure::bad_input(anyhow!("{faults} of {lines} lines could not be analysed"))),
    }
}

fn read(input: Box<dyn Read + Send>, sender: &mpsc::SyncSender<Line>) -> io::Result<()> {
    let mut lines = Lines::new(BufReader::new(plain_text(input)?));
    let too_long = || anyhow!("the line is longer than {LONGEST_LINE} bytes");
    loop {
        let text = match lines.read() {
            Ok(None) => return Ok(()),
            Ok(Some(text)) if text.starts_with('#') => continue,
            Ok(Some(text)) if text.len() <= LONGEST_LINE => Ok(text.to_owned()),
            Ok(Some(_)) | Err(LineError::TooLong) => Err(too_long()),
            Err(LineError::Io(error)) => return Err(error),
            Err(error) => Err(error.into()),
        };
        if sender.send((lines.number(), text)).is_err() {
            return Ok(());
        }
    }
}

struct Worker {
    parser: clap::Command,
    analyser: Analyser,
}

impl Worker {
    fn new() -> Self {
        let parser = clap::Command::new("discard").no_binary_name(true).disable_help_flag(true);
        Self { parser: Query::augment_args(parser), analyser: Analyser::default() }
    }

    /// What to print for a line, and whether that is an error.
    fn answer(&mut self, (number, text): Line, defaults: &Query) -> io::Result<(Vec<u8>, bool)> {
        let query = text.and_then(|text| self.parse(&text)).map(|query| query.or(defaults));
        let json = query.as_ref().map_or(defaults.json, |query| query.json);
        let report = query.and_then(|query| Ok(Report::of(query.job()?, &mut self.analyser)?));
        let mut out = Vec::new();
        match &report {
            Ok(report) => super::write(report, json, &mut out)?,
            Err(error) if json => {
                let fault = serde_json::json!({ "line": number, "error": format!("{error:#}") });
                write_json_line(&mut out, &fault)?;
            }
            Err(error) => writeln!(out, "error on line {number}: {error:#}")?,
        }
        if !json {
            writeln!(out)?;
        }
        Ok((out, report.is_err()))
    }

    fn parse(&mut self, text: &str) -> anyhow::Result<Query> {
        let words = shlex::split(text).context("a quotation mark is not closed")?;
        let matches = self.parser.try_get_matches_from_mut(words);
        matches.and_then(|matches| Query::from_arg_matches(&matches)).map_err(|error| {
            // The rest of clap's message is usage, which is of no help inside a batch.
            let message = error.to_string();
            let cause = message.trim_start_matches("error: ").split("\n\n").next().unwrap_or("");
            anyhow!("{}", Safe(cause.split_whitespace().collect::<Vec<_>>().join(" ")))
        })
    }
}
