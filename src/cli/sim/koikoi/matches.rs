//! Full games between two agents.

use serde_json::json;

use super::Args;
use crate::cli::Outcome;
use crate::cli::sim::options::name_of;
use crate::cli::sim::report::{Report, intervals, rate_series, values};
use crate::cli::ui::chart::{Chart, Panel};
use crate::cli::ui::{Cell, Table, counted};
use crate::sims::koikoi::{Agent, simulate_games};

const DEFAULT_GAMES: u64 = 200;

pub(super) fn run(args: &Args, agents: [Agent; 2]) -> Outcome {
    let games = args.options.trials.unwrap_or(DEFAULT_GAMES);
    let records = args
        .options
        .simulate(games, (games, "games"), |run| simulate_games(agents, args.rounds, run))?;
    let names = agents.map(|agent| name_of(&agent.strategy));
    let wins = records.each_ref().map(|record| record.games_won);
    let rounds = records.each_ref().map(|record| record.rounds_won);
    let totals = records.each_ref().map(|record| record.totals.mean());

    let mut table = Table::new(["agent", "games won", "rounds won", "points a game"]);
    for player in 0..2 {
        table.row([
            names[player].as_str().into(),
            Cell::rate(wins[player], 1),
            Cell::rate(rounds[player], 1),
            Cell::within(totals[player].value(), totals[player].interval(), 1),
        ]);
    }
    let length = format!("{} of {}", counted(games, "game"), counted(args.rounds.into(), "round"));
    let report = Report {
        title: format!("Koi-koi, {}, {length}", args.describe_rules()),
        tables: vec![table],
        notes: Vec::new(),
        json: vec![json!({
            "rules": name_of(&args.rules),
            "agents": names,
            "trials": games,
            "seed": args.options.seed(),
            "rounds": args.rounds,
            "wins": values(&wins), "wins_ci95": intervals(&wins),
            "round_wins": values(&rounds), "round_wins_ci95": intervals(&rounds),
            "mean_points": totals.map(|total| total.value()),
            "mean_points_ci95": totals.map(|total| total.interval()),
        })],
    };
    report.print_and_plot(&args.options, |title| {
        let series = vec![rate_series("games", &wins), rate_series("rounds", &rounds)];
        Chart::new(title, vec![Panel::bars("", &names, series).axes("", "won").percent()])
    })
}
