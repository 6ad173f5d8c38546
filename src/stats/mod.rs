//! Estimates with their uncertainty, and seeded randomness.

#[cfg(feature = "sims")]
mod chi_square;
#[cfg(feature = "sims")]
mod histogram;
mod luck;
mod mean;
mod portable;
mod random;
mod rate;
#[cfg(feature = "arena")]
mod ratio;

#[cfg(feature = "sims")]
pub(crate) use chi_square::ChiSquare;
#[cfg(feature = "sims")]
pub(crate) use histogram::Histogram;
pub(crate) use luck::{Luck, without_luck};
pub(crate) use mean::Mean;
pub(crate) use portable::Portable;
pub(crate) use random::{Generator, generator};
pub(crate) use rate::Rate;
#[cfg(feature = "arena")]
pub(crate) use ratio::Ratio;

/// Standard errors in half of a 95% interval.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;

/// The same where the error is itself estimated from so many samples: Student's t.
fn students_95(samples: u64) -> f64 {
    use std::sync::OnceLock;

    use statrs::distribution::{ContinuousCDF, StudentsT};

    const EXACT: usize = 1002;
    // The inverse is slow, and a match asks for it after every set.
    static KNOWN: [OnceLock<f64>; EXACT] = [const { OnceLock::new() }; EXACT];
    let freedom = samples as f64 - 1.0;
    match usize::try_from(samples).ok().and_then(|samples| KNOWN.get(samples)) {
        Some(known) => *known.get_or_init(|| {
            StudentsT::new(0.0, 1.0, freedom).map_or(f64::INFINITY, |t| t.inverse_cdf(0.975))
        }),
        // The inverse loses precision for large samples, where this expansion is good to 1e-5.
        None => Z_95 + (Z_95.powi(3) + Z_95) / (4.0 * freedom),
    }
}

/// A 95% confidence interval. In JSON it is `[low, high]`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Interval {
    pub(crate) low: f64,
    pub(crate) high: f64,
}

#[cfg(feature = "sims")]
impl Interval {
    /// The interval for each of `parts` equal parts of the quantity.
    pub(crate) fn per(self, parts: f64) -> Self {
        Self { low: self.low / parts, high: self.high / parts }
    }
}

impl From<[f64; 2]> for Interval {
    fn from([low, high]: [f64; 2]) -> Self {
        Self { low, high }
    }
}

impl From<Interval> for [f64; 2] {
    fn from(Interval { low, high }: Interval) -> Self {
        [low, high]
    }
}

impl serde::Serialize for Interval {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.low, self.high].serialize(serializer)
    }
}
