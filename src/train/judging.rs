//! What the judge and the critic learn from each decision.
//!
//! The judge is fitted twice over. Its *level* is fitted to each result, which teaches what matters
//! most from every decision, but leaves errors far larger than the gaps between close moves. Its
//! *gaps* are fitted to the lottery, where the moves differ by chance alone and those errors cancel.
//! Short of tenpai, the level's gaps are also fitted to *contrasts* with a shadow hand, which have far
//! less noise. The leans learn from the lottery alone, and so make up for what the level gets wrong.

use arrayvec::ArrayVec;
use rayon::prelude::*;

use super::gradient::{Blame, Gradient};
use super::learner::Learner;
use super::play::{Contrast, Experience};
use crate::model::Judgement;
use crate::model::judge::{Lean, SHAPE_INPUTS};
use crate::model::net::{Activations, Net, Outputs, Primed};

/// The decisions in one step of descent, and the parts that they are shared out in. The parts are
/// fixed, so that the sums do not depend on the number of cores.
const BATCH: usize = 2048;
const PARTS: usize = 8;
/// The weight of the level, and of the figures that only explain, against that of the gaps.
const LEVEL_WEIGHT: f32 = 0.15;
const FIGURE_WEIGHT: f32 = 0.015;
/// The weight of a contrast, from 1-shanten on. The farther the hand, the less noise there is.
const CONTRAST_WEIGHTS: [f32; 3] = [1.5, 3.0, 6.0];
/// The weights of the gaps and the level of the search's values, which are few and free of noise.
const SEARCH_GAP_WEIGHT: f32 = 10.0;
const SEARCH_LEVEL_WEIGHT: f32 = 0.5;
/// In units. The search now and then misses a whole route, which there is no foreseeing.
const WORST_SEARCH_GAP: f32 = 0.04;
/// The level counts this much more where a win was let go, as it alone is set against that win.
const ENDING_WEIGHT: f32 = 4.0;
/// A typical variance of the advantage, and the least that is believed.
const TYPICAL_NOISE: f32 = 0.03;
const LEAST_NOISE: f32 = 0.008;
/// In units. It keeps one yakuman from undoing a thousand hands.
const WORST_ERROR: f32 = 4.0;

pub(super) struct Gradients {
    judge: Gradient,
    critic: Gradient,
}

pub(super) fn learn(
    judge: &mut Learner,
    critic: &mut Learner,
    experiences: &[&Experience],
    rate: f32,
) {
    let empty =
        |_| Gradients { judge: Gradient::of(&judge.net), critic: Gradient::of(&critic.net) };
    let mut parts: Vec<_> = (0..PARTS).map(empty).collect();
    let steps = (experiences.len() / BATCH).max(1);
    for batch in experiences.chunks(experiences.len().div_ceil(steps).max(1)) {
        let shares = batch.par_chunks(batch.len().div_ceil(PARTS));
        parts.par_iter_mut().zip(shares).for_each(|(gradients, share)| {
            share.iter().for_each(|it| teach_judge(&judge.net, it, &mut gradients.judge));
            share.iter().for_each(|it| teach_critic(&critic.net, it, &mut gradients.critic));
        });
        let (of_judge, of_critic) =
            parts.iter_mut().map(|part| (&mut part.judge, &mut part.critic)).unzip();
        let step = |learner: &mut Learner, mut parts: Vec<&mut Gradient>| {
            let (all, rest) = parts.split_first_mut().expect("there are parts");
            rest.iter_mut().for_each(|part| all.absorb(part));
            learner.step_sparing(all, batch.len(), rate, SHAPE_INPUTS);
        };
        rayon::join(|| step(judge, of_judge), || step(critic, of_critic));
    }
}

fn bounded(error: f32) -> f32 {
    error.clamp(-WORST_ERROR, WORST_ERROR)
}

pub(super) fn teach_judge(net: &Net, experience: &Experience, gradient: &mut Gradient) {
    let Experience { decided, result, advantage, figures, .. } = experience;
    let (options, played) = (&decided.options, decided.played);

    // Step 1. Judge the options again, with the weights as they now are.
    let primed = net.prime(&decided.shared);
    let mut activations: ArrayVec<_, 4> = options.iter().map(|_| Activations::default()).collect();
    let levels: ArrayVec<_, 4> = (options.iter().zip(&mut activations))
        .map(|(option, activations)| {
            Judgement::from_outputs(primed.predict_from(&option.inputs, 0.0, activations))
        })
        .collect();
    let mended = |option: usize| levels[option].beside(levels[0].lean);
    let worth = |option: usize, value: f32| options[option].worth(value);
    let value = |option: usize| worth(option, mended(option).value);
    let mean: f32 =
        options.iter().enumerate().map(|(index, option)| option.chance * value(index)).sum();

    // Step 2. The errors. A decision whose results are noisy counts for less in the gaps.
    let surprise = bounded(value(played) - mean - advantage);
    let gap_error = surprise * TYPICAL_NOISE / (options[0].judgement.noise + LEAST_NOISE);
    let weight = LEVEL_WEIGHT * if decided.could_end { ENDING_WEIGHT } else { 1.0 };
    let level_error = bounded(worth(played, levels[played].value) - result) * weight;
    let errors_of = |predicted| figures.map(|actual| figure_errors(&predicted, &actual));
    let Judgement { win, tenpai, mean_win, .. } = errors_of(mended(played)).unwrap_or_default();
    let unforeseen = |option: usize| Some(levels[option].foreseen - options[option].searched?);
    let searched = (0..options.len()).filter_map(unforeseen);
    let mean_unforeseen = searched.clone().sum::<f32>() / searched.count() as f32;

    // Step 3. Their gradients. The options' shares in that of a gap sum to zero.
    let mut blame = Blame::default();
    let contrast_error = decided.contrast.as_ref().map_or(0.0, |contrast| {
        teach_contrast(&primed, net, contrast, levels[played].level, gradient, &mut blame)
    });
    for (index, option) in options.iter().enumerate() {
        let mut errors = Judgement::default();
        if index == played {
            errors = errors_of(levels[index]).unwrap_or_default();
            errors.value = level_error * option.passes + contrast_error;
            errors.noise =
                FIGURE_WEIGHT * bounded(2.0 * (levels[index].noise - surprise * surprise));
        }
        errors.foreseen = unforeseen(index).map_or(0.0, |error| {
            let gap = (error - mean_unforeseen).clamp(-WORST_SEARCH_GAP, WORST_SEARCH_GAP);
            SEARCH_GAP_WEIGHT * gap + SEARCH_LEVEL_WEIGHT * bounded(error)
        });
        let share = f32::from(index == played) - option.chance;
        let [value, win, tenpai, mean_win] =
            [gap_error, win, tenpai, mean_win].map(|it| it * share);
        errors.value += value * option.passes;
        errors.lean = Lean { value, win, tenpai, mean_win };
        let errors = errors.into_errors();
        gradient.add_case(net, &option.inputs, &activations[index], &errors, &mut blame);
    }
    gradient.add_shared(&decided.shared, &blame);
}

/// Fits the shadow's side of a contrast, and returns the error of the played move's `level`.
fn teach_contrast(
    primed: &Primed<'_>,
    net: &Net,
    Contrast { shared, inputs, shanten, found, .. }: &Contrast,
    level: f32,
    gradient: &mut Gradient,
    blame: &mut Blame,
) -> f32 {
    let Some(found) = found else { return 0.0 };
    let (own, mut own_blame) = (shared.as_ref().map(|shared| net.prime(shared)), Blame::default());
    let mut activations = Activations::default();
    let outputs = own.as_ref().unwrap_or(primed).predict_from(inputs, 0.0, &mut activations);
    let weight = CONTRAST_WEIGHTS[(*shanten as usize - 1).min(CONTRAST_WEIGHTS.len() - 1)];
    let error = weight * (level - Judgement::from_outputs(outputs).level - found).clamp(-1.0, 1.0);
    let errors = Judgement { value: -error, ..Judgement::default() }.into_errors();
    match shared {
        None => gradient.add_case(net, inputs, &activations, &errors, blame),
        Some(shared) => {
            gradient.add_case(net, inputs, &activations, &errors, &mut own_blame);
            gradient.add_shared(shared, &own_blame);
        }
    }
    error
}

fn figure_errors(predicted: &Judgement, actual: &Judgement) -> Judgement {
    let error = |figure: fn(&Judgement) -> f32| match figure(actual).is_nan() {
        true => 0.0,
        false => FIGURE_WEIGHT * bounded(figure(predicted) - figure(actual)),
    };
    Judgement {
        win: error(|it| it.win),
        tenpai: error(|it| it.tenpai),
        mean_win: 0.5 * error(|it| it.mean_win),
        points_over_value: error(|it| it.points_over_value),
        ..Judgement::default()
    }
}

fn teach_critic(net: &Net, experience: &Experience, gradient: &mut Gradient) {
    let Experience { decided, result, shift, .. } = experience;
    gradient.add_alone(net, &decided.shown, 0.0, |[insight, prices @ ..]| {
        let luck: f32 = decided.luck.iter().zip(prices).map(|(luck, price)| luck * price).sum();
        let mut errors = Outputs::default();
        errors[0] = bounded(decided.options[decided.played].value() + insight - result);
        for (error, kind) in errors[1..].iter_mut().zip(decided.luck) {
            *error = bounded(luck - shift) * kind;
        }
        errors
    });
}
