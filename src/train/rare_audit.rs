//! Whether the figures of rare positions come true.

use std::sync::Arc;

use super::calibration::{Forecasts, WIN_UNIT};
use super::players::{fast, full};
use super::rare::Rare;
use crate::game::{Event, Step, Table};
use crate::model::{Objective, Weights};
use crate::policy::{Policy, Stakes};
use crate::stats::Generator;
use crate::tiles::{BySeat, Seat};

/// How often each position is played out.
const PLAY_OUTS: usize = 2;

/// Sets what `full` says of the next move of `seat` against how that plays out.
pub(super) fn add(
    forecasts: &mut Forecasts,
    rare: Rare,
    mut table: Table,
    seat: Seat,
    weights: &Arc<Weights>,
    dice: &mut Generator,
) {
    let mut players = BySeat::from_fn(|_| fast(weights, Objective::default()));
    loop {
        match table.step() {
            Step::Ask(asked) if asked == seat && table.board(seat).drawn().is_some() => break,
            Step::Ask(asked) => {
                let action = players[asked].choose(table.board(asked));
                table.act(asked, action).expect("built-in players are legal");
            }
            Step::Event(Event::EndHand) | Step::Over(_) => return,
            Step::Event(_) => {}
        }
    }
    let decision = full(weights, Objective::default()).decide(table.board(seat));
    let mut moves = decision.candidates().iter().filter(|it| it.shanten.is_some());
    let Some(of) = moves.find(|it| rare != Rare::Kan || it.is_kan()) else { return };
    let stakes = Stakes::of(table.board(seat), weights, Objective::default());
    let (mut wins, mut points) = (0.0, 0.0);
    for _ in 0..PLAY_OUTS {
        let Some(again) = Table::reshuffled(table.boards(), dice) else { return };
        let outcome = stakes.play_move(again, of, &mut players);
        wins += f32::from(outcome.won);
        points += outcome.points as f32 / WIN_UNIT;
    }
    let [of_win, of_points] = match rare {
        Rare::Yakuman => ["yakuman shape wins", "yakuman shape's points"],
        Rare::PoorWait => ["dead or one-sided wait wins", "dead or one-sided wait's points"],
        Rare::Kan => ["kan wins", "kan's points"],
        Rare::LastTurns => ["last turns win", "last turns' points"],
        Rare::LastHand => ["last hand wins", "last hand's points"],
    };
    forecasts.add(of_win, of.win.unwrap_or(0.0), wins / PLAY_OUTS as f32);
    let predicted = of.points.unwrap_or(0.0) / WIN_UNIT;
    forecasts.add(of_points, predicted, points / PLAY_OUTS as f32);
}
