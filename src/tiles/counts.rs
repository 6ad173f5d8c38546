//! Copies of every kind, packed so that all kinds are worked on at once.

use std::ops::{Add, Sub};

use wide::u32x4;

use super::hand::{self, count_in, suit_totals};
use super::{ByKind, Hand, Kind, Players, Suit};

/// The lowest bit of each count.
const ONES: u32x4 = u32x4::from_array([hand::ONES; 4]);

/// Up to four of each kind: a word for each suit, with three bits for each number.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Counts(u32x4);

impl Counts {
    #[inline(always)]
    pub(crate) fn of(hand: Hand) -> Self {
        let [man, pin, sou, honours] = Suit::ALL;
        Self(u32x4::from_array([
            hand.pattern(man),
            hand.pattern(pin),
            hand.pattern(sou),
            hand.pattern(honours),
        ]))
    }

    #[inline(always)]
    pub(crate) fn from_each(copies: &ByKind<u8>) -> Self {
        let mut words = [0; 4];
        for (word, suit) in words.iter_mut().zip(copies.0.chunks(9)) {
            *word = suit.iter().rev().fold(0, |word, &copies| word << 3 | u32::from(copies));
        }
        Self(u32x4::from_array(words))
    }

    /// One tile alone.
    #[inline]
    pub(crate) fn one(kind: Kind) -> Self {
        Self::of(Hand::default().with(kind.into()))
    }

    #[inline]
    pub(crate) fn get(&self, kind: Kind) -> u8 {
        count_in(self.0.as_array(), kind)
    }

    /// The lowest bit of each count that is at least one, two, three and four.
    #[inline(always)]
    fn thresholds(self) -> [u32x4; 4] {
        let (ones, twos, fours) = (self.0 & ONES, self.0 >> 1_u32 & ONES, self.0 >> 2_u32 & ONES);
        [ones | twos | fours, twos | fours, ones & twos | fours, fours]
    }

    /// The greater count of each kind.
    #[inline(always)]
    pub(crate) fn max(self, other: Self) -> Self {
        let (ours, theirs) = (self.thresholds(), other.thresholds());
        Self(
            (ours[0] | theirs[0])
                + (ours[1] | theirs[1])
                + (ours[2] | theirs[2])
                + (ours[3] | theirs[3]),
        )
    }

    /// Each count, moved to the kind that its own indicates as dora.
    #[inline(always)]
    pub(crate) fn by_dora(self, players: Players) -> Self {
        // Most move up a place. A nine, north and the red dragon go back to the start of their ring.
        let part = |moved: u32x4, numbers: u32, honours: u32| {
            moved & u32x4::from_array([numbers, numbers, numbers, honours])
        };
        let moved = Self(
            part(self.0 << 3_u32, 0o777_777_770, 0o7_707_770)
                | part(self.0 >> 24_u32, 0o7, 0)
                | part(self.0 >> 9_u32, 0, 0o7)
                | part(self.0 >> 6_u32, 0, 0o70_000),
        );
        match players {
            Players::Four => moved,
            // What has moved from 1m to 2m goes on to 9m.
            Players::Three => {
                let at_two = moved.0 & u32x4::from_array([0o70, 0, 0, 0]);
                Self(moved.0 - at_two + (at_two << 21_u32))
            }
        }
    }

    /// The total of our counts over the kinds of which `classes` has none, one, two, three and four.
    #[inline(always)]
    pub(crate) fn totals_by(self, classes: Self) -> [u8; 5] {
        let over = |flags: u32x4| suit_totals(self.0 & ((flags << 3_u32) - flags));
        let [one, two, three, four] = classes.thresholds();
        let bytes = over(one) | over(two) << 8_u32 | over(three) << 16_u32 | over(four) << 24_u32;
        let [one, two, three, four] = bytes.to_array().into_iter().sum::<u32>().to_le_bytes();
        let all = suit_totals(self.0).to_array().into_iter().sum::<u32>() as u8;
        [all - one, one - two, two - three, three - four, four]
    }
}

impl Add for Counts {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Counts {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::stats::generator;

    #[test]
    fn all_kinds_at_once_equal_a_kind_at_a_time() {
        let mut random = generator(1, 0);
        for players in Players::ALL.repeat(500) {
            let most = |kind| 4 * u8::from(players.kinds().contains(kind));
            let [a, b] = [(); 2].map(|()| ByKind::from_fn(|it| random.random_range(0..=most(it))));
            let (packed_a, packed_b) = (Counts::from_each(&a), Counts::from_each(&b));
            let greater = ByKind::from_fn(|kind| a[kind].max(b[kind]));
            assert_eq!(packed_a.max(packed_b), Counts::from_each(&greater));
            let mut totals = [0; 5];
            for kind in Kind::all() {
                assert_eq!(packed_a.get(kind), a[kind]);
                totals[usize::from(b[players.dora(kind)])] += a[kind];
            }
            assert_eq!(packed_a.by_dora(players).totals_by(packed_b), totals);
        }
    }
}
