//! Carries the figures back from the last draw to the first.

use wide::f32x4;

use super::figures::Figures;
use super::graph::{Depth, Graph};
use crate::search::Prospects;

#[derive(Debug, Default)]
pub(super) struct Sweep {
    /// Each slot's figures before this draw, and before the next.
    now: Vec<Figures>,
    later: Vec<Figures>,
    /// Each riichi hand's figures before the next draw, had it been declared long before.
    standing: Vec<Figures>,
}

/// One draw of the hand.
#[derive(Clone, Copy)]
struct Turn {
    unseen: f32,
    last_tile: bool,
}

impl Turn {
    /// Mixes `gains`, summed over `copies` tiles, with `otherwise`. Misses are not taken out of
    /// the counts, so on a small wall the copies can outnumber it; then one of them is certain.
    #[inline]
    fn mix(self, (copies, gains): (f32, Figures), otherwise: Figures) -> Figures {
        let wall = if copies > self.unseen { copies } else { self.unseen };
        Figures(otherwise.0 + (gains.0 - otherwise.0 * copies) * wall.recip())
    }
}

impl Sweep {
    /// Calls `report` with the draws left and the figures then, which are right for the openings.
    pub(super) fn run(
        &mut self,
        graph: &Graph,
        prospects: &Prospects,
        mut report: impl FnMut(u8, &[Figures]),
    ) {
        self.start(graph);
        // Before draw t, only hands within t draws of the root can be held.
        for (drawn, &depth) in graph.depths.iter().enumerate().rev() {
            let draws_left = prospects.draws - drawn as u8;
            if draws_left > 0 {
                std::mem::swap(&mut self.now, &mut self.later);
                let unseen = f32::from(prospects.unseen_total - drawn as u8);
                let turn = Turn { unseen, last_tile: draws_left == 1 && prospects.draws_last_tile };
                self.draw_in_riichi(graph, depth, turn);
                self.draw(graph, depth, turn);
            }
            self.choose(graph, depth);
            report(draws_left, &self.now);
        }
    }

    fn start(&mut self, graph: &Graph) {
        for figures in [&mut self.now, &mut self.later] {
            figures.clear();
            figures.resize(graph.slots as usize, Figures::default());
        }
        self.standing.clear();
        for (slot, wins) in &graph.riichi {
            self.now[*slot as usize] = wins.at_the_end(graph.goal);
            self.standing.push(wins.at_the_end(graph.goal));
        }
        for hand in graph.drawing.iter().filter(|hand| hand.wins != 0) {
            self.now[hand.slot as usize] =
                graph.open_wins[hand.wins as usize].at_the_end(graph.goal);
        }
    }

    /// A riichi hand is entered by declaring, so its slot always has ippatsu on this draw.
    fn draw_in_riichi(&mut self, graph: &Graph, depth: Depth, turn: Turn) {
        let now = self.now.as_mut_slice();
        for ((slot, wins), standing) in graph.riichi[..depth.riichi].iter().zip(&mut self.standing)
        {
            now[*slot as usize] =
                turn.mix(wins.on_draw(graph.goal, turn.last_tile, true), *standing);
            *standing = turn.mix(wins.on_draw(graph.goal, turn.last_tile, false), *standing);
        }
    }

    fn draw(&mut self, graph: &Graph, depth: Depth, turn: Turn) {
        let (now, later) = (self.now.as_mut_slice(), self.later.as_slice());
        let mut start = 0;
        for hand in &graph.drawing[..depth.drawing] {
            let standing = later[hand.standing as usize];
            let (copies, Figures(mut gains)) = match hand.wins {
                0 => (0.0, Figures::default()),
                wins => graph.open_wins[wins as usize].on_draw(graph.goal, turn.last_tile, false),
            };
            let (mut copies, bar) = (f32x4::splat(copies), f32x4::splat(standing.merit()));
            for draw in &graph.draws[start..hand.draws_end as usize] {
                let after = later[draw.to as usize];
                let taken = f32x4::splat(after.merit()).simd_gt(bar) & f32x4::splat(draw.copies);
                gains += after.0 * taken;
                copies += taken;
            }
            start = hand.draws_end as usize;
            now[hand.slot as usize] = turn.mix((copies.as_array()[0], Figures(gains)), standing);
        }
    }

    fn choose(&mut self, graph: &Graph, depth: Depth) {
        let now = self.now.as_mut_slice();
        for choice in &graph.choices[..depth.choices] {
            let [first, second] = choice.options.map(|slot| now[slot as usize]);
            let is_better = f32x4::splat(second.merit()).simd_gt(f32x4::splat(first.merit()));
            now[choice.slot as usize] = Figures(is_better.select(second.0, first.0));
        }
    }
}
