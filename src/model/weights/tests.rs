use serde_json::{Value, json};

use super::json::Packed;
use super::tensors::Tensor;
use super::*;
use crate::tiles::Players::Four;

const VERSION_1: &[u8] = include_bytes!("../../../fixtures/weights-v1.json");

/// The weights of release 0.1.0, with all but the first 1,024 numbers of the judge set to zero.
fn version_2() -> Vec<u8> {
    let packed = &include_bytes!("../../../fixtures/weights-v2.json.gz")[..];
    std::io::read_to_string(flate2::read::GzDecoder::new(packed)).unwrap().into()
}

fn again(weights: &Weights) -> Result<Weights, WeightsError> {
    Weights::read(&weights.to_bytes())
        .map(|(weights, note)| note.map_or(weights, |it| panic!("{it}")))
}

#[test]
fn weights_survive_their_file_at_any_size_of_net() {
    let mut weights = (*Weights::shipped(Four)).clone();
    assert_eq!(weights.to_bytes(), include_bytes!("shipped.safetensors"));
    let mut grown = Net::zeroed(Shape { first: 3, second: 2, ..Model::Wait.shape() });
    grown
        .lanes_mut()
        .flat_map(|lanes| &mut lanes.0)
        .zip(0..)
        .for_each(|(it, n)| *it = n as f32 / 1e3);
    grown.output_biases()[1..].fill(0.0);
    weights.nets[Model::Wait as usize] = grown;
    assert_eq!(again(&weights).unwrap(), weights);
}

#[test]
fn each_game_has_shipped_weights_that_say_which_it_is() {
    for players in Players::ALL {
        assert_eq!(again(&Weights::shipped(players)).unwrap().players, players);
    }
    assert!(Weights::shipped(Players::Three).nets != Weights::shipped(Four).nets);
}

#[test]
fn every_net_of_version_1_is_kept() {
    let (stored, (weights, note)) =
        (serde_json::from_slice::<Value>(VERSION_1).unwrap(), Weights::read(VERSION_1).unwrap());
    assert!(note.unwrap().contains("its future, gain, outcome models are kept"));
    let mut retired = Tensors::default();
    for (name, part) in ["future", "gain", "outcome"]
        .map(|it| ["inputs", "outputs", "biases"].map(|part| (it, part)))
        .into_iter()
        .flatten()
    {
        let stored = stored["models"][name][part].clone();
        let tensor = match serde_json::from_value::<Vec<Vec<f32>>>(stored.clone()) {
            Ok(rows) => Tensor { shape: vec![rows.len(), rows[0].len()], numbers: rows.concat() },
            Err(_) => serde_json::from_value(stored)
                .map(|numbers: Vec<_>| Tensor { shape: vec![numbers.len()], numbers })
                .unwrap(),
        };
        retired.add(format!("{name}.{part}"), tensor);
    }
    assert_eq!(weights.retired, retired);
    assert_eq!(again(&weights).unwrap(), weights);
}

#[test]
fn every_net_of_version_2_plays_or_is_kept() {
    let bytes = version_2();
    let (stored, (weights, note)) =
        (serde_json::from_slice::<Value>(&bytes).unwrap(), Weights::read(&bytes).unwrap());
    assert!(note.unwrap().contains("its future, judge models are kept"));
    let tensor = |name: &str| Tensor::from(Packed::deserialize(&stored["models"][name]).unwrap());
    let firsts = [STORY_INPUTS, waits::FIRST_FEATURE, STORY_INPUTS, 0, 0, 0];
    for (&model, first) in Model::READERS.iter().zip(firsts) {
        let mut old = Net::zeroed(model.dense().0);
        let numbers = old.lanes_mut().flat_map(|lanes| &mut lanes.0);
        numbers.zip(tensor(model.name()).numbers).for_each(|(weight, stored)| *weight = stored);
        // Each input that it had keeps its meaning, and those that it never had get no weight.
        let inputs = Vec::from_iter((0..model.shape().inputs).map(|it| (it as f32).sin()));
        let answers = [
            old.predict(&inputs[first..][..old.shape.inputs]),
            weights[model].predict(&inputs[..]),
        ];
        let [then, now] = answers.map(|outputs| outputs[..model.shape().links.len()].to_vec());
        assert_eq!(then, now, "{model:?}");
    }
    let mut retired = Tensors::default();
    ["future", "judge"].into_iter().for_each(|name| retired.add(name.into(), tensor(name)));
    assert!(
        weights.retired == retired && weights[Model::Judge] == Weights::shipped(Four)[Model::Judge]
    );
    assert_eq!(json!(weights.age.games), stored["games"]);
    assert!(again(&weights).unwrap() == weights);
}

#[test]
fn other_files_are_refused_with_the_cause() {
    let error = |bytes: &[u8]| Weights::read(bytes).map(drop).unwrap_err().to_string();
    assert!(error(b"[1").contains("line 1"));
    assert!(error(br#"{"format":"oshihiki-weights","version":9,"new":1}"#).contains("version 9"));
    let (weights, whole) = (Weights::shipped(Four), Weights::shipped(Four).to_bytes());
    assert!(error(&whole[..whole.len() - 4]).starts_with("not a weights file"));
    let saying = |version, features| {
        let metadata = json!({"format": FORMAT, "version": version, "features": features, "games": 1, "borrowed_games": 0});
        error(&weights.tensors().to_bytes(&metadata))
    };
    assert!(
        saying(4, FEATURES).contains("version 4")
            && saying(VERSION, 9).contains("features of version 9")
    );
    let spoilt = |spoil: fn(&mut Net)| {
        let mut weights = (*weights).clone();
        spoil(&mut weights.nets[Model::Wait as usize]);
        error(&weights.to_bytes())
    };
    assert!(spoilt(|net| *net = Net::zeroed(Model::Wall.shape())).contains("wait model"));
    assert!(spoilt(|net| net.output_biases()[0] = f32::NAN).contains("wait model"));
}
