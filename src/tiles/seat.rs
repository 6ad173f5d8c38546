//! Seats and winds.

use std::fmt;
use std::ops::{Index, IndexMut};

use super::Kind;

/// A seat, 0 to 3 as in mjai. Seat 0 deals first, and play passes to the next higher seat.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "number"))]
pub struct Seat(u8);

impl Seat {
    /// The four seats in turn order.
    pub const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    /// The seat with this number, if it is below 4.
    pub const fn new(index: usize) -> Option<Self> {
        if index < 4 { Some(Self::ALL[index]) } else { None }
    }

    /// The seat's number.
    pub const fn index(self) -> usize {
        // The mask lets the compiler drop bounds checks.
        (self.0 & 3) as usize
    }

    /// Among four, the seat that plays `turns` turns later: 1 is to the right, 2 across and 3 to the left.
    pub const fn after(self, turns: usize) -> Self {
        Self::ALL[(self.index() + turns % 4) % 4]
    }

    /// Among four, how many turns after `other` this seat plays, 0 to 3.
    pub(crate) const fn turns_after(self, other: Self) -> usize {
        (self.index() + 4 - other.index()) % 4
    }

    /// The other three seats in turn order.
    pub const fn others(self) -> [Self; 3] {
        [self.after(1), self.after(2), self.after(3)]
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// One value for each seat. In a game of three, the last belongs to nobody.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BySeat<T>(pub [T; 4]);

impl<T> BySeat<T> {
    /// A value for each seat, unless one of them has none.
    pub(crate) fn try_from_fn(value: impl FnMut(Seat) -> Option<T>) -> Option<Self> {
        let [a, b, c, d] = Seat::ALL.map(value);
        Some(Self([a?, b?, c?, d?]))
    }

    /// Calls `value` for each seat in order.
    pub fn from_fn(value: impl FnMut(Seat) -> T) -> Self {
        Self(Seat::ALL.map(value))
    }

    /// Each seat with its value.
    pub fn iter(&self) -> impl Iterator<Item = (Seat, &T)> {
        Seat::ALL.into_iter().zip(&self.0)
    }
}

impl<T> Index<Seat> for BySeat<T> {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self.0[seat.index()]
    }
}

impl<T> IndexMut<Seat> for BySeat<T> {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self.0[seat.index()]
    }
}

/// A seat as seen from ours, in turn order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Who {
    /// Our own.
    #[serde(rename = "self")]
    Own,
    /// The one that plays after us (shimocha).
    Right,
    /// The one opposite (toimen).
    Across,
    /// The one that plays before us, and whose discards we may chi (kamicha).
    Left,
}

impl Who {
    pub(crate) const ALL: [Self; 4] = [Self::Own, Self::Right, Self::Across, Self::Left];
    /// As they sit, which is how tables list them.
    pub(crate) const OPPONENTS: [Self; 3] = [Self::Left, Self::Across, Self::Right];

    /// How `seat` looks from `ours` among four. [`Players::who`](super::Players::who) is for any game.
    pub fn of(seat: Seat, ours: Seat) -> Self {
        Self::ALL[seat.turns_after(ours)]
    }

    /// The seat that this is for a player in `ours`, among four.
    pub fn seat(self, ours: Seat) -> Seat {
        ours.after(self as usize)
    }
}

/// `self`, `right`, `across` or `left`.
impl fmt::Display for Who {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["self", "right", "across", "left"][*self as usize])
    }
}

/// The wind of a round or of a seat. The dealer is east.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Wind {
    #[default]
    East,
    South,
    West,
    North,
}

impl Wind {
    pub(crate) const ALL: [Self; 4] = [Self::East, Self::South, Self::West, Self::North];

    /// The wind's tile.
    pub const fn kind(self) -> Kind {
        Kind::from_index(27 + self as usize)
    }

    pub(crate) fn from_kind(kind: Kind) -> Option<Self> {
        Self::ALL.into_iter().find(|wind| wind.kind() == kind)
    }
}

impl fmt::Display for Wind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["East", "South", "West", "North"][*self as usize])
    }
}
