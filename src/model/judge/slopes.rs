//! Back through the one sum: how a figure changes with each of the network's outputs.

use super::judgement::{Judgement, above_middle, bounded, output};
use super::others::{Loss, OTHERS, Others};
use super::prospect::Prospect;
use crate::model::net::Outputs;
use crate::model::opponent::SIZES;
use crate::search::table::Payoff;

/// How much the logarithm of the chance of winning, and of each other ending, takes from a figure.
#[derive(Default)]
pub(crate) struct Likelihood {
    pub(crate) win: f32,
    pub(crate) others: [f32; OTHERS],
}

impl Judgement {
    /// Adds to `slopes` that in each [`bounded`] output of a figure, which has this `slope` along any
    /// change in the payoff.
    pub(crate) fn add_slopes(
        &self,
        (prospect, others): (&Prospect, &Others),
        slope: impl Fn(Payoff) -> f32,
        likelihood: &Likelihood,
        slopes: &mut Outputs,
    ) {
        // Step 1. Each ending's chance times the slope in that chance.
        let per_win =
            if self.payoff.win() > 0.0 { likelihood.win / self.payoff.win() } else { 0.0 };
        let of_win = |chance: f32, price: Payoff| chance * (slope(price - self.payoff) - per_win);
        let counted = of_win(self.counted, prospect.counted.price);
        let yakuman = of_win(self.yakuman, prospect.yakuman.price);
        let sizes: [f32; SIZES.len()] = std::array::from_fn(|size| {
            of_win(self.uncounted[size], prospect.uncounted[size].price)
        });
        let mut lost = self.others;
        for (ending, lost) in lost.iter_mut().enumerate().filter(|(_, chance)| **chance > 0.0) {
            *lost =
                *lost * slope(self.price(others, ending) - self.payoff) - likelihood.others[ending];
        }
        let [uncounted, all_lost] = [&sizes[..], &lost].map(|each| each.iter().sum::<f32>());
        let all = counted + yakuman + uncounted + all_lost;

        // Step 2. Our wins' odds, which every chance is divided by.
        let uncounted_chance: f32 = self.uncounted.iter().sum();
        let by_odds =
            [(counted, self.counted), (uncounted, uncounted_chance), (yakuman, self.yakuman)];
        let [by_counted, by_uncounted, by_yakuman] =
            by_odds.map(|(own, chance)| own - chance * all);
        slopes[output::WIN] += by_counted + by_uncounted;
        slopes[output::UNCOUNTED] += by_uncounted;
        slopes[output::YAKUMAN] += by_yakuman;
        let searched = f32::from(prospect.is_searched);
        slopes[output::SEARCHED_WIN] += searched * (by_counted + by_uncounted + by_yakuman);
        slopes[output::SEARCHED_UNCOUNTED] += searched * (by_uncounted + by_yakuman);
        for (size, own) in sizes.into_iter().enumerate().filter(|_| uncounted_chance > 0.0) {
            let by_size = own - self.uncounted[size] / uncounted_chance * uncounted;
            slopes[output::SIZE + size] += by_size;
            slopes[output::SEARCHED_SIZE] += searched * above_middle(size) * by_size;
        }

        // Step 3. The other endings' shares.
        let no_win: f32 = self.others.iter().sum();
        let by_share = |ending: usize| lost[ending] - self.others[ending] / no_win * all_lost;
        for (rival, rank) in others.ranks.into_iter().enumerate() {
            for loss in Loss::ALL {
                let [small, large] = loss.endings(rival).map(by_share);
                slopes[output::LOSS + Loss::ALL.len() * rank + loss as usize] += small + large;
                slopes[output::LARGE + rank] += large;
            }
        }
        slopes[output::NOTEN] += by_share(Others::NOTEN);
        slopes[output::TENPAI] += by_share(Others::TENPAI);

        // Step 4. Whether our stick has been paid by then.
        if prospect.declares.is_none() {
            let stick = |ending: usize| others.prices.riichi[ending] - others.prices.dama[ending];
            let stick = (0..OTHERS).map(|ending| stick(ending) * self.others[ending]).sum();
            slopes[output::DECLARES] += self.declares * (1.0 - self.declares) * slope(stick);
        }
    }
}

/// From slopes in the bounded outputs to those in the `outputs` themselves.
pub(crate) fn through_bounds(outputs: &Outputs, mut slopes: Outputs) -> Outputs {
    for output in (0..output::COUNT).filter(|&output| outputs[output] != 0.0) {
        slopes[output] *= (bounded(outputs, output) / outputs[output]).powi(3);
    }
    slopes
}
