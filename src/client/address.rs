//! Where a host is.

use std::fmt;
use std::str::FromStr;

use percent_encoding::percent_decode_str;
use url::{ParseError, Position, Url};

use super::PlayError;
use crate::game::Length;

/// The port of gimite's server.
const MJSONP_PORT: u16 = 11600;

/// A host's URL. It displays without its query, which may hold a secret.
#[derive(Clone)]
pub(crate) struct Address(pub(super) Url);

/// The name or IP address, without brackets.
pub(super) fn host_of(url: &Url) -> &str {
    url.host_str().unwrap_or_default().trim_matches(['[', ']'])
}

pub(super) fn port_of(url: &Url) -> u16 {
    url.port_or_known_default().unwrap_or(MJSONP_PORT)
}

impl Address {
    pub(super) fn room(&self) -> String {
        match self.0.path().trim_matches('/') {
            "" => "default".into(),
            room => percent_decode_str(room).decode_utf8_lossy().into(),
        }
    }

    /// Whether this is RiichiLab's validation game, whose verdict follows the end.
    pub(super) fn is_validation(&self) -> bool {
        self.0.path().trim_end_matches('/').ends_with("/validate")
    }

    /// RiichiLab validates in an east game and ranks in an east-south one, and sends neither fact.
    pub(super) fn usual_length(&self) -> Option<Length> {
        match self.0.path().trim_end_matches('/') {
            "/ws/validate" if self.is_websocket() => Some(Length::East),
            "/ws/ranked" if self.is_websocket() => Some(Length::EastSouth),
            _ => None,
        }
    }

    pub(crate) fn is_websocket(&self) -> bool {
        self.0.scheme() != "mjsonp"
    }

    pub(super) fn is_secure(&self) -> bool {
        self.0.scheme() == "wss"
    }
}

impl FromStr for Address {
    type Err = PlayError;

    /// An error never repeats the text.
    fn from_str(text: &str) -> Result<Self, PlayError> {
        let bad = |why: &str| Err(PlayError::Address(format!("the address {why}")));
        match Url::parse(text.trim()) {
            Err(ParseError::RelativeUrlWithoutBase) => bad("has no scheme"),
            Err(ParseError::InvalidPort) => bad("has a port that is not 0 to 65535"),
            Err(error) => bad(&format!("is no URL ({error})")),
            // In `localhost:11600`, the host passes for a scheme.
            Ok(url) if url.cannot_be_a_base() => bad("has no scheme"),
            Ok(url) if !matches!(url.scheme(), "mjsonp" | "ws" | "wss") => {
                bad("has an unknown scheme")
            }
            Ok(url) if !url.has_host() => bad("has no host"),
            Ok(url) if url.authority().contains('@') => {
                bad("holds a user name, which no host takes")
            }
            Ok(url) => Ok(Self(url)),
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0[..Position::AfterPath])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_port_and_the_room_have_defaults() {
        for (text, host, port, room) in [
            ("mjsonp://localhost", "localhost", 11600, "default"),
            (" MJSONP://[::1]:99/a%20b/\n", "::1", 99, "a b"),
            ("mjsonp://h/東", "h", 11600, "東"),
            ("wss://[::1]/ws?key=1", "::1", 443, "ws"),
        ] {
            let address: Address = text.parse().unwrap();
            assert_eq!((host_of(&address.0), port_of(&address.0)), (host, port));
            assert_eq!(address.room(), room);
        }
    }

    #[test]
    fn a_bad_address_is_explained() {
        for (text, why) in [
            ("localhost:11600", "has no scheme"),
            ("127.0.0.1:11600/room", "has no scheme"),
            ("http://h", "has an unknown scheme"),
            ("mjsonp:///room", "has no host"),
            ("mjsonp://h:65536", "has a port that is not 0 to 65535"),
            ("wss://me@h", "holds a user name"),
        ] {
            let error = text.parse::<Address>().err().expect(text).to_string();
            assert!(error.contains(why), "{text}: {error}");
        }
    }

    #[test]
    fn secrets_are_never_shown() {
        assert_eq!("ws://h/p?key=secret".parse::<Address>().unwrap().to_string(), "ws://h/p");
        for text in ["h:1/secret", "http://secret", "ws://secret@h", "ws://h:65536/secret", "ws://"]
        {
            let error = text.parse::<Address>().err().expect(text).to_string();
            assert!(!error.contains("secret"), "{error}");
        }
    }
}
