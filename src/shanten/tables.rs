//! The tables that `build/` makes, and their layout. All numbers are little-endian.
//!
//! A suit has ten *goals*: zero to four sets, without or with the pair. [`Goals`] holds a nine-bit
//! field for each, which is a distance in some tables and a mask of the suit's kinds in others.

use crate::tiles::{Hand, Suit};

macro_rules! table {
    ($name:expr) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/", $name)).as_chunks().0
    };
}

/// A pattern's row is at the offset of its high kinds plus the rank of its low four.
struct SuitTable {
    offsets: &'static [[u8; 4]],
    ranks: &'static [[u8; 2]],
    rows: &'static [[u8; 8]],
}

static NUMBERS: SuitTable = SuitTable {
    offsets: table!("numbers.offsets"),
    ranks: table!("numbers.ranks"),
    rows: table!("numbers.rows"),
};
static HONOURS: SuitTable = SuitTable {
    offsets: table!("honours.offsets"),
    ranks: table!("honours.ranks"),
    rows: table!("honours.rows"),
};
static MERGES: &[[u8; 256]] = table!("merges");
static CLASSES: &[[u8; 32]] = table!("classes");
static USEFUL: &[[u8; 16]] = table!("useful");
static SPARE: &[[u8; 16]] = table!("spare");

/// Five fields by number of sets, in a word without the pair and a word with it.
pub(super) type Goals = [u64; 2];

#[inline]
fn goals(bytes: &[u8]) -> Goals {
    let words = bytes.as_chunks().0;
    [u64::from_le_bytes(words[0]), u64::from_le_bytes(words[1])]
}

/// What is known of one suit's pattern: 16 bits of [`Tallies`], 8 of class, then 19 each for the
/// places of its useful and spare masks.
#[derive(Clone, Copy)]
pub(super) struct Row(u64);

impl Row {
    #[inline]
    pub(super) fn of(hand: Hand, suit: Suit) -> Self {
        Self::of_pattern(hand.pattern(suit), suit)
    }

    /// For 1m and 9m with nothing between them, which are as the first and last of the honours. The
    /// other five can only stand for a set made from nothing, which any unused kind makes as well.
    #[inline]
    pub(super) fn of_terminals(hand: Hand) -> Self {
        let pattern = hand.pattern(Suit::Man);
        Self::of_pattern(pattern & 7 | pattern >> 24 << 18, Suit::Honour)
    }

    /// A mask of such a row, with 9m back in its place.
    #[inline]
    pub(super) fn as_terminals(mask: u64) -> u64 {
        mask & 1 | (mask & 1 << 6) << 2
    }

    #[inline]
    pub(super) fn of_pattern(pattern: u32, suit: Suit) -> Self {
        let table = if suit == Suit::Honour { &HONOURS } else { &NUMBERS };
        let pattern = pattern as usize;
        let offset = u32::from_le_bytes(table.offsets[pattern >> 12]) as usize;
        let rank = usize::from(u16::from_le_bytes(table.ranks[pattern & 0o7777]));
        Self(u64::from_le_bytes(table.rows[offset + rank]))
    }

    #[inline]
    pub(super) fn class(self) -> Class {
        Class((self.0 >> 16) as u8)
    }

    /// For each goal, the kinds whose draw brings it nearer.
    #[inline]
    pub(super) fn useful(self) -> Goals {
        goals(&USEFUL[(self.0 >> 24) as usize & 0x7ffff])
    }

    /// For each goal, the kinds whose loss leaves it as near.
    #[inline]
    pub(super) fn spare(self) -> Goals {
        goals(&SPARE[(self.0 >> 43) as usize])
    }
}

/// The counts that decide seven pairs and thirteen orphans, four bits each.
#[derive(Clone, Copy)]
pub(super) struct Tallies(u16);

impl Tallies {
    #[inline]
    pub(super) fn of(rows: [Row; 4]) -> Self {
        Self(rows.iter().map(|row| row.0 as u16).sum())
    }

    pub(super) fn kinds(self) -> i8 {
        (self.0 & 15) as i8
    }

    pub(super) fn pairs(self) -> i8 {
        (self.0 >> 4 & 15) as i8
    }

    pub(super) fn orphan_kinds(self) -> i8 {
        (self.0 >> 8 & 15) as i8
    }

    pub(super) fn has_orphan_pair(self) -> bool {
        self.0 >> 12 != 0
    }
}

/// Stands for the ten distances of one or more suits.
#[derive(Clone, Copy)]
pub(super) struct Class(u8);

impl Class {
    #[inline]
    pub(super) fn merge(self, other: Self) -> Self {
        Self(MERGES[usize::from(self.0)][usize::from(other.0)])
    }

    #[inline]
    pub(super) fn distances(self) -> Goals {
        goals(&CLASSES[usize::from(self.0)][..16])
    }

    /// The shanten to this many sets and a pair.
    #[inline]
    pub(super) fn shanten(self, sets: usize) -> i8 {
        (self.distances()[1] >> (9 * sets) & 15) as i8 - 1
    }

    /// The distances with four sets in the lowest field and none in the highest.
    #[inline]
    pub(super) fn reversed_distances(self) -> Goals {
        goals(&CLASSES[usize::from(self.0)][16..])
    }
}
