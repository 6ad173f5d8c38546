//! What a report of leaks leads with.

use super::{Leak, Leaks};
use crate::analysis::{Direction, LeakKind};

/// The widest margin, as a share of the baseline, at which games are enough to call a player level.
const WIDEST_MARGIN: f64 = 0.5;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Headline {
    /// This kind is above the baseline, most of all in this direction.
    Exceeds(LeakKind, Direction),
    /// No one kind is, but the whole is.
    More,
    /// The whole is below it.
    Less,
    /// Nothing is above it, in enough games to tell.
    Level,
    TooFew,
    /// With no baseline: the direction that costs most.
    Largest(Direction),
}

impl Leak {
    fn excess(&self) -> f64 {
        self.cost - self.baseline.unwrap_or(0.0)
    }

    /// Half the width of its interval.
    pub(crate) fn margin(&self) -> Option<f64> {
        self.ci95.map(|[_, high]| high - self.cost)
    }

    fn exceeds(&self) -> bool {
        self.margin().is_some_and(|margin| self.excess() > margin)
    }
}

impl Leaks {
    /// The weightiest first.
    pub(crate) fn headlines(&self) -> Vec<Headline> {
        let furthest = |directions: &mut dyn Iterator<Item = (&Direction, &Leak)>| {
            let costly = directions.filter(|(_, leak)| leak.serious > 0);
            costly.max_by(|a, b| a.1.excess().total_cmp(&b.1.excess())).map(|it| *it.0)
        };
        let Some((baseline, margin)) = self.all.baseline.zip(self.all.margin()) else {
            let mut all = self.kinds.values().flat_map(|kind| &kind.directions);
            return furthest(&mut all).map(Headline::Largest).into_iter().collect();
        };
        let mut above = Vec::from_iter(self.kinds.iter().filter(|(_, kind)| kind.all.exceeds()));
        above.sort_by(|a, b| b.1.all.excess().total_cmp(&a.1.all.excess()));
        let mut headlines = Vec::from_iter(above.into_iter().filter_map(|(&kind, leak)| {
            Some(Headline::Exceeds(kind, furthest(&mut leak.directions.iter())?))
        }));
        let is_unclear = margin > WIDEST_MARGIN * baseline.max(self.all.cost);
        if headlines.is_empty() {
            headlines.extend(match self.all.excess() {
                excess if excess > margin => Some(Headline::More),
                excess if excess < -margin => Some(Headline::Less),
                _ => (!is_unclear).then_some(Headline::Level),
            });
        }
        headlines.extend(is_unclear.then_some(Headline::TooFew));
        headlines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For a player who gives up these amounts by pushing and by folding, against 10 in each.
    fn headlines(costs: [f64; 2], margin: f64) -> Vec<Headline> {
        let leak = |cost, baseline, margin: f64| Leak {
            serious: 1,
            cost,
            baseline: Some(baseline),
            ci95: Some([cost - margin, cost + margin]),
            ..Leak::default()
        };
        let mut leaks = Leaks::new("");
        leaks.all = leak(costs[0] + costs[1], 20.0, margin * 2_f64.sqrt());
        for (direction, cost) in
            [Direction::PushedFar, Direction::FoldedEarly].into_iter().zip(costs)
        {
            let kind = leaks.kinds.get_mut(&direction.kind()).unwrap();
            kind.all = leak(cost, 10.0, margin);
            kind.directions.insert(direction, kind.all);
        }
        leaks.headlines()
    }

    #[test]
    fn only_what_is_beyond_its_margin_leads() {
        let push = Headline::Exceeds(LeakKind::Push, Direction::PushedFar);
        let fold = Headline::Exceeds(LeakKind::Fold, Direction::FoldedEarly);
        assert_eq!(headlines([14.0, 18.0], 3.0), [fold, push]);
        assert_eq!(headlines([12.5, 12.5], 3.0), [Headline::More]);
        assert_eq!(headlines([12.5, 8.0], 3.0), [Headline::Level]);
        assert_eq!(headlines([5.0, 5.0], 3.0), [Headline::Less]);
        assert_eq!(headlines([14.0, 18.0], 15.0), [Headline::TooFew]);
        assert_eq!(headlines([30.0, 5.0], 15.0), [push, Headline::TooFew]);
    }
}
