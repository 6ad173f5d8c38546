//! The 48 cards and their names.

use std::fmt;

use crate::sims::bits;
use crate::text::Safe;

pub(super) const DECK: usize = 48;
const MONTHS: [(&str, &str); 12] = [
    ("january", "pine"),
    ("february", "plum"),
    ("march", "cherry"),
    ("april", "wisteria"),
    ("may", "iris"),
    ("june", "peony"),
    ("july", "clover"),
    ("august", "pampas"),
    ("september", "chrysanthemum"),
    ("october", "maple"),
    ("november", "willow"),
    ("december", "paulownia"),
];

/// The finest distinction that any yaku draws between cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    OtherBright,
    Curtain,
    Moon,
    RainMan,
    Cup,
    BoarDeerButterfly,
    OtherAnimal,
    RedRibbon,
    BlueRibbon,
    PlainRibbon,
    Chaff,
}

pub(super) const ROLES: usize = Role::Chaff as usize + 1;

/// The cards of each month in turn.
const FACES: [[(Role, &str); 4]; 12] = {
    use Role::*;
    let (red, blue) = ((RedRibbon, "red-ribbon"), (BlueRibbon, "blue-ribbon"));
    let (ribbon, chaff) = ((PlainRibbon, "ribbon"), (Chaff, "chaff"));
    [
        [(OtherBright, "crane"), red, chaff, chaff],
        [(OtherAnimal, "warbler"), red, chaff, chaff],
        [(Curtain, "curtain"), red, chaff, chaff],
        [(OtherAnimal, "cuckoo"), ribbon, chaff, chaff],
        [(OtherAnimal, "bridge"), ribbon, chaff, chaff],
        [(BoarDeerButterfly, "butterflies"), blue, chaff, chaff],
        [(BoarDeerButterfly, "boar"), ribbon, chaff, chaff],
        [(Moon, "moon"), (OtherAnimal, "geese"), chaff, chaff],
        [(Cup, "cup"), blue, chaff, chaff],
        [(BoarDeerButterfly, "deer"), blue, chaff, chaff],
        [(RainMan, "rain-man"), (OtherAnimal, "swallow"), ribbon, chaff],
        [(OtherBright, "phoenix"), chaff, chaff, chaff],
    ]
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Bright,
    Animal,
    Ribbon,
    Chaff,
}

impl Kind {
    pub(crate) fn name(self) -> &'static str {
        ["bright", "animal", "ribbon", "chaff"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Card(u8);

impl Card {
    pub(crate) fn deck() -> [Self; DECK] {
        std::array::from_fn(|index| Self(index as u8))
    }

    /// From 1 to 12.
    pub(crate) fn month(self) -> usize {
        usize::from(self.0 / 4) + 1
    }

    pub(crate) fn flower(self) -> &'static str {
        MONTHS[self.month() - 1].1
    }

    pub(crate) fn kind(self) -> Kind {
        match self.role() {
            Role::OtherBright | Role::Curtain | Role::Moon | Role::RainMan => Kind::Bright,
            Role::Cup | Role::BoarDeerButterfly | Role::OtherAnimal => Kind::Animal,
            Role::RedRibbon | Role::BlueRibbon | Role::PlainRibbon => Kind::Ribbon,
            Role::Chaff => Kind::Chaff,
        }
    }

    pub(super) fn role(self) -> Role {
        FACES.as_flattened()[usize::from(self.0)].0
    }

    fn face(self) -> &'static str {
        FACES.as_flattened()[usize::from(self.0)].1
    }

    /// Whether a lower-case name fits: a face or a kind, with a month before it or without.
    fn answers_to(self, name: &str) -> bool {
        let (month, flower) = MONTHS[self.month() - 1];
        let is_month = |word: &str| {
            [month, &month[..3], flower].contains(&word) || word.parse() == Ok(self.month())
        };
        let face = match name.split_once('-') {
            Some((first, rest)) if is_month(first) => rest,
            _ => name,
        };
        face == self.face() || face == self.kind().name()
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}-{}", &MONTHS[self.month() - 1].0[..3], self.face()))
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum CardError {
    #[error("no card is called '{}'", Safe(.0))]
    Unknown(String),
    #[error("the deck has no further '{}'", Safe(.0))]
    NoneLeft(String),
}

/// Reads names such as `moon`, `aug-bright`, `8-chaff` or `blue-ribbon`. A name that fits several
/// cards takes one that no more exact name needs. With `copies`, a card can be named again.
pub(crate) fn parse_cards(names: &[&str], copies: bool) -> Result<Vec<Card>, CardError> {
    let fitting = |name: &str| -> Cards {
        let name = name.to_lowercase().replace(['_', ':'], "-");
        Card::deck().into_iter().filter(|card| card.answers_to(&name)).collect()
    };
    let mut wanted: Vec<_> = names.iter().map(|&name| (fitting(name), name)).collect();
    wanted.sort_by_key(|(fits, _)| fits.len());
    let mut cards = Vec::new();
    for (fits, name) in wanted {
        let first = fits.iter().next().ok_or_else(|| CardError::Unknown(name.to_owned()))?;
        let unused = fits.iter().find(|card| !cards.contains(card));
        let card = unused.or(copies.then_some(first));
        cards.push(card.ok_or_else(|| CardError::NoneLeft(name.to_owned()))?);
    }
    cards.sort_by_key(|card| card.0);
    Ok(cards)
}

/// A set of cards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cards(u64);

impl Cards {
    pub(super) const ALL: Self = Self((1 << DECK) - 1);

    pub(crate) fn iter(self) -> impl Iterator<Item = Card> {
        bits(self.0).map(|index| Card(index as u8))
    }

    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The cards of the same month as `card`.
    pub(super) fn matching(self, card: Card) -> Self {
        Self(self.0 & 0xf << (card.0 / 4 * 4))
    }

    pub(super) fn with(self, other: impl Into<Self>) -> Self {
        Self(self.0 | other.into().0)
    }

    pub(super) fn without(self, other: impl Into<Self>) -> Self {
        Self(self.0 & !other.into().0)
    }
}

impl From<Card> for Cards {
    fn from(card: Card) -> Self {
        Self(1 << card.0)
    }
}

impl FromIterator<Card> for Cards {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        cards.into_iter().fold(Self::default(), Self::with)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_printed_names_read_back_as_the_deck() {
        let names = Card::deck().map(|card| card.to_string());
        let names = names.each_ref().map(String::as_str);
        assert_eq!(parse_cards(&names, false).unwrap(), Card::deck());
    }

    #[test]
    fn a_loose_name_leaves_a_card_for_the_exact_one() {
        let cards = parse_cards(&["Bright", "1_bright", "PAMPAS:chaff"], false).unwrap();
        let names: Vec<_> = cards.iter().map(Card::to_string).collect();
        assert_eq!(names, ["jan-crane", "mar-curtain", "aug-chaff"]);
    }
}
