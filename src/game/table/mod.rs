//! The dealer: it owns the wall, asks players in turn, and says what happens.

mod flow;

use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;

use super::{Action, Board, Event, GameStart, Rules, Situation, Wall};
use crate::tiles::{BySeat, Hand, Points, Seat, Tile};

type Shuffler = Arc<dyn Fn(&Situation) -> Wall + Send + Sync>;

/// What a [`Table`] does next.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Step {
    /// This happened. It shows every tile; [`Event::seen_by`] gives one seat's view.
    Event(Event),
    /// The table waits until this seat's action is given to [`Table::act`].
    Ask(Seat),
    /// The game is over, with these scores.
    Over(BySeat<Points>),
}

/// An action that its seat may not take now.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("seat {seat} may not {action} now")]
pub struct IllegalAction {
    seat: Seat,
    action: Action,
}

/// One game. The same seed and the same actions give the same events.
///
/// ```
/// use oshihiki::{Length, Rules, Step, Table};
///
/// let mut table = Table::new(Rules::TENHOU.with_length(Length::East), 7);
/// let scores = loop {
///     match table.step() {
///         Step::Ask(seat) => {
///             let action = table.board(seat).legal_actions().last().unwrap();
///             table.act(seat, action)?;
///         }
///         Step::Over(scores) => break scores,
///         _ => {}
///     }
/// };
/// assert_eq!(scores.0.iter().map(|score| score.0).sum::<i32>(), 100_000);
/// # Ok::<(), oshihiki::IllegalAction>(())
/// ```
#[derive(Clone)]
pub struct Table {
    shuffler: Shuffler,
    wall: Wall,
    /// Draws from the live wall, and replacement draws, in this hand.
    draws: usize,
    replacements: usize,
    /// Indicators that are turned up or queued.
    indicators: usize,
    /// Always in step with the events handed out so far.
    boards: BySeat<Board>,
    /// Events that are decided and not yet handed out.
    queue: VecDeque<Event>,
    /// The seats whose action is awaited, and the actions given.
    asked: BySeat<bool>,
    answers: BySeat<Option<Action>>,
    /// The next hand, once this one is over.
    upcoming: Option<Situation>,
}

impl Table {
    /// A game whose walls follow from `seed`.
    pub fn new(rules: Rules, seed: u64) -> Self {
        Self::resuming(rules, seed, Situation::starting(&rules))
    }

    /// A game that starts from `situation`.
    pub(crate) fn resuming(rules: Rules, seed: u64, situation: Situation) -> Self {
        Self::with_walls(rules, situation, move |hand| Wall::shuffled(seed, hand, &rules))
    }

    /// A game with walls of the caller's making. Each must be a full set of tiles.
    pub(crate) fn with_walls(
        rules: Rules,
        situation: Situation,
        shuffler: impl Fn(&Situation) -> Wall + Send + Sync + 'static,
    ) -> Self {
        let mut start = GameStart {
            length: Some(rules.length),
            red_fives: Some(rules.red_fives),
            open_tanyao: Some(rules.open_tanyao),
            ..GameStart::default()
        };
        start.tell(rules);
        Self {
            shuffler: Arc::new(shuffler),
            wall: Wall::sorted(&rules),
            draws: 0,
            replacements: 0,
            indicators: 0,
            boards: BySeat::from_fn(|seat| Board::new(seat, rules)),
            queue: VecDeque::from([Event::StartGame(Box::new(start))]),
            asked: BySeat::default(),
            answers: BySeat::default(),
            upcoming: Some(situation),
        }
    }

    /// The hand that `board` is in the middle of, with these concealed tiles for the opponents in
    /// turn order, of which a game of three reads two. `unseen` gives the rest of the wall, of which so many `indicators` are gone. `None`
    /// if there are not the tiles for it.
    pub(crate) fn supposing(
        board: &Board,
        hands: [Hand; 3],
        unseen: &[Tile],
        indicators: usize,
    ) -> Option<Self> {
        let ours = board.seat();
        let boards = BySeat::try_from_fn(|seat| match seat == ours {
            true => Some(board.clone()),
            false if !board.players().has(seat) => Some(Board::new(seat, *board.rules())),
            false => board.supposing(seat, hands[board.players().rival(seat, ours)]),
        })?;
        Self::going_on(boards, unseen, indicators)
    }

    /// The hand that these seats are in the middle of, with the tiles that none of them has seen in
    /// a new order. `None` unless they fit one set of tiles.
    #[cfg(any(feature = "arena", feature = "train"))]
    pub(crate) fn reshuffled(boards: &BySeat<Board>, dice: &mut impl rand::Rng) -> Option<Self> {
        let [first, others @ ..] = &boards.0;
        let mut unseen = first.unseen_tiles();
        for tile in others.iter().flat_map(|board| board.hand().tiles()) {
            unseen.swap_remove(unseen.iter().position(|&it| it == tile)?);
        }
        rand::seq::SliceRandom::shuffle(&mut unseen[..], dice);
        Self::going_on(boards.clone(), &unseen, first.indicators().len())
    }

    pub(crate) fn boards(&self) -> &BySeat<Board> {
        &self.boards
    }

    fn going_on(boards: BySeat<Board>, unseen: &[Tile], indicators: usize) -> Option<Self> {
        let board = &boards.0[0];
        let (rules, situation) = (*board.rules(), *board.situation());
        let (replacements, mut wall) = (board.replacements(), Wall::sorted(&rules));
        let places = (Wall::FIRST_DRAW..Wall::FIRST_DRAW + usize::from(board.draws_left()))
            .chain(Wall::FIRST_REPLACEMENT + replacements..Wall::FIRST_INDICATOR)
            .chain(Wall::FIRST_INDICATOR + indicators..wall.0.len());
        for (next, place) in places.enumerate() {
            wall.0[place] = *unseen.get(next)?;
        }
        Some(Self {
            wall,
            replacements,
            indicators,
            asked: BySeat::from_fn(|seat| boards[seat].must_act()),
            boards,
            queue: VecDeque::new(),
            upcoming: None,
            ..Self::resuming(rules, 0, situation)
        })
    }

    /// What `seat` knows after the events handed out so far. An empty seat is told nothing.
    pub fn board(&self, seat: Seat) -> &Board {
        &self.boards[seat]
    }

    /// Moves the game on by one event, unless it is waiting for a player.
    pub fn step(&mut self) -> Step {
        loop {
            if let Some(seat) = Seat::ALL.into_iter().find(|&seat| self.is_waiting_for(seat)) {
                return Step::Ask(seat);
            }
            if let Some(event) = self.queue.pop_front() {
                self.announce(&event);
                return Step::Event(event);
            }
            if !self.plan() {
                return Step::Over(self.public().situation().scores);
            }
        }
    }

    /// Whether the last event gave `seat` a decision that it has not yet made. Several seats can
    /// have one on the same discard, and may answer in any order.
    pub fn is_waiting_for(&self, seat: Seat) -> bool {
        self.asked[seat]
    }

    /// Takes the action of a seat that the table is waiting for.
    ///
    /// # Errors
    /// If the seat has no decision or the action is not legal. The table goes on waiting.
    pub fn act(&mut self, seat: Seat, action: Action) -> Result<(), IllegalAction> {
        if !self.asked[seat] || !self.boards[seat].is_legal(action) {
            return Err(IllegalAction { seat, action });
        }
        self.asked[seat] = false;
        self.answers[seat] = Some(action);
        Ok(())
    }

    fn announce(&mut self, event: &Event) {
        let prompts = event.can_prompt();
        let seats = self.public().players().count();
        for (board, asked) in self.boards.0.iter_mut().zip(&mut self.asked.0).take(seats) {
            board.apply(event).expect("the table deals only possible events");
            *asked = prompts && board.must_act();
        }
    }

    /// Any seat's board serves for what all of them can see.
    fn public(&self) -> &Board {
        &self.boards.0[0]
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("boards", &self.boards).finish_non_exhaustive()
    }
}
