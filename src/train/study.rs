//! Goes through one game with all four hands in view, which gives every label for free.

use rand::RngExt;
use rand::seq::IteratorRandom;
use rayon::prelude::*;

use super::lessons::{Lessons, Sample, happened};
use super::rounds::{self, Round, Sighting, Watched};
use crate::game::{Board, BoardError, Event, Rules};
use crate::model::Model;
use crate::model::opponent::{self, Signs};
use crate::model::tiles::TileSigns;
use crate::model::waits::WaitSigns;
use crate::records::Record;
use crate::scoring::{self, Circumstances, Score};
use crate::stats::Generator;
use crate::tiles::{BySeat, Kind, KindSet, Seat, Tile};

/// Of the kinds that a ready opponent might wait on, the share that are made samples.
const WAIT_SAMPLING: f64 = 0.08;

#[derive(Debug, Default)]
struct HandSoFar {
    rounds: BySeat<Vec<Round>>,
    is_exhausted: bool,
}

struct Student {
    boards: BySeat<Board>,
    dice: Generator,
    hand: HandSoFar,
    lessons: Lessons,
}

/// What `work` makes of each saved game and its place, on every core. A fault names the first place
/// that has one.
pub(super) fn each_game<T: Send>(
    records: &[Record],
    work: impl Fn(u64, &Record) -> Result<T, BoardError> + Sync,
) -> Result<Vec<T>, (usize, BoardError)> {
    let game = |(place, record)| work(place as u64, record).map_err(|error| (place, error));
    let results: Vec<_> = records.par_iter().with_max_len(1).enumerate().map(game).collect();
    results.into_iter().collect()
}

/// The lessons of every reader but that of placement.
pub(super) fn study(
    events: &[Event],
    rules: Rules,
    dice: Generator,
) -> Result<Lessons, BoardError> {
    let boards = BySeat::from_fn(|seat| Board::new(seat, rules));
    let mut student =
        Student { boards, dice, hand: HandSoFar::default(), lessons: Lessons::default() };
    for event in events {
        match event {
            Event::StartHand(_) => student.hand = HandSoFar::default(),
            &Event::Discard { seat, tile, .. } => student.see_discard(seat, tile),
            Event::DrawnHand(_) => {
                student.hand.is_exhausted = student.boards.0[0].draws_left() == 0;
            }
            Event::EndHand => student.finish_hand(),
            _ => {}
        }
        student.boards.0.iter_mut().try_for_each(|board| board.apply(event))?;
    }
    Ok(student.lessons)
}

/// What `board`'s seat would score on `tile`, furiten or not.
pub(super) fn score(board: &Board, tile: Tile, self_draw: bool, ura: &[Tile]) -> Option<Score> {
    let ippatsu = board.me().has_ippatsu();
    let how = Circumstances { self_draw, ippatsu, ..board.circumstances_of(board.seat()) };
    let (hand, melds) = (board.hand_before_draw(), board.me().melds());
    scoring::score(hand, melds, tile, &how, board.indicators(), ura).ok()
}

/// What it would score by ron, if it may.
pub(super) fn ron(board: &Board, tile: Tile, ura: &[Tile]) -> Option<Score> {
    score(board, tile, false, ura).filter(|_| !board.is_furiten())
}

impl Student {
    fn see_discard(&mut self, seat: Seat, tile: Tile) {
        let board = &self.boards[seat];
        for other in seat.others() {
            if let Some(round) = self.hand.rounds[other].last_mut() {
                round.their_discards.push(tile.kind());
            }
        }
        let round = Round {
            we_are_in_riichi: board.me().in_riichi(),
            opponents: seat.others().map(|other| self.sight(seat, other)),
            watched: self.watch_tiles(seat),
            their_discards: Vec::new(),
        };
        self.hand.rounds[seat].push(round);
    }

    /// Reads one opponent, and learns their waits and size if they could ron.
    fn sight(&mut self, seat: Seat, other: Seat) -> Sighting {
        let (ours, theirs) = (&self.boards[seat], &self.boards[other]);
        let (signs, player) = (Signs::of(ours, other), theirs.me());
        let features = signs.features(false);
        let waits: KindSet =
            theirs.waits().filter(|&kind| ron(theirs, kind.into(), &[]).is_some()).collect();
        let can_ron = player.in_riichi() || !waits.is_empty();
        if can_ron {
            let wait_signs = WaitSigns::of(&signs);
            // A kind whose last copies we can all see on the table is never thrown.
            let throwable =
                Kind::all().filter(|&kind| ours.unseen(kind) + ours.hand().count(kind) > 0);
            for kind in throwable.collect::<KindSet>() - player.safe_tiles() - player.passed() {
                if self.dice.random_bool(WAIT_SAMPLING) {
                    let parts: [&[f32]; 2] = [&wait_signs.of_opponent(), &wait_signs.of_kind(kind)];
                    self.lessons
                        .add(Model::Wait, Sample::new(&parts, &[happened(waits.contains(kind))]));
                }
            }
        }
        if let Some(kind) = waits.choose(&mut self.dice) {
            let tile =
                Tile::red_of(kind).filter(|_| self.dice.random_bool(0.3)).unwrap_or(kind.into());
            let any_tile = |_| Kind::from_index(self.dice.random_range(0..Kind::COUNT)).into();
            let ura: Vec<Tile> = theirs.indicators().iter().map(any_tile).collect();
            if let Some(score) = ron(theirs, tile, &ura) {
                let more = opponent::size_features(
                    signs.bonus(kind) + u8::from(tile.is_red()),
                    player.has_ippatsu(),
                );
                self.lessons.add(
                    Model::Size,
                    Sample::of_class(&[&features, &more], opponent::size_of(score.base_points())),
                );
            }
        }
        Sighting {
            features: features.into_iter().collect(),
            in_riichi: player.in_riichi(),
            can_ron,
        }
    }

    /// Picks a kind, learns where its copies are, and starts to watch for its discard. Riichi is
    /// rare and its odds matter most, so it gets more.
    fn watch_tiles(&mut self, seat: Seat) -> Vec<Watched> {
        let board = &self.boards[seat];
        let signs = TileSigns::of(board);
        let kinds = Kind::all().filter(|&kind| board.unseen(kind) > 0);
        let kinds = kinds.sample(&mut self.dice, if board.me().in_riichi() { 6 } else { 1 });
        let watch = |kind| {
            let features = signs.of_table().into_iter().chain(signs.of_kind(kind)).collect();
            let share = f32::from(board.unseen(kind))
                / f32::from(board.unseen_counts().total(KindSet::ALL));
            Watched { kind, features, share }
        };
        let watched: Vec<_> = kinds.into_iter().map(watch).collect();
        if let Some(Watched { kind, features, .. }) = watched.first() {
            let held: u8 =
                seat.others().iter().map(|&other| self.boards[other].hand().count(*kind)).sum();
            let in_wall = 1.0 - f32::from(held) / f32::from(board.unseen(*kind));
            self.lessons.add(Model::Wall, Sample::new(&[features], &[Some(in_wall)]));
        }
        watched
    }

    fn finish_hand(&mut self) {
        let HandSoFar { rounds, is_exhausted } = std::mem::take(&mut self.hand);
        for seat in Seat::ALL {
            let others = seat.others().map(|other| &self.boards[other]);
            let ready_at_draw = others.map(|board| is_exhausted.then(|| board.is_tenpai()));
            rounds::teach(&rounds[seat], ready_at_draw, &mut self.dice, &mut self.lessons);
        }
    }
}
