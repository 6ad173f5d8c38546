//! A tile: a kind, and whether it is the red five.

use std::fmt;
use std::str::FromStr;

use super::{Kind, KindSet, Suit};

/// A tile. Copies of a kind are alike, except for the red fives.
///
/// It displays and parses as its mjai name: `1m`, `5pr`, `E`, `C`. Tiles sort as players hold
/// them, with a red five just before the plain ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub struct Tile(u8);

const NAMES: [&str; Kind::COUNT] = [
    "1m", "2m", "3m", "4m", "5m", "6m", "7m", "8m", "9m", "1p", "2p", "3p", "4p", "5p", "6p", "7p",
    "8p", "9p", "1s", "2s", "3s", "4s", "5s", "6s", "7s", "8s", "9s", "E", "S", "W", "N", "P", "F",
    "C",
];

impl Tile {
    /// The tile with this number, where 0 is the red five.
    pub(crate) fn numbered(suit: Suit, number: u8) -> Option<Self> {
        if number == 0 { Self::red_five(suit) } else { Kind::new(suit, number).map(Self::from) }
    }

    /// The red five of circles, of which a set with four red fives has two.
    pub(crate) const RED_PIN: Self = Self::red_five(Suit::Pin).unwrap();

    /// The red five of a numbered suit.
    pub const fn red_five(suit: Suit) -> Option<Self> {
        match suit {
            Suit::Honour => None,
            _ => Some(Self((suit as u8 * 9 + 4) << 1)),
        }
    }

    /// The kind.
    pub const fn kind(self) -> Kind {
        Kind::from_index((self.0 >> 1) as usize)
    }

    /// Whether this is a red five.
    pub const fn is_red(self) -> bool {
        self.0 & 1 == 0
    }

    /// The red tile of `kind`, if it is a five.
    pub(crate) const fn red_of(kind: Kind) -> Option<Self> {
        if KindSet::FIVES.contains(kind) { Some(Self((kind.index() as u8) << 1)) } else { None }
    }

    /// As in a hand: `0p`, `7z`.
    pub(crate) fn compact(self) -> String {
        super::compact([self])
    }

    /// The mjai name.
    pub(crate) const fn name(self) -> &'static str {
        if self.is_red() {
            ["5mr", "5pr", "5sr"][self.kind().suit().index()]
        } else {
            NAMES[self.kind().index()]
        }
    }
}

/// The plain tile of a kind.
impl From<Kind> for Tile {
    fn from(kind: Kind) -> Self {
        Self((kind.index() as u8) << 1 | 1)
    }
}

/// Text that is not the mjai name of a tile.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a tile")]
pub struct UnknownTile(String);

impl FromStr for Tile {
    type Err = UnknownTile;

    fn from_str(name: &str) -> Result<Self, UnknownTile> {
        let suit = |letter| Suit::NUMBERED.into_iter().find(|suit| suit.letter() as u8 == letter);
        let tile = match *name.as_bytes() {
            [letter] => (b"ESWNPFC".iter().position(|&honour| honour == letter))
                .map(|index| Kind::from_index(27 + index).into()),
            [digit, letter] => suit(letter)
                .and_then(|suit| Kind::new(suit, digit.wrapping_sub(b'0')))
                .map(Self::from),
            [b'5', letter, b'r'] => suit(letter).and_then(Self::red_five),
            _ => None,
        };
        tile.ok_or_else(|| UnknownTile(name.chars().take(20).collect()))
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl serde::Serialize for Tile {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_reads_back() {
        let reds = Suit::NUMBERED.into_iter().filter_map(Tile::red_five);
        for tile in Kind::all().map(Tile::from).chain(reds) {
            assert_eq!(tile.name().parse(), Ok(tile));
        }
    }

    #[test]
    fn other_names_are_refused() {
        for name in ["", "?", "0m", "4mr", "1z", "e", "10m", "東"] {
            assert!(name.parse::<Tile>().is_err(), "{name}");
        }
    }
}
