//! `oshihiki serve`.

use std::io::{self, Write};
use std::net::{SocketAddr, ToSocketAddrs};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, anyhow};
use clap::value_parser;
use futures_util::FutureExt;
use serde_json::json;

use super::options::{RulesArgs, seconds};
use super::spool::Spool;
use super::{Failure, Outcome, signal, ui};
use crate::mjai::in_play;
use crate::policy::PlayerSpec;
use crate::server::{Abandoned, GameReport, Seed, Server, Settings};
use crate::text::Safe;

/// Host mjai games over TCP, with built-in players in the spare seats
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  oshihiki serve                            each client gets a table with three built-in players
  oshihiki serve --bots 0 --games 10        ten games among four clients
  oshihiki serve --rules tenhou-sanma       three-player games
  oshihiki serve --host 0.0.0.0 --bots 2    let other machines join, two to a table")]
pub(super) struct Args {
    /// The address to listen on
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// The port to listen on; 0 takes a free one
    #[arg(long, value_name = "N", default_value_t = 11600)]
    port: u16,
    /// The room that clients ask for
    #[arg(long, default_value = "default")]
    room: String,
    /// Built-in players at each table, 0 to 3 [default: all seats but one]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(0..=3))]
    bots: Option<u8>,
    /// How the built-in players play [default: full]
    #[arg(long, value_name = "PLAYER")]
    policy: Option<PlayerSpec>,
    /// Stop after this many games [default: never]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    games: Option<u64>,
    #[command(flatten)]
    rules: RulesArgs,
    /// What the walls and the seating follow from: a number, which a client could work out, or the
    /// seed of an earlier run or log [default: a secret]
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
    /// How long a client has for each answer
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    time_limit: Duration,
    /// The most clients at once
    #[arg(long, value_name = "N", default_value_t = Settings::default().max_connections as u32)]
    #[arg(value_parser = value_parser!(u32).range(4..))]
    max_connections: u32,
    /// Where to write each game's .mjson log
    #[arg(long, value_name = "DIR", default_value = "logs")]
    log_dir: PathBuf,
    /// Write no logs
    #[arg(long, conflicts_with = "log_dir")]
    no_log: bool,
    /// Print the address, then each game's result, as a line of JSON
    #[arg(long)]
    json: bool,
}

/// How long unread output may hold up a server that is asked to stop.
const LINGER: Duration = Duration::from_secs(1);

/// The diagnostics go to `stderr`.
pub(super) fn run(args: Args, stderr: &Spool) -> Outcome {
    let rules = args.rules.rules()?;
    let (players, seats) = (rules.players, rules.players.count());
    let bots = args.bots.map_or(seats - 1, usize::from);
    if bots >= seats {
        let why = anyhow!("--bots {bots} leaves no seat for a client in a {players} game");
        return Err(Failure::BadInput(why));
    } else if bots == 0 && args.policy.is_some() {
        return Err(Failure::BadInput(anyhow!(
            "--policy is for built-in players, and --bots 0 seats none"
        )));
    }
    let policy = args.policy.unwrap_or_default();
    policy.check(players).map_err(Failure::bad_input)?;
    let address = resolve(&args.host, args.port).map_err(Failure::BadInput)?;
    let seed = Seed::or_random(args.seed)?;
    let settings = Settings {
        room: args.room,
        bots,
        policy,
        rules,
        seed,
        games: args.games,
        time_limit: args.time_limit,
        max_connections: args.max_connections as usize,
        log_dir: (!args.no_log).then_some(args.log_dir),
    };
    let runtime = tokio::runtime::Runtime::new()?;
    let _inside = runtime.enter();
    let stop = signal::stop_requested()?.shared();
    let server =
        Server::bind(address, settings).with_context(|| format!("cannot listen on {address}"))?;

    let (out, url) = (&mut Spool::new("stdout", io::stdout())?, server.url());
    if args.json {
        ui::write_json_line(out, &json!({"url": url, "seed": seed}))?;
    } else {
        let clients = ["one client", "two clients", "three clients", "four clients"];
        let table = format!("A table takes {}. The seed is {seed}.", clients[seats - bots - 1]);
        out.write_all(format!("Listening on {url}\n{table}\n").as_bytes())?;
    }
    let (mut games, mut spoilt) = (0, 0);
    runtime.block_on(server.run(stop.clone(), |game| {
        games += 1;
        spoilt += u64::from(matches!(game.outcome, Err(Abandoned::Guest(..))));
        if args.json { write_json(out, &game) } else { write_line(out, &game) }
    }))?;
    let has_failed = spoilt > 0 && args.games.is_some();
    let is_read = runtime.block_on(async {
        tokio::select! {
            () = out.drained().then(|()| stderr.drained()) => true,
            () = stop.then(|()| tokio::time::sleep(LINGER)) => false,
        }
    });
    if !is_read {
        // Even a last word could wait for ever.
        std::process::exit(has_failed.into());
    } else if has_failed {
        return Err(anyhow!("{spoilt} of {games} games ended in a client's fault").into());
    }
    Ok(())
}

/// IPv4 comes first, since that is what most clients make of `localhost`.
fn resolve(host: &str, port: u16) -> anyhow::Result<SocketAddr> {
    let unknown = || format!("--host {} is not an address or a known name", Safe(host));
    let addresses =
        (host.trim_matches(['[', ']']), port).to_socket_addrs().with_context(unknown)?;
    addresses.min_by_key(SocketAddr::is_ipv6).with_context(unknown)
}

fn write_line(out: &mut impl Write, game: &GameReport) -> io::Result<()> {
    let result = match &game.outcome {
        Ok(scores) => {
            let mut seats = Vec::from_iter(game.players.seats());
            seats.sort_by_key(|&seat| game.players.places(*scores)[seat]);
            let standing = |seat| format!("{} {}", game.names[seat], scores[seat]);
            Vec::from_iter(seats.into_iter().map(standing)).join(", ")
        }
        Err(Abandoned::Guest(seat, fault)) => {
            format!("abandoned by {} in seat {seat}: {fault}", game.names[*seat])
        }
        Err(Abandoned::Stopped) => "stopped".into(),
    };
    let log = game.log.as_ref().map(|path| format!(" ({})", path.display())).unwrap_or_default();
    out.write_all(format!("Game {}: {}\n", game.number, Safe(result + &log)).as_bytes())
}

fn write_json(out: &mut impl Write, game: &GameReport) -> io::Result<()> {
    let offender = match game.outcome {
        Err(Abandoned::Guest(seat, _)) => Some(seat),
        _ => None,
    };
    let line = json!({
        "game": game.number,
        "names": in_play(&game.names, game.players),
        "scores": game.outcome.as_ref().ok().map(|scores| in_play(scores, game.players)),
        "error": game.outcome.as_ref().err().map(Abandoned::to_string),
        "offender": offender,
        "log": game.log.as_deref().map(Path::to_string_lossy),
    });
    ui::write_json_line(out, &line)
}
