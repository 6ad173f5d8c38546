//! The memoised expectation of a hand at a table: its race to a win, by draws, calls and ron.
//!
//! In each go-around some tiles come at known rates, and the hand ends without us at another. So a
//! hand is worth the mean, by those rates, of the hands that it would accept:
//!
//! ```text
//! count(hand) = Σ rate × count(next hand) / (Σ rate + hazard)
//! ```
//!
//! The recursion ends in wins, which the rules price. Danger and folding are left to the judge.

mod by;
mod count;
mod holding;
mod line;
mod odds;
mod payoff;
mod route;
#[cfg(test)]
mod tests;
mod wins;

use arrayvec::ArrayVec;

pub(crate) use by::{ByStance, ByWin, Stance, Win};
pub(crate) use count::Count;
pub(crate) use odds::{Odds, Restraints, RiichiPenalty, Supply, WinTable};
pub(crate) use payoff::Payoff;
pub(crate) use route::{Route, has_yakuhai, yakuhai};
pub(crate) use wins::Wait;

use super::memo::{Memo, Slot};
use super::unseen::Unseen;
use super::{GOOD_WAIT, SearchRoot};
use crate::game::swap_call_bans;
use crate::scoring::BasePoints;
use crate::shanten::{Distance, waits};
use crate::simd::widest;
use crate::tiles::{Hand, Kind, KindSet};
use line::Line;
use route::Progress;
use wins::{Catch, Ready};

/// The most tiles that a search takes in before the winning one.
pub(crate) const DEEPEST: i8 = 2;
/// The slot of a hand that is on no route.
const NOWHERE: Slot = 0;
/// Room for a draw of each tile, red fives apart, and a call of each kind.
const MOST_OPTIONS: usize = 2 * Kind::COUNT + 3;

/// A hand that is about to draw.
#[derive(Default)]
struct Node {
    count: Count,
    /// If it can declare riichi on these waits, the next slot holds its count once it has.
    declares_on: KindSet,
}

/// The hands that one action can leave, whichever discard follows it.
pub(crate) struct Search<'a> {
    /// Its hand is the one before that discard.
    root: SearchRoot,
    odds: Odds<'a>,
    unseen: Unseen,
    /// The ways to a yaku that are within reach.
    routes: ArrayVec<Route, { u32::BITS as usize }>,
    memo: Memo,
    nodes: Vec<Node>,
    /// The largest wins met so far, before ippatsu and ura dora.
    largest: ByWin<Option<BasePoints>>,
}

impl<'a> Search<'a> {
    pub(crate) fn new(root: SearchRoot, odds: Odds<'a>) -> Self {
        let is_near = |route: &Route| {
            route
                .measure(root.hand, &root.exposed, root.players())
                .is_some_and(|it| it.shanten() <= DEEPEST)
        };
        let routes = Route::with_yaku(root.hand, &root.circumstances).chain(Route::to_yakuman());
        let (routes, unseen, mut memo) =
            (routes.filter(is_near).collect(), Unseen::of(&root), Memo::default());
        memo.reset(64);
        let (nodes, largest) = (vec![Node::default()], ByWin::default());
        Self { root, odds, unseen, routes, memo, nodes, largest }
    }

    /// The wins of `hand` that take in at most `depth` tiles first. A dama keeps quiet on its wait.
    pub(crate) fn count(&mut self, hand: Hand, stance: Stance, depth: i8) -> Count {
        debug_assert!(depth <= DEEPEST && (depth == 0 || stance == Stance::Dama));
        let slot = self.before_draw(&self.start(hand, depth)) as usize;
        debug_assert!(stance == Stance::Dama || !self.nodes[slot].declares_on.is_empty());
        self.nodes[slot + usize::from(stance == Stance::Riichi)].count
    }

    /// The cheapest win of the ready `hand` that can still come.
    pub(crate) fn least(&self, hand: Hand, stance: Stance) -> Option<BasePoints> {
        self.catch(&self.start(hand, 0), waits(hand), None)[stance].least
    }

    pub(crate) fn largest(&self) -> ByWin<Option<BasePoints>> {
        self.largest
    }

    pub(crate) fn nodes(&self) -> usize {
        self.nodes.len() - 1
    }

    fn start(&self, hand: Hand, depth: i8) -> Line {
        let routes = ((1_u64 << self.routes.len()) - 1) as u32;
        Line { hand, owned: hand, exposed: self.root.exposed, calls: [0; 2], depth, routes }
    }

    /// Visits each route that `line` can finish, and returns them.
    #[inline(always)]
    fn on_routes(&self, line: &Line, mut visit: impl FnMut(&Progress)) -> u32 {
        let (mut left, mut still_on) = (line.routes, 0);
        while left != 0 {
            let index = left.trailing_zeros();
            left &= left - 1;
            let progress =
                self.routes[index as usize].measure(line.hand, &line.exposed, self.root.players());
            if let Some(progress) = progress.filter(|it| it.shanten() <= line.depth) {
                still_on |= 1 << index;
                visit(&progress);
            }
        }
        still_on
    }

    /// Finds `line` in the memo, or else has `work` make its slot.
    #[inline(always)]
    fn remembered(&mut self, line: &Line, work: impl FnOnce(&mut Self) -> Slot) -> Slot {
        self.memo.reserve(1);
        self.memo.find(line.key()).unwrap_or_else(|vacancy| {
            // The depth falls with each tile, so nothing asks for this entry before it is set.
            let entry = self.memo.insert(vacancy, line.key(), NOWHERE);
            let slot = work(self);
            self.memo.set(entry, slot);
            slot
        })
    }

    #[inline(always)]
    fn before_draw(&mut self, line: &Line) -> Slot {
        self.remembered(line, |search| search.expand(line))
    }

    fn expand(&mut self, line: &Line) -> Slot {
        // Step 1. The tiles that complete the hand are wins.
        let whole = self.root.distance(line.hand);
        let waits = if whole.shanten() == 0 { whole.useful() } else { KindSet::EMPTY };
        let catches =
            if waits.is_empty() { ByStance::default() } else { self.catch(line, waits, None) };
        for win in Win::ALL {
            let largest = catches.dama.largest[win].max(catches.riichi.largest[win]);
            self.largest[win] = self.largest[win].max(largest);
        }

        // Step 2. Others lead on to a discard. The best are taken, while they beat waiting.
        let mut options = self.options(line, &whole, waits);
        let merit = |slot: Slot| self.nodes[slot as usize].count.merit;
        options.sort_unstable_by(|a, b| merit(b.0).total_cmp(&merit(a.0)).then(a.0.cmp(&b.0)));
        let (slot, wins) = (self.nodes.len() as Slot, catches.dama.count);
        let dama = self.race(wins, wins.chance(), &options);
        if waits.is_empty() {
            self.nodes.push(Node { count: dama, declares_on: KindSet::EMPTY });
            return slot;
        }

        // Step 3. A dama lets the wins go that are worth less than playing on.
        let dama = self.hold_out(line, waits, (&catches.dama, dama), &options);

        // Step 4. A hand in riichi can only wait.
        let live = self.unseen.live(line.owned);
        let good_wait = f32::from(waits.map(|kind| live.get(kind)).sum::<u8>() >= GOOD_WAIT);
        let ready = |count| Count { tenpai: 1.0, good_wait, ..count };
        let declares_on = if self.may_riichi(line) { waits } else { KindSet::EMPTY };
        self.nodes.push(Node { count: ready(dama), declares_on });
        if self.may_riichi(line) {
            let sum = catches.riichi.count;
            let mut count = ready(sum.times((sum.chance() + self.odds.hazard.riichi).recip()));
            count.merit -= self.odds.riichi_cost * (1.0 - count.chance());
            if let Some(penalty) = self.odds.restraints.riichi_penalty
                && (penalty.applies)(Wait::of(&self.root, line.hand, &line.exposed, waits))
            {
                count.merit -= penalty.amount;
            }
            self.nodes.push(Node { count, declares_on: KindSet::EMPTY });
        }
        slot
    }

    /// The count of a dama that comes to this `sum` at this `rate`, and has these `options`, best first.
    #[inline(always)]
    fn race(&self, mut sum: Count, rate: f32, options: &[(Slot, f32)]) -> Count {
        let mut rates = rate + self.odds.hazard.dama;
        for &(slot, rate) in options {
            let next = &self.nodes[slot as usize].count;
            if next.merit * rates <= sum.merit {
                break;
            }
            sum.add(next, rate);
            rates += rate;
        }
        sum.times(rates.recip())
    }

    fn may_riichi(&self, line: &Line) -> bool {
        self.root.may_riichi && !line.exposed.is_open
    }

    fn catch(&self, line: &Line, waits: KindSet, bars: Option<ByWin<f32>>) -> ByStance<Catch> {
        let Line { hand, owned, ref exposed, .. } = *line;
        // Other paths share this hand, so only a discard that all of them made counts as furiten.
        let was_thrown = |kind| owned.count(kind) < self.root.hand.count(kind);
        let is_furiten = waits.intersects(self.odds.furiten) || waits.into_iter().any(was_thrown);
        let stances = Stance::available(self.may_riichi(line));
        let ready = Ready { hand, owned, exposed, waits, is_furiten, stances, bars };
        widest(
            #[inline(always)]
            || ready.catch(&self.root, &self.unseen, &self.odds),
        )
    }

    /// The slot that each draw and call leads to, and how often it comes in a go-around.
    fn options(
        &mut self,
        line: &Line,
        whole: &Distance,
        waits: KindSet,
    ) -> ArrayVec<(Slot, f32), MOST_OPTIONS> {
        let mut options = ArrayVec::new();
        if line.depth == 0 {
            return options;
        }
        let mut for_yaku = KindSet::EMPTY;
        let routes = self.on_routes(line, |progress| for_yaku |= progress.useful());
        let (line, mut draws, mut calls) = (&Line { routes, ..*line }, for_yaku, for_yaku);
        if whole.shanten() <= line.depth {
            draws |= whole.useful();
            // A closed hand calls only toward a yaku.
            let how = &self.root.circumstances;
            if line.exposed.is_open || has_yakuhai(line.hand, &line.exposed, how) {
                calls |= whole.useful();
            }
        }
        if whole.shanten() < line.depth {
            draws |= line.hand.kinds().widened().widened();
            draws |= self.root.dora.iter().copied().collect();
        }

        let Odds { supply, will_draw, will_see_discard, restraints, .. } = self.odds;
        let draws = if will_draw { draws - waits } else { KindSet::EMPTY };
        for (tile, live) in self.unseen.draws(line.owned, draws) {
            let slot = self.before_discard(&line.drawing(tile), KindSet::EMPTY, waits);
            options.push((slot, supply.draw()[tile.kind()] * f32::from(live)));
        }
        let may_call = will_see_discard && !restraints.never_calls && line.hand.len() > 1;
        let live = self.unseen.live(line.owned);
        for kind in (calls - waits).filter(|&kind| may_call && live.get(kind) > 0) {
            // The first call that stays on a route stands for them all.
            options.extend(line.melds(kind, self.root.players()).find_map(|(meld, share)| {
                let called = line.calling(&meld);
                let bans = swap_call_bans(&meld) & called.hand.kinds();
                let slot = self.before_discard(&called, bans, KindSet::EMPTY);
                let rate = supply.release(kind, Stance::Dama) * f32::from(live.get(kind)) * share;
                (slot != NOWHERE).then_some((slot, rate))
            }));
        }
        options.retain(|&mut (slot, _)| slot != NOWHERE);
        options
    }

    /// The slot of the best discard, which is none of `bans` and declares no riichi on `held` waits.
    #[inline(always)]
    fn before_discard(&mut self, line: &Line, bans: KindSet, held: KindSet) -> Slot {
        // With either, the same tiles have another choice than when they came otherwise.
        if bans.is_empty() && held.is_empty() {
            self.remembered(line, |search| search.best_discard(line, bans, held))
        } else {
            self.best_discard(line, bans, held)
        }
    }

    fn best_discard(&mut self, line: &Line, bans: KindSet, held: KindSet) -> Slot {
        let whole = self.root.distance(line.hand);
        let mut spare = if whole.shanten() <= line.depth { whole.spare() } else { KindSet::EMPTY };
        let routes = self.on_routes(line, |progress| spare |= progress.spare());
        let (line, mut best) = (Line { routes, ..*line }, (NOWHERE, f32::MIN));
        for kind in spare - bans {
            let dama = self.before_draw(&line.discarding(line.hand.plainest(kind)));
            let declares_on = self.nodes[dama as usize].declares_on;
            let may_declare = !declares_on.is_empty() && declares_on != held;
            for slot in dama..=dama + Slot::from(may_declare) {
                let merit = self.nodes[slot as usize].count.merit;
                if merit > best.1 {
                    best = (slot, merit);
                }
            }
        }
        best.0
    }
}
