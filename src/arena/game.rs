//! Playing one game of a match.

use super::{Arena, GameResult, Stop};
use crate::game::{Event, Step, Table};
use crate::policy::{Policy, Tsumogiri};
use crate::tiles::{BySeat, Seat};

/// Plays the game with this number, unless it is stopped first.
pub(super) fn play(arena: &Arena, game: u64, stop: &Stop) -> Option<GameResult> {
    let seating = arena.split.seating(game);
    let mut players = BySeat::from_fn(|seat| (arena.players[seating[seat]].build)());
    let mut table = Table::new(arena.rules, arena.split.wall_seed(arena.seed, game));
    let mut result = GameResult { game, ..GameResult::default() };
    let mut dealt_in = None;
    loop {
        match table.step() {
            Step::Event(Event::Win(win)) => {
                result.wins[win.seat] += 1;
                dealt_in = (win.from != win.seat).then_some(win.from);
            }
            Step::Event(Event::EndHand) => {
                result.hands += 1;
                for seat in Seat::ALL {
                    let player = table.board(seat).player(seat);
                    result.deal_ins[seat] += u16::from(dealt_in == Some(seat));
                    result.riichi[seat] += u16::from(player.in_riichi());
                    result.calls[seat] += u16::from(player.is_open());
                }
                dealt_in = None;
            }
            Step::Event(_) => {}
            Step::Ask(_) if stop.is_requested() => return None,
            Step::Ask(seat) => {
                if table.act(seat, players[seat].choose(table.board(seat))).is_err() {
                    let action = Tsumogiri.choose(table.board(seat));
                    table.act(seat, action).expect("the move of last resort is legal");
                }
            }
            Step::Over(scores) => return Some(GameResult { scores, ..result }),
        }
    }
}
