use std::sync::Arc;

use rand::RngExt;

use super::blame::{Case, Errors};
use super::gradient::Gradient;
use super::learner::{Learner, untrained};
use super::lessons::{self, Sample, happened};
use super::play::{Contrast, Experience, Fate, Field, Shared, Tried, Typed, critic};
use super::standings::Standings;
use super::study::{Play, study};
use super::*;
use crate::model::inputs::{Inputs, Sparse};
use crate::model::judge::Others;
use crate::model::judge::judgement::output;
use crate::model::judge::slopes::through_bounds;
use crate::model::net::{LANES, Link, Net, Outputs, Shape};
use crate::model::{Model, Weights};
use crate::stats::{Mean, generator};
use crate::tiles::Players::Four;

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    let shape = Shape { inputs: 3, first: 2, second: 1, links: &[Link::Plain, Link::Chance] };
    let (dice, inputs) = (&mut generator(1, 0), [0.5, -1.0, 0.25]);
    let mut net = untrained(shape, dice);
    net.outputs
        .iter_mut()
        .flat_map(|lanes| &mut lanes.0)
        .for_each(|it| *it = dice.random_range(-0.2..0.2));
    let loss = |net: &Net| {
        let [value, chance, ..] = net.predict(&inputs);
        0.5 * (value - 1.0).powi(2) - chance.ln()
    };
    let mut gradient = Gradient::of(&net);
    gradient.add_alone(&net, &inputs, 0.0, |predicted| predicted.map(|output| output - 1.0));
    for (place, slopes) in gradient.0.lanes().enumerate() {
        let lane =
            place % 2 + place % 3 * (LANES / 3) * usize::from(place + 1 < net.lanes().count());
        let moved = |by: f32| {
            let mut net = net.clone();
            net.lanes_mut().nth(place).unwrap().0[lane] += by;
            loss(&net)
        };
        let slope = (moved(0.01) - moved(-0.01)) / 0.02;
        assert!(
            (slope - slopes.0[lane]).abs() < 2e-4 + 0.01 * slope.abs(),
            "{place}: {slope} against {}",
            slopes.0[lane]
        );
    }
}

fn curve(x: f32) -> f32 {
    0.1 + 0.8 * x * x
}

/// Things that happened as often as the [`curve`] says, and a learner that has yet to see them.
fn curve_to_learn() -> (Vec<Sample>, Learner) {
    let dice = &mut generator(1, 0);
    let sample = |_| {
        let x = dice.random_range(-1.0..1.0);
        Sample::new(Sparse::of(&[x]), &[happened(dice.random::<f32>() < curve(x))])
    };
    let samples = (0..40_000).map(sample).collect();
    (samples, Learner::new(untrained(Shape { inputs: 1, ..Model::Wall.shape() }, dice)))
}

/// The largest miss of the [`curve`].
fn worst(net: &Net) -> f32 {
    let misses = [-0.8, -0.4, 0.0, 0.4, 0.8].map(|x| (net.predict(&[x])[0] - curve(x)).abs());
    misses.into_iter().fold(0.0, f32::max)
}

#[test]
fn the_running_mean_fits_where_single_steps_are_noisy() {
    let (samples, mut learner) = curve_to_learn();
    let (mut mean, mut late_misses) = (learner.net.clone(), Mean::default());
    for (step, batch) in samples.chunks(16).enumerate() {
        lessons::learn(&mut learner, [batch].into_iter(), 0.01);
        learner.average_into(&mut mean, (4.0 / (step + 1) as f32).min(1.0));
        if step >= 2400 {
            late_misses.push(worst(&learner.net).into());
        }
    }
    assert!(worst(&mean) < 0.04 && late_misses.value() > 0.05, "{} {late_misses:?}", worst(&mean));
}

#[test]
fn fitting_finds_a_known_curve() {
    let (samples, mut learner) = curve_to_learn();
    assert!(worst(&learner.net) > 0.3);
    for rate in [0.01, 0.001] {
        lessons::learn(&mut learner, samples.chunks(256), rate);
    }
    assert!(worst(&learner.net) < 0.04, "{}", worst(&learner.net));
}

#[test]
fn a_game_teaches_every_model_and_its_luck_has_a_mean_of_zero() {
    let (weights, dice) = (Weights::shipped(Four), &mut generator(1, 0));
    let field = Field { weights: &weights, critic: &untrained(critic::SHAPE, dice) };
    let games = [(); 32].map(|()| field.play(false, dice));

    let (events, rules) = (&games[0].events, games[0].rules);
    let mut lessons = study(events, rules, &weights, Play::Quiet, generator(1, 1)).unwrap();
    Standings::of(events, rules).unwrap().teach(&weights, &mut lessons);
    for (model, samples) in Model::READERS.iter().zip(&lessons.0) {
        assert!(!samples.is_empty(), "{model:?}");
        assert!(
            samples.iter().flat_map(|it| it.inputs.each()).all(|it| it.1.abs() < 20.0),
            "{model:?}"
        );
    }

    let mut strays = 0;
    for experience in games.iter().flat_map(|game| &game.experiences) {
        let decided = &experience.decided;
        assert!(decided.shown.each().all(|(_, input)| input.abs() < 30.0), "{:?}", decided.shown);
        assert!(
            (decided.options.iter().map(|option| option.chance).sum::<f32>() - 1.0).abs() < 1e-5
        );
        assert!(experience.advantage.abs() < 20.0);
        strays += usize::from(decided.played > 0);
    }
    assert!(strays > 1100, "{strays}");
    // One draw is luck for several seats, so only whole games are independent.
    for kind in 0..8 {
        let lucks =
            games.iter().map(|game| game.experiences.iter().map(|it| it.decided.luck[kind]));
        let luck = Mean::from_iter(lucks.map(|each| each.map(f64::from).sum()));
        assert!(
            luck.variance().unwrap() > 0.0 && luck.value().abs() < 1.7 * luck.margin().unwrap(),
            "{luck:?}"
        );
    }
}

fn experiences(games: u64) -> Vec<Experience> {
    let (weights, dice) = (Weights::shipped(Four), &mut generator(2, 0));
    let field = Field { weights: &weights, critic: &untrained(critic::SHAPE, dice) };
    (0..games).flat_map(|_| field.play(false, dice).experiences).collect()
}

#[test]
fn a_shadow_bears_out_the_judge_with_far_less_noise_than_the_lottery() {
    let (mut squares, mut products, mut surprises, mut advantages) =
        (0.0, 0.0, Mean::default(), Mean::default());
    for Experience { decided, advantage, .. } in experiences(24) {
        let Some(Contrast { judged, found: Some(found), .. }) = decided.contrast else { continue };
        squares += judged * judged;
        products += judged * found;
        surprises.push((found - judged).into());
        advantages.push(advantage.into());
    }
    assert!((0.8..1.2).contains(&(products / squares)), "{products} of {squares}");
    // About 25 points. The move played was chosen for looking best, so it disappoints a little.
    assert!(surprises.value().abs() < 0.004, "{surprises:?}");
    let [ours, lottery] = [surprises, advantages].map(|mean| mean.variance().unwrap());
    assert!(ours > 0.0 && ours < lottery / 5.0, "{ours} against {lottery}");
}

#[test]
fn a_typed_position_is_worth_what_the_whole_one_is_on_average() {
    let typed = experiences(16).into_iter().filter_map(|it| it.decided.typed);
    let miss = |typed: Box<Typed>| typed.moves.first().map(|it| it.tried.passed - it.passed);
    let misses = Mean::from_iter(typed.filter_map(miss).map(f64::from));
    // In units. A judge that has not learnt such positions is about 0.04 too low.
    assert!(misses.value().abs() + misses.margin().unwrap() < 0.03, "{misses:?}");
}

fn judge_taught_by(experiences: &[Experience]) -> Net {
    let mut trainer = Trainer::new(Some(&Weights::shipped(Four)), Four, 1);
    let [.., judge, critic] = &mut trainer.learners[..] else { panic!("there are learners") };
    judging::learn([judge, critic], &Vec::from_iter(experiences), [1e-3; 2]);
    judge.net.clone()
}

#[test]
fn a_contrast_moves_the_gap_toward_what_was_found() {
    let gap_after_finding = |more: f32| {
        let mut all = experiences(1);
        for contrast in all.iter_mut().filter_map(|it| it.decided.contrast.as_mut()) {
            contrast.found = Some(contrast.judged + more);
        }
        let judge = judge_taught_by(&all);
        let gap = |Experience { decided, .. }: &Experience| {
            let contrast = decided.contrast.as_ref()?;
            let value = |tried: &Tried, shared: &Shared| {
                let outputs = judge.prime(&shared.inputs).predict(&tried.inputs);
                Case::new(&outputs, &tried.prospect, shared).value()
            };
            let theirs =
                value(&contrast.tried, contrast.shared.as_deref().unwrap_or(&decided.shared));
            Some(value(&decided.options[decided.played], &decided.shared) - theirs)
        };
        all.iter().filter_map(gap).sum::<f32>()
    };
    let [less, same, more] = [-0.2, 0.0, 0.2].map(gap_after_finding);
    assert!(less < same && same < more, "{less} {same} {more}");
}

#[test]
fn the_mean_win_moves_toward_the_wins_that_came() {
    let mean_win_after = |factor: f32| {
        let mut all = experiences(1);
        all.iter_mut().for_each(|it| it.won = it.won.map(|won| won * factor));
        let judge = judge_taught_by(&all);
        let mean_win = |Experience { decided, won, .. }: &Experience| {
            let tried = &decided.options[decided.played];
            let outputs = judge.prime(&decided.shared.inputs).predict(&tried.inputs);
            won.and(
                Case::new(&outputs, &tried.prospect, &decided.shared).judgement.payoff.mean_win(),
            )
        };
        all.iter().filter_map(mean_win).sum::<f32>()
    };
    let [less, same, more] = [0.5, 1.0, 2.0].map(mean_win_after);
    assert!(less < same && same < more, "{less} {same} {more}");
}

#[test]
fn a_run_goes_on_from_its_checkpoint_as_if_it_had_not_stopped() {
    let mut run = Run::new(Some(&Weights::shipped(Four)), Four, 3);
    run.trainer.play(1).unwrap();
    let mut resumed = Run::from_checkpoint(&run.to_checkpoint()).unwrap().0;
    assert!(resumed.continues(&Run::new(Some(&Weights::shipped(Four)), Four, 3)));
    assert!(!resumed.continues(&Run::new(None, Four, 3)));
    for run in [&mut run, &mut resumed] {
        run.trainer.play(1).unwrap();
    }
    assert!(resumed == run && run.trainer.weights.nets != run.weights().nets);
}

#[test]
fn a_checkpoint_keeps_any_finite_slope() {
    let mut run = Run::new(None, Four, 3);
    let mut with_square = |square: f32| {
        run.trainer.learners[0].square.outputs[0].0[0] = square;
        Run::from_checkpoint(&run.to_checkpoint()).is_ok_and(|(resumed, _)| resumed == run)
    };
    assert_eq!([7e4, 1e30, f32::INFINITY].map(&mut with_square), [true, true, false]);
}

#[test]
fn a_number_that_is_not_finite_stops_training_and_never_plays() {
    let mut trainer = Trainer::new(None, Four, 1);
    let before = Arc::clone(trainer.weights());
    trainer.learners[Model::Judge as usize].mean.outputs[0].0[0] = f32::NAN;
    let error = trainer.play(1).unwrap_err().to_string();
    assert_eq!(error, "a number that is not finite came up in the judge model after 1 games");
    assert!(trainer.weights().nets == before.nets);
}

#[test]
fn a_gate_fails_only_weights_that_are_clearly_worse_than_those_they_would_replace() {
    let (good, bad) = (Weights::shipped(Four), Arc::clone(Trainer::new(None, Four, 1).weights()));
    let [same, worse, better] = [(&good, &good, 2), (&bad, &good, 12), (&good, &bad, 12)]
        .map(|(new, old, pairs)| Gate::play(new, old, 1, pairs));
    assert_eq!((same.placement, same.margin, same.passed), (2.5, 0.0, true));
    assert!(!worse.passed && better.passed && better.placement < 2.5, "{worse:?} {better:?}");
}

#[test]
fn the_blame_of_each_output_is_the_slope_of_the_loss() {
    let (dice, mut searched) = (&mut generator(3, 0), 0);
    for Experience { decided, .. } in experiences(1).iter().step_by(7) {
        let (tried, shared) = (&decided.options[0], &decided.shared);
        let prospect = tried.searched.as_deref().unwrap_or(&tried.prospect);
        searched += usize::from(prospect.is_searched);
        let outputs: Outputs = std::array::from_fn(|_| dice.random_range(-2.0..2.0));
        let case = Case::new(&outputs, prospect, shared);
        let possible = |chance: f32| f32::from(chance > 0.0);
        let (win, others) = (
            possible(case.judgement.payoff.win()),
            case.judgement.others.map(|it| 0.1 * possible(it)),
        );
        let fate = Fate { win, others, declared: 0.2, got_ready: 0.3 };
        let loss = |outputs: &Outputs| {
            let case = Case::new(outputs, prospect, shared);
            let (it, log) = (
                case.judgement,
                |weight: f32, chance: f32| if weight > 0.0 { weight * chance.ln() } else { 0.0 },
            );
            let either = |known: Option<bool>, chance: f32, yes: f32, all: f32| match known {
                None => yes * chance.ln() + (all - yes) * (1.0 - chance).ln(),
                Some(_) => 0.0,
            };
            let likelihood = log(win, it.payoff.win())
                + others
                    .iter()
                    .zip(it.others)
                    .map(|(&weight, chance)| log(weight, chance))
                    .sum::<f32>()
                + either(
                    prospect.declares,
                    it.declares,
                    fate.declared,
                    fate.without(Others::NOTEN),
                )
                + either(
                    prospect.gets_ready,
                    it.gets_ready,
                    fate.got_ready,
                    fate.without(Others::TENPAI),
                );
            2.0 * case.value() - 3.0 * it.payoff.win() + it.payoff.won() / shared.points_of_unit
                - likelihood
        };
        let mut blame = Outputs::default();
        case.blame(&Errors { value: 2.0, win: -3.0, won: 1.0, fate }, &mut blame);
        for (output, blame) in
            through_bounds(&outputs, blame).into_iter().enumerate().take(output::COUNT)
        {
            let moved = |by: f32| {
                loss(&std::array::from_fn(|it| outputs[it] + by * f32::from(it == output)))
            };
            let slope = (moved(0.05) - moved(-0.05)) / 0.1;
            assert!(
                (slope - blame).abs() < 5e-3 + 0.01 * slope.abs(),
                "{output}: {slope} against {blame}"
            );
        }
    }
    assert!(searched > 0);
}

#[test]
fn a_checkpoint_of_version_1_keeps_every_net() {
    let packed = &include_bytes!("../../fixtures/checkpoint-v1.json.gz")[..];
    let stored = std::io::read_to_string(flate2::read::GzDecoder::new(packed)).unwrap();
    let (run, note) = Run::from_checkpoint(stored.as_bytes()).unwrap();
    let steps = Vec::from_iter(run.trainer.learners.iter().map(|it| it.steps));
    assert_eq!((steps, note.is_some()), (vec![144, 33, 19, 150, 248, 10, 0, 0], true));
    let mut kept = Vec::from_iter(
        ["critic", "future", "judge", "passed.future", "passed.judge"].map(String::from),
    );
    for name in ["critic", "future", "judge"] {
        kept.extend(["net", "mean", "square"].map(|part| format!("learner.{name}.{part}")));
    }
    kept.sort();
    assert_eq!(Vec::from_iter(run.trainer.weights.retired.names()), kept);
    assert!(Run::from_checkpoint(&run.to_checkpoint()).unwrap().0 == run);
}
