//! How far a hand is from chanta or junchan, which the search has no route for.

use crate::scoring::Exposed;
use crate::tiles::{Hand, Kind, KindSet, Players};

/// The most tiles of a hand that can be put to use, by the sets and the pairs that they go into.
type Used = [[Option<u8>; 2]; 5];

/// The shanten to a hand with one of these terminals and honours in every set and in the pair.
pub(super) fn shanten(
    hand: Hand,
    exposed: &Exposed,
    ends: KindSet,
    players: Players,
) -> Option<i8> {
    let is_outside = |lowest: Kind| matches!(lowest.number(), 1 | 7);
    if !exposed.triplets.is_within(ends) || !exposed.runs().all(is_outside) {
        return None;
    }
    let mut nothing = Used::default();
    nothing[0][0] = Some(0);
    // The sets at one end of a suit share no tile with those at another.
    let used = ends.fold(nothing, |used, end| with_end(used, hand, end, players));
    let sets = hand.len() / 3;
    Some((3 * sets + 1) as i8 - used[sets][1]? as i8)
}

fn with_end(before: Used, hand: Hand, end: Kind, players: Players) -> Used {
    let inward = if end.number() == 1 { 1 } else { -1 };
    let neighbours = [inward, 2 * inward].map(|step| end.offset(step).map(|it| hand.count(it)));
    let most_runs = if players.centrality(end) == 0 { 0 } else { 4 };
    let mut after = before;
    for (triplets, pairs) in [(0, 0), (0, 1), (1, 0)] {
        let alike = 3 * triplets + 2 * pairs;
        for runs in 0..=most_runs.min(4 - alike) {
            let inner: u8 = neighbours.iter().flatten().map(|&held| held.min(runs)).sum();
            let here = hand.count(end).min(alike + runs) + inner;
            let (sets, pairs) = (usize::from(runs + triplets), usize::from(pairs));
            for (before, after) in before.iter().zip(&mut after[sets..]) {
                for (before, after) in before.iter().zip(&mut after[pairs..]) {
                    *after = (*after).max(before.map(|used| used + here));
                }
            }
        }
    }
    after
}
