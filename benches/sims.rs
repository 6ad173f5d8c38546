//! The simulators on one core, timed through the command.

use std::process::Command;
use std::time::Duration;

use criterion::{Criterion, SamplingMode};

const RUNS: [(&str, &str); 8] = [
    ("old-maid", "old-maid --players 5 --trials 1000000"),
    ("ludo-random", "ludo --agents random --trials 100000"),
    ("ludo-priority", "ludo --agents priority --trials 100000"),
    ("ludo-study", "ludo --rules study --agents priority --trials 100000"),
    ("numeron", "numeron --digits 4"),
    ("shuffle", "shuffle --trials 200000"),
    ("koikoi-exact", "koikoi --exact"),
    ("koikoi-exact-study", "koikoi --exact --rules study"),
];

fn simulate(arguments: &str) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_oshihiki"));
    command.arg("sim").args(arguments.split(' ')).args(["--threads", "1", "--json"]);
    assert!(command.output().expect("the binary starts").status.success());
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("sims");
    group.sampling_mode(SamplingMode::Flat).sample_size(10).warm_up_time(Duration::from_millis(1));
    for (name, arguments) in RUNS {
        group.bench_function(name, |bencher| bencher.iter(|| simulate(arguments)));
    }
    group.finish();
    criterion.final_summary();
}
