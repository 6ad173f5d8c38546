//! Sets that lie on the table: calls and kans.

use std::fmt;

use arrayvec::ArrayVec;

use super::{Hand, Kind, Seat, Tile, notation};

/// One player's melds, in the order made.
pub(crate) type Melds = ArrayVec<Meld, 4>;

/// How a meld was made.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum MeldKind {
    /// A run, called from the left.
    Chi,
    /// A called triplet.
    Pon,
    /// A kan called on a discard (daiminkan).
    OpenKan,
    /// A pon with its fourth tile added (kakan).
    AddedKan,
    /// A kan of four concealed tiles (ankan).
    ClosedKan,
}

impl fmt::Display for MeldKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["chi", "pon", "open kan", "added kan", "closed kan"][*self as usize])
    }
}

/// A valid meld.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Meld {
    kind: MeldKind,
    /// The called tile, those from the hand in order, then an added one.
    tiles: [Tile; 4],
    from: Option<Seat>,
}

/// Tiles that make no meld.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{} is not a run, a triplet or a kan", self.tiles())]
pub struct MeldError(Vec<Tile>);

impl MeldError {
    pub(crate) fn tiles(&self) -> String {
        notation::compact(self.0.iter().copied())
    }
}

impl Meld {
    /// The chi, pon or open kan of `called` with `consumed` tiles from the hand. `from` is the
    /// seat that discarded it, where that is known.
    ///
    /// # Errors
    /// If the tiles make none of these.
    pub fn call(called: Tile, consumed: &[Tile], from: Option<Seat>) -> Result<Self, MeldError> {
        let error = || MeldError([&[called], consumed].concat());
        let alike = consumed.iter().all(|tile| tile.kind() == called.kind());
        let (kind, mut tiles) = match *consumed {
            [a, b] if alike => (MeldKind::Pon, [called, a, b, called]),
            [a, b] if is_run([called, a, b]) => (MeldKind::Chi, [called, a, b, called]),
            [a, b, c] if alike => (MeldKind::OpenKan, [called, a, b, c]),
            _ => return Err(error()),
        };
        tiles[1..=consumed.len()].sort_unstable();
        Self { kind, tiles, from }.with_possible_reds().ok_or_else(error)
    }

    /// The closed kan of these tiles.
    ///
    /// # Errors
    /// If they are not four of a kind.
    pub fn closed_kan(mut tiles: [Tile; 4]) -> Result<Self, MeldError> {
        tiles.sort_unstable();
        Some(Self { kind: MeldKind::ClosedKan, tiles, from: None })
            .filter(|_| tiles[0].kind() == tiles[3].kind())
            .and_then(Self::with_possible_reds)
            .ok_or_else(|| MeldError(tiles.to_vec()))
    }

    /// The added kan of this pon and `tile`, if they make one.
    pub(crate) fn with_added(self, tile: Tile) -> Option<Self> {
        let [called, a, b, _] = self.tiles;
        Some(Self { kind: MeldKind::AddedKan, tiles: [called, a, b, tile], from: self.from })
            .filter(|_| self.kind == MeldKind::Pon && tile.kind() == called.kind())
            .and_then(Self::with_possible_reds)
    }

    fn with_possible_reds(self) -> Option<Self> {
        let most = if self.lowest() == Tile::RED_PIN.kind() { 2 } else { 1 };
        (self.red_count() <= most).then_some(self)
    }

    /// How the meld was made.
    pub fn kind(&self) -> MeldKind {
        self.kind
    }

    /// All three or four tiles: the called one first, an added one last.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles[..3 + usize::from(self.is_kan())]
    }

    /// The tile taken from another player; none for a closed kan.
    pub fn called(&self) -> Option<Tile> {
        self.is_open().then_some(self.tiles[0])
    }

    /// The tiles that came from the caller's own hand.
    pub fn consumed(&self) -> &[Tile] {
        &self.tiles()[usize::from(self.is_open())..]
    }

    /// The seat whose discard was called.
    pub fn from(&self) -> Option<Seat> {
        self.from
    }

    pub(crate) fn is_kan(&self) -> bool {
        self.kind >= MeldKind::OpenKan
    }

    /// Whether the meld opens the hand.
    pub(crate) fn is_open(&self) -> bool {
        self.kind != MeldKind::ClosedKan
    }

    /// The kind of a triplet or kan, or the start of a run.
    pub(crate) fn lowest(&self) -> Kind {
        self.tiles[0].min(self.tiles[1]).kind()
    }

    pub(crate) fn red_count(&self) -> u8 {
        self.tiles().iter().map(|tile| u8::from(tile.is_red())).sum()
    }

    /// What is left of `hand` once the consumed tiles, which it must hold, are taken out.
    pub(crate) fn taken_from(&self, hand: Hand) -> Hand {
        self.consumed().iter().fold(hand, |hand, &tile| hand.without(tile))
    }
}

fn is_run(mut tiles: [Tile; 3]) -> bool {
    tiles.sort_unstable();
    let [low, middle, high] = tiles.map(Tile::kind);
    low.offset(1) == Some(middle) && low.offset(2) == Some(high)
}

/// The kind and the tiles, such as `chi 406p`.
impl fmt::Display for Meld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tiles = self.tiles().to_vec();
        tiles.sort_unstable();
        f.pad(&format!("{} {}", self.kind, notation::compact(tiles)))
    }
}

impl fmt::Debug for Meld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {:?} from {:?}", self.kind, self.tiles(), self.from)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tiles::literal::{kind, tile, tiles};

    fn call(called: &str, consumed: &str) -> Result<Meld, MeldError> {
        Meld::call(tile(called), &tiles(consumed), None)
    }

    #[test]
    fn the_order_of_consumed_tiles_does_not_matter() {
        assert_eq!(call("4p", "60p"), call("4p", "06p"));
        assert_eq!(call("6p", "04p").unwrap().lowest(), kind("4p"));
        assert_eq!(call("6p", "04p").unwrap().to_string(), "chi 406p");
    }

    #[test]
    fn tiles_that_make_no_set_are_refused() {
        for (called, consumed) in [
            ("1z", "23z"),
            ("9m", "12p"),
            ("1m", "24m"),
            ("1m", "1m"),
            ("0m", "05m"),
            ("1m", "234m"),
        ] {
            assert!(call(called, consumed).is_err(), "{called} with {consumed}");
        }
        assert!(Meld::closed_kan([tile("1m"), tile("1m"), tile("1m"), tile("2m")]).is_err());
        assert_eq!(call("1m", "23m").unwrap().with_added(tile("1m")), None);
    }
}
