//! A connection that carries one message at a time.

use std::io;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use socket2::{SockRef, TcpKeepalive};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::error::ProtocolError;
use tokio_tungstenite::tungstenite::{Error as WebSocketError, Message};

use super::address::{host_of, port_of};
use super::proxy::Proxy;
use super::websocket::{self, Socket};
use super::{Address, PlayError, Token};
use crate::lines::{LineError, Lines, MAX_LINE};

/// For the connection with its TLS and WebSocket handshakes.
const CONNECT_LIMIT: Duration = Duration::from_secs(20);
/// The wait for a table has no limit, so only probes can tell that a quiet host is gone.
const PROBE_AFTER: Duration = Duration::from_secs(60);
const CLOSE_LIMIT: Duration = Duration::from_secs(1);

type Reader = Box<dyn AsyncRead + Send + Unpin>;
type Writer = Box<dyn AsyncWrite + Send + Unpin>;

pub(super) enum Link {
    Lines(Lines<BufReader<Reader>>, Writer),
    /// With the count of messages received.
    WebSocket(Box<Socket>, usize),
}

impl Link {
    #[cfg(feature = "cli")]
    pub(super) fn stdio() -> Self {
        Self::of_lines(Box::new(tokio::io::stdin()), Box::new(tokio::io::stdout()))
    }

    fn of_lines(reader: Reader, writer: Writer) -> Self {
        Self::Lines(Lines::new(BufReader::new(reader)), writer)
    }

    pub(super) async fn connect(
        address: &Address,
        token: Option<&Token>,
    ) -> Result<Self, PlayError> {
        let unreachable = |error| PlayError::Connect(address.to_string(), error);
        let proxy = Proxy::from_env(&address.0).map_err(PlayError::Proxy)?;
        let connect = async {
            let stream = open_tcp(address, proxy.as_ref()).await.map_err(unreachable)?;
            let is_local =
                proxy.is_none() && stream.peer_addr().is_ok_and(|peer| peer.ip().is_loopback());
            if token.is_some() && !address.is_secure() && !is_local {
                return Err(PlayError::Token(
                    "a token is sent to another machine only over wss://",
                ));
            }
            if address.is_websocket() {
                let socket = websocket::open(stream, address, token).await?;
                return Ok(Self::WebSocket(Box::new(socket), 0));
            }
            let (reader, writer) = stream.into_split();
            Ok(Self::of_lines(Box::new(reader), Box::new(writer)))
        };
        timeout(CONNECT_LIMIT, connect).await.map_err(|elapsed| unreachable(elapsed.into()))?
    }

    /// The next message, or `None` once the other side has closed.
    pub(super) async fn receive(&mut self) -> Result<Option<String>, LineError> {
        let (socket, count) = match self {
            Self::Lines(lines, _) => return Ok(lines.receive().await?.map(Into::into)),
            Self::WebSocket(socket, count) => (socket, count),
        };
        *count += 1;
        while let Some(message) = socket.next().await {
            match message {
                Ok(Message::Text(text)) if !text.trim().is_empty() => {
                    return Ok(Some(text.trim().into()));
                }
                Ok(Message::Close(Some(frame))) if !frame.reason.is_empty() => {
                    let reason = format!("the host closed it, saying: {}", frame.reason);
                    return Err(io::Error::other(reason).into());
                }
                Ok(Message::Close(_))
                | Err(WebSocketError::Protocol(ProtocolError::ResetWithoutClosingHandshake)) => {
                    break;
                }
                Ok(_) => {}
                Err(WebSocketError::Capacity(_)) => return Err(LineError::TooLong(MAX_LINE)),
                Err(WebSocketError::Utf8(_)) => return Err(LineError::NotText),
                Err(error) => return Err(io::Error::other(error).into()),
            }
        }
        Ok(None)
    }

    /// The number of the last line or message.
    pub(super) fn number(&self) -> usize {
        match self {
            Self::Lines(lines, _) => lines.number(),
            Self::WebSocket(_, count) => *count,
        }
    }

    /// Whether the link closed in the middle of the last line.
    pub(super) fn was_cut(&self) -> bool {
        matches!(self, Self::Lines(lines, _) if lines.was_cut())
    }

    pub(super) async fn send(&mut self, mut text: String) -> io::Result<()> {
        match self {
            Self::Lines(_, writer) => {
                text.push('\n');
                writer.write_all(text.as_bytes()).await?;
                writer.flush().await
            }
            Self::WebSocket(socket, _) => {
                socket.send(Message::text(text)).await.map_err(io::Error::other)
            }
        }
    }

    /// Says goodbye, where the protocol has a way to, so that the host frees our place at once.
    pub(super) async fn close(self) {
        if let Self::WebSocket(mut socket, _) = self {
            drop(timeout(CLOSE_LIMIT, SinkExt::close(&mut *socket)).await);
        }
    }
}

async fn open_tcp(address: &Address, proxy: Option<&Proxy>) -> io::Result<TcpStream> {
    let stream = match proxy {
        Some(proxy) => proxy.connect(&address.0).await?,
        None => TcpStream::connect((host_of(&address.0), port_of(&address.0))).await?,
    };
    stream.set_nodelay(true)?;
    SockRef::from(&stream).set_tcp_keepalive(&TcpKeepalive::new().with_time(PROBE_AFTER))?;
    Ok(stream)
}
