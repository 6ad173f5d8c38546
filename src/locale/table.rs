//! The table, and the moves made at it.

use super::{Language, key, say};
use crate::analysis::Candidate;
use crate::game::Action;
#[cfg(feature = "cli")]
use crate::game::Setup;
#[cfg(feature = "page")]
use crate::game::{DrawnHand, Round, Situation, Win};
#[cfg(feature = "page")]
use crate::text::Safe;
#[cfg(feature = "page")]
use crate::tiles::{BySeat, Seat, Wind};
use crate::tiles::{Meld, Tile, Who, compact};

impl Language {
    #[cfg(feature = "page")]
    pub(crate) fn wind(self, wind: Wind) -> String {
        say!(self, key("wind", wind))
    }

    pub(crate) fn who(self, who: Who) -> String {
        say!(self, format!("who-{who}"))
    }

    /// From 1.
    pub(crate) fn place(self, place: impl Into<usize>) -> String {
        say!(self, format!("place-{}", place.into()))
    }

    #[cfg(feature = "page")]
    pub(crate) fn round(self, round: Round) -> String {
        say!(self, "round", wind = self.wind(round.wind()), number = round.number())
    }

    /// Such as `East 2, 1 counter`.
    #[cfg(feature = "page")]
    pub(crate) fn hand_title(self, situation: &Situation) -> String {
        match (self.round(situation.round), situation.counters) {
            (round, 0) => round,
            (round, honba) => say!(self, "round-with-honba", round = round, honba = honba),
        }
    }

    /// The names made safe to show, each with its seat if another player has it too.
    #[cfg(feature = "page")]
    pub(crate) fn names(self, names: &BySeat<String>) -> BySeat<String> {
        BySeat::from_fn(|seat| match Safe(&names[seat]).to_string() {
            name if seat.others().iter().any(|&other| names[other] == names[seat]) => {
                say!(self, "seat-name", name = name, seat = seat.index())
            }
            name => name,
        })
    }

    /// Such as `tenpai` or `2-shanten`.
    pub(crate) fn shanten(self, shanten: i8) -> String {
        match shanten {
            ..0 => say!(self, "shanten-complete"),
            0 => say!(self, "shanten-tenpai"),
            count => say!(self, "shanten", count = count),
        }
    }

    pub(crate) fn meld(self, meld: &Meld) -> String {
        let mut tiles = meld.tiles().to_vec();
        tiles.sort_unstable();
        say!(self, key("meld", meld.kind()), tiles = compact(tiles))
    }

    /// Concealed tiles, and then each of `melds`.
    #[cfg(feature = "cli")]
    pub(crate) fn holding(self, hand: impl ToString, melds: &[Meld]) -> String {
        self.commas(&Vec::from_iter(
            [hand.to_string()].into_iter().chain(melds.iter().map(|it| self.meld(it))),
        ))
    }

    /// The winds and the dora.
    #[cfg(feature = "cli")]
    pub(crate) fn setting(self, setup: &Setup) -> String {
        let dora = self.dora(&setup.indicators);
        let message = if setup.seat_wind == Wind::East { "setting-dealer" } else { "setting" };
        say!(
            self,
            message,
            round = self.wind(setup.round_wind),
            seat = self.wind(setup.seat_wind),
            dora = dora
        )
    }

    #[cfg(feature = "cli")]
    pub(crate) fn dora(self, indicators: &[Tile]) -> String {
        match compact(indicators.iter().map(|tile| tile.kind().indicated_dora().into())) {
            none if none.is_empty() => say!(self, "setting-no-dora"),
            tiles => say!(self, "setting-dora", tiles = tiles),
        }
    }

    pub(crate) fn action(self, action: Action) -> String {
        match action {
            Action::Discard { tile, .. } => say!(self, "move-discard", tile = tile.compact()),
            Action::Meld(meld) => self.meld(&meld),
            _ => say!(self, key("move", action)),
        }
    }

    /// Such as `riichi, discard 3m`.
    pub(crate) fn move_name(self, view: &Candidate) -> String {
        let action = if view.dama { say!(self, "move-dama") } else { self.action(view.action) };
        match view.discard.filter(|_| view.dama || view.action.discarded().is_none()) {
            Some(tile) => say!(self, "move-then", name = action, tile = tile.compact()),
            None => action,
        }
    }

    /// The same among discards: `5p`, `5p riichi` or `5p dama`.
    pub(crate) fn row_name(self, view: &Candidate) -> String {
        match (view.action, view.discard.map(Tile::compact)) {
            (Action::Discard { .. }, Some(tile)) if !view.dama => tile,
            (Action::Discard { .. }, Some(tile)) => {
                say!(self, "row-stance", tile = tile, stance = say!(self, "move-dama"))
            }
            (Action::Riichi, Some(tile)) => {
                say!(self, "row-stance", tile = tile, stance = self.action(Action::Riichi))
            }
            _ => self.move_name(view),
        }
    }

    /// Who won, on what and off whom.
    #[cfg(feature = "page")]
    pub(crate) fn win(self, win: &Win, name: impl Fn(Seat) -> String) -> String {
        let message = if win.seat == win.from { "wins-by-tsumo" } else { "wins-by-ron" };
        let tile = win.tile.map_or("?".into(), Tile::compact);
        say!(self, message, name = name(win.seat), tile = tile, loser = name(win.from))
    }

    /// Why the hand was drawn, and who declared that or was ready.
    #[cfg(feature = "page")]
    pub(crate) fn drawn_hand(self, drawn: &DrawnHand, name: impl Fn(Seat) -> String) -> String {
        let mut text =
            say!(self, drawn.reason.map_or("draw-unknown".into(), |reason| key("draw", reason)));
        if let Some(seat) = drawn.seat {
            text = say!(self, "draw-declared", draw = text, name = name(seat));
        }
        let ready =
            Seat::ALL.into_iter().filter(|&seat| drawn.tenpai.is_some_and(|tenpai| tenpai[seat]));
        match Vec::from_iter(ready.map(name)) {
            none if none.is_empty() => text,
            ready => say!(self, "draw-tenpai", draw = text, names = self.commas(&ready)),
        }
    }
}
