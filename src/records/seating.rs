//! How many play a recorded game, and what that rules out.

use super::Record;
use super::error::{Cause, malformed};
use crate::game::{BoardError, Event};
use crate::phrase::{Phrase, phrase};
use crate::tiles::{BySeat, Hand, MeldKind, Players, Points, Seat};

/// The slot that a game of three leaves empty.
const EMPTY: Seat = Seat::ALL[3];

/// A value for each of the `players`, unless one has none, and the default for an empty seat.
pub(super) fn each_of<T: Default>(
    players: Players,
    mut value: impl FnMut(Seat) -> Option<T>,
) -> Option<BySeat<T>> {
    BySeat::try_from_fn(|seat| if players.has(seat) { value(seat) } else { Some(T::default()) })
}

/// The amounts in a list with one for each of the `players`, or with four.
pub(super) fn amounts(listed: &[i32], players: Players) -> Option<BySeat<Points>> {
    let amount = |seat: Seat| Points(listed.get(seat.index()).copied().unwrap_or(0));
    (players.count()..=4).contains(&listed.len()).then(|| BySeat::from_fn(amount))
}

impl Record {
    /// How many play.
    pub fn players(&self) -> Players {
        self.rules.players
    }

    /// The names of those who play.
    #[cfg(feature = "cli")]
    pub(crate) fn player_names(&self) -> &[String] {
        crate::mjai::in_play(&self.names, self.players())
    }

    /// For a game whose first deal shows that three play, whatever came before it.
    pub(super) fn seat_three(&mut self) {
        if let Some(Event::StartGame(start)) = self.events.first_mut() {
            start.players = Some(Players::Three);
            start.rules = start.rules.map(|rules| rules.for_players(Players::Three));
            start.names.iter_mut().for_each(|names| names[EMPTY].clear());
        }
        self.rules = self.rules.for_players(Players::Three);
        self.names[EMPTY].clear();
        self.ranks.iter_mut().for_each(|ranks| ranks[EMPTY].clear());
    }

    /// Takes the seat that a link, a file's name or the log itself points to, if it does.
    pub(crate) fn single_out(&mut self, seat: Option<Seat>) {
        match seat {
            Some(seat) if !self.players().has(seat) => {
                self.warn(phrase!(
                    "log-seat-left-out",
                    cause = Phrase::from(BoardError::EmptySeat(seat))
                ));
            }
            _ => self.seat = seat.or(self.seat),
        }
    }
}

/// Refuses a tile, a call or a seat that a game of so many `players` does not have.
pub(super) fn check(event: &Event, players: Players) -> Result<(), Cause> {
    match (players, event) {
        (Players::Four, Event::North(_)) => Err(malformed(phrase!("board-north-of-four"))),
        (Players::Four, _) => Ok(()),
        (_, Event::Meld { meld, .. }) if meld.kind() == MeldKind::Chi => {
            Err(malformed(phrase!("three-no-chi")))
        }
        _ if involves_empty_seat(event) => Err(malformed(BoardError::EmptySeat(EMPTY))),
        (_, Event::StartHand(deal)) if usize::from(deal.round.number()) > players.count() => {
            Err(malformed(phrase!("three-no-round", round = deal.round)))
        }
        _ => check_tiles(event, players),
    }
}

fn involves_empty_seat(event: &Event) -> bool {
    let has_points = |all: Option<BySeat<Points>>| all.is_some_and(|all| all[EMPTY].0 != 0);
    let is_empty = |seat: Option<Seat>| seat == Some(EMPTY);
    match event {
        Event::StartHand(deal) => {
            deal.dealer == EMPTY || deal.hands[EMPTY].is_some() || has_points(deal.scores)
        }
        Event::Meld { seat, meld } => *seat == EMPTY || is_empty(meld.from()),
        Event::Riichi(seat) | Event::RiichiAccepted(seat) => *seat == EMPTY,
        Event::Win(win) => {
            [win.seat, win.from].contains(&EMPTY)
                || is_empty(win.liable)
                || has_points(win.deltas)
                || has_points(win.scores)
        }
        Event::DrawnHand(drawn) => {
            is_empty(drawn.seat)
                || drawn.hands[EMPTY].is_some()
                || has_points(drawn.deltas)
                || has_points(drawn.scores)
        }
        Event::EndGame(scores) => has_points(*scores),
        _ => is_empty(event.mover()),
    }
}

fn check_tiles(event: &Event, players: Players) -> Result<(), Cause> {
    let held = |hands: BySeat<Option<Hand>>| hands.0.into_iter().flatten().flat_map(Hand::tiles);
    let checked = match *event {
        Event::StartHand(ref deal) => players.check(held(deal.hands).chain([deal.indicator])),
        Event::Draw { tile, .. } => players.check(tile),
        Event::Discard { tile, .. } | Event::AddedKan { tile, .. } | Event::Indicator(tile) => {
            players.check([tile])
        }
        Event::Meld { meld, .. } => players.check(meld.tiles().iter().copied()),
        Event::Win(ref win) => {
            let ura = win.ura_indicators.iter().flatten().copied();
            let shown = win.hand.into_iter().flat_map(Hand::tiles);
            players.check(shown.chain(win.tile).chain(ura))
        }
        Event::DrawnHand(ref drawn) => players.check(held(drawn.hands)),
        _ => Ok(()),
    };
    checked.map_err(|absent| malformed(phrase!("log-has-absent", absent = Phrase::from(absent))))
}
