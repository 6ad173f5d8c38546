//! A hand's wait, and what each tile is to it.

use serde::Serialize;

use crate::analysis::Candidate;
use crate::search::SearchRoot;
use crate::search::table::yakuhai;
use crate::shanten::{Block, Shape, waits};
use crate::tiles::{Hand, Kind, KindSet, Players, Tile};

/// What a ready hand wins on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Wait {
    /// Its shape.
    pub shape: Shape,
    /// The kinds that complete it.
    pub kinds: KindSet,
    /// Those of them that give no yaku, and so cannot win.
    pub yakuless: KindSet,
    /// The unseen copies of the rest.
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
    /// A lone north in a game of three, which can be set aside.
    North,
    /// A lone 1m or 9m in a game of three, where it makes no run, with so many copies unseen.
    NoRun(u8),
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

impl Wait {
    /// That of the hand which a move leaves, if it is ready.
    pub(super) fn of(candidate: &Candidate) -> Option<Self> {
        let (wins, (hand, _)) = (candidate.wins.as_ref()?, candidate.after?);
        let yakuless = wins.iter().filter(|it| !it.can_win()).map(|it| it.tile.kind()).collect();
        Some(Self {
            shape: Shape::of_wait(hand)?,
            kinds: waits(hand),
            yakuless,
            live: candidate.live_count()?,
        })
    }
}

impl Role {
    /// That of a `kind` which `hand` holds.
    pub(super) fn of(kind: Kind, hand: Hand, root: &SearchRoot) -> Self {
        if let Some(block) = Block::around(kind).find(|block| block.taken_from(hand).is_some()) {
            return Self::Part(block);
        }
        let inward = kind.offset(if kind.number() < 5 { 3 } else { -3 });
        match (root.players().centrality(kind), inward.filter(|&it| hand.count(it) > 0)) {
            (0, _) if kind == Kind::NORTH && root.players() == Players::Three => Self::North,
            (0, _) if !kind.is_honour() => Self::NoRun(root.unseen[kind]),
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
            Self::GuestWind(unseen) | Self::NoRun(unseen) => unseen,
            Self::Yakuhai(unseen) => 2 * unseen,
            Self::Overlapped(_) => 3,
            Self::Terminal => 5,
            Self::Outer => 7,
            Self::Inner => 8,
            Self::Part(_) | Self::North => 9,
        }
    }
}
