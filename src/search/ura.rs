//! The exact odds of under-dora.

use super::SearchRoot;
use super::table::Payoff;
use super::unseen::Unseen;
use crate::tiles::Hand;

/// More han than this make no difference to a payment.
const MOST: usize = 12;

/// The chance of each number of under-dora.
#[derive(Debug, Clone, Copy)]
pub(super) struct UraOdds {
    chances: [f32; MOST + 1],
    len: usize,
}

impl UraOdds {
    pub(super) const NONE: Self = {
        let mut chances = [0.0; MOST + 1];
        chances[0] = 1.0;
        Self { chances, len: 1 }
    };

    /// Draws the indicators without replacement, from so many tiles that hit zero to four of ours.
    #[inline(always)]
    pub(super) fn drawing(hitting: [u8; 5], indicators: usize) -> Self {
        let wall: u8 = hitting.iter().sum();
        match indicators.min(wall.into()) {
            0 => Self::NONE,
            1 => {
                let (mut chances, each) = ([0.0; MOST + 1], f32::from(wall).recip());
                for (chance, tiles) in chances.iter_mut().zip(hitting) {
                    *chance = f32::from(tiles) * each;
                }
                Self { chances, len: hitting.len() }
            }
            several => Self::drawing_several(hitting, several),
        }
    }

    fn drawing_several(hitting: [u8; 5], indicators: usize) -> Self {
        // Ways to pick so many indicators with so many hits, one group of tiles at a time.
        let mut ways = [[0.0_f32; MOST + 1]; 6];
        ways[0][0] = 1.0;
        for (hits_each, tiles) in hitting.into_iter().enumerate().filter(|&(_, tiles)| tiles > 0) {
            for picked in (0..indicators).rev() {
                let (before, mut choices) = (ways[picked], 1.0);
                for more in 1..=(indicators - picked).min(usize::from(tiles)) {
                    choices *= (f32::from(tiles) + 1.0 - more as f32) / more as f32;
                    for (hits, count) in before.iter().enumerate().take(4 * picked + 1) {
                        ways[picked + more][(hits + more * hits_each).min(MOST)] += count * choices;
                    }
                }
            }
        }
        let all: f32 = ways[indicators].iter().sum();
        let chances = ways[indicators].map(|count| count / all);
        Self { chances, len: (4 * indicators).min(MOST) + 1 }
    }

    /// The mean of `value` over the number of under-dora.
    #[inline(always)]
    pub(super) fn mean<V>(&self, value: impl Fn(u8) -> V) -> V
    where
        V: std::ops::Mul<f32, Output = V> + std::ops::Add<Output = V>,
    {
        let mut sum = value(0) * self.chances[0];
        for (hits, &chance) in (1..).zip(&self.chances[1..self.len]) {
            sum = sum + value(hits) * chance;
        }
        sum
    }
}

impl SearchRoot {
    /// The mean of `payoff` over the han that this many hidden indicators give the complete `hand`.
    pub(crate) fn mean_over_ura(
        &self,
        hand: Hand,
        indicators: usize,
        payoff: impl Fn(u8) -> Payoff,
    ) -> Payoff {
        // The winning tile is in view already, so it is not drawn from the unseen ones.
        Unseen::of(&Self { hand, ..self.clone() })
            .ura(hand, hand, &self.exposed, indicators)
            .mean(payoff)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Setup;
    use crate::tiles::literal::{hand, tiles};

    /// Tries every ordered choice of indicators.
    fn count(wall: &[usize], indicators: usize, hits: usize, chance: f64, odds: &mut [f64]) {
        if indicators == 0 {
            return odds[hits.min(MOST)] += chance;
        }
        for (place, more) in wall.iter().enumerate() {
            let rest = [&wall[..place], &wall[place + 1..]].concat();
            count(&rest, indicators - 1, hits + more, chance / wall.len() as f64, odds);
        }
    }

    #[test]
    fn a_win_expects_the_han_of_every_unseen_indicator() {
        // The 4s has just been discarded.
        let waiting = Setup { seen: tiles("4s"), ..Setup::new(hand("111m234p23999s77z")) };
        let (root, complete) = (SearchRoot::solo(&waiting).unwrap(), hand("111m234p234999s77z"));
        let han = |count| {
            root.mean_over_ura(complete, count, |han| Payoff::ending(han.into(), 0.0, [0.0; 4]))
        };
        // Four 9m and four 8s hit three tiles, four green dragons two, and 123p and 123s one.
        let hits = 8.0 * 3.0 + 4.0 * 2.0 + 2.0 * (4.0 + 3.0 + 3.0);
        for count in 0..=2 {
            assert!((han(count).placement() - count as f32 * hits / 122.0).abs() < 1e-5, "{count}");
        }
    }

    #[test]
    fn odds_equal_a_count_of_every_draw() {
        let wall = [0, 0, 0, 1, 1, 2, 3, 4, 4, 4];
        for indicators in 0..=5 {
            let mut counted = [0.0; MOST + 1];
            count(&wall, indicators, 0, 1.0, &mut counted);
            let odds = UraOdds::drawing([3, 2, 1, 1, 3], indicators);
            for (hits, counted) in counted.into_iter().enumerate() {
                let ours = odds.mean(|found| f32::from(usize::from(found) == hits));
                assert!((f64::from(ours) - counted).abs() < 1e-6, "{hits} of {indicators}");
            }
        }
    }
}
