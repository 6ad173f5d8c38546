//! Estimates with their uncertainty, and seeded randomness.

mod mean;
mod random;
mod rate;

pub(crate) use mean::Mean;
pub(crate) use random::{Generator, generator};
pub(crate) use rate::Rate;

/// Standard errors in half of a 95% interval.
const Z_95: f64 = 1.959_963_984_540_054;

/// A 95% confidence interval. In JSON it is `[low, high]`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Interval {
    pub(crate) low: f64,
    pub(crate) high: f64,
}

impl serde::Serialize for Interval {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.low, self.high].serialize(serializer)
    }
}
