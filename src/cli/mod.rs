//! Arguments and presentation, a file per command.

#[cfg(feature = "arena")]
mod arena;
mod bench;
mod completions;
mod convert;
mod discard;
mod failure;
mod hand_args;
mod leaks;
mod logs;
mod options;
mod play;
mod replay;
mod review;
mod score;
mod serve;
mod signal;
#[cfg(feature = "sims")]
mod sim;
mod spool;
mod stats;
mod study;
#[cfg(feature = "train")]
mod train;
mod ui;
#[cfg(feature = "web")]
mod web;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::{ArgAction, Parser, Subcommand};
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::writer::BoxMakeWriter;
use tracing_subscriber::prelude::*;

use failure::{Failure, Outcome};
use spool::Spool;

/// A fast, explainable riichi mahjong bot and analyser.
#[derive(Debug, Parser)]
#[command(name = "oshihiki", version, max_term_width = 100)]
struct Cli {
    /// Print diagnostics to stderr; repeat for more. RUST_LOG overrides this
    #[arg(short, long, action = ArgAction::Count, global = true, display_order = 1000)]
    verbose: u8,

    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    Play(Box<play::Args>),
    Discard(Box<discard::Args>),
    Score(Box<score::Args>),
    #[cfg(feature = "arena")]
    Arena(Box<arena::Args>),
    #[cfg(feature = "sims")]
    Sim(sim::Args),
    Serve(Box<serve::Args>),
    Replay(replay::Args),
    Review(review::Args),
    Leaks(leaks::Args),
    #[cfg(feature = "web")]
    Web(web::Args),
    Bench(bench::Args),
    Convert(convert::Args),
    Stats(stats::Args),
    #[cfg(feature = "train")]
    Train(train::Args),
    Completions(completions::Args),
}

impl Command {
    fn run(self, verbose: u8) -> Outcome {
        if !matches!(self, Self::Serve(_)) {
            start_diagnostics(verbose, BoxMakeWriter::new(io::stderr));
        }
        match self {
            Self::Play(args) => play::run(&args),
            Self::Discard(args) => discard::run(&args),
            Self::Score(args) => score::run(&args),
            Self::Convert(args) => convert::run(&args),
            Self::Stats(args) => stats::run(&args),
            #[cfg(feature = "arena")]
            Self::Arena(args) => arena::run(*args),
            #[cfg(feature = "sims")]
            Self::Sim(args) => sim::run(&args),
            Self::Serve(args) => {
                let stderr = Spool::new("stderr", io::stderr())?;
                let shared = stderr.clone();
                start_diagnostics(verbose, BoxMakeWriter::new(move || shared.clone()));
                serve::run(*args, &stderr)
            }
            Self::Replay(args) => replay::run(&args),
            Self::Review(args) => review::run(&args),
            Self::Leaks(args) => leaks::run(&args),
            #[cfg(feature = "web")]
            Self::Web(args) => web::run(&args),
            Self::Bench(args) => bench::run(&args),
            #[cfg(feature = "train")]
            Self::Train(args) => train::run(&args),
            Self::Completions(args) => completions::run(&args),
        }
    }
}

/// The arguments that `oshihiki` takes. For tests only.
pub fn command_line() -> clap::Command {
    <Cli as clap::CommandFactory>::command()
}

/// Runs the `oshihiki` command with the process's arguments. For the binary only.
pub fn run_command_line() -> ExitCode {
    let outcome = if let Some(seat) = play::reviewer::seat() {
        start_diagnostics(0, BoxMakeWriter::new(io::stderr));
        play::reviewer::run(seat)
    } else {
        let cli = Cli::parse();
        cli.command.run(cli.verbose)
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) if failure.is_closed_pipe() => ExitCode::SUCCESS,
        Err(failure) => report(&failure),
    }
}

fn report(failure: &Failure) -> ExitCode {
    // With stderr gone too, the status is all that is left to say.
    let _ = writeln!(io::stderr(), "error: {:#}", failure.cause());
    ExitCode::from(failure.status())
}

fn start_diagnostics(verbose: u8, stderr: BoxMakeWriter) {
    let level = [Level::WARN, Level::INFO, Level::DEBUG, Level::TRACE][usize::from(verbose.min(3))];
    let asked = std::env::var("RUST_LOG").ok().and_then(|targets| targets.parse().ok());
    // Other crates stay quiet by default: they can log request headers.
    let targets = asked.unwrap_or_else(|| Targets::new().with_target("oshihiki", level));
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(stderr)
        .with_ansi(io::stderr().is_terminal())
        .with_target(false);
    tracing_subscriber::registry().with(lines).with(targets).init();
}
