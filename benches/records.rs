//! Reading and checking saved games on one core, timed through the command.
//!
//! It copies one of our own games into folders. Set `OSHIHIKI_LOGS` to time another folder too.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use criterion::{Criterion, SamplingMode, Throughput};

const COPIES: usize = 500;
const GAME: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/half-game.json");

fn oshihiki(arguments: &[&str], path: &Path) -> Vec<u8> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_oshihiki"));
    let output = command.args(arguments).arg(path).output().expect("the binary starts");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// Checks a folder, and gives the number of games in it.
fn check(folder: &Path) -> u64 {
    let report = oshihiki(&["replay", "--check", "--json"], folder);
    let report: serde_json::Value = serde_json::from_slice(&report).expect("the report is JSON");
    report["games"].as_u64().expect("the report counts games")
}

fn main() -> std::io::Result<()> {
    let scratch = tempfile::tempdir()?;
    let mut folders = Vec::from_iter(env::var_os("OSHIHIKI_LOGS").map(|it| ("given", it.into())));
    for format in ["mjai", "tenhou"] {
        let (folder, game) =
            (scratch.path().join(format), oshihiki(&["convert", "--to", format], GAME.as_ref()));
        fs::create_dir(&folder)?;
        (0..COPIES).try_for_each(|copy| fs::write(folder.join(copy.to_string()), &game))?;
        folders.push((format, folder));
    }

    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("check");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    for (name, folder) in &folders {
        group.throughput(Throughput::Elements(check(folder)));
        group.bench_function(*name, |bencher| bencher.iter(|| check(folder)));
    }
    group.finish();
    criterion.final_summary();
    Ok(())
}
