//! Playing a mistake out beside the best move.

use serde::Serialize;

use super::{Address, Review, Verdict};
use crate::analysis::simulate::Simulation;
use crate::analysis::{Gap, Stop};

/// What play-outs say of a move that is not the best. Its figures are in the measure of the cost.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SecondOpinion {
    /// How many times each of the two moves was played out.
    pub play_outs: u64,
    /// How far the played move fell behind the best. It is negative if it did better.
    pub cost: f64,
    /// Half of its 95% interval.
    pub margin: f64,
    /// What that says of the verdict.
    pub verdict: Finding,
}

/// Whether play-outs bear a verdict out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Finding {
    /// The best move did better, by more than chance.
    Held,
    /// The played move did.
    Reversed,
    /// Neither did.
    Unsure,
}

impl Finding {
    /// That of a move's `gap` to the best.
    pub(crate) fn of(gap: Gap) -> Self {
        match (gap.is_real, gap.mean > 0.0) {
            (false, _) => Self::Unsure,
            (true, true) => Self::Held,
            (true, false) => Self::Reversed,
        }
    }
}

impl Verdict {
    /// That of the play-outs, if it has had any.
    pub fn second_opinion(&self) -> Option<SecondOpinion> {
        let simulated = self.played()?.simulated?;
        let gap = simulated.gap?;

        Some(SecondOpinion {
            play_outs: simulated.play_outs,
            cost: gap.mean,
            margin: gap.margin,
            verdict: Finding::of(gap),
        })
    }
}

impl Review {
    /// Plays each slip or worse out so many times beside the best move, with the hidden tiles dealt
    /// anew each time, for a [second opinion](Verdict::second_opinion). That takes at least two.
    pub fn simulate(&mut self, play_outs: u32) {
        for at in self.mistakes() {
            self.simulate_at(at, play_outs, &Stop::default());
        }
    }

    /// The moments of the slips and worse, in order.
    pub(crate) fn mistakes(&self) -> Vec<Address> {
        self.verdicts.iter().filter(|it| it.grade.is_mistake()).map(|it| it.at).collect()
    }

    /// The verdict `at` that moment, if its move is not the best and can be played out.
    pub(crate) fn simulate_at(
        &mut self,
        at: Address,
        play_outs: u32,
        stop: &Stop,
    ) -> Option<&Verdict> {
        let mut decisions = self.timeline.moments().zip(&mut self.verdicts);
        let (moment, verdict) = decisions.find(|(_, verdict)| verdict.at == at)?;
        let played = verdict.played.filter(|&played| played > 0)?;
        let simulation = Simulation {
            board: &moment.scene.board,
            settings: &self.judge.aims(),
            seed: moment.event as u64,
            stop,
        };
        let results = simulation.of_game(&[verdict.best(), verdict.played()?], play_outs)?;
        for (place, result) in [0, played].into_iter().zip(results) {
            verdict.candidates[place].simulated = Some(result);
        }
        Some(verdict)
    }
}
