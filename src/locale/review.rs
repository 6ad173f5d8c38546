//! A review, its grades and its costs.

#[cfg(any(feature = "app", feature = "python"))]
use serde::Serialize;

use super::Language;
#[cfg(any(feature = "app", feature = "python"))]
use super::Worded;
#[cfg(feature = "page")]
use super::{key, say, whole};
#[cfg(any(feature = "app", feature = "python"))]
use crate::analysis::Summary;
#[cfg(feature = "page")]
use crate::analysis::{Cost, Grade};
#[cfg(any(feature = "page", feature = "python"))]
use crate::analysis::{Review, Verdict};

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

        Keys { decisions, summary: &review.summary, warnings: self.review_warnings(review) }
    }

    /// What is odd or wrong in its log.
    #[cfg(any(feature = "page", feature = "python"))]
    pub(crate) fn review_warnings(self, review: &Review) -> Vec<String> {
        let warnings = review.fault.map(Into::into).into_iter().chain(review.warnings.clone());
        warnings.map(|warning| self.tell(&warning)).collect()
    }

    /// A figure in placement points or else in points, with its margin.
    #[cfg(feature = "page")]
    fn amount(self, figure: f64, margin: Option<f64>, is_placement: bool) -> String {
        let number =
            |it: f64| if is_placement { format!("{it:.2}") } else { whole(it as f32).to_string() };
        let margin = margin.filter(|&it| it > 0.0).map(|it| format!(" ±{}", number(it)));
        let figure = number(figure) + &margin.unwrap_or_default();
        let message = if is_placement { "margin-placement" } else { "margin-points" };
        say!(self, message, placement = &figure, points = &figure)
    }

    /// In the measure that moves are ranked by.
    #[cfg(feature = "page")]
    pub(crate) fn cost(self, cost: Cost) -> String {
        self.amount(cost.amount().into(), cost.margin.map(Into::into), cost.placement.is_some())
    }

    /// The grade, with the cost if there is one.
    #[cfg(feature = "page")]
    pub(crate) fn label(self, verdict: &Verdict) -> String {
        let grade = say!(self, key("grade", verdict.grade));
        let Some(cost) = verdict.cost else { return grade };
        let message =
            if verdict.grade == Grade::Judgement { "grade-with-doubt" } else { "grade-with-cost" };
        say!(self, message, grade = grade, cost = self.cost(cost))
    }

    /// The same, and what a slip or worse in placement points does to the points of its hand.
    #[cfg(feature = "cli")]
    pub(crate) fn long_label(self, verdict: &Verdict) -> String {
        let points = verdict.charge().and_then(|cost| cost.placement.and(cost.points));
        let (message, points) = match points.map_or(0, whole) {
            points @ 10.. => ("label-loses-points", points),
            points @ ..=-10 => ("label-gains-points", -points),
            _ => return self.label(verdict),
        };
        say!(self, message, label = self.label(verdict), points = points)
    }

    /// What the play-outs made of a verdict, if it has had any.
    #[cfg(feature = "page")]
    pub(crate) fn second_opinion(self, verdict: &Verdict) -> Option<String> {
        let (opinion, best, played) =
            (verdict.second_opinion()?, verdict.best(), verdict.played()?);
        Some(say!(
            self,
            key("opinion", opinion.verdict),
            count = opinion.play_outs,
            played = self.subject(played, best),
            side = if opinion.cost < 0.0 { "ahead" } else { "behind" },
            gap = self.amount(opinion.cost.abs(), Some(opinion.margin), best.placement.is_some()),
        ))
    }
}
