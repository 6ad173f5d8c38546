//! How events change a board.
//!
//! An event is checked for being possible, not for being legal: hosts allow moves that we would
//! not make, and the board must follow them. Every check comes before the first change.

use super::player::{Answer, Riichi};
use super::{Board, Deal, Discard, Event, GameStart, Phase, Situation, TurnStart};
use crate::phrase::phrase;
use crate::shanten;
use crate::tiles::{BySeat, Hand, HandError, Kind, Meld, MeldKind, Players, Points, Seat, Tile};

/// An event that cannot happen on this board. The board is left as it was.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// The event, which the key names, does not follow from the one before.
    #[error("seat {0} cannot {deed} at this point", deed = phrase!(*.1))]
    OutOfTurn(Seat, &'static str),
    /// A tile is not held, or has been seen too often.
    #[error(transparent)]
    Tiles(#[from] HandError),
    /// Our own tiles are not shown.
    #[error("the tiles of seat {0} are hidden")]
    Hidden(Seat),
    /// The event is by, or the board is for, the seat that a game of three leaves empty.
    #[error("there is no seat {0} in a three-player game")]
    EmptySeat(Seat),
    /// The event breaks the limit of the game that the key names.
    #[error("{}", phrase!(*.0))]
    Impossible(&'static str),
}

type Tracked = Result<(), BoardError>;

fn require(holds: bool, error: BoardError) -> Tracked {
    if holds { Ok(()) } else { Err(error) }
}

impl Board {
    /// Follows one event. The start of a hand is always accepted, so a board that has lost step
    /// with its host recovers there.
    ///
    /// # Errors
    /// If the event is impossible given what this seat has seen.
    pub fn apply(&mut self, event: &Event) -> Result<(), BoardError> {
        if self.players() == Players::Three {
            self.check_among_three(event)?;
        }
        match *event {
            Event::StartGame(ref start) => self.start_game(start),
            Event::StartHand(ref deal) => self.start_hand(deal)?,
            Event::Draw { seat, tile } => self.draw(seat, tile)?,
            Event::Discard { seat, tile, tsumogiri } => self.discard(seat, tile, tsumogiri)?,
            Event::Meld { seat, meld } => self.meld(seat, meld)?,
            Event::AddedKan { seat, tile, .. } => self.add_to_pon(seat, tile)?,
            Event::North(seat) => self.set_north_aside(seat)?,
            Event::Indicator(tile) => self.turn_indicator(tile)?,
            Event::Riichi(seat) => self.announce_riichi(seat)?,
            Event::RiichiAccepted(seat) => self.accept_riichi(seat)?,
            Event::Win(ref win) => {
                self.settle(win.deltas, win.scores);
                self.situation.sticks = 0;
            }
            Event::DrawnHand(ref drawn) => self.settle(drawn.deltas, drawn.scores),
            Event::EndHand => self.settle(None, None),
            Event::EndGame(scores) => {
                let due = self.situation.final_scores_under(&self.rules);
                self.settle(None, scores.or(Some(due)));
                self.situation.sticks = 0;
            }
        }
        Ok(())
    }

    /// Refuses what a game of three does not have. Its tiles are checked as they are seen.
    fn check_among_three(&self, event: &Event) -> Tracked {
        let seat = match event {
            Event::Meld { meld, .. } if meld.kind() == MeldKind::Chi => {
                return Err(BoardError::Impossible("three-no-chi"));
            }
            Event::StartHand(deal) if deal.round.number() > 3 => {
                return Err(BoardError::Impossible("board-three-hands"));
            }
            Event::StartHand(deal) => Some(deal.dealer),
            Event::Riichi(seat) | Event::RiichiAccepted(seat) => Some(*seat),
            Event::Win(win) => Some(win.seat.max(win.from)),
            _ => event.mover(),
        };
        let empty = seat.filter(|&seat| !Players::Three.has(seat));
        empty.map_or(Ok(()), |seat| Err(BoardError::EmptySeat(seat)))
    }

    fn start_game(&mut self, start: &GameStart) {
        *self = Self::new(self.seat, self.rules.told(start));
    }

    fn start_hand(&mut self, deal: &Deal) -> Tracked {
        require(self.players().has(self.seat), BoardError::EmptySeat(self.seat))?;
        let hand = deal.hands[self.seat].ok_or(BoardError::Hidden(self.seat))?;
        require(hand.len() == 13, BoardError::Impossible("board-deal"))?;
        let mut board = Self::new(self.seat, self.rules);
        board.sightings.see_all(hand.tiles().chain([deal.indicator]))?;
        board.indicators.push(deal.indicator);
        board.situation = Situation {
            players: self.players(),
            round: deal.round,
            dealer: deal.dealer,
            counters: deal.counters,
            sticks: deal.sticks.unwrap_or(self.situation.sticks),
            scores: deal.scores.unwrap_or(self.situation.scores),
        };
        board.phase = Phase::Dealt;
        board.hand = hand;
        board.waits = shanten::waits(hand);
        *self = board;
        Ok(())
    }

    fn draw(&mut self, seat: Seat, tile: Option<Tile>) -> Tracked {
        let start = match self.phase {
            Phase::Dealt if seat == self.situation.dealer => TurnStart::Draw,
            Phase::Discarded { seat: last, .. } if seat == self.players().next(last) => {
                TurnStart::Draw
            }
            Phase::Kan { seat: last, .. } | Phase::North { seat: last } if seat == last => {
                TurnStart::Replacement
            }
            _ => return Err(BoardError::OutOfTurn(seat, "deed-draw")),
        };
        require(self.draws_left > 0, BoardError::Impossible("board-empty-wall"))?;
        if seat == self.seat {
            let tile = tile.ok_or(BoardError::Hidden(seat))?;
            self.sightings.see(tile)?;
            self.hand = self.hand.with(tile);
            self.drawn = Some(tile);
        }
        self.let_pass();
        if start == TurnStart::Replacement {
            // Not at the kan or north itself: a win on its tile is still ippatsu.
            self.end_ippatsu();
        }
        self.draws_left -= 1;
        self.phase = Phase::Turn { seat, start };
        Ok(())
    }

    fn discard(&mut self, seat: Seat, tile: Tile, tsumogiri: bool) -> Tracked {
        let start = self.turn_of(seat).ok_or(BoardError::OutOfTurn(seat, "deed-discard"))?;
        require(!self.seats[seat].river.is_full(), BoardError::Impossible("board-long-river"))?;
        let settled = self.seats[seat].is_locked();
        // Some converters mark the discard after a call as the drawn tile.
        let mut tsumogiri = tsumogiri && start != TurnStart::Call;
        if seat == self.seat {
            self.hand = self.hand.try_without(tile)?;
            let same_hand = self.drawn.take() == Some(tile);
            tsumogiri &= same_hand;
            if !same_hand || start == TurnStart::Replacement {
                self.waits = shanten::waits(self.hand);
            }
            self.missed_win &= settled;
        } else {
            self.sightings.see(tile)?;
        }

        let riichi = self.seats[seat].is_declaring_riichi();
        self.add_discard(seat, Discard { tile, tsumogiri, riichi, called: false });
        Ok(())
    }

    #[inline]
    pub(super) fn add_discard(&mut self, seat: Seat, discard: Discard) {
        let threats = seat.others().map(|other| &self.seats[other]);
        let threats = threats.into_iter().filter(|other| other.in_riichi());
        let answer = threats.map(|threat| Answer::to(threat, discard.tile.kind())).max();
        self.seats[seat].add_discard(discard, answer);
        self.phase = Phase::Discarded { seat, tile: discard.tile };
    }

    fn meld(&mut self, seat: Seat, meld: Meld) -> Tracked {
        let follows = match (meld.kind(), self.phase) {
            (MeldKind::ClosedKan, _) => self.has_drawn(seat),
            (MeldKind::AddedKan, _) => return self.add_to_pon(seat, meld.tiles()[3]),
            (kind, Phase::Discarded { seat: from, tile }) => {
                let may_call =
                    if kind == MeldKind::Chi { seat == from.after(1) } else { seat != from };
                may_call && meld.from() == Some(from) && meld.called() == Some(tile)
            }
            _ => false,
        };
        require(follows, BoardError::OutOfTurn(seat, "deed-meld"))?;
        require(!self.seats[seat].melds.is_full(), BoardError::Impossible("board-fifth-meld"))?;
        self.reveal(seat, meld.consumed())?;

        self.let_pass();
        if let Some(called) = meld.from().and_then(|from| self.seats[from].river.last_mut()) {
            called.called = true;
            self.end_ippatsu();
            self.seats[seat].note_call();
        }
        self.seats[seat].add_meld(meld);
        self.phase = if meld.is_kan() {
            Phase::Kan { seat, meld }
        } else {
            Phase::Turn { seat, start: TurnStart::Call }
        };
        self.after_meld(seat);
        Ok(())
    }

    fn add_to_pon(&mut self, seat: Seat, tile: Tile) -> Tracked {
        require(self.has_drawn(seat), BoardError::OutOfTurn(seat, "deed-added-kan"))?;
        let (index, meld) = (self.seats[seat].melds.iter().enumerate())
            .find_map(|(index, pon)| Some((index, pon.with_added(tile)?)))
            .ok_or(BoardError::Impossible("board-no-pon"))?;
        self.reveal(seat, &[tile])?;
        self.seats[seat].melds[index] = meld;
        self.phase = Phase::Kan { seat, meld };
        self.after_meld(seat);
        Ok(())
    }

    fn set_north_aside(&mut self, seat: Seat) -> Tracked {
        let only_three = BoardError::Impossible("board-north-of-four");
        require(self.players() == Players::Three, only_three)?;
        require(self.has_drawn(seat), BoardError::OutOfTurn(seat, "deed-north"))?;
        self.reveal(seat, &[Kind::NORTH.into()])?;
        self.seats[seat].norths += 1;
        self.phase = Phase::North { seat };
        self.after_meld(seat);
        Ok(())
    }

    /// Moves tiles from a player's hand to the table.
    fn reveal(&mut self, seat: Seat, tiles: &[Tile]) -> Result<(), HandError> {
        if seat == self.seat {
            self.hand = tiles.iter().copied().try_fold(self.hand, Hand::try_without)?;
            self.drawn = None;
            Ok(())
        } else {
            self.sightings.see_all(tiles.iter().copied())
        }
    }

    fn after_meld(&mut self, seat: Seat) {
        self.seats[seat].may_have_changed_hand();
        if seat == self.seat && matches!(self.phase, Phase::Kan { .. } | Phase::North { .. }) {
            self.waits = shanten::waits(self.hand);
        }
    }

    fn turn_indicator(&mut self, tile: Tile) -> Tracked {
        let owed = self.indicators.len() <= self.kans() && !self.indicators.is_full();
        require(owed, BoardError::Impossible("board-indicator"))?;
        self.sightings.see(tile)?;
        self.indicators.push(tile);
        Ok(())
    }

    fn announce_riichi(&mut self, seat: Seat) -> Tracked {
        let possible = self.has_drawn(seat) && !self.seats[seat].in_riichi();
        require(possible, BoardError::OutOfTurn(seat, "deed-riichi"))?;
        self.seats[seat].double_riichi = self.is_first_turn_of(seat);
        self.seats[seat].riichi = Riichi::Announced;
        Ok(())
    }

    fn accept_riichi(&mut self, seat: Seat) -> Tracked {
        let player = &mut self.seats[seat];
        require(player.riichi == Riichi::Discarded, BoardError::OutOfTurn(seat, "deed-stick"))?;
        player.riichi = Riichi::Accepted;
        player.ippatsu = self.rules.ippatsu;
        self.situation.scores[seat] -= Points::STICK;
        self.situation.sticks = self.situation.sticks.saturating_add(1);
        self.let_pass();
        Ok(())
    }

    fn settle(&mut self, deltas: Option<BySeat<Points>>, scores: Option<BySeat<Points>>) {
        self.situation.pay(deltas.unwrap_or_default());
        self.situation.scores = scores.unwrap_or(self.situation.scores);
        self.phase = Phase::Idle;
    }

    /// Notes that nobody won on the tile on offer.
    #[inline]
    pub(super) fn let_pass(&mut self) {
        let (from, kind) = match self.phase {
            Phase::Discarded { seat, tile } => (seat, tile.kind()),
            Phase::Kan { seat, meld } if meld.kind() == MeldKind::AddedKan => (seat, meld.lowest()),
            Phase::North { seat } => (seat, Kind::NORTH),
            _ => return,
        };
        let own = self.seats[from].passed;
        for player in &mut self.seats.0 {
            player.passed.insert(kind);
        }
        if matches!(self.phase, Phase::North { .. }) {
            // Whoever sets a north aside may still win on one.
            self.seats[from].passed = own;
        }
        self.missed_win |= from != self.seat && self.waits.contains(kind);
    }

    pub(super) fn end_ippatsu(&mut self) {
        for player in &mut self.seats.0 {
            player.ippatsu = false;
        }
    }

    pub(crate) fn turn_of(&self, seat: Seat) -> Option<TurnStart> {
        match self.phase {
            Phase::Turn { seat: on_turn, start } if on_turn == seat => Some(start),
            _ => None,
        }
    }

    fn has_drawn(&self, seat: Seat) -> bool {
        self.turn_of(seat).is_some_and(|start| start != TurnStart::Call)
    }
}

#[cfg(feature = "train")]
impl BySeat<Board> {
    /// Shows `event` to the board of each seat in play.
    pub(crate) fn apply(&mut self, event: &Event) -> Result<(), BoardError> {
        self.0[0].apply(event)?;
        let seats = self.0[0].players().count();
        self.0[1..seats].iter_mut().try_for_each(|board| board.apply(event))
    }
}
