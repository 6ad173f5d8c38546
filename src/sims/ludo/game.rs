//! Playing games and counting the winners.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::{Board, Move, Rules, SEATS, SIX, Strategy};
use crate::sims::{Run, Tally};
use crate::stats::{ChiSquare, Generator, Histogram, Rate};

/// Who plays, and where.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lineup {
    pub(crate) rules: Rules,
    pub(crate) agents: [Strategy; SEATS],
    /// Whether the agents draw for seats before each game.
    pub(crate) shuffle_seats: bool,
    pub(crate) first_seat: usize,
}

/// One roll of the die.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    pub(crate) round: usize,
    pub(crate) seat: usize,
    pub(crate) roll: u8,
    pub(crate) moved: Option<Move>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Finish {
    pub(crate) seat: usize,
    pub(crate) agent: Strategy,
    pub(crate) round: usize,
}

impl Lineup {
    /// Plays one game, showing `watch` each turn and the board after it.
    pub(crate) fn play(&self, rng: &mut Generator, mut watch: impl FnMut(Turn, &Board)) -> Finish {
        let mut agents = self.agents;
        if self.shuffle_seats {
            agents.shuffle(rng);
        }
        let mut board = Board::new(self.rules);
        let mut turns = 0;
        loop {
            let (round, seat) = (1 + turns / SEATS, (self.first_seat + turns) % SEATS);
            let roll = rng.random_range(1..=SIX);
            let moves = board.moves(seat, roll);
            let moved = (!moves.is_empty())
                .then(|| board.play(agents[seat].agent().choose(&board, &moves, rng)));
            watch(Turn { round, seat, roll, moved }, &board);
            if let Some(Move { seat, .. }) = moved.filter(|step| board.has_won(step.seat)) {
                return Finish { seat, agent: agents[seat], round };
            }
            turns += usize::from(roll != SIX);
        }
    }

    /// Every distinct way to seat these agents.
    pub(crate) fn seatings(&self) -> Vec<Self> {
        let mut orders = vec![self.agents];
        for seat in 0..SEATS {
            let swapped = |mut order: [Strategy; SEATS], other| {
                order.swap(seat, other);
                order
            };
            let each = |order| (seat..SEATS).map(move |other| swapped(order, other));
            orders = orders.into_iter().flat_map(each).collect();
        }
        orders.sort_unstable();
        orders.dedup();
        orders.into_iter().map(|agents| Self { agents, ..*self }).collect()
    }
}

/// The outcome of many games.
#[derive(Clone, Debug, Default)]
pub(crate) struct Results {
    seats: Histogram,
    agents: Histogram,
    pub(crate) rounds: Histogram,
}

impl Results {
    pub(crate) fn seat_wins(&self) -> [Rate; SEATS] {
        std::array::from_fn(|seat| self.seats.rate(seat))
    }

    /// The share of games won by any seat that plays this way.
    pub(crate) fn agent_wins(&self, agent: Strategy) -> Rate {
        self.agents.rate(agent as usize)
    }

    pub(crate) fn seat_test(&self) -> ChiSquare {
        ChiSquare::against_equal_shares(&self.seat_wins().map(|wins| wins.hits))
    }
}

impl Tally for Results {
    fn merge(&mut self, other: &Self) {
        self.seats.merge(&other.seats);
        self.agents.merge(&other.agents);
        self.rounds.merge(&other.rounds);
    }
}

pub(crate) fn simulate(lineup: &Lineup, run: Run) -> Results {
    run.tally(Results::default(), |results, rng| {
        let finish = lineup.play(rng, |_, _| {});
        results.seats.record(finish.seat);
        results.agents.record(finish.agent as usize);
        results.rounds.record(finish.round);
    })
}
