//! In a game of three: the norths that a move leaves aside, in hand and unseen, and its 1m and 9m.

use crate::game::Action;
use crate::model::inputs::{Sparse, features};
use crate::model::{Move, Reading};
use crate::tiles::{Kind, KindSet, Players, Suit};

pub(super) const INPUTS: usize = 17;

pub(super) fn describe(reading: &Reading<'_>, of: &Move, inputs: &mut Sparse) {
    let board = reading.board;
    inputs.extend_or_skip::<INPUTS>((board.players() == Players::Three).then(|| {
        let (held, is_dora) =
            (of.hand.count(Kind::NORTH), board.dora().any(|it| it == Kind::NORTH));
        // In riichi a north that is held stays held.
        let free = f32::from(held) * f32::from(!of.riichi && of.draws(board) > 0);
        let terminals = of.hand.only(KindSet::of_suit(Suit::Man));
        let norths = board.opponents().map(|seat| board.player(seat).norths());
        features![
            of.action == Action::North,
            of.discard().is_some_and(|tile| tile.kind() == Kind::NORTH),
            held == 1,
            held == 2,
            held >= 3,
            free,
            free * f32::from(is_dora),
            f32::from(of.exposed.norths) / 2.0,
            f32::from(board.unseen(Kind::NORTH)) / 2.0,
            f32::from(board.unseen(Kind::NORTH) * of.draws(board)) / 30.0,
            f32::from(norths.max().unwrap_or(0)) / 2.0,
            (terminals.kinds() - terminals.pairs()).len() as f32,
            terminals.pairs().len() as f32,
            of.discard().is_some_and(|tile| tile.kind().suit() == Suit::Man),
            // Flushes and orphans are far nearer than among four.
            longest_suit(of) as f32 / 3.0 - 2.0,
            (longest_suit(of) + of.hand.only(KindSet::HONOURS).len()) as f32 / 3.0 - 3.0,
            ((of.hand.kinds() & KindSet::ORPHANS).len() as f32 - 6.0).max(0.0) / 2.0,
        ]
    }));
}

fn longest_suit(of: &Move) -> usize {
    let tiles = |suit| {
        let melded = KindSet::of_suit(suit).map(|kind| usize::from(of.exposed.count(kind).min(3)));
        of.hand.only(KindSet::of_suit(suit)).len() + melded.sum::<usize>()
    };
    tiles(Suit::Pin).max(tiles(Suit::Sou))
}
