//! `oshihiki sim ludo`.

mod show;

use clap::{ValueEnum, value_parser};
use serde_json::{Map, Value, json};

use super::options::{BATCH_ONLY, Options, describe_rules, name_of, quirks, refusal};
use super::report::{Report, intervals, rate_series, seat_verdict, values};
use crate::cli::ui::chart::{Chart, Panel};
use crate::cli::ui::{Cell, Table, counted};
use crate::cli::{Failure, Outcome};
use crate::sims::ludo::{self, Layout, Lineup, Quirk, Results, Rules, SEATS, Strategy};

const DEFAULT_GAMES: u64 = 100_000;
/// The look-ahead agent takes about ten times as long.
const DEFAULT_LOOK_AHEAD_GAMES: u64 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Variant {
    /// The classic board: 52 squares, blocks, and an exact roll to get home
    #[value(alias = "classic")]
    Standard,
    /// The study's board of 40 squares, quirks included
    Study,
    /// The study's board without its quirks
    Repaired,
}

/// Ludo: wins by seat and by agent
#[derive(Debug, clap::Args)]
#[command(after_help = "Plays 100,000 games, or 10,000 with a look-ahead agent, unless --trials \
says otherwise.

Examples:
  oshihiki sim ludo --rules study --agents priority
  oshihiki sim ludo --rules study --agents priority --fix goal-test
  oshihiki sim ludo --agents look-ahead,priority,random,random --shuffle-seats
  oshihiki sim ludo --agents priority,priority,random,random --match-ups
  oshihiki sim ludo --show --seed 1")]
pub(super) struct Args {
    /// The agents in seats 0 to 3, or one for all four
    #[arg(long, value_name = "A,B,C,D", value_delimiter = ',', default_value = "random")]
    agents: Vec<Strategy>,

    /// The board and its rules
    #[arg(long, default_value = "standard")]
    rules: Variant,

    /// Quirks of the study to switch off
    #[arg(long, value_name = "QUIRKS", value_delimiter = ',')]
    fix: Vec<Quirk>,

    /// The seat that rolls first
    #[arg(long, value_name = "SEAT", default_value_t = 0, value_parser = value_parser!(u8).range(0..=3))]
    first_seat: u8,

    /// Draw for seats before each game
    #[arg(long)]
    shuffle_seats: bool,

    /// Play every distinct seating of the agents
    #[arg(long, conflicts_with = "shuffle_seats")]
    match_ups: bool,

    /// Print one game, roll by roll
    #[arg(long, conflicts_with_all = ["match_ups", "shuffle_seats"], conflicts_with_all = BATCH_ONLY)]
    show: bool,

    #[command(flatten)]
    options: Options,
}

impl Args {
    fn lineup(&self) -> Result<Lineup, Failure> {
        let agents = match self.agents[..] {
            [all] => [all; SEATS],
            [a, b, c, d] => [a, b, c, d],
            _ => return Err(refusal("--agents takes four agents, or one for all four seats")),
        };
        let layout = if self.rules == Variant::Standard { Layout::Classic } else { Layout::Small };
        Ok(Lineup {
            rules: Rules::new(layout, &quirks(self.rules == Variant::Study, &self.fix)?),
            agents,
            shuffle_seats: self.shuffle_seats,
            first_seat: self.first_seat.into(),
        })
    }
}

/// A lineup with its results.
type Played = (Lineup, Results);

pub(super) fn run(args: &Args) -> Outcome {
    let lineup = args.lineup()?;
    if args.show {
        return Ok(show::game(&lineup, &mut args.options.fresh_generator())?);
    }
    let games = args.options.trials.unwrap_or(match lineup.agents.contains(&Strategy::LookAhead) {
        true => DEFAULT_LOOK_AHEAD_GAMES,
        false => DEFAULT_GAMES,
    });
    let lineups = if args.match_ups { lineup.seatings() } else { vec![lineup] };
    let total = games * lineups.len() as u64;
    let played: Vec<Played> = args.options.simulate(games, (total, "games"), |run| {
        lineups.iter().map(|lineup| (*lineup, ludo::simulate(lineup, run))).collect()
    })?;

    let (tables, notes) = match &played[..] {
        [one @ (_, results)] => {
            let length = format!("A game takes {:.1} rounds.", results.rounds.mean().value());
            let mut tables = vec![seat_table(one)];
            tables.extend((kinds(&lineup).len() > 1).then(|| agent_table(one)));
            // With seats drawn by lot the agents are the point, and CSV prints the first table.
            if lineup.shuffle_seats {
                tables.reverse();
            }
            (tables, vec![length, seat_verdict(results.seat_test())])
        }
        _ => (vec![match_up_table(&played)], Vec::new()),
    };
    let rules = describe_rules(&args.rules, &args.fix);
    let report = Report {
        title: format!("Ludo, {rules}, {}", counted(games, "game")),
        tables,
        notes,
        json: played.iter().map(|played| to_json(args, played)).collect(),
    };
    report.print_and_plot(&args.options, |title| chart(title, &played))
}

/// Each kind of agent at the table, with the number of seats that it fills.
fn kinds(lineup: &Lineup) -> Vec<(Strategy, usize)> {
    let seats = |kind: Strategy| lineup.agents.iter().filter(|&&agent| agent == kind).count();
    let all = Strategy::value_variants().iter().map(|&kind| (kind, seats(kind)));
    all.filter(|&(_, seats)| seats > 0).collect()
}

fn seating(lineup: &Lineup) -> [String; SEATS] {
    let is_mixed = lineup.shuffle_seats && kinds(lineup).len() > 1;
    lineup.agents.map(|agent| if is_mixed { "any".to_owned() } else { name_of(&agent) })
}

fn seat_table((lineup, results): &Played) -> Table {
    let mut table = Table::new(["seat", "agent", "wins"]);
    for (seat, (agent, wins)) in seating(lineup).into_iter().zip(results.seat_wins()).enumerate() {
        table.row([seat.into(), agent.into(), Cell::rate(wins, 2)]);
    }
    table
}

fn agent_table((lineup, results): &Played) -> Table {
    let mut table = Table::new(["agent", "seats", "wins", "wins per seat"]);
    for (kind, seats) in kinds(lineup) {
        let (wins, parts) = (results.agent_wins(kind), seats as f64);
        let each = Cell::percent_within(wins.value() / parts, Some(wins.interval().per(parts)), 2);
        table.row([name_of(&kind).into(), seats.into(), Cell::rate(wins, 2), each]);
    }
    table
}

fn match_up_table(played: &[Played]) -> Table {
    let kinds = kinds(&played[0].0);
    let seats = (0..SEATS).map(|seat| format!("seat {seat}"));
    let mut table =
        Table::new(seats.chain(kinds.iter().map(|(kind, _)| format!("{} wins", name_of(kind)))));
    for (lineup, results) in played {
        let wins = kinds.iter().map(|&(kind, _)| Cell::rate(results.agent_wins(kind), 2));
        table.row(seating(lineup).map(Cell::from).into_iter().chain(wins));
    }
    table
}

fn to_json(args: &Args, (lineup, results): &Played) -> Value {
    let by_agent = kinds(lineup).into_iter().map(|(kind, seats)| {
        let wins = results.agent_wins(kind);
        (
            name_of(&kind),
            json!({ "seats": seats, "wins": wins.value(), "wins_ci95": wins.interval() }),
        )
    });
    json!({
        "rules": name_of(&args.rules),
        "agents": lineup.agents.map(|agent| name_of(&agent)),
        "shuffle_seats": lineup.shuffle_seats,
        "trials": results.rounds.samples(),
        "seed": args.options.seed(),
        "wins": values(&results.seat_wins()),
        "wins_ci95": intervals(&results.seat_wins()),
        "by_agent": by_agent.collect::<Map<_, _>>(),
        "mean_rounds": results.rounds.mean().value(),
        "chi_square": results.seat_test(),
    })
}

fn chart(title: &str, played: &[Played]) -> Chart {
    let [one @ (lineup, results)] = played else {
        let panels = played.iter().map(seat_panel).collect();
        return Chart::new(title, panels).grid(played.len().min(3), (380, 240));
    };
    let mut panels = vec![seat_panel(one)];
    let kinds = kinds(lineup);
    if kinds.len() > 1 {
        let names = kinds.iter().map(|(kind, seats)| format!("{} ×{seats}", name_of(kind)));
        let wins: Vec<_> = kinds.iter().map(|&(kind, _)| results.agent_wins(kind)).collect();
        let panel = Panel::bars("By agent", names, vec![rate_series("", &wins)]);
        panels.push(panel.axes("agent", "wins").percent());
    }
    Chart::new(title, panels)
}

fn seat_panel((lineup, results): &Played) -> Panel {
    let title = if lineup.shuffle_seats { "By seat".into() } else { seating(lineup).join(", ") };
    let wins = rate_series("", &results.seat_wins());
    Panel::bars(title, 0..SEATS, vec![wins]).axes("seat", "wins").percent()
}
