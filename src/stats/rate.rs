//! How often something happens.

use super::{Interval, Z_95};

/// Successes out of trials.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rate {
    pub(crate) hits: u64,
    pub(crate) trials: u64,
}

impl Rate {
    pub(crate) fn new(hits: u64, trials: u64) -> Self {
        debug_assert!(hits <= trials);
        Self { hits, trials }
    }

    pub(crate) fn record(&mut self, hit: bool) {
        self.merge(Self::new(hit.into(), 1));
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.hits += other.hits;
        self.trials += other.trials;
    }

    /// The share of trials that were hits, or zero without trials.
    pub(crate) fn value(&self) -> f64 {
        self.hits as f64 / self.trials.max(1) as f64
    }

    /// Wilson's 95% interval, which stays sound near 0 and 1.
    pub(crate) fn interval(&self) -> Interval {
        let (hits, trials, rate) = (self.hits as f64, self.trials as f64, self.value());
        let z_squared = Z_95 * Z_95;
        let centre = (hits + z_squared / 2.0) / (trials + z_squared);
        let margin = Z_95 * (hits * (1.0 - rate) + z_squared / 4.0).sqrt() / (trials + z_squared);
        Interval {
            low: if self.hits == 0 { 0.0 } else { centre - margin },
            high: if self.hits == self.trials { 1.0 } else { centre + margin },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_match_newcombes_examples() {
        for (hits, trials, low, high) in
            [(81, 263, 0.2553, 0.3662), (0, 20, 0.0, 0.1611), (1, 29, 0.0061, 0.1718)]
        {
            let interval = Rate::new(hits, trials).interval();
            assert!((interval.low - low).abs() < 5e-5 && (interval.high - high).abs() < 5e-5);
        }
    }

    #[test]
    fn nothing_is_known_before_the_first_trial() {
        let mut rate = Rate::default();
        assert_eq!((rate.value(), rate.interval()), (0.0, Interval { low: 0.0, high: 1.0 }));
        rate.record(true);
        rate.record(false);
        assert_eq!(rate.value(), 0.5);
    }
}
