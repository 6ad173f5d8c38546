//! The shapes in a hand, by the names that players give them.

use serde::Serialize;

use crate::search::SearchRoot;
use crate::search::table::yakuhai;
use crate::shanten::{shanten, waits};
use crate::tiles::{Hand, Kind, KindSet, Tile};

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

/// What a ready hand wins on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Wait {
    /// Its shape.
    pub shape: Shape,
    /// The winning kinds.
    pub kinds: KindSet,
    /// Their unseen copies.
    pub live: u8,
}

/// What one tile is to a hand.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// A lone honour whose triplet is no yaku, with so many copies unseen.
    GuestWind(u8),
    /// A lone honour whose triplet is one, with so many copies unseen.
    Yakuhai(u8),
    /// A lone tile near the end of a suit, which shares its draws with this one, three further in.
    Overlapped(Tile),
    /// A lone 1 or 9.
    Terminal,
    /// A lone 2 or 8.
    Outer,
    /// A lone 3 to 7.
    Inner,
    /// It is part of this block.
    Part(Block),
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
    pub(super) fn takes(self) -> KindSet {
        let steps: &[i8] = match self.shape {
            Shape::TwoSided | Shape::Edge => &[-1, 2],
            Shape::Closed => &[1],
            Shape::Pair | Shape::Single => return KindSet::of(self.lowest.kind()),
            Shape::Run | Shape::Triplet | Shape::Many => &[],
        };
        steps.iter().filter_map(|&step| self.lowest.kind().offset(step)).collect()
    }

    /// What is left of `hand` without it, if it is there.
    pub(super) fn taken_from(self, hand: Hand) -> Option<Hand> {
        self.kinds().try_fold(hand, |hand, kind| {
            (hand.count(kind) > 0).then(|| hand.without(hand.plainest(kind)))
        })
    }

    /// How many times over `hand` holds it.
    pub(super) fn times_in(self, hand: Hand) -> usize {
        std::iter::successors(self.taken_from(hand), |&rest| self.taken_from(rest)).count()
    }

    /// Those of two or three tiles that have `kind` in them, the best first.
    pub(super) fn around(kind: Kind) -> impl Iterator<Item = Self> {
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
    pub(super) fn counts_in(self, hand: Hand) -> bool {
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

impl Wait {
    /// That of a `hand` of 13, if it is ready.
    pub(crate) fn of(hand: Hand, unseen: impl Fn(Kind) -> u8) -> Option<Self> {
        let kinds = waits(hand);
        let is_whole = |block: &Block| block.taken_from(hand).is_some_and(|rest| shanten(rest) < 0);
        let blocks = hand.kinds().flat_map(Block::around).filter(|it| it.kinds().count() == 2);
        let blocks = Vec::from_iter(blocks.filter(is_whole));
        let shape = match kinds.len() {
            0 => return None,
            2 if blocks
                .iter()
                .filter(|it| it.shape == Shape::Pair)
                .map(|it| it.lowest.kind())
                .collect::<KindSet>()
                == kinds =>
            {
                Shape::Pair
            }
            count => match blocks.iter().find(|block| block.takes() == kinds) {
                Some(block) if block.shape != Shape::Pair => block.shape,
                _ if count == 1 && hand.kinds().intersects(kinds) => Shape::Single,
                _ => Shape::Many,
            },
        };
        Some(Self { shape, kinds, live: kinds.map(unseen).sum() })
    }
}

impl Role {
    /// That of a `kind` which `hand` holds.
    pub(super) fn of(kind: Kind, hand: Hand, root: &SearchRoot) -> Self {
        if let Some(block) = Block::around(kind).find(|block| block.taken_from(hand).is_some()) {
            return Self::Part(block);
        }
        let inward = kind.offset(if kind.number() < 5 { 3 } else { -3 });
        match (kind.centrality(), inward.filter(|&it| hand.count(it) > 0)) {
            (0, _) if yakuhai(&root.circumstances).contains(kind) => {
                Self::Yakuhai(root.unseen[kind])
            }
            (0, _) => Self::GuestWind(root.unseen[kind]),
            (1, Some(inner)) => Self::Overlapped(inner.into()),
            (1, _) => Self::Terminal,
            (2, _) => Self::Outer,
            _ => Self::Inner,
        }
    }

    /// About how much use the tile is.
    pub(super) fn worth(self) -> u8 {
        match self {
            Self::GuestWind(unseen) => unseen,
            Self::Yakuhai(unseen) => 2 * unseen,
            Self::Overlapped(_) => 3,
            Self::Terminal => 5,
            Self::Outer => 7,
            Self::Inner => 8,
            Self::Part(_) => 9,
        }
    }
}
