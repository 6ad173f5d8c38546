//! Clients that misbehave.

use std::io::Write;
use std::thread;
use std::time::Duration;

use serde_json::json;

use super::harness::{Client, Server};

/// Writes `bytes` again and again until the server hangs up.
fn keep_sending(client: &Client, bytes: Vec<u8>, pause: Duration) {
    let mut link = client.link.get_ref().try_clone().unwrap();
    thread::spawn(move || {
        while link.write_all(&bytes).is_ok() {
            thread::sleep(pause);
        }
    });
}

#[test]
fn a_silent_slow_flooding_or_vanished_client_spoils_only_its_own_table() {
    let mut server = Server::start("--games 7 --length one --time-limit 4");
    let start = |name| {
        let mut client = server.join(name);
        client.play_to_own_draw();
        client
    };
    let _silent = start("silent");
    let pause = Duration::from_millis;
    keep_sending(&start("slow"), b" ".to_vec(), pause(100));
    keep_sending(&start("endless line"), vec![b'x'; 1 << 16], pause(0));
    keep_sending(&start("blank lines"), vec![b'\n'; 1 << 10], pause(5));
    keep_sending(&start("endless answers"), b"{\"type\":\"none\"}\n".repeat(100), pause(1));
    drop(start("vanished"));
    assert_eq!(server.join("good").finish().last().unwrap()["type"], "end_game");

    let results: Vec<_> = (0..7).map(|_| server.result()).collect();
    for (name, cause) in [
        ("silent", "no answer within 4 s"),
        ("slow", "no answer within 4 s"),
        ("endless line", "longer than 1048576 bytes"),
        ("blank lines", "no answer within 4 s"),
        ("endless answers", "pass is not legal now"),
        ("vanished", "the connection"),
    ] {
        let offender = |result: &&serde_json::Value| {
            result["offender"].as_u64().is_some_and(|seat| result["names"][seat as usize] == name)
        };
        let result = results.iter().find(offender).unwrap();
        assert!(result["error"].as_str().unwrap().contains(cause), "{result}");
        assert_eq!(server.log_of(result).last().unwrap()["message"], result["error"]);
    }
    let (status, diagnostics) = server.exit();
    assert!(status == Some(1) && diagnostics.contains("6 of 7 games"), "{diagnostics}");
}

#[test]
fn a_wrong_answer_is_explained_to_its_sender() {
    let server = Server::start("--length one --no-log");
    for (answer, cause) in [
        ("{", "not valid JSON"),
        ("[]", "expected a JSON object"),
        (r#"{"type":"dahai","pai":"0x"}"#, "\"pai\": expected a tile"),
        (r#"{"type":"dahai","actor":OTHER,"pai":DRAWN}"#, "\"actor\": expected"),
        (r#"{"type":"dahai","pai":HELD,"tsumogiri":true}"#, "\"tsumogiri\" must be false"),
        (r#"{"type":"hora"}"#, "win is not legal now; the choices are"),
        (r#"{"type":"error","message":"\u001b[2J"}"#, r"gave up: \u{1b}[2J"),
    ] {
        let mut client = server.join("a");
        let drawn = client.play_to_own_draw()["pai"].clone();
        let held = client.hand.iter().find(|&tile| *tile != drawn).unwrap().to_string();
        let other = ((client.index() + 1) % 4).to_string();
        client.say(
            &answer
                .replace("DRAWN", &drawn.to_string())
                .replace("HELD", &held)
                .replace("OTHER", &other),
        );
        let error = client.error();
        assert!(error.contains(cause), "{error}");
    }

    let mut early = server.join("a");
    early.hear();
    early.say(r#"{"type":"reach"}"#);
    assert!(early.error().contains("takes only \"none\""));
}

#[test]
fn opponents_are_not_shown_the_details_of_a_fault() {
    let server = Server::start("--bots 2 --no-log");
    let (mut offender, other) = (server.join("offender"), server.join("other"));
    let other = thread::spawn(|| other.finish());
    offender.play_to_own_draw();
    offender.say(r#"{"type":"none"}"#);
    assert!(offender.error().contains("discard "));
    let notice = format!("the game is abandoned after a fault by seat {}", offender.seat);
    assert_eq!(other.join().unwrap().last().unwrap()["message"], notice);
}

#[test]
fn a_bad_handshake_is_refused_with_its_cause() {
    let server = Server::start("--room 東 --length one --no-log");
    let answer = |line: &str| {
        let mut client = server.connect();
        client.hear();
        client.say(line);
        client
    };
    for (line, cause) in [
        ("GET / HTTP/1.1".into(), "not valid JSON"),
        (json!({ "type": "join", "room": "東" }).to_string(), "\"name\""),
        (json!({ "type": "join", "name": "a", "room": "other" }).to_string(), "room is \"東\""),
        (json!({ "type": "join", "name": "a".repeat(101) }).to_string(), "100 characters"),
    ] {
        let error = answer(&line).error();
        assert!(error.contains(cause), "{error}");
    }
    for room in [json!("東"), json!("%E6%9D%B1"), json!(null)] {
        let join = json!({ "type": "join", "name": "a", "room": room, "unknown": [1] });
        assert_eq!(answer(&format!("{join}\r")).hear()["type"], "start_game");
    }
}

#[test]
fn a_client_that_leaves_while_waiting_takes_no_seat() {
    let mut server = Server::start("--bots 2 --games 1 --length one --no-log");
    let mut leaver = server.join("leaver");
    leaver.link.get_ref().shutdown(std::net::Shutdown::Write).unwrap();
    assert_eq!(leaver.error(), "the connection was closed");

    let playing =
        ["a", "b"].map(|name| server.join(name)).map(|client| thread::spawn(|| client.finish()));
    playing.into_iter().for_each(|client| drop(client.join().unwrap()));
    assert!(server.result()["scores"].is_array());
}

#[test]
fn clients_past_a_limit_are_refused_and_the_others_play_on() {
    let server = Server::start("--games 1 --length one --max-connections 4 --no-log");
    let mut player = server.join("a");
    player.hear();
    let mut idle = [(); 3].map(|()| server.connect());
    idle.iter_mut().for_each(|client| assert_eq!(client.hear()["type"], "hello"));
    assert!(server.connect().error().contains("takes 4 connections"));

    idle[0].say(r#"{"type":"join","name":"late"}"#);
    assert!(idle[0].error().contains("last game"));
    player.say(r#"{"type":"none"}"#);
    assert_eq!(player.finish().last().unwrap()["type"], "end_game");
}
