//! `oshihiki sim shuffle`.

mod prompter;

use clap::value_parser;
use serde_json::{Value, json};

use super::options::{BATCH_ONLY, Options, Variant, name_of, refusal};
use super::report::Report;
use crate::cli::ui::chart::{Chart, HeatMap, Panel, Series, Shading};
use crate::cli::ui::{Cell, Table, counted};
use crate::cli::{Failure, Outcome};
use crate::sims::shuffle::{self, MATRICES, MAX_CARDS, Method, Mixing, USUAL_CARDS};

const DEFAULT_TRIALS: u64 = 200_000;
const MAX_METHODS: usize = 40;
/// The most cells in one column of the picture.
const MAX_PLOTTED_CELLS: usize = 120_000;
/// The riffle table runs to twelve riffles, and on until the distance is below this.
const MIXED: f64 = 0.02;

/// Shuffles: how well each one parts neighbouring cards
#[derive(Debug, clap::Args)]
#[command(after_help = "A method is one or more steps joined by +:
  sorted, uniform     no shuffle, and a perfect one
  cut[:K]             move K cards to the bottom, or 16 to 36 of 52
  hindu[:N]           N passes of packets of 4 to 20 cards
  deal:K              each card onto a random one of K piles
  plain-deal:K        round K piles in turn
  faro[:N]            N perfect out-faros; in-faro[:N] buries the top card
  wash[:N]            N strokes of the palm over the spread cards (20)
  riffle[:N]          N Gilbert-Shannon-Reeds riffles

Each method shuffles a sorted deck 200,000 times unless --trials says otherwise.

Examples:
  oshihiki sim shuffle --plot rows.png
  oshihiki sim shuffle --method hindu:10,riffle:7,cut+deal:10+cut
  oshihiki sim shuffle --riffle-distance --cards 60
  oshihiki sim shuffle --prompt --method deal:8+deal:8 --cards 40")]
pub(super) struct Args {
    /// The methods to compare [default: the study's ten]
    #[arg(long, visible_alias = "methods", value_name = "A,B", value_delimiter = ',')]
    method: Vec<Method>,

    /// Cards in the deck, from 2 to 1000
    #[arg(long, value_name = "N", default_value_t = USUAL_CARDS as u16)]
    #[arg(value_parser = value_parser!(u16).range(2..=MAX_CARDS as i64))]
    cards: u16,

    /// In the study, cut+hindu:N+cut always does ten passes, and shades are rounded down
    #[arg(long, default_value = "standard")]
    rules: Variant,

    /// Print the exact distance from uniform after each number of riffles
    #[arg(long, conflicts_with_all = ["method", "trials", "seed", "rules"])]
    riffle_distance: bool,

    /// Call out piles and cuts for shuffling a real deck [default method: three of deal:10]
    #[arg(long, conflicts_with_all = ["riffle_distance", "rules"], conflicts_with_all = BATCH_ONLY)]
    prompt: bool,

    #[command(flatten)]
    options: Options,
}

pub(super) fn run(args: &Args) -> Outcome {
    let cards = usize::from(args.cards);
    args.method
        .iter()
        .try_for_each(|method| method.check_deck(cards))
        .map_err(Failure::bad_input)?;
    if args.prompt {
        prompter::run(&args.method, cards, &mut args.options.fresh_generator())
    } else if args.riffle_distance {
        riffle_distances(cards, &args.options)
    } else {
        compare(args, cards)
    }
}

fn compare(args: &Args, cards: usize) -> Outcome {
    let mut methods =
        if args.method.is_empty() { Method::study_rows(cards) } else { args.method.clone() };
    if args.rules == Variant::Study {
        methods.iter_mut().for_each(Method::ignore_passes_between_cuts);
    }
    if methods.len() > MAX_METHODS {
        return Err(refusal(format!("at most {MAX_METHODS} methods can be compared")));
    }
    if args.options.plot.is_some() && methods.len() * cards * cards > MAX_PLOTTED_CELLS {
        let most = (MAX_PLOTTED_CELLS / methods.len()).isqrt();
        let methods = counted(methods.len() as u64, "method");
        return Err(refusal(format!("a chart of {methods} is limited to {most} cards")));
    }
    let trials = args.options.trials.unwrap_or(DEFAULT_TRIALS);
    let total = trials * methods.len() as u64;
    let results: Vec<_> = args.options.simulate(trials, (total, "shuffles"), |run| {
        methods.iter().map(|method| (method, shuffle::simulate(method, cards, run))).collect()
    })?;

    let mut table = Table::new(["method", "adjacency", "position SD", "SD 1", "SD 2", "SD 3"]);
    for (method, mixing) in &results {
        let adjacency = Cell::percent_within(mixing.adjacency(), mixing.adjacency_interval(), 2);
        let deviations = deviations(mixing).map(|deviation| Cell::fixed(deviation, 1));
        table.row([method.to_string().into(), adjacency].into_iter().chain(deviations));
    }
    let (rules, perfect) = (name_of(&args.rules), Mixing::uniform_adjacency(cards) * 100.0);
    let report = Report {
        title: format!("Shuffles of {cards} cards, {rules} rules, {}", counted(trials, "trial")),
        tables: vec![table],
        notes: vec![
            format!(
                "Adjacency: cards that still touch their old neighbour; {perfect:.2}% is perfect."
            ),
            "SD: how uneven the positions are, and the distances to the card that began 1, 2 or 3"
                .into(),
            "above, scaled to 10,000 trials. Lower is better; compare at equal --trials.".into(),
        ],
        json: results
            .iter()
            .map(|(method, mixing)| to_json(args, trials, method, mixing))
            .collect(),
    };
    report.print_and_plot(&args.options, |title| {
        let panels = results.iter().flat_map(|(method, mixing)| {
            (0..MATRICES).map(move |matrix| matrix_panel(args, method, mixing, matrix))
        });
        Chart::new(title, panels.collect()).grid(MATRICES, (260, 276))
    })
}

fn deviations(mixing: &Mixing) -> [f64; MATRICES] {
    std::array::from_fn(|matrix| mixing.deviation(matrix))
}

fn to_json(args: &Args, trials: u64, method: &Method, mixing: &Mixing) -> Value {
    json!({
        "method": method.to_string(),
        "rules": name_of(&args.rules),
        "cards": args.cards,
        "trials": trials,
        "seed": args.options.seed(),
        "adjacency": mixing.adjacency(),
        "adjacency_ci95": mixing.adjacency_interval(),
        "deviations": deviations(mixing),
    })
}

fn matrix_panel(args: &Args, method: &Method, mixing: &Mixing, matrix: usize) -> Panel {
    // As in the study, a cell is black at a quarter of the trials with the usual deck.
    let scale = USUAL_CARDS as f64 / f64::from(args.cards);
    let mut rows = mixing.shares(matrix);
    if args.rules == Variant::Study {
        let shade = scale / 255.0;
        rows.iter_mut().flatten().for_each(|share| *share = (*share / shade).floor() * shade);
    }
    let map = HeatMap { rows, origin: (0, 0), full: (scale / 4.0).min(1.0), shading: Shading::Ink };
    let y_label = match matrix {
        0 => "position".to_owned(),
        back => format!("distance from card − {back}"),
    };
    Panel::heat_map(method.to_string(), map).axes("card", &y_label).percent()
}

fn riffle_distances(cards: usize, options: &Options) -> Outcome {
    let mut distances: Vec<(u8, f64)> = Vec::new();
    while distances.last().is_none_or(|&(riffles, distance)| riffles < 12 || distance >= MIXED) {
        let riffles = distances.len() as u8 + 1;
        distances.push((riffles, shuffle::distance_from_uniform(cards, riffles)));
    }
    let mut table = Table::new(["riffles", "distance"]);
    let mut json = Vec::new();
    for &(riffles, distance) in &distances {
        table.row([riffles.into(), Cell::fixed(distance, 4)]);
        json.push(json!({ "cards": cards, "riffles": riffles, "distance": distance }));
    }
    let title = format!("Total variation from uniform after riffling {cards} cards, exact");
    Report { title, tables: vec![table], notes: Vec::new(), json }.print_and_plot(
        options,
        |title| {
            let points = distances.iter().map(|&(riffles, distance)| (riffles.into(), distance));
            let panel = Panel::lines("", vec![Series::new("", points)]);
            Chart::new(title, vec![panel.axes("riffles", "distance")])
        },
    )
}
