use rand::RngExt;

use super::lessons::{Sample, happened};
use super::*;

#[test]
fn fitting_finds_a_known_curve() {
    let mut dice = generator(1, 0);
    let chance = |x: f32| 0.1 + 0.8 * x * x;
    let mut samples = |count| -> Vec<_> {
        let sample = |_| {
            let x = dice.random_range(-1.0..1.0);
            let rest = vec![0.0; Model::Wall.features() - 1];
            Sample::new(&[&[x], &rest], &[happened(dice.random::<f32>() < chance(x))])
        };
        (0..count).map(sample).collect()
    };
    let (mut lessons, held_out) = (samples(40_000), samples(20_000));
    let mut weights = fit::untrained(1);
    let error =
        |weights: &Weights| calibration::measure(weights, Model::Wall, &held_out)[0].clone();
    assert!(error(&weights).skill < 0.0);
    fit::fit(
        &mut weights.0[Model::Wall as usize],
        Model::Wall,
        &mut lessons,
        &[],
        &mut generator(1, 1),
    );
    // The true curve's skill is 0.254.
    assert!(error(&weights).skill > 0.23 && error(&weights).error < 0.03, "{:?}", error(&weights));
}

#[test]
fn a_game_teaches_every_model_with_finite_numbers() {
    let lessons = self_play::game(&Weights::shipped(), 1, 0);
    for (model, samples) in Model::ALL.iter().zip(&lessons.samples) {
        assert!(!samples.is_empty(), "{model:?}");
        assert!(samples.iter().flat_map(|it| &it.features).all(|it| it.abs() < 20.0), "{model:?}");
    }
    assert!(lessons.samples[Model::Gain as usize].last().unwrap().link.is_none());
    assert!(lessons.forks.len() > 20);
    assert!(lessons.forks.iter().flatten().all(|branch| branch.fixed.abs() < 10.0));
}
