//! Who can play in a match.

use std::fmt;
use std::sync::Arc;

use super::Dropout;
use super::program::Program;
#[cfg(feature = "cli")]
use super::program::{Pins, sha256};
#[cfg(feature = "cli")]
use crate::game::Prizes;
use crate::game::{Board, Event};
use crate::policy::{PlayerSpec, Policy};
use crate::server::Answer;
use crate::tiles::Seat;

/// One side of an [`Arena`](super::Arena): a [`PlayerSpec`], or a function that makes a
/// [`Policy`]. Each seat gets a new player for each game.
#[derive(Clone)]
pub struct Entrant {
    pub(super) name: String,
    pub(super) source: Source,
    /// Of a built-in player.
    pub(super) spec: Option<PlayerSpec>,
}

/// Makes the player for a seat.
type Seating = dyn Fn(Seat) -> Result<Box<dyn Listener>, Dropout> + Send + Sync;

#[derive(Clone)]
pub(super) enum Source {
    Policy(Arc<dyn Fn() -> Box<dyn Policy> + Send + Sync>),
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    Program(Program),
    #[cfg_attr(not(feature = "python"), expect(dead_code))]
    Listener(Arc<Seating>),
}

/// A player that is told every event, as an mjai bot is.
pub(crate) trait Listener {
    /// Passes on `event`, which `board` has followed. The answer has a legal action exactly when the
    /// event gave the seat a decision.
    fn tell(&mut self, event: &Event, board: &Board) -> Result<Answer, Dropout>;

    /// Called after a whole game.
    fn finish(self: Box<Self>) {}
}

impl Entrant {
    /// Reads a player as it is written on the command line.
    #[cfg(feature = "cli")]
    pub(crate) fn parse(text: &str) -> anyhow::Result<Self> {
        Ok(match text.strip_prefix("cmd:") {
            Some(command) => {
                let source = Source::Program(command.parse()?);
                Self { name: text.into(), source, spec: None }
            }
            None if text
                .split(':')
                .next()
                .is_some_and(|name| name.trim().contains([' ', '/', '\\', '.'])) =>
            {
                anyhow::bail!(
                    "to play another program, write {}",
                    shlex::try_quote(&format!("cmd:{text}"))?
                )
            }
            None => text.parse::<PlayerSpec>()?.into(),
        })
    }

    #[cfg(feature = "python")]
    pub(crate) fn listener(
        name: String,
        make: impl Fn(Seat) -> Result<Box<dyn Listener>, Dropout> + Send + Sync + 'static,
    ) -> Self {
        Self { name, source: Source::Listener(Arc::new(make)), spec: None }
    }

    /// A built-in player plays for `prizes`, unless it has its own.
    #[cfg(feature = "cli")]
    pub(crate) fn with_prizes(self, prizes: Prizes) -> Self {
        match self.spec.clone().filter(|spec| spec.prizes().is_none()) {
            Some(spec) => Self { name: self.name, ..spec.with_prizes(prizes).into() },
            None => self,
        }
    }

    /// The SHA-256 of the weights file, in hex. A pipe, which cannot be read again, has none.
    #[cfg(feature = "cli")]
    pub(crate) fn weights_hash(&self) -> Option<String> {
        sha256(self.spec.as_ref()?.weights_file().filter(|path| path.is_file())?).ok()
    }

    /// The files of another program, as they are now.
    #[cfg(feature = "cli")]
    pub(crate) fn pins(&self) -> Pins {
        match &self.source {
            Source::Program(program) => program.pins(),
            Source::Policy(_) | Source::Listener(_) => Pins::default(),
        }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn is_program(&self) -> bool {
        matches!(self.source, Source::Program(_))
    }

    #[cfg(feature = "cli")]
    pub(crate) fn program_mut(&mut self) -> Option<&mut Program> {
        match &mut self.source {
            Source::Program(program) => Some(program),
            Source::Policy(_) | Source::Listener(_) => None,
        }
    }
}

impl From<PlayerSpec> for Entrant {
    fn from(spec: PlayerSpec) -> Self {
        let (name, kept) = (spec.to_string(), Some(spec.clone()));
        Self { name, source: Source::Policy(Arc::new(move || spec.build())), spec: kept }
    }
}

impl<P: Policy + 'static, F: Fn() -> P + Send + Sync + 'static> From<F> for Entrant {
    fn from(build: F) -> Self {
        let source = Source::Policy(Arc::new(move || Box::new(build())));
        Self { name: std::any::type_name::<P>().into(), source, spec: None }
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Entrant").field(&self.name).finish()
    }
}
