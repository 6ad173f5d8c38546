//! What one opponent's river and melds give away.

use super::inputs::features;
use super::river::{self, TELLS};
use crate::game::{Board, Discard, Player};
use crate::scoring::{BasePoints, Exposed};
use crate::search::table::yakuhai;
use crate::tiles::{Kind, KindSet, Seat, Suit};

pub(super) const FEATURES: usize = 27;
pub(super) const SIZE_FEATURES: usize = 3;

/// A typical win of each size.
pub(crate) const SIZES: [BasePoints; 6] = [
    BasePoints(280),
    BasePoints(560),
    BasePoints(1120),
    BasePoints(2000),
    BasePoints(3000),
    BasePoints(4400),
];

/// Which of [`SIZES`] stands for this win.
#[cfg(feature = "train")]
pub(crate) fn size_of(base: BasePoints) -> usize {
    [400, 800, 1600, 3000, 4000].into_iter().filter(|&least| base.0 >= least).count()
}

/// The signs that several models use.
pub(crate) struct Signs<'a> {
    pub(super) board: &'a Board,
    pub(crate) seat: Seat,
    pub(super) player: &'a Player,
    pub(super) exposed: Exposed,
    pub(super) yakuhai: KindSet,
    pub(super) dora: KindSet,
    /// The kinds that gave each [`Tell`](river::Tell).
    pub(super) tells: [KindSet; TELLS],
    /// The discards of each suit.
    pub(super) thrown: [u8; 4],
    /// The discards of a river that a typed-in position does not give. Typical counts stand in.
    pub(super) untold: f32,
    /// How much each numbered suit looks like a flush, from 0 to about 1.
    pub(super) flush: [f32; 3],
}

pub(super) fn dora_kinds(board: &Board) -> KindSet {
    board.dora().collect()
}

impl<'a> Signs<'a> {
    pub(crate) fn of(board: &'a Board, seat: Seat) -> Self {
        let player = board.player(seat);
        let exposed = player.exposed();
        let untold = if player.river().is_empty() { board.turns_played() } else { 0 };
        let mut thrown = [untold / 4; 4];
        // A flush shows in the early discards; its own suit spills out only late.
        let mut early = [0.0_f32; 4];
        for (turn, discard) in player.river().iter().enumerate() {
            let suit = discard.tile.kind().suit().index();
            thrown[suit] += 1;
            early[suit] += if turn < 7 { 1.0 } else { 0.4 };
        }
        let flush = Suit::NUMBERED.map(|suit| {
            if !KindSet::of_suit(suit).is_within(board.players().kinds()) {
                return 0.0;
            }
            let fits = exposed.kinds.is_within(KindSet::of_suit(suit) | KindSet::HONOURS);
            let shown = if exposed.kinds.intersects(KindSet::of_suit(suit)) { 1.0 } else { 0.6 };
            let others = early[..3].iter().sum::<f32>() - early[suit.index()];
            f32::from(fits) * shown * ((others - 3.0 * early[suit.index()]) / 7.0).max(0.0)
        });
        let (yakuhai, dora) = (yakuhai(&board.circumstances_of(seat)), dora_kinds(board));
        Self {
            board,
            seat,
            player,
            exposed,
            yakuhai,
            dora,
            tells: river::tells(player, dora),
            thrown,
            untold: untold.into(),
            flush,
        }
    }

    /// How much a flush of theirs would hold `kind`.
    pub(super) fn flush_with(&self, kind: Kind) -> f32 {
        self.flush.get(kind.suit().index()).copied().unwrap_or_else(|| self.strongest_flush())
    }

    pub(super) fn strongest_flush(&self) -> f32 {
        self.flush.into_iter().fold(0.0, f32::max)
    }

    pub(super) fn has_value_meld(&self) -> bool {
        self.exposed.triplets.intersects(self.yakuhai)
    }

    pub(super) fn melds_only_simples(&self) -> bool {
        self.exposed.is_open && !self.exposed.kinds.intersects(KindSet::ORPHANS)
    }

    pub(super) fn melds_only_triplets(&self) -> bool {
        self.player.melds().len() >= 2 && self.exposed.runs().is_empty()
    }

    /// Their `features`, as if a closed hand had declared.
    pub(super) fn as_declared(&self, mut features: [f32; FEATURES]) -> [f32; FEATURES] {
        features[0] = f32::from(!self.exposed.is_open);
        features
    }

    pub(crate) fn features(&self) -> [f32; FEATURES] {
        let (board, player, river) = (self.board, self.player, self.player.river());
        let count = |tiles: &[Discard], test: &dyn Fn(&Discard) -> bool| {
            tiles.iter().filter(|discard| test(discard)).count() as f32
        };
        let is_middle = |discard: &Discard| discard.tile.kind().centrality() >= 3;
        let recent = &river[river.len().saturating_sub(3)..];
        let streak = river.iter().rev().take_while(|discard| discard.tsumogiri).count().min(5);

        let threats = self
            .seat
            .others()
            .map(|seat| board.player(seat))
            .into_iter()
            .filter(|it| it.in_riichi());
        let since_riichi =
            |threat: &Player| threat.river().iter().rev().take_while(|it| !it.riichi).count();
        let under_threat =
            threats.clone().map(|threat| since_riichi(threat) + 1).max().unwrap_or(0);
        let known_safe = threats.fold(KindSet::ALL, |safe, threat| safe & threat.discarded());
        let answers = &river[river.len().saturating_sub(under_threat.min(4))..];

        let past_opening = (self.untold - 3.0).max(0.0);
        let melds = player.melds().len();
        let dora = self.dora.map(|kind| self.exposed.shown(kind)).sum::<u8>()
            + self.exposed.red_fives
            + self.exposed.norths;
        features![
            player.in_riichi() && !self.exposed.is_open,
            f32::from(board.draws_left()) / 35.0 - 1.0,
            (river.len() as f32 + self.untold).min(8.0) / 8.0,
            melds == 1,
            melds == 2,
            melds >= 3,
            self.exposed.is_open,
            self.seat == board.situation().dealer,
            (count(river, &is_middle) + 0.35 * past_opening) / 5.0,
            (count(river, &|discard| !discard.tsumogiri) + 0.8 * self.untold - 0.25 * past_opening)
                / 8.0,
            (count(river, &|discard| !discard.tsumogiri && is_middle(discard))
                + 0.22 * past_opening)
                / 3.0,
            (count(recent, &|discard| !discard.tsumogiri && is_middle(discard))
                + 0.22 * past_opening.min(3.0))
                / 2.0,
            count(recent, &|discard| !discard.tsumogiri && discard.tile.kind().is_honour()),
            streak as f32 / 3.0,
            count(river, &|it| it.tile.is_red() || self.dora.contains(it.tile.kind())).min(2.0),
            under_threat.min(4) as f32 / 2.0,
            count(answers, &|it| known_safe.contains(it.tile.kind()) && !it.tsumogiri) / 2.0,
            count(answers, &|it| !known_safe.contains(it.tile.kind())
                && !it.tile.kind().is_orphan())
                / 2.0,
            (self.exposed.triplets & self.yakuhai).len() as f32,
            self.melds_only_simples(),
            self.melds_only_triplets(),
            self.strongest_flush(),
            f32::from(dora.min(6)) / 2.0,
            f32::from(board.unseen_counts().total(self.dora).min(12)) / 4.0,
            board.unseen_reds().len() as f32 / 3.0,
            board.indicators().len() as f32 - 1.0,
            self.thrown[..3].iter().copied().min().unwrap_or(0).min(3),
        ]
    }

    /// The dora that a tile of `kind` adds to a win.
    pub(crate) fn bonus(&self, kind: Kind) -> u8 {
        u8::from(self.dora.contains(kind))
    }
}

/// What the size model needs beyond the opponent: the han that the tile adds, and ippatsu.
pub(crate) fn size_features(bonus: u8, ippatsu: bool) -> [f32; SIZE_FEATURES] {
    features![bonus >= 1, bonus >= 2, ippatsu]
}
