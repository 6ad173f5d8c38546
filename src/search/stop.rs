//! Giving up work that nobody is waiting for.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A request, from any thread, to give up some work.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    is_requested: Arc<AtomicBool>,
    /// Lets a test stop work at the same point every time.
    #[cfg(test)]
    checks_left: Option<Arc<std::sync::atomic::AtomicIsize>>,
}

impl Stop {
    /// Asks whatever work holds a clone of this to end soon.
    pub fn request(&self) {
        self.is_requested.store(true, Ordering::Relaxed);
    }

    #[inline]
    pub(crate) fn is_requested(&self) -> bool {
        #[cfg(test)]
        if self.checks_left.as_ref().is_some_and(|left| left.fetch_sub(1, Ordering::Relaxed) <= 0) {
            self.request();
        }
        self.is_requested.load(Ordering::Relaxed)
    }

    /// One that is requested once it has been checked this often.
    #[cfg(test)]
    pub(crate) fn after(checks: isize) -> Self {
        Self { checks_left: Some(Arc::new(checks.into())), ..Self::default() }
    }
}

impl PartialEq for Stop {
    fn eq(&self, other: &Self) -> bool {
        self.is_requested() == other.is_requested()
    }
}
