//! A hand, or a whole game, among policies.

use super::full::Full;
use super::luck::{LUCKS, Oracle};
use super::{Candidate, Policy};
use crate::game::{Action, Board, Ending, Event, IllegalAction, Step, Table, win_payments};
use crate::model::{Objective, OutcomeValues, Pricer, Scale, Weights};
use crate::stats::Luck;
use crate::tiles::{BySeat, Points, Seat};

/// The kinds of luck of any draw, and then those that have a price: of self-draws, rons and ura dora.
pub(crate) type Lucks = Luck<{ URA + 1 }>;
/// For their self-draws and ours: whether one came, and its price in units and in thousands of points.
const SELF_DRAWS: usize = LUCKS;
/// For their draw of a tile that we ron, and ours of one that they do: free to keep it, and in riichi.
const RONS: usize = SELF_DRAWS + 2 * 3;
const URA: usize = RONS + 2 * 2;

/// How a hand has ended, if it has.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct HandResult {
    pub(crate) ending: Option<Ending>,
    pub(crate) winners: BySeat<bool>,
    pub(crate) dealt_in: Option<Seat>,
}

impl HandResult {
    /// Takes in an event that `table` has just dealt.
    pub(crate) fn follow(&mut self, event: &Event, table: &Table) {
        let dealer = table.board(Seat::default()).situation().dealer;
        match event {
            Event::StartHand(_) => *self = Self::default(),
            Event::Win(win) => {
                self.winners[win.seat] = true;
                self.dealt_in = Some(win.from).filter(|&from| from != win.seat);
                self.ending = Some(Ending::Won { by_dealer: self.winners[dealer] });
            }
            Event::DrawnHand(drawn) => {
                let exhausted =
                    |tenpai: BySeat<bool>| Ending::Exhausted { dealer_tenpai: tenpai[dealer] };
                self.ending = Some(drawn.tenpai.map_or(Ending::Aborted, exhausted));
            }
            _ => {}
        }
    }

    /// The placement points of the seat whose `board` has been paid, with its whole score
    /// [carried](Pricer::carried).
    pub(crate) fn worth(&self, board: &Board, weights: &Weights, objective: Objective) -> f32 {
        let (pricer, ending) = (Pricer::of(board, objective), self.ending);
        let ending = ending.expect("a hand ends in a win or a draw");
        pricer.settled(weights, ending, self.winners[board.seat()]) + pricer.carried()
    }
}

/// What one seat plays for, in a position that is played on from.
pub(crate) struct Stakes<'a> {
    seat: Seat,
    weights: &'a Weights,
    objective: Objective,
    pub(crate) scale: Scale,
    score: Points,
    carried: f32,
}

/// What one play-out came to for that seat.
pub(crate) struct Outcome {
    pub(crate) won: bool,
    pub(crate) dealt_in: bool,
    /// The change in its score.
    pub(crate) points: f64,
    pub(crate) placement: f64,
    pub(crate) luck: Lucks,
}

/// The mean lead of one way of playing on over another, on the same walls.
#[derive(Debug, Clone, Copy, Default)]
#[cfg(any(feature = "arena", feature = "train"))]
pub(crate) struct Lead {
    pub(crate) points: f64,
    pub(crate) placement: f64,
    pub(crate) luck: Lucks,
}

#[cfg(any(feature = "arena", feature = "train"))]
impl Lead {
    pub(crate) fn of(pairs: &[[Outcome; 2]]) -> Self {
        let share = 1.0 / pairs.len() as f64;
        pairs.iter().fold(Self::default(), |sum, [first, second]| Self {
            points: sum.points + share * (first.points - second.points),
            placement: sum.placement + share * (first.placement - second.placement),
            luck: sum.luck.plus(first.luck.plus(second.luck, -1.0), share as f32),
        })
    }
}

impl<'a> Stakes<'a> {
    pub(crate) fn of(board: &Board, weights: &'a Weights, objective: Objective) -> Self {
        let (seat, pricer) = (board.seat(), Pricer::of(board, objective));
        let (scale, score) =
            (OutcomeValues::new(weights, pricer).scale, board.situation().scores[seat]);
        Self { seat, weights, objective, scale, score, carried: pricer.carried() }
    }

    /// Makes the move `of`, holds to its plan, and plays the hand to its end.
    pub(crate) fn play_move(
        &self,
        table: Table,
        of: &Candidate,
        players: &mut BySeat<Full>,
    ) -> Outcome {
        Seat::ALL
            .into_iter()
            .for_each(|seat| players[seat].stay_dama(seat == self.seat && of.held));
        let discard = of.then_discard.map(|tile| table.board(self.seat).discard_of(tile));
        let plan = Vec::from_iter([of.action].into_iter().chain(discard));
        self.play(table, &plan, players).expect("built-in players are legal")
    }

    /// Takes the actions of `plan`, unless another player's claim comes first, and plays the hand to
    /// its end.
    pub(crate) fn play(
        &self,
        mut table: Table,
        mut plan: &[Action],
        players: &mut BySeat<impl Policy>,
    ) -> Result<Outcome, IllegalAction> {
        let (mut result, mut oracle) = (HandResult::default(), Oracle::of(&table));
        let mut luck = Lucks::default();
        loop {
            match table.step() {
                Step::Ask(seat) => {
                    let board = table.board(seat);
                    let planned = if seat == self.seat { plan.split_off_first() } else { None };
                    let action = planned.copied().filter(|&it| board.is_legal(it));
                    let action = action.unwrap_or_else(|| players[seat].choose(board));
                    table.act(seat, action)?;
                }
                Step::Event(Event::EndHand) | Step::Over(_) => break,
                Step::Event(event) => {
                    if matches!(event, Event::Draw { .. } | Event::Discard { .. }) {
                        plan = &[];
                    }
                    result.follow(&event, &table);
                    self.add_luck(&mut luck, &mut oracle, &event, &table);
                }
            }
        }
        let board = table.board(self.seat);
        Ok(Outcome {
            won: result.winners[self.seat],
            dealt_in: result.dealt_in == Some(self.seat),
            points: (board.situation().scores[self.seat] - self.score).0.into(),
            placement: (result.worth(board, self.weights, self.objective) - self.carried).into(),
            luck,
        })
    }

    fn add_luck(&self, Luck(sums): &mut Lucks, oracle: &mut Oracle, event: &Event, table: &Table) {
        let board = table.board(self.seat);
        let thousands = |winner, from, base| {
            win_payments(board.situation(), board.rules(), winner, from, base)[self.seat].0 as f32
                / 1000.0
        };
        match event {
            &Event::Draw { seat, tile: Some(tile) } => {
                let drawer = table.board(seat);
                let kind =
                    2 * usize::from(seat == self.seat) + usize::from(drawer.me().is_locked());
                for (surprise, winner, base) in oracle.rons_on(table, seat, tile.kind()) {
                    sums[RONS + kind] += surprise * thousands(winner, seat, base);
                }
            }
            Event::Win(win) => {
                for (surprise, base) in oracle.ura(win, table.board(win.seat)) {
                    sums[URA] += surprise * thousands(win.seat, win.from, base);
                }
            }
            _ => {}
        }
        let Some(draw) = oracle.follow(event, table) else { return };
        sums.iter_mut().zip(draw.luck[self.seat]).for_each(|(sum, more)| *sum += more);
        let sums = &mut sums[SELF_DRAWS + 3 * usize::from(draw.seat == self.seat)..];
        for (surprise, base) in draw.self_draws {
            let pricer = Pricer::of(board, self.objective);
            let price = pricer.self_draw(self.weights, draw.seat, base);
            let units = self.scale.units(price.placement() + pricer.carried() - self.carried);
            for (sum, figure) in sums.iter_mut().zip([1.0, units, price.points() / 1000.0]) {
                *sum += surprise * figure;
            }
        }
    }
}

/// Plays a game to its end and returns the final scores. `watch` sees each event, unmasked, with the
/// table as it stands after it.
#[cfg(any(test, feature = "train"))]
pub(crate) fn play_out<P: Policy>(
    table: &mut Table,
    players: &mut BySeat<P>,
    mut watch: impl FnMut(&Event, &Table),
) -> Result<BySeat<Points>, IllegalAction> {
    loop {
        match table.step() {
            Step::Event(event) => watch(&event, table),
            Step::Ask(seat) => table.act(seat, players[seat].choose(table.board(seat)))?,
            Step::Over(scores) => return Ok(scores),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;
    use crate::policy::PlayerSpec;
    use crate::stats::{Mean, without_luck};
    use crate::tiles::Players;

    #[test]
    fn each_kind_of_luck_has_a_mean_of_zero_and_rons_and_ura_dora_explain_more() {
        let (weights, greedy) = (Weights::shipped(Players::Four), "greedy".parse::<PlayerSpec>());
        let mut players = BySeat::from_fn(|_| greedy.as_ref().unwrap().build());
        let hand = |seed| {
            let mut table = Table::new(Rules::TENHOU, seed);
            while !matches!(table.step(), Step::Event(Event::StartHand(_))) {}
            let stakes = Stakes::of(table.board(Seat::default()), &weights, Objective::Points);
            stakes.play(table, &[], &mut players).unwrap()
        };
        let outcomes = Vec::from_iter((0..3000).map(hand));
        for kind in 0..=URA {
            let luck = Mean::from_iter(outcomes.iter().map(|it| it.luck.0[kind].into()));
            assert!(luck.value().abs() < 1.7 * luck.margin().unwrap(), "{kind}: {luck:?}");
        }
        let [by_draws, by_rons, by_all] = [RONS, URA, URA + 1].map(|kinds| {
            let only = |it: &Outcome| {
                let mut luck = it.luck;
                luck.0[kinds..].fill(0.0);
                (it.points, luck)
            };
            Mean::from_iter(without_luck(outcomes.iter().map(only))).variance().unwrap()
        });
        assert!(
            by_rons < 0.9 * by_draws && by_all < 0.95 * by_rons,
            "{by_draws} {by_rons} {by_all}"
        );
    }
}
