//! Proof that the games reached the rules that they are meant to test.

use std::collections::BTreeMap;
use std::fmt::Display;

use crate::game::{Board, Event};
use crate::scoring::Yaku;
use crate::tiles::{MeldKind, Points};

const HAPPENINGS: &str = "chi, pon, open kan, added kan, closed kan, exhaustive draw, \
    nagashi mangan, nine terminals, four winds, four riichi, four kans, triple ron, \
    triple ron paid, double ron, liability, sudden death, below zero";

/// How often each thing happened.
#[derive(Debug, Default)]
pub(super) struct Tally {
    counts: BTreeMap<String, u64>,
    winners: u8,
    /// Whether the last move set a north aside.
    is_north_on_offer: bool,
}

impl Tally {
    pub(super) fn add(&mut self, what: impl Display, times: u64) {
        if times > 0 {
            *self.counts.entry(what.to_string()).or_default() += times;
        }
    }

    /// `board` is any seat's, and has followed the event.
    pub(super) fn count(&mut self, event: &Event, board: &Board) {
        if event.mover().is_some() {
            self.is_north_on_offer = matches!(event, Event::North(_));
        }
        match event {
            Event::Meld { meld, .. } => self.add(meld.kind(), 1),
            Event::AddedKan { .. } => self.add(MeldKind::AddedKan, 1),
            Event::DrawnHand(drawn) => self.add(drawn.reason.unwrap(), 1),
            Event::Win(win) => {
                self.winners += 1;
                self.add("wins", 1);
                self.add("win on a north", self.is_north_on_offer.into());
                self.add("win with norths", (win.score.unwrap().norths() > 0).into());
                self.add("liability", win.liable.is_some().into());
                win.score.unwrap().yaku().for_each(|(yaku, _)| self.add(yaku, 1));
            }
            Event::EndHand => {
                let winners = std::mem::take(&mut self.winners);
                self.add("hands", 1);
                self.add("double ron", (winners == 2).into());
                self.add("triple ron paid", (winners == 3).into());
            }
            Event::EndGame(_) => {
                let end = board.situation();
                self.add("games", 1);
                self.add("sudden death", (end.round > board.rules().last_round()).into());
                self.add("below zero", end.scores.0.iter().any(|&it| it < Points::ZERO).into());
            }
            _ => {}
        }
    }

    pub(super) fn count_of(&self, what: &str) -> u64 {
        self.counts.get(what).copied().unwrap_or(0)
    }

    /// The melds, endings and yaku that never occurred, other than the `excused` yaku.
    pub(super) fn missing(&self, excused: impl Fn(Yaku) -> bool) -> Vec<String> {
        let yaku = Yaku::ALL.iter().filter(|&&yaku| !excused(yaku)).map(Yaku::to_string);
        let expected = HAPPENINGS.split(", ").map(String::from).chain(yaku);
        expected.filter(|what| !self.counts.contains_key(what)).collect()
    }
}
