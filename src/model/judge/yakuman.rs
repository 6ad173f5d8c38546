//! The chance of a yakuman that is too far off to search.

use arrayvec::ArrayVec;

use crate::model::{Move, Reading};
use crate::search::SearchRoot;
use crate::search::table::Route;
use crate::tiles::KindSet;

/// The farthest that a route is followed from, and orphans, which any deal of nine kinds can try.
const FARTHEST: i8 = 3;
const FARTHEST_ORPHANS: i8 = 5;
/// How much oftener a tile comes if a discard will do.
const CLAIMED: f32 = 2.5;
/// The rate of a step that many tiles can make.
const EASY_STEP: f32 = 0.25;

/// A hand's likeliest yakuman.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Yakuman {
    pub(super) chance: f32,
    pub(super) route: Option<Route>,
    /// Whether every win of the hand will be one.
    pub(super) is_certain: bool,
}

/// The routes that the hand before the move is near to. Toitoi stands for four concealed triplets.
pub(super) struct YakumanRoutes(ArrayVec<Route, 10>);

impl YakumanRoutes {
    pub(super) fn of(root: &SearchRoot) -> Self {
        let held = root.hand.kinds() | root.exposed.kinds;
        let is_near = |route: &Route| {
            let farthest = match route {
                Route::Orphans => FARTHEST_ORPHANS,
                Route::Honours(kinds) if kinds.is_within(KindSet::WINDS) => {
                    if KindSet::WINDS.is_within(held) { FARTHEST } else { return false }
                }
                Route::Toitoi => FARTHEST - 1,
                _ => FARTHEST,
            };
            route
                .measure(root.hand, &root.exposed, root.players())
                .is_some_and(|it| it.shanten() <= farthest)
        };
        Self(Route::to_yakuman().chain([Route::Toitoi]).filter(is_near).collect())
    }

    pub(super) fn best(&self, reading: &Reading<'_>, of: &Move, hazard: f32) -> Yakuman {
        let dragons = (of.hand.triplets() | of.exposed.triplets) & KindSet::DRAGONS;
        let mut best = Yakuman { is_certain: dragons == KindSet::DRAGONS, ..Yakuman::default() };
        for &route in &self.0 {
            if let Some(chance) = chance(route, reading, of, hazard).filter(|&it| it > best.chance)
            {
                (best.chance, best.route) = (chance, Some(route));
            }
        }
        best
    }
}

/// Each step races the hazard. `None` if the route is closed, or if the hand is ready on it, and so
/// is counted already.
fn chance(route: Route, reading: &Reading<'_>, of: &Move, hazard: f32) -> Option<f32> {
    let (board, progress) =
        (reading.board, route.measure(of.hand, &of.exposed, reading.board.players())?);
    let (steps, may_call) =
        (progress.shanten() + 1, !matches!(route, Route::Orphans | Route::Toitoi));
    if steps == 1 || steps > of.steps(board) || of.riichi || of.exposed.is_open && !may_call {
        return None;
    }
    let (needed, copies) = match route {
        Route::Orphans => (KindSet::ORPHANS, 1),
        Route::Honours(kinds) => (kinds - of.exposed.triplets, 3),
        _ => (KindSet::EMPTY, 0),
    };
    let short = |kind| u8::saturating_sub(copies, of.hand.count(kind));
    if needed.into_iter().any(|kind| board.unseen(kind) < short(kind)) {
        return None;
    }
    let (scarce, scarce_steps) = match copies {
        0 => (progress.useful(), steps),
        _ => {
            (needed.filter(|&kind| short(kind) > 0).collect(), needed.map(short).sum::<u8>() as i8)
        }
    };
    // The scarce tiles thin out as they are collected. The last of them can be won on.
    let rate = |left: i8| match left <= scarce_steps {
        true => {
            let claimed = if may_call || left == 1 { CLAIMED } else { 1.0 };
            claimed * reading.live(scarce) / reading.pool * f32::from(left)
                / f32::from(scarce_steps)
        }
        false => EASY_STEP,
    };
    Some((1..=steps).map(rate).map(|rate| rate / (rate + hazard)).product())
}
