//! The arguments that every game takes.

use clap::{ValueEnum, value_parser};

use crate::cli::Failure;
use crate::cli::ui::chart::ChartFile;
use crate::cli::ui::progress_bar;
use crate::sims::Run;
use crate::stats::{Generator, generator};

const MAX_TRIALS: u64 = 1_000_000_000;

/// The options that mean nothing to a mode that talks to the user.
pub(super) const BATCH_ONLY: [&str; 4] = ["trials", "json", "csv", "plot"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Variant {
    /// The real game
    Standard,
    /// The published study's program, quirks included
    Study,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Run and output")]
pub(super) struct Options {
    /// How many trials to run, as 50000 or 1e6
    #[arg(long, value_name = "N", value_parser = parse_trials)]
    pub(super) trials: Option<u64>,

    /// Seed for the random numbers [default: 0 for a simulation, else a new one each time]
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,

    /// The most threads to use; the result does not depend on it [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// Print one JSON object a line
    #[arg(long, conflicts_with = "csv")]
    pub(super) json: bool,

    /// Print the main table as CSV
    #[arg(long)]
    pub(super) csv: bool,

    /// Also draw a chart, as .svg or .png
    #[arg(long, value_name = "FILE")]
    pub(super) plot: Option<ChartFile>,
}

impl Options {
    pub(super) fn seed(&self) -> u64 {
        self.seed.unwrap_or(0)
    }

    /// The generator for a single game or shuffle, which should differ each time unless seeded.
    pub(super) fn fresh_generator(&self) -> Generator {
        generator(self.seed.unwrap_or_else(rand::random), 0)
    }

    /// Runs `job` on the thread pool, under a bar that counts to `total` in `unit`.
    pub(super) fn simulate<T: Send>(
        &self,
        trials: u64,
        (total, unit): (u64, &str),
        job: impl FnOnce(Run) -> T + Send,
    ) -> Result<T, Failure> {
        let bar = progress_bar(total, unit);
        let run = Run { trials, seed: self.seed(), progress: &|done| bar.inc(done) };
        Ok(self.pool()?.install(|| job(run)))
    }

    pub(super) fn pool(&self) -> Result<rayon::ThreadPool, Failure> {
        let threads = self.threads.map_or(0, usize::from);
        Ok(rayon::ThreadPoolBuilder::new().num_threads(threads).build()?)
    }
}

fn parse_trials(text: &str) -> Result<u64, String> {
    match text.replace('_', "").parse::<f64>() {
        Ok(trials) if trials.fract() == 0.0 && (1.0..=MAX_TRIALS as f64).contains(&trials) => {
            Ok(trials as u64)
        }
        _ => Err(format!("expected a whole number from 1 to {MAX_TRIALS}")),
    }
}

/// A choice as it is written on the command line.
pub(super) fn name_of(choice: &impl ValueEnum) -> String {
    choice.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

/// The quirks in force: all of the study's but the `fixed` ones, and none under other rules.
pub(super) fn quirks<Q: ValueEnum + PartialEq>(
    study: bool,
    fixed: &[Q],
) -> Result<Vec<Q>, Failure> {
    if !study && !fixed.is_empty() {
        return Err(refusal("--fix needs --rules study: the other rules have no quirks"));
    }
    Ok(Q::value_variants()
        .iter()
        .filter(|quirk| study && !fixed.contains(quirk))
        .cloned()
        .collect())
}

/// "study rules", followed by the quirks that were fixed.
pub(super) fn describe_rules(rules: &impl ValueEnum, fixed: &[impl ValueEnum]) -> String {
    let names: Vec<_> = fixed.iter().map(name_of).collect();
    let except =
        if fixed.is_empty() { String::new() } else { format!(" without {}", names.join(", ")) };
    format!("{} rules{except}", name_of(rules))
}

/// Arguments that parse but cannot be honoured.
pub(super) fn refusal(reason: impl Into<String>) -> Failure {
    Failure::bad_input(anyhow::Error::msg(reason.into()))
}
