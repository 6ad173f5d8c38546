//! A rate whose trials come in batches.

use super::{Interval, students_95};

/// A total divided by a count, such as wins by hands, gathered in independent batches.
///
/// Trials within a batch may be correlated and batches may differ in size, so the interval comes
/// from the scatter between batches. All sums are exact, so their order does not matter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ratio {
    batches: u64,
    total: i128,
    count: i128,
    total_squares: i128,
    count_squares: i128,
    products: i128,
}

impl Ratio {
    pub(crate) fn push(&mut self, total: i64, count: i64) {
        let (total, count) = (i128::from(total), i128::from(count));
        self.batches += 1;
        self.total += total;
        self.count += count;
        self.total_squares += total * total;
        self.count_squares += count * count;
        self.products += total * count;
    }

    pub(crate) fn batches(&self) -> u64 {
        self.batches
    }

    /// The ratio, or zero while nothing is counted.
    pub(crate) fn value(&self) -> f64 {
        self.total as f64 / self.count.max(1) as f64
    }

    /// The sum of the batches' squared deviations, each scaled to a batch of average size.
    pub(crate) fn scatter(&self) -> f64 {
        let ratio = self.value();
        let residuals = self.total_squares as f64 - 2.0 * ratio * self.products as f64
            + ratio * ratio * self.count_squares as f64;
        residuals.max(0.0) * (self.batches as f64 / self.count.max(1) as f64).powi(2)
    }

    /// Half the width of the 95% interval, which takes two batches.
    pub(crate) fn margin(&self) -> Option<f64> {
        let batches = self.batches as f64;
        (self.batches > 1 && self.count > 0).then(|| {
            students_95(self.batches) * (self.scatter() / (batches - 1.0) / batches).sqrt()
        })
    }

    pub(crate) fn interval(&self) -> Option<Interval> {
        let value = self.value();
        self.margin().map(|margin| Interval { low: value - margin, high: value + margin })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ratio(batches: &[(i64, i64)]) -> Ratio {
        let mut ratio = Ratio::default();
        batches.iter().for_each(|&(total, count)| ratio.push(total, count));
        ratio
    }

    #[test]
    fn equal_batches_give_the_interval_of_their_means() {
        let ratio = ratio(&[2, 4, 4, 4, 5, 5, 7, 9].map(|mean| (mean * 4, 4)));
        assert_eq!(ratio.value(), 5.0);
        assert!((ratio.margin().unwrap() - 1.787_488).abs() < 1e-5);
    }

    #[test]
    fn only_departures_from_the_common_rate_count_as_scatter() {
        assert_eq!(ratio(&[(1, 4), (5, 20), (2, 8)]).margin(), Some(0.0));
        // Residuals of -1, 0 and 1 over a mean batch of 8, with t = 4.3027.
        let margin = ratio(&[(0, 4), (2, 8), (4, 12)]).margin().unwrap();
        assert!((margin - 4.302_653 / 8.0 / 3f64.sqrt()).abs() < 1e-5);
    }

    #[test]
    fn one_batch_or_no_trials_have_no_interval() {
        assert_eq!(ratio(&[(1, 4)]).interval(), None);
        assert_eq!(ratio(&[(0, 0), (0, 0)]).interval(), None);
    }
}
