//! From a board to the question that poses it, and from that to a command line.

use serde_json::{Map, Value};

use super::read::{ASIDE_MARK, CALLED_MARK, RIICHI_MARKS, TSUMOGIRI_MARKS};
use super::{Question, Texts};
use crate::game::{Board, Discard, Length, Prizes, Rules, Setup};
use crate::tiles::{Meld, Points, Tile, Who, compact};

pub(super) fn marked(discard: &Discard) -> String {
    let marks = [
        (discard.tsumogiri, TSUMOGIRI_MARKS),
        (discard.riichi, RIICHI_MARKS),
        (discard.called, CALLED_MARK),
    ];
    let marks = marks.into_iter().filter(|mark| mark.0).map(|mark| &mark.1[..1]);
    discard.tile.compact() + &marks.collect::<String>()
}

/// A log may not say that its players start with other scores than the usual, but they show it.
fn rules_of(board: &Board) -> Rules {
    let (rules, situation) = (*board.rules(), board.situation());
    let sticks = Points::STICK * i32::from(situation.sticks);
    let total = situation.scores.0.into_iter().sum::<Points>() + sticks;
    let players = rules.players.count() as i32;
    let is_other_start = total.0 > 0 && total.0 % (Points::STICK.0 * players) == 0;
    if is_other_start {
        Rules { starting_score: Points(total.0 / players), ..rules }
    } else {
        rules
    }
}

impl Question {
    /// The question that poses the decision on `board`.
    pub(crate) fn of(board: &Board, prizes: Option<Prizes>) -> Self {
        let setup = Setup::of(board);
        let tiles = |meld: &Meld| compact(meld.tiles().iter().copied());
        let own = |is_open| {
            Texts(setup.melds.iter().filter(|it| it.is_open() == is_open).map(tiles).collect())
        };
        let river = |(who, river): &(Who, Vec<_>)| {
            format!("{who}={}", String::from_iter(river.iter().map(marked)))
        };
        let open = |(who, meld): &(Who, Meld)| {
            format!("{who}={}{}", tiles(meld), if meld.is_open() { "" } else { CALLED_MARK })
        };
        let wind = |wind: crate::tiles::Wind| Some(Tile::from(wind.kind()).to_string());
        let (rules, players) = (rules_of(board), setup.players());
        let scores =
            setup.scores.map(|scores| scores.map(|it| it.to_string())[..players.count()].join(","));
        let norths = |&(who, count): &(Who, u8)| match who {
            Who::Own => count.to_string(),
            _ => format!("{who}={count}"),
        };
        let aside = if setup.offer_is_aside { ASIDE_MARK } else { "" };
        Self {
            hand: board.hand_before_draw().to_string()
                + &setup.drawn.map(Tile::compact).unwrap_or_default(),
            meld: own(true),
            closed_kan: own(false),
            north: Texts(setup.norths.iter().map(norths).collect()),
            indicator: Texts(vec![compact(setup.indicators.iter().copied())]),
            round: wind(setup.round_wind),
            kyoku: Some(setup.kyoku),
            wind: wind(setup.seat_wind),
            honba: Some(setup.honba).filter(|&honba| honba > 0),
            sticks: Some(setup.sticks).filter(|&sticks| sticks > 0),
            scores: Texts(scores.into_iter().collect()),
            wall: setup.wall,
            river: Texts(setup.rivers.iter().map(river).collect()),
            open: Texts(setup.others_melds.iter().map(open).collect()),
            offer: setup.offer.map(|(who, discard)| river(&(who, vec![discard])) + aside),
            length: (rules.length != Length::default()).then(|| rules.length.name().into()),
            rules: (rules != Rules::TENHOU.with_length(rules.length)).then(|| rules.name()),
            prizes: prizes.filter(|prizes| prizes.fit(players)),
            ..Self::default()
        }
    }

    /// This question, with `defaults` for the options that it leaves out.
    #[cfg(feature = "cli")]
    pub(crate) fn or(&self, defaults: &Self) -> Self {
        let (mut options, own) = (defaults.given(), self.given());
        for ways in [&["turn", "draws", "wall"][..], &["indicator", "dora"]] {
            if ways.iter().any(|&way| own.contains_key(way)) {
                options.retain(|name, _| !ways.contains(&name.as_str()));
            }
        }
        options.extend(own);
        serde_json::from_value(options.into()).expect("a question can be read as it is written")
    }

    /// The options that are given, as JSON.
    pub(crate) fn given(&self) -> Map<String, Value> {
        let Ok(Value::Object(mut options)) = serde_json::to_value(self) else {
            unreachable!("a struct is an object")
        };
        options.retain(|_, value| {
            !matches!(value, Value::Null | Value::Bool(false))
                && value.as_array().is_none_or(|it| !it.is_empty())
        });
        options
    }

    /// The `oshihiki discard` command that asks it. Only what [`Question::of`] writes is quoted as
    /// it must be, which double quotes do in every shell.
    pub(crate) fn command(&self) -> String {
        let mut command = "oshihiki discard".to_owned();
        for (name, value) in self.given() {
            for value in value.as_array().map_or(std::slice::from_ref(&value), Vec::as_slice) {
                let text = value.as_str().map_or_else(|| value.to_string(), Into::into);
                let quote = if text.contains('*') { "\"" } else { "" };
                let flag = if name == "hand" {
                    String::new()
                } else {
                    format!(" --{}", name.replace('_', "-"))
                };
                command += &format!("{flag} {quote}{text}{quote}");
            }
        }
        command
    }
}
