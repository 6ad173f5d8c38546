//! Backpropagation. With each link's own likelihood, the gradient at an output is always the
//! prediction less the target.

use arrayvec::ArrayVec;

use crate::model::inputs::Inputs;
use crate::model::net::{
    Activations, Gated, LANES, Lanes, MOST_FIRST, MOST_GROUPS, Net, Outputs, ramp,
};
use crate::simd::widest;

/// The slope of the loss in each sum of the first layer.
#[derive(Default)]
pub(super) struct Blame(ArrayVec<Gated, MOST_FIRST>);

/// The slope of a loss in each weight of a net.
pub(super) struct Gradient(pub(super) Net);

impl Gradient {
    pub(super) fn of(net: &Net) -> Self {
        Self(Net::zeroed(net.shape))
    }

    /// Adds one case whose own `inputs` follow some shared ones, and adds to their `shared` blame.
    /// An error of zero is an output that teaches nothing.
    pub(super) fn add_case(
        &mut self,
        net: &Net,
        inputs: &(impl Inputs + ?Sized),
        activations: &Activations,
        errors: &Outputs,
        shared: &mut Blame,
    ) {
        shared.0.extend((shared.0.len()..net.shape.first).map(|_| Gated::default()));
        widest(
            #[inline(always)]
            || {
                let mut unit_slopes = self.through_outputs(net, activations, errors);
                self.through_second_layer(net, activations, &mut unit_slopes);
                for (group, shared) in shared.0.iter_mut().enumerate() {
                    let blame = through_units(&activations.sums[group], &unit_slopes[group]);
                    let rows = net.shape.rows(group);
                    add_inputs(&mut self.0.hidden[rows.end - inputs.width()..], inputs, blame);
                    shared.add_scaled(&blame, 1.0);
                }
            },
        );
    }

    /// Finishes the cases that have these first inputs in common.
    pub(super) fn add_shared(&mut self, inputs: &(impl Inputs + ?Sized), blame: &Blame) {
        widest(
            #[inline(always)]
            || {
                for (group, blame) in blame.0.iter().enumerate() {
                    let rows = self.0.shape.rows(group);
                    self.0.hidden[rows.end].add_scaled(blame, 1.0);
                    add_inputs(&mut self.0.hidden[rows], inputs, *blame);
                }
            },
        );
    }

    /// Adds a case that shares nothing, with the errors that follow from its prediction.
    pub(super) fn add_alone(
        &mut self,
        net: &Net,
        inputs: &(impl Inputs + ?Sized),
        prior: f32,
        errors: impl FnOnce(Outputs) -> Outputs,
    ) {
        let (mut activations, mut blame) = (Activations::default(), Blame::default());
        let errors = errors(net.prime(&[]).predict_from(inputs, prior, &mut activations));
        self.add_case(net, inputs, &activations, &errors, &mut blame);
        self.add_shared(&[], &blame);
    }

    /// Moves all of `other` into this.
    pub(super) fn absorb(&mut self, other: &mut Self) {
        for (sum, more) in self.0.lanes_mut().zip(other.0.lanes_mut()) {
            sum.add_scaled(&std::mem::take(more), 1.0);
        }
    }

    #[inline(always)]
    fn through_outputs(
        &mut self,
        net: &Net,
        activations: &Activations,
        errors: &Outputs,
    ) -> ArrayVec<Lanes, MOST_GROUPS> {
        let groups = net.shape.groups();
        let mut slopes: ArrayVec<_, MOST_GROUPS> = (0..groups).map(|_| Lanes::default()).collect();
        for (output, &error) in errors[..net.shape.links.len()].iter().enumerate() {
            if error != 0.0 {
                self.0.output_biases()[output] += error;
                for (group, slope) in slopes.iter_mut().enumerate() {
                    self.0.outputs[output * groups + group]
                        .add_scaled(&activations.units[group], error);
                    slope.add_scaled(&net.outputs[output * groups + group], error);
                }
            }
        }
        slopes
    }

    #[inline(always)]
    fn through_second_layer(&mut self, net: &Net, activations: &Activations, slopes: &mut [Lanes]) {
        for group in net.shape.first..net.shape.groups() {
            let (blame, rows) =
                (through_units(&activations.sums[group], &slopes[group]), net.shape.rows(group));
            self.0.hidden[rows.end].add_scaled(&blame, 1.0);
            for (below, slopes) in slopes[..net.shape.first].iter_mut().enumerate() {
                let mut folded = ArrayVec::<_, LANES>::new();
                for (row, unit) in (rows.start + below * LANES..).zip(activations.units[below].0) {
                    self.0.hidden[row].add_scaled(&blame, unit);
                    let mut products = Lanes::default();
                    products.add_product(&net.hidden[row].value, &blame.value);
                    products.add_product(&net.hidden[row].gate, &blame.gate);
                    folded.push(products.folded());
                }
                slopes.0.iter_mut().zip(&folded).for_each(|(slope, it)| *slope += it.sum());
            }
        }
    }
}

#[inline(always)]
fn through_units(sums: &Gated, slopes: &Lanes) -> Gated {
    let mut blame = Gated::default();
    for lane in 0..LANES {
        let gate = sums.gate.0[lane];
        blame.value.0[lane] = slopes.0[lane] * ramp(gate);
        // The ramp's slope, from its input and its output.
        blame.gate.0[lane] = blame.value.0[lane] * sums.value.0[lane] / (2.0 * ramp(gate) - gate);
    }
    blame
}

#[inline(always)]
fn add_inputs(rows: &mut [Gated], inputs: &(impl Inputs + ?Sized), blame: Gated) {
    for (index, value) in inputs.each() {
        rows[index].add_scaled(&blame, value);
    }
}
