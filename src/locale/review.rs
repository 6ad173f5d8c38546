//! A review, its grades and its costs.

#[cfg(any(feature = "app", feature = "python"))]
use serde::Serialize;

use super::Language;
#[cfg(any(feature = "app", feature = "python"))]
use super::Worded;
#[cfg(feature = "page")]
use super::{key, say, whole};
#[cfg(feature = "page")]
use crate::analysis::Cost;
#[cfg(any(feature = "page", feature = "python"))]
use crate::analysis::Verdict;
#[cfg(any(feature = "app", feature = "python"))]
use crate::analysis::{Review, Summary};

impl Language {
    /// The lines of `oshihiki review --json` as one object.
    #[cfg(any(feature = "app", feature = "python"))]
    pub(crate) fn review_json(self, review: &Review) -> impl Serialize {
        #[derive(Serialize)]
        struct Keys<'a> {
            decisions: Vec<Worded<'a, Verdict>>,
            summary: &'a Summary,
            warnings: Vec<String>,
        }
        let decisions = review.verdicts.iter().map(|it| Worded::verdict(self, it)).collect();
        let warnings = review.fault.iter().map(ToString::to_string).chain(review.warnings.clone());
        Keys { decisions, summary: &review.summary, warnings: warnings.collect() }
    }

    #[cfg(feature = "page")]
    pub(crate) fn cost(self, cost: Cost) -> String {
        match (cost.placement.map(|it| format!("{it:.2}")), cost.points.map(whole)) {
            (Some(placement), Some(points)) => {
                say!(self, "cost-both", placement = placement, points = points)
            }
            (Some(placement), None) => say!(self, "margin-placement", placement = placement),
            (None, points) => say!(self, "margin-points", points = points.unwrap_or(0)),
        }
    }

    /// The grade, with the cost if there is one.
    #[cfg(feature = "page")]
    pub(crate) fn label(self, verdict: &Verdict) -> String {
        let grade = say!(self, key("grade", verdict.grade));
        verdict.cost.into_iter().fold(grade, |grade, cost| {
            say!(self, "grade-with-cost", grade = grade, cost = self.cost(cost))
        })
    }
}
