//! Following one game as the host tells it. Nothing that we send changes it.

use super::PlayError;
use super::error::Stage;
use super::fallback::OwnTiles;
use crate::game::{Board, BoardError, Deal, Event, Length, Rules};
use crate::mjai::{Hints, Outgoing};
use crate::tiles::{Players, Seat};

#[derive(Debug)]
pub(super) struct Tracker {
    board: Board,
    own: OwnTiles,
    /// The seat, once anything has told it.
    seat: Option<Seat>,
    stage: Stage,
    /// The board has followed every event of this hand.
    in_step: bool,
    /// The last event that could give us a decision has not been answered or overtaken.
    prompted: bool,
}

impl Tracker {
    pub(super) fn new(rules: Rules, seat: Option<Seat>) -> Self {
        Self {
            board: Board::new(seat.unwrap_or_default(), rules),
            own: OwnTiles::default(),
            seat,
            stage: Stage(None),
            in_step: true,
            prompted: false,
        }
    }

    pub(super) fn board(&self) -> &Board {
        &self.board
    }

    pub(super) fn stage(&self) -> Stage {
        self.stage
    }

    pub(super) fn in_step(&self) -> bool {
        self.in_step
    }

    /// Takes our seat from `event`, if it tells. A deal that shows one hand overrules all else:
    /// the `mjai` package sends every player `"id":0`.
    pub(super) fn find_seat(&mut self, event: &Event) -> Result<(), PlayError> {
        self.seat = match event {
            Event::StartGame(start) => self.seat.or(start.seat),
            Event::StartHand(deal) => Some(only_hand(deal).or(self.seat).ok_or(PlayError::NoSeat)?),
            _ if event.can_prompt() => Some(self.seat.ok_or(PlayError::NoSeat)?),
            _ => self.seat,
        };
        if let Some(seat) = self.seat.filter(|&seat| seat != self.board.seat()) {
            self.board = Board::new(seat, *self.board.rules());
        }
        Ok(())
    }

    /// An error is given once for each hand in which the board loses step.
    pub(super) fn follow(&mut self, event: &Event) -> Result<(), BoardError> {
        self.own.follow(event, self.board.seat());
        let indicator = matches!(event, Event::Indicator(_));
        self.prompted = event.can_prompt() || self.prompted && indicator;
        if let Event::StartHand(deal) = event {
            (self.stage, self.in_step) = (Stage(Some(deal.round)), true);
        }
        // A hand's result still counts: some hosts tell the scores nowhere else.
        let is_play = event.can_prompt() || indicator || matches!(event, Event::RiichiAccepted(_));
        if is_play && !self.in_step {
            return Ok(());
        }
        self.board.apply(event).inspect_err(|_| self.lose_step())
    }

    pub(super) fn set_length(&mut self, length: Length) {
        self.board.set_length(length);
    }

    /// Only before the first deal.
    pub(super) fn set_players(&mut self, players: Players) {
        if players != self.board.players() {
            self.board = Board::new(self.board.seat(), self.board.rules().for_players(players));
        }
    }

    pub(super) fn lose_step(&mut self) {
        self.in_step = false;
    }

    /// Whether the host is waiting for a decision, which it then no longer is.
    pub(super) fn take_prompt(&mut self, hints: &Hints) -> bool {
        std::mem::take(&mut self.prompted) && !hints.muted && self.has_decision(hints)
    }

    pub(super) fn has_decision(&self, hints: &Hints) -> bool {
        if self.in_step {
            self.board.must_act()
        } else {
            self.own.must_discard() || hints.offers_win()
        }
    }

    pub(super) fn last_resort(&self, hints: &Hints) -> Outgoing {
        self.own.last_resort(self.board.seat(), self.board.players(), hints)
    }
}

fn only_hand(deal: &Deal) -> Option<Seat> {
    let mut shown = Seat::ALL.into_iter().filter(|&seat| deal.hands[seat].is_some());
    match (shown.next(), shown.next()) {
        (Some(seat), None) => Some(seat),
        _ => None,
    }
}
