//! The signs of where a kind's unseen copies are, and of how readily they are let go.

use super::inputs::{Sparse, features};
use super::opponent::{Signs, dora_kinds};
use super::river::{Tell, around};
use crate::game::Board;
use crate::tiles::{ByKind, Kind, KindSet, Players, Suit};

const TABLE_FEATURES: usize = 4;
const KIND_FEATURES: usize = 19;
pub(super) const FEATURES: usize = TABLE_FEATURES + KIND_FEATURES;
pub(super) const WALL_INPUTS: usize =
    FEATURES + TELLS * 7 + NEARBY * 5 + HOLDER_FEATURES + 2 + SANMA_FEATURES;
pub(super) const RELEASE_INPUTS: usize = FEATURES + 2 + SANMA_FEATURES;
pub(super) const SANMA_FEATURES: usize = 2;
/// The tells that go by turn, and the last change.
const TELLS: usize = Tell::LastChange as usize + 1;
pub(super) const NEARBY: usize = 4;
const HOLDER_FEATURES: usize = 9;
/// The dead wall.
const DEAD: u8 = 14;

pub(crate) struct TileSigns<'a> {
    board: &'a Board,
    dora: KindSet,
    /// How many opponents have discarded each kind.
    thrown: ByKind<u8>,
    thrown_of_suit: [u8; 4],
    riichi: u8,
    /// The kinds that are safe against every opponent in riichi.
    safe: KindSet,
    nearby: [KindSet; NEARBY],
    /// The share of the unseen tiles that nobody holds or has thrown.
    in_wall: f32,
}

/// The dora, and the kinds with no, one and two copies unseen.
pub(super) fn nearby(board: &Board) -> [KindSet; NEARBY] {
    let with_unseen = |count| Kind::all().filter(|&kind| board.unseen(kind) == count).collect();
    [dora_kinds(board), with_unseen(0), with_unseen(1), with_unseen(2)]
}

/// The kinds that are unlike the rest in a game of three: north, and 1m and 9m.
pub(super) fn sanma_features(board: &Board, kind: Kind) -> [f32; SANMA_FEATURES] {
    let is_sanma = board.players() == Players::Three;
    features![is_sanma && kind == Kind::NORTH, is_sanma && kind.suit() == Suit::Man]
}

/// What makes one opponent more or less likely to hold `kind`.
fn as_holder(signs: &Signs<'_>, kind: Kind) -> [f32; HOLDER_FEATURES] {
    let (player, is_open) = (signs.player, signs.exposed.is_open);
    let tiles = 1.0 - player.melds().len() as f32 * 3.0 / 13.0;
    let (has_thrown, flush) = (player.discarded().contains(kind), signs.flush_with(kind));
    let weight = tiles * if has_thrown { 0.2 } else { 1.0 };
    features![
        1.0,
        flush * (1.0 + f32::from(is_open)),
        (signs.strongest_flush() - flush) * (1.0 + f32::from(is_open)),
        signs.yakuhai.contains(kind) && is_open && !signs.has_value_meld(),
        signs.melds_only_simples() && kind.is_orphan(),
        player.in_riichi() && !player.safe_tiles().contains(kind),
        is_open && player.passed().contains(kind),
        signs.exposed.kinds.widened().contains(kind),
        f32::from(signs.thrown[kind.suit().index()]).sqrt() / 2.0 - 0.5,
    ]
    .map(|feature| feature * weight)
}

impl<'a> TileSigns<'a> {
    pub(crate) fn of(board: &'a Board) -> Self {
        let mut signs = Self {
            board,
            dora: dora_kinds(board),
            thrown: ByKind::default(),
            thrown_of_suit: [0; 4],
            riichi: 0,
            safe: KindSet::ALL,
            nearby: nearby(board),
            in_wall: f32::from(board.draws_left() + DEAD - board.indicators().len() as u8)
                / f32::from(board.unseen_counts().total(KindSet::ALL).max(1)),
        };
        for player in board.opponents().map(|seat| board.player(seat)) {
            for kind in player.discarded() {
                signs.thrown[kind] += 1;
                signs.thrown_of_suit[kind.suit().index()] += 1;
            }
            if player.in_riichi() {
                signs.riichi += 1;
                signs.safe &= player.safe_tiles();
            }
        }
        signs
    }

    pub(crate) fn of_table(&self) -> [f32; TABLE_FEATURES] {
        let left = f32::from(self.board.draws_left());
        let melds = self.board.me().melds().len();
        features![left / 35.0 - 1.0, (left - 50.0).max(0.0) / 10.0, self.riichi, melds as f32 / 2.0]
    }

    /// Puts what tells whether `kind` is in the wall in place of `inputs`.
    pub(crate) fn describe<'s>(
        &self,
        opponents: impl Iterator<Item = &'s Signs<'s>> + Clone,
        kind: Kind,
        inputs: &mut Sparse,
    ) {
        inputs.clear();
        inputs.extend(self.of_kind(kind));
        // Any of them may hold it, so their signs add up.
        inputs.summed(opponents.clone(), |signs, inputs| {
            around::<3>(&signs.tells[..TELLS], kind, inputs);
        });
        around::<2>(&self.nearby, kind, inputs);
        let holders = opponents.clone().map(|signs| as_holder(signs, kind));
        let add = |sum: [f32; HOLDER_FEATURES], more: [f32; _]| {
            std::array::from_fn(|it| sum[it] + more[it])
        };
        inputs.extend(holders.fold([0.0; _], add));
        let untold = opponents.map(|signs| signs.untold).sum::<f32>();
        inputs.extend([4.0 * self.in_wall - 2.5, untold / 20.0]);
        inputs.extend(sanma_features(self.board, kind));
    }

    fn of_kind(&self, kind: Kind) -> [f32; KIND_FEATURES] {
        let (board, centrality) = (self.board, self.board.players().centrality(kind));
        let beside = |step: i8| [-step, step].into_iter().filter_map(move |step| kind.offset(step));
        let thrown_beside =
            |step| f32::from(beside(step).map(|it| self.thrown[it]).sum::<u8>()) / 2.0;
        let is_suji = |safe: KindSet| centrality > 0 && beside(3).all(|it| safe.contains(it));
        let ours = board.me().discarded();
        features![
            centrality == 0,
            centrality == 1,
            centrality == 2,
            centrality == 3,
            KindSet::DRAGONS.contains(kind) || kind == board.situation().round.wind().kind(),
            board.unseen(kind) == 1,
            board.unseen(kind) == 2,
            board.unseen(kind) == 3,
            self.dora.contains(kind),
            beside(1).any(|it| self.dora.contains(it)),
            self.thrown[kind],
            thrown_beside(1),
            thrown_beside(2),
            f32::from(beside(1).map(|it| board.unseen(it)).sum::<u8>()) / 4.0,
            f32::from(self.thrown_of_suit[kind.suit().index()]) / 8.0,
            ours.contains(kind),
            is_suji(ours),
            self.riichi > 0 && self.safe.contains(kind),
            self.riichi > 0 && is_suji(self.safe),
        ]
    }

    /// What tells how readily `kind` is thrown, given its chance of being `in_wall`.
    pub(crate) fn of_release(
        &self,
        kind: Kind,
        in_riichi: bool,
        in_wall: f32,
    ) -> [f32; RELEASE_INPUTS - TABLE_FEATURES] {
        let mut features = [f32::from(in_riichi); _];
        features[..KIND_FEATURES].copy_from_slice(&self.of_kind(kind));
        features[KIND_FEATURES + 1] = 3.0 * (in_wall / self.in_wall - 1.0);
        features[KIND_FEATURES + 2..].copy_from_slice(&sanma_features(self.board, kind));
        features
    }
}
