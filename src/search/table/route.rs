//! Ways to a yaku. Following each along its own shortest paths finds the detours and calls that
//! matter, at a small part of the cost of following every sideways draw.

use crate::scoring::{Circumstances, Exposed};
use crate::shanten::{Distance, Form};
use crate::tiles::{Hand, Kind, KindSet, Players, Suit};

/// A family of complete hands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Route {
    /// Those made of these kinds: all simples, a flush, or all honours.
    Within(KindSet),
    /// Those with a triplet of each of these dragons or winds.
    Honours(KindSet),
    /// Those of triplets alone.
    Toitoi,
    /// Those with runs that start at these three kinds: sanshoku or ittsu.
    Runs(KindSet),
    Orphans,
}

/// The starts of 123, 456 and 789 within a suit.
const ITTSU_STARTS: u64 = 0b100_1001;
/// What turns the start of a run into its three kinds.
const RUN: u64 = 0b111;
/// The 2, 3, 4, 6 and 8 of bamboo, and the green dragon.
const GREEN: KindSet = KindSet::from_bits(0b1010_1110 << 18 | 1 << 32);

/// The kinds whose triplet is a yaku.
pub(crate) fn yakuhai(how: &Circumstances) -> KindSet {
    KindSet::DRAGONS | KindSet::of(how.round_wind.kind()) | KindSet::of(how.seat_wind.kind())
}

/// Whether the hand has a yaku however it is finished.
pub(crate) fn has_yakuhai(hand: Hand, exposed: &Exposed, how: &Circumstances) -> bool {
    (hand.triplets() | exposed.triplets).intersects(yakuhai(how))
}

impl Route {
    /// The routes with a yaku of their own that are worth measuring for `hand`.
    pub(crate) fn with_yaku(hand: Hand, how: &Circumstances) -> impl Iterator<Item = Self> + use<> {
        let in_play = how.players.kinds();
        let tanyao = how.open_tanyao.then_some(KindSet::ALL - KindSet::ORPHANS);
        let flushes = Suit::NUMBERED.map(|suit| KindSet::of_suit(suit) | KindSet::HONOURS);
        (tanyao.into_iter().chain(flushes).map(Self::Within))
            .chain((hand.kinds() & yakuhai(how)).map(Self::yakuhai))
            .chain([Self::Toitoi])
            .chain(
                Self::run_starts()
                    .filter(move |starts| starts.widened().is_within(in_play))
                    .map(Self::Runs),
            )
    }

    pub(crate) fn yakuhai(kind: Kind) -> Self {
        Self::Honours(KindSet::of(kind))
    }

    /// The ways to a yakuman, but for concealed triplets and nine gates, which lie along toitoi and
    /// a flush. Three triplets of winds stand for the little four winds.
    pub(crate) fn to_yakuman() -> impl Iterator<Item = Self> {
        let winds = KindSet::WINDS.map(|pair| KindSet::WINDS - KindSet::of(pair));
        (winds.chain([KindSet::DRAGONS]).map(Self::Honours))
            .chain([KindSet::HONOURS, KindSet::TERMINALS, GREEN].map(Self::Within))
            .chain([Self::Orphans])
    }

    pub(crate) fn of_runs() -> impl Iterator<Item = Self> {
        Self::run_starts().map(Self::Runs)
    }

    /// Where the three runs of each sanshoku and ittsu start.
    pub(crate) fn run_starts() -> impl Iterator<Item = KindSet> {
        let sanshoku = (0..7).map(|start| KindSet::in_each_suit(1 << start));
        let ittsu = (0..3).map(|suit| KindSet::from_bits(ITTSU_STARTS << (9 * suit)));
        sanshoku.chain(ittsu)
    }

    /// How far `hand` is along this route; `None` if its melds rule the route out.
    #[inline(always)]
    pub(crate) fn measure(
        self,
        hand: Hand,
        exposed: &Exposed,
        players: Players,
    ) -> Option<Progress> {
        let (mut rest, mut sets, mut missing) = (hand, hand.len() / 3, 0);
        let (mut lacking, mut allowed, mut foreign) =
            (KindSet::EMPTY, KindSet::ALL, KindSet::EMPTY);
        match self {
            Self::Orphans => {
                return (sets == 4).then(|| Progress::Orphans(Distance::of(hand, players)));
            }
            Self::Toitoi => return exposed.runs().is_empty().then_some(Progress::Triplets(hand)),
            Self::Within(kinds) if !exposed.kinds.is_within(kinds) => return None,
            Self::Within(kinds) => {
                (rest, allowed, foreign) = (hand.only(kinds), kinds, hand.kinds() - kinds);
            }
            Self::Honours(kinds) => {
                let kinds = kinds - exposed.triplets;
                (sets, lacking) = (sets.checked_sub(kinds.len())?, kinds - hand.triplets());
                for kind in kinds {
                    let held = hand.count(kind).min(3);
                    rest = (0..held).fold(rest, |rest, _| rest.without(kind.into()));
                    missing += 3 - held as i8;
                }
            }
            Self::Runs(starts) => {
                let starts = starts - exposed.runs();
                let needed = KindSet::from_bits(starts.bits() * RUN);
                (sets, lacking) = (sets.checked_sub(starts.len())?, needed - hand.kinds());
                (rest, missing) = (hand.plain_without(needed - lacking), lacking.len() as i8);
            }
        }
        Some(Progress::Part {
            rest: Distance::of_part(rest, sets, players),
            missing,
            lacking,
            allowed,
            foreign,
        })
    }
}

/// A hand measured against a route.
pub(crate) enum Progress {
    Orphans(Distance),
    /// The route's own tiles are set aside, and the `rest` is any regular hand of `allowed` kinds.
    Part {
        rest: Distance,
        /// How many of the route's own tiles are still to come, and their kinds.
        missing: i8,
        lacking: KindSet,
        allowed: KindSet,
        /// The kinds held that are not allowed.
        foreign: KindSet,
    },
    Triplets(Hand),
}

impl Progress {
    #[inline(always)]
    pub(crate) fn shanten(&self) -> i8 {
        match self {
            Self::Orphans(distance) => distance.shanten_of(Form::Orphans),
            Self::Part { rest, missing, .. } => rest.shanten() + missing,
            Self::Triplets(hand) => Groups::of(*hand).shanten(),
        }
    }

    #[inline(always)]
    pub(crate) fn useful(&self) -> KindSet {
        match self {
            Self::Orphans(distance) => distance.useful_for(Form::Orphans),
            Self::Part { rest, lacking, allowed, .. } => {
                rest.useful_for(Form::Regular) & *allowed | *lacking
            }
            Self::Triplets(hand) => {
                let now = Groups::of(*hand);
                let helps = |after: Groups| after.shanten() < now.shanten();
                let pair_grows = Groups { triplets: now.triplets + 1, pairs: now.pairs - 1, ..now };
                let single_grows = Groups { pairs: now.pairs + 1, singles: now.singles - 1, ..now };
                only_if(helps(pair_grows), exact_pairs(*hand))
                    | only_if(helps(single_grows), singles(*hand))
            }
        }
    }

    #[inline(always)]
    pub(super) fn spare(&self) -> KindSet {
        match self {
            Self::Orphans(distance) => distance.spare_for(Form::Orphans),
            Self::Part { rest, foreign, .. } => rest.spare_for(Form::Regular) | *foreign,
            Self::Triplets(hand) => {
                let now = Groups::of(*hand);
                let is_harmless = |after: Groups| after.shanten() == now.shanten();
                let pair_breaks = Groups { pairs: now.pairs - 1, singles: now.singles + 1, ..now };
                let single_goes = Groups { singles: now.singles - 1, ..now };
                hand.quads()
                    | only_if(is_harmless(pair_breaks), exact_pairs(*hand))
                    | only_if(is_harmless(single_goes), singles(*hand))
            }
        }
    }
}

fn only_if(holds: bool, kinds: KindSet) -> KindSet {
    if holds { kinds } else { KindSet::EMPTY }
}

fn exact_pairs(hand: Hand) -> KindSet {
    hand.pairs() - hand.triplets()
}

fn singles(hand: Hand) -> KindSet {
    hand.kinds() - hand.pairs()
}

/// A hand as toitoi sees it.
#[derive(Clone, Copy)]
struct Groups {
    /// The sets that the concealed tiles have to make.
    sets: i8,
    /// The kinds held three times or more, twice, and once.
    triplets: i8,
    pairs: i8,
    singles: i8,
}

impl Groups {
    fn of(hand: Hand) -> Self {
        Self {
            sets: (hand.len() / 3) as i8,
            triplets: hand.triplets().len() as i8,
            pairs: exact_pairs(hand).len() as i8,
            singles: singles(hand).len() as i8,
        }
    }

    fn shanten(self) -> i8 {
        let Self { sets, triplets, pairs, singles } = self;
        let complete = triplets.min(sets);
        let pairs = (pairs + triplets - complete).min(sets + 1 - complete);
        let singles = singles.min(sets + 1 - complete - pairs);
        3 * sets + 1 - 3 * complete - 2 * pairs - singles
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tiles::literal::{hand, kind, kinds};

    fn measured(route: Route, text: &str) -> (i8, KindSet, KindSet) {
        let progress = route.measure(hand(text), &Exposed::default(), Players::Four).unwrap();
        (progress.shanten(), progress.useful(), progress.spare())
    }

    #[test]
    fn each_route_has_its_own_distance_and_tiles() {
        let simples = Route::Within(KindSet::ALL - KindSet::ORPHANS);
        assert_eq!(measured(simples, "123m456p23467s88s"), (1, kinds("4m58s"), kinds("1m")));
        let dragon = Route::yakuhai(kind("7z"));
        assert_eq!(measured(dragon, "123m456p2399s177z"), (1, kinds("14s7z"), kinds("1z")));
        let sanshoku = Route::Runs(kinds("2m2p2s"));
        assert_eq!(measured(sanshoku, "234m345p23467s99s"), (1, kinds("2p58s"), kinds("5p")));
        assert_eq!(measured(Route::Toitoi, "111m2255p333s889s"), (1, kinds("25p8s"), kinds("9s")));
        let dragons = Route::Honours(KindSet::DRAGONS);
        assert_eq!(measured(dragons, "123m99s15556677z"), (1, kinds("67z"), kinds("1z")));
        assert_eq!(measured(Route::Orphans, "1159m19p19s12345z"), (1, kinds("67z"), kinds("5m")));
        assert_eq!(measured(Route::Within(GREEN), "1m2233446688s66z").0, 1);
    }

    #[test]
    fn a_meld_rules_routes_out() {
        let chi =
            crate::tiles::Meld::call(kind("1m").into(), &crate::tiles::literal::tiles("23m"), None);
        let (held, exposed) = (hand("456p23467s88s"), Exposed::of(&[chi.unwrap()]));
        assert!(Route::Toitoi.measure(held, &exposed, Players::Four).is_none());
        assert!(
            Route::Within(KindSet::of_suit(Suit::Sou))
                .measure(held, &exposed, Players::Four)
                .is_none()
        );
        assert!(Route::Runs(kinds("1m1p1s")).measure(held, &exposed, Players::Four).is_some());
    }
}
