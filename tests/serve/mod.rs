//! `oshihiki serve`, as clients and its operator see it.

mod faults;
mod harness;

use std::thread;

use serde_json::{Value, json};

use harness::{Server, command};

/// A line of the log as `seat` should have heard it, hints aside.
fn masked(mut event: Value, seat: &Value) -> Value {
    match event["type"].as_str().unwrap() {
        "start_game" => event["id"] = seat.clone(),
        "tsumo" if event["actor"] != *seat => event["pai"] = json!("?"),
        "start_kyoku" => {
            for other in (0..4).filter(|other| json!(other) != *seat) {
                event["tehais"][other] = json!(vec!["?"; 13]);
            }
        }
        _ => {}
    }
    event
}

#[test]
fn four_clients_play_by_the_hints_and_hear_only_their_own_tiles() {
    let mut server = Server::start("--bots 0 --games 1 --length east");
    let clients = ["a", "b", "c", "d"].map(|name| server.join(name));
    let playing = clients.map(|client| thread::spawn(|| client.finish()));
    let hearings = playing.map(|client| client.join().unwrap());

    let result = server.result();
    let log = server.log_of(&result);
    assert_eq!(log.last(), Some(&json!({ "type": "end_game", "scores": result["scores"] })));
    assert!(["chi", "pon"].iter().all(|kind| log.iter().any(|event| event["type"] == *kind)));
    for (name, heard) in ["a", "b", "c", "d"].into_iter().zip(hearings) {
        let seat = heard[0]["id"].clone();
        assert_eq!(result["names"][seat.as_u64().unwrap() as usize], name);
        assert_eq!(heard.len(), log.len());
        for (mut message, event) in heard.into_iter().zip(&log) {
            let fields = message.as_object_mut().unwrap();
            let offers = fields.remove("possible_actions").unwrap_or(json!([]));
            assert!(offers.as_array().unwrap().iter().all(|offer| offer["actor"] == seat));
            assert!(fields.remove("cannot_dahai").is_none() || event["actor"] == seat);
            assert_eq!(message, masked(event.clone(), &seat));
        }
    }
    assert_eq!(server.exit(), (Some(0), String::new()));
}

#[test]
fn three_clients_play_a_three_player_game_by_the_hints() {
    let mut server = Server::start("--rules tenhou-sanma --bots 0 --games 1 --length east");
    let clients = ["a", "b", "c"].map(|name| server.join(name));
    let playing = clients.map(|client| thread::spawn(|| client.finish()));
    for heard in playing.map(|client| client.join().unwrap()) {
        assert_eq!(heard[0]["num_players"], 3);
        assert_eq!(heard[1]["scores"], json!([35000, 35000, 35000]));
    }
    let result = server.result();
    let log = server.log_of(&result);
    assert_eq!(log.last(), Some(&json!({ "type": "end_game", "scores": result["scores"] })));
    assert!(log.iter().any(|event| event["type"] == "kita"));
    assert_eq!(server.exit(), (Some(0), String::new()));

    let full = command("--rules tenhou-sanma --bots 3 --port 0").output().unwrap();
    assert!(String::from_utf8_lossy(&full.stderr).contains("no seat for a client"));
}

#[test]
fn a_seed_repeats_its_games_and_each_game_differs() {
    let games = || {
        let server = Server::start("--length one --no-log");
        let games = [(); 2].map(|()| server.join("a").finish());
        assert_eq!(server.folder.path().read_dir().unwrap().count(), 0);
        games
    };
    let first = games();
    assert_eq!(first, games());
    assert_ne!(first[0][1], first[1][1]);
}

#[test]
fn two_hundred_tables_play_at_once() {
    let mut server = Server::start("--games 200 --length one");
    let mut clients: Vec<_> = (0..200).map(|index| server.join(&index.to_string())).collect();
    // Every table gets one message further in each round, so none can wait for another's end.
    while !clients.is_empty() {
        clients.retain_mut(|client| {
            let message = client.hear();
            assert_ne!(message["type"], "error", "{message}");
            let goes_on = message["type"] != "end_game";
            if goes_on {
                client.say(&client.answer_to(&message).to_string());
            }
            goes_on
        });
    }
    assert!((0..200).all(|_| server.result()["scores"].is_array()));
    assert_eq!(server.exit().0, Some(0));
    assert_eq!(server.folder.path().join("logs").read_dir().unwrap().count(), 200);
}

#[test]
fn a_name_stays_text() {
    let mut server = Server::start("--length one");
    let heard = server.join("../\u{1b}[2J東\n").finish();
    let result = server.result();
    assert!(result["names"].as_array().unwrap().contains(&json!(r"../\u{1b}[2J東\n")));
    assert_eq!(heard[0]["names"], result["names"]);
    assert!(result["log"].as_str().unwrap().ends_with("-game-0001.mjson"));
    assert_eq!(server.folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_note_goes_to_the_log_and_not_to_opponents() {
    let mut server = Server::start("--bots 2 --length one");
    let (mut writer, other) = (server.join("writer"), server.join("other"));
    let other = thread::spawn(|| other.finish());
    let draw = writer.play_to_own_draw();
    let mut answer = writer.answer_to(&draw);
    answer["log"] = json!("my secret");
    writer.say(&answer.to_string());
    let seat = writer.index();
    writer.finish();

    assert!(!json!(other.join().unwrap()).to_string().contains("secret"));
    let result = server.result();
    let log = server.log_of(&result);
    let noted = log.iter().find(|event| event["logs"][seat] == "my secret").unwrap();
    assert_eq!((&noted["type"], &noted["pai"]), (&draw["type"], &draw["pai"]));
}

#[test]
fn an_unwritable_log_folder_costs_a_warning_and_not_the_game() {
    let mut server = Server::start("--games 1 --length one");
    std::fs::write(server.folder.path().join("logs"), "a file in the way").unwrap();
    server.join("a").finish();
    let result = server.result();
    assert!(result["scores"].is_array() && result["log"].is_null(), "{result}");
    let (status, diagnostics) = server.exit();
    assert!(status == Some(0) && diagnostics.contains("without its log"), "{diagnostics}");
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_whole_logs_and_tells_the_clients() {
    for signal in ["INT", "TERM"] {
        let mut server = Server::start("");
        let mut client = server.join("a");
        let draw = client.play_to_own_draw();
        let mut joining = server.connect();
        joining.hear();
        server.signal(signal);
        assert_eq!([client.error(), joining.error()], ["the server is stopping"; 2]);
        drop((client, joining));

        let result = server.result();
        let [.., last_event, ending] = &server.log_of(&result)[..] else { panic!("no log") };
        assert_eq!((&last_event["pai"], &ending["type"]), (&draw["pai"], &json!("error")));
        assert_eq!(server.exit().0, Some(0));
    }
}

#[test]
fn without_a_seed_the_walls_are_secret_and_only_the_host_can_deal_them_again() {
    let play = |arguments: &str| {
        let mut server = Server::unseeded(&format!("--length one {arguments}"));
        let heard = server.join("a").finish();
        let result = server.result();
        let logged = server.log_of(&result).pop().unwrap()["seed"].take();
        (
            heard,
            server.seed.as_str().unwrap_or_default().to_owned(),
            logged.as_str().unwrap().to_owned(),
        )
    };
    let (heard, printed, logged) = play("");
    let secret: u128 = printed.parse().unwrap();
    assert!(secret > u64::MAX.into() && logged.len() == "game:".len() + 32);
    assert!(!logged.contains(&format!("{secret:x}")) && !json!(heard).to_string().contains("seed"));
    assert_ne!(play("").0, heard);
    for seed in [printed, logged] {
        assert_eq!(play(&format!("--seed {seed}")).0, heard);
    }
}

#[cfg(unix)]
#[test]
fn it_keeps_serving_and_stops_when_asked_though_nobody_reads_its_output() {
    let mut server = Server::start("--length one --no-log -v");
    // Each name is shown on both outputs, at 800 bytes, which fills a pipe twice over.
    let name = "\u{202e}".repeat(100);
    for _ in 0..160 {
        let mut client = server.join(&name);
        client.hear();
        client.say("no move");
        client.error();
    }
    assert_eq!(server.join("a").finish().last().unwrap()["type"], "end_game");
    server.signal("TERM");
    assert_eq!(server.process.wait().unwrap().code(), Some(0));
}

#[test]
fn it_listens_on_loopback_and_says_so_when_the_port_is_taken() {
    let server = Server::start("");
    let port = server.address.strip_prefix("127.0.0.1:").unwrap();
    let second = command(&format!("--port {port}")).output().unwrap();
    assert_eq!(second.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&second.stderr).contains("cannot listen on 127.0.0.1"));
}

#[test]
fn bad_arguments_are_refused() {
    for arguments in ["--bots 4", "--games 0", "--time-limit nan", "--policy nobody", "--rules x"] {
        let output = command(&format!("--port 0 {arguments}")).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{arguments}");
    }
}
