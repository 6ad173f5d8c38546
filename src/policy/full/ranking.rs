//! From evaluations to candidates, in order and with the figures that explain them.

use super::evaluation::{Evaluation, Evaluator, ending_value};
use crate::game::Action;
use crate::policy::Candidate;
use crate::search::table::{Payoff, Value};
use crate::shanten::Distance;

struct Ranked {
    candidate: Candidate,
    allowed: bool,
    merit: f32,
}

impl Evaluator<'_> {
    pub(super) fn rank<V: Value>(
        &self,
        evaluations: &[Evaluation],
        actions: &[Action],
    ) -> Vec<Candidate> {
        let endings = actions.iter().filter_map(|&action| {
            let payoff = ending_value(action, self.board, self.weights, self.outcomes)?;
            Some(Ranked {
                candidate: valued(action, payoff),
                allowed: true,
                merit: payoff.placement(),
            })
        });
        let moves = evaluations.iter().map(|evaluation| Ranked {
            candidate: match V::EXPLAINS {
                true => self.explained(evaluation),
                false => Candidate::new(evaluation.of.action),
            },
            allowed: evaluation.allowed,
            merit: evaluation.merit(),
        });
        let mut ranked: Vec<_> = endings.chain(moves).collect();
        ranked.sort_by(|a, b| b.allowed.cmp(&a.allowed).then(b.merit.total_cmp(&a.merit)));
        ranked.into_iter().map(|ranked| ranked.candidate).collect()
    }

    fn explained(&self, evaluation: &Evaluation) -> Candidate {
        let Evaluation { of, risk, .. } = evaluation;
        let (distance, payoff) =
            (Distance::of(of.hand), self.outcomes.reconciled(evaluation.payoff()));
        Candidate {
            then_discard: of.discard().filter(|_| of.action.discarded().is_none()),
            shanten: Some(distance.shanten()),
            useful: distance.useful(),
            useful_count: self.root.unseen.total(distance.useful()),
            danger: of.tile.map(|_| risk.danger),
            loss: (risk.chance() > 0.0).then(|| -risk.cost.points() / risk.chance()),
            folding: self.is_folding(evaluation),
            tenpai: Some(if distance.shanten() == 0 { 1.0 } else { payoff.tenpai() }),
            ..valued(of.action, payoff)
        }
    }
}

fn valued(action: Action, payoff: Payoff) -> Candidate {
    Candidate {
        tenpai: Some(payoff.tenpai()),
        good_wait: payoff.good_wait(),
        win: Some(payoff.win()),
        mean_win: payoff.mean_win(),
        points: Some(payoff.points()),
        placement: Some(payoff.placement()),
        ..Candidate::new(action)
    }
}
