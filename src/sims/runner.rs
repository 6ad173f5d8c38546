//! Running seeded trials on all cores.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::stats::{Generator, generator};

/// What trials add up to. It holds whole numbers only, so that the order of merging cannot matter.
pub(crate) trait Tally: Clone + Send + Sync {
    fn merge(&mut self, other: &Self);
}

/// How much to simulate.
#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub(crate) trials: u64,
    pub(crate) seed: u64,
    /// Told of each batch of finished work, from any thread.
    pub(crate) progress: &'a (dyn Fn(u64) + Sync),
}

impl Run<'_> {
    /// Adds up the trials. Each has its own generator, so the number of threads changes nothing.
    pub(super) fn tally<T: Tally>(
        &self,
        empty: T,
        trial: impl Fn(&mut T, &mut Generator) + Sync,
    ) -> T {
        let batch = (self.trials / 1000).clamp(1, 1000);
        let next = AtomicU64::new(0);
        // One tally a thread, not one a batch: a tally can be megabytes.
        let parts = rayon::broadcast(|_| {
            let mut part = empty.clone();
            loop {
                let start = next.fetch_add(batch, Ordering::Relaxed);
                if start >= self.trials {
                    return part;
                }
                let end = self.trials.min(start + batch);
                (start..end).for_each(|index| trial(&mut part, &mut generator(self.seed, index)));
                (self.progress)(end - start);
            }
        });
        let mut total = empty;
        parts.iter().for_each(|part| total.merge(part));
        total
    }
}
