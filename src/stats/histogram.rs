//! Counts of small whole numbers.

use super::{Mean, Rate};

/// How often each value came up. Being whole counts, parts merge to the same total in any order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Histogram {
    /// Ends at the greatest value seen.
    counts: Vec<u64>,
}

impl Histogram {
    pub(crate) fn record(&mut self, value: usize) {
        if value >= self.counts.len() {
            self.counts.resize(value + 1, 0);
        }
        self.counts[value] += 1;
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.counts.resize(self.counts.len().max(other.counts.len()), 0);
        self.counts.iter_mut().zip(&other.counts).for_each(|(ours, theirs)| *ours += theirs);
    }

    pub(crate) fn count(&self, value: usize) -> u64 {
        self.counts.get(value).copied().unwrap_or(0)
    }

    pub(crate) fn samples(&self) -> u64 {
        self.counts.iter().sum()
    }

    pub(crate) fn sum(&self) -> u64 {
        (0..).zip(&self.counts).map(|(value, count)| value * count).sum()
    }

    /// The greatest value seen, or zero without samples.
    pub(crate) fn max(&self) -> usize {
        self.counts.len().saturating_sub(1)
    }

    pub(crate) fn rate(&self, value: usize) -> Rate {
        Rate::new(self.count(value), self.samples())
    }

    pub(crate) fn mean(&self) -> Mean {
        let mut mean = Mean::default();
        for (value, &count) in self.counts.iter().enumerate() {
            mean.merge(Mean::repeated(value as f64, count));
        }
        mean
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_of_different_lengths_merge() {
        let (mut short, mut long) = (Histogram::default(), Histogram::default());
        short.record(1);
        [1, 4].into_iter().for_each(|value| long.record(value));
        short.merge(&long);
        assert_eq!((short.samples(), short.sum(), short.max()), (3, 6, 4));
        assert_eq!((short.rate(1), short.rate(9)), (Rate::new(2, 3), Rate::new(0, 3)));
        assert_eq!(short.mean().variance(), Some(3.0));
    }
}
