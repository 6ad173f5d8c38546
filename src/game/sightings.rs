//! Which tiles a seat has yet to see.

use super::Rules;
use crate::tiles::{ByKind, Hand, HandError, Kind, KindSet, Players, Tile};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Sightings {
    /// The copies of each kind.
    pub(crate) unseen: ByKind<u8>,
    /// The fives whose red copy has been seen.
    reds: KindSet,
    /// Whether the set has two red fives of circles, and neither has been seen.
    has_spare_red: bool,
    players: Players,
}

impl Sightings {
    pub(super) fn none(rules: &Rules) -> Self {
        let (mut unseen, players) = (ByKind([4; Kind::COUNT]), rules.players);
        (KindSet::ALL - players.kinds()).for_each(|kind| unseen[kind] = 0);
        Self { unseen, reds: KindSet::EMPTY, has_spare_red: rules.have_second_red(), players }
    }

    /// Nothing is seen but `hand`.
    #[inline(always)]
    pub(super) fn of_hand(hand: Hand, rules: &Rules) -> Result<Self, HandError> {
        let Self { mut unseen, players, .. } = Self::none(rules);
        if !hand.kinds().is_within(players.kinds()) {
            players.check(hand.tiles())?;
        }
        // Every kind, held or not, which unrolls into vector code.
        for (index, copies) in unseen.0.iter_mut().enumerate() {
            *copies -= hand.count(Kind::from_index(index));
        }
        let mut sightings = Self { unseen, reds: hand.red_fives(), has_spare_red: false, players };
        if rules.have_second_red() {
            let held = hand.copies(Tile::RED_PIN);
            sightings.has_spare_red = held == 0;
            if held == 1 {
                sightings.reds = sightings.reds - KindSet::of(Tile::RED_PIN.kind());
            }
        }
        Ok(sightings)
    }

    #[inline]
    pub(super) fn see(&mut self, tile: Tile) -> Result<(), HandError> {
        let kind = tile.kind();
        if tile.is_red() && self.reds.contains(kind) {
            return Err(HandError::SecondRed(tile));
        }
        let Some(unseen) = self.unseen[kind].checked_sub(1) else {
            return self.players.check([tile]).and(Err(HandError::FifthCopy(kind)));
        };
        self.unseen[kind] = unseen;
        if tile.is_red() && !(tile == Tile::RED_PIN && std::mem::take(&mut self.has_spare_red)) {
            self.reds.insert(kind);
        }
        Ok(())
    }

    /// Takes back the sight of `tile`.
    pub(super) fn forget(&mut self, tile: Tile) {
        self.unseen[tile.kind()] += 1;
        if tile.is_red() {
            self.has_spare_red |= !self.reds.contains(tile.kind());
            self.reds = self.reds - KindSet::of(tile.kind());
        }
    }

    /// Sees all of `tiles`, or none.
    pub(super) fn see_all(
        &mut self,
        tiles: impl IntoIterator<Item = Tile>,
    ) -> Result<(), HandError> {
        let mut after = *self;
        tiles.into_iter().try_for_each(|tile| after.see(tile))?;
        *self = after;
        Ok(())
    }

    pub(super) fn seen_reds(&self) -> impl Iterator<Item = Tile> + use<> {
        self.reds.filter_map(Tile::red_of)
    }

    /// The fives whose red copy is among the unseen tiles, if the rules have `red_fives`.
    #[inline]
    pub(crate) fn unseen_reds(&self, red_fives: bool) -> KindSet {
        let fives = if red_fives { KindSet::FIVES - self.reds } else { KindSet::EMPTY };
        fives.filter(|&five| self.unseen[five] > 0).collect()
    }
}
