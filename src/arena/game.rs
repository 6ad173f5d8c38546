//! Playing one game of a match.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};

use super::entrant::Source;
use super::{Arena, Dropout, DropoutKind, GameResult, Listener, Stop};
use crate::game::{Action, Board, Event, Step, Table};
use crate::mjai::Remark;
use crate::policy::{Policy, Tsumogiri};
use crate::records::Scorekeeper;
use crate::tiles::{BySeat, Seat};

/// A finished game.
pub(crate) struct Played {
    pub(crate) result: GameResult,
    /// Its events, if the match keeps logs.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) log: Option<Log>,
}

#[derive(Default)]
pub(crate) struct Log {
    pub(crate) events: Vec<Event>,
    /// What programs said, each with the place of the event that it answers.
    pub(super) remarks: Vec<(usize, Seat, Remark)>,
}

/// Whoever is in a seat.
enum Occupant {
    Policy(Box<dyn Policy>),
    Program(Box<dyn Listener>),
    /// After a fault the seat passes and discards what it draws, to the end of the game.
    Out(Box<Dropout>),
    Empty,
}

struct Game {
    table: Table,
    occupants: BySeat<Occupant>,
    has_dealt: bool,
}

/// Plays the game with this number, unless it is stopped first.
pub(super) fn play(arena: &Arena, number: u64, stop: &Stop) -> Option<Played> {
    let seating = arena.split.seating(number);
    let entrant = |seat: Seat| &arena.players[seating[seat]];
    let occupants = BySeat::from_fn(|seat| {
        let seated = match &entrant(seat).source {
            _ if !arena.rules.players.has(seat) => Ok(Occupant::Empty),
            Source::Policy(build) => Ok(Occupant::Policy(build())),
            Source::Program(program) => {
                program.start(seat, stop).map(|session| Occupant::Program(Box::new(session)))
            }
            Source::Listener(make) => make(seat).map(Occupant::Program),
        };
        seated.unwrap_or_else(|fault| Occupant::Out(Box::new(fault)))
    });
    let table = Table::new(arena.rules, arena.split.wall_seed(arena.seed, number));
    let mut game = Game { table, occupants, has_dealt: false };
    let mut keeper = Scorekeeper::default();
    let mut log = arena.keeps_logs.then(Log::default);

    // A stop makes programs fail, so a game that outlives one is not to be trusted.
    while !stop.is_requested() {
        match game.table.step() {
            Step::Event(mut event) => {
                if let Event::StartGame(start) = &mut event {
                    start.names = Some(arena.names_in(number));
                }
                keeper.see(&event);
                let remarks = game.tell_programs(&event);
                if let Some(log) = &mut log {
                    log.remarks.extend(
                        remarks.into_iter().map(|(seat, remark)| (log.events.len(), seat, remark)),
                    );
                    log.events.push(event);
                }
            }
            Step::Ask(seat) => game.ask(seat),
            Step::Over(scores) => {
                let overruled = BySeat::from_fn(|seat| game.occupants[seat].overruled());
                let faults = BySeat(game.occupants.0.map(Occupant::leave));
                let result = GameResult::new(number, scores, &keeper.finish(), faults);
                return Some(Played { result: GameResult { overruled, ..result }, log });
            }
        }
    }
    None
}

impl Game {
    /// A program makes its move in answer to the event that calls for it.
    fn tell_programs(&mut self, event: &Event) -> Vec<(Seat, Remark)> {
        self.has_dealt |= matches!(event, Event::StartHand(_));
        let mut remarks = Vec::new();
        for seat in Seat::ALL {
            let Occupant::Program(session) = &mut self.occupants[seat] else { continue };
            match session.tell(event, self.table.board(seat)) {
                Ok(answer) => {
                    answer.action.into_iter().for_each(|action| self.act(seat, action));
                    remarks.extend(answer.remark.map(|remark| (seat, remark)));
                }
                Err(fault) => self.retire(seat, fault),
            }
        }
        remarks
    }

    fn ask(&mut self, seat: Seat) {
        let board = self.table.board(seat);
        let Occupant::Policy(policy) = &mut self.occupants[seat] else {
            let action = Tsumogiri.choose(board);
            return self.table.act(seat, action).expect("the move of last resort is legal");
        };
        match choose(policy, board) {
            Ok(action) => self.act(seat, action),
            Err(fault) => self.retire(seat, fault),
        }
    }

    fn act(&mut self, seat: Seat, action: Action) {
        if let Err(refusal) = self.table.act(seat, action) {
            self.retire(seat, Dropout::new(DropoutKind::Illegal, refusal));
        }
    }

    fn retire(&mut self, seat: Seat, fault: Dropout) {
        let situation = self.table.board(seat).situation();
        let hand = self.has_dealt.then(|| match situation.counters {
            0 => situation.round.to_string(),
            honba => format!("{}, {honba} honba", situation.round),
        });
        self.occupants[seat] = Occupant::Out(Box::new(Dropout { hand, ..fault }));
    }
}

impl Occupant {
    fn overruled(&self) -> Option<(u64, u64)> {
        if let Self::Policy(policy) = self { policy.overruled() } else { None }
    }

    fn leave(self) -> Option<Box<Dropout>> {
        match self {
            Self::Policy(_) | Self::Empty => None,
            Self::Program(session) => {
                session.finish();
                None
            }
            Self::Out(fault) => Some(fault),
        }
    }
}

/// One panic in a million decisions should cost a seat in one game, not the whole match.
fn choose(policy: &mut impl Policy, board: &Board) -> Result<Action, Dropout> {
    let describe = |cause: Box<dyn Any + Send>| {
        let formatted = cause.downcast_ref::<String>().map(String::as_str);
        let text = formatted.or(cause.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Dropout::new(DropoutKind::Crash, format_args!("it panicked: {text}"))
    };
    panic::catch_unwind(AssertUnwindSafe(|| policy.choose(board))).map_err(describe)
}
