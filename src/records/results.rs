//! Each player's results over many logs, in which a game counts once. Games of three and of four
//! are counted apart.

use std::collections::{BTreeMap, BTreeSet};

use super::{Copies, Extent, GameName, GameOrder, LogNotes, Record, Report, Tally};
use crate::tiles::{BySeat, Players};

/// The kind of game, and a player's name.
pub(crate) type Entrant = (Players, String);

#[derive(Default)]
pub(crate) struct Results {
    games: Copies<Game>,
    players: BTreeMap<Entrant, Player>,
    logs: LogNotes,
}

#[derive(Default)]
pub(crate) struct Player {
    pub(crate) tally: Tally,
    /// Of the logs that name this player.
    pub(crate) logs: LogNotes,
}

#[derive(Default)]
enum Game {
    #[default]
    New,
    /// The best copy so far is cut off or faulty, so a better one may yet take its place.
    Waiting(Box<WaitingCopy>),
    Counted,
}

struct WaitingCopy {
    /// How far it goes, and how many of its hands count.
    merit: (Extent, u64),
    order: GameOrder,
    /// Its name, if it is cut off.
    cut_off: Option<GameName>,
    entrants: Vec<Entrant>,
    tallies: BySeat<Tally>,
}

impl Results {
    /// Adds a [completed](Record::complete) game, with its `report`.
    pub(crate) fn add(&mut self, record: &Record, report: &Report) {
        let (game, extent) = self.games.entry(record);
        let (faults, tallies) = (record.list_faults(report), record.tallies(report));
        let note = |logs: &mut LogNotes| {
            logs.copies += usize::from(!matches!(game, Game::New));
            logs.add_faults(&faults);
        };
        note(&mut self.logs);
        let names = record.player_names().iter();
        let entrants = Vec::from_iter(names.map(|name| (record.players(), name.clone())));
        for entrant in BTreeSet::from_iter(&entrants) {
            note(&mut self.players.entry(entrant.clone()).or_default().logs);
        }
        let merit = (extent, tallies.0[0].hands());
        match game {
            Game::Counted => {}
            _ if record.is_finished() && faults.is_empty() => {
                *game = Game::Counted;
                count(&mut self.players, &entrants, &tallies);
            }
            Game::Waiting(best) if best.merit >= merit => {}
            _ => {
                let cut_off = (!record.is_finished()).then(|| GameName::of(record));
                let order = record.order();
                *game = Game::Waiting(Box::new(WaitingCopy {
                    merit,
                    order,
                    cut_off,
                    entrants,
                    tallies,
                }));
            }
        }
    }

    /// The players, and the notes on all the logs.
    pub(crate) fn finish(self) -> (BTreeMap<Entrant, Player>, LogNotes) {
        let Self { games, mut players, mut logs } = self;
        let waiting = games.into_values().filter_map(|game| match game {
            Game::Waiting(copy) => Some(copy),
            Game::New | Game::Counted => None,
        });
        let mut waiting = Vec::from_iter(waiting);
        waiting.sort_by(|a, b| a.order.cmp(&b.order));
        for copy in waiting {
            count(&mut players, &copy.entrants, &copy.tallies);
            for entrant in BTreeSet::from_iter(copy.entrants) {
                players.entry(entrant).or_default().logs.cut_off.extend(copy.cut_off.clone());
            }
            logs.cut_off.extend(copy.cut_off);
        }
        (players, logs)
    }
}

fn count(players: &mut BTreeMap<Entrant, Player>, entrants: &[Entrant], tallies: &BySeat<Tally>) {
    for (entrant, tally) in entrants.iter().zip(&tallies.0) {
        players.entry(entrant.clone()).or_default().tally.merge(tally);
    }
}
