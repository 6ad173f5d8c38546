//! Keeping phrases in a file, which holds their English, so that they can still be translated.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{ENGLISH, Parts, Phrase, Value};

/// Ours go five or six deep. A message may use a value twice, so a deep one could grow vast.
const MOST_DEPTH: usize = 8;

/// The parts of each phrase, by its English.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Phrasebook(BTreeMap<String, Parts>);

impl Phrasebook {
    pub(crate) fn of<'a>(phrases: impl IntoIterator<Item = &'a Phrase>) -> Self {
        let known = phrases.into_iter().filter(|phrase| !phrase.is_untranslated());
        Self(known.map(|phrase| (phrase.to_string(), Parts::clone(&phrase.parts))).collect())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// It is untranslated if another release wrote it with no parts, or with some unknown here.
    pub(crate) fn phrase(&self, english: &str) -> Phrase {
        match self.0.get(english).filter(|parts| is_known(parts, MOST_DEPTH)) {
            Some(parts) => Phrase { english: english.into(), parts: parts.clone().into() },
            None => Phrase::untranslated(english),
        }
    }
}

fn is_known(parts: &Parts, depth: usize) -> bool {
    let is_sound = |value: &Value| match value {
        Value::Text(_) => true,
        Value::Phrase(inner) => depth > 0 && is_known(inner, depth - 1),
    };
    ENGLISH.has(&parts.key) && parts.values.values().all(is_sound)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::phrase::{UNTRANSLATED, phrase};

    #[test]
    fn parts_come_back_from_a_file_unless_their_key_is_unknown() {
        let phrase = phrase!("log-hand-left-out", error = phrase!("fault-wins-twice", seat = 2));
        assert_eq!(&*phrase, "a hand is left out: seat 2 wins twice");
        let file = serde_json::to_string(&Phrasebook::of([&phrase])).unwrap();
        let read = |file: &str| serde_json::from_str::<Phrasebook>(file).unwrap().phrase(&phrase);
        assert_eq!(read(&file).parts, phrase.parts);
        for other in ["{}", &file.replace("fault-wins-twice", "of-a-later-release")] {
            assert_eq!((&*read(other), &*read(other).parts.key), (&*phrase, UNTRANSLATED));
        }
    }
}
