//! Whole numbers in JSON. JavaScript and jq round those past 2⁵³, so such a one is a string.

use serde::Serializer;
#[cfg(any(feature = "arena", feature = "train"))]
use serde::{Deserialize, Deserializer, de};

const LARGEST: u64 = (1 << 53) - 1;

/// With [`deserialize`], for `#[serde(with = "crate::exact")]`.
pub(crate) fn serialize<S: Serializer>(number: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    if *number <= LARGEST {
        serializer.serialize_u64(*number)
    } else {
        serializer.collect_str(number)
    }
}

/// Takes a number of any size too, as release 0.1.0 stored it.
#[cfg(any(feature = "arena", feature = "train"))]
pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a whole number")]
    enum Stored {
        Number(u64),
        Text(String),
    }
    match Stored::deserialize(deserializer)? {
        Stored::Number(number) => Ok(number),
        Stored::Text(text) => text.parse().map_err(de::Error::custom),
    }
}

/// Writes every whole number so, wherever it stands.
#[cfg(feature = "cli")]
pub(crate) struct Formatter;

#[cfg(feature = "cli")]
impl serde_json::ser::Formatter for Formatter {
    fn write_u64<W: ?Sized + std::io::Write>(
        &mut self,
        out: &mut W,
        number: u64,
    ) -> std::io::Result<()> {
        self.write_u128(out, number.into())
    }

    fn write_u128<W: ?Sized + std::io::Write>(
        &mut self,
        out: &mut W,
        number: u128,
    ) -> std::io::Result<()> {
        if number <= LARGEST.into() { write!(out, "{number}") } else { write!(out, "\"{number}\"") }
    }
}
