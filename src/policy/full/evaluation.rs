//! The moves of one decision: judged, searched, ranked and explained.

use super::passing::{can_do_better, ending_value};
use super::settings::{Part, Settings};
use crate::game::Action;
use crate::model::judge::{Counter, Doubt};
use crate::model::{Judge, Judged, Move, Objective, Reading};
use crate::policy::Candidate;
use crate::search::SearchRoot;
use crate::search::table::{Count, Payoff, Restraints};
use crate::tiles::{Kind, KindSet, Tile};

/// A move is close if it is within this many units of the best.
const CLOSE: f32 = 0.04;
/// Under threat, a hand is given up if it wins less often than this.
const GIVEN_UP: f32 = 0.05;
/// With so many kinds of orphan, a hand may want its north for thirteen orphans.
const MANY_ORPHANS: usize = 9;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Choosing,
    Explaining,
}

struct Evaluation {
    of: Move,
    judged: Judged,
    /// Only moves that are explained have any.
    doubt: Doubt,
    /// Whether a deeper count has been asked for, and what it found.
    is_searched: bool,
    count: Option<Count>,
    /// Whether it is a dama that is valued as held to the end.
    is_held: bool,
    /// For a north, the value of the discard that can still follow it, where that is more.
    floor: Option<Payoff>,
    /// What a riichi penalty takes from it, now or later.
    charge: Payoff,
    /// What the other settings add, in placement points.
    bias: f32,
    /// False for a move that a setting forbids, whatever it is worth.
    allowed: bool,
}

impl Evaluation {
    fn payoff(&self) -> Payoff {
        self.floor.unwrap_or_else(|| self.judged.payoff() + self.charge)
    }

    fn merit(&self) -> f32 {
        self.payoff().placement() + self.bias
    }
}

/// A move or an ending, with what it is ranked by.
struct Ranked {
    action: Action,
    /// A move's place among the evaluations.
    evaluation: Option<usize>,
    payoff: Payoff,
    allowed: bool,
    merit: f32,
}

pub(super) struct Evaluator<'a> {
    reading: &'a Reading<'a>,
    root: &'a SearchRoot,
    settings: &'a Settings,
    judge: Judge<'a>,
    evaluations: Vec<Evaluation>,
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(
        reading: &'a Reading<'a>,
        root: &'a SearchRoot,
        settings: &'a Settings,
        moves: &[Move],
        purpose: Purpose,
    ) -> Self {
        let restraints = settings.restraints(reading);
        let mut judge =
            Judge::new(reading, root, Restraints { riichi_penalty: None, ..restraints });
        let mut penalised =
            restraints.riichi_penalty.map(|_| Counter::new(reading, root, restraints));
        // A strategy leans on how the hand is built, and not on whether it is won.
        let is_biased = !reading.board.can_win();
        let evaluate = |&of: &Move| {
            let mut judged = judge.judge(&of);
            if settings.lacks(Part::FarValue) {
                judged.recount(judged.prospect.counted_alone(), &judge.others);
            }
            let doubt = (purpose == Purpose::Explaining)
                .then(|| judge.doubt(&judged, of.tile.map(Tile::kind)));
            let bias =
                if is_biased { settings.bias(reading, root, &of, &judged.risk) } else { 0.0 };
            let charge =
                penalised.as_mut().map_or(0.0, |it| it.merit(&of) - judge.counter.merit(&of));
            let charge = Payoff::ending(charge, charge / reading.outcomes.per_point(), [0.0; 4]);
            let allowed = settings.allows(reading.board, root, &of);
            Evaluation {
                of,
                judged,
                doubt: doubt.unwrap_or_default(),
                is_searched: false,
                count: None,
                is_held: false,
                floor: None,
                charge,
                bias,
                allowed,
            }
        };
        let evaluations = moves.iter().map(evaluate).collect();
        Self { reading, root, settings, judge, evaluations }
    }

    /// Counts the close moves more deeply, and then any that have become close.
    pub(super) fn search(&mut self) {
        let (close, can_win) =
            (CLOSE * self.reading.outcomes.scale.unit, self.reading.board.can_win());
        loop {
            let allowed = || self.evaluations.iter().enumerate().filter(|(_, it)| it.allowed);
            let best = allowed().map(|(_, it)| it.merit()).fold(f32::MIN, f32::max);
            let rivals = allowed().filter(|(_, it)| it.merit() >= best - close);
            // A move that stands alone needs no second look, unless it is set against a win.
            let has_rival = can_win || rivals.clone().count() > 1;
            let new = rivals.filter(|(_, it)| has_rival && !it.is_searched);
            let new = Vec::from_iter(new.map(|(place, _)| place));
            if new.is_empty() {
                return;
            }
            new.into_iter().for_each(|place| self.recount(place));
        }
    }

    fn recount(&mut self, place: usize) {
        let Some(count) = self.count_deeply(place) else { return };
        let (judged, others) = (&mut self.evaluations[place].judged, &self.judge.others);
        let searched = judged.prospect.searched(&count);
        let is_alone = self.settings.lacks(Part::FarValue);
        judged.recount(if is_alone { searched.counted_alone() } else { searched }, others);
    }

    fn count_deeply(&mut self, place: usize) -> Option<Count> {
        let evaluation = &mut self.evaluations[place];
        if !std::mem::replace(&mut evaluation.is_searched, true) {
            evaluation.count = self.judge.counter.search(&evaluation.of);
        }
        evaluation.count
    }

    /// Any discard can still be made after a north's replacement. So at a quiet table, one that keeps
    /// a north for no use in the hand only puts it off, and cannot be worth more than the north.
    pub(super) fn put_north_first(&mut self) {
        let Some(north) = self.evaluations.iter().position(|it| it.of.action == Action::North)
        else {
            return;
        };
        let shanten = |hand| self.root.distance(hand).shanten();
        let puts_it_off = |Evaluation { of, allowed, .. }: &&Evaluation| {
            *allowed
                && of.action.discarded().is_some_and(|tile| tile.kind() != Kind::NORTH)
                && (of.hand.kinds() & KindSet::ORPHANS).len() < MANY_ORPHANS
                && shanten(of.hand.without(Kind::NORTH.into())) == shanten(of.hand)
        };
        let best = self
            .evaluations
            .iter()
            .filter(puts_it_off)
            .max_by(|a, b| a.merit().total_cmp(&b.merit()));
        if let Some(best) = best
            && best.merit() > self.evaluations[north].merit()
            && !self.reading.is_threatening()
        {
            let (judgement, floor, bias) = (best.judged.judgement, Some(best.payoff()), best.bias);
            // A north is listed before the discards, and so ranks first among equals.
            let north = &mut self.evaluations[north];
            (north.judged.judgement, north.floor, north.bias) = (judgement, floor, bias);
        }
    }

    /// A dama that ranks below its riichi would only look for a new wait to declare on. A player who
    /// asks about it means staying quiet, so it is valued as held to the end. The best move stays.
    fn hold_dama(&mut self) {
        let is_beaten = |dama: &Evaluation| {
            let mut declaring = self.evaluations.iter().filter(|it| it.of.action == Action::Riichi);
            !dama.of.riichi
                && dama.of.meld().is_none()
                && dama.of.action != Action::North
                && declaring
                    .any(|it| it.of.tile == dama.of.tile && it.allowed && it.merit() > dama.merit())
        };
        let places =
            (0..self.evaluations.len()).filter(|&place| is_beaten(&self.evaluations[place]));
        let (places, root) = (Vec::from_iter(places), self.root.clone().keeping_quiet(true));
        for place in places {
            let (dama, settings) = (&mut self.evaluations[place], self.settings);
            let mut quiet =
                Evaluator::new(self.reading, &root, settings, &[dama.of], Purpose::Explaining);
            if !settings.lacks(Part::Search) {
                quiet.recount(0);
            }
            let held = quiet.evaluations.remove(0);
            // Keeping the choice of riichi cannot be worth less.
            if held.merit() <= dama.merit() {
                *dama = Evaluation { is_held: true, ..held };
            }
        }
    }

    /// The win on offer, if no move that passes it can come to a better one.
    pub(super) fn ceiling(&self) -> Option<Payoff> {
        let win = self.reading.board.can_win().then(|| ending_value(Action::Win, self.reading))?;
        win.filter(|_| !can_do_better(self.reading, self.judge.counter.largest()))
    }

    /// The moves in order, with those `actions` that end the hand, and none above the `ceiling`.
    fn rank(&self, actions: &[Action], ceiling: Option<Payoff>) -> Vec<Ranked> {
        let ending = |&action: &Action| {
            let payoff = ending_value(action, self.reading)?;
            Some(Ranked {
                action,
                evaluation: None,
                payoff,
                allowed: true,
                merit: payoff.placement(),
            })
        };
        let mut ranking = Vec::from_iter(actions.iter().filter_map(ending));
        let ceiling = ceiling.map_or(f32::MAX, |win| win.placement());
        ranking.extend(self.evaluations.iter().enumerate().map(|(place, it)| Ranked {
            action: it.of.action,
            evaluation: Some(place),
            payoff: it.payoff(),
            allowed: it.allowed,
            merit: it.merit().min(ceiling),
        }));
        // The sort is stable, so a win stays ahead of a move that is only as good.
        ranking.sort_by(|a, b| b.allowed.cmp(&a.allowed).then(b.merit.total_cmp(&a.merit)));
        ranking
    }

    pub(super) fn best(&self, actions: &[Action]) -> Action {
        self.rank(actions, self.ceiling())[0].action
    }

    pub(super) fn nodes(&self) -> usize {
        self.judge.counter.nodes()
    }

    pub(super) fn candidates(&mut self, actions: &[Action]) -> Vec<Candidate> {
        self.hold_dama();
        let ceiling = self.ceiling();
        let ranking = self.rank(actions, ceiling);
        let best = ranking.first().and_then(|it| it.evaluation);
        let candidate = |(rank, Ranked { action, evaluation, payoff, .. })| {
            let candidate = match evaluation {
                Some(place) => self.explained(place),
                None => Candidate { tenpai: Some(payoff.win()), ..Candidate::new(action) },
            };
            let at_most = |figure: fn(&Payoff) -> f32| {
                Some(figure(&payoff).min(ceiling.as_ref().map_or(f32::MAX, figure)))
            };
            let has_places = matches!(self.settings.objective, Objective::Placement(_));
            Candidate {
                win: Some(payoff.win().min(1.0)),
                mean_win: payoff.mean_win().map(f32::round),
                points: at_most(Payoff::points),
                placement: at_most(Payoff::placement),
                margin: (rank > 0).then(|| self.margin(best, evaluation)),
                places: has_places.then(|| payoff.places()),
                ..candidate
            }
        };
        Candidate::with_folds(ranking.into_iter().enumerate().map(candidate).collect())
    }

    /// That of the gap between the evaluations at two places. An ending has no place.
    fn margin(&self, one: Option<usize>, other: Option<usize>) -> f32 {
        let sure = Doubt::default();
        let [one, other] =
            [one, other].map(|it| it.map_or(&sure, |it| &self.evaluations[it].doubt));
        one.between(other)
    }

    fn explained(&mut self, place: usize) -> Candidate {
        let good_wait = self.good_wait(place);
        let Evaluation { of, judged: Judged { judgement, risk, .. }, .. } =
            &self.evaluations[place];
        let (distance, is_under_threat) =
            (self.root.distance(of.hand), self.reading.is_threatening());
        let then_discard = if of.action.discarded().is_none() { of.discard() } else { None };
        let tenpai = judgement.tenpai() * (1.0 - risk.chance());
        Candidate {
            shanten: Some(distance.shanten()),
            useful: distance.useful(),
            useful_count: Some(self.root.unseen.total(distance.useful())),
            danger: of.tile.map(|_| risk.danger),
            loss: (risk.chance() > 0.0).then(|| -risk.cost.points() / risk.chance()),
            hopeless: is_under_threat && judgement.payoff.win() < GIVEN_UP && !of.riichi,
            tenpai: Some(if distance.shanten() == 0 { 1.0 } else { tenpai }),
            good_wait,
            held: self.evaluations[place].is_held,
            ..Candidate::followed_by(of.action, then_discard)
        }
    }

    /// A move that keeps pace is searched for this figure, though its value stays as it was ranked.
    fn good_wait(&mut self, place: usize) -> Option<f32> {
        let Evaluation { of, count, .. } = self.evaluations[place];
        if self.settings.lacks(Part::Search) {
            return None;
        }
        if let Some(wait) = of.wait(self.root) {
            return Some(wait.is_good().into());
        }
        let keeps_pace =
            self.root.distance(of.hand).shanten() <= self.root.distance(self.root.hand).shanten();
        if keeps_pace { self.count_deeply(place) } else { count }?.good_share()
    }
}
