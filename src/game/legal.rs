//! The legal actions on a board. Where hosts differ, this is the stricter choice.

use arrayvec::ArrayVec;

use super::{Action, Board, Phase, TurnStart};
use crate::shanten::{self, Distance, Form};
use crate::tiles::{Hand, Kind, KindSet, Meld, MeldKind, Players, Seat, Tile};

/// Room for 14 discards, three kans, a north, riichi, a win and nine terminals.
pub(crate) type Actions = ArrayVec<Action, 21>;

impl Board {
    /// Everything that we may do now; nothing if no decision is ours.
    ///
    /// Each different tile is listed once as a discard, and as tsumogiri if it was just drawn.
    pub fn legal_actions(&self) -> impl Iterator<Item = Action> + use<> {
        self.actions().into_iter()
    }

    pub(crate) fn actions(&self) -> Actions {
        let mut actions = Actions::new();
        if self.can_win() {
            actions.push(Action::Win);
        }
        if self.turn_of(self.seat).is_some() {
            self.add_declarations(&mut actions);
            actions.extend(self.discards().map(|tile| self.discard_of(tile)));
        } else {
            self.add_calls(&mut actions);
            if !actions.is_empty() {
                actions.push(Action::Pass);
            }
        }
        actions
    }

    /// Whether a decision is ours now.
    pub fn must_act(&self) -> bool {
        match self.offered() {
            // Most discards touch nothing that we hold.
            Some((from, tile)) => {
                let kind = tile.kind();
                let near = self.waits.contains(kind) || self.hand.count(kind) >= 2;
                (near || self.may_chi(from)) && !self.actions().is_empty()
            }
            None => self.turn_of(self.seat).is_some(),
        }
    }

    /// Whether we may do this now. Unlike [`Board::legal_actions`], it also allows throwing a held
    /// copy of the tile just drawn.
    pub fn is_legal(&self, action: Action) -> bool {
        let Action::Discard { tile, tsumogiri } = action else {
            return self.actions().contains(&action);
        };
        let is_drawn = self.drawn == Some(tile);
        let exists = if tsumogiri {
            is_drawn
        } else {
            self.hand.copies(tile) > u8::from(is_drawn) && self.forced_discard().is_none()
        };
        exists && self.discardable().contains(tile.kind())
    }

    /// The action that discards `tile`, as tsumogiri if it was just drawn.
    pub fn discard_of(&self, tile: Tile) -> Action {
        Action::Discard { tile, tsumogiri: self.drawn == Some(tile) }
    }

    /// Each different tile that we may discard now.
    pub(crate) fn discards(&self) -> impl Iterator<Item = Tile> + use<> {
        let kinds = self.discardable();
        let forced = self.forced_discard();
        (self.hand.distinct_tiles()).filter(move |&tile| {
            kinds.contains(tile.kind()) && forced.is_none_or(|only| only == tile)
        })
    }

    /// The drawn tile, if riichi leaves us no other to discard.
    pub(crate) fn forced_discard(&self) -> Option<Tile> {
        self.drawn.filter(|_| self.me().is_locked())
    }

    /// The kinds that we may discard now.
    pub(crate) fn discardable(&self) -> KindSet {
        let (Some(start), me) = (self.turn_of(self.seat), self.me()) else { return KindSet::EMPTY };
        let held = self.hand.kinds();
        let allowed = match self.forced_discard() {
            Some(tile) => KindSet::of(tile.kind()),
            None if start == TurnStart::Call => {
                held - me.melds.last().map_or(KindSet::EMPTY, swap_call_bans)
            }
            None if me.is_declaring_riichi() => ready_discards(self.hand),
            None => held,
        };
        // A lenient host may let through a call or a riichi that leaves none; the hand must go on.
        if allowed.is_empty() { held } else { allowed }
    }

    pub(crate) fn can_win(&self) -> bool {
        let Some((from, tile)) = self.winning_tile() else { return false };
        if !self.waits.contains(tile.kind()) {
            return false;
        }
        let allowed = match self.phase {
            Phase::Turn { .. } => !self.me().is_declaring_riichi(),
            Phase::Kan { meld, .. } if meld.kind() == MeldKind::ClosedKan => {
                self.rules.orphans_rob_closed_kan
                    && self.distance(self.hand).shanten_of(Form::Orphans) == 0
            }
            Phase::Kan { meld, .. } => meld.kind() == MeldKind::AddedKan,
            Phase::Discarded { .. } | Phase::North { .. } => true,
            Phase::Idle | Phase::Dealt => false,
        };
        allowed && (from == self.seat || !self.is_furiten()) && self.score_win(&[]).is_ok()
    }

    pub(crate) fn can_riichi(&self) -> bool {
        let me = self.me();
        self.drawn.is_some()
            && !me.in_riichi()
            && !me.is_open()
            && self.rules.allow_riichi(self.situation.scores[self.seat], self.draws_left)
            && shanten::shanten(self.hand) <= 0
    }

    fn may_chi(&self, from: Seat) -> bool {
        self.players() == Players::Four && self.seat == from.after(1)
    }

    /// It needs a tile to replace it, and in riichi must be the tile just drawn.
    pub(crate) fn can_set_north_aside(&self) -> bool {
        let is_free = |drawn: Tile| !self.me().in_riichi() || drawn.kind() == Kind::NORTH;
        self.players() == Players::Three
            && self.hand.count(Kind::NORTH) > 0
            && self.drawn.is_some_and(is_free)
            && !self.me().is_declaring_riichi()
            && self.draws_left > 0
    }

    fn can_kan(&self) -> bool {
        self.draws_left > 0 && self.kans() < 4
    }

    /// What we may do after a draw, other than win or discard.
    fn add_declarations(&self, actions: &mut Actions) {
        let me = self.me();
        let Some(drawn) = self.drawn.filter(|_| !me.is_declaring_riichi()) else { return };
        if self.can_riichi() {
            actions.push(Action::Riichi);
        }
        if self.is_first_turn_of(self.seat)
            && (self.hand.kinds() & KindSet::ORPHANS).len() >= 9
            && self.rules.nine_terminals_aborts
        {
            actions.push(Action::NineTerminals);
        }
        if self.can_set_north_aside() {
            actions.push(Action::North);
        }
        let closed = self.hand.quads().filter_map(|kind| closed_kan(self.hand, kind));
        let closed = closed.filter(|kan| {
            let keeps_waits = || shanten::waits(kan.taken_from(self.hand)) == self.waits;
            !me.in_riichi() || kan.lowest() == drawn.kind() && keeps_waits()
        });
        let added = (me.melds.iter().filter(|pon| self.hand.count(pon.lowest()) > 0))
            .filter_map(|pon| pon.with_added(self.hand.plainest(pon.lowest())));
        actions.extend(closed.chain(added).filter(|_| self.can_kan()).map(Action::Meld));
    }

    fn add_calls(&self, actions: &mut Actions) {
        let Phase::Discarded { seat: from, tile } = self.phase else { return };
        if from == self.seat || self.me().in_riichi() || self.draws_left == 0 {
            return;
        }
        for_each_call(self.hand, tile, from, self.may_chi(from), |meld| {
            let possible = if meld.is_kan() {
                self.can_kan()
            } else {
                !meld.taken_from(self.hand).kinds().is_within(swap_call_bans(&meld))
            };
            if possible && self.pending_abort().is_none() {
                actions.push(Action::Meld(meld));
            }
        });
    }
}

/// The kinds whose discard leaves `hand` ready, in any game.
pub(crate) fn ready_discards(hand: Hand) -> KindSet {
    let distance = Distance::of(hand, Players::Four);
    match distance.shanten() {
        -1 => hand.kinds(),
        0 => distance.spare(),
        _ => KindSet::EMPTY,
    }
}

/// The kinds that may not be discarded straight after this chi or pon.
pub(crate) fn swap_call_bans(meld: &Meld) -> KindSet {
    let (called, lowest) = (meld.tiles()[0].kind(), meld.lowest());
    let far_end = match (meld.kind(), called.index() - lowest.index()) {
        (MeldKind::Chi, 0) => called.offset(3),
        (MeldKind::Chi, 2) => called.offset(-3),
        _ => None,
    };
    far_end.into_iter().chain([called]).collect()
}

fn closed_kan(hand: Hand, kind: Kind) -> Option<Meld> {
    let mut copies = hand.only(KindSet::of(kind)).tiles();
    Meld::closed_kan([copies.next()?, copies.next()?, copies.next()?, copies.next()?]).ok()
}

/// Every different meld that `hand` can make with `tile`.
fn for_each_call(hand: Hand, tile: Tile, from: Seat, may_chi: bool, mut visit: impl FnMut(Meld)) {
    let mut offer = |consumed: &[Tile]| {
        if consumed.iter().copied().try_fold(hand, Hand::try_without).is_ok()
            && let Ok(meld) = Meld::call(tile, consumed, Some(from))
        {
            visit(meld);
        }
    };
    let variants = |kind: Kind| [kind.into()].into_iter().chain(Tile::red_of(kind));
    let kind = tile.kind();
    if hand.count(kind) >= 2 {
        for first in variants(kind) {
            offer(&[first, kind.into()]);
            offer(&[first, kind.into(), kind.into()]);
        }
        if let Some(red) = Tile::red_of(kind).filter(|&red| hand.copies(red) == 2) {
            offer(&[red, red]);
            offer(&[red, red, kind.into()]);
        }
    }
    if !may_chi {
        return;
    }
    let held = |steps| kind.offset(steps).filter(|&other| hand.count(other) > 0);
    for (low, high) in [(-2, -1), (-1, 1), (1, 2)] {
        let (Some(low), Some(high)) = (held(low), held(high)) else { continue };
        for low in variants(low) {
            variants(high).for_each(|high| offer(&[low, high]));
        }
    }
}
