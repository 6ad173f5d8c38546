//! The shape of the two boards, laid out in tables so that moving takes no branches.

use std::array::from_fn;
use std::sync::LazyLock;

use super::{SEATS, SIX};

const PLACES: usize = 64;
const ROLLS: usize = SIX as usize + 1;

/// How far a piece has come, from its owner's side. Further is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place(u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Zone {
    Yard,
    /// On the shared ring, this many steps from the owner's start square.
    Ring(u8),
    /// In this slot of the owner's goal.
    Goal(u8),
}

impl Place {
    pub(crate) const YARD: Self = Self(0);
    pub(super) const START: Self = Self(1);
    pub(super) const GOAL: Self = Self(56);

    pub(super) fn ring(steps: u8) -> Self {
        Self(Self::START.0 + steps)
    }

    pub(super) fn goal(slot: u8) -> Self {
        Self(Self::GOAL.0 + slot)
    }

    pub(crate) fn zone(self) -> Zone {
        match self {
            Self::YARD => Zone::Yard,
            _ if self < Self::GOAL => Zone::Ring(self.0 - Self::START.0),
            _ => Zone::Goal(self.0 - Self::GOAL.0),
        }
    }

    /// This place in a set of places.
    pub(super) fn bit(self) -> u64 {
        1 << self.0
    }

    /// The furthest of a set of places that is not empty.
    pub(super) fn furthest(places: u64) -> Self {
        Self((places | 1).ilog2() as u8)
    }

    fn index(self) -> usize {
        usize::from(self.0) % PLACES
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// The study's: 40 squares, then four goal slots that hold a piece each and may be overshot.
    Small,
    /// 52 squares with blocks, then a private column and a home that takes an exact roll.
    Classic,
}

impl Layout {
    pub(super) fn squares(self) -> u8 {
        match self {
            Self::Small => 40,
            Self::Classic => 52,
        }
    }

    /// The steps from a piece's start square to the first slot of its goal.
    pub(super) fn lap(self) -> u8 {
        match self {
            Self::Small => 40,
            Self::Classic => 51,
        }
    }

    /// A player wins with every piece at least this far.
    pub(super) fn finish(self) -> Place {
        match self {
            Self::Small => Place::GOAL,
            Self::Classic => Place::goal(5),
        }
    }

    /// The square that lies `steps` after the start square of `seat`.
    pub(crate) fn square(self, seat: usize, steps: u8) -> u8 {
        (self.squares() / SEATS as u8 * seat as u8 + steps) % self.squares()
    }

    pub(super) fn track(self) -> &'static Track {
        static TRACKS: LazyLock<[Track; 2]> =
            LazyLock::new(|| [Layout::Small, Layout::Classic].map(Track::new));
        &TRACKS[self as usize]
    }

    fn stops(self, from: Place, roll: u8) -> u64 {
        let slot = match from.zone() {
            Zone::Yard if roll == SIX => return Place::START.bit(),
            Zone::Yard => return 0,
            Zone::Ring(steps) if steps + roll < self.lap() => {
                return Place::ring(steps + roll).bit();
            }
            Zone::Ring(steps) => steps + roll - self.lap(),
            Zone::Goal(slot) => slot + roll,
        };
        match self {
            Self::Small => (0..=slot.min(3)).map(|slot| Place::goal(slot).bit()).sum(),
            Self::Classic if Place::goal(slot) <= self.finish() => Place::goal(slot).bit(),
            Self::Classic => 0,
        }
    }

    fn path(self, seat: usize, from: Place, roll: u8) -> u64 {
        let steps = match (self, from.zone()) {
            (Self::Small, _) | (_, Zone::Goal(_)) => 0..0,
            (Self::Classic, Zone::Yard) => 0..1,
            (Self::Classic, Zone::Ring(steps)) => steps + 1..(steps + roll + 1).min(self.lap()),
        };
        steps.map(|steps| 1 << self.square(seat, steps)).sum()
    }
}

/// Squares and places come as sets, a bit for each.
#[derive(Debug)]
pub(super) struct Track {
    squares: [[u64; PLACES]; SEATS],
    stops: [[u64; PLACES]; ROLLS],
    paths: [[[u64; PLACES]; ROLLS]; SEATS],
}

impl Track {
    fn new(layout: Layout) -> Self {
        let by_place = |entry: &dyn Fn(Place) -> u64| from_fn(|place| entry(Place(place as u8)));
        let square = |seat, place: Place| match place.zone() {
            Zone::Ring(steps) => 1 << layout.square(seat, steps),
            Zone::Yard | Zone::Goal(_) => 0,
        };
        Self {
            squares: from_fn(|seat| by_place(&|place| square(seat, place))),
            stops: from_fn(|roll| by_place(&|from| layout.stops(from, roll as u8))),
            paths: from_fn(|seat| {
                from_fn(|roll| by_place(&|from| layout.path(seat, from, roll as u8)))
            }),
        }
    }

    /// The square under a piece, or no square if it is off the ring.
    pub(super) fn square(&self, seat: usize, place: Place) -> u64 {
        self.squares[seat][place.index()]
    }

    /// The places where a roll can leave a piece. It takes the furthest that is free.
    pub(super) fn stops(&self, from: Place, roll: u8) -> u64 {
        self.stops[usize::from(roll)][from.index()]
    }

    /// The squares on which a block would bar a move.
    pub(super) fn path(&self, seat: usize, from: Place, roll: u8) -> u64 {
        self.paths[seat][usize::from(roll)][from.index()]
    }
}
