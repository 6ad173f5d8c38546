//! Finds the hands within reach, breadth first, and lays them out flat for the sweep.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::wins::Wins;
use super::{Reach, RootMove, Unfinished};
pub(super) use crate::search::memo::Slot;
use crate::search::memo::{Key, Memo, Vacancy};
use crate::search::table::ByStance;
use crate::search::unseen::Unseen;
use crate::search::{Goal, SearchRoot, Stop};
use crate::tiles::{Hand, KindSet, Tile};

/// The slot whose figures are all zero.
const NO_SLOT: Slot = 0;
/// The place in [`Graph::dama_wins`] of a hand that has none.
pub(super) const NOTEN: u32 = 0;

/// About how many nodes a search has, by [`Reach::limit`], so that the memo seldom has to grow.
const USUAL_NODES: [usize; 4] = [16, 256, 1024, 8192];
/// The hand of 14 tiles, and what each discard leaves in riichi and dama.
const MOST_KEYS_A_DRAW: usize = 1 + 2 * 14;

/// A hand that still changes: it takes any of its draws that is better than standing.
#[derive(Debug, Clone, Copy)]
pub(super) struct DamaNode {
    pub(super) slot: Slot,
    /// What it is worth after throwing the drawn tile: itself, unless it may then declare riichi.
    pub(super) standing: Slot,
    /// Where its draws end in [`Graph::draws`]. They start where the previous hand's end.
    pub(super) draws_end: u32,
    /// Its place in [`Graph::dama_wins`], or [`NOTEN`].
    pub(super) wins: u32,
}

/// A hand that has just declared riichi.
#[derive(Debug, Clone, Copy)]
pub(super) struct RiichiNode {
    pub(super) slot: Slot,
    pub(super) wins: Wins,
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
    pub(super) dama: usize,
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
    ready: WhenReady,
}

/// What a hand does about a riichi that it could declare.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum WhenReady {
    /// Also for any hand that cannot, so that such a hand has one node.
    Declares,
    StaysDama,
}

#[derive(Debug, Default)]
pub(super) struct Graph {
    pub(super) goal: Goal,
    pub(super) slots: Slot,
    pub(super) nodes: usize,
    pub(super) root_moves: Vec<Slot>,
    pub(super) dama: Vec<DamaNode>,
    pub(super) draws: Vec<Draw>,
    pub(super) dama_wins: Vec<Wins>,
    pub(super) riichi: Vec<RiichiNode>,
    pub(super) choices: Vec<Either>,
    /// One for each number of draws, as far as they find new hands.
    depths: Vec<Depth>,
    memo: Memo,
    unseen: Unseen,
    /// The hand scored last. The same tiles in riichi and dama are found one after the other.
    scored_hand: Hand,
    scored_waits: KindSet,
    scored_wins: ByStance<Wins>,
    found: Vec<Found>,
    spare_found: Vec<Found>,
}

impl Graph {
    #[inline(always)]
    pub(super) fn build(
        &mut self,
        root: &SearchRoot,
        moves: &[RootMove],
        goal: Goal,
        reach: Reach,
        stop: &Stop,
    ) -> Result<(), Unfinished> {
        self.clear(goal);
        self.unseen = Unseen::of(root);
        let usual_nodes = USUAL_NODES[(reach.limit.max(0) as usize).min(USUAL_NODES.len() - 1)];
        self.memo.reset(moves.len().max(usual_nodes));
        for &RootMove { hand, shanten, riichi } in moves {
            let stays_dama = !riichi && root.may_riichi && shanten == 0;
            let ready = if stays_dama { WhenReady::StaysDama } else { WhenReady::Declares };
            let slot = self.before_draw(hand, ready, || 0);
            self.root_moves.push(slot);
        }
        for draws_left in (0..=root.draws as i8).rev() {
            let choices = self.choices.len();
            let is_last = self.found.is_empty();
            let mut level =
                std::mem::replace(&mut self.found, std::mem::take(&mut self.spare_found));
            for found in level.drain(..) {
                if stop.is_requested() {
                    return Err(Unfinished);
                }
                self.expand(root, reach, found, draws_left);
                if self.nodes > reach.budget {
                    return Err(Unfinished);
                }
            }
            self.spare_found = level;
            self.depths.push(Depth { dama: self.dama.len(), riichi: self.riichi.len(), choices });
            if is_last {
                break;
            }
        }
        Ok(())
    }

    /// How much of the graph is within `draws` of the root.
    #[inline]
    pub(super) fn depth(&self, draws: u8) -> Depth {
        self.depths[usize::from(draws).min(self.depths.len() - 1)]
    }

    fn clear(&mut self, goal: Goal) {
        self.scored_hand = Hand::default();
        (self.goal, self.slots, self.nodes) = (goal, NO_SLOT + 1, 0);
        self.root_moves.clear();
        self.dama.clear();
        self.draws.clear();
        self.dama_wins.clear();
        self.dama_wins.push(Wins::default());
        self.riichi.clear();
        self.choices.clear();
        self.depths.clear();
        self.found.clear();
    }

    /// The slot of a hand that is about to draw. The memo must have room for it.
    #[inline(always)]
    fn before_draw(&mut self, hand: Hand, ready: WhenReady, taken: impl FnOnce() -> i8) -> Slot {
        let key = Key { hand, tag: ready as u32 };
        self.memo.find(key).unwrap_or_else(
            #[inline(always)]
            |vacancy| {
                let slot = self.slots;
                self.memo.insert(vacancy, key, slot);
                self.slots += 1;
                self.nodes += 1;
                self.found.push(Found { hand, slot, taken: taken(), ready });
                slot
            },
        )
    }

    #[inline(always)]
    fn expand(&mut self, root: &SearchRoot, reach: Reach, found: Found, draws_left: i8) {
        let Found { hand, slot, taken, ready } = found;
        let (shanten, ukeire) = if hand == self.scored_hand {
            (0, self.scored_waits)
        } else {
            let distance = root.distance(hand);
            (distance.shanten(), distance.useful())
        };
        if shanten > draws_left {
            return;
        }

        // Step 1. Follow the draws that lower the shanten, or all while there is room to exchange.
        let may_exchange = taken + shanten < reach.limit;
        let mut kinds = if may_exchange { KindSet::ALL } else { ukeire };

        // Step 2. A dama hand may still declare after a draw that is no use.
        let mut standing = slot;
        if ready == WhenReady::StaysDama && may_exchange {
            self.memo.reserve(1);
            let declared = self.before_draw(hand, WhenReady::Declares, || taken);
            standing = self.either(slot, declared);
        }

        // Step 3. Score a ready hand. In riichi that is all there is to it.
        let mut wins = NOTEN;
        if shanten == 0 {
            let scored = if self.scored_hand == hand {
                self.scored_wins
            } else {
                Wins::of(root, &self.unseen, hand, ukeire)
            };
            (self.scored_hand, self.scored_waits, self.scored_wins) = (hand, ukeire, scored);
            if root.may_riichi && ready == WhenReady::Declares {
                return self.riichi.push(RiichiNode { slot, wins: scored.riichi });
            }
            wins = self.dama_wins.len() as u32;
            self.dama_wins.push(scored.dama);
            // A tile that completes the hand with no yaku is a sideways draw like any other.
            let sideways = (KindSet::ALL - ukeire) | scored.dama.without_yaku;
            kinds = if draws_left > 0 && may_exchange { sideways } else { KindSet::EMPTY };
        }

        // Step 4. Each draw leads on to the best discard.
        match reach.draws {
            _ if kinds.is_empty() => {}
            None => {
                let draws =
                    self.unseen.draws(hand, kinds).map(|(tile, live)| (tile, f32::from(live)));
                self.follow(root, reach, found, draws);
            }
            Some(count) => self.follow_some(root, reach, found, kinds, count),
        }
        self.dama.push(DamaNode { slot, standing, draws_end: self.draws.len() as u32, wins });
    }

    /// Adds the draws of these tiles, each with its copies.
    #[inline(always)]
    fn follow(
        &mut self,
        root: &SearchRoot,
        reach: Reach,
        Found { hand, slot, taken, .. }: Found,
        draws: impl Iterator<Item = (Tile, f32)>,
    ) {
        for (tile, copies) in draws {
            let drawn = Key { hand: hand.with(tile), tag: 0 };
            self.memo.reserve(MOST_KEYS_A_DRAW);
            let to = match self.memo.find(drawn) {
                Ok(slot) => slot,
                Err(vacancy) => {
                    let is_new = hand.copies(tile) >= root.hand.copies(tile);
                    self.before_discard(root, reach, (drawn, vacancy), taken + i8::from(is_new))
                }
            };
            if to != slot {
                self.draws.push(Draw { to, copies });
            }
        }
    }

    /// Follows evenly spaced draws among the live copies of `kinds`, each with an equal share of them.
    #[inline(never)]
    fn follow_some(
        &mut self,
        root: &SearchRoot,
        reach: Reach,
        found: Found,
        kinds: KindSet,
        count: u8,
    ) {
        let mut copies = ArrayVec::<Tile, 136>::new();
        for (tile, live) in self.unseen.draws(found.hand, kinds) {
            copies.extend((0..live).map(|_| tile));
        }
        let count = usize::from(count).min(copies.len());
        let share = copies.len() as f32 / count as f32;
        let sample = |place| (copies[(2 * place + 1) * copies.len() / (2 * count)], share);
        self.follow(root, reach, found, (0..count).map(sample));
    }

    /// The slot of the best discard from a hand that has just drawn, and is met for the first time.
    #[inline(always)]
    fn before_discard(
        &mut self,
        root: &SearchRoot,
        reach: Reach,
        (key, vacancy): (Key, Vacancy),
        taken: i8,
    ) -> Slot {
        let (hand, entry) = (key.hand, self.memo.insert(vacancy, key, NO_SLOT));
        let distance = root.distance(hand);
        let may_step_back = taken + distance.shanten() < reach.limit;
        let spare = distance.spare();
        let mut kinds = if may_step_back { hand.kinds() } else { spare };
        if let Some(count) = reach.discards {
            kinds = widest_discards(root, hand, spare, count);
        }
        let may_stay_dama = root.may_riichi && distance.shanten() == 0;
        let mut best = NO_SLOT;
        for kind in kinds {
            let tile = hand.plainest(kind);
            let after = hand.without(tile);
            let taken = || taken - i8::from(hand.copies(tile) > root.hand.copies(tile));
            let option = self.before_draw(after, WhenReady::Declares, taken);
            best = self.either(best, option);
            // Alone, riichi costs nothing, so dama matters only while the hand can still change.
            if may_stay_dama && spare.contains(kind) && taken() < reach.limit {
                let dama = self.before_draw(after, WhenReady::StaysDama, taken);
                best = self.either(best, dama);
            }
        }
        self.nodes += 1;
        self.memo.set(entry, best);
        best
    }

    #[inline(always)]
    fn either(&mut self, first: Slot, second: Slot) -> Slot {
        if first == NO_SLOT {
            return second;
        }
        self.choices.push(Either { slot: self.slots, options: [first, second] });
        self.slots += 1;
        self.slots - 1
    }
}

#[inline(never)]
fn widest_discards(root: &SearchRoot, hand: Hand, spare: KindSet, count: u8) -> KindSet {
    let width = |kind| {
        let after = hand.without(hand.plainest(kind));
        let ukeire = root.distance(after).useful().map(|kind| root.live(&after, kind)).sum::<u8>();
        (Reverse(ukeire), root.dora.contains(&kind), kind.centrality(), kind)
    };
    let mut ranked: ArrayVec<_, 14> = spare.map(width).collect();
    ranked.sort_unstable();
    ranked.into_iter().take(count.into()).map(|(.., kind)| kind).collect()
}
