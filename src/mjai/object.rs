//! One JSON object, split into its known fields.
//!
//! A field is read only when the message's type calls for it. So an unknown type may put anything
//! under a known key, and every error can name its field.

use std::borrow::Cow;
use std::fmt::Display;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::text::Safe;
use crate::tiles::{BySeat, Hand, Points, Seat, Tile};

/// How deeply arrays and objects may nest. Real messages reach five.
const MAX_NESTING: usize = 32;

/// Why a line is not an mjai message. The text is safe to print.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum DecodeError {
    #[error("not valid JSON: {0}")]
    Syntax(String),
    #[error("expected a JSON object")]
    NotAnObject,
    #[error("JSON nested more than {MAX_NESTING} deep")]
    TooDeep,
    #[error("\"{0}\" is missing")]
    Missing(&'static str),
    #[error("\"{0}\": {1}")]
    Field(&'static str, String),
    #[error("three-player games are not supported")]
    ThreePlayers,
}

pub(super) type Decoded<T> = Result<T, DecodeError>;

macro_rules! object {
    ($($key:ident)*) => {
        /// The known fields of a JSON object, still as text.
        #[derive(Debug, Deserialize)]
        pub(crate) struct Object<'a> {
            #[serde(borrow, rename = "type")]
            kind: Option<&'a RawValue>,
            $(#[serde(borrow)] $key: Option<&'a RawValue>,)*
        }

        impl<'a> Object<'a> {
            $(pub(super) fn $key(&self) -> Field<'a> {
                Field { key: stringify!($key), raw: self.$key }
            })*
        }
    };
}

object! {
    actor pai tsumogiri target consumed possible_actions cannot_dahai can_act
    id names gametype kyoku_first aka_flag kuitan num_players
    bakaze kyoku honba kyotaku oya dora_marker tehais
    scores deltas hora_tehais uradora_markers uradora_marker ura_markers fu fan pao reason tenpais
    name room log message request_id time status passed
}

impl<'a> Object<'a> {
    /// Splits `text`, which must be one JSON object.
    pub(crate) fn parse(text: &'a str) -> Decoded<Self> {
        check_nesting(text)?;
        if !text.trim_start().starts_with('{') {
            serde_json::from_str::<&RawValue>(text).map_err(syntax_error)?;
            return Err(DecodeError::NotAnObject);
        }
        serde_json::from_str(text).map_err(syntax_error)
    }

    /// The message's `type`.
    pub(crate) fn kind(&self) -> Decoded<Cow<'a, str>> {
        Field { key: "type", raw: self.kind }.required()
    }
}

/// The items of a line that holds an array, or `None` for any other line.
pub(crate) fn split_batch(line: &str) -> Decoded<Option<Vec<&str>>> {
    if !line.trim_start().starts_with('[') {
        return Ok(None);
    }
    check_nesting(line)?;
    let items: Vec<&RawValue> = serde_json::from_str(line).map_err(syntax_error)?;
    Ok(Some(items.into_iter().map(RawValue::get).collect()))
}

fn syntax_error(error: serde_json::Error) -> DecodeError {
    // The caller knows the line; serde's count of them starts at this message.
    DecodeError::Syntax(Safe(error).to_string().replace("at line 1 column", "at column"))
}

fn check_nesting(text: &str) -> Decoded<()> {
    let opens = |byte: &u8| matches!(byte, b'[' | b'{');
    if text.len() <= 2 * MAX_NESTING || text.bytes().filter(opens).count() <= MAX_NESTING {
        return Ok(());
    }
    let (mut depth, mut in_string, mut bytes) = (0_usize, false, text.bytes());
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' => drop(bytes.next()),
            _ if in_string => {}
            b'[' | b'{' if depth == MAX_NESTING => return Err(DecodeError::TooDeep),
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(())
}

/// One field. A null counts as absent.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    key: &'static str,
    raw: Option<&'a RawValue>,
}

impl<'a> Field<'a> {
    #[inline]
    pub(super) fn optional<T: FromJson<'a>>(self) -> Decoded<Option<T>> {
        self.raw.map(|raw| T::from_json(raw.get()).map_err(|why| self.error(why))).transpose()
    }

    #[inline]
    pub(super) fn required<T: FromJson<'a>>(self) -> Decoded<T> {
        self.optional()?.ok_or(DecodeError::Missing(self.key))
    }

    /// This field, or else its other spelling.
    pub(super) fn or(self, other: Self) -> Self {
        if self.raw.is_some() { self } else { other }
    }

    /// Free text: a string's content, or any other value as it was written.
    pub(super) fn text(self) -> Option<String> {
        let json = self.raw?.get();
        Some(Cow::from_json(json).map_or_else(|_| json.to_owned(), Cow::into_owned))
    }

    #[cold]
    pub(super) fn error(self, why: impl Display) -> DecodeError {
        DecodeError::Field(self.key, Safe(why).to_string())
    }
}

/// A value that can be read from valid JSON text.
pub(super) trait FromJson<'a>: Sized {
    fn from_json(json: &'a str) -> Result<Self, String>;
}

#[cold]
fn expected(what: impl Display, json: &str) -> String {
    let shown: String = json.chars().take(40).collect();
    format!("expected {what}, found {shown}{}", if shown.len() < json.len() { "..." } else { "" })
}

impl<'a> FromJson<'a> for &'a RawValue {
    fn from_json(json: &'a str) -> Result<Self, String> {
        serde_json::from_str(json).map_err(|error| error.to_string())
    }
}

impl<'a> FromJson<'a> for Object<'a> {
    fn from_json(json: &'a str) -> Result<Self, String> {
        Self::parse(json).map_err(|error| error.to_string())
    }
}

impl<'a> FromJson<'a> for Cow<'a, str> {
    #[inline]
    fn from_json(json: &'a str) -> Result<Self, String> {
        match json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(text) if text.bytes().all(|byte| byte != b'\\') => Ok(text.into()),
            _ => serde_json::from_str(json).map(Cow::Owned).map_err(|_| expected("a string", json)),
        }
    }
}

impl FromJson<'_> for String {
    fn from_json(json: &str) -> Result<Self, String> {
        Cow::from_json(json).map(Cow::into_owned)
    }
}

impl FromJson<'_> for bool {
    fn from_json(json: &str) -> Result<Self, String> {
        json.parse().map_err(|_| expected("true or false", json))
    }
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl FromJson<'_> for $integer {
            fn from_json(json: &str) -> Result<Self, String> {
                // Programs without an integer type write 25000.0.
                json.strip_suffix(".0").unwrap_or(json).parse().map_err(|_| {
                    expected(format!("a whole number from {} to {}", Self::MIN, Self::MAX), json)
                })
            }
        }
    )*};
}
integers!(u8, u16, i32);

impl FromJson<'_> for Points {
    fn from_json(json: &str) -> Result<Self, String> {
        i32::from_json(json).map(Self)
    }
}

impl FromJson<'_> for Seat {
    #[inline]
    fn from_json(json: &str) -> Result<Self, String> {
        let seat = u8::from_json(json).ok().and_then(|index| Self::new(index.into()));
        seat.ok_or_else(|| expected("a seat from 0 to 3", json))
    }
}

/// A tile, or `None` for the hidden `?`.
impl FromJson<'_> for Option<Tile> {
    #[inline]
    fn from_json(json: &str) -> Result<Self, String> {
        match Cow::from_json(json).as_deref() {
            Ok("?") => Ok(None),
            name => (name.ok().and_then(|name| name.parse().ok()).map(Some))
                .ok_or_else(|| expected("a tile such as \"5m\", \"5mr\" or \"E\"", json)),
        }
    }
}

impl FromJson<'_> for Tile {
    #[inline]
    fn from_json(json: &str) -> Result<Self, String> {
        Option::from_json(json)?.ok_or_else(|| expected("a tile that is not hidden", json))
    }
}

/// A hand, or `None` unless all of it is shown.
impl FromJson<'_> for Option<Hand> {
    fn from_json(json: &str) -> Result<Self, String> {
        let tiles = Vec::<Option<Tile>>::from_json(json)?;
        if tiles.is_empty() || tiles.contains(&None) {
            return Ok(None);
        }
        if tiles.len() > 14 {
            return Err(format!("a hand of {} tiles", tiles.len()));
        }
        Hand::from_tiles(tiles.into_iter().flatten()).map(Some).map_err(|error| error.to_string())
    }
}

impl<'a, T: FromJson<'a>> FromJson<'a> for Vec<T> {
    fn from_json(json: &'a str) -> Result<Self, String> {
        let items: Vec<&RawValue> =
            serde_json::from_str(json).map_err(|_| expected("an array", json))?;
        items.into_iter().map(|item| T::from_json(item.get())).collect()
    }
}

impl<'a, T: FromJson<'a>, const N: usize> FromJson<'a> for [T; N] {
    fn from_json(json: &'a str) -> Result<Self, String> {
        let wrong = |items: Vec<T>| format!("expected {N} items, found {}", items.len());
        Vec::from_json(json)?.try_into().map_err(wrong)
    }
}

impl<'a, T: FromJson<'a>> FromJson<'a> for BySeat<T> {
    fn from_json(json: &'a str) -> Result<Self, String> {
        FromJson::from_json(json).map(Self)
    }
}
