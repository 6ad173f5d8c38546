//! What the search finds for one hand.

use super::Payoff;

/// The wins within a hand's reach. Each figure is a sum over them, weighted by their chances.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Count {
    pub(crate) wins: Payoff,
    /// What choices are made by: the gain in placement points over not winning, less riichi's cost.
    pub(crate) merit: f32,
    /// The base points, before ura dora.
    pub(crate) base: f32,
    /// The wins that come by ron, in riichi, and with an open hand.
    pub(crate) by_ron: f32,
    pub(crate) in_riichi: f32,
    pub(crate) open: f32,
    /// The chance of getting ready, and of doing so on a good wait.
    pub(crate) tenpai: f32,
    pub(crate) good_wait: f32,
}

impl Count {
    #[inline(always)]
    pub(super) fn add(&mut self, other: &Self, weight: f32) {
        self.wins += other.wins * weight;
        self.merit += other.merit * weight;
        self.base += other.base * weight;
        self.by_ron += other.by_ron * weight;
        self.in_riichi += other.in_riichi * weight;
        self.open += other.open * weight;
        self.tenpai += other.tenpai * weight;
        self.good_wait += other.good_wait * weight;
    }

    #[inline(always)]
    pub(super) fn times(&self, weight: f32) -> Self {
        let mut product = Self::default();
        product.add(self, weight);
        product
    }

    /// The chance of any of the wins.
    #[inline]
    pub(crate) fn chance(&self) -> f32 {
        self.wins.win()
    }

    /// The figures of one win, on average. All zero if there is none.
    pub(crate) fn per_win(&self) -> Self {
        self.times(if self.chance() > 0.0 { self.chance().recip() } else { 0.0 })
    }

    /// How often the first wait is a good one, if the hand gets ready at all.
    pub(crate) fn good_share(&self) -> Option<f32> {
        (self.tenpai > 0.0).then(|| (self.good_wait / self.tenpai).min(1.0))
    }
}
