//! The ways to read a complete hand as four sets and a pair.

use arrayvec::ArrayVec;

use crate::tiles::{Counts, Hand, Kind, KindSet, Meld, MeldKind, Suit};

/// A player's melds, reduced to what scoring needs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Exposed {
    /// The lowest kind of each run.
    runs: KindSet,
    pub(crate) kinds: KindSet,
    pub(crate) counts: Counts,
    /// Triplets and kans, open or closed.
    pub(crate) triplets: KindSet,
    pub(super) kans: KindSet,
    pub(super) closed_kans: KindSet,
    pub(crate) red_fives: u8,
    /// The norths set aside. They are in no set, and in none of the counts above.
    pub(crate) norths: u8,
    pub(crate) is_open: bool,
}

impl Exposed {
    pub(crate) fn of(melds: &[Meld]) -> Self {
        melds.iter().fold(Self::default(), Self::with)
    }

    pub(crate) fn with(mut self, meld: &Meld) -> Self {
        let lowest = meld.lowest();
        if meld.kind() != MeldKind::Chi {
            self.triplets.insert(lowest);
        } else {
            self.runs.insert(lowest);
        }
        if meld.is_kan() {
            self.kans.insert(lowest);
        }
        if !meld.is_open() {
            self.closed_kans.insert(lowest);
        }
        self.kinds |= meld.tiles().iter().map(|tile| tile.kind()).collect();
        self.counts =
            meld.tiles().iter().fold(self.counts, |all, tile| all + Counts::one(tile.kind()));
        self.red_fives += meld.red_count();
        self.is_open |= meld.is_open();
        self
    }

    pub(crate) fn with_norths(self, norths: u8) -> Self {
        Self { norths, ..self }
    }

    /// How many tiles of `kind` lie on the table, for the dora that they are.
    #[inline]
    pub(crate) fn shown(&self, kind: Kind) -> u8 {
        self.count(kind) + if kind == Kind::NORTH { self.norths } else { 0 }
    }

    /// The lowest kinds of the runs.
    #[inline]
    pub(crate) fn runs(&self) -> KindSet {
        self.runs
    }

    /// How many tiles of `kind` lie in the melds.
    #[inline]
    pub(crate) fn count(&self, kind: Kind) -> u8 {
        self.counts.get(kind)
    }
}

/// One reading of the concealed tiles. Runs are named by their lowest kind.
#[derive(Debug, Clone, Copy)]
pub(super) struct Shape {
    pub(super) pair: Kind,
    pub(super) triplets: KindSet,
    pub(super) runs: KindSet,
    /// Pairs of identical runs.
    pub(super) twin_runs: u8,
}

/// The sets of one suit, as masks of numbers.
#[derive(Clone, Copy, Default)]
struct Sets {
    triplets: u64,
    single_runs: u64,
    double_runs: u64,
}

impl Sets {
    /// Splits three-bit counts into sets, taking a triplet wherever one fits.
    #[inline(always)]
    fn split(mut pattern: u32, suit: Suit) -> Option<Self> {
        let mut sets = Self::default();
        while pattern != 0 {
            let number = pattern.trailing_zeros() / 3;
            let from_here = pattern >> (3 * number);
            let count = from_here & 7;
            let runs = if count >= 3 { count - 3 } else { count };
            let fits = runs <= (from_here >> 3 & 7) && runs <= (from_here >> 6 & 7);
            if !fits || (runs > 0 && suit == Suit::Honour) {
                return None;
            }
            pattern -= (count + runs * 0o110) << (3 * number);
            let bit = 9 * suit.index() as u32 + number;
            sets.triplets |= u64::from(count >= 3) << bit;
            sets.single_runs |= u64::from(runs & 1) << bit;
            sets.double_runs |= u64::from(runs >> 1) << bit;
        }
        Some(sets)
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self {
            triplets: self.triplets | other.triplets,
            single_runs: self.single_runs | other.single_runs,
            double_runs: self.double_runs | other.double_runs,
        }
    }

    /// Adds this reading, and those that take three triplets in a row as three identical runs.
    #[inline(always)]
    fn add_readings(self, pair: Kind, shapes: &mut Shapes) {
        let triplets = KindSet::from_bits(self.triplets);
        let runs = KindSet::from_bits(self.single_runs | self.double_runs);
        let doubles = self.double_runs;
        let twin_runs = u8::from(doubles != 0) + u8::from(doubles & doubles.wrapping_sub(1) != 0);
        shapes.push(Shape { pair, triplets, runs, twin_runs });

        let in_a_row = self.triplets & self.triplets >> 1 & self.triplets >> 2;
        for start in KindSet::from_bits(in_a_row) & KindSet::in_each_suit(0x7f) {
            shapes.push(Shape {
                pair,
                triplets: triplets - KindSet::from_bits(0b111 << start.index()),
                runs: runs | KindSet::of(start),
                twin_runs: 1 + u8::from(runs.contains(start)),
            });
        }
    }
}

/// Three places for the pair, and three readings for each, is more than any hand has.
pub(super) type Shapes = ArrayVec<Shape, 9>;

/// Adds every reading of a hand, winning tile included, as sets and a pair.
#[inline(always)]
pub(super) fn add_shapes(hand: Hand, shapes: &mut Shapes) {
    let Some(pair_suit) = Suit::ALL.into_iter().find(|&suit| hand.suit_len(suit) % 3 == 2) else {
        return;
    };
    let mut rest = Sets::default();
    for suit in Suit::ALL {
        match Sets::split(if suit == pair_suit { 0 } else { hand.pattern(suit) }, suit) {
            Some(sets) => rest = rest.and(sets),
            None => return,
        }
    }
    let pattern = hand.pattern(pair_suit);
    let mut pairs = (pattern >> 1 | pattern >> 2) & 0o111_111_111;
    while pairs != 0 {
        let shift = pairs.trailing_zeros();
        pairs &= pairs - 1;
        if let Some(sets) = Sets::split(pattern - (2 << shift), pair_suit) {
            let pair = Kind::from_index(9 * pair_suit.index() + shift as usize / 3);
            rest.and(sets).add_readings(pair, shapes);
        }
    }
}

/// Whether a fifth copy of some kind would complete `hand`, which some hosts count as tenpai.
pub(crate) fn completes_with_fifth_copy(hand: Hand) -> bool {
    hand.quads().any(|kind| {
        let mut shapes = Shapes::new();
        add_shapes(hand.with(kind.into()), &mut shapes);
        !shapes.is_empty()
    })
}
