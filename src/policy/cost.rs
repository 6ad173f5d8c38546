//! What one candidate gives up against a better one.

use std::ops::Add;

use super::Candidate;

/// Within rounding, a gain is a tie: in placement points, and in points.
const TIED_PLACEMENT: f32 = 0.005;
const TIED_POINTS: f32 = 0.5;

/// What a move gives up against the best one. At least one of the two figures is known.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Cost {
    /// In placement points, where the policy ranks by them.
    pub placement: Option<f32>,
    /// In expected points. It can be negative when the ranking is by placement.
    pub points: Option<f32>,
    /// How far it may be off either way, in placement points where those are given, else in points.
    pub margin: Option<f32>,
}

impl Cost {
    /// `None` if the two candidates share no figure that they were ranked by, or if a rule of the
    /// policy put `best` first against its figures.
    pub(crate) fn of(other: &Candidate, best: &Candidate) -> Option<Self> {
        let gap = |figure: fn(&Candidate) -> Option<f32>| Some(figure(best)? - figure(other)?);
        let placement = gap(|it| it.placement);
        // A policy that folds without a search ranks by risk alone.
        let folding_value = |it: &Candidate| {
            let risk = it.total_danger()? * it.loss.unwrap_or(0.0);
            it.is_given_up().then_some(-risk)
        };
        let points = gap(|it| it.points).or_else(|| gap(folding_value));
        let by_points = points.map(|gap| gap > -TIED_POINTS);
        let follows = placement.map(|gap| gap > -TIED_PLACEMENT).or(by_points)?;
        follows.then_some(Self { placement: placement.map(f32::abs), points, margin: other.margin })
    }

    /// The figure that moves are ranked by.
    pub(crate) fn amount(self) -> f32 {
        self.placement.or(self.points).unwrap_or(0.0)
    }

    /// Without its margin, for where there is no room for that.
    #[cfg(feature = "page")]
    pub(crate) fn bare(self) -> Self {
        Self { margin: None, ..self }
    }

    /// Whether it is more than its margin.
    pub(crate) fn is_sure(self) -> bool {
        self.margin.is_none_or(|margin| self.amount() > margin)
    }

    /// The cost of two moves, whose errors are taken to be independent.
    pub(crate) fn plus(self, other: Self) -> Self {
        let both = |figure: fn(Self) -> Option<f32>, sum: fn(f32, f32) -> f32| {
            [self, other].into_iter().filter_map(figure).reduce(sum)
        };
        Self {
            placement: both(|it| it.placement, f32::add),
            points: both(|it| it.points, f32::add),
            margin: both(|it| it.margin, f32::hypot),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Action;
    use crate::tiles::BySeat;

    fn bare() -> Candidate {
        Candidate::new(Action::Pass)
    }

    #[test]
    fn placement_leads_and_points_stand_beside_it() {
        let worth = |placement, points| {
            let mut view = bare();
            (view.placement, view.points) = (Some(placement), Some(points));
            view
        };
        let (best, other) =
            (worth(12.0, 100.0), Candidate { margin: Some(0.5), ..worth(10.5, 400.0) });
        assert_eq!(
            Cost::of(&other, &best),
            Some(Cost { placement: Some(1.5), points: Some(-300.0), margin: Some(0.5) })
        );
        assert_eq!(Cost::of(&bare(), &best), None);
        assert_eq!(Cost::of(&best, &other), None);
    }

    #[test]
    fn only_a_fold_is_priced_by_risk_alone() {
        let tile = |danger, folding| {
            let mut view = bare();
            view.danger = Some(BySeat([0.0, danger, 0.0, danger]));
            (view.loss, view.folding) = (Some(4000.0), folding);
            view
        };
        let cost = Cost::of(&tile(0.0625, true), &tile(0.0, true));
        assert_eq!(cost, Some(Cost { placement: None, points: Some(500.0), margin: None }));
        assert_eq!(Cost::of(&tile(0.0625, false), &tile(0.0, false)), None);
    }
}
