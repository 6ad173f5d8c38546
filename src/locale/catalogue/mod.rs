//! The languages, their Fluent files, and looking a message up in them.

#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use fluent_bundle::FluentValue;
use serde::{Deserialize, Serialize};

use crate::phrase::{Bundle, Phrase};
use crate::text::Safe;

/// Puts the message with a key into words: `say!(language, "round", wind = wind, number = 2)`.
macro_rules! say {
    ($language:expr, $key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $language.say(&$key, &[$((stringify!($name), $value.into())),*])
    };
}
pub(crate) use say;

macro_rules! files {
    ($code:literal: $($name:literal),*) => { concat!($(include_str!(concat!("../", $code, "/", $name, ".ftl"))),*) };
}

struct Catalogue {
    code: &'static str,
    /// All but the errors, which no script words.
    #[cfg_attr(not(feature = "page"), expect(dead_code))]
    messages: &'static str,
    bundle: LazyLock<Bundle>,
}

macro_rules! languages {
    ($($(#[$about:meta])* $name:ident = $code:literal,)*) => {
        /// A language that answers can be put in. Tiles are written the same way in each.
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Language {
            $($(#[$about])* #[serde(rename = $code)] $name,)*
        }

        impl Language {
            pub(crate) const ALL: [Self; [$($code),*].len()] = [$(Self::$name),*];
        }

        static CATALOGUES: [Catalogue; Language::ALL.len()] = [$({
            const MESSAGES: &str = files!($code: "table", "score", "reasons", "reports", "pages", "app", "site");
            let bundle: fn() -> Bundle = || Bundle::new($code, &[MESSAGES, files!($code: "errors")].concat());
            Catalogue { code: $code, messages: MESSAGES, bundle: LazyLock::new(bundle) }
        }),*];
    };
}

// Each code is the name of a folder in `locale`.
languages! {
    /// English.
    #[default]
    English = "en",
    /// Japanese.
    Japanese = "ja",
    /// Simplified Chinese.
    Chinese = "zh",
}

impl Language {
    /// Such as `en` or `ja`.
    pub fn code(self) -> &'static str {
        CATALOGUES[self as usize].code
    }

    pub(crate) fn say(self, key: &str, values: &[(&str, FluentValue<'_>)]) -> String {
        let text = CATALOGUES[self as usize].bundle.format(key, None, values);
        debug_assert!(!text.contains("{$"), "{key} lacks a value: {text}");
        text
    }

    /// An error or a warning, made safe to show.
    pub(crate) fn tell(self, phrase: &Phrase) -> String {
        Safe(phrase.worded(&CATALOGUES[self as usize].bundle)).to_string()
    }

    #[cfg(feature = "app")]
    pub(crate) fn tell_all(self, phrases: &[Phrase]) -> Vec<String> {
        phrases.iter().map(|phrase| self.tell(phrase)).collect()
    }

    /// The Fluent files, for a page's script.
    #[cfg(feature = "page")]
    pub(crate) fn messages(self) -> &'static str {
        CATALOGUES[self as usize].messages
    }
}
