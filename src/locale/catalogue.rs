//! The Fluent files, and looking a message up in them.

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

use super::Language;

/// Puts the message with a key into words: `say!(language, "round", wind = wind, number = 2)`.
macro_rules! say {
    ($language:expr, $key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $language.say(&$key, &[$((stringify!($name), $value.into())),*])
    };
}
pub(crate) use say;

macro_rules! files {
    ($language:literal: $($name:literal),*) => { concat!($(include_str!(concat!($language, "/", $name, ".ftl"))),*) };
}

const FILES: [&str; 2] = [
    files!("en": "table", "score", "reasons", "reports", "pages", "app", "site"),
    files!("ja": "table", "score", "reasons", "reports", "pages", "app", "site"),
];
static CATALOGUES: [LazyLock<Catalogue>; 2] = [
    LazyLock::new(|| Catalogue::new(Language::English, FILES[0])),
    LazyLock::new(|| Catalogue::new(Language::Japanese, FILES[1])),
];

pub(super) struct Catalogue(FluentBundle<FluentResource>);

impl Catalogue {
    pub(super) fn new(language: Language, text: &str) -> Self {
        let mut bundle =
            FluentBundle::new_concurrent(vec![language.code().parse().expect("it is a language")]);
        // The marks would show in terminals, and no language here runs from right to left.
        bundle.set_use_isolating(false);
        let resource = FluentResource::try_new(text.into()).expect("the file is Fluent");
        bundle.add_resource(resource).expect("no key comes twice");
        Self(bundle)
    }

    /// A value that is not given stays as `{$name}`.
    pub(super) fn format(&self, key: &str, values: &[(&str, FluentValue<'_>)]) -> String {
        let pattern = self.0.get_message(key).and_then(|message| message.value());
        debug_assert!(pattern.is_some(), "there is no message {key}");
        let values = FluentArgs::from_iter(values.iter().cloned());
        pattern.map_or(key.into(), |it| {
            self.0.format_pattern(it, Some(&values), &mut Vec::new()).into()
        })
    }
}

impl Language {
    pub(crate) fn say(self, key: &str, values: &[(&str, FluentValue<'_>)]) -> String {
        let text = CATALOGUES[self as usize].format(key, values);
        debug_assert!(!text.contains("{$"), "{key} lacks a value: {text}");
        text
    }

    /// The Fluent files, for a page's script.
    #[cfg(feature = "page")]
    pub(crate) fn messages(self) -> &'static str {
        FILES[self as usize]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};
    use std::path::Path;

    use super::*;
    use crate::scoring::Yaku;

    /// Each message by its key, with its values left as `{$name}`.
    fn messages(language: Language) -> BTreeMap<String, String> {
        let resource = FluentResource::try_new(language.messages().into()).unwrap();
        let keys = resource.entries().filter_map(|entry| match entry {
            fluent_syntax::ast::Entry::Message(message) => Some(message.id.name),
            _ => None,
        });
        keys.map(|key| (key.into(), CATALOGUES[language as usize].format(key, &[]))).collect()
    }

    #[test]
    fn each_language_has_every_key() {
        let [english, japanese] = Language::ALL.map(messages);
        assert!(english.keys().eq(japanese.keys()));
        let same = english.iter().filter(|(key, text)| japanese[*key] == **text);
        let untranslated = Vec::from_iter(same.map(|it| it.0.as_str()));
        assert_eq!(untranslated, ["margin-placement", "row-stance", "unit-placement"]);
        for yaku in Yaku::ALL.iter().map(|yaku| yaku.to_string().replace(' ', "-")) {
            assert!(
                ["yaku", "meaning"].iter().all(|it| english.contains_key(&format!("{it}-{yaku}")))
            );
        }
    }

    /// The keys that are written out in calls of `say!` or of the script's `t`.
    fn gather(folder: &Path, used: &mut BTreeSet<String>) {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let opening = match path.extension().and_then(|it| it.to_str()) {
                None => {
                    gather(&path, used);
                    continue;
                }
                Some("rs") if !path.ends_with("catalogue.rs") => "say!(",
                Some("js") if !path.ends_with("fluent.js") => "t(",
                _ => continue,
            };
            let text = std::fs::read_to_string(path).unwrap();
            for (at, _) in text
                .match_indices(opening)
                .filter(|it| !text[..it.0].ends_with(char::is_alphabetic))
            {
                let mut arguments = text[at + opening.len()..].split([',', ')']).map(str::trim);
                let key = arguments.nth(usize::from(opening != "t(")).unwrap();
                used.extend(
                    key.strip_prefix('"').and_then(|it| it.strip_suffix('"')).map(Into::into),
                );
            }
        }
    }

    #[test]
    fn every_key_that_the_code_names_exists() {
        let (mut used, known) = (BTreeSet::new(), messages(Language::English));
        gather(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &mut used);
        assert!(used.len() > 200);
        assert_eq!(Vec::from_iter(used.iter().filter(|it| !known.contains_key(*it))), [""; 0]);
    }
}
