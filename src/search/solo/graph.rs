//! Finds the hands within reach, breadth first, and lays them out flat for the sweep.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;

use ahash::AHashMap;
use arrayvec::ArrayVec;

use super::wins::Wins;
use super::{Opening, OverBudget, Reach};
use crate::search::{Goal, Prospects};
use crate::shanten::Distance;
use crate::tiles::{Hand, KindSet, Tile};

/// The place of a node's figures. Slot 0 is a hand that comes to nothing.
pub(super) type Slot = u32;

/// A hand that still changes: it takes any of its draws that is better than standing.
#[derive(Debug, Clone, Copy)]
pub(super) struct Drawing {
    pub(super) slot: Slot,
    /// What it is worth after throwing the drawn tile: itself, unless it may then declare riichi.
    pub(super) standing: Slot,
    /// Where its draws end in [`Graph::draws`]. They start where the previous hand's end.
    pub(super) draws_end: u32,
    /// Its place in [`Graph::open_wins`], or 0 if it is not ready.
    pub(super) wins: u32,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Draw {
    pub(super) to: Slot,
    pub(super) copies: f32,
}

/// The better of two slots. A choice among more discards is a chain of these.
#[derive(Debug, Clone, Copy)]
pub(super) struct Either {
    pub(super) slot: Slot,
    pub(super) options: [Slot; 2],
}

/// How much of each list can be reached within some number of draws.
#[derive(Debug, Clone, Copy)]
pub(super) struct Depth {
    pub(super) drawing: usize,
    pub(super) riichi: usize,
    pub(super) choices: usize,
}

/// A hand that has a slot and is yet to be looked at.
#[derive(Debug, Clone, Copy)]
struct Found {
    hand: Hand,
    slot: Slot,
    /// The tiles in it that the root hand did not have.
    taken: i8,
    /// Whether it stays silent although it could declare riichi.
    dama: bool,
}

#[derive(Debug, Default)]
pub(super) struct Graph {
    pub(super) goal: Goal,
    pub(super) slots: Slot,
    pub(super) nodes: usize,
    pub(super) openings: Vec<Slot>,
    pub(super) drawing: Vec<Drawing>,
    pub(super) draws: Vec<Draw>,
    pub(super) open_wins: Vec<Wins>,
    pub(super) riichi: Vec<(Slot, Wins)>,
    pub(super) choices: Vec<Either>,
    pub(super) depths: Vec<Depth>,
    memo: AHashMap<u128, Slot>,
    found: Vec<Found>,
    spare_found: Vec<Found>,
}

impl Graph {
    pub(super) fn build(
        &mut self,
        prospects: &Prospects,
        openings: &[Opening],
        goal: Goal,
        reach: Reach,
    ) -> Result<(), OverBudget> {
        self.clear(goal);
        for &Opening { hand, riichi } in openings {
            let dama = !riichi && prospects.may_riichi && Distance::of(hand).shanten() == 0;
            let slot = self.waiting(hand, 0, dama);
            self.openings.push(slot);
        }
        for draws_left in (0..=prospects.draws as i8).rev() {
            let choices = self.choices.len();
            let mut level =
                std::mem::replace(&mut self.found, std::mem::take(&mut self.spare_found));
            for found in level.drain(..) {
                self.expand(prospects, reach, found, draws_left);
                if self.nodes > reach.budget {
                    return Err(OverBudget);
                }
            }
            self.spare_found = level;
            self.depths.push(Depth {
                drawing: self.drawing.len(),
                riichi: self.riichi.len(),
                choices,
            });
        }
        Ok(())
    }

    fn clear(&mut self, goal: Goal) {
        // Clearing costs as much as the table is large, so one big search must not leave it big.
        let oversized = self.memo.capacity() > 64 * (self.memo.len() + 64);
        self.memo.clear();
        if oversized {
            self.memo.shrink_to(0);
        }
        (self.goal, self.slots, self.nodes) = (goal, 1, 0);
        self.openings.clear();
        self.drawing.clear();
        self.draws.clear();
        self.open_wins.clear();
        self.open_wins.push(Wins::default());
        self.riichi.clear();
        self.choices.clear();
        self.depths.clear();
        self.found.clear();
    }

    /// The slot of a hand that is about to draw.
    #[inline]
    fn waiting(&mut self, hand: Hand, taken: i8, dama: bool) -> Slot {
        let key = hand.packed() | if dama { Hand::UNUSED_BIT } else { 0 };
        match self.memo.entry(key) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(unknown) => {
                let slot = *unknown.insert(self.slots);
                self.slots += 1;
                self.nodes += 1;
                self.found.push(Found { hand, slot, taken, dama });
                slot
            }
        }
    }

    fn expand(&mut self, prospects: &Prospects, reach: Reach, found: Found, draws_left: i8) {
        let Found { hand, slot, taken, dama } = found;
        let distance = Distance::of(hand);
        let shanten = distance.shanten();
        if shanten > draws_left {
            return;
        }
        let useful = distance.useful();
        let may_exchange = taken + shanten < reach.limit;
        let mut kinds = if may_exchange { KindSet::ALL } else { useful };
        let mut standing = slot;
        if dama && may_exchange {
            let declared = self.waiting(hand, taken, false);
            standing = self.either(slot, declared);
        }
        let mut wins = 0;
        if shanten == 0 {
            let riichi = prospects.may_riichi && !dama;
            let its_wins = Wins::of(prospects, hand, useful, riichi);
            if riichi {
                return self.riichi.push((slot, its_wins));
            }
            wins = self.open_wins.len() as u32;
            self.open_wins.push(its_wins);
            kinds = if draws_left > 0 { kinds - useful } else { KindSet::EMPTY };
        }

        let mut follow = |tile: Tile, copies: f32| {
            let is_new = hand.copies(tile) >= prospects.hand.copies(tile);
            let to = self.choosing(prospects, reach, hand.with(tile), taken + i8::from(is_new));
            if to != slot {
                self.draws.push(Draw { to, copies });
            }
        };
        match reach.draws {
            None => kinds.for_each(|kind| {
                prospects.for_each_draw(&hand, kind, |tile, live| follow(tile, f32::from(live)));
            }),
            Some(count) => sample_draws(prospects, hand, kinds, count, follow),
        }
        self.drawing.push(Drawing { slot, standing, draws_end: self.draws.len() as u32, wins });
    }

    /// The slot of the best discard from a hand that has just drawn.
    #[inline]
    fn choosing(&mut self, prospects: &Prospects, reach: Reach, hand: Hand, taken: i8) -> Slot {
        if let Some(&slot) = self.memo.get(&hand.packed()) {
            return slot;
        }
        let distance = Distance::of(hand);
        let may_step_back = taken + distance.shanten() < reach.limit;
        let spare = distance.spare();
        let mut kinds = if may_step_back { hand.kinds() } else { spare };
        if let Some(count) = reach.discards {
            kinds = widest_discards(prospects, hand, spare, count);
        }
        let may_stay_dama = prospects.may_riichi && distance.shanten() == 0;
        let mut best = 0;
        for kind in kinds {
            let tile = hand.plainest(kind);
            let was_new = hand.copies(tile) > prospects.hand.copies(tile);
            let (after, taken) = (hand.without(tile), taken - i8::from(was_new));
            let option = self.waiting(after, taken, false);
            best = self.either(best, option);
            // Alone, riichi costs nothing, so dama matters only while the hand can still change.
            if may_stay_dama && taken < reach.limit && spare.contains(kind) {
                let dama = self.waiting(after, taken, true);
                best = self.either(best, dama);
            }
        }
        self.nodes += 1;
        self.memo.insert(hand.packed(), best);
        best
    }

    #[inline]
    fn either(&mut self, first: Slot, second: Slot) -> Slot {
        if first == 0 {
            return second;
        }
        self.choices.push(Either { slot: self.slots, options: [first, second] });
        self.slots += 1;
        self.slots - 1
    }
}

fn widest_discards(prospects: &Prospects, hand: Hand, spare: KindSet, count: u8) -> KindSet {
    let width = |kind| {
        let after = hand.without(hand.plainest(kind));
        let useful =
            Distance::of(after).useful().map(|kind| prospects.live(&after, kind)).sum::<u8>();
        (Reverse(useful), prospects.dora.contains(&kind), kind.centrality(), kind)
    };
    let mut ranked: ArrayVec<_, 14> = spare.map(width).collect();
    ranked.sort_unstable();
    ranked.into_iter().take(count.into()).map(|(.., kind)| kind).collect()
}

/// Follows evenly spaced draws among the live copies of `kinds`, each with an equal share of them.
fn sample_draws(
    prospects: &Prospects,
    hand: Hand,
    kinds: KindSet,
    count: u8,
    mut follow: impl FnMut(Tile, f32),
) {
    let mut copies = ArrayVec::<Tile, 136>::new();
    for kind in kinds {
        prospects.for_each_draw(&hand, kind, |tile, live| copies.extend((0..live).map(|_| tile)));
    }
    let count = usize::from(count).min(copies.len());
    for sample in 0..count {
        let tile = copies[(2 * sample + 1) * copies.len() / (2 * count)];
        follow(tile, copies.len() as f32 / count as f32);
    }
}
