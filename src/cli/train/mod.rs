//! `oshihiki train`.

mod logs;
mod report;
mod self_play;

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::anyhow;

use super::options::ReadArgs;
use super::ui::chart::ChartFile;
use super::{Failure, Outcome};
use crate::files::{Content, Output};
use crate::game::Rules;
use crate::model::Weights;
use crate::policy::read_weights;
use crate::text::Safe;
use crate::tiles::Players;
use crate::train::Forks;

/// These rule out `--logs`. Clap then waives the need for it, so its options must refuse them too.
const SELF_PLAY_ONLY: [&str; 5] = ["games", "time", "rounds", "checkpoint", "plot"];

const RULES_HELP: &str = "For self-play, tenhou or tenhou-sanma [default: the game of --weights, or tenhou]. \
    With --logs, the rules that they were played by";

/// Learn the weights of `full` and `fast` by self-play, or measure how well they hold
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Self-play uses every core. If it is stopped, the same command goes on from its checkpoint.

Examples:
  oshihiki train --out new.safetensors --time 2h           learn from nothing for two hours
  oshihiki train --out more.safetensors --weights shipped  go on from the shipped weights
  oshihiki train --out three.safetensors --rules tenhou-sanma   learn the three-player game
  oshihiki train --logs my-games --out mine.safetensors    adapt the shipped weights to saved games
  oshihiki train --logs my-games --check                   only measure them on those games
  oshihiki arena full:weights=mine.safetensors full        see whether the new weights are better"
)]
#[command(mut_arg("rules", |arg| arg.help(RULES_HELP)))]
#[command(mut_arg("encoding", |arg| arg.requires("logs").conflicts_with_all(SELF_PLAY_ONLY)))]
pub(super) struct Args {
    /// Where to write the weights: a new file, or that of --weights. It is rewritten after each round
    /// that passes its gate
    #[arg(long, value_name = "FILE", required_unless_present = "check")]
    out: Option<PathBuf>,

    /// Games of self-play [default: 20000, or 800 with --check]
    #[arg(long, value_parser = clap::value_parser!(u64).range(10..=1_000_000_000))]
    games: Option<u64>,

    /// Play for this long instead, such as 90m or 12h
    #[arg(long, conflicts_with_all = ["check", "games"], value_parser = positive_time)]
    time: Option<Duration>,

    /// The rounds that self-play is split into. Each ends in a gate match [default: 4]
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..=100))]
    rounds: Option<u64>,

    /// Keep the checkpoint here, so that the run can be made longer later [default: the --out file
    /// with .checkpoint added, removed at the end]
    #[arg(long, value_name = "FILE", conflicts_with = "check")]
    checkpoint: Option<PathBuf>,

    /// Draw the learning curve, as .svg or .png
    #[arg(long, value_name = "FILE", conflicts_with = "check")]
    plot: Option<ChartFile>,

    /// Adapt the models that read the table to these saved games, with no self-play. Those that
    /// hide a hand are left out
    #[arg(long, value_name = "PATH", num_args = 1.., conflicts_with_all = SELF_PLAY_ONLY)]
    logs: Vec<OsString>,

    #[command(flatten)]
    read: ReadArgs,

    /// Fit nothing: measure the weights on all of --logs, and play out each move there that full would not
    /// make beside its own; or else on --games games of self-play
    #[arg(long, conflicts_with_all = ["out", "rounds"])]
    check: bool,

    /// Start from these weights, or from `shipped` [default: shipped with --logs or --check, else none]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,

    /// The seed of the games and of the fitting [default: 1]
    #[arg(long)]
    seed: Option<u64>,

    /// Print one JSON object for each prediction
    #[arg(long)]
    json: bool,
}

fn positive_time(text: &str) -> anyhow::Result<Duration> {
    let time = humantime::parse_duration(text)?;
    anyhow::ensure!(!time.is_zero(), "that is no time at all");
    Ok(time)
}

impl Args {
    fn seed(&self) -> u64 {
        self.seed.unwrap_or(1)
    }

    /// The game that self-play is asked for. It has no other rules than Tenhou's.
    fn self_play_game(&self) -> Result<Option<Players>, Failure> {
        let choice = self.read.options().rules;
        if choice == Default::default() {
            return Ok(None);
        }
        let rules = choice.with_length(Default::default());
        if rules != Rules::TENHOU.for_players(rules.players) {
            return Err(Failure::BadInput(anyhow!(
                "self-play takes --rules tenhou or tenhou-sanma; other rules need --logs"
            )));
        }
        Ok(Some(rules.players))
    }

    fn is_in_place(&self, out: &Output) -> bool {
        self.weights.as_ref().is_some_and(|weights| out.is_at(weights))
    }

    /// Refuses an `out` that holds weights, unless they are those to start from or `is_ours`.
    fn protect(&self, out: &Output, is_ours: impl FnOnce(&Weights) -> bool) -> Outcome {
        let is_taken = out.path().metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        if !is_taken
            || self.is_in_place(out)
            || read_weights(out.path()).is_ok_and(|held| is_ours(&held))
        {
            return Ok(());
        }
        let path = Safe(out.path().display());
        Err(Failure::BadInput(anyhow!(
            "{path} exists, and holds weights that would be lost; to train them further add \
             --weights {path}, or else remove the file or choose another --out"
        )))
    }
}

pub(super) fn run(args: &Args) -> Outcome {
    if args.check && !args.logs.is_empty() && args.seed.is_some() {
        return Err(Failure::BadInput(anyhow!("--seed changes nothing in a --check of --logs")));
    }
    let (shipped, file) = match args.weights.as_deref() {
        Some(name) if name.as_os_str() == "shipped" && !name.exists() => (true, None),
        path => {
            (false, path.map(read_weights).transpose().map_err(Failure::bad_input)?.map(Arc::new))
        }
    };
    // Weights may be trained in place, so they are not among the inputs that are protected.
    let out = args.out.as_deref().map(|path| Output::new(path, Content::Weights, &args.logs));
    let out = out.transpose().map_err(Failure::bad_input)?;
    let mut forks = Forks::default();
    let audit = if args.logs.is_empty() {
        let learnt = file.as_ref().map(|weights| weights.players);
        let players = args.self_play_game()?.or(learnt).unwrap_or_default();
        let start = file.or_else(|| shipped.then(|| Weights::shipped(players)));
        if let Some(learnt) = learnt.filter(|&learnt| learnt != players)
            && out.as_ref().is_none_or(|out| args.is_in_place(out))
        {
            return Err(Failure::BadInput(anyhow!(
                "--weights is for {learnt} games; it can only start a {players} run with another --out"
            )));
        }
        match out {
            Some(out) => self_play::train(args, start.as_deref(), players, &out)?,
            None => self_play::check(args, &start.unwrap_or_else(|| Weights::shipped(players))),
        }
    } else {
        logs::adapt(args, file, out, &mut forks)?
    };
    let out = &mut io::stdout().lock();
    report::write(&audit, args, out)?;
    Ok(report::write_costs(&forks, args, out)?)
}
