//! The critic: a net that sees every hand, and so can tell a good move from a lucky table.
//! It serves training alone.

use super::weighing::{View, Weighing};
use crate::game::Table;
use crate::model::inputs::{Sparse, features};
use crate::model::net::{Link, Shape};
use crate::model::{Reading, judge};
use crate::policy::luck::{LUCKS, Oracle};
use crate::tiles::{BySeat, KindSet};
use crate::train::gap_luck::GAP_LUCKS;

/// It gives what the hidden tiles add to the judge's value of the best move, and then what each
/// kind of luck in the coming draws is worth, to the hand and to its lead over its shadow.
pub(in crate::train) const SHAPE: Shape = Shape {
    inputs: judge::INPUTS + OWN_INPUTS + 3 * (SHANTENS + OPPONENT_INPUTS),
    first: 2,
    second: 1,
    links: &[Link::Plain; 1 + LUCKS + GAP_LUCKS],
};
const OWN_INPUTS: usize = 7;
const OPPONENT_INPUTS: usize = 13;
const SHANTENS: usize = 4;

/// What no player may see.
pub(super) struct Hidden<'a> {
    pub(super) table: &'a Table,
    pub(super) oracle: &'a Oracle,
    /// What each seat made of its own latest move.
    pub(super) views: BySeat<View>,
}

/// The inputs describe the `best` move and never the one played, so that the critic's errors favour
/// no move.
pub(super) fn inputs(
    weighing: &Weighing,
    best: usize,
    reading: &Reading<'_>,
    hidden: &Hidden<'_>,
) -> Sparse {
    let (board, of) = (reading.board, &weighing.moves[best]);
    let mut inputs = weighing.shared.inputs.and(&weighing.tried[best].inputs);
    let in_wall = |kinds| f32::from(hidden.oracle.wall.total(kinds));
    let per_unseen = in_wall(KindSet::ALL) / reading.live(KindSet::ALL);
    let distance = board.distance(of.hand);
    let (useful, is_ready) = (distance.useful(), distance.shanten() == 0);
    let surplus = (in_wall(useful) + 0.5) / (reading.live(useful) * per_unseen + 0.5) - 1.0;
    let View { value, win, .. } = weighing.view(best);
    inputs.extend::<OWN_INPUTS>(features![
        2.0 * value,
        3.0 * win - 0.6,
        2.0 * surplus,
        4.0 * surplus * win,
        4.0 * surplus * value,
        f32::from(is_ready) * in_wall(useful) / 3.0,
        is_ready && in_wall(useful) == 0.0,
    ]);
    for seat in reading.by_threat().into_iter().map(|opponent| opponent.signs.seat) {
        let (theirs, view, rons) =
            (hidden.table.board(seat), hidden.views[seat], hidden.oracle.rons[seat]);
        let distance = board.distance(theirs.hand());
        let (shanten, held) = (distance.shanten().max(0), theirs.hand());
        let our_waits = if is_ready { useful } else { KindSet::EMPTY };
        inputs.one_of(SHANTENS, shanten as usize);
        inputs.extend::<OPPONENT_INPUTS>(features![
            !rons.is_empty(),
            in_wall(theirs.waits()) / 3.0,
            in_wall(distance.useful()) / (4.0 + 6.0 * f32::from(shanten)) - 1.0,
            2.0 * view.value,
            4.0 * view.win - 0.8,
            3.0 * view.won,
            view.tenpai,
            of.hand.kinds().intersects(rons),
            of.tile.is_some_and(|tile| rons.contains(tile.kind())),
            held.kinds().intersects(our_waits),
            (distance.spare() & held.kinds()).intersects(our_waits),
            theirs.waits().intersects(our_waits),
            hidden.oracle.rons[board.seat()].is_empty() || theirs.me().in_riichi(),
        ]);
    }
    for _ in reading.opponents.len()..3 {
        inputs.extend_or_skip::<{ SHANTENS + OPPONENT_INPUTS }>(None);
    }
    inputs
}
