//! Carries the figures back from the last draw to the first.

use wide::f32x4;

use super::Unfinished;
use super::figures::Figures;
use super::graph::{Depth, Either, Graph, NOTEN, RiichiNode, Slot};
use super::wins::{Catch, Timing};
use crate::search::{Goal, SearchRoot, Stop};

/// A draw must beat standing by this factor. On a small wall a draw that is kept crowds out others,
/// so rounding must not settle a tie.
const PAST_ROUNDING: f32 = 1.000_002;

#[derive(Debug, Default)]
pub(super) struct Sweep {
    /// Each slot's figures before this draw, and before the next.
    now: Vec<Figures>,
    later: Vec<Figures>,
    riichi: Vec<Riichi>,
    /// What each of [`Graph::dama_wins`] catches on this draw.
    catches: Vec<Catch>,
}

/// A hand in riichi. It is entered by declaring, so its slot always has ippatsu on this draw.
#[derive(Debug, Clone, Copy)]
struct Riichi {
    /// Its figures before the next draw, had it been declared long before.
    past_ippatsu: Figures,
    /// The sum over this draw's winning copies.
    caught: Figures,
    caught_with_ippatsu: Figures,
    copies: f32,
    slot: Slot,
}

impl Riichi {
    /// The hand with no draws left, and what the draw before that catches.
    #[inline]
    fn at_the_end(RiichiNode { slot, wins }: &RiichiNode, goal: Goal, haitei: bool) -> Self {
        let plain = wins.on_draw(goal, Timing { haitei, ippatsu: false });
        Self {
            past_ippatsu: wins.at_the_end(goal),
            caught: plain.figures,
            caught_with_ippatsu: wins.on_draw(goal, Timing { haitei, ippatsu: true }).figures,
            copies: plain.copies,
            slot: *slot,
        }
    }
}

/// The tiles that one draw is made from.
#[derive(Clone, Copy)]
struct Wall {
    unseen: f32,
    /// The chance of any one of them.
    each: f32,
}

impl Wall {
    /// Mixes `gains`, summed over `copies` tiles, with `otherwise`. Misses are not taken out of
    /// the counts, so on a small wall the copies can outnumber it; then one of them is certain.
    #[inline(always)]
    fn mix(self, copies: f32, gains: Figures, otherwise: Figures) -> Figures {
        let each = if copies > self.unseen { outnumbered(copies) } else { self.each };
        Figures(otherwise.0 + (gains.0 - otherwise.0 * copies) * each)
    }
}

#[cold]
#[inline(never)]
fn outnumbered(copies: f32) -> f32 {
    copies.recip()
}

impl Sweep {
    /// Calls `report` with the figures for each number of draws left from `fewest_draws` up, which
    /// are right for the root moves.
    #[inline(always)]
    pub(super) fn run(
        &mut self,
        graph: &Graph,
        root: &SearchRoot,
        stop: &Stop,
        fewest_draws: u8,
        mut report: impl FnMut(&[Figures]),
    ) -> Result<(), Unfinished> {
        self.start(graph, root.draws_last_tile);
        let Self { now, later, riichi, catches } = self;
        // Of one length, so that a slot is checked against both at once.
        let (mut now, mut later) =
            (&mut now[..graph.slots as usize], &mut later[..graph.slots as usize]);
        let (riichi, catches) = (riichi.as_mut_slice(), catches.as_mut_slice());
        for draws_left in 0..root.draws + 1 {
            if stop.is_requested() {
                return Err(Unfinished);
            }
            // Before draw t, only hands within t draws of the root can be held.
            let drawn = root.draws - draws_left;
            let depth = graph.depth(drawn);
            if draws_left > 0 {
                std::mem::swap(&mut now, &mut later);
                let unseen = f32::from(root.unseen_total - drawn);
                let wall = Wall { unseen, each: unseen.recip() };
                draw_in_riichi(&mut riichi[..depth.riichi], wall, now);
                draw_dama(graph, depth, catches, wall, later, now);
            }
            if draws_left == 1 && root.draws_last_tile {
                forget_haitei(graph, riichi, catches);
            }
            choose(&graph.choices[..depth.choices], now);
            if draws_left >= fewest_draws {
                report(now);
            }
        }
        Ok(())
    }

    /// Sets the figures with no draws left, and what the last draw catches.
    #[inline(always)]
    fn start(&mut self, graph: &Graph, haitei: bool) {
        let goal = graph.goal;
        for figures in [&mut self.now, &mut self.later] {
            figures.clear();
            figures.resize(graph.slots as usize, Figures::default());
        }
        self.riichi.clear();
        for node in &graph.riichi {
            let hand = Riichi::at_the_end(node, goal, haitei);
            self.now[hand.slot as usize] = hand.past_ippatsu;
            self.riichi.push(hand);
        }
        let timing = Timing { haitei, ippatsu: false };
        self.catches.clear();
        self.catches.extend(graph.dama_wins.iter().map(|wins| wins.on_draw(goal, timing)));
        for hand in graph.dama.iter().filter(|hand| hand.wins != NOTEN) {
            self.now[hand.slot as usize] = graph.dama_wins[hand.wins as usize].at_the_end(goal);
        }
    }
}

/// Sets what every draw before the last tile catches.
#[inline(always)]
fn forget_haitei(graph: &Graph, riichi: &mut [Riichi], catches: &mut [Catch]) {
    let (goal, plain) = (graph.goal, Timing { haitei: false, ippatsu: false });
    for (hand, RiichiNode { wins, .. }) in riichi.iter_mut().zip(&graph.riichi) {
        hand.caught = wins.on_draw(goal, plain).figures;
        hand.caught_with_ippatsu = wins.on_draw(goal, Timing { ippatsu: true, ..plain }).figures;
    }
    for (caught, wins) in catches.iter_mut().zip(&graph.dama_wins) {
        *caught = wins.on_draw(goal, plain);
    }
}

#[inline(always)]
fn draw_in_riichi(hands: &mut [Riichi], wall: Wall, now: &mut [Figures]) {
    for hand in hands {
        let missed = hand.past_ippatsu;
        hand.past_ippatsu = wall.mix(hand.copies, hand.caught, missed);
        now[hand.slot as usize] = wall.mix(hand.copies, hand.caught_with_ippatsu, missed);
    }
}

#[inline(always)]
fn draw_dama(
    graph: &Graph,
    depth: Depth,
    catches: &[Catch],
    wall: Wall,
    later: &[Figures],
    now: &mut [Figures],
) {
    let mut start = 0;
    for hand in &graph.dama[..depth.dama] {
        let standing = later[hand.standing as usize];
        let Catch { copies, figures: Figures(mut gains) } = catches[hand.wins as usize];
        let (mut copies, bar) =
            (f32x4::splat(copies), f32x4::splat(standing.merit() * PAST_ROUNDING));
        // A draw is taken if it beats standing. A mask decides, as a branch would be mispredicted.
        for draw in &graph.draws[start..hand.draws_end as usize] {
            let after = later[draw.to as usize];
            let taken = f32x4::splat(after.merit()).simd_gt(bar) & f32x4::splat(draw.copies);
            gains += after.0 * taken;
            copies += taken;
        }
        start = hand.draws_end as usize;
        now[hand.slot as usize] = wall.mix(copies.as_array()[0], Figures(gains), standing);
    }
}

#[inline(always)]
fn choose(choices: &[Either], now: &mut [Figures]) {
    for choice in choices {
        let (first, second) = (now[choice.options[0] as usize], now[choice.options[1] as usize]);
        let is_better = f32x4::splat(second.merit()).simd_gt(f32x4::splat(first.merit()));
        now[choice.slot as usize] = Figures(is_better.select(second.0, first.0));
    }
}
