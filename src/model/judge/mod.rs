//! The judge: one network that values the rest of the hand after each move.
//!
//! The engine does the counting, so that only judgement is left to learn. The risk of the move's
//! own tile is not part of the answer: the [`Reading`] knows that far better than results can show.

mod feeding;
mod hand;
mod judgement;
mod look_ahead;
mod safety;
mod table;

use super::inputs::Sparse;
use super::net::{Primed, Shape};
use super::{Model, Move, Reading, Risk, Scale};
use crate::search::SearchRoot;
use crate::search::table::Payoff;
use hand::HandSigns;
pub(crate) use judgement::Judgement;
#[cfg(feature = "train")]
pub(crate) use judgement::Lean;
use safety::Safety;

pub(crate) const SHAPE: Shape = Shape {
    inputs: table::INPUTS + hand::INPUTS + look_ahead::INPUTS + safety::INPUTS + feeding::INPUTS,
    first: 4,
    second: 2,
    links: &judgement::LINKS,
};
/// The inputs that are flags for the shapes around single tiles.
#[cfg(feature = "train")]
pub(crate) const SHAPE_INPUTS: std::ops::Range<usize> =
    table::INPUTS + hand::SHAPE_INPUTS.start..table::INPUTS + hand::SHAPE_INPUTS.end;
/// The mean win is given in units of this many points.
pub(crate) const WIN_UNIT: f32 = 6000.0;

/// One move, as the judge sees it.
pub(crate) struct Judged {
    pub(crate) judgement: Judgement,
    pub(crate) risk: Risk,
    /// What the move's tile is expected to cost, in units.
    pub(crate) cost: f32,
}

/// Judges the moves of one decision.
pub(crate) struct Judge<'a> {
    reading: &'a Reading<'a>,
    root: &'a SearchRoot,
    hands: HandSigns<'a>,
    safety: Safety<'a>,
    primed: Primed<'a>,
    /// The inputs that all moves share.
    #[cfg_attr(not(feature = "train"), expect(dead_code))]
    pub(crate) shared: Sparse,
}

impl<'a> Judge<'a> {
    pub(crate) fn new(reading: &'a Reading<'a>, root: &'a SearchRoot) -> Self {
        let shared = table::inputs(reading, root);
        Self {
            reading,
            root,
            hands: HandSigns::new(reading, root),
            safety: Safety::new(reading),
            primed: reading.weights[Model::Judge].prime(&shared),
            shared,
        }
    }

    /// `keep` is shown each move's own inputs.
    pub(crate) fn judge(&mut self, moves: &[Move], mut keep: impl FnMut(&Sparse)) -> Vec<Judged> {
        let (scale, mut inputs) = (self.reading.outcomes.scale, Sparse::default());
        let judge = |of: &Move| {
            inputs.clear();
            self.hands.describe(of, &mut inputs);
            look_ahead::describe(self.reading, self.root, of, &mut inputs);
            self.safety.describe(of, &mut inputs);
            feeding::describe(self.reading, of, &mut inputs);
            keep(&inputs);
            let risk = of.tile.map(|tile| self.reading.risk(tile)).unwrap_or_default();
            let cost = risk.in_units(scale);
            Judged { judgement: Judgement::from_outputs(self.primed.predict(&inputs)), risk, cost }
        };
        let mut all: Vec<_> = moves.iter().map(judge).collect();
        let merit = |Judged { judgement, risk, cost }: &Judged| {
            cost + (1.0 - risk.chance()) * judgement.value + judgement.lean.value
        };
        let best = all.iter().max_by(|a, b| merit(a).total_cmp(&merit(b)));
        let lean = best.map(|best| best.judgement.lean).unwrap_or_default();
        all.iter_mut().for_each(|it| it.judgement = it.judgement.beside(lean));
        all
    }

    /// The judgement in placement points and points.
    pub(crate) fn payoff(&self, judgement: &Judgement) -> Payoff {
        let Judgement { value, win, tenpai, mean_win, points_over_value, .. } = *judgement;
        let outcomes = self.reading.outcomes;
        let points = (value + points_over_value) * outcomes.points_of_unit();
        Payoff::ending(outcomes.scale.placement(value), points)
            + Payoff::chances(win, mean_win * WIN_UNIT, tenpai)
    }
}

/// A payoff as an input: in units, and kept from the wild values of a game that is all but settled.
#[inline]
fn stake(scale: Scale, payoff: Payoff) -> f32 {
    scale.units(payoff.placement()).clamp(-6.0, 6.0)
}
