//! Functions of `f32` that give the same bits on every platform.
//!
//! Each platform's own differ in the last bit, which is enough to reorder moves of equal worth, and
//! so to change a grade. In `f64` they differ too, but rounding hides that all but once in 2^29.

pub(crate) trait Portable {
    fn portable_exp(self) -> Self;
    fn portable_ln(self) -> Self;
    fn portable_hypot(self, other: Self) -> Self;
}

impl Portable for f32 {
    #[inline]
    fn portable_exp(self) -> Self {
        f64::from(self).exp() as f32
    }

    #[inline]
    fn portable_ln(self) -> Self {
        f64::from(self).ln() as f32
    }

    #[inline]
    fn portable_hypot(self, other: Self) -> Self {
        (f64::from(self).powi(2) + f64::from(other).powi(2)).sqrt() as f32
    }
}
