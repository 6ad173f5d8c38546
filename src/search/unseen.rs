//! The tiles that can still come once the root hand has changed, for all kinds at once.

use super::SearchRoot;
use super::ura::UraOdds;
use crate::scoring::Exposed;
use crate::tiles::{Counts, Hand, Kind, KindSet, Players, Tile};

/// A root's unseen tiles. Each method takes the tiles `owned` by then: those concealed, and those
/// that have gone into calls since the root.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Unseen {
    /// The root hand, and that together with the unseen tiles.
    held: Counts,
    held_or_unseen: Counts,
    reds: KindSet,
    players: Players,
    /// The norths set aside.
    aside: Counts,
}

impl Unseen {
    #[inline(always)]
    pub(super) fn of(root: &SearchRoot) -> Self {
        let held = Counts::of(root.hand);
        let held_or_unseen = held + Counts::from_each(&root.unseen);
        let aside = (0..root.exposed.norths)
            .fold(Counts::default(), |all, _| all + Counts::one(Kind::NORTH));
        Self { held, held_or_unseen, reds: root.unseen_reds, players: root.players(), aside }
    }

    /// What [`SearchRoot::live`] gives for each kind.
    #[inline(always)]
    pub(super) fn live(&self, owned: Hand) -> Counts {
        self.held_or_unseen - self.held.max(Counts::of(owned))
    }

    /// Each tile of `kinds` that can be drawn, with its copies. A red five comes before the plain.
    #[inline(always)]
    pub(super) fn draws(&self, owned: Hand, kinds: KindSet) -> Draws {
        Draws { kinds, reds: self.reds - owned.red_fives(), live: self.live(owned) }
    }

    /// The odds for the complete `hand` when this many `indicators` are turned up. Five at most are
    /// counted.
    #[inline(always)]
    pub(super) fn ura(
        &self,
        owned: Hand,
        hand: Hand,
        exposed: &Exposed,
        indicators: usize,
    ) -> UraOdds {
        if indicators == 0 {
            return UraOdds::NONE;
        }
        let ours = Counts::of(hand) + exposed.counts + self.aside;
        let hitting = self.live(owned).by_dora(self.players).totals_by(ours);
        UraOdds::drawing(hitting, indicators.min(5))
    }
}

/// What is yet to be listed.
pub(super) struct Draws {
    kinds: KindSet,
    reds: KindSet,
    live: Counts,
}

impl Iterator for Draws {
    type Item = (Tile, u8);

    #[inline(always)]
    fn next(&mut self) -> Option<(Tile, u8)> {
        loop {
            let kind = self.kinds.next()?;
            let live = self.live.get(kind);
            if live == 0 {
                continue;
            }
            if !self.reds.contains(kind) {
                return Some((kind.into(), live));
            }
            // The plain copies come next.
            self.kinds.insert(kind);
            self.reds = self.reds - KindSet::of(kind);
            self.live = self.live - Counts::one(kind);
            return Some((Tile::red_of(kind)?, 1));
        }
    }
}
