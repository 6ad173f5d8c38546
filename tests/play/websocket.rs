//! floodgate's WebSocket and RiichiLab's, as mocks.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Command;

use serde_json::{Value, json};
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::rustls::{ServerConfig, ServerConnection, StreamOwned};
use tokio_tungstenite::tungstenite::handshake::server::{ErrorResponse, Request, Response};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use super::support::*;

const TOKEN: &str = "a-secret-token";
/// Self-signed for 127.0.0.1, with the Ed25519 key whose 32 bytes are all 7.
pub(crate) const CERTIFICATE: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/tests/play/loopback.pem");

struct Socket<S>(WebSocket<S>);

impl<S: Read + Write> Socket<S> {
    /// Accepts a client that has the token, and turns any other away.
    fn guarded(stream: S) -> Option<Self> {
        #[allow(clippy::result_large_err, reason = "the library sets the type")]
        let check = |request: &Request, response: Response| -> Result<_, ErrorResponse> {
            match request.headers().get("Authorization") {
                Some(given) if *given == format!("Bearer {TOKEN}") => Ok(response),
                _ => Err(Response::builder().status(401).body(None).unwrap()),
            }
        };
        tungstenite::accept_hdr(stream, check).ok().map(Self)
    }

    fn tell(&mut self, message: &Value) {
        self.0.send(Message::text(format!("{message:#}"))).unwrap();
    }

    fn ask(&mut self, message: &Value) -> Value {
        self.tell(message);
        loop {
            if let Message::Text(text) = self.0.read().unwrap() {
                assert!(!text.ends_with('\n'));
                return serde_json::from_str(&text).unwrap();
            }
        }
    }

    /// The recorded game as RiichiLab sends it, with the noise that a client must ignore.
    fn host_riichilab_game(&mut self) {
        self.host_riichilab_game_from(1);
    }

    fn host_riichilab_game_from(&mut self, first: usize) {
        self.0.send(Message::binary(vec![0xff])).unwrap();
        self.0.send(Message::Ping(vec![1].into())).unwrap();
        for (number, turn) in GAME.iter().enumerate().skip(first) {
            let end = json!({"type": "end_game"});
            self.tell(&if turn.is("end_game") { end } else { turn.bare() });
            let Some(decision) = &turn.decision else { continue };
            let candidates = decision["candidates"].as_array().unwrap().iter();
            let mut legal: Vec<_> = (candidates.filter(|one| one["action"] == "discard"))
                .map(|one| json!({"type": "dahai", "pai": one["discard"]}))
                .collect();
            legal.push(json!({"type": turn.answer["type"], "consumed": turn.answer["consumed"]}));
            let mut expected = turn.answer.clone();
            expected["request_id"] = json!(number);
            assert_eq!(self.ask(&request(number, legal)), expected);
            self.tell(&json!({"type": "action_ack", "request_id": number, "status": "accepted"}));
        }
    }

    /// Reads until the client goes, which must send nothing more.
    fn see_off(mut self) {
        while let Ok(message) = self.0.read() {
            assert!(!message.is_text(), "{message}");
        }
    }
}

fn request(id: usize, legal: Vec<Value>) -> Value {
    json!({"type": "request_action", "request_id": id, "possible_actions": legal,
        "time": {"grace_ms": 3000, "bank_ms": 15000, "deadline_ms": 18000}, "observation": "e30="})
}

pub(crate) fn tls(stream: TcpStream) -> StreamOwned<ServerConnection, TcpStream> {
    let pkcs8 = [&b"\x30\x2e\x02\x01\0\x30\x05\x06\x03\x2b\x65\x70\x04\x22\x04\x20"[..], &[7; 32]];
    let key = PrivateKeyDer::Pkcs8(pkcs8.concat().into());
    let chain = vec![CertificateDer::from_pem_file(CERTIFICATE).unwrap()];
    #[allow(deprecated, reason = "ring is the only provider built")]
    let config = ServerConfig::builder().with_no_client_auth().with_single_cert(chain, key);
    StreamOwned::new(ServerConnection::new(config.unwrap().into()).unwrap(), stream)
}

fn with_token(folder: &Folder, args: &str) -> Command {
    let mut command = folder.play(args);
    command.env("OSHIHIKI_TOKEN", TOKEN);
    command
}

#[test]
fn floodgate_gets_a_join_and_an_answer_to_every_message() {
    let host = Host::new(|accept| {
        let mut socket = Socket(tungstenite::accept(accept()).unwrap());
        GAME.iter().for_each(|turn| assert_eq!(socket.ask(&turn.message), turn.answer));
        socket.see_off();
    });
    Folder::new().run(&format!("ws://127.0.0.1:{}", host.port)).clean();
    host.finish();
}

#[test]
fn riichilab_over_tls_gets_answers_to_requests_only_and_the_token_is_never_shown() {
    let host = Host::new(|accept| {
        let mut socket = Socket::guarded(tls(accept())).unwrap();
        socket.host_riichilab_game();
        socket.see_off();
    });
    let folder = Folder::new();
    std::fs::write(folder.0.path().join("token"), format!("\u{feff}{TOKEN}\r\n")).unwrap();
    let url = format!("wss://127.0.0.1:{}/ws/ranked?key={TOKEN}", host.port);
    let mut command = folder.play(&format!("{url} --token-file token --json"));
    let run = Run::of(command.env("SSL_CERT_FILE", CERTIFICATE).env("RUST_LOG", "trace"));
    run.ends(0, "connected to wss://127.0.0.1");
    host.finish();
    assert_eq!(json_lines(&run.out)[0]["scores"], GAME.last().unwrap().message["scores"]);
    assert!(!format!("{run:?}{:?}", folder.transcripts()).contains(TOKEN));
}

#[test]
fn a_query_that_the_host_echoes_is_never_shown() {
    let said = "/ws?key=s3cr%2Bt has the key s3cr+t";
    let host = Host::new(move |accept| {
        let length = said.len();
        let refusal = format!("HTTP/1.1 503 Busy\r\nContent-Length: {length}\r\n\r\n{said}");
        answer_request(&mut accept(), &refusal);
        for last in [
            Message::text(said),
            Message::text(json!({"type": "error", "message": said}).to_string()),
        ] {
            let mut socket = Socket(tungstenite::accept(accept()).unwrap());
            socket.tell(&json!({"type": "start_game", "id": 0, "names": [said, "b", "c", "d"]}));
            socket.tell(&json!({"error": said}));
            socket.0.send(last).unwrap();
            socket.see_off();
        }
    });
    for _ in 0..3 {
        let folder = Folder::new();
        let run = folder.run(&format!("ws://127.0.0.1:{}/ws?key=s3cr%2Bt -vvv", host.port));
        run.ends(1, "/ws?[query] has the key [query]");
        assert!(!format!("{run:?}{:?}", folder.transcripts()).contains("s3cr"), "{run:?}");
    }
    host.finish();
}

#[test]
fn an_unknown_certificate_or_a_wrong_token_ends_even_an_endless_series() {
    let host = Host::new(|accept| Socket::guarded(tls(accept())).is_none());
    let url = format!("wss://127.0.0.1:{} --games forever", host.port);
    Run::of(&mut with_token(&Folder::new(), &url)).ends(1, "cannot trust wss://127.0.0.1");
    assert!(host.finish());

    let host = Host::new(|accept| Socket::guarded(accept()).is_none());
    let url = format!("ws://127.0.0.1:{} --games forever", host.port);
    Folder::new().run(&url).ends(1, "HTTP 401 Unauthorized; is the token right?");
    assert!(host.finish());
}

#[test]
fn validation_waits_for_its_verdict() {
    let verdict = |passed| json!({"type": "validation_result", "passed": passed, "reason": TOKEN});
    for (verdict, status, message) in [
        (Some(verdict(true)), 0, "Validation passed"),
        (Some(verdict(false)), 1, "validation failed: [token]"),
        (None, 1, "validation failed: the host gave no verdict"),
    ] {
        let host = Host::new(move |accept| {
            let mut socket = Socket::guarded(accept()).unwrap();
            socket.host_riichilab_game();
            verdict.inspect(|verdict| socket.tell(verdict));
            socket.0.close(None).unwrap();
            socket.see_off();
        });
        let (folder, url) = (Folder::new(), format!("ws://127.0.0.1:{}/ws/validate", host.port));
        let run = Run::of(&mut with_token(&folder, &url));
        assert!(run.status == Some(status) && format!("{run:?}").contains(message), "{run:?}");
        assert!(!format!("{run:?}{:?}", folder.transcripts()).contains(TOKEN));
        host.finish();
    }
}

#[test]
fn the_hosts_clock_and_its_default_moves_are_followed() {
    struct Stuck;
    impl oshihiki::Policy for Stuck {
        fn decide(&mut self, _: &oshihiki::Board) -> oshihiki::Decision {
            std::thread::sleep(2 * PATIENCE);
            oshihiki::Action::Pass.into()
        }
    }
    let host = Host::new(|accept| {
        let mut socket = Socket::guarded(accept()).unwrap();
        let mut ask = |events: &[Value], id, tiles: [&str; 2]| {
            events.iter().for_each(|event| socket.tell(event));
            let legal = tiles.map(|tile| json!({"type": "dahai", "pai": tile}));
            let mut request = request(id, legal.into());
            request["time"] = json!({"grace_ms": 20, "bank_ms": 0});
            socket.ask(&request)["pai"].clone()
        };
        let hand = deal("2m 3m 4m 6m 6m 7m 2p 2p 2p 4p 5p 7p 7p", 0);
        assert_eq!(ask(&[hand, draw(0, "E")], 1, ["2m", "E"]), "E");
        // The host moved for us, and then asks for a discard that the board cannot explain.
        let ack = json!({"type": "action_ack", "request_id": 1, "status": "defaulted"});
        assert_eq!(ask(&[ack, discard(0, "2m", false)], 5, ["9s", "E"]), "9s");
        socket.tell(&json!({"type": "end_game"}));
    });
    let mut client = oshihiki::Client::new(Stuck).token(TOKEN).time_limit(2 * PATIENCE);
    assert_eq!(client.play(&format!("ws://127.0.0.1:{}", host.port)).unwrap().fallbacks, 2);
    host.finish();
}

#[test]
fn a_cut_socket_and_a_host_of_another_kind_are_named() {
    let host = Host::new(|accept| {
        let mut socket = Socket(tungstenite::accept(accept()).unwrap());
        GAME[..9].iter().for_each(|turn| drop(socket.ask(&turn.message)));
        drop(socket);
        let mut peer = Peer::new(accept());
        peer.write(format!("{}\n", GAME[0].message).as_bytes());
        while peer.line().is_some() {}
    });
    let url = format!("ws://127.0.0.1:{}", host.port);
    Folder::new().run(&url).ends(1, "the host closed the connection in East 1");
    Folder::new().run(&url).ends(1, "does not speak WebSocket");
    host.finish();
}

#[test]
fn riichilabs_errors_are_shown_and_do_not_end_a_game() {
    let host = Host::new(|accept| {
        let mut busy = Socket::guarded(accept()).unwrap();
        busy.tell(&json!({"error": "already connected"}));
        busy.see_off();
        for _ in 0..2 {
            let mut socket = Socket::guarded(accept()).unwrap();
            socket.tell(&GAME[1].bare());
            socket.tell(&json!({"error": "slow down"}));
            socket.tell(&json!({"type": "action_ack", "status": "stale", "reason": "too late"}));
            socket.host_riichilab_game_from(2);
            socket.see_off();
        }
    });
    let url = format!("ws://127.0.0.1:{} --games 2", host.port);
    let run = Run::of(&mut with_token(&Folder::new(), &url));
    for message in ["before the game began: already connected", "reports: slow down", ": too late"]
    {
        run.ends(0, message);
    }
    host.finish();
}

/// The head of an HTTP request, to which `answer` is given.
pub(super) fn answer_request(stream: &mut TcpStream, answer: &str) -> String {
    let lines = BufReader::new(&*stream).lines().map(Result::unwrap);
    let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    stream.write_all(answer.as_bytes()).unwrap();
    request.join("\n")
}

#[test]
fn a_refused_handshake_shows_what_the_host_said() {
    let body = format!("{TOKEN} is busy");
    let answer = format!(
        "HTTP/1.1 429 Too Many\r\nRetry-After: 90\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    );
    let host = Host::new(move |accept| answer_request(&mut accept(), &answer));
    Run::of(&mut with_token(&Folder::new(), &format!("ws://127.0.0.1:{}", host.port)))
        .ends(1, "429 Too Many Requests: [token] is busy; it asks for a pause of 1m 30s");
    host.finish();
}
