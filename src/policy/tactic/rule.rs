//! A tactic as it is written: `never riichi if bad-wait and turn>12`.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::search::GOOD_WAIT;

#[derive(Debug, Clone, PartialEq)]
pub(in crate::policy) struct Tactic {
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

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Measure {
    Turn,
    Shanten,
    Wait,
    Value,
    Dora,
    Threats,
    Dealer,
    Place,
    Lead,
    HandsLeft,
}

const MEASURES: [(&str, Measure); 9] = [
    ("turn", Measure::Turn),
    ("shanten", Measure::Shanten),
    ("wait", Measure::Wait),
    ("value", Measure::Value),
    ("dora", Measure::Dora),
    ("threats", Measure::Threats),
    ("place", Measure::Place),
    ("lead", Measure::Lead),
    ("hands-left", Measure::HandsLeft),
];
const FLAGS: [(&str, Measure, RangeInclusive<i32>); 6] = [
    ("bad-wait", Measure::Wait, 0..=GOOD_WAIT as i32 - 1),
    ("good-wait", Measure::Wait, GOOD_WAIT as i32..=i32::MAX),
    ("tenpai", Measure::Shanten, 0..=0),
    ("threat", Measure::Threats, 1..=3),
    ("dealer", Measure::Dealer, 1..=1),
    ("last-hand", Measure::HandsLeft, 0..=0),
];
/// Words that only make a rule read as a sentence.
const FILLERS: [&str; 10] = ["if", "when", "and", "on", "with", "under", "as", "in", "a", "the"];

/// Lower-case words, with each comparison as one word.
fn words(text: &str) -> String {
    let mut text = text.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
    for (spoken, written) in [
        ("after turn ", "turn>"),
        ("before turn ", "turn<"),
        ("bad wait", "bad-wait"),
        ("good wait", "good-wait"),
        ("last hand", "last-hand"),
    ] {
        text = text.replace(spoken, written);
    }
    for sign in ["<", ">", "="] {
        text = text.replace(&format!(" {sign}"), sign).replace(&format!("{sign} "), sign);
    }
    text
}

fn condition(word: &str, is_negated: bool) -> Result<Condition, String> {
    let (name, comparison) = word.split_at(word.find(['<', '>', '=']).unwrap_or(word.len()));
    let unknown = |names: &[&str]| {
        format!("a rule that is understood: {name:?} is none of {}", names.join(", "))
    };
    if comparison.is_empty() {
        let flag = FLAGS.into_iter().find(|flag| flag.0 == name);
        let (_, measure, range) = flag.ok_or_else(|| unknown(&FLAGS.map(|flag| flag.0)))?;
        return Ok(Condition { measure, range, is_negated });
    }
    let measure = MEASURES.into_iter().find(|measure| measure.0 == name);
    let (_, measure) = measure.ok_or_else(|| unknown(&MEASURES.map(|measure| measure.0)))?;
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
        let text = words(text);
        let mut words = text.split(' ').peekable();
        let always = words.next_if(|&word| word == "always" || word == "never") != Some("never");
        let (always, deed) =
            match words.next() {
                Some("riichi") => (always, Deed::Riichi),
                Some("dama") => (!always, Deed::Riichi),
                Some("call") => (always, Deed::Call),
                Some("fold") => (always, Deed::Fold),
                Some("push") => (!always, Deed::Fold),
                _ => return Err(
                    "always or never, then riichi, dama, call, fold or push, then any conditions"
                        .into(),
                ),
            };
        let (mut conditions, mut is_negated) = (Vec::new(), false);
        for word in words.filter(|word| !FILLERS.contains(word)) {
            if word != "not" {
                conditions.push(condition(word, is_negated)?);
            }
            is_negated = word == "not" && !is_negated;
        }
        if is_negated {
            Err("a rule with a condition after \"not\"".into())
        } else {
            Ok(Self { always, deed, conditions })
        }
    }
}
