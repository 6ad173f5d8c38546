//! Opening a WebSocket, with TLS and a bearer token.

use std::time::Duration;
use std::{fmt, io};

use tokio::net::TcpStream;
use tokio_rustls::rustls;
use tokio_tungstenite::tungstenite::error::ProtocolError;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{ClientRequestBuilder, Error};
use tokio_tungstenite::{Connector, MaybeTlsStream, WebSocketStream, client_async_tls_with_config};

use super::error::Refusal;
use super::secrets::Secrets;
use super::tls::Tls;
use super::{Address, PlayError, USER_AGENT};
use crate::lines::MAX_LINE;
use crate::text;

/// The characters of a refusal's text that are shown.
const MAX_BODY: usize = 200;

pub(super) type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// A bearer token. It has no way to be printed.
#[derive(Clone)]
pub(crate) struct Token(String);

impl Token {
    /// The token in `text`, which may be as it was saved or pasted; `None` if that is blank.
    pub(crate) fn new(text: &str) -> Option<Self> {
        let text = text::trim(text);
        let token = text.strip_prefix("Bearer ").unwrap_or(text).trim();
        (!token.is_empty()).then(|| Self(token.into()))
    }

    pub(super) fn expose(&self) -> &str {
        &self.0
    }

    fn authorization(&self) -> Result<String, PlayError> {
        if !self.0.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(PlayError::Token("the token must be one word of printable ASCII"));
        }
        Ok(format!("Bearer {}", self.0))
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token(..)")
    }
}

pub(super) async fn open(
    tcp: TcpStream,
    address: &Address,
    token: Option<&Token>,
) -> Result<Socket, PlayError> {
    let unreachable = |error| PlayError::Connect(address.to_string(), error);
    let uri = address.0.as_str().parse().map_err(|error| unreachable(io::Error::other(error)))?;
    let mut request = ClientRequestBuilder::new(uri).with_header("User-Agent", USER_AGENT);
    if let Some(token) = token {
        request = request.with_header("Authorization", token.authorization()?);
    }
    let tls = address.is_secure().then(|| Tls::from_env()?.for_websocket().map(Connector::Rustls));
    let tls = tls.transpose().map_err(|why| PlayError::Certificate(address.to_string(), why))?;
    let limits =
        WebSocketConfig::default().max_message_size(Some(MAX_LINE)).max_frame_size(Some(MAX_LINE));
    let opened = client_async_tls_with_config(request, tcp, Some(limits), tls).await;
    opened
        .map(|(socket, _)| socket)
        .map_err(|error| explain(error, address, &Secrets::of(address, token)))
}

fn explain(error: Error, address: &Address, secrets: &Secrets) -> PlayError {
    let cause = match error {
        Error::Http(response) => {
            let body = String::from_utf8_lossy(response.body().as_deref().unwrap_or_default());
            let body = secrets.redact(body.trim().to_owned());
            let seconds = response
                .headers()
                .get("Retry-After")
                .and_then(|value| value.to_str().ok()?.parse().ok());
            return PlayError::Refused(Refusal {
                status: response.status(),
                body: format!("{body:.MAX_BODY$}"),
                retry_after: seconds.map(Duration::from_secs),
            });
        }
        Error::Io(error) => error,
        Error::Protocol(ProtocolError::HttparseError(_) | ProtocolError::HandshakeIncomplete) => {
            io::Error::other("the host does not speak WebSocket; should the address be mjsonp://?")
        }
        other => io::Error::other(secrets.redact(other.to_string())),
    };
    match cause.get_ref().and_then(|inner| inner.downcast_ref()) {
        Some(why @ rustls::Error::InvalidCertificate(_)) => {
            PlayError::Certificate(address.to_string(), why.to_string())
        }
        _ => PlayError::Connect(address.to_string(), cause),
    }
}
