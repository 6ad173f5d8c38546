//! Which logs are copies of one game, and which copy is the better.

use std::cmp::Ordering::{Equal, Greater, Less};

use super::*;
use crate::game::GameStart;

const SOUL: &str = include_str!("../../../fixtures/formats/soul.json");
const MJSCORE: &str = include_str!("../../../fixtures/formats/mjscore.txt");
const KOBALAB: &str = include_str!("../../../fixtures/formats/kobalab.json");

fn seen_by(events: &[Event], seat: usize) -> Record {
    through_mjai(&Vec::from_iter(events.iter().map(|event| event.seen_by(Seat::ALL[seat]))))
}

#[test]
fn every_format_has_the_same_opening_in_every_release() {
    let first = read(FIXTURES[0]);
    for log in FIXTURES.into_iter().chain([SOUL, MJSCORE, KOBALAB]) {
        assert_eq!(read(log).opening(), "aadc6e5289b281528874244502890100288b7142078a0089");
        assert!(read(log).compare_copy(&first).is_some());
    }
    assert_eq!(first.compare_copy(&first), Some(Equal));
    assert_eq!(read(SOUL).compare_copy(&first), Some(Greater));
}

#[test]
fn a_copy_is_worse_wherever_it_is_cut_off() {
    let events = played(1);
    let whole = through_mjai(&events);
    for end in (2..40).chain((40..events.len()).step_by(13)).chain([events.len() - 1]) {
        let cut = through_mjai(&events[..end]);
        assert!(whole.opening().starts_with(&cut.opening()));
        let both_ways = [cut.compare_copy(&whole), whole.compare_copy(&cut)];
        assert_eq!(both_ways, [Some(Less), Some(Greater)], "{end}");
    }
}

#[test]
fn games_on_one_wall_differ_once_their_play_does() {
    let on_wall = |spec: &str| {
        let mut players = BySeat::from_fn(|_| spec.parse::<PlayerSpec>().unwrap().build());
        let (mut table, mut events) = (Table::new(Rules::TENHOU, 7), Vec::new());
        play_out(&mut table, &mut players, |event, _| events.push(event.clone())).unwrap();
        events
    };
    let (ours, theirs) = (on_wall("greedy"), on_wall("greedy:noise=0.02"));
    let parting = ours.iter().zip(&theirs).position(|(a, b)| a != b).unwrap();
    let whole = through_mjai(&ours);
    assert_eq!(whole.opening_hash(), through_mjai(&theirs).opening_hash());
    assert_eq!(through_mjai(&theirs[..parting]).compare_copy(&whole), Some(Less));
    assert_eq!(through_mjai(&theirs[..=parting]).compare_copy(&whole), None);
    assert_eq!(through_mjai(&theirs).compare_copy(&whole), None);

    let mut renamed = ours.clone();
    let names = Some(BySeat::from_fn(|seat| format!("bot {seat}")));
    renamed[0] = Event::StartGame(Box::new(GameStart { names, ..GameStart::default() }));
    assert_eq!(through_mjai(&renamed).compare_copy(&whole), None);
}

#[test]
fn problems_that_differ_only_in_a_hidden_tile_or_the_scores_are_different() {
    let opening: String = FIXTURES[0].split_inclusive('\n').take(3).collect();
    for (old, new) in [(r#""pai":"2p""#, r#""pai":"3p""#), ("[25000,25000", "[40000,10000")] {
        assert_eq!(read(opening.replacen(old, new, 1)).compare_copy(&read(&*opening)), None);
    }
}

#[test]
fn one_seats_view_gives_way_to_the_whole_table_and_not_to_another_view() {
    let events = played(2);
    let (whole, east, south) = (through_mjai(&events), seen_by(&events, 0), seen_by(&events, 1));
    assert_eq!(whole.compare_copy(&east), Some(Greater));
    assert_eq!(east.compare_copy(&south), None);
    assert!(east.fingerprint().is_same_game(&south.fingerprint()));
    assert_eq!(through_mjai(&events[..100]).compare_copy(&east), None);
}

#[test]
fn a_sound_copy_is_better_than_one_with_a_fault() {
    let raised = read(FIXTURES[0].replacen("-7700,8700", "-57700,58700", 1));
    assert_eq!(raised.compare_copy(&read(FIXTURES[0])), Some(Less));
}

#[test]
fn a_copy_takes_the_facts_that_it_lacks() {
    let (mut bare, soul) = (read(FIXTURES[2]), read(SOUL));
    bare.fill_in_from(&soul);
    let bare = read(bare.to_mjai());
    assert_eq!(bare.prizes(Seat::ALL[2]).unwrap().to_string(), "soul-gold-master-2");
    assert_eq!((bare.rules, bare.date), (soul.rules, soul.date));
    assert_eq!(bare.compare_copy(&soul), Some(Equal));
}

#[test]
fn every_format_gives_its_date() {
    let id = "2030010221gm-0001-0000-0123abcd";
    let hour = "2030-01-02T21:00:00+09:00";
    let with = |log: &str, key: &str, added: &str| log.replacen(key, &format!("{added},{key}"), 1);
    let tensoul =
        with(FIXTURES[2], "\"name\"", r#""ref":"300102-01234567-89ab-cdef-0123-456789abcdef""#);
    for (log, date) in [
        (with(FIXTURES[2], "\"name\"", &format!(r#""ref":"{id}""#)), hour),
        (
            with(FIXTURES[0], "\"names\"", &format!(r#""uri":"http://tenhou.net/0/?log={id}""#)),
            hour,
        ),
        (
            FIXTURES[2].replacen(r#"["",""]"#, r#"["Cup","2030/1/3 9:30"]"#, 1),
            "2030-01-03T09:30:00",
        ),
        (
            tensoul.replacen(r#"["",""]"#, r#"["","Wed, 02 Jan 2030 12:00:00 GMT"]"#, 1),
            "2030-01-02T12:00:00+00:00",
        ),
        (tensoul, "2030-01-02"),
        (SOUL.into(), "2030-01-01"),
        (with(SOUL, "\"config\"", r#""start_time":1893499200"#), "2030-01-01T12:00:00+00:00"),
        (MJSCORE.into(), "2030-01-01T00:00:00"),
        (KOBALAB.into(), "2030-01-01"),
        (include_str!("../../../fixtures/transcript-v1.jsonl").into(), "2026-12-25T07:25:55+00:00"),
    ] {
        assert_eq!(read(log).date.map(|date| date.to_string()).as_deref(), Some(date));
    }
    let mut saved = read(FIXTURES[1]);
    saved.came_from(&format!("C:\\logs\\{id}&tw=1.mjlog"));
    assert_eq!(saved.date.unwrap().to_string(), hour);
    assert_eq!(saved.origin.unwrap().file, format!("{id}&tw=1.mjlog"));
}
