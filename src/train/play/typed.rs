//! A position as a user would type it, with little but a riichi's river.
//!
//! The judge plays only with every river in view. Shown fewer, it would take the table for one with no
//! safe tiles. So it learns to say of a typed position what it says, on average, of the whole one.

use super::explore::Style;
use super::fate::Fate;
use super::weighing::{Shared, Tried, Weighing};
use crate::game::{Board, Setup};
use crate::model::Reading;

/// The moves that are learnt from, best first by the typed view.
const MOVES: usize = 4;

/// One decision's moves, as judged from the typed position.
pub(in crate::train) struct Typed {
    pub(in crate::train) shared: Shared,
    pub(in crate::train) moves: Vec<TypedMove>,
}

pub(in crate::train) struct TypedMove {
    pub(in crate::train) tried: Tried,
    /// What the whole view expects once the tile has passed: in units, of each ending, and in points won.
    pub(in crate::train) passed: f32,
    pub(in crate::train) fate: Fate,
    pub(in crate::train) won: f32,
}

/// `board` with no river but those in riichi, and no word of which tiles came from the hand.
pub(in crate::train) fn as_typed(board: &Board) -> Option<Board> {
    let mut setup = Setup::of(board);
    setup.rivers.retain(|(_, river)| river.iter().any(|discard| discard.riichi));
    for discard in setup.rivers.iter_mut().flat_map(|(_, river)| river) {
        discard.tsumogiri = false;
    }
    Board::from_setup(&setup).ok().filter(|typed| typed.seat() == board.seat())
}

impl Typed {
    pub(super) fn beside(whole: &Weighing, reading: &Reading<'_>, style: &Style) -> Option<Self> {
        let board = as_typed(reading.board)?;
        let reading = Reading::new(reading.weights, &board, reading.outcomes);
        let Weighing { shared, moves, tried, .. } =
            Weighing::new(&reading, &board, &board.actions(), style, false);
        let mut ranked = Vec::from_iter(moves.into_iter().zip(tried));
        ranked.sort_by(|a, b| b.1.value().total_cmp(&a.1.value()));
        let moves = ranked.into_iter().take(MOVES).filter_map(|(of, tried)| {
            let same =
                whole.moves.iter().position(|it| (it.action, it.tile) == (of.action, of.tile))?;
            let judgement = &whole.judged[same].judgement;
            let (fate, won) = (Fate::passed(judgement), judgement.payoff.won());
            Some(TypedMove { tried, passed: whole.tried[same].passed, fate, won })
        });
        Some(Self { shared, moves: moves.collect() })
    }
}
