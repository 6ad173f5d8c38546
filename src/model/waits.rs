//! The signs that a ready opponent waits on one kind.

use super::inputs::{Sparse, features};
use super::opponent::{self, Signs};
use super::river::{STORY_INPUTS, TELLS, around};
use super::tiles::{NEARBY, SANMA_FEATURES, nearby, sanma_features};
use crate::game::Discard;
use crate::search::table::Route;
use crate::tiles::{ByKind, Kind, KindSet};

const OPPONENT_FEATURES: usize = 7;
const KIND_FEATURES: usize = 44;
/// The opponent's story and features come first.
pub(super) const FIRST_FEATURE: usize = STORY_INPUTS + opponent::FEATURES;
pub(super) const INPUTS: usize = FIRST_FEATURE
    + OPPONENT_FEATURES
    + KIND_FEATURES
    + (TELLS + 2) * 9
    + NEARBY * 5
    + 5
    + SANMA_FEATURES;

pub(crate) struct WaitSigns<'a> {
    signs: &'a Signs<'a>,
    /// The ways to hold a two-sided wait on each kind, from below and from above, out of 16.
    two_sided: ByKind<[f32; 2]>,
    all_two_sided: f32,
    /// The same in all, but for those that a tile which went by rules out.
    all_unpassed: f32,
    nearby: [KindSet; NEARBY],
    /// The kinds that a sanshoku or an ittsu lacks, if their chi show one of its runs, and two.
    lacking: [KindSet; 2],
    /// The discards of the first six turns, and the later ones that came from the hand.
    early: KindSet,
    late: KindSet,
    /// The riichi tile, or else the last discard from the hand.
    last_change: Option<Kind>,
    /// The middle tiles among those early discards, which seven pairs and flushes throw.
    early_middles: f32,
    /// The discards up to that last change.
    turns_built: f32,
}

/// The ways to hold the two tiles at these steps from `kind`, out of 16.
fn ways(signs: &Signs<'_>, kind: Kind, steps: [i8; 2]) -> f32 {
    let unseen = |step| kind.offset(step).map_or(0, |held| signs.board.unseen(held));
    f32::from(unseen(steps[0]) * unseen(steps[1])) / 16.0
}

fn lacking(signs: &Signs<'_>) -> [KindSet; 2] {
    let (runs, mut lacking) = (signs.exposed.runs(), [KindSet::EMPTY; 2]);
    for starts in Route::run_starts().filter(|starts| starts.intersects(runs)) {
        let (shown, missing) = ((starts & runs).len(), starts - runs);
        if shown < 3 && signs.player.melds().len() - shown <= 1 {
            lacking[shown - 1] |= KindSet::from_bits(missing.bits() * 0b111);
        }
    }
    lacking
}

/// The `two_sided` ways on `kind` whose other end has not gone by.
fn unpassed(signs: &Signs<'_>, two_sided: &ByKind<[f32; 2]>, kind: Kind) -> [f32; 2] {
    let is_open = |step| kind.offset(step).is_some_and(|it| !signs.player.passed().contains(it));
    [0, 1].map(|way| two_sided[kind][way] * f32::from(is_open([-3, 3][way])))
}

impl<'a> WaitSigns<'a> {
    pub(crate) fn of(signs: &'a Signs<'a>) -> Self {
        let (river, safe) = (signs.player.river(), signs.player.safe_tiles());
        let two_sided = ByKind::from_fn(|kind| {
            [-1, 1].map(|way| match kind.offset(3 * way) {
                Some(far) if !safe.contains(far) && !safe.contains(kind) => {
                    ways(signs, kind, [way, 2 * way])
                }
                _ => 0.0,
            })
        });
        let (early, late) = river.split_at(river.len().min(6));
        let changed = river.iter().rposition(|it| it.riichi || !it.tsumogiri);
        let is_middle = |discard: &&Discard| discard.tile.kind().centrality() >= 3;
        Self {
            signs,
            two_sided,
            all_two_sided: two_sided.0.iter().map(|ways| ways[0]).sum(),
            all_unpassed: (KindSet::ALL - signs.player.passed())
                .map(|kind| unpassed(signs, &two_sided, kind)[0])
                .sum(),
            nearby: nearby(signs.board),
            lacking: lacking(signs),
            early: early.iter().map(|it| it.tile.kind()).collect(),
            late: late.iter().filter(|it| !it.tsumogiri).map(|it| it.tile.kind()).collect(),
            last_change: changed.map(|turn| river[turn].tile.kind()),
            early_middles: early.iter().filter(is_middle).count() as f32 + 0.1 * signs.untold,
            turns_built: changed.map_or(0.7 * signs.untold, |turn| turn as f32 + 1.0),
        }
    }

    pub(crate) fn of_opponent(&self) -> [f32; OPPONENT_FEATURES] {
        let signs = self.signs;
        features![
            signs.player.in_riichi(),
            signs.exposed.is_open,
            signs.player.melds().len() as f32 / 2.0,
            (signs.player.river().len() as f32 + signs.untold) / 10.0,
            self.all_two_sided / 6.0,
            signs.melds_only_triplets(),
            signs.has_value_meld(),
        ]
    }

    /// Whether the unseen tiles can make any wait that may ron on `kind`.
    pub(crate) fn is_possible(&self, kind: Kind) -> bool {
        let Signs { board, player, .. } = *self.signs;
        let is_left = |kind| board.unseen(kind) > 0;
        let in_run = || {
            let ways = |steps| ways(self.signs, kind, steps);
            let edge = match kind.number() {
                3 => ways([-2, -1]),
                7 => ways([1, 2]),
                _ => 0.0,
            };
            self.two_sided[kind].iter().sum::<f32>() + ways([-1, 1]) + edge > 0.0
        };
        let in_orphans = || kind.is_orphan() && (KindSet::ORPHANS - KindSet::of(kind)).all(is_left);
        let melds = player.melds().len();
        is_left(kind) || melds < 4 && in_run() || melds == 0 && in_orphans()
    }

    /// Puts those of `kind` in place of `inputs`.
    pub(crate) fn describe(&self, kind: Kind, inputs: &mut Sparse) {
        let Signs { player, tells, exposed, .. } = self.signs;
        inputs.clear();
        inputs.extend(self.of_kind(kind));
        around::<4>(tells, kind, inputs);
        // Whether it is safe only for now is left to the rules.
        let passed = player.passed() - player.discarded() - KindSet::of(kind);
        around::<4>(&[passed, exposed.kinds], kind, inputs);
        around::<2>(&self.nearby, kind, inputs);
        let [below, above] = unpassed(self.signs, &self.two_sided, kind);
        let [outer, inner] = if kind.number() <= 5 { [below, above] } else { [above, below] };
        inputs.extend(features![
            outer,
            inner,
            4.0 * (outer + inner) / (self.all_unpassed + 1.0),
            self.lacking[0].contains(kind),
            self.lacking[1].contains(kind),
        ]);
        inputs.extend(sanma_features(self.signs.board, kind));
    }

    fn of_kind(&self, kind: Kind) -> [f32; KIND_FEATURES] {
        let signs = self.signs;
        let (centrality, unseen) =
            (signs.board.players().centrality(kind), signs.board.unseen(kind));
        let near =
            |kinds: KindSet, step: i8| kind.offset(step).is_some_and(|it| kinds.contains(it));
        let around = |kinds: KindSet, step: i8| near(kinds, step) || near(kinds, -step);
        let inward = if kind.number() <= 5 { 1 } else { -1 };
        let [below, above] = self.two_sided[kind];
        let edge = if centrality == 3 { ways(signs, kind, [-inward, -2 * inward]) } else { 0.0 };
        let last_change: KindSet = self.last_change.into_iter().collect();
        let (flush, own_flush) = (signs.strongest_flush(), signs.flush_with(kind));
        let on_table = 4_u8.saturating_sub(unseen + signs.board.hand().count(kind));
        let needs_yaku = signs.exposed.is_open && !signs.has_value_meld();
        features![
            centrality == 0,
            centrality == 1,
            centrality == 2,
            centrality == 3,
            centrality == 5,
            signs.yakuhai.contains(kind),
            unseen == 0,
            unseen == 1,
            unseen == 2,
            centrality == 0 && unseen == 0,
            u8::from(below > 0.0) + u8::from(above > 0.0),
            below + above,
            4.0 * (below + above) / (self.all_two_sided + 1.0),
            ways(signs, kind, [-1, 1]),
            edge,
            signs.dora.contains(kind),
            around(signs.dora, 1),
            around(signs.dora, 2),
            near(self.early, inward),
            near(self.early, 2 * inward),
            near(self.early, -inward),
            around(self.late, 1),
            around(self.late, 2),
            around(last_change, 1),
            around(last_change, 2),
            around(last_change, 3),
            f32::from(signs.thrown[kind.suit().index()]) / 4.0,
            own_flush * f32::from(1 + u8::from(signs.exposed.is_open)),
            (flush - own_flush) * f32::from(1 + u8::from(signs.exposed.is_open)),
            signs.melds_only_simples() && kind.is_orphan(),
            needs_yaku && signs.yakuhai.contains(kind) && unseen >= 2,
            needs_yaku && signs.exposed.kinds.intersects(KindSet::of_suit(kind.suit())),
            // The copies on the table, as against in our hand, were seen by them too.
            on_table == 0,
            on_table == 1,
            on_table >= 3,
            centrality == 0 && on_table == 0,
            centrality == 0 && on_table == 1,
            centrality == 0 && unseen == 1,
            centrality == 0 && signs.dora.contains(kind),
            f32::from(unseen * unseen.saturating_sub(1)) / 6.0,
            self.early_middles / 2.0,
            self.turns_built / 8.0 - 1.0,
            self.last_change.is_some_and(|last| last.is_honour()),
            self.last_change.is_some_and(|last| last.suit() == kind.suit()),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Question;
    use crate::game::{Board, Event, Rules, Table};
    use crate::policy::{PlayerSpec, play_out};
    use crate::tiles::literal::tile;
    use crate::tiles::{BySeat, Players};

    #[test]
    fn a_tile_that_no_wait_can_hold_has_no_danger() {
        // The discard, what else is seen, the riichi's river, and whether that can wait on it.
        for (discard, seen, river, is_possible) in [
            ("5z", "5z", "2z", true),
            ("5z", "55z", "2z", true),
            ("5z", "55z1111z", "2z", false),
            ("2p", "222p", "2z", true),
            ("2p", "222p3333p", "2z", false),
            ("2p", "222p1111p", "2z", true),
            ("2p", "222p1111p", "5p", false),
            ("7s", "777s6666s", "2z", true),
            ("7s", "777s6666s9999s", "2z", false),
        ] {
            let position =
                format!("234567m288p347s55z wind=S turn=6 seen={seen} river=left={river}3z*");
            let setup = Question::typed(&position).setup().expect(&position);
            let mut player = PlayerSpec::default().build();
            let decision = player.decide(&Board::from_setup(&setup).expect(&position));
            let of = decision.candidates().iter().find(|it| it.discard == Some(tile(discard)));
            let danger = of.unwrap().danger.unwrap().0[0];
            assert_eq!(danger > 0.0, is_possible, "{discard}: {position}");
        }
    }

    #[test]
    fn no_real_wait_is_ruled_out() {
        let mut dead = 0;
        for (players, seed) in [Players::Four, Players::Three].into_iter().cycle().zip(0..200) {
            let mut bots = BySeat::from_fn(|_| "greedy".parse::<PlayerSpec>().unwrap().build());
            let table = &mut Table::new(Rules::TENHOU.for_players(players), seed);
            let check = |event: &Event, table: &Table| {
                let Event::Draw { seat, .. } = *event else { return };
                let board = table.board(seat);
                for other in board.opponents().filter(|&other| !table.board(other).is_furiten()) {
                    let signs = Signs::of(board, other);
                    for kind in table.board(other).waits().filter(|&it| board.unseen(it) == 0) {
                        assert!(WaitSigns::of(&signs).is_possible(kind), "{seed}: {kind}");
                        dead += 1;
                    }
                }
            };
            play_out(table, &mut bots, check).unwrap();
        }
        assert!(dead > 100, "{dead}");
    }
}
