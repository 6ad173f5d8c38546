//! Taking luck out of results, by control variates.

/// With fewer results for each kind of luck, its price would explain away the results themselves.
const RESULTS_PER_KIND: usize = 20;
/// The passes that solve for the prices. Some kinds nearly repeat others, so it takes many.
const PASSES: usize = 200;

/// Figures whose mean is known to be zero, and that may go with a result.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Luck<const KINDS: usize>(pub(crate) [f32; KINDS]);

impl<const KINDS: usize> Default for Luck<KINDS> {
    fn default() -> Self {
        Self([0.0; KINDS])
    }
}

impl<const KINDS: usize> Luck<KINDS> {
    /// This, and `share` of `more`.
    #[cfg(any(feature = "arena", feature = "train", test))]
    pub(crate) fn plus(self, more: Self, share: f32) -> Self {
        Self(std::array::from_fn(|kind| self.0[kind] + share * more.0[kind]))
    }
}

/// Each result, less its luck at the prices that explain most. They have the same expected mean,
/// and scatter less.
pub(crate) fn without_luck<const KINDS: usize>(
    results: impl ExactSizeIterator<Item = (f64, Luck<KINDS>)> + Clone,
) -> Vec<f64> {
    let results = results.map(|(result, luck)| (result, luck.0.map(f64::from)));
    let (count, mut prices) = (results.len(), [0.0; KINDS]);
    if count >= RESULTS_PER_KIND * KINDS {
        let mean = results.clone().map(|(result, _)| result).sum::<f64>() / count as f64;
        let (mut products, mut with_result) = ([[0.0; KINDS]; KINDS], [0.0; KINDS]);
        for (result, luck) in results.clone() {
            for (kind, own) in luck.into_iter().enumerate() {
                with_result[kind] += own * (result - mean);
                products[kind].iter_mut().zip(luck).for_each(|(sum, other)| *sum += own * other);
            }
        }
        for kind in (0..PASSES).flat_map(|_| 0..KINDS).filter(|&kind| products[kind][kind] > 0.0) {
            prices[kind] +=
                (with_result[kind] - dot(products[kind], prices)) / products[kind][kind];
        }
    }
    results.map(|(result, luck)| result - dot(luck, prices)).collect()
}

fn dot<const KINDS: usize>(one: [f64; KINDS], other: [f64; KINDS]) -> f64 {
    one.into_iter().zip(other).map(|(one, other)| one * other).sum()
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::stats::{Mean, generator};

    /// Results of 5, blurred by two kinds of luck that overlap. The third never comes.
    fn results(count: usize) -> Vec<(f64, Luck<3>)> {
        let mut dice = generator(1, 0);
        let result = |_| {
            let [one, other]: [f32; 2] = [(); 2].map(|()| dice.random_range(-1.0..1.0));
            let luck = Luck([one, one, 0.0]).plus(Luck([0.0, other, 0.0]), 0.5);
            (f64::from(5.0 + 30.0 * one - 20.0 * other), luck)
        };
        (0..count).map(result).collect()
    }

    #[test]
    fn luck_that_explains_all_leaves_the_true_mean() {
        let mean = Mean::from_iter(without_luck(results(2000).into_iter()));
        assert!((mean.value() - 5.0).abs() < 0.01 && mean.variance() < Some(0.01), "{mean:?}");
    }

    #[test]
    fn a_few_results_stay_as_they_are() {
        let few = results(59);
        assert!(without_luck(few.iter().copied()).into_iter().eq(few.iter().map(|it| it.0)));
    }
}
