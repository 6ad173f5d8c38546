//! Weights of format 1: nine nets of 24 plain units, and no judge.
//!
//! Each becomes a net of today that predicts the same: a plain unit is a gated one whose value is
//! one, and the features added since come last and get no weight. The two nets that valued
//! far hands have no job now, and are only kept.

use serde::Deserialize;

use super::file::each_net;
use super::{Model, Retired, Weights, WeightsError};
use crate::model::net::{Net, Shape};

const UNITS: usize = 24;

#[derive(Deserialize)]
struct File {
    models: Retired,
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

pub(super) fn read(text: &str) -> Result<Weights, WeightsError> {
    let File { mut models } = serde_json::from_str(text)?;
    let nets = each_net(|model| {
        let (name, features) = match model {
            Model::Tenpai => ("tenpai", 27),
            Model::Wait => ("wait", 39),
            Model::Size => ("size", 30),
            Model::Future => ("future", 36),
            Model::Wall => ("wall", 23),
            Model::Release => ("release", 24),
            Model::Placement => ("placement", 27),
            Model::Judge => return Some(Weights::shipped()[model].clone()),
        };
        PlainNet::deserialize(models.remove(name)?).ok()?.widened(features, model.shape())
    })?;
    Ok(Weights { nets, games: Weights::shipped().games, retired: models })
}

impl PlainNet {
    fn widened(&self, features: usize, shape: Shape) -> Option<Net> {
        let (biases, weights) = self.inputs.split_first()?;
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
        net.is_sound().then_some(net)
    }
}
