//! Every way that a hand can end, priced in placement points before the search starts.

use std::collections::VecDeque;
use std::sync::OnceLock;

use arrayvec::ArrayVec;

use super::judge::Loss;
use super::opponent::SIZES;
use super::{Weights, placement};
use crate::game::{Board, Ending, Prizes, Rules, Situation, tenpai_payments, win_payments};
use crate::scoring::BasePoints;
use crate::search::table::{ByStance, ByWin, Payoff, Win, WinTable};
use crate::tiles::{BySeat, Players, Points, Seat};

/// The placement points that one point is worth in itself, so that a settled game is still played.
const PER_POINT: f32 = 1e-4;
/// A win of 5200, against which other amounts are measured.
const ORDINARY_WIN: BasePoints = BasePoints(1280);

/// What is played for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Objective {
    Placement(Prizes),
    /// This hand's points, or winning it. Both are put on a scale like that of placement points.
    Points,
    Win,
}

impl Default for Objective {
    fn default() -> Self {
        Self::Placement(Prizes::default())
    }
}

impl Objective {
    /// An amount of placement points of a player for [`Self::Points`], as points.
    pub(crate) fn as_points(placement: f32) -> f32 {
        placement / POINTS_SCALE
    }
}

const POINTS_SCALE: f32 = 0.004;
const WIN_SCALE: f32 = 25.0;

type BySize = [Payoff; SIZES.len()];

/// The endings other than our own win. Opponents are in turn order after us, and those of an empty seat
/// are zero.
#[derive(Debug, Clone)]
pub(super) struct Endings {
    /// By [`Loss`], and then by the winner.
    pub(super) wins: [[BySize; 3]; Loss::ALL.len()],
    /// The exhaustive draw, by a bit for each opponent who is ready.
    pub(super) noten: [Payoff; 8],
    pub(super) tenpai: [Payoff; 8],
}

/// The units that the judge thinks in, so that every standing teaches at the same scale.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Scale {
    /// In placement points: watching another player win, and one unit.
    pub(crate) zero: f32,
    pub(crate) unit: f32,
}

impl Scale {
    #[inline]
    pub(crate) fn units(self, placement: f32) -> f32 {
        (placement - self.zero) / self.unit
    }

    #[cfg(feature = "train")]
    pub(crate) fn placement(self, units: f32) -> f32 {
        self.zero + units * self.unit
    }
}

/// What is at stake for one seat in one situation.
#[derive(Debug, Clone)]
pub(crate) struct OutcomeValues {
    pricer: Pricer,
    pub(super) wins: WinTable,
    /// The same once one more opponent has declared riichi. Few sizes are ever asked for.
    wins_with_stick: Box<[OnceLock<ByWin<Payoff>>; WinTable::SIZES]>,
    /// With us silent, and with our stick paid.
    pub(super) endings: ByStance<Endings>,
    /// An abortive draw.
    pub(crate) aborted: Payoff,
    /// The placement points of an ordinary win, over watching another player win.
    unit: f32,
    /// Its unit is that one, or more where a deal-in or a large win would dwarf it.
    pub(crate) scale: Scale,
    /// In placement points: what our stick costs, and an ordinary deal-in.
    pub(super) stick: f32,
    pub(super) deal_in: f32,
}

/// The values of the latest few stakes, oldest first. Play-outs of one position come back to them.
#[derive(Default)]
pub(crate) struct KeptOutcomes(VecDeque<OutcomeValues>);

/// Prices endings for one seat in one situation.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Pricer {
    situation: Situation,
    rules: Rules,
    seat: Seat,
    /// Whether our stick is on the table already.
    has_paid: bool,
    objective: Objective,
}

impl Pricer {
    pub(crate) fn of(board: &Board, objective: Objective) -> Self {
        let has_paid = board.me().is_locked();
        Self {
            situation: *board.situation(),
            rules: *board.rules(),
            seat: board.seat(),
            has_paid,
            objective,
        }
    }

    /// Prices count points from our present score. With this added, those of one hand compare.
    pub(crate) fn carried(&self) -> f32 {
        let per_point = match self.objective {
            Objective::Placement(_) => PER_POINT,
            Objective::Points => POINTS_SCALE,
            Objective::Win => 0.0,
        };
        per_point * (self.situation.scores[self.seat] - Rules::STARTING_SCORE).0 as f32
    }

    /// The placement points of a hand that has just ended so, and been paid for.
    pub(crate) fn settled(&self, weights: &Weights, ending: Ending, we_won: bool) -> f32 {
        match self.objective {
            Objective::Win => WIN_SCALE * f32::from(we_won),
            _ => self.price(weights, self.situation, BySeat::default(), ending).placement(),
        }
    }

    /// A self-draw by any seat.
    pub(crate) fn self_draw(&self, weights: &Weights, winner: Seat, base: BasePoints) -> Payoff {
        self.win(weights, self.situation, winner, &[winner], base)
    }

    fn with_stick_of(&self, declarer: Seat) -> Situation {
        let mut paid = self.situation;
        paid.scores[declarer] -= Points::STICK;
        paid.sticks = paid.sticks.saturating_add(1);
        paid
    }

    /// From `before`, with these payments.
    fn price(
        &self,
        weights: &Weights,
        before: Situation,
        deltas: BySeat<Points>,
        ending: Ending,
    ) -> Payoff {
        let after = before.settled(deltas, ending);
        let gain = (after.scores[self.seat] - self.situation.scores[self.seat]).0 as f32;
        let Objective::Placement(prizes) = self.objective else {
            let we_won = matches!(ending, Ending::Won { .. }) && gain > 0.0;
            let is_for_points = self.objective == Objective::Points;
            let worth =
                if is_for_points { POINTS_SCALE * gain } else { WIN_SCALE * f32::from(we_won) };
            return Payoff::ending(worth, gain, [0.0; 4]);
        };
        let places = placement::places(weights, &after, ending, &self.rules, self.seat);
        let by_place = prizes.under(&self.rules);
        let prize: f32 = places.iter().zip(by_place).map(|(chance, prize)| chance * prize).sum();
        let above_start = (after.scores[self.seat] - self.rules.starting_score).0 as f32;
        Payoff::ending(prize + PER_POINT * gain + prizes.per_point() * above_start, gain, places)
    }

    /// A price without the trifle that points add to keep a settled game going.
    pub(crate) fn prize(&self, price: Payoff) -> f32 {
        match self.objective {
            Objective::Placement(_) => price.placement() - PER_POINT * price.points(),
            _ => price.placement(),
        }
    }

    /// The mean over wins of this size by `winner` off each of `payers`.
    fn win(
        &self,
        weights: &Weights,
        before: Situation,
        winner: Seat,
        payers: &[Seat],
        base: BasePoints,
    ) -> Payoff {
        let each = payers.iter().map(|&payer| {
            let ending = Ending::Won { by_dealer: winner == before.dealer };
            let deltas = win_payments(&before, &self.rules, winner, payer, base);
            let price = self.price(weights, before, deltas, ending);
            if winner == self.seat { price.as_our_win() } else { price }
        });
        each.sum::<Payoff>() * (1.0 / payers.len() as f32)
    }

    fn endings(&self, weights: &Weights, before: Situation) -> Endings {
        let (players, rivals) = (self.rules.players, self.rules.players.rivals(self.seat));
        let wins = Loss::ALL.map(|loss| {
            rivals.map(|rival| {
                let payers: ArrayVec<_, 3> = match loss {
                    _ if !players.has(rival) => return BySize::default(),
                    Loss::DealIn => [self.seat].into_iter().collect(),
                    Loss::SelfDraw => [rival].into_iter().collect(),
                    Loss::Bystander => {
                        players.others(rival).filter(|&it| it != self.seat).collect()
                    }
                };
                SIZES.map(|base| self.win(weights, before, rival, &payers, base))
            })
        });
        let [noten, tenpai] = [false, true].map(|ready| {
            std::array::from_fn(|others| {
                let is_ready = |seat: Seat| match seat == self.seat {
                    true => ready,
                    false => others >> players.rival(seat, self.seat) & 1 == 1,
                };
                let tenpai = BySeat::from_fn(is_ready);
                let ending = Ending::Exhausted { dealer_tenpai: tenpai[before.dealer] };
                self.price(weights, before, tenpai_payments(tenpai, &self.rules), ending)
            })
        });
        Endings { wins, noten, tenpai }
    }
}

impl OutcomeValues {
    /// From the `pricer` alone, since that is all that [`KeptOutcomes`] compares.
    pub(crate) fn new(weights: &Weights, pricer: Pricer) -> Self {
        let (now, seat) = (pricer.situation, pricer.seat);
        let rivals: ArrayVec<_, 3> = now.players.others(seat).collect();
        let win = |payer, base| pricer.win(weights, now, seat, &[payer], base);
        let wins = WinTable::new(
            |base| win(seat, base),
            |base| rivals.iter().map(|&rival| win(rival, base)).collect(),
        );
        let wins_with_stick = Box::new(std::array::from_fn(|_| OnceLock::new()));
        let paid = pricer.with_stick_of(seat);
        let dama = pricer.endings(weights, now);
        let riichi = if pricer.has_paid { dama.clone() } else { pricer.endings(weights, paid) };
        let endings = ByStance { dama, riichi };
        let aborted = pricer.price(weights, now, BySeat::default(), Ending::Aborted);

        let mean = |payoffs: &[BySize; 3]| {
            payoffs.iter().map(|it| it[2].placement()).sum::<f32>() / rivals.len() as f32
        };
        let [deal_in, self_draw, bystander] = &endings.dama.wins;
        let watching = (mean(self_draw) + mean(bystander)) / 2.0;
        let over = |base| {
            (wins.get(base, Win::Ron).placement() + wins.get(base, Win::Tsumo).placement()) / 2.0
                - watching
        };
        // Where only a large win matters, that sets the scale.
        let unit = over(ORDINARY_WIN).max(0.3 * over(BasePoints(3000))).max(5200.0 * PER_POINT);
        let worst = deal_in[..rivals.len()]
            .iter()
            .map(|sizes| watching - sizes[4].placement())
            .fold(0.0, f32::max);
        let widened = unit.max(0.25 * worst).max(0.2 * over(BasePoints(4000)));
        let scale = Scale { zero: watching, unit: widened };
        let stick = mean(bystander) - mean(&endings.riichi.wins[Loss::Bystander as usize]);
        let deal_in = watching - mean(deal_in);
        Self { pricer, wins, wins_with_stick, endings, aborted, unit, scale, stick, deal_in }
    }

    /// Our win once one more opponent has declared riichi. A ron is off that opponent.
    pub(super) fn win_with_stick(&self, weights: &Weights, base: BasePoints) -> ByWin<Payoff> {
        let (pricer, index) = (&self.pricer, WinTable::index_of(base));
        let mean = |win| {
            let rivals = pricer.rules.players.others(pricer.seat);
            let each = rivals.clone().map(|rival| {
                let payer = if win == Win::Ron { rival } else { pricer.seat };
                let before = pricer.with_stick_of(rival);
                pricer.win(weights, before, pricer.seat, &[payer], WinTable::size_at(index))
            });
            each.sum::<Payoff>() * (rivals.count() as f32).recip()
        };
        *self.wins_with_stick[index].get_or_init(|| ByWin::from_fn(mean))
    }

    /// Roughly what one point is worth in placement points.
    pub(crate) fn per_point(&self) -> f32 {
        if self.pricer.objective == Objective::Points {
            return POINTS_SCALE;
        }
        self.unit / self.points_of_unit()
    }

    /// The points of an ordinary win, over watching another player win.
    pub(crate) fn points_of_unit(&self) -> f32 {
        let Situation { players, dealer, .. } = self.pricer.situation;
        match (players, self.pricer.seat == dealer) {
            (Players::Four, false) => 6200.0,
            (Players::Four, true) => 9000.0,
            (Players::Three, false) => 5400.0,
            (Players::Three, true) => 7600.0,
        }
    }

    pub(crate) fn pricer(&self) -> &Pricer {
        &self.pricer
    }

    /// Our own win now, off `from`.
    pub(crate) fn winning(&self, weights: &Weights, from: Seat, base: BasePoints) -> Payoff {
        self.pricer.win(weights, self.pricer.situation, self.pricer.seat, &[from], base)
    }
}

impl KeptOutcomes {
    /// One for each set of players who may have declared riichi.
    const MOST: usize = 16;

    /// Those of `board`. The `weights` must be the same each time for a game of one size.
    pub(crate) fn of(
        &mut self,
        weights: &Weights,
        board: &Board,
        objective: Objective,
    ) -> &OutcomeValues {
        let pricer = Pricer::of(board, objective);
        let place = self.0.iter().rposition(|kept| kept.pricer == pricer).unwrap_or_else(|| {
            if self.0.len() == Self::MOST {
                self.0.pop_front();
            }
            self.0.push_back(OutcomeValues::new(weights, pricer));
            self.0.len() - 1
        });
        &self.0[place]
    }
}
