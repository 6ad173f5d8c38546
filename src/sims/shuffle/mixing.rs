//! Measuring where cards end up.

use super::Method;
use crate::sims::{Run, Tally};
use crate::stats::{Histogram, Interval};

/// The first matrix counts each card's final position. Matrix `j` after it counts how far each
/// card lies below the one that started `j` above it, round the deck.
pub(crate) const MATRICES: usize = 4;

/// Deviations are quoted for this many trials, as the study ran.
const DEVIATION_TRIALS: f64 = 10_000.0;

/// The outcome of many shuffles of a sorted deck.
#[derive(Clone, Debug)]
pub(crate) struct Mixing {
    cards: usize,
    /// By matrix, then position or distance, then card.
    counts: Vec<u32>,
    /// For each trial, how many cards still touch their old neighbour.
    touching: Histogram,
}

impl Mixing {
    fn new(cards: usize) -> Self {
        Self { cards, counts: vec![0; MATRICES * cards * cards], touching: Histogram::default() }
    }

    fn record(&mut self, positions: &[u16]) {
        let cards = self.cards;
        for (matrix, counts) in self.counts.chunks_mut(cards * cards).enumerate() {
            if matrix == 0 {
                let rows = positions.iter().map(|&position| usize::from(position));
                rows.enumerate().for_each(|(card, row)| counts[row * cards + card] += 1);
            } else {
                let rows = distances(positions, matrix);
                rows.enumerate().for_each(|(card, row)| counts[row * cards + card] += 1);
            }
        }
        let touching = distances(positions, 1).filter(|&gap| gap == 1 || gap == cards - 1);
        self.touching.record(touching.count());
    }

    /// The share of cards that still touch their old neighbour, on either side.
    pub(crate) fn adjacency(&self) -> f64 {
        self.touching.mean().value() / self.cards as f64
    }

    pub(crate) fn adjacency_interval(&self) -> Option<Interval> {
        Some(self.touching.mean().interval()?.per(self.cards as f64))
    }

    /// The adjacency of a perfect shuffle.
    pub(crate) fn uniform_adjacency(cards: usize) -> f64 {
        (2.0 / (cards - 1) as f64).min(1.0)
    }

    /// A matrix as shares of the trials: a row for each position or distance, a column a card.
    pub(crate) fn shares(&self, matrix: usize) -> Vec<Vec<f64>> {
        let trials = self.touching.samples() as f64;
        let rows = self.counts.chunks(self.cards).skip(matrix * self.cards).take(self.cards);
        rows.map(|row| row.iter().map(|&count| f64::from(count) / trials).collect()).collect()
    }

    /// The population deviation of a matrix's cells, scaled to 10,000 trials.
    pub(crate) fn deviation(&self, matrix: usize) -> f64 {
        let cards = self.cards as f64;
        let gaps = self.shares(matrix).into_iter().flatten().map(|share| share - 1.0 / cards);
        gaps.map(|gap| gap * gap).sum::<f64>().sqrt() / cards * DEVIATION_TRIALS
    }
}

/// For each card, how far it lies below the card that started `back` above it.
fn distances(positions: &[u16], back: usize) -> impl Iterator<Item = usize> {
    let cards = positions.len();
    let (head, tail) = positions.split_at(cards - back % cards);
    positions.iter().zip(tail.iter().chain(head)).map(move |(&card, &earlier)| {
        usize::from(card) + if card < earlier { cards } else { 0 } - usize::from(earlier)
    })
}

impl Tally for Mixing {
    fn merge(&mut self, other: &Self) {
        self.counts.iter_mut().zip(&other.counts).for_each(|(ours, theirs)| *ours += theirs);
        self.touching.merge(&other.touching);
    }
}

pub(crate) fn simulate(method: &Method, cards: usize, run: Run) -> Mixing {
    debug_assert!(u32::try_from(run.trials).is_ok(), "a cell could overflow");
    run.tally(Mixing::new(cards), |mixing, rng| {
        let mut deck: Vec<u16> = (0..cards as u16).collect();
        let mut spare = vec![0; cards];
        method.steps().iter().for_each(|step| step.apply(&mut deck, &mut spare, rng));
        let mut positions = spare;
        (0..).zip(deck).for_each(|(position, card)| positions[usize::from(card)] = position);
        mixing.record(&positions);
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn distances_run_round_the_deck() {
        // The order 1, 3, 0, 2.
        assert!(distances(&[2, 0, 3, 1], 1).eq([1, 2, 3, 2]));
    }
}
