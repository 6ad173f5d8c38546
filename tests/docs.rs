//! The manual's own examples and JSON keys, read from it as the tests run.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use serde_json::Value;

/// A command in the docs, and the lines that are shown under it.
struct Example {
    page: String,
    arguments: Vec<String>,
    shown: Vec<String>,
}

/// The name and text of each page.
fn pages() -> impl Iterator<Item = (String, String)> {
    let docs = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    let paths = docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    let read =
        |path: std::path::PathBuf| (path.display().to_string(), fs::read_to_string(path).unwrap());
    paths.chain(["README.md".into()]).map(read)
}

fn code_spans(text: &str) -> impl Iterator<Item = &str> {
    text.split('`').skip(1).step_by(2)
}

/// The arguments of a line that runs the program, up to any pipe or redirection.
fn arguments_of(line: &str) -> Option<Vec<String>> {
    let line = line.trim_start().trim_start_matches("$ ");
    let rest = line.strip_prefix("oshihiki ").or(line.strip_prefix("cargo run --release -- "))?;
    let words =
        shlex::split(rest).unwrap_or_else(|| panic!("a quotation mark is not closed: {line}"));
    Some(words.into_iter().take_while(|word| !["|", "<", ">", "&"].contains(&&**word)).collect())
}

/// Whether a command in running text is whole, and no mere name or pattern.
fn is_whole(arguments: &[String]) -> bool {
    let is_placeholder = |word: &String| {
        word.split(['=', ':', '/']).any(|part| {
            let is_capitals =
                !part.is_empty() && part.chars().all(|letter| letter.is_ascii_uppercase());
            is_capitals && !["E", "S", "W"].contains(&part) || part == "…"
        })
    };
    arguments.len() > 1 && !arguments.iter().any(|word| is_placeholder(word) || word == "--help")
}

fn examples() -> Vec<Example> {
    let mut examples = Vec::new();
    for (page, text) in pages() {
        for (number, part) in text.split("```").enumerate() {
            let example = |arguments| Example { page: page.clone(), arguments, shown: Vec::new() };
            if number % 2 == 0 {
                let whole =
                    code_spans(part).filter_map(arguments_of).filter(|words| is_whole(words));
                examples.extend(whole.map(example));
                continue;
            }
            let first = examples.len();
            for line in part.lines().skip(1) {
                match (arguments_of(line), examples[first..].last_mut()) {
                    (Some(arguments), _) => examples.push(example(arguments)),
                    (None, Some(last)) if part.starts_with("console") => {
                        last.shown.push(line.into());
                    }
                    (None, _) => {}
                }
            }
        }
    }
    examples
}

/// Runs a command in a folder of its own.
fn run(arguments: &[String]) -> Assert {
    let (folder, root) = (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")));
    let mut command = Command::new(env!("CARGO_BIN_EXE_oshihiki"));
    for word in arguments {
        command.arg(if word.starts_with("fixtures/") { root.join(word) } else { word.into() });
    }
    command.current_dir(&folder).env("LC_ALL", "C").assert()
}

fn printed(run: Assert) -> String {
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

#[test]
fn every_command_is_one_that_the_program_takes() {
    let examples = examples();
    assert!(examples.len() > 30, "only {} commands were found", examples.len());
    for Example { page, arguments, .. } in examples {
        // A player's weights are read as its name is parsed.
        let with_real_weights = |word: &String| match word.split_once("weights=") {
            Some((player, _)) => format!("{player}weights=fixtures/weights-v1.json"),
            None => word.clone(),
        };
        let words = ["oshihiki".into()].into_iter().chain(arguments.iter().map(with_real_weights));
        if let Err(error) = oshihiki::command_line().try_get_matches_from(words) {
            panic!("{page}: {arguments:?}: {error}");
        }
    }
}

#[test]
fn the_quick_commands_run_and_print_what_is_shown() {
    let is_quick = |Example { arguments, .. }: &Example| {
        ["discard", "score"].contains(&&*arguments[0])
            || arguments.iter().any(|word| word.starts_with("fixtures/"))
    };
    let spaced = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
    let mut lines = 0;
    for Example { page, arguments, shown } in examples().into_iter().filter(is_quick) {
        let output = printed(run(&arguments).success());
        for line in shown.iter().filter(|line| *line != "...") {
            assert!(spaced(&output).contains(&spaced(line)), "{page} shows\n{line}\nof\n{output}");
            lines += 1;
        }
    }
    assert!(lines > 20, "only {lines} lines of output were found");
}

/// The names in each table's column of keys, and in a sentence or a list on what `--json` holds.
fn documented_keys(text: &str) -> BTreeSet<&str> {
    let mut places = Vec::new();
    for table in text.split("\n\n").filter(|block| block.starts_with('|')) {
        let mut rows = table.lines().map(|row| Vec::from_iter(row.split(" |")));
        // The keys of a keyboard have actions.
        let headings = rows.next().unwrap();
        let column = headings.iter().position(|heading| heading.contains("Key"));
        if let Some(column) = column.filter(|_| !headings.contains(&" Action")) {
            places.extend(rows.skip(1).map(|row| row[column]));
        }
    }
    places.extend(text.split("`--json` gives").skip(1).filter_map(|rest| rest.split('.').next()));
    let blocks = Vec::from_iter(text.split("\n\n"));
    let lists =
        blocks.windows(2).filter(|pair| pair[0].contains("`--json`") && pair[1].starts_with("- "));
    places.extend(lists.map(|pair| pair[1]));
    let is_key = |name: &&str| {
        name.chars()
            .all(|letter| letter.is_ascii_lowercase() || letter.is_ascii_digit() || letter == '_')
    };
    places.into_iter().flat_map(code_spans).filter(is_key).collect()
}

fn add_keys(value: &Value, keys: &mut BTreeSet<String>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| add_keys(item, keys)),
        Value::Object(fields) => {
            keys.extend(fields.keys().cloned());
            fields.values().for_each(|field| add_keys(field, keys));
        }
        _ => {}
    }
}

/// Commands that between them print every key of a page.
fn commands_for(page: &str) -> &'static [&'static str] {
    match page.trim_start_matches("docs/") {
        "discard.md" => &[
            "discard 123456m789p23s99s1z --round S --kyoku 4 --wind S --turn 15 --scores 33000,24000,27400,15600 --simulate 4",
            "discard 111m567p23s99s334z --offer left=3z --turn 9 --river self=1s",
            "discard 2347m1478p2569s17z --turn 8 --riichi 9m3z4p8s6z1m",
        ],
        "review.md" => &[
            "review fixtures/review.mjson --policy fast --simulate 2",
            "replay fixtures/review.mjson --policy simple",
            "replay fixtures/transcript-v1.jsonl --policy tsumogiri",
        ],
        "hosts.md" => &["play --policy greedy --opponents greedy --length one --games 1"],
        "score.md" => &["score 234m11123567774s --win 4s --tsumo"],
        "leaks.md" => &[
            "leaks fixtures/review.mjson --player greedy --policy fast",
            "leaks fixtures/quirks/false-tenpai.json --player Ao",
            "leaks fixtures/records fixtures/sanma.mjson --player Aoi --policy fast",
        ],
        "records.md" => &["replay --check fixtures/quirks", "stats fixtures/records"],
        "arena.md" => &["arena 'fast:tactic=never riichi' greedy --games 8 --length one --leaks"],
        _ => &[],
    }
}

#[test]
fn every_documented_json_key_is_printed() {
    // The keys of stored files are tested with each format.
    for (page, text) in pages().filter(|(page, _)| page != "docs/formats.md") {
        let (documented, commands) = (documented_keys(&text), commands_for(&page));
        assert_eq!(documented.is_empty(), commands.is_empty(), "{page} has {documented:?}");
        let mut keys = BTreeSet::new();
        for command in commands {
            let arguments = shlex::split(&format!("{command} --json")).unwrap();
            // Decisions that differ exit with 1.
            for line in printed(run(&arguments).code(predicates::ord::le(1))).lines() {
                add_keys(&line.parse().unwrap(), &mut keys);
            }
        }
        let missing = Vec::from_iter(documented.into_iter().filter(|&key| !keys.contains(key)));
        assert!(missing.is_empty(), "{page} has {missing:?}, which no command printed");
    }
}
