//! Weights of formats 1 and 2, which are JSON.
//!
//! Their readers play as they did, with no weight on the inputs that they lacked. What valued a
//! move in them has no job now: it is kept as retired tensors, and the shipped judge takes its place.

use std::collections::BTreeMap;
use std::io;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Deserialize;

use super::tensors::{Tensor, Tensors, floats};
use super::{Age, FORMAT, Header, Model, Weights, WeightsError, each_net};
use crate::model::net::{LANES, Net};
use crate::text::decoded;
use crate::tiles::Players;

/// The units of a net of version 1.
const UNITS: usize = 24;

#[derive(Deserialize)]
struct Version1 {
    models: BTreeMap<String, PlainNet>,
}

#[derive(Deserialize)]
struct Version2 {
    games: u64,
    models: BTreeMap<String, Packed>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlainNet {
    /// The units' biases, then their weights for each feature.
    inputs: Vec<[f32; UNITS]>,
    /// Each output's weights for the units.
    outputs: Vec<[f32; UNITS]>,
    biases: Vec<f32>,
}

/// A net's numbers, which are stored as little-endian 32-bit floats in base64.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Packed(Vec<f32>);

/// Text as an editor may have saved it.
pub(crate) fn text(bytes: &[u8]) -> serde_json::Result<String> {
    io::read_to_string(decoded(bytes)).map_err(serde_json::Error::io)
}

pub(crate) fn read(text: &str) -> Result<Weights, WeightsError> {
    let mut retired = Tensors::default();
    let (nets, games) = match serde_json::from_str(text)? {
        Header { format, .. } if format != FORMAT => return Err(WeightsError::Format(format)),
        Header { version: 1, .. } => {
            let Version1 { mut models } = serde_json::from_str(text)?;
            let nets = with_shipped_judge(|model| models.remove(model.name())?.widened(model))?;
            models.into_iter().for_each(|(name, net)| net.retire(&name, &mut retired));
            (nets, 0)
        }
        Header { version: 2, .. } => {
            let Version2 { games, mut models } = serde_json::from_str(text)?;
            let nets = with_shipped_judge(|model| models.remove(model.name())?.reader(model))?;
            models.into_iter().for_each(|(name, net)| retired.add(name, net.into()));
            (nets, games)
        }
        Header { version, .. } => return Err(WeightsError::Version(version)),
    };
    let borrowed_games = Weights::shipped(Players::Four).age.games.saturating_sub(games);
    Ok(Weights { nets, players: Players::Four, age: Age { games, borrowed_games }, retired })
}

fn with_shipped_judge(
    mut reader: impl FnMut(Model) -> Option<Net>,
) -> Result<[Net; Model::ALL.len()], WeightsError> {
    each_net(|model| match model {
        Model::Judge => Some(Weights::shipped(Players::Four)[model].clone()),
        _ => reader(model).filter(Net::is_sound),
    })
}

impl TryFrom<String> for Packed {
    type Error = base64::DecodeError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        STANDARD.decode(text).map(|bytes| Self(floats(&bytes)))
    }
}

impl From<Packed> for Tensor {
    fn from(Packed(numbers): Packed) -> Self {
        Self { shape: vec![numbers.len()], numbers }
    }
}

impl Packed {
    /// `None` unless there is one finite number for each weight.
    pub(crate) fn reader(&self, model: Model) -> Option<Net> {
        let (shape, first) = model.dense();
        let mut net = Net::zeroed(shape);
        if self.0.len() != net.lanes().count() * LANES || !self.0.iter().all(|it| it.is_finite()) {
            return None;
        }
        net.lanes_mut().zip(self.0.as_chunks().0).for_each(|(lanes, numbers)| lanes.0 = *numbers);
        // The biases are padded.
        net.output_biases()[shape.links.len()..].fill(0.0);
        Some(net.with_more_inputs(model.shape().inputs, first))
    }
}

impl PlainNet {
    /// A net of today that predicts the same: a plain unit is a gated one whose value is one, and
    /// the features added since come last and get no weight.
    fn widened(&self, model: Model) -> Option<Net> {
        let ((shape, first), (biases, weights)) = (model.dense(), self.inputs.split_first()?);
        let features = match model {
            Model::Wait => 39,
            Model::Placement => 27,
            _ => shape.inputs,
        };
        let outputs = shape.links.len();
        if (weights.len(), self.outputs.len(), self.biases.len()) != (features, outputs, outputs) {
            return None;
        }
        let (mut net, rows) = (Net::zeroed(shape), shape.rows(0));
        net.hidden[rows.end].value.0[..UNITS].fill(1.0);
        net.hidden[rows.end].gate.0[..UNITS].copy_from_slice(biases);
        for (row, weights) in net.hidden[rows].iter_mut().zip(weights) {
            row.gate.0[..UNITS].copy_from_slice(weights);
        }
        for (groups, weights) in net.outputs.chunks_mut(shape.groups()).zip(&self.outputs) {
            groups[0].0[..UNITS].copy_from_slice(weights);
        }
        net.output_biases()[..outputs].copy_from_slice(&self.biases);
        Some(net.with_more_inputs(model.shape().inputs, first))
    }

    fn retire(self, name: &str, retired: &mut Tensors) {
        for (part, rows) in [("inputs", self.inputs), ("outputs", self.outputs)] {
            let tensor = Tensor { shape: vec![rows.len(), UNITS], numbers: rows.into_flattened() };
            retired.add(format!("{name}.{part}"), tensor);
        }
        retired.add(format!("{name}.biases"), Packed(self.biases).into());
    }
}
