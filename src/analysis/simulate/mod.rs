//! Playing the closest candidates out, on the same hidden hands and walls.

mod deal;
mod rivers;
#[cfg(test)]
mod tests;

use super::Stop;
use super::work::in_parallel;
use crate::game::{Action, Board, Setup, SetupError};
use crate::model::Objective;
use crate::policy::full::{Full, Settings};
use crate::policy::{Candidate, Gap, Outcome, Simulated, Stakes};
use crate::stats::{Mean, Rate, generator, without_luck};
use crate::tiles::BySeat;
use deal::Known;
use rivers::Rivers;

/// The most play-outs of one candidate.
pub(crate) const MOST_PLAY_OUTS: u32 = 1_000_000;
/// How many candidates are played out.
const CANDIDATES: usize = 3;
/// The play-outs whose results are held at once, and whose luck is priced together.
const CHUNK: usize = 2048;

#[derive(Clone, Default)]
struct Tally {
    wins: Rate,
    deal_ins: Rate,
    points: Mean,
    worth: Mean,
    behind: Mean,
}

pub(super) struct Simulation<'a> {
    pub(super) board: &'a Board,
    pub(super) settings: &'a Settings,
    pub(super) seed: u64,
    pub(super) stop: &'a Stop,
}

impl Simulation<'_> {
    /// Fills in the results of the first few `candidates` of a typed position.
    pub(super) fn run(
        &self,
        setup: &Setup,
        candidates: &mut [Candidate],
        play_outs: u32,
    ) -> Result<(), SetupError> {
        if !self.board.must_act() {
            return Err(SetupError::NothingToPlay);
        }
        let places = closest(candidates);
        let moves: Vec<_> = places.iter().map(|&place| &candidates[place]).collect();
        let near = moves.iter().filter(|of| matches!(of.shanten, Some(0 | 1)));
        let rivers = Rivers::of(setup, self.board, near.flat_map(|of| of.useful).collect())?;
        let results =
            self.play(&Known::Typed(&rivers), &moves, play_outs).ok_or(SetupError::NoDeal)?;
        for (place, result) in places.into_iter().zip(results) {
            candidates[place].simulated = Some(result);
        }
        Ok(())
    }

    /// The results of some `moves` in a real game; `None` if no hidden hands are found for it.
    pub(super) fn of_game(&self, moves: &[&Candidate], play_outs: u32) -> Option<Vec<Simulated>> {
        self.play(&Known::Whole(self.board), moves, play_outs)
    }

    fn play(
        &self,
        known: &Known<'_>,
        moves: &[&Candidate],
        play_outs: u32,
    ) -> Option<Vec<Simulated>> {
        let can_ron = Full::new(self.settings.clone()).with_reading(self.board, |reading| {
            [0, 1, 2].map(|rival| reading.opponents.get(rival).map_or(0.0, |it| it.can_ron))
        });
        let weights = self.settings.weights_for(self.board.players());
        let objective = self.settings.objective;
        let stakes = Stakes::of(self.board, &weights, objective);
        let mut tallies = vec![Tally::default(); moves.len()];
        let numbers: Vec<_> = (0..play_outs.min(MOST_PLAY_OUTS)).collect();
        for chunk in numbers.chunks(CHUNK) {
            let play = |players: &mut BySeat<Full>, number: u32| {
                if self.stop.is_requested() {
                    return None;
                }
                let table = deal::deal(known, can_ron, &mut generator(self.seed, number.into()))?;
                Some(Vec::from_iter(
                    moves.iter().map(|of| stakes.play_move(table.clone(), of, players)),
                ))
            };
            let deals = in_parallel(chunk.to_vec(), || self.players(), play);
            let deals: Vec<_> = deals.into_iter().collect::<Option<_>>()?;
            let mut first = None;
            for (place, tally) in tallies.iter_mut().enumerate() {
                let worth = tally.add(deals.iter().map(|outcomes| &outcomes[place]), objective);
                let first = first.get_or_insert_with(|| worth.clone());
                first.iter().zip(worth).for_each(|(first, own)| tally.behind.push(first - own));
            }
        }
        let has_places = matches!(objective, Objective::Placement(_));
        Some(
            tallies
                .iter()
                .enumerate()
                .map(|(place, it)| it.result(place == 0, has_places))
                .collect(),
        )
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
    /// Takes in some `outcomes`, and returns what each is worth in what is played for.
    fn add<'a>(
        &mut self,
        outcomes: impl ExactSizeIterator<Item = &'a Outcome> + Clone,
        objective: Objective,
    ) -> Vec<f64> {
        for outcome in outcomes.clone() {
            self.wins.record(outcome.won);
            self.deal_ins.record(outcome.dealt_in);
        }
        let points = without_luck(outcomes.clone().map(|it| (it.points, it.luck)));
        self.points.merge(points.iter().copied().collect());
        let worth = match objective {
            Objective::Points => points,
            Objective::Win => outcomes.map(|it| it.won.into()).collect(),
            Objective::Placement(_) => without_luck(outcomes.map(|it| (it.placement, it.luck))),
        };
        self.worth.merge(worth.iter().copied().collect());
        worth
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
