//! The move, and the shape of the hand that it leaves: how near it is, and to which yaku.

use crate::game::Action;
use crate::model::inputs::{Sparse, features};
use crate::model::opponent::dora_kinds;
use crate::model::{Move, Reading};
use crate::search::table::{Route, has_yakuhai, yakuhai};
use crate::search::{PathCounter, Paths, SearchRoot};
use crate::shanten::{Distance, Form};
use crate::stats::Portable;
use crate::tiles::{Hand, Kind, KindSet, MeldKind};

pub(super) const INPUTS: usize = MOVE_INPUTS + DISTANCE_INPUTS + PATH_INPUTS + TILE_INPUTS;
#[cfg(feature = "train")]
pub(super) const SHAPE_INPUTS: std::ops::Range<usize> =
    INPUTS - TILE_INPUTS..INPUTS - TILE_INPUTS + 2 * SHAPES;
const MOVE_INPUTS: usize = MOVES + TURNS + 9;
const DISTANCE_INPUTS: usize = 3 * SHANTENS + 3 + 7 * GAPS + 9;
const PATH_INPUTS: usize = 18;
const TILE_INPUTS: usize = 2 * SHAPES + 4 * CLASSES + DORA_COUNTS + 7;

/// The numbers of cases in each set of flags.
const MOVES: usize = 7;
const TURNS: usize = 18;
const SHANTENS: usize = 7;
const GAPS: usize = 3;
const DORA_COUNTS: usize = 6;
/// A number's centrality, copies and four neighbours; an honour's rank, copies and unseen copies.
const NUMBER_SHAPES: usize = 5 * 3 * 16;
const SHAPES: usize = NUMBER_SHAPES + 3 * 3 * 4;
/// Five centralities, and three ranks of honour.
const CLASSES: usize = 8;
/// The shanten of a yaku that is out of reach.
const NEVER: i8 = 12;

pub(super) struct HandSigns<'a> {
    reading: &'a Reading<'a>,
    root: &'a SearchRoot,
    counter: PathCounter<'a>,
    dora: KindSet,
    /// The hand before the move. Moves differ by little, which shows best against it.
    shanten_before: i8,
    paths_before: Paths,
}

/// The shanten to each yaku that an open hand can have.
struct YakuDistances {
    by_yaku: [i8; 5],
    nearest: i8,
    /// The tiles that bring the nearest nearer.
    useful: KindSet,
}

impl YakuDistances {
    fn of(root: &SearchRoot, Move { hand, exposed, .. }: &Move) -> Self {
        let mut distances = Self { by_yaku: [NEVER; 5], nearest: NEVER, useful: KindSet::EMPTY };
        let melded = (exposed.triplets & yakuhai(&root.circumstances)).map(Route::yakuhai);
        // Three runs with four of their tiles missing are never the nearest by enough to matter.
        let held = hand.kinds() | exposed.kinds;
        let is_in_sight = |route: &Route| match route {
            Route::Runs(starts) => (KindSet::from_bits(starts.bits() * 0b111) & held).len() > 5,
            _ => true,
        };
        for route in melded.chain(Route::with_yaku(*hand, &root.circumstances).filter(is_in_sight))
        {
            let Some(progress) = route.measure(*hand, exposed, root.players()) else { continue };
            let yaku = match route {
                Route::Within(kinds) => usize::from(kinds.intersects(KindSet::HONOURS)),
                Route::Honours(_) => 2,
                Route::Toitoi => 3,
                Route::Runs(_) | Route::Orphans => 4,
            };
            let shanten = progress.shanten();
            distances.by_yaku[yaku] = distances.by_yaku[yaku].min(shanten);
            if shanten < distances.nearest {
                (distances.nearest, distances.useful) = (shanten, progress.useful());
            } else if shanten == distances.nearest {
                distances.useful |= progress.useful();
            }
        }
        distances
    }
}

impl<'a> HandSigns<'a> {
    pub(super) fn new(reading: &'a Reading<'a>, root: &'a SearchRoot) -> Self {
        let mut counter = PathCounter::new(root, reading.liveness);
        let paths_before = counter.count(root.hand, &root.exposed);
        let (dora, shanten_before) =
            (dora_kinds(reading.board), root.distance(root.hand).shanten().max(0));
        Self { reading, root, counter, dora, shanten_before, paths_before }
    }

    pub(super) fn describe(&mut self, of: &Move, inputs: &mut Sparse) {
        let distance = self.root.distance(of.hand);
        self.describe_move(of, distance.shanten(), inputs);
        self.describe_distances(of, &distance, inputs);
        self.describe_paths(of, inputs);
        self.describe_tiles(of, inputs);
    }

    fn describe_move(&self, of: &Move, shanten: i8, inputs: &mut Sparse) {
        let board = self.reading.board;
        let kind_of_move: usize = match of.meld().map(|meld| meld.kind()) {
            // A north is most like a closed kan.
            None if of.action == Action::North => 6,
            None => usize::from(of.tile.is_none()),
            Some(MeldKind::Chi) => 2,
            Some(MeldKind::Pon) => 3,
            Some(MeldKind::OpenKan) => 4,
            Some(MeldKind::AddedKan) => 5,
            Some(MeldKind::ClosedKan) => 6,
        };
        inputs.one_of(MOVES, kind_of_move);
        inputs.one_of(TURNS, of.draws(board));
        let draws = f32::from(of.draws(board));
        inputs.extend(features![
            draws / 6.0 - 1.8,
            3.0 / (1.0 + draws),
            (f32::from(shanten) + 3.0 - draws).clamp(0.0, 5.0) / 2.0,
            f32::from(board.players().count() as u8 - 1 - of.ahead) / 2.0,
            of.is_kan(),
            of.riichi,
            of.action == Action::Riichi || board.me().is_declaring_riichi(),
            of.exposed.is_open,
            (13 - of.hand.len()) as f32 / 6.0,
        ]);
    }

    fn describe_distances(&self, of: &Move, distance: &Distance, inputs: &mut Sparse) {
        let (shanten, useful) = (distance.shanten(), distance.useful());
        let yaku = YakuDistances::of(self.root, of);
        let case = |shanten: i8| (shanten.max(0) as usize).min(SHANTENS - 1);
        inputs.one_of(2 * SHANTENS, usize::from(of.exposed.is_open) * SHANTENS + case(shanten));
        inputs.some_of(SHANTENS, of.exposed.is_open.then(|| case(yaku.nearest)));
        inputs.one_of(3, (shanten - self.shanten_before + 1).max(0) as usize);
        let forms = [Form::SevenPairs, Form::Orphans].map(|form| distance.shanten_of(form));
        for other in forms.into_iter().chain(yaku.by_yaku) {
            inputs.some_of(GAPS, Some((other - shanten).max(0) as usize).filter(|&gap| gap < GAPS));
        }

        let live = |kinds: KindSet| self.reading.live(kinds);
        let typical = 6.0 + 10.0 * f32::from(shanten);
        let numbers = of.hand.kinds() - KindSet::HONOURS;
        let callable = if of.exposed.is_open { yaku.useful } else { yaku.useful & useful };
        inputs.extend(features![
            live(useful) / typical - 1.0,
            ((live(useful) + 1.0) / typical).portable_ln(),
            live(useful & self.reading.board.me().discarded()) / 4.0,
            live(useful & self.dora) / 4.0,
            (live(yaku.useful) / (6.0 + 8.0 * f32::from(yaku.nearest)) - 1.0).min(2.0),
            live(callable & of.hand.pairs()) / 3.0,
            live(callable & (KindSet::ORPHANS | KindSet::HONOURS) & of.hand.pairs()) / 2.0,
            distance.shanten_of(Form::Regular) > shanten,
            live(numbers.widened()) / self.reading.pool * 5.0 - 2.5,
        ]);
    }

    fn describe_paths(&mut self, of: &Move, inputs: &mut Sparse) {
        let (paths, before) = (self.counter.count(of.hand, &of.exposed), &self.paths_before);
        let all = paths.promise(&of.exposed);
        let log = |paths: f32| ((paths + 1e-7).portable_ln() + 4.0) / 2.0;
        // A route matters through its share of the whole, not through how remote it is.
        let share = |paths: f32| 2.5 * (paths / (paths + all)).sqrt();
        let kept = |now: f32, before: f32| {
            2.0 * ((now + 1e-9) / (before + 1e-9)).portable_ln().clamp(-2.0, 2.0) + 1.0
        };
        inputs.extend::<PATH_INPUTS>(features![
            log(all),
            log(paths.near) + 1.5,
            log(paths.wide),
            log(paths.by_calling()) + 0.5,
            (all / (all + 0.1)).sqrt() * 2.0 - 1.0,
            ((paths.with_dora + 1e-9) / (paths.wide + 1e-9)).portable_ln(),
            share(paths.all_runs) - 1.0,
            share(paths.seven_pairs * 4.0),
            share(paths.yakuhai),
            share(paths.simples),
            share(paths.flush * 4.0),
            share(paths.triplets * 2.0),
            share(paths.outside),
            kept(all, before.promise(&self.root.exposed)),
            kept(paths.near, before.near),
            kept(paths.wide, before.wide),
            kept(paths.with_dora, before.with_dora),
            kept(paths.by_calling(), before.by_calling()),
        ]);
    }

    fn describe_tiles(&self, of: &Move, inputs: &mut Sparse) {
        let (hand, root) = (of.hand, self.root);
        inputs.some_of(SHAPES, hand.kinds().map(|kind| self.shape(hand, kind)));
        let shape_thrown = of.discard().map(|tile| self.shape(hand.with(tile), tile.kind()));
        inputs.some_of(SHAPES, shape_thrown);
        let class_thrown = |kind| 4 * self.class(kind) + usize::from(root.unseen[kind].min(3));
        inputs.some_of(4 * CLASSES, of.tile.map(|tile| class_thrown(tile.kind())));

        let dora = root.dora_han(&hand, &of.exposed);
        let lone = hand.kinds() - hand.pairs();
        let beside_dora = (self.dora - KindSet::HONOURS).widened() - self.dora;
        inputs.one_of(DORA_COUNTS, dora);
        inputs.extend(features![
            f32::from(dora.min(8)) / 1.5 - 0.7,
            f32::from(root.dora_han(&Hand::default(), &of.exposed).min(4)) / 2.0,
            lone.intersects(self.dora & KindSet::HONOURS),
            hand.kinds().intersects(beside_dora),
            has_yakuhai(hand, &of.exposed, &root.circumstances),
            of.tile.is_some_and(|tile| self.dora.contains(tile.kind())),
            hand.pairs().len() as f32 / 1.5 - 1.3,
        ]);
    }

    /// For an honour, the han of its triplet; for a number, its centrality, counted on from those.
    fn class(&self, kind: Kind) -> usize {
        let how = &self.root.circumstances;
        let han = [
            how.round_wind.kind() == kind,
            how.seat_wind.kind() == kind,
            KindSet::DRAGONS.contains(kind),
        ];
        match self.root.players().centrality(kind) {
            0 => han.into_iter().map(usize::from).sum(),
            centrality => usize::from(centrality) + 2,
        }
    }

    /// A held `kind` with what lies around it. A suit reads the same from either end.
    fn shape(&self, hand: Hand, kind: Kind) -> usize {
        let copies = usize::from(hand.count(kind).min(3)) - 1;
        if self.root.players().centrality(kind) == 0 {
            let unseen = usize::from(self.root.unseen[kind].min(3));
            return NUMBER_SHAPES + (self.class(kind) * 3 + copies) * 4 + unseen;
        }
        let held = (hand.kinds().numbers(kind.suit()) << 2 >> (kind.number() - 1)) as u8 & 0b11111;
        let mirrored = held.reverse_bits() >> 3;
        let around = usize::from(match kind.number() {
            ..5 => held,
            5 => held.min(mirrored),
            _ => mirrored,
        });
        (usize::from(kind.centrality() - 1) * 3 + copies) * 16 + (around & 0b11 | around >> 3 << 2)
    }
}
