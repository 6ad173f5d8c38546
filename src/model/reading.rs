//! The table as one seat reads it now: who is ready, on what, and where the unseen tiles are.

use super::net::{Outputs, Primed};
use super::opponent::{self, Signs};
use super::tiles::TileSigns;
use super::waits::WaitSigns;
use super::{Model, OutcomeValues, Scale, Weights};
use crate::game::Board;
use crate::search::table::{ByStance, ExhaustiveDraw, Payoff, Stance};
use crate::tiles::{ByKind, BySeat, Kind, KindSet, Tile};

/// Three hands, and the dead wall less its indicator.
const NEVER_DRAWN: f32 = 52.0;
/// The most that a kind's discard rate may be, against the average tile.
const MOST_RELEASE: f32 = 6.0;
/// Where a first riichi is still to come, the chance that it makes one more opponent ready.
const READY_BY_RIICHI: f32 = 0.15;

/// One opponent, as read now.
pub(crate) struct Opponent<'a> {
    pub(crate) signs: Signs<'a>,
    /// The chance that they could ron now, and that they are ready at an exhaustive draw.
    pub(crate) can_ron: f32,
    pub(super) ready_at_draw: f32,
    /// If they could, the chance for each kind that we hold.
    pub(super) waits: ByKind<f32>,
    /// The chance of each size of such a ron, on a plain tile.
    pub(super) sizes: Outputs,
    /// What such a ron is worth to us, by the han that our tile adds.
    pub(super) losses: [Payoff; 3],
}

pub(crate) struct Reading<'a> {
    pub(super) weights: &'a Weights,
    pub(super) board: &'a Board,
    pub(super) outcomes: &'a OutcomeValues,
    /// In turn order after us.
    pub(crate) opponents: [Opponent<'a>; 3],
    /// How likely an unseen copy is to be drawn: this many times in `pool`.
    pub(crate) liveness: ByKind<f32>,
    /// The tiles that are unseen at this turn of a hand with no calls. A typed position leaves
    /// more unseen, and each then counts for less.
    pub(super) pool: f32,
    tiles: TileSigns<'a>,
    release: Primed<'a>,
    /// How many tiles are unseen.
    unseen: f32,
}

/// The risk of letting a tile go now.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Risk {
    pub(crate) danger: BySeat<f32>,
    /// Danger times loss, summed over the opponents.
    pub(crate) cost: Payoff,
}

impl Risk {
    pub(crate) fn chance(&self) -> f32 {
        self.danger.0.iter().sum::<f32>().min(1.0)
    }

    /// What it is expected to add to a move's value, in units.
    pub(super) fn in_units(&self, scale: Scale) -> f32 {
        (self.cost.placement() - self.chance() * scale.zero) / scale.unit
    }

    /// The whole value of a move, from what it is worth once its tile has passed.
    pub(crate) fn then(&self, passed: Payoff) -> Payoff {
        self.cost + passed * (1.0 - self.chance())
    }
}

/// The mean of `payoffs`, which go by the size of a win.
pub(super) fn mean(sizes: &Outputs, payoffs: &[Payoff]) -> Payoff {
    payoffs.iter().zip(sizes).map(|(&payoff, &chance)| payoff * chance).sum()
}

impl<'a> Opponent<'a> {
    fn read(weights: &Weights, signs: Signs<'a>, deal_in: &[Payoff]) -> Self {
        let features = signs.features(false);
        let [can_ron, ready_at_draw, ..] = match signs.player.in_riichi() {
            true => [1.0; _],
            false => weights[Model::Tenpai].predict(&features),
        };
        let (sizes, ippatsu) = (weights[Model::Size].prime(&features), signs.player.has_ippatsu());
        let sizes = [0, 1, 2].map(|bonus| sizes.predict(&opponent::size_features(bonus, ippatsu)));
        let mut waits = ByKind::default();
        read_waits(weights, &signs, signs.board.hand().kinds(), &mut waits);
        let losses = sizes.each_ref().map(|sizes| mean(sizes, deal_in));
        Self { signs, can_ron, ready_at_draw, waits, sizes: sizes[0], losses }
    }

    /// Their chance of waiting on a `kind` that we hold, were it thrown now.
    pub(super) fn wait_now(&self, kind: Kind) -> f32 {
        // A tile that they let go by with this very hand is not their wait.
        if self.signs.player.passed().contains(kind) { 0.0 } else { self.waits[kind] }
    }
}

pub(super) fn read_waits(
    weights: &Weights,
    signs: &Signs<'_>,
    kinds: KindSet,
    waits: &mut ByKind<f32>,
) {
    let wait_signs = WaitSigns::of(signs);
    let wait = weights[Model::Wait].prime(&wait_signs.of_opponent());
    for kind in kinds - signs.player.safe_tiles() {
        waits[kind] = wait.predict(&wait_signs.of_kind(kind))[0];
    }
}

impl<'a> Reading<'a> {
    pub(crate) fn new(weights: &'a Weights, board: &'a Board, outcomes: &'a OutcomeValues) -> Self {
        let opponents = std::array::from_fn(|rival| {
            let signs = Signs::of(board, board.seat().others()[rival]);
            Opponent::read(weights, signs, &outcomes.endings.dama.deal_in[rival])
        });
        let tiles = TileSigns::of(board);
        let wall = weights[Model::Wall].prime(&tiles.of_table());
        let (mut liveness, mut unseen, mut in_wall) = (ByKind::default(), 1e-3, 1e-3);
        for kind in Kind::all().filter(|&kind| board.unseen(kind) > 0) {
            liveness[kind] = wall.predict(&tiles.of_kind(kind))[0];
            unseen += f32::from(board.unseen(kind));
            in_wall += f32::from(board.unseen(kind)) * liveness[kind];
        }
        let pool = f32::from(board.draws_left()) + NEVER_DRAWN;
        let liveness = ByKind(liveness.0.map(|chance| chance * pool / in_wall));
        let release = weights[Model::Release].prime(&tiles.of_table());
        Self { weights, board, outcomes, opponents, liveness, pool, tiles, release, unseen }
    }

    /// Reads the table as if nobody could ron.
    pub(crate) fn ignore_danger(&mut self) {
        for opponent in &mut self.opponents {
            (opponent.can_ron, opponent.waits) = Default::default();
        }
    }

    /// How many opponents are expected to be able to ron now.
    pub(crate) fn threat(&self) -> f32 {
        self.opponents.iter().map(|opponent| opponent.can_ron).sum()
    }

    pub(super) fn riichi_count(&self) -> usize {
        opponent::other_riichi(self.board, self.board.seat())
    }

    /// The unseen copies of `kinds`, each weighted by its liveness.
    #[inline]
    pub(crate) fn live(&self, kinds: KindSet) -> f32 {
        kinds.map(|kind| f32::from(self.board.unseen(kind)) * self.liveness[kind]).sum()
    }

    /// The risk of a tile that we hold.
    pub(crate) fn risk(&self, tile: Tile) -> Risk {
        let mut risk = Risk::default();
        for opponent in &self.opponents {
            let danger = opponent.can_ron * opponent.wait_now(tile.kind());
            let bonus = opponent.signs.bonus(tile.kind()) + u8::from(tile.is_red());
            risk.danger[opponent.signs.seat] = danger;
            risk.cost += opponent.losses[usize::from(bonus)] * danger;
        }
        risk
    }

    /// The chance that one unseen copy of `kind` is discarded in a round.
    pub(super) fn release(&self, kind: Kind, stance: Stance) -> f32 {
        let features = self.tiles.of_release(kind, stance == Stance::Riichi);
        self.release.predict(&features)[0].min(MOST_RELEASE) * 3.0 / self.unseen
    }

    /// What the exhaustive draw is worth. With `threatened`, somebody is yet to declare riichi.
    pub(super) fn drawn(&self, threatened: bool) -> ExhaustiveDraw {
        let more = f32::from(threatened) * READY_BY_RIICHI;
        let ready = self
            .opponents
            .each_ref()
            .map(|opponent| opponent.ready_at_draw + (1.0 - opponent.ready_at_draw) * more);
        let chance = |others: usize| -> f32 {
            let of =
                |rival| if others >> rival & 1 == 1 { ready[rival] } else { 1.0 - ready[rival] };
            (0..3).map(of).product()
        };
        let ByStance { dama, riichi } = &self.outcomes.endings;
        let [noten, tenpai, riichi] = [&dama.noten, &dama.tenpai, &riichi.tenpai]
            .map(|payoffs| (0..8).map(|others| payoffs[others] * chance(others)).sum());
        ExhaustiveDraw { noten, tenpai, riichi }
    }
}
