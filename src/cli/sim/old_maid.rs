//! `oshihiki sim old-maid`.

use std::ops::RangeInclusive;

use serde_json::{Value, json};

use super::options::{Options, Variant, name_of};
use super::report::{Report, intervals, rate_series, seat_verdict, values};
use crate::cli::Outcome;
use crate::cli::ui::chart::{Chart, HeatMap, Panel, Series, Shading};
use crate::cli::ui::{Cell, Table, counted};
use crate::sims::old_maid::{self, Joker, MAX_PLAYERS, Neighbour, Parity, Results, Rules, Start};
use crate::stats::{Interval, Rate};

const DEFAULT_GAMES: u64 = 100_000;
const PARITIES: [(Parity, &str); 2] = [(Parity::Odd, "odd"), (Parity::Even, "even")];

/// Old Maid: who goes out first and last, by seat and by the parity of the dealt hand
#[derive(Debug, clap::Args)]
#[command(after_help = "Plays 100,000 games unless --trials says otherwise. The chart is a heat \
map of places by seat, or for a range of players the rates by parity.

Examples:
  oshihiki sim old-maid --players 5 --plot places.png
  oshihiki sim old-maid --rules study --players 5-10
  oshihiki sim old-maid --rules study --players 5-10 --draw-order --plot order.svg")]
pub(super) struct Args {
    /// Players from 2 to 20, or a range such as 5-10
    #[arg(long, value_name = "N", default_value = "5", value_parser = parse_players)]
    players: RangeInclusive<usize>,

    /// The study draws from the next player, and its joker pairs with aces
    #[arg(long, default_value = "standard")]
    rules: Variant,

    /// The seat that gets the first card
    #[arg(long, value_name = "SEAT", default_value = "lowest")]
    deal_from: Start,

    /// The seat that draws first
    #[arg(long, value_name = "SEAT", default_value = "random")]
    first_drawer: Start,

    /// The neighbour to draw from [default: as in --rules]
    #[arg(long, value_name = "NEIGHBOUR")]
    draw_from: Option<Neighbour>,

    /// What the joker is [default: as in --rules]
    #[arg(long)]
    joker: Option<Joker>,

    /// Show the effect of drawing early: deal from a random seat, and let seat 0 draw first
    #[arg(long, conflicts_with_all = ["deal_from", "first_drawer"])]
    draw_order: bool,

    #[command(flatten)]
    options: Options,
}

impl Args {
    fn rules(&self, players: usize) -> Rules {
        let (draw_from, joker) = match self.rules {
            Variant::Standard => (Neighbour::Previous, Joker::True),
            Variant::Study => (Neighbour::Next, Joker::Ace),
        };
        Rules {
            players,
            deal_from: if self.draw_order { Start::Random } else { self.deal_from },
            first_drawer: if self.draw_order { Start::Lowest } else { self.first_drawer },
            draw_from: self.draw_from.unwrap_or(draw_from),
            joker: self.joker.unwrap_or(joker),
        }
    }
}

fn parse_players(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (fewest, most) = text.split_once('-').or(text.split_once("..")).unwrap_or((text, text));
    match (fewest.trim().parse(), most.trim().parse()) {
        (Ok(fewest @ 2..), Ok(most @ ..=MAX_PLAYERS)) if fewest <= most => Ok(fewest..=most),
        _ => Err(format!("expected 2 to {MAX_PLAYERS} players, or a rising range such as 5-10")),
    }
}

pub(super) fn run(args: &Args) -> Outcome {
    let games = args.options.trials.unwrap_or(DEFAULT_GAMES);
    let total = games * args.players.clone().count() as u64;
    let sweep: Vec<Results> = args.options.simulate(games, (total, "games"), |run| {
        args.players.clone().map(|players| old_maid::simulate(args.rules(players), run)).collect()
    })?;

    let mut notes = vec![describe(sweep[0].rules)];
    let tables = match &sweep[..] {
        [results] => {
            notes.push(format!("A game takes {:.1} draws.", results.draws.mean().value()));
            notes.push(seat_verdict(results.first_place_test()));
            vec![seat_table(&sweep), parity_table(&sweep)]
        }
        _ if args.draw_order => vec![seat_table(&sweep)],
        _ => vec![parity_table(&sweep)],
    };
    let report = Report {
        title: format!("Old Maid, {} rules, {}", name_of(&args.rules), counted(games, "game")),
        tables,
        notes,
        json: sweep.iter().map(|results| to_json(args, results)).collect(),
    };
    report.print_and_plot(&args.options, |title| match &sweep[..] {
        _ if args.draw_order => draw_order_chart(title, &sweep),
        [results] => heat_map(title, results),
        _ => parity_chart(title, &sweep),
    })
}

fn describe(rules: Rules) -> String {
    let [dealt, draws] = [rules.deal_from, rules.first_drawer].map(|start| match start {
        Start::Lowest => "seat 0",
        Start::Random => "a random seat",
    });
    let joker = match rules.joker {
        Joker::True => "never pairs",
        Joker::Ace => "pairs with aces",
    };
    format!(
        "The deal starts at {dealt}, and the drawing at {draws}.\n\
         Each player draws from the {} one, and the joker {joker}.",
        name_of(&rules.draw_from)
    )
}

/// The first place and the last, with their names.
fn ends(results: &Results) -> [(usize, &'static str); 2] {
    [(0, "first"), (results.rules.players - 1, "last")]
}

fn by_seat(results: &Results, place: usize) -> Vec<Rate> {
    (0..results.rules.players).map(|seat| results.by_seat(place, seat)).collect()
}

/// The chance of a place for one player who was dealt this parity.
fn per_player(results: &Results, place: usize, parity: Parity) -> (f64, Interval) {
    let (rate, players) = (results.by_parity(place, parity), results.rules.players_with(parity));
    (rate.value() / players as f64, rate.interval().per(players as f64))
}

fn places(results: &Results) -> Vec<Vec<f64>> {
    let all = 0..results.rules.players;
    let row = |seat| all.clone().map(|place| results.by_seat(place, seat).value()).collect();
    all.clone().map(row).collect()
}

fn seat_table(sweep: &[Results]) -> Table {
    let mut table = Table::new(["players", "seat", "dealt", "first", "last"]);
    for results in sweep {
        let rules = results.rules;
        for seat in 0..rules.players {
            let dealt = match rules.deal_from {
                Start::Lowest => rules.dealt(seat).into(),
                Start::Random => format!("{} or {}", rules.dealt(0) - 1, rules.dealt(0)).into(),
            };
            let [first, last] =
                ends(results).map(|end| Cell::rate(results.by_seat(end.0, seat), 2));
            table.row([rules.players.into(), seat.into(), dealt, first, last]);
        }
    }
    table
}

fn parity_table(sweep: &[Results]) -> Table {
    let mut table = Table::new([
        "players",
        "odd",
        "even",
        "first if odd",
        "first if even",
        "last if odd",
        "last if even",
        "log10 p",
    ]);
    for results in sweep {
        let mut row = vec![results.rules.players.into()];
        row.extend(PARITIES.map(|(parity, _)| Cell::from(results.rules.players_with(parity))));
        for (place, _) in ends(results) {
            let rates = PARITIES.map(|(parity, _)| per_player(results, place, parity));
            row.extend(rates.map(|(rate, interval)| Cell::percent_within(rate, Some(interval), 2)));
        }
        row.push(Cell::fixed(results.first_place_test().p.log10(), 1));
        table.row(row);
    }
    table
}

fn to_json(args: &Args, results: &Results) -> Value {
    let [first, last] = ends(results).map(|(place, _)| by_seat(results, place));
    let [odd, even] = PARITIES.map(|(parity, _)| {
        let [first, last] = ends(results).map(|(place, _)| per_player(results, place, parity));
        json!({
            "players": results.rules.players_with(parity),
            "first": first.0, "first_ci95": first.1,
            "last": last.0, "last_ci95": last.1,
        })
    });
    json!({
        "rules": name_of(&args.rules),
        "players": results.rules.players,
        "trials": results.draws.samples(),
        "seed": args.options.seed(),
        "first": values(&first), "first_ci95": intervals(&first),
        "last": values(&last), "last_ci95": intervals(&last),
        "odd": odd,
        "even": even,
        "places": places(results),
        "mean_draws": results.draws.mean().value(),
        "chi_square": results.first_place_test(),
    })
}

fn heat_map(title: &str, results: &Results) -> Chart {
    let rows = places(results);
    let full = rows.iter().flatten().copied().fold(0.0, f64::max);
    let map = HeatMap { rows, origin: (1, 0), full, shading: Shading::Glow };
    Chart::new(title, vec![Panel::heat_map("", map).axes("finishing place", "seat").percent()])
}

fn draw_order_chart(title: &str, sweep: &[Results]) -> Chart {
    let panels = sweep.iter().map(|results| {
        let series = ends(results).map(|(place, name)| rate_series(name, &by_seat(results, place)));
        Panel::lines(format!("{} players", results.rules.players), series.into())
            .axes("seat (0 draws first)", "")
            .percent()
    });
    let chart = Chart::new(title, panels.collect());
    if sweep.len() > 2 { chart.grid(3, (340, 280)) } else { chart }
}

fn parity_chart(title: &str, sweep: &[Results]) -> Chart {
    let panel = |end: usize| {
        let series = PARITIES.map(|(parity, name)| {
            let rates =
                sweep.iter().map(|results| per_player(results, ends(results)[end].0, parity));
            let (rates, intervals): (Vec<_>, Vec<_>) = rates.unzip();
            Series::values(format!("dealt an {name} hand"), rates).intervals(intervals)
        });
        let players = sweep.iter().map(|results| results.rules.players);
        Panel::bars(format!("Finishes {}", ends(&sweep[0])[end].1), players, series.into())
            .axes("players", "rate per player")
            .percent()
    };
    Chart::new(title, vec![panel(0), panel(1)])
}
