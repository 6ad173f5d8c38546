//! How a hand ends for one seat, as expected or as it came.

use std::ops::{Add, Mul, Sub};

use crate::model::judge::{Judgement, Loss, OTHERS, Others};
use crate::model::{Judged, Move, Reading};
use crate::shanten::shanten;

/// About the share of our wins that are rons off either of two given players.
const BY_RON: f32 = 0.4;

/// The chance of each ending. A mix of fates is their weighted sum.
#[derive(Debug, Clone, Copy, Default)]
pub(in crate::train) struct Fate {
    pub(in crate::train) win: f32,
    pub(in crate::train) others: [f32; OTHERS],
    /// The chance of an ending that could go either way on these, with us having done so.
    pub(in crate::train) declared: f32,
    pub(in crate::train) got_ready: f32,
}

/// A win or an abort that was let go only for the sake of learning.
#[derive(Clone, Copy)]
pub(super) struct Forgone {
    /// In units.
    pub(super) value: f32,
    pub(super) fate: Fate,
    /// The points of a win.
    pub(super) won: Option<f32>,
}

/// What a move gave up against the best one.
#[derive(Clone, Copy, Default)]
pub(super) struct Stray {
    /// In units.
    pub(super) value: f32,
    /// The chances of winning and of dealing in that the best move had, beyond this one's.
    win: f32,
    deal_in: f32,
}

impl Stray {
    pub(super) fn between(best: &Fate, played: &Fate, value: f32) -> Self {
        let deal_in = |fate: &Fate| -> f32 {
            (0..3).flat_map(|rival| Loss::DealIn.endings(rival)).map(|it| fate.others[it]).sum()
        };
        let win = (best.win - played.win) / (1.0 - played.win).max(0.2);
        Self { value, win, deal_in: deal_in(best) - deal_in(played) }
    }
}

impl Fate {
    /// What would be added to this fate, had `rival` not strayed.
    pub(super) fn without_stray(&self, rival: usize, stray: Stray) -> Self {
        let only = |keeps: &dyn Fn(usize) -> bool| {
            std::array::from_fn(|ending| self.others[ending] * f32::from(keeps(ending)))
        };
        let is_by = |loss: Loss, rival, ending| loss.endings(rival).contains(&ending);
        let they_win = only(&|it| Loss::ALL.into_iter().any(|loss| is_by(loss, rival, it)));
        let others_ron = only(&|it| (1..3).any(|on| is_by(Loss::Bystander, (rival + on) % 3, it)));
        let declared = self.declared / (self.without(Others::NOTEN) + 1e-6);
        let got_ready = self.got_ready / (self.without(Others::TENPAI) + 1e-6);
        let we_ron = Self { win: self.win, ..Self::default() } * BY_RON;
        let toward = |fate: Self, share: f32| match fate.win + fate.others.iter().sum::<f32>() {
            ..1e-3 => Self::default(),
            all => (fate * all.recip() - *self) * share,
        };
        toward(Self::mixed(they_win, declared, got_ready), stray.win)
            + toward(Self::mixed(others_ron, declared, got_ready) + we_ron, stray.deal_in)
    }

    pub(super) fn winning() -> Self {
        Self { win: 1.0, ..Self::default() }
    }

    /// One of the other endings, for a hand that has `declared` riichi or `got_ready`, by a share.
    pub(super) fn ending(ending: usize, declared: f32, got_ready: f32) -> Self {
        Self::mixed(std::array::from_fn(|it| f32::from(it == ending)), declared, got_ready)
    }

    fn mixed(others: [f32; OTHERS], declared: f32, got_ready: f32) -> Self {
        let fate = Self { others, ..Self::default() };
        Self {
            declared: declared * fate.without(Others::NOTEN),
            got_ready: got_ready * fate.without(Others::TENPAI),
            ..fate
        }
    }

    /// The chance of the other endings, but for one.
    pub(in crate::train) fn without(&self, ending: usize) -> f32 {
        self.others.iter().sum::<f32>() - self.others[ending]
    }

    /// Once the move's tile has passed.
    pub(super) fn passed(judgement: &Judgement) -> Self {
        let Judgement { payoff, others, declares, gets_ready, .. } = *judgement;
        Self { win: payoff.win(), ..Self::mixed(others, declares, gets_ready) }
    }

    /// With the risk of that tile.
    pub(super) fn whole(of: &Move, judged: &Judged, reading: &Reading<'_>) -> Self {
        let mut dealt_in = [0.0; OTHERS];
        for (rival, opponent) in reading.opponents.iter().enumerate() {
            let large: f32 = opponent.later_sizes(Loss::DealIn)[Others::LARGE..].iter().sum();
            for (is_large, share) in [(false, 1.0 - large), (true, large)] {
                dealt_in[Loss::DealIn.ending(rival, is_large)] =
                    judged.risk.danger[opponent.signs.seat] * share;
            }
        }
        let (declared, is_ready) = (reading.board.me().in_riichi(), shanten(of.hand) == 0);
        Self::mixed(dealt_in, declared.into(), is_ready.into())
            + Self::passed(&judged.judgement) * (1.0 - judged.risk.chance())
    }
}

impl Add for Fate {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            win: self.win + other.win,
            others: std::array::from_fn(|ending| self.others[ending] + other.others[ending]),
            declared: self.declared + other.declared,
            got_ready: self.got_ready + other.got_ready,
        }
    }
}

impl Mul<f32> for Fate {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self {
            win: self.win * factor,
            others: self.others.map(|chance| chance * factor),
            declared: self.declared * factor,
            got_ready: self.got_ready * factor,
        }
    }
}

impl Sub for Fate {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}
