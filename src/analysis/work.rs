//! Sharing long jobs out among the cores.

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
