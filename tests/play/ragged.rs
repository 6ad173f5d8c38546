//! Games on our own server, through a proxy that splits, joins and delays packets.

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::Value;

use super::support::*;

/// Writes `text` in up to four packets, now and then with a pause.
fn dribble(peer: &mut Peer, text: &str, dice: &mut Xoshiro256PlusPlus) {
    let mut rest = text.as_bytes();
    for _ in 0..dice.random_range(0..4) {
        let piece;
        (piece, rest) = rest.split_at(dice.random_range(0..=rest.len()));
        peer.write(piece);
        if dice.random_bool(0.02) {
            thread::sleep(Duration::from_micros(dice.random_range(100..3000)));
        }
    }
    peer.write(rest);
}

/// The server waits for each answer, so its lines can be joined only by answering for the client
/// where the answer must be `none`, and checking afterwards that it was.
fn relay(mut client: Peer, mut server: Peer, seed: u64) {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut held = String::new();
    while let Some(line) = server.line() {
        let asks =
            line.contains("hello") || line.contains("end_game") || line.contains("cannot_dahai");
        let may_ask = line.contains("possible_actions")
            && (line.contains(r#""tsumo""#) || !line.contains(r#""possible_actions":[]"#));
        held += &line;
        if !asks && !may_ask && dice.random_bool(0.8) {
            server.write(b"{\"type\":\"none\"}\n");
            continue;
        }
        dribble(&mut client, &held, &mut dice);
        for _ in 1..held.lines().count() {
            assert_eq!(json_lines(&client.line().unwrap()), [none()]);
        }
        dribble(&mut server, &client.line().unwrap(), &mut dice);
        held.clear();
    }
}

/// The resident memory in kB, where the system tells it.
fn memory(process: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse().ok()
}

/// Plays east games with no refused or late move, and returns the client's memory after each.
fn play_through_proxy(games: u64, player: &str, time_limit: u32) -> Vec<u64> {
    let args = format!(
        "serve --port 0 --json --no-log --seed 1 --length east --games {games} --policy {PLAYER} \
         --time-limit {time_limit}"
    );
    let mut command = Command::new(env!("CARGO_BIN_EXE_oshihiki"));
    let mut server = command.args(args.split_whitespace()).stdout(Stdio::piped()).spawn().unwrap();
    let parsed = |line: std::io::Result<String>| line.unwrap().parse::<Value>().unwrap();
    let mut hosted = BufReader::new(server.stdout.take().unwrap()).lines().map(parsed);
    let url = hosted.next().unwrap()["url"].as_str().unwrap().to_owned();
    let proxy = Host::new(move |accept| {
        for game in 0..games {
            let client = Peer::new(accept());
            let upstream = TcpStream::connect(url.split('/').nth(2).unwrap()).unwrap();
            upstream.set_nodelay(true).unwrap();
            relay(client, Peer::new(upstream), game);
        }
    });

    let folder = Folder::new();
    let args = format!("{} --games {games} --json --policy {player}", proxy.url());
    let mut client = folder.play(&args).spawn().unwrap();
    let played = BufReader::new(client.stdout.take().unwrap()).lines().map(parsed);
    let (mut finished, mut sizes) = (0, Vec::new());
    for (ours, theirs) in played.zip(hosted) {
        assert_eq!((&theirs["error"], &theirs["scores"]), (&Value::Null, &ours["scores"]));
        assert_eq!(ours["fallbacks"], 0);
        sizes.extend(memory(client.id()));
        std::fs::remove_file(folder.0.path().join(ours["transcript"].as_str().unwrap())).unwrap();
        finished += 1;
    }
    Run::wait(client).clean();
    proxy.finish();
    assert!(server.wait().unwrap().success());
    assert_eq!(finished, games);
    sizes
}

#[test]
fn a_few_games_survive_a_ragged_link() {
    play_through_proxy(5, PLAYER, 60);
}

#[test]
#[ignore = "takes minutes"]
fn a_thousand_games_survive_a_ragged_link_in_flat_memory() {
    let player = format!("{}:noise=0.1", oshihiki::PlayerSpec::default());
    let sizes = play_through_proxy(1000, &player, 2);
    let peaks: Vec<_> = sizes.chunks(100).filter_map(|hundred| hundred.iter().max()).collect();
    eprintln!("the client's most resident memory in each hundred games, in kB: {peaks:?}");
    if let [_, early, .., late] = peaks[..] {
        assert!(*late <= early + early / 10, "memory grew from {early} to {late} kB");
    }
}
