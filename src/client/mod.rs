//! Playing on a host: over TCP, a WebSocket or standard input and output.
//!
//! A `Link` carries lines, a `Session` answers them, its `Tracker` follows the game, and the
//! `Thinker` runs the policy on a thread of its own.

mod address;
mod error;
mod fallback;
#[cfg(feature = "logs")]
mod http;
mod length;
mod link;
mod meta;
mod proxy;
#[cfg(feature = "python")]
mod responder;
mod run;
mod secrets;
mod session;
mod thinker;
mod tls;
mod tracker;
mod transcript;
mod websocket;

use std::path::PathBuf;
use std::time::Duration;

use crate::game::{Length, Rules};
use crate::mjai::Dialect;
#[cfg(any(feature = "cli", feature = "python"))]
use crate::policy::PlayerSpec;
use crate::policy::Policy;
use crate::records::transcript::LengthSource;
use crate::tiles::{BySeat, Players, Points, Seat};
pub(crate) use address::Address;
pub use error::ClientError;
pub(crate) use error::PlayError;
#[cfg(feature = "logs")]
pub(crate) use http::agent_for;
pub(crate) use meta::Meta;
#[cfg(feature = "python")]
pub(crate) use responder::Responder;
pub(crate) use run::Retries;
pub(crate) use session::Replies;
use thinker::Thinker;
pub(crate) use websocket::Token;

const USER_AGENT: &str = concat!("oshihiki/", env!("CARGO_PKG_VERSION"));

/// Plays a [`Policy`] on mjai hosts.
///
/// If the policy panics, runs out of time or picks a move that is not allowed, the client plays a
/// safe move for it and goes on.
///
/// ```no_run
/// use oshihiki::{Board, Client, Decision, Policy};
///
/// struct Eager;
///
/// impl Policy for Eager {
///     fn decide(&mut self, board: &Board) -> Decision {
///         board.legal_actions().next().unwrap().into()
///     }
/// }
///
/// let result = Client::new(Eager).name("eager").play("mjsonp://localhost:11600/default")?;
/// println!("place {} with {}", result.place(), result.scores[result.seat]);
/// # Ok::<(), oshihiki::ClientError>(())
/// ```
#[derive(Debug)]
pub struct Client {
    thinker: Thinker,
    settings: Settings,
    /// The last host whose play showed how long its games are, and that length.
    shown_length: Option<(String, Length)>,
    /// What the user was last told is assumed of a game's length.
    assumption: Option<String>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Settings {
    pub(crate) name: Option<String>,
    pub(crate) token: Option<Token>,
    /// What is assumed where the host does not tell.
    pub(crate) rules: Rules,
    /// Whether their length is the user's own word, and not only a default.
    pub(crate) is_length_given: bool,
    /// Our seat, for a host that does not tell it.
    pub(crate) seat: Option<Seat>,
    pub(crate) time_limit: Option<Duration>,
    /// For the transcript of a game that we host ourselves.
    pub(crate) seed: Option<String>,
    pub(crate) log_dir: Option<PathBuf>,
    /// What to add to each answer, for a host on this machine.
    pub(crate) meta: Option<Meta>,
    /// What is assumed of the host's ways until it shows them.
    pub(crate) dialect: Dialect,
}

/// How a game ended.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameResult {
    /// The seat that we played.
    pub seat: Seat,
    /// How many played.
    pub players: Players,
    /// The final scores.
    pub scores: BySeat<Points>,
    /// How many of our moves were not the policy's own choice.
    pub fallbacks: u32,
    /// The game's transcript, if one was written.
    pub transcript: Option<PathBuf>,
    /// Whether this was a validation game, which is then passed.
    pub(crate) validated: bool,
    pub(crate) length: Length,
    pub(crate) length_from: LengthSource,
}

impl GameResult {
    /// Our place, from 1.
    pub fn place(&self) -> usize {
        self.players.places(self.scores)[self.seat] + 1
    }
}

impl Client {
    #[cfg(feature = "cli")]
    pub(crate) fn set_seed(&mut self, seed: Option<String>) {
        self.settings.seed = seed;
    }

    /// A client that plays as `policy` does.
    pub fn new(policy: impl Policy + 'static) -> Self {
        Self::with(Thinker::of_policy(Box::new(policy)), Settings::default())
    }

    #[cfg(any(feature = "cli", feature = "python"))]
    pub(crate) fn built_in(player: PlayerSpec, settings: Settings) -> Self {
        Self::with(Thinker::of_spec(player), settings)
    }

    fn with(thinker: Thinker, settings: Settings) -> Self {
        Self { thinker, settings, shown_length: None, assumption: None }
    }

    /// Sets the name to join under. The default is `oshihiki`.
    #[must_use]
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.settings.name = Some(name.into());
        self
    }

    /// Sets the bearer token for WebSocket hosts.
    ///
    /// The `tungstenite` crate logs its request, token and all, at the `log` crate's trace level.
    /// If your program has a logger, keep that target at debug or above.
    #[must_use]
    pub fn token(mut self, token: &str) -> Self {
        self.settings.token = Token::new(token);
        self
    }

    /// Sets the rules to assume where the host does not tell them. The default is Tenhou's, at the
    /// length that the host's address or its last game shows, or else east-south. A host
    /// that deals to another number of players gets the same house's rules for that game.
    #[must_use]
    pub fn rules(mut self, rules: Rules) -> Self {
        (self.settings.rules, self.settings.is_length_given) = (rules, true);
        self
    }

    /// Sets the time within which each move is made. The default is 10 seconds, and a host's own
    /// shorter limit holds too.
    #[must_use]
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.settings.time_limit = Some(limit);
        self
    }

    /// Writes a transcript of each game in this folder. By default none is written.
    #[must_use]
    pub fn log_dir(mut self, folder: impl Into<PathBuf>) -> Self {
        self.settings.log_dir = Some(folder.into());
        self
    }

    /// Plays one game at a `mjsonp://host:port/room`, `ws://` or `wss://` address, and blocks
    /// until it is over. Call it again for another.
    ///
    /// # Errors
    /// If the host cannot be reached, reports an error, drops the link or does not speak mjai.
    pub fn play(&mut self, url: &str) -> Result<GameResult, ClientError> {
        let address: Address = url.parse()?;
        let play = || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            let runtime = runtime.map_err(PlayError::Setup)?;
            runtime.block_on(self.play_at(&address, Retries::None, &mut |_, _| {}))
        };
        // On a thread of its own, since the caller may be inside a runtime already.
        let result = std::thread::scope(|scope| scope.spawn(play).join());
        Ok(result.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?)
    }
}
