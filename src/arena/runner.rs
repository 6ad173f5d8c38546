//! Jobs on many threads, with their results in order.

use std::collections::BTreeMap;
use std::io;
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, mpsc};
use std::thread;

use super::Stop;

/// How many jobs a thread may finish ahead of a slow one. This bounds the memory of a run.
const LEAD_PER_THREAD: usize = 64;

/// Runs `work` on each job, and hands the results to `take` in the jobs' order.
///
/// It ends early when `take` breaks, or at the first job that `work` gives up. What was taken is
/// always an unbroken run from the first job, so stopping never favours quick jobs over slow ones.
/// `stop` is requested on the way out, and a job's panic is passed on.
pub(super) fn in_order<T: Send, B>(
    mut jobs: Range<u64>,
    threads: NonZeroUsize,
    stop: &Stop,
    work: impl Fn(u64) -> Option<T> + Sync,
    mut take: impl FnMut(T) -> ControlFlow<B>,
) -> io::Result<Option<B>> {
    let (offer, offered) = mpsc::channel();
    let (finish, finished) = mpsc::channel();
    let offered = Mutex::new(offered);
    let next_job = || offered.lock().ok()?.recv().ok();
    let attempt = |job| if stop.is_requested() { None } else { work(job) };
    thread::scope(|scope| {
        let (offer, _stop_workers) = (offer, StopOnDrop(stop));
        for _ in jobs.clone().take(threads.get()) {
            let (finish, next_job, attempt) = (finish.clone(), &next_job, &attempt);
            thread::Builder::new().spawn_scoped(scope, move || {
                while let Some(job) = next_job() {
                    let result = panic::catch_unwind(AssertUnwindSafe(|| attempt(job)));
                    let _ = finish.send((job, result));
                }
            })?;
        }
        drop(finish);

        let due = jobs.clone();
        let mut offer_more = |count| jobs.by_ref().take(count).try_for_each(|job| offer.send(job));
        let _ = offer_more(threads.get() * LEAD_PER_THREAD);
        let mut early = BTreeMap::new();
        for job in due {
            while !early.contains_key(&job) {
                let Ok((done, result)) = finished.recv() else { return Ok(None) };
                early.insert(done, result.unwrap_or_else(|cause| panic::resume_unwind(cause)));
            }
            let Some(result) = early.remove(&job).flatten() else { break };
            if let ControlFlow::Break(reason) = take(result) {
                return Ok(Some(reason));
            }
            let _ = offer_more(1);
        }
        Ok(None)
    })
}

struct StopOnDrop<'a>(&'a Stop);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.request();
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    const THREADS: NonZeroUsize = NonZeroUsize::new(4).unwrap();

    fn taken(stop: &Stop, work: impl Fn(u64) -> Option<u64> + Sync) -> Vec<u64> {
        let mut taken = Vec::new();
        let take = |job| {
            taken.push(job);
            ControlFlow::<()>::Continue(())
        };
        in_order(3..2000, THREADS, stop, work, take).unwrap();
        taken
    }

    #[test]
    fn results_come_in_order_however_long_they_take() {
        let slow_now_and_then = |job| {
            thread::sleep(Duration::from_millis(if job % 500 == 3 { 20 } else { 0 }));
            Some(job)
        };
        assert_eq!(taken(&Stop::default(), slow_now_and_then), (3..2000).collect::<Vec<_>>());
    }

    #[test]
    fn nothing_after_an_abandoned_job_is_taken() {
        assert_eq!(taken(&Stop::default(), |job| (job != 6).then_some(job)), [3, 4, 5]);
    }

    #[test]
    fn a_stop_at_any_moment_ends_the_run() {
        for moment in (3..600).step_by(7) {
            let stop = Stop::default();
            let taken = taken(&stop, |job| {
                (job == moment).then(|| stop.request());
                Some(job)
            });
            assert!(taken.len() < 1000 && taken.iter().copied().eq(3..3 + taken.len() as u64));
        }
    }

    #[test]
    #[should_panic = "a player's bug"]
    fn a_panic_reaches_the_caller() {
        taken(&Stop::default(), |job| if job == 9 { panic!("a player's bug") } else { Some(job) });
    }
}
