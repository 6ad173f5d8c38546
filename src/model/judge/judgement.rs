//! The one sum: the chance of each ending, times its price.

use super::others::{Loss, OTHERS, Others};
use super::prospect::Prospect;
use crate::model::net::Outputs;
use crate::model::opponent::SIZES;
use crate::search::table::Payoff;
use crate::stats::Portable;

/// The network's outputs. Each is the logarithm of a factor on some odds.
pub(crate) mod output {
    use super::SIZES;

    /// All ordinary wins, those that are not counted, each of their sizes, and a far yakuman.
    pub(crate) const WIN: usize = 0;
    pub(crate) const UNCOUNTED: usize = 1;
    pub(crate) const SIZE: usize = 2;
    pub(crate) const YAKUMAN: usize = SIZE + SIZES.len();
    /// After a deeper count: all wins, those still not counted, and a slope over their sizes.
    pub(crate) const SEARCHED_WIN: usize = YAKUMAN + 1;
    pub(crate) const SEARCHED_UNCOUNTED: usize = SEARCHED_WIN + 1;
    pub(crate) const SEARCHED_SIZE: usize = SEARCHED_WIN + 2;
    /// Each opponent's three ways to win, and then each one's large wins.
    pub(crate) const LOSS: usize = SEARCHED_SIZE + 1;
    pub(crate) const LARGE: usize = LOSS + 9;
    pub(crate) const NOTEN: usize = LARGE + 3;
    pub(crate) const TENPAI: usize = NOTEN + 1;
    /// Where another player wins: that we have declared riichi, and that we have been ready.
    pub(crate) const DECLARES: usize = TENPAI + 1;
    pub(crate) const GETS_READY: usize = DECLARES + 1;
    /// The variance of the results that training will see, by which it weighs them.
    pub(crate) const NOISE: usize = GETS_READY + 1;
    pub(crate) const COUNT: usize = NOISE + 1;
}

/// No output moves the odds of a win by more than the exponential of this. The rest have no counted
/// odds to keep to, and are only kept finite.
const WIN_BOUND: f32 = 4.0;
const OTHER_BOUND: f32 = 15.0;
/// About the share of uncounted wins that a deeper count leaves.
const STILL_UNCOUNTED: f32 = 0.5;

/// What is expected once a move's tile has passed. The chances of the endings sum to one.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Judgement {
    pub(crate) counted: f32,
    pub(crate) uncounted: [f32; SIZES.len()],
    pub(crate) yakuman: f32,
    pub(crate) others: [f32; OTHERS],
    /// The chances of [`output::DECLARES`] and [`output::GETS_READY`].
    pub(crate) declares: f32,
    pub(crate) gets_ready: f32,
    pub(crate) payoff: Payoff,
}

/// An output, pressed smoothly within its bound.
pub(crate) fn bounded(outputs: &Outputs, output: usize) -> f32 {
    let share = outputs[output] / if output < output::LOSS { WIN_BOUND } else { OTHER_BOUND };
    outputs[output] / (1.0 + share * share).sqrt()
}

/// How far a size lies above the middle one, from -1 to 1.
pub(crate) fn above_middle(size: usize) -> f32 {
    2.0 * size as f32 / (SIZES.len() - 1) as f32 - 1.0
}

impl Judgement {
    pub(crate) fn of(outputs: &Outputs, prospect: &Prospect, others: &Others) -> Self {
        let factor = |output| bounded(outputs, output).portable_exp();
        let mut it = Self::default();

        // Step 1. The odds of our wins: as counted, times the network's factors.
        let (mut all, mut uncounted, mut slope) = (1.0, 1.0, 0.0);
        if prospect.is_searched {
            all = factor(output::SEARCHED_WIN);
            uncounted = STILL_UNCOUNTED * factor(output::SEARCHED_UNCOUNTED);
            slope = bounded(outputs, output::SEARCHED_SIZE);
        }
        it.yakuman = prospect.yakuman.odds * all * uncounted * factor(output::YAKUMAN);
        all *= factor(output::WIN);
        it.counted = prospect.counted.odds * all;
        uncounted *= prospect.uncounted.iter().map(|wins| wins.odds).sum::<f32>();
        if uncounted > 0.0 {
            let tilt = |size| bounded(outputs, output::SIZE + size) + slope * above_middle(size);
            it.uncounted = std::array::from_fn(|size| {
                prospect.uncounted[size].odds * tilt(size).portable_exp()
            });
            scale_to(&mut it.uncounted, all * uncounted * factor(output::UNCOUNTED));
        }

        // Step 2. The shares of the other endings.
        for (rival, rank) in others.ranks.into_iter().enumerate() {
            let large = factor(output::LARGE + rank);
            for loss in
                Loss::ALL.into_iter().filter(|&it| it != Loss::DealIn || prospect.may_discard)
            {
                let odds = factor(output::LOSS + Loss::ALL.len() * rank + loss as usize);
                for (is_large, odds) in [(false, odds), (true, odds * large)] {
                    let ending = loss.ending(rival, is_large);
                    it.others[ending] = others.shares[ending] * odds;
                }
            }
        }
        it.others[Others::NOTEN] = f32::from(prospect.may_be_noten) * factor(output::NOTEN);
        it.others[Others::TENPAI] =
            f32::from(prospect.gets_ready != Some(false)) * factor(output::TENPAI);
        let chance = |known: Option<bool>, output| {
            known.map_or_else(|| 1.0 / (1.0 + factor(output).recip()), f32::from)
        };
        it.declares = chance(prospect.declares, output::DECLARES);
        it.gets_ready = chance(prospect.gets_ready, output::GETS_READY);

        // Step 3. From odds to chances, and their sum with the prices.
        let no_win = 1.0 / (1.0 + it.counted + it.yakuman + it.uncounted.iter().sum::<f32>());
        scale_to(&mut it.others, no_win);
        (it.counted, it.yakuman) = (it.counted * no_win, it.yakuman * no_win);
        it.uncounted = it.uncounted.map(|odds| odds * no_win);
        it.payoff = prospect.counted.price * it.counted + prospect.yakuman.price * it.yakuman;
        for (wins, chance) in prospect.uncounted.iter().zip(it.uncounted) {
            it.payoff += wins.price * chance;
        }
        for (ending, chance) in it.others.into_iter().enumerate() {
            it.payoff += it.price(others, ending) * chance;
        }
        it
    }

    /// One of the other endings, with our stick paid as often as it will be.
    pub(crate) fn price(&self, others: &Others, ending: usize) -> Payoff {
        others.prices.dama[ending].lerp(others.prices.riichi[ending], self.declares)
    }

    /// The chance of ever being ready.
    pub(crate) fn tenpai(&self) -> f32 {
        let sure = self.payoff.win() + self.others[Others::TENPAI];
        (sure + (1.0 - sure) * self.gets_ready).min(1.0)
    }
}

fn scale_to(parts: &mut [f32], total: f32) {
    let factor = total / parts.iter().sum::<f32>();
    parts.iter_mut().for_each(|part| *part *= factor);
}
