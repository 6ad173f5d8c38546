//! The luck that a draw brought a hand over its shadow.

use crate::policy::luck::{Draw, surprise};
use crate::search::{PathCounter, SearchRoot};
use crate::tiles::{ByKind, Hand, Kind, KindSet};

/// The ways to measure what a draw brought one hand over another.
pub(super) const GAP_LUCKS: usize = 5;

impl Draw {
    /// What it brought the `real` hand over the shadow of `root`, when they were judged `gap` apart.
    pub(super) fn gap_luck(&self, real: Hand, root: &SearchRoot, gap: f32) -> [f32; GAP_LUCKS] {
        let hands = [real, root.hand];
        let [ours, theirs] = hands.map(|hand| root.distance(hand).useful());
        let of = |kinds| surprise(&self.wall, kinds, self.drawn);
        let mut luck =
            [of(ours) - of(theirs), 10.0 * gap.clamp(-0.2, 0.2) * of(ours & theirs), 0.0, 0.0, 0.0];

        // Far from the tiles that differ, a draw does the same for both.
        let differing: KindSet =
            Kind::all().filter(|&it| real.count(it) != root.hand.count(it)).collect();
        let kinds = differing.widened().widened() | (ours - theirs) | (theirs - ours);
        let mut counter = PathCounter::new(root, ByKind([1.0; Kind::COUNT]));
        let mut measure = |hand| {
            let paths = counter.count(hand, &root.exposed);
            [paths.promise(&root.exposed), paths.near + 1e-12]
        };
        let before = hands.map(&mut measure);
        for kind in kinds.filter(|&kind| self.wall[kind] > 0) {
            for ((hand, [promise, near]), sign) in hands.into_iter().zip(before).zip([1.0, -1.0]) {
                let [promised, nearer] = measure(hand.with(kind.into()));
                let (rise, weight) = (promised / promise, sign * of(KindSet::of(kind)));
                luck[2] += weight * rise.ln();
                luck[3] += weight
                    * (rise.sqrt() - 1.0).min(4.0)
                    * (promise / before[0][0]).min(4.0).sqrt();
                luck[4] += weight * (nearer / near).ln().min(4.0) / 2.0;
            }
        }
        luck
    }
}
