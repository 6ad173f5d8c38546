//! The table, and the moves made at it.

use super::{Language, key, say};
use crate::analysis::Candidate;
use crate::game::Action;
#[cfg(feature = "page")]
use crate::game::{DrawnHand, Round, Situation};
#[cfg(feature = "cli")]
use crate::game::{Setup, Win};
#[cfg(feature = "page")]
use crate::text::Safe;
#[cfg(feature = "page")]
use crate::tiles::{BySeat, Seat, Wind};
use crate::tiles::{KindSet, Meld, Tile, Who, compact};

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

    /// As a sentence names it: `3m`, `red 5p` or `East`.
    pub(crate) fn tile(self, tile: Tile) -> String {
        match tile.kind() {
            kind if kind.is_honour() => say!(self, format!("honour-{}", kind.number())),
            kind if tile.is_red() => say!(self, "red-five", tile = Tile::from(kind).compact()),
            _ => tile.compact(),
        }
    }

    /// Such as `36m4p and East`.
    pub(crate) fn kinds(self, kinds: KindSet) -> String {
        let numbered = Some(kinds - KindSet::HONOURS).filter(|it| !it.is_empty());
        let honours = (kinds & KindSet::HONOURS).map(|kind| self.tile(kind.into()));
        self.list(&Vec::from_iter(numbered.map(|it| it.to_string()).into_iter().chain(honours)))
    }

    /// Such as `pon 555p`, but `pon East`.
    pub(crate) fn meld_in_words(self, meld: &Meld) -> String {
        if meld.lowest().is_honour() {
            say!(self, key("meld", meld.kind()), tiles = self.tile(meld.lowest().into()))
        } else {
            self.meld(meld)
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
        let dora = self.dora(setup);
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
    pub(crate) fn dora(self, setup: &crate::game::Setup) -> String {
        let dora = match compact(
            setup.indicators.iter().map(|tile| setup.players().dora(tile.kind()).into()),
        ) {
            none if none.is_empty() => say!(self, "setting-no-dora"),
            tiles => say!(self, "setting-dora", tiles = tiles),
        };
        match setup.norths_of(Who::Own) {
            0 => dora,
            count => say!(self, "setting-norths", dora = dora, count = count),
        }
    }

    pub(crate) fn action(self, action: Action) -> String {
        match action {
            Action::Discard { tile, .. } => say!(self, "move-discard", tile = tile.compact()),
            Action::Meld(meld) => self.meld(&meld),
            _ => say!(self, key("move", action)),
        }
    }

    /// Such as `riichi, discard 3z`.
    #[cfg(feature = "net")]
    pub(crate) fn move_name(self, view: &Candidate) -> String {
        self.move_with(view, |_, tile| tile.compact(), Self::meld)
    }

    /// The same in a sentence: `riichi, discard West`.
    pub(crate) fn move_in_words(self, view: &Candidate) -> String {
        self.move_with(view, Self::tile, Self::meld_in_words)
    }

    fn move_with(
        self,
        view: &Candidate,
        tile: fn(Self, Tile) -> String,
        meld: fn(Self, &Meld) -> String,
    ) -> String {
        let name = match view.action {
            _ if view.dama => say!(self, "move-dama"),
            Action::Discard { tile: thrown, .. } => {
                return say!(self, "move-discard", tile = tile(self, thrown));
            }
            Action::Meld(made) => meld(self, &made),
            action => self.action(action),
        };
        match view.discard {
            Some(thrown) => say!(self, "move-then", name = name, tile = tile(self, thrown)),
            None => name,
        }
    }

    /// The same among discards: `5p`, `5p riichi` or `5p dama`.
    #[cfg(feature = "cli")]
    pub(crate) fn row_name(self, view: &Candidate) -> String {
        self.short_name(view, view.discard.map(Tile::compact))
            .unwrap_or_else(|| self.move_name(view))
    }

    /// The same in a sentence.
    pub(super) fn row_in_words(self, view: &Candidate) -> String {
        let tile = view.discard.map(|tile| self.tile(tile));
        self.short_name(view, tile).unwrap_or_else(|| self.move_in_words(view))
    }

    fn short_name(self, view: &Candidate, tile: Option<String>) -> Option<String> {
        Some(match (view.action, tile) {
            (Action::Discard { .. }, Some(tile)) if !view.dama => tile,
            (Action::Discard { .. }, Some(tile)) => {
                say!(self, "row-stance", tile = tile, stance = say!(self, "move-dama"))
            }
            (Action::Riichi, Some(tile)) => {
                say!(self, "row-stance", tile = tile, stance = self.action(Action::Riichi))
            }
            _ => return None,
        })
    }

    /// Who won, on what and off whom.
    #[cfg(feature = "cli")]
    pub(crate) fn win(self, win: &Win, name: impl Fn(Seat) -> String) -> String {
        let message = if win.seat == win.from { "wins-by-tsumo" } else { "wins-by-ron" };
        let tile = win.tile.map_or("?".into(), |tile| self.tile(tile));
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
