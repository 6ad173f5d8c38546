//! Games whose length the host does not state.

use serde_json::Value;

use super::support::*;

/// The recorded east game, as gimite's server would send it.
fn unstated() -> Vec<Turn> {
    let mut turns = GAME.clone();
    let start = turns[first("start_game")].message.as_object_mut().unwrap();
    start.retain(|key, _| key != "gametype" && key != "kyoku_first");
    turns
}

/// The answers of `fast`, which minds the length, to `messages` on standard input.
fn answer(folder: &Folder, args: &str, messages: &[Value]) -> Run {
    let path = folder.0.path().join("input");
    std::fs::write(&path, String::from_iter(messages.iter().map(|line| format!("{line}\n"))))
        .unwrap();
    let mut command = folder.play(&format!("--stdio --policy fast {args}"));
    Run::of(command.stdin(std::fs::File::open(path).unwrap()))
}

#[test]
fn the_assumption_is_told_and_the_next_game_is_played_at_the_length_that_the_first_showed() {
    let game: Vec<_> = unstated()[1..].iter().map(Turn::bare).collect();
    let east = answer(&Folder::new(), "--length east", &game).clean();
    let folder = Folder::new();
    let run = answer(&folder, "", &[&game[..], &game].concat());
    for message in [
        "so it is taken for an east-south game; give --length",
        "that was an east game, but it was played as an east-south game",
        "so it is taken for an east game, like the last one",
    ] {
        run.ends(0, message);
    }
    assert!(run.out.ends_with(&east) && !run.out.starts_with(&east));

    let transcripts = folder.transcripts();
    for (transcript, expected) in
        transcripts.iter().zip([["half", "default"], ["east", "earlier_game"]])
    {
        assert_eq!([&transcript[0]["rules"]["length"], &transcript[0]["length_from"]], expected);
        assert!(entries(transcript, "note")[0].as_str().unwrap().contains("it is taken for"));
    }
    assert_eq!(entries(&transcripts[0], "length"), ["east"]);
    // Each decision is recomputed at the length that it was made for.
    for file in std::fs::read_dir(folder.0.path().join("logs")).unwrap() {
        assert!(replay(&file.unwrap().path()).contains(r#""differences":[]"#));
    }
}

#[test]
fn a_length_that_the_deals_or_the_host_rule_out_is_given_up() {
    let game = json_lines(include_str!("../../fixtures/review.mjson"));
    let half = answer(&Folder::new(), "--seat 0", &game).clean();
    answer(&Folder::new(), "--seat 0 --length east", &game[..2])
        .ends(0, "the host says that this is an east-south game, not an east game");
    let run = answer(&Folder::new(), "--seat 0 --length east", &game[1..]);
    run.ends(0, "shows that this is not an east game; playing on as east-south");
    let last_hundred = |out: &str| Vec::from_iter(out.lines().rev().take(100).map(String::from));
    assert_eq!(last_hundred(&run.out), last_hundred(&half));
}

#[test]
fn riichilabs_validation_is_an_east_game() {
    let host = Host::new(|accept| {
        let mut socket = tokio_tungstenite::tungstenite::accept(accept()).unwrap();
        for turn in &unstated()[1..=first("start_kyoku")] {
            socket.send(turn.bare().to_string().into()).unwrap();
        }
    });
    let folder = Folder::new();
    let run = folder.run(&format!("ws://127.0.0.1:{}/ws/validate", host.port));
    run.ends(1, "taken for an east game, as RiichiLab plays at this address");
    assert_eq!(folder.transcripts()[0][0]["rules"]["length"], "east");
    host.finish();
}
