//! The values in fields, as every dialect writes them.

use std::borrow::Cow;
use std::fmt::Display;

use serde::de::{Error, IgnoredAny};
use serde::{Deserialize, Deserializer};
use serde_json::Number;

use super::encode::HIDDEN;
use super::object::{Decoded, Field};
use crate::tiles::{BySeat, Hand, Points, Seat, Tile};

#[cold]
fn expected<E: Error>(what: &str, found: impl Display) -> E {
    E::custom(format_args!("expected {what}, found {found}"))
}

/// A string, borrowed unless it has escapes.
#[derive(Deserialize)]
#[serde(transparent)]
pub(super) struct Text<'a>(#[serde(borrow)] pub(super) Cow<'a, str>);

/// Programs without an integer type write 25000.0.
fn whole<T: TryFrom<i64>>(number: &Number) -> Option<T> {
    let written_long =
        || number.as_f64().filter(|real| real.fract() == 0.0).map(|real| real as i64);
    number.as_i64().or_else(written_long)?.try_into().ok()
}

#[derive(Default, Deserialize)]
#[serde(try_from = "Number", bound = "T: TryFrom<i64>")]
struct Whole<T>(T);

impl<T: TryFrom<i64>> TryFrom<Number> for Whole<T> {
    type Error = String;

    fn try_from(number: Number) -> Result<Self, String> {
        let wrong = || format!("expected a whole number within range, found {number}");
        whole(&number).map(Self).ok_or_else(wrong)
    }
}

impl<'de> Deserialize<'de> for Seat {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let number = Number::deserialize(input)?;
        whole(&number).and_then(Self::new).ok_or_else(|| expected("a seat from 0 to 3", number))
    }
}

/// A tile, or `None` for the hidden `?`.
struct Face(Option<Tile>);

impl<'de> Deserialize<'de> for Face {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let wrong = |name| expected(r#"a tile such as "5m", "5mr" or "E""#, format!("{name:?}"));
        match &*Text::deserialize(input)?.0 {
            HIDDEN => Ok(Self(None)),
            name => name.parse().map(|tile| Self(Some(tile))).map_err(|_| wrong(name)),
        }
    }
}

impl<'de> Deserialize<'de> for Tile {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Face::deserialize(input)?.0.ok_or_else(|| expected("a tile that is not hidden", "\"?\""))
    }
}

/// A hand, or `None` unless all of it is shown.
#[derive(Default, Deserialize)]
#[serde(try_from = "Vec<Face>")]
pub(super) struct Shown(pub(super) Option<Hand>);

impl TryFrom<Vec<Face>> for Shown {
    type Error = String;

    fn try_from(faces: Vec<Face>) -> Result<Self, String> {
        if faces.is_empty() || faces.iter().any(|face| face.0.is_none()) {
            return Ok(Self(None));
        } else if faces.len() > 14 {
            return Err(format!("a hand of {} tiles", faces.len()));
        }
        let hand = Hand::shown(faces.into_iter().filter_map(|face| face.0));
        hand.map(|hand| Self(Some(hand))).map_err(|error| error.to_string())
    }
}

/// An array. serde's own calls an item too many "trailing characters".
#[derive(Deserialize)]
#[serde(try_from = "Vec<T>")]
pub(super) struct Exactly<T, const N: usize>(pub(super) [T; N]);

impl<T, const N: usize> TryFrom<Vec<T>> for Exactly<T, N> {
    type Error = String;

    fn try_from(items: Vec<T>) -> Result<Self, String> {
        let wrong = |items: Vec<T>| format!("expected {N} items, found {}", items.len());
        items.try_into().map(Self).map_err(wrong)
    }
}

/// Each of these is `None` for a field that is absent.
impl<'a> Field<'a> {
    pub(super) fn number<T: TryFrom<i64>>(self) -> Decoded<Option<T>> {
        Ok(self.optional()?.map(|Whole(number)| number))
    }

    pub(super) fn tile_unless_hidden(self) -> Decoded<Option<Tile>> {
        Ok(self.optional()?.and_then(|Face(tile)| tile))
    }

    /// How many items it lists.
    pub(super) fn length(self) -> Option<usize> {
        self.optional::<Vec<IgnoredAny>>().ok()?.map(|items| items.len())
    }

    /// A list of three gives the empty seat the default.
    pub(super) fn by_seat<T: Deserialize<'a> + Default>(self) -> Decoded<Option<BySeat<T>>> {
        let Some(mut items) = self.optional::<Vec<T>>()? else { return Ok(None) };
        if items.len() == 3 {
            items.push(T::default());
        }
        let wrong = |items: Vec<T>| {
            self.error(format_args!("expected an item for each player, found {}", items.len()))
        };
        items.try_into().map(|items| Some(BySeat(items))).map_err(wrong)
    }

    pub(super) fn points(self) -> Decoded<Option<BySeat<Points>>> {
        Ok(self.by_seat()?.map(|BySeat(all)| BySeat(all.map(|Whole(points)| Points(points)))))
    }

    pub(super) fn hands(self) -> Decoded<Option<BySeat<Option<Hand>>>> {
        Ok(self.by_seat()?.map(|BySeat(all)| BySeat(all.map(|Shown(hand)| hand))))
    }
}
