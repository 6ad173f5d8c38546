//! From evaluations to candidates, in order and with the figures that explain them.

use super::evaluation::{Evaluation, Evaluator, ending_value};
use super::passing::{Limits, WinOnOffer};
use crate::game::Action;
use crate::policy::Candidate;
use crate::search::table::{Payoff, Value};
use crate::shanten::Distance;

/// A move or an ending, with what it is ranked by.
struct Ranked<'a> {
    action: Action,
    /// An ending has none.
    evaluation: Option<&'a Evaluation>,
    payoff: Payoff,
    /// Only for a move that passes a win.
    limits: Option<Limits>,
    allowed: bool,
    merit: f32,
}

impl Evaluator<'_> {
    /// Unless `V` explains, there is only the best, without its figures.
    pub(super) fn rank<V: Value>(
        &self,
        evaluations: &[Evaluation],
        actions: &[Action],
    ) -> Vec<Candidate> {
        let endings = actions.iter().filter_map(|&action| {
            let payoff = ending_value(action, self.board, self.weights, self.outcomes)?;
            Some(Ranked {
                action,
                evaluation: None,
                limits: None,
                payoff,
                allowed: true,
                merit: payoff.placement(),
            })
        });
        let win = WinOnOffer::of(self);
        let moves = evaluations.iter().map(|evaluation| {
            let (payoff, merit) = (evaluation.payoff(), evaluation.merit());
            // Limits only lower a move, so one that is behind the win needs them only to be shown.
            let passed = win.as_ref().filter(|win| V::EXPLAINS || merit > win.placement());
            let limits = passed.map(|win| win.limits(&evaluation.of, payoff.win()));
            Ranked {
                action: evaluation.of.action,
                evaluation: Some(evaluation),
                payoff,
                limits,
                allowed: evaluation.allowed,
                merit: limits.map_or(merit, |limits| merit.min(limits.placement)),
            }
        });
        // The sort is stable, so a win stays ahead of a move that is only as good.
        let mut ranked: Vec<_> = endings.chain(moves).collect();
        ranked.sort_by(|a, b| b.allowed.cmp(&a.allowed).then(b.merit.total_cmp(&a.merit)));
        if !V::EXPLAINS {
            return vec![Candidate::new(ranked[0].action)];
        }
        let candidate =
            |Ranked { action, evaluation, payoff, limits, .. }| match (evaluation, limits) {
                (Some(evaluation), Some(limits)) => limits.hold(self.explained(evaluation, payoff)),
                (Some(evaluation), None) => self.explained(evaluation, payoff),
                (None, _) => valued(Candidate::new(action), payoff),
            };
        ranked.into_iter().map(candidate).collect()
    }

    fn explained(&self, evaluation: &Evaluation, payoff: Payoff) -> Candidate {
        let Evaluation { of, risk, .. } = evaluation;
        let (distance, payoff) = (Distance::of(of.hand), self.outcomes.reconciled(payoff));
        let then_discard = if of.action.discarded().is_none() { of.discard() } else { None };
        Candidate {
            shanten: Some(distance.shanten()),
            useful: distance.useful(),
            useful_count: Some(self.root.unseen.total(distance.useful())),
            danger: of.tile.map(|_| risk.danger),
            loss: (risk.chance() > 0.0).then(|| -risk.cost.points() / risk.chance()),
            folding: self.is_folding(evaluation),
            tenpai: Some(if distance.shanten() == 0 { 1.0 } else { payoff.tenpai() }),
            ..valued(Candidate::followed_by(of.action, then_discard), payoff)
        }
    }
}

fn valued(candidate: Candidate, payoff: Payoff) -> Candidate {
    Candidate {
        tenpai: Some(payoff.tenpai()),
        good_wait: payoff.good_wait(),
        win: Some(payoff.win()),
        mean_win: payoff.mean_win(),
        points: Some(payoff.points()),
        placement: Some(payoff.placement()),
        ..candidate
    }
}
