//! A soft distance for hands too far to search: the summed likelihood of every complete hand.
//!
//! Each complete hand counts as the product of the chances of its missing tiles, so a lone five
//! outweighs a lone honour, and a dora's neighbour another tile, with no rule saying so. The sum
//! factors by suit, as shanten does, and eight ways of weighting it are carried in one vector.

mod tally;

use super::SearchRoot;
use super::table::yakuhai;
use crate::scoring::Exposed;
use crate::tiles::{ByKind, Hand, Kind, KindSet, Suit};
use tally::{LAST_RUN, Lanes, Step, Tally, Walk};

/// The weightings, one a lane.
const NEAR: usize = 0;
const WIDE: usize = 1;
const WITH_DORA: usize = 2;
const RUNS: usize = 3;
const CALLING: usize = 4;
const SIMPLES: usize = 5;
const TRIPLETS: usize = 6;
const OUTSIDE: usize = 7;

/// The weight of one live copy of a missing tile. Hands that call collect tiles faster.
const PER_COPY: [f32; 8] = [0.012, 0.036, 0.03, 0.03, 0.04, 0.04, 0.034, 0.04];
/// What multiplies that for the third tile of a pair, which anyone may supply.
const PON: [f32; 8] = [1.0, 1.0, 1.0, 1.0, 2.6, 2.2, 3.0, 2.6];
/// What each dora in the complete hand multiplies its weight by.
const DORA: [f32; 8] = [1.0, 1.0, 2.0, 1.0, 1.5, 1.5, 1.5, 1.5];
/// How much less each further copy of one kind weighs, since their order does not matter.
const REPEAT: f32 = 0.5;
/// The starts of 123 and 789 within a suit.
const OUTSIDE_RUNS: u64 = 0b100_0001;

/// The weightings' factors. A counter keeps them as data: as constants, their ones and zeros would
/// be folded away lane by lane, and the vectors broken up.
struct Factors {
    per_copy: Lanes,
    pon: Lanes,
    dora: Lanes,
    /// One, but zero where a lane allows no such group.
    simple_group: Lanes,
    orphan_group: Lanes,
    simple_run: Lanes,
    outside_run: Lanes,
    not_pinfu: Lanes,
}

impl Factors {
    fn new() -> Self {
        let without =
            |lanes: &[usize]| Lanes(std::array::from_fn(|lane| f32::from(!lanes.contains(&lane))));
        Self {
            per_copy: Lanes(PER_COPY),
            pon: Lanes(PON),
            dora: Lanes(DORA),
            simple_group: without(&[OUTSIDE]),
            orphan_group: without(&[SIMPLES]),
            simple_run: without(&[TRIPLETS, OUTSIDE]),
            outside_run: without(&[TRIPLETS, SIMPLES]),
            not_pinfu: without(&[RUNS]),
        }
    }
}

/// What the tiles held in one suit can become.
struct SuitTally {
    suit: Suit,
    held: Hand,
    all: Tally,
    /// The part of `all` that has a yakuhai triplet.
    with_yakuhai: Tally,
}

/// What each lane makes of a group of one kind.
struct GroupFactors {
    pair: Lanes,
    triplet: Lanes,
}

/// The summed likelihood of each family of complete hands.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Paths {
    /// Any regular hand: counting mostly the nearest, counting more widely, and favouring dora.
    pub(crate) near: f32,
    pub(crate) wide: f32,
    pub(crate) with_dora: f32,
    pub(crate) all_runs: f32,
    pub(crate) seven_pairs: f32,
    /// These may be reached by calling.
    pub(crate) yakuhai: f32,
    pub(crate) simples: f32,
    pub(crate) flush: f32,
    pub(crate) triplets: f32,
    pub(crate) outside: f32,
}

impl Paths {
    /// Those that may be finished by calling, each weighted by about what its yaku is worth. Stored
    /// weights were fitted to these factors.
    pub(crate) fn by_calling(&self) -> f32 {
        0.4 * self.yakuhai
            + 0.3 * self.simples
            + 1.5 * self.flush
            + 0.5 * self.triplets
            + 0.2 * self.outside
    }

    /// All of them, weighted in the same way.
    pub(crate) fn promise(&self, exposed: &Exposed) -> f32 {
        let closed = f32::from(!exposed.is_open);
        closed * (self.with_dora + 2.0 * self.seven_pairs) + self.by_calling() + 1e-7
    }
}

/// Counts paths for the hands that one position can become, sharing the work on unchanged suits.
pub(crate) struct PathCounter<'a> {
    root: &'a SearchRoot,
    /// The unseen copies, weighted by how likely each is to be in the wall.
    live: ByKind<f32>,
    factors: Factors,
    known: Vec<SuitTally>,
}

impl<'a> PathCounter<'a> {
    pub(crate) fn new(root: &'a SearchRoot, live: ByKind<f32>) -> Self {
        Self { root, live, factors: Factors::new(), known: Vec::with_capacity(20) }
    }

    pub(crate) fn count(&mut self, hand: Hand, exposed: &Exposed) -> Paths {
        let places = Suit::ALL.map(|suit| self.tally(hand, suit));
        crate::simd::widest(
            #[inline(always)]
            || self.join(hand, exposed, places),
        )
    }

    /// Puts together the suits of `hand`, from their places in `known`.
    #[inline(always)]
    fn join(&self, hand: Hand, exposed: &Exposed, [man, pin, sou, honours]: [usize; 4]) -> Paths {
        let sets = hand.len() / 3;
        let SuitTally { all: honours, with_yakuhai, .. } = &self.known[honours];
        let [man, pin, sou] = [man, pin, sou].map(|place| &self.known[place].all);
        let numbers = man.merge(pin).merge(sou);
        let all = numbers.complete(honours, sets);

        let has_yakuhai = exposed.triplets.intersects(yakuhai(&self.root.circumstances));
        let within = |kinds| f32::from(exposed.kinds.is_within(kinds));
        let flush = |(suit, tally): (Suit, &Tally)| {
            within(KindSet::of_suit(suit) | KindSet::HONOURS)
                * tally.complete(honours, sets)[CALLING]
        };
        let outside = exposed.triplets.is_within(KindSet::ORPHANS)
            && exposed.runs().is_within(KindSet::in_each_suit(OUTSIDE_RUNS));
        let closed = sets == 4;
        Paths {
            near: all[NEAR],
            wide: all[WIDE],
            with_dora: all[WITH_DORA],
            all_runs: all[RUNS] * f32::from(closed),
            seven_pairs: if closed { self.seven_pairs(hand) } else { 0.0 },
            yakuhai: if has_yakuhai { all } else { numbers.complete(with_yakuhai, sets) }[CALLING],
            simples: all[SIMPLES]
                * within(KindSet::ALL - KindSet::ORPHANS)
                * f32::from(self.root.circumstances.open_tanyao || !exposed.is_open),
            flush: Suit::NUMBERED.into_iter().zip([man, pin, sou]).map(flush).sum(),
            triplets: all[TRIPLETS] * f32::from(exposed.runs().is_empty()),
            outside: all[OUTSIDE] * f32::from(outside),
        }
    }

    /// The place in `known` of this suit of `hand`.
    fn tally(&mut self, hand: Hand, suit: Suit) -> usize {
        let held = hand.only(KindSet::of_suit(suit));
        let known = self.known.iter().position(|known| known.held == held && known.suit == suit);
        known.unwrap_or_else(|| {
            let tally = crate::simd::widest(
                #[inline(always)]
                || match suit {
                    Suit::Honour => self.tally_honours(held),
                    _ => self.tally_numbers(held, suit),
                },
            );
            self.known.push(tally);
            self.known.len() - 1
        })
    }

    /// The weight of ending with zero to four of `kind`.
    #[inline(always)]
    fn weights(&self, hand: Hand, kind: Kind) -> [Lanes; 5] {
        let Factors { per_copy, dora, .. } = self.factors;
        let indicated = self.root.dora.iter().filter(|&&indicated| indicated == kind);
        let each = indicated.fold(Lanes::ONE, |all, _| all * dora);
        let held = usize::from(hand.count(kind));
        let mut weights = [Lanes::ONE; 5];
        for copies in 1..5 {
            let mut weight = weights[copies - 1] * each;
            if let Some(drawn) = (copies - 1).checked_sub(held) {
                let left = f32::from(self.root.unseen[kind].saturating_sub(drawn as u8));
                let chance = left * self.live[kind] / (1.0 + REPEAT * drawn as f32);
                weight = weight * (per_copy * Lanes([chance; 8]));
            } else if copies == 1 && hand.has_red(kind) {
                weight = weight * dora;
            }
            weights[copies] = weight;
        }
        weights
    }

    #[inline(always)]
    fn group_factors(&self, hand: Hand, kind: Kind) -> GroupFactors {
        let factors = &self.factors;
        let pair = *if kind.is_orphan() { &factors.orphan_group } else { &factors.simple_group };
        let no_runs = pair * factors.not_pinfu;
        GroupFactors {
            pair: if yakuhai(&self.root.circumstances).contains(kind) { no_runs } else { pair },
            triplet: if hand.count(kind) < 3 { no_runs * factors.pon } else { no_runs },
        }
    }

    #[inline(always)]
    fn tally_numbers(&self, held: Hand, suit: Suit) -> SuitTally {
        let mut walks = [Walk::START; 2];
        let [mut from, mut to] = walks.each_mut();
        for kind in KindSet::of_suit(suit) {
            let GroupFactors { pair, triplet } = self.group_factors(held, kind);
            let is_outside = matches!(kind.number(), 1 | LAST_RUN);
            let run =
                *if is_outside { &self.factors.outside_run } else { &self.factors.simple_run };
            from.step(
                &Step {
                    number: kind.number(),
                    copies: self.weights(held, kind),
                    run,
                    pair,
                    triplet,
                },
                to,
            );
            (from, to) = (to, from);
        }
        SuitTally { suit, held, all: from.finished(), with_yakuhai: Tally::NOTHING }
    }

    #[inline(always)]
    fn tally_honours(&self, held: Hand) -> SuitTally {
        let yakuhai = yakuhai(&self.root.circumstances);
        let (mut all, mut with_yakuhai) = (Tally::EMPTY, Tally::NOTHING);
        for kind in KindSet::HONOURS {
            let (weights, factors) = (self.weights(held, kind), self.group_factors(held, kind));
            let (pair, triplet) = (factors.pair * weights[2], factors.triplet * weights[3]);
            let (all_before, yakuhai_before) = (all, with_yakuhai);
            all.add_sets_and_pair(&all_before, 0, pair);
            all.add_sets(&all_before, 1, triplet);
            with_yakuhai.add_sets_and_pair(&yakuhai_before, 0, pair);
            let qualifying = if yakuhai.contains(kind) { &all_before } else { &yakuhai_before };
            with_yakuhai.add_sets(qualifying, 1, triplet);
        }
        SuitTally { suit: Suit::Honour, held, all, with_yakuhai }
    }

    #[inline(always)]
    fn seven_pairs(&self, hand: Hand) -> f32 {
        // By the number of pairs so far.
        let mut ways = [0.0; 8];
        ways[0] = 1.0;
        // Pairs made from nothing are too unlikely to count, unless there is no other way.
        for kind in if hand.kinds().len() >= 7 { hand.kinds() } else { KindSet::ALL } {
            let weight = self.weights(hand, kind)[2].0[WITH_DORA];
            for pairs in (1..8).rev() {
                ways[pairs] += ways[pairs - 1] * weight;
            }
        }
        ways[7]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Setup;
    use crate::tiles::literal::{hand, kind, tiles};

    fn paths(text: &str) -> Paths {
        let position = Setup { indicators: tiles("2s"), ..Setup::new(hand(text)) };
        let root = SearchRoot::solo(&position).unwrap();
        PathCounter::new(&root, ByKind([1.0; 34])).count(position.hand, &Exposed::default())
    }

    #[test]
    fn the_walk_equals_a_sum_over_every_set_and_pair() {
        let root = SearchRoot::solo(&Setup::new(hand("123789m23p999s44z"))).unwrap();
        let mut counter = PathCounter::new(&root, ByKind([1.0; 34]));
        let run = |kind: Kind| Some([kind, kind.offset(1)?, kind.offset(2)?]);
        let sets: Vec<_> = Kind::all().flat_map(|kind| [Some([kind; 3]), run(kind)]).collect();
        for held in ["23p44z", "1239m", "7m2p9s4z"].map(hand) {
            let mut total = 0.0;
            for (set, pair) in
                sets.iter().flatten().flat_map(|set| Kind::all().map(move |pair| (set, pair)))
            {
                let weight = |kind: Kind| {
                    let copies = set.iter().chain(&[pair; 2]).filter(|&&used| used == kind).count();
                    counter.weights(held, kind).get(copies).map_or(0.0, |lanes| lanes.0[WIDE])
                };
                total += Kind::all().map(weight).product::<f32>();
            }
            let walked = counter.count(held, &Exposed::default()).wide;
            assert!((walked / total - 1.0).abs() < 1e-4, "{held}: {walked} against {total}");
        }
    }

    #[test]
    fn a_missing_copy_weighs_its_chance_and_a_dora_double() {
        let position = Setup { indicators: tiles("3p"), ..Setup::new(hand("123789m24p999s44z")) };
        let root = SearchRoot::solo(&position).unwrap();
        let counter = PathCounter::new(&root, ByKind([0.5; 34]));
        let weights = counter.weights(position.hand, kind("4p")).map(|lanes| lanes.0[WITH_DORA]);
        // One is held and three are unseen, of which half are taken to be in the wall.
        let each = [2.0, 2.0 * 0.03 * 1.5, 2.0 * 0.03 * 1.0 / 1.5, 2.0 * 0.03 * 0.5 / 2.0];
        for (pair, each) in weights.windows(2).zip(each) {
            assert!((pair[1] / pair[0] / each - 1.0).abs() < 1e-5, "{weights:?}");
        }
    }

    #[test]
    fn lone_tiles_rank_as_players_rank_them() {
        let with = |lone: &str| paths(&format!("1235689m99p134z{lone}"));
        assert!(with("5s").wide > with("8s").wide && with("8s").wide > with("9s").wide);
        assert!(with("9s").wide > with("2z").wide);
        assert!(with("2s").with_dora > with("8s").with_dora);
        assert!(with("7z").yakuhai > with("2z").yakuhai);
        assert!(with("2z").flush > with("5s").flush);
    }
}
