//! `simple`'s fixed table of the risk against a riichi.

use crate::game::Board;
use crate::tiles::{BySeat, Kind, Seat, Tile};

/// By distance from the end of the suit (1 and 9 first): the chance of a deal-in with no, one
/// and two of its two-sided waits still possible.
const NUMBERS: [[f32; 3]; 5] = [
    [0.018, 0.074, 0.074],
    [0.038, 0.087, 0.087],
    [0.052, 0.097, 0.097],
    [0.025, 0.076, 0.131],
    [0.025, 0.076, 0.131],
];
/// By the copies unseen, ours aside.
const HONOURS: [f32; 4] = [0.0, 0.006, 0.022, 0.045];

/// The mean cost of dealing into a riichi by a non-dealer. The dealer's is half as much again.
const RIICHI_LOSS: f32 = 5400.0;
/// What one more han multiplies that by.
const ONE_MORE_HAN: f32 = 1.45;

/// The risk of letting one tile go.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Risk {
    pub(super) danger: BySeat<f32>,
    /// Danger times loss, summed over the opponents.
    pub(super) cost: f32,
}

impl Risk {
    pub(super) fn of(board: &Board, tile: Tile) -> Self {
        let mut risk = Self::default();
        for seat in board.opponents().filter(|&seat| board.player(seat).in_riichi()) {
            risk.danger[seat] = danger(board, seat, tile.kind());
            risk.cost += risk.danger[seat] * loss(board, seat, tile);
        }
        risk
    }

    pub(super) fn total_danger(&self) -> f32 {
        self.danger.0.iter().sum()
    }
}

fn danger(board: &Board, seat: Seat, kind: Kind) -> f32 {
    let safe = board.player(seat).safe_tiles();
    if safe.contains(kind) {
        return 0.0;
    }
    if board.players().centrality(kind) == 0 {
        return HONOURS[usize::from(board.unseen(kind).min(3))];
    }
    // Suji rules a two-sided wait out by its other end, and a wall by one of its two tiles.
    let is_possible = |way: &i8| {
        let holdable = |steps| kind.offset(steps).is_some_and(|held| board.unseen(held) > 0);
        kind.offset(3 * way).is_some_and(|far| !safe.contains(far))
            && holdable(*way)
            && holdable(2 * way)
    };
    NUMBERS[usize::from(kind.centrality()) - 1][[-1, 1].into_iter().filter(is_possible).count()]
}

fn loss(board: &Board, seat: Seat, tile: Tile) -> f32 {
    let is_dora = board.dora().any(|dora| dora == tile.kind());
    let han = [is_dora, tile.is_red(), board.player(seat).has_ippatsu()];
    let dealer = if seat == board.situation().dealer { 1.5 } else { 1.0 };
    han.into_iter().filter(|&more| more).fold(RIICHI_LOSS * dealer, |loss, _| loss * ONE_MORE_HAN)
}
