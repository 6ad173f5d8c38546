//! The fitted numbers of all the models, and their file.

pub(crate) mod json;
pub(crate) mod tensors;
#[cfg(test)]
mod tests;

use std::ops::Index;
use std::sync::{Arc, LazyLock, OnceLock};

use serde::{Deserialize, Serialize};

use super::net::{Link, Net, Shape};
use super::river::STORY_INPUTS;
use super::{judge, opponent, placement, tiles, waits};
use crate::tiles::Players;
use tensors::Tensors;

const FORMAT: &str = "oshihiki-weights";
const VERSION: u32 = 3;
/// What each model's inputs and outputs mean. A change to them needs a new number, and a migration.
pub(crate) const FEATURES: u32 = 1;
/// What the names of retired tensors start with.
const RETIRED: &str = "retired.";

/// Gives the file of shipped three-player weights, which the static site keeps out of its program.
static SANMA_SOURCE: OnceLock<fn() -> Vec<u8>> = OnceLock::new();

/// What is predicted. The functions that make each model's features say more.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Model {
    /// Whether an opponent can ron now, and whether they will be ready at an exhaustive draw.
    Tenpai,
    /// Whether such an opponent can ron one kind.
    Wait,
    /// The size of that ron.
    Size,
    /// Whether an unseen copy of a kind is in the wall, and not in a hand.
    Wall,
    /// How often it is discarded, against the average tile.
    Release,
    /// Our final place.
    Placement,
    /// How the hand ends after one move. It builds on all the others.
    Judge,
}

impl Model {
    pub(crate) const ALL: [Self; 7] = [
        Self::Tenpai,
        Self::Wait,
        Self::Size,
        Self::Wall,
        Self::Release,
        Self::Placement,
        Self::Judge,
    ];
    /// Those that read the table, and whose answers a finished game shows outright.
    #[cfg(feature = "train")]
    pub(crate) const READERS: &[Self] = Self::ALL.split_at(Self::Judge as usize).0;

    pub(crate) fn name(self) -> &'static str {
        ["tenpai", "wait", "size", "wall", "release", "placement", "judge"][self as usize]
    }

    /// A reader's shape without the sparse inputs that tell a river's order, which version 2 lacked;
    /// and the place of its first input among all.
    pub(crate) fn dense(self) -> (Shape, usize) {
        let (inputs, first) = match self {
            Self::Tenpai => (27, STORY_INPUTS),
            Self::Wait => (51, waits::FIRST_FEATURE),
            Self::Size => (30, STORY_INPUTS),
            Self::Wall => (23, 0),
            Self::Release => (24, 0),
            Self::Placement | Self::Judge => (self.shape().inputs, 0),
        };
        (Shape { inputs, ..self.shape() }, first)
    }

    /// That of a new net. One from a file may have other numbers of units.
    pub(crate) fn shape(self) -> Shape {
        use Link::{Amount, Chance, Plain, Share};
        let reader = |inputs, links: &'static [Link]| Shape { inputs, first: 1, second: 0, links };
        let of_opponent = STORY_INPUTS + opponent::FEATURES;
        match self {
            Self::Tenpai => Shape { second: 1, ..reader(of_opponent, &[Chance; 2]) },
            Self::Wait => reader(waits::INPUTS, &[Chance]),
            Self::Size => {
                reader(of_opponent + opponent::SIZE_FEATURES, &[Share; opponent::SIZES.len()])
            }
            Self::Wall => reader(tiles::WALL_INPUTS, &[Chance]),
            Self::Release => reader(tiles::RELEASE_INPUTS, &[Amount]),
            Self::Placement => reader(placement::FEATURES, &[Share; 4]),
            Self::Judge => {
                let links = &[Plain; judge::judgement::output::COUNT];
                Shape { inputs: judge::INPUTS, first: 4, second: 2, links }
            }
        }
    }
}

/// A net for each model.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Weights {
    pub(crate) nets: [Net; Model::ALL.len()],
    /// The game that they have learnt.
    pub(crate) players: Players,
    pub(crate) age: Age,
    /// The nets of an earlier format that have no job now, as they were stored.
    pub(crate) retired: Tensors,
}

/// The games of self-play that weights have learnt from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Age {
    pub(crate) games: u64,
    /// Those of the shipped judge, where it has taken the place of an earlier format's; or some for
    /// the other game, where they began as its weights.
    pub(crate) borrowed_games: u64,
}

/// What a file of weights, or a checkpoint, says that it is.
#[derive(Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) format: String,
    pub(crate) version: u32,
}

#[derive(Serialize, Deserialize)]
struct Metadata {
    #[serde(flatten)]
    header: Header,
    features: u32,
    #[serde(default)]
    players: Players,
    #[serde(flatten)]
    age: Age,
}

/// Why bytes are not a set of weights.
#[derive(Debug, thiserror::Error)]
pub(crate) enum WeightsError {
    #[error("not a weights file: {0}")]
    Syntax(#[from] serde_json::Error),
    #[error("not a weights file: {0}")]
    Tensors(#[from] tensors::TensorsError),
    #[error("not a weights file: its format is {0:?}")]
    Format(String),
    #[error("the weights have format version {0}, and this release reads 1 to {VERSION}")]
    Version(u32),
    #[error("the weights are for features of version {0}, and this release has {FEATURES}")]
    Features(u32),
    #[error("the {} model is missing, or does not have the right number of finite weights", .0.name())]
    Shape(Model),
}

impl Weights {
    /// The weights that come with the program. Each set is read when it is first needed.
    pub(crate) fn shipped(players: Players) -> Arc<Self> {
        fn read(bytes: &[u8]) -> Arc<Weights> {
            Arc::new(Weights::read(bytes).expect("the shipped weights are valid").0)
        }
        static SHIPPED: [LazyLock<Arc<Weights>>; 2] = [
            LazyLock::new(|| read(include_bytes!("shipped.safetensors"))),
            LazyLock::new(|| match SANMA_SOURCE.get() {
                Some(source) => read(&source()),
                None if cfg!(all(feature = "site", target_family = "wasm")) => {
                    unreachable!("the site gives a source before it asks anything")
                }
                None => read(include_bytes!("shipped-sanma.safetensors")),
            }),
        ];
        Arc::clone(&SHIPPED[players as usize])
    }

    /// Has the shipped three-player weights read from `source`, if they are ever needed.
    #[cfg(feature = "site")]
    pub(crate) fn ship_sanma_from(source: fn() -> Vec<u8>) {
        SANMA_SOURCE.get_or_init(|| source);
    }

    /// Reads a file of any version. With an earlier one comes a note on which of its nets play.
    pub(crate) fn read(bytes: &[u8]) -> Result<(Self, Option<String>), WeightsError> {
        if !Tensors::are_in(bytes) {
            let weights = json::read(&json::text(bytes)?)?;
            let note = weights.note_on_retired();
            return Ok((weights, Some(note)));
        }
        let (tensors, metadata) = Tensors::read(bytes)?;
        match serde_json::from_str(&metadata)? {
            Header { format, .. } if format != FORMAT => return Err(WeightsError::Format(format)),
            Header { version: VERSION, .. } => {}
            Header { version, .. } => return Err(WeightsError::Version(version)),
        }
        match serde_json::from_str(&metadata)? {
            Metadata { features: FEATURES, players, age, .. } => {
                Ok((Self::of(&tensors, players, age)?, None))
            }
            Metadata { features, .. } => Err(WeightsError::Features(features)),
        }
    }

    pub(crate) fn note_on_retired(&self) -> String {
        let plays = Model::ALL.into_iter().filter(|&model| model != Model::Judge).map(Model::name);
        let mut retired =
            Vec::from_iter(self.retired.names().filter_map(|it| it.split('.').next()));
        retired.dedup();
        format!(
            "it is of an earlier format: its {} models play, with the shipped judge; its {} models are kept, but do not play",
            Vec::from_iter(plays).join(", "),
            retired.join(", "),
        )
    }

    pub(crate) fn of(tensors: &Tensors, players: Players, age: Age) -> Result<Self, WeightsError> {
        let nets =
            each_net(|model| tensors.net(model.name(), model.shape()).filter(Net::is_sound))?;
        Ok(Self { nets, players, age, retired: tensors.under(RETIRED) })
    }

    #[cfg(feature = "train")]
    pub(crate) fn tensors(&self) -> Tensors {
        let mut tensors = Tensors::default();
        Model::ALL.into_iter().for_each(|model| tensors.add_net(model.name(), &self[model]));
        tensors.add_under(RETIRED, self.retired.clone());
        tensors
    }

    #[cfg(feature = "train")]
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let header = Header { format: FORMAT.into(), version: VERSION };
        self.tensors().to_bytes(&Metadata {
            header,
            features: FEATURES,
            players: self.players,
            age: self.age,
        })
    }
}

#[cfg(feature = "train")]
impl Age {
    /// What sets the rate at which training goes on.
    pub(crate) fn in_all(self) -> u64 {
        self.games + self.borrowed_games
    }
}

fn each_net(
    mut read: impl FnMut(Model) -> Option<Net>,
) -> Result<[Net; Model::ALL.len()], WeightsError> {
    let read = |model| read(model).ok_or(WeightsError::Shape(model));
    let nets: Vec<_> = Model::ALL.into_iter().map(read).collect::<Result<_, _>>()?;
    Ok(nets.try_into().expect("there is a net for each model"))
}

impl Index<Model> for Weights {
    type Output = Net;

    #[inline]
    fn index(&self, model: Model) -> &Net {
        &self.nets[model as usize]
    }
}
