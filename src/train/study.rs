//! Goes through one game with every hand in view, which gives every label for free.

use rand::RngExt;
use rand::seq::IteratorRandom;
use rayon::prelude::*;

use super::lessons::{Lessons, Sample, happened};
use super::play::as_typed;
use super::rounds::{self, Round, Sighting, Watched};
use crate::game::{Board, BoardError, Event, Rules};
use crate::model::inputs::Sparse;
use crate::model::opponent::{self, Signs};
use crate::model::tiles::TileSigns;
use crate::model::waits::WaitSigns;
use crate::model::{Model, Weights, river};
use crate::records::Record;
use crate::stats::Generator;
use crate::tiles::{BySeat, Kind, KindSet, Seat, Tile};

/// Of the kinds that a ready opponent might wait on, the share that are made samples.
const WAIT_SAMPLING: f64 = 0.15;
/// The kinds whose place is learnt at each discard.
const WALL_SAMPLES: usize = 2;
/// The share of discards that are seen as a user would type them, with little but a riichi's river.
const TYPED: f64 = 0.04;

/// What sort of game is gone through.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Play {
    /// Its players mean each move.
    Quiet,
    /// They stray, to teach the judge.
    Straying,
    /// It is a test, so every position is seen as it was.
    Audited,
}

#[derive(Debug, Default)]
struct HandSoFar {
    rounds: BySeat<Vec<Round>>,
    is_exhausted: bool,
}

struct Student<'a> {
    weights: &'a Weights,
    play: Play,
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
    weights: &Weights,
    play: Play,
    dice: Generator,
) -> Result<Lessons, BoardError> {
    let boards = BySeat::from_fn(|seat| Board::new(seat, rules));
    let (hand, lessons) = Default::default();
    let mut student = Student { weights, play, boards, dice, hand, lessons };
    for event in events {
        match event {
            Event::StartHand(_) => student.hand = HandSoFar::default(),
            &Event::Discard { seat, tile, .. } => student.see_discard(seat, tile),
            &Event::North(seat) => student.see_let_go(seat, Kind::NORTH),
            Event::DrawnHand(_) => {
                student.hand.is_exhausted = student.boards.0[0].draws_left() == 0;
            }
            Event::EndHand => student.finish_hand(),
            _ => {}
        }
        student.boards.apply(event)?;
    }
    Ok(student.lessons)
}

impl Student<'_> {
    fn see_let_go(&mut self, seat: Seat, kind: Kind) {
        for other in seat.others() {
            if let Some(round) = self.hand.rounds[other].last_mut() {
                round.their_discards.push(kind);
            }
        }
    }

    fn see_discard(&mut self, seat: Seat, tile: Tile) {
        self.see_let_go(seat, tile.kind());
        let Self { weights, play, ref boards, ref mut dice, ref mut lessons, .. } = *self;
        let is_typed = play != Play::Audited && dice.random_bool(TYPED);
        let typed = is_typed.then(|| as_typed(&boards[seat])).flatten();
        let view = typed.as_ref().unwrap_or(&boards[seat]);
        let signs = Vec::from_iter(view.opponents().map(|seat| Signs::of(view, seat)));
        let watched = dice.random_range(0..signs.len());
        let mut look = Look { play, boards, seat, view, dice, lessons };
        let mut sighting = None;
        for (rival, signs) in signs.iter().enumerate() {
            let (can_ron, inputs) = look.at_opponent(signs, rival == watched);
            if rival == watched && !boards[signs.seat].me().in_riichi() {
                sighting = inputs.map(|inputs| Sighting { rival, inputs, can_ron });
            }
        }
        let is_watching = play != Play::Straying && !is_typed;
        let watched = look.at_tiles(&signs, is_watching.then_some(weights));
        self.hand.rounds[seat].push(Round { sighting, watched, their_discards: Vec::new() });
    }

    fn finish_hand(&mut self) {
        let HandSoFar { rounds, is_exhausted } = std::mem::take(&mut self.hand);
        let players = self.boards.0[0].players();
        for seat in players.seats() {
            let others = players.rivals(seat).map(|other| &self.boards[other]);
            let ready_at_draw = others.map(|board| is_exhausted.then(|| board.is_tenpai()));
            rounds::teach(&rounds[seat], ready_at_draw, &mut self.dice, &mut self.lessons);
        }
    }
}

/// One seat's `view` of the table as it discards, beside the truth.
struct Look<'a> {
    play: Play,
    boards: &'a BySeat<Board>,
    seat: Seat,
    view: &'a Board,
    dice: &'a mut Generator,
    lessons: &'a mut Lessons,
}

impl Look<'_> {
    /// Learns an opponent's waits and size, if they could ron. Returns whether they could, and
    /// their inputs, if those were needed or `wanted`.
    fn at_opponent(&mut self, signs: &Signs<'_>, wanted: bool) -> (bool, Option<Sparse>) {
        let (view, theirs) = (self.view, &self.boards[signs.seat]);
        let waits: KindSet =
            theirs.waits().filter(|&kind| theirs.score_ron(kind.into(), &[]).is_some()).collect();
        let can_ron = theirs.me().in_riichi() || !waits.is_empty();
        if !can_ron && !wanted {
            return (false, None);
        }
        let mut inputs = river::story(signs);
        if self.play == Play::Straying {
            river::as_straying(&mut inputs);
        }
        inputs.extend(signs.features());
        if can_ron {
            let (wait_signs, mut of_kind) = (WaitSigns::of(signs), Sparse::default());
            let shared = inputs.and(&wait_signs.of_opponent());
            // A kind whose last copies we can all see on the table is never thrown.
            let throwable = Kind::all().filter(|&it| view.unseen(it) + view.hand().count(it) > 0);
            let seen = view.player(signs.seat);
            for kind in throwable.collect::<KindSet>() - seen.safe_tiles() - seen.passed() {
                if self.dice.random_bool(WAIT_SAMPLING) {
                    wait_signs.describe(kind, &mut of_kind);
                    let sample =
                        Sample::new(shared.and(&of_kind), &[happened(waits.contains(kind))]);
                    self.lessons.add(Model::Wait, sample);
                }
            }
        }
        if let Some(kind) = waits.choose(self.dice) {
            let tile =
                Tile::red_of(kind).filter(|_| self.dice.random_bool(0.3)).unwrap_or(kind.into());
            let any_tile = |_| view.players().kinds().choose(self.dice).map(Tile::from);
            let ura: Vec<Tile> = theirs.indicators().iter().filter_map(any_tile).collect();
            if let Some(score) = theirs.score_ron(tile, &ura) {
                let bonus = signs.bonus(kind) + u8::from(tile.is_red());
                let inputs = inputs.and(&opponent::size_features(bonus, theirs.me().has_ippatsu()));
                let size = opponent::size_of(score.base_points());
                self.lessons.add(Model::Size, Sample::of_class(inputs, size));
            }
        }
        (can_ron, Some(inputs))
    }

    /// Picks some kinds, and learns where their copies are. With `weights` to read the wall by, it
    /// starts to watch for their discard. Riichi is rare and its odds matter most, so it gets more.
    fn at_tiles(&mut self, opponents: &[Signs<'_>], weights: Option<&Weights>) -> Vec<Watched> {
        let (view, ours) = (self.view, &self.boards[self.seat]);
        let (signs, in_riichi) = (TileSigns::of(view), view.me().in_riichi());
        let (table, mut of_kind) = (Sparse::of(&signs.of_table()), Sparse::default());
        let count = if in_riichi && weights.is_some() { 3 * WALL_SAMPLES } else { WALL_SAMPLES };
        let kinds = Kind::all().filter(|&kind| view.unseen(kind) > 0).sample(self.dice, count);
        let look = |kind| {
            signs.describe(opponents.iter(), kind, &mut of_kind);
            let (inputs, unseen) = (table.and(&of_kind), f32::from(view.unseen(kind)));
            let watched = weights.map(|weights| {
                let in_wall = weights[Model::Wall].predict(&inputs)[0];
                let share = unseen / f32::from(view.unseen_counts().total(KindSet::ALL));
                Watched {
                    kind,
                    inputs: table.and(&signs.of_release(kind, in_riichi, in_wall)),
                    share,
                }
            });
            let held = self.seat.others().map(|other| self.boards[other].hand().count(kind));
            let in_wall = f32::from(ours.unseen(kind) - held.iter().sum::<u8>()) / unseen;
            self.lessons.add(Model::Wall, Sample::new(inputs, &[Some(in_wall)]));
            watched
        };
        kinds.into_iter().filter_map(look).collect()
    }
}
