//! The endings other than our own win, priced for the table as it is read now.

use crate::model::Reading;
use crate::model::opponent::SIZES;
use crate::search::table::{ByStance, Payoff};

/// How an opponent wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Loss {
    DealIn,
    SelfDraw,
    /// They win off another opponent.
    Bystander,
}

impl Loss {
    pub(crate) const ALL: [Self; 3] = [Self::DealIn, Self::SelfDraw, Self::Bystander];

    /// The place among the endings of such a win by `rival`, who is counted in turn order after us.
    pub(crate) fn ending(self, rival: usize, is_large: bool) -> usize {
        2 * (Self::ALL.len() * rival + self as usize) + usize::from(is_large)
    }

    /// Those of a small one and a large one.
    pub(crate) fn endings(self, rival: usize) -> [usize; 2] {
        [false, true].map(|is_large| self.ending(rival, is_large))
    }
}

/// Each opponent's wins, small and large, and the exhaustive draw without tenpai and with it.
pub(crate) const OTHERS: usize = 3 * Loss::ALL.len() * 2 + 2;

#[derive(Debug, Clone)]
pub(crate) struct Others {
    /// With us silent, and with our stick paid.
    pub(crate) prices: ByStance<[Payoff; OTHERS]>,
    /// Each win's share of those by the same opponent in the same way. Zero once the wall is empty,
    /// and for an empty seat.
    pub(crate) shares: [f32; OTHERS],
    /// Each opponent's place among the judge's inputs and outputs.
    pub(crate) ranks: [usize; 3],
}

impl Others {
    pub(crate) const NOTEN: usize = OTHERS - 2;
    pub(crate) const TENPAI: usize = OTHERS - 1;
    /// The first of [`SIZES`] that is large: a mangan.
    pub(crate) const LARGE: usize = 3;

    pub(super) fn of(reading: &Reading<'_>) -> Self {
        let (mut prices, mut shares) = (ByStance::<[Payoff; OTHERS]>::default(), [0.0; OTHERS]);
        let ByStance { dama, riichi } = &reading.outcomes.endings;
        for (rival, opponent) in reading.opponents.iter().enumerate() {
            for (loss, is_large) in Loss::ALL.into_iter().flat_map(|it| [(it, false), (it, true)]) {
                let (ending, sizes) = (loss.ending(rival, is_large), opponent.later_sizes(loss));
                let half = if is_large { Self::LARGE..SIZES.len() } else { 0..Self::LARGE };
                let share: f32 = sizes[half.clone()].iter().sum();
                for size in half {
                    let chance = sizes[size] / share;
                    prices.dama[ending] += dama.wins[loss as usize][rival][size] * chance;
                    prices.riichi[ending] += riichi.wins[loss as usize][rival][size] * chance;
                }
                shares[ending] = share * f32::from(reading.board.draws_left() > 0);
            }
        }
        // A hand in riichi is never noten.
        let noten = reading.drawn(&dama.noten);
        prices.dama[Self::NOTEN..].copy_from_slice(&[noten, reading.drawn(&dama.tenpai)]);
        prices.riichi[Self::NOTEN..].copy_from_slice(&[noten, reading.drawn(&riichi.tenpai)]);
        let (board, mut ranks) = (reading.board, [0, 1, 2]);
        for (rank, opponent) in reading.by_threat().into_iter().enumerate() {
            ranks[board.players().rival(opponent.signs.seat, board.seat())] = rank;
        }
        Self { prices, shares, ranks }
    }
}
