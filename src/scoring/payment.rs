//! From han and fu to points.

use std::fmt;

use crate::tiles::{Players, Points};

/// The amount that all payments for a win are multiples of, before rounding.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct BasePoints(pub(crate) i32);

/// A cap on a hand's value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Limit {
    /// Five han, or fewer with enough fu.
    Mangan,
    /// Six or seven han.
    Haneman,
    /// Eight to ten han.
    Baiman,
    /// Eleven or twelve han.
    Sanbaiman,
    /// One or more yakuman, or thirteen han.
    Yakuman,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["mangan", "haneman", "baiman", "sanbaiman", "yakuman"][*self as usize])
    }
}

/// Who pays what for a win.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Payment {
    /// The discarder pays this.
    Ron(Points),
    /// The dealer drew the tile, and each of the others pays this.
    DealerTsumo(Points),
    /// A non-dealer drew the tile.
    Tsumo {
        /// What each other non-dealer pays.
        each: Points,
        /// What the dealer pays.
        dealer: Points,
    },
    /// In a game of three, the dealer drew the tile, and each of the other two pays this.
    DealerTsumoOfThree(Points),
    /// In a game of three, a non-dealer drew the tile. The empty seat's share is lost.
    TsumoOfThree {
        /// What the other non-dealer pays.
        other: Points,
        /// What the dealer pays.
        dealer: Points,
    },
}

/// What one payer gives, in a game of either size.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shares {
    Ron(Points),
    All(Points),
    Split { each: Points, dealer: Points },
}

impl Payment {
    /// What the winner receives.
    #[inline]
    pub fn total(self) -> Points {
        match self {
            Self::Ron(points) => points,
            Self::DealerTsumo(each) => each * 3,
            Self::Tsumo { each, dealer } => each * 2 + dealer,
            Self::DealerTsumoOfThree(each) => each * 2,
            Self::TsumoOfThree { other, dealer } => other + dealer,
        }
    }

    /// The same shares, as they are announced whoever is at the table.
    pub(crate) fn shares(self) -> Shares {
        match self {
            Self::Ron(points) => Shares::Ron(points),
            Self::DealerTsumo(each) | Self::DealerTsumoOfThree(each) => Shares::All(each),
            Self::Tsumo { each, dealer } | Self::TsumoOfThree { other: each, dealer } => {
                Shares::Split { each, dealer }
            }
        }
    }
}

/// As it is announced: `3900`, `2000 all` or `1000/2000`.
impl fmt::Display for Payment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.shares() {
            Shares::Ron(points) => points.to_string(),
            Shares::All(each) => format!("{each} all"),
            Shares::Split { each, dealer } => format!("{each}/{dealer}"),
        })
    }
}

impl BasePoints {
    pub(crate) const MANGAN: Self = Self(2000);

    #[inline]
    pub(crate) const fn of(han: u8, fu: u8) -> Self {
        Self(match han {
            0..=4 if (fu as i32) << (2 + han) < 2000 => (fu as i32) << (2 + han),
            0..=5 => 2000,
            6 | 7 => 3000,
            8..=10 => 4000,
            11 | 12 => 6000,
            _ => 8000,
        })
    }

    pub(crate) fn of_yakuman(count: u8) -> Self {
        Self(8000 * i32::from(count))
    }

    pub(crate) fn limit(self) -> Option<Limit> {
        match self.0 {
            ..2000 => None,
            2000 => Some(Limit::Mangan),
            3000 => Some(Limit::Haneman),
            4000 => Some(Limit::Baiman),
            6000 => Some(Limit::Sanbaiman),
            _ => Some(Limit::Yakuman),
        }
    }

    /// One player's share, rounded up to a hundred.
    const fn times(self, factor: i32) -> i32 {
        (self.0 * factor + 99) / 100 * 100
    }

    /// What the others pay together for a self-draw.
    pub(crate) const fn self_draw_total(self, by_dealer: bool, players: Players) -> i32 {
        self.times(2) + (players.count() as i32 - 2) * self.times(if by_dealer { 2 } else { 1 })
    }

    #[inline]
    pub(crate) fn payment(self, by_dealer: bool, self_draw: bool, players: Players) -> Payment {
        let times = |factor| Points(self.times(factor));
        match (self_draw, by_dealer, players) {
            (false, false, _) => Payment::Ron(times(4)),
            (false, true, _) => Payment::Ron(times(6)),
            (true, false, Players::Four) => Payment::Tsumo { each: times(1), dealer: times(2) },
            (true, true, Players::Four) => Payment::DealerTsumo(times(2)),
            (true, false, Players::Three) => {
                Payment::TsumoOfThree { other: times(1), dealer: times(2) }
            }
            (true, true, Players::Three) => Payment::DealerTsumoOfThree(times(2)),
        }
    }
}
