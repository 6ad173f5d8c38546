//! Where one player's points go, over many games.

#[cfg(feature = "page")]
mod headline;
mod search;
#[cfg(feature = "cli")]
mod survey;

use std::collections::BTreeMap;

use serde::Serialize;

#[cfg(feature = "page")]
pub(crate) use headline::Headline;
pub use search::{LeaksProgress, find_leaks};
#[cfg(feature = "cli")]
pub(crate) use survey::survey;

use super::baseline::{Baseline, Sums, Tally};
use super::{Direction, LeakKind, Review, Scene, Verdict};
use crate::records::{Date, LogNotes, Origin};
use crate::tiles::{BySeat, Players, Seat};

/// How many cases are singled out, in all and of each direction.
const WORST: usize = 10;
/// The turns in each stretch of a hand but the last.
const STRETCH: usize = 6;

/// The sum of one player's reviews. As JSON it has the keys of `oshihiki leaks --json`, but for
/// each case's `reason` in words.
///
/// Games of three and of four are never added up. Where there are both, this is the report on those
/// of four, and holds [the other](Self::three_player).
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Leaks {
    pub(crate) player: String,
    /// How many played in these games.
    pub(crate) players: Players,
    pub(crate) games: usize,
    pub(crate) decisions: usize,
    pub(crate) agreed: usize,
    /// What costs are in.
    pub(crate) unit: Unit,
    #[serde(flatten)]
    pub(crate) all: Leak,
    pub(crate) kinds: BTreeMap<LeakKind, KindOfLeak>,
    /// Turns 1 to 6, 7 to 12, and the rest.
    pub(crate) by_turn: [Losses; 3],
    /// By the place held at the time.
    pub(crate) by_standing: Vec<Losses>,
    pub(crate) trend: Vec<GameLosses>,
    #[serde(flatten)]
    pub(crate) logs: LogNotes,
    /// Costliest first.
    #[serde(skip)]
    pub(crate) cases: Vec<Case>,
    #[serde(skip)]
    three_player: Option<Box<Self>>,
    #[serde(skip)]
    tally: Tally,
    /// The sum of each decision's least blunder, in placement points; `None` after a judge that
    /// has no baseline.
    #[serde(skip)]
    stakes: Option<f64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Unit {
    Placement,
    Points,
}

/// Some moves that were not the best.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Leak {
    pub(crate) count: usize,
    /// Those that were a slip or worse. Only they cost anything.
    pub(crate) serious: usize,
    pub(crate) cost: f64,
    pub(crate) points: f64,
    /// What phoenix-room players give up in as many decisions.
    pub(crate) baseline: Option<f64>,
    /// Where the cost of so many decisions lies in the long run.
    pub(crate) ci95: Option<[f64; 2]>,
}

#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct KindOfLeak {
    #[serde(flatten)]
    pub(crate) all: Leak,
    pub(crate) directions: BTreeMap<Direction, Leak>,
}

/// What some decisions cost, in all and by kind.
#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Losses {
    pub(crate) decisions: usize,
    pub(crate) cost: f64,
    pub(crate) kinds: BTreeMap<LeakKind, f64>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GameLosses {
    pub(crate) file: String,
    pub(crate) game: usize,
    pub(crate) seat: Seat,
    pub(crate) date: Option<Date>,
    pub(crate) origin: Option<Origin>,
    pub(crate) finished: bool,
    /// From 1, if the log goes on to the end and has no fault.
    pub(crate) place: Option<usize>,
    pub(crate) rating: Option<f64>,
    #[serde(flatten)]
    pub(crate) losses: Losses,
}

/// One of the costliest moves.
#[derive(Debug, Clone)]
pub(crate) struct Case {
    #[cfg_attr(not(any(feature = "page", feature = "python")), expect(dead_code))]
    pub(crate) file: String,
    #[cfg_attr(not(any(feature = "page", feature = "python")), expect(dead_code))]
    pub(crate) game: usize,
    pub(crate) direction: Direction,
    pub(crate) verdict: Verdict,
    #[cfg_attr(not(feature = "page"), expect(dead_code))]
    pub(crate) scene: Scene,
    #[cfg_attr(not(feature = "page"), expect(dead_code))]
    pub(crate) names: BySeat<String>,
}

impl Leak {
    fn add(&mut self, other: Self) {
        self.count += other.count;
        self.serious += other.serious;
        self.cost += other.cost;
        self.points += other.points;
    }
}

impl Losses {
    fn add(&mut self, loss: Option<(LeakKind, f64)>) {
        self.decisions += 1;
        if let Some((kind, cost)) = loss {
            self.cost += cost;
            *self.kinds.entry(kind).or_default() += cost;
        }
    }

    /// The cost of a hundred decisions.
    #[cfg(feature = "cli")]
    pub(crate) fn rate(&self, cost: f64) -> f64 {
        100.0 * cost / self.decisions.max(1) as f64
    }
}

impl Leaks {
    /// A report with no games yet.
    pub fn new(player: impl Into<String>) -> Self {
        Self {
            player: player.into(),
            players: Players::Four,
            three_player: None,
            games: 0,
            decisions: 0,
            agreed: 0,
            unit: Unit::Points,
            all: Leak::default(),
            kinds: LeakKind::ALL.into_iter().map(|kind| (kind, KindOfLeak::default())).collect(),
            by_turn: Default::default(),
            by_standing: vec![Losses::default(); Players::Four.count()],
            trend: Vec::new(),
            logs: LogNotes::default(),
            cases: Vec::new(),
            tally: Tally::default(),
            stakes: Some(0.0),
        }
    }

    /// Adds the `review` of one seat in the next game, which is number `game` in `file`.
    pub fn add(&mut self, review: &Review, file: &str, game: usize) {
        let seat = review.timeline.seat;
        let is_new =
            |last: &GameLosses| (&*last.file, last.game) != (file, game) || last.seat >= seat;
        let report = self.among(review.timeline.players);
        report.games += usize::from(report.trend.last().is_none_or(is_new));
        report.add_seat(review, file, game);
    }

    /// The report on the three-player games, if this one is on games of four and there were both.
    pub fn three_player(&self) -> Option<&Self> {
        self.three_player.as_deref()
    }

    /// The report that a game of so many `players` goes into. The notes on the logs stay in this one.
    fn among(&mut self, players: Players) -> &mut Self {
        if self.trend.is_empty() {
            self.players = players;
            self.by_standing = vec![Losses::default(); players.count()];
        } else if (self.players, players) == (Players::Three, Players::Four) {
            let four = Self { logs: std::mem::take(&mut self.logs), ..Self::new(&self.player) };
            self.three_player = Some(Box::new(std::mem::replace(self, four)));
        } else if self.players != players {
            let three = self.three_player.get_or_insert_with(|| Box::new(Self::new(&self.player)));
            return three.among(players);
        }
        self
    }

    fn add_seat(&mut self, review: &Review, file: &str, game: usize) -> &mut GameLosses {
        let (seat, mut losses) = (review.timeline.seat, Losses::default());
        self.decisions += review.summary.decisions;
        self.agreed += review.summary.agreed;
        if review.summary.prizes.is_some() {
            self.unit = Unit::Placement;
        }
        let decisions = review.timeline.moments().zip(&review.verdicts);
        for (moment, verdict) in decisions.filter(|(_, verdict)| verdict.grade.is_judged()) {
            let leak = leak(verdict);
            let loss = leak.map(|(direction, leak)| (direction.kind(), leak.cost));
            let place = moment.scene.board.situation().places()[seat];
            let stretch = ((verdict.at.turn - 1) / STRETCH).min(self.by_turn.len() - 1);
            for losses in [&mut losses, &mut self.by_turn[stretch], &mut self.by_standing[place]] {
                losses.add(loss);
            }
            let Some((direction, leak)) = leak else { continue };
            let kind = self.kinds.entry(direction.kind()).or_default();
            for sum in [&mut self.all, &mut kind.all, kind.directions.entry(direction).or_default()]
            {
                sum.add(leak);
            }
            if verdict.grade.is_mistake() {
                let (verdict, scene, names) =
                    (verdict.clone(), moment.scene.clone(), review.names.clone());
                self.keep(Case { file: file.into(), game, direction, verdict, scene, names });
            }
        }
        self.set_beside_baseline(review);
        let (file, finished) = (file.into(), review.summary.finished);
        let has_place = finished && review.summary.faults.is_empty();
        let place = has_place.then(|| self.players.places(review.timeline.scores)[seat] + 1);
        let (date, origin, rating) = (None, None, review.summary.rating);
        self.trend.push_mut(GameLosses {
            file,
            game,
            seat,
            date,
            origin,
            finished,
            place,
            rating,
            losses,
        })
    }

    fn keep(&mut self, case: Case) {
        let direction = case.direction;
        let rank =
            self.cases.partition_point(|it| it.verdict.severity() >= case.verdict.severity());
        self.cases.insert(rank, case);
        let mut alike = 0;
        self.cases.retain(|it| {
            alike += usize::from(it.direction == direction);
            it.direction != direction || alike <= WORST
        });
    }

    /// Takes in `review`, and renews each leak's `baseline` and `ci95`.
    fn set_beside_baseline(&mut self, review: &Review) {
        review.add_to(&mut self.tally);
        let baseline = Baseline::under(&review.judge, self.players);
        let judged = review.verdicts.iter().filter(|it| it.grade.is_judged());
        let stakes = baseline.map(|_| judged.map(|it| f64::from(it.yardstick.0)).sum::<f64>());
        self.stakes = self.stakes.zip(stakes).map(|(before, more)| before + more);
        let blunder = self.stakes.map(|stakes| stakes / self.decisions.max(1) as f64);
        let renew = |leak: &mut Leak, part: &dyn Fn(&Tally) -> Option<&Sums>| {
            let figures = baseline.zip(blunder).map(|(baseline, blunder)| {
                let (usual, margin) = baseline.beside(&self.tally, part);
                let margin = blunder * margin;
                (blunder * usual, [(leak.cost - margin).max(0.0), leak.cost + margin])
            });
            (leak.baseline, leak.ci95) = figures.unzip();
        };
        renew(&mut self.all, &|tally| Some(&tally.all));
        for (kind, KindOfLeak { all, directions }) in &mut self.kinds {
            renew(all, &|tally| tally.kinds.get(kind));
            for (direction, leak) in directions {
                renew(leak, &|tally| tally.directions.get(direction));
            }
        }
    }

    /// The costliest cases of all.
    #[cfg(any(feature = "app", feature = "cli", feature = "python"))]
    pub(crate) fn worst(&self) -> &[Case] {
        &self.cases[..WORST.min(self.cases.len())]
    }

    /// The games, once for each seat that was reviewed. One that is cut off counts for its share of
    /// the decisions in a whole one, if there is any to go by.
    #[cfg(feature = "page")]
    pub(crate) fn games_worth(&self) -> f64 {
        let whole = || self.trend.iter().filter(|game| game.finished);
        match whole().map(|game| game.losses.decisions).sum::<usize>() {
            0 => self.trend.len().max(1) as f64,
            decisions => (whole().count() * self.decisions) as f64 / decisions as f64,
        }
    }

    #[cfg(feature = "page")]
    pub(crate) fn per_game(&self, cost: f64) -> f64 {
        cost / self.games_worth()
    }

    /// The kinds, costliest first.
    #[cfg(feature = "cli")]
    pub(crate) fn by_cost(&self) -> Vec<(LeakKind, &KindOfLeak)> {
        let mut kinds: Vec<_> = self.kinds.iter().map(|(&kind, leak)| (kind, leak)).collect();
        kinds.sort_by(|a, b| b.1.all.cost.total_cmp(&a.1.all.cost));
        kinds
    }

    /// The games in at most so many stretches, each with its first and last game from 1.
    #[cfg(feature = "page")]
    pub(crate) fn periods(&self, most: usize) -> Vec<((usize, usize), Losses)> {
        let size = self.trend.len().div_ceil(most).max(1);
        let period = |(index, games): (usize, &[GameLosses])| {
            let mut sum = Losses::default();
            for GameLosses { losses, .. } in games {
                (sum.decisions, sum.cost) =
                    (sum.decisions + losses.decisions, sum.cost + losses.cost);
                losses
                    .kinds
                    .iter()
                    .for_each(|(&kind, cost)| *sum.kinds.entry(kind).or_default() += cost);
            }
            ((index * size + 1, index * size + games.len()), sum)
        };
        self.trend.chunks(size).enumerate().map(period).collect()
    }
}

impl Review {
    fn add_to(&self, tally: &mut Tally) {
        for hand in self.verdicts.chunk_by(|a, b| a.at.hand == b.at.hand) {
            let mistakes = hand.iter().filter(|it| it.grade.is_mistake());
            let mistakes =
                Vec::from_iter(mistakes.filter_map(|it| it.direction().zip(it.severity())));
            tally.add_hand(hand.iter().filter(|it| it.grade.is_judged()).count(), &mistakes);
        }
    }
}

fn leak(verdict: &Verdict) -> Option<(Direction, Leak)> {
    let charge = verdict.charge();
    let leak = Leak {
        count: 1,
        serious: charge.is_some().into(),
        cost: charge.map_or(0.0, |cost| cost.amount().into()),
        points: charge.and_then(|cost| cost.points).unwrap_or(0.0).into(),
        ..Leak::default()
    };
    verdict.cost.and(verdict.direction()).map(|direction| (direction, leak))
}
