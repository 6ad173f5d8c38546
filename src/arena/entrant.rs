//! Who can play in a match.

use std::fmt;
use std::sync::Arc;

use crate::policy::{PlayerSpec, Policy};

/// One side of an [`Arena`](super::Arena): a [`PlayerSpec`], or a function that makes a
/// [`Policy`]. Each seat gets a new player for each game.
#[derive(Clone)]
pub struct Entrant {
    name: String,
    pub(super) build: Arc<dyn Fn() -> Box<dyn Policy> + Send + Sync>,
}

impl Entrant {
    pub(crate) fn name(&self) -> &str {
        &self.name
    }
}

impl From<PlayerSpec> for Entrant {
    fn from(spec: PlayerSpec) -> Self {
        Self { name: spec.to_string(), build: Arc::new(move || spec.build()) }
    }
}

impl<P: Policy + 'static, F: Fn() -> P + Send + Sync + 'static> From<F> for Entrant {
    fn from(build: F) -> Self {
        let name = std::any::type_name::<P>().to_owned();
        Self { name, build: Arc::new(move || Box::new(build())) }
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Entrant").field(&self.name).finish()
    }
}
