//! A game is the same game after any chain of conversions.

use std::fs;
use std::path::Path;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::{Value, json};

use super::*;
use crate::analysis::review;
use crate::records::{ReadOptions, to_links};

#[derive(Debug, Clone, Copy, PartialEq)]
enum Route {
    Mjai,
    Tenhou,
    Links,
}

const ROUTES: [Route; 3] = [Route::Mjai, Route::Tenhou, Route::Links];

impl Route {
    /// As `convert` writes the game, read from a file of another name. A masked game stays in mjai.
    fn take(self, record: &Record) -> Record {
        let mut record = record.clone();
        record.complete();
        let written = match self {
            Self::Mjai => None,
            Self::Tenhou => to_tenhou(&record).ok().map(|game| game.to_string()),
            Self::Links => to_links(&record).ok().map(|links| links.join("\n")),
        };
        let bytes = written.map_or_else(|| record.to_mjai(), String::into_bytes);
        let games: Vec<_> = Record::read(&bytes).map(Result::unwrap).collect();
        let [mut game] = games.try_into().expect("one game");
        game.came_from("elsewhere/converted");
        game
    }
}

fn fixtures(folder: &Path, games: &mut Vec<Record>) {
    let mut paths: Vec<_> =
        fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect();
    paths.sort();
    for path in paths {
        if path.is_dir() {
            fixtures(&path, games);
            continue;
        }
        let name = path.to_str().unwrap();
        let encoding = name.contains("shift-jis").then_some(encoding_rs::SHIFT_JIS);
        let options = ReadOptions { encoding, ..ReadOptions::default() };
        for mut game in Record::read_from(&fs::read(&path).unwrap()[..], options).flatten() {
            game.came_from(name);
            games.push(game);
        }
    }
}

/// A game of our own, as if it had been played on a site, and sometimes cut off.
fn on_a_site(seed: u64, random: &mut Xoshiro256PlusPlus) -> Record {
    let rooms = [
        ("鳳東喰赤", "八段", None),
        ("般東喰赤", "三段", Some(1234)),
        ("玉の間東喰赤", "雀豪★2", None),
        ("Gold Room East", "Expert 3", None),
        ("Friday league", "七段", None),
        ("上東喰赤", "初段", None),
    ];
    let mut events = played(seed);
    if seed % 2 == 1 {
        events.truncate(random.random_range(100..events.len()));
    }
    let (room, rank, lobby) = rooms[seed as usize % rooms.len()];
    let mut game = through_mjai(&events);
    (game.room, game.lobby) = (Some(room.into()), lobby);
    game.ranks = Some(BySeat::from_fn(|_| rank.into()));
    game.seat = Seat::ALL.choose(random).copied();
    game.came_from(&format!("/home/games/203001011{seed}gm-00e1-0000-0123abcd.mjson"));
    game
}

/// All that a user can see of a game, but for its moves.
fn facts(record: &Record) -> Value {
    let mut record = record.clone();
    let report = record.check();
    record.warnings.sort_by_key(ToString::to_string);
    json!({
        "names": record.names, "room": record.room, "lobby": record.lobby, "ranks": record.ranks,
        "prizes": Seat::ALL.map(|seat| record.prizes(seat)),
        "date": record.date, "origin": record.origin, "seat": record.seat,
        "rules": record.rules.name(), "length": record.rules.length.name(),
        "stated": record.states_rules, "placement_points": record.placement_points,
        "finished": record.is_finished(), "warnings": record.warnings, "opening": record.opening(),
        "faults": Vec::from_iter(report.faults().map(|fault| &fault.message)),
    })
}

fn grades(record: &Record) -> Value {
    let review = review(record.clone(), None, &"fast".parse().unwrap()).unwrap();
    let verdicts = review.verdicts.iter().map(|verdict| (verdict.at, verdict.grade, verdict.cost));
    json!([review.summary.seat, review.summary.prizes, Vec::from_iter(verdicts)])
}

#[test]
fn every_game_keeps_its_facts_and_grades_on_every_route() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(20);
    let mut games = Vec::new();
    fixtures(&Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures"), &mut games);
    assert!(games.len() > 20, "the fixtures are found");
    games.extend((0..6).map(|seed| on_a_site(seed, &mut random)));
    for game in games {
        let (expected_facts, expected_grades) = (facts(&game), grades(&game));
        let long = [(); 4].map(|()| *ROUTES.choose(&mut random).unwrap());
        for chain in ROUTES.chunks(1).chain([&long[..]]) {
            let copy = chain.iter().fold(game.clone(), |copy, route| route.take(&copy));
            let place = format!("{} by {chain:?}", game.source);
            assert_eq!(facts(&copy), expected_facts, "{place}");
            assert_eq!(grades(&copy), expected_grades, "{place}");
            assert!(copy.compare_copy(&game).is_some(), "{place}");
        }
    }
}

#[test]
fn a_fault_survives_every_route() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(5);
    let mut faulty = 0;
    for seed in 0..60 {
        let mut events = played(seed % 3);
        let is_result = |&at: &usize| matches!(events[at], Event::Win(_) | Event::DrawnHand(_));
        let at = *Vec::from_iter((0..events.len()).filter(is_result)).choose(&mut random).unwrap();
        let seat = *Seat::ALL.choose(&mut random).unwrap();
        match (&mut events[at], random.random_range(0..4)) {
            (Event::Win(win), 0) => win.deltas.as_mut().unwrap()[win.seat].0 += 50_000,
            (Event::Win(win), 1) => win.scores.as_mut().unwrap()[seat].0 += 100,
            (Event::Win(win), 2) => win.tile = "C".parse().ok(),
            (Event::DrawnHand(drawn), 0) => drawn.deltas.as_mut().unwrap()[seat].0 += 1000,
            (Event::DrawnHand(drawn), 1 | 2) => drawn.tenpai.get_or_insert_default()[seat] ^= true,
            _ => {
                let is_deal = |event: &Event| matches!(event, Event::StartHand(_));
                let deal = events[..at].iter().rposition(is_deal).unwrap();
                events.drain(deal..at + 2);
            }
        }
        let game = through_mjai(&events);
        let faults = |record: &Record| facts(record)["faults"].as_array().unwrap().clone();
        let (expected, route) = (faults(&game), ROUTES[seed as usize / 3 % 3]);
        let once = route.take(&game);
        for copy in [&once, &Route::Mjai.take(&once)] {
            let found = faults(copy);
            assert!(expected.iter().all(|fault| found.contains(fault)), "{expected:?} {found:?}");
        }
        faulty += usize::from(!expected.is_empty());
    }
    assert!(faulty > 40, "{faulty}");
}

#[test]
fn a_later_version_of_our_key_is_refused() {
    let log = FIXTURES[0].replacen("\"names\"", r#""oshihiki":{"version":2},"names""#, 1);
    let error = Record::read(log.as_bytes()).next().unwrap().unwrap_err().to_string();
    assert!(error.starts_with(r#"line 1: "oshihiki": it has version 2"#), "{error}");
}
