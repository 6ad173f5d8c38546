//! Carries values back from the exhaustive draw to the present.

use super::fold::FoldTurn;
use super::graph::{Depth, Graph};
use super::wins::Winning;
use super::{Climate, Folding, Odds, Payoff, Stance, Worth};
use crate::tiles::ByKind;

/// Lower than any line of play.
const FORBIDDEN: Payoff = Payoff::ending(-1e6, 0.0);
/// Each turn that a tile is not drawn makes it likelier the next, by about this much.
const RIPENING: f32 = 0.011;
/// A wait that has not come yet is more often one that somebody is holding back, so a mean discard
/// rate overstates a long wait. This share brings self-play's wins in line with their forecasts.
const RON_RATE: f32 = 0.8;
/// A riichi at the very end leaves no draw to win with, and is not allowed.
const DRAWS_FOR_RIICHI: usize = 1;

/// One climate's values.
struct Values<W> {
    /// Each slot's value from this turn on, and from the next.
    now: Vec<W>,
    later: Vec<W>,
    /// Each riichi hand's value from the next turn on, ippatsu being over.
    standing: Vec<W>,
}

/// One turn in one climate.
struct Turn<'a, W> {
    graph: &'a Graph,
    depth: Depth,
    climate: &'a Climate,
    index: usize,
    draws_left: usize,
    fold: FoldTurn<W>,
    /// The values once a first riichi has come.
    threatened: Option<&'a Values<W>>,
}

/// Each slot's value now.
pub(super) fn run<W: Worth>(graph: &Graph, odds: &Odds, folding: &Folding) -> Vec<W> {
    let blank = || Values {
        now: vec![W::default(); graph.slots as usize],
        later: vec![W::default(); graph.slots as usize],
        standing: vec![W::default(); graph.riichi.len()],
    };
    let mut values: Vec<_> = odds.climates.iter().map(|_| blank()).collect();
    for (index, &depth) in graph.depths.iter().enumerate().rev() {
        for (place, climate) in odds.climates.iter().enumerate().rev() {
            let (own, worse) = values[place..].split_first_mut().expect("a climate has values");
            let turn = Turn {
                graph,
                depth,
                climate,
                index,
                draws_left: odds.draws() - index,
                fold: folding.at(place, index),
                threatened: worse.first(),
            };
            std::mem::swap(&mut own.now, &mut own.later);
            turn.play_in_riichi(own);
            turn.play_silently(own);
            turn.choose(&mut own.now);
        }
    }
    values.swap_remove(0).now
}

impl<W: Worth> Turn<'_, W> {
    fn stance(&self, riichi: bool) -> &Stance {
        &self.climate.turns[self.index].stances[usize::from(riichi)]
    }

    fn ripeness(&self) -> f32 {
        1.0 + RIPENING * self.index as f32
    }

    /// The chance that one of several tiles comes, given how many are expected.
    #[inline]
    fn at_least_one(expected: f32) -> f32 {
        expected / (1.0 + expected * (0.35 + 0.3 * expected))
    }

    /// The opponents' round. Our ron comes before their win half of the time.
    #[inline]
    fn round(&self, goes_on: W, ended: W, ends: f32, ron: &Winning, ippatsu: bool) -> W {
        let share = self.climate.turns[self.index].share;
        let chance = Self::at_least_one(ron.chance * share * RON_RATE) * (1.0 - 0.5 * ends);
        goes_on.or(ends, ended).or(chance, W::from_payoff(&ron.payoffs[usize::from(ippatsu)]))
    }

    fn play_in_riichi(&self, values: &mut Values<W>) {
        let (stance, threat) = (self.stance(true), self.climate.turns[self.index].threat);
        let ended = W::from_payoff(&stance.ended);
        let danger = self.climate.thirds.iter().sum::<f32>() / 3.0 * stance.menace;
        let loss = W::from_payoff(&self.climate.mean_loss[1]);
        for (place, hand) in self.graph.riichi[..self.depth.riichi].iter().enumerate() {
            let [ron, tsumo] = &hand.wins;
            let missed = values.standing[place].or(danger, loss);
            let [mut standing, mut entering] = [false, true].map(|ippatsu| {
                let won = W::from_payoff(&tsumo.payoffs[usize::from(ippatsu)]);
                let goes_on = match self.draws_left {
                    0 => W::from_payoff(&self.climate.drawn[2]),
                    _ => missed.or((tsumo.chance * self.ripeness()).min(1.0), won),
                };
                self.round(goes_on, ended, stance.ends, ron, ippatsu)
            });
            if let Some(threatened) = self.threatened {
                let worse = threatened.standing[place];
                (standing, entering) =
                    (standing.or(threat, worse), entering + (worse - standing) * threat);
            }
            values.standing[place] = standing;
            values.now[hand.slot as usize] = if self.draws_left < DRAWS_FOR_RIICHI && self.index > 0
            {
                W::from_payoff(&FORBIDDEN)
            } else {
                (entering - W::from_payoff(&Payoff::ending(hand.penalty, 0.0))).ready(hand.is_good)
            };
        }
    }

    fn play_silently(&self, values: &mut Values<W>) {
        let (graph, odds, stance) =
            (self.graph, &self.climate.turns[self.index], self.stance(false));
        let (now, later) = (values.now.as_mut_slice(), values.later.as_slice());
        let ended = W::from_payoff(&stance.ended);
        let loss = W::from_payoff(&self.climate.mean_loss[0]);
        let dangers = self.climate.thirds.map(|danger| danger * stance.menace);
        let (mut draws_start, mut calls_start) = (0, 0);
        for hand in &graph.waiting[..self.depth.waiting] {
            let (slot, is_ready) = (hand.slot as usize, hand.wins != 0);
            let [ron, tsumo] = &graph.wins[hand.wins as usize];
            let goes_on = if self.draws_left == 0 {
                W::from_payoff(&self.climate.drawn[usize::from(is_ready)])
            } else {
                // A draw that is no use is thrown, unless it is dangerous enough to fold for.
                let fold = self.fold.after_draw.with(hand.exposure);
                let [safest, middle, worst] =
                    dangers.map(|danger| fold.better(later[slot].or(danger, loss)));
                let missed = (safest + middle + worst) * (1.0 / 3.0);
                let mut gains = (W::from_payoff(&tsumo.payoffs[0]) - missed) * tsumo.chance;
                for draw in &graph.draws[draws_start..hand.draws_end as usize] {
                    gains = gains + (fold.better(later[draw.to as usize]) - missed) * draw.chance;
                }
                let drawing = missed + gains * self.ripeness();
                let (mut gains, mut expected) = (W::default(), 0.0);
                for call in &graph.calls[calls_start..hand.calls_end as usize] {
                    gains =
                        gains + (drawing.better(later[call.to as usize]) - drawing) * call.chance;
                    expected += call.chance;
                }
                drawing + gains * (odds.share / (1.0 + 0.4 * expected))
            };
            (draws_start, calls_start) = (hand.draws_end as usize, hand.calls_end as usize);
            let mut value = if is_ready {
                self.round(goes_on, ended, stance.ends, ron, false)
            } else {
                goes_on.or(stance.ends, ended)
            };
            if let Some(threatened) = self.threatened {
                value = value.or(odds.threat, threatened.now[slot]);
            }
            // At the root the caller folds, as it knows which tile has just passed.
            if self.index > 0 {
                value = value.better(self.fold.at_start.with(hand.exposure));
            }
            now[slot] = if is_ready { value.ready(hand.is_good) } else { value };
        }
    }

    /// The discards that lead into this turn.
    fn choose(&self, now: &mut [W]) {
        let Some(before) = self.index.checked_sub(1) else { return };
        let menace = self.climate.turns[before].stances[0].menace;
        let losses = ByKind::from_fn(|kind| W::from_payoff(&self.climate.loss[kind]));
        let (mut slot, mut best) = (0, W::default());
        for throw in &self.graph.throws[..self.depth.throws] {
            let value = now[throw.to as usize]
                .or(self.climate.danger[throw.kind] * menace, losses[throw.kind]);
            best = if throw.slot == slot { best.better(value) } else { value };
            slot = throw.slot;
            now[slot as usize] = best;
        }
    }
}
