//! No command destroys a file that it did not make.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use predicates::str::contains;
use tempfile::{TempDir, tempdir};

const GAME: &str = include_str!("../fixtures/records/game.mjson");

/// Each command with an output, the extension that the output needs, and the kind of its content.
const WRITERS: [(&str, &str, &str); 14] = [
    ("convert game -o", "", "mjai"),
    ("convert game -o", ".gz", "mjai"),
    ("convert game -o", ".zip", "mjai"),
    ("convert game --to tenhou -o", "", "tenhou"),
    ("convert game --to tenhou -o", ".zip", "tenhou"),
    ("convert game --to links -o", "", "links"),
    ("convert game --to links -o", ".zip", "links"),
    ("review game --seat 0 --policy greedy --html", "", "page"),
    ("leaks game --player Aoi --policy fast --html", "", "page"),
    ("discard 13456m34588p3456s --plot", ".svg", "chart"),
    ("sim old-maid --trials 1 --plot", ".svg", "chart"),
    ("sim old-maid --trials 1 --plot", ".png", "chart"),
    ("arena greedy greedy --games 4 --length one --out run --plot", ".svg", "chart"),
    ("arena merge run --plot", ".svg", "chart"),
];

fn folder() -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("game"), GAME).unwrap();
    folder
}

fn oshihiki(folder: &Path, arguments: &str) -> Assert {
    let mut command = Command::new(env!("CARGO_BIN_EXE_oshihiki"));
    command.args(arguments.split(' ')).current_dir(folder).assert()
}

#[test]
fn an_output_replaces_its_own_kind_and_no_other() {
    let folder = folder();
    let here = folder.path();
    let mut photo = Vec::new();
    png::Encoder::new(&mut photo, 1, 1).write_header().unwrap().write_image_data(&[0]).unwrap();
    let mut files: Vec<(&str, Vec<u8>)> = vec![
        ("notes", b"milk, eggs\n".into()),
        ("site", b"<!doctype html>\n<title>My site</title>".into()),
        ("drawing", br#"<svg width="9" height="9"><circle r="4"/></svg>"#.into()),
        ("photo", photo),
        ("archive", include_bytes!("../fixtures/archives/logs.zip").into()),
        ("transcript", include_bytes!("../fixtures/transcript-v1.jsonl").into()),
        ("weights", include_bytes!("../fixtures/weights-v1.json").into()),
    ];
    for (command, extension, kind) in WRITERS {
        let (name, line) = (format!("out{extension}"), format!("{command} out{extension}"));
        // As `mktemp` leaves it.
        fs::write(here.join(&name), "").unwrap();
        oshihiki(here, &line).success();
        oshihiki(here, &line).success();
        files.push((kind, fs::read(here.join(name)).unwrap()));
    }
    let training = [
        ("train --games 10 --out", "", "weights"),
        ("train --logs game --out", "", "weights"),
        ("train --games 10 --out new --checkpoint", "", "checkpoint"),
        ("train --games 10 --out new --plot", ".svg", "chart"),
    ];
    for (command, extension, kind) in WRITERS.into_iter().chain(training) {
        let path = here.join(format!("out{extension}"));
        for (other, bytes) in files.iter().filter(|(other, _)| *other != kind) {
            fs::write(&path, bytes).unwrap();
            let run = oshihiki(here, &format!("{command} out{extension}"));
            assert!(fs::read(&path).unwrap() == *bytes, "{command} destroyed a file of {other}");
            run.code(2).stderr(contains("would overwrite a file that is not"));
        }
    }
}

#[test]
#[cfg(unix)]
fn two_outputs_cannot_be_one_file() {
    let folder = folder();
    let here = folder.path();
    fs::create_dir(here.join("sub")).unwrap();
    std::os::unix::fs::symlink("new", here.join("link.svg")).unwrap();
    std::os::unix::fs::symlink("new.checkpoint", here.join("beside.svg")).unwrap();
    for (arguments, reason) in [
        ("train --out w.svg --plot w.svg", "--plot and --out"),
        ("train --out new --plot link.svg", "--plot and --out"),
        ("train --out new --checkpoint sub/../w.svg --plot w.svg", "--plot and --checkpoint"),
        ("train --out new --plot beside.svg", "--plot and --checkpoint"),
        ("train --out new --checkpoint link.svg", "--checkpoint and --out"),
        ("arena greedy greedy --out w.svg --plot ./w.svg", "--plot and --out"),
    ] {
        oshihiki(here, &format!("{arguments} --games 10")).code(2).stderr(contains(reason));
    }
    assert_eq!(fs::read_dir(here).unwrap().count(), 4);

    let shell = |line: &str| {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("\"$0\" {line}"), env!("CARGO_BIN_EXE_oshihiki")]);
        shell.current_dir(here).assert()
    };
    shell("sim old-maid --trials 1 --csv --plot w.svg > w.svg").code(2).stderr(contains("prints"));
    shell("convert game -o /dev/stdout > copy").success();
    assert!(fs::read_to_string(here.join("copy")).unwrap().contains("end_game"));
}
