//! The single shuffles. A deck lists its cards from the top.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::USUAL_CARDS;
use crate::stats::Generator;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Sorted,
    Uniform,
    /// Moves this many cards from the top to the bottom, or a random number near half.
    Cut(Option<usize>),
    Hindu {
        passes: usize,
    },
    /// Drops each card on a random pile.
    Deal {
        piles: usize,
    },
    /// Deals round the piles in turn.
    PlainDeal {
        piles: usize,
    },
    /// Interleaves two halves perfectly. An out-faro keeps the top card on top.
    Faro {
        passes: usize,
        out: bool,
    },
    Wash {
        strokes: usize,
    },
    Riffle {
        passes: usize,
    },
}

impl Step {
    /// `spare` is scratch space as long as the deck.
    pub(super) fn apply(self, deck: &mut [u16], spare: &mut [u16], rng: &mut Generator) {
        let cards = deck.len();
        let mut repeat = |times, pass: &mut dyn FnMut(&[u16], &mut [u16])| {
            for _ in 0..times {
                spare.copy_from_slice(deck);
                pass(spare, deck);
            }
        };
        match self {
            Self::Sorted => {}
            Self::Uniform => deck.shuffle(rng),
            Self::Cut(depth) => deck.rotate_left(cut_depth(depth, cards, rng)),
            Self::Hindu { passes } => repeat(passes, &mut |from, to| hindu(from, to, rng)),
            Self::Deal { piles } => deal(deck, random_piles(piles, rng)),
            Self::PlainDeal { piles } => deal(deck, (0..piles).cycle()),
            Self::Faro { passes, out } => repeat(passes, &mut |from, to| faro(from, to, out)),
            Self::Wash { strokes } => repeat(strokes, &mut |from, to| wash(from, to, rng)),
            Self::Riffle { passes } => repeat(passes, &mut |from, to| riffle(from, to, rng)),
        }
    }
}

/// The cards that a cut moves: as given, or 16 to 36 of 52.
pub(crate) fn cut_depth(given: Option<usize>, cards: usize, rng: &mut Generator) -> usize {
    let least = in_proportion(16, cards);
    given.unwrap_or_else(|| rng.random_range(least..=cards - least))
}

/// The pile for each card of a random deal.
pub(crate) fn random_piles(piles: usize, rng: &mut Generator) -> impl Iterator<Item = usize> {
    std::iter::repeat_with(move || rng.random_range(0..piles))
}

/// Scales a number of cards from the usual deck to this one.
fn in_proportion(usual: usize, cards: usize) -> usize {
    ((usual * cards + USUAL_CARDS / 2) / USUAL_CARDS).max(1)
}

/// Packets of 4 to 20 cards come off the top, each onto the one before.
fn hindu(mut from: &[u16], to: &mut [u16], rng: &mut Generator) {
    let sizes = in_proportion(4, to.len())..=in_proportion(20, to.len());
    while !from.is_empty() {
        let (packet, rest) = from.split_at(rng.random_range(sizes.clone()).min(from.len()));
        to[rest.len()..from.len()].copy_from_slice(packet);
        from = rest;
    }
}

/// Dealing reverses each pile, and the last pile ends on top.
fn deal(deck: &mut [u16], piles: impl Iterator<Item = usize>) {
    let mut dealt: Vec<(u16, u16)> =
        piles.map(|pile| pile as u16).zip(deck.to_vec()).take(deck.len()).collect();
    dealt.sort_by_key(|&(pile, _)| pile);
    deck.iter_mut().rev().zip(dealt).for_each(|(slot, (_, card))| *slot = card);
}

fn faro(from: &[u16], to: &mut [u16], out: bool) {
    let (top, bottom) = from.split_at((from.len() + usize::from(out)) / 2);
    let halves = if out { [top, bottom] } else { [bottom, top] };
    for (position, slot) in to.iter_mut().enumerate() {
        *slot = halves[position % 2][position / 2];
    }
}

/// One stroke over cards spread in a ring: a palm covers half of them, and each card under it
/// either sticks and is dragged a random way along, or stays.
fn wash(from: &[u16], to: &mut [u16], rng: &mut Generator) {
    let (cards, palm) = (from.len(), from.len().div_ceil(2));
    let (start, drag) = (rng.random_range(0..cards), rng.random_range(0..cards));
    let mut spread: Vec<(usize, u16)> = (from.iter().enumerate())
        .map(|(position, &card)| {
            let sticks = (position + cards - start) % cards < palm && rng.random();
            // Doubling leaves a gap after each card for a dragged one to slide into.
            (if sticks { (position + drag) % cards * 2 + 1 } else { position * 2 }, card)
        })
        .collect();
    spread.sort_unstable();
    to.iter_mut().zip(spread).for_each(|(slot, (_, card))| *slot = card);
}

/// The Gilbert-Shannon-Reeds riffle. A fair coin for each position, saying which half fills it,
/// is the same as a binomial cut followed by drops in proportion to the halves' sizes.
fn riffle(from: &[u16], to: &mut [u16], rng: &mut Generator) {
    to.fill_with(|| rng.random::<bool>().into());
    let mut next = [0, to.iter().filter(|&&half| half == 0).count()];
    for slot in to {
        let half = usize::from(*slot);
        *slot = from[next[half]];
        next[half] += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::generator;

    fn shuffled(step: Step, cards: u16) -> Vec<u16> {
        let mut deck: Vec<u16> = (0..cards).collect();
        step.apply(&mut deck, &mut vec![0; cards.into()], &mut generator(1, cards.into()));
        deck
    }

    #[test]
    fn the_fixed_shuffles_give_their_known_orders() {
        assert_eq!(shuffled(Step::Cut(Some(2)), 5), [2, 3, 4, 0, 1]);
        assert_eq!(shuffled(Step::PlainDeal { piles: 2 }, 5), [3, 1, 4, 2, 0]);
        assert_eq!(shuffled(Step::Faro { passes: 1, out: false }, 5), [2, 0, 3, 1, 4]);
        assert!(shuffled(Step::Faro { passes: 8, out: true }, 52).is_sorted());
        assert!(shuffled(Step::Faro { passes: 26, out: false }, 52).iter().rev().is_sorted());
    }

    #[test]
    fn every_shuffle_keeps_every_card_at_every_size() {
        let steps = [
            Step::Uniform,
            Step::Cut(None),
            Step::Hindu { passes: 3 },
            Step::Deal { piles: 7 },
            Step::PlainDeal { piles: 7 },
            Step::Faro { passes: 1, out: true },
            Step::Faro { passes: 1, out: false },
            Step::Wash { strokes: 3 },
            Step::Riffle { passes: 3 },
        ];
        for (step, cards) in steps.into_iter().flat_map(|step| (2..70).map(move |n| (step, n))) {
            let mut deck = shuffled(step, cards);
            deck.sort_unstable();
            assert!(deck.into_iter().eq(0..cards), "{step:?} on {cards} cards");
        }
    }
}
