//! Long jobs: sharing them out among the cores, and stopping them.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A request, from any thread, to give up some work.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stop(Arc<AtomicBool>);

impl Stop {
    pub(crate) fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub(crate) fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

impl PartialEq for Stop {
    fn eq(&self, other: &Self) -> bool {
        self.is_requested() == other.is_requested()
    }
}

/// The results of `work` on each of `jobs`, in order. Each thread has tools of its own.
pub(super) fn in_parallel<Job: Send, Tools, T: Send>(
    jobs: Vec<Job>,
    tools: impl Fn() -> Tools + Send + Sync,
    work: impl Fn(&mut Tools, Job) -> T + Send + Sync,
) -> Vec<T> {
    #[cfg(feature = "parallel")]
    {
        use rayon::prelude::*;
        jobs.into_par_iter().map_init(tools, work).collect()
    }
    #[cfg(not(feature = "parallel"))]
    {
        let mut tools = tools();
        jobs.into_iter().map(|job| work(&mut tools, job)).collect()
    }
}
