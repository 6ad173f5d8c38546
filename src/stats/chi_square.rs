//! Pearson's test for equal shares.

use std::f64::consts::LN_10;
use std::fmt;

use serde::ser::SerializeStruct;
use statrs::function::gamma::{checked_gamma_ur, ln_gamma};

/// Whether counts differ by more than chance allows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ChiSquare {
    pub(crate) statistic: f64,
    pub(crate) freedom: usize,
    pub(crate) p: PValue,
}

/// A probability kept as its logarithm, since long runs go far below what an `f64` holds.
/// It displays with three significant digits, or as many as the precision asks for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PValue {
    log10: f64,
}

impl ChiSquare {
    /// Tests two or more counts, not all zero, against equal shares.
    pub(crate) fn against_equal_shares(counts: &[u64]) -> Self {
        let expected = counts.iter().sum::<u64>() as f64 / counts.len() as f64;
        let statistic: f64 =
            counts.iter().map(|&count| (count as f64 - expected).powi(2) / expected).sum();
        let freedom = counts.len() - 1;
        let log10 = ln_upper_gamma(freedom as f64 / 2.0, statistic / 2.0) / LN_10;
        Self { statistic, freedom, p: PValue { log10 } }
    }

    /// At the 5% level.
    pub(crate) fn is_significant(&self) -> bool {
        self.p.value() < 0.05
    }
}

/// The logarithm of the regularised upper incomplete gamma function Q(a, x).
fn ln_upper_gamma(a: f64, x: f64) -> f64 {
    // The only error is x = 0, where Q is 1.
    let direct = checked_gamma_ur(a, x).unwrap_or(1.0);
    if direct > 1e-280 {
        return direct.ln();
    }
    // Here x is far beyond a, so the asymptotic series converges in a few terms.
    let terms = (1..20).scan(1.0, |term, k| {
        *term *= (a - f64::from(k)) / x;
        Some(*term)
    });
    (a - 1.0) * x.ln() - x - ln_gamma(a) + terms.sum::<f64>().ln_1p()
}

impl PValue {
    /// Zero when too small to represent.
    pub(crate) fn value(self) -> f64 {
        10_f64.powf(self.log10)
    }

    pub(crate) fn log10(self) -> f64 {
        self.log10
    }
}

impl fmt::Display for PValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = f.precision().unwrap_or(3).saturating_sub(1);
        let mut exponent = self.log10.floor();
        if exponent >= -3.0 {
            return write!(f, "{:.*}", decimals + -exponent as usize, self.value());
        }
        let mut mantissa = 10_f64.powf(self.log10 - exponent);
        if format!("{mantissa:.decimals$}").starts_with("10") {
            (mantissa, exponent) = (1.0, exponent + 1.0);
        }
        write!(f, "{mantissa:.decimals$}e{exponent}")
    }
}

impl fmt::Display for ChiSquare {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { statistic, freedom, p } = self;
        write!(f, "chi-square({freedom}) = {statistic:.3}, p = {p}")
    }
}

impl serde::Serialize for ChiSquare {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("ChiSquare", 4)?;
        fields.serialize_field("statistic", &self.statistic)?;
        fields.serialize_field("degrees_of_freedom", &self.freedom)?;
        fields.serialize_field("p", &self.p.value())?;
        fields.serialize_field("log10_p", &self.p.log10)?;
        fields.end()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_published_examples_match_to_their_printed_digits() {
        let examples: [(&[u64], _, _); 3] = [
            (&[2546, 2428, 2400, 1285, 1341], "793.403 2.06198e-170", true),
            (&[233, 249, 273, 245], "3.376 0.337204", false),
            (&[413, 191, 167, 229], "149.520 3.34434e-32", true),
        ];
        for (counts, printed, significant) in examples {
            let test = ChiSquare::against_equal_shares(counts);
            assert_eq!(format!("{:.3} {:.6}", test.statistic, test.p), printed);
            assert_eq!(test.is_significant(), significant);
        }
    }

    #[test]
    fn p_values_below_the_range_of_a_float_match_the_closed_form() {
        // With four degrees of freedom, p = (1 + x) / e^x, where x is half the statistic.
        let test = ChiSquare::against_equal_shares(&[5000, 0, 0, 0, 0]);
        assert!((test.p.log10() - (10_001_f64.ln() - 10_000.0) / LN_10).abs() < 1e-9);
        assert_eq!(test.p.to_string(), "1.14e-4339");
    }

    #[test]
    fn edge_values_print_plainly() {
        assert_eq!(ChiSquare::against_equal_shares(&[7, 7]).p.to_string(), "1.00");
        assert_eq!(PValue { log10: -5.000_001 }.to_string(), "1.00e-5");
    }
}
