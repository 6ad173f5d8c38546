//! What a board would be, or score, were something else known or drawn.

use super::{Board, Ending, Rules, win_payments};
use crate::scoring::{self, BasePoints, Circumstances, Score};
use crate::shanten;
use crate::tiles::{Hand, Kind, Seat, Tile};

/// Where a win would leave its winner.
#[derive(Debug, Clone, Copy)]
pub(crate) struct AfterWin {
    /// From 0.
    pub(crate) place: usize,
    pub(crate) ends_game: bool,
}

impl Board {
    /// Whether no hand is to come after this one, repeats and sudden death aside.
    pub(crate) fn is_last_hand(&self) -> bool {
        self.situation().hands_after(self.rules.length) == 0
    }

    /// Were we to win so much off the seat `from`. A stick that is yet to be paid comes back with it.
    pub(crate) fn after_win(&self, from: Seat, base: BasePoints) -> AfterWin {
        let now = self.situation();
        let ending = Ending::Won { by_dealer: self.seat == now.dealer };
        let after = now.settled(win_payments(now, &self.rules, self.seat, from, base), ending);
        AfterWin {
            place: after.places()[self.seat],
            ends_game: after.next_under(ending, &self.rules).is_none(),
        }
    }

    /// The board of `seat`, which has shown `hand` and a tile just `drawn` that completes it or
    /// not. Its count of unseen tiles is still ours, so it serves for judging and not for play.
    pub(crate) fn revealing(&self, seat: Seat, hand: Hand, drawn: Option<Tile>) -> Option<Self> {
        let player = &self.seats[seat];
        if hand.len() + 3 * player.melds.len() != 13 {
            return None;
        }
        let waits = shanten::waits(hand);
        Some(Self {
            seat,
            hand: drawn.map_or(Ok(hand), |tile| hand.try_with_four_reds(tile)).ok()?,
            drawn,
            waits,
            missed_win: player.in_riichi() && player.passed.intersects(waits),
            ..self.clone()
        })
    }

    /// The board that `seat` would have, were it holding `hand`; `None` if we have seen too much of
    /// that. We must not be in the middle of a call.
    pub(super) fn supposing(&self, seat: Seat, hand: Hand) -> Option<Self> {
        let mut board = self.revealing(seat, hand, None)?;
        board.sightings.see_all(hand.tiles()).ok()?;
        self.hand.tiles().for_each(|tile| board.sightings.forget(tile));
        Some(board)
    }

    /// What the hand would score on `tile`, furiten or not.
    pub(crate) fn score_on(&self, tile: Tile, self_draw: bool, ura: &[Tile]) -> Option<Score> {
        let ippatsu = self.me().has_ippatsu();
        let how = Circumstances { self_draw, ippatsu, ..self.circumstances_of(self.seat) };
        let (hand, melds) = (self.hand_before_draw(), self.me().melds());
        scoring::score(hand, melds, tile, &how, self.indicators(), ura).ok()
    }

    /// What it would score by ron, if it may.
    pub(crate) fn score_ron(&self, tile: Tile, ura: &[Tile]) -> Option<Score> {
        self.score_on(tile, false, ura).filter(|_| !self.is_furiten())
    }

    /// Every tile that we have not seen.
    pub(crate) fn unseen_tiles(&self) -> Vec<Tile> {
        let copies = |kind| {
            let red = Tile::red_of(kind).filter(|_| self.unseen_reds().contains(kind));
            red.into_iter().chain(std::iter::repeat(kind.into())).take(self.unseen(kind).into())
        };
        Kind::all().flat_map(copies).collect()
    }

    /// The same position under other rules.
    pub(crate) fn under(&self, rules: Rules) -> Self {
        Self { rules, ..self.clone() }
    }
}

#[cfg(test)]
mod tests {
    use crate::game::testing::dealt;
    use crate::tiles::Seat;
    use crate::tiles::literal::hand;

    #[test]
    fn a_shown_hand_is_furiten_on_what_passed_its_riichi() {
        let mut board = dealt("19m19p19s1234567z", "9p", 1);
        board.they_discard(1, "1z!");
        board.they_discard(2, "1m");
        board.they_discard(3, "4m");
        let can_win = |tiles| board.revealing(Seat::ALL[1], hand(tiles), None).unwrap().can_win();
        assert!(can_win("56m234567p23488s"));
        assert!(!can_win("23m234567p23488s"));
        assert_eq!(board.revealing(Seat::ALL[1], hand("23m"), None), None);
    }
}
