//! Nets as named arrays, in a safetensors file.

use std::collections::BTreeMap;

use safetensors::{Dtype, SafeTensorError, SafeTensors};

use crate::model::net::{LANES, MOST_FIRST, MOST_GROUPS, Net, Shape};

/// The one key of the file's metadata. Several would be written in no fixed order.
const KEY: &str = "oshihiki";
/// The layers of a net, by the ends of their tensors' names.
const LAYERS: [&str; 2] = ["first", "second"];

/// Numbers in row-major order.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Tensor {
    pub(crate) shape: Vec<usize>,
    pub(crate) numbers: Vec<f32>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Tensors(BTreeMap<String, Tensor>);

#[derive(Debug, thiserror::Error)]
pub(crate) enum TensorsError {
    #[error("{0}")]
    Layout(SafeTensorError),
    #[error("its metadata has no {KEY:?}")]
    Foreign,
    #[error("the tensor {0:?} is not of 32-bit floats")]
    Type(String),
}

impl Tensors {
    /// Such a file starts with the length of its header in eight bytes, which no text does.
    pub(crate) fn are_in(bytes: &[u8]) -> bool {
        bytes.get(4..9) == Some(b"\0\0\0\0{")
    }

    /// With the file's metadata, which is JSON.
    pub(crate) fn read(bytes: &[u8]) -> Result<(Self, String), TensorsError> {
        let (_, header) = SafeTensors::read_metadata(bytes).map_err(TensorsError::Layout)?;
        let metadata = header.metadata().as_ref().and_then(|all| all.get(KEY));
        let mut tensors = Self::default();
        for (name, view) in SafeTensors::deserialize(bytes).map_err(TensorsError::Layout)?.iter() {
            if view.dtype() != Dtype::F32 {
                return Err(
                    metadata.map_or(TensorsError::Foreign, |_| TensorsError::Type(name.into()))
                );
            }
            tensors.add(
                name.into(),
                Tensor { shape: view.shape().into(), numbers: floats(view.data()) },
            );
        }
        Ok((tensors, metadata.ok_or(TensorsError::Foreign)?.clone()))
    }

    #[cfg(feature = "train")]
    pub(crate) fn to_bytes(&self, metadata: &impl serde::Serialize) -> Vec<u8> {
        let bytes = |it: &Tensor| Vec::from_iter(it.numbers.iter().flat_map(|it| it.to_le_bytes()));
        let data: Vec<_> = self.0.values().map(bytes).collect();
        let views = self.0.iter().zip(&data).map(|((name, tensor), data)| {
            let view = safetensors::tensor::TensorView::new(Dtype::F32, tensor.shape.clone(), data);
            (name, view.expect("a tensor fills its shape"))
        });
        let metadata = serde_json::to_string(metadata).expect("text can be written");
        let metadata = [(KEY.to_owned(), metadata)].into_iter().collect();
        safetensors::serialize(views, Some(metadata)).expect("tensors can be written")
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub(crate) fn add(&mut self, name: String, tensor: Tensor) {
        self.0.insert(name, tensor);
    }

    #[cfg(feature = "train")]
    pub(crate) fn add_under(&mut self, prefix: &str, more: Self) {
        self.0.extend(more.0.into_iter().map(|(name, tensor)| (format!("{prefix}{name}"), tensor)));
    }

    /// Those whose names have this prefix, without it.
    pub(crate) fn under(&self, prefix: &str) -> Self {
        let renamed = |(name, tensor): (&String, &Tensor)| {
            Some((name.strip_prefix(prefix)?.to_owned(), tensor.clone()))
        };
        Self(self.0.iter().filter_map(renamed).collect())
    }

    /// A layer is `[inputs + 1, 2, units]` and the outputs are `[outputs, units + 1]`, biases last.
    #[cfg(feature = "train")]
    pub(crate) fn add_net(&mut self, name: &str, net: &Net) {
        let shape = net.shape;
        for (layer, groups) in LAYERS.into_iter().zip(shape.layers()).filter(|it| !it.1.is_empty())
        {
            let (rows, mut numbers) = (shape.rows(groups.start).len() + 1, Vec::new());
            for row in 0..rows {
                let each = groups.clone().map(|group| &net.hidden[shape.rows(group).start + row]);
                numbers.extend(each.clone().flat_map(|row| row.value.0));
                numbers.extend(each.flat_map(|row| row.gate.0));
            }
            let shape = vec![rows, 2, groups.len() * LANES];
            self.add(format!("{name}.{layer}"), Tensor { shape, numbers });
        }
        let (biases, weights) = net.outputs.split_last().expect("the biases come last");
        let rows = weights.chunks(shape.groups()).zip(biases.0);
        let numbers = rows.flat_map(|(row, bias)| row.iter().flat_map(|it| it.0).chain([bias]));
        let shape = vec![shape.links.len(), shape.groups() * LANES + 1];
        self.add(format!("{name}.output"), Tensor { shape, numbers: numbers.collect() });
    }

    /// A net of finite numbers with the inputs and outputs of `like`, and as many units as are stored.
    pub(crate) fn net(&self, name: &str, like: Shape) -> Option<Net> {
        let layers = LAYERS.map(|layer| self.0.get(&format!("{name}.{layer}")));
        let [first, second] = layers
            .map(|layer| layer.and_then(|it| it.shape.last()).map_or(0, |units| units / LANES));
        let shape = Shape { first, second, ..like };
        let mut net = ((1..=MOST_FIRST).contains(&first) && shape.groups() <= MOST_GROUPS)
            .then(|| Net::zeroed(shape))?;
        for (tensor, groups) in layers.into_iter().zip(shape.layers()) {
            let Some(tensor) = tensor else { continue };
            let rows = shape.rows(groups.start).len() + 1;
            if groups.is_empty() || tensor.shape != [rows, 2, groups.len() * LANES] {
                return None;
            }
            for (row, lanes) in tensor.numbers.as_chunks().0.chunks(2 * groups.len()).enumerate() {
                for (place, group) in groups.clone().enumerate() {
                    let row = &mut net.hidden[shape.rows(group).start + row];
                    (row.value.0, row.gate.0) = (lanes[place], lanes[groups.len() + place]);
                }
            }
        }
        let (units, tensor) = (shape.groups() * LANES, self.0.get(&format!("{name}.output"))?);
        if tensor.shape != [shape.links.len(), units + 1] {
            return None;
        }
        for (output, row) in tensor.numbers.chunks(units + 1).enumerate() {
            net.output_biases()[output] = row[units];
            for (group, lanes) in row.as_chunks().0.iter().enumerate() {
                net.outputs[output * shape.groups() + group].0 = *lanes;
            }
        }
        let is_finite = net.lanes().flat_map(|lanes| lanes.0).all(f32::is_finite);
        is_finite.then_some(net)
    }
}

pub(super) fn floats(little_endian: &[u8]) -> Vec<f32> {
    little_endian.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()
}
