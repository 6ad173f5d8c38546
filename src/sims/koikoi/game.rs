//! A game of several rounds, and matches between agents.

use rand::RngExt;

use super::{Agent, Round, Rules};
use crate::sims::{Run, Tally};
use crate::stats::{Generator, Histogram, Rate};

/// The running score of a game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Game {
    rules: Rules,
    dealer: usize,
    pub(crate) totals: [usize; 2],
}

impl Game {
    /// Draws for the first deal.
    pub(crate) fn new(rules: Rules, rng: &mut Generator) -> Self {
        Self { rules, dealer: rng.random_range(0..2), totals: [0; 2] }
    }

    pub(crate) fn deal(&self, rng: &mut Generator) -> Round {
        Round::deal(self.rules, self.dealer, rng)
    }

    /// Scores a finished round. Its winner deals next, and after a draw the dealer stays.
    pub(crate) fn settle(&mut self, round: &Round) {
        if let Some(win) = round.win() {
            self.totals[win.player] += win.score;
            self.dealer = win.player;
        }
    }

    pub(crate) fn leader(&self) -> Option<usize> {
        let [first, second] = self.totals;
        (first != second).then_some(usize::from(second > first))
    }
}

/// One player's results over many games.
#[derive(Clone, Debug, Default)]
pub(crate) struct Record {
    pub(crate) games_won: Rate,
    pub(crate) rounds_won: Rate,
    pub(crate) totals: Histogram,
}

impl Tally for [Record; 2] {
    fn merge(&mut self, other: &Self) {
        for (ours, theirs) in self.iter_mut().zip(other) {
            ours.games_won.merge(theirs.games_won);
            ours.rounds_won.merge(theirs.rounds_won);
            ours.totals.merge(&theirs.totals);
        }
    }
}

pub(crate) fn simulate_games(agents: [Agent; 2], rounds: u16, run: Run) -> [Record; 2] {
    run.tally(Default::default(), |records: &mut [Record; 2], rng| {
        let mut game = Game::new(agents[0].rules, rng);
        for _ in 0..rounds {
            let mut round = game.deal(rng);
            round.play_out(|view, choices| agents[view.player].choose(view, choices, rng));
            game.settle(&round);
            for (player, record) in records.iter_mut().enumerate() {
                record.rounds_won.record(round.win().is_some_and(|win| win.player == player));
            }
        }
        for (player, record) in records.iter_mut().enumerate() {
            record.games_won.record(game.leader() == Some(player));
            record.totals.record(game.totals[player]);
        }
    })
}
