//! What players in Tenhou's phoenix room give up, as the default player judges it. Every figure is in
//! blunders, so that it holds under any prizes.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Direction, LeakKind};
use crate::policy::PlayerSpec;
use crate::stats::Z_95;
use crate::tiles::Players;

/// A game with fewer decisions has no rating.
const RATED_DECISIONS: usize = 30;

/// For each game.
static PHOENIX: LazyLock<[Baseline; 2]> = LazyLock::new(|| {
    [include_str!("phoenix.json"), include_str!("phoenix-sanma.json")]
        .map(|table| serde_json::from_str(table).expect("`leaks --make-baseline` wrote it"))
});

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Baseline {
    games: usize,
    /// The games that the judge's weights had learnt from, which tells one judge from another.
    judge: u64,
    #[serde(flatten)]
    pub(super) tally: Tally,
    /// What one seat gave up for each decision of a game: the least, at even steps of rank, the most.
    quantiles: Vec<f64>,
}

/// What some decisions gave up.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Tally {
    pub(super) decisions: usize,
    pub(super) all: Sums,
    pub(super) kinds: BTreeMap<LeakKind, Sums>,
    pub(super) directions: BTreeMap<Direction, Sums>,
}

/// The sum of each hand's cost, and of its square. The errors of one hand go together, so the
/// scatter is that between hands.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Sums {
    cost: f64,
    squares: f64,
}

impl Tally {
    /// Adds a hand of so many `decisions`, with these `mistakes`.
    pub(super) fn add_hand(&mut self, decisions: usize, mistakes: &[(Direction, f32)]) {
        fn add<Key: Ord>(sums: &mut BTreeMap<Key, Sums>, costs: impl Iterator<Item = (Key, f32)>) {
            let mut hand = BTreeMap::new();
            costs.for_each(|(key, cost)| *hand.entry(key).or_default() += cost);
            hand.into_iter().for_each(|(key, cost)| sums.entry(key).or_default().add(cost));
        }
        self.decisions += decisions;
        self.all.add(mistakes.iter().map(|it| it.1).sum());
        add(&mut self.kinds, mistakes.iter().map(|&(direction, cost)| (direction.kind(), cost)));
        add(&mut self.directions, mistakes.iter().copied());
    }
}

impl Sums {
    fn add(&mut self, hand: f32) {
        self.cost += f64::from(hand);
        self.squares += f64::from(hand).powi(2);
    }
}

impl Baseline {
    /// It holds only for the judge that made it.
    pub(super) fn under(judge: &PlayerSpec, players: Players) -> Option<&'static Self> {
        judge.is_standard().then(|| &PHOENIX[players as usize])
    }

    /// That of so many `games`, whose seats gave up these amounts `in_each` over their decisions.
    #[cfg(feature = "cli")]
    pub(super) fn of(
        players: Players,
        games: usize,
        tally: Tally,
        in_each: &[(f64, usize)],
    ) -> Option<Self> {
        const STEPS: usize = 20;
        let rated = in_each.iter().filter(|game| game.1 >= RATED_DECISIONS);
        let mut rates = Vec::from_iter(rated.map(|&(cost, decisions)| cost / decisions as f64));
        rates.sort_by(f64::total_cmp);
        let last = rates.len().checked_sub(1)?;
        let quantiles = (0..=STEPS).map(|step| rates[last * step / STEPS]).collect();
        Some(Self {
            games,
            judge: crate::model::Weights::shipped(players).age.games,
            tally,
            quantiles,
        })
    }

    /// The percentage of its games that gave up this `cost` or more in so many `decisions`.
    pub(super) fn rating(&self, cost: f64, decisions: usize) -> Option<f64> {
        let (rate, steps) = (cost / decisions as f64, self.quantiles.windows(2));
        let worse = |step: &[f64]| match rate {
            _ if rate <= step[0] => 1.0,
            _ if rate >= step[1] => 0.0,
            _ => (step[1] - rate) / (step[1] - step[0]),
        };
        let share = steps.clone().map(worse).sum::<f64>() / steps.len() as f64;
        (decisions >= RATED_DECISIONS).then(|| (1000.0 * share).round() / 10.0)
    }

    /// What its players would give up in the decisions of `own`, in the `part` of a tally, and the 95%
    /// margin of what `own` did. A few clean hands prove little, so that is never less than theirs.
    pub(super) fn beside(&self, own: &Tally, part: impl Fn(&Tally) -> Option<&Sums>) -> (f64, f64) {
        let share = own.decisions as f64 / self.tally.decisions as f64;
        let [own, theirs] =
            [own, &self.tally].map(|tally| part(tally).copied().unwrap_or_default());
        (share * theirs.cost, Z_95 * own.squares.max(share * theirs.squares).sqrt())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Weights;

    #[test]
    fn the_table_is_of_the_shipped_judge() {
        for players in Players::ALL {
            let table = Baseline::under(&PlayerSpec::default(), players).unwrap();
            let judge = Weights::shipped(players).age.games;
            assert_eq!(table.judge, judge, "make the {players} one with `leaks --make-baseline`");
            assert!(table.quantiles.is_sorted() && table.tally.kinds.len() == LeakKind::ALL.len());
        }
        let under = |judge: &str| Baseline::under(&judge.parse().unwrap(), Players::Four);
        assert!(under("full:placement=9/0/0/-9").is_some());
        for other in ["fast", "simple", "full:riichi=never", "full:tactic=never call"] {
            assert!(under(other).is_none(), "{other}");
        }
    }

    #[test]
    fn a_rating_is_the_share_of_games_that_gave_up_as_much() {
        let in_each = Vec::from_iter((0..=200).map(|cost| (f64::from(cost), 100)));
        let baseline = Baseline::of(Players::Four, 201, Tally::default(), &in_each).unwrap();
        let ratings = [0.0, 35.0, 100.0, 199.0, 900.0].map(|cost| baseline.rating(cost, 100));
        assert_eq!(ratings, [100.0, 82.5, 50.0, 0.5, 0.0].map(Some));
        assert_eq!(baseline.rating(0.0, RATED_DECISIONS - 1), None);
    }

    #[test]
    fn the_errors_of_one_hand_count_as_one_in_the_margin() {
        let push = [(Direction::PushedFar, 1.0), (Direction::PushedNear, 2.0)];
        let (mut theirs, mut own) = (Tally::default(), Tally::default());
        (0..16).for_each(|_| theirs.add_hand(50, &push[..1]));
        let baseline = Baseline::of(Players::Four, 1, theirs, &[(16.0, 800)]).unwrap();
        own.add_hand(200, &[]);
        assert_eq!(baseline.beside(&own, |it| it.kinds.get(&LeakKind::Push)), (4.0, 2.0 * Z_95));
        own.add_hand(0, &push);
        assert_eq!(baseline.beside(&own, |it| it.kinds.get(&LeakKind::Push)), (4.0, 3.0 * Z_95));
    }
}
