//! The one shape that every model has: layers of gated units, all of which feed the outputs.
//!
//! A unit is one weighted sum times a smooth ramp of another. Most of what is predicted here is a
//! product, such as a chance times a stake, which such units fit with far fewer weights.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::inputs::Inputs;
use crate::simd::widest;
use crate::stats::Portable;

/// Units come in groups of this many.
pub(crate) const LANES: usize = 32;
/// The most groups in all the layers of one net, and in its first.
pub(crate) const MOST_GROUPS: usize = 12;
pub(crate) const MOST_FIRST: usize = 8;
const MOST_OUTPUTS: usize = LANES;
/// Keeps the exponential of a raw score finite.
const WILDEST_SCORE: f32 = 30.0;
/// No weight that training makes comes near this.
const LARGEST_WEIGHT: f32 = 1e4;

pub(crate) type Outputs = [f32; MOST_OUTPUTS];

/// One number for each unit of a group. Plain arrays let each CPU use its own vector width.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[repr(align(64))]
pub(crate) struct Lanes(pub(crate) [f32; LANES]);

impl Lanes {
    #[inline(always)]
    pub(crate) fn add_scaled(&mut self, other: &Self, factor: f32) {
        for lane in 0..LANES {
            self.0[lane] += other.0[lane] * factor;
        }
    }

    #[inline(always)]
    pub(crate) fn add_product(&mut self, one: &Self, other: &Self) {
        for lane in 0..LANES {
            self.0[lane] += one.0[lane] * other.0[lane];
        }
    }

    /// The first step of their sum, in an order that does not depend on the CPU. Where many are
    /// summed, store these first: a whole sum in a loop is compiled to vectors of two.
    #[inline(always)]
    pub(crate) fn folded(&self) -> Folded {
        let mut eight = [0.0; 8];
        for (lane, sum) in eight.iter_mut().enumerate() {
            *sum = (self.0[lane] + self.0[lane + 8]) + (self.0[lane + 16] + self.0[lane + 24]);
        }
        Folded(eight)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Folded([f32; 8]);

impl Folded {
    #[inline(always)]
    pub(crate) fn sum(&self) -> f32 {
        let [a, b, c, d, e, f, g, h] = self.0;
        ((a + e) + (c + g)) + ((b + f) + (d + h))
    }
}

/// A group's two sums, or the weights that one input has in them.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Gated {
    pub(crate) value: Lanes,
    pub(crate) gate: Lanes,
}

impl Gated {
    #[inline(always)]
    pub(crate) fn add_scaled(&mut self, other: &Self, factor: f32) {
        self.value.add_scaled(&other.value, factor);
        self.gate.add_scaled(&other.gate, factor);
    }

    /// Adds each input times its row. Working on a copy keeps the sums in registers.
    #[inline(always)]
    fn plus(mut self, rows: &[Self], inputs: impl Iterator<Item = (usize, f32)>) -> Self {
        for (index, value) in inputs {
            self.add_scaled(&rows[index], value);
        }
        self
    }

    #[inline(always)]
    fn units(&self) -> Lanes {
        let mut units = Lanes::default();
        for lane in 0..LANES {
            units.0[lane] = self.value.0[lane] * ramp(self.gate.0[lane]);
        }
        units
    }
}

/// A smooth ramp. It needs only a square root, so it is the same on every machine.
#[inline(always)]
pub(crate) fn ramp(sum: f32) -> f32 {
    (sum + (sum * sum + 1.0).sqrt()) * 0.5
}

/// How an output's raw score becomes a prediction.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Link {
    /// Any number.
    Plain,
    /// A probability of its own.
    Chance,
    /// A positive amount.
    Amount,
    /// One of several probabilities that sum to one. A model has only these, or none.
    Share,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Shape {
    pub(crate) inputs: usize,
    /// The groups of the first layer, and of the second, which may have none.
    pub(crate) first: usize,
    pub(crate) second: usize,
    pub(crate) links: &'static [Link],
}

impl Shape {
    pub(crate) fn groups(&self) -> usize {
        self.first + self.second
    }

    /// The groups of each layer.
    pub(crate) fn layers(&self) -> [Range<usize>; 2] {
        [0..self.first, self.first..self.groups()]
    }

    /// The place in [`Net::hidden`] of a group's weight for each of its inputs. Its bias follows.
    #[inline(always)]
    pub(crate) fn rows(&self, group: usize) -> Range<usize> {
        let units = self.first * LANES;
        let (start, inputs) = match group.checked_sub(self.first) {
            None => (group * (self.inputs + 1), self.inputs),
            Some(later) => (self.first * (self.inputs + 1) + later * (units + 1), units),
        };
        start..start + inputs
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Net {
    pub(crate) shape: Shape,
    pub(crate) hidden: Vec<Gated>,
    /// Each output's weights for each group. The last holds the outputs' biases.
    pub(crate) outputs: Vec<Lanes>,
}

/// A net that has taken the inputs that many cases share.
#[derive(Clone)]
pub(crate) struct Primed<'a> {
    net: &'a Net,
    /// How many inputs those were.
    taken: usize,
    sums: ArrayVec<Gated, MOST_FIRST>,
}

/// What each group made of one case.
#[derive(Default)]
pub(crate) struct Activations {
    pub(crate) sums: ArrayVec<Gated, MOST_GROUPS>,
    pub(crate) units: ArrayVec<Lanes, MOST_GROUPS>,
}

impl Net {
    pub(crate) fn zeroed(shape: Shape) -> Self {
        debug_assert!(shape.groups() <= MOST_GROUPS && shape.links.len() <= MOST_OUTPUTS);
        Self {
            shape,
            hidden: vec![Gated::default(); shape.rows(shape.groups()).start],
            outputs: vec![Lanes::default(); shape.links.len() * shape.groups() + 1],
        }
    }

    /// Whether every weight is finite, and small enough that predictions are.
    pub(crate) fn is_sound(&self) -> bool {
        let is_sound = |sound, weight: &f32| sound & (weight.abs() < LARGEST_WEIGHT);
        self.lanes().all(|lanes| lanes.0.iter().fold(true, is_sound))
    }

    /// All of its numbers, in the order that weights of version 2 store them.
    pub(crate) fn lanes(&self) -> impl Iterator<Item = &Lanes> {
        self.hidden.iter().flat_map(|row| [&row.value, &row.gate]).chain(&self.outputs)
    }

    pub(crate) fn lanes_mut(&mut self) -> impl Iterator<Item = &mut Lanes> {
        let hidden = self.hidden.iter_mut().flat_map(|row| [&mut row.value, &mut row.gate]);
        hidden.chain(&mut self.outputs)
    }

    pub(crate) fn output_biases(&mut self) -> &mut [f32] {
        &mut self.outputs.last_mut().expect("the biases come last").0
    }

    #[inline(always)]
    pub(crate) fn prime(&self, shared: &(impl Inputs + ?Sized)) -> Primed<'_> {
        let mut primed = Primed { net: self, taken: 0, sums: ArrayVec::new() };
        for group in 0..self.shape.first {
            primed.sums.push(self.hidden[self.shape.rows(group).end]);
        }
        primed.take(shared);
        primed
    }

    /// A net of this many `inputs` that predicts the same, given this one's from the `first` on.
    pub(crate) fn with_more_inputs(&self, inputs: usize, first: usize) -> Self {
        let shape = Shape { inputs, ..self.shape };
        let mut net = Self { outputs: self.outputs.clone(), ..Self::zeroed(shape) };
        for group in 0..shape.groups() {
            let (from, to) = (self.shape.rows(group), shape.rows(group));
            let start = to.start + if group < shape.first { first } else { 0 };
            net.hidden[start..][..from.len()].copy_from_slice(&self.hidden[from.clone()]);
            net.hidden[to.end] = self.hidden[from.end];
        }
        net
    }

    pub(crate) fn predict(&self, inputs: &(impl Inputs + ?Sized)) -> Outputs {
        self.prime(&[]).predict(inputs)
    }

    /// What each unit adds directly to a figure that has these `slopes` in the raw scores.
    pub(crate) fn parts(&self, activations: &Activations, slopes: &Outputs) -> Vec<Lanes> {
        let groups = self.shape.groups();
        let part = |(group, units): (usize, &Lanes)| {
            let (mut weight, mut part) = (Lanes::default(), Lanes::default());
            for (output, &slope) in slopes[..self.shape.links.len()].iter().enumerate() {
                weight.add_scaled(&self.outputs[output * groups + group], slope);
            }
            part.add_product(&weight, units);
            part
        };
        activations.units.iter().enumerate().map(part).collect()
    }
}

impl Primed<'_> {
    /// Takes the next of the inputs.
    pub(crate) fn take(&mut self, shared: &(impl Inputs + ?Sized)) {
        let Net { shape, hidden, .. } = self.net;
        widest(
            #[inline(always)]
            || {
                for (group, sum) in self.sums.iter_mut().enumerate() {
                    *sum = sum.plus(&hidden[shape.rows(group)][self.taken..], shared.each());
                }
            },
        );
        self.taken += shared.width();
    }

    #[inline]
    pub(crate) fn predict(&self, rest: &(impl Inputs + ?Sized)) -> Outputs {
        self.predict_from(rest, 0.0, &mut Activations::default())
    }

    /// With `prior` added to each raw score.
    pub(crate) fn predict_from(
        &self,
        rest: &(impl Inputs + ?Sized),
        prior: f32,
        activations: &mut Activations,
    ) -> Outputs {
        debug_assert_eq!(self.taken + rest.width(), self.net.shape.inputs, "every input is given");
        debug_assert!(rest.each().all(|(_, value)| value.is_finite()));
        let mut outputs = widest(
            #[inline(always)]
            || self.scores(rest, activations),
        );
        link(&mut outputs, prior, self.net.shape.links);
        outputs
    }

    #[inline(always)]
    fn scores(&self, rest: &(impl Inputs + ?Sized), activations: &mut Activations) -> Outputs {
        let Net { shape, hidden, outputs } = self.net;
        let Activations { sums, units } = activations;
        sums.clear();
        units.clear();
        for (group, primed) in self.sums.iter().enumerate() {
            let sum = primed.plus(&hidden[shape.rows(group)][self.taken..], rest.each());
            units.push(sum.units());
            sums.push(sum);
        }
        for group in shape.first..shape.groups() {
            let rows = shape.rows(group);
            let mut sum = hidden[rows.end];
            for (rows, below) in hidden[rows].as_chunks::<LANES>().0.iter().zip(&*units) {
                sum = sum.plus(rows, below.0.iter().copied().enumerate());
            }
            units.push(sum.units());
            sums.push(sum);
        }
        let (biases, weights) = outputs.split_last().expect("the biases come last");
        let (mut folded, mut scores) = (ArrayVec::<_, MOST_OUTPUTS>::new(), Outputs::default());
        for weights in weights.chunks(units.len()) {
            let mut products = Lanes::default();
            for (weights, units) in weights.iter().zip(&*units) {
                products.add_product(weights, units);
            }
            folded.push(products.folded());
        }
        for (score, (folded, bias)) in scores.iter_mut().zip(folded.iter().zip(biases.0)) {
            *score = folded.sum() + bias;
        }
        scores
    }
}

#[inline(always)]
fn link(outputs: &mut Outputs, prior: f32, links: &[Link]) {
    for (output, link) in outputs.iter_mut().zip(links) {
        let amount = || (*output + prior).clamp(-WILDEST_SCORE, WILDEST_SCORE).portable_exp();
        *output = match link {
            Link::Plain => *output + prior,
            Link::Amount | Link::Share => amount(),
            Link::Chance => 1.0 / (1.0 + amount().recip()),
        };
    }
    if links[0] == Link::Share {
        let shares = &mut outputs[..links.len()];
        let total: f32 = shares.iter().sum();
        shares.iter_mut().for_each(|share| *share /= total);
    }
}
