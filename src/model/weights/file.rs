//! The weights file: JSON, with each net's numbers in base64, which spares parsing them as text.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};

use super::{Model, Retired, Weights, version_1};
use crate::model::net::{LANES, Net, Shape};

const FORMAT: &str = "oshihiki-weights";
/// A change to any model's features or outputs needs a new version, and the old ones kept working.
const VERSION: u32 = 2;
/// No weight that training makes comes near this.
pub(super) const LARGEST_WEIGHT: f32 = 1e4;

/// What a file of weights, or a checkpoint, says that it is.
#[derive(Deserialize)]
pub(crate) struct Header {
    pub(crate) format: String,
    pub(crate) version: u32,
}

#[derive(Serialize, Deserialize)]
struct File {
    format: String,
    version: u32,
    games: u64,
    models: BTreeMap<Model, Packed>,
    #[serde(default, skip_serializing_if = "Retired::is_empty")]
    retired: Retired,
}

/// A net's numbers, as little-endian 32-bit floats in base64.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Packed(String);

/// Why text is not a set of weights.
#[derive(Debug, thiserror::Error)]
pub(crate) enum WeightsError {
    #[error("not a weights file: {0}")]
    Syntax(#[from] serde_json::Error),
    #[error("not a weights file: its format is {0:?}")]
    Format(String),
    #[error("the weights have format version {0}, and this release reads 1 to {VERSION}")]
    Version(u32),
    #[error("the {0} model is missing, or does not have the right number of finite weights")]
    Shape(String),
}

impl Packed {
    #[cfg(feature = "train")]
    pub(crate) fn of(net: &Net) -> Self {
        let numbers = net.lanes().flat_map(|lanes| lanes.0);
        Self(STANDARD.encode(numbers.flat_map(f32::to_le_bytes).collect::<Vec<_>>()))
    }

    /// The weights of a net that can play.
    pub(crate) fn unpack(&self, shape: Shape) -> Option<Net> {
        self.numbers(shape).filter(Net::is_sound)
    }

    /// One finite number for each weight, however large.
    pub(crate) fn numbers(&self, shape: Shape) -> Option<Net> {
        let mut net = Net::zeroed(shape);
        let bytes = STANDARD.decode(&self.0).ok()?;
        if bytes.len() != net.lanes().count() * LANES * size_of::<f32>() {
            return None;
        }
        for (lanes, bytes) in net.lanes_mut().zip(bytes.as_chunks().0.as_chunks::<LANES>().0) {
            lanes.0 = bytes.map(f32::from_le_bytes);
        }
        let is_finite = net.lanes().flat_map(|lanes| lanes.0).all(f32::is_finite);
        is_finite.then_some(net)
    }
}

impl Net {
    /// Whether every weight is finite, and small enough that predictions are.
    pub(crate) fn is_sound(&self) -> bool {
        let is_sound = |sound, weight: &f32| sound & (weight.abs() < LARGEST_WEIGHT);
        self.lanes().all(|lanes| lanes.0.iter().fold(true, is_sound))
    }
}

impl Weights {
    pub(crate) fn from_json(text: &str) -> Result<Self, WeightsError> {
        match serde_json::from_str(text)? {
            Header { format, .. } if format != FORMAT => Err(WeightsError::Format(format)),
            Header { version: 1, .. } => version_1::read(text),
            Header { version: VERSION, .. } => {
                let File { games, models, retired, .. } = serde_json::from_str(text)?;
                let nets = each_net(|model| models.get(&model)?.unpack(model.shape()))?;
                Ok(Self { nets, games, retired })
            }
            Header { version, .. } => Err(WeightsError::Version(version)),
        }
    }

    #[cfg(feature = "train")]
    pub(crate) fn to_json(&self) -> String {
        let models = Model::ALL.into_iter().zip(self.nets.iter().map(Packed::of)).collect();
        let (games, retired) = (self.games, self.retired.clone());
        let file = File { format: FORMAT.into(), version: VERSION, games, models, retired };
        serde_json::to_string_pretty(&file).expect("text can be written") + "\n"
    }
}

pub(super) fn each_net(
    mut read: impl FnMut(Model) -> Option<Net>,
) -> Result<[Net; Model::ALL.len()], WeightsError> {
    let read = |model| read(model).ok_or_else(|| WeightsError::Shape(format!("{model:?}")));
    let nets: Vec<_> = Model::ALL.into_iter().map(read).collect::<Result<_, _>>()?;
    Ok(nets.try_into().expect("there is a net for each model"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_survive_their_file() {
        let weights = Weights::shipped();
        assert_eq!(Weights::from_json(&weights.to_json()).unwrap(), *weights);
    }

    #[test]
    fn every_net_of_version_1_is_kept() {
        let text = include_str!("../../../fixtures/weights-v1.json");
        let stored: serde_json::Value = text.parse().unwrap();
        let weights = Weights::from_json(text).unwrap();
        assert_eq!(Vec::from_iter(weights.retired.keys()), ["gain", "outcome"]);
        assert!(weights.retired.iter().all(|(name, net)| *net == stored["models"][name]));
        assert_eq!(Weights::from_json(&weights.to_json()).unwrap(), weights);
    }

    #[test]
    fn other_files_are_refused_with_the_cause() {
        let error = |text: &str| Weights::from_json(text).unwrap_err().to_string();
        assert!(error("[1").contains("line 1"));
        assert!(
            error(r#"{"format":"oshihiki-weights","version":9,"new":1}"#).contains("version 9")
        );
        let spoilt = |spoil: fn(&mut Net)| {
            let mut weights = (*Weights::shipped()).clone();
            spoil(&mut weights.nets[Model::Wait as usize]);
            error(&weights.to_json())
        };
        assert!(spoilt(|net| net.hidden.truncate(3)).contains("Wait"));
        assert!(spoilt(|net| net.output_biases()[0] = f32::NAN).contains("Wait"));
    }
}
