//! A score, itemised.

use serde::Serialize;

use super::Claim;
use crate::game::Setup;
use crate::scoring::{Score, Shares};
use crate::tiles::{Players, Points, Tile};

/// The answer of [`score`](super::score). As JSON it has the keys of `oshihiki score --json`.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ScoreSheet {
    /// The position, with the hand short of its winning tile.
    #[serde(skip)]
    pub(crate) setup: Setup,
    /// The score that the other fields spell out.
    #[serde(skip)]
    pub score: Score,
    /// The winning tile.
    pub win: Tile,
    /// Whether it was drawn.
    pub tsumo: bool,
    /// The yaku, and the dora too, so that the han add up.
    pub yaku: Vec<HanLine>,
    /// The han.
    pub han: u8,
    /// Where the fu come from.
    pub fu_items: Vec<FuLine>,
    /// The fu, rounded up.
    pub fu: u8,
    /// How many yakuman the hand is worth.
    pub yakuman: u8,
    /// The limit reached, such as `mangan`.
    pub limit: Option<String>,
    /// As it is announced, without counters.
    pub payment: String,
    /// What each payer hands over, with counters.
    pub payers: Vec<Payer>,
    /// What the winner gains, with counters and sticks.
    pub total: Points,
}

/// A yaku, or a kind of dora.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct HanLine {
    /// Its name.
    pub name: String,
    /// What it is worth.
    pub han: u8,
}

/// One source of fu.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FuLine {
    /// Its name.
    pub name: String,
    /// What it is worth.
    pub fu: u8,
}

/// Those who pay the same amount.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Payer {
    /// `the discarder`, `the dealer`, `each non-dealer`, or among three `the other non-dealer`.
    pub who: &'static str,
    /// What each of them pays.
    pub points: Points,
}

impl ScoreSheet {
    pub(super) fn new(setup: Setup, claim: &Claim, score: Score) -> Self {
        let yaku = score.yaku().map(|(yaku, han)| HanLine { name: yaku.to_string(), han });
        let dora = score.bonuses().map(|(name, han)| HanLine { name: name.into(), han });
        let fu_items = score.fu_items().into_iter();

        let (rules, payment) = (setup.rules, score.payment());
        let [whole, honba] =
            [rules.honba_points, rules.honba_share()].map(|it| it * i32::from(claim.honba));
        let counters = if claim.circumstances.self_draw {
            honba * (rules.players.count() as i32 - 1)
        } else {
            whole
        };
        let others =
            if rules.players == Players::Four { "each non-dealer" } else { "the other non-dealer" };
        let payer = |who, points| Payer { who, points };
        let payers = match payment.shares() {
            Shares::Ron(points) => vec![payer("the discarder", points + whole)],
            Shares::All(each) => vec![payer("each non-dealer", each + honba)],
            Shares::Split { each, dealer } => {
                vec![payer(others, each + honba), payer("the dealer", dealer + honba)]
            }
        };
        Self {
            setup,
            score,
            win: claim.tile,
            tsumo: claim.circumstances.self_draw,
            yaku: yaku.chain(dora).collect(),
            han: score.han(),
            fu_items: fu_items.map(|(item, fu)| FuLine { name: item.to_string(), fu }).collect(),
            fu: score.fu(),
            yakuman: score.yakuman(),
            limit: score.limit().map(|limit| limit.to_string()),
            payment: payment.to_string(),
            payers,
            total: payment.total() + counters + Points::STICK * i32::from(claim.sticks),
        }
    }
}
