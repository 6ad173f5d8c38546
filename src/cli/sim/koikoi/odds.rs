//! The table of yaku and scores for random cards.

use std::cmp::Reverse;

use serde_json::{Map, Value, json};

use super::Args;
use super::cards::key;
use crate::cli::sim::options::name_of;
use crate::cli::sim::report::Report;
use crate::cli::ui::chart::{Chart, Panel, Series};
use crate::cli::ui::{Cell, Table, counted};
use crate::cli::{Failure, Outcome};
use crate::sims::koikoi::{Experiment, Odds, Yaku};

const DEFAULT_HANDS: u64 = 1_000_000;
const COMMONEST_SCORES: usize = 10;
/// The histogram ends at the last score that is at least this likely.
const VISIBLE: f64 = 1e-4;

pub(super) fn run(args: &Args, experiment: Experiment) -> Outcome {
    let hands = args.options.trials.unwrap_or(DEFAULT_HANDS);
    let (odds, method) = if args.exact {
        (experiment.enumerate().map_err(Failure::bad_input)?, "exact".to_owned())
    } else {
        let odds = args.options.simulate(hands, (hands, "hands"), |run| experiment.sample(run))?;
        (odds, counted(hands, "hand"))
    };
    let (mean, best) = (odds.mean_score(), odds.by_score().len() - 1);
    let margin = odds.mean_score_interval().map(|range| format!(" ±{:.4}", range.high - mean));
    let cards = counted(args.draws.into(), "card");
    let report = Report {
        title: format!("Koi-koi, {cards}, {}, {method}", args.describe_rules()),
        tables: vec![yaku_table(&odds), score_table(&odds)],
        notes: vec![format!("Mean score {mean:.4}{}, highest {best}.", margin.unwrap_or_default())],
        json: vec![to_json(args, &odds)],
    };
    report.print_and_plot(&args.options, |title| histogram(title, &odds))
}

fn share(odds: &Odds, hands: u128) -> Cell {
    Cell::percent_within(odds.share(hands), odds.interval(hands), if odds.is_exact { 4 } else { 2 })
}

fn yaku_table(odds: &Odds) -> Table {
    let mut table = Table::new(["yaku", "hands"]);
    for yaku in Yaku::ALL {
        table.row([yaku.name().into(), share(odds, odds.with_yaku(yaku))]);
    }
    table.row(["no yaku".into(), share(odds, odds.by_score()[0])]);
    table
}

fn score_table(odds: &Odds) -> Table {
    let scores = odds.by_score().iter().copied().enumerate();
    let mut scores: Vec<_> = scores.filter(|&(_, hands)| hands > 0).collect();
    scores.sort_by_key(|&(_, hands)| Reverse(hands));
    let mut table = Table::new(["commonest scores", "hands"]);
    for (score, hands) in scores.into_iter().take(COMMONEST_SCORES) {
        table.row([score.into(), share(odds, hands)]);
    }
    table
}

fn shares(odds: &Odds) -> Vec<f64> {
    odds.by_score().iter().map(|&hands| odds.share(hands)).collect()
}

fn to_json(args: &Args, odds: &Odds) -> Value {
    let by_yaku = |value: &dyn Fn(u128) -> Value| -> Map<_, _> {
        Yaku::ALL.into_iter().map(|yaku| (key(yaku), value(odds.with_yaku(yaku)))).collect()
    };
    json!({
        "rules": name_of(&args.rules),
        "draws": args.draws,
        "exact": odds.is_exact,
        "trials": (!odds.is_exact).then_some(odds.hands as u64),
        "seed": args.options.seed(),
        "no_yaku": odds.share(odds.by_score()[0]),
        "no_yaku_ci95": odds.interval(odds.by_score()[0]),
        "mean_score": odds.mean_score(),
        "mean_score_ci95": odds.mean_score_interval(),
        "yaku": by_yaku(&|hands| json!(odds.share(hands))),
        "yaku_ci95": (!odds.is_exact).then(|| by_yaku(&|hands| json!(odds.interval(hands)))),
        "scores": shares(odds),
    })
}

fn histogram(title: &str, odds: &Odds) -> Chart {
    let mut shares = shares(odds);
    shares.truncate(shares.iter().rposition(|&share| share >= VISIBLE).map_or(0, |last| last + 1));
    let panel = Panel::bars("", 0..shares.len(), vec![Series::values("", shares)]);
    Chart::new(title, vec![panel.axes("score", "share of hands").percent()])
}
