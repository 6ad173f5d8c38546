//! `oshihiki sim`.

mod dialogue;
mod koikoi;
mod ludo;
mod numeron;
mod old_maid;
mod options;
mod report;
mod shuffle;

use super::Outcome;

/// Simulate other games: Old Maid, Numer0n, Ludo, shuffles and koi-koi
#[derive(Debug, clap::Args)]
#[command(after_help = "Each game follows its real rules, or with `--rules study` reproduces the \
published study that it comes from, bugs included.

Examples:
  oshihiki sim old-maid --players 5
  oshihiki sim numeron --play
  oshihiki sim ludo --rules study --agents priority
  oshihiki sim shuffle --method riffle:7 --plot riffle.png
  oshihiki sim koikoi --exact --json")]
pub(super) struct Args {
    #[command(subcommand)]
    game: Game,
}

#[derive(Debug, clap::Subcommand)]
enum Game {
    OldMaid(old_maid::Args),
    #[command(alias = "numer0n")]
    Numeron(numeron::Args),
    Ludo(ludo::Args),
    Shuffle(shuffle::Args),
    #[command(alias = "koi-koi")]
    Koikoi(koikoi::Args),
}

pub(super) fn run(args: &Args) -> Outcome {
    match &args.game {
        Game::OldMaid(args) => old_maid::run(args),
        Game::Numeron(args) => numeron::run(args),
        Game::Ludo(args) => ludo::run(args),
        Game::Shuffle(args) => shuffle::run(args),
        Game::Koikoi(args) => koikoi::run(args),
    }
}
