//! The shapes in a hand, by the names that players give them.

use serde::Serialize;

use super::{shanten, shanten_among, waits};
use crate::tiles::{Hand, Kind, KindSet, Players, Tile};

/// A few tiles that belong together.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Shape {
    /// Three in a row.
    Run,
    /// Three alike.
    Triplet,
    /// Two in a row that take a tile at either end (ryanmen).
    TwoSided,
    /// Two alike. As a wait, either of two pairs (shanpon).
    Pair,
    /// Two with a gap (kanchan).
    Closed,
    /// 12 or 89 (penchan).
    Edge,
    /// One tile. As a wait, for its pair (tanki).
    Single,
    /// As a wait: any other on two kinds or more.
    Many,
}

/// A [`Shape`] in a hand.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Block {
    /// Its shape.
    pub shape: Shape,
    /// Its lowest tile.
    pub lowest: Tile,
}

impl Block {
    pub(crate) fn kinds(self) -> impl Iterator<Item = Kind> {
        let steps: &[usize] = match self.shape {
            Shape::Run => &[0, 1, 2],
            Shape::Triplet => &[0, 0, 0],
            Shape::TwoSided | Shape::Edge => &[0, 1],
            Shape::Pair => &[0, 0],
            Shape::Closed => &[0, 2],
            Shape::Single | Shape::Many => &[0],
        };
        steps.iter().map(move |step| Kind::from_index(self.lowest.kind().index() + step))
    }

    /// The kinds that make a set of it, or a pair of a single tile.
    pub(crate) fn takes(self) -> KindSet {
        let steps: &[i8] = match self.shape {
            Shape::TwoSided | Shape::Edge => &[-1, 2],
            Shape::Closed => &[1],
            Shape::Pair | Shape::Single => return KindSet::of(self.lowest.kind()),
            Shape::Run | Shape::Triplet | Shape::Many => &[],
        };
        steps.iter().filter_map(|&step| self.lowest.kind().offset(step)).collect()
    }

    /// What is left of `hand` without it, if it is there.
    pub(crate) fn taken_from(self, hand: Hand) -> Option<Hand> {
        self.kinds().try_fold(hand, |hand, kind| {
            (hand.count(kind) > 0).then(|| hand.without(hand.plainest(kind)))
        })
    }

    /// How many times over `hand` holds it.
    pub(crate) fn times_in(self, hand: Hand) -> usize {
        std::iter::successors(self.taken_from(hand), |&rest| self.taken_from(rest)).count()
    }

    /// Those of two or three tiles that have `kind` in them, the best first.
    pub(crate) fn around(kind: Kind) -> impl Iterator<Item = Self> {
        let placed = move |(shape, below, length): (Shape, i8, i8)| {
            let lowest = if length == 0 { kind } else { kind.offset(-below)? };
            let highest = if length == 0 { kind } else { lowest.offset(length)? };
            let is_edge =
                shape == Shape::TwoSided && (lowest.number() == 1 || highest.number() == 9);
            Some(Self { shape: if is_edge { Shape::Edge } else { shape }, lowest: lowest.into() })
        };
        use Shape::*;
        let sets = [(Triplet, 0, 0), (Run, 0, 2), (Run, 1, 2), (Run, 2, 2)];
        let parts =
            [(TwoSided, 0, 1), (TwoSided, 1, 1), (Pair, 0, 0), (Closed, 0, 2), (Closed, 2, 2)];
        sets.into_iter().chain(parts).filter_map(placed)
    }

    /// Whether `hand` is as near to ready with this block set aside as it can be at all.
    pub(crate) fn counts_in(self, hand: Hand, players: Players) -> bool {
        let shanten = |hand| shanten_among(hand, players);
        let Some(rest) = self.taken_from(hand) else { return false };
        let whole = shanten(hand);
        match self.shape {
            Shape::Run | Shape::Triplet => shanten(rest) == whole,
            // A pair may be the head, which no draw needs to finish.
            Shape::Pair => true,
            _ => self
                .takes()
                .any(|kind| hand.count(kind) < 4 && shanten(hand.with(kind.into())) < whole),
        }
    }
}

impl Shape {
    /// That of the wait of a `hand` of 13, if it is ready.
    pub(crate) fn of_wait(hand: Hand) -> Option<Self> {
        let kinds = waits(hand);
        let is_whole = |block: &Block| block.taken_from(hand).is_some_and(|rest| shanten(rest) < 0);
        let blocks = hand.kinds().flat_map(Block::around).filter(|it| it.kinds().count() == 2);
        let (pairs, others): (Vec<_>, Vec<_>) =
            blocks.filter(is_whole).partition(|it| it.shape == Self::Pair);
        let paired: KindSet = pairs.iter().map(|pair| pair.lowest.kind()).collect();
        Some(match (kinds.len(), others.iter().find(|block| block.takes() == kinds)) {
            (0, _) => return None,
            (2, _) if paired == kinds => Self::Pair,
            (_, Some(block)) => block.shape,
            (1, None) if hand.kinds().intersects(kinds) => Self::Single,
            (_, None) => Self::Many,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tiles::literal::hand;

    #[test]
    fn waits_have_the_names_that_players_give_them() {
        for (held, shape) in [
            ("123m456p789s45s11z", Shape::TwoSided),
            ("123m456p789s46s11z", Shape::Closed),
            ("12789m456p789s11z", Shape::Edge),
            ("123m456p789s1122z", Shape::Pair),
            ("123m456p789s1112z", Shape::Single),
            ("1133m5577p99s112z", Shape::Single),
            ("2345m456p789s111z", Shape::Many),
            ("23456m456p789s11z", Shape::Many),
        ] {
            assert_eq!(Shape::of_wait(hand(held)), Some(shape), "{held}");
        }
    }
}
