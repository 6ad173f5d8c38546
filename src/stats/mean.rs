//! A running mean.

use super::{Interval, students_95};

/// The mean and variance of a stream of samples, by Welford's method.
///
/// Rounding depends on the order of pushes and merges, so a parallel job that must repeat
/// exactly merges its parts in a fixed order.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Mean {
    count: u64,
    mean: f64,
    squared_deviations: f64,
}

impl Mean {
    pub(crate) fn push(&mut self, sample: f64) {
        self.merge(Self::repeated(sample, 1));
    }

    /// `count` samples of one value, as in a bin of a histogram.
    pub(crate) fn repeated(sample: f64, count: u64) -> Self {
        Self { count, mean: sample, squared_deviations: 0.0 }
    }

    pub(crate) fn merge(&mut self, other: Self) {
        if other.count == 0 {
            return;
        }
        let gap = other.mean - self.mean;
        let share = other.count as f64 / (self.count + other.count) as f64;
        self.squared_deviations += other.squared_deviations + gap * gap * self.count as f64 * share;
        self.mean += gap * share;
        self.count += other.count;
    }

    #[cfg(feature = "cli")]
    pub(crate) fn count(&self) -> u64 {
        self.count
    }

    /// The mean, or zero without samples.
    pub(crate) fn value(&self) -> f64 {
        self.mean
    }

    /// The sample variance, which takes two samples.
    pub(crate) fn variance(&self) -> Option<f64> {
        (self.count > 1).then(|| self.squared_deviations / (self.count - 1) as f64)
    }

    /// Half the width of the 95% interval. Student's t keeps it honest for a few samples.
    pub(crate) fn margin(&self) -> Option<f64> {
        Some(students_95(self.count) * (self.variance()? / self.count as f64).sqrt())
    }

    pub(crate) fn interval(&self) -> Option<Interval> {
        self.margin().map(|margin| Interval { low: self.mean - margin, high: self.mean + margin })
    }
}

impl FromIterator<f64> for Mean {
    fn from_iter<I: IntoIterator<Item = f64>>(samples: I) -> Self {
        let mut mean = Self::default();
        samples.into_iter().for_each(|sample| mean.push(sample));
        mean
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLES: [f64; 8] = [2.0, 4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 9.0];

    #[test]
    fn merged_parts_give_the_textbook_figures() {
        for split in 0..=SAMPLES.len() {
            let mut mean: Mean = SAMPLES[..split].iter().copied().collect();
            mean.merge(SAMPLES[split..].iter().copied().collect());
            assert_eq!(mean.count(), 8);
            assert!((mean.value() - 5.0).abs() < 1e-12);
            assert!((mean.variance().unwrap() - 32.0 / 7.0).abs() < 1e-12);
            assert!((mean.margin().unwrap() - 1.787_488).abs() < 1e-5);
        }
    }

    #[test]
    fn a_large_sample_has_the_normal_margin() {
        let mut mean = Mean::repeated(-1.0, 500_000);
        mean.merge(Mean::repeated(1.0, 500_000));
        assert!((mean.margin().unwrap() - 0.001_96).abs() < 1e-7);
    }

    #[test]
    fn one_sample_has_no_interval() {
        assert_eq!(Mean::repeated(3.0, 1).interval(), None);
    }
}
