//! From errors in the judge's figures to errors in its network's outputs.

use super::play::{Fate, Shared};
use crate::model::judge::judgement::output;
use crate::model::judge::slopes::Likelihood;
use crate::model::judge::{Judgement, Others, Prospect};
use crate::model::net::Outputs;
use crate::search::table::Payoff;

/// One move, judged with some outputs.
pub(super) struct Case<'a> {
    prospect: &'a Prospect,
    shared: &'a Shared,
    pub(super) judgement: Judgement,
}

/// The slope of a loss in each figure. Amounts are in units.
#[derive(Default, Clone, Copy)]
pub(super) struct Errors {
    pub(super) value: f32,
    pub(super) win: f32,
    pub(super) won: f32,
    /// What happened, times the weight of its likelihood.
    pub(super) fate: Fate,
}

impl<'a> Case<'a> {
    pub(super) fn new(outputs: &Outputs, prospect: &'a Prospect, shared: &'a Shared) -> Self {
        Self { prospect, shared, judgement: Judgement::of(outputs, prospect, &shared.others) }
    }

    pub(super) fn value(&self) -> f32 {
        self.shared.scale.units(self.judgement.payoff.placement())
    }

    /// Adds the slope of that loss in each bounded output to `blame`.
    pub(super) fn blame(&self, errors: &Errors, blame: &mut Outputs) {
        let (it, prospect, others) = (&self.judgement, self.prospect, &self.shared.others);
        let slope = |change: Payoff| {
            errors.value * change.placement() / self.shared.scale.unit
                + errors.win * change.win()
                + errors.won * change.won() / self.shared.points_of_unit
        };
        let Fate { win, others: lost, declared, got_ready, .. } = errors.fate;
        it.add_slopes((prospect, others), slope, &Likelihood { win, others: lost }, blame);
        if prospect.declares.is_none() {
            blame[output::DECLARES] += it.declares * errors.fate.without(Others::NOTEN) - declared;
        }
        if prospect.gets_ready.is_none() {
            blame[output::GETS_READY] +=
                it.gets_ready * errors.fate.without(Others::TENPAI) - got_ready;
        }
    }
}
