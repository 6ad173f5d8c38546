//! The running totals of a match.

use std::collections::BTreeMap;
use std::fmt;

#[cfg(feature = "cli")]
use super::Settings;
use super::verdict::Evidence;
use super::{BySide, Dropout, DropoutKind, GameResult, Side, Split, Test, Verdict};
use crate::game::{Length, Prizes, Rules};
use crate::stats::{Interval, Rate, Ratio};
use crate::tiles::{Players, Seat};

/// What a game pays, in thousandths of a rank point, so that sums are exact.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Scale {
    by_place: [i64; 4],
    per_point: i64,
    players: Players,
}

impl Scale {
    const PARTS: i64 = 1000;

    fn of(prizes: Prizes, length: Length, players: Players) -> Self {
        let by_place = prizes.under(&Rules::TENHOU.for_players(players).with_length(length));
        let parts = |prize: f32| (prize * Self::PARTS as f32).round() as i64;
        Self { by_place: by_place.map(parts), per_point: parts(prizes.per_point()), players }
    }
}

/// One side's figures, with a batch for each set.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Figures {
    /// For each game played in a seat.
    pub(crate) placement: Ratio,
    pub(crate) places: Vec<Ratio>,
    pub(crate) rank_points: Ratio,
    pub(crate) points: Ratio,
    /// For each hand played in a seat.
    pub(crate) wins: Ratio,
    pub(crate) deal_ins: Ratio,
    pub(crate) riichi: Ratio,
    pub(crate) calls: Ratio,
    /// The choices in which a tactic changed the move.
    pub(crate) overruled: Rate,
    pub(crate) faults: BTreeMap<DropoutKind, Faults>,
}

/// A side's faults of one kind, and the earliest of them.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub(crate) struct Faults {
    pub(crate) count: u64,
    pub(crate) game: u64,
    pub(crate) seat: Seat,
    #[serde(flatten)]
    pub(crate) first: Dropout,
}

/// One seat in one game.
struct PlayerInGame<'a> {
    game: &'a GameResult,
    seat: Seat,
    /// From 0 for first.
    place: usize,
}

impl Figures {
    fn add_set(&mut self, players: &[PlayerInGame], scale: Scale) {
        let sum = |value: &dyn Fn(&PlayerInGame) -> i64| players.iter().map(value).sum();
        let games = players.len() as i64;
        self.placement.push(sum(&|player| player.place as i64 + 1), games);
        for (place, share) in self.places.iter_mut().enumerate() {
            share.push(sum(&|player| (player.place == place).into()), games);
        }
        let gain = |player: &PlayerInGame| {
            let scores = player.game.scores.0.map(|score| i64::from(score.0));
            scores[player.seat.index()] - scores.iter().sum::<i64>() / scale.players.count() as i64
        };
        self.points.push(sum(&gain), games);
        let pay = sum(&|player| scale.by_place[player.place] + scale.per_point * gain(player));
        self.rank_points.push(pay, games * Scale::PARTS);

        let hands = sum(&|player| player.game.hands.into());
        self.wins.push(sum(&|player| player.game.wins[player.seat].into()), hands);
        self.deal_ins.push(sum(&|player| player.game.deal_ins[player.seat].into()), hands);
        self.riichi.push(sum(&|player| player.game.riichi[player.seat].into()), hands);
        self.calls.push(sum(&|player| player.game.calls[player.seat].into()), hands);

        for &PlayerInGame { game, seat, .. } in players {
            if let Some((changed, choices)) = game.overruled[seat] {
                self.overruled.merge(Rate::new(changed, choices));
            }
            if let Some(fault) = &game.faults[seat] {
                self.add_fault(game.game, seat, fault);
            }
        }
    }

    fn add_fault(&mut self, game: u64, seat: Seat, fault: &Dropout) {
        let starting_here = |count| Faults { count, game, seat, first: fault.clone() };
        let faults = self.faults.entry(fault.kind).or_insert_with(|| starting_here(0));
        faults.count += 1;
        // Shards are merged one after another, not in the order of their games.
        if game < faults.game {
            *faults = starting_here(faults.count);
        }
    }
}

/// The result of a match. It displays as the challenger's mean placement and a verdict.
#[derive(Clone, Debug, PartialEq)]
pub struct Standings {
    split: Split,
    scale: Scale,
    figures: BySide<Figures>,
    /// Sets in which the challenger did not come out exactly even.
    uneven_sets: u64,
    /// Games that wait for the rest of their set, and count for nothing until then.
    unfinished_set: Vec<GameResult>,
}

impl Standings {
    pub(crate) fn new(split: Split) -> Self {
        let scale = Scale::of(Prizes::PHOENIX_7, Length::EastSouth, split.players());
        let places = vec![Ratio::default(); split.players().count()];
        let figures = Figures { places, ..Figures::default() };
        Self {
            split,
            scale,
            figures: BySide { challenger: figures.clone(), field: figures },
            uneven_sets: 0,
            unfinished_set: Vec::new(),
        }
    }

    /// With no games yet, and rank points by the match's prizes.
    #[cfg(feature = "cli")]
    pub(crate) fn of(settings: &Settings) -> Self {
        let (prizes, length) = settings.scale();
        Self {
            scale: Scale::of(prizes, length, settings.split.players()),
            ..Self::new(settings.split)
        }
    }

    /// The games counted.
    pub fn games(&self) -> u64 {
        self.sets() * self.split.games_in_set()
    }

    /// The challenger's mean placement, from 1 to 4. Below 2.5 is better than the field, or among three
    /// players below 2.
    pub fn placement(&self) -> f64 {
        self.figures.challenger.placement.value()
    }

    /// The ends of that mean's 95% interval, once two sets are played.
    pub fn ci95(&self) -> Option<(f64, f64)> {
        self.figures.challenger.placement.interval().map(|Interval { low, high }| (low, high))
    }

    /// How often a player of either side dropped out of a game.
    pub fn faults(&self) -> u64 {
        let by_kind = Side::BOTH.into_iter().flat_map(|side| self.figures[side].faults.values());
        by_kind.map(|faults| faults.count).sum()
    }

    #[cfg(feature = "cli")]
    pub(crate) fn players(&self) -> Players {
        self.split.players()
    }

    /// What each place pays in rank points.
    #[cfg(feature = "cli")]
    pub(crate) fn prizes(&self) -> impl Iterator<Item = f32> {
        let prizes = &self.scale.by_place[..self.players().count()];
        prizes.iter().map(|&parts| parts as f32 / Scale::PARTS as f32)
    }

    pub(crate) fn sets(&self) -> u64 {
        self.figures.challenger.placement.batches()
    }

    #[cfg(feature = "cli")]
    pub(crate) fn uneven_sets(&self) -> u64 {
        self.uneven_sets
    }

    pub(crate) fn games_entered(&self) -> u64 {
        self.games() + self.unfinished_set.len() as u64
    }

    #[cfg(any(feature = "cli", feature = "python"))]
    pub(crate) fn figures(&self) -> &BySide<Figures> {
        &self.figures
    }

    pub(crate) fn verdict(&self, test: Test) -> Verdict {
        let placement = &self.figures.challenger.placement;
        Evidence { placement, uneven_sets: self.uneven_sets, split: self.split }.verdict(test)
    }

    /// Whether `test` lets the match end here.
    pub(crate) fn settles(&self, test: Test) -> bool {
        test != Test::Fixed && self.verdict(test).more_games().is_none()
    }

    /// Takes the next game. The games of a set must come together.
    pub(crate) fn enter(&mut self, game: GameResult) {
        self.unfinished_set.push(game);
        if self.unfinished_set.len() as u64 == self.split.games_in_set() {
            let set = std::mem::take(&mut self.unfinished_set);
            self.count_set(&set);
        }
    }

    #[cfg(feature = "cli")]
    pub(super) fn drop_unfinished_set(&mut self) {
        self.unfinished_set.clear();
    }

    fn count_set(&mut self, set: &[GameResult]) {
        let mut players = BySide::<Vec<PlayerInGame>>::default();
        for game in set {
            let (seating, places) =
                (self.split.seating(game.game), self.split.players().places(game.scores));
            for seat in self.split.players().seats() {
                players[seating[seat]].push(PlayerInGame { game, seat, place: places[seat] });
            }
        }
        for side in Side::BOTH {
            self.figures[side].add_set(&players[side], self.scale);
        }
        let places_lost: usize = players.challenger.iter().map(|player| player.place).sum();
        let opponents = self.split.players().count() - 1;
        self.uneven_sets += u64::from(2 * places_lost != opponents * players.challenger.len());
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Mean placement {:.3}", self.placement())?;
        if let Some(margin) = self.figures.challenger.placement.margin() {
            write!(f, " ± {margin:.3}")?;
        }
        write!(f, " over {} games", self.games())?;
        if self.faults() > 0 {
            write!(f, " (faults: {})", self.faults())?;
        }
        write!(f, ". {}", self.verdict(Test::Fixed))
    }
}
