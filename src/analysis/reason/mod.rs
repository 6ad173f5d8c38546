//! Why one candidate beats another: the facts of the tiles, and the figures that they lead to.

mod compare;
mod norths;
mod outside;
mod safety;
mod shape;
mod speed;
#[cfg(test)]
mod tests;
mod value;
mod wins;

pub(super) use compare::{Context, more_risk};
pub use safety::{Cover, Threat};
use serde::Serialize;
pub use shape::{Role, Wait};

use super::Address;
use crate::scoring::Yaku;
pub use crate::shanten::{Block, Shape};
use crate::tiles::{KindSet, Points, Tile, Who};

/// One figure of two moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Pair<T> {
    /// That of the move which the reason speaks for.
    pub this: T,
    /// That of the other.
    pub that: T,
}

/// One thing that speaks for a move, *this*, against another, *that*.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text names its fields")]
pub enum Reason {
    /// How the two tiles stand against `who`, to whom the gap in danger is widest. A pass has none.
    Safety { who: Who, is_dealer: bool, threat: Threat, this: Option<Cover>, that: Cover },
    /// This keeps a `tile` that makes no run, of which `unseen` are left, to throw when somebody is ready.
    SafeTile { tile: Tile, unseen: u8 },
    /// The hand that the riskier move leaves, and whether that is worth the risk. If it is ready, only
    /// tiles that win are `useful`.
    Stake { is_worth_it: bool, shanten: i8, useful: u8, dora: u8 },
    /// This is nearer. That move's tile `breaks` a block, if one can be named.
    Shanten { this: i8, that: i8, breaks: Option<Block> },
    /// This is ready on a wait, and that on another or not at all.
    Waits { this: Wait, that: Option<Wait> },
    /// Only that wait is furiten.
    Furiten,
    /// Only this is ready, with so few `draws` left that the payment for it matters.
    ReadyForDraw { draws: u8 },
    /// The unseen useful tiles at the same shanten, the kinds that only this takes, and the block
    /// that it `keeps` for them.
    UsefulTiles { this: u8, that: u8, more: KindSet, keeps: Option<Block> },
    /// This is further from ready, and has more useful tiles.
    StepBack(Pair<u8>),
    /// At 1-shanten: the unseen tiles that lead to a wait on six or more.
    GoodDraws(Pair<u8>),
    /// The unseen tiles that would give more useful tiles.
    Upgrades(Pair<u8>),
    /// What each move's tile is to the hand. This one's is the less use.
    Spare(Pair<Role>),
    /// This hand is as near to seven pairs as to anything, and keeps a lone `tile` with `unseen`
    /// copies. It lies further out than the one thrown, so the others let it go more readily.
    SevenPairsWait { tile: Tile, unseen: u8 },
    /// That is a call which leaves the `shanten` as it is, whatever is discarded after it.
    NoProgress { shanten: i8 },
    /// The dora, red fives and norths aside that are kept.
    Dora(Pair<u8>),
    /// This sets a north aside, and so draws again at once. The dora after each move, with those that
    /// are aside.
    North(Pair<u8>),
    /// This sets a north aside, which once it passes ends the ippatsu of `who`.
    EndsIppatsu { who: Who, is_dealer: bool },
    /// This sets a north aside, and is then still ready for the riichi which that declares now.
    RiichiLater,
    /// Only this has the dora `tile` among its useful tiles.
    TakesDora { tile: Tile },
    /// The shanten to a `yaku`; `None` where that move gives it up.
    Yaku { yaku: Yaku, this: i8, that: Option<i8> },
    /// Only this has melded a triplet that is a `yaku`, and so may call anything after.
    MeldsYaku { yaku: Yaku },
    /// That leaves an open hand whose shortest ways have no yakuhai, all simples, flush, sanshoku,
    /// ittsu, chanta or all triplets; or if it is ready, no yaku at all.
    NoYaku,
    /// Only this leaves the hand closed.
    Closed,
    /// This is riichi on a `wait`, and that is dama. Each move's [`wins`](super::Candidate::wins) have
    /// the payments.
    Riichi { wait: Wait },
    /// The other way round, with the tiles that would widen the wait.
    Dama { wait: Wait, upgrades: u8 },
    /// Both are ready, and this one's `wins` pay more.
    Pays,
    /// In the last hand, this one's `wins` reach a better place than we hold, and no worse than that one's do.
    Reaches,
    /// This can ron quietly on these `kinds`, which are genbutsu to the riichi of `who`.
    SafeWait { who: Who, is_dealer: bool, kinds: KindSet },
    /// Only that is a riichi, and `who` is a threat that it could no longer fold to.
    CanFold { who: Who, is_dealer: bool, threat: Threat },
    /// `who` is in riichi. It is the setting of both moves, and speaks for neither.
    InRiichi { who: Who, is_dealer: bool },
    /// This is a kan.
    Kan,
    /// That is a kan, whose new dora may serve the others.
    NoKan,
    /// This aborts the hand, which that would leave at this `shanten`.
    Redeal { shanten: i8 },
    /// Our `place` from 1, our distance from the places above and below, and the hands to come.
    Standing { place: u8, behind: Option<Points>, ahead: Option<Points>, hands_after: u8 },
    /// The chance of dealing in.
    Danger(Pair<f32>),
    /// The mean cost of a deal-in, where the chances are alike.
    Loss(Pair<f32>),
    /// The chance of winning.
    Win(Pair<f32>),
    /// The mean value of a win.
    MeanWin(Pair<f32>),
    /// The chance of reaching tenpai, where neither is likely to win.
    Tenpai(Pair<f32>),
    /// This is to win.
    TakesWin,
    /// No named fact accounts for the lead, which is the player's judgement.
    Judgement,
    /// The two are all but level.
    Level,
    /// A rule of the player put this first, not its figures.
    RuleOfThumb,
    /// The player does not weigh that move at all.
    NotWeighed,
    /// That is the same choice as `at` another moment of the hand, and is judged there.
    Repeated { at: Address },
}

/// What sets the better of two moves apart.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// What speaks for the better one, weightiest first. There is at least one.
    pub gains: Vec<Reason>,
    /// What speaks for the other, in the same order.
    pub drawbacks: Vec<Reason>,
}

impl Reason {
    /// Whether this can be checked on the table, and is no estimate.
    pub fn is_fact(self) -> bool {
        use Reason::*;
        !self.is_figure() && !matches!(self, Judgement | Level | RuleOfThumb | NotWeighed)
    }

    pub(crate) fn is_figure(self) -> bool {
        use Reason::*;
        matches!(self, Danger(_) | Loss(_) | Win(_) | MeanWin(_) | Tenpai(_))
    }
}

impl Comparison {
    pub(super) fn only(reason: Reason) -> Self {
        Self { gains: vec![reason], drawbacks: Vec::new() }
    }
}

impl<T> Pair<T> {
    fn map<U>(self, figure: impl Fn(T) -> U) -> Pair<U> {
        Pair { this: figure(self.this), that: figure(self.that) }
    }

    /// A figure, if both have it.
    fn both<U>(self, figure: impl Fn(T) -> Option<U>) -> Option<Pair<U>> {
        Some(Pair { this: figure(self.this)?, that: figure(self.that)? })
    }
}

impl<T: Copy + Into<f32>> Pair<T> {
    fn lead(self) -> f32 {
        self.this.into() - self.that.into()
    }
}
