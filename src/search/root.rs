//! What a search starts from: the hand, the tiles that may still come, and what wins are worth.

use arrayvec::ArrayVec;

use crate::game::{Board, Setup, SetupError, Sightings};
use crate::scoring::{Circumstances, Exposed};
use crate::shanten::Distance;
use crate::tiles::{ByKind, Hand, Kind, KindSet, Players, Tile};

/// The root of a search.
#[derive(Debug, Clone)]
pub(crate) struct SearchRoot {
    pub(crate) hand: Hand,
    pub(crate) exposed: Exposed,
    pub(crate) unseen: ByKind<u8>,
    /// The fives whose red copy is unseen.
    pub(crate) unseen_reds: KindSet,
    pub(crate) unseen_total: u8,
    /// One for each indicator.
    pub(crate) dora: ArrayVec<Kind, 5>,
    pub(crate) circumstances: Circumstances,
    /// Our own draws to come.
    pub(crate) draws: u8,
    /// Whether the last of them is the last tile of the wall.
    pub(crate) draws_last_tile: bool,
    pub(crate) may_riichi: bool,
}

impl SearchRoot {
    #[inline(always)]
    fn new(
        hand: Hand,
        exposed: Exposed,
        unseen: ByKind<u8>,
        unseen_reds: KindSet,
        indicators: &[Tile],
        circumstances: Circumstances,
    ) -> Self {
        let mut dora = ArrayVec::new();
        for indicator in indicators {
            dora.push(circumstances.players.dora(indicator.kind()));
        }
        Self {
            hand,
            exposed,
            unseen,
            unseen_reds,
            unseen_total: unseen.0.iter().sum(),
            dora,
            circumstances,
            draws: 0,
            draws_last_tile: true,
            may_riichi: !exposed.is_open,
        }
    }

    /// For a player who draws alone, and so needs no board.
    #[inline(always)]
    pub(crate) fn solo(setup: &Setup) -> Result<Self, SetupError> {
        Ok(Self::of_setup(setup, &setup.check()?))
    }

    #[inline(always)]
    pub(crate) fn of_setup(setup: &Setup, sightings: &Sightings) -> Self {
        let (exposed, reds) = (setup.exposed(), sightings.unseen_reds(setup.rules.red_fives));
        let how = setup.circumstances();
        let base = Self::new(setup.hand, exposed, sightings.unseen, reds, &setup.indicators, how);
        Self { draws: setup.draws, ..base }
    }

    pub(crate) fn of(board: &Board) -> Self {
        let (seat, exposed) = (board.seat(), board.me().exposed());
        let (unseen, how) = (*board.unseen_counts(), board.circumstances_of(seat));
        let base =
            Self::new(board.hand(), exposed, unseen, board.unseen_reds(), board.indicators(), how);
        let (rules, score) = (board.rules(), board.situation().scores[seat]);
        Self {
            draws: board.own_draws_left(),
            draws_last_tile: board.draws_left().is_multiple_of(board.players().count() as u8),
            may_riichi: base.may_riichi && rules.allow_riichi(score, board.draws_left()),
            ..base
        }
    }

    /// The same, with a riichi that is made already, or would be a double one, counted in.
    pub(crate) fn playing(board: &Board) -> Self {
        let mut root = Self::of(board);
        root.may_riichi |= board.me().in_riichi() && !root.exposed.is_open;
        root.circumstances.double_riichi |=
            board.is_first_turn_of(board.seat()) && board.can_riichi();
        root
    }

    /// The same for a player who will not declare riichi, unless they have.
    pub(crate) fn keeping_quiet(self, is_quiet: bool) -> Self {
        Self { may_riichi: self.may_riichi && (!is_quiet || self.circumstances.riichi), ..self }
    }

    #[inline(always)]
    pub(crate) fn players(&self) -> Players {
        self.circumstances.players
    }

    /// How far `hand` is from ready in this game.
    #[inline(always)]
    pub(crate) fn distance(&self, hand: Hand) -> Distance {
        Distance::of(hand, self.players())
    }

    /// The copies of `kind` left to draw once the root hand has become `hand`. Discards stay out
    /// of the wall; only a tile that is drawn and thrown again is not noticed, which is what lets
    /// all paths to one hand share a node.
    #[inline]
    pub(super) fn live(&self, hand: &Hand, kind: Kind) -> u8 {
        self.unseen[kind] - hand.count(kind).saturating_sub(self.hand.count(kind))
    }

    /// The han that dora, red fives and norths give `hand` with these melds.
    #[inline]
    pub(crate) fn dora_han(&self, hand: &Hand, exposed: &Exposed) -> u8 {
        let dora: u8 = self.dora.iter().map(|&kind| hand.count(kind) + exposed.shown(kind)).sum();
        dora + hand.red_count() + exposed.red_fives + exposed.norths
    }
}
