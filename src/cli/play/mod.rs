//! `oshihiki play`.

mod report;
pub(super) mod reviewer;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, anyhow};
use clap::value_parser;

use super::options::{RulesArgs, seconds};
use super::{Failure, Outcome, signal};
use crate::client::{self, Address, Client, Meta, PlayError, Replies, Retries, Token};
use crate::game::BoardError;
use crate::mjai::Dialect;
use crate::policy::PlayerSpec;
use crate::server::{self, Seed, Server};
use crate::text::{Safe, decoded};
use crate::tiles::{Players, Seat};
use report::Report;

const TOKEN_VARIABLE: &str = "OSHIHIKI_TOKEN";
const MAX_TOKEN: u64 = 16 << 10;
/// Clap waives the need for an option once a rival of it is given, so whatever `requires` one must
/// name its rivals too.
const NOT_WITH_STDIO: [&str; 6] = ["url", "games", "json", "seed", "opponents", "token_file"];

/// Play on an mjai host, or against built-in players
#[derive(Debug, clap::Args)]
#[command(after_help = format!("Players:
{}
Examples:
  oshihiki play                                      a game against three built-in players
  oshihiki play --rules tenhou-sanma                 a three-player game against two of them
  oshihiki play mjsonp://localhost:11600/default     join an mjai server
  oshihiki play wss://game.riichi.dev/ws/ranked --token-file token.txt --games forever
  oshihiki play --stdio --seat 2                     answer events on standard input", PlayerSpec::help()))]
#[command(mut_arg("lang", |arg| arg.requires("meta").conflicts_with_all(NOT_WITH_STDIO)))]
pub(super) struct Args {
    /// The host: mjsonp://host:port/room, ws://host/path or wss://host/path
    url: Option<String>,
    /// The name to join under
    #[arg(long, default_value = "oshihiki")]
    name: String,
    #[command(flatten)]
    player: super::options::PlayerArgs,
    /// How many games to finish, or `forever`. With more than one, a failed link is tried again
    #[arg(long, value_name = "N", default_value = "1", value_parser = games)]
    games: Games,
    #[command(flatten)]
    rules: RulesArgs,
    /// The time for each move [default: 10, or 1.5 for a batch; a host's shorter limit holds too]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Where to write each game's transcript
    #[arg(long, value_name = "DIR", default_value = "logs")]
    log_dir: PathBuf,
    /// Write no transcripts
    #[arg(long, conflicts_with = "log_dir")]
    no_log: bool,
    /// Print each game's result as a line of JSON
    #[arg(long)]
    json: bool,
    /// A file that holds a WebSocket host's bearer token [default: $OSHIHIKI_TOKEN]
    #[arg(long, value_name = "FILE", requires = "url", conflicts_with_all = ["seed", "opponents"])]
    token_file: Option<PathBuf>,

    /// What the walls and the seating follow from: a number, or the seed of an earlier run or
    /// transcript [default: random]
    #[arg(long, value_name = "N", conflicts_with = "url", help_heading = "Without a host")]
    seed: Option<Seed>,
    /// Who plays the other seats
    #[arg(long, value_name = "PLAYER", default_value_t, conflicts_with = "url")]
    #[arg(help_heading = "Without a host")]
    opponents: PlayerSpec,

    /// Read events from standard input and answer on standard output
    #[arg(long, help_heading = "Standard input")]
    #[arg(conflicts_with_all = NOT_WITH_STDIO)]
    stdio: bool,
    /// Our seat, for events that show every hand
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(0..=3))]
    #[arg(requires = "stdio", conflicts_with_all = NOT_WITH_STDIO, help_heading = "Standard input")]
    seat: Option<u8>,
    /// Which lines to answer. A line that holds an array always gets one answer
    #[arg(long, value_enum, default_value_t)]
    #[arg(requires = "stdio", conflicts_with_all = NOT_WITH_STDIO, help_heading = "Standard input")]
    reply: Reply,
    /// Add Mortal's `meta` to each answer: `q_values` and `mask_bits`, and a card for Akagi
    #[arg(long, requires = "stdio", help_heading = "Standard input")]
    #[arg(conflicts_with_all = NOT_WITH_STDIO)]
    meta: bool,
    #[command(flatten)]
    language: super::options::LanguageArgs,
}

#[derive(Debug, Clone, Copy, Default, clap::ValueEnum)]
enum Reply {
    #[default]
    Decisions,
    All,
}

/// `None` is forever.
#[derive(Debug, Clone, Copy)]
struct Games(Option<u64>);

fn games(text: &str) -> Result<Games, &'static str> {
    match text.parse() {
        Ok(count @ 1..) => Ok(Games(Some(count))),
        _ if text == "forever" => Ok(Games(None)),
        _ => Err("expected a number from 1, or `forever`"),
    }
}

pub(super) fn run(args: &Args) -> Outcome {
    let address = args.url.as_deref().map(str::parse::<Address>).transpose().map_err(failure)?;
    let takes_token = address.as_ref().is_some_and(Address::is_websocket);
    let settings = client::Settings {
        name: Some(args.name.clone()),
        token: token(args.token_file.as_deref(), takes_token).map_err(Failure::BadInput)?,
        rules: args.rules.rules()?,
        is_length_given: args.rules.gives_length(),
        seat: args.seat(),
        time_limit: args.time_limit,
        seed: None,
        log_dir: (!args.no_log).then(|| args.log_dir.clone()),
        meta: args.meta.then(|| Meta { temperature: 1.0, language: args.language.get() }),
        dialect: Dialect::default(),
    };
    let (player, players) = (args.player.spec()?, settings.rules.players);
    // Under the rules for four, a host may yet deal to three.
    if players == Players::Three || address.is_none() && !args.stdio {
        player.check(players).map_err(Failure::bad_input)?;
    }
    if let Some(seat) = settings.seat.filter(|&seat| !players.has(seat)) {
        return Err(Failure::bad_input(BoardError::EmptySeat(seat)));
    }
    if args.player.prizes.prizes.is_some() && !player.plays_for_placement() {
        return Err(Failure::BadInput(anyhow!("only full and fast play for --prizes")));
    }
    let mut client = Client::built_in(player, settings);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(async {
        if args.stdio {
            stdio(args, &mut client).await
        } else {
            series(args, client, address).await
        }
    });
    // A read of standard input cannot be cancelled, and must not hold up the exit.
    runtime.shutdown_background();
    outcome
}

impl Args {
    fn seat(&self) -> Option<Seat> {
        if !self.stdio {
            return None;
        }
        let akagi = || std::env::var("AKAGI_PLAYER_ID").ok()?.parse().ok();
        Seat::new(self.seat.or_else(akagi)?.into())
    }
}

async fn stdio(args: &Args, client: &mut Client) -> Outcome {
    let replies = match args.reply {
        Reply::Decisions => Replies::Decisions,
        Reply::All => Replies::All,
    };
    let (stop, mut watch) = (signal::stop_requested()?, |_: &_, _: &_| {});
    tokio::select! {
        () = stop => Ok(()),
        outcome = client.play_stdio(replies, &mut watch) => outcome.map_err(stdio_failure),
    }
}

fn stdio_failure(fault: PlayError) -> Failure {
    match fault {
        PlayError::Malformed(..) | PlayError::NoSeat => Failure::bad_input(fault),
        fault => failure(fault),
    }
}

/// Plays the games at `address`, or on a server of our own, and reports on them.
async fn series(args: &Args, mut client: Client, address: Option<Address>) -> Outcome {
    let stop = signal::stop_requested()?;
    let Games(games) = args.games;
    let mut report = Report::new(args.json, games == Some(1));
    let retries = match games {
        _ if address.is_none() => Retries::None,
        Some(1) => Retries::None,
        Some(_) => Retries::Few,
        None => Retries::Forever,
    };
    let address = match address {
        Some(address) => address,
        None => host_locally(args, &mut report)?,
    };
    let play = async {
        while games.is_none_or(|games| report.games() < games) {
            client.set_seed(report.seed_of_next_game());
            let mut watch = |event: &_, board: &_| report.watch(event, board);
            let result = client.play_at(&address, retries, &mut watch).await.map_err(failure)?;
            report.game(&result)?;
        }
        Ok(())
    };
    let outcome = tokio::select! {
        outcome = play => outcome,
        () = stop => if games.is_none() { Ok(()) } else { Err(anyhow!("interrupted").into()) },
    };
    let summary = report.summary();
    outcome.and(summary.map_err(Into::into))
}

fn host_locally(args: &Args, report: &mut Report) -> Result<Address, Failure> {
    let rules = args.rules.rules()?;
    args.opponents.check(rules.players).map_err(Failure::bad_input)?;
    let seed = Seed::or_random(args.seed)?;
    report.set_seed(seed);
    let settings = server::Settings {
        policy: args.opponents.clone(),
        rules,
        seed,
        games: args.games.0,
        // Our own client keeps the time, and a suspended process should find its game still on.
        time_limit: Duration::from_secs(86_400),
        ..server::Settings::default()
    };
    let url = Server::spawn_on_loopback(settings).context("cannot listen on loopback")?;
    Ok(url.parse()?)
}

fn token(file: Option<&Path>, wanted: bool) -> anyhow::Result<Option<Token>> {
    let Some(path) = file else {
        let text = std::env::var(TOKEN_VARIABLE).unwrap_or_default();
        return Ok(if wanted { Token::new(&text) } else { None });
    };
    anyhow::ensure!(wanted, "--token-file is only for ws:// and wss:// hosts");
    let read = || {
        let text = io::read_to_string(decoded(File::open(path)?).take(MAX_TOKEN + 1))?;
        anyhow::ensure!(text.len() as u64 <= MAX_TOKEN, "it is over {MAX_TOKEN} bytes");
        Token::new(&text).context("it is empty")
    };
    // The path is shown only if it is one: this may be the token itself, given by mistake.
    let shown = if path.exists() { format!(" {}", Safe(path.display())) } else { String::new() };
    read().map(Some).with_context(|| format!("cannot read the token file{shown}"))
}

fn failure(fault: PlayError) -> Failure {
    match fault {
        PlayError::Address(_) | PlayError::Token(_) | PlayError::Proxy(_) => {
            Failure::bad_input(fault)
        }
        // Bare, so that a closed pipe ends the program quietly.
        PlayError::Stdio(error) => error.into(),
        fault => fault.into(),
    }
}
