//! Examples for the models that read the table.

use super::gradient::Gradient;
use super::learner::Learner;
use crate::model::Model;
use crate::model::inputs::{Inputs, Sparse};

/// About the samples that a game gives a model.
const TYPICAL_SAMPLES: usize = 256;
/// Keeps one wild sample of an amount from undoing many.
const WORST_ERROR: f32 = 8.0;

/// Room for the outputs of any reader.
pub(super) type Targets = [f32; 6];

/// One example.
#[derive(Debug, Clone)]
pub(super) struct Sample {
    pub(super) inputs: Sparse,
    /// What each output should have been; NaN where that is not known.
    pub(super) targets: Targets,
    /// Added to the raw scores.
    pub(super) prior: f32,
}

impl Sample {
    pub(super) fn new(inputs: Sparse, targets: &[Option<f32>]) -> Self {
        Self {
            inputs,
            targets: std::array::from_fn(|output| {
                targets.get(output).copied().flatten().unwrap_or(f32::NAN)
            }),
            prior: 0.0,
        }
    }

    /// A sample whose answer is one of several classes.
    pub(super) fn of_class(inputs: Sparse, class: usize) -> Self {
        Self { inputs, targets: one_of(class), prior: 0.0 }
    }
}

pub(super) fn one_of(class: usize) -> Targets {
    std::array::from_fn(|output| f32::from(output == class))
}

/// The target for something that did or did not happen.
pub(super) fn happened(it: bool) -> Option<f32> {
    Some(f32::from(it))
}

/// What some games teach, for each of [`Model::READERS`].
#[derive(Debug, Default)]
pub(super) struct Lessons(pub(super) [Vec<Sample>; Model::READERS.len()]);

impl Lessons {
    pub(super) fn add(&mut self, model: Model, sample: Sample) {
        debug_assert_eq!(sample.inputs.width(), model.shape().inputs, "{model:?}");
        self.0[model as usize].push(sample);
    }
}

/// Takes a step for the samples of each game. They share their few hidden hands, so several steps
/// would learn those by heart.
pub(super) fn learn<'a>(
    learner: &mut Learner,
    games: impl Iterator<Item = &'a [Sample]>,
    rate: f32,
) {
    let mut gradient = Gradient::of(&learner.net);
    for samples in games.filter(|samples| !samples.is_empty()) {
        for Sample { inputs, targets, prior } in samples {
            let error = |predicted: f32, target: f32| match target.is_nan() {
                true => 0.0,
                false => (predicted - target).clamp(-WORST_ERROR, WORST_ERROR),
            };
            gradient.add_alone(&learner.net, inputs, *prior, |mut outputs| {
                outputs.iter_mut().zip(targets).for_each(|(it, &target)| *it = error(*it, target));
                outputs
            });
        }
        learner.step(&mut gradient, TYPICAL_SAMPLES, rate);
    }
}
