//! Scoring many calls against one set of candidates.

use super::code::{MAX_DIGITS, MAX_SYMBOLS};
use super::{Code, Game};
use crate::sims::bits;

/// A reply is numbered `eat * (digits + 1) + bite`, which is below this.
const REPLY_NUMBERS: usize = 128;

/// How a call divides the candidates by reply.
#[derive(Clone, Copy, Debug)]
pub(super) struct Split {
    pub(super) call: Code,
    /// The bits still missing after the reply, on average. Less means a reply of more entropy.
    pub(super) doubt: f64,
    pub(super) can_win: bool,
}

/// A reply's number is a sum over the call's places, so with the candidates laid out in rows, all
/// the replies to a call are a few vector additions.
pub(super) struct Splitter {
    game: Game,
    /// For each place and symbol, what calling that symbol there adds for each candidate.
    rows: Vec<u8>,
    /// `n log n` for each size of group, over the number of candidates.
    group_doubt: Vec<f64>,
    /// A bit for each symbol that no candidate holds.
    absent: u16,
    width: usize,
}

impl Splitter {
    pub(super) fn new(game: Game, candidates: &[Code]) -> Self {
        let width = candidates.len();
        let mut rows = vec![0; game.digits() * MAX_SYMBOLS * width];
        for (column, candidate) in candidates.iter().enumerate() {
            for (held_at, symbol) in candidate.symbols().enumerate() {
                for place in 0..game.digits() {
                    let worth = if place == held_at { game.digits() as u8 + 1 } else { 1 };
                    rows[(place * MAX_SYMBOLS + symbol) * width + column] = worth;
                }
            }
        }
        let doubt = |size: usize| size as f64 * (size.max(1) as f64).log2() / width as f64;
        let absent = !candidates.iter().fold(0, |held, candidate| held | candidate.held());
        Self { game, rows, group_doubt: (0..=width).map(doubt).collect(), absent, width }
    }

    pub(super) fn split(&self, call: Code) -> Split {
        let mut replies = vec![0; self.width];
        for (place, symbol) in call.symbols().enumerate() {
            replies.iter_mut().zip(self.row(place, symbol)).for_each(|(sum, worth)| *sum += worth);
        }
        self.score(call, &replies)
    }

    /// Visits the calls in rising order, leaving out those that mirror a lower one: symbols never
    /// `called` are interchangeable, and so are those that no candidate holds.
    pub(super) fn each_distinct(&self, called: u16, mut visit: impl FnMut(Split)) {
        let mut sums = vec![0; (self.game.digits() + 1) * self.width];
        self.extend(Code::EMPTY, 0, !called & !self.absent, &mut sums, &mut visit);
    }

    /// `sums` starts with the replies to the `place` symbols of `prefix`, and the rest is scratch.
    fn extend(
        &self,
        prefix: Code,
        place: usize,
        uncalled: u16,
        sums: &mut [u8],
        visit: &mut impl FnMut(Split),
    ) {
        let (replies, deeper) = sums.split_at_mut(self.width);
        if place == self.game.digits() {
            return visit(self.score(prefix, replies));
        }
        let free = u16::MAX >> (MAX_SYMBOLS - self.game.symbols()) & !prefix.held();
        let above_lowest = |set: u16| set & set.wrapping_sub(1);
        let mirrors = above_lowest(free & uncalled) | above_lowest(free & self.absent);
        for symbol in bits((free & !mirrors).into()) {
            let terms = replies.iter().zip(self.row(place, symbol));
            deeper.iter_mut().zip(terms).for_each(|(sum, (before, worth))| *sum = before + worth);
            self.extend(prefix.followed_by(symbol), place + 1, uncalled, deeper, visit);
        }
    }

    fn row(&self, place: usize, symbol: usize) -> &[u8] {
        &self.rows[(place * MAX_SYMBOLS + symbol) * self.width..][..self.width]
    }

    fn score(&self, call: Code, replies: &[u8]) -> Split {
        const { assert!(MAX_DIGITS * (MAX_DIGITS + 1) < REPLY_NUMBERS) };
        let mut sizes = [0_u32; REPLY_NUMBERS];
        for &reply in replies {
            sizes[usize::from(reply) % REPLY_NUMBERS] += 1;
        }
        let win = self.game.digits() * (self.game.digits() + 1);
        let doubt = sizes[..win].iter().map(|&size| self.group_doubt[size as usize]).sum();
        Split { call, doubt, can_win: sizes[win] > 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::super::Knowledge;
    use super::*;

    #[test]
    fn every_call_scores_as_the_plain_formula_does_and_has_a_visited_mirror() {
        let game = Game::new(3, 9).unwrap();
        for known in Knowledge::new(game).misses(game.code(100)) {
            let splitter = Splitter::new(game, &known.candidates);
            let mut visited = Vec::new();
            splitter.each_distinct(known.called, |split| visited.push(split));
            assert!(visited.len() < game.size() as usize / 4);

            for call in game.codes() {
                let Split { doubt, can_win, .. } = splitter.split(call);
                let before = (known.candidates.len() as f64).log2();
                assert!((before - doubt - known.information(call)).abs() < 1e-9);
                assert_eq!(can_win, known.candidates.contains(&call));
                let mirrors = |seen: &Split| seen.doubt == doubt && seen.can_win == can_win;
                assert!(visited.iter().any(|seen| seen.call <= call && mirrors(seen)));
            }
        }
    }
}
