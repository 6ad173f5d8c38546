//! From the end of a hand back through its decisions: what each turned out to be worth.

use arrayvec::ArrayVec;

use super::explore::MOST_OPTIONS;
use super::luck::LUCKS;
use super::shadow::Contrast;
use crate::model::inputs::Sparse;
use crate::model::judge::WIN_UNIT;
use crate::model::net::Net;
use crate::model::{Judgement, Move, Scale};
use crate::shanten::shanten;
use crate::tiles::Points;

/// A win counts for no more than this in the mean win.
const LARGEST_WIN: Points = Points(48_000);

/// A move that might have been played. Amounts are in units.
#[derive(Default)]
pub(in crate::train) struct Tried {
    pub(in crate::train) inputs: Sparse,
    pub(in crate::train) judgement: Judgement,
    /// What its tile is expected to cost, and the chance that the tile passes.
    pub(in crate::train) cost: f32,
    pub(in crate::train) passes: f32,
    /// The chance that it had of being played.
    pub(in crate::train) chance: f32,
    /// What the search made of it once its tile had passed, if it was asked.
    pub(in crate::train) searched: Option<f32>,
}

impl Tried {
    pub(in crate::train) fn value(&self) -> f32 {
        self.worth(self.judgement.value)
    }

    /// The whole value of the move, were it worth this once its tile had `passed`.
    pub(in crate::train) fn worth(&self, passed: f32) -> f32 {
        self.cost + self.passes * passed
    }
}

/// One decision, and the luck that came between it and the next.
pub(in crate::train) struct Decided {
    pub(in crate::train) shared: Sparse,
    /// The best comes first.
    pub(in crate::train) options: ArrayVec<Tried, MOST_OPTIONS>,
    pub(in crate::train) played: usize,
    /// The critic's inputs, what it adds to each option's value, and its price for each kind of luck.
    pub(in crate::train) shown: Sparse,
    pub(super) insight: f32,
    pub(super) luck_prices: [f32; LUCKS],
    pub(in crate::train) luck: [f32; LUCKS],
    pub(super) priced_luck: f32,
    /// Whether the move's tile was let go. Another player's claim can forestall a call.
    pub(super) has_let_go: bool,
    pub(super) scale: Scale,
    pub(super) score: Points,
    pub(super) points_of_unit: f32,
    pub(super) trace: f32,
    pub(super) is_ready: bool,
    /// Whether a win or an abort was let go; and its value, if that was only for the sake of learning.
    pub(in crate::train) could_end: bool,
    pub(super) forgone: Option<f32>,
    pub(in crate::train) contrast: Option<Contrast>,
}

/// How a hand ended for one seat.
pub(super) struct Finish {
    pub(super) placement: f32,
    pub(super) score: Points,
    pub(super) won: bool,
    pub(super) dealt_in: bool,
}

/// A decision, and what came of it.
pub(in crate::train) struct Experience {
    pub(in crate::train) decided: Decided,
    /// What the played move turned out to be worth, with what luck can be told taken out.
    pub(in crate::train) result: f32,
    /// That, less what the critic expected before the lottery was drawn.
    pub(in crate::train) advantage: f32,
    /// How far the critic's view had moved by the next decision.
    pub(in crate::train) shift: f32,
    /// What the judge's other figures came to, if the tile passed. NaN where that is not known.
    pub(in crate::train) figures: Option<Judgement>,
}

/// How much of a decision's worth to earlier ones comes from what followed it, and not from the
/// critic. The nearer a hand is to its end, the more is luck and the less is left to judge.
pub(super) fn trace(best: &Move) -> f32 {
    match shanten(best.hand) {
        _ if best.riichi => 0.4,
        0 => 0.6,
        1 => 0.8,
        _ => 0.9,
    }
}

impl Decided {
    pub(super) fn new(
        shared: Sparse,
        options: ArrayVec<Tried, MOST_OPTIONS>,
        played: usize,
        shown: Sparse,
        critic: &Net,
    ) -> Self {
        let [insight, prices @ ..] = critic.predict(&shown);
        Self {
            shared,
            options,
            played,
            shown,
            insight,
            luck_prices: std::array::from_fn(|luck| prices[luck]),
            luck: [0.0; LUCKS],
            priced_luck: 0.0,
            has_let_go: false,
            scale: Scale { zero: 0.0, unit: 1.0 },
            score: Points::ZERO,
            points_of_unit: 1.0,
            trace: 0.0,
            is_ready: false,
            could_end: false,
            forgone: None,
            contrast: None,
        }
    }

    /// The critic's value of the move played.
    pub(super) fn expected(&self) -> f32 {
        self.options[self.played].value() + self.insight
    }

    /// `outcome` with the luck of our own tile, and of self-draws, taken out. A deal-in counts at
    /// its chance, whether it came or not.
    fn evened(&self, outcome: f32, dealt_in: bool) -> f32 {
        let played = &self.options[self.played];
        let passed = if dealt_in { played.judgement.value } else { outcome };
        let risk = f32::from(self.has_let_go) * (played.value() - played.judgement.value);
        passed + risk - self.priced_luck
    }
}

pub(super) fn teach(
    decisions: impl DoubleEndedIterator<Item = Decided>,
    finish: &Finish,
    experiences: &mut Vec<Experience>,
) {
    // In placement points: what followed the decision at hand, and the critic's view of that.
    let (mut followed, mut seen) = (finish.placement, finish.placement);
    let (mut dealt_in, mut gets_ready, mut is_spoilt) = (finish.dealt_in, finish.won, false);
    for decided in decisions.rev() {
        let Decided { ref options, scale, insight, .. } = decided;
        let is_hit = std::mem::take(&mut dealt_in) && decided.has_let_go;
        let luck: f32 =
            decided.luck.iter().zip(decided.luck_prices).map(|(luck, price)| luck * price).sum();
        let result = decided.evened(scale.units(followed), is_hit) - luck;
        let shift = decided.evened(scale.units(seen), is_hit) - decided.expected();
        let mean: f32 = options.iter().map(|option| option.chance * option.value()).sum();

        gets_ready |= decided.is_ready;
        // A stick that is yet to be paid only comes back, and is no part of a win.
        let gain = finish.score - decided.score;
        let points = gain.0 as f32 / decided.points_of_unit;
        let figures = (!is_hit && !is_spoilt).then(|| Judgement {
            win: f32::from(finish.won),
            tenpai: f32::from(gets_ready),
            mean_win: if finish.won { gain.min(LARGEST_WIN).0 as f32 / WIN_UNIT } else { f32::NAN },
            points_over_value: points - scale.units(finish.placement),
            ..Judgement::default()
        });

        // Earlier decisions are credited as if the best move had been played here.
        let best = options[0].value() + insight;
        let traced = best + decided.trace * (result - decided.expected());
        [followed, seen] =
            [traced, best].map(|units| scale.placement(decided.forgone.unwrap_or(units)));
        is_spoilt |= decided.forgone.is_some();
        experiences.push(Experience {
            result,
            advantage: result - mean - insight,
            shift,
            figures,
            decided,
        });
    }
}
