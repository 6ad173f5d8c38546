//! A proxy that is set is used, or the program stops. The mock proxies here stand in for the host
//! too, whose name cannot be looked up.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};

use super::support::*;
use super::websocket::answer_request;

const LINK: &str = "https://tenhou.net/0/?log=2030010100gm-0001-0000-0123abcd";
const TLS_HANDSHAKE: u8 = 22;

/// Runs `oshihiki` with no other environment than `variable`, and a stand-in for Tenhou.
fn with(variable: &str, value: &str, arguments: &str) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_oshihiki"));
    let folder = Folder::new();
    command.args(arguments.split(' ')).current_dir(folder.0.path()).env_clear();
    command.env("OSHIHIKI_TENHOU_URL", "https://host.invalid").env(variable, value);
    Run::of(command.env("OSHIHIKI_TOKEN", "a-token").stdout(Stdio::piped()).stderr(Stdio::piped()))
}

fn take(stream: &mut TcpStream, count: usize) -> Vec<u8> {
    let mut bytes = vec![0; count];
    stream.read_exact(&mut bytes).unwrap();
    bytes
}

/// A length and that much text.
fn counted(stream: &mut TcpStream) -> String {
    let length = take(stream, 1)[0];
    String::from_utf8(take(stream, length.into())).unwrap()
}

/// Admits a client that logs in as `me`, and gives the place that it asks for. The host's `first`
/// words come in the same packet as the proxy's last.
fn admit(stream: &mut TcpStream, scheme: &str, first: &str) -> String {
    if scheme == "http" {
        let request = answer_request(stream, &format!("HTTP/1.1 200 OK\r\n\r\n{first}"));
        assert!(request.starts_with("CONNECT ") && request.contains("bWU6cEBzcw=="), "{request}");
        return request.split(' ').nth(1).unwrap().into();
    }
    assert_eq!(take(stream, 1), [5]);
    assert!(counted(stream).contains('\x02'));
    stream.write_all(&[5, 2]).unwrap();
    assert_eq!((take(stream, 1), &*counted(stream), &*counted(stream)), (vec![1], "me", "p@ss"));
    stream.write_all(&[1, 0]).unwrap();
    assert_eq!(take(stream, 4), [5, 1, 0, 3], "a name, for the proxy to look up");
    let (name, port) = (counted(stream), take(stream, 2));
    stream.write_all(&[&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0], first.as_bytes()].concat()).unwrap();
    format!("{name}:{}", u16::from_be_bytes([port[0], port[1]]))
}

fn address(scheme: &str, port: u16) -> String {
    format!("{scheme}://me:p%40ss@127.0.0.1:{port}")
}

#[test]
fn a_whole_game_over_tcp_goes_through_the_proxy() {
    for scheme in ["http", "socks5"] {
        let proxy = Host::new(move |accept| {
            let mut stream = accept();
            let target = admit(&mut stream, scheme, &format!("{}\n", GAME[0].message));
            let mut peer = Peer::new(stream);
            assert_eq!(json_lines(&peer.line().unwrap()), [GAME[0].answer.clone()]);
            peer.replay(&GAME[1..]);
            target
        });
        let play = format!("play mjsonp://host.invalid --policy {PLAYER}");
        with("ALL_PROXY", &address(scheme, proxy.port), &play).clean();
        assert_eq!(proxy.finish(), "host.invalid:11600");
    }
}

#[test]
fn secure_sockets_and_downloads_go_through_the_proxy() {
    for arguments in ["play wss://host.invalid/ws", &format!("convert {LINK}")] {
        for (variable, scheme) in
            [("https_proxy", "http"), ("HTTPS_PROXY", "socks5"), ("all_proxy", "socks5h")]
        {
            let proxy = Host::new(move |accept| {
                let mut stream = accept();
                (admit(&mut stream, scheme, ""), take(&mut stream, 1)[0])
            });
            let run = with(variable, &address(scheme, proxy.port), arguments);
            assert!(run.status != Some(0) && !run.err.contains("p%40ss"), "{run:?}");
            assert_eq!(proxy.finish(), ("host.invalid:443".into(), TLS_HANDSHAKE));
        }
    }
}

#[test]
fn a_token_is_not_sent_in_the_clear_through_a_proxy_on_this_machine() {
    let proxy = Host::new(|accept| {
        let mut stream = accept();
        (admit(&mut stream, "http", ""), stream.read(&mut [0]).unwrap())
    });
    with("http_proxy", &address("http", proxy.port), "play ws://host.invalid")
        .ends(2, "only over wss://");
    assert_eq!(proxy.finish(), ("host.invalid:80".into(), 0));
}

#[test]
fn a_proxy_that_cannot_be_used_stops_the_program() {
    let download = format!("convert {LINK}");
    for arguments in
        ["play mjsonp://host.invalid --games forever", "play wss://host.invalid", &download]
    {
        with("ALL_PROXY", "gopher://127.0.0.1:1", arguments)
            .ends(2, "ALL_PROXY is not the address");
    }
    let proxy = Host::new(|accept| answer_request(&mut accept(), "HTTP/1.1 407 Who\r\n\r\n"));
    with("https_proxy", &address("http", proxy.port), "play wss://host.invalid")
        .ends(1, "the proxy in https_proxy: tunnel error: proxy authorization required");
    proxy.finish();
}
