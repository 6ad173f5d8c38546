//! The chart of the estimate as games accumulate.

use crate::arena::{BySide, Standings};
use crate::cli::ui::chart::{Chart, Panel, Series};
use crate::stats::{Interval, Ratio};
use crate::tiles::Players;

/// The most points kept. When there would be more, every other one goes.
const POINTS: usize = 512;
/// The longest name in the title, in characters.
const NAME_WIDTH: usize = 32;

/// The challenger's placement at evenly spaced moments of a match.
#[derive(Default)]
pub(super) struct Trace {
    /// The games played, and the estimate then.
    points: Vec<(u64, Ratio)>,
    /// A point is kept every 2 to the power of this many sets.
    thinnings: u32,
}

impl Trace {
    pub(super) fn note(&mut self, standings: &Standings) {
        let is_new = self.points.last().is_none_or(|last| last.0 < standings.games());
        if is_new && standings.sets().trailing_zeros() >= self.thinnings {
            self.points.push(point(standings));
        }
        if self.points.len() > POINTS {
            self.thinnings += 1;
            self.points
                .retain(|(_, estimate)| estimate.batches().trailing_zeros() >= self.thinnings);
        }
    }

    pub(super) fn chart(&self, names: &BySide<String>, standings: &Standings) -> Chart {
        let (games, players) = (standings.games(), standings.players());
        // The first few intervals are so wide that they would flatten the rest.
        let shown =
            self.points.iter().copied().filter(|point| (games / 25..games).contains(&point.0));
        let (points, intervals): (Vec<_>, Vec<_>) = (shown.chain([point(standings)]))
            .filter_map(|(games, estimate)| {
                Some(((games as f64, estimate.value()), placement_interval(&estimate, players)?))
            })
            .unzip();
        let series = vec![
            Series::new("challenger, with its 95% interval", points).intervals(intervals),
            Series::new(
                "equal strength",
                [(0.0, players.even_place()), (games as f64, players.even_place())],
            ),
        ];
        let panel = Panel::lines("", series).axes("games", "mean placement (lower is better)");
        Chart::new(title(names), vec![panel])
    }
}

pub(super) fn title(names: &BySide<String>) -> String {
    // The two share the room, and a tactic needs most of it.
    let field = console::truncate_str(&names.field, NAME_WIDTH, "…");
    let room = 2 * NAME_WIDTH - console::measure_text_width(&field);
    format!("{} against {field}", console::truncate_str(&names.challenger, room, "…"))
}

fn point(standings: &Standings) -> (u64, Ratio) {
    (standings.games(), standings.figures().challenger.placement)
}

fn placement_interval(placement: &Ratio, players: Players) -> Option<Interval> {
    let Interval { low, high } = placement.interval()?;
    Some(Interval { low: low.max(1.0), high: high.min(players.count() as f64) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::{Arena, Stop, Test};
    use crate::game::{Length, Rules};
    use crate::policy::Tsumogiri;

    #[test]
    fn a_long_match_keeps_few_points_evenly_spaced() {
        let rules = Rules::default().with_length(Length::OneHand);
        let arena = Arena::new(|| Tsumogiri, || Tsumogiri).rules(rules);
        let (mut trace, mut standings) = (Trace::default(), Standings::new(arena.split));
        let watch = |_: &_, standings: &_| {
            trace.note(standings);
            Ok(())
        };
        arena.play_on(&mut standings, 4400, Test::Fixed, &Stop::default(), watch).unwrap();
        assert!(trace.points.iter().map(|point| point.0).eq((0..=4400).step_by(16)));
    }
}
