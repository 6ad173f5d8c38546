//! The checkpoint file: all that a run needs to go on as if it had never stopped.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::learner::Learner;
use super::play::critic;
use super::run::{Progress, Run};
use super::trainer::Trainer;
use crate::model::net::Net;
use crate::model::weights::json::{self, Packed};
use crate::model::weights::tensors::{Tensors, TensorsError};
use crate::model::weights::{Age, FEATURES, Header};
use crate::model::{Model, Weights};
use crate::tiles::Players;

const FORMAT: &str = "oshihiki-checkpoint";
const VERSION: u32 = 2;
/// What a learner keeps: its net, and the running mean and square of its slopes.
const PARTS: [&str; 3] = ["net", "mean", "square"];
/// The learners of version 1, in order.
const LEARNERS_1: [&str; 9] =
    ["tenpai", "wait", "size", "future", "wall", "release", "placement", "judge", "critic"];

#[derive(Serialize, Deserialize)]
struct Metadata {
    #[serde(flatten)]
    header: Header,
    features: u32,
    #[serde(default)]
    players: Players,
    #[serde(with = "crate::exact")]
    seed: u64,
    progress: Progress,
    playing: Age,
    passed: Age,
    /// Those that each learner has taken.
    steps: Vec<u64>,
}

#[derive(Deserialize)]
struct Version1 {
    #[serde(with = "crate::exact")]
    seed: u64,
    progress: Progress,
    /// Each is a whole weights file.
    playing: Box<RawValue>,
    passed: Box<RawValue>,
    critic: Packed,
    learners: [PackedLearner; LEARNERS_1.len()],
}

#[derive(Deserialize)]
struct PackedLearner {
    steps: u64,
    net: Packed,
    mean: Packed,
    square: Packed,
}

/// Why bytes are not a checkpoint.
#[derive(Debug, thiserror::Error)]
pub(crate) enum CheckpointError {
    #[error("not a checkpoint: {0}")]
    Syntax(#[from] serde_json::Error),
    #[error("not a checkpoint: {0}")]
    Tensors(#[from] TensorsError),
    #[error("not a checkpoint: its format is {0:?}")]
    Format(String),
    #[error("the checkpoint has format version {0}, and this release reads 1 to {VERSION}")]
    Version(u32),
    #[error("the checkpoint is for features of version {0}, and this release has {FEATURES}")]
    Features(u32),
    #[error("the checkpoint's numbers are damaged")]
    Damaged,
}

fn learner_names() -> impl Iterator<Item = &'static str> {
    Model::ALL.into_iter().map(Model::name).chain(["critic"])
}

impl Run {
    pub(crate) fn to_checkpoint(&self) -> Vec<u8> {
        let Trainer { seed, weights, critic, learners } = &self.trainer;
        let mut tensors = Tensors::default();
        tensors.add_under("playing.", weights.tensors());
        tensors.add_under("passed.", self.passed.tensors());
        tensors.add_net("critic", critic);
        for (name, Learner { net, mean, square, .. }) in learner_names().zip(learners) {
            for (part, net) in PARTS.into_iter().zip([net, mean, square]) {
                tensors.add_net(&format!("learner.{name}.{part}"), net);
            }
        }
        tensors.to_bytes(&Metadata {
            header: Header { format: FORMAT.into(), version: VERSION },
            features: FEATURES,
            players: weights.players,
            seed: *seed,
            progress: self.progress.clone(),
            playing: weights.age,
            passed: self.passed.age,
            steps: learners.iter().map(|learner| learner.steps).collect(),
        })
    }

    /// With one of an earlier version comes a note on which of its nets go on.
    pub(crate) fn from_checkpoint(bytes: &[u8]) -> Result<(Self, Option<String>), CheckpointError> {
        let (tensors, text) = match Tensors::are_in(bytes) {
            true => Tensors::read(bytes)?,
            false => (Tensors::default(), json::text(bytes)?),
        };
        let (run, is_earlier) = match serde_json::from_str(&text)? {
            Header { format, .. } if format != FORMAT => {
                return Err(CheckpointError::Format(format));
            }
            Header { version: 1, .. } => (migrate(serde_json::from_str(&text)?), true),
            Header { version: VERSION, .. } => match serde_json::from_str(&text)? {
                metadata @ Metadata { features: FEATURES, .. } => {
                    (unpack(&tensors, metadata), false)
                }
                Metadata { features, .. } => return Err(CheckpointError::Features(features)),
            },
            Header { version, .. } => return Err(CheckpointError::Version(version)),
        };
        let run = run.filter(Self::is_sound).ok_or(CheckpointError::Damaged)?;
        let note = is_earlier.then(|| run.passed.note_on_retired());
        Ok((run, note))
    }

    fn is_sound(&self) -> bool {
        let Progress { gates, first_game, .. } = &self.progress;
        let Trainer { weights, critic, learners, .. } = &self.trainer;
        let shapes = weights.nets.iter().chain([critic]).map(|net| net.shape);
        // One wild sample leaves slopes far larger than any weight, so those need only be finite.
        let fits = |(it, shape): (&Learner, _)| {
            it.net.is_sound()
                && [&it.net, &it.mean, &it.square].iter().all(|net| net.shape == shape)
        };
        gates.iter().map(|gate| gate.games).fold(*first_game, u64::max) <= weights.age.games
            && critic.is_sound()
            && learners.iter().zip(shapes).all(fits)
    }
}

fn unpack(tensors: &Tensors, metadata: Metadata) -> Option<Run> {
    let Metadata { seed, players, progress, playing, passed, steps, .. } = metadata;
    let [weights, passed] = [("playing.", playing), ("passed.", passed)]
        .map(|(prefix, age)| Weights::of(&tensors.under(prefix), players, age).ok().map(Arc::new));
    let shapes = Model::ALL.map(Model::shape).into_iter().chain([critic::SHAPE]);
    let learner = |(place, (name, shape))| {
        let [net, mean, square] =
            PARTS.map(|part| tensors.net(&format!("learner.{name}.{part}"), shape));
        Some(Learner { steps: *steps.get(place)?, net: net?, mean: mean?, square: square? })
    };
    let learners = learner_names().zip(shapes).enumerate().map(learner).collect::<Option<_>>()?;
    let critic = tensors.net("critic", critic::SHAPE)?;
    Some(Run {
        trainer: Trainer { seed, weights: weights?, critic, learners },
        progress,
        passed: passed?,
    })
}

/// The readers go on learning, beside the shipped judge and a new critic. All else is retired.
fn migrate(file: Version1) -> Option<Run> {
    let Version1 { seed, progress, playing, passed, critic, learners } = file;
    let [playing, passed] = [playing, passed].map(|text| json::read(text.get()).ok());
    let (mut trainer, passed) = (Trainer::new(Some(&playing?), Players::Four, seed), passed?);
    let retired = &mut Arc::make_mut(&mut trainer.weights).retired;
    retired.add_under("passed.", passed.retired.clone());
    retired.add("critic".into(), critic.into());
    for (name, PackedLearner { steps, net, mean, square }) in LEARNERS_1.into_iter().zip(learners) {
        let parts = [net, mean, square];
        if let Some(&model) = Model::READERS.iter().find(|model| model.name() == name) {
            let [net, mean, square]: [Option<Net>; 3] = parts.map(|part| part.reader(model));
            trainer.learners[model as usize] =
                Learner { steps, net: net?, mean: mean?, square: square? };
        } else {
            for (part, numbers) in PARTS.into_iter().zip(parts) {
                retired.add(format!("learner.{name}.{part}"), numbers.into());
            }
        }
    }
    Some(Run { trainer, progress: Progress { origin: None, ..progress }, passed: Arc::new(passed) })
}
