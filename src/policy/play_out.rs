//! A whole game among policies.

use super::Policy;
use crate::game::{Event, IllegalAction, Step, Table};
use crate::tiles::{BySeat, Points};

/// Plays a game to its end and returns the final scores. `watch` sees each event, unmasked, with
/// the table as it stands after it.
pub(crate) fn play_out<P: Policy>(
    table: &mut Table,
    players: &mut BySeat<P>,
    mut watch: impl FnMut(&Event, &Table),
) -> Result<BySeat<Points>, IllegalAction> {
    loop {
        match table.step() {
            Step::Event(event) => watch(&event, table),
            Step::Ask(seat) => table.act(seat, players[seat].choose(table.board(seat)))?,
            Step::Over(scores) => return Ok(scores),
        }
    }
}
