//! How many play, and what follows from that: the seats, the turn order and the tiles.

use std::fmt;

use super::{BySeat, HandError, Kind, KindSet, Points, Seat, Suit, Tile, Who};

/// How many play. A game of three leaves seat 3 empty, and has no 2m to 8m.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "3 | 4"))]
pub enum Players {
    /// Yonma.
    #[default]
    Four,
    /// Sanma.
    Three,
}

impl Players {
    /// Both games, the usual one first.
    pub const ALL: [Self; 2] = [Self::Four, Self::Three];

    /// The game for this many.
    pub fn new(count: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|players| players.count() == count)
    }

    /// 4 or 3.
    #[inline]
    pub const fn count(self) -> usize {
        match self {
            Self::Four => 4,
            Self::Three => 3,
        }
    }

    /// Whether somebody sits in `seat`.
    #[inline]
    pub const fn has(self, seat: Seat) -> bool {
        seat.index() < self.count()
    }

    /// The seats in play, in turn order.
    #[inline]
    pub fn seats(self) -> impl DoubleEndedIterator<Item = Seat> + ExactSizeIterator + Clone {
        Seat::ALL.into_iter().take(self.count())
    }

    /// The seats in play other than `seat`, in turn order after it.
    #[inline]
    pub fn others(self, seat: Seat) -> impl DoubleEndedIterator<Item = Seat> + Clone {
        seat.others().into_iter().filter(move |&other| self.has(other))
    }

    /// The seat that plays `turns` turns after `seat`.
    #[inline]
    pub const fn after(self, seat: Seat, turns: usize) -> Seat {
        match self {
            Self::Four => seat.after(turns),
            Self::Three => Seat::ALL[(seat.index() + turns % 3) % 3],
        }
    }

    #[inline]
    pub(crate) const fn next(self, seat: Seat) -> Seat {
        self.after(seat, 1)
    }

    /// How many turns after `earlier` the player in `seat` plays. An empty seat comes last.
    #[inline]
    pub(crate) const fn turns_after(self, seat: Seat, earlier: Seat) -> usize {
        match self {
            Self::Four => seat.turns_after(earlier),
            Self::Three if self.has(seat) => (seat.index() + 3 - earlier.index() % 3) % 3,
            Self::Three => 3,
        }
    }

    /// Every slot but `ours`: the opponents in turn order, and then the empty seat if there is one.
    #[inline]
    pub(crate) const fn rivals(self, ours: Seat) -> [Seat; 3] {
        match self {
            Self::Four => ours.others(),
            Self::Three => [self.after(ours, 1), self.after(ours, 2), Seat::ALL[3]],
        }
    }

    /// The place of `seat` among the [rivals](Self::rivals) of `ours`.
    #[inline]
    pub(crate) const fn rival(self, seat: Seat, ours: Seat) -> usize {
        self.turns_after(seat, ours) - 1
    }

    /// Ourselves and each opponent, in turn order. Among three, nobody is across.
    pub fn around(self) -> &'static [Who] {
        match self {
            Self::Four => &Who::ALL,
            Self::Three => &[Who::Own, Who::Right, Who::Left],
        }
    }

    /// The opponents as they sit, which is how tables list them.
    pub(crate) fn opponents(self) -> impl Iterator<Item = Who> + Clone {
        Who::OPPONENTS.into_iter().filter(move |who| self.around().contains(who))
    }

    /// How `seat` looks from `ours`. An empty seat is across from everyone.
    pub fn who(self, seat: Seat, ours: Seat) -> Who {
        self.around().get(self.turns_after(seat, ours)).copied().unwrap_or(Who::Across)
    }

    /// The seat that `who` is for a player in `ours`. It may be the empty one.
    pub fn seat(self, who: Who, ours: Seat) -> Seat {
        let turns = self.around().iter().position(|&other| other == who);
        turns.map_or(Seat::ALL[3], |turns| self.after(ours, turns))
    }

    /// Each seat's place, 0 for first. A tie goes to the seat that dealt earlier, and an empty seat
    /// comes last.
    pub fn places(self, scores: BySeat<Points>) -> BySeat<usize> {
        BySeat::from_fn(|seat| {
            let is_ahead = |other: &Seat| (scores[*other], seat) > (scores[seat], *other);
            if self.has(seat) { self.seats().filter(is_ahead).count() } else { self.count() }
        })
    }

    /// The kinds that the game is played with.
    #[inline]
    pub const fn kinds(self) -> KindSet {
        match self {
            Self::Four => KindSet::ALL,
            Self::Three => KindSet::from_bits(KindSet::ALL.bits() & !0b0_1111_1110),
        }
    }

    /// Refuses the first of `tiles` that the game does not have.
    pub(crate) fn check(self, tiles: impl IntoIterator<Item = Tile>) -> Result<(), HandError> {
        let absent = tiles.into_iter().find(|tile| !self.kinds().contains(tile.kind()));
        absent.map_or(Ok(()), |tile| Err(HandError::NotInPlay(tile)))
    }

    /// The dora that `indicator` shows.
    #[inline]
    pub const fn dora(self, indicator: Kind) -> Kind {
        match (self, indicator.index()) {
            (Self::Three, 0) => Kind::from_index(8),
            _ => indicator.next_in_ring(),
        }
    }

    /// The indicator that shows `dora`, which is in play.
    pub(crate) fn indicator(self, dora: Kind) -> Kind {
        self.kinds().find(|&kind| self.dora(kind) == dora).unwrap_or(dora)
    }

    /// As [`Kind::centrality`], but 1m and 9m are like honours where they make no run.
    #[inline]
    pub(crate) fn centrality(self, kind: Kind) -> u8 {
        if self == Self::Three && kind.suit() == Suit::Man { 0 } else { kind.centrality() }
    }

    /// The draws in a hand, replacement tiles included.
    #[inline]
    pub(crate) const fn draws(self) -> u8 {
        match self {
            Self::Four => 70,
            Self::Three => 55,
        }
    }

    /// The full rounds in so many draws.
    #[inline]
    pub(crate) const fn rounds(self, draws: u8) -> u8 {
        match self {
            Self::Four => draws / 4,
            Self::Three => draws / 3,
        }
    }

    /// The mean place, from 1, of equal players.
    pub fn even_place(self) -> f64 {
        (self.count() as f64 + 1.0) / 2.0
    }
}

/// `four-player` or `three-player`.
impl fmt::Display for Players {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["four-player", "three-player"][*self as usize])
    }
}

/// The count.
impl serde::Serialize for Players {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.count().serialize(serializer)
    }
}

impl<'de> serde::Deserialize<'de> for Players {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let count = usize::deserialize(deserializer)?;
        let wrong = || serde::de::Error::custom(format!("a game has 3 or 4 players, not {count}"));
        Self::new(count).ok_or_else(wrong)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tiles::literal::kind;

    #[test]
    fn each_way_to_name_a_seat_leads_back_to_it() {
        for players in Players::ALL {
            for (ours, seat) in players.seats().flat_map(|ours| Seat::ALL.map(|seat| (ours, seat)))
            {
                assert_eq!(players.seat(players.who(seat, ours), ours), seat);
                if seat != ours {
                    assert_eq!(players.rivals(ours)[players.rival(seat, ours)], seat);
                }
            }
        }
        let [east, south, west, _] = Seat::ALL;
        assert_eq!([south, east].map(|it| Players::Three.who(it, west)), [Who::Left, Who::Right]);
    }

    #[test]
    fn the_empty_seat_is_behind_a_score_below_zero() {
        let scores = BySeat([-100, 52_550, 52_550, 0].map(Points));
        assert_eq!(Players::Three.places(scores), BySeat([2, 0, 1, 3]));
    }

    #[test]
    fn among_three_1m_and_9m_show_each_other() {
        for (indicator, dora) in [("1m", "9m"), ("9m", "1m"), ("1p", "2p"), ("3z", "4z")] {
            assert_eq!(Players::Three.dora(kind(indicator)), kind(dora));
            assert_eq!(Players::Three.indicator(kind(dora)), kind(indicator));
        }
        assert_eq!(Players::Three.kinds().len() * 4, 108);
    }
}
