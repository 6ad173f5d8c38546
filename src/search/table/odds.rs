//! The rest of the table, as the search sees it.

use arrayvec::ArrayVec;

use super::{ByStance, ByWin, Payoff, Stance, Wait, Win};
use crate::scoring::BasePoints;
use crate::tiles::{ByKind, Kind, KindSet};

/// What our wins are worth, by size.
#[derive(Debug, Clone)]
pub(crate) struct WinTable(Box<[Prices; Self::SIZES]>);

/// Those of one size.
#[derive(Debug, Clone)]
struct Prices {
    mean: ByWin<Payoff>,
    /// A ron off each opponent.
    rons: ArrayVec<Payoff, 3>,
}

impl WinTable {
    /// Up to a mangan, base points come in steps of this.
    const STEP: i32 = 80;
    const STEPS: usize = (BasePoints::MANGAN.0 / Self::STEP) as usize;
    /// From a haneman to the six yakuman that one hand can hold.
    const LIMITS: [i32; 9] = [3000, 4000, 6000, 8000, 16_000, 24_000, 32_000, 40_000, 48_000];
    pub(crate) const SIZES: usize = Self::STEPS + Self::LIMITS.len();

    /// From the price of a `tsumo`, and those of the `rons` off each opponent.
    pub(crate) fn new(
        tsumo: impl Fn(BasePoints) -> Payoff,
        rons: impl Fn(BasePoints) -> ArrayVec<Payoff, 3>,
    ) -> Self {
        Self(Box::new(std::array::from_fn(|index| {
            let base = Self::size_at(index);
            let rons = rons(base);
            let ron = rons.iter().copied().sum::<Payoff>() * (rons.len() as f32).recip();
            Prices { mean: ByWin { ron, tsumo: tsumo(base) }, rons }
        })))
    }

    #[inline]
    pub(crate) fn get(&self, base: BasePoints, win: Win) -> Payoff {
        self.prices(base).mean[win]
    }

    /// The share of such wins that bring at least `bar` placement points, at their prices.
    pub(super) fn taken(&self, base: BasePoints, win: Win, bar: f32) -> Payoff {
        let each = self.by_payer(base, win);
        let taken = each.iter().copied().filter(|price| price.placement() >= bar);
        taken.sum::<Payoff>() * (each.len() as f32).recip()
    }

    /// The placement points of the worst of those.
    #[inline]
    pub(super) fn worst(&self, base: BasePoints, win: Win, bar: f32) -> Option<f32> {
        let each = self.by_payer(base, win).iter().map(Payoff::placement);
        each.filter(|&price| price >= bar).reduce(f32::min)
    }

    #[inline]
    fn by_payer(&self, base: BasePoints, win: Win) -> &[Payoff] {
        let Prices { mean, rons } = self.prices(base);
        if win == Win::Ron { rons } else { std::slice::from_ref(&mean.tsumo) }
    }

    #[inline]
    fn prices(&self, base: BasePoints) -> &Prices {
        &self.0[Self::index_of(base)]
    }

    /// Among the [`Self::SIZES`] that a win can have.
    #[inline]
    pub(crate) fn index_of(base: BasePoints) -> usize {
        if base <= BasePoints::MANGAN {
            (base.0 / Self::STEP - 1).max(0) as usize
        } else {
            Self::STEPS + Self::LIMITS[1..].iter().take_while(|&&limit| base.0 >= limit).count()
        }
    }

    pub(crate) fn size_at(index: usize) -> BasePoints {
        BasePoints(match index.checked_sub(Self::STEPS) {
            None => (index as i32 + 1) * Self::STEP,
            Some(limit) => Self::LIMITS[limit],
        })
    }
}

/// A charge on some riichi choices, for strategies that shun them.
#[derive(Debug, Clone, Copy)]
pub(crate) struct RiichiPenalty {
    pub(crate) applies: fn(Wait) -> bool,
    /// In placement points; a negative one is a reward.
    pub(crate) amount: f32,
}

/// What a strategy forbids the search, or charges it for.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Restraints {
    pub(crate) never_calls: bool,
    pub(crate) riichi_penalty: Option<RiichiPenalty>,
}

/// How often each unseen tile comes our way.
pub(crate) trait Supply {
    /// The chance of drawing one particular unseen copy.
    fn draw(&self) -> &ByKind<f32>;

    /// The chance that it is discarded in a go-around.
    fn release(&self, kind: Kind, stance: Stance) -> f32;
}

/// Everything that the search knows of the turns to come, and of what they can bring.
#[derive(Clone, Copy)]
pub(crate) struct Odds<'a> {
    pub(crate) supply: &'a dyn Supply,
    /// Whether we have a draw to come, and whether an opponent has a discard.
    pub(crate) will_draw: bool,
    pub(crate) will_see_discard: bool,
    /// The chance in a go-around that the hand ends without our win.
    pub(crate) hazard: ByStance<f32>,
    pub(crate) wins: &'a WinTable,
    /// In placement points: such an ending, and what having declared riichi takes from it.
    pub(crate) no_win: f32,
    pub(crate) riichi_cost: f32,
    /// What a hand that lets a win go is expected to lose by dealing in.
    pub(crate) passing_cost: f32,
    /// The kinds that make a wait furiten.
    pub(crate) furiten: KindSet,
    /// The indicators that a win would turn up: a kan's new one, and in riichi the ura dora too.
    pub(crate) face_down: ByStance<usize>,
    pub(crate) ippatsu: bool,
    pub(crate) restraints: Restraints,
}
