//! The checkpoint file: all that a run needs to go on as if it had never stopped.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::learner::Learner;
use super::play::critic;
use super::run::{Progress, Run};
use super::trainer::Trainer;
use crate::model::{Header, Model, Packed, Weights};

const FORMAT: &str = "oshihiki-checkpoint";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct File {
    format: String,
    version: u32,
    #[serde(with = "crate::exact")]
    seed: u64,
    progress: Progress,
    /// Each is a whole weights file.
    playing: Box<RawValue>,
    passed: Box<RawValue>,
    critic: Packed,
    learners: Vec<PackedLearner>,
}

#[derive(Serialize, Deserialize)]
struct PackedLearner {
    steps: u64,
    net: Packed,
    mean: Packed,
    square: Packed,
}

/// Why text is not a checkpoint.
#[derive(Debug, thiserror::Error)]
pub(crate) enum CheckpointError {
    #[error("not a checkpoint: {0}")]
    Syntax(#[from] serde_json::Error),
    #[error("not a checkpoint: its format is {0:?}")]
    Format(String),
    #[error("the checkpoint has format version {0}, and this release reads only {VERSION}")]
    Version(u32),
    #[error("the checkpoint's numbers are damaged")]
    Damaged,
}

impl Run {
    pub(crate) fn to_checkpoint(&self) -> String {
        let whole =
            |weights: &Weights| RawValue::from_string(weights.to_json()).expect("weights are JSON");
        let pack = |Learner { net, mean, square, steps }: &Learner| {
            let [net, mean, square] = [net, mean, square].map(Packed::of);
            PackedLearner { steps: *steps, net, mean, square }
        };
        let file = File {
            format: FORMAT.into(),
            version: VERSION,
            seed: self.trainer.seed,
            progress: self.progress.clone(),
            playing: whole(&self.trainer.weights),
            passed: whole(&self.passed),
            critic: Packed::of(&self.trainer.critic),
            learners: self.trainer.learners.iter().map(pack).collect(),
        };
        serde_json::to_string(&file).expect("text can be written") + "\n"
    }

    pub(crate) fn from_checkpoint(text: &str) -> Result<Self, CheckpointError> {
        match serde_json::from_str(text)? {
            Header { format, .. } if format != FORMAT => Err(CheckpointError::Format(format)),
            Header { version: VERSION, .. } => {
                unpack(serde_json::from_str(text)?).ok_or(CheckpointError::Damaged)
            }
            Header { version, .. } => Err(CheckpointError::Version(version)),
        }
    }
}

fn unpack(file: File) -> Option<Run> {
    let File { seed, progress, playing, passed, critic, learners, .. } = file;
    let [weights, passed] =
        [playing, passed].map(|text| Weights::from_json(text.get()).ok().map(Arc::new));
    let learner = |(place, shape)| {
        let PackedLearner { steps, net, mean, square } = learners.get(place)?;
        // One wild sample leaves slopes far larger than any weight.
        let [mean, square] = [mean, square].map(|packed| packed.numbers(shape));
        Some(Learner { steps: *steps, net: net.unpack(shape)?, mean: mean?, square: square? })
    };
    let shapes = Model::ALL.map(Model::shape).into_iter().chain([critic::SHAPE]);
    let learners = shapes.enumerate().map(learner).collect::<Option<_>>()?;
    let trainer =
        Trainer { seed, weights: weights?, critic: critic.unpack(critic::SHAPE)?, learners };
    let reached = progress.gates.iter().map(|gate| gate.games).fold(progress.first_game, u64::max);
    (reached <= trainer.weights.games).then_some(Run { trainer, progress, passed: passed? })
}
