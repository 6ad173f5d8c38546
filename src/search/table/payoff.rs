//! What an outcome, or a mix of outcomes, is worth.

use std::ops::{Add, AddAssign, Mul, Sub};

use wide::f32x8;

/// Placement points, which decide, and the figures that explain them. All are expectations, so
/// they mix linearly.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Payoff(f32x8);

impl Payoff {
    /// `won` is the points of our wins alone, and `good` the chance of tenpai on a good wait.
    const fn of([placement, points, win, won, tenpai, good]: [f32; 6]) -> Self {
        Self(f32x8::from_array([placement, points, win, won, tenpai, good, 0.0, 0.0]))
    }

    /// An ending that we do not win.
    pub(crate) const fn ending(placement: f32, points: f32) -> Self {
        Self::of([placement, points, 0.0, 0.0, 0.0, 0.0])
    }

    /// Our own win.
    pub(crate) const fn winning(placement: f32, points: f32) -> Self {
        Self::of([placement, points, 1.0, points, 1.0, 0.0])
    }

    /// What to add for chances that are estimated apart from the value. The wait stays unknown.
    pub(crate) fn chances(win: f32, mean_win: f32, tenpai: f32) -> Self {
        Self::of([0.0, 0.0, win, win * mean_win, tenpai, f32::NAN])
    }

    /// The same value, with its chances moved this share of the way to those of `other`.
    pub(crate) fn with_chances_toward(self, other: Self, share: f32) -> Self {
        let [placement, points, ..] = self.0.to_array();
        let [_, _, win, won, tenpai, ..] = self.or(share, other).0.to_array();
        let good = self.good_wait().unwrap_or(f32::NAN) * tenpai;
        Self::of([placement, points, win, won, tenpai, good])
    }

    #[inline]
    pub(crate) fn placement(&self) -> f32 {
        self.0.as_array()[0]
    }

    pub(crate) fn points(&self) -> f32 {
        self.0.as_array()[1]
    }

    pub(crate) fn win(&self) -> f32 {
        self.0.as_array()[2].clamp(0.0, 1.0)
    }

    pub(crate) fn mean_win(&self) -> Option<f32> {
        let [_, _, win, won, ..] = *self.0.as_array();
        (win > 1e-6).then(|| won / win)
    }

    /// How often the first wait is a good one, where that is known.
    pub(crate) fn good_wait(&self) -> Option<f32> {
        let [.., tenpai, good, _, _] = *self.0.as_array();
        (!good.is_nan()).then(|| (good / tenpai.max(1e-9)).clamp(0.0, 1.0))
    }

    /// The chance of reaching tenpai.
    pub(crate) fn tenpai(&self) -> f32 {
        self.0.as_array()[4].clamp(self.win(), 1.0)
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

/// What the sweep carries: a whole [`Payoff`], or for speed its placement points alone. Both do
/// the same sums on those, so they choose alike.
pub(crate) trait Worth:
    Copy + Default + Add<Output = Self> + Sub<Output = Self> + Mul<f32, Output = Self>
{
    /// Whether the figures beside the placement points are carried.
    const EXPLAINS: bool;

    fn from_payoff(payoff: &Payoff) -> Self;

    fn into_payoff(self) -> Payoff;

    /// Whichever has more placement points.
    fn better(self, other: Self) -> Self;

    /// The same value, for a hand that has reached tenpai.
    fn ready(self, _is_good: bool) -> Self {
        self
    }

    /// The mean when `other` comes instead with this chance.
    #[inline]
    fn or(self, chance: f32, other: Self) -> Self {
        self + (other - self) * chance
    }
}

impl Worth for f32 {
    const EXPLAINS: bool = false;

    #[inline]
    fn from_payoff(payoff: &Payoff) -> Self {
        payoff.placement()
    }

    fn into_payoff(self) -> Payoff {
        Payoff::ending(self, 0.0)
    }

    #[inline]
    fn better(self, other: Self) -> Self {
        if other > self { other } else { self }
    }
}

impl Worth for Payoff {
    const EXPLAINS: bool = true;

    #[inline]
    fn from_payoff(payoff: &Payoff) -> Self {
        *payoff
    }

    fn into_payoff(self) -> Payoff {
        self
    }

    #[inline]
    fn ready(self, is_good: bool) -> Self {
        let [placement, points, win, won, ..] = self.0.to_array();
        Self::of([placement, points, win, won, 1.0, f32::from(is_good)])
    }

    #[inline]
    fn better(self, other: Self) -> Self {
        let is_better = f32x8::splat(other.placement()).simd_gt(f32x8::splat(self.placement()));
        Self(is_better.select(other.0, self.0))
    }
}
