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
/// How often a hand that is as near to a second yakuman gets both.
const BOTH: f32 = 0.5;

/// A hand's likeliest yakuman.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Yakuman {
    pub(super) chance: f32,
    pub(super) route: Option<Route>,
    /// The share of those wins that are a second yakuman too.
    pub(super) doubled: f32,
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
        let chances = self.0.iter().filter_map(|&it| Some((it, chance(it, reading, of, hazard)?)));
        let chances: ArrayVec<_, 10> = chances.collect();
        // A route that the hand is ready on is counted already.
        for &(route, chance) in chances.iter().filter(|(_, chance)| *chance < 1.0) {
            if chance > best.chance {
                (best.chance, best.route) = (chance, Some(route));
            }
        }
        let others =
            chances.iter().filter(|it| best.route.is_some_and(|best| go_together(best, it.0)));
        best.doubled = others.map(|it| BOTH * (it.1 / best.chance).min(1.0)).fold(0.0, f32::max);
        best
    }
}

/// Whether one hand can end on both routes.
fn go_together(one: Route, other: Route) -> bool {
    use Route::{Honours, Toitoi, Within};
    match (one, other) {
        (Honours(_), Within(kinds)) | (Within(kinds), Honours(_)) => kinds == KindSet::HONOURS,
        (Toitoi, Honours(_) | Within(_)) | (Honours(_) | Within(_), Toitoi) => true,
        _ => false,
    }
}

/// Each step races the hazard. It is one for a hand that is ready, and `None` if the route is closed.
fn chance(route: Route, reading: &Reading<'_>, of: &Move, hazard: f32) -> Option<f32> {
    let (board, progress) =
        (reading.board, route.measure(of.hand, &of.exposed, reading.board.players())?);
    let (steps, may_call) =
        (progress.shanten() + 1, !matches!(route, Route::Orphans | Route::Toitoi));
    if steps > of.steps(board) || of.riichi || of.exposed.is_open && !may_call {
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
    if steps == 1 {
        return Some(1.0);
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

#[cfg(test)]
mod tests {
    use crate::analysis::Question;
    use crate::game::Board;
    use crate::policy::PlayerSpec;
    use crate::tiles::literal::tile;

    #[test]
    fn a_far_hand_that_is_near_two_yakuman_is_priced_above_one() {
        let mean_win = |hand: &str| {
            let setup =
                Question::typed(&format!("{hand} meld=555z wind=S turn=2")).setup().unwrap();
            let mut fast = "fast".parse::<PlayerSpec>().unwrap().build();
            let decision = fast.decide(&Board::from_setup(&setup).unwrap());
            let of = decision.candidates().iter().find(|it| it.discard == Some(tile("1m")));
            assert_eq!(of.unwrap().shanten, Some(2), "{hand}");
            of.unwrap().mean_win.unwrap()
        };
        // Big dragons are sure in both, and only the first can become all honours.
        assert!(mean_win("1m9p123666777z") > 34_000.0);
        assert!(mean_win("159m28p666777z") < 33_000.0);
    }
}
