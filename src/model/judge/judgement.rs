//! What the judge says of one move.

use crate::model::net::{Link, Outputs};

pub(super) const LINKS: [Link; 11] = {
    use Link::*;
    [Plain, Chance, Chance, Amount, Plain, Amount, Plain, Plain, Plain, Plain, Plain]
};
/// A lean is this share of its output, so that it learns more slowly than a level.
const LEAN_SHARE: f32 = 0.25;
/// Keeps the exponential of a lean finite.
const WILDEST_LEAN: f32 = 5.0;

/// What the judge expects once a move's tile has passed.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Judgement {
    /// In the units of a [`Scale`](crate::model::Scale).
    pub(crate) value: f32,
    /// That before any lean, which is what holds from one decision to another.
    #[cfg_attr(not(feature = "train"), expect(dead_code))]
    pub(crate) level: f32,
    pub(crate) win: f32,
    pub(crate) tenpai: f32,
    pub(crate) mean_win: f32,
    /// The expected points in ordinary wins, less `value`. The two differ only by the standing.
    pub(crate) points_over_value: f32,
    /// The variance of the results that training will see, by which it weighs them.
    #[cfg_attr(not(feature = "train"), expect(dead_code))]
    pub(crate) noise: f32,
    /// What the search is expected to make of the move, in units.
    pub(crate) foreseen: f32,
    pub(crate) lean: Lean,
}

/// What mends the gaps between the moves of one decision.
///
/// A level is fitted to the moves that were played, and so mistakes signs for causes: a hand that
/// throws a five is a good one, but throwing a five does not make it so. A lean is fitted only to
/// choices made by chance. Those of `win` and `tenpai` are in log odds, and that of `mean_win` in logs.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Lean {
    pub(crate) value: f32,
    pub(crate) win: f32,
    pub(crate) tenpai: f32,
    pub(crate) mean_win: f32,
}

impl Judgement {
    pub(crate) fn from_outputs(outputs: Outputs) -> Self {
        let [value, win, tenpai, mean_win, points_over_value, noise, over, leans @ ..] = outputs;
        let lean = {
            let [value, win, tenpai, mean_win] = leans.map(|lean| lean * LEAN_SHARE);
            Lean { value, win, tenpai, mean_win }
        };
        Self {
            value,
            level: value,
            win,
            tenpai,
            mean_win,
            points_over_value,
            noise,
            foreseen: value + over,
            lean,
        }
    }

    /// The errors of the outputs, if these are those of the figures.
    #[cfg(feature = "train")]
    pub(crate) fn into_errors(self) -> Outputs {
        let Self { value, win, tenpai, mean_win, points_over_value, noise, foreseen, lean, .. } =
            self;
        let [a, b, c, d] =
            [lean.value, lean.win, lean.tenpai, lean.mean_win].map(|lean| lean * LEAN_SHARE);
        [value, win, tenpai, mean_win, points_over_value, noise, foreseen, a, b, c, d]
    }

    /// Mended by its lean over that of the `best` move, whose own level is right as it is.
    pub(crate) fn beside(self, best: Lean) -> Self {
        let factor = |ours: f32, best: f32| (ours - best).clamp(-WILDEST_LEAN, WILDEST_LEAN).exp();
        let tilted = |chance: f32, by: f32| chance * by / (chance * by + (1.0 - chance));
        Self {
            value: self.value + (self.lean.value - best.value),
            win: tilted(self.win, factor(self.lean.win, best.win)),
            tenpai: tilted(self.tenpai, factor(self.lean.tenpai, best.tenpai)),
            mean_win: self.mean_win * factor(self.lean.mean_win, best.mean_win),
            ..self
        }
    }
}
