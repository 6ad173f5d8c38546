//! The tiles of one hand, in the order that they are used.

use arrayvec::ArrayVec;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Rules, Situation};
use crate::tiles::{Hand, Kind, Players, Tile};

/// Four deals of 13 starting with the dealer's, 70 draws, four replacement tiles, five dora
/// indicators and five under-dora indicators. A game of three leaves the fourth deal and the last
/// 15 draws unused.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Wall(pub(crate) [Tile; 136]);

impl Wall {
    pub(crate) const FIRST_DRAW: usize = 52;
    pub(crate) const FIRST_REPLACEMENT: usize = 122;
    pub(crate) const FIRST_INDICATOR: usize = 126;
    pub(crate) const FIRST_URA: usize = 131;

    /// The places that a game uses.
    pub(crate) fn places(players: Players) -> impl Iterator<Item = usize> {
        let draws = Self::FIRST_DRAW..Self::FIRST_DRAW + usize::from(players.draws());
        (0..13 * players.count()).chain(draws).chain(Self::FIRST_REPLACEMENT..136)
    }

    /// Every tile of the game, in order.
    pub(crate) fn tiles(rules: &Rules) -> ArrayVec<Tile, 136> {
        let copy = |kind: Kind, copy| {
            let is_red = |&red: &Tile| match copy {
                0 => rules.red_fives,
                1 => red == Tile::RED_PIN && rules.have_second_red(),
                _ => false,
            };
            Tile::red_of(kind).filter(is_red).unwrap_or(kind.into())
        };
        rules.players.kinds().flat_map(|kind| [0, 1, 2, 3].map(|nth| copy(kind, nth))).collect()
    }

    pub(crate) fn sorted(rules: &Rules) -> Self {
        Self::of(&Self::tiles(rules), rules.players)
    }

    /// The `tiles` of a whole set, in the order of their use.
    pub(super) fn of(tiles: &[Tile], players: Players) -> Self {
        let mut wall = [tiles[0]; 136];
        Self::places(players).zip(tiles).for_each(|(place, &tile)| wall[place] = tile);
        Self(wall)
    }

    /// The wall depends only on the seed, the round and the counters, so that games with the same
    /// seed meet the same hands however they have been played.
    pub(crate) fn shuffled(seed: u64, situation: &Situation, rules: &Rules) -> Self {
        // An odd multiplier spreads the hands of one game far from those of nearby seeds.
        let seed = seed.wrapping_add(situation.number().wrapping_mul(0xd6e8_feb8_6659_fd93));
        Self::shuffled_by(&mut Xoshiro256PlusPlus::seed_from_u64(seed), rules)
    }

    pub(crate) fn shuffled_by(dice: &mut impl Rng, rules: &Rules) -> Self {
        let mut tiles = Self::tiles(rules);
        tiles.shuffle(dice);
        Self::of(&tiles, rules.players)
    }

    /// The deal of the player this many turns after the dealer.
    pub(super) fn deal(&self, turns: usize) -> Hand {
        self.0[13 * turns..][..13].iter().fold(Hand::default(), |hand, &tile| hand.with(tile))
    }

    pub(super) fn ura_indicators(&self, count: usize) -> &[Tile] {
        &self.0[Self::FIRST_URA..][..count]
    }
}
