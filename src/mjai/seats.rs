//! How many play, as messages show it. A list for each seat has three items, or is padded to four.

use super::object::{Decoded, Object};
use crate::game::{Deal, Rules};
use crate::tiles::{BySeat, Hand, Players, Points, Seat};

/// The values of the seats in play.
pub(crate) fn in_play<T>(values: &BySeat<T>, players: Players) -> &[T] {
    &values.0[..players.count()]
}

/// How many play, if a game's first `deal` shows it in a format with four places.
pub(crate) fn players_dealt(deal: &Deal) -> Option<Players> {
    let last = Seat::ALL[3];
    if deal.hands[last].is_some() || deal.scores.is_some_and(|scores| scores[last] != Points::ZERO)
    {
        return Some(Players::Four);
    }
    let tiles = deal.hands.0.into_iter().flatten().flat_map(Hand::tiles).chain([deal.indicator]);
    let has_tiles_of_three = Players::Three.check(tiles).is_ok();
    let is_three = match deal.scores.map(|scores| scores.0) {
        Some([a, b, c, _]) if a == b && b == c && a > Points::ZERO => true,
        // In the middle of a game, one of four may be down to nothing.
        Some([a, b, c, _]) => {
            let total = a + b + c + Points::STICK * i32::from(deal.sticks.unwrap_or(0));
            has_tiles_of_three && total > Points::ZERO && total != Rules::TENHOU.total_score()
        }
        None => has_tiles_of_three && deal.hands.0.iter().flatten().count() == 3,
    };
    is_three.then_some(Players::Three)
}

impl Object<'_> {
    /// How many play, if this message shows it. It is a game's first `deal`.
    pub(crate) fn players_dealt(&self, deal: &Deal) -> Option<Players> {
        if self.tehais().length() == Some(3) { Some(Players::Three) } else { players_dealt(deal) }
    }

    /// Refuses an event whose lists leave out one of the `players`.
    pub(crate) fn check_lists(&self, players: Players) -> Decoded<()> {
        let lists = [self.tehais(), self.scores(), self.deltas(), self.tenpais()];
        match lists.into_iter().find(|list| players == Players::Four && list.length() == Some(3)) {
            Some(short) => Err(short.error("expected 4 items in a four-player game, found 3")),
            None => Ok(()),
        }
    }
}
