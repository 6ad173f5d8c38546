//! A hand, or a whole game, among policies.

use super::full::Full;
use super::{Candidate, Policy};
use crate::game::{Board, Ending, Event, Step, Table};
use crate::model::{Objective, Pricer, Weights};
use crate::tiles::{BySeat, Seat};

/// How a hand has ended, if it has.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct HandResult {
    pub(crate) ending: Option<Ending>,
    pub(crate) winners: BySeat<bool>,
    pub(crate) dealt_in: Option<Seat>,
}

impl HandResult {
    /// Takes in an event that `table` has just dealt.
    pub(crate) fn follow(&mut self, event: &Event, table: &Table) {
        let dealer = table.board(Seat::default()).situation().dealer;
        match event {
            Event::StartHand(_) => *self = Self::default(),
            Event::Win(win) => {
                self.winners[win.seat] = true;
                self.dealt_in = Some(win.from).filter(|&from| from != win.seat);
                self.ending = Some(Ending::Won { by_dealer: self.winners[dealer] });
            }
            Event::DrawnHand(drawn) => {
                let exhausted =
                    |tenpai: BySeat<bool>| Ending::Exhausted { dealer_tenpai: tenpai[dealer] };
                self.ending = Some(drawn.tenpai.map_or(Ending::Aborted, exhausted));
            }
            _ => {}
        }
    }

    /// The placement points of the seat whose `board` has been paid, with its whole score
    /// [carried](Pricer::carried).
    pub(crate) fn worth(&self, board: &Board, weights: &Weights, objective: Objective) -> f32 {
        let (pricer, ending) = (Pricer::of(board, objective), self.ending);
        let ending = ending.expect("a hand ends in a win or a draw");
        pricer.settled(weights, ending, self.winners[board.seat()]) + pricer.carried()
    }
}

/// Has `ours` make the move `of`, and plays the hand to its end. `watch` sees each event, unmasked,
/// with the table as it stands after it.
pub(crate) fn play_hand(
    table: &mut Table,
    (ours, of): (Seat, &Candidate),
    players: &mut BySeat<Full>,
    mut watch: impl FnMut(&Event, &Table),
) -> HandResult {
    Seat::ALL.into_iter().for_each(|seat| players[seat].stay_dama(seat == ours && of.held));
    let mut planned =
        Vec::from_iter(of.then_discard.map(|tile| table.board(ours).discard_of(tile)));
    planned.push(of.action);
    let mut result = HandResult::default();
    loop {
        match table.step() {
            Step::Ask(seat) => {
                let board = table.board(seat);
                let action = planned.pop_if(|_| seat == ours).filter(|&it| board.is_legal(it));
                let action = action.unwrap_or_else(|| players[seat].choose(board));
                table.act(seat, action).expect("built-in players are legal");
            }
            Step::Event(Event::EndHand) | Step::Over(_) => return result,
            Step::Event(event) => {
                // Another player's claim came first, or our own move is over.
                if matches!(event, Event::Draw { .. } | Event::Discard { .. }) {
                    planned.clear();
                }
                result.follow(&event, table);
                watch(&event, table);
            }
        }
    }
}

/// Plays a game to its end and returns the final scores, with the same `watch`.
#[cfg(any(test, feature = "train"))]
pub(crate) fn play_out<P: Policy>(
    table: &mut Table,
    players: &mut BySeat<P>,
    mut watch: impl FnMut(&Event, &Table),
) -> Result<BySeat<crate::tiles::Points>, crate::game::IllegalAction> {
    loop {
        match table.step() {
            Step::Event(event) => watch(&event, table),
            Step::Ask(seat) => table.act(seat, players[seat].choose(table.board(seat)))?,
            Step::Over(scores) => return Ok(scores),
        }
    }
}
