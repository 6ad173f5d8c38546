//! `oshihiki arena`.

mod forks;
mod merge;
mod play;
mod plot;
mod report;

use std::io;

use super::Outcome;
use super::ui::chart::ChartFile;
use crate::cli::ui::counted;
use crate::policy::PlayerSpec;
use plot::Trace;
use report::Report;

const PROGRAMS: &str = "Other programs:
  cmd:COMMAND            talks mjai on stdin and stdout; its dialect is found by trying it
  cmd:DIALECT:COMMAND    the same in a named dialect: all, decisions, batch or akochan
  In COMMAND, {seat} stands for the seat. With {url} or {port}, the program joins over TCP.";

const EXAMPLES: &str = "Examples:
  oshihiki arena simple greedy                          1000 games, one against three
  oshihiki arena simple greedy --sprt --plot lead.png   until the question is settled
  oshihiki arena 'fast:tactic=never chase on a closed wait' fast --forks 1000
  oshihiki arena 'cmd:python bot.py {seat}' greedy --games 200 --out mine --logs
  oshihiki arena simple greedy --games 40000 --shard 1/8 --out run/1
  oshihiki arena merge run/*";

/// Find out which of two players is stronger
///
/// Every wall is played with the challenger in each seat in turn, so that luck mostly cancels.
#[derive(Debug, clap::Args)]
#[command(
    args_conflicts_with_subcommands = true,
    disable_help_subcommand = true,
    after_help = format!("Players:\n{}\n\n{PROGRAMS}\n\n{EXAMPLES}", PlayerSpec::help().trim_end()),
)]
pub(super) struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: Option<play::Play>,
    #[command(flatten)]
    output: Output,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    Merge(merge::Merge),
}

/// How a result is given.
#[derive(Debug, clap::Args)]
struct Output {
    /// Draw the estimate and its interval as games accumulate, or with --forks by turn, to an .svg or .png file
    #[arg(long, value_name = "FILE")]
    plot: Option<ChartFile>,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Outcome {
    match (args.command, args.play) {
        (Some(Command::Merge(merge)), _) => merge.run(),
        (None, Some(play)) => play.run(&args.output),
        (None, None) => unreachable!("the players are required when there is no subcommand"),
    }
}

impl Output {
    /// Gives the result, and fails if a player was at fault.
    fn give(&self, report: &Report, trace: &Trace) -> Outcome {
        let out = &mut io::stdout().lock();
        let written = if self.json { report.write_json(out) } else { report.write(out) };
        if let Some(file) = &self.plot {
            file.save(&trace.chart(&report.settings.players, report.standings))?;
        }
        written?;
        match report.standings.faults() {
            0 => Ok(()),
            faults => Err(anyhow::anyhow!("the match had {}", counted(faults, "fault")).into()),
        }
    }
}
