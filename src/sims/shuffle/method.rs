//! Sequences of shuffles, written as `cut+deal:10+cut`.

use std::fmt;
use std::str::FromStr;

use super::Step;
use crate::text::Safe;

const MAX_STEPS: usize = 100;
const MAX_COUNT: usize = 1000;

#[derive(Clone, Debug)]
pub(crate) struct Method {
    name: String,
    steps: Vec<Step>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum MethodError {
    #[error(
        "'{}' is not one of sorted, uniform, cut, hindu, deal, plain-deal, faro, in-faro, wash \
         and riffle",
        Safe(.0)
    )]
    Unknown(String),
    #[error("the number in '{}' must be from 1 to {MAX_COUNT}", Safe(.0))]
    Count(String),
    #[error("{0} takes no number")]
    NoCount(String),
    #[error("{0} needs a number of piles, as in {0}:5")]
    NoPiles(String),
    #[error("a method has at most {MAX_STEPS} steps")]
    TooLong,
    #[error("cut:{depth} needs a deck of more than {depth} cards")]
    CutTooDeep { depth: usize },
}

impl Method {
    /// The ten rows of the study's picture. The fixed cut shrinks to fit a tiny deck.
    pub(crate) fn study_rows(cards: usize) -> Vec<Self> {
        let rows = format!(
            "sorted cut:{} uniform deal:5 deal:10 hindu:3 hindu:10 hindu:20 cut+deal:10+cut \
             cut+hindu:20+cut",
            10.min(cards / 2)
        );
        rows.split(' ').map(|row| row.parse().expect("the rows are well formed")).collect()
    }

    pub(crate) fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub(crate) fn check_deck(&self, cards: usize) -> Result<(), MethodError> {
        self.steps.iter().try_for_each(|&step| match step {
            Step::Cut(Some(depth)) if depth >= cards => Err(MethodError::CutTooDeep { depth }),
            _ => Ok(()),
        })
    }

    /// The study's one bug: a hindu shuffle between two cuts always does ten passes.
    pub(crate) fn ignore_passes_between_cuts(&mut self) {
        if let [Step::Cut(None), Step::Hindu { passes }, Step::Cut(None)] = &mut self.steps[..] {
            *passes = 10;
        }
    }
}

impl FromStr for Method {
    type Err = MethodError;

    fn from_str(text: &str) -> Result<Self, MethodError> {
        let name = text.split_whitespace().collect::<String>().to_ascii_lowercase();
        let steps: Vec<Step> = name.split('+').map(parse_step).collect::<Result<_, _>>()?;
        if steps.len() > MAX_STEPS { Err(MethodError::TooLong) } else { Ok(Self { name, steps }) }
    }
}

fn parse_step(text: &str) -> Result<Step, MethodError> {
    let (name, count) = match text.split_once(':') {
        None => (text, None),
        Some((name, count)) => match count.parse() {
            Ok(count @ 1..=MAX_COUNT) => (name, Some(count)),
            _ => return Err(MethodError::Count(text.to_owned())),
        },
    };
    let passes = count.unwrap_or(1);
    let piles = || count.ok_or_else(|| MethodError::NoPiles(name.to_owned()));
    Ok(match name {
        "sorted" | "uniform" if count.is_some() => {
            return Err(MethodError::NoCount(name.to_owned()));
        }
        "sorted" => Step::Sorted,
        "uniform" => Step::Uniform,
        "cut" => Step::Cut(count),
        "hindu" => Step::Hindu { passes },
        "deal" => Step::Deal { piles: piles()? },
        "plain-deal" => Step::PlainDeal { piles: piles()? },
        "faro" => Step::Faro { passes, out: true },
        "in-faro" => Step::Faro { passes, out: false },
        "wash" => Step::Wash { strokes: count.unwrap_or(20) },
        "riffle" => Step::Riffle { passes },
        _ => return Err(MethodError::Unknown(name.to_owned())),
    })
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}
