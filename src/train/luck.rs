//! The luck of each draw, for taking out of a hand's result.
//!
//! The trainer knows which tiles are left, and so the chance of anything that a draw can bring. What
//! a draw brought, less that chance, has a mean of zero whatever anyone plays. Any multiple of it can
//! be taken from a result: no move is favoured, and much of the noise goes.

use super::study::{ron, score};
use crate::game::{Board, Event, Table};
use crate::scoring::BasePoints;
use crate::search::{PathCounter, SearchRoot};
use crate::shanten::{Distance, useful_tiles};
use crate::tiles::{ByKind, BySeat, Hand, Kind, KindSet, Seat};

/// What a draw may bring one seat, short of a self-draw. What each is worth has to be fitted.
#[derive(Clone, Copy)]
enum Luck {
    WeAdvance,
    WeDrawDora,
    WeDrawNeighbour,
    TheyGetReady,
    TheyAdvance,
    TheyDrawOurWait,
    RiichiDrawsOurWait,
    TheyDrawAnothersWait,
}

pub(super) const LUCKS: usize = Luck::TheyDrawAnothersWait as usize + 1;

/// What one draw brought, less the chance of that.
pub(super) struct Draw {
    pub(super) seat: Seat,
    pub(super) luck: BySeat<[f32; LUCKS]>,
    /// For each tile that would have won, with its size. What these are worth needs no fitting.
    pub(super) self_draws: Vec<(f32, BasePoints)>,
    drawn: Kind,
    /// The tiles that it came from.
    wall: ByKind<u8>,
}

/// The ways to measure what a draw brought one hand over another.
pub(super) const GAP_LUCKS: usize = 5;

impl Draw {
    /// What it brought the `real` hand over the shadow of `root`, when they were judged `gap` apart.
    pub(super) fn gap_luck(&self, real: Hand, root: &SearchRoot, gap: f32) -> [f32; GAP_LUCKS] {
        let (hands, all) = ([real, root.hand], f32::from(self.wall.total(KindSet::ALL)));
        let surprise = |kind| f32::from(kind == self.drawn) - f32::from(self.wall[kind]) / all;
        let [ours, theirs] = hands.map(useful_tiles);
        let of = |kinds: KindSet| kinds.map(surprise).sum::<f32>();
        let mut luck =
            [of(ours) - of(theirs), 10.0 * gap.clamp(-0.2, 0.2) * of(ours & theirs), 0.0, 0.0, 0.0];

        // Far from the tiles that differ, a draw does the same for both.
        let differing: KindSet =
            Kind::all().filter(|&it| real.count(it) != root.hand.count(it)).collect();
        let kinds = differing.widened().widened() | (ours - theirs) | (theirs - ours);
        let mut counter = PathCounter::new(root, ByKind([1.0; Kind::COUNT]));
        let mut measure = |hand| {
            let paths = counter.count(hand, &root.exposed);
            [paths.promise(&root.exposed), paths.near + 1e-12]
        };
        let before = hands.map(&mut measure);
        for kind in kinds.filter(|&kind| self.wall[kind] > 0) {
            for ((hand, [promise, near]), sign) in hands.into_iter().zip(before).zip([1.0, -1.0]) {
                let [promised, nearer] = measure(hand.with(kind.into()));
                let (rise, weight) = (promised / promise, sign * surprise(kind));
                luck[2] += weight * rise.ln();
                luck[3] += weight
                    * (rise.sqrt() - 1.0).min(4.0)
                    * (promise / before[0][0]).min(4.0).sqrt();
                luck[4] += weight * (nearer / near).ln().min(4.0) / 2.0;
            }
        }
        luck
    }
}

pub(super) struct Oracle {
    /// The tiles that nobody has seen. The next draw is any of them alike.
    pub(super) wall: ByKind<u8>,
    /// The kinds that each seat would win on by ron.
    pub(super) rons: BySeat<KindSet>,
}

fn rons(board: &Board) -> KindSet {
    board.waits().filter(|&kind| ron(board, kind.into(), &[]).is_some()).collect()
}

impl Oracle {
    pub(super) fn of(table: &Table) -> Self {
        let [first, others @ ..] = &table.boards().0;
        let held = |kind| others.iter().map(|board| board.hand().count(kind)).sum::<u8>();
        let wall = ByKind::from_fn(|kind| first.unseen(kind) - held(kind));
        Self { wall, rons: BySeat::from_fn(|seat| rons(table.board(seat))) }
    }

    /// Takes in an event that `table` has just dealt.
    pub(super) fn follow(&mut self, event: &Event, table: &Table) -> Option<Draw> {
        match *event {
            Event::StartHand(_) => *self = Self::of(table),
            Event::Indicator(tile) => self.wall[tile.kind()] -= 1,
            Event::Draw { seat, tile: Some(tile) } => {
                let draw = self.draw(table.board(seat), tile.kind());
                self.wall[tile.kind()] -= 1;
                return Some(draw);
            }
            Event::Discard { seat, .. } | Event::AddedKan { seat, .. } => {
                self.rons[seat] = rons(table.board(seat));
            }
            _ => {}
        }
        None
    }

    fn draw(&self, drawer: &Board, drawn: Kind) -> Draw {
        let all = f32::from(self.wall.total(KindSet::ALL));
        let surprise = |kinds: KindSet| {
            f32::from(kinds.contains(drawn)) - f32::from(self.wall.total(kinds)) / all
        };
        let (hand, in_riichi) = (drawer.hand_before_draw(), drawer.me().in_riichi());
        let distance = Distance::of(hand);
        let advances = if distance.shanten() > 0 { distance.useful() } else { KindSet::EMPTY };
        let luck = BySeat::from_fn(|seat| {
            let mut lucks = [0.0; LUCKS];
            let mut note = |luck: Luck, kinds| lucks[luck as usize] = surprise(kinds);
            if seat == drawer.seat() {
                let dora = drawer.indicators().iter().map(|tile| tile.kind().indicated_dora());
                note(Luck::WeAdvance, advances);
                note(Luck::WeDrawDora, dora.collect::<KindSet>() - drawer.waits());
                note(Luck::WeDrawNeighbour, hand.kinds().widened() - distance.useful());
            } else {
                let thirds = seat.others().into_iter().filter(|&third| third != drawer.seat());
                let others = thirds.fold(KindSet::EMPTY, |kinds, third| kinds | self.rons[third]);
                let theirs =
                    if distance.shanten() == 1 { Luck::TheyGetReady } else { Luck::TheyAdvance };
                note(theirs, advances);
                let ours = if in_riichi { Luck::RiichiDrawsOurWait } else { Luck::TheyDrawOurWait };
                note(ours, self.rons[seat] - drawer.waits());
                note(Luck::TheyDrawAnothersWait, others - drawer.waits());
            }
            lucks
        });
        let self_draw = |kind: Kind| {
            Some((
                surprise(KindSet::of(kind)),
                score(drawer, kind.into(), true, &[])?.base_points(),
            ))
        };
        let live = drawer.waits().filter(|&kind| self.wall[kind] > 0);
        let self_draws = live.filter_map(self_draw).collect();
        Draw { seat: drawer.seat(), luck, self_draws, drawn, wall: self.wall }
    }
}
