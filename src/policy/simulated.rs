//! What play-outs say of a candidate.

use serde::Serialize;

/// How one candidate fared when the hand was played out. Each interval is one of 95%.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Simulated {
    /// How many times it was played out.
    pub play_outs: u64,
    /// The share that we won.
    pub win: f64,
    /// Its interval.
    pub win_ci95: [f64; 2],
    /// The share in which we dealt in, at once or later.
    pub deal_in: f64,
    /// Its interval.
    pub deal_in_ci95: [f64; 2],
    /// The mean change in our score.
    pub points: f64,
    /// Its interval, which takes two play-outs.
    pub ci95: Option<[f64; 2]>,
    /// The mean placement points afterwards, if scores were given.
    pub placement: Option<f64>,
    /// How far it fell behind the first candidate, deal for deal, in what is played for.
    pub gap: Option<Gap>,
}

/// A difference between two candidates: in placement points if scores were given, else in points
/// or the chance of winning.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Gap {
    /// Its mean. It is negative if the later candidate did better.
    pub mean: f64,
    /// Half of its 95% interval.
    pub margin: f64,
    /// Whether that interval leaves out zero.
    pub is_real: bool,
}
