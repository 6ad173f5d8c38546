//! Sets of kinds, as bit masks.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub};

use super::{Kind, Suit};

/// A set of kinds. It iterates over them in order.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "Array<Tile>"))]
pub struct KindSet(u64);

impl KindSet {
    pub(crate) const EMPTY: Self = Self(0);
    pub(crate) const ALL: Self = Self((1 << 34) - 1);
    pub(crate) const WINDS: Self = Self(0b1111 << 27);
    pub(crate) const DRAGONS: Self = Self(0b111 << 31);
    pub(crate) const HONOURS: Self = Self::of_suit(Suit::Honour);
    pub(crate) const TERMINALS: Self = Self::in_each_suit(0b1_0000_0001);
    pub(crate) const FIVES: Self = Self::in_each_suit(0b1_0000);
    pub(crate) const ORPHANS: Self = Self(Self::TERMINALS.0 | Self::HONOURS.0);

    pub(crate) const fn from_bits(bits: u64) -> Self {
        debug_assert!(bits >> 34 == 0);
        Self(bits)
    }

    pub(crate) const fn bits(self) -> u64 {
        self.0
    }

    pub(crate) const fn of(kind: Kind) -> Self {
        Self(1 << kind.index())
    }

    pub(crate) const fn of_suit(suit: Suit) -> Self {
        Self((0x1ff << (9 * suit.index())) & Self::ALL.0)
    }

    /// The same numbers in all three numbered suits; bit 0 of `numbers` is the 1.
    pub(crate) const fn in_each_suit(numbers: u64) -> Self {
        Self(numbers | numbers << 9 | numbers << 18)
    }

    /// The members in one suit; bit 0 is the 1.
    pub(crate) const fn numbers(self, suit: Suit) -> u64 {
        self.0 >> (9 * suit.index()) & 0x1ff
    }

    /// Whether `kind` is a member.
    pub const fn contains(self, kind: Kind) -> bool {
        self.0 >> kind.index() & 1 != 0
    }

    /// Whether there are no members.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The number of members.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(crate) const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) const fn is_within(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    /// The members and their neighbours in the numbered suits.
    pub(crate) const fn widened(self) -> Self {
        let (below_nine, above_one) = (Self::in_each_suit(0xff).0, Self::in_each_suit(0x1fe).0);
        Self(self.0 | (self.0 & below_nine) << 1 | (self.0 & above_one) >> 1)
    }

    pub(crate) fn insert(&mut self, kind: Kind) {
        *self |= Self::of(kind);
    }
}

impl Iterator for KindSet {
    type Item = Kind;

    fn next(&mut self) -> Option<Kind> {
        let lowest = (self.0 != 0).then(|| Kind::from_index(self.0.trailing_zeros() as usize));
        self.0 &= self.0.wrapping_sub(1);
        lowest
    }
}

impl FromIterator<Kind> for KindSet {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Self {
        kinds.into_iter().fold(Self::EMPTY, |set, kind| set | Self::of(kind))
    }
}

impl BitOr for KindSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for KindSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for KindSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOrAssign for KindSet {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAndAssign for KindSet {
    fn bitand_assign(&mut self, other: Self) {
        self.0 &= other.0;
    }
}

/// Compact notation, such as `147m3z`.
impl fmt::Display for KindSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&super::notation::compact(self.map(Into::into)))
    }
}

/// A list of mjai names.
impl serde::Serialize for KindSet {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.map(super::Tile::from))
    }
}

impl fmt::Debug for KindSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{self}}}")
    }
}
