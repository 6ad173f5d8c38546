//! The points on which hosts' rules differ.

use super::GameStart;
use crate::tiles::Points;

/// How long a game lasts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Length {
    /// A single hand.
    OneHand,
    /// The east round (tonpuusen).
    East,
    /// The east and south rounds (hanchan).
    #[default]
    EastSouth,
}

/// A set of rules. Start from a preset; the default is Tenhou's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    /// How long the game lasts.
    pub length: Length,
    /// Whether one five in each suit is red.
    pub red_fives: bool,
    /// Whether all simples counts in an open hand.
    pub open_tanyao: bool,
    /// Whether the four special yakuman forms count double.
    pub double_yakuman: bool,
    /// Whether three wins on one tile abort the hand, instead of all being paid.
    pub triple_ron_aborts: bool,
    /// Whether thirteen orphans may rob a closed kan.
    pub orphans_rob_closed_kan: bool,
    /// Whether a liable player answers for the whole hand, not just the yakuman that they fed.
    pub liable_for_whole_hand: bool,
    /// Whether a hand that waits only on a kind it holds four of is tenpai at an exhaustive draw.
    pub fifth_copy_is_tenpai: bool,
    /// Whether a dealer who shares the lead plays on, even though the tie would go their way.
    pub tied_dealer_plays_on: bool,
}

impl Rules {
    pub(crate) const STARTING_SCORE: Points = Points(25_000);
    /// Someone must hold this much for the game to end on time.
    pub(crate) const TARGET_SCORE: Points = Points(30_000);

    /// Tenhou's four-player ranked rules.
    pub const TENHOU: Self = Self {
        length: Length::EastSouth,
        red_fives: true,
        open_tanyao: true,
        double_yakuman: false,
        triple_ron_aborts: true,
        orphans_rob_closed_kan: false,
        liable_for_whole_hand: true,
        fifth_copy_is_tenpai: false,
        tied_dealer_plays_on: false,
    };

    /// The rules of gimite's mjai server. Moves that only it allows are not offered.
    pub const GIMITE: Self =
        Self { fifth_copy_is_tenpai: true, tied_dealer_plays_on: true, ..Self::TENHOU };

    /// Mahjong Soul's four-player ranked rules.
    pub const MAHJONG_SOUL: Self = Self {
        double_yakuman: true,
        triple_ron_aborts: false,
        orphans_rob_closed_kan: true,
        liable_for_whole_hand: false,
        ..Self::TENHOU
    };

    /// The same rules for a game of another length.
    pub const fn with_length(self, length: Length) -> Self {
        Self { length, ..self }
    }

    /// These rules, with whatever the start of a game tells of its own.
    pub(crate) fn told(self, start: &GameStart) -> Self {
        Self {
            length: start.length.unwrap_or(self.length),
            red_fives: start.red_fives.unwrap_or(self.red_fives),
            open_tanyao: start.open_tanyao.unwrap_or(self.open_tanyao),
            ..self
        }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::TENHOU
    }
}
