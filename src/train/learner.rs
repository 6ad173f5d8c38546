//! One net under gradient descent (Adam).

use std::ops::Range;

use rand::RngExt;

use super::gradient::Gradient;
use crate::model::net::{LANES, Net, Shape};
use crate::simd::widest;
use crate::stats::Generator;

/// How much of each step goes into the running mean of the gradient, and of its square.
const MEAN_SHARE: f32 = 0.1;
const SQUARE_SHARE: f32 = 0.002;
/// The steps over which the rate rises, while those means are still unsure.
const WARM_UP: f32 = 50.0;
/// Pulls weights toward zero, as a multiple of the rate.
const DECAY: f32 = 0.01;
/// The share of the average's step that the learnt weights take too.
const CARRIED: f32 = 0.75;
/// The step of a rare input, against that of any other.
const RARE_PACE: f32 = 0.2;
/// A gradient smaller than this is not made up to a full step.
const FAINT: f32 = 1e-7;

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Learner {
    pub(super) net: Net,
    pub(super) mean: Net,
    pub(super) square: Net,
    pub(super) steps: u64,
}

/// A net whose units all differ, and whose scores are all zero.
pub(super) fn untrained(shape: Shape, dice: &mut Generator) -> Net {
    let mut net = Net::zeroed(shape);
    for group in 0..shape.groups() {
        let rows = shape.rows(group);
        let spread = 1.5 / (rows.len() as f32).sqrt();
        for row in rows.start..=rows.end {
            let spread = if row == rows.end { 1.0 } else { spread };
            let row = &mut net.hidden[row];
            for weight in row.value.0.iter_mut().chain(&mut row.gate.0) {
                *weight = dice.random_range(-spread..spread);
            }
        }
    }
    net
}

impl Learner {
    pub(super) fn new(net: Net) -> Self {
        Self { mean: Net::zeroed(net.shape), square: Net::zeroed(net.shape), net, steps: 0 }
    }

    /// Takes a step against the sum of this many `cases`, and clears that.
    pub(super) fn step(&mut self, gradient: &mut Gradient, cases: usize, rate: f32) {
        self.step_sparing(gradient, cases, rate, 0..0);
    }

    /// The same, with shorter steps for the `rare` inputs, whose weights would be mostly noise.
    pub(super) fn step_sparing(
        &mut self,
        gradient: &mut Gradient,
        cases: usize,
        rate: f32,
        rare: Range<usize>,
    ) {
        let (step, shape) = (&mut gradient.0, self.net.shape);
        self.normalise(step, cases);
        for group in 0..shape.first {
            for row in &mut step.hidden[shape.rows(group)][rare.clone()] {
                row.add_scaled(&row.clone(), RARE_PACE - 1.0);
            }
        }
        let rate = rate * (self.steps as f32 / WARM_UP).min(1.0);
        for (weights, step) in self.net.lanes_mut().zip(step.lanes_mut()) {
            step.add_scaled(weights, DECAY);
            weights.add_scaled(&std::mem::take(step), -rate);
        }
        // The lanes that no output uses are not stored, so they must not drift.
        for net in [&mut self.net, &mut self.mean, &mut self.square] {
            net.output_biases()[shape.links.len()..].fill(0.0);
        }
    }

    /// Turns sums of slopes into steps of about one, by their running means and squares.
    fn normalise(&mut self, sums: &mut Net, cases: usize) {
        self.steps += 1;
        let (per_case, square_share) =
            (1.0 / cases as f32, SQUARE_SHARE.max(1.0 / self.steps as f32));
        let all = sums.lanes_mut().zip(self.mean.lanes_mut().zip(self.square.lanes_mut()));
        widest(
            #[inline(always)]
            || {
                for (sums, (means, squares)) in all {
                    let (mut step, mut mean, mut square) = (sums.0, means.0, squares.0);
                    for lane in 0..LANES {
                        // The faint term keeps unused weights from decaying into slow subnormals.
                        let slope = step[lane] * per_case + FAINT * FAINT;
                        mean[lane] += (slope - mean[lane]) * MEAN_SHARE;
                        square[lane] += (slope * slope - square[lane]) * square_share;
                        step[lane] = mean[lane] / (square[lane].sqrt() + FAINT);
                    }
                    (sums.0, means.0, squares.0) = (step, mean, square);
                }
            },
        );
    }

    /// Moves `average` this share of the way to the present weights, and carries those on ahead of it.
    ///
    /// This is a form of schedule-free descent. Steps that are long enough to
    /// learn without it wander so far that their mean is no fit: its chances drift toward even.
    pub(super) fn average_into(&mut self, average: &mut Net, share: f32) {
        for (average, now) in average.lanes_mut().zip(self.net.lanes_mut()) {
            for lane in 0..LANES {
                let step = (now.0[lane] - average.0[lane]) * share;
                average.0[lane] += step;
                now.0[lane] += step * CARRIED * (1.0 - share);
            }
        }
    }
}
