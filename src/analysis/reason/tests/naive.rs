//! Distances by plain dynamic programming over the 34 kinds, with none of the engine's tables.

use crate::tiles::Players;

pub(super) type Counts = [u8; 34];

pub(super) const ORPHANS: [usize; 13] = [0, 8, 9, 17, 18, 26, 27, 28, 29, 30, 31, 32, 33];

/// What a complete hand must be like.
#[derive(Clone)]
pub(super) struct Target {
    pub(super) allowed: [bool; 34],
    pub(super) has_runs: bool,
    /// Whether each set and the pair must have a terminal or an honour.
    pub(super) is_outside: bool,
    /// Sets that it must have, as their tiles.
    pub(super) fixed: Vec<[usize; 3]>,
}

/// The tiles that a game is played with.
#[derive(Clone, Copy)]
pub(super) struct Tiles(pub(super) Players);

impl Tiles {
    pub(super) fn has(self, kind: usize) -> bool {
        self.0 == Players::Four || !(1..=7).contains(&kind)
    }

    pub(super) fn makes_runs(self, kind: usize) -> bool {
        kind < 27 && self.has(kind / 9 * 9 + 1)
    }

    pub(super) fn within(self, allowed: impl Fn(usize) -> bool) -> Target {
        let allowed = std::array::from_fn(|kind| self.has(kind) && allowed(kind));
        Target { allowed, has_runs: true, is_outside: false, fixed: Vec::new() }
    }

    pub(super) fn shanten(self, hand: &Counts) -> i8 {
        [self.within(|_| true).shanten(hand), seven_pairs(hand), orphans(hand)]
            .into_iter()
            .flatten()
            .min()
            .unwrap()
    }

    pub(super) fn useful(self, hand: &Counts) -> Vec<usize> {
        let now = self.shanten(hand);
        let is_left = |&kind: &usize| self.has(kind) && hand[kind] < 4;
        (0..34)
            .filter(is_left)
            .filter(|&kind| self.shanten(&changed(*hand, kind, 1)) < now)
            .collect()
    }
}

impl Target {
    /// One less than the fewest tiles that `hand` lacks of any such hand.
    pub(super) fn shanten(&self, hand: &Counts) -> Option<i8> {
        let sets = (usize::from(hand.iter().sum::<u8>()) / 3).checked_sub(self.fixed.len())?;
        let mut fixed = [0; 34];
        self.fixed.iter().flatten().for_each(|&kind| fixed[kind] += 1);
        // By the runs begun one and two kinds back, the sets so far, and the pair.
        let mut least = [[[[99_i8; 2]; 5]; 5]; 5];
        least[0][0][0][0] = 0;
        for kind in 0..34 {
            let mut next = [[[[99; 2]; 5]; 5]; 5];
            let most_runs = if self.has_runs && kind < 27 && kind % 9 < 7 { 4 } else { 0 };
            for state in 0..250 {
                let (one, two, made, pair) = (state / 50, state / 10 % 5, state / 2 % 5, state % 2);
                let lacking = least[one][two][made][pair];
                for choice in (0..4 * (most_runs + 1)).take_while(|_| lacking < 99) {
                    let (runs, triplet, head) = (choice / 4, choice / 2 % 2, choice % 2);
                    let used = one + two + runs + 3 * triplet + 2 * head + fixed[kind];
                    let is_inside = runs > 0 && ![0, 6].contains(&(kind % 9))
                        || triplet + head > 0 && !ORPHANS.contains(&kind);
                    if used <= 4
                        && made + runs + triplet <= sets
                        && pair + head <= 1
                        && !(self.is_outside && is_inside)
                        && (used == 0 || self.allowed[kind])
                    {
                        let best = &mut next[runs][one][made + runs + triplet][pair + head];
                        *best = (*best).min(lacking + (used as i8 - hand[kind] as i8).max(0));
                    }
                }
            }
            least = next;
        }
        (least[0][0][sets][1] < 99).then(|| least[0][0][sets][1] - 1)
    }
}

pub(super) fn seven_pairs(hand: &Counts) -> Option<i8> {
    let held = |least| hand.iter().filter(|&&copies| copies >= least).count() as i8;
    (hand.iter().sum::<u8>() >= 13).then(|| 6 - held(2) + (7 - held(1)).max(0))
}

pub(super) fn orphans(hand: &Counts) -> Option<i8> {
    let held = |least| ORPHANS.iter().filter(|&&kind| hand[kind] >= least).count() as i8;
    (hand.iter().sum::<u8>() >= 13).then(|| 13 - held(1) - held(2).min(1))
}

pub(super) fn changed(mut hand: Counts, kind: usize, change: i8) -> Counts {
    hand[kind] = hand[kind].checked_add_signed(change).unwrap();
    hand
}
