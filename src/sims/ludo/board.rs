//! Where the pieces stand and how they move. Sets of squares have a bit for each.

use super::moves::Moves;
use super::track::Track;
use super::{Layout, Move, PIECES, Place, Quirk, Rules, SEATS};
use crate::sims::bits;

#[derive(Clone, Debug)]
pub(crate) struct Board {
    pub(crate) rules: Rules,
    pub(crate) places: [[Place; PIECES]; SEATS],
    track: &'static Track,
    /// When each piece last moved. Only the study's quirks look at it.
    moved_at: [[u32; PIECES]; SEATS],
    clock: u32,
    /// For each seat, the squares with one of its pieces or more.
    occupied: [u64; SEATS],
    /// The same for two pieces or more.
    stacked: [u64; SEATS],
    /// For each seat, the goal slots that have no room.
    full: [u64; SEATS],
}

impl Board {
    pub(super) fn new(rules: Rules) -> Self {
        Self {
            rules,
            places: [[Place::YARD; PIECES]; SEATS],
            track: rules.layout.track(),
            moved_at: [[0; PIECES]; SEATS],
            clock: 0,
            occupied: [0; SEATS],
            stacked: [0; SEATS],
            full: [0; SEATS],
        }
    }

    /// The choices for a roll: one for each piece that can move, but only one for the yard.
    #[inline(always)]
    pub(super) fn moves(&self, seat: usize, roll: u8) -> Moves {
        let wasteful = self.rules.has(Quirk::WastedMoves);
        let offered = |step: Move| (step.to != step.from) | (wasteful & (step.from != Place::YARD));
        self.attempts(seat, roll).filter(offered).with_one_entry()
    }

    /// Makes a move, and returns the one really made: a quirk can hand it to another piece.
    #[inline(always)]
    pub(super) fn play(&mut self, mut step: Move) -> Move {
        if self.rules.has(Quirk::SharedStart) {
            let crowded = self.stacked[step.seat] | of_opponents(&self.occupied, step.seat);
            if let Some((seat, piece)) = self.oldest_on(self.square(step.seat, step.from) & crowded)
            {
                step = self.attempts(seat, step.roll).of(piece);
            }
        }
        let captured = self.captured_square(step);
        if captured != 0 {
            let clears_own = self.rules.has(Quirk::OldestDecides) && step.from != Place::YARD;
            for seat in (0..SEATS).filter(|&seat| seat != step.seat || clears_own) {
                self.send_back(seat, captured);
            }
        }
        if step.to != step.from {
            self.clock += 1;
            self.places[step.seat][step.piece] = step.to;
            self.moved_at[step.seat][step.piece] = self.clock;
            self.index(step.seat);
        }
        step
    }

    pub(super) fn has_won(&self, seat: usize) -> bool {
        let [a, b, c, d] = self.places[seat];
        a.min(b).min(c.min(d)) >= self.rules.layout.finish()
    }

    /// The square on which a move captures, or no square.
    #[inline]
    pub(super) fn captured_square(&self, step: Move) -> u64 {
        let prey = match step.from {
            Place::YARD if self.rules.has(Quirk::SharedStart) => 0,
            Place::YARD => of_opponents(&self.occupied, step.seat),
            _ => self.prey(step.seat),
        };
        self.square(step.seat, step.to) & !self.square(step.seat, step.from) & prey
    }

    /// The squares on which a piece of `seat` captures by landing.
    #[inline]
    pub(super) fn prey(&self, seat: usize) -> u64 {
        let opponents = of_opponents(&self.occupied, seat);
        let shared = opponents & self.occupied[seat];
        if shared == 0 || !self.rules.has(Quirk::OldestDecides) {
            return opponents;
        }
        let is_held =
            |square: &u64| self.oldest_on(*square).is_some_and(|(owner, _)| owner == seat);
        opponents & !bits(shared).map(|square| 1 << square).filter(is_held).sum::<u64>()
    }

    pub(super) fn last_moved(&self, step: Move) -> u32 {
        self.moved_at[step.seat][step.piece]
    }

    /// The square under a piece, or no square if it is off the ring.
    pub(super) fn square(&self, seat: usize, place: Place) -> u64 {
        self.track.square(seat, place)
    }

    /// Where the roll would take each piece.
    #[inline(always)]
    fn attempts(&self, seat: usize, roll: u8) -> Moves {
        let blocks = of_opponents(&self.stacked, seat);
        let may_retreat = self.rules.has(Quirk::WastedMoves);
        let target = |from: Place| {
            let behind = if may_retreat { 0 } else { from.bit() - 1 };
            let stops = self.track.stops(from, roll) & !self.full[seat] & !behind;
            let is_barred = self.track.path(seat, from, roll) & blocks != 0;
            Place::furthest(if is_barred | (stops == 0) { from.bit() } else { stops })
        };
        let [a, b, c, d] = self.places[seat];
        Moves::new(seat, roll, [a, b, c, d], [target(a), target(b), target(c), target(d)])
    }

    /// The seat and piece that have stood longest on a square.
    #[inline]
    fn oldest_on(&self, square: u64) -> Option<(usize, usize)> {
        if square == 0 {
            return None;
        }
        (0..SEATS)
            .filter(|&seat| self.occupied[seat] & square != 0)
            .flat_map(|seat| (0..PIECES).map(move |piece| (seat, piece)))
            .filter(|&(seat, piece)| self.square(seat, self.places[seat][piece]) == square)
            .min_by_key(|&(seat, piece)| self.moved_at[seat][piece])
    }

    fn send_back(&mut self, seat: usize, square: u64) {
        for place in &mut self.places[seat] {
            *place = if self.track.square(seat, *place) == square { Place::YARD } else { *place };
        }
        self.index(seat);
    }

    #[inline]
    fn index(&mut self, seat: usize) {
        let (mut occupied, mut stacked, mut held) = (0, 0, 0);
        for &place in &self.places[seat] {
            let square = self.square(seat, place);
            stacked |= occupied & square;
            occupied |= square;
            held |= place.bit();
        }
        (self.occupied[seat], self.stacked[seat]) = (occupied, stacked);
        if self.rules.layout == Layout::Small {
            self.full[seat] = held & !(Place::GOAL.bit() - 1);
        }
    }
}

fn of_opponents(squares: &[u64; SEATS], seat: usize) -> u64 {
    (1..SEATS).fold(0, |all, after| all | squares[(seat + after) % SEATS])
}

#[cfg(test)]
mod tests {
    use super::*;

    const YARD: Place = Place::YARD;
    const RING: fn(u8) -> Place = Place::ring;
    const GOAL: fn(u8) -> Place = Place::goal;

    /// Seats 0 and 1 stand as given, and the others are in their yards.
    fn board(layout: Layout, quirks: &[Quirk], places: [[Place; PIECES]; 2]) -> Board {
        let mut board = Board::new(Rules::new(layout, quirks));
        board.places[..2].copy_from_slice(&places);
        (0..SEATS).for_each(|seat| board.index(seat));
        board
    }

    fn targets(board: &Board, roll: u8) -> Vec<Place> {
        board.moves(0, roll).iter().map(|step| step.to).collect()
    }

    #[test]
    fn a_classic_block_bars_landing_and_passing_and_home_takes_an_exact_roll() {
        let places = [[RING(10), GOAL(2), YARD, YARD], [RING(0), RING(0), YARD, YARD]];
        let board = board(Layout::Classic, &[], places);
        assert_eq!(targets(&board, 2), [RING(12), GOAL(4)]);
        assert_eq!(targets(&board, 3), [GOAL(5)]);
        assert_eq!(targets(&board, 4), []);
        assert_eq!(targets(&board, 6), [RING(0)]);
    }

    #[test]
    fn only_the_study_moves_a_goal_piece_backwards() {
        let places = [[GOAL(3), RING(39), YARD, YARD], [YARD; PIECES]];
        assert_eq!(targets(&board(Layout::Small, &[], places), 5), [GOAL(2)]);
        assert_eq!(targets(&board(Layout::Small, &[Quirk::WastedMoves], places), 5), [GOAL(2); 2]);
    }

    #[test]
    fn entering_captures_except_in_the_study() {
        for (quirks, fate) in [(&[][..], YARD), (&[Quirk::SharedStart], RING(30))] {
            let mut board = board(Layout::Small, quirks, [[YARD; 4], [RING(30), YARD, YARD, YARD]]);
            board.play(board.moves(0, 6).of(0));
            assert_eq!(board.places[1][0], fate);
        }
    }

    #[test]
    fn the_study_moves_the_oldest_piece_of_a_shared_square() {
        let places = [[YARD; 4], [RING(30), YARD, YARD, YARD]];
        let mut board = board(Layout::Small, &[Quirk::SharedStart], places);
        board.play(board.moves(0, 6).of(0));
        board.play(board.moves(0, 2).of(0));
        assert_eq!([board.places[0][0], board.places[1][0]], [RING(0), RING(32)]);
    }
}
