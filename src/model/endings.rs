//! The chance of each final place after one move.
//!
//! The judge gives one value for a move, and not the places behind it. So the hand's endings are
//! listed with rough chances, which are then shifted as little as will make them worth that value.

use super::opponent::SIZES;
use super::{Reading, placement};
use crate::game::{Action, Ending, Prizes, Situation, tenpai_payments, win_payments};
use crate::scoring::BasePoints;
use crate::tiles::{BySeat, Points, Seat};

/// Our own wins, from 1 han 30 fu to a yakuman, and their spread about the mean as a logarithm.
const OUR_SIZES: [i32; 12] = [240, 320, 480, 640, 960, 1280, 1600, 2000, 3000, 4000, 6000, 8000];
const SPREAD: f32 = 0.4;
/// The usual chances of no ura dora, one, two and three.
const URA: [f32; 4] = [0.69, 0.25, 0.05, 0.01];
/// The share of wins that are self-draws, and of an opponent's others that are off us.
const SELF_DRAWN: f32 = 0.4;
const OFF_US: f32 = 0.3;
const OFF_US_FOLDING: f32 = 0.08;
/// The chance in a round that one ready opponent ends the hand.
const ENDS: f32 = 0.11;
/// An opponent's chance of being ready grows by about this much a round, up to this.
const READIER: f32 = 0.04;
const READIEST: f32 = 0.45;
/// Bounds the shift, as a multiple of the judge's unit.
const STEEPEST: f32 = 8.0;

/// What the player expects of one move.
pub(crate) struct Expectation {
    pub(crate) placement: f32,
    pub(crate) win: f32,
    pub(crate) mean_win: f32,
    /// The chance of being ready, should the wall run out.
    pub(crate) ready_at_draw: f32,
    pub(crate) danger: BySeat<f32>,
    pub(crate) declares: bool,
    pub(crate) folding: bool,
}

struct Outcome {
    chance: f32,
    places: [f32; 4],
    placement: f32,
}

struct Outcomes<'a> {
    reading: &'a Reading<'a>,
    prizes: Prizes,
    before: Situation,
    all: Vec<Outcome>,
}

impl Reading<'_> {
    pub(crate) fn places(&self, prizes: Prizes, expected: &Expectation) -> [f32; 4] {
        let (ours, before) = (self.board.seat(), *self.board.situation());
        let mut outcomes = Outcomes { reading: self, prizes, before, all: Vec::new() };
        for (rival, seat) in ours.others().into_iter().enumerate() {
            outcomes.add_theirs(rival, ours, expected.danger[seat]);
        }
        if expected.declares {
            outcomes.before.scores[ours] -= Points::STICK;
            outcomes.before.sticks = before.sticks.saturating_add(1);
        }
        outcomes.add_ours(expected);
        let left = (1.0 - expected.win - expected.danger.0.iter().sum::<f32>()).max(0.0);
        let drawn = outcomes.add_later_wins(left, expected.folding);
        outcomes.add_draws(drawn, expected.ready_at_draw);
        outcomes.places_worth(expected.placement)
    }

    /// The same for a win or nine terminals, which is worth `placement`.
    pub(crate) fn places_on_ending(
        &self,
        prizes: Prizes,
        action: Action,
        placement: f32,
    ) -> Option<[f32; 4]> {
        let (board, before) = (self.board, *self.board.situation());
        let mut outcomes = Outcomes { reading: self, prizes, before, all: Vec::new() };
        if action == Action::Win {
            let (score, (from, _)) = (board.score_win(&[]).ok()?, board.winning_tile()?);
            let has_ura = board.me().in_riichi() && board.rules().ura_dora;
            for (han, chance) in (0..).zip(if has_ura { &URA[..] } else { &[1.0] }) {
                outcomes.add_win(*chance, board.seat(), from, score.base_points_with(han));
            }
        } else {
            outcomes.add(1.0, BySeat::default(), Ending::Aborted);
        }
        Some(outcomes.places_worth(placement))
    }
}

impl Outcomes<'_> {
    fn add(&mut self, chance: f32, deltas: BySeat<Points>, ending: Ending) {
        let Reading { weights, board, outcomes, .. } = *self.reading;
        if chance > 0.0 {
            let after = self.before.settled(deltas, ending);
            let places = placement::places(weights, &after, ending, board.rules(), board.seat());
            let placement = outcomes.pricer().worth(self.prizes, places, &after);
            self.all.push(Outcome { chance, places, placement });
        }
    }

    fn add_win(&mut self, chance: f32, winner: Seat, from: Seat, base: BasePoints) {
        let deltas = win_payments(&self.before, self.reading.board.rules(), winner, from, base);
        self.add(chance, deltas, Ending::Won { by_dealer: winner == self.before.dealer });
    }

    fn add_theirs(&mut self, rival: usize, from: Seat, chance: f32) {
        let opponent = &self.reading.opponents[rival];
        for (base, share) in SIZES.into_iter().zip(opponent.sizes) {
            self.add_win(chance * share, opponent.signs.seat, from, base);
        }
    }

    fn add_ours(&mut self, expected: &Expectation) {
        let (ours, rules) = (self.reading.board.seat(), self.reading.board.rules());
        let odds = OUR_SIZES.map(|base| {
            let gain = win_payments(&self.before, rules, ours, ours.next(), BasePoints(base))[ours];
            let distance = (gain.0 as f32 / expected.mean_win.max(1.0)).ln() / SPREAD;
            (-distance * distance / 2.0).exp() + f32::MIN_POSITIVE
        });
        for (base, share) in OUR_SIZES.into_iter().zip(odds) {
            let chance = expected.win * share / odds.iter().sum::<f32>();
            for from in Seat::ALL {
                let share = if from == ours { SELF_DRAWN } else { (1.0 - SELF_DRAWN) / 3.0 };
                self.add_win(chance * share, ours, from, BasePoints(base));
            }
        }
    }

    /// Shares out the chance that is `left` among the opponents, and returns that of a draw.
    fn add_later_wins(&mut self, mut left: f32, folding: bool) -> f32 {
        let ours = self.reading.board.seat();
        let mut wins = [0.0; 3];
        for round in 0..self.reading.board.draws_left().div_ceil(4) {
            for (win, opponent) in wins.iter_mut().zip(&self.reading.opponents) {
                let grown = (opponent.can_ron + READIER * f32::from(round)).min(READIEST);
                let ends = left * ENDS * opponent.can_ron.max(grown);
                (*win, left) = (*win + ends, left - ends);
            }
        }
        let off_us = if folding { OFF_US_FOLDING } else { OFF_US };
        for (rival, winner) in ours.others().into_iter().enumerate() {
            for from in Seat::ALL {
                let share = match from {
                    _ if from == winner => SELF_DRAWN,
                    _ if from == ours => (1.0 - SELF_DRAWN) * off_us,
                    _ => (1.0 - SELF_DRAWN) * (1.0 - off_us) / 2.0,
                };
                self.add_theirs(rival, from, wins[rival] * share);
            }
        }
        left
    }

    fn add_draws(&mut self, chance: f32, we_are_ready: f32) {
        let ours = self.reading.board.seat();
        let ready = BySeat::from_fn(|seat| match seat.turns_after(ours).checked_sub(1) {
            Some(rival) => self.reading.opponents[rival].ready_at_draw,
            None => we_are_ready,
        });
        for seats in 0..1 << Seat::ALL.len() {
            let tenpai = BySeat::from_fn(|seat| seats >> seat.index() & 1 == 1);
            let each = Seat::ALL.map(|it| if tenpai[it] { ready[it] } else { 1.0 - ready[it] });
            let ending = Ending::Exhausted { dealer_tenpai: tenpai[self.before.dealer] };
            self.add(
                chance * each.iter().product::<f32>(),
                tenpai_payments(tenpai, self.reading.board.rules()),
                ending,
            );
        }
    }

    /// The chance of each place, with each outcome weighted by an exponential of its worth.
    fn places_worth(&self, target: f32) -> [f32; 4] {
        let unit = self.reading.outcomes.scale.unit;
        let mean = |slope: f32, figure: &dyn Fn(&Outcome) -> f32| {
            let weight = |it: &Outcome| {
                let units = ((it.placement - target) / unit).clamp(-6.0, 6.0);
                it.chance * (slope * units).exp()
            };
            let total: f32 = self.all.iter().map(weight).sum();
            self.all.iter().map(|it| weight(it) * figure(it)).sum::<f32>() / total
        };
        let (mut low, mut high) = (-STEEPEST, STEEPEST);
        for _ in 0..20 {
            let middle = (low + high) / 2.0;
            *if mean(middle, &|it| it.placement) < target { &mut low } else { &mut high } = middle;
        }
        std::array::from_fn(|place| mean(low, &|it| it.places[place]))
    }
}
