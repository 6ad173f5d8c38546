//! What a discard may do for the opponents, short of dealing in.

use crate::model::inputs::{Sparse, features};
use crate::model::reading::Opponent;
use crate::model::{Move, Reading};
use crate::tiles::Kind;

pub(super) const INPUTS: usize = 5;

pub(super) fn describe(reading: &Reading<'_>, of: &Move, inputs: &mut Sparse) {
    inputs.extend_or_skip(of.discard().map(|tile| feeds(reading, tile.kind())));
}

fn feeds(reading: &Reading<'_>, kind: Kind) -> [f32; INPUTS] {
    let board = reading.board;
    let callers = || reading.opponents.iter().filter(|it| !it.signs.player.in_riichi());
    // The pairs that the unseen copies can make, out of three.
    let pairs = f32::from(board.unseen(kind) * board.unseen(kind).saturating_sub(1)) / 6.0;
    let pon = |it: &Opponent<'_>| pairs * f32::from(it.signs.yakuhai.contains(kind));
    let flush = |Opponent { signs, .. }: &Opponent<'_>| {
        signs.flush.get(kind.suit().index()).copied().unwrap_or(pairs * signs.strongest_flush())
    };
    let dealer = callers().find(|it| it.signs.seat == board.situation().dealer);
    let next = callers()
        .find(|it| it.signs.seat == board.players().next(board.seat()) && it.signs.exposed.is_open);
    features![
        callers().map(pon).sum::<f32>() / 2.0,
        dealer.map_or(0.0, pon),
        callers().filter(|it| it.signs.exposed.is_open).map(flush).sum::<f32>(),
        next.map_or(0.0, flush),
        next.map_or(0.0, |it| 8.0 * it.waits[kind]),
    ]
}
