//! A tactic as it is written: `never riichi if bad-wait and turn>12`.

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::measure::{Measure, OfMove, OfWait, flags, numbers};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Tactic {
    /// False for `never`.
    pub(super) always: bool,
    pub(super) deed: Deed,
    /// All must hold.
    pub(super) conditions: Vec<Condition>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Deed {
    Riichi,
    Call,
    Fold,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Condition {
    pub(super) measure: Measure,
    pub(super) range: RangeInclusive<i32>,
    pub(super) is_negated: bool,
}

/// Words that only make a rule read as a sentence.
const FILLERS: [&str; 12] =
    ["if", "when", "and", "on", "with", "under", "against", "as", "in", "a", "an", "the"];
const DEEDS: &str =
    "always or never, then riichi, chase, dama, call, fold or push, then any conditions";
/// The most words that a condition's name has.
const LONGEST_NAME: usize = 3;

/// Lower-case words, with each name and each comparison as one word.
fn words(text: &str) -> Vec<String> {
    let mut text = text.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
    for (spoken, written) in [
        ("after turn ", "turn>"),
        ("before turn ", "turn<"),
        ("'s ", " "),
        ("’s ", " "),
        ("%", ""),
        ("honor", "honour"),
    ] {
        text = text.replace(spoken, written);
    }
    for sign in ["<", ">", "="] {
        text = text.replace(&format!(" {sign}"), sign).replace(&format!("{sign} "), sign);
    }
    let (all, mut words) = (Vec::from_iter(text.split(' ')), Vec::new());
    let mut rest = &all[..];
    while !rest.is_empty() {
        let is_name = |&count: &usize| condition(&rest[..count].join("-"), false).is_ok();
        let count = (2..=LONGEST_NAME.min(rest.len())).rfind(is_name).unwrap_or(1);
        words.push(rest[..count].join("-"));
        rest = &rest[count..];
    }
    words
}

fn condition(word: &str, is_negated: bool) -> Result<Condition, String> {
    let (name, comparison) = word.split_at(word.find(['<', '>', '=']).unwrap_or(word.len()));
    let unknown = |names: Vec<String>| {
        format!("a rule that is understood: {name:?} is none of {}", names.join(", "))
    };
    if comparison.is_empty() {
        let plain = flags()
            .take_while(|flag| !matches!(flag.1, Measure::Move(OfMove::Ready(OfWait::Yaku(_)))));
        let names = || plain.map(|flag| flag.0).chain(["or a yaku".into()]).collect();
        let (_, measure, range) =
            flags().find(|flag| flag.0 == name).ok_or_else(|| unknown(names()))?;
        return Ok(Condition { measure, range, is_negated });
    }
    let measure = numbers().find(|measure| measure.0 == name);
    let (_, measure) = measure.ok_or_else(|| unknown(numbers().map(|it| it.0).collect()))?;
    let number = comparison.trim_start_matches(['<', '>', '=']);
    let range = match (&comparison[..comparison.len() - number.len()], number.parse::<i32>()) {
        ("<", Ok(number)) => i32::MIN..=number.saturating_sub(1),
        ("<=", Ok(number)) => i32::MIN..=number,
        ("=" | "==", Ok(number)) => number..=number,
        (">=", Ok(number)) => number..=i32::MAX,
        (">", Ok(number)) => number.saturating_add(1)..=i32::MAX,
        _ => {
            return Err(format!(
                "a rule that compares {name} with a whole number, as in {name}>=3"
            ));
        }
    };
    Ok(Condition { measure, range, is_negated })
}

/// An error says what the text must be.
impl FromStr for Tactic {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let words = words(text);
        let mut words = words.iter().map(String::as_str).peekable();
        let always = words.next_if(|&word| word == "always" || word == "never") != Some("never");
        let (mut conditions, mut is_negated) = (Vec::new(), false);
        let (always, deed) = match words.next() {
            Some("riichi") => (always, Deed::Riichi),
            Some("chase") => {
                conditions.push(condition("threat", false)?);
                (always, Deed::Riichi)
            }
            Some("dama") => (!always, Deed::Riichi),
            Some("call") => (always, Deed::Call),
            Some("fold") => (always, Deed::Fold),
            Some("push") => (!always, Deed::Fold),
            _ => return Err(DEEDS.into()),
        };
        for word in words.filter(|word| !FILLERS.contains(word)) {
            let negates = matches!(word, "not" | "no" | "without");
            if !negates {
                // As in "against a riichi": our own is never a condition.
                conditions
                    .push(condition(if word == "riichi" { "threat" } else { word }, is_negated)?);
            }
            is_negated = negates && !is_negated;
        }
        if is_negated {
            Err("a rule with a condition after \"not\"".into())
        } else {
            Ok(Self { always, deed, conditions })
        }
    }
}
