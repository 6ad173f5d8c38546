//! What the placements so far allow us to say.

use std::fmt;

use super::Split;
use crate::stats::{Ratio, Z_95};

/// With fewer sets that did not end level, their scatter is too poorly known for a verdict.
const FEWEST_UNEVEN_SETS: u64 = 10;

/// Standard errors by which a true lead must clear the interval to show four times in five.
const Z_POWER_80: f64 = 0.841_621;

/// The answer to "is the challenger stronger than the field?".
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Verdict {
    Stronger,
    Weaker,
    /// A sequential test found no lead as large as its margin, either way.
    Equal {
        margin: f64,
    },
    /// About `more_games` would find a true lead of `lead` places.
    Open {
        more_games: u64,
        lead: f64,
    },
}

impl Verdict {
    #[cfg(any(feature = "cli", feature = "python"))]
    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Stronger => "stronger",
            Self::Weaker => "weaker",
            Self::Equal { .. } => "equal",
            Self::Open { .. } => "open",
        }
    }

    pub(crate) fn more_games(self) -> Option<u64> {
        match self {
            Self::Open { more_games, .. } => Some(more_games),
            _ => None,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Stronger => f.write_str("The challenger is stronger than the field."),
            Self::Weaker => f.write_str("The challenger is weaker than the field."),
            Self::Equal { margin } => {
                write!(f, "The two are equally strong, to within {margin} of a place.")
            }
            Self::Open { more_games, lead } => write!(
                f,
                "No verdict yet. About {more_games} more games would settle a difference of \
                 {lead:.3} of a place."
            ),
        }
    }
}

/// How a match is judged.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Test {
    /// Once, after a number of games chosen beforehand: does the 95% interval leave out even?
    #[default]
    Fixed,
    /// After every set: is the challenger `margin` of a place ahead, as far behind, or level?
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    Sequential { margin: f64 },
}

/// The challenger's placements, a batch to a set.
pub(super) struct Evidence<'a> {
    pub(super) placement: &'a Ratio,
    pub(super) uneven_sets: u64,
    pub(super) split: Split,
}

impl Evidence<'_> {
    pub(super) fn verdict(&self, test: Test) -> Verdict {
        match test {
            Test::Fixed => self.fixed(),
            Test::Sequential { margin } => self.sequential(margin),
        }
    }

    fn fixed(&self) -> Verdict {
        let lead = self.lead().abs();
        let is_clear = self.placement.margin().is_some_and(|margin| lead > margin);
        if is_clear && self.uneven_sets >= FEWEST_UNEVEN_SETS {
            return self.leader();
        }
        // The lead seen may be next to nothing, which no number of games would confirm.
        let error = (self.variance() / self.sets()).sqrt();
        let lead = lead.max(error / 2.0);
        let for_power = self.variance() * ((Z_95 + Z_POWER_80) / lead).powi(2);
        let for_scatter = self.sets() * FEWEST_UNEVEN_SETS as f64 / self.uneven_sets.max(1) as f64;
        self.open(for_power.max(for_scatter), lead)
    }

    /// Two of Wald's tests side by side, one for each direction (Armitage, 1950). The likelihood
    /// ratio of a false hypothesis ever reaches 1/p with a chance of at most p. So equal players
    /// get a winner at most 2 x 2.5% of the time, and a lead of the margin is missed at most 5%.
    fn sequential(&self, margin: f64) -> Verdict {
        let (for_lead, for_level) = (-f64::ln(0.025), -f64::ln(0.05));
        let drift = margin * (self.lead().abs() - margin / 2.0) / self.variance();
        let log_ratio = self.sets() * drift;
        if log_ratio >= for_lead {
            return self.leader();
        }
        if log_ratio <= -for_level {
            return Verdict::Equal { margin };
        }
        // The ratio either drifts to a bound or, with no drift to speak of, wanders to one.
        let (up, down) = (for_lead - log_ratio, for_level + log_ratio);
        let drifting = if drift > 0.0 { up } else { down } / drift.abs();
        let wandering = up * down * self.variance() / (margin * margin);
        self.open(self.sets() + drifting.min(wandering), margin)
    }

    fn sets(&self) -> f64 {
        self.placement.batches().max(1) as f64
    }

    /// By how many places the challenger is ahead.
    fn lead(&self) -> f64 {
        if self.placement.batches() == 0 {
            0.0
        } else {
            self.split.players().even_place() - self.placement.value()
        }
    }

    /// The variance of a set, as if a clean sweep each way had been seen too. Players that seldom
    /// differ tie most sets, and a run of ties must not pass for certainty.
    fn variance(&self) -> f64 {
        (self.placement.scatter() + 2.0 * self.split.widest_lead().powi(2)) / self.sets()
    }

    fn leader(&self) -> Verdict {
        if self.lead() > 0.0 { Verdict::Stronger } else { Verdict::Weaker }
    }

    fn open(&self, sets_in_all: f64, lead: f64) -> Verdict {
        let games = (sets_in_all - self.sets()).max(1.0) * self.split.games_in_set() as f64;
        // Two figures are all that such a forecast is good for.
        let unit = 10f64.powf((games.log10().floor() - 1.0).max(0.0));
        Verdict::Open { more_games: ((games / unit).ceil() * unit) as u64, lead }
    }
}
