//! The moves that a roll offers.

use rand::RngExt;

use super::{PIECES, Place};
use crate::sims::bits;
use crate::stats::Generator;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    pub(crate) seat: usize,
    pub(super) piece: usize,
    pub(super) roll: u8,
    pub(crate) from: Place,
    /// The same as `from` if the piece cannot use the roll.
    pub(crate) to: Place,
}

/// A set of moves for one roll, at most one for each piece.
#[derive(Clone, Copy, Debug)]
pub(super) struct Moves {
    pub(super) seat: usize,
    pub(super) roll: u8,
    from: [Place; PIECES],
    to: [Place; PIECES],
    /// A bit for each piece whose move is in the set.
    pieces: u8,
}

impl Moves {
    pub(super) fn new(seat: usize, roll: u8, from: [Place; PIECES], to: [Place; PIECES]) -> Self {
        Self { seat, roll, from, to, pieces: (1 << PIECES) - 1 }
    }

    pub(super) fn of(&self, piece: usize) -> Move {
        Move { seat: self.seat, piece, roll: self.roll, from: self.from[piece], to: self.to[piece] }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.pieces == 0
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Move> {
        bits(self.pieces.into()).map(|piece| self.of(piece))
    }

    /// Asks about all four pieces, which is quicker than branching on who is in the set.
    pub(super) fn filter(self, keep: impl Fn(Move) -> bool) -> Self {
        let kept = (0..PIECES).fold(0, |set, piece| set | u8::from(keep(self.of(piece))) << piece);
        Self { pieces: self.pieces & kept, ..self }
    }

    /// These moves, or the others of the same roll if there are none.
    pub(super) fn or(self, other: Self) -> Self {
        Self { pieces: if self.is_empty() { other.pieces } else { self.pieces }, ..self }
    }

    /// Pieces in the yard are alike, so this keeps only the first of their moves.
    pub(super) fn with_one_entry(self) -> Self {
        let entries = self.filter(|step| step.from == Place::YARD).pieces;
        Self { pieces: self.pieces & !(entries & entries.wrapping_sub(1)), ..self }
    }

    /// One move of a set that is not empty, each as likely as the next.
    #[inline(always)]
    pub(super) fn pick(&self, rng: &mut Generator) -> Move {
        // Twelve divides evenly among one, two, three or four moves.
        const PICKS: [[u8; 12]; 1 << PIECES] = {
            let mut picks = [[0; 12]; 1 << PIECES];
            let mut entry = 12;
            while entry < 12 << PIECES {
                let (set, draw) = (entry / 12, entry % 12);
                let mut piece = if draw == 0 { 0 } else { picks[set][draw - 1] as usize + 1 };
                while set & 1 << (piece % PIECES) == 0 {
                    piece += 1;
                }
                picks[set][draw] = (piece % PIECES) as u8;
                entry += 1;
            }
            picks
        };
        self.of(PICKS[usize::from(self.pieces)][rng.random_range(0..12_u32) as usize].into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::{ChiSquare, generator};

    #[test]
    fn every_set_is_picked_from_evenly() {
        let mut rng = generator(0, 0);
        for pieces in 1..1 << PIECES {
            let moves = Moves { pieces, ..Moves::new(0, 1, [Place::YARD; 4], [Place::YARD; 4]) };
            let mut picked = [0; PIECES];
            (0..6000).for_each(|_| picked[moves.pick(&mut rng).piece] += 1);
            let counts: Vec<u64> = moves.iter().map(|step| picked[step.piece]).collect();
            assert_eq!(counts.iter().sum::<u64>(), 6000);
            assert!(counts.len() == 1 || ChiSquare::against_equal_shares(&counts).p.value() > 1e-4);
        }
    }
}
