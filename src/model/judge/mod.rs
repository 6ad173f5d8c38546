//! The judge: the chance of each way that the hand can end after a move.
//!
//! The rules count a move's wins and price every ending. One network corrects the counted odds,
//! within bounds, and shares out the other endings. A value is only ever the sum of those chances
//! times those prices. The risk of the move's own tile is not part of it: the [`Reading`] knows
//! that far better than results can show.

mod counter;
mod doubt;
mod feeding;
mod hand;
pub(crate) mod judgement;
mod look_ahead;
mod norths;
mod others;
mod prospect;
mod safety;
pub(crate) mod slopes;
mod table;
mod yakuman;

use super::inputs::Sparse;
use super::net::{Activations, Outputs, Primed};
use super::{Model, Move, Reading, Risk, Scale};
use crate::search::SearchRoot;
use crate::search::table::{Payoff, Restraints};
pub(crate) use counter::Counter;
pub(crate) use doubt::Doubt;
use hand::HandSigns;
pub(crate) use judgement::Judgement;
#[cfg(feature = "train")]
pub(crate) use others::OTHERS;
pub(crate) use others::{Loss, Others};
pub(crate) use prospect::Prospect;
use safety::Safety;

pub(crate) const INPUTS: usize = table::INPUTS
    + hand::INPUTS
    + look_ahead::INPUTS
    + safety::INPUTS
    + norths::INPUTS
    + feeding::INPUTS;
/// The inputs that are flags for the shapes around single tiles.
#[cfg(feature = "train")]
pub(crate) const SHAPE_INPUTS: std::ops::Range<usize> =
    table::INPUTS + hand::SHAPE_INPUTS.start..table::INPUTS + hand::SHAPE_INPUTS.end;
/// The last inputs, which say what the move's tile may do for the opponents.
#[cfg(feature = "train")]
pub(crate) const FEEDING_INPUTS: usize = feeding::INPUTS;

/// One move, as the judge sees it.
pub(crate) struct Judged {
    pub(crate) outputs: Outputs,
    pub(crate) prospect: Prospect,
    pub(crate) judgement: Judgement,
    pub(crate) risk: Risk,
}

impl Judged {
    /// The whole value of the move, its own tile's risk included.
    pub(crate) fn payoff(&self) -> Payoff {
        self.risk.then(self.judgement.payoff)
    }

    /// The same move with other counts. The network's part stays as it is.
    pub(crate) fn recount(&mut self, prospect: Prospect, others: &Others) {
        self.judgement = Judgement::of(&self.outputs, &prospect, others);
        self.prospect = prospect;
    }
}

/// Judges the moves of one decision.
pub(crate) struct Judge<'a> {
    reading: &'a Reading<'a>,
    root: &'a SearchRoot,
    hands: HandSigns<'a>,
    safety: Safety<'a>,
    primed: Primed<'a>,
    pub(crate) counter: Counter<'a>,
    pub(crate) others: Others,
    /// The inputs that all moves share, and those of the latest move.
    #[cfg_attr(not(feature = "train"), expect(dead_code))]
    pub(crate) shared: Sparse,
    pub(crate) inputs: Sparse,
    /// What the network made of that move.
    activations: Activations,
}

impl<'a> Judge<'a> {
    pub(crate) fn new(
        reading: &'a Reading<'a>,
        root: &'a SearchRoot,
        restraints: Restraints,
    ) -> Self {
        let others = Others::of(reading);
        let shared = table::inputs(reading, root, &others);
        Self {
            reading,
            root,
            hands: HandSigns::new(reading, root),
            safety: Safety::new(reading),
            primed: reading.weights[Model::Judge].prime(&shared),
            counter: Counter::new(reading, root, restraints),
            others,
            shared,
            inputs: Sparse::default(),
            activations: Activations::default(),
        }
    }

    pub(crate) fn judge(&mut self, of: &Move) -> Judged {
        // Step 1. Count.
        let (counted, inputs) = (self.counter.count(of), &mut self.inputs);
        let prospect = Prospect::new(self.reading, self.root, of, &counted);

        // Step 2. Ask the network.
        inputs.clear();
        self.hands.describe(of, inputs);
        look_ahead::describe(self.reading, self.root, of, &counted, inputs);
        self.safety.describe(of, inputs);
        norths::describe(self.reading, of, inputs);
        feeding::describe(self.reading, of, inputs);
        let outputs = self.primed.predict_from(inputs, 0.0, &mut self.activations);

        // Step 3. Add up.
        let judgement = Judgement::of(&outputs, &prospect, &self.others);
        let risk = of.tile.map(|tile| self.reading.risk(tile)).unwrap_or_default();
        Judged { outputs, prospect, judgement, risk }
    }
}

/// A payoff as an input: in units, and kept from the wild values of a game that is all but settled.
#[inline]
fn stake(scale: Scale, payoff: Payoff) -> f32 {
    scale.units(payoff.placement()).clamp(-6.0, 6.0)
}
