//! A seat's board, its actions, and a table to step.

use std::sync::Arc;

use pyo3::prelude::*;

use super::{error, json_of, parsed, rules_of, scores_of, seat_of};
use crate::game::{Action, Board, Event, Player, Step, Table};
use crate::mjai::{Message, Object, Outgoing, split_batch};
use crate::policy::action_name;
use crate::server::read_answer;
use crate::tiles::{Kind, Seat, Tile};

fn names(tiles: impl IntoIterator<Item = impl Into<Tile>>) -> Vec<String> {
    tiles.into_iter().map(|tile| tile.into().to_string()).collect()
}

/// A legal move. str() gives it as mjai JSON.
#[pyclass(name = "Action", module = "oshihiki", frozen)]
pub(super) struct PyAction {
    action: Action,
    board: Arc<Board>,
}

fn actions(board: &Board) -> Vec<PyAction> {
    let board = Arc::new(board.clone());
    board.legal_actions().map(|action| PyAction { action, board: board.clone() }).collect()
}

impl PyAction {
    fn let_go(&self) -> Option<Tile> {
        self.action.discarded().or((self.action == Action::North).then(|| Kind::NORTH.into()))
    }
}

#[pymethods]
impl PyAction {
    /// "discard", "riichi", "chi", "pon", "open_kan", "added_kan", "closed_kan", "north", "win",
    /// "nine_terminals" or "pass".
    #[getter]
    fn kind(&self) -> &'static str {
        action_name(self.action)
    }

    /// The tile discarded or set aside, or those of the meld.
    #[getter]
    fn tiles(&self) -> Vec<String> {
        match self.action {
            Action::Meld(meld) => names(meld.tiles().iter().copied()),
            _ => names(self.let_go()),
        }
    }

    /// The shanten after a discard or a north; None for any other move.
    #[getter]
    fn shanten(&self) -> Option<i8> {
        self.let_go().map(|tile| self.board.distance(self.board.hand().without(tile)).shanten())
    }

    /// As an mjai answer.
    fn to_mjai<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        parsed(py, &self.__str__())
    }

    fn __str__(&self) -> String {
        Outgoing::reply(self.action, &self.board).finish()
    }

    fn __repr__(&self) -> String {
        format!("<Action {}>", self.action)
    }
}

/// The table as one seat sees it. Tiles have their mjai names.
#[pyclass(name = "Board", module = "oshihiki")]
pub(super) struct PyBoard(Board);

impl PyBoard {
    fn player(&self, seat: i64) -> PyResult<&Player> {
        Ok(self.0.player(seat_of(seat, self.0.players())?))
    }
}

#[pymethods]
impl PyBoard {
    #[new]
    #[pyo3(signature = (seat, *, rules = "tenhou", length = "half"))]
    fn new(seat: i64, rules: &str, length: &str) -> PyResult<Self> {
        let rules = rules_of(rules, length)?;
        Ok(Self(Board::new(seat_of(seat, rules.players)?, rules)))
    }

    /// Follows an mjai event or a list of them, as JSON or as dicts.
    fn apply(&mut self, events: &Bound<'_, PyAny>) -> PyResult<()> {
        let line = json_of(events)?;
        for (text, number) in
            split_batch(&line).map_err(error)?.unwrap_or(vec![&line]).into_iter().zip(1..)
        {
            let placed =
                |cause: &dyn std::fmt::Display| error(format_args!("event {number}: {cause}"));
            let object = Object::parse(text).map_err(|cause| placed(&cause))?;
            if let Message::Event(event) = object.to_message().map_err(|cause| placed(&cause))? {
                object.check_lists(self.0.players()).map_err(|cause| placed(&cause))?;
                self.0.apply(&event).map_err(|cause| placed(&cause))?;
            }
        }
        Ok(())
    }

    /// What this seat may do now; nothing if it has no choice to make.
    fn legal_actions(&self) -> Vec<PyAction> {
        actions(&self.0)
    }

    /// The discards of a seat, in order.
    fn river(&self, seat: i64) -> PyResult<Vec<String>> {
        Ok(names(self.player(seat)?.river().iter().map(|it| it.tile)))
    }

    /// The tiles of each of a seat's melds.
    fn melds(&self, seat: i64) -> PyResult<Vec<Vec<String>>> {
        Ok(self.player(seat)?.melds().iter().map(|it| names(it.tiles().iter().copied())).collect())
    }

    /// Whether a seat has declared riichi.
    fn in_riichi(&self, seat: i64) -> PyResult<bool> {
        Ok(self.player(seat)?.in_riichi())
    }

    /// How many norths a seat has set aside.
    fn norths(&self, seat: i64) -> PyResult<u8> {
        Ok(self.player(seat)?.norths())
    }

    /// How many play: 4 or 3.
    #[getter]
    fn players(&self) -> usize {
        self.0.players().count()
    }

    /// The seat whose view this is.
    #[getter]
    fn seat(&self) -> usize {
        self.0.seat().index()
    }

    /// The concealed tiles, the drawn one included.
    #[getter]
    fn hand(&self) -> Vec<String> {
        names(self.0.hand().tiles())
    }

    /// The tiles that would complete the hand.
    #[getter]
    fn waits(&self) -> Vec<String> {
        names(self.0.waits())
    }

    /// The dora indicators.
    #[getter]
    fn indicators(&self) -> Vec<String> {
        names(self.0.indicators().iter().copied())
    }

    /// The tiles left to draw.
    #[getter]
    fn wall(&self) -> u8 {
        self.0.draws_left()
    }

    /// The scores, by seat.
    #[getter]
    fn scores(&self) -> Vec<i32> {
        scores_of(self.0.situation().scores, self.0.players())
    }
}

/// One game, whose walls follow from `seed`. You make every seat's moves.
#[pyclass(name = "Table", module = "oshihiki")]
pub(super) struct PyTable {
    table: Table,
    events: Vec<Event>,
    asked: Option<Seat>,
}

impl PyTable {
    fn seat(&self, number: i64) -> PyResult<Seat> {
        seat_of(number, self.table.board(Seat::default()).players())
    }
}

#[pymethods]
impl PyTable {
    #[new]
    #[pyo3(signature = (seed = 0, *, rules = "tenhou", length = "half"))]
    fn new(seed: u64, rules: &str, length: &str) -> PyResult<Self> {
        Ok(Self {
            table: Table::new(rules_of(rules, length)?, seed),
            events: Vec::new(),
            asked: None,
        })
    }

    /// Plays on until a seat must act, and returns that seat; None when the game is over.
    fn step(&mut self) -> Option<usize> {
        self.asked = loop {
            match self.table.step() {
                Step::Event(event) => self.events.push(event),
                Step::Ask(seat) => break Some(seat),
                Step::Over(_) => break None,
            }
        };
        self.asked.map(Seat::index)
    }

    /// The moves of the seat that step() returned.
    fn legal_actions(&self) -> Vec<PyAction> {
        self.asked.map(|seat| actions(self.table.board(seat))).unwrap_or_default()
    }

    /// Makes that seat's move: an Action, or an mjai answer as JSON or as a dict.
    fn act(&mut self, action: &Bound<'_, PyAny>) -> PyResult<()> {
        let seat = self.asked.ok_or_else(|| error("no seat has been asked; call step() first"))?;
        let action = match action.cast::<PyAction>() {
            Ok(action) => action.get().action,
            Err(_) => read_answer(&json_of(action)?, self.table.board(seat), true)
                .map_err(error)?
                .action
                .unwrap_or(Action::Pass),
        };
        self.table.act(seat, action).map_err(error)?;
        self.asked = None;
        Ok(())
    }

    /// A copy of what a seat sees now.
    fn board(&self, seat: i64) -> PyResult<PyBoard> {
        Ok(PyBoard(self.table.board(self.seat(seat)?).clone()))
    }

    /// The mjai events so far, from number `start`: as a seat saw them, or with every tile shown.
    #[pyo3(signature = (seat = None, start = 0))]
    fn events<'py>(
        &self,
        py: Python<'py>,
        seat: Option<i64>,
        start: usize,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let seat = seat.map(|seat| self.seat(seat)).transpose()?;
        let seen = self
            .events
            .iter()
            .skip(start)
            .map(|event| seat.map_or_else(|| event.clone(), |seat| event.seen_by(seat)));
        let players = self.table.board(Seat::default()).players();
        seen.map(|event| parsed(py, &Outgoing::event(&event, players).finish())).collect()
    }

    /// The scores, by seat.
    #[getter]
    fn scores(&self) -> Vec<i32> {
        let situation = self.table.board(Seat::default()).situation();
        scores_of(situation.scores, situation.players)
    }

    /// How many play: 4 or 3.
    #[getter]
    fn players(&self) -> usize {
        self.table.board(Seat::default()).players().count()
    }
}
