//! `oshihiki sim koikoi`.

mod cards;
mod matches;
mod odds;
mod play;

use clap::{ArgGroup, value_parser};

use super::dialogue::hold;
use super::options::{BATCH_ONLY, Options, Variant, describe_rules, quirks, refusal};
use crate::cli::Outcome;
use crate::sims::koikoi::{Agent, Experiment, Quirk, Rules, Strategy};

const DEFAULT_DEALS: u32 = 100;
/// Clap waives the need for a game once one of these is given.
const NO_GAME: [&str; 4] = ["exact", "cards", "list", "draws"];

/// Hanafuda koi-koi: the odds of each yaku, the score of a pile, and the full game
#[derive(Debug, clap::Args)]
#[command(group = ArgGroup::new("mode").args(["exact", "cards", "list", "agents", "play"]))]
#[command(group = ArgGroup::new("game").args(["agents", "play"]))]
#[command(after_help = "By default, draws 16 cards 1,000,000 times and counts the yaku. A match \
between agents is 200 games. --trials changes either number.

Examples:
  oshihiki sim koikoi --exact --plot scores.png
  oshihiki sim koikoi --exact --rules study --fix replacement
  oshihiki sim koikoi --cards moon,cup,curtain,crane,jan-ribbon
  oshihiki sim koikoi --agents monte-carlo,greedy
  oshihiki sim koikoi --play")]
pub(super) struct Args {
    /// The rules for drawing and scoring
    #[arg(long, default_value = "standard")]
    rules: Variant,

    /// Quirks of the study to switch off
    #[arg(long, value_name = "QUIRKS", value_delimiter = ',')]
    fix: Vec<Quirk>,

    /// Count the sake cup as chaff as well as an animal
    #[arg(long)]
    cup_as_chaff: bool,

    /// How many cards to draw
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = value_parser!(u8).range(1..=48))]
    #[arg(conflicts_with_all = ["cards", "list", "game"])]
    draws: u8,

    /// Count every possible hand, not a sample
    #[arg(long, conflicts_with_all = ["trials", "seed"])]
    exact: bool,

    /// Score these cards, named as moon, aug-bright, 8-chaff or blue-ribbon
    #[arg(long, value_name = "CARDS", num_args = 1.., conflicts_with_all = ["trials", "seed", "plot"])]
    cards: Vec<String>,

    /// List the 48 cards and their names
    #[arg(long, conflicts_with_all = ["trials", "seed", "plot", "rules", "fix", "cup_as_chaff"])]
    list: bool,

    /// Match two agents in full games
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    agents: Vec<Strategy>,

    /// Play a full game against the computer
    #[arg(long, value_name = "AGENT", num_args = 0..=1, default_missing_value = "monte-carlo")]
    #[arg(conflicts_with_all = BATCH_ONLY)]
    play: Option<Strategy>,

    /// Rounds in a full game
    #[arg(long, value_name = "N", default_value_t = 12, requires = "game", conflicts_with_all = NO_GAME)]
    #[arg(value_parser = value_parser!(u16).range(1..=1000))]
    rounds: u16,

    /// How many deals the Monte Carlo agent imagines for each decision [default: 100]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(1..=100_000))]
    deals: Option<u32>,

    #[command(flatten)]
    options: Options,
}

impl Args {
    fn describe_rules(&self) -> String {
        let cup = if self.cup_as_chaff { ", cup as chaff" } else { "" };
        describe_rules(&self.rules, &self.fix) + cup
    }
}

pub(super) fn run(args: &Args) -> Outcome {
    let rules = Rules::new(&quirks(args.rules == Variant::Study, &args.fix)?, args.cup_as_chaff);
    let imagines = args.agents.iter().chain(&args.play).any(|&agent| agent == Strategy::MonteCarlo);
    if args.deals.is_some() && !imagines {
        return Err(refusal("--deals is only for the monte-carlo agent"));
    }
    let agent = |strategy| Agent { strategy, rules, deals: args.deals.unwrap_or(DEFAULT_DEALS) };
    if let Some(opponent) = args.play {
        return hold(|| {
            play::game(agent(opponent), args.rounds, &mut args.options.fresh_generator())
        });
    }
    match args.agents[..] {
        [] if args.list => cards::list(args),
        [] if !args.cards.is_empty() => cards::score(args, rules),
        [] => odds::run(args, Experiment { rules, draws: args.draws.into() }),
        [first, second] => matches::run(args, [first, second].map(agent)),
        _ => Err(refusal("--agents takes two agents, as in monte-carlo,greedy")),
    }
}
