//! What an outcome, or a mix of outcomes, is worth.

use std::ops::{Add, AddAssign, Mul, Sub};

use wide::f32x8;

/// What a chance that is divided by is kept above.
const TINY: f32 = 1e-9;
/// Below this chance of winning, the mean win is rounding error.
const LEAST_WIN: f32 = 1e-6;

/// Placement points, which decide, and the figures that explain them. All are expectations, so
/// they mix linearly.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Payoff(f32x8);

/// What the lanes of a [`Payoff`] hold.
#[derive(Clone, Copy)]
struct Lanes {
    placement: f32,
    points: f32,
    win: f32,
    /// The points of our wins alone.
    won: f32,
    tenpai: f32,
    /// The chance of tenpai on a good wait, or NaN where that is not known.
    good_wait: f32,
}

impl Payoff {
    #[inline]
    const fn of(Lanes { placement, points, win, won, tenpai, good_wait }: Lanes) -> Self {
        Self(f32x8::from_array([placement, points, win, won, tenpai, good_wait, 0.0, 0.0]))
    }

    #[inline]
    fn lanes(&self) -> Lanes {
        let [placement, points, win, won, tenpai, good_wait, ..] = *self.0.as_array();
        Lanes { placement, points, win, won, tenpai, good_wait }
    }

    /// An ending that we do not win.
    #[inline]
    pub(crate) const fn ending(placement: f32, points: f32) -> Self {
        Self::of(Lanes { placement, points, win: 0.0, won: 0.0, tenpai: 0.0, good_wait: 0.0 })
    }

    /// Our own win.
    pub(crate) const fn winning(placement: f32, points: f32) -> Self {
        Self::of(Lanes { placement, points, win: 1.0, won: points, tenpai: 1.0, good_wait: 0.0 })
    }

    /// What to add for chances that are estimated apart from the value. The wait stays unknown.
    pub(crate) fn chances(win: f32, mean_win: f32, tenpai: f32) -> Self {
        debug_assert!((0.0..=1.0).contains(&win) && (0.0..=1.0).contains(&tenpai));
        let won = win * mean_win;
        Self::of(Lanes { placement: 0.0, points: 0.0, win, won, tenpai, good_wait: f32::NAN })
    }

    /// The same value and mean win, with this chance of winning.
    pub(crate) fn with_win(self, win: f32) -> Self {
        Self::of(Lanes { win, won: win * self.mean_win().unwrap_or(0.0), ..self.lanes() })
    }

    /// The same, with the share of good waits that `other` has. A line that folds has none.
    pub(crate) fn with_wait_of(self, other: &Self) -> Self {
        let share = other.good_wait().filter(|_| other.tenpai() > LEAST_WIN);
        let good_wait = share.unwrap_or(f32::NAN) * self.lanes().tenpai;
        Self::of(Lanes { good_wait, ..self.lanes() })
    }

    #[inline]
    pub(crate) fn placement(&self) -> f32 {
        self.lanes().placement
    }

    pub(crate) fn points(&self) -> f32 {
        self.lanes().points
    }

    pub(crate) fn win(&self) -> f32 {
        self.lanes().win.clamp(0.0, 1.0)
    }

    pub(crate) fn mean_win(&self) -> Option<f32> {
        let Lanes { win, won, .. } = self.lanes();
        (win > LEAST_WIN).then(|| won / win)
    }

    /// How often the first wait is a good one, where that is known.
    pub(crate) fn good_wait(&self) -> Option<f32> {
        let Lanes { tenpai, good_wait, .. } = self.lanes();
        (!good_wait.is_nan()).then(|| (good_wait / tenpai.max(TINY)).clamp(0.0, 1.0))
    }

    /// The chance of reaching tenpai.
    pub(crate) fn tenpai(&self) -> f32 {
        self.lanes().tenpai.clamp(self.win(), 1.0)
    }

    pub(crate) fn is_finite(&self) -> bool {
        let Lanes { placement, points, win, won, tenpai, good_wait: _ } = self.lanes();
        [placement, points, win, won, tenpai].into_iter().all(f32::is_finite)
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
pub(crate) trait Value:
    Copy + Default + Add<Output = Self> + Sub<Output = Self> + Mul<f32, Output = Self>
{
    /// Whether the figures beside the placement points are carried.
    const EXPLAINS: bool;

    fn from_payoff(payoff: &Payoff) -> Self;

    fn into_payoff(self) -> Payoff;

    /// Whichever has more placement points; `self` on a tie.
    fn better(self, other: Self) -> Self;

    /// The same value, for a hand that has reached tenpai.
    fn in_tenpai(self, _has_good_wait: bool) -> Self {
        self
    }

    /// The mean when `other` comes instead with this chance.
    #[inline]
    fn lerp(self, other: Self, chance: f32) -> Self {
        self + (other - self) * chance
    }
}

impl Value for f32 {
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

impl Value for Payoff {
    const EXPLAINS: bool = true;

    #[inline]
    fn from_payoff(payoff: &Payoff) -> Self {
        *payoff
    }

    fn into_payoff(self) -> Payoff {
        self
    }

    #[inline]
    fn in_tenpai(self, has_good_wait: bool) -> Self {
        Self::of(Lanes { tenpai: 1.0, good_wait: f32::from(has_good_wait), ..self.lanes() })
    }

    #[inline]
    fn better(self, other: Self) -> Self {
        let is_better = f32x8::splat(other.placement()).simd_gt(f32x8::splat(self.placement()));
        Self(is_better.select(other.0, self.0))
    }
}
