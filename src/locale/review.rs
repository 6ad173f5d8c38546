//! A review, its grades and its costs.

use serde::Serialize;

use super::{Language, Worded, key, say, whole};
use crate::analysis::{Cost, Review, Summary, Verdict};

impl Language {
    /// The lines of `oshihiki review --json` as one object.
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
    pub(crate) fn label(self, verdict: &Verdict) -> String {
        let grade = say!(self, key("grade", verdict.grade));
        verdict.cost.into_iter().fold(grade, |grade, cost| {
            say!(self, "grade-with-cost", grade = grade, cost = self.cost(cost))
        })
    }
}
