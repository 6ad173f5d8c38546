//! What is wrong with an input, as data: the key of a Fluent message, and its values. It shows as
//! the terminal's English, and `locale` puts it into any language.

mod book;
mod bundle;
mod foreign;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::{Arc, LazyLock};

pub(crate) use book::Phrasebook;
pub(crate) use bundle::Bundle;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// `phrase!("fault-wins-twice", seat)`, or with `seat = win.seat`.
macro_rules! phrase {
    (@ $name:ident) => { $name };
    (@ $name:ident $value:expr) => { $value };
    ($key:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::phrase::Phrase::new($key, [$((
            stringify!($name),
            $crate::phrase::ToValue::to_value(&$crate::phrase::phrase!(@ $name $($value)?)),
        )),*])
    };
}
pub(crate) use phrase;

static ENGLISH: LazyLock<Bundle> =
    LazyLock::new(|| Bundle::new("en", include_str!("../locale/en/errors.ftl")));

const UNTRANSLATED: &str = "untranslated";

/// It is compared, and written to JSON, as its English.
#[derive(Clone)]
pub(crate) struct Phrase {
    english: Arc<str>,
    parts: Arc<Parts>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Parts {
    key: Cow<'static, str>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    values: BTreeMap<Cow<'static, str>, Value>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Value {
    /// The same in every language: a number, tiles, or a quotation of the input.
    Text(String),
    Phrase(Parts),
}

impl Phrase {
    pub(crate) fn new<const N: usize>(
        key: &'static str,
        values: [(&'static str, Value); N],
    ) -> Self {
        let values = values.into_iter().map(|(name, value)| (name.into(), value)).collect();
        let parts = Parts { key: key.into(), values };
        debug_assert!(ENGLISH.has(key), "there is no message {key}");
        Self { english: parts.worded(&ENGLISH, Some("terminal")).into(), parts: parts.into() }
    }

    /// For what only the terminal shows, and what was stored without its parts.
    pub(crate) fn untranslated(english: impl fmt::Display) -> Self {
        let english = english.to_string();
        let values = [("detail".into(), Value::Text(english.clone()))].into();
        Self { english: english.into(), parts: Parts { key: UNTRANSLATED.into(), values }.into() }
    }

    pub(crate) fn is(&self, key: &str) -> bool {
        self.parts.key == key
    }

    pub(crate) fn is_untranslated(&self) -> bool {
        self.is(UNTRANSLATED)
    }

    pub(crate) fn within(self, place: Self) -> Self {
        phrase!("within", place, cause = self)
    }

    pub(crate) fn file(file: &str) -> Self {
        phrase!("place-file", file)
    }

    /// `file` may be empty.
    pub(crate) fn line_of(file: &str, line: usize) -> Self {
        match file {
            "" => phrase!("place-line", line),
            _ => phrase!("place-file-line", file = Self::file(file), line),
        }
    }

    /// In the language of `bundle`, and with no word of the terminal.
    pub(crate) fn worded(&self, bundle: &Bundle) -> String {
        self.parts.worded(bundle, None)
    }
}

impl Parts {
    fn worded(&self, bundle: &Bundle, attribute: Option<&str>) -> String {
        let values = self.values.iter().map(|(name, value)| match value {
            Value::Text(text) => (&**name, text.into()),
            Value::Phrase(inner) => (&**name, inner.worded(bundle, attribute).into()),
        });
        bundle.format(&self.key, attribute, &Vec::from_iter(values))
    }
}

/// What can fill a gap in a message.
pub(crate) trait ToValue {
    fn to_value(&self) -> Value;
}

impl ToValue for Phrase {
    fn to_value(&self) -> Value {
        Value::Phrase(Parts::clone(&self.parts))
    }
}

impl<T: ToValue + ?Sized> ToValue for &T {
    fn to_value(&self) -> Value {
        T::to_value(self)
    }
}

macro_rules! as_text {
    ($($type:ty),*) => {$(
        impl ToValue for $type {
            fn to_value(&self) -> Value {
                Value::Text(self.to_string())
            }
        }
    )*};
}
as_text!(str, String, u8, u16, u32, u64, usize, i32);

impl Deref for Phrase {
    type Target = str;

    fn deref(&self) -> &str {
        &self.english
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl fmt::Debug for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.english)
    }
}

/// So that it can travel inside an `io::Error`.
impl std::error::Error for Phrase {}

impl PartialEq for Phrase {
    fn eq(&self, other: &Self) -> bool {
        self.english == other.english
    }
}

impl Eq for Phrase {}

impl Hash for Phrase {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.english.hash(state);
    }
}

impl Serialize for Phrase {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

/// A [`Phrasebook`] gives its parts back.
impl<'de> Deserialize<'de> for Phrase {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self::untranslated)
    }
}
