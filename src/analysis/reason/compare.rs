//! Choosing, among all that differs between two moves, what accounts for the lead.

use super::{Comparison, Pair, Reason};
use crate::analysis::{Candidate, Cost};
use crate::game::{Action, Board};
use crate::policy::A_PUSH;
use crate::search::SearchRoot;

/// Stands in for the value of a win or a deal-in where a player gives none. It is never shown.
const TYPICAL_HAND: f32 = 5000.0;
/// The same for being ready when the hand ends.
const READY_AT_DRAW: f32 = 1000.0;
/// The least gaps that are worth a mention: in chances, in points, and in placement points.
const NOTABLE_DANGER: f32 = 0.003;
const NOTABLE_WIN: f32 = 0.002;
const NOTABLE_MEAN_WIN: f32 = 100.0;
const NOTABLE_RISK: f32 = 20.0;
const NOTABLE_POINTS: f32 = 10.0;
const NOTABLE_PLACEMENT: f32 = 0.05;
/// A hand that wins less often than this has no value to speak of.
const HOPELESS: f32 = 0.05;
/// What is worth less than this share of the weightiest thing is left unsaid.
const BESIDE_THE_POINT: f32 = 0.15;

pub(super) type Moves<'a> = Pair<&'a Candidate>;

/// The position in which two moves are compared.
#[derive(Clone, Copy)]
pub(in crate::analysis) struct Context<'a> {
    pub(in crate::analysis) root: &'a SearchRoot,
    /// The solo model has none.
    pub(in crate::analysis) board: Option<&'a Board>,
    pub(in crate::analysis) knows_scores: bool,
}

/// Safety, speed or value: what speaks for one move there, and about how many points it is worth.
struct Matter {
    facts: Vec<Reason>,
    figure: Option<Reason>,
    weight: f32,
}

impl Matter {
    fn new(facts: Vec<Reason>, figure: Option<(Reason, f32)>) -> Self {
        let weight = figure.map_or(0.0, |figure| figure.1);
        Self { facts, figure: figure.map(|figure| figure.0), weight }
    }
}

impl Context<'_> {
    /// Why `best` beats `other`. Unless `has_figures`, only their tiles are compared.
    pub(in crate::analysis) fn compare(
        &self,
        best: &Candidate,
        other: &Candidate,
        has_figures: bool,
    ) -> Comparison {
        if best.action == Action::Win {
            return Comparison::only(Reason::TakesWin);
        }
        let (moves, cost) = (Pair { this: best, that: other }, Cost::of(other, best));
        let reversed = Pair { this: other, that: best };
        let mut gains = Vec::from_iter(self.reaches(moves));
        let mut drawbacks = Vec::from_iter(self.reaches(reversed).filter(|_| gains.is_empty()));
        gains.extend(self.advantages(moves, has_figures));
        drawbacks.extend(self.advantages(reversed, has_figures));
        let redeal = other.shanten.filter(|_| best.action == Action::NineTerminals);
        gains.extend(redeal.map(|shanten| Reason::Redeal { shanten }));
        let rebuilds = gains.iter().any(|reason| matches!(reason, Reason::StepBack(_)));
        gains.extend(self.stake(moves).filter(|_| !rebuilds));
        let is_explained = gains.iter().any(|reason| reason.is_fact());
        // The standing alone explains only a move that gives points up.
        let standing = cost.filter(|&cost| is_explained || gives_up_points(cost));
        gains.extend(standing.and_then(|cost| self.standing(cost)));
        let is_notable = |cost: Cost| {
            cost.placement > Some(NOTABLE_PLACEMENT) || cost.points > Some(NOTABLE_POINTS)
        };
        if !gains.iter().any(|reason| reason.is_fact()) {
            gains.push(match cost {
                Some(cost) if is_notable(cost) => Reason::Judgement,
                Some(_) => Reason::Level,
                None if other.shanten.is_none() => Reason::NotWeighed,
                None => Reason::RuleOfThumb,
            });
        }
        gains.extend(self.riichis().map(|(who, is_dealer)| Reason::InRiichi { who, is_dealer }));
        Comparison { gains, drawbacks }
    }

    /// What speaks for this move. A fact is left out where the figures go against it.
    fn advantages(&self, moves: Moves<'_>, has_figures: bool) -> Vec<Reason> {
        let figure = |figure: fn(Moves<'_>) -> _| has_figures.then(|| figure(moves)).flatten();
        let safe = Matter::new(self.safety(moves), figure(safety));
        let quick = Matter::new(self.speed(moves), figure(speed));
        let is_given_up =
            moves.this.is_given_up() && moves.that.is_given_up() && safe.weight != 0.0;
        // Such a hand may still be played for the payment at the draw.
        let speed_counts = !is_given_up || quick.weight > safe.weight.abs() * BESIDE_THE_POINT;
        let mut matters = vec![safe];
        matters.extend(speed_counts.then_some(quick));
        let dear = || Matter::new([self.north(moves), self.value(moves)].concat(), figure(value));
        matters.extend((!is_given_up).then(dear));
        matters.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        let explained = matters.iter().find(|matter| !matter.facts.is_empty());
        let least = explained.map_or(0.0, |matter| matter.weight.max(0.0) * BESIDE_THE_POINT);
        let reasons = |Matter { facts, figure, weight }| {
            let is_always_told = |fact: &Reason| {
                use Reason::*;
                matches!(fact, Riichi { .. } | Dama { .. } | Furiten | NoYaku | ReadyForDraw { .. })
                    || matches!(fact, Kan | NoKan | Closed | NoProgress { .. } | MeldsYaku { .. })
                    || matches!(fact, SafeWait { .. } | North(_) | RiichiLater | EndsIppatsu { .. })
            };
            let facts =
                facts.into_iter().filter(move |fact| weight >= least || is_always_told(fact));
            facts.chain(figure.filter(|_| weight >= least))
        };
        matters.into_iter().flat_map(reasons).collect()
    }

    /// Where the better move is a push or a fold, the hand that is at stake.
    fn stake(&self, moves: Moves<'_>) -> Option<Reason> {
        let danger = moves.both(danger_of)?;
        let is_worth_it = danger.lead() > 0.0;
        let (riskier, safer) =
            if is_worth_it { (moves.this, moves.that) } else { (moves.that, moves.this) };
        let is_ahead =
            (-riskier.shanten?, riskier.win) > (-safer.shanten?, safer.win.map(|it| it + 0.02));
        let (shanten, useful, dora) = (riskier.shanten?, riskier.live_count()?, riskier.dora?);
        (danger.lead().abs() >= A_PUSH
            && is_ahead
            && (is_worth_it || riskier.shanten < safer.shanten))
            .then_some(Reason::Stake { is_worth_it, shanten, useful, dora })
    }

    /// In the last hand, and wherever points are given up for the sake of placement.
    fn standing(&self, cost: Cost) -> Option<Reason> {
        let board =
            self.board.filter(|_| self.knows_scores && cost.placement > Some(NOTABLE_PLACEMENT))?;
        let (situation, ours) = (board.situation(), board.seat());
        let hands_after = situation.hands_after(board.rules().length) as u8;
        let places = situation.places();
        let gap_to = |place: Option<usize>| {
            let seat = board.players().seats().find(|&seat| Some(places[seat]) == place)?;
            Some(situation.scores[seat] - situation.scores[ours])
        };
        let (behind, ahead) = (gap_to(places[ours].checked_sub(1)), gap_to(Some(places[ours] + 1)));
        let is_level = [behind, ahead].into_iter().flatten().all(|gap| gap.0 == 0);
        (!is_level && (hands_after == 0 || gives_up_points(cost))).then(|| Reason::Standing {
            place: places[ours] as u8 + 1,
            behind,
            ahead: ahead.map(|gap| -gap),
            hands_after,
        })
    }
}

fn gives_up_points(cost: Cost) -> bool {
    cost.points.is_some_and(|points| points < -NOTABLE_MEAN_WIN)
}

/// Passing lets no tile go.
fn danger_of(view: &Candidate) -> Option<f32> {
    view.total_danger().or((view.action == Action::Pass).then_some(0.0))
}

/// How much more often `played` deals in than `best`.
pub(crate) fn more_risk(played: &Candidate, best: &Candidate) -> f32 {
    danger_of(played).unwrap_or(0.0) - danger_of(best).unwrap_or(0.0)
}

fn safety(moves: Moves<'_>) -> Option<(Reason, f32)> {
    let danger = moves.both(danger_of)?;
    if danger.lead().abs() >= NOTABLE_DANGER {
        let loss = moves.that.loss.or(moves.this.loss).unwrap_or(TYPICAL_HAND);
        return Some((Reason::Danger(danger), -danger.lead() * loss));
    }
    let loss = moves.both(|view| view.loss)?;
    let weight = -loss.lead() * danger.this;
    (weight.abs() >= NOTABLE_RISK).then_some((Reason::Loss(loss), weight))
}

fn speed(moves: Moves<'_>) -> Option<(Reason, f32)> {
    let win = moves.both(|view| view.win)?;
    let worth = moves.this.mean_win.unwrap_or(0.0).max(moves.that.mean_win.unwrap_or(TYPICAL_HAND));
    let tenpai = moves.both(|view| view.tenpai).filter(|_| win.this.max(win.that) < HOPELESS);
    let figure = |pair: Pair<f32>, reason: fn(_) -> _, worth: f32| {
        (pair.lead().abs() >= NOTABLE_WIN).then(|| (reason(pair), pair.lead() * worth))
    };
    let ready = tenpai.and_then(|tenpai| figure(tenpai, Reason::Tenpai, READY_AT_DRAW));
    let figures = figure(win, Reason::Win, worth).into_iter().chain(ready);
    figures.max_by(|a, b| a.1.abs().total_cmp(&b.1.abs()))
}

fn value(moves: Moves<'_>) -> Option<(Reason, f32)> {
    let (mean_win, win) = (moves.both(|view| view.mean_win)?, moves.both(|view| view.win)?);
    let chance = win.this.min(win.that);
    let is_given_up = chance < HOPELESS && (moves.this.is_given_up() || moves.that.is_given_up());
    (mean_win.lead().abs() >= NOTABLE_MEAN_WIN && chance >= NOTABLE_WIN && !is_given_up)
        .then(|| (Reason::MeanWin(mean_win), mean_win.lead() * chance))
}
