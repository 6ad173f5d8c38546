//! The Fluent files against each other, and against the code that names their keys.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};

use super::Language;
use crate::scoring::Yaku;

/// What a message holds, in any of its variants.
#[derive(Default)]
struct Message {
    file: String,
    text: String,
    variables: BTreeSet<String>,
    references: BTreeSet<String>,
}

impl Message {
    fn add(&mut self, pattern: &Pattern<&str>) {
        for element in &pattern.elements {
            let inline = match element {
                PatternElement::TextElement { value } => {
                    self.text += &format!("{value} ");
                    continue;
                }
                PatternElement::Placeable { expression: Expression::Inline(inline) } => inline,
                PatternElement::Placeable {
                    expression: Expression::Select { selector, variants },
                } => {
                    variants.iter().for_each(|variant| self.add(&variant.value));
                    selector
                }
            };
            match inline {
                InlineExpression::VariableReference { id } => {
                    self.variables.insert(id.name.into());
                }
                InlineExpression::MessageReference { id, .. } => {
                    self.references.insert(id.name.into());
                }
                _ => {}
            }
        }
    }
}

fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

fn messages(language: Language) -> BTreeMap<String, Message> {
    let mut messages = BTreeMap::new();
    for path in files_in(&source().join("locale").join(language.code())) {
        let text = fs::read_to_string(&path).unwrap();
        for entry in fluent_syntax::parser::parse(&*text).unwrap().body {
            let Entry::Message(entry) = entry else { continue };
            let file = path.file_stem().unwrap().to_string_lossy().into();
            let mut message = Message { file, ..Message::default() };
            message.add(&entry.value.unwrap());
            assert!(super::CATALOGUES[language as usize].bundle.has(entry.id.name), "{path:?}");
            messages.insert(entry.id.name.to_owned(), message);
        }
    }
    messages
}

/// The text of the Rust files and the scripts.
fn code() -> Vec<(bool, String)> {
    let read = |path: PathBuf| match path.extension()?.to_str()? {
        _ if path.ends_with("catalogue/tests.rs") || path.ends_with("fluent.js") => None,
        ending @ ("rs" | "js") => Some((ending == "rs", fs::read_to_string(&path).unwrap())),
        _ => None,
    };
    files_in(&source()).into_iter().filter_map(read).collect()
}

/// Each call that writes its key out: how it opens (empty if its values are not in sight), the
/// key, and the words after that.
fn calls() -> Vec<(&'static str, String, BTreeSet<String>)> {
    let mut calls = Vec::new();
    for (is_rust, text) in code() {
        let openings: &[_] = if is_rust { &["say!(", "phrase!(", "clause!("] } else { &["t("] };
        let found =
            openings.iter().flat_map(|&it| text.match_indices(it).map(move |(at, _)| (it, at)));
        for (opening, at) in found.filter(|it| !text[..it.1].ends_with(char::is_alphabetic)) {
            let mut depth = 1;
            let is_inside = |letter: &char| {
                depth += i32::from(*letter == '(') - i32::from(*letter == ')');
                depth > 0
            };
            let call: String = text[at + opening.len()..].chars().take_while(is_inside).collect();
            // A script may pass an object that it has from elsewhere.
            let is_passed_on = opening == "t(" && call.contains(',') && !call.contains('{');
            let mut arguments =
                call.split(',').map(str::trim).skip(usize::from(opening == "say!("));
            let key = arguments.next().and_then(|it| it.strip_prefix('"')?.strip_suffix('"'));
            let words =
                arguments.flat_map(|it| it.split(|c: char| !c.is_alphanumeric() && c != '_'));
            let opening = if is_passed_on { "" } else { opening };
            calls.extend(key.map(|key| (opening, key.into(), words.map(Into::into).collect())));
        }
    }
    calls
}

#[test]
fn each_folder_is_a_language_that_the_app_offers() {
    let folders =
        files_in(&source().join("locale")).into_iter().filter(|it| it.ends_with("app.ftl"));
    assert_eq!(folders.count(), Language::ALL.len());
    let script = fs::read_to_string(source().join("web/app/languages.js")).unwrap();
    for language in Language::ALL {
        assert!(script.contains(&format!("{}: \"", language.code())), "{language:?}");
        assert_eq!(format!("{}_XX.UTF-8", language.code()).parse(), Ok(language));
    }
    assert_eq!("zh-Hans-CN".parse(), Ok(Language::Chinese));
}

#[test]
fn no_language_lacks_a_message() {
    let english = messages(Language::English);
    for language in Language::ALL {
        let own = messages(language);
        let keys = |of: &BTreeMap<String, Message>| BTreeSet::from_iter(of.keys().cloned());
        let odd = &keys(&own) ^ &keys(&english);
        assert!(odd.is_empty(), "{language:?}: {odd:?}");
        assert!(own.values().flat_map(|it| &it.references).all(|key| own.contains_key(key)));
    }
    for yaku in Yaku::ALL.iter().map(|yaku| yaku.to_string().replace(' ', "-")) {
        assert!(["yaku", "meaning"].iter().all(|it| english.contains_key(&format!("{it}-{yaku}"))));
    }
}

#[test]
fn every_key_that_the_code_names_exists_and_every_error_is_named() {
    let (calls, known, code) = (calls(), messages(Language::English), code());
    assert!(calls.len() > 500);
    let unknown = calls.iter().map(|call| &call.1).filter(|key| !known.contains_key(*key));
    assert_eq!(Vec::from_iter(unknown), [""; 0]);
    let is_named = |key| code.iter().any(|(_, text)| text.contains(&format!("\"{key}\"")));
    let unnamed = known.iter().filter(|(key, it)| it.file == "errors" && !is_named(*key));
    assert_eq!(Vec::from_iter(unnamed.map(|it| it.0)), [""; 0]);
}

#[test]
fn no_message_uses_a_variable_that_is_not_passed() {
    let (calls, english, mut missing) = (calls(), messages(Language::English), Vec::new());
    for language in Language::ALL {
        for (key, message) in messages(language) {
            let own_calls =
                Vec::from_iter(calls.iter().filter(|call| call.1 == key && !call.0.is_empty()));
            let is_passed = |name: &&String| match (&own_calls[..], key.split('-').next()) {
                // Their keys are computed, and English has no use for these.
                ([], Some("threat")) if *name == "who" => true,
                ([], Some("reason")) if ["this", "that"].contains(&&name[..]) => true,
                ([], Some("leaks")) if *name == "count" => true,
                ([], _) => english[&key].variables.contains(*name),
                (calls, _) => calls.iter().all(|(opening, _, words)| {
                    words.contains(*name)
                        || *opening == "clause!(" && ["this", "that"].contains(&&name[..])
                }),
            };
            let absent = message.variables.iter().filter(|name| !is_passed(name));
            missing.extend(absent.map(|name| format!("{} {key} ${name}", language.code())));
        }
    }
    assert_eq!(missing, [""; 0]);
}

/// What is not translated: names of programs, formats and units, and the values that are typed.
#[test]
fn japanese_and_chinese_hold_no_english_and_only_the_terminal_names_a_flag() {
    const NAMES: &str = "oshihiki mjai pt JSON UTF ZIP RAR SQLite zstd xz bzip MiB GiB KiB ID";
    const OF_TERMINAL: [&str; 4] =
        ["note-short", "leaks-more-cases", "form-length", "ask-not-of-score"];
    let mut found = Vec::new();
    for language in [Language::Japanese, Language::Chinese] {
        for (key, message) in messages(language) {
            let words = message.text.split(|letter: char| !letter.is_ascii_alphabetic());
            let mut words =
                words.filter(|word| word.len() > 1 && !NAMES.split(' ').any(|it| it == *word));
            let is_english = words.next().is_some() || message.variables.contains("detail");
            if is_english && !OF_TERMINAL.contains(&&*key) {
                found.push(format!("{} {key}", language.code()));
            }
        }
    }
    let english = messages(Language::English).into_iter();
    let with_flags =
        english.filter(|(key, it)| it.text.contains("--") && !OF_TERMINAL.contains(&&**key));
    found.extend(with_flags.map(|it| it.0));
    assert_eq!(found, [""; 0]);
}
