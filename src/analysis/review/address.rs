//! Names for the moments of a game, as `--at` and the page's links take them.

use std::fmt;

use crate::game::{Round, Situation};
#[cfg(feature = "cli")]
use crate::tiles::Wind;

const WIND_LETTERS: [char; 4] = ['E', 'S', 'W', 'N'];

/// One hand of a game: `E2`, or `E2.1` with one counter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct HandId {
    round: Round,
    honba: u8,
}

/// One decision of a seat: `E2.1:7` is the one that ends its seventh turn. The passes, kans and
/// norths that come before it, since the sixth, are `E2.1:7a`, `E2.1:7b` and so on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub struct Address {
    pub(crate) hand: HandId,
    pub(crate) turn: usize,
    pub(crate) letter: Option<char>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("expected a moment such as S3:7, or E2.1:7 for East 2, one counter, the seventh turn")]
#[cfg(feature = "cli")]
pub(crate) struct BadAddress;

impl HandId {
    pub(crate) fn of(situation: &Situation) -> Self {
        Self { round: situation.round, honba: situation.counters }
    }
}

impl fmt::Display for HandId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (wind, number) = (WIND_LETTERS[self.round.wind() as usize], self.round.number());
        match self.honba {
            0 => f.pad(&format!("{wind}{number}")),
            honba => f.pad(&format!("{wind}{number}.{honba}")),
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = self.letter.map(String::from).unwrap_or_default();
        f.pad(&format!("{}:{}{letter}", self.hand, self.turn))
    }
}

impl serde::Serialize for Address {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(feature = "cli")]
impl Address {
    /// In either case. A hand alone stands for its first turn.
    pub(crate) fn parse(text: &str) -> Result<Self, BadAddress> {
        parse(&text.trim().trim_start_matches('#').to_ascii_uppercase()).ok_or(BadAddress)
    }
}

#[cfg(feature = "cli")]
fn parse(text: &str) -> Option<Address> {
    let (hand, turn) = text.split_once(':').unwrap_or((text, "1"));
    let (round, honba) = hand.split_once('.').unwrap_or((hand, "0"));
    let wind = Wind::ALL[WIND_LETTERS.iter().position(|&letter| round.starts_with(letter))?];
    let round = Round::new(wind, round[1..].parse().ok()?)?;
    let letter = turn.chars().last().filter(char::is_ascii_alphabetic);
    let number = &turn[..turn.len() - usize::from(letter.is_some())];
    Some(Address {
        hand: HandId { round, honba: honba.parse().ok()? },
        turn: number.parse().ok().filter(|&turn| turn > 0)?,
        letter: letter.map(|letter| letter.to_ascii_lowercase()),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_read_as_people_type_them() {
        for (typed, shown) in
            [("E2.1:7", "E2.1:7"), ("s4.0:12B", "S4:12b"), ("W1", "W1:1"), (" #E1:3a ", "E1:3a")]
        {
            assert_eq!(Address::parse(typed).unwrap().to_string(), shown);
        }
    }

    #[test]
    fn other_text_is_refused() {
        for text in ["", "E", "E5:1", "X1:1", "E1:0", "E1:", "E1.300:1", "E1:3ab", "東1:1", "E1:七"]
        {
            assert_eq!(Address::parse(text), Err(BadAddress), "{text}");
        }
    }
}
