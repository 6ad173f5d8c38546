//! One seat in training: it plays the judge's moves, strays a little, and keeps what it saw.

use rand::RngExt;

use super::critic::{self, Hidden};
use super::explore::{Lottery, Style};
use super::fate::{Fate, Forgone, Stray};
use super::returns::{self, Decided, Fates, Finish};
use super::shadow::{self, Eyes, Shadow};
use super::typed::Typed;
use super::weighing::{Tried, View, Weighing};
use super::{Experience, Field};
use crate::game::{Action, Board, Event, Win};
use crate::model::judge::{Loss, Others};
use crate::model::opponent::size_of;
use crate::model::{KeptOutcomes, Pricer, Reading, Scale, Weights};
use crate::policy::HandResult;
use crate::policy::full::ending_value;
use crate::policy::luck::{Draw, LUCKS};
use crate::stats::Generator;
use crate::tiles::Tile;

/// How often a distant move is weighed: at a riichi, at a call or a north, under threat, and otherwise.
const BOLD_AT_RIICHI: f64 = 0.5;
const BOLD_AT_CALL: f64 = 0.15;
const BOLD_UNDER_THREAT: f64 = 0.1;
const BOLD: f64 = 0.03;
/// The share of hands in which a seat searches its options once it has chosen. It does so throughout,
/// since what a search finds takes several turns to come true.
const SEARCHED: f64 = 0.12;
/// The share of calm decisions in which every move is judged.
const ALL_JUDGED: f64 = 0.35;
/// The share of our turns that are also seen as a user would type them.
const TYPED: f64 = 0.015;

pub(super) struct Agent {
    style: Style,
    outcomes: KeptOutcomes,
    /// The discard that goes with the riichi or call just made.
    planned: Option<Tile>,
    shadow: Option<Shadow>,
    searches: bool,
    /// What the judge made of its latest move.
    pub(super) view: View,
    pub(super) strayed: Stray,
    decisions: Vec<Decided>,
    /// How this hand has ended for it, and the size of its win.
    fate: Option<Fate>,
    size: Option<usize>,
}

impl Agent {
    pub(super) fn new(style: Style) -> Self {
        Self {
            style,
            outcomes: KeptOutcomes::default(),
            planned: None,
            shadow: None,
            searches: false,
            view: View::default(),
            strayed: Stray::default(),
            decisions: Vec::new(),
            fate: None,
            size: None,
        }
    }

    /// Only the critic is shown what is `hidden`, and only once the move is chosen.
    pub(super) fn act(
        &mut self,
        field: &Field<'_>,
        board: &Board,
        hidden: &Hidden<'_>,
        dice: &mut Generator,
    ) -> Action {
        let is_following_up = board.me().is_declaring_riichi() || board.winning_tile().is_none();
        if let Some(tile) = self.planned.take().filter(|_| is_following_up) {
            return board.discard_of(tile);
        }

        // Step 1. Judge every move.
        let weights = field.weights;
        let outcomes = self.outcomes.of(weights, board, self.style.objective);
        let (reading, actions) = (Reading::new(weights, board, outcomes), board.actions());
        let (scale, haste) = (outcomes.scale, !dice.random_bool(ALL_JUDGED));
        let mut weighing = Weighing::new(&reading, board, &actions, &self.style, haste);

        // Step 2. Choose, partly by chance.
        let boldness = if self.style.teaches { boldness(&weighing, &reading) } else { 0.0 };
        let lottery = Lottery::among(&weighing.merits, boldness, self.style.spread, dice);
        let (best, played) = (lottery.0[0].0, lottery.draw(dice));
        let ending =
            actions.iter().find_map(|&action| Some((action, ending_value(action, &reading)?)));
        let lead = ending.map(|(_, price)| scale.units(price.placement()) - weighing.merits[best]);
        let forgone = ending.zip(lead).filter(|&(_, lead)| lead >= 0.0);
        if let Some(((action, _), lead)) = forgone
            && !dice.random_bool(chance_of_forgoing(lead))
        {
            return action;
        }
        let forgone = forgone.map(|((_, price), _)| Forgone {
            value: scale.units(price.placement()),
            fate: Fate::winning() * price.win(),
            won: (price.win() > 0.0).then(|| price.points() * price.win()),
        });
        let (index, _) = lottery.0[played];
        let of = weighing.moves[index];
        self.planned = of.discard().filter(|_| of.action.discarded().is_none());
        self.view = weighing.view(index);
        self.strayed = weighing.stray(index, forgone, &reading);
        if !self.style.teaches {
            return of.action;
        }

        // Step 3. Set the typed position and a shadow beside it.
        let is_typed = board.drawn().is_some() && dice.random_bool(TYPED);
        let typed = is_typed.then(|| Typed::beside(&weighing, &reading, &self.style)).flatten();
        if self.decisions.is_empty() {
            self.searches = dice.random_bool(SEARCHED);
        }
        let rival = shadow::rival(&weighing, index, dice);
        if self.searches {
            weighing.search(&reading, lottery.0.iter().map(|option| option.0).chain(rival));
        }
        let eyes = Eyes { weights, outcomes, style: &self.style, searches: self.searches };
        let mut contrast = None;
        if let Some(shadow) = self.shadow.take() {
            (self.shadow, contrast) =
                shadow.compare(&weighing, index, &eyes, haste, &mut self.decisions);
        }
        if let Some(rival) = rival.filter(|_| self.shadow.is_none()) {
            let cast = Shadow::cast(board, &weighing, [index, rival], self.decisions.len());
            (self.shadow, contrast) = (Some(cast.0), Some(cast.1));
        }

        // Step 4. Keep what will teach.
        let shown = critic::inputs(&weighing, best, &reading, hidden);
        let [insight, prices @ ..] = field.critic.predict(&shown);
        let Weighing { shared, moves, judged, tried, .. } = weighing;
        let whole = |index: usize| Fate::whole(&moves[index], &judged[index], &reading);
        let option = |&(index, chance): &(usize, f32)| Tried { chance, ..tried[index].clone() };
        let passed = Fate::passed(&judged[index].judgement);
        self.decisions.push(Decided {
            shared,
            options: lottery.0.iter().map(option).collect(),
            played,
            fates: Fates { best: whole(best), played: whole(index), passed },
            shown,
            insight,
            luck_prices: std::array::from_fn(|luck| prices[luck]),
            gap_prices: std::array::from_fn(|luck| prices[LUCKS + luck]),
            luck: [0.0; LUCKS],
            priced_luck: 0.0,
            unstrayed: Fate::default(),
            has_let_go: false,
            scale: Scale { zero: scale.zero + outcomes.pricer().carried(), ..scale },
            score: board.situation().scores[board.seat()],
            trace: returns::trace(&moves[best]),
            draws_again: of.action == Action::North,
            could_end: ending.is_some(),
            forgone,
            contrast,
            typed: typed.map(Box::new),
        });
        of.action
    }

    /// Adds the luck of a `draw` to its latest decision.
    pub(super) fn see_luck(&mut self, draw: &Draw, weights: &Weights, board: &Board) {
        if let Some(shadow) = self.shadow.as_ref().filter(|_| draw.seat == board.seat()) {
            shadow.see_luck(draw, board.hand_before_draw(), &mut self.decisions);
        }
        let Some(decided) = self.decisions.last_mut() else { return };
        decided.luck.iter_mut().zip(draw.luck[board.seat()]).for_each(|(sum, more)| *sum += more);
        for &(surprise, base) in &draw.self_draws {
            let pricer = Pricer::of(board, self.style.objective);
            let placement =
                pricer.self_draw(weights, draw.seat, base).placement() + pricer.carried();
            decided.priced_luck += surprise * (decided.scale.units(placement) - decided.expected());
        }
    }

    /// Takes in an event that `board` has just taken in, and shows it to its shadow.
    pub(super) fn follow(&mut self, event: &Event, weights: &Weights, board: &Board) {
        match event {
            Event::Discard { seat, .. } | Event::AddedKan { seat, .. } | Event::North(seat)
                if *seat == board.seat() =>
            {
                self.decisions.last_mut().into_iter().for_each(|it| it.has_let_go = true);
            }
            Event::Win(win) => self.see_win(win, board),
            Event::DrawnHand(drawn) => {
                self.fate = drawn.tenpai.map(|tenpai| {
                    other_ending(
                        board,
                        if tenpai[board.seat()] { Others::TENPAI } else { Others::NOTEN },
                    )
                });
            }
            _ => {}
        }
        let Some(shadow) = self.shadow.take() else { return };
        let outcomes = self.outcomes.of(weights, board, self.style.objective);
        let eyes = Eyes { weights, outcomes, style: &self.style, searches: false };
        self.shadow = shadow.follow(event, &eyes, &mut self.decisions);
    }

    /// Of two winners, we count before the other.
    fn see_win(&mut self, win: &Win, board: &Board) {
        let (ours, size) = (board.seat(), win.score.map(|score| size_of(score.base_points())));
        if win.seat == ours {
            (self.fate, self.size) = (Some(Fate::winning()), size);
        } else if self.fate.is_none() {
            let loss = match win.from {
                from if from == ours => Loss::DealIn,
                from if from == win.seat => Loss::SelfDraw,
                _ => Loss::Bystander,
            };
            let ending =
                loss.ending(board.players().rival(win.seat, ours), size >= Some(Others::LARGE));
            self.fate = Some(other_ending(board, ending));
        }
    }

    /// Takes from its fate what a `rival` gave it by straying, and returns that in units.
    pub(super) fn unstray(&mut self, rival: usize, stray: Stray) -> f32 {
        let Some(decided) = self.decisions.last_mut() else { return 0.0 };
        let change = decided.fates.passed.without_stray(rival, stray);
        decided.unstrayed = decided.unstrayed + change;
        -decided.worth(&change)
    }

    /// Takes this many units from its result.
    pub(super) fn discount(&mut self, units: f32) {
        self.decisions.last_mut().into_iter().for_each(|decided| decided.priced_luck += units);
    }

    pub(super) fn finish(
        &mut self,
        weights: &Weights,
        board: &Board,
        result: &HandResult,
        experiences: &mut Vec<Experience>,
    ) {
        let finish = Finish {
            placement: result.worth(board, weights, self.style.objective),
            fate: self.fate.take(),
            score: board.situation().scores[board.seat()],
            dealt_in: result.dealt_in == Some(board.seat()),
            size: self.size.take(),
            is_traced_whole: self.style.traces_whole,
        };
        shadow::trace_back(&mut self.decisions);
        returns::teach(self.decisions.drain(..), &finish, experiences);
        (self.planned, self.view) = (None, View::default());
    }
}

fn other_ending(board: &Board, ending: usize) -> Fate {
    Fate::ending(ending, board.me().in_riichi().into(), (!board.waits().is_empty()).into())
}

fn boldness(weighing: &Weighing, reading: &Reading<'_>) -> f64 {
    if weighing.moves.iter().any(|of| of.action == Action::Riichi) {
        BOLD_AT_RIICHI
    } else if weighing.moves.iter().any(|of| of.meld().is_some() || of.action == Action::North) {
        BOLD_AT_CALL
    } else if reading.is_threatening() {
        BOLD_UNDER_THREAT
    } else {
        BOLD
    }
}

/// A win or an abort is now and then let go, or the judge would never learn what that leads to.
fn chance_of_forgoing(lead: f32) -> f64 {
    (0.004 + 0.15 * (-lead / 0.1).exp()).into()
}
