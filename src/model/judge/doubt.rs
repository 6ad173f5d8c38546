//! How far the gap between two moves may be off.
//!
//! Each of the network's units adds its own part to a move's value. If each part is unsure by some
//! share of itself, a gap that is a small balance of large parts is unsure, and one on which they
//! agree is not. The risk of each move's own tile is unsure too.

use super::slopes::{Likelihood, through_bounds};
use super::{Judge, Judged};
use crate::model::Model;
use crate::model::net::{Lanes, Outputs};
use crate::search::table::Payoff;
use crate::stats::Portable;
use crate::tiles::Kind;

/// How much of the units' parts, and of a tile's risk, makes a margin.
const UNSURE_PART: f32 = 3.0;
const UNSURE_RISK: f32 = 0.4;

/// The unsure parts of one move's value, in placement points. An ending that is on offer has none.
#[derive(Default)]
pub(crate) struct Doubt {
    parts: Vec<Lanes>,
    /// What the danger of its tile takes from it.
    risk: Option<(Kind, f32)>,
}

impl Judge<'_> {
    /// That of the move that was `judged` last, whose tile is of this `kind`.
    pub(crate) fn doubt(&self, judged: &Judged, kind: Option<Kind>) -> Doubt {
        let Judged { outputs, prospect, judgement, risk } = judged;
        let (mut slopes, passes) = (Outputs::default(), 1.0 - risk.chance());
        let slope = |change: Payoff| passes * change.placement();
        judgement.add_slopes((prospect, &self.others), slope, &Likelihood::default(), &mut slopes);
        let (net, slopes) = (&self.reading.weights[Model::Judge], through_bounds(outputs, slopes));
        let risk = judgement.payoff.placement() - judged.payoff().placement();
        Doubt { parts: net.parts(&self.activations, &slopes), risk: kind.map(|kind| (kind, risk)) }
    }
}

impl Doubt {
    /// The margin of the gap between two moves, in placement points.
    pub(crate) fn between(&self, other: &Self) -> f32 {
        let mut squares = Lanes::default();
        for group in 0..self.parts.len().max(other.parts.len()) {
            let mut gap = self.parts.get(group).copied().unwrap_or_default();
            other.parts.get(group).inspect(|parts| gap.add_scaled(parts, -1.0));
            squares.add_product(&gap, &gap);
        }
        let [ours, theirs] = [self, other].map(|it| it.risk.map_or(0.0, |(_, risk)| risk));
        // One kind's danger is off by the same share in both.
        let is_shared = self.risk.zip(other.risk).is_some_and(|(one, other)| one.0 == other.0);
        let risk = if is_shared { ours - theirs } else { ours.portable_hypot(theirs) };
        (UNSURE_PART * squares.folded().sum().sqrt()).portable_hypot(UNSURE_RISK * risk)
    }
}
