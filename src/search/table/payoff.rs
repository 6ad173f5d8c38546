//! What an ending, or a mix of endings, is worth.

use std::ops::{Add, AddAssign, Mul, Sub};

use wide::f32x8;

/// Below this chance of winning, the mean win is rounding error.
const LEAST_WIN: f32 = 1e-9;

/// Placement points, which decide, and the figures that explain them. All are expectations, so a
/// mix of endings is a weighted sum, and every figure that is shown comes from the same one.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Payoff(f32x8);

/// The lanes of a [`Payoff`].
const PLACEMENT: usize = 0;
const POINTS: usize = 1;
const WIN: usize = 2;
const WON: usize = 3;
const PLACES: usize = 4;

impl Payoff {
    /// An ending that we do not win, with the chance of each final place after it.
    #[inline]
    pub(crate) fn ending(placement: f32, points: f32, places: [f32; 4]) -> Self {
        let [first, second, third, fourth] = places;
        Self(f32x8::from_array([placement, points, 0.0, 0.0, first, second, third, fourth]))
    }

    /// The same ending, as a win of ours.
    pub(crate) fn as_our_win(self) -> Self {
        let mut lanes = self.0.to_array();
        (lanes[WIN], lanes[WON]) = (1.0, lanes[POINTS]);
        Self(f32x8::from_array(lanes))
    }

    #[inline]
    pub(crate) fn placement(&self) -> f32 {
        self.0.as_array()[PLACEMENT]
    }

    pub(crate) fn points(&self) -> f32 {
        self.0.as_array()[POINTS]
    }

    #[inline]
    pub(crate) fn win(&self) -> f32 {
        self.0.as_array()[WIN]
    }

    /// The part of the points that comes from our wins.
    pub(crate) fn won(&self) -> f32 {
        self.0.as_array()[WON]
    }

    pub(crate) fn mean_win(&self) -> Option<f32> {
        (self.win() > LEAST_WIN).then(|| self.won() / self.win())
    }

    /// All zero, unless places are played for.
    pub(crate) fn places(&self) -> [f32; 4] {
        std::array::from_fn(|place| self.0.as_array()[PLACES + place])
    }

    /// The mean when `other` comes instead with this chance.
    #[inline]
    pub(crate) fn lerp(self, other: Self, chance: f32) -> Self {
        self + (other - self) * chance
    }
}

impl Add for Payoff {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Payoff {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Sub for Payoff {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Mul<f32> for Payoff {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self(self.0 * factor)
    }
}

impl std::iter::Sum for Payoff {
    fn sum<I: Iterator<Item = Self>>(payoffs: I) -> Self {
        payoffs.fold(Self::default(), Add::add)
    }
}
