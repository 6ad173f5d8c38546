//! Rebuilds the order of turns from each seat's takes and discards.
//!
//! When a seat discards the same tile twice before its caller's next draw, either may be the
//! called one. So this is a search: it tries the call first, and backs out of a dead end.

use super::notation::{Give, Take};
use crate::tiles::{BySeat, MeldKind, Players, Seat, Tile};

/// Real hands take about one step a turn, and the worst known a few hundred in all.
const MAX_STEPS: usize = 20_000;

#[derive(Debug, Default)]
pub(super) struct Moves {
    pub(super) takes: Vec<Take>,
    pub(super) gives: Vec<Give>,
}

/// One seat's take and what it gave up, unless the hand ended first.
#[derive(Debug, Clone, Copy)]
pub(super) struct Turn {
    pub(super) seat: Seat,
    pub(super) take: Take,
    pub(super) give: Option<Give>,
}

impl Turn {
    pub(super) fn discard(&self) -> Option<Tile> {
        match (self.give?, self.take) {
            (Give::Discard { tile: Some(tile), .. }, _)
            | (Give::Discard { .. }, Take::Draw(tile)) => Some(tile),
            _ => None,
        }
    }
}

/// The turns in an order that uses up every list, ending with one by `last` if that is known.
pub(super) fn order(
    moves: &BySeat<Moves>,
    players: Players,
    dealer: Seat,
    last: Option<Seat>,
) -> Option<Vec<Turn>> {
    let total = moves.0.iter().map(|moves| moves.takes.len()).sum();
    let mut search = Search {
        moves,
        players,
        last,
        total,
        taken: BySeat::default(),
        turns: Vec::new(),
        steps: 0,
    };
    (total == 0 || search.may_draw(dealer) && search.play(dealer)).then_some(search.turns)
}

struct Search<'a> {
    moves: &'a BySeat<Moves>,
    players: Players,
    last: Option<Seat>,
    total: usize,
    taken: BySeat<usize>,
    turns: Vec<Turn>,
    steps: usize,
}

impl Search<'_> {
    fn next_take(&self, seat: Seat) -> Option<Take> {
        self.moves[seat].takes.get(self.taken[seat]).copied()
    }

    fn may_draw(&self, seat: Seat) -> bool {
        matches!(self.next_take(seat), Some(Take::Draw(_)))
    }

    /// Plays the next turn of `seat` and all that follow, or leaves things as they were.
    fn play(&mut self, seat: Seat) -> bool {
        self.steps += 1;
        let Some(take) = self.next_take(seat).filter(|_| self.steps < MAX_STEPS) else {
            return false;
        };
        let turn = Turn { seat, take, give: self.moves[seat].gives.get(self.taken[seat]).copied() };
        self.turns.push(turn);
        self.taken[seat] += 1;
        let found = self.follow(turn);
        if !found {
            self.turns.pop();
            self.taken[seat] -= 1;
        }
        found
    }

    fn follow(&mut self, turn: Turn) -> bool {
        let seat = turn.seat;
        if self.turns.len() == self.total {
            return self.last.is_none_or(|last| last == seat);
        }
        let Some(tile) = turn.discard() else {
            let is_replaced = !matches!(turn.give, None | Some(Give::Discard { .. }));
            return is_replaced && self.may_draw(seat) && self.play(seat);
        };
        // A pon or a kan outranks a chi of the same tile.
        for chi in [false, true] {
            for caller in self.players.others(seat) {
                if let Some(Take::Call(meld)) = self.next_take(caller)
                    && (meld.from(), meld.called()) == (Some(seat), Some(tile))
                    && (meld.kind() == MeldKind::Chi) == chi
                    && self.play(caller)
                {
                    return true;
                }
            }
        }
        let next = self.players.next(seat);
        self.may_draw(next) && self.play(next)
    }
}
