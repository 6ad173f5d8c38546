//! Answering one line of a batch.

use std::io::{self, Write};

use anyhow::{Context, anyhow};
use clap::{Args, FromArgMatches};

use super::query::Query;
use crate::cli::ui::write_json_line;
use crate::search::Analyser;
use crate::text::Safe;
use crate::tiles::Melded;

/// A line's number, and its text or why it has none.
pub(super) type Line = (usize, anyhow::Result<String>);

pub(super) struct Worker {
    parser: clap::Command,
    analyser: Analyser,
}

impl Worker {
    pub(super) fn new() -> Self {
        let parser = clap::Command::new("discard").no_binary_name(true).disable_help_flag(true);
        Self { parser: Query::augment_args(parser), analyser: Analyser::default() }
    }

    /// What to print for a line, and whether that is an error.
    pub(super) fn answer(
        &mut self,
        (number, text): Line,
        defaults: &Query,
    ) -> io::Result<(Vec<u8>, bool)> {
        let query = text.and_then(|text| self.parse(&text));
        let json = defaults.json || query.as_ref().is_ok_and(|query| query.json);
        let language =
            query.as_ref().map_or(defaults.language, |query| query.language.or(defaults.language));
        let advice = query.and_then(|query| query.answer(defaults, false, &mut self.analyser));
        let mut out = Vec::new();
        match &advice {
            Ok(advice) => super::write(advice, json, language.get(), &mut out)?,
            Err(error) if json => {
                let fault = serde_json::json!({ "line": number, "error": format!("{error:#}") });
                write_json_line(&mut out, &fault)?;
            }
            Err(error) => writeln!(out, "error on line {number}: {error:#}")?,
        }
        if !json {
            writeln!(out)?;
        }
        Ok((out, advice.is_err()))
    }

    fn parse(&mut self, text: &str) -> anyhow::Result<Query> {
        let words =
            shlex::split(&with_divider_quoted(text)).context("a quotation mark is not closed")?;
        let matches = self.parser.try_get_matches_from_mut(words);
        matches.and_then(|matches| Query::from_arg_matches(&matches)).map_err(|error| {
            // The rest of clap's message is usage, which is of no help inside a batch.
            let message = error.to_string();
            let cause = message.trim_start_matches("error: ").split("\n\n").next().unwrap_or("");
            anyhow!("{}", Safe(cause.split_whitespace().collect::<Vec<_>>().join(" ")))
        })
    }
}

/// To a shell `#` starts a comment, which would drop the melds of `234m567p3478s1z # 777z`.
fn with_divider_quoted(line: &str) -> String {
    let hand = line.split(" --").next().unwrap_or_default();
    if hand.contains(" #") && Melded::parse(hand).is_ok() && !hand.contains(['\'', '"']) {
        line.replacen(" #", r" \#", 1)
    } else {
        line.to_owned()
    }
}
