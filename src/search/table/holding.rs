//! A dama that lets its lesser wins go, as in a last hand that only one tile would turn.

use super::line::Line;
use super::wins::Catch;
use super::{ByWin, Count, Search};
use crate::search::memo::Slot;
use crate::tiles::KindSet;

/// The bars that every win passes, and that none does.
const ANY: f32 = f32::MIN;
const NONE: f32 = f32::MAX;

impl Search<'_> {
    /// The count of a ready `line`, given what it catches and is worth if it takes `all` of its wins.
    #[inline(always)]
    pub(super) fn hold_out(
        &self,
        line: &Line,
        waits: KindSet,
        (all, mut dama): (&Catch, Count),
        options: &[(Slot, f32)],
    ) -> Count {
        let is_below =
            |worst: Option<f32>, count: &Count| worst.is_some_and(|it| it < self.bar(count));
        let catch = |ron, tsumo| self.catch(line, waits, Some(ByWin { ron, tsumo })).dama;
        let self_draws = |catch: &Catch| catch.count.chance() - catch.count.by_ron;

        // Step 1. A self-draw that is let go leaves the hand furiten. Each one dropped raises the bar.
        let (mut furiten, mut tsumo_bar) = (Count::default(), ANY);
        let mut may_drop = is_below(all.worst.tsumo, &dama);
        while may_drop {
            let held = catch(NONE, tsumo_bar);
            furiten = self.race(held.count, held.count.chance(), &[]);
            may_drop = is_below(held.worst.tsumo, &furiten);
            if may_drop {
                tsumo_bar = self.bar(&furiten);
            }
        }

        // Step 2. After a ron that is let go, the hand is as it was.
        let mut may_drop = tsumo_bar > ANY || is_below(all.worst.ron, &dama);
        while may_drop {
            let held = catch(self.bar(&dama), tsumo_bar);
            let (mut sum, let_go) = (held.count, (self_draws(all) - self_draws(&held)).max(0.0));
            sum.add(&furiten, let_go);
            dama = self.race(sum, held.count.chance() + let_go, options);
            may_drop = is_below(held.worst.ron, &dama);
        }
        dama
    }

    /// The placement points of playing on with this `count`.
    #[inline(always)]
    fn bar(&self, count: &Count) -> f32 {
        self.odds.no_win + count.merit - self.odds.passing_cost
    }
}
