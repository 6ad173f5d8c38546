//! A verdict on every moment of a game, and what they add up to.

use rayon::prelude::*;

use super::{Grade, Moment, PlayedHand, Timeline, Verdict};
use crate::policy::{Cost, PlayerSpec};

/// How many mistakes a review singles out.
const WORST: usize = 5;

/// One seat's game, judged by one policy.
#[derive(Debug)]
pub(crate) struct Review<'a> {
    pub(crate) timeline: &'a Timeline,
    pub(crate) policy: &'a PlayerSpec,
    /// In the order of the timeline's moments.
    pub(crate) decisions: Vec<Reviewed<'a>>,
}

#[derive(Debug)]
pub(crate) struct Reviewed<'a> {
    pub(crate) moment: &'a Moment,
    pub(crate) verdict: Verdict,
}

/// The totals of a review.
#[derive(Debug, PartialEq, serde::Serialize)]
pub(crate) struct Summary {
    /// The decisions with more than one move and a known choice.
    pub(crate) decisions: usize,
    pub(crate) agreed: usize,
    pub(crate) agreement: Option<f64>,
    pub(crate) slips: usize,
    pub(crate) mistakes: usize,
    pub(crate) blunders: usize,
    /// The differences that have no cost, and so are left out of it.
    pub(crate) unpriced: usize,
    pub(crate) cost: Option<Cost>,
}

impl<'a> Review<'a> {
    pub(crate) fn of(timeline: &'a Timeline, policy: &'a PlayerSpec) -> Self {
        let moments: Vec<_> = timeline.moments().collect();
        let decisions = moments.into_par_iter().map_init(
            || policy.build(),
            |player, moment| Reviewed { moment, verdict: Verdict::of(moment, player) },
        );
        Self { timeline, policy, decisions: decisions.collect() }
    }

    /// Each hand with its decisions.
    pub(crate) fn hands(&self) -> impl Iterator<Item = (&'a PlayedHand, &[Reviewed<'a>])> {
        self.timeline.hands.iter().scan(0, |start, hand| {
            *start += hand.moments.len();
            Some((hand, &self.decisions[*start - hand.moments.len()..*start]))
        })
    }

    /// The costliest mistakes, worst first.
    pub(crate) fn worst(&self) -> Vec<&Reviewed<'a>> {
        let severity = |it: &Reviewed| it.verdict.severity().unwrap_or(0.0);
        let mut mistakes: Vec<_> =
            self.decisions.iter().filter(|it| it.verdict.grade().is_mistake()).collect();
        mistakes.sort_by(|a, b| severity(b).total_cmp(&severity(a)));
        mistakes.truncate(WORST);
        mistakes
    }

    pub(crate) fn summary(&self) -> Summary {
        let verdicts = || self.decisions.iter().map(|it| &it.verdict);
        let count = |grade| verdicts().filter(|it| it.grade() == grade).count();
        let total = |figure: fn(Cost) -> Option<f32>| {
            verdicts().filter_map(|it| figure(it.cost()?)).reduce(|a, b| a + b)
        };
        let (placement, points) = (total(|it| it.placement), total(|it| it.points));
        let decisions = verdicts().filter(|it| it.grade().is_judged()).count();
        let agreed = count(Grade::Agreed);
        Summary {
            decisions,
            agreed,
            agreement: (decisions > 0).then(|| agreed as f64 / decisions as f64),
            slips: count(Grade::Slip),
            mistakes: count(Grade::Mistake),
            blunders: count(Grade::Blunder),
            unpriced: count(Grade::Differs),
            cost: placement.or(points).map(|_| Cost { placement, points }),
        }
    }
}
