//! A built-in player, in the shape of an mjai bot.

use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::types::PyString;

use super::{error, json_of, parsed, player_of, rules_of, seat_of};
use crate::client::{Client, Meta, Responder, Settings};
use crate::locale::Language;

/// A built-in player that answers mjai events.
///
/// With no seat it takes the one that the events give. `rules` and `length` are what it assumes where
/// they do not say. With `meta`, each answer has Mortal's q_values and mask_bits.
#[pyclass(module = "oshihiki", frozen)]
pub(super) struct Bot(Mutex<Responder>);

#[pymethods]
impl Bot {
    #[new]
    #[pyo3(signature = (seat = None, *, policy = "full", rules = "tenhou", length = "half", meta = false))]
    fn new(
        seat: Option<i64>,
        policy: &str,
        rules: &str,
        length: &str,
        meta: bool,
    ) -> PyResult<Self> {
        let (rules, player) = (rules_of(rules, length)?, player_of(policy)?);
        player.check(rules.players).map_err(error)?;
        let settings = Settings {
            seat: seat.map(|seat| seat_of(seat, rules.players)).transpose()?,
            rules,
            meta: meta.then_some(Meta { temperature: 1.0, language: Language::English }),
            ..Settings::default()
        };
        Ok(Self(Mutex::new(Responder::new(Client::built_in(player, settings))?)))
    }

    /// The answer to an event, or to the last of a list of them: as JSON if they are, else as a dict.
    fn react<'py>(&self, events: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (py, line) = (events.py(), json_of(events)?);
        let answer = py
            .detach(|| self.0.lock().unwrap_or_else(PoisonError::into_inner).answer(line))
            .map_err(error)?;
        if events.is_instance_of::<PyString>() {
            Ok(PyString::new(py, &answer).into_any())
        } else {
            parsed(py, &answer)
        }
    }
}
