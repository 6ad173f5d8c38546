//! Positions for tests, written as players would describe them.

use super::{Board, Deal, Event, Round, Rules};
use crate::tiles::literal::{hand, tile};
use crate::tiles::{BySeat, Seat};

/// Seat 0's board in East 1, just after the deal.
pub(crate) fn dealt(tiles: &str, indicator: &str, dealer: usize) -> Board {
    let mut board = Board::new(Seat::ALL[0], Rules::TENHOU);
    let deal = Deal {
        round: Round::default(),
        dealer: Seat::ALL[dealer],
        counters: 0,
        sticks: None,
        scores: None,
        indicator: tile(indicator),
        hands: BySeat([Some(hand(tiles)), None, None, None]),
    };
    board.apply(&Event::StartHand(Box::new(deal))).unwrap();
    board
}

impl Board {
    /// We draw this tile.
    pub(crate) fn we_draw(&mut self, drawn: &str) {
        self.apply(&Event::Draw { seat: self.seat(), tile: Some(tile(drawn)) }).unwrap();
    }

    /// We discard this tile.
    pub(crate) fn we_discard(&mut self, thrown: &str) {
        let (tile, seat) = (tile(thrown), self.seat());
        self.apply(&Event::Discard { seat, tile, tsumogiri: self.drawn() == Some(tile) }).unwrap();
    }

    /// Another seat draws and discards from the hand, declaring riichi if `thrown` ends in `!`.
    pub(crate) fn they_discard(&mut self, seat: usize, thrown: &str) {
        let (seat, riichi) = (Seat::ALL[seat], thrown.ends_with('!'));
        let tile = tile(thrown.trim_end_matches('!'));
        let tsumogiri = self.player(seat).in_riichi();
        let events = [
            Some(Event::Draw { seat, tile: None }),
            riichi.then_some(Event::Riichi(seat)),
            Some(Event::Discard { seat, tile, tsumogiri }),
            riichi.then_some(Event::RiichiAccepted(seat)),
        ];
        events.iter().flatten().for_each(|event| self.apply(event).unwrap());
    }
}
