//! Reading a request, and refusing one with a named error.

use axum::body::Bytes;
use axum::extract::rejection::{BytesRejection, QueryRejection};
use axum::extract::{FromRequest, FromRequestParts, Query, Request};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::locale::Language;
use crate::text::Safe;

pub(super) type Reply = Result<Response, Refusal>;

/// It is sent as `{"error": message}`.
#[derive(Debug)]
pub(super) struct Refusal {
    status: StatusCode,
    pub(super) message: String,
}

impl Refusal {
    pub(super) fn new(status: StatusCode, message: impl ToString) -> Self {
        Self { status, message: Safe(message.to_string()).to_string() }
    }

    pub(super) fn bad(message: impl ToString) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    pub(super) fn missing(message: impl ToString) -> Self {
        Self::new(StatusCode::NOT_FOUND, message)
    }

    /// For a page that is out of date, as in a second tab.
    pub(super) fn stale() -> Self {
        Self::new(StatusCode::CONFLICT, "that move has been made already; reload the page")
    }
}

/// Such an error is the server's own, as a full disk is.
impl From<anyhow::Error> for Refusal {
    fn from(error: anyhow::Error) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, format_args!("{error:#}"))
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, axum::Json(json!({"error": self.message}))).into_response()
    }
}

pub(super) fn json_text(value: impl Serialize) -> String {
    serde_json::to_string(&value).expect("an answer is plain data")
}

pub(super) fn reply(value: impl Serialize) -> Reply {
    Ok(([(CONTENT_TYPE, "application/json")], json_text(value)).into_response())
}

pub(super) fn within_limit(
    body: Result<Bytes, BytesRejection>,
    most: usize,
) -> Result<Bytes, Refusal> {
    body.map_err(|error| match error.status() {
        status @ StatusCode::PAYLOAD_TOO_LARGE if most >= 1 << 20 => {
            Refusal::new(status, format_args!("larger than {} MiB", most >> 20))
        }
        status @ StatusCode::PAYLOAD_TOO_LARGE => {
            Refusal::new(status, format_args!("larger than {} KiB", most >> 10))
        }
        status => Refusal::new(status, error),
    })
}

/// A JSON body, whatever its stated type.
pub(super) struct Body<T>(pub(super) T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Body<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        let bytes = within_limit(Bytes::from_request(request, state).await, super::MOST_REQUEST)?;
        serde_json::from_slice(&bytes).map(Self).map_err(Refusal::bad)
    }
}

/// The parameters after the `?`.
pub(super) struct Parameters<T>(pub(super) T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequestParts<S> for Parameters<T> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        let refusal = |error: QueryRejection| Refusal::bad(error.body_text());
        Query::try_from_uri(&parts.uri).map(|Query(it)| Self(it)).map_err(refusal)
    }
}

/// The `lang` parameter, which every route takes.
pub(super) struct Lang(pub(super) Language);

impl<S: Send + Sync> FromRequestParts<S> for Lang {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Refusal> {
        #[derive(Deserialize)]
        struct Keys {
            #[serde(default)]
            lang: Language,
        }
        Parameters::from_request_parts(parts, state)
            .await
            .map(|Parameters(Keys { lang })| Self(lang))
    }
}
