//! A flag is obeyed or refused. Every flag that `--help` lists is tried in each mode of its command,
//! and must either change what the command gives or be refused.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use tempfile::tempdir;

const GAME: &str = include_str!("../fixtures/records/game.mjson");
const HAND: &str = r#"{"type":"start_kyoku","bakaze":"E","kyoku":1,"honba":0,"kyotaku":0,"oya":0,"dora_marker":"N","tehais":[["2m","3m","4m","6m","6m","7m","2p","2p","2p","4p","5p","7p","7p"],["1s","2s","3s","4s","5s","6s","7s","8s","9s","E","E","P","P"],["1m","1m","1m","9m","9m","9m","1p","1p","1p","9p","9p","9p","C"],["S","S","S","W","W","W","F","F","F","8m","8m","8m","8p"]]}
{"type":"tsumo","actor":0,"pai":"E"}
{"type":"dahai","actor":0,"pai":"E","tsumogiri":true}
{"type":"hello"}
"#;

struct Table {
    command: &'static str,
    /// Each flag that takes a value, with one that is not its default or that of any mode.
    values: &'static str,
    /// The arguments of each mode, and after `|` the flags that are obeyed there without showing.
    modes: &'static [&'static str],
    input: &'static str,
}

const SIM: &str = "--trials=7 --seed=9 --plot=c.svg --rules=study";

const TABLES: [Table; 9] = [
    Table {
        command: "play",
        values: "--name=me --policy=tsumogiri --weights=weights --prizes=9/0/0/-9 --games=2 \
                 --length=east --rules=gimite --time-limit=9 --log-dir=kept --token-file=game \
                 --seed=9 --opponents=tsumogiri --seat=1 --reply=all --lang=ja",
        modes: &[
            "--policy=greedy --opponents=greedy --length=one --seed=1 | --time-limit",
            "--stdio --policy=greedy --seat=0 | --time-limit",
            "--stdio --meta --policy=fast --seat=0 | --time-limit",
        ],
        input: HAND,
    },
    Table {
        command: "arena",
        values: "--games=16 --split=2v2 --length=east --rules=gimite --seed=9 --margin=0.5 \
                 --shard=2/2 --out=kept --prizes=9/0/0/-9 --timeout=9 --plot=c.svg --forks=7",
        modes: &[
            "greedy tsumogiri --length=one --games=4",
            "greedy tsumogiri --length=one --games=4 --sprt --json",
            "greedy tsumogiri --length=one --games=4 --shard=1/2",
            "tsumogiri greedy --length=one --forks=9",
            "greedy tsumogiri --length=one --games=4 --out=finished",
        ],
        input: "",
    },
    Table {
        command: "arena merge",
        values: "--plot=c.svg",
        modes: &["finished | --partial"],
        input: "",
    },
    Table {
        command: "train",
        values: "--out=new --games=10 --time=1s --rounds=2 --checkpoint=kept --plot=c.svg \
                 --logs=missing --rules=four_red_fives=on --encoding=utf-16le --weights=weights --seed=9",
        modes: &["--logs=game --check | --rules", "--logs=game --out=first | --rules"],
        input: "",
    },
    Table {
        command: "sim old-maid",
        values: "--players=3 --deal-from=random --first-drawer=lowest --draw-from=next --joker=ace",
        modes: &["--trials=50", "--trials=50 --draw-order"],
        input: "",
    },
    Table {
        command: "sim numeron",
        values: "--digits=2 --symbols=5 --agents=random --width=1",
        modes: &[
            "--symbols=6",
            "--symbols=6 --agents=random --trials=2",
            "--symbols=7 --agents=look-ahead",
            "--symbols=6 --play --seed=1",
            "--symbols=6 --assist",
        ],
        input: "431\n1 0\n0 2\n134\n345\n502\nquit\n",
    },
    Table {
        command: "sim ludo",
        values: "--agents=priority --fix=goal-test --first-seat=1",
        modes: &[
            "--trials=9 --agents=priority,random,random,random",
            "--trials=9 --agents=priority,random,random,random --match-ups",
            "--show --seed=1",
        ],
        input: "",
    },
    Table {
        command: "sim shuffle",
        values: "--method=deal:3 --cards=9",
        modes: &["--trials=9", "--riffle-distance", "--prompt --seed=1"],
        input: "",
    },
    Table {
        command: "sim koikoi",
        values: "--fix=replacement --draws=9 --cards=crane --agents=random,random --rounds=2 --deals=2",
        modes: &[
            "--trials=50",
            "--exact --draws=5",
            "--cards=moon,cup",
            "--list",
            "--agents=greedy,random --trials=2",
            "--agents=monte-carlo,random --trials=2 --rounds=3 --deals=9",
            "--play=greedy --seed=1 | --rules --cup-as-chaff",
        ],
        input: "1\n1\n1\n1\n1\n1\n1\n1\n1\n1\n1\n1\n",
    },
];

/// A limit on threads never changes a result.
const NEVER_SHOWN: &str = "--threads";

#[derive(PartialEq)]
struct Given {
    status: Option<i32>,
    /// What was printed, and the files left.
    output: String,
}

fn oshihiki(folder: &Path, arguments: &[&str], input: &str) -> (Given, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_oshihiki"));
    let run = command.args(arguments).current_dir(folder).write_stdin(input).output().unwrap();
    let output = String::from_utf8(run.stdout).unwrap();
    (Given { status: run.status.code(), output }, String::from_utf8(run.stderr).unwrap())
}

/// The name and text of every file under `folder`.
fn files(folder: &Path) -> String {
    let mut paths: Vec<_> =
        fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect();
    paths.sort();
    let show = |path: &Path| match path.file_name().unwrap().to_str().unwrap() {
        name if path.is_dir() => format!("{name}/{}", files(path)),
        name => format!("{name} {}\n", String::from_utf8_lossy(&fs::read(path).unwrap())),
    };
    paths.iter().map(|path| show(path)).collect()
}

/// `text` without times, ports and the names made of them.
fn repeatable(text: &str) -> String {
    let marks = [
        r#""ms":"#,
        r#""micros":"#,
        r#""seconds":"#,
        r#""started":""#,
        ", in ",
        ", the last ",
        "127.0.0.1:",
        "/20",
    ];
    marks.iter().fold(text.to_owned(), |text, mark| {
        let is_time = |letter: char| letter.is_ascii_digit() || ".-:eTZ".contains(letter);
        text.split(mark).map(|piece| piece.trim_start_matches(is_time)).collect()
    })
}

impl Table {
    fn run(&self, arguments: &[&str]) -> (Given, String) {
        let temp = tempdir().unwrap();
        let here = temp.path();
        fs::write(here.join("game"), GAME).unwrap();
        fs::write(here.join("weights"), include_str!("../fixtures/weights-v1.json")).unwrap();
        if arguments.iter().any(|argument| argument.ends_with("finished")) {
            let earlier = "arena greedy tsumogiri --length=one --games=4 --out=finished";
            oshihiki(here, &Vec::from_iter(earlier.split(' ')), "");
        }
        let line: Vec<_> = self.command.split(' ').chain(arguments.iter().copied()).collect();
        let (given, errors) = oshihiki(here, &line, self.input);
        (Given { output: repeatable(&(given.output + &files(here))), ..given }, errors)
    }

    fn flags(&self) -> Vec<String> {
        let help = self.run(&["-h"]).0.output;
        let options = help.lines().filter(|line| line.starts_with("      --"));
        options.map(|line| line.split_whitespace().next().unwrap().to_owned()).collect()
    }

    /// The flags that a mode takes and then ignores.
    fn ignored(&self, mode: &str) -> Vec<String> {
        let (mode, unseen) = mode.split_once(" | ").unwrap_or((mode, ""));
        let usual: Vec<_> = mode.split(' ').collect();
        let (before, errors) = self.run(&usual);
        assert_eq!(before.status, Some(0), "{} {mode}: {errors}", self.command);
        assert!(self.run(&usual).0 == before, "{} {mode} does not repeat", self.command);
        let name = |argument: &'_ str| argument.split('=').next().unwrap().to_owned();
        let mut flags = self.flags();
        flags.retain(|flag| {
            let mut values = self.values.split(' ').chain(SIM.split(' '));
            let argument = values.find(|value| name(value) == *flag).unwrap_or(flag);
            if flag == NEVER_SHOWN || unseen.contains(flag) || usual.contains(&argument) {
                return false;
            }
            let others = usual.iter().copied().filter(|other| name(other) != *flag);
            let (after, errors) = self.run(&Vec::from_iter(others.chain([argument])));
            assert!(!errors.contains("a value is required"), "{flag} has no value in the table");
            after == before
        });
        flags.iter().map(|flag| format!("{} {mode} ignores {flag}", self.command)).collect()
    }
}

#[test]
fn every_flag_in_every_mode_is_obeyed_or_refused() {
    let ignored =
        TABLES.iter().flat_map(|table| table.modes.iter().flat_map(|mode| table.ignored(mode)));
    assert_eq!(Vec::from_iter(ignored), [""; 0]);
}

/// The modes that wait for a peer or take long are tried only with what they must refuse.
#[test]
fn a_refusal_names_the_flag() {
    let folder = tempdir().unwrap();
    for line in [
        "play --seed=1 --seat=1",
        "play --opponents=greedy --reply=all",
        "play --stdio --token-file=token",
        "play --seed=1 --token-file=token",
        "play --stdio --lang=ja",
        "play --policy=greedy --prizes=9/0/0/-9",
        "play --rules=length=east --length=one",
        "play mjsonp://127.0.0.1:0 --seat=1",
        "play mjsonp://127.0.0.1:0 --seed=1",
        "play mjsonp://127.0.0.1:0 --opponents=greedy",
        "play mjsonp://127.0.0.1:0 --reply=all",
        "play mjsonp://127.0.0.1:0 --meta",
        "play mjsonp://127.0.0.1:0 --lang=ja",
        "play mjsonp://127.0.0.1:0 --token-file=token",
        "serve --port=0 --bots=0 --policy=greedy",
        "serve --port=0 --no-log --log-dir=kept",
        "serve --port=0 --rules=length=east --length=one",
        "arena greedy greedy --timeout=9",
        "arena cmd:bot greedy --forks=9",
        "leaks game --make-baseline --policy=simple",
        "leaks game --player=me --json --kind=push",
        "arena greedy greedy --shard=1/2 --margin=0.5",
        "train --out=new --rules=wrc",
        "train --out=new --games=10 --encoding=sjis",
        "train --out=new --games=10 --rounds=11",
        "train --out=new --time=1s --games=10",
        "train --check --rules=wrc",
        "train --check --games=10 --rules=wrc",
        "train --check --time=1s",
        "train --check --rounds=2",
        "train --check --checkpoint=kept",
        "train --check --plot=c.svg",
        "train --check --out=new",
    ] {
        let arguments: Vec<_> = line.split(' ').collect();
        let (given, errors) = oshihiki(folder.path(), &arguments, "");
        let flag = arguments.last().unwrap().split('=').next().unwrap();
        assert!(given.status == Some(2) && errors.contains(flag), "{line}: {errors}");
    }
    assert_eq!(files(folder.path()), "");
}
