//! Back through the judge's one sum: from errors in its figures to errors in the network's outputs.

use super::play::{Fate, Shared};
use crate::model::judge::judgement::{above_middle, bounded, output};
use crate::model::judge::{Judgement, Loss, Others, Prospect};
use crate::model::net::Outputs;
use crate::search::table::Payoff;

/// One move, judged with some outputs.
pub(super) struct Case<'a> {
    prospect: &'a Prospect,
    shared: &'a Shared,
    pub(super) judgement: Judgement,
}

/// The slope of a loss in each figure. Amounts are in units.
#[derive(Default, Clone, Copy)]
pub(super) struct Errors {
    pub(super) value: f32,
    pub(super) win: f32,
    pub(super) won: f32,
    /// What happened, times the weight of its likelihood.
    pub(super) fate: Fate,
}

impl<'a> Case<'a> {
    pub(super) fn new(outputs: &Outputs, prospect: &'a Prospect, shared: &'a Shared) -> Self {
        Self { prospect, shared, judgement: Judgement::of(outputs, prospect, &shared.others) }
    }

    pub(super) fn value(&self) -> f32 {
        self.shared.scale.units(self.judgement.payoff.placement())
    }

    /// Adds the slope of that loss in each [`bounded`] output to `blame`.
    pub(super) fn blame(&self, errors: &Errors, blame: &mut Outputs) {
        let (it, prospect, others) = (&self.judgement, self.prospect, &self.shared.others);
        let slope = |change: Payoff| {
            errors.value * change.placement() / self.shared.scale.unit
                + errors.win * change.win()
                + errors.won * change.won() / self.shared.points_of_unit
        };

        // Step 1. Each ending's chance times the slope in that chance.
        let likelihood =
            if it.payoff.win() > 0.0 { errors.fate.win / it.payoff.win() } else { 0.0 };
        let of_win = |chance: f32, price: Payoff| chance * (slope(price - it.payoff) - likelihood);
        let counted = of_win(it.counted, prospect.counted.price);
        let yakuman = of_win(it.yakuman, prospect.yakuman.price);
        let sizes: [f32; 6] =
            std::array::from_fn(|size| of_win(it.uncounted[size], prospect.uncounted[size].price));
        let mut lost = it.others;
        for (ending, lost) in lost.iter_mut().enumerate().filter(|(_, chance)| **chance > 0.0) {
            *lost =
                *lost * slope(it.price(others, ending) - it.payoff) - errors.fate.others[ending];
        }
        let [uncounted, all_lost] = [&sizes[..], &lost].map(|each| each.iter().sum::<f32>());
        let all = counted + yakuman + uncounted + all_lost;

        // Step 2. Our wins' odds, which every chance is divided by.
        let uncounted_chance: f32 = it.uncounted.iter().sum();
        let by_odds = [(counted, it.counted), (uncounted, uncounted_chance), (yakuman, it.yakuman)];
        let [by_counted, by_uncounted, by_yakuman] =
            by_odds.map(|(own, chance)| own - chance * all);
        blame[output::WIN] += by_counted + by_uncounted;
        blame[output::UNCOUNTED] += by_uncounted;
        blame[output::YAKUMAN] += by_yakuman;
        let searched = f32::from(prospect.is_searched);
        blame[output::SEARCHED_WIN] += searched * (by_counted + by_uncounted + by_yakuman);
        blame[output::SEARCHED_UNCOUNTED] += searched * (by_uncounted + by_yakuman);
        for (size, own) in sizes.into_iter().enumerate().filter(|_| uncounted_chance > 0.0) {
            let by_size = own - it.uncounted[size] / uncounted_chance * uncounted;
            blame[output::SIZE + size] += by_size;
            blame[output::SEARCHED_SIZE] += searched * above_middle(size) * by_size;
        }

        // Step 3. The other endings' shares.
        let no_win: f32 = it.others.iter().sum();
        let by_share = |ending: usize| lost[ending] - it.others[ending] / no_win * all_lost;
        for (rival, rank) in others.ranks.into_iter().enumerate() {
            for loss in Loss::ALL {
                let [small, large] = [false, true].map(|it| by_share(loss.ending(rival, it)));
                blame[output::LOSS + Loss::ALL.len() * rank + loss as usize] += small + large;
                blame[output::LARGE + rank] += large;
            }
        }
        blame[output::NOTEN] += by_share(Others::NOTEN);
        blame[output::TENPAI] += by_share(Others::TENPAI);

        // Step 4. Whether we have declared, or been ready, by then.
        if prospect.declares.is_none() {
            let stick = |ending: usize| others.prices.riichi[ending] - others.prices.dama[ending];
            let stick = (0..it.others.len()).map(|ending| stick(ending) * it.others[ending]).sum();
            blame[output::DECLARES] += it.declares * (1.0 - it.declares) * slope(stick)
                + it.declares * errors.fate.without(Others::NOTEN)
                - errors.fate.declared;
        }
        if prospect.gets_ready.is_none() {
            blame[output::GETS_READY] +=
                it.gets_ready * errors.fate.without(Others::TENPAI) - errors.fate.got_ready;
        }
    }
}

/// From slopes in the bounded outputs to those in the `outputs` themselves.
pub(super) fn through_bounds(outputs: &Outputs, mut blame: Outputs) -> Outputs {
    for output in (0..output::COUNT).filter(|&output| outputs[output] != 0.0) {
        blame[output] *= (bounded(outputs, output) / outputs[output]).powi(3);
    }
    blame
}
