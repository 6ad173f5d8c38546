//! What a rule gains each time it fires.

mod collect;

use std::ops::{ControlFlow, RangeInclusive};
use std::{fmt, io};

use serde::Serialize;

use super::{Arena, MOST_GAMES, Stop, runner};
use crate::stats::{Ratio, without_luck};
use collect::{Collector, Harvest};

/// The most positions of one question, which would take a day.
pub(crate) const MOST_FORKS: u64 = 1_000_000;
/// After so many games in a row with no fork, the two are taken to play alike.
const PATIENCE: usize = 1000;
const STRETCHES: [RangeInclusive<usize>; 5] = [1..=6, 7..=9, 10..=12, 13..=15, 16..=usize::MAX];
/// Sums are kept in whole numbers, so many to a point.
const PARTS: f64 = 10_000.0;

/// The answer of [`Arena::forks`]. As JSON it is the `forks` of `oshihiki arena --forks --json`.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Forks {
    /// Of all the positions.
    #[serde(flatten)]
    pub gain: Gain,
    /// The share of a player's hands that have such a position.
    pub rate: f64,
    /// The games that were searched for them.
    pub games: u64,
    /// The same by our turn, for each stretch that has any.
    pub by_turn: Vec<Stretch>,
}

/// What the challenger's way gains over the field's, on average, in some positions.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Gain {
    /// The positions.
    pub count: u64,
    /// In points at the end of the hand, if there is any position.
    pub points: Option<f64>,
    /// Its 95% interval, which takes positions from two games.
    pub ci95: Option<[f64; 2]>,
    /// In the placement points to be expected then.
    pub placement: Option<f64>,
    /// Its 95% interval.
    pub placement_ci95: Option<[f64; 2]>,
}

/// The positions of some turns.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Stretch {
    /// The first of those turns.
    pub from: usize,
    /// The last, unless it goes on to the end of the hand.
    pub to: Option<usize>,
    /// What was gained there.
    #[serde(flatten)]
    pub gain: Gain,
}

impl Arena {
    /// Collects `count` positions where the challenger would first depart from the field in a hand,
    /// and plays each on both ways. There are fewer if 1,000 games in a row have none.
    ///
    /// ```
    /// use oshihiki::{Arena, PlayerSpec};
    ///
    /// let [rule, plain] = ["fast:tactic=never call", "fast"].map(str::parse::<PlayerSpec>);
    /// assert_eq!(Arena::new(rule?, plain?).forks(5)?.gain.count, 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a player chooses an illegal action, or the system refuses a thread.
    pub fn forks(&self, count: u64) -> io::Result<Forks> {
        self.forks_until(count, &Stop::default(), |_| ())
    }

    /// The same, until `stop` is requested. After each game, `watch` hears how many there are.
    pub(crate) fn forks_until(
        &self,
        count: u64,
        stop: &Stop,
        mut watch: impl FnMut(u64),
    ) -> io::Result<Forks> {
        let (collector, wanted) = (Collector::of(self)?, count.min(MOST_FORKS) as usize);
        let (mut games, mut found, mut hands, mut barren) = (Vec::new(), 0, 0, 0);
        let take = |harvest: Result<Harvest, _>| {
            let harvest = harvest
                .map_or_else(|illegal| ControlFlow::Break(Some(illegal)), ControlFlow::Continue)?;
            barren = if harvest.forks.is_empty() { barren + 1 } else { 0 };
            (found, hands) = (found + harvest.forks.len(), hands + harvest.hands);
            games.push(harvest.forks);
            watch(found.min(wanted) as u64);
            if found >= wanted || barren == PATIENCE {
                ControlFlow::Break(None)
            } else {
                ControlFlow::Continue(())
            }
        };
        let play = |number| collector.play(number, stop).transpose();
        if let Some(illegal) =
            runner::in_order(0..MOST_GAMES, self.threads, stop, play, take)?.flatten()
        {
            return Err(io::Error::other(illegal));
        }
        let numbered = games
            .iter()
            .enumerate()
            .flat_map(|(game, forks)| forks.iter().map(move |it| (game, it)));
        let forks = Vec::from_iter(numbered.take(wanted));
        let points = without_luck(forks.iter().map(|(_, it)| (it.lead.points, it.lead.luck)));
        let placement = without_luck(forks.iter().map(|(_, it)| (it.lead.placement, it.lead.luck)));
        let gain = |turns: &RangeInclusive<usize>| {
            let within = (0..forks.len()).filter(|&it| turns.contains(&forks[it].1.turn));
            Gain::of(&Vec::from_iter(within.map(|it| (forks[it].0, [points[it], placement[it]]))))
        };
        let stretch = |turns: RangeInclusive<usize>| Stretch {
            from: *turns.start(),
            to: Some(*turns.end()).filter(|&last| last < usize::MAX),
            gain: gain(&turns),
        };
        Ok(Forks {
            gain: gain(&(1..=usize::MAX)),
            rate: found as f64 / hands.max(1) as f64,
            games: games.len() as u64,
            by_turn: STRETCHES.into_iter().map(stretch).filter(|it| it.gain.count > 0).collect(),
        })
    }
}

impl Gain {
    /// From each position's game and gains. Those of one game go together, so the intervals come from
    /// the scatter between games.
    fn of(forks: &[(usize, [f64; 2])]) -> Self {
        let [(points, ci95), (placement, placement_ci95)] = [0, 1].map(|figure| {
            let mut mean = Ratio::default();
            for game in forks.chunk_by(|a, b| a.0 == b.0) {
                let sum: f64 = game.iter().map(|it| it.1[figure]).sum();
                mean.push((PARTS * sum) as i64, PARTS as i64 * game.len() as i64);
            }
            ((!forks.is_empty()).then(|| mean.value()), mean.interval().map(Into::into))
        });
        Self { count: forks.len() as u64, points, ci95, placement, placement_ci95 }
    }
}

/// The verdict, in a sentence or two.
impl fmt::Display for Forks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Gain { points, ci95, placement, placement_ci95, .. } = self.gain;
        let Some(((points, ci95), (placement, placement_ci95))) =
            points.zip(ci95).zip(placement.zip(placement_ci95))
        else {
            return f.write_str(match self.gain.count {
                0 => "The challenger never departed from the field.",
                _ => "There are too few positions to tell.",
            });
        };
        let verb = |gain: f64| if gain < 0.0 { "loses" } else { "gains" };
        write!(
            f,
            "Each time it fires, the rule {} {:.0} ±{:.0} points",
            verb(points),
            points.abs(),
            ci95[1] - points
        )?;
        write!(
            f,
            ", and {} {:.2} ±{:.2} pt. ",
            verb(placement),
            placement.abs(),
            placement_ci95[1] - placement
        )?;
        f.write_str(match placement_ci95 {
            [low, _] if low > 0.0 => "For placement, it is better.",
            [_, high] if high < 0.0 => "For placement, it is worse.",
            _ => "For placement, that is within chance.",
        })
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroUsize;

    use super::*;
    use crate::policy::PlayerSpec;

    fn arena(challenger: &str, field: &str) -> Arena {
        let [challenger, field] = [challenger, field].map(|it| it.parse::<PlayerSpec>().unwrap());
        Arena::new(challenger, field)
    }

    #[test]
    fn a_bad_rule_loses_and_its_stretches_add_up() {
        let forks = arena("fast:tactic=fold if tenpai and good-wait", "fast").forks(200).unwrap();
        assert!(forks.gain.count == 200 && forks.gain.ci95.unwrap()[1] < -1000.0, "{forks:?}");
        assert!(forks.to_string().ends_with("it is worse."), "{forks}");
        let total = |gain: &Gain| gain.count as f64 * gain.points.unwrap();
        let stretches: f64 = forks.by_turn.iter().map(|it| total(&it.gain)).sum();
        assert!((stretches - total(&forks.gain)).abs() < 1.0, "{forks:?}");
    }

    #[test]
    fn branching_at_a_threat_keeps_the_rate() {
        let rule = "fast:tactic=never fold against a riichi";
        // A second tactic that never has a say, but waits for no threat.
        let [branched, plain] = [rule, &format!("{rule},tactic=dama if turn>99")]
            .map(|challenger| arena(challenger, "fast").forks(150).unwrap());
        assert!(3 * branched.games < plain.games, "{branched:?} {plain:?}");
        assert!((0.6..1.6).contains(&(branched.rate / plain.rate)), "{branched:?} {plain:?}");
    }

    #[test]
    fn the_answer_does_not_depend_on_the_threads() {
        let [one, three] = [1, 3].map(|threads| {
            arena("greedy:noise=0.1", "greedy")
                .threads(NonZeroUsize::new(threads).unwrap())
                .forks(80)
                .unwrap()
        });
        assert_eq!((one.gain.count, &one), (80, &three));
    }

    #[test]
    fn players_that_never_differ_are_given_up_on() {
        let rules = crate::game::Rules::default().with_length(crate::game::Length::OneHand);
        let forks = arena("tsumogiri", "tsumogiri").rules(rules).forks(1).unwrap();
        assert_eq!((forks.gain.count, forks.gain.points, forks.games), (0, None, PATIENCE as u64));
    }
}
