//! Why a game could not be played to its end.

use std::time::Duration;
use std::{fmt, io};

use tokio_tungstenite::tungstenite::http::StatusCode;

use crate::game::Round;
use crate::text::Safe;

/// A game that could not be played to its end. The text names the cause and is safe to print.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct ClientError(#[from] PlayError);

#[derive(Debug, thiserror::Error)]
pub(crate) enum PlayError {
    #[error("{0}; expected mjsonp://host:port/room, ws://host/path or wss://host/path")]
    Address(String),
    #[error("{0}")]
    Token(&'static str),
    #[error("{0}")]
    Proxy(String),
    #[error("cannot start: {0}")]
    Setup(io::Error),
    #[error("cannot connect to {}: {}", Safe(.0), Safe(.1))]
    Connect(String, io::Error),
    #[error("cannot trust {}: {}", Safe(.0), Safe(.1))]
    Certificate(String, String),
    #[error("the host refused the connection with {0}")]
    Refused(Refusal),
    #[error("the host reported an error {}: {}", .0, Safe(.1))]
    Host(Stage, String),
    #[error("the host closed the connection {0}")]
    Closed(Stage),
    #[error("the connection was lost {}: {}", .0, Safe(.1))]
    Lost(Stage, io::Error),
    #[error("the host has been silent for {} {}", humantime::format_duration(*.1), .0)]
    Silent(Stage, Duration),
    #[error("line {} from the host: {}", .0, Safe(.1))]
    Malformed(usize, String),
    #[error("nothing tells which seat is ours; give it with --seat")]
    NoSeat,
    #[error("validation failed: {}", Safe(.0))]
    Validation(String),
    /// Standard input or output failed.
    #[error(transparent)]
    #[cfg_attr(not(any(feature = "cli", feature = "python")), expect(dead_code))]
    Stdio(io::Error),
}

impl PlayError {
    /// Whether trying again later could go better.
    pub(super) fn may_pass(&self) -> bool {
        match self {
            Self::Refused(refusal) => !matches!(refusal.status.as_u16(), 300..=405),
            Self::Address(_) | Self::Token(_) | Self::Setup(_) | Self::Certificate(..) => false,
            Self::Proxy(_) | Self::NoSeat | Self::Validation(_) | Self::Stdio(_) => false,
            _ => true,
        }
    }
}

/// A host's answer to a WebSocket handshake that it turns down.
#[derive(Debug)]
pub(crate) struct Refusal {
    pub(super) status: StatusCode,
    pub(super) body: String,
    pub(super) retry_after: Option<Duration>,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "HTTP {}", self.status)?;
        if !self.body.is_empty() {
            write!(f, ": {}", Safe(&self.body))?;
        }
        if let Some(pause) = self.retry_after {
            write!(f, "; it asks for a pause of {}", humantime::format_duration(pause))?;
        }
        let is_about_token = matches!(self.status.as_u16(), 401 | 403);
        f.write_str(if is_about_token { "; is the token right?" } else { "" })
    }
}

/// The hand that was last dealt, if any.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Stage(pub(super) Option<Round>);

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(round) => write!(f, "in {round}"),
            None => f.write_str("before the game began"),
        }
    }
}
