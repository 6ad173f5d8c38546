//! Ways to choose a call.

use rand::RngExt;
use rand::seq::{SliceRandom, index};
use rayon::prelude::*;

use super::splitter::{Split, Splitter};
use super::{Code, Knowledge};
use crate::stats::Generator;

/// Entropies closer than this are a tie.
const TOLERANCE: f64 = 1e-9;
/// The most calls that the study scores, and the most candidates that it scores them against.
const STUDY_BUDGET: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Strategy {
    /// The call whose reply has the most entropy; ties go to a call that can win
    Entropy,
    /// Plays out the most promising calls against every secret, and takes the quickest
    LookAhead,
    /// The study's agent: entropy on a random sample of at most 1000 calls and candidates
    Sampled,
    /// Entropy, but only among calls that can win
    EntropyCandidates,
    /// Entropy, with ties going to the lowest call even if it cannot win
    EntropyLowest,
    /// The lowest call that can win
    Lowest,
    /// Any call that can win
    Random,
}

impl Strategy {
    pub(crate) fn is_random(self) -> bool {
        matches!(self, Self::Sampled | Self::Random)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Agent {
    pub(crate) strategy: Strategy,
    /// How many calls the look-ahead plays out beside entropy's choice.
    pub(crate) width: usize,
}

impl Agent {
    pub(crate) fn call(self, known: &mut Knowledge, rng: &mut Generator) -> Code {
        let candidates = &known.candidates;
        match self.strategy {
            _ if candidates.len() == 1 => candidates[0],
            Strategy::Entropy => entropy(known),
            Strategy::LookAhead => look_ahead(known, self.width),
            Strategy::Sampled => sampled(known, rng),
            Strategy::EntropyCandidates => first_best(known, candidates, candidates).call,
            Strategy::EntropyLowest => best_of_all(known, tells_more),
            Strategy::Lowest => candidates[0],
            Strategy::Random => candidates[rng.random_range(0..candidates.len())],
        }
    }
}

fn tells_more(split: &Split, than: &Split) -> bool {
    split.doubt < than.doubt - TOLERANCE
}

fn entropy(known: &Knowledge) -> Code {
    // Nothing beats a candidate that tells all the others apart, and small sets mostly have one.
    let candidates = &known.candidates;
    if candidates.len() <= known.game.digits().pow(2) {
        let best = first_best(known, candidates, candidates);
        if best.doubt < TOLERANCE {
            return best.call;
        }
    }
    best_of_all(known, |split, best| {
        tells_more(split, best) || split.can_win && !best.can_win && !tells_more(best, split)
    })
}

/// The lowest call that no other `beats`.
fn best_of_all(known: &Knowledge, beats: impl Fn(&Split, &Split) -> bool) -> Code {
    let mut best = Split { call: known.candidates[0], doubt: f64::INFINITY, can_win: false };
    Splitter::new(known.game, &known.candidates).each_distinct(known.called, |split| {
        if beats(&split, &best) {
            best = split;
        }
    });
    best.call
}

/// The first of `calls` that tells the most about `secrets`.
fn first_best(known: &Knowledge, calls: &[Code], secrets: &[Code]) -> Split {
    let splitter = Splitter::new(known.game, secrets);
    let mut best = splitter.split(calls[0]);
    for &call in &calls[1..] {
        if best.doubt < TOLERANCE {
            break;
        }
        let split = splitter.split(call);
        if tells_more(&split, &best) {
            best = split;
        }
    }
    best
}

fn sampled(known: &mut Knowledge, rng: &mut Generator) -> Code {
    let game = known.game;
    let mut candidates = known.candidates.clone();
    candidates.shuffle(rng);
    if known.called == 0 {
        return candidates[0];
    }
    let calls: Vec<Code> = if candidates.len() > STUDY_BUDGET {
        candidates.truncate(STUDY_BUDGET);
        let ranks = index::sample(rng, game.size() as usize, STUDY_BUDGET);
        let codes = ranks.into_iter().map(|rank| game.code(rank as u64)).collect();
        known.shuffled_codes.insert(codes).to_vec()
    } else {
        let list =
            known.shuffled_codes.get_or_insert_with(|| game.codes().take(STUDY_BUDGET).collect());
        candidates.iter().chain(list.iter()).copied().take(STUDY_BUDGET).collect()
    };
    first_best(known, &calls, &candidates).call
}

/// Entropy's own choice is among those played out, so the total can only improve on entropy's.
fn look_ahead(known: &Knowledge, width: usize) -> Code {
    let greedy = entropy(known);
    let size = known.candidates.len();
    // Winning now or else with the next call is the best there is.
    let is_perfect = known.candidates.contains(&greedy) && known.misses(greedy).len() == size - 1;
    if known.called == 0 || is_perfect {
        return greedy;
    }
    let mut calls = shortlist(known, width);
    calls.retain(|&call| call != greedy);
    calls.insert(0, greedy);
    let totals = calls.par_iter().enumerate().map(|(rank, &call)| (total_calls(known, call), rank));
    totals.min().map_or(greedy, |(_, rank)| calls[rank])
}

/// The `width` most promising calls, no two of which divide the candidates into the same sizes.
fn shortlist(known: &Knowledge, width: usize) -> Vec<Code> {
    let size = known.candidates.len() as f64;
    let mut splits = Vec::new();
    Splitter::new(known.game, &known.candidates).each_distinct(known.called, |split| {
        // A call that teaches nothing would be played out for ever.
        if split.doubt < size.log2() - TOLERANCE {
            // Winning saves that secret a call, which is worth about two bits.
            let promise = split.doubt - if split.can_win { 2.0 / size } else { 0.0 };
            splits.push(((promise / TOLERANCE).round() as i64, split.can_win, split.call));
        }
    });
    splits.sort_unstable();
    splits.dedup_by_key(|&mut (promise, can_win, _)| (promise, can_win));
    splits.into_iter().take(width).map(|(.., call)| call).collect()
}

/// The calls needed, summed over the candidates, when `call` is followed by entropy's choices.
fn total_calls(known: &Knowledge, call: Code) -> usize {
    let later = known.misses(call).into_iter().map(|known| match known.candidates.len() {
        1 => 1,
        2 => 1 + 2,
        _ => total_calls(&known, entropy(&known)),
    });
    known.candidates.len() + later.sum::<usize>()
}
