//! Whether the costs that `full` claims are real.
//!
//! Where a player's move differs from ours, both are played out from the true hands, on the same new walls,
//! by `fast` in every seat. What luck is left in the gap between them is then regressed out.

use std::sync::Arc;

use serde::Serialize;

use super::luck::{LUCKS, Oracle};
use super::players::{fast, full, stakes};
use super::study::each_game;
use crate::analysis::played;
use crate::game::{Action, Board, BoardError, Event, Table};
use crate::model::{Objective, Pricer, Scale, Weights};
use crate::policy::full::Full;
use crate::policy::{Candidate, Policy, play_hand};
use crate::records::Record;
use crate::stats::{Generator, Mean, Z_95, generator};
use crate::tiles::{BySeat, Seat};

/// Placement points are written as this many points to an ordinary win, at every standing.
const POINTS_OF_UNIT: f32 = 6200.0;
/// The sizes of claim, each up to so many points.
const SIZES: [(&str, f32); 5] = [
    ("under 50", 50.0),
    ("50 to 250", 250.0),
    ("250 to 500", 500.0),
    ("500 to 1000", 1000.0),
    ("over 1000", f32::INFINITY),
];
/// Those from 250 on again, by whether they are beyond their own margins.
const MARGINS: [(&str, bool); 2] = [("over 250, unsure", false), ("over 250, sure", true)];
/// Large claims are few, so one is played on a wall more for each so many points, up to a limit.
const POINTS_OF_WALL: f32 = 150.0;
const MOST_WALLS: usize = 8;
/// The kinds of luck, and then for our self-draws and theirs: whether one came, and its price.
const FORK_LUCKS: usize = LUCKS + 4;
/// The passes that fit the prices of luck. Its kinds are nearly independent, so a few are enough.
const PASSES: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Decision {
    Far,
    OneShanten,
    Wait,
    Threat,
    Riichi,
    Call,
    Ending,
}

const DECISIONS: [(&str, Decision); 7] = [
    ("far hand", Decision::Far),
    ("1-shanten", Decision::OneShanten),
    ("choice of wait", Decision::Wait),
    ("under threat", Decision::Threat),
    ("riichi or dama", Decision::Riichi),
    ("call or kan", Decision::Call),
    ("win or abort", Decision::Ending),
];

/// The mean of some pairs of play-outs. Each figure is our move's less the player's, in points.
struct Fork {
    decision: Decision,
    claimed: f32,
    margin: f32,
    realised: f32,
    luck: [f32; FORK_LUCKS],
}

#[derive(Default)]
pub(crate) struct Forks {
    forks: Vec<Fork>,
    /// Counted once for each player.
    hands: u64,
}

/// The costs of one group of forks, in points: for each fork, or in all for each hand played.
#[derive(Debug, Serialize)]
pub(crate) struct Costs {
    pub(crate) costs: &'static str,
    pub(crate) forks: u64,
    pub(crate) claimed: f64,
    pub(crate) realised: f64,
    /// Half of its 95% interval.
    pub(crate) margin: Option<f64>,
}

impl Decision {
    fn between(best: &Candidate, played: &Candidate, is_under_threat: bool) -> Self {
        let either = |test: fn(&Candidate) -> bool| test(best) || test(played);
        if either(|it| matches!(it.action, Action::Win | Action::NineTerminals)) {
            Self::Ending
        } else if either(|it| matches!(it.action, Action::Meld(_))) {
            Self::Call
        } else if best.is_riichi() != played.is_riichi() {
            Self::Riichi
        } else if is_under_threat {
            Self::Threat
        } else {
            match best.shanten.min(played.shanten) {
                Some(0) => Self::Wait,
                Some(1) => Self::OneShanten,
                _ => Self::Far,
            }
        }
    }
}

impl Forks {
    /// Adds saved games that show all four hands. A fault names the place of its game.
    pub(crate) fn add_records(
        &mut self,
        weights: &Arc<Weights>,
        records: &[Record],
    ) -> Result<(), (usize, BoardError)> {
        let first = self.hands;
        let game =
            |place, record: &Record| Self::of_game(record, weights, &mut generator(first, place));
        for Self { forks, hands } in each_game(records, game)? {
            self.forks.extend(forks);
            self.hands += hands;
        }
        Ok(())
    }

    fn of_game(
        record: &Record,
        weights: &Arc<Weights>,
        dice: &mut Generator,
    ) -> Result<Self, BoardError> {
        let objectives = BySeat::from_fn(|seat| stakes(record, seat));
        let [mut advisers, mut players] =
            [full, fast].map(|player| BySeat::from_fn(|seat| player(weights, objectives[seat])));
        let (mut boards, mut all) =
            (BySeat::from_fn(|seat| Board::new(seat, record.rules)), Self::default());
        for (index, event) in record.events.iter().enumerate() {
            boards.0.iter_mut().try_for_each(|board| board.apply(event))?;
            all.hands += 4 * u64::from(matches!(event, Event::StartHand(_)));
            // The discard after a riichi or a call is part of that move.
            if !matches!(event, Event::Draw { .. } | Event::Discard { .. }) {
                continue;
            }
            for seat in Seat::ALL.into_iter().filter(|&seat| boards[seat].actions().len() > 1) {
                let (board, adviser) = (&boards[seat], &mut advisers[seat]);
                let Some(played) = played(board, &record.events[index + 1..]) else { continue };
                let decision = adviser.decide(board);
                let (best, others) = decision.candidates().split_first().expect("there is a move");
                let Some(played) = others.iter().find(|it| it.is_same_move(&played)) else {
                    continue;
                };
                let Some((ours, theirs)) = best.placement.zip(played.placement) else { continue };
                let (scale, is_under_threat) =
                    adviser.with_reading(board, |it| (it.outcomes.scale, it.is_threatening()));
                let points = |placement: f32| placement / scale.unit * POINTS_OF_UNIT;
                let fork = Fork {
                    decision: Decision::between(best, played, is_under_threat),
                    claimed: points(ours - theirs),
                    margin: points(played.margin.unwrap_or(0.0)),
                    realised: 0.0,
                    luck: [0.0; FORK_LUCKS],
                };
                let play_out =
                    PlayOut { boards: &boards, seat, weights, objective: objectives[seat], scale };
                all.forks.extend(play_out.settle(fork, [best, played], &mut players, dice));
            }
        }
        Ok(all)
    }

    /// By size of claim, by kind of decision, and in all. Empty groups are left out.
    pub(crate) fn costs(&self) -> [Vec<Costs>; 3] {
        let realised = self.without_luck();
        let group = |costs, holds: &dyn Fn(&Fork) -> bool| {
            let forks = || self.forks.iter().zip(&realised).filter(|(fork, _)| holds(fork));
            let claimed = Mean::from_iter(forks().map(|(fork, _)| f64::from(fork.claimed)));
            let realised = Mean::from_iter(forks().map(|(_, &realised)| realised));
            (claimed.count() > 0).then(|| Costs {
                costs,
                forks: claimed.count(),
                claimed: claimed.value(),
                realised: realised.value(),
                margin: realised.margin(),
            })
        };
        let size = |fork: &Fork| SIZES.iter().find(|size| fork.claimed < size.1).map(|size| size.0);
        let by_size =
            SIZES.iter().filter_map(|&(name, _)| group(name, &|it| size(it) == Some(name)));
        let by_margin = MARGINS.iter().filter_map(|&(name, is_beyond)| {
            group(name, &|it| it.claimed >= SIZES[1].1 && (it.claimed > it.margin) == is_beyond)
        });
        let by_decision =
            DECISIONS.iter().filter_map(|&(name, kind)| group(name, &|it| it.decision == kind));
        let in_all = group("each hand", &|_| true).map(
            |Costs { costs, forks, claimed, realised: mean, .. }| {
                let per_hand = forks as f64 / self.hands as f64;
                let spread = realised.iter().map(|it| it * it).sum::<f64>().sqrt();
                let margin = (forks > 1).then(|| Z_95 * spread / self.hands as f64);
                Costs {
                    costs,
                    forks,
                    claimed: claimed * per_hand,
                    realised: mean * per_hand,
                    margin,
                }
            },
        );
        [by_size.chain(by_margin).collect(), by_decision.collect(), in_all.into_iter().collect()]
    }

    /// Each realised cost, less its luck at the prices that explain most.
    fn without_luck(&self) -> Vec<f64> {
        let mut rest: Vec<_> =
            self.forks.iter().map(|it| f64::from(it.realised - it.claimed)).collect();
        // Among a few forks, the prices would explain away the costs themselves.
        let passes = if self.forks.len() > 20 * FORK_LUCKS { PASSES } else { 0 };
        for kind in (0..passes).flat_map(|_| 0..FORK_LUCKS) {
            let lucks = || self.forks.iter().map(|fork| f64::from(fork.luck[kind]));
            let square: f64 = lucks().map(|luck| luck * luck).sum();
            let product: f64 = lucks().zip(&rest).map(|(luck, rest)| luck * rest).sum();
            let price = if square > 0.0 { product / square } else { 0.0 };
            rest.iter_mut().zip(lucks()).for_each(|(rest, luck)| *rest -= price * luck);
        }
        rest.iter().zip(&self.forks).map(|(rest, fork)| rest + f64::from(fork.claimed)).collect()
    }
}

/// A position, to be played on from.
struct PlayOut<'a> {
    boards: &'a BySeat<Board>,
    seat: Seat,
    weights: &'a Weights,
    objective: Objective,
    scale: Scale,
}

impl PlayOut<'_> {
    /// The `fork` between two `moves`, with what came of them on new walls.
    fn settle(
        &self,
        mut fork: Fork,
        moves: [&Candidate; 2],
        players: &mut BySeat<Full>,
        dice: &mut Generator,
    ) -> Option<Fork> {
        let walls = (1 + (fork.claimed / POINTS_OF_WALL) as usize).min(MOST_WALLS);
        for _ in 0..walls {
            let table = Table::reshuffled(self.boards, dice)?;
            for (of, sign) in moves.into_iter().zip([1.0, -1.0]) {
                let ((worth, lucks), share) =
                    (self.run(table.clone(), of, players), sign / walls as f32);
                fork.realised += share * worth * POINTS_OF_UNIT;
                fork.luck.iter_mut().zip(lucks).for_each(|(sum, luck)| *sum += share * luck);
            }
        }
        Some(fork)
    }

    /// What the move comes to in units, and its luck.
    fn run(
        &self,
        mut table: Table,
        of: &Candidate,
        players: &mut BySeat<Full>,
    ) -> (f32, [f32; FORK_LUCKS]) {
        let Self { seat, weights, objective, scale, .. } = *self;
        let mut lucks = [0.0; FORK_LUCKS];
        let (mut oracle, carried) =
            (Oracle::of(&table), Pricer::of(table.board(seat), objective).carried());
        let result = play_hand(&mut table, (seat, of), players, |event, table| {
            let Some(draw) = oracle.follow(event, table) else { return };
            lucks.iter_mut().zip(draw.luck[seat]).for_each(|(sum, more)| *sum += more);
            let pricer = Pricer::of(table.board(seat), objective);
            for (surprise, base) in draw.self_draws {
                let price = pricer.self_draw(weights, draw.seat, base) + pricer.carried() - carried;
                let whose = LUCKS + 2 * usize::from(draw.seat == seat);
                lucks[whose] += surprise;
                lucks[whose + 1] += surprise * scale.units(price);
            }
        });
        (scale.units(result.worth(table.board(seat), weights, objective) - carried), lucks)
    }
}
