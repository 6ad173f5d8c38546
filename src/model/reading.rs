//! The table as one seat reads it now: who is ready, on what, and where the unseen tiles are.

use std::cell::Cell;

use arrayvec::ArrayVec;

use super::inputs::Sparse;
use super::judge::Loss;
use super::net::Primed;
use super::opponent::{self, SIZES, Signs};
use super::tiles::TileSigns;
use super::waits::WaitSigns;
use super::{Model, OutcomeValues, Scale, Weights, river};
use crate::game::Board;
use crate::search::table::{ByStance, Payoff, Stance, Supply};
use crate::tiles::{ByKind, BySeat, Kind, KindSet, Tile};

/// The tiles of each opponent's hand, and of the dead wall less its indicator.
const NEVER_DRAWN: f32 = 13.0;
/// The most that a kind's discard rate may be, against the average tile.
const MOST_RELEASE: f32 = 6.0;
/// The table is threatening once this many opponents are expected to be able to ron.
const A_THREAT: f32 = 0.5;

/// The chance of each size of a win.
type Sizes = [f32; SIZES.len()];

/// One opponent, as read now.
pub(crate) struct Opponent<'a> {
    pub(crate) signs: Signs<'a>,
    /// The chance that they could ron now, and that they are ready at an exhaustive draw.
    pub(crate) can_ron: f32,
    pub(super) ready_at_draw: f32,
    /// If they could, the chance for each kind that we hold.
    pub(super) waits: ByKind<f32>,
    /// The sizes of a later win, on a plain tile and with a han more.
    later: [Sizes; 2],
    /// What such a ron is worth to us, by the han that our tile adds.
    pub(super) losses: [Payoff; 3],
}

pub(crate) struct Reading<'a> {
    pub(crate) weights: &'a Weights,
    pub(crate) board: &'a Board,
    pub(crate) outcomes: &'a OutcomeValues,
    /// In turn order after us.
    pub(crate) opponents: ArrayVec<Opponent<'a>, 3>,
    /// How likely an unseen copy is to be drawn: this many times in `pool`.
    pub(crate) liveness: ByKind<f32>,
    /// The tiles that are unseen at this turn of a hand with no calls. A typed position leaves
    /// more unseen, and each then counts for less.
    pub(super) pool: f32,
    in_wall: ByKind<f32>,
    draw: ByKind<f32>,
    tiles: TileSigns<'a>,
    release: Primed<'a>,
    /// Those rates that have been asked for.
    released: ByStance<ByKind<Cell<Option<f32>>>>,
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
    pub(crate) fn in_units(&self, scale: Scale) -> f32 {
        (self.cost.placement() - self.chance() * scale.zero) / scale.unit
    }

    /// The whole value of a move, from what it is worth once its tile has passed.
    pub(crate) fn then(&self, passed: Payoff) -> Payoff {
        self.cost + passed * (1.0 - self.chance())
    }
}

/// The mean of `payoffs`, which go by the size of a win.
fn mean(sizes: &Sizes, payoffs: &[Payoff]) -> Payoff {
    payoffs.iter().zip(sizes).map(|(&payoff, &chance)| payoff * chance).sum()
}

impl<'a> Opponent<'a> {
    fn read(weights: &Weights, signs: Signs<'a>, deal_in: &[Payoff]) -> Self {
        let (story, features) = (river::story(&signs), signs.features());
        let [can_ron, ready_at_draw, ..] = match signs.player.in_riichi() {
            true => [1.0; _],
            false => weights[Model::Tenpai].prime(&story).predict(&features),
        };

        let sizes = |model: &Primed<'_>, bonus, ippatsu| {
            let chances = model.predict(&opponent::size_features(bonus, ippatsu));
            std::array::from_fn(|size| chances[size])
        };
        let mut later = weights[Model::Size].prime(&story);
        let (mut now, ippatsu) = (later.clone(), signs.player.has_ippatsu());
        now.take(&features);
        let losses = [0, 1, 2].map(|bonus| mean(&sizes(&now, bonus, ippatsu), deal_in));
        // Most wins of a closed hand come after riichi.
        later.take(&signs.as_declared(features));
        let later = [0, 1].map(|bonus| sizes(&later, bonus, false));

        let (wait_signs, mut waits, mut inputs) = (WaitSigns::of(&signs), ByKind::default(), story);
        inputs.extend(features);
        inputs.extend(wait_signs.of_opponent());
        let wait = weights[Model::Wait].prime(&inputs);
        let unsafe_kinds = signs.board.hand().kinds() - signs.player.safe_tiles();
        for kind in unsafe_kinds.filter(|&kind| wait_signs.is_possible(kind)) {
            wait_signs.describe(kind, &mut inputs);
            waits[kind] = wait.predict(&inputs)[0];
        }
        Self { signs, can_ron, ready_at_draw, waits, later, losses }
    }

    /// A closed hand's self-draw is a han dearer than its ron.
    pub(crate) fn later_sizes(&self, loss: Loss) -> &Sizes {
        &self.later[usize::from(loss == Loss::SelfDraw && !self.signs.exposed.is_open)]
    }

    /// Their chance of waiting on a `kind` that we hold, were it thrown now.
    pub(super) fn wait_now(&self, kind: Kind) -> f32 {
        // A tile that they let go by with this very hand is not their wait.
        if self.signs.player.passed().contains(kind) { 0.0 } else { self.waits[kind] }
    }
}

impl<'a> Reading<'a> {
    pub(crate) fn new(weights: &'a Weights, board: &'a Board, outcomes: &'a OutcomeValues) -> Self {
        let deal_ins = &outcomes.endings.dama.wins[Loss::DealIn as usize];
        let read = |(seat, deal_in): (_, &[Payoff; _])| {
            Opponent::read(weights, Signs::of(board, seat), deal_in)
        };
        let opponents: ArrayVec<_, 3> = board.opponents().zip(deal_ins).map(read).collect();
        let tiles = TileSigns::of(board);
        let wall = weights[Model::Wall].prime(&tiles.of_table());
        let (signs, mut inputs) = (opponents.iter().map(|it| &it.signs), Sparse::default());
        let (mut in_wall, mut unseen, mut all_in_wall) = (ByKind::default(), 1e-3, 1e-3);
        for kind in Kind::all().filter(|&kind| board.unseen(kind) > 0) {
            tiles.describe(signs.clone(), kind, &mut inputs);
            in_wall[kind] = wall.predict(&inputs)[0];
            unseen += f32::from(board.unseen(kind));
            all_in_wall += f32::from(board.unseen(kind)) * in_wall[kind];
        }
        let pool = f32::from(board.draws_left()) + NEVER_DRAWN * board.players().count() as f32;
        let liveness = ByKind(in_wall.0.map(|chance| chance * pool / all_in_wall));
        let release = weights[Model::Release].prime(&tiles.of_table());
        let (draw, released) = (
            ByKind(liveness.0.map(|it| it / pool)),
            ByStance::from_fn(|_| ByKind::from_fn(|_| Cell::new(None))),
        );
        Self {
            weights,
            board,
            outcomes,
            opponents,
            liveness,
            pool,
            in_wall,
            draw,
            tiles,
            release,
            released,
            unseen,
        }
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

    pub(crate) fn is_threatening(&self) -> bool {
        self.threat() > A_THREAT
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

    /// The mean of the exhaustive draw's `prices`, which go by a bit for each opponent who is ready.
    pub(super) fn drawn(&self, prices: &[Payoff; 8]) -> Payoff {
        let chance = |others: usize| -> f32 {
            let each = self.opponents.iter().map(|opponent| opponent.ready_at_draw).enumerate();
            each.map(|(rival, ready)| if others >> rival & 1 == 1 { ready } else { 1.0 - ready })
                .product()
        };
        prices[..1 << self.opponents.len()]
            .iter()
            .enumerate()
            .map(|(others, &price)| price * chance(others))
            .sum()
    }
}

impl Supply for Reading<'_> {
    fn draw(&self) -> &ByKind<f32> {
        &self.draw
    }

    fn release(&self, kind: Kind, stance: Stance) -> f32 {
        let known = &self.released[stance][kind];
        let rate = known.get().unwrap_or_else(|| {
            let features =
                self.tiles.of_release(kind, stance == Stance::Riichi, self.in_wall[kind]);
            self.release.predict(&features)[0].min(MOST_RELEASE) * self.opponents.len() as f32
                / self.unseen
        });
        known.set(Some(rate));
        rate
    }
}
