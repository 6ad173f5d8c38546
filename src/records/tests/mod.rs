//! Games from our own table, through the checker and both writers.

mod copies;
mod rooms;
mod routes;
mod sanma;

use super::{Record, to_tenhou, write_mjai};
use crate::game::{Board, Event, Length, Rules, Table};
use crate::policy::{PlayerSpec, play_out};
use crate::tiles::{BySeat, MeldKind, Seat};

const FIXTURES: [&str; 3] = [
    include_str!("../../../fixtures/records/game.mjson"),
    include_str!("../../../fixtures/records/game.mjlog"),
    include_str!("../../../fixtures/records/game.json"),
];

/// Noise brings the calls and kans that `greedy` never makes.
fn played(seed: u64) -> Vec<Event> {
    played_by(Rules::TENHOU, seed)
}

fn played_by(rules: Rules, seed: u64) -> Vec<Event> {
    let spec = ["greedy:noise=0.05", "greedy:noise=0.3", "greedy:noise=1"][seed as usize % 3];
    let mut players = BySeat::from_fn(|_| spec.parse::<PlayerSpec>().unwrap().build());
    let mut table = Table::new(rules.with_length(Length::East), seed);
    let mut events = Vec::new();
    play_out(&mut table, &mut players, |event, _| events.push(event.clone())).unwrap();
    events
}

fn read(bytes: impl Into<Vec<u8>>) -> Record {
    Record::read(&bytes.into()).next().unwrap().unwrap()
}

fn through_mjai(events: &[Event]) -> Record {
    let mut log = Vec::new();
    write_mjai(&mut log, events, &[]).unwrap();
    read(log)
}

#[test]
fn our_games_survive_mjai_to_tenhou_and_back() {
    let mut kinds = Vec::new();
    for seed in 0..90 {
        let events = played(seed);
        let mut record = through_mjai(&events);
        assert!(record.complete().findings.is_empty(), "seed {seed}");
        assert_eq!(record.events, events, "seed {seed}");

        let mut back = read(to_tenhou(&record).unwrap().to_string());
        assert!(back.complete().findings.is_empty(), "seed {seed}");
        assert_eq!((back.rules, &back.names), (record.rules, &record.names));
        for (index, (back, event)) in back.events.iter().zip(&events).enumerate().skip(1) {
            assert_eq!(back, event, "seed {seed}, event {index}");
        }
        assert_eq!(back.events.len(), events.len());
        kinds.extend(events.iter().filter_map(|event| match event {
            Event::Meld { meld, .. } => Some(meld.kind()),
            Event::AddedKan { .. } => Some(MeldKind::AddedKan),
            _ => None,
        }));
    }
    kinds.sort_unstable();
    kinds.dedup();
    assert_eq!(kinds.len(), 5, "every kind of meld is covered");
}

#[test]
fn one_seats_view_is_enough_to_score_every_win() {
    let mut wins = 0;
    for seed in 0..30 {
        let seat = Seat::ALL[seed as usize % 4];
        let seen: Vec<_> = played(seed).iter().map(|event| event.seen_by(seat)).collect();
        let mut record = through_mjai(&seen);
        let report = record.check();
        assert!(report.findings.is_empty(), "seed {seed}: {:?}", report.findings);
        assert_eq!((record.seat, report.unscored_wins), (Some(seat), 0));
        wins += report.wins;
    }
    assert!(wins > 20);
}

/// How many indicators `seat` sees at each of its decisions, and at the end of each hand.
fn indicators_seen(record: &Record, seat: Seat) -> Vec<usize> {
    let mut board = Board::new(seat, record.rules);
    let mut seen = Vec::new();
    for event in &record.events {
        board.apply(event).unwrap();
        if event.can_prompt() && board.must_act() || *event == Event::EndHand {
            seen.push(board.indicators().len());
        }
    }
    seen
}

#[test]
fn two_kans_in_a_row_leave_three_indicators() {
    for log in FIXTURES {
        let record = read(log);
        let end = record.events.iter().position(|event| *event == Event::EndHand).unwrap();
        let first_hand = Record { events: record.events[..=end].to_vec(), ..record };
        let counts = indicators_seen(&first_hand, Seat::ALL[0]);
        // The decisions after the added kan and after the closed kan, then the end.
        assert!(counts.ends_with(&[1, 3, 3]), "{counts:?}");
    }
}

#[test]
fn the_discard_after_an_added_kan_is_chosen_without_its_indicator() {
    for log in FIXTURES {
        let record = read(log);
        let turned =
            record.events.iter().rposition(|it| matches!(it, Event::Indicator(_))).unwrap();
        assert!(matches!(record.events[turned + 1], Event::Discard { .. }));
        let cut = Record { events: record.events[..=turned].to_vec(), ..record };
        assert_eq!(indicators_seen(&cut, Seat::ALL[1]).last(), Some(&1));
    }
}

#[test]
fn a_transcript_gives_its_player_rules_and_decisions() {
    let header = r#"{"format":"oshihiki-transcript","version":1,"player":"greedy","seat":0,
        "rules":{"fifth_copy_is_tenpai":true}}"#;
    let decision =
        r#"{"decision":{"played":{"type":"dahai","pai":"1p"},"micros":5,"candidates":[]}}"#;
    let mut lines: Vec<_> = FIXTURES[0].lines().map(|line| format!(r#"{{"in":{line}}}"#)).collect();
    lines.insert(3, decision.to_owned());
    let record = read(format!("{header}\n{}", lines.join("\n")));
    assert_eq!(record.events, read(FIXTURES[0]).events);
    assert_eq!((record.player.as_deref(), record.seat), (Some("greedy"), Seat::new(0)));
    assert!(record.rules.fifth_copy_is_tenpai && record.rules.length == Length::East);
    let [decision] = &record.decisions[..] else { panic!("{:?}", record.decisions) };
    assert_eq!((decision.after, decision.line), (3, 6));
    assert_eq!(decision.action.to_string(), "discard 1p");
}

#[test]
fn a_game_that_does_not_give_its_length_shows_it_by_where_it_ends() {
    let mut events = played(0);
    events[0] = Event::StartGame(Box::default());
    assert_eq!(through_mjai(&events).rules.length, Length::East);
    events.pop();
    assert_eq!(through_mjai(&events).rules.length, Length::EastSouth);
}

#[test]
fn an_error_in_bare_bytes_names_its_line() {
    let error = |bytes| Record::read(bytes).next().unwrap().unwrap_err().to_string();
    assert_eq!(error(b"\n{\"type\":\"reach\"}"), r#"line 2: "actor" is missing"#);
    assert!(error(b"").starts_with("not a game record"));
}
