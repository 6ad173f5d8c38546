//! What the caller has learnt.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Code, Game, Reply};

/// The secrets that fit every reply so far.
#[derive(Clone, Debug)]
pub(crate) struct Knowledge {
    pub(super) game: Game,
    /// Lowest first, and never empty.
    pub(super) candidates: Vec<Code>,
    /// A bit for each symbol that has been called.
    pub(super) called: u16,
    /// The head of the study's list of codes, which stays shuffled for the rest of a game.
    pub(super) shuffled_codes: Option<Arc<[Code]>>,
}

impl Knowledge {
    pub(crate) fn new(game: Game) -> Self {
        Self { game, candidates: game.codes().collect(), called: 0, shuffled_codes: None }
    }

    pub(crate) fn candidates(&self) -> &[Code] {
        &self.candidates
    }

    /// What is known after a reply, or nothing if it contradicts the earlier ones.
    pub(crate) fn after(&self, call: Code, reply: Reply) -> Option<Self> {
        self.outcomes(call).remove(&reply)
    }

    /// Every reply that `call` can get, with what is then known.
    pub(super) fn outcomes(&self, call: Code) -> BTreeMap<Reply, Self> {
        let mut outcomes = BTreeMap::new();
        for &secret in &self.candidates {
            let outcome = outcomes.entry(secret.reply_to(call)).or_insert_with(|| Self {
                game: self.game,
                candidates: Vec::new(),
                called: self.called | call.held(),
                shuffled_codes: self.shuffled_codes.clone(),
            });
            outcome.candidates.push(secret);
        }
        outcomes
    }

    /// What is known after each reply to `call` that does not end the game.
    pub(super) fn misses(&self, call: Code) -> Vec<Self> {
        let mut outcomes = self.outcomes(call);
        outcomes.remove(&self.game.winning_reply());
        outcomes.into_values().collect()
    }

    /// The Shannon entropy of the reply to `call`, in bits.
    pub(crate) fn information(&self, call: Code) -> f64 {
        let total = self.candidates.len() as f64;
        let sizes = self.outcomes(call).into_values().map(|known| known.candidates.len() as f64);
        sizes.map(|size| size / total * (total / size).log2()).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_opening_splits_the_codes_as_counted_by_hand() {
        let game = Game::new(3, 10).unwrap();
        let outcomes = Knowledge::new(game).outcomes(game.code(0));
        let sizes: Vec<_> = outcomes.values().map(|known| known.candidates.len()).collect();
        assert_eq!(sizes, [210, 252, 63, 2, 126, 42, 3, 21, 1]);

        for (digits, bits) in [(3, 2.2537), (4, 2.7712), (5, 3.0549)] {
            let game = Game::new(digits, 10).unwrap();
            assert!((Knowledge::new(game).information(game.code(0)) - bits).abs() < 5e-5);
        }
    }
}
