//! The vocabulary: tiles, hands, melds, seats and points, and how they are written.

mod counts;
mod hand;
mod kind;
mod kind_set;
mod meld;
mod melded;
mod notation;
mod players;
mod points;
mod seat;
mod tile;

pub(crate) use counts::Counts;
pub use hand::{Hand, HandError};
pub(crate) use kind::ByKind;
pub use kind::{Kind, Suit};
pub use kind_set::KindSet;
pub(crate) use meld::Melds;
pub use meld::{Meld, MeldError, MeldKind};
pub(crate) use melded::Melded;
pub use notation::NotationError;
pub(crate) use notation::{Mistake, compact, parse_marked, parse_tiles};
pub use players::Players;
pub use points::Points;
pub use seat::{BySeat, Seat, Who, Wind};
pub use tile::{Tile, UnknownTile};

/// Shorthands that let tests write tiles as players do.
#[cfg(test)]
pub(crate) mod literal {
    use super::{Hand, Kind, KindSet, Tile, parse_tiles};

    pub(crate) fn tiles(text: &str) -> Vec<Tile> {
        parse_tiles(text).unwrap()
    }

    pub(crate) fn tile(text: &str) -> Tile {
        tiles(text)[0]
    }

    pub(crate) fn kind(text: &str) -> Kind {
        tile(text).kind()
    }

    pub(crate) fn kinds(text: &str) -> KindSet {
        tiles(text).into_iter().map(Tile::kind).collect()
    }

    pub(crate) fn hand(text: &str) -> Hand {
        text.parse().unwrap()
    }
}
