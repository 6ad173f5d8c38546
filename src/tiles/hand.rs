//! The concealed tiles of one player, packed for use as a key.

use std::fmt;
use std::str::FromStr;

use wide::u32x4;

use super::{Kind, KindSet, NotationError, Suit, Tile, notation};

/// Up to 14 concealed tiles, with at most four of a kind and one red five a suit. Only a game with
/// four red fives can put a second red five of circles in it.
///
/// ```
/// let hand: oshihiki::Hand = "123m406p789s1122z".parse()?;
/// assert_eq!(hand.len(), 13);
/// assert!(hand.contains("5pr".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
// One word a suit: three bits of count for each number, the red flag in bit 27 and the suit's
// size above it.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Hand([u32; 4]);

const COUNTS: u32 = RED - 1;
const RED: u32 = 1 << 27;
/// The word whose `RED` stands for a second red five of circles, since honours are never red.
const SPARE: usize = Suit::Honour.index();
const PIN: usize = Suit::Pin.index();
const SIZE_SHIFT: u32 = 28;
/// The lowest bit of each count.
pub(super) const ONES: u32 = 0o111_111_111;
/// Every third count.
const THIRDS: u32 = 0o007_007_007;

/// What each tile adds to each word, the red one of a kind first. Adding whole rows keeps hands in
/// vector registers, where changing one word in memory would stall the next read of all four.
static STEPS: [[u32; 4]; SECOND_RED_ROW + 1] = {
    let (mut steps, mut index) = ([[0; 4]; _], 0);
    while index < Kind::COUNT {
        let plain = 1 << (index % 9 * 3) | 1 << SIZE_SHIFT;
        (steps[2 * index][index / 9], steps[2 * index + 1][index / 9]) = (plain | RED, plain);
        index += 1;
    }
    steps[SECOND_RED_ROW] = steps[2 * Tile::RED_PIN.kind().index() + 1];
    steps[SECOND_RED_ROW][SPARE] = RED;
    steps
};
const SECOND_RED_ROW: usize = 2 * Kind::COUNT;

/// The bit at which each kind's count starts, which is quicker to look up than to divide for.
const PLACES: [u8; 64] = {
    let (mut places, mut index) = ([0; 64], 0);
    while index < Kind::COUNT {
        places[index] = (index / 9 * 32 + index % 9 * 3) as u8;
        index += 1;
    }
    places
};

/// Why tiles cannot form, join or leave a hand.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HandError {
    /// There are only four of each kind.
    #[error("a fifth copy of {0}")]
    FifthCopy(Kind),
    /// There is only one red five in each suit.
    #[error("a second {0}")]
    SecondRed(Tile),
    /// A hand holds at most 14 tiles.
    #[error("more than 14 tiles")]
    TooMany,
    /// The tile is not in the hand.
    #[error("{0} is not in the hand")]
    NotHeld(Tile),
    /// The tile is one of 2m to 8m, in a game of three.
    #[error("{0}, which a three-player game does not have")]
    NotInPlay(Tile),
}

impl Hand {
    /// A hand of these tiles.
    ///
    /// # Errors
    /// If they could not all be in one hand.
    pub fn from_tiles(tiles: impl IntoIterator<Item = Tile>) -> Result<Self, HandError> {
        tiles.into_iter().try_fold(Self::default(), Self::try_with)
    }

    /// The hand with `tile` added.
    ///
    /// # Errors
    /// If the tile does not fit.
    pub fn try_with(self, tile: Tile) -> Result<Self, HandError> {
        if self.count(tile.kind()) == 4 {
            Err(HandError::FifthCopy(tile.kind()))
        } else if tile.is_red() && self.contains(tile) {
            Err(HandError::SecondRed(tile))
        } else if self.len() == 14 {
            Err(HandError::TooMany)
        } else {
            Ok(self.with(tile))
        }
    }

    /// The hand with `tile` taken out.
    ///
    /// # Errors
    /// If the tile is not held. A red five and a plain one do not stand in for each other.
    pub fn try_without(self, tile: Tile) -> Result<Self, HandError> {
        if self.contains(tile) { Ok(self.without(tile)) } else { Err(HandError::NotHeld(tile)) }
    }

    /// The caller guarantees that the tile fits.
    #[inline]
    pub(crate) fn with(self, tile: Tile) -> Self {
        let is_second_red = tile == Tile::RED_PIN && self.0[PIN] & RED != 0;
        Self((u32x4::from_array(self.0) + Self::step(tile, is_second_red)).to_array())
    }

    /// The caller guarantees that the tile is held.
    #[inline]
    pub(crate) fn without(self, tile: Tile) -> Self {
        debug_assert!(self.contains(tile), "{tile} is not in {self}");
        let is_second_red = tile == Tile::RED_PIN && self.has_second_red();
        Self((u32x4::from_array(self.0) - Self::step(tile, is_second_red)).to_array())
    }

    #[inline]
    fn has_second_red(&self) -> bool {
        self.0[SPARE] & RED != 0
    }

    /// As [`Self::try_with`], but from a set that may have four red fives.
    pub(crate) fn try_with_four_reds(self, tile: Tile) -> Result<Self, HandError> {
        match self.try_with(tile) {
            Err(HandError::SecondRed(Tile::RED_PIN)) if !self.has_second_red() => {
                self.try_with(tile.kind().into()).map(|_| self.with(tile))
            }
            other => other,
        }
    }

    /// Tiles that a host or a log shows. Whether the rules have so many red fives is for a board.
    pub(crate) fn shown(tiles: impl IntoIterator<Item = Tile>) -> Result<Self, HandError> {
        tiles.into_iter().try_fold(Self::default(), Self::try_with_four_reds)
    }

    #[inline]
    fn step(tile: Tile, is_second_red: bool) -> u32x4 {
        let row = 2 * tile.kind().index() + usize::from(!tile.is_red());
        u32x4::from_array(STEPS[if is_second_red { SECOND_RED_ROW } else { row }])
    }

    /// The tiles of these kinds alone.
    #[inline(always)]
    pub(crate) fn only(self, kinds: KindSet) -> Self {
        let (words, ones) = (u32x4::from_array(self.0), one_of_each(kinds));
        let red = |suit| (kinds.numbers(suit) >> 4 & 1) as u32 * RED;
        let reds = [red(Suit::Man), red(Suit::Pin), red(Suit::Sou), red(Suit::Pin)];
        Self::sized(words & (((ones << 3_u32) - ones) | u32x4::from_array(reds)))
    }

    /// The tiles left without one of each of `kinds`, which must be held. Red fives turn plain.
    #[inline(always)]
    pub(crate) fn plain_without(self, kinds: KindSet) -> Self {
        Self::sized((u32x4::from_array(self.0) & u32x4::splat(COUNTS)) - one_of_each(kinds))
    }

    /// From words that lack their sizes.
    #[inline(always)]
    fn sized(words: u32x4) -> Self {
        Self((words | suit_totals(words) << SIZE_SHIFT).to_array())
    }

    /// The number of tiles.
    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word >> SIZE_SHIFT).sum::<u32>() as usize
    }

    /// Whether there are no tiles.
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// How many tiles of `kind` are held, red or plain.
    #[inline]
    pub fn count(&self, kind: Kind) -> u8 {
        count_in(&self.0, kind)
    }

    /// How many of exactly this tile are held.
    #[inline]
    pub(crate) fn copies(&self, tile: Tile) -> u8 {
        let count = self.count(tile.kind());
        // This is nearly always so, where a test for a five would be mispredicted.
        if !self.has_red(tile.kind()) {
            return if tile.is_red() { 0 } else { count };
        }
        let reds = 1 + u8::from(tile.kind() == Tile::RED_PIN.kind() && self.has_second_red());
        if tile.is_red() { reds } else { count - reds }
    }

    /// Whether exactly this tile is held.
    #[inline]
    pub fn contains(&self, tile: Tile) -> bool {
        self.copies(tile) > 0
    }

    /// Whether the red tile of `kind` is held.
    #[inline]
    pub(crate) fn has_red(&self, kind: Kind) -> bool {
        self.red_fives().contains(kind)
    }

    /// The fives that are held red.
    #[inline]
    pub(crate) fn red_fives(&self) -> KindSet {
        let red = |suit: usize| u64::from(self.0[suit] & RED != 0) << (9 * suit + 4);
        KindSet::from_bits(red(0) | red(PIN) | red(2))
    }

    #[inline]
    pub(crate) fn red_count(self) -> u8 {
        self.0.iter().map(|word| u8::from(word & RED != 0)).sum()
    }

    /// The copy of a held kind that a player parts with first: a plain one if there is any.
    #[inline]
    pub(crate) fn plainest(&self, kind: Kind) -> Tile {
        let red = self.all_red_fives().contains(kind).then(|| Tile::red_of(kind));
        red.flatten().unwrap_or(kind.into())
    }

    /// The fives that are held red and not plain. A loop over kinds works this out only once.
    #[inline]
    fn all_red_fives(&self) -> KindSet {
        const FIVE: u32 = 1 << 12;
        let all_red = |suit: usize, reds: u32| {
            u64::from(self.0[suit] & (RED | (7 * FIVE)) == RED | (reds * FIVE)) << (9 * suit + 4)
        };
        let red_pin = 1 + u32::from(self.has_second_red());
        KindSet::from_bits(all_red(0, 1) | all_red(PIN, red_pin) | all_red(2, 1))
    }

    /// The kinds held.
    #[inline]
    pub fn kinds(self) -> KindSet {
        self.kinds_where(|word| word | word >> 1_u32 | word >> 2_u32)
    }

    /// The kinds held twice or more.
    #[inline]
    pub(crate) fn pairs(self) -> KindSet {
        self.kinds_where(|word| word >> 1_u32 | word >> 2_u32)
    }

    /// The kinds held three times or more.
    #[inline]
    pub(crate) fn triplets(self) -> KindSet {
        self.kinds_where(|word| word & word >> 1_u32 | word >> 2_u32)
    }

    /// The kinds held four times.
    #[inline]
    pub(crate) fn quads(self) -> KindSet {
        self.kinds_where(|word| word >> 2_u32)
    }

    /// The kinds for which `test` sets the lowest bit of the count.
    #[inline(always)]
    fn kinds_where(self, test: impl Fn(u32x4) -> u32x4) -> KindSet {
        // Gather every third bit: first within each group of three, then the groups.
        let flags = test(u32x4::from_array(self.0)) & u32x4::splat(ONES);
        let groups = (flags | flags >> 2_u32 | flags >> 4_u32) & u32x4::splat(THIRDS);
        let numbers = (groups | groups >> 6_u32 | groups >> 12_u32) & u32x4::splat(0o777);
        let [man, pin, sou, honours] = numbers.to_array();
        KindSet::from_bits(u64::from(man | pin << 9 | sou << 18) | u64::from(honours) << 27)
    }

    /// The tiles in order.
    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        self.distinct_tiles().flat_map(move |tile| (0..self.copies(tile)).map(move |_| tile))
    }

    /// One of each different tile, in order.
    pub(crate) fn distinct_tiles(self) -> impl Iterator<Item = Tile> {
        (self.kinds())
            .flat_map(|kind| Tile::red_of(kind).into_iter().chain([kind.into()]))
            .filter(move |&tile| self.contains(tile))
    }

    /// One suit's counts, three bits each, with the 1 lowest.
    #[inline]
    pub(crate) fn pattern(self, suit: Suit) -> u32 {
        self.0[suit.index()] & COUNTS
    }

    #[inline]
    pub(crate) fn suit_len(self, suit: Suit) -> usize {
        (self.0[suit.index()] >> SIZE_SHIFT) as usize
    }

    /// The whole hand as one integer.
    #[inline]
    pub(crate) fn packed(self) -> u128 {
        self.0.iter().rev().fold(0, |packed, &word| packed << 32 | u128::from(word))
    }
}

/// The count of `kind` in a word for each suit.
#[inline(always)]
pub(super) fn count_in(words: &[u32; 4], kind: Kind) -> u8 {
    let place = PLACES[kind.index() % PLACES.len()];
    (words[usize::from(place / 32) % 4] >> (place % 32) & 7) as u8
}

/// The counts of one tile of each of `kinds`: the reverse of [`Hand::kinds_where`].
#[inline(always)]
fn one_of_each(kinds: KindSet) -> u32x4 {
    let of = |suit| kinds.numbers(suit) as u32;
    let numbers =
        u32x4::from_array([of(Suit::Man), of(Suit::Pin), of(Suit::Sou), of(Suit::Honour)]);
    let groups = (numbers | numbers << 6_u32 | numbers << 12_u32) & u32x4::splat(THIRDS);
    (groups | groups << 2_u32 | groups << 4_u32) & u32x4::splat(ONES)
}

/// The sum of each word's counts.
#[inline(always)]
pub(super) fn suit_totals(words: u32x4) -> u32x4 {
    let thirds = u32x4::splat(THIRDS);
    let sums = (words & thirds) + (words >> 3_u32 & thirds) + (words >> 6_u32 & thirds);
    (sums + (sums >> 9_u32) + (sums >> 18_u32)) & u32x4::splat(0xff)
}

impl FromStr for Hand {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        notation::parse_hand(text)
    }
}

/// Compact notation, such as `123m406p789s1122z`.
impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&notation::compact(self.tiles()))
    }
}

impl fmt::Debug for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tiles::literal::{hand, kind, kinds, tile};

    #[test]
    fn red_and_plain_fives_are_told_apart() {
        let held = hand("055m0p");
        assert_eq!((held.count(kind("5m")), held.copies(tile("5m")), held.red_count()), (3, 2, 2));
        assert_eq!(held.try_without(tile("5p")), Err(HandError::NotHeld(tile("5p"))));
        assert_eq!(held.plainest(kind("5m")), tile("5m"));
        assert_eq!(held.plainest(kind("5p")), tile("0p"));
        assert_eq!(held.without(tile("0m")).to_string(), "55m0p");
    }

    #[test]
    fn kinds_are_grouped_by_count() {
        let held = hand("1999m0555p11s777z");
        assert_eq!(held.kinds(), kinds("19m5p1s7z"));
        assert_eq!(held.pairs(), kinds("9m5p1s7z"));
        assert_eq!(held.triplets(), kinds("9m5p7z"));
        assert_eq!(held.quads(), kinds("5p"));
    }

    #[test]
    fn a_part_of_a_hand_is_a_hand() {
        let held = hand("1999m0555p10s777z");
        assert_eq!(held.only(kinds("9m5p1s")), hand("999m0555p1s"));
        assert_eq!(held.only(KindSet::ALL), held);
    }

    #[test]
    fn impossible_hands_are_refused() {
        assert_eq!(hand("1111m").try_with(tile("1m")), Err(HandError::FifthCopy(kind("1m"))));
        assert_eq!(hand("0s").try_with(tile("0s")), Err(HandError::SecondRed(tile("0s"))));
        assert_eq!(hand("11122233344455m").try_with(tile("1z")), Err(HandError::TooMany));
    }
}
