//! Which games a match consists of: who sits where, on which walls.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::stats::generator;
use crate::tiles::{BySeat, Players, Seat};

/// One of the two parties to a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Challenger,
    Field,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Challenger, Self::Field];

    #[cfg(feature = "cli")]
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Challenger => "challenger",
            Self::Field => "field",
        }
    }
}

/// One value for each side.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct BySide<T> {
    pub(crate) challenger: T,
    pub(crate) field: T,
}

#[cfg(feature = "cli")]
impl<T> BySide<T> {
    pub(crate) fn from_fn(mut value: impl FnMut(Side) -> T) -> Self {
        Self { challenger: value(Side::Challenger), field: value(Side::Field) }
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::Challenger => &self.challenger,
            Side::Field => &self.field,
        }
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Challenger => &mut self.challenger,
            Side::Field => &mut self.field,
        }
    }
}

/// How the seats are shared. A set is the games that give each side each seat of one wall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Split {
    /// One challenger, in each seat in turn: four games a set
    #[default]
    #[serde(rename = "1v3")]
    #[cfg_attr(feature = "cli", value(name = "1v3"))]
    OneAgainstThree,
    /// Two challengers across from each other, then in the other two seats: two games a set
    #[serde(rename = "2v2")]
    #[cfg_attr(feature = "cli", value(name = "2v2"))]
    TwoAgainstTwo,
    /// In a three-player game, one challenger in each seat in turn: three games a set
    #[serde(rename = "1v2")]
    #[cfg_attr(feature = "cli", value(name = "1v2"))]
    OneAgainstTwo,
}

impl Split {
    /// One challenger against the rest.
    pub(crate) fn alone_among(players: Players) -> Self {
        if players == Players::Three { Self::OneAgainstTwo } else { Self::OneAgainstThree }
    }

    pub(crate) fn players(self) -> Players {
        if self == Self::OneAgainstTwo { Players::Three } else { Players::Four }
    }

    pub(crate) fn games_in_set(self) -> u64 {
        match self {
            Self::OneAgainstThree => 4,
            Self::TwoAgainstTwo => 2,
            Self::OneAgainstTwo => 3,
        }
    }

    pub(crate) fn seating(self, game: u64) -> BySeat<Side> {
        let period = self.games_in_set();
        let challenges =
            |seat: Seat| self.players().has(seat) && seat.index() as u64 % period == game % period;
        BySeat::from_fn(|seat| if challenges(seat) { Side::Challenger } else { Side::Field })
    }

    /// The furthest that a set can put the challenger's mean placement from even.
    pub(super) fn widest_lead(self) -> f64 {
        match self {
            Self::OneAgainstThree => 1.5,
            Self::TwoAgainstTwo | Self::OneAgainstTwo => 1.0,
        }
    }

    /// The seed of the walls of `game`, which its whole set shares.
    pub(super) fn wall_seed(self, seed: u64, game: u64) -> u64 {
        generator(seed, game / self.games_in_set()).next_u64()
    }
}

impl fmt::Display for Split {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["1v3", "2v2", "1v2"][*self as usize])
    }
}

/// A share of a match: every `count`th set, starting from set `number`, which counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Shard {
    pub(crate) number: u32,
    pub(crate) count: u32,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { number: 1, count: 1 };
    const MOST: u32 = 100_000;

    /// How many of a match's `games` fall to this shard, once those are rounded up to whole sets.
    pub(crate) fn share_of(self, games: u64, split: Split) -> u64 {
        let sets = games.div_ceil(split.games_in_set());
        let from_first = sets.saturating_sub(u64::from(self.number - 1));
        from_first.div_ceil(self.count.into()) * split.games_in_set()
    }

    /// The number in the whole match of this shard's game at `position`.
    pub(crate) fn game(self, position: u64, split: Split) -> u64 {
        let size = split.games_in_set();
        let set = position / size * u64::from(self.count) + u64::from(self.number - 1);
        set * size + position % size
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = text.split_once('/');
        match parts.and_then(|(i, n)| Some((i.trim().parse().ok()?, n.trim().parse().ok()?))) {
            None => Err("a shard is written I/N, such as 3/8".into()),
            Some((_, count)) if !(1..=Self::MOST).contains(&count) => {
                Err(format!("a match has from 1 to {} shards", Self::MOST))
            }
            Some((number, count)) if !(1..=count).contains(&number) => {
                Err(format!("shards are numbered from 1/{count} to {count}/{count}"))
            }
            Some((number, count)) => Ok(Self { number, count }),
        }
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SPLITS: [Split; 3] = [Split::OneAgainstThree, Split::TwoAgainstTwo, Split::OneAgainstTwo];

    #[test]
    fn a_set_gives_the_challenger_each_seat_once_on_one_wall() {
        for split in SPLITS {
            let set = 12..12 + split.games_in_set();
            for seat in split.players().seats() {
                let sides = set.clone().map(|game| split.seating(game)[seat]);
                assert_eq!(sides.filter(|&side| side == Side::Challenger).count(), 1);
            }
            assert!(set.clone().all(|game| split.wall_seed(5, game) == split.wall_seed(5, 12)));
            assert_ne!(split.wall_seed(5, set.end), split.wall_seed(5, 12));
        }
    }

    #[test]
    fn shards_share_out_every_game_once() {
        for (split, count) in SPLITS.into_iter().flat_map(|split| [1, 3, 20].map(|n| (split, n))) {
            let shards = (1..=count).map(|number| Shard { number, count });
            let games_of =
                |shard: Shard| (0..shard.share_of(35, split)).map(move |at| shard.game(at, split));
            let mut games: Vec<u64> = shards.flat_map(games_of).collect();
            games.sort_unstable();
            assert_eq!(games, (0..36).collect::<Vec<_>>());
        }
    }

    #[test]
    fn shards_count_from_one() {
        assert_eq!("3/8".parse(), Ok(Shard { number: 3, count: 8 }));
        for text in ["0/8", "9/8", "1/0", "3", "a/b", "-1/2", "1/1000000"] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}
