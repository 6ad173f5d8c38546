//! Argument types that several commands take.

use std::time::Duration;

use crate::game::{Length, Rules};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum GameLength {
    One,
    East,
    #[default]
    Half,
}

impl From<GameLength> for Length {
    fn from(length: GameLength) -> Self {
        match length {
            GameLength::One => Self::OneHand,
            GameLength::East => Self::East,
            GameLength::Half => Self::EastSouth,
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Preset {
    #[default]
    Tenhou,
    Gimite,
    #[value(alias = "majsoul")]
    MahjongSoul,
}

impl From<Preset> for Rules {
    fn from(preset: Preset) -> Self {
        match preset {
            Preset::Tenhou => Self::TENHOU,
            Preset::Gimite => Self::GIMITE,
            Preset::MahjongSoul => Self::MAHJONG_SOUL,
        }
    }
}

/// Parses a time limit.
pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds, from 0.001 to 86400")
}
