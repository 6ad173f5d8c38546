//! Three-player games, on our own server and in each host's dialect.

use serde_json::{Value, json};

use super::stdio::{feed, text};
use super::support::*;

/// The start of a game as seat 1 sees it, up to its first draw. It holds a north and four 9s.
fn opening(seats: usize) -> Vec<Value> {
    let mut hands = vec![json!(vec!["?"; 13]); seats];
    hands[1] = json!(Vec::from_iter("1m 9m 1p 4p 7p 2s 5s 9s 9s 9s 9s E N".split(' ')));
    vec![
        json!({"type": "start_game", "id": 1}),
        json!({
            "type": "start_kyoku", "bakaze": "E", "kyoku": 1, "honba": 0, "kyotaku": 0, "oya": 0,
            "dora_marker": "1m", "scores": ([35000, 35000, 35000, 0][..seats]), "tehais": hands,
        }),
        draw(0, "?"),
        discard(0, "C", true),
        draw(1, "3p"),
    ]
}

fn run(folder: &Folder, args: &str, lines: &[Value]) -> Run {
    let mut command = folder.play(&format!("--stdio --length east --policy greedy {args}"));
    feed(folder, &mut command, &text(lines))
}

#[test]
fn a_north_is_set_aside_in_the_hosts_own_word() {
    let after = |name: &str, seats| {
        let mut lines = opening(seats);
        lines.splice(3..3, [json!({"type": name, "actor": 0, "pai": "N"}), draw(0, "?")]);
        lines
    };
    let mut listed = opening(3);
    listed[4]["possible_actions"] = json!([{"type": "nukidora", "pai": "N"}]);
    for (lines, name) in [
        (opening(3), "kita"),
        (opening(4), "nukidora"),
        (after("nukidora", 3), "nukidora"),
        (after("kita", 4), "kita"),
        (listed, "nukidora"),
    ] {
        let answers = json_lines(&run(&Folder::new(), "", &lines).clean());
        assert_eq!(answers, [json!({"type": name, "actor": 1, "pai": "N"})]);
    }
}

#[test]
fn the_mask_is_numbered_as_the_host_numbers_it() {
    for (seats, kan, north) in [(4, 39, 40), (3, 40, 38)] {
        let answers = json_lines(&run(&Folder::new(), "--meta", &opening(seats)).clean());
        let meta = &answers[0]["meta"];
        let bits = Vec::from_iter(
            (0..64).filter(|bit| meta["mask_bits"].as_u64().unwrap() >> bit & 1 == 1),
        );
        assert_eq!(bits[bits.len() - 2..], [north.min(kan), north.max(kan)]);
        let best = meta["q_values"].as_array().unwrap().iter().position(|value| value == 0.0);
        assert_eq!(bits[best.unwrap()], north);
    }
}

#[test]
fn the_host_says_how_many_play_and_the_rules_name_the_house() {
    let folder = Folder::new();
    run(&folder, "--rules mahjong-soul", &opening(4)).clean();
    let header = &folder.transcripts()[0][0];
    let rules = ["players", "double_yakuman", "honba_points"].map(|key| &header["rules"][key]);
    assert_eq!(json!([header["version"], rules]), json!([2, [3, true, 200]]));
    let path = folder.0.path().join("logs").read_dir().unwrap().next().unwrap().unwrap().path();
    assert!(replay(&path).contains(r#""rules":"mahjong-soul-sanma""#));

    let (folder, mut four) = (Folder::new(), opening(4));
    four[1]["scores"] = json!(vec![25000; 4]);
    let ran = run(&folder, "--rules tenhou-sanma", &four);
    ran.ends(0, "this is a four-player game, so it is played as tenhou");
    assert_eq!(json_lines(&ran.out)[0]["type"], "dahai");
    assert_eq!(folder.transcripts()[0][0]["version"], 1);
}

#[test]
fn a_series_against_two_built_in_players_has_three_places() {
    let args = "--rules tenhou-sanma --opponents greedy --length east --games 3 --json --seed 1";
    let games = json_lines(&Folder::new().run(args).clean());
    for game in &games {
        let scores =
            Vec::from_iter(game["scores"].as_array().unwrap().iter().flat_map(Value::as_i64));
        assert_eq!(
            (scores.len(), scores.iter().sum(), &game["fallbacks"]),
            (3, 105_000_i64, &json!(0))
        );
    }
    assert_eq!(games[2]["places"].as_array().unwrap().len(), 3);
}

#[test]
fn arguments_that_do_not_fit_the_game_are_named() {
    for (args, message) in [
        ("--stdio --seat 3", "there is no seat 3 in a three-player game"),
        ("--policy fast --prizes 90/45/0/-135", "not those of a three-player game"),
    ] {
        Folder::new().run(&format!("--rules tenhou-sanma {args}")).ends(2, message);
    }
}

#[test]
fn a_transcript_of_the_second_version_opens() {
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/transcript-v2.jsonl");
    let story = replay(fixture.as_ref());
    assert!(
        story.contains(r#""action":"north""#) && story.contains(r#""differences":[]"#),
        "{story}"
    );
}
