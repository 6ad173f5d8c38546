//! A position that is described, not played up to.

mod check;
mod error;
mod pose;
#[cfg(test)]
mod tests;

pub use error::SetupError;

use super::{Board, Discard, Phase, Rules};
use crate::scoring::{Circumstances, Exposed};
use crate::tiles::{Hand, Meld, Players, Points, Seat, Tile, Who, Wind};

/// A hand and what its player can see, not yet checked. [`Board::from_setup`] checks it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Setup {
    /// The concealed tiles: 14 before a discard or 13 after one, less three for each meld.
    pub hand: Hand,
    /// Which tile of a hand of 14 was just drawn. Unset, it is the last in order.
    pub drawn: Option<Tile>,
    /// The player's melds.
    pub melds: Vec<Meld>,
    /// In a game of three, the norths that each player has set aside.
    pub norths: Vec<(Who, u8)>,
    /// The dora indicators.
    pub indicators: Vec<Tile>,
    /// The discards of those players for whom they are known, each from the first.
    pub rivers: Vec<(Who, Vec<Discard>)>,
    /// The turns whose discard is not known, each by how many tiles of that river came before it.
    pub gaps: Vec<(Who, usize)>,
    /// The opponents' melds.
    pub others_melds: Vec<(Who, Meld)>,
    /// The discard that has just been made, which a hand of 13 may claim. It is not in `rivers`.
    pub offer: Option<(Who, Discard)>,
    /// Whether the tile on offer is a north that is being set aside. It is not in `norths`.
    pub offer_is_aside: bool,
    /// Any other tiles in view, such as discards and others' melds.
    pub seen: Vec<Tile>,
    /// The prevailing wind.
    pub round_wind: Wind,
    /// The number of the hand within that wind, 1 to 4.
    pub kyoku: u8,
    /// The player's wind. East is the dealer.
    pub seat_wind: Wind,
    /// The scores by seat wind, East first, and zero for North in a game of three. With them, advice
    /// is for the final placement.
    pub scores: Option<[Points; 4]>,
    /// The counters on the table.
    pub honba: u8,
    /// The riichi sticks on the table. Those of this hand may be left out.
    pub sticks: u8,
    /// The draws still to come. The last of them counts as the last tile of the wall.
    pub draws: u8,
    /// The tiles left in the wall for all the players. A board takes this over `draws`.
    pub wall: Option<u8>,
    /// The rules, and with them the length of the game.
    pub rules: Rules,
}

impl Setup {
    /// The most draws that one player can be given.
    pub(crate) const MAX_DRAWS: u8 = 18;

    /// The dealer's first turn of the east round, with nothing else in view.
    pub fn new(hand: Hand) -> Self {
        Self {
            hand,
            drawn: None,
            melds: Vec::new(),
            norths: Vec::new(),
            indicators: Vec::new(),
            rivers: Vec::new(),
            gaps: Vec::new(),
            others_melds: Vec::new(),
            offer: None,
            offer_is_aside: false,
            seen: Vec::new(),
            round_wind: Wind::East,
            kyoku: 1,
            seat_wind: Wind::East,
            scores: None,
            honba: 0,
            sticks: 0,
            draws: Self::MAX_DRAWS - 1,
            wall: None,
            rules: Rules::TENHOU,
        }
    }

    /// All that `board`'s seat can see.
    pub fn of(board: &Board) -> Self {
        let (ours, situation) = (board.seat(), board.situation());
        let player = |who: Who| board.player(board.seat_of(who));
        let mut rivers = Who::ALL.map(|who| (who, player(who).river().to_vec()));
        let mut others_melds: Vec<_> = (Who::OPPONENTS.into_iter())
            .flat_map(|who| player(who).melds().iter().map(move |&meld| (who, meld)))
            .collect();
        let mut norths = Who::ALL.map(|who| (who, player(who).norths()));
        let offer_is_aside = matches!(board.phase(), Phase::North { seat } if seat != ours);
        let offer = board.offered().and_then(|(seat, tile)| {
            let who = board.who(seat);
            if offer_is_aside {
                norths[who as usize].1 -= 1;
                return Some((who, tile.into()));
            }
            let Phase::Kan { meld: kan, .. } = board.phase() else {
                return Some((who, rivers[who as usize].1.pop()?));
            };
            // A tile that can be robbed is offered like a discard, beside the other three.
            let (_, meld) = others_melds.iter_mut().find(|(_, meld)| *meld == kan)?;
            *meld = Meld::call(kan.tiles()[0], &kan.tiles()[1..3], kan.from()).ok()?;
            Some((who, tile.into()))
        });
        let [south, west, north] = board.players().rivals(situation.dealer);
        Self {
            hand: board.hand(),
            drawn: board.drawn(),
            melds: board.me().melds().to_vec(),
            norths: norths.into_iter().filter(|&(_, count)| count > 0).collect(),
            indicators: board.indicators().to_vec(),
            rivers: rivers.into_iter().filter(|(_, river)| !river.is_empty()).collect(),
            gaps: Vec::new(),
            others_melds,
            offer,
            offer_is_aside,
            seen: Vec::new(),
            round_wind: situation.round.wind(),
            kyoku: situation.round.number(),
            seat_wind: situation.wind_of(ours),
            scores: Some([situation.dealer, south, west, north].map(|seat| situation.scores[seat])),
            honba: situation.counters,
            sticks: situation.sticks,
            draws: board.own_draws_left(),
            wall: Some(board.draws_left()),
            rules: *board.rules(),
        }
    }

    /// Gives this `river`, which ends in a riichi, to an opponent who has none: a non-dealer where
    /// there is one.
    ///
    /// # Errors
    /// If the river is empty, or every opponent has one.
    pub fn add_riichi(&mut self, river: &[Tile]) -> Result<(), SetupError> {
        let is_free = |&who: &Who| self.river_of(who).is_empty() && !self.is_open(who);
        let is_dealer = |&who: &Who| self.wind_of(who) == Wind::East;
        let who =
            self.players().around()[1..].iter().copied().filter(is_free).min_by_key(is_dealer);
        let mut river: Vec<_> = river.iter().copied().map(Discard::from).collect();
        river.last_mut().ok_or(SetupError::EmptyRiichi)?.riichi = true;
        self.rivers.push((who.ok_or(SetupError::TooManyRiichi)?, river));
        Ok(())
    }

    pub(crate) fn players(&self) -> Players {
        self.rules.players
    }

    /// The seat wind of `who`. That of an empty seat is north.
    pub(crate) fn wind_of(&self, who: Who) -> Wind {
        Wind::ALL[self.players().seat(who, Seat::ALL[self.seat_wind as usize]).index()]
    }

    pub(crate) fn norths_of(&self, who: Who) -> u8 {
        let theirs = self.norths.iter().filter(|it| it.0 == who);
        theirs.fold(0, |sum, it| sum.saturating_add(it.1))
    }

    /// Our melds and norths.
    pub(crate) fn exposed(&self) -> Exposed {
        Exposed::of(&self.melds).with_norths(self.norths_of(Who::Own))
    }

    pub(crate) fn circumstances(&self) -> Circumstances {
        Circumstances {
            round_wind: self.round_wind,
            seat_wind: self.seat_wind,
            norths: self.norths_of(Who::Own),
            ..self.rules.circumstances()
        }
    }

    /// The tile just drawn; none for a hand of 13.
    pub(crate) fn drawn_tile(&self) -> Option<Tile> {
        self.drawn.or_else(|| self.hand.tiles().last()).filter(|_| self.hand.len() % 3 == 2)
    }

    /// Whether whole sets are left out of the hand, as in `23m99s1z`.
    pub(crate) fn is_short(&self) -> bool {
        self.size() < 13 && !self.size().is_multiple_of(3)
    }

    /// Whether it tells of more than one hand and some tiles in view.
    pub(crate) fn has_table(&self) -> bool {
        let has_tiles = !self.rivers.is_empty() || !self.others_melds.is_empty();
        has_tiles || self.offer.is_some() || self.scores.is_some()
    }

    fn size(&self) -> usize {
        self.hand.len() + 3 * self.melds.len()
    }

    pub(crate) fn river_of(&self, who: Who) -> &[Discard] {
        self.rivers.iter().find(|river| river.0 == who).map_or(&[], |river| &river.1)
    }

    /// The river turn by turn, with `None` for a gap.
    pub(crate) fn turns_of(&self, who: Who) -> Vec<Option<Discard>> {
        let mut turns = Vec::from_iter(self.river_of(who).iter().copied().map(Some));
        let mut gaps = Vec::from_iter(self.gaps.iter().filter(|it| it.0 == who).map(|it| it.1));
        gaps.sort_unstable();
        gaps.into_iter().rev().for_each(|gap| turns.insert(gap.min(turns.len()), None));
        turns
    }

    fn melds_of(&self, who: Who) -> impl Iterator<Item = &Meld> {
        let own = self.melds.iter().filter(move |_| who == Who::Own);
        own.chain(self.others_melds.iter().filter(move |it| it.0 == who).map(|it| &it.1))
    }

    fn is_open(&self, who: Who) -> bool {
        self.melds_of(who).any(Meld::is_open)
    }

    /// The river, with the tile on offer if that is its last.
    fn discards_of(&self, who: Who) -> impl Iterator<Item = Discard> {
        let offer = self.offer.filter(|offer| offer.0 == who).map(|offer| offer.1);
        self.river_of(who).iter().copied().chain(offer)
    }
}
