//! What each winning tile of a ready hand pays.

use serde::Serialize;

use crate::game::{Board, Ending, placements, win_payments};
use crate::scoring::{self, BasePoints, Circumstances, Exposed, Yaku};
use crate::search::SearchRoot;
use crate::tiles::{Hand, Kind, Seat, Tile, Wind};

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
    pub(super) fn on(&self, kind: Kind) -> Option<WinningTile> {
        let complete = self.hand.try_with(kind.into()).ok()?;
        let dora = self.root.dora_han(&complete, &self.exposed);
        let [ron, tsumo] = [false, true].map(|self_draw| {
            let value = scoring::value(
                complete,
                &self.exposed,
                kind,
                &Circumstances { self_draw, ..self.how },
            );
            value.filter(|value| value.has_yaku() && (self_draw || !self.is_furiten))
        });
        let yaku = ron.or(tsumo).map(|value| value.yaku.iter().collect()).unwrap_or_default();
        let [ron, tsumo] = [ron, tsumo].map(|value| value.map(|value| value.base_points(dora)));
        let paid = |base: BasePoints, self_draw| {
            base.payment(self.how.seat_wind == Wind::East, self_draw).total().0
        };
        let places = self.standing.into_iter().flat_map(|board| {
            let base = move |from| if from == board.seat() { tsumo } else { ron };
            Seat::ALL
                .into_iter()
                .filter_map(move |from| Some(place_after(board, from, base(from)?)))
        });
        Some(WinningTile {
            tile: kind.into(),
            live: self.root.unseen[kind],
            ron: ron.map(|base| paid(base, false)),
            tsumo: tsumo.map(|base| paid(base, true)),
            yaku,
            place: places.clone().max(),
            best_place: places.min(),
        })
    }
}

/// A stick that is yet to be paid comes back with the win.
fn place_after(board: &Board, from: Seat, base: BasePoints) -> usize {
    let (ours, now) = (board.seat(), board.situation());
    let deltas = win_payments(now, board.rules(), ours, from, base);
    placements(now.settled(deltas, Ending::Won { by_dealer: ours == now.dealer }).scores)[ours] + 1
}
