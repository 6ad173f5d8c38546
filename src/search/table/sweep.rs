//! Carries values back from the exhaustive draw to the present.

use super::fold::FoldTurn;
use super::graph::{DamaNode, Depth, Edge, Graph, NO_SLOT, NOTEN};
use super::wins::Wins;
use super::{ByScenario, Folding, Odds, Payoff, ScenarioOdds, Stance, Value};
use crate::tiles::ByKind;

/// Lower than any line of play.
const FORBIDDEN: Payoff = Payoff::ending(-1e6, 0.0);
/// A tile's dangers are summed over the opponents and scaled by turn, which can pass certainty.
pub(super) const MOST_DANGER: f32 = 0.9;
/// Each turn that a tile is not drawn makes it likelier the next, by about this much.
pub(super) const RIPENING: f32 = 0.011;
/// A wait that has not come yet is more often one that somebody is holding back, so a mean discard
/// rate overstates a long wait. This share brings self-play's wins in line with their forecasts.
pub(super) const RON_RATE: f32 = 0.8;
/// Only the first winning tile of a round counts. These linear and square terms take off the rest.
pub(super) const RON_OVERLAP: (f32, f32) = (0.35, 0.3);
/// Likewise for the tiles that could be called.
pub(super) const CALL_OVERLAP: f32 = 0.4;
/// In a round with both our winning tile and an opponent's win, how often theirs comes first.
pub(super) const BEATEN_TO_IT: f32 = 0.5;

/// A chance in each scenario.
type Chances = ByScenario<f32>;

/// One turn, in both scenarios.
struct Turn<'a, V> {
    graph: &'a Graph,
    wins: &'a Wins<V>,
    depth: Depth,
    scenarios: ByScenario<&'a ScenarioOdds>,
    /// The chance of passing from the present into the other.
    first_riichi: f32,
    /// Counted from the root.
    index: usize,
    draws_left: usize,
    fold: FoldTurn<ByScenario<V>>,
}

/// What the opponents do in one turn, against one stance of ours.
#[derive(Clone, Copy)]
struct Opponents<V> {
    share: Chances,
    ends: Chances,
    ended: ByScenario<V>,
    danger_scale: Chances,
    /// The mean for dealing in.
    loss: ByScenario<V>,
}

/// What each root move is worth.
pub(super) fn run<V: Value>(
    graph: &Graph,
    wins: &Wins<V>,
    odds: &Odds,
    folding: &Folding,
) -> Vec<Option<Payoff>> {
    debug_assert_eq!(graph.depths.len(), odds.present.turns.len());
    // Where somebody is in riichi already, the present stands in for a scenario that never comes.
    let scenarios = ByScenario {
        present: &odds.present,
        after_riichi: odds.after_riichi.as_ref().unwrap_or(&odds.present),
    };
    let plans = ByScenario {
        present: &folding.present,
        after_riichi: folding.after_riichi.as_ref().unwrap_or(&folding.present),
    };
    // Each slot's value from this turn on, and from the next.
    let mut now = vec![ByScenario::<V>::default(); graph.slots as usize];
    now[NO_SLOT as usize] = ByScenario::from_payoff(&Payoff::ending(f32::MIN, 0.0));
    let mut later = now.clone();
    // Each riichi hand's value from the next turn on, ippatsu being over.
    let mut past_ippatsu = vec![ByScenario::default(); graph.riichi.len()];
    for (draws_left, (index, &depth)) in graph.depths.iter().enumerate().rev().enumerate() {
        let fold = FoldTurn::of(plans, index);
        let first_riichi =
            if odds.after_riichi.is_some() { odds.present.turns[index].first_riichi } else { 0.0 };
        let turn = Turn { graph, wins, depth, scenarios, first_riichi, index, draws_left, fold };
        std::mem::swap(&mut now, &mut later);
        crate::simd::widest(
            #[inline(always)]
            || {
                turn.play_in_riichi(&mut now, &mut past_ippatsu);
                turn.play_dama(&mut now, &later);
                turn.choose_discards(&mut now);
            },
        );
    }
    let value = |&slot: &u32| (slot != NO_SLOT).then(|| now[slot as usize].into_payoff());
    graph.root_moves.iter().map(value).collect()
}

/// The chance that a winning tile comes in a round, given how many are expected.
#[inline(always)]
fn at_least_one(expected: f32) -> f32 {
    let (linear, square) = RON_OVERLAP;
    let comes = expected / (1.0 + expected * (linear + square * expected));
    debug_assert!((0.0..=1.0).contains(&comes), "{comes}");
    comes
}

impl<V> Opponents<V> {
    /// The chance of a ron in this round, for a wait that a full round releases at this `rate`.
    #[inline(always)]
    fn ron_chance(&self, rate: f32) -> Chances {
        let comes = (self.share * rate * RON_RATE).map(at_least_one);
        comes.times(Chances::both(1.0) - self.ends * BEATEN_TO_IT)
    }
}

impl<V: Value> Turn<'_, V> {
    fn payoffs(&self, payoff: impl Fn(&ScenarioOdds) -> Payoff) -> ByScenario<V> {
        self.scenarios.map(|odds| V::from_payoff(&payoff(odds)))
    }

    fn opponents(&self, stance: Stance) -> Opponents<V> {
        let turns = self.scenarios.map(|odds| &odds.turns[self.index]);
        let opposition = turns.map(|turn| &turn.opposition[stance]);
        Opponents {
            share: turns.map(|turn| turn.share),
            ends: opposition.map(|they| they.ends),
            ended: opposition.map(|they| V::from_payoff(&they.ended)),
            danger_scale: opposition.map(|they| they.danger_scale),
            loss: self.payoffs(|odds| odds.mean_loss[stance]),
        }
    }

    fn ripeness(&self) -> f32 {
        1.0 + RIPENING * self.index as f32
    }

    /// A hand in riichi has no choices. Its slot is entered by declaring, so that has ippatsu.
    #[inline(always)]
    fn play_in_riichi(&self, now: &mut [ByScenario<V>], past_ippatsu: &mut [ByScenario<V>]) {
        let (they, drawn) =
            (self.opponents(Stance::Riichi), self.payoffs(|odds| odds.drawn.riichi));
        let danger = self.scenarios.map(|odds| odds.danger_thirds.iter().sum::<f32>() / 3.0);
        let (danger, ripeness) = (danger.times(they.danger_scale), self.ripeness());
        // The rules allow no riichi without a draw to follow, but one at the root is made already.
        let is_too_late = self.draws_left == 0 && self.index > 0;
        let nodes = self.graph.riichi[..self.depth.riichi].iter().zip(&self.wins.riichi);
        for ((node, wins), past_ippatsu) in nodes.zip(past_ippatsu) {
            let (ron, tsumo) = (&wins.ron, &wins.tsumo);
            let ron_chance = they.ron_chance(ron.chance);
            let tsumo_chance = (tsumo.chance * ripeness).min(1.0);
            let missed = past_ippatsu.lerp_each(they.loss, danger);
            let play = |by_ron: V, by_tsumo: V| {
                let drawing = match self.draws_left {
                    0 => drawn,
                    _ => missed.lerp(ByScenario::both(by_tsumo), tsumo_chance),
                };
                drawing
                    .lerp_each(they.ended, they.ends)
                    .lerp_each(ByScenario::both(by_ron), ron_chance)
            };
            let mut plain = play(ron.payoff, tsumo.payoff);
            let mut declared = play(ron.with_ippatsu, tsumo.with_ippatsu);
            // Ippatsu is taken to add as much whether an opponent declares or not.
            let chased = (plain.after_riichi - plain.present) * self.first_riichi;
            (declared.present, plain.present) = (declared.present + chased, plain.present + chased);
            *past_ippatsu = plain;
            now[node.slot as usize] = if is_too_late {
                ByScenario::from_payoff(&FORBIDDEN)
            } else {
                let penalty = ByScenario::from_payoff(&Payoff::ending(node.penalty, 0.0));
                (declared - penalty).in_tenpai(node.has_good_wait)
            };
        }
    }

    /// The steps go back through the turn, from our draw to its start.
    #[inline(always)]
    fn play_dama(&self, now: &mut [ByScenario<V>], later: &[ByScenario<V>]) {
        let (graph, they) = (self.graph, self.opponents(Stance::Dama));
        let (tenpai, noten) =
            (self.payoffs(|odds| odds.drawn.tenpai), self.payoffs(|odds| odds.drawn.noten));
        let dangers = [0, 1, 2].map(|third| {
            self.scenarios.map(|odds| odds.danger_thirds[third]).times(they.danger_scale)
        });
        let (mut draws_start, mut calls_start) = (0, 0);
        for node in &graph.dama[..self.depth.dama] {
            let is_tenpai = node.tenpai != NOTEN;
            let (draws_end, calls_end) = (node.draws_end as usize, node.calls_end as usize);

            // Step 1. We draw, or call instead. With no draw left, the hand is over.
            let mut value = if self.draws_left > 0 {
                let drawing = self.draw(
                    node,
                    &graph.draws[draws_start..draws_end],
                    later,
                    &dangers,
                    they.loss,
                );
                call_or(drawing, &graph.calls[calls_start..calls_end], later, they.share)
            } else if is_tenpai {
                tenpai
            } else {
                noten
            };
            (draws_start, calls_start) = (draws_end, calls_end);

            // Step 2. Before that the opponents may end the hand, or deal in to us.
            value = value.lerp_each(they.ended, they.ends);
            if is_tenpai {
                let ron = &self.wins.dama[node.tenpai as usize].ron;
                value = value.lerp_each(ByScenario::both(ron.payoff), they.ron_chance(ron.chance));
            }

            // Step 3. We may fold. At the root the caller does, as it knows which tile has passed.
            let fold = self.fold.at_start.with(node.exposure);
            let settle = |value: V, fold: V| {
                let value = if self.index > 0 { value.better(fold) } else { value };
                if is_tenpai { value.in_tenpai(node.has_good_wait) } else { value }
            };

            // Step 4. A first riichi moves the whole turn into the other scenario.
            let after_riichi = settle(value.after_riichi, fold.after_riichi);
            let present = settle(value.present.lerp(after_riichi, self.first_riichi), fold.present);
            now[node.slot as usize] = ByScenario { present, after_riichi };
        }
    }

    /// The value of a draw. One that is no use has one of the `dangers`, and may cost `loss`.
    #[inline(always)]
    fn draw(
        &self,
        node: &DamaNode,
        draws: &[Edge],
        later: &[ByScenario<V>],
        [safest, middle, worst]: &[Chances; 3],
        loss: ByScenario<V>,
    ) -> ByScenario<V> {
        // Such a tile is thrown, unless it is dangerous enough to fold for.
        let (fold, same) = (self.fold.after_draw.with(node.exposure), later[node.slot as usize]);
        let useless = |danger: &Chances| fold.better(same.lerp_each(loss, *danger));
        let missed = (useless(safest) + useless(middle) + useless(worst)) * (1.0 / 3.0);

        let tsumo = &self.wins.dama[node.tenpai as usize].tsumo;
        let mut gains = (ByScenario::both(tsumo.payoff) - missed) * tsumo.chance;
        for draw in draws {
            gains = gains + (fold.better(later[draw.to as usize]) - missed) * draw.chance;
        }
        missed + gains * self.ripeness()
    }

    /// The discards that lead into this turn.
    #[inline(always)]
    fn choose_discards(&self, now: &mut [ByScenario<V>]) {
        let Some(turn_before) = self.index.checked_sub(1) else { return };
        let scale = self.scenarios.map(|odds| odds.turns[turn_before].opposition.dama.danger_scale);
        let risks = ByKind::from_fn(|kind| {
            let danger = self.scenarios.map(|odds| odds.danger[kind]).times(scale);
            (self.payoffs(|odds| odds.loss[kind]), danger.map(|danger| danger.min(MOST_DANGER)))
        });
        for discard in &self.graph.discards[..self.depth.discards] {
            let (loss, danger) = risks[discard.kind];
            let value = now[discard.to as usize].lerp_each(loss, danger);
            now[discard.choice as usize] = now[discard.rival as usize].better(value);
        }
    }
}

/// The value of taking any of `calls` that comes and is better than `drawing`.
#[inline(always)]
fn call_or<V: Value>(
    drawing: ByScenario<V>,
    calls: &[Edge],
    later: &[ByScenario<V>],
    share: Chances,
) -> ByScenario<V> {
    if calls.is_empty() {
        return drawing;
    }
    let (mut gains, mut expected) = (ByScenario::default(), 0.0);
    for call in calls {
        gains = gains + (drawing.better(later[call.to as usize]) - drawing) * call.chance;
        expected += call.chance;
    }
    drawing
        + gains.times(share.map(
            #[inline(always)]
            |share| share / (1.0 + CALL_OVERLAP * expected),
        ))
}
