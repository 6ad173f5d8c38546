//! `oshihiki arena`.

mod report;

use std::io;
use std::num::NonZeroUsize;
use std::time::Instant;

use super::Outcome;
use super::ui::progress_bar;
use crate::arena::{Arena, Split, Standings, Stop, Test};
use crate::game::{Length, Rules};
use crate::policy::PlayerSpec;
use report::Report;

/// Find out which of two players is stronger
#[derive(Debug, clap::Args)]
#[command(after_help = format!("Players:\n{}", PlayerSpec::help()))]
pub(super) struct Args {
    /// The player under test
    challenger: PlayerSpec,
    /// Its opponents
    field: PlayerSpec,
    /// Games to play, rounded up to whole sets [default: 1000, or up to 1000000 with --sprt]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// How the seats are shared
    #[arg(long, value_enum, default_value_t)]
    split: Split,
    /// The length of a game
    #[arg(long, default_value = "half", value_parser = ["one", "east", "half"])]
    length: String,
    /// The seed that the walls follow from
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Games to play at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Stop as soon as the challenger is shown to be stronger, weaker or equal
    #[arg(long)]
    sprt: bool,
    /// The smallest difference in mean placement that --sprt must not miss
    #[arg(long, value_name = "PLACES", default_value_t = 0.05, requires = "sprt")]
    margin: f64,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Outcome {
    let length = match args.length.as_str() {
        "one" => Length::OneHand,
        "east" => Length::East,
        _ => Length::EastSouth,
    };
    let mut arena = Arena::new(args.challenger, args.field).seed(args.seed);
    arena.rules = Rules::default().with_length(length);
    arena.split = args.split;
    arena.threads = args.threads.unwrap_or(arena.threads);
    let test = if args.sprt { Test::Sequential { margin: args.margin } } else { Test::Fixed };
    let games = args.games.unwrap_or(if args.sprt { 1_000_000 } else { 1000 });

    let (start, bar) = (Instant::now(), progress_bar(games, "games"));
    let mut standings = Standings::new(arena.split);
    arena.play_on(&mut standings, games, test, &Stop::default(), |_, _| {
        bar.inc(1);
        Ok(())
    })?;
    drop(bar);
    let seconds = start.elapsed().as_secs_f64();
    let names = crate::arena::BySide::from_fn(|side| arena.players[side].name().to_owned());
    let report = Report { names: &names, standings: &standings, test, seconds };
    let out = &mut io::stdout().lock();
    Ok(if args.json { report.write_json(out) } else { report.write(out) }?)
}
