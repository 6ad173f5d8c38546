//! A request, and its reply or refusal.

use std::fmt::Display;
use std::io::{self, Read, Seek, Write};

use http::{Method, StatusCode};
use jiff::Timestamp;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize, Serializer};
use serde_path_to_error::Segment;

use super::store::StoreError;
use crate::analysis::Stop;
use crate::locale::{Language, option_named};
use crate::phrase::{Phrase, phrase};
use crate::text::decoded;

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
        let language = language
            .transpose()
            .map_err(|why| Refusal::bad(phrase!("request-language", detail = why)))?;
        let own = serde_urlencoded::from_str(&own.finish()).map_err(|error| {
            Refusal::bad(phrase!("request-parameters", detail = error.to_string()))
        })?;
        Ok((own, language.unwrap_or_default()))
    }

    /// For a route that takes no other parameter.
    pub(super) fn language(&self) -> Result<Language, Refusal> {
        Ok(self.parameters::<NoParameters>()?.1)
    }

    /// The body, whatever its stated type.
    pub(super) fn json<T: DeserializeOwned>(&mut self) -> Result<T, Refusal> {
        let text = io::read_to_string(decoded(&mut self.body)).map_err(Refusal::bad)?;
        let mut json = serde_json::Deserializer::from_str(&text);
        let body = serde_path_to_error::deserialize(&mut json).map_err(|error| {
            let option = error.path().iter().rev().find_map(|segment| match segment {
                Segment::Map { key } => option_named(key),
                _ => None,
            });
            match (option, error.into_inner()) {
                (Some(option), error) if error.is_data() => Refusal::bad(
                    phrase!("request-value", detail = error.to_string()).within(option),
                ),
                (_, error) => Refusal::bad(error),
            }
        })?;
        json.end().map(|()| body).map_err(Refusal::bad)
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
#[derive(Debug)]
pub struct Refusal {
    pub status: StatusCode,
    pub(super) why: Phrase,
    language: Language,
}

impl Serialize for Refusal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([("error", self.language.tell(&self.why))])
    }
}

impl Refusal {
    pub(crate) fn new(status: StatusCode, why: impl Into<Phrase>) -> Self {
        Self { status, why: why.into(), language: Language::default() }
    }

    pub(crate) fn bad(why: impl Into<Phrase>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, why)
    }

    /// The same, in the language that a request's `query` asks for.
    #[must_use]
    pub fn answering(self, query: &str) -> Self {
        let asked =
            form_urlencoded::parse(query.as_bytes()).filter(|(key, _)| key == "lang").last();
        let language = asked.and_then(|(_, code)| code.parse().ok());
        Self { language: language.unwrap_or_default(), ..self }
    }

    pub fn wrong_method(method: &Method) -> Self {
        Self::new(
            StatusCode::METHOD_NOT_ALLOWED,
            phrase!("request-method", detail = method.as_str()),
        )
    }

    /// For a page that is out of date, as in a second tab.
    pub(super) fn stale(message: Phrase) -> Self {
        Self::new(StatusCode::CONFLICT, message)
    }

    pub(super) fn stopped() -> Self {
        Self::new(StatusCode::REQUEST_TIMEOUT, phrase!("request-stopped"))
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
