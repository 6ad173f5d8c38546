//! Playing the closest candidates out, on the same hidden hands and walls.

mod deal;
mod rivers;
#[cfg(test)]
mod tests;

use super::Stop;
use super::work::in_parallel;
use crate::game::{Action, Board, Setup, SetupError, Table};
use crate::model::{Objective, Pricer, Weights};
use crate::policy::full::{Full, Settings};
use crate::policy::{Candidate, Gap, Simulated, play_hand};
use crate::stats::{Mean, Rate, generator};
use crate::tiles::BySeat;
use rivers::Rivers;

/// The most play-outs of one candidate.
pub(crate) const MOST_PLAY_OUTS: u32 = 1_000_000;
/// How many candidates are played out.
const CANDIDATES: usize = 3;
/// The play-outs whose results are held at once.
const CHUNK: usize = 2048;

/// One play-out of one candidate.
struct Outcome {
    won: bool,
    dealt_in: bool,
    points: f64,
    /// In what is played for.
    worth: f64,
}

#[derive(Clone, Default)]
struct Tally {
    wins: Rate,
    deal_ins: Rate,
    points: Mean,
    worth: Mean,
    behind: Mean,
}

pub(super) struct Simulation<'a> {
    pub(super) setup: &'a Setup,
    pub(super) board: &'a Board,
    pub(super) settings: &'a Settings,
    pub(super) seed: u64,
    pub(super) stop: &'a Stop,
}

impl Simulation<'_> {
    /// Fills in the results of the first few `candidates`.
    pub(super) fn run(
        &self,
        candidates: &mut [Candidate],
        play_outs: u32,
    ) -> Result<(), SetupError> {
        if !self.board.must_act() {
            return Err(SetupError::NothingToPlay);
        }
        let places = closest(candidates);
        let moves: Vec<_> = places.iter().map(|&place| &candidates[place]).collect();
        let near = moves.iter().filter(|of| matches!(of.shanten, Some(0 | 1)));
        let rivers = Rivers::of(self.setup, self.board, near.flat_map(|of| of.useful).collect())?;
        let can_ron = Full::new(self.settings.clone())
            .with_reading(self.board, |reading| reading.opponents.each_ref().map(|it| it.can_ron));
        let weights = self.settings.weights.clone().unwrap_or_else(Weights::shipped);
        let mut tallies = vec![Tally::default(); moves.len()];
        let numbers: Vec<_> = (0..play_outs.min(MOST_PLAY_OUTS)).collect();
        for chunk in numbers.chunks(CHUNK).take_while(|_| !self.stop.is_requested()) {
            let play = |players: &mut BySeat<Full>, number: u32| {
                if self.stop.is_requested() {
                    return Some(Vec::new());
                }
                let dice = &mut generator(self.seed, number.into());
                let table = deal::deal(&rivers, can_ron, dice)?;
                Some(
                    moves
                        .iter()
                        .map(|of| self.play_out(table.clone(), of, players, &weights))
                        .collect(),
                )
            };
            for outcomes in in_parallel(chunk.to_vec(), || self.players(), play) {
                let outcomes: Vec<_> = outcomes.ok_or(SetupError::NoDeal)?;
                tallies
                    .iter_mut()
                    .zip(&outcomes)
                    .for_each(|(tally, it)| tally.add(it, &outcomes[0]));
            }
        }
        let has_places = matches!(self.settings.objective, Objective::Placement(_));
        for (place, tally) in places.into_iter().zip(tallies) {
            candidates[place].simulated = Some(tally.result(place == 0, has_places));
        }
        Ok(())
    }

    /// `fast` in every seat. The opponents have ordinary aims, whatever ours are.
    fn players(&self) -> BySeat<Full> {
        BySeat::from_fn(|seat| {
            let objective = match self.settings.objective {
                Objective::Win if seat != self.board.seat() => Objective::Points,
                objective => objective,
            };
            let holds_dama = seat == self.board.seat();
            Full::new(Settings { searches: false, objective, holds_dama, ..self.settings.clone() })
        })
    }

    fn play_out(
        &self,
        mut table: Table,
        of: &Candidate,
        players: &mut BySeat<Full>,
        weights: &Weights,
    ) -> Outcome {
        let (ours, objective) = (self.board.seat(), self.settings.objective);
        let result = play_hand(&mut table, (ours, of), players, |_, _| ());
        let (board, won) = (table.board(ours), result.winners[ours]);
        let [before, after] = [self.board, board].map(|it| it.situation().scores[ours]);
        let points = f64::from((after - before).0);
        let worth = match objective {
            Objective::Points => points,
            Objective::Win => won.into(),
            Objective::Placement(_) => {
                let carried = Pricer::of(self.board, objective).carried();
                (result.worth(board, weights, objective) - carried).into()
            }
        };
        Outcome { won, dealt_in: result.dealt_in == Some(ours), points, worth }
    }
}

/// The places of the best few moves. One discard stands for each call, so that passing has its turn.
fn closest(candidates: &[Candidate]) -> Vec<usize> {
    let is_new = |&place: &usize| {
        let action = candidates[place].action;
        !matches!(action, Action::Meld(_))
            || candidates[..place].iter().all(|it| it.action != action)
    };
    let mut places: Vec<_> = (0..candidates.len()).filter(is_new).take(CANDIDATES).collect();
    let pass = candidates.iter().position(|it| it.action == Action::Pass);
    if let Some(pass) = pass.filter(|pass| !places.contains(pass)) {
        places[CANDIDATES - 1] = pass;
    }
    places
}

impl Tally {
    fn add(&mut self, outcome: &Outcome, first: &Outcome) {
        self.wins.record(outcome.won);
        self.deal_ins.record(outcome.dealt_in);
        self.points.push(outcome.points);
        self.worth.push(outcome.worth);
        self.behind.push(first.worth - outcome.worth);
    }

    fn result(&self, is_first: bool, has_places: bool) -> Simulated {
        let mean = self.behind.value();
        let gap = |margin| Gap { mean, margin, is_real: mean.abs() > margin };
        Simulated {
            play_outs: self.wins.trials,
            win: self.wins.value(),
            win_ci95: self.wins.interval().into(),
            deal_in: self.deal_ins.value(),
            deal_in_ci95: self.deal_ins.interval().into(),
            points: self.points.value(),
            ci95: self.points.interval().map(Into::into),
            placement: has_places.then(|| self.worth.value()),
            gap: self.behind.margin().filter(|_| !is_first).map(gap),
        }
    }
}
