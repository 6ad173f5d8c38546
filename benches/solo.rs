//! The solo expectation on `fixtures/hands.tsv`. A cell is the 50 hands of one shanten.

use std::error::Error;
use std::hint::black_box;

use criterion::{Criterion, SamplingMode, Throughput};
use oshihiki::{Analyser, AnalysisSettings, Hand, Setup, Wind};

fn positions(shanten: u8) -> Result<Vec<Setup>, Box<dyn Error>> {
    let mut positions = Vec::new();
    for line in include_str!("../fixtures/hands.tsv").lines().skip(1) {
        let fields: Vec<_> = line.split('\t').collect();
        if fields[3].parse() == Ok(shanten) {
            let mut position = Setup::new(fields[0].parse()?);
            position.indicators = fields[1].parse::<Hand>()?.tiles().collect();
            position.draws = fields[2].parse()?;
            position.seat_wind = Wind::South;
            position.rules.red_fives = false;
            positions.push(position);
        }
    }
    Ok(positions)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let (mut analyser, mut settings) = (Analyser::default(), AnalysisSettings::default());
    for exchanges in 0..=1 {
        settings.exchanges = Some(exchanges);
        let mut group = criterion.benchmark_group(format!("{exchanges} exchanges"));
        group.sampling_mode(SamplingMode::Flat);
        for shanten in 0..=3 {
            let positions = positions(shanten)?;
            group.throughput(Throughput::Elements(positions.len() as u64));
            group.bench_function(format!("{shanten}-shanten"), |bencher| {
                bencher.iter(|| {
                    for position in &positions {
                        black_box(analyser.analyse(position, &settings).expect("a possible hand"));
                    }
                });
            });
        }
    }
    criterion.final_summary();
    Ok(())
}
