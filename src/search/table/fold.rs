//! What giving up is worth: the hand ends without us, less the risk of the tiles that we must throw.

use arrayvec::ArrayVec;

use super::{Climate, Odds, Payoff, Worth};
use crate::tiles::{Hand, Kind};

/// How much less each further tile of a fold counts: the hand may end, or a safe tile turn up.
const NEXT_TILE: f32 = 0.7;
/// The share of draws that are safe enough to throw, which puts the fold off for a turn.
const SAFE_DRAWS: f32 = 1.0 / 3.0;
/// The tiles of a fold that are counted.
const TILES: usize = 6;
/// The share of a held tile's danger that is really faced. By the time that it has to go, the
/// discards in between have often made it, or another of our tiles, safe.
const LUCK: f32 = 0.5;
/// How much of today's safety is left a turn later, in a hand that is still being built.
const PERSISTENCE: f32 = 0.6;
/// The exposure that such a hand drifts toward.
const TYPICAL_EXPOSURE: f32 = 0.04;

/// The chance of dealing in while folding, in each climate.
pub(super) type Exposure = [f32; 2];

/// The value of folding from one turn on, which is linear in the exposure.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct FoldValue<W> {
    safe: W,
    per_exposure: [W; 2],
}

impl<W: Worth> FoldValue<W> {
    #[inline]
    pub(super) fn with(&self, exposure: Exposure) -> W {
        self.safe + self.per_exposure[0] * exposure[0] + self.per_exposure[1] * exposure[1]
    }
}

impl FoldValue<Payoff> {
    fn certain(safe: Payoff) -> Self {
        Self { safe, ..Self::default() }
    }

    fn or(self, chance: f32, other: Self) -> Self {
        let per_exposure =
            [0, 1].map(|it| self.per_exposure[it].or(chance, other.per_exposure[it]));
        Self { safe: self.safe.or(chance, other.safe), per_exposure }
    }

    fn carried<W: Worth>(&self) -> FoldValue<W> {
        let per_exposure = self.per_exposure.each_ref().map(W::from_payoff);
        FoldValue { safe: W::from_payoff(&self.safe), per_exposure }
    }
}

/// Folding as a turn starts, and from the hand once its tile is drawn. The first is made from the
/// second just as the sweep would make it, so that a hand with no hope gains nothing by playing on.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct FoldTurn<W> {
    pub(super) at_start: FoldValue<W>,
    pub(super) after_draw: FoldValue<W>,
}

/// Folding in each climate.
#[derive(Debug, Clone)]
pub(crate) struct Folding {
    /// The kinds by danger times loss, least first, with that in units of the mean loss.
    orders: ArrayVec<[(Kind, f32); Kind::COUNT], 2>,
    /// By climate and turn.
    values: [Vec<FoldTurn<Payoff>>; 2],
    tiles: usize,
}

impl Folding {
    pub(crate) fn new(odds: &Odds) -> Self {
        let tiles = odds.draws().min(TILES);
        let threatened = odds.climates.get(1).map_or(Vec::new(), |it| values(it, 1, tiles, &[]));
        let now = values(&odds.climates[0], 0, tiles, &threatened);
        let orders = odds.climates.iter().map(order).collect();
        Self { orders, values: [now, threatened], tiles }
    }

    /// The value of folding `hand`, once a tile of `passed` has gone by and made its copies safe.
    pub(crate) fn value(&self, hand: Hand, passed: Option<Kind>) -> Payoff {
        let mut exposure = self.exposure(hand);
        if let Some(kind) = passed {
            exposure[0] = self.exposure_in(&self.orders[0], hand, kind.into());
        }
        self.values[0][0].at_start.with(exposure)
    }

    #[inline]
    pub(super) fn exposure(&self, hand: Hand) -> Exposure {
        [0, 1].map(|climate| {
            self.orders.get(climate).map_or(0.0, |it| self.exposure_in(it, hand, None))
        })
    }

    /// Only the first copy of a kind is at risk; the rest buy their turns free.
    #[inline]
    fn exposure_in(&self, order: &[(Kind, f32)], hand: Hand, safe: Option<Kind>) -> f32 {
        const WEIGHTS: [f32; TILES] = {
            let (mut weights, mut tile) = ([1.0; TILES], 1);
            while tile < TILES {
                weights[tile] = weights[tile - 1] * NEXT_TILE;
                tile += 1;
            }
            weights
        };
        let held = hand.kinds();
        let mut thrown = safe.map_or(0, |kind| usize::from(hand.count(kind)));
        let mut exposure = 0.0;
        for &(kind, danger) in order.iter().filter(|it| held.contains(it.0) && Some(it.0) != safe) {
            if thrown >= self.tiles {
                break;
            }
            exposure += danger * WEIGHTS[thrown];
            thrown += usize::from(hand.count(kind));
        }
        exposure
    }

    pub(super) fn at<W: Worth>(&self, climate: usize, turn: usize) -> FoldTurn<W> {
        let FoldTurn { at_start, after_draw } = &self.values[climate][turn];
        FoldTurn { at_start: at_start.carried(), after_draw: after_draw.carried() }
    }
}

fn order(climate: &Climate) -> [(Kind, f32); Kind::COUNT] {
    let otherwise = climate.turns[0].stances[0].ended.placement();
    let mean_cost = (otherwise - climate.mean_loss[0].placement()).max(1e-3);
    let mut order = std::array::from_fn(|index| {
        let kind = Kind::from_index(index);
        let cost = (otherwise - climate.loss[kind].placement()) / mean_cost;
        (kind, LUCK * climate.danger[kind] * cost.clamp(0.3, 3.0))
    });
    order.sort_by(|a, b| a.1.total_cmp(&b.1));
    order
}

fn values(
    climate: &Climate,
    index: usize,
    tiles: usize,
    threatened: &[FoldTurn<Payoff>],
) -> Vec<FoldTurn<Payoff>> {
    let mut values = vec![FoldTurn::default(); climate.turns.len()];
    let mut later = FoldValue::certain(climate.drawn[0]);
    for (turn, odds) in climate.turns.iter().enumerate().rev() {
        let stance = &odds.stances[0];
        let span = (climate.turns.len() - 1 - turn).min(tiles) as f32 / tiles.max(1) as f32;
        let mut after_draw = FoldValue::certain(later.safe);
        after_draw.per_exposure[index] =
            (climate.mean_loss[0] - later.safe) * (stance.menace * span);
        if !threatened.is_empty() {
            after_draw.safe += later.per_exposure[1] * ((1.0 - PERSISTENCE) * TYPICAL_EXPOSURE);
            after_draw.per_exposure[1] = later.per_exposure[1] * PERSISTENCE;
        }
        let mut at_start =
            after_draw.or(SAFE_DRAWS, later).or(stance.ends, FoldValue::certain(stance.ended));
        if let Some(threatened) = threatened.get(turn) {
            at_start = at_start.or(odds.threat, threatened.at_start);
        }
        (values[turn], later) = (FoldTurn { at_start, after_draw }, at_start);
    }
    values
}
