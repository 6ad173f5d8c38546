//! Who can play in a match.

use std::fmt;
use std::sync::Arc;

use super::program::Program;
use crate::policy::{PlayerSpec, Policy};

/// One side of an [`Arena`](super::Arena): a [`PlayerSpec`], or a function that makes a
/// [`Policy`]. Each seat gets a new player for each game.
#[derive(Clone)]
pub struct Entrant {
    pub(super) name: String,
    pub(super) source: Source,
}

#[derive(Clone)]
pub(super) enum Source {
    Policy(Arc<dyn Fn() -> Box<dyn Policy> + Send + Sync>),
    Program(Program),
}

impl Entrant {
    /// Reads a player as it is written on the command line.
    pub(crate) fn parse(text: &str) -> anyhow::Result<Self> {
        Ok(match text.strip_prefix("cmd:") {
            Some(command) => Self { name: text.into(), source: Source::Program(command.parse()?) },
            None => text.parse::<PlayerSpec>()?.into(),
        })
    }

    pub(crate) fn is_program(&self) -> bool {
        matches!(self.source, Source::Program(_))
    }

    pub(crate) fn program_mut(&mut self) -> Option<&mut Program> {
        match &mut self.source {
            Source::Program(program) => Some(program),
            Source::Policy(_) => None,
        }
    }
}

impl From<PlayerSpec> for Entrant {
    fn from(spec: PlayerSpec) -> Self {
        Self { name: spec.to_string(), source: Source::Policy(Arc::new(move || spec.build())) }
    }
}

impl<P: Policy + 'static, F: Fn() -> P + Send + Sync + 'static> From<F> for Entrant {
    fn from(build: F) -> Self {
        let source = Source::Policy(Arc::new(move || Box::new(build())));
        Self { name: std::any::type_name::<P>().into(), source }
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Entrant").field(&self.name).finish()
    }
}
