//! How far a hand is from ready, which draws bring it nearer, and which tiles it can spare.
//!
//! Only concealed tiles count, and the number of melds follows from how many there are.

mod blocks;
mod discards;
mod tables;
#[cfg(test)]
mod tests;

use wide::u64x2;

use crate::tiles::{ByKind, Hand, Kind, KindSet, Players, Suit};
pub use blocks::{Block, Shape};
pub(crate) use discards::for_each_discard;
use tables::{Class, Goals, Row, Tallies};

/// The number of exchanges that `hand` needs to be ready: 0 for tenpai and -1 when complete.
///
/// A hand of fewer than 13 tiles is taken to have melds for the rest.
///
/// ```
/// assert_eq!(oshihiki::shanten("245568m245568p77s".parse()?), 2);
/// # Ok::<(), oshihiki::NotationError>(())
/// ```
#[inline]
pub fn shanten(hand: Hand) -> i8 {
    shanten_among(hand, Players::Four)
}

/// The kinds whose draw lowers the shanten of `hand`. At tenpai these are its waits.
#[inline]
pub fn useful_tiles(hand: Hand) -> KindSet {
    useful_tiles_among(hand, Players::Four)
}

/// The same as [`shanten`] in a game of so many `players`. Among three, 1m and 9m make no run.
#[inline]
pub fn shanten_among(hand: Hand, players: Players) -> i8 {
    Distance::of(hand, players).shanten()
}

/// The same as [`useful_tiles`] in a game of so many `players`.
#[inline]
pub fn useful_tiles_among(hand: Hand, players: Players) -> KindSet {
    Distance::of(hand, players).useful()
}

/// The kinds that a hand of 13 tiles, melds included, wins on; none unless it is ready. They are the
/// same in any game, since no wait on 2m to 8m is made of 1m and 9m alone.
pub(crate) fn waits(hand: Hand) -> KindSet {
    let distance = Distance::of(hand, Players::Four);
    if distance.shanten() == 0 { distance.useful() } else { KindSet::EMPTY }
}

/// The draws that keep the shanten of `hand` and leave it more useful tiles among the `unseen`.
pub(crate) fn upgrades(hand: Hand, unseen: &ByKind<u8>, players: Players) -> KindSet {
    let useful = useful_tiles_among(hand, players);
    let widens = |drawn: Kind| {
        let full = hand.with(drawn.into());
        (Distance::of(full, players).spare() - KindSet::of(drawn)).any(|spare| {
            let wider = useful_tiles_among(full.without(full.plainest(spare)), players);
            unseen.total(wider) - u8::from(wider.contains(drawn)) > unseen.total(useful)
        })
    };
    (KindSet::ALL - useful).filter(|&kind| unseen[kind] > 0 && widens(kind)).collect()
}

/// A shape of complete hand.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Regular,
    SevenPairs,
    Orphans,
}

/// The shanten of a form that melds rule out.
const OUT_OF_REACH: i8 = 20;
/// The lowest bit of each field of [`Goals`].
const ONES: u64 = 0o001_001_001_001_001;

/// A hand's distance from each form. The tile sets are worked out on demand.
#[derive(Clone, Copy)]
pub(crate) struct Distance {
    hand: Hand,
    rows: [Row; 4],
    players: Players,
    /// The sets that the concealed tiles must supply.
    sets: u8,
    regular: i8,
    seven_pairs: i8,
    orphans: i8,
}

impl Distance {
    #[inline(always)]
    pub(crate) fn of(hand: Hand, players: Players) -> Self {
        Self::new(hand, players, hand.len() / 3, true)
    }

    /// The distance of any tiles from this many sets and a pair.
    #[inline(always)]
    pub(crate) fn of_part(tiles: Hand, sets: usize, players: Players) -> Self {
        Self::new(tiles, players, sets, false)
    }

    #[inline(always)]
    fn new(hand: Hand, players: Players, sets: usize, is_whole: bool) -> Self {
        let rows = [
            match players {
                Players::Four => Row::of(hand, Suit::Man),
                Players::Three => Row::of_terminals(hand),
            },
            Row::of(hand, Suit::Pin),
            Row::of(hand, Suit::Sou),
            Row::of(hand, Suit::Honour),
        ];
        let [man, pin, sou, honours] = rows.map(Row::class);
        let regular = man.merge(pin).merge(sou.merge(honours)).shanten(sets);
        let (seven_pairs, orphans) = if is_whole && sets == 4 {
            irregular(Tallies::of(rows))
        } else {
            (OUT_OF_REACH, OUT_OF_REACH)
        };
        Self { hand, rows, players, sets: sets as u8, regular, seven_pairs, orphans }
    }

    #[inline]
    pub(crate) fn shanten(&self) -> i8 {
        self.regular.min(self.seven_pairs).min(self.orphans)
    }

    #[inline]
    pub(crate) fn shanten_of(&self, form: Form) -> i8 {
        match form {
            Form::Regular => self.regular,
            Form::SevenPairs => self.seven_pairs,
            Form::Orphans => self.orphans,
        }
    }

    /// The kinds whose draw lowers the shanten.
    #[inline(always)]
    pub(crate) fn useful(&self) -> KindSet {
        self.over_nearest_forms(self.useful_for(Form::Regular), Self::useful_for)
    }

    /// The kinds whose discard keeps the shanten, for a hand that is about to discard.
    #[inline(always)]
    pub(crate) fn spare(&self) -> KindSet {
        self.over_nearest_forms(self.spare_for(Form::Regular), Self::spare_for)
    }

    /// The regular form is nearly always the only nearest one, so the others stay out of line.
    #[inline(always)]
    fn over_nearest_forms(&self, regular: KindSet, kinds: fn(&Self, Form) -> KindSet) -> KindSet {
        let shanten = self.shanten();
        let mut all = if self.regular == shanten { regular } else { KindSet::EMPTY };
        if self.seven_pairs == shanten {
            all |= kinds(self, Form::SevenPairs);
        }
        if self.orphans == shanten {
            all |= kinds(self, Form::Orphans);
        }
        all
    }

    #[inline(always)]
    pub(crate) fn useful_for(&self, form: Form) -> KindSet {
        let (hand, tallies) = (self.hand, Tallies::of(self.rows));
        match form {
            Form::Regular => self.on_best_splits(Row::useful),
            Form::SevenPairs if tallies.kinds() < 7 => self.players.kinds() - hand.pairs(),
            Form::SevenPairs => hand.kinds() - hand.pairs(),
            Form::Orphans if tallies.has_orphan_pair() => KindSet::ORPHANS - hand.kinds(),
            Form::Orphans => KindSet::ORPHANS,
        }
    }

    #[inline(always)]
    pub(crate) fn spare_for(&self, form: Form) -> KindSet {
        let hand = self.hand;
        match form {
            Form::Regular => self.on_best_splits(Row::spare),
            Form::SevenPairs if Tallies::of(self.rows).kinds() > 7 => {
                hand.triplets() | (hand.kinds() - hand.pairs())
            }
            Form::SevenPairs => hand.triplets(),
            Form::Orphans => {
                let pairs = hand.pairs() & KindSet::ORPHANS;
                let doubles = if pairs.len() > 1 { pairs } else { hand.triplets() };
                (hand.kinds() - KindSet::ORPHANS) | doubles
            }
        }
    }

    /// The union of `masks` over each suit's goals that are part of some nearest regular hand.
    #[inline(always)]
    fn on_best_splits(&self, masks: impl Fn(Row) -> Goals) -> KindSet {
        let [man, pin, sou, honours] = self.rows.map(Row::class);
        let (low, high) = (man.merge(pin), sou.merge(honours));
        let (rows, nearest) = (self.rows, Nearest::new(self.sets, self.regular));
        let [man, pin] = fold(
            nearest.select(masks(rows[0]), man, pin.merge(high)),
            nearest.select(masks(rows[1]), pin, man.merge(high)),
        );
        let [sou, honours] = fold(
            nearest.select(masks(rows[2]), sou, honours.merge(low)),
            nearest.select(masks(rows[3]), honours, sou.merge(low)),
        );
        let man = if self.players == Players::Three { Row::as_terminals(man) } else { man };
        KindSet::from_bits(man | pin << 9 | sou << 18 | honours << 27)
    }
}

/// The shanten of 13 or 14 tiles to seven pairs, and to thirteen orphans.
#[inline(always)]
fn irregular(tallies: Tallies) -> (i8, i8) {
    (
        6 - tallies.pairs() + (7 - tallies.kinds()).max(0),
        13 - tallies.orphan_kinds() - i8::from(tallies.has_orphan_pair()),
    )
}

/// The test for a goal that is part of a nearest regular hand.
#[derive(Clone, Copy)]
struct Nearest {
    /// The width of the fields for the sets that are melded.
    melded: u32,
    limit: u64x2,
}

impl Nearest {
    const TOPS: u64 = ONES << 8;

    #[inline(always)]
    fn new(sets: u8, shanten: i8) -> Self {
        let limit = u64x2::splat(Self::TOPS + ONES * (shanten + 1) as u64);
        Self { melded: 9 * (4 - u32::from(sets)), limit }
    }

    /// The `masks` of those of one suit's ten goals that pass, all tested at once.
    #[inline(always)]
    fn select(self, masks: Goals, own: Class, rest: Class) -> u64x2 {
        let [without_pair, with_pair] = rest.reversed_distances();
        // Lines up k sets here with the remaining sets elsewhere, and drops goals with too many.
        let totals = u64x2::from_array(own.distances())
            + (u64x2::from_array([with_pair, without_pair]) >> self.melded);
        let best = (self.limit - totals) & u64x2::splat(Self::TOPS >> self.melded);
        u64x2::from_array(masks) & ((best << 1_u32) - (best >> 8_u32))
    }
}

/// The union of the ten fields, for each of two suits.
#[inline(always)]
fn fold(first: u64x2, second: u64x2) -> [u64; 2] {
    let ([a, b], [c, d]) = (first.to_array(), second.to_array());
    let fields = u64x2::from_array([a, c]) | u64x2::from_array([b, d]);
    let folded = fields | fields >> 27_u32;
    ((folded | folded >> 9_u32 | folded >> 18_u32) & u64x2::splat(0x1ff)).to_array()
}
