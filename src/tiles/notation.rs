//! Tiles as people write them.

use super::{Hand, Kind, Suit, Tile};

/// Text that cannot be read as tiles.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NotationError(String);

/// Reads tiles in the order written.
pub(crate) fn parse_tiles(text: &str) -> Result<Vec<Tile>, NotationError> {
    let mut tiles = Vec::new();
    let mut numbers = Vec::new();
    for character in text.chars() {
        if let Some(digit) = character.to_digit(10) {
            numbers.push(digit as u8);
            continue;
        }
        let stray = || NotationError(format!("unexpected {character:?}"));
        let suit =
            Suit::ALL.into_iter().find(|suit| suit.letter() == character).ok_or_else(stray)?;
        for number in numbers.drain(..) {
            let tile = if number == 0 {
                Tile::red_five(suit)
            } else {
                Kind::new(suit, number).map(Tile::from)
            };
            tiles.push(tile.ok_or_else(stray)?);
        }
    }
    if numbers.is_empty() { Ok(tiles) } else { Err(NotationError("digits without a suit".into())) }
}

pub(super) fn parse_hand(text: &str) -> Result<Hand, NotationError> {
    Hand::from_tiles(parse_tiles(text)?).map_err(|error| NotationError(error.to_string()))
}

/// Writes tiles in the order given, with one suit letter after each stretch of a suit.
pub(super) fn compact(tiles: impl IntoIterator<Item = Tile>) -> String {
    let mut text = String::new();
    let mut tiles = tiles.into_iter().peekable();
    while let Some(tile) = tiles.next() {
        let kind = tile.kind();
        text.push(char::from(b'0' + if tile.is_red() { 0 } else { kind.number() }));
        if tiles.peek().is_none_or(|next| next.kind().suit() != kind.suit()) {
            text.push(kind.suit().letter());
        }
    }
    text
}
