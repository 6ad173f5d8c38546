//! From the end of a hand back through its decisions: what each turned out to be worth.

use super::fate::{Fate, Forgone};
use super::shadow::Contrast;
use super::typed::Typed;
use super::weighing::{Shared, Tried};
use crate::model::inputs::Sparse;
use crate::model::judge::Others;
use crate::model::{Move, Scale};
use crate::policy::luck::LUCKS;
use crate::shanten::shanten;
use crate::tiles::Points;
use crate::train::gap_luck::GAP_LUCKS;

/// A fate has no luck taken out of it, so it usually takes this much less from what followed.
const FATE_TRACE: f32 = 0.85;

/// One decision, and the luck that came between it and the next.
pub(in crate::train) struct Decided {
    pub(in crate::train) shared: Shared,
    /// The best comes first.
    pub(in crate::train) options: Vec<Tried>,
    pub(in crate::train) played: usize,
    pub(super) fates: Fates,
    /// The critic's inputs, what it adds to each option's value, and its price for each kind of luck.
    pub(in crate::train) shown: Sparse,
    pub(super) insight: f32,
    pub(super) luck_prices: [f32; LUCKS],
    pub(super) gap_prices: [f32; GAP_LUCKS],
    pub(in crate::train) luck: [f32; LUCKS],
    pub(super) priced_luck: f32,
    /// What the others' straying since then has taken from the chance of each ending.
    pub(super) unstrayed: Fate,
    /// Whether the move's tile was let go. Another player's claim can forestall a call.
    pub(super) has_let_go: bool,
    /// With our score [carried](crate::model::Pricer::carried), so that one hand's decisions compare.
    pub(super) scale: Scale,
    pub(super) score: Points,
    pub(super) trace: f32,
    /// Whether it sets a north aside, so that our next decision follows at once.
    pub(super) draws_again: bool,
    /// Whether a win or an abort was let go.
    pub(in crate::train) could_end: bool,
    pub(super) forgone: Option<Forgone>,
    pub(in crate::train) contrast: Option<Contrast>,
    pub(in crate::train) typed: Option<Box<Typed>>,
}

/// What was expected of the best move and the one played, and of that once its tile had passed.
pub(super) struct Fates {
    pub(super) best: Fate,
    pub(super) played: Fate,
    pub(super) passed: Fate,
}

/// How a hand ended for one seat.
pub(super) struct Finish {
    pub(super) placement: f32,
    /// An abortive draw has none.
    pub(super) fate: Option<Fate>,
    pub(super) score: Points,
    pub(super) dealt_in: bool,
    /// That of our win.
    pub(super) size: Option<usize>,
    /// Whether every decision is taught the real ending. Along a short trace, a small error at each
    /// turn adds up to a large one at the first.
    pub(super) is_traced_whole: bool,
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
    /// How the hand ended once the move's tile had passed.
    pub(in crate::train) fate: Fate,
    /// If we won: the size of that, and the points gained since this decision.
    pub(in crate::train) size: Option<usize>,
    pub(in crate::train) won: Option<f32>,
}

/// How much of a decision's worth to earlier ones comes from what followed it, and not from the
/// critic. The nearer a hand is to its end, the more is luck and the less is left to judge.
pub(super) fn trace(best: &Move) -> f32 {
    match shanten(best.hand) {
        _ if best.riichi => 0.4,
        0 => 0.55,
        1 => 0.7,
        _ => 0.8,
    }
}

impl Decided {
    /// The critic's value of the move played.
    pub(super) fn expected(&self) -> f32 {
        self.options[self.played].value() + self.insight
    }

    /// In units: what this `change` in the chances of the endings would add to the move played.
    pub(super) fn worth(&self, change: &Fate) -> f32 {
        let (Shared { others, scale, .. }, now) = (&self.shared, &self.fates.passed);
        let lost = |fate: &Fate| -> f32 {
            let prices = others.prices.dama.iter().zip(&others.prices.riichi);
            let declared = now.declared / (now.without(Others::NOTEN) + 1e-6);
            let prices = prices.map(|(dama, riichi)| dama.lerp(*riichi, declared).placement());
            prices.zip(fate.others).map(|(price, chance)| scale.units(price) * chance).sum()
        };
        let per_win = (self.options[self.played].passed - lost(now)) / now.win.max(1e-3);
        change.win * per_win + lost(change)
    }

    /// `outcome` with the luck of our own tile, and of self-draws, taken out. A deal-in counts at
    /// its chance, whether it came or not.
    fn evened(&self, outcome: f32, dealt_in: bool) -> f32 {
        let played = &self.options[self.played];
        let passed = if dealt_in { played.passed } else { outcome };
        let risk = f32::from(self.has_let_go) * (played.value() - played.passed);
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
    let (mut dealt_in, mut later_fate) = (finish.dealt_in, finish.fate);
    let mut score_by_win = finish.size.map(|_| finish.score.0 as f32);
    for decided in decisions.rev() {
        let Decided { ref options, ref fates, scale, insight, trace, .. } = decided;
        let is_hit = std::mem::take(&mut dealt_in) && decided.has_let_go;
        let luck: f32 =
            decided.luck.iter().zip(decided.luck_prices).map(|(luck, price)| luck * price).sum();
        let result = decided.evened(scale.units(followed), is_hit) - luck;
        let shift = decided.evened(scale.units(seen), is_hit) - decided.expected();
        let mean: f32 = options.iter().map(|option| option.chance * option.value()).sum();

        let fate = later_fate.filter(|_| !is_hit).unwrap_or(fates.passed) + decided.unstrayed;
        let score = decided.score.0 as f32;
        let won = score_by_win.map(|after| after - score);

        // Earlier decisions are credited as if the best move had been played here.
        let best = options[0].value() + insight;
        let traced = best + trace * (result - decided.expected());
        [followed, seen] = [traced, best]
            .map(|units| scale.placement(decided.forgone.map_or(units, |forgone| forgone.value)));
        let expected = if decided.has_let_go { fates.passed } else { fates.played };
        let fate_trace = if finish.is_traced_whole { 1.0 } else { FATE_TRACE * trace };
        let traced = fates.best + (fate - expected) * fate_trace;
        later_fate = Some(decided.forgone.map_or(traced, |forgone| forgone.fate));
        if let Some(forgone) = decided.forgone {
            score_by_win = forgone.won.map(|won| score + won);
        }
        // A north differs from keeping it by less than a result's noise. The view after the
        // replacement draw has little, and is on the scale of the discards that it is set against.
        let result = if decided.draws_again { decided.expected() + shift - luck } else { result };
        let advantage = result - mean - insight;
        let size = finish.size;
        experiences.push(Experience { result, advantage, shift, fate, size, won, decided });
    }
}
