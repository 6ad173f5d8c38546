//! What the judge and the critic learn from each decision.
//!
//! The judge is fitted twice over. Its *level* is fitted to each result, which teaches what matters
//! most from every decision, but leaves errors far larger than the gaps between close moves. Its
//! *gaps* are fitted to the lottery, where the moves differ by chance alone and those errors cancel.
//! Short of tenpai, the level's gaps are also fitted to *contrasts* with a shadow hand, which have far
//! less noise. The chance of each ending is fitted to the hand's fate as well, and the mean win to
//! the wins that came.

use arrayvec::ArrayVec;
use rayon::prelude::*;

use super::blame::{Case, Errors};
use super::gradient::{Blame, Gradient};
use super::learner::Learner;
use super::play::{Contrast, Experience, Shared, Tried, Typed};
use crate::model::judge::SHAPE_INPUTS;
use crate::model::judge::judgement::{self, above_middle, output};
use crate::model::judge::slopes::through_bounds;
use crate::model::net::{Activations, Net, Outputs, Primed};
use crate::policy::luck::LUCKS;

/// The decisions in one step of descent, and the parts that they are shared out in. The parts are
/// fixed, so that the sums do not depend on the number of cores.
const BATCH: usize = 2048;
const PARTS: usize = 8;
/// The weights of the level, the fate, the mean win and the noise, against that of the gaps.
const LEVEL_WEIGHT: f32 = 0.15;
const FATE_WEIGHT: f32 = 0.04;
const PRICE_WEIGHT: f32 = 0.08;
const NOISE_WEIGHT: f32 = 0.015;
/// Where results cannot tell counted wins from others, this keeps the network near the count.
const COUNT_WEIGHT: f32 = 5e-4;
/// The weight of a contrast, from 1-shanten on. The farther the hand, the less noise there is.
const CONTRAST_WEIGHTS: [f32; 3] = [2.4, 4.8, 9.6];
/// Past this variance of the advantage, as in a very large hand, a contrast counts for less.
const NOISY_CONTRAST: f32 = 0.05;
/// The weights that hold a searched move to its judgement without the search, on average: in the
/// gaps between options, in their level, and in the chance of winning.
const SEARCH_GAP_WEIGHT: f32 = 6.0;
const SEARCH_LEVEL_WEIGHT: f32 = 1.0;
const SEARCH_WIN_WEIGHT: f32 = 0.3;
/// The level counts this much more where a win was let go, as it alone is set against that win.
const ENDING_WEIGHT: f32 = 4.0;
/// A typed position counts for so little that it teaches only the inputs that tell of one.
const TYPED_WEIGHT: f32 = 0.02;
/// A typical variance of the advantage, and the least that is believed.
const TYPICAL_NOISE: f32 = 0.03;
const LEAST_NOISE: f32 = 0.008;
/// In units. It keeps one wild result from undoing a thousand hands, and leaves a yakuman whole.
const WORST_ERROR: f32 = 8.0;

pub(super) struct Gradients {
    judge: Gradient,
    critic: Gradient,
}

pub(super) fn learn(
    [judge, critic]: [&mut Learner; 2],
    experiences: &[&Experience],
    [judge_rate, critic_rate]: [f32; 2],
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
        let step = |learner: &mut Learner, mut parts: Vec<&mut Gradient>, rate| {
            let (all, rest) = parts.split_first_mut().expect("there are parts");
            rest.iter_mut().for_each(|part| all.absorb(part));
            learner.step_sparing(all, batch.len(), rate, SHAPE_INPUTS);
        };
        rayon::join(|| step(judge, of_judge, judge_rate), || step(critic, of_critic, critic_rate));
    }
}

fn bounded(error: f32) -> f32 {
    error.clamp(-WORST_ERROR, WORST_ERROR)
}

/// A move that has been through the network again, with the weights as they now are.
struct Rejudged<'a> {
    tried: &'a Tried,
    shared: &'a Shared,
    activations: Activations,
    outputs: Outputs,
}

impl<'a> Rejudged<'a> {
    fn new(primed: &Primed<'_>, tried: &'a Tried, shared: &'a Shared) -> Self {
        let mut activations = Activations::default();
        let outputs = primed.predict_from(&tried.inputs, 0.0, &mut activations);
        Self { tried, shared, activations, outputs }
    }

    /// With the deeper count, if that is `wanted` and was made.
    fn case(&self, wanted: bool) -> Case<'_> {
        let searched = self.tried.searched.as_deref().filter(|_| wanted);
        Case::new(&self.outputs, searched.unwrap_or(&self.tried.prospect), self.shared)
    }

    fn teach(&self, net: &Net, blame: Outputs, gradient: &mut Gradient, shared: &mut Blame) {
        let errors = through_bounds(&self.outputs, blame);
        gradient.add_case(net, &self.tried.inputs, &self.activations, &errors, shared);
    }
}

pub(super) fn teach_judge(net: &Net, experience: &Experience, gradient: &mut Gradient) {
    let Experience { decided, result, advantage, fate, size, won, .. } = experience;
    let (options, played, shared) = (&decided.options, decided.played, &decided.shared);

    // Step 1. Judge the options again.
    let primed = net.prime(&shared.inputs);
    let rejudged: Vec<_> = options.iter().map(|it| Rejudged::new(&primed, it, shared)).collect();
    let cases: ArrayVec<_, 4> = rejudged.iter().map(|it| it.case(true)).collect();
    let value = |option: usize| options[option].worth(cases[option].value());
    let mean: f32 = (0..options.len()).map(|option| options[option].chance * value(option)).sum();

    // Step 2. The errors. A decision whose results are noisy counts for less in the gaps.
    let surprise = bounded(value(played) - mean - advantage);
    let gap_error = surprise * TYPICAL_NOISE / (options[0].noise + LEAST_NOISE);
    let weight = LEVEL_WEIGHT * if decided.could_end { ENDING_WEIGHT } else { 1.0 };
    let level_error = bounded(value(played) - result) * weight;
    let mut shared_blame = Blame::default();
    let contrast_error = decided.contrast.as_ref().map_or(0.0, |contrast| {
        let own = (&primed, shared, &mut shared_blame);
        let trust = (NOISY_CONTRAST / options[0].noise).min(1.0);
        teach_contrast(net, contrast, trust, cases[played].value(), own, gradient)
    });
    let mut blames = search_errors(&rejudged, &cases);

    // Step 3. Their gradients. The options' shares in that of a gap sum to zero.
    for (index, (option, blame)) in options.iter().zip(&mut blames).enumerate() {
        let share = f32::from(index == played) - option.chance;
        let mut errors = Errors { value: gap_error * share * option.passes, ..Errors::default() };
        if index == played {
            let judgement = &cases[index].judgement;
            errors.value += level_error * option.passes + contrast_error;
            errors.fate = *fate * FATE_WEIGHT;
            // The mean win is fitted to the wins that came, through its logarithm.
            if let Some((mean, won)) = judgement.payoff.mean_win().zip(*won) {
                let error = PRICE_WEIGHT * bounded((mean - won) / shared.points_of_unit);
                errors.won = error * shared.points_of_unit / judgement.payoff.won();
                errors.win = -error / judgement.payoff.win();
            }
            let noise = judgement::bounded(&rejudged[index].outputs, output::NOISE).exp();
            blame[output::NOISE] = NOISE_WEIGHT * bounded(2.0 * (noise - surprise * surprise));
            blame[output::UNCOUNTED] += COUNT_WEIGHT * rejudged[index].outputs[output::UNCOUNTED];
            // Where no win is counted, the one that came shows the size of those that are not.
            let uncounted: f32 = judgement.uncounted.iter().sum();
            if let Some(size) = size.filter(|_| judgement.counted == 0.0 && uncounted > 0.0) {
                for (other, chance) in judgement.uncounted.iter().enumerate() {
                    let error = chance / uncounted - f32::from(other == size);
                    blame[output::SIZE + other] += FATE_WEIGHT * error;
                }
            }
        }
        cases[index].blame(&errors, blame);
        rejudged[index].teach(net, *blame, gradient, &mut shared_blame);
    }
    gradient.add_shared(&shared.inputs, &shared_blame);
    decided.typed.iter().for_each(|typed| teach_typed(net, typed, gradient));
}

fn teach_typed(net: &Net, Typed { shared, moves }: &Typed, gradient: &mut Gradient) {
    let (primed, mut shared_blame) = (net.prime(&shared.inputs), Blame::default());
    let rejudged = Vec::from_iter(moves.iter().map(|it| Rejudged::new(&primed, &it.tried, shared)));
    let cases = Vec::from_iter(rejudged.iter().map(|it| it.case(false)));
    let misses = cases.iter().zip(moves).map(|(case, whole)| bounded(case.value() - whole.passed));
    let mean = misses.clone().sum::<f32>() / moves.len() as f32;
    for (((rejudged, case), whole), miss) in rejudged.iter().zip(&cases).zip(moves).zip(misses) {
        let won = (case.judgement.payoff.won() - whole.won) / shared.points_of_unit;
        let errors = Errors {
            value: TYPED_WEIGHT * (miss - mean + LEVEL_WEIGHT * miss),
            won: TYPED_WEIGHT * FATE_WEIGHT * bounded(won),
            fate: whole.fate * (TYPED_WEIGHT * FATE_WEIGHT),
            ..Errors::default()
        };
        let mut blame = Outputs::default();
        case.blame(&errors, &mut blame);
        rejudged.teach(net, blame, gradient, &mut shared_blame);
    }
    gradient.add_shared(&shared.inputs, &shared_blame);
}

/// A deeper count should bring news, and on average leave a move as it was. Its errors are blamed
/// through the judgement without it, or the network would learn to mute that news.
fn search_errors(rejudged: &[Rejudged<'_>], cases: &[Case<'_>]) -> Vec<Outputs> {
    let plain: Vec<_> =
        rejudged.iter().map(|it| it.tried.searched.is_some().then(|| it.case(false))).collect();
    let change = |(plain, case): (&Option<Case<'_>>, &Case<'_>)| {
        Some((case.value() - plain.as_ref()?.value()).clamp(-0.5, 0.5))
    };
    let changes = plain.iter().zip(cases).filter_map(change);
    let mean = changes.clone().sum::<f32>() / changes.count() as f32;
    let blame = |pair @ (plain, case): (&Option<Case<'_>>, &Case<'_>)| {
        let (mut through_plain, mut blame) = (Outputs::default(), Outputs::default());
        let Some((plain, change)) = plain.as_ref().zip(change(pair)) else { return blame };
        let errors = Errors {
            value: SEARCH_GAP_WEIGHT * (change - mean) + SEARCH_LEVEL_WEIGHT * change,
            win: SEARCH_WIN_WEIGHT * (case.judgement.payoff.win() - plain.judgement.payoff.win()),
            ..Errors::default()
        };
        plain.blame(&errors, &mut through_plain);
        blame[output::SEARCHED_WIN] = through_plain[output::WIN] + through_plain[output::YAKUMAN];
        let sizes = through_plain[output::SIZE..output::YAKUMAN].iter().enumerate();
        blame[output::SEARCHED_SIZE] = sizes.map(|(size, error)| above_middle(size) * error).sum();
        blame
    };
    plain.iter().zip(cases).map(blame).collect()
}

/// Fits the shadow's side of a contrast, and returns the error of the played move's `value`. Until
/// the hands have parted, the shadow shares the real decision's `own` inputs.
fn teach_contrast(
    net: &Net,
    Contrast { shared, tried, shanten, found, .. }: &Contrast,
    trust: f32,
    value: f32,
    own: (&Primed<'_>, &Shared, &mut Blame),
    gradient: &mut Gradient,
) -> f32 {
    let Some(found) = found else { return 0.0 };
    let parted = shared.as_deref().map(|shared| (net.prime(&shared.inputs), shared));
    let mut parted_blame = Blame::default();
    let (primed, shared, shared_blame) = match &parted {
        Some((primed, shared)) => (primed, *shared, &mut parted_blame),
        None => own,
    };
    let rejudged = Rejudged::new(primed, tried, shared);
    let (case, mut blame) = (rejudged.case(true), Outputs::default());
    let weight = CONTRAST_WEIGHTS[(*shanten as usize - 1).min(CONTRAST_WEIGHTS.len() - 1)];
    let error = (trust * (value - case.value() - found)).clamp(-1.0, 1.0) * weight;
    case.blame(&Errors { value: -error, ..Errors::default() }, &mut blame);
    rejudged.teach(net, blame, gradient, shared_blame);
    if parted.is_some() {
        gradient.add_shared(&shared.inputs, &parted_blame);
    }
    error
}

fn teach_critic(net: &Net, experience: &Experience, gradient: &mut Gradient) {
    let Experience { decided, result, shift, .. } = experience;
    gradient.add_alone(net, &decided.shown, 0.0, |[insight, prices @ ..]| {
        let mut errors = Outputs::default();
        errors[0] = bounded(decided.options[decided.played].value() + insight - result);
        let mut fit = |first: usize, lucks: &[f32], shift: f32| {
            let priced: f32 =
                lucks.iter().zip(&prices[first..]).map(|(it, price)| it * price).sum();
            for (error, luck) in errors[1 + first..].iter_mut().zip(lucks) {
                *error = bounded(priced - shift) * luck;
            }
        };
        fit(0, &decided.luck, *shift);
        if let Some(contrast) = decided.contrast.as_ref().filter(|it| it.found.is_some()) {
            fit(LUCKS, &contrast.luck, contrast.shift);
        }
        errors
    });
}
