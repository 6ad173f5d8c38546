//! A duplicate match, in which a side may be a Python object.

use std::io;
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use serde_json::json;

use super::{error, json_of, loaded, player_of, rules_of};
use crate::arena::{
    Arena, Dropout, DropoutKind, Entrant, Figures, Listener, MOST_FORKS, MOST_GAMES, Standings,
    Stop, Test,
};
use crate::game::{Board, Event};
use crate::mjai::Outgoing;
use crate::server::{Answer, read_answer};

const GAMES: u64 = 1000;

/// The first exception of a match, which it ends.
#[derive(Clone, Default)]
struct Alarm {
    stop: Stop,
    raised: Arc<Mutex<Option<PyErr>>>,
}

impl Alarm {
    fn raise(&self, exception: PyErr) -> Dropout {
        self.raised.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(exception);
        self.stop.request();
        Dropout::new(DropoutKind::Crash, "it raised an exception")
    }

    fn hear_ctrl_c(&self) {
        Python::attach(|py| py.check_signals())
            .unwrap_or_else(|exception| drop(self.raise(exception)));
    }

    fn check(&self) -> PyResult<()> {
        self.raised.lock().unwrap_or_else(PoisonError::into_inner).take().map_or(Ok(()), Err)
    }
}

/// It is sent the events since its last answer when it has a choice, and at the end of the game.
struct Seated {
    bot: Py<PyAny>,
    unsent: Vec<String>,
    alarm: Alarm,
}

impl Listener for Seated {
    fn tell(&mut self, event: &Event, board: &Board) -> Result<Answer, Dropout> {
        self.unsent.push(Outgoing::event_for(event, board).finish());
        let is_asked = event.can_prompt() && board.must_act();
        if !is_asked && !matches!(event, Event::EndGame(_)) {
            return Ok(Answer::default());
        }
        let events = format!("[{}]", std::mem::take(&mut self.unsent).join(","));
        let answer = Python::attach(|py| {
            let answer = self.bot.bind(py).call_method1("react", (events,))?;
            is_asked
                .then(|| read_answer(&json_of(&answer)?, board, true).map_err(error))
                .transpose()
        });
        answer.map(Option::unwrap_or_default).map_err(|exception| self.alarm.raise(exception))
    }
}

fn entrant(player: &Bound<'_, PyAny>, alarm: &Alarm) -> PyResult<Entrant> {
    if let Ok(name) = player.extract::<String>() {
        return Ok(player_of(&name)?.into());
    } else if !player.is_callable() {
        return Err(error(
            "a player is the name of a built-in one, or a class or function that takes a seat",
        ));
    }
    let (name, make, alarm) = (player.to_string(), player.clone().unbind(), alarm.clone());
    Ok(Entrant::listener(name, move |seat| {
        let bot = Python::attach(|py| make.call1(py, (seat.index(),)))
            .map_err(|exception| alarm.raise(exception))?;
        Ok(Box::new(Seated { bot, unsent: Vec::new(), alarm: alarm.clone() }))
    }))
}

fn side(figures: &Figures) -> serde_json::Value {
    json!({
        "placement": figures.placement.value(),
        "ci95": figures.placement.interval(),
        "places": Vec::from_iter(figures.places.iter().map(|share| share.value())),
        "points": figures.points.value(),
        "win_rate": figures.wins.value(),
        "deal_in_rate": figures.deal_ins.value(),
        "riichi_rate": figures.riichi.value(),
        "call_rate": figures.calls.value(),
    })
}

/// Plays every wall with the challenger in each seat in turn, and the field in the others.
///
/// A player is the name of a built-in one, or a class or function that takes a seat and gives an
/// object with react(events). That gets a JSON array, and returns an mjai answer as JSON or as a dict.
/// An exception or an illegal answer ends the match and is raised here.
///
/// With `forks`, two built-in players play no match: so many positions where the challenger departs
/// from the field are played on both ways.
#[pyfunction]
#[pyo3(signature = (challenger, field, games = None, *, forks = None, seed = 0, rules = "tenhou", length = "half", threads = None))]
#[expect(clippy::too_many_arguments, reason = "Python names them")]
pub(super) fn arena<'py>(
    challenger: &Bound<'py, PyAny>,
    field: &Bound<'py, PyAny>,
    games: Option<u64>,
    forks: Option<u64>,
    seed: u64,
    rules: &str,
    length: &str,
    threads: Option<NonZeroUsize>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, alarm) = (challenger.py(), Alarm::default());
    let arena = Arena::new(entrant(challenger, &alarm)?, entrant(field, &alarm)?)
        .rules(rules_of(rules, length)?)
        .seed(seed);
    let arena = threads.into_iter().fold(arena, Arena::threads);
    arena.check().map_err(error)?;
    if let Some(count) = forks {
        if games.is_some() || !(1..=MOST_FORKS).contains(&count) {
            return Err(error(format_args!(
                "forks is a number from 1 to {MOST_FORKS}, in place of games"
            )));
        }
        let forks = py.detach(|| arena.forks_until(count, &alarm.stop, |_| alarm.hear_ctrl_c()));
        alarm.check()?;
        let forks = forks.map_err(error)?;
        return loaded(py, json!({"summary": forks.to_string(), "forks": forks}));
    }
    let (mut standings, games) =
        (Standings::new(arena.split), games.unwrap_or(GAMES).clamp(1, MOST_GAMES));
    let watch = |_: &_, _: &_| {
        alarm.hear_ctrl_c();
        io::Result::Ok(())
    };
    py.detach(|| arena.play_on(&mut standings, games, Test::Fixed, &alarm.stop, watch))?;
    alarm.check()?;
    let (figures, verdict) = (standings.figures(), standings.verdict(Test::Fixed).key());
    let (challenger, field) = (side(&figures.challenger), side(&figures.field));
    loaded(
        py,
        json!({"games": standings.games(), "verdict": verdict, "summary": standings.to_string(), "challenger": challenger, "field": field}),
    )
}
