//! A hand on its way to being ready, and the calls that it can make.

use crate::scoring::Exposed;
use crate::search::memo::Key;
use crate::tiles::{Hand, Kind, Meld, Players, Tile};

/// The steps from a called tile to the other two of a chi: kanchan, then each end.
const CHI_SHAPES: [[i8; 2]; 3] = [[-1, 1], [1, 2], [-2, -1]];
/// Any of the three opponents may give a pon, but only one of them a chi.
pub(super) const CHI_SHARE: f32 = 1.0 / 3.0;

#[derive(Debug, Clone, Copy)]
pub(super) struct Line {
    pub(super) hand: Hand,
    /// The concealed tiles, and those of its calls since the root. None of these can come again.
    pub(super) owned: Hand,
    pub(super) exposed: Exposed,
    /// A code for each of those calls, the lower first. Zero is no call.
    pub(super) calls: [u8; 2],
    /// The tiles that it may still take in, the winning one aside.
    pub(super) depth: i8,
    /// A bit for each of the search's routes that may still be within that depth.
    pub(super) routes: u32,
}

impl Line {
    #[inline(always)]
    pub(super) fn key(&self) -> Key {
        let tag = u32::from_le_bytes([self.calls[0], self.calls[1], self.depth as u8, 0]);
        Key { hand: self.hand, tag }
    }

    #[inline(always)]
    pub(super) fn drawing(&self, tile: Tile) -> Self {
        let (hand, owned) = (self.hand.with(tile), self.owned.with(tile));
        Self { hand, owned, depth: self.depth - 1, ..*self }
    }

    #[inline(always)]
    pub(super) fn discarding(&self, tile: Tile) -> Self {
        Self { hand: self.hand.without(tile), owned: self.owned.without(tile), ..*self }
    }

    pub(super) fn calling(&self, meld: &Meld) -> Self {
        debug_assert_eq!(self.calls[0], 0, "a line makes two calls at most");
        let is_chi = meld.tiles()[0].kind() != meld.tiles()[1].kind();
        let code =
            1 + 4 * meld.lowest().index() as u8 + 2 * u8::from(is_chi) + meld.red_count().min(1);
        Self {
            hand: meld.taken_from(self.hand),
            owned: self.owned.with(meld.tiles()[0]),
            exposed: self.exposed.with(meld),
            calls: [self.calls[1].min(code), self.calls[1].max(code)],
            depth: self.depth - 1,
            routes: self.routes,
        }
    }

    /// The pon and then each chi of `called`, with the share of its discards that allow them.
    pub(super) fn melds(
        &self,
        called: Kind,
        players: Players,
    ) -> impl Iterator<Item = (Meld, f32)> + use<> {
        let hand = self.hand;
        let held = move |step| called.offset(step).filter(|&other| hand.count(other) > 0);
        let pon = (hand.count(called) >= 2).then_some(([called; 2], 1.0));
        let chis = CHI_SHAPES
            .into_iter()
            .filter(move |_| players == Players::Four)
            .filter_map(move |[first, second]| Some(([held(first)?, held(second)?], CHI_SHARE)));
        pon.into_iter().chain(chis).filter_map(move |([first, second], share)| {
            let first = hand.plainest(first);
            let consumed = [first, hand.without(first).plainest(second)];
            Some((Meld::call(called.into(), &consumed, None).ok()?, share))
        })
    }
}
