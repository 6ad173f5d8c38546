//! What a ready hand gains from its winning draws.

use wide::f32x4;

use super::figures::Figures;
use crate::scoring::{self, BasePoints, Circumstances};
use crate::search::ura::UraOdds;
use crate::search::{Goal, Prospects};
use crate::tiles::{Hand, KindSet, Wind};

/// A wait on this many unseen tiles is a good one.
const GOOD_WAIT: u8 = 6;

/// A ready hand's wins, each figure summed over the winning copies.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Wins {
    /// With no more han, with one more and with two: ippatsu and the last tile add one each.
    points: [f32; 3],
    /// The copies that win, without and with the last tile's yaku.
    copies: [f32; 2],
    good: f32,
}

impl Wins {
    pub(super) fn of(prospects: &Prospects, hand: Hand, waits: KindSet, riichi: bool) -> Self {
        let how = Circumstances { self_draw: true, riichi, ..prospects.circumstances };
        let paid =
            |base: BasePoints| base.payment(how.seat_wind == Wind::East, true).total().0 as f32;
        let exposed = &prospects.exposed;
        let (mut points, mut copies) = (f32x4::ZERO, [0, 0]);
        for kind in waits {
            prospects.for_each_draw(&hand, kind, |tile, live| {
                let complete = hand.with(tile);
                let Some(value) = scoring::value(complete, exposed, kind, &how) else { return };
                let dora = prospects.dora_han(&complete, exposed);
                let ura =
                    if riichi { UraOdds::of(prospects, &complete, exposed) } else { UraOdds::NONE };
                let with = |han: u8| paid(value.base_points(dora + han));
                let mean = ura.mean(|hits| {
                    f32x4::from_array([with(hits), with(hits + 1), with(hits + 2), 0.0])
                });
                let counts = f32x4::from_array([f32::from(value.has_yaku()), 1.0, 1.0, 0.0]);
                points += mean * counts * f32::from(live);
                copies[0] += live * u8::from(value.has_yaku());
                copies[1] += live;
            });
        }
        let [plain, one_more, two_more, _] = points.to_array();
        let good = f32::from(copies[1] >= GOOD_WAIT);
        Self { points: [plain, one_more, two_more], copies: copies.map(f32::from), good }
    }

    /// The hand's figures once there are no draws left.
    #[inline]
    pub(super) fn at_the_end(&self, goal: Goal) -> Figures {
        Figures::new(goal, 0.0, 0.0, 1.0, self.good)
    }

    /// The winning copies of one draw, and the sum of their figures.
    #[inline]
    pub(super) fn on_draw(&self, goal: Goal, last_tile: bool, ippatsu: bool) -> (f32, Figures) {
        let copies = self.copies[usize::from(last_tile)];
        let points = self.points[usize::from(last_tile) + usize::from(ippatsu)];
        (copies, Figures::new(goal, points, copies, copies, copies * self.good))
    }
}
