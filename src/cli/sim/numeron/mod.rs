//! `oshihiki sim numeron`.

mod play;

use clap::value_parser;
use serde_json::{Value, json};

use super::dialogue::hold;
use super::options::{BATCH_ONLY, Options, Variant, name_of, refusal};
use super::report::Report;
use crate::cli::ui::chart::{Chart, Panel, Series};
use crate::cli::ui::{Cell, Table, counted};
use crate::cli::{Failure, Outcome};
use crate::sims::Run;
use crate::sims::numeron::{self, Agent, Evaluation, Game, Strategy};

const DEFAULT_SWEEPS: u64 = 20;
const DEFAULT_WIDTH: u16 = 10;
const MAX_SWEEPS: u64 = 100_000;
/// The work of a sweep grows with the square of the number of codes.
const MAX_SWEPT_CODES: u64 = 200_000;
const MAX_LOOK_AHEAD_CODES: u64 = 50_000;

/// Numer0n (Bulls and Cows): measure an agent on every secret, play it, or take its advice
#[derive(Debug, clap::Args)]
#[command(after_help = "A call earns an EAT for each right symbol in the right place, and a BITE \
for each in the wrong place. Figures are exact, except that the two random agents meet every \
secret 20 times, or as often as --trials says.

Examples:
  oshihiki sim numeron --digits 4 --agents entropy,look-ahead,lowest
  oshihiki sim numeron --digits 3 --symbols 16
  oshihiki sim numeron --play
  oshihiki sim numeron --digits 4 --assist")]
pub(super) struct Args {
    /// Symbols in a code
    #[arg(long, value_name = "M", default_value_t = 3)]
    digits: usize,

    /// Symbols to choose from, up to 16 (hexadecimal)
    #[arg(long, value_name = "N", default_value_t = 10)]
    symbols: usize,

    /// The standard agent is `entropy`, and the study's is `sampled`
    #[arg(long, default_value = "standard", conflicts_with = "agents")]
    rules: Variant,

    /// The agents to compare, or the one to play with [default: as in --rules]
    #[arg(long, visible_alias = "agent", value_name = "A,B", value_delimiter = ',')]
    agents: Vec<Strategy>,

    /// How many calls the look-ahead agent plays out at each turn [default: 10]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1000))]
    width: Option<u16>,

    /// Play against the computer
    #[arg(long, conflicts_with_all = BATCH_ONLY)]
    play: bool,

    /// Get calls suggested for a game played elsewhere
    #[arg(long, conflicts_with = "play", conflicts_with_all = BATCH_ONLY)]
    assist: bool,

    #[command(flatten)]
    options: Options,
}

impl Args {
    fn agents(&self) -> Vec<Agent> {
        let strategies = match (&self.agents[..], self.rules) {
            ([], Variant::Standard) => &[Strategy::Entropy],
            ([], Variant::Study) => &[Strategy::Sampled],
            (named, _) => named,
        };
        let width = self.width.unwrap_or(DEFAULT_WIDTH).into();
        strategies.iter().map(|&strategy| Agent { strategy, width }).collect()
    }
}

pub(super) fn run(args: &Args) -> Outcome {
    let game = Game::new(args.digits, args.symbols).map_err(Failure::bad_input)?;
    if args.agents.contains(&Strategy::LookAhead) {
        check_size(game, MAX_LOOK_AHEAD_CODES, "the look-ahead agent")?;
    } else if args.width.is_some() {
        return Err(refusal("--width is only for the look-ahead agent"));
    }
    // In a game against the user, chance picks the computer's secret.
    let has_chance = args.play || args.agents().iter().any(|agent| agent.strategy.is_random());
    if !has_chance && (args.options.trials.is_some() || args.options.seed.is_some()) {
        return Err(refusal("--trials and --seed are only for the sampled and random agents"));
    }
    if !args.play && !args.assist {
        return compare(args, game);
    }
    let [agent] = args.agents()[..] else {
        return Err(refusal("--play and --assist take one agent"));
    };
    let rng = &mut args.options.fresh_generator();
    let dialogue = if args.play { play::duel } else { play::assist };
    args.options.pool()?.install(|| hold(|| dialogue(game, agent, rng)))
}

fn check_size(game: Game, limit: u64, job: &str) -> Outcome {
    match game.size() {
        size if size > limit => {
            Err(refusal(format!("that game has {size} codes, and the limit for {job} is {limit}")))
        }
        _ => Ok(()),
    }
}

fn compare(args: &Args, game: Game) -> Outcome {
    check_size(game, MAX_SWEPT_CODES, "trying every secret")?;
    let trials = args.options.trials.unwrap_or(DEFAULT_SWEEPS);
    let agents = args.agents();
    let sweeps = |agent: &Agent| if agent.strategy.is_random() { trials } else { 1 };
    if agents.iter().any(|agent| sweeps(agent) > MAX_SWEEPS) {
        return Err(refusal(format!("a trial meets every secret, and the limit is {MAX_SWEEPS}")));
    }
    let total = game.size() * agents.iter().map(sweeps).sum::<u64>();
    let results: Vec<_> = args.options.simulate(trials, (total, "secrets"), |run| {
        let evaluate =
            |agent| numeron::evaluate(game, agent, Run { trials: sweeps(&agent), ..run });
        agents.iter().map(|&agent| (agent.strategy, evaluate(agent))).collect()
    })?;

    let secrets = counted(game.size(), "secret");
    let report = Report {
        title: format!("Numer0n, {} of {} symbols, all {secrets}", args.digits, args.symbols),
        tables: vec![summary(&results), distribution(&results)],
        notes: Vec::new(),
        json: results.iter().map(|(strategy, result)| to_json(args, *strategy, result)).collect(),
    };
    report.print_and_plot(&args.options, |title| chart(title, &results))
}

fn worst(results: &[(Strategy, Evaluation)]) -> usize {
    results.iter().map(|(_, result)| result.calls.max()).max().unwrap_or(0)
}

fn summary(results: &[(Strategy, Evaluation)]) -> Table {
    let mut table =
        Table::new(["agent", "mean calls", "total calls", "games", "worst", "first caller wins"]);
    for (strategy, result) in results {
        table.row([
            name_of(strategy).into(),
            Cell::within(result.mean_calls(), result.interval(), 4),
            result.calls.sum().into(),
            result.calls.samples().into(),
            result.calls.max().into(),
            Cell::percent(result.first_caller_wins(), 2),
        ]);
    }
    table
}

fn distribution(results: &[(Strategy, Evaluation)]) -> Table {
    let calls = 1..=worst(results);
    let headings = calls.clone().map(|calls| calls.to_string());
    let mut table = Table::new(["games won on call".to_owned()].into_iter().chain(headings));
    for (strategy, result) in results {
        let counts = calls.clone().map(|calls| Cell::from(result.calls.count(calls)));
        table.row([name_of(strategy).into()].into_iter().chain(counts));
    }
    table
}

fn to_json(args: &Args, strategy: Strategy, result: &Evaluation) -> Value {
    let solved_in: Vec<_> =
        (1..=result.calls.max()).map(|calls| result.calls.count(calls)).collect();
    json!({
        "agent": name_of(&strategy),
        "digits": args.digits,
        "symbols": args.symbols,
        "exact": !strategy.is_random(),
        "trials": result.sweeps.count(),
        "seed": args.options.seed(),
        "games": result.calls.samples(),
        "total_calls": result.calls.sum(),
        "mean_calls": result.mean_calls(),
        "mean_calls_ci95": result.interval(),
        "worst": result.calls.max(),
        "solved_in": solved_in,
        "first_caller_wins": result.first_caller_wins(),
    })
}

fn chart(title: &str, results: &[(Strategy, Evaluation)]) -> Chart {
    let calls = 1..=worst(results);
    let series = results.iter().map(|(strategy, result)| {
        let name = format!("{} ({:.3})", name_of(strategy), result.mean_calls());
        Series::values(name, calls.clone().map(|calls| result.calls.rate(calls).value()))
    });
    let panel = Panel::bars("", calls.clone(), series.collect());
    Chart::new(title, vec![panel.axes("calls needed", "share of secrets").percent()])
}
