//! A choice, with the numbers behind it.

use super::Candidate;
use crate::game::Action;

/// Every action that a policy weighed, best first.
#[derive(Debug, Clone, PartialEq)]
pub struct Decision {
    candidates: Vec<Candidate>,
}

impl Decision {
    /// A decision among `candidates`, which are given best first; `None` if there are none.
    pub fn new(mut candidates: Vec<Candidate>) -> Option<Self> {
        for candidate in &mut candidates {
            candidate.discard = candidate.action.discarded().or(candidate.then_discard);
        }
        (!candidates.is_empty()).then_some(Self { candidates })
    }

    /// The action to play.
    pub fn action(&self) -> Action {
        self.candidates[0].action
    }

    /// The candidates, best first. There is at least one.
    pub fn candidates(&self) -> &[Candidate] {
        &self.candidates
    }

    /// Puts `ranked` first, then any other of the `legal` actions.
    pub(super) fn completing(mut ranked: Vec<Candidate>, legal: &[Action]) -> Self {
        for &action in legal {
            if ranked.iter().all(|candidate| candidate.action != action) {
                ranked.push(Candidate::new(action));
            }
        }
        Self::new(ranked).unwrap_or_else(|| Action::Pass.into())
    }
}

/// A decision that weighed nothing else.
impl From<Action> for Decision {
    fn from(action: Action) -> Self {
        Self { candidates: vec![Candidate::new(action)] }
    }
}
