//! The built-in players, who think on threads of their own.

use std::num::NonZeroUsize;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use tokio::sync::Semaphore;

use crate::game::{Action, Board};
use crate::policy::{PlayerSpec, Policy, Tsumogiri};

/// A decision depends only on its board, so all tables share one player for each core. That bounds
/// the memory of their searches, however many tables there are.
pub(super) struct Bots {
    spec: PlayerSpec,
    cores: Semaphore,
    idle: Mutex<Vec<Box<dyn Policy>>>,
}

impl Bots {
    pub(super) fn new(spec: PlayerSpec) -> Self {
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Self { spec, cores: Semaphore::new(cores), idle: Mutex::default() }
    }

    /// A legal action for a board that has a decision.
    pub(super) async fn choose(&self, board: &Board) -> Action {
        let _core = self.cores.acquire().await;
        let mut policy = self.idle().pop().unwrap_or_else(|| self.spec.build());
        let copy = board.clone();
        match tokio::task::spawn_blocking(move || (policy.choose(&copy), policy)).await {
            Ok((action, policy)) if board.is_legal(action) => {
                self.idle().push(policy);
                action
            }
            _ => {
                tracing::warn!("{} found no legal move, so it passes or discards", self.spec);
                Tsumogiri.choose(board)
            }
        }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Box<dyn Policy>>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
