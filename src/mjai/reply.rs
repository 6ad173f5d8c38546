//! A player's answer, to and from an [`Action`].

use std::fmt::Display;

use serde::Deserialize;

#[cfg(any(feature = "app", feature = "net"))]
use super::Outgoing;
use super::object::{DecodeError, Decoded, Field};
use super::{Object, names};
#[cfg(any(feature = "app", feature = "net"))]
use crate::game::DrawReason;
use crate::game::{Action, Board};
use crate::tiles::{MeldKind, Players, Tile};

#[cfg(any(feature = "app", feature = "net"))]
impl Outgoing {
    /// The answer that plays `action` on `board`, with every field that any host requires.
    pub(crate) fn reply(action: Action, board: &Board) -> Self {
        let seat = board.seat();
        match action {
            Action::Discard { tile, tsumogiri } => Self::discard(seat, tile, tsumogiri),
            Action::Riichi => Self::by("reach", seat),
            Action::North => Self::north(names::KITA, seat),
            Action::Meld(meld) => Self::meld(seat, meld),
            Action::Win => {
                let (from, tile) = board.winning_tile().unzip();
                Self::by("hora", seat).with_some("target", from).with_some("pai", tile)
            }
            Action::NineTerminals => Self::by("ryukyoku", seat)
                .with("reason", names::draw_reason(DrawReason::NineTerminals)),
            Action::Pass => Self::none(),
        }
    }
}

impl Object<'_> {
    /// Reads the object as the answer of `board`'s seat; `none` is [`Action::Pass`].
    ///
    /// A field that the board makes plain may be left out, but may not be wrong. Whether the
    /// action is legal is for the caller to ask.
    pub(crate) fn to_action(&self, board: &Board) -> Decoded<Action> {
        let kind = self.kind()?;
        if kind == "none" {
            return Ok(Action::Pass);
        }
        agrees(self.actor(), board.seat())?;
        let call = |kind| {
            let (from, tile) =
                board.offered().ok_or_else(|| wrong_type("there is no tile to call"))?;
            agrees(self.target(), from)?;
            agrees(self.pai(), tile)?;
            self.call(kind, tile, from).map(Action::Meld)
        };
        match &*kind {
            "dahai" => {
                let tile = self.pai().required()?;
                Ok(match self.tsumogiri().optional()? {
                    Some(tsumogiri) => Action::Discard { tile, tsumogiri },
                    None => board.discard_of(tile),
                })
            }
            "reach" => Ok(Action::Riichi),
            "chi" if board.players() == Players::Three => {
                Err(wrong_type("there is no chi in a three-player game"))
            }
            names::KITA | names::NUKIDORA if board.players() == Players::Four => {
                Err(wrong_type("a north is set aside only in a three-player game"))
            }
            names::KITA | names::NUKIDORA => self.north().map(|()| Action::North),
            "chi" => call(MeldKind::Chi),
            "pon" => call(MeldKind::Pon),
            "daiminkan" => call(MeldKind::OpenKan),
            "ankan" => self.closed_kan().map(Action::Meld),
            "kakan" => {
                let tile: Tile = self.pai().required()?;
                let kan = board.me().melds().iter().find_map(|pon| pon.with_added(tile));
                kan.map(Action::Meld)
                    .ok_or_else(|| self.pai().error(format_args!("no pon can take {tile}")))
            }
            "hora" => {
                if let Some((from, tile)) = board.winning_tile() {
                    agrees(self.target(), from)?;
                    agrees(self.pai(), tile)?;
                }
                Ok(Action::Win)
            }
            "ryukyoku" => Ok(Action::NineTerminals),
            other => {
                let shown: String = other.chars().take(40).collect();
                Err(wrong_type(format_args!("{shown:?} is not a move")))
            }
        }
    }
}

fn wrong_type(why: impl Display) -> DecodeError {
    DecodeError::Field("type", why.to_string())
}

fn agrees<'a, T: Deserialize<'a> + PartialEq + Display>(field: Field<'a>, known: T) -> Decoded<()> {
    match field.optional::<T>()? {
        Some(given) if given != known => {
            Err(field.error(format_args!("expected {known}, found {given}")))
        }
        _ => Ok(()),
    }
}
