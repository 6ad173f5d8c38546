//! Finding the positions where the challenger would depart from the field, and playing on both ways.

use std::io;

use rand::Rng;

use crate::arena::entrant::Source;
use crate::arena::{Arena, BySide, Side, Stop};
use crate::game::{Board, Event, IllegalAction, Step, Table};
use crate::policy::{Lead, PlayerSpec, Policy, Stakes, Tactic};
use crate::stats::{Generator, generator};
use crate::tiles::{BySeat, Seat};

/// The walls that each position is played out on. Finding a position costs about as much as these.
pub(super) const WALLS: usize = 6;
/// A rule that waits for a threat seldom fires, so from each threat a hand goes on so many times.
const BRANCHES: usize = 8;

/// A position at which the challenger's move first differs in a hand.
pub(super) struct Fork {
    pub(super) turn: usize,
    /// Of the challenger's play over the field's, from there to the end of the hand.
    pub(super) lead: Lead,
}

/// What one game of the field against itself gave.
#[derive(Default)]
pub(super) struct Harvest {
    pub(super) forks: Vec<Fork>,
    /// Counted once for each seat and branch.
    pub(super) hands: u64,
}

pub(super) struct Collector<'a> {
    arena: &'a Arena,
    build: BySide<&'a (dyn Fn() -> Box<dyn Policy> + Send + Sync)>,
    /// The challenger's, if nothing else sets it apart.
    tactics: Option<&'a [Tactic]>,
    /// Whose aims the gains are measured by.
    judge: PlayerSpec,
}

struct Game<'a> {
    of: &'a Collector<'a>,
    field: BySeat<Box<dyn Policy>>,
    challenger: Box<dyn Policy>,
    dice: Generator,
    harvest: Harvest,
}

impl<'a> Collector<'a> {
    pub(super) fn of(arena: &'a Arena) -> io::Result<Self> {
        arena.check()?;
        let build = |side: Side| match &arena.players[side].source {
            Source::Policy(build) => Ok(&**build),
            _ => Err(io::Error::new(
                io::ErrorKind::InvalidInput,
                "forks need built-in players, since another program cannot join in the middle of a hand",
            )),
        };
        let BySide { challenger, field } = &arena.players;
        let specs = challenger.spec.as_ref().zip(field.spec.as_ref());
        Ok(Self {
            arena,
            build: BySide { challenger: build(Side::Challenger)?, field: build(Side::Field)? },
            tactics: specs.and_then(|(challenger, field)| challenger.tactics_over(field)),
            judge: (challenger.spec.clone().filter(PlayerSpec::plays_for_placement))
                .unwrap_or_else(|| arena.judge()),
        })
    }

    /// Plays the game with this number, unless it is stopped first.
    pub(super) fn play(&self, number: u64, stop: &Stop) -> Result<Option<Harvest>, IllegalAction> {
        let mut dice = generator(self.arena.seed, number);
        let mut table = Table::new(self.arena.rules, dice.next_u64());
        let (field, challenger) =
            (BySeat::from_fn(|_| (self.build.field)()), (self.build.challenger)());
        let mut game = Game { of: self, field, challenger, dice, harvest: Harvest::default() };
        while !stop.is_requested() {
            match table.step() {
                Step::Event(Event::StartHand(_)) => {
                    let branches = if self.is_threatened(table.board(Seat::default())).is_some() {
                        BRANCHES
                    } else {
                        1
                    };
                    game.harvest.hands += (self.arena.rules.players.count() * branches) as u64;
                    game.play_hand(&mut table, branches)?;
                }
                Step::Over(_) => return Ok(Some(game.harvest)),
                _ => {}
            }
        }
        Ok(None)
    }

    /// Whether a tactic has the threat that it waits for; `None` if the challenger may depart without.
    fn is_threatened(&self, board: &Board) -> Option<bool> {
        self.tactics?
            .iter()
            .try_fold(false, |any, tactic| Some(tactic.is_threatened(board)? || any))
    }

    fn may_depart(&self, board: &Board) -> bool {
        self.tactics.is_none_or(|tactics| tactics.iter().any(|tactic| tactic.concerns(board)))
    }
}

impl Game<'_> {
    /// Plays to the end of the hand, on so many `branches` from its first threat. No fork can come
    /// before that, so all weigh the same.
    fn play_hand(&mut self, table: &mut Table, mut branches: usize) -> Result<(), IllegalAction> {
        let mut has_forked = BySeat::<bool>::default();
        loop {
            let seat = match table.step() {
                Step::Ask(seat) => seat,
                Step::Event(Event::EndHand) | Step::Over(_) => return Ok(()),
                Step::Event(_) => continue,
            };
            let board = table.board(seat);
            if self.of.is_threatened(board) == Some(true) {
                for _ in 1..std::mem::take(&mut branches) {
                    let mut branch = self.reshuffled(table);
                    self.play_hand(&mut branch, 1)?;
                }
            }
            let action = self.field[seat].choose(board);
            if !has_forked[seat]
                && self.of.may_depart(board)
                && !self.challenger.choose(board).is_same_move(action)
            {
                has_forked[seat] = true;
                self.fork(table, seat)?;
            }
            table.act(seat, action)?;
        }
    }

    fn reshuffled(&mut self, table: &Table) -> Table {
        Table::reshuffled(table.boards(), &mut self.dice).expect("its tiles are of one set")
    }

    fn fork(&mut self, table: &Table, seat: Seat) -> Result<(), IllegalAction> {
        let (board, aims) = (table.board(seat), self.of.judge.aims());
        let weights = aims.weights_for(board.players());
        let stakes = Stakes::of(board, &weights, aims.objective);
        let mut pairs = Vec::new();
        for _ in 0..WALLS {
            let again = self.reshuffled(table);
            let as_field = stakes.play(again.clone(), &[], &mut self.field)?;
            std::mem::swap(&mut self.field[seat], &mut self.challenger);
            pairs.push([stakes.play(again, &[], &mut self.field)?, as_field]);
            std::mem::swap(&mut self.field[seat], &mut self.challenger);
        }
        self.harvest
            .forks
            .push(Fork { turn: board.me().river().len() + 1, lead: Lead::of(&pairs) });
        Ok(())
    }
}
