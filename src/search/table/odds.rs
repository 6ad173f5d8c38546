//! The rest of the table, as the search sees it.

use arrayvec::ArrayVec;

use super::{Payoff, Wait};
use crate::scoring::BasePoints;
use crate::tiles::{ByKind, KindSet};

/// One turn: the opponents play, then we draw and discard. The last has no draw.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct TurnOdds {
    /// How much of a full round of three discards the opponents play.
    pub(crate) share: f32,
    /// The chance that the first riichi comes in it.
    pub(crate) threat: f32,
    /// For us silent, and in riichi.
    pub(crate) stances: [Stance; 2],
}

/// What the opponents do in one turn.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Stance {
    /// The chance that they end the hand among themselves.
    pub(crate) ends: f32,
    /// What that is worth to us.
    pub(crate) ended: Payoff,
    /// What multiplies [`Climate::danger`] for our discard.
    pub(crate) menace: f32,
}

/// How the table plays while it stays as it is, or once someone has declared riichi.
#[derive(Debug, Clone, Default)]
pub(crate) struct Climate {
    pub(crate) turns: Vec<TurnOdds>,
    /// The chance that a discard deals in, and what that is worth.
    pub(crate) danger: ByKind<f32>,
    pub(crate) loss: ByKind<Payoff>,
    /// The mean loss over the unseen tiles, for us silent and in riichi.
    pub(crate) mean_loss: [Payoff; 2],
    /// The mean danger of the safest, the middle and the worst third of the unseen tiles.
    pub(crate) thirds: [f32; 3],
    /// The exhaustive draw when we are not ready, ready, and in riichi.
    pub(crate) drawn: [Payoff; 3],
}

/// What our wins are worth, by size.
#[derive(Debug, Clone)]
pub(crate) struct WinTable(Box<[[Payoff; 2]; Self::SIZES]>);

impl WinTable {
    /// Base points come in steps of this.
    const STEP: i32 = 40;
    const SIZES: usize = 54;
    const LIMITS: [i32; 4] = [3000, 4000, 6000, 8000];

    /// `worth` takes a size and whether the win is a self-draw.
    pub(crate) fn new(worth: impl Fn(BasePoints, bool) -> Payoff) -> Self {
        Self(Box::new(std::array::from_fn(|index| {
            let steps = index as i32 + 1;
            let base =
                index.checked_sub(50).map_or(steps * Self::STEP, |limit| Self::LIMITS[limit]);
            [false, true].map(|self_draw| worth(BasePoints(base), self_draw))
        })))
    }

    #[inline]
    pub(crate) fn get(&self, base: BasePoints, self_draw: bool) -> Payoff {
        let index = match base.0 {
            ..=2000 => (base.0 / Self::STEP - 1).max(0) as usize,
            base => 50 + Self::LIMITS[1..].iter().filter(|&&limit| base >= limit).count(),
        };
        self.0[index][usize::from(self_draw)]
    }
}

/// A charge on some riichi choices, for strategies that shun them.
#[derive(Debug, Clone, Copy)]
pub(crate) struct RiichiPenalty {
    pub(crate) applies: fn(Wait) -> bool,
    /// In placement points; a negative one is a reward.
    pub(crate) amount: f32,
}

/// Everything that the search knows of the opponents and the stakes.
#[derive(Debug, Clone)]
pub(crate) struct Odds {
    /// As things are, then after a first riichi if there is none yet.
    pub(crate) climates: ArrayVec<Climate, 2>,
    /// The chance of drawing one particular unseen copy.
    pub(crate) draw: ByKind<f32>,
    /// The chance that it is discarded in a round, with us silent and in riichi.
    pub(crate) release: [ByKind<f32>; 2],
    pub(crate) wins: WinTable,
    /// The kinds that make a wait furiten.
    pub(crate) furiten: KindSet,
    /// Indicators that a kan is about to turn up.
    pub(crate) new_indicators: usize,
    pub(crate) riichi_penalty: Option<RiichiPenalty>,
}

impl Odds {
    /// Our draws to come.
    pub(crate) fn draws(&self) -> usize {
        self.climates[0].turns.len() - 1
    }
}
