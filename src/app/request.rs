//! A request, and its reply or refusal.

use std::fmt::Display;
use std::io::{self, Read, Seek, Write};

use http::{Method, StatusCode};
use jiff::Timestamp;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::store::StoreError;
use crate::analysis::Stop;
use crate::locale::Language;
use crate::text::{Safe, decoded};

pub trait Body: Read + Seek {}

impl<T: Read + Seek> Body for T {}

/// All that the app knows of the world outside.
pub struct Request<'a> {
    pub method: Method,
    pub path: &'a str,
    /// What follows the `?`.
    pub query: &'a str,
    pub body: &'a mut dyn Body,
    pub now: Timestamp,
    /// For whatever is left to chance.
    pub seed: u64,
    /// Requested when nobody waits for the reply any more.
    pub stop: Stop,
}

/// For a route that takes no parameter of its own.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NoParameters {}

impl Request<'_> {
    /// A route's own parameters, and the language, which every route takes.
    pub(super) fn parameters<T: DeserializeOwned>(&self) -> Result<(T, Language), Refusal> {
        let (mut own, mut language) = (form_urlencoded::Serializer::new(String::new()), None);
        for (key, value) in form_urlencoded::parse(self.query.as_bytes()) {
            match &*key {
                "lang" => language = Some(value.parse()),
                "token" => {}
                _ => _ = own.append_pair(&key, &value),
            }
        }
        let language = language.transpose().map_err(|why| Refusal::bad(format!("lang: {why}")))?;
        let own = serde_urlencoded::from_str(&own.finish()).map_err(Refusal::bad)?;
        Ok((own, language.unwrap_or_default()))
    }

    /// For a route that takes no other parameter.
    pub(super) fn language(&self) -> Result<Language, Refusal> {
        Ok(self.parameters::<NoParameters>()?.1)
    }

    /// The body, whatever its stated type.
    pub(super) fn json<T: DeserializeOwned>(&mut self) -> Result<T, Refusal> {
        let text = io::read_to_string(decoded(&mut self.body)).map_err(Refusal::bad)?;
        serde_json::from_str(&text).map_err(Refusal::bad)
    }

    /// The time, to the second.
    pub(super) fn time(&self) -> String {
        format!("{:.0}", self.now)
    }
}

/// Writes a reply as it is made. After an error, what was written must not pass for the whole.
pub type Stream<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a>;

pub enum Reply<'a> {
    Json(String),
    /// Lines of JSON, flushed one by one.
    Lines(Stream<'a>),
    Zip(Stream<'a>),
}

pub(super) type Outcome<'a> = Result<Reply<'a>, Refusal>;

pub(super) fn reply(value: impl Serialize) -> Outcome<'static> {
    Ok(Reply::Json(serde_json::to_string(&value).expect("a reply is plain data")))
}

/// One of the lines of a [`Reply::Lines`].
pub(super) fn send(out: &mut dyn Write, line: impl Display) -> io::Result<()> {
    writeln!(out, "{line}")?;
    out.flush()
}

/// It is sent as `{"error": message}`.
#[derive(Debug, Serialize)]
pub struct Refusal {
    #[serde(skip)]
    pub status: StatusCode,
    #[serde(rename = "error")]
    pub message: String,
}

impl Refusal {
    pub fn new(status: StatusCode, message: impl Display) -> Self {
        Self { status, message: Safe(message).to_string() }
    }

    pub fn bad(message: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    pub fn wrong_method(method: &Method) -> Self {
        Self::new(StatusCode::METHOD_NOT_ALLOWED, format!("this route does not take {method}"))
    }

    /// For a page that is out of date, as in a second tab.
    pub(super) fn stale(message: impl Display) -> Self {
        Self::new(StatusCode::CONFLICT, message)
    }

    pub(super) fn stopped() -> Self {
        Self::new(StatusCode::REQUEST_TIMEOUT, "the work was stopped")
    }
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        let status = match error {
            StoreError::NoSuchGame => StatusCode::NOT_FOUND,
            StoreError::Damaged { .. } | StoreError::Later { .. } => StatusCode::CONFLICT,
            StoreError::Full => StatusCode::INSUFFICIENT_STORAGE,
            StoreError::Unreadable { .. } | StoreError::Unwritable { .. } => {
                StatusCode::INTERNAL_SERVER_ERROR
            }
        };
        Self::new(status, error)
    }
}
