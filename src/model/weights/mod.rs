//! The fitted numbers of all the models.

mod file;
mod version_1;

use std::collections::BTreeMap;
use std::ops::Index;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::net::{Link, Net, Shape};
use super::{judge, opponent, placement, tiles, waits};
pub(crate) use file::WeightsError;
#[cfg(feature = "train")]
pub(crate) use file::{Header, Packed};

/// What is predicted. The functions that make each model's features say more.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Model {
    /// Whether an opponent can ron now, and whether they will be ready at an exhaustive draw.
    Tenpai,
    /// Whether such an opponent can ron one kind.
    Wait,
    /// The size of that ron.
    Size,
    /// In some later turn: whether an opponent can ron, draws their win, wins off a third player,
    /// or declares riichi.
    Future,
    /// Whether an unseen copy of a kind is in the wall, and not in a hand.
    Wall,
    /// How often it is discarded, against the average tile.
    Release,
    /// Our final place.
    Placement,
    /// What the rest of the hand is worth after one move. It builds on all the others.
    Judge,
}

impl Model {
    pub(crate) const ALL: [Self; 8] = [
        Self::Tenpai,
        Self::Wait,
        Self::Size,
        Self::Future,
        Self::Wall,
        Self::Release,
        Self::Placement,
        Self::Judge,
    ];
    /// Those that read the table, and whose answers a finished game shows outright.
    #[cfg(feature = "train")]
    pub(crate) const READERS: &[Self] = Self::ALL.split_at(Self::Judge as usize).0;

    pub(crate) fn shape(self) -> Shape {
        use Link::{Amount, Chance, Share};
        let reader = |inputs, links: &'static [Link]| Shape { inputs, first: 1, second: 0, links };
        match self {
            Self::Tenpai => Shape { second: 1, ..reader(opponent::FEATURES, &[Chance; 2]) },
            Self::Wait => reader(waits::FEATURES, &[Chance]),
            Self::Size => reader(
                opponent::FEATURES + opponent::SIZE_FEATURES,
                &[Share; opponent::SIZES.len()],
            ),
            Self::Future => reader(opponent::FEATURES + opponent::FUTURE_FEATURES, &[Chance; 4]),
            Self::Wall => reader(tiles::FEATURES, &[Chance]),
            Self::Release => reader(tiles::FEATURES + 1, &[Amount]),
            Self::Placement => reader(placement::FEATURES, &[Share; 4]),
            Self::Judge => judge::SHAPE,
        }
    }
}

/// A net for each model.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Weights {
    pub(crate) nets: [Net; Model::ALL.len()],
    /// The games of self-play that they have learnt from.
    pub(crate) games: u64,
    pub(crate) retired: Retired,
}

/// The nets of an earlier format that have no job now, by name and as they were stored.
pub(crate) type Retired = BTreeMap<String, serde_json::Value>;

impl Weights {
    /// The weights that come with the program.
    pub(crate) fn shipped() -> Arc<Self> {
        static SHIPPED: LazyLock<Arc<Weights>> = LazyLock::new(|| {
            let weights = Weights::from_json(include_str!("shipped.json"));
            Arc::new(weights.expect("the shipped weights are valid"))
        });
        Arc::clone(&SHIPPED)
    }
}

impl Index<Model> for Weights {
    type Output = Net;

    #[inline]
    fn index(&self, model: Model) -> &Net {
        &self.nets[model as usize]
    }
}
