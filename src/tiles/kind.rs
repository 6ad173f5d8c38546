//! The 34 kinds of tile, without regard to red fives.

use std::fmt;
use std::ops::{Index, IndexMut};

use super::{KindSet, Tile};

/// One of the three numbered suits, or the honours.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Suit {
    /// Characters, `m`.
    Man,
    /// Circles, `p`.
    Pin,
    /// Bamboo, `s`.
    Sou,
    /// Winds and dragons, `z`.
    Honour,
}

impl Suit {
    pub(crate) const ALL: [Self; 4] = [Self::Man, Self::Pin, Self::Sou, Self::Honour];
    pub(crate) const NUMBERED: [Self; 3] = [Self::Man, Self::Pin, Self::Sou];

    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    pub(crate) const fn letter(self) -> char {
        ['m', 'p', 's', 'z'][self.index()]
    }
}

/// A kind of tile. There are four copies of each.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind(u8);

impl Kind {
    pub(crate) const COUNT: usize = 34;
    pub(crate) const NORTH: Self = Self(30);

    /// The kind with this number: 1 to 9, or for honours 1 to 7 in the order east, south, west,
    /// north, white, green, red.
    pub const fn new(suit: Suit, number: u8) -> Option<Self> {
        let highest = if matches!(suit, Suit::Honour) { 7 } else { 9 };
        if number >= 1 && number <= highest {
            Some(Self(suit as u8 * 9 + number - 1))
        } else {
            None
        }
    }

    /// The caller guarantees that `index` is below 34.
    pub(crate) const fn from_index(index: usize) -> Self {
        debug_assert!(index < Self::COUNT);
        Self(index as u8)
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT).map(Self::from_index)
    }

    /// From 0 to 33: characters, circles, bamboo, winds, dragons.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The suit.
    pub const fn suit(self) -> Suit {
        Suit::ALL[(self.0 as usize / 9) % 4]
    }

    /// The number within the suit, from 1.
    pub const fn number(self) -> u8 {
        self.0 % 9 + 1
    }

    pub(crate) const fn is_honour(self) -> bool {
        self.0 >= 27
    }

    /// A terminal or an honour.
    pub(crate) const fn is_orphan(self) -> bool {
        KindSet::ORPHANS.contains(self)
    }

    /// The kind `steps` along in the same numbered suit.
    pub(crate) const fn offset(self, steps: i8) -> Option<Self> {
        if self.is_honour() {
            return None;
        }
        Self::new(self.suit(), self.number().wrapping_add_signed(steps))
    }

    /// The next of its suit, of the winds or of the dragons, going round.
    pub(super) const fn next_in_ring(self) -> Self {
        Self(match self.0 {
            8 | 17 | 26 => self.0 - 8,
            30 => 27,
            33 => 31,
            _ => self.0 + 1,
        })
    }

    /// Steps from the nearest end of the suit: 1 for a terminal, 5 for a five, 0 for an honour.
    pub(crate) fn centrality(self) -> u8 {
        if self.is_honour() { 0 } else { self.number().min(10 - self.number()) }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Tile::from(*self).fmt(f)
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// One value for each kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct ByKind<T>(pub(crate) [T; Kind::COUNT]);

impl<T> ByKind<T> {
    pub(crate) fn from_fn(mut value: impl FnMut(Kind) -> T) -> Self {
        Self(std::array::from_fn(|index| value(Kind::from_index(index))))
    }
}

impl<T: Copy + Default> Default for ByKind<T> {
    fn default() -> Self {
        Self([T::default(); Kind::COUNT])
    }
}

impl ByKind<u8> {
    /// The total count over `kinds`.
    #[inline]
    pub(crate) fn total(&self, kinds: KindSet) -> u8 {
        // Eight counts at a time, with no branch: each bit of the set becomes a mask of a byte.
        const ONES: u64 = 0x0101_0101_0101_0101;
        static MASKS: [u64; 256] = {
            let (mut masks, mut bits) = ([0; 256], 1);
            while bits < 256 {
                masks[bits] = (masks[bits / 2] << 8) | ((bits as u64 & 1) * 0xff);
                bits += 1;
            }
            masks
        };
        let (sets, counts) = (kinds.bits().to_le_bytes(), &self.0);
        let mut sums = u64::from_le_bytes([counts[32], counts[33], 0, 0, 0, 0, 0, 0]);
        sums &= MASKS[usize::from(sets[4])];
        for (&eight, set) in counts.as_chunks().0.iter().zip(sets) {
            sums += u64::from_le_bytes(eight) & MASKS[usize::from(set)];
        }
        (sums.wrapping_mul(ONES) >> 56) as u8
    }
}

impl<T> Index<Kind> for ByKind<T> {
    type Output = T;

    fn index(&self, kind: Kind) -> &T {
        &self.0[kind.index()]
    }
}

impl<T> IndexMut<Kind> for ByKind<T> {
    fn index_mut(&mut self, kind: Kind) -> &mut T {
        &mut self.0[kind.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tiles::literal::kind;

    #[test]
    fn dora_wraps_within_suits_winds_and_dragons() {
        for (indicator, dora) in [("9m", "1m"), ("4p", "5p"), ("4z", "1z"), ("7z", "5z")] {
            assert_eq!(kind(indicator).next_in_ring(), kind(dora));
        }
    }

    #[test]
    fn totals_equal_a_plain_sum() {
        let counts = ByKind::from_fn(|kind| (kind.index() * 7 % 5) as u8);
        for step in 0..5000_u64 {
            let kinds = KindSet::from_bits(step.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 30);
            assert_eq!(counts.total(kinds), kinds.map(|kind| counts[kind]).sum::<u8>(), "{kinds}");
        }
    }

    #[test]
    fn offsets_stay_in_the_suit() {
        assert_eq!(kind("7p").offset(2), Some(kind("9p")));
        assert_eq!(kind("9m").offset(1), None);
        assert_eq!(kind("2s").offset(-3), None);
        assert_eq!(kind("1z").offset(1), None);
    }
}
