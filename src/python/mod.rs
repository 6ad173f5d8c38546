//! The Python module. `oshihiki.pyi` has its types.

mod arena;
mod ask;
mod bot;
mod table;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use serde::Serialize;

use crate::game::{Length, Rules, RulesChoice};
use crate::policy::PlayerSpec;
use crate::text::Safe;
use crate::tiles::{BySeat, Players, Points, Seat};

pyo3::create_exception!(
    oshihiki,
    Error,
    PyValueError,
    "Bad input. The message names the place and the cause."
);

/// A fast, explainable riichi mahjong bot and analyser.
#[pymodule]
mod oshihiki {
    #[pymodule_export]
    use super::{
        Error,
        arena::arena,
        ask::{discard, leaks, read, review, score, shanten},
        bot::Bot,
        table::{PyAction, PyBoard, PyTable},
    };
}

fn error(cause: impl std::fmt::Display) -> PyErr {
    Error::new_err(cause.to_string())
}

/// Plain data, just as its JSON would load. Figures go through their text, so that they match.
fn loaded<'py>(py: Python<'py>, value: impl Serialize) -> PyResult<Bound<'py, PyAny>> {
    parsed(py, &serde_json::to_string(&value).map_err(error)?)
}

fn parsed<'py>(py: Python<'py>, json: &str) -> PyResult<Bound<'py, PyAny>> {
    Ok(pythonize::pythonize(py, &serde_json::from_str::<serde_json::Value>(json).map_err(error)?)?)
}

/// A message that is given as JSON, or as plain data.
fn json_of(message: &Bound<'_, PyAny>) -> PyResult<String> {
    match message.cast::<PyString>() {
        Ok(text) => Ok(text.to_cow()?.into_owned()),
        Err(_) => {
            Ok(pythonize::depythonize::<serde_json::Value>(message).map_err(error)?.to_string())
        }
    }
}

fn seat_of(number: i64, players: Players) -> PyResult<Seat> {
    let seat = usize::try_from(number).ok().and_then(Seat::new).filter(|&seat| players.has(seat));
    seat.ok_or_else(|| match players {
        Players::Four => error(format_args!("a seat is 0 to 3, not {number}")),
        Players::Three => {
            error(format_args!("in a three-player game a seat is 0 to 2, not {number}"))
        }
    })
}

fn scores_of(scores: BySeat<Points>, players: Players) -> Vec<i32> {
    players.seats().map(|seat| scores[seat].0).collect()
}

fn rules_of(rules: &str, length: &str) -> PyResult<Rules> {
    let length = Length::named(length).ok_or_else(|| {
        error(format_args!("a length is one, east or half, not \"{:.40}\"", Safe(length)))
    })?;
    Ok(rules.parse::<RulesChoice>().map_err(error)?.with_length(length))
}

fn player_of(policy: &str) -> PyResult<PlayerSpec> {
    policy.parse().and_then(PlayerSpec::heeding_all).map_err(error)
}
