//! One JSON object, split into its known fields.
//!
//! A field is read only when the message's type calls for it. So an unknown type may put anything
//! under a known key, and every error can name its field.

use std::borrow::Cow;
use std::fmt::Display;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::brackets::{Brackets, MAX_NESTING};
use super::values::Text;
use crate::text::Safe;

/// In characters. serde's messages quote a wrong string in full.
const LONGEST_CAUSE: usize = 120;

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
}

pub(super) type Decoded<T> = Result<T, DecodeError>;

macro_rules! object {
    ($($(#[$only:meta])? $key:ident)*) => {
        /// The known fields of a JSON object, still as text.
        #[derive(Debug, Deserialize)]
        pub(crate) struct Object<'a> {
            #[serde(borrow, rename = "type")]
            kind: Option<&'a RawValue>,
            $($(#[$only])? #[serde(borrow)] $key: Option<&'a RawValue>,)*
        }

        impl<'a> Object<'a> {
            $($(#[$only])? pub(super) fn $key(&self) -> Field<'a> {
                Field { key: stringify!($key), raw: self.$key }
            })*
        }
    };
}

object! {
    actor pai tsumogiri target consumed
    #[cfg(feature = "net")] possible_actions
    #[cfg(feature = "net")] cannot_dahai
    #[cfg(feature = "net")] can_act
    id names gametype kyoku_first aka_flag kuitan num_players rules uri oshihiki
    bakaze kyoku honba kyotaku oya dora_marker tehais
    scores deltas hora_tehais uradora_markers uradora_marker ura_markers fu fan pao reason tenpais
    yakus error logs meta metas
    name room log message request_id time status passed
}

impl<'a> Object<'a> {
    /// Splits `text`, which must be one JSON object.
    pub(crate) fn parse(text: &'a str) -> Decoded<Self> {
        Brackets::default().follow(text.as_bytes())?;
        Self::parse_scanned(text)
    }

    /// The same for text whose depth [`Brackets`] has checked already.
    pub(crate) fn parse_scanned(text: &'a str) -> Decoded<Self> {
        if !text.trim_start().starts_with('{') {
            serde_json::from_str::<&RawValue>(text).map_err(syntax_error)?;
            return Err(DecodeError::NotAnObject);
        }
        serde_json::from_str(text).map_err(syntax_error)
    }

    /// The message's `type`.
    pub(crate) fn kind(&self) -> Decoded<Cow<'a, str>> {
        Field { key: "type", raw: self.kind }.required().map(|Text(kind)| kind)
    }
}

/// The items of a line that holds an array, or `None` for any other line.
#[cfg(feature = "net")]
pub(crate) fn split_batch(line: &str) -> Decoded<Option<Vec<&str>>> {
    if !line.trim_start().starts_with('[') {
        return Ok(None);
    }
    Brackets::default().follow(line.as_bytes())?;
    let items: Vec<&RawValue> = serde_json::from_str(line).map_err(syntax_error)?;
    Ok(Some(items.into_iter().map(RawValue::get).collect()))
}

fn syntax_error(error: serde_json::Error) -> DecodeError {
    // The caller knows the line; serde's count of them starts at this message.
    DecodeError::Syntax(Safe(error).to_string().replace("at line 1 column", "at column"))
}

/// One field. A null counts as absent.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    key: &'static str,
    raw: Option<&'a RawValue>,
}

impl<'a> Field<'a> {
    #[inline]
    pub(super) fn optional<T: Deserialize<'a>>(self) -> Decoded<Option<T>> {
        let read = |raw: &'a RawValue| serde_json::from_str(raw.get());
        self.raw.map(read).transpose().map_err(|error| self.unreadable(&error))
    }

    #[inline]
    pub(super) fn required<T: Deserialize<'a>>(self) -> Decoded<T> {
        self.optional()?.ok_or(DecodeError::Missing(self.key))
    }

    /// This field, or else its other spelling.
    pub(super) fn or(self, other: Self) -> Self {
        if self.raw.is_some() { self } else { other }
    }

    /// Free text: a string's content, or any other value as it was written.
    pub(super) fn text(self) -> Option<String> {
        let json = self.raw?.get();
        Some(serde_json::from_str(json).unwrap_or_else(|_| json.to_owned()))
    }

    #[cold]
    fn unreadable(self, error: &serde_json::Error) -> DecodeError {
        // serde counts its place from the start of the field, which the key tells better.
        let (why, place) = (error.to_string(), format!(" at line {} column ", error.line()));
        let why = why.rsplit_once(&place).map_or(&*why, |(why, _)| why);
        self.error(format_args!("{why:.LONGEST_CAUSE$}"))
    }

    #[cold]
    pub(super) fn error(self, why: impl Display) -> DecodeError {
        DecodeError::Field(self.key, Safe(why).to_string())
    }
}
