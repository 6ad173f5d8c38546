//! The table search again, as a plain memoised recursion forward in time.

use std::cell::RefCell;
use std::rc::Rc;

use ahash::HashMap;

use super::cases::Case;
use super::reach::{Change, Held, Throw, WinningTiles, worth};
use crate::scoring::Score;
use crate::search::GOOD_WAIT;
use crate::search::table::fold::{Exposure, FoldTurn};
use crate::search::table::sweep::{
    BEATEN_TO_IT, CALL_OVERLAP, MOST_DANGER, RIPENING, RON_OVERLAP, RON_RATE,
};
use crate::search::table::*;

/// One turn of one scenario.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Moment {
    pub(super) scenario: Scenario,
    pub(super) turn: usize,
}

impl Moment {
    pub(super) const ROOT: Self = Self { scenario: Scenario::Present, turn: 0 };

    pub(super) fn next(self) -> Self {
        Self { turn: self.turn + 1, ..self }
    }

    pub(super) fn ripeness(self) -> f32 {
        1.0 + RIPENING * self.turn as f32
    }
}

impl Case {
    pub(super) fn turn(&self, at: Moment) -> &TurnOdds {
        &self.scenario(at.scenario).turns[at.turn]
    }

    pub(super) fn is_last(&self, at: Moment) -> bool {
        at.turn == self.odds.draws()
    }

    /// The chance of a first riichi in this turn, and where it leads.
    pub(super) fn first_riichi(&self, at: Moment) -> Option<(f32, Moment)> {
        (at.scenario == Scenario::Present && self.odds.after_riichi.is_some())
            .then(|| (self.turn(at).first_riichi, Moment { scenario: Scenario::AfterRiichi, ..at }))
    }

    /// The chance that one of `tiles` is discarded before anyone else wins.
    pub(super) fn ron_chance(&self, tiles: &WinningTiles, stance: Stance, at: Moment) -> f32 {
        let turn = self.turn(at);
        let expected = total_chance(tiles) * turn.share * RON_RATE;
        let comes = expected / (1.0 + RON_OVERLAP.0 * expected + RON_OVERLAP.1 * expected.powi(2));
        comes * (1.0 - BEATEN_TO_IT * turn.opposition[stance].ends)
    }

    /// What multiplies the chance of each of `calls`.
    pub(super) fn call_factor(&self, calls: &[Change], at: Moment) -> f32 {
        self.turn(at).share / (1.0 + CALL_OVERLAP * calls.iter().map(|it| it.0).sum::<f32>())
    }

    /// The danger of a useless draw, which is any of these three as often.
    pub(super) fn blind_dangers(&self, stance: Stance, at: Moment) -> [f32; 3] {
        let scale = self.turn(at).opposition[stance].danger_scale;
        self.scenario(at.scenario).danger_thirds.map(|danger| danger * scale)
    }

    pub(super) fn danger(&self, throw: &Throw, at: Moment) -> f32 {
        let scale = self.turn(at).opposition.dama.danger_scale;
        (self.scenario(at.scenario).danger[throw.kind] * scale).min(MOST_DANGER)
    }

    /// Folding has a twin of its own.
    pub(super) fn fold(&self, at: Moment) -> FoldTurn<Payoff> {
        match at.scenario {
            Scenario::Present => self.folding.present.turns[at.turn],
            Scenario::AfterRiichi => self.folding.after_riichi.as_ref().unwrap().turns[at.turn],
        }
    }
}

pub(super) fn total_chance(tiles: &WinningTiles) -> f32 {
    tiles.iter().map(|tile| tile.0).sum()
}

/// `first` with this chance, and otherwise `second`.
pub(super) fn either(chance: f32, first: Payoff, second: Payoff) -> Payoff {
    first * chance + second * (1.0 - chance)
}

fn best(first: Payoff, second: Payoff) -> Payoff {
    if second.placement() > first.placement() { second } else { first }
}

/// What is true of one hand in every turn.
pub(super) struct Facts {
    pub(super) draws: Vec<Change>,
    pub(super) calls: Vec<Change>,
    pub(super) winning: ByStance<ByWin<WinningTiles>>,
    /// The mean of those wins, without ippatsu and with it.
    mean_wins: ByStance<ByWin<[Payoff; 2]>>,
    /// If it is ready, whether on a good wait.
    pub(super) good_wait: Option<bool>,
    pub(super) exposure: Exposure,
}

/// A hand as a turn starts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum State {
    Dama,
    JustDeclared,
    InRiichi,
}

pub(super) struct Twin<'a> {
    pub(super) case: &'a Case,
    facts: RefCell<HashMap<Held, Rc<Facts>>>,
    values: RefCell<HashMap<(Held, State, Moment), Payoff>>,
}

impl<'a> Twin<'a> {
    pub(super) fn new(case: &'a Case) -> Self {
        Self { case, facts: RefCell::default(), values: RefCell::default() }
    }

    /// What [`Solver::solve`] should give for `root_move`.
    pub(super) fn solve(&self, root_move: &RootMove) -> Option<Payoff> {
        let held = Held::after(root_move);
        let state = if root_move.riichi { State::JustDeclared } else { State::Dama };
        (!self.case.routes(&held).is_empty()).then(|| self.value(&held, state, Moment::ROOT))
    }

    pub(super) fn facts(&self, held: &Held) -> Rc<Facts> {
        let case = self.case;
        let find = || {
            let ((draws, calls), waits) = (case.changes(held), case.waits(held));
            let winning = ByStance::from_fn(|stance| {
                ByWin::from_fn(|win| case.winning_tiles(held, stance, win))
            });
            let mean = |stance: Stance, win: Win, ippatsu: u8| {
                let tiles = &winning[stance][win];
                let each = tiles.iter().map(|(chance, tile, score)| {
                    let (wall, hidden) =
                        (case.indicators_by_han(held, *tile), case.hidden_indicators(stance));
                    turning_up(hidden, wall, score, ippatsu, win) * (chance / total_chance(tiles))
                });
                each.sum()
            };
            let mean_wins = ByStance::from_fn(|stance| {
                ByWin::from_fn(|win| {
                    [0, case.root.ippatsu.into()].map(|han| mean(stance, win, han))
                })
            });
            let copies: u8 = waits.map(|kind| case.live(held, kind)).sum();
            let good_wait = (!waits.is_empty()).then_some(copies >= GOOD_WAIT);
            let exposure = case.folding.exposure(held.hand, None);
            Rc::new(Facts { draws, calls, winning, mean_wins, good_wait, exposure })
        };
        self.facts.borrow_mut().entry(held.clone()).or_insert_with(find).clone()
    }

    fn value(&self, held: &Held, state: State, at: Moment) -> Payoff {
        let key = (held.clone(), state, at);
        if let Some(&value) = self.values.borrow().get(&key) {
            return value;
        }
        let facts = self.facts(held);
        let value = match state {
            State::Dama if at.turn == 0 => self.playing_on(held, at),
            State::Dama => {
                best(self.playing_on(held, at), self.case.fold(at).at_start.with(facts.exposure))
            }
            State::JustDeclared => self.in_riichi(held, true, at) + self.case.riichi_charge(held),
            State::InRiichi => self.in_riichi(held, false, at),
        };
        let value = facts.good_wait.map_or(value, |is_good| value.in_tenpai(is_good));
        self.values.borrow_mut().insert(key, value);
        value
    }

    /// The opponents' part of a turn, which may leave us with `own_turn`.
    fn round(
        &self,
        held: &Held,
        stance: Stance,
        ippatsu: bool,
        at: Moment,
        own_turn: Payoff,
    ) -> Payoff {
        let (facts, others) = (self.facts(held), self.case.turn(at).opposition[stance]);
        let ron = self.case.ron_chance(&facts.winning[stance].ron, stance, at);
        let won = facts.mean_wins[stance].ron[usize::from(ippatsu)];
        either(ron, won, either(others.ends, others.ended, own_turn))
    }

    fn in_riichi(&self, held: &Held, ippatsu: bool, at: Moment) -> Payoff {
        let (case, facts, odds) = (self.case, self.facts(held), self.case.scenario(at.scenario));
        let unchased = |ippatsu: bool| {
            let own_turn = if case.is_last(at) {
                odds.drawn.riichi
            } else {
                let danger = case.blind_dangers(Stance::Riichi, at).iter().sum::<f32>() / 3.0;
                let later = self.value(held, State::InRiichi, at.next());
                let tsumo = total_chance(&facts.winning.riichi.tsumo) * at.ripeness();
                let won = facts.mean_wins.riichi.tsumo[usize::from(ippatsu)];
                either(tsumo, won, either(danger, odds.mean_loss.riichi, later))
            };
            self.round(held, Stance::Riichi, ippatsu, at, own_turn)
        };
        let Some((chance, chased)) = case.first_riichi(at) else { return unchased(ippatsu) };
        let from_ippatsu = unchased(ippatsu) - unchased(false);
        either(chance, self.value(held, State::InRiichi, chased), unchased(false)) + from_ippatsu
    }

    /// A turn out of riichi, for a hand that does not fold as it starts.
    pub(super) fn playing_on(&self, held: &Held, at: Moment) -> Payoff {
        let (case, facts) = (self.case, self.facts(held));
        let drawn = case.scenario(at.scenario).drawn;
        let own_turn = match (case.is_last(at), facts.good_wait) {
            (true, Some(_)) => drawn.tenpai,
            (true, None) => drawn.noten,
            (false, _) => {
                let (drawing, factor) =
                    (self.drawing(held, at), case.call_factor(&facts.calls, at));
                let calls = facts.calls.iter();
                mixed(
                    calls.map(|(chance, throws)| {
                        (chance * factor, best(drawing, self.best_throw(throws, at).1))
                    }),
                    drawing,
                )
            }
        };
        let unchased = self.round(held, Stance::Dama, false, at, own_turn);
        case.first_riichi(at).map_or(unchased, |(chance, chased)| {
            either(chance, self.value(held, State::Dama, chased), unchased)
        })
    }

    pub(super) fn drawing(&self, held: &Held, at: Moment) -> Payoff {
        let facts = self.facts(held);
        let fold = self.case.fold(at).after_draw.with(facts.exposure);
        let dangers = self.case.blind_dangers(Stance::Dama, at);
        let useless =
            dangers.map(|danger| best(fold, self.throwing_back(held, danger, at)) * (1.0 / 3.0));
        let tsumo = (total_chance(&facts.winning.dama.tsumo), facts.mean_wins.dama.tsumo[0]);
        let draws = facts
            .draws
            .iter()
            .map(|(chance, throws)| (*chance, best(fold, self.best_throw(throws, at).1)));
        let ripened = draws.chain([tsumo]).map(|(chance, payoff)| (chance * at.ripeness(), payoff));
        mixed(ripened, useless.into_iter().sum())
    }

    /// Throwing a useless draw that has this `danger`.
    pub(super) fn throwing_back(&self, held: &Held, danger: f32, at: Moment) -> Payoff {
        let loss = self.case.scenario(at.scenario).mean_loss.dama;
        either(danger, loss, self.value(held, State::Dama, at.next()))
    }

    pub(super) fn best_throw<'t>(&self, throws: &'t [Throw], at: Moment) -> (&'t Throw, Payoff) {
        let may_declare = !self.case.is_last(at.next());
        let allowed = throws.iter().filter(|throw| may_declare || throw.stance == Stance::Dama);
        let valued = allowed.map(|throw| {
            let state =
                if throw.stance == Stance::Riichi { State::JustDeclared } else { State::Dama };
            let loss = self.case.scenario(at.scenario).loss[throw.kind];
            (
                throw,
                either(
                    self.case.danger(throw, at),
                    loss,
                    self.value(&throw.left, state, at.next()),
                ),
            )
        });
        valued
            .reduce(|best, next| if next.1.placement() > best.1.placement() { next } else { best })
            .unwrap()
    }
}

/// Each of `outcomes` with its chance, and `otherwise` with the rest.
fn mixed(outcomes: impl Iterator<Item = (f32, Payoff)>, otherwise: Payoff) -> Payoff {
    let (mut sum, mut rest) = (Payoff::default(), 1.0);
    for (chance, payoff) in outcomes {
        (sum, rest) = (sum + payoff * chance, rest - chance);
    }
    sum + otherwise * rest
}

/// The mean worth of a win that has `han` more, and this many indicators to take from `wall`.
fn turning_up(indicators: usize, wall: [f32; 5], score: &Score, han: u8, win: Win) -> Payoff {
    if indicators == 0 {
        return worth(score, han, win);
    }
    let each = (0..wall.len()).filter(|&hits| wall[hits] > 0.0).map(|hits| {
        let mut rest = wall;
        rest[hits] -= 1.0;
        let chance = wall[hits] / wall.iter().sum::<f32>();
        turning_up(indicators - 1, rest, score, han + hits as u8, win) * chance
    });
    each.sum()
}
