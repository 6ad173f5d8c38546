//! Whether predictions come true as often as they say.

use serde::Serialize;

use crate::stats::Mean;

/// Amounts are reported in this many points.
pub(super) const WIN_UNIT: f32 = 6000.0;
const BINS: usize = 10;
const FEWEST_FOR_SKILL: usize = 30;
/// The most cases kept of one prediction, so that memory does not grow with the games.
const MOST_CASES: usize = 2_000_000;

/// One prediction, measured on games that it was not fitted to.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct Calibration {
    pub(crate) prediction: &'static str,
    pub(crate) samples: usize,
    pub(crate) predicted: f64,
    pub(crate) actual: f64,
    /// Half of the 95% interval of their difference, were the samples independent.
    pub(crate) margin: Option<f64>,
    /// The mean gap between the two over the tenths.
    pub(crate) error: f64,
    /// The share of the squared error of always guessing the mean that the model removes. There is
    /// none for a few samples, which their own mean fits far too well, or if all ended alike.
    pub(crate) skill: Option<f64>,
    /// The mean prediction and outcome for each tenth of the samples, lowest predictions first.
    pub(crate) tenths: Vec<[f64; 2]>,
}

fn means(pairs: &[[f64; 2]]) -> [f64; 2] {
    [0, 1].map(|side| pairs.iter().map(|pair| pair[side]).sum::<f64>() / pairs.len() as f64)
}

/// Each prediction by name, with what it said and what happened in each case.
#[derive(Debug, Default)]
pub(super) struct Forecasts(Vec<(&'static str, Vec<[f32; 2]>)>);

impl Forecasts {
    /// An `actual` of NaN is one that is not known.
    pub(super) fn add(&mut self, name: &'static str, predicted: f32, actual: f32) {
        self.cases(name).extend((!actual.is_nan()).then_some([predicted, actual]));
    }

    pub(super) fn merge(&mut self, other: Self) {
        for (name, more) in other.0 {
            let cases = self.cases(name);
            cases.extend(more.into_iter().take(MOST_CASES.saturating_sub(cases.len())));
        }
    }

    pub(super) fn calibration(&self) -> Vec<Calibration> {
        let of = |(name, cases): &(&'static str, Vec<[f32; 2]>)| {
            Calibration::of(name, cases.iter().map(|case| case.map(f64::from)).collect())
        };
        self.0.iter().filter_map(of).collect()
    }

    fn cases(&mut self, name: &'static str) -> &mut Vec<[f32; 2]> {
        let place = self.0.iter().position(|known| known.0 == name).unwrap_or_else(|| {
            self.0.push((name, Vec::new()));
            self.0.len() - 1
        });
        &mut self.0[place].1
    }
}

impl Calibration {
    fn of(prediction: &'static str, mut pairs: Vec<[f64; 2]>) -> Option<Self> {
        pairs.first()?;
        pairs.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let [predicted, actual] = means(&pairs);
        let tenths: Vec<_> = pairs.chunks(pairs.len().div_ceil(BINS)).map(means).collect();
        let error =
            tenths.iter().map(|[predicted, actual]| (predicted - actual).abs()).sum::<f64>()
                / tenths.len() as f64;
        let squared_error = |guess: &dyn Fn(f64) -> f64| {
            pairs.iter().map(|pair| (guess(pair[0]) - pair[1]).powi(2)).sum::<f64>()
        };
        let spread = squared_error(&|_| actual);
        let skill = (pairs.len() >= FEWEST_FOR_SKILL && spread > 0.0)
            .then(|| 1.0 - squared_error(&|predicted| predicted) / spread);
        let margin = Mean::from_iter(pairs.iter().map(|pair| pair[0] - pair[1])).margin();
        Some(Self {
            prediction,
            samples: pairs.len(),
            predicted,
            actual,
            margin,
            error,
            skill,
            tenths,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_skill_needs_enough_outcomes_that_differ() {
        let skill =
            |pairs: &[[f64; 2]], times| Calibration::of("", pairs.repeat(times)).unwrap().skill;
        let pairs = [[0.25, 0.0], [0.75, 1.0]];
        assert_eq!(skill(&pairs, 15), Some(0.75));
        assert_eq!(skill(&pairs, 14), None);
        assert_eq!(skill(&pairs[..1], 100), None);
    }
}
