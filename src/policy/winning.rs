//! What each winning tile of a ready hand pays.

use serde::Serialize;

use crate::game::Board;
use crate::scoring::{self, BasePoints, Circumstances, Exposed, Valuation, Yaku};
use crate::search::SearchRoot;
use crate::tiles::{Hand, Kind, Tile, Wind};

/// One kind that completes a ready hand. Its points are before ura dora, sticks and counters, and
/// without the han of ippatsu or the last tile.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WinningTile {
    /// The plain tile of that kind.
    pub tile: Tile,
    /// Its unseen copies.
    pub live: u8,
    /// What a ron pays, unless the hand is furiten or would have no yaku.
    pub ron: Option<i32>,
    /// What a self-draw pays in all, unless the hand would have no yaku.
    pub tsumo: Option<i32>,
    /// Those of the ron, or of the self-draw if there is no ron.
    #[cfg_attr(test, ts(type = "string[]"))]
    pub yaku: Vec<Yaku>,
    /// Where the scores are known: the place, from 1, that it leaves us in at the least.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub place: Option<usize>,
    /// The same at best, by a self-draw or off the right player.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub best_place: Option<usize>,
    /// In the last hand: whether some win on it would not end the game.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub plays_on: bool,
}

impl WinningTile {
    pub(crate) fn can_win(&self) -> bool {
        self.ron.or(self.tsumo).is_some()
    }
}

/// A ready hand, just after the move that leaves it.
pub(super) struct ReadyHand<'a> {
    pub(super) root: &'a SearchRoot,
    pub(super) hand: Hand,
    pub(super) exposed: Exposed,
    pub(super) how: Circumstances,
    pub(super) is_furiten: bool,
    /// Only where the scores are known.
    pub(super) standing: Option<&'a Board>,
}

impl ReadyHand<'_> {
    /// That of a win on `kind`, furiten or not, if it has a yaku.
    pub(super) fn value(&self, kind: Kind, self_draw: bool) -> Option<Valuation> {
        let (complete, how) =
            (self.hand.try_with(kind.into()).ok()?, Circumstances { self_draw, ..self.how });
        scoring::value(complete, &self.exposed, kind, &how).filter(Valuation::has_yaku)
    }

    /// By ron if the hand is closed, and at all if it is open.
    pub(super) fn has_yaku(&self, kind: Kind) -> bool {
        self.value(kind, self.exposed.is_open).is_some()
    }

    pub(super) fn on(&self, kind: Kind) -> Option<WinningTile> {
        let dora = self.root.dora_han(&self.hand.try_with(kind.into()).ok()?, &self.exposed);
        let (ron, tsumo) =
            (self.value(kind, false).filter(|_| !self.is_furiten), self.value(kind, true));
        let yaku = ron.or(tsumo).map(|value| value.yaku.iter().collect()).unwrap_or_default();
        let [ron, tsumo] = [ron, tsumo].map(|value| value.map(|value| value.base_points(dora)));
        let paid = |base: BasePoints, self_draw| {
            base.payment(self.how.seat_wind == Wind::East, self_draw, self.how.players).total().0
        };
        let outcomes = self.standing.into_iter().flat_map(|board| {
            let base = move |from| if from == board.seat() { tsumo } else { ron };
            board.players().seats().filter_map(move |from| Some(board.after_win(from, base(from)?)))
        });
        let places = outcomes.clone().map(|after| after.place + 1);
        Some(WinningTile {
            tile: kind.into(),
            live: self.root.unseen[kind],
            ron: ron.map(|base| paid(base, false)),
            tsumo: tsumo.map(|base| paid(base, true)),
            yaku,
            place: places.clone().max(),
            best_place: places.min(),
            plays_on: self.standing.is_some_and(Board::is_last_hand)
                && outcomes.clone().any(|after| !after.ends_game),
        })
    }
}
