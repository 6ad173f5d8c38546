//! The study's experiment: what a pile of random cards scores.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::card::{DECK, ROLES};
use super::{Card, Holding, Quirk, Rules, Yaku};
use crate::sims::{Run, Tally};
use crate::stats::{Interval, Mean, Rate};

/// With replacement, this many draws already fall into 30 million patterns of roles.
const MAX_EXACT_DRAWS: usize = 20;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Experiment {
    pub(crate) rules: Rules,
    /// How many cards are drawn, at most 48.
    pub(crate) draws: usize,
}

#[derive(Debug, thiserror::Error)]
#[error("with replacement, the exact table is limited to {MAX_EXACT_DRAWS} cards")]
pub(crate) struct TooManyDraws;

/// How many hands, sampled or enumerated, made each yaku and each score.
#[derive(Clone, Debug, Default)]
pub(crate) struct Odds {
    pub(crate) hands: u128,
    pub(crate) is_exact: bool,
    yaku: [u128; Yaku::ALL.len()],
    scores: Vec<u128>,
}

impl Experiment {
    pub(crate) fn sample(self, run: Run) -> Odds {
        run.tally(Odds::default(), |odds, rng| {
            let mut deck = Card::deck();
            let holding = if self.rules.has(Quirk::Replacement) {
                Holding::of((0..self.draws).map(|_| deck[rng.random_range(0..DECK)]))
            } else {
                Holding::of(deck.partial_shuffle(rng, self.draws).0.iter().copied())
            };
            odds.record(holding, self.rules, 1);
        })
    }

    /// Counts every hand, a pattern of roles at a time.
    pub(crate) fn enumerate(self) -> Result<Odds, TooManyDraws> {
        let replacement = self.rules.has(Quirk::Replacement);
        if replacement && self.draws > MAX_EXACT_DRAWS {
            return Err(TooManyDraws);
        }
        let mut odds = Odds { is_exact: true, ..Odds::default() };
        let walk = Patterns { in_deck: Holding::of(Card::deck()), replacement };
        walk.visit(0, Holding::default(), self.draws as u8, 1, &mut |holding, ways| {
            odds.record(holding, self.rules, ways);
        });
        Ok(odds)
    }
}

struct Patterns {
    in_deck: Holding,
    replacement: bool,
}

impl Patterns {
    /// Shares `left` draws among `role` and the later roles in every way. `ways` counts the hands
    /// that give the earlier roles what `holding` says.
    fn visit(
        &self,
        role: usize,
        mut holding: Holding,
        left: u8,
        mut ways: u128,
        found: &mut impl FnMut(Holding, u128),
    ) {
        let in_deck = self.in_deck.0[role];
        let most = if self.replacement { left } else { left.min(in_deck) };
        for taken in 0..=most {
            holding.0[role] = taken;
            if taken == left {
                return found(holding, ways);
            }
            if role + 1 < ROLES {
                self.visit(role + 1, holding, left - taken, ways, found);
            }
            // From C(left, taken) * in_deck^taken ordered draws, or C(in_deck, taken) sets.
            let choices = match self.replacement {
                true => u128::from(left - taken) * u128::from(in_deck),
                false => u128::from(in_deck - taken),
            };
            ways = ways * choices / u128::from(taken + 1);
        }
    }
}

impl Odds {
    fn record(&mut self, holding: Holding, rules: Rules, hands: u128) {
        self.hands += hands;
        holding.yaku(rules).for_each(|(yaku, _)| self.yaku[yaku as usize] += hands);
        self.add_score(holding.score(rules), hands);
    }

    fn add_score(&mut self, score: usize, hands: u128) {
        if score >= self.scores.len() {
            self.scores.resize(score + 1, 0);
        }
        self.scores[score] += hands;
    }

    pub(crate) fn with_yaku(&self, yaku: Yaku) -> u128 {
        self.yaku[yaku as usize]
    }

    /// The hands that made each score, from zero to the highest.
    pub(crate) fn by_score(&self) -> &[u128] {
        &self.scores
    }

    pub(crate) fn share(&self, hands: u128) -> f64 {
        hands as f64 / self.hands as f64
    }

    /// The interval round a share, unless it is exact.
    pub(crate) fn interval(&self, hands: u128) -> Option<Interval> {
        (!self.is_exact).then(|| Rate::new(hands as u64, self.hands as u64).interval())
    }

    pub(crate) fn mean_score(&self) -> f64 {
        self.share((0..).zip(&self.scores).map(|(score, hands)| score * hands).sum())
    }

    pub(crate) fn mean_score_interval(&self) -> Option<Interval> {
        if self.is_exact {
            return None;
        }
        let mut mean = Mean::default();
        for (score, &hands) in self.scores.iter().enumerate() {
            mean.merge(Mean::repeated(score as f64, hands as u64));
        }
        mean.interval()
    }
}

impl Tally for Odds {
    fn merge(&mut self, other: &Self) {
        self.hands += other.hands;
        self.yaku.iter_mut().zip(other.yaku).for_each(|(ours, theirs)| *ours += theirs);
        other.scores.iter().enumerate().for_each(|(score, &hands)| self.add_score(score, hands));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn enumeration_counts_every_hand_once() {
        let odds = Experiment { rules: Rules::default(), draws: 16 }.enumerate().unwrap();
        assert_eq!((odds.by_score()[0], odds.hands), (766_474_205_189, 2_254_848_913_647));
        assert_eq!(odds.with_yaku(Yaku::MoonViewing) * 47, odds.hands * 5);

        let rules = Rules::new(&[Quirk::Replacement], false);
        assert_eq!(Experiment { rules, draws: 6 }.enumerate().unwrap().hands, 48_u128.pow(6));
    }
}
