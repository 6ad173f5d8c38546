//! What a host says that a player may do: `possible_actions` and `cannot_dahai`.

#[cfg(any(feature = "arena", feature = "cli"))]
use serde_json::value::RawValue;

#[cfg(any(feature = "arena", feature = "cli"))]
use super::Outgoing;
use super::object::Decoded;
use super::{Object, names};
use crate::game::Action;
#[cfg(any(feature = "arena", feature = "cli"))]
use crate::game::{Board, Event};
use crate::tiles::{MeldKind, Tile};

/// The limits that a host put on the answer to one message. The default allows everything.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Hints {
    offers: Option<Vec<Offer>>,
    banned_discards: Vec<Tile>,
    /// The message is marked as needing no answer.
    pub(crate) muted: bool,
}

/// One of `possible_actions`. What the host leaves out matches anything.
#[derive(Debug, Clone, PartialEq)]
struct Offer {
    kind: String,
    tile: Option<Tile>,
    /// Sorted.
    consumed: Option<Vec<Tile>>,
}

impl Object<'_> {
    /// The hints that come with this message.
    pub(crate) fn hints(&self) -> Decoded<Hints> {
        let listed: Option<Vec<Object>> = self.possible_actions().optional()?;
        let offers = listed.map(|listed| listed.iter().map(Object::offer).collect::<Decoded<_>>());
        Ok(Hints {
            offers: offers.transpose().map_err(|error| self.possible_actions().error(error))?,
            banned_discards: self.cannot_dahai().optional()?.unwrap_or_default(),
            muted: self.can_act().optional()? == Some(false),
        })
    }

    fn offer(&self) -> Decoded<Offer> {
        let mut consumed: Option<Vec<Tile>> = self.consumed().optional()?;
        consumed.iter_mut().for_each(|tiles| tiles.sort_unstable());
        Ok(Offer { kind: self.kind()?.into(), tile: self.pai().tile_unless_hidden()?, consumed })
    }
}

impl Hints {
    /// Whether the host would take `action`. Passing is always allowed, and discards are held to
    /// the list only by a host that lists discards or `none`.
    pub(crate) fn allows(&self, action: Action) -> bool {
        if action.discarded().is_some_and(|tile| self.banned_discards.contains(&tile)) {
            return false;
        }
        let Some(offers) = &self.offers else { return true };
        let named = |kind| offers.iter().filter(move |offer| offer.kind == kind);
        match action {
            Action::Pass => true,
            Action::Discard { tile, .. } => {
                named("dahai").chain(named("none")).next().is_none()
                    || named("dahai").any(|offer| offer.is_of(tile))
            }
            Action::Riichi => named("reach").next().is_some(),
            Action::North => self.north().is_some(),
            Action::Win => named("hora").next().is_some(),
            Action::NineTerminals => named("ryukyoku").next().is_some(),
            Action::Meld(meld) => named(names::meld(meld.kind())).any(|offer| match meld.kind() {
                MeldKind::Chi | MeldKind::Pon => {
                    offer.is_of(meld.tiles()[0])
                        && offer.consumed.as_ref().is_none_or(|tiles| tiles == meld.consumed())
                }
                // A kan takes every copy, so its kind settles it.
                _ => (offer.tile.iter().chain(offer.consumed.iter().flatten()))
                    .all(|tile| tile.kind() == meld.lowest()),
            }),
        }
    }

    /// The host's word for setting a north aside, if it lists that move.
    pub(super) fn north(&self) -> Option<&'static str> {
        let is_listed = |&name: &&str| self.offers.iter().flatten().any(|offer| offer.kind == name);
        names::NORTH.into_iter().find(is_listed)
    }

    /// The discards that the host lists, if it is one that does.
    pub(crate) fn discards(&self) -> impl Iterator<Item = Tile> {
        let offers = self.offers.iter().flatten();
        offers.filter(|offer| offer.kind == "dahai").filter_map(|offer| offer.tile)
    }

    /// Whether the host lists a win.
    pub(crate) fn offers_win(&self) -> bool {
        self.offers.is_some() && self.allows(Action::Win)
    }
}

impl Offer {
    fn is_of(&self, tile: Tile) -> bool {
        self.tile.is_none_or(|offered| offered == tile)
    }
}

#[cfg(any(feature = "arena", feature = "cli"))]
impl Outgoing {
    /// Adds the hints that gimite's server sends with `event` to the seat of `board`.
    pub(super) fn with_hints(self, event: &Event, board: &Board) -> Self {
        let me = board.seat();
        match *event {
            Event::Draw { seat, .. } if seat == me => self.with_possible_actions(board),
            Event::Discard { seat, .. } | Event::AddedKan { seat, .. } | Event::North(seat)
                if seat != me =>
            {
                self.with_possible_actions(board)
            }
            // Only where thirteen orphans may rob a closed kan.
            Event::Meld { seat, .. } if seat != me && board.must_act() => {
                self.with_possible_actions(board)
            }
            Event::Meld { seat, .. } | Event::Riichi(seat) if seat == me && board.must_act() => {
                let allowed = board.discardable();
                let held = board.hand().distinct_tiles();
                let banned: Vec<_> = held.filter(|tile| !allowed.contains(tile.kind())).collect();
                self.with("cannot_dahai", banned)
            }
            _ => self,
        }
    }

    fn with_possible_actions(self, board: &Board) -> Self {
        let listed: Vec<_> = (board.legal_actions())
            .filter(|action| !matches!(action, Action::Discard { .. } | Action::Pass))
            .map(|action| RawValue::from_string(Self::reply(action, board).finish()))
            .map(|json| json.expect("a reply is JSON"))
            .collect();
        self.with("possible_actions", listed)
    }
}
