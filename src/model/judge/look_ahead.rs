//! What the count says of a move, and how its hand could widen.

use super::counter::Counted;
use super::stake;
use crate::model::inputs::{Sparse, features};
use crate::model::{Move, Reading};
use crate::search::SearchRoot;
use crate::search::table::{Count, Route};
use crate::stats::Portable;
use crate::tiles::{Kind, KindSet};

pub(super) const INPUTS: usize =
    WAIT_COUNTS + 2 * COUNT_INPUTS + READY_INPUTS + YAKUMAN_INPUTS + 2 + 2 * 2;
const WAIT_COUNTS: usize = 10;
const COUNT_INPUTS: usize = 12;
const READY_INPUTS: usize = 10;
const YAKUMAN_INPUTS: usize = 6;

struct LookAhead<'a> {
    reading: &'a Reading<'a>,
    root: &'a SearchRoot,
    of: &'a Move,
}

pub(super) fn describe(
    reading: &Reading<'_>,
    root: &SearchRoot,
    of: &Move,
    counted: &Counted,
    inputs: &mut Sparse,
) {
    let ahead = LookAhead { reading, root, of };
    let (steps, useful) = (counted.distance.shanten(), counted.distance.useful());
    inputs.some_of(WAIT_COUNTS, (steps == 0).then(|| root.unseen.total(useful).into()));
    for near in [0, 1] {
        inputs.extend_or_skip((steps == near).then(|| ahead.count(&counted.count)));
    }
    inputs.extend_or_skip((steps == 0).then(|| ahead.ready(useful, counted)));
    let chance = counted.yakuman.chance;
    inputs.extend_or_skip::<YAKUMAN_INPUTS>(counted.yakuman.route.map(|route| {
        features![
            0.5,
            (chance + 1e-4).portable_ln() / 5.0 + 1.0,
            2.0 * chance.sqrt(),
            route == Route::Orphans,
            route == Route::Toitoi,
            matches!(route, Route::Honours(_)),
        ]
    }));
    // A step back leaves too many draws to follow, and the paths describe it well enough.
    let keeps_pace = steps <= root.distance(root.hand).shanten().max(0) && !of.riichi;
    inputs.extend_or_skip((keeps_pace && steps == 2).then(|| ahead.next_useful(useful)));
    for near in [0, 1] {
        inputs.extend_or_skip((keeps_pace && steps == near).then(|| ahead.upgrades(useful)));
    }
}

impl LookAhead<'_> {
    /// A win's mean price, and that times its chance, in units. Roots keep a yakuman among the
    /// values that training meets.
    fn worth(&self, count: &Count) -> [f32; 2] {
        if count.chance() == 0.0 {
            return [0.0; 2];
        }
        let price = stake(self.reading.outcomes.scale, count.per_win().wins);
        [price, 2.0 * price * count.chance()].map(|worth| 2.0 * worth / (1.0 + worth.abs()).sqrt())
    }

    fn count(&self, count: &Count) -> [f32; COUNT_INPUTS] {
        let (chance, [price, worth], each) = (count.chance(), self.worth(count), count.per_win());
        features![
            chance == 0.0,
            3.0 * chance,
            (chance + 0.01).portable_ln() / 2.0 + 1.0,
            price - 1.0,
            worth,
            (worth.max(0.0) + 0.03).portable_ln() / 2.0 + 0.5,
            (each.base / 1000.0 + 0.1).portable_ln(),
            each.by_ron,
            each.in_riichi,
            each.open,
            2.0 * count.tenpai - 1.0,
            2.0 * count.good_wait,
        ]
    }

    fn ready(&self, waits: KindSet, counted: &Counted) -> [f32; READY_INPUTS] {
        let (reading, board, of) = (self.reading, self.reading.board, self.of);
        let thrown = of.discard().map(|tile| tile.kind()).into_iter().collect();
        let discarded = board.me().discarded() | thrown;
        let is_suji = |&kind: &Kind| {
            let mut far = [-3, 3].into_iter().filter_map(|step| kind.offset(step));
            far.all(|far| discarded.contains(far))
        };
        let share = |kinds: KindSet| reading.live(kinds) / (reading.live(waits) + 1e-3);
        let [price_in_riichi, worth_in_riichi] = self.worth(&counted.declared);
        features![
            price_in_riichi,
            worth_in_riichi,
            reading.live(waits) / 4.0,
            counted.is_furiten,
            counted.count.by_ron == 0.0,
            board.can_win(),
            share(waits & KindSet::HONOURS),
            share(waits & KindSet::TERMINALS),
            share((waits - KindSet::HONOURS).filter(is_suji).collect()),
            waits.len() == 1 && of.hand.only(waits).len() == 1,
        ]
    }

    fn live_kinds(&self, kinds: KindSet) -> impl Iterator<Item = (Kind, f32)> {
        let unseen = kinds.filter(|&kind| self.root.unseen[kind] > 0);
        unseen.map(|kind| (kind, self.reading.live(KindSet::of(kind))))
    }

    /// The most useful tiles that drawing `kind` leads to.
    fn widest_after(&self, kind: Kind) -> f32 {
        let drawn = self.of.hand.with(kind.into());
        let width = |thrown| {
            let useful = self.root.distance(drawn.without(drawn.plainest(thrown))).useful();
            self.root.unseen.total(useful) - u8::from(useful.contains(kind))
        };
        (self.root.distance(drawn).spare() - KindSet::of(kind)).map(width).max().unwrap_or(0).into()
    }

    fn next_useful(&self, useful: KindSet) -> [f32; 2] {
        let each = self.live_kinds(useful).map(|(kind, live)| live * self.widest_after(kind));
        let (pairs, all) = (each.sum::<f32>(), self.reading.live(useful) + 1e-3);
        [pairs / all / 8.0 - 1.5, 1.5 * (pairs / 300.0 + 0.05).portable_ln()]
    }

    /// The draws that would leave more useful tiles: how many there are, and by how much.
    fn upgrades(&self, useful: KindSet) -> [f32; 2] {
        let now = f32::from(self.root.unseen.total(useful));
        let (mut tiles, mut gains) = (0.0, 0.0);
        for (kind, live) in self.live_kinds(self.of.hand.kinds().widened().widened() - useful) {
            let gain = (self.widest_after(kind) - now).max(0.0);
            tiles += live * f32::from(gain > 0.0);
            gains += live * gain / (now + gain + 2.0);
        }
        [tiles / 16.0, gains / 4.0]
    }
}
