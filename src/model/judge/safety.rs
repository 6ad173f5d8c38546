//! How safely the hand that a move leaves could fold, or go on.

use arrayvec::ArrayVec;

use crate::model::inputs::{Sparse, features};
use crate::model::{Move, Reading};
use crate::tiles::{ByKind, Hand, Kind, KindSet};

pub(super) const INPUTS: usize = 3 * 3 + 8 + 4;
/// What the tiles of a fold count for, safest first: the hand may end, or a safe tile turn up.
const FOLD: [f32; 5] = [1.0, 0.7, 0.5, 0.35, 0.25];

/// The kinds held before the move, each with some measure of its risk, safest first.
struct SafestFirst(ArrayVec<(Kind, f32), 14>);

/// What folding would risk.
#[derive(Default)]
struct Exposure {
    first: f32,
    all: f32,
}

impl SafestFirst {
    fn of(kinds: KindSet, risk: impl Fn(Kind) -> f32) -> Self {
        let mut risks: ArrayVec<_, 14> = kinds.map(|kind| (kind, risk(kind))).collect();
        risks.sort_by(|a, b| a.1.total_cmp(&b.1));
        Self(risks)
    }

    /// Only the first copy of a kind is at risk, and none of one that has just `passed`.
    fn exposure(&self, hand: Hand, passed: Option<Kind>) -> Exposure {
        let mut exposure = Exposure::default();
        let mut thrown = passed.map_or(0, |kind| usize::from(hand.count(kind)));
        for &(kind, risk) in &self.0 {
            let Some(weight) = FOLD.get(thrown) else { break };
            if hand.count(kind) > 0 && Some(kind) != passed {
                exposure.first += risk * f32::from(thrown == 0);
                exposure.all += risk * weight;
                thrown += usize::from(hand.count(kind));
            }
        }
        exposure
    }
}

pub(super) struct Safety<'a> {
    /// By the chance of each opponent's wait, were they ready; and their genbutsu.
    against: ArrayVec<(SafestFirst, KindSet), 3>,
    /// What each kind is expected to cost now, in units.
    costs: ByKind<f32>,
    by_cost: SafestFirst,
    /// The chance that it is the wait of whichever opponent gets ready next.
    later: ByKind<f32>,
    by_later: SafestFirst,
    reading: &'a Reading<'a>,
}

impl<'a> Safety<'a> {
    pub(super) fn new(reading: &'a Reading<'a>) -> Self {
        let (held, scale) = (reading.board.hand().kinds(), reading.outcomes.scale);
        let against = reading
            .by_threat()
            .into_iter()
            .map(|opponent| {
                (
                    SafestFirst::of(held, |kind| opponent.waits[kind]),
                    opponent.signs.player.safe_tiles(),
                )
            })
            .collect();
        let (mut costs, mut later) = (ByKind::default(), ByKind::default());
        for kind in held {
            costs[kind] = (-reading.risk(kind.into()).in_units(scale)).clamp(-0.5, 0.5);
            let each = reading.opponents.iter().map(|it| (1.0 - it.can_ron) * it.waits[kind]);
            later[kind] = each.sum::<f32>() / reading.opponents.len() as f32;
        }
        let [by_cost, by_later] =
            [&costs, &later].map(|risks| SafestFirst::of(held, |kind| risks[kind]));
        Self { against, costs, by_cost, later, by_later, reading }
    }

    pub(super) fn describe(&self, of: &Move, inputs: &mut Sparse) {
        // A hand in riichi has no say in what it throws.
        let (hand, passed) = (of.hand, of.discard().map(|tile| tile.kind()));
        for rank in 0..3 {
            let against = if of.riichi { None } else { self.against.get(rank) };
            inputs.extend_or_skip(against.map(|(waits, genbutsu)| {
                let Exposure { first, all } = waits.exposure(hand, passed);
                let safe = hand.only(*genbutsu).len().min(4);
                [20.0 * first, 8.0 * all - 0.7, safe as f32 / 2.0 - 0.5]
            }));
        }
        // The tiles that would have to go for the hand to advance.
        let spare = self.reading.board.distance(hand).spare()
            & (hand.kinds() - passed.into_iter().collect());
        inputs.extend_or_skip((!of.riichi).then(|| {
            let Exposure { first, all } = self.by_later.exposure(hand, passed);
            let risks = spare.map(|kind| self.later[kind]);
            let most = risks.clone().fold(0.0, f32::max);
            let mean = risks.sum::<f32>() / spare.len().max(1) as f32;
            [20.0 * first - 0.5, 8.0 * all - 0.7, 10.0 * most - 1.0, 12.0 * mean - 0.7]
        }));
        inputs.extend_or_skip((!of.riichi).then(|| {
            let Exposure { first, all } = self.by_cost.exposure(hand, passed);
            let costs = spare.map(|kind| self.costs[kind]);
            let (least, most) = (costs.clone().reduce(f32::min), costs.clone().reduce(f32::max));
            let board = self.reading.board;
            let honours = |most_unseen| {
                let kinds = (hand.kinds() & KindSet::HONOURS)
                    .filter(|&kind| board.unseen(kind) <= most_unseen);
                hand.only(kinds.collect()).len().min(3) as f32 / 2.0
            };
            features![
                20.0 * first,
                8.0 * all,
                12.0 * least.unwrap_or(0.0),
                8.0 * most.unwrap_or(0.0),
                10.0 * costs.sum::<f32>() / spare.len().max(1) as f32,
                8.0 * of.tile.map_or(0.0, |tile| self.costs[tile.kind()]),
                honours(1),
                honours(2),
            ]
        }));
    }
}
