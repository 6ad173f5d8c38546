//! The players that gates and checks are made with.

use std::sync::Arc;

use crate::game::{Event, Rules, Table};
use crate::model::{Objective, Weights};
use crate::policy::full::{Full, Settings};
use crate::policy::play_out;
use crate::records::Record;
use crate::tiles::{BySeat, Players, Points, Seat};

fn settings(weights: &Arc<Weights>, objective: Objective) -> Settings {
    Settings { weights: Some(Arc::clone(weights)), objective, ..Settings::default() }
}

pub(super) fn full(weights: &Arc<Weights>, objective: Objective) -> Full {
    Full::new(settings(weights, objective))
}

/// Its dama keeps quiet on its wait, so that its play is what its figures describe.
pub(super) fn fast(weights: &Arc<Weights>, objective: Objective) -> Full {
    Full::new(Settings { searches: false, holds_dama: true, ..settings(weights, objective) })
}

/// What `seat` played for in a saved game.
pub(super) fn stakes(record: &Record, seat: Seat) -> Objective {
    Objective::Placement(record.prizes(seat).unwrap_or_default())
}

/// Plays one game, and returns its events and final scores. `watch` sees each seat that has drawn.
pub(super) fn play_game(
    game: Players,
    wall_seed: u64,
    mut players: BySeat<Full>,
    mut watch: impl FnMut(&Table, Seat),
) -> (Vec<Event>, BySeat<Points>) {
    let (table, mut events) =
        (&mut Table::new(Rules::TENHOU.for_players(game), wall_seed), Vec::new());
    let scores = play_out(table, &mut players, |event, table| {
        if let Event::Draw { seat, .. } = *event {
            watch(table, seat);
        }
        events.push(event.clone());
    });
    (events, scores.expect("built-in players are legal"))
}
