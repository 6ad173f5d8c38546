//! Game links, against a stand-in for the site on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use predicates::str::contains;

use super::*;
use crate::play::websocket::{CERTIFICATE, tls};

const LINK: &str = "https://tenhou.net/0/?log=2030010100gm-0001-0000-0123abcd&tw=2";

/// Runs a command on [`LINK`] against a site that sends `response`. Also gives the request.
fn against(arguments: &[&str], response: String) -> (Assert, String) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    let site = thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        let lines = BufReader::new(&stream).lines().map(Result::unwrap);
        let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        stream.write_all(response.as_bytes()).unwrap();
        request.join("\n").to_lowercase()
    });
    let run = oshihiki(arguments).arg(LINK).env("OSHIHIKI_TENHOU_URL", address).assert();
    (run, site.join().unwrap())
}

fn page(status: &str, body: &str) -> String {
    format!("HTTP/1.1 {status}\r\nContent-Length: {}\r\n\r\n{body}", body.len())
}

#[test]
fn a_link_is_downloaded() {
    let (run, request) = against(&["convert"], page("200 OK", JSON));
    run.success().stdout(writes(converted(MJAI)));
    assert!(request.starts_with("get /5/mjlog2json.cgi?2030010100gm-0001-0000-0123abcd "));
    assert!(request.contains("referer: https://tenhou.net/"));
}

#[test]
fn a_download_trusts_the_authorities_in_ssl_cert_file() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("https://{}", listener.local_addr().unwrap());
    let site = thread::spawn(move || {
        for mut stream in listener.incoming().take(2).map(|stream| tls(stream.unwrap())) {
            let lines = BufReader::new(&mut stream).lines().map_while(Result::ok);
            if lines.take_while(|line| !line.is_empty()).count() > 0 {
                stream.write_all(page("200 OK", JSON).as_bytes()).unwrap();
            }
        }
    });
    let trusting = |file| {
        let mut command = oshihiki(&["convert", LINK]);
        command.env("OSHIHIKI_TENHOU_URL", &address).env("SSL_CERT_FILE", file).assert()
    };
    trusting("").code(2).stderr(contains("certificate"));
    trusting(CERTIFICATE).success().stdout(writes(converted(MJAI)));
    site.join().unwrap();
}

#[test]
fn processes_download_one_at_a_time() {
    let (listener, cache) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), tempfile::tempdir().unwrap());
    let start = || {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_oshihiki"));
        command.args(["convert", LINK]).stdout(Stdio::null()).env("XDG_CACHE_HOME", cache.path());
        command.env("OSHIHIKI_TENHOU_URL", format!("http://{}", listener.local_addr().unwrap()));
        command.spawn().unwrap()
    };
    let clients = [start(), start(), start()];
    for _ in &clients {
        listener.set_nonblocking(false).unwrap();
        let (mut stream, _) = listener.accept().unwrap();
        BufReader::new(&stream).lines().map(Result::unwrap).find(String::is_empty);
        // Time for the others to come, if nothing held them.
        thread::sleep(Duration::from_millis(300));
        listener.set_nonblocking(true).unwrap();
        assert!(listener.accept().is_err(), "a second download began during the first");
        stream.write_all(page("200 OK", JSON).as_bytes()).unwrap();
    }
    assert!(clients.into_iter().all(|mut client| client.wait().unwrap().success()));
}

#[test]
fn tw_sets_the_seat() {
    let replay = ["replay", "--at", "E1:1", "--policy", "greedy", "--json"];
    let of_seat = |seat| stdout(&on(&[&replay[..], &["--seat", seat]].concat(), JSON).success());
    assert_ne!(of_seat("2"), of_seat("0"));
    against(&replay, page("200 OK", JSON)).0.success().stdout(of_seat("2"));
}

#[test]
fn error_pages_and_broken_answers_are_explained() {
    for (response, message) in [
        (page("404 Not Found", "<html>"), "the site answered 404"),
        (page("200 OK", "INVALID PATH"), r#"the site sent "INVALID PATH""#),
        (page("200 OK", JSON).chars().take(200).collect(), "cannot download the game"),
        (String::new(), "cannot download the game"),
    ] {
        against(&["convert"], response).0.code(2).stderr(contains(message));
    }
}
