//! Old Maid: does the parity of the dealt hand decide who wins?

use arrayvec::ArrayVec;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::{Run, Tally, bits};
use crate::stats::{ChiSquare, Generator, Histogram, Rate};

pub(crate) const MAX_PLAYERS: usize = 20;
const CARDS: usize = 53;
const RANKS: usize = 13;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rules {
    pub(crate) players: usize,
    pub(crate) deal_from: Start,
    pub(crate) first_drawer: Start,
    pub(crate) draw_from: Neighbour,
    pub(crate) joker: Joker,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub(crate) enum Start {
    /// The lowest seat that is in the game
    Lowest,
    /// Any seat that is in the game
    Random,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub(crate) enum Neighbour {
    /// The player who has just drawn, so each player draws and then gives
    Previous,
    /// The player who draws next, so each player gives and then draws
    Next,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub(crate) enum Joker {
    /// It never pairs
    True,
    /// It pairs with aces, a bug in the study
    Ace,
}

/// Whether a player was dealt an odd or an even number of cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Parity {
    Odd,
    Even,
}

impl Rules {
    /// The cards dealt to the player `offset` seats after the start of the deal.
    pub(crate) fn dealt(&self, offset: usize) -> usize {
        (CARDS - offset).div_ceil(self.players)
    }

    pub(crate) fn players_with(&self, parity: Parity) -> usize {
        (0..self.players).filter(|&offset| self.parity(offset) == parity).count()
    }

    fn parity(&self, offset: usize) -> Parity {
        if self.dealt(offset) % 2 == 1 { Parity::Odd } else { Parity::Even }
    }
}

/// The outcome of many games.
#[derive(Clone, Debug)]
pub(crate) struct Results {
    pub(crate) rules: Rules,
    /// For each finishing place, the seats that took it.
    seats: Vec<Histogram>,
    /// For each finishing place, the parities that took it.
    parities: Vec<Histogram>,
    pub(crate) draws: Histogram,
}

impl Results {
    /// How often `seat` finished in `place`, where 0 is first.
    pub(crate) fn by_seat(&self, place: usize, seat: usize) -> Rate {
        self.seats[place].rate(seat)
    }

    /// How often any of the players with `parity` finished in `place`.
    pub(crate) fn by_parity(&self, place: usize, parity: Parity) -> Rate {
        self.parities[place].rate(parity as usize)
    }

    pub(crate) fn first_place_test(&self) -> ChiSquare {
        let wins: Vec<_> = (0..self.rules.players).map(|seat| self.seats[0].count(seat)).collect();
        ChiSquare::against_equal_shares(&wins)
    }
}

impl Tally for Results {
    fn merge(&mut self, other: &Self) {
        for place in 0..self.rules.players {
            self.seats[place].merge(&other.seats[place]);
            self.parities[place].merge(&other.parities[place]);
        }
        self.draws.merge(&other.draws);
    }
}

pub(crate) fn simulate(rules: Rules, run: Run) -> Results {
    let places = vec![Histogram::default(); rules.players];
    let empty =
        Results { rules, seats: places.clone(), parities: places, draws: Histogram::default() };
    run.tally(empty, |results, rng| {
        let start = rules.deal_from.among(rules.players, rng);
        let mut game = Game::deal(rules, start, rng);
        results.draws.record(game.play_out(rules, rng));
        for (place, &seat) in game.finished.iter().enumerate() {
            let offset = (seat + rules.players - start) % rules.players;
            results.seats[place].record(seat);
            results.parities[place].record(rules.parity(offset) as usize);
        }
    })
}

impl Start {
    fn among(self, seats: usize, rng: &mut Generator) -> usize {
        match self {
            Self::Lowest => 0,
            Self::Random => rng.random_range(0..seats),
        }
    }
}

struct Game {
    /// A bit for each rank held. Pairs go at once, so adding a card is an exclusive or.
    hands: [u16; MAX_PLAYERS],
    /// Seats in the order that they went out.
    finished: ArrayVec<usize, MAX_PLAYERS>,
}

impl Game {
    fn deal(rules: Rules, start: usize, rng: &mut Generator) -> Self {
        let mut deck: [u16; CARDS] = std::array::from_fn(|card| 1 << (card % RANKS));
        if matches!(rules.joker, Joker::True) {
            deck[CARDS - 1] = 1 << RANKS;
        }
        deck.shuffle(rng);

        let mut hands = [0; MAX_PLAYERS];
        let mut round_the_table = (start..rules.players).chain((0..rules.players).cycle());
        for (card, seat) in deck.into_iter().zip(&mut round_the_table) {
            hands[seat] ^= card;
        }
        let finished = round_the_table.take(rules.players).filter(|&seat| hands[seat] == 0);
        Self { finished: finished.collect(), hands }
    }

    /// Plays until one holder is left, and returns the number of draws.
    fn play_out(&mut self, rules: Rules, rng: &mut Generator) -> usize {
        let mut holders: ArrayVec<usize, MAX_PLAYERS> =
            (0..rules.players).filter(|&seat| self.hands[seat] != 0).collect();
        let mut turn = rules.first_drawer.among(holders.len(), rng);
        let mut draws = 0;
        while holders.len() > 1 {
            let neighbour = match rules.draw_from {
                Neighbour::Previous => turn + holders.len() - 1,
                Neighbour::Next => turn + 1,
            };
            let (drawer, giver) = (holders[turn], holders[neighbour % holders.len()]);
            let card = random_card(self.hands[giver], rng);
            for seat in [giver, drawer] {
                self.hands[seat] ^= card;
                if self.hands[seat] == 0 {
                    self.finished.push(seat);
                    holders.retain(|holder| *holder != seat);
                }
            }
            turn = holders.iter().position(|&seat| seat > drawer).unwrap_or(0);
            draws += 1;
        }
        self.finished.extend(holders);
        draws
    }
}

fn random_card(hand: u16, rng: &mut Generator) -> u16 {
    let pick = rng.random_range(0..hand.count_ones()) as usize;
    1 << bits(hand.into()).nth(pick).expect("the pick is within the hand")
}
