//! What one candidate gives up against a better one.

use std::fmt;

use super::Candidate;

/// What a move gives up against the best one. At least one of the two figures is known.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize)]
pub(crate) struct Cost {
    /// In placement points, where the policy ranks by them.
    pub(crate) placement: Option<f32>,
    /// In expected points. It can be negative when the ranking is by placement.
    pub(crate) points: Option<f32>,
}

impl Cost {
    /// `None` if the two candidates share no figure that they were ranked by, or if a rule of the
    /// policy put `best` first against its figures.
    pub(crate) fn of(other: &Candidate, best: &Candidate) -> Option<Self> {
        let gap = |figure: fn(&Candidate) -> Option<f32>| Some(figure(best)? - figure(other)?);
        let placement = gap(|it| it.placement);
        // A policy that folds without a search ranks by risk alone.
        let points = gap(|it| it.points)
            .or_else(|| gap(|it| it.risk().filter(|_| it.folding).map(|risk| -risk)));
        // Within rounding, a gain is a tie.
        let follows = placement.map(|gap| gap > -0.005).or(points.map(|gap| gap > -0.5))?;
        follows.then_some(Self { placement: placement.map(f32::abs), points })
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Through an integer, so that a small gain does not show as `-0`.
        let points = self.points.map(|points| points.round() as i32);
        f.pad(&match (self.placement, points) {
            (Some(placement), Some(points)) => format!("{placement:.2} pt ({points} points)"),
            (Some(placement), None) => format!("{placement:.2} pt"),
            (None, points) => format!("{} points", points.unwrap_or(0)),
        })
    }
}

impl Candidate {
    /// The chance that the tile let go deals in to anyone.
    pub(crate) fn total_danger(&self) -> Option<f32> {
        self.danger.map(|danger| danger.0.iter().sum())
    }

    /// The points that the tile let go is expected to lose.
    pub(super) fn risk(&self) -> Option<f32> {
        Some(self.total_danger()? * self.loss.unwrap_or(0.0))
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
        let best = Candidate { placement: Some(12.0), points: Some(100.0), ..bare() };
        let other = Candidate { placement: Some(10.5), points: Some(400.0), ..bare() };
        assert_eq!(Cost::of(&other, &best).unwrap().to_string(), "1.50 pt (-300 points)");
        assert_eq!(Cost::of(&bare(), &best), None);
        assert_eq!(Cost::of(&best, &other), None);
    }

    #[test]
    fn only_a_fold_is_priced_by_risk_alone() {
        let tile = |danger, folding| Candidate {
            danger: Some(BySeat([0.0, danger, 0.0, danger])),
            loss: Some(4000.0),
            folding,
            ..bare()
        };
        let cost = Cost::of(&tile(0.0625, true), &tile(0.0, true));
        assert_eq!(cost, Some(Cost { placement: None, points: Some(500.0) }));
        assert_eq!(Cost::of(&tile(0.0625, false), &tile(0.0, false)), None);
    }
}
