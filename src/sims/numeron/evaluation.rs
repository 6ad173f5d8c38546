//! Measuring an agent against every secret.

use rand::Rng;
use rayon::prelude::*;

use super::{Agent, Game, Knowledge};
use crate::sims::Run;
use crate::stats::{Histogram, Interval, Mean, generator};

/// The calls that an agent needed, the winning one included.
#[derive(Clone, Debug)]
pub(crate) struct Evaluation {
    /// One sample for each secret in each sweep.
    pub(crate) calls: Histogram,
    /// The mean of each sweep.
    pub(crate) sweeps: Mean,
}

impl Evaluation {
    pub(crate) fn mean_calls(&self) -> f64 {
        self.calls.sum() as f64 / self.calls.samples() as f64
    }

    /// None after a single sweep, which is exact unless the agent is random.
    pub(crate) fn interval(&self) -> Option<Interval> {
        self.sweeps.interval()
    }

    /// The chance that the first caller wins when this agent plays itself.
    pub(crate) fn first_caller_wins(&self) -> f64 {
        let share = |calls| self.calls.rate(calls).value();
        let worst = self.calls.max();
        (1..=worst).map(|calls| share(calls) * (calls..=worst).map(share).sum::<f64>()).sum()
    }
}

/// Sweeps over all secrets once for each trial. Progress is counted in secrets.
pub(crate) fn evaluate(game: Game, agent: Agent, run: Run) -> Evaluation {
    let mut evaluation = Evaluation { calls: Histogram::default(), sweeps: Mean::default() };
    let start = Knowledge::new(game);
    for index in 0..run.trials {
        let calls = sweep(start.clone(), agent, 1, (run.seed, index), run);
        evaluation.sweeps.push(calls.mean().value());
        evaluation.calls.merge(&calls);
    }
    evaluation
}

/// Secrets that have had the same replies get the same call, so a sweep walks one tree. Each node
/// seeds its children, which keeps random agents repeatable on any number of threads.
fn sweep(
    mut known: Knowledge,
    agent: Agent,
    turn: usize,
    (seed, branch): (u64, u64),
    run: Run,
) -> Histogram {
    let mut rng = generator(seed, branch);
    let call = agent.call(&mut known, &mut rng);
    let mut calls = Histogram::default();
    if known.candidates.binary_search(&call).is_ok() {
        calls.record(turn);
        (run.progress)(1);
    }
    let seed = rng.next_u64();
    let misses = known.misses(call).into_par_iter().enumerate();
    let later =
        misses.map(|(branch, known)| sweep(known, agent, turn + 1, (seed, branch as u64), run));
    later.collect::<Vec<_>>().iter().for_each(|later| calls.merge(later));
    calls
}
