//! Words for what [`analysis`](crate::analysis) finds. They are in the Fluent files beside this one.

mod advice;
mod catalogue;
mod error;
mod leaks;
mod reason;
mod review;
mod score;
mod table;
mod wins;

use std::str::FromStr;

pub use catalogue::Language;
pub(crate) use catalogue::say;
#[cfg(feature = "app")]
pub(crate) use error::option_named;
#[cfg(any(feature = "app", feature = "cli", feature = "python"))]
use serde::Serialize;

use crate::analysis::{Advice, Verdict};

/// A sum of chances that is one may fall this far short by rounding.
const CERTAIN: f64 = 1.0 - 1e-6;

impl Language {
    /// What to do, by how much it wins, and why.
    pub fn advice(self, advice: &Advice) -> String {
        self.paragraph(self.advice_clauses(advice))
    }

    /// Why the best move beats the one that was played; `None` if that is the best, or unknown.
    pub fn verdict(self, verdict: &Verdict) -> Option<String> {
        Some(self.comparison(verdict.comparison.as_ref()?, verdict.best(), verdict.played()?))
    }

    /// Makes a sentence of each of `clauses`.
    fn paragraph(self, clauses: Vec<String>) -> String {
        let sentences =
            clauses.into_iter().map(|text| say!(self, "sentence", text = capitalised(&text)));
        Vec::from_iter(sentences).join(&say!(self, "between-sentences"))
    }

    /// Such as `a`, `a and b` or `a, b and c`.
    pub(crate) fn list(self, items: &[String]) -> String {
        match items {
            [first @ .., last] if !first.is_empty() => {
                say!(self, "list-and", items = self.commas(first), last = last)
            }
            _ => items.concat(),
        }
    }

    pub(crate) fn commas(self, items: &[String]) -> String {
        items.join(&say!(self, "list-comma"))
    }
}

/// From a tag or a locale, such as `ja` or `en_GB.UTF-8`.
impl FromStr for Language {
    type Err = &'static str;

    fn from_str(tag: &str) -> Result<Self, &'static str> {
        let code = tag.trim().split(['-', '_', '.']).next().unwrap_or_default();
        Self::ALL
            .into_iter()
            .find(|it| it.code().eq_ignore_ascii_case(code))
            .ok_or("expected en, ja or zh")
    }
}

/// An answer with its `reason` in words, as the JSON of the command line has it.
#[derive(Debug, Serialize)]
#[cfg(any(feature = "app", feature = "cli", feature = "python"))]
pub(crate) struct Worded<'a, T> {
    #[serde(flatten)]
    answer: &'a T,
    reason: Option<String>,
}

#[cfg(any(feature = "app", feature = "cli", feature = "python"))]
impl<'a> Worded<'a, Advice> {
    pub(crate) fn advice(language: Language, advice: &'a Advice) -> Self {
        Self { answer: advice, reason: Some(language.advice(advice)) }
    }
}

#[cfg(any(feature = "app", feature = "cli", feature = "python"))]
impl<'a> Worded<'a, Verdict> {
    pub(crate) fn verdict(language: Language, verdict: &'a Verdict) -> Self {
        Self { answer: verdict, reason: language.verdict(verdict) }
    }
}

/// The key of an enum's variant: `stem-variant-name`.
pub(crate) fn key(stem: &str, variant: impl std::fmt::Debug) -> String {
    let name = format!("{variant:?}");
    let letters = name.chars().take_while(char::is_ascii_alphabetic);
    letters.fold(stem.into(), |mut key, letter| {
        key.extend(letter.is_ascii_uppercase().then_some('-'));
        key.push(letter.to_ascii_lowercase());
        key
    })
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

pub(crate) fn percent(share: impl Into<f64>) -> String {
    percent_to(share.into(), 1)
}

/// Players read 0% as safe or dead and 100% as certain, so nothing else is rounded to those.
pub(crate) fn percent_to(share: f64, decimals: usize) -> String {
    let shown = |percent: f64| format!("{percent:.decimals$}%");
    let (rounded, step) = (shown(share * 100.0), 0.1_f64.powi(decimals as i32));
    if share > 0.0 && rounded == shown(0.0) {
        format!("<{}", shown(step))
    } else if share < CERTAIN && rounded == shown(100.0) {
        format!(">{}", shown(100.0 - step))
    } else {
        rounded
    }
}

/// Through an integer, so that a small loss does not show as `-0`.
fn whole(points: f32) -> i32 {
    points.round() as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_impossible_and_the_certain_are_shown_as_such() {
        let shares = [0.0, 1e-9, 0.0004, 0.0006, 0.256, 0.9994, 0.9996, 0.999_999_9, 1.0];
        assert_eq!(
            shares.map(percent).join(" "),
            "0.0% <0.1% <0.1% 0.1% 25.6% 99.9% >99.9% 100.0% 100.0%"
        );
        assert_eq!([0.005, 0.006, 0.996].map(|share| percent_to(share, 0)), ["<1%", "1%", ">99%"]);
    }
}
