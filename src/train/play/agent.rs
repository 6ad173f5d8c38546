//! One seat in training: it plays the judge's moves, strays a little, and keeps what it saw.

use std::sync::Arc;

use rand::RngExt;

use super::critic::{self, Hidden};
use super::explore::{Lottery, Style};
use super::returns::{self, Decided, Finish, Tried};
use super::shadow::{self, Eyes, Shadow};
use super::weighing::Weighing;
use super::{Experience, Field, HandResult};
use crate::game::{Action, Board, Event};
use crate::model::{Judgement, OutcomeValues, Pricer, Reading, Scale, Weights};
use crate::policy::full::{Full, Settings, ending_value};
use crate::shanten::shanten;
use crate::stats::Generator;
use crate::tiles::Tile;

/// How often a distant move is weighed: at a riichi, at a call, under threat, and otherwise.
const BOLD_AT_RIICHI: f64 = 0.5;
const BOLD_AT_CALL: f64 = 0.15;
const BOLD_UNDER_THREAT: f64 = 0.1;
const BOLD: f64 = 0.03;
/// The share of lotteries whose moves are searched too. One search takes as long as six decisions.
const SEARCHED: f64 = 0.05;
/// The share of calm decisions in which every move is judged.
const ALL_JUDGED: f64 = 0.35;

pub(super) struct Agent {
    pub(super) style: Style,
    outcomes: Option<OutcomeValues>,
    searcher: Full,
    /// The discard that goes with the riichi or call just made.
    planned: Option<Tile>,
    shadow: Option<Shadow>,
    /// What the judge made of its latest move.
    pub(super) view: Judgement,
    /// In units: what that move gave up against its best.
    pub(super) strayed: f32,
    pub(super) decisions: Vec<Decided>,
}

impl Agent {
    pub(super) fn new(style: Style, weights: &Arc<Weights>) -> Self {
        let (objective, weights) = (style.objective, Some(Arc::clone(weights)));
        Self {
            style,
            searcher: Full::new(Settings { objective, weights, ..Settings::default() }),
            strayed: 0.0,
            outcomes: None,
            planned: None,
            shadow: None,
            view: Judgement::default(),
            decisions: Vec::new(),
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
        let weights = &**field.weights;
        let outcomes =
            OutcomeValues::current(&mut self.outcomes, weights, board, self.style.objective);
        let (reading, actions) = (Reading::new(weights, board, outcomes), board.actions());
        let (scale, haste) = (outcomes.scale, !dice.random_bool(ALL_JUDGED));
        let weighing = Weighing::new(&reading, board, &actions, &self.style, haste);
        let Weighing { moves, tried, merits, .. } = &weighing;

        // Step 2. Choose, partly by chance.
        let boldness = match () {
            () if self.style.is_guest => 0.0,
            () if board.can_riichi() => BOLD_AT_RIICHI,
            () if moves.iter().any(|of| of.meld().is_some()) => BOLD_AT_CALL,
            () if reading.threat() > 0.5 => BOLD_UNDER_THREAT,
            () => BOLD,
        };
        let lottery = Lottery::among(merits, boldness, self.style.spread, dice);
        let (best, played) = (lottery.0[0].0, lottery.draw(dice));
        let ending = actions.iter().find_map(|&action| {
            Some((action, scale.units(ending_value(action, board, weights, outcomes)?.placement())))
        });
        let forgone = ending.filter(|&(_, value)| value >= merits[best]);
        if let Some((action, value)) = forgone
            && !dice.random_bool(chance_of_forgoing(value - merits[best]))
        {
            return action;
        }
        let (index, _) = lottery.0[played];
        let of = moves[index];
        self.planned = of.discard().filter(|_| of.action.discarded().is_none());
        self.view = tried[index].judgement;
        let values = tried.iter().map(Tried::value).chain(forgone.map(|(_, value)| value));
        self.strayed = values.fold(f32::MIN, f32::max) - tried[index].value();

        // Step 3. Keep what will teach.
        if !self.style.is_guest {
            let (eyes, mut contrast) = (Eyes { weights, outcomes, style: &self.style }, None);
            if let Some(shadow) = self.shadow.take() {
                (self.shadow, contrast) =
                    shadow.compare(&weighing, index, &eyes, haste, &mut self.decisions);
            }
            if self.shadow.is_none() {
                (self.shadow, contrast) =
                    Shadow::cast(board, &weighing, index, self.decisions.len(), dice).unzip();
            }
            let Weighing { shared, moves, mut tried, .. } = weighing;
            if lottery.0.len() > 1 && dice.random_bool(SEARCHED) {
                let options: Vec<_> = lottery.0.iter().map(|&(index, _)| moves[index]).collect();
                for (&(index, _), value) in
                    lottery.0.iter().zip(self.searcher.search(board, &options))
                {
                    tried[index].searched = value.map(|value| scale.units(value));
                }
            }
            let shown =
                critic::inputs(&shared, &tried[best], &moves[best], &reading, board, hidden);
            let take = |&(index, chance): &(usize, f32)| Tried {
                chance,
                ..std::mem::take(&mut tried[index])
            };
            self.decisions.push(Decided {
                scale: Scale { zero: scale.zero + outcomes.pricer().carried(), ..scale },
                score: board.situation().scores[board.seat()],
                points_of_unit: outcomes.points_of_unit(),
                trace: returns::trace(&moves[best]),
                is_ready: shanten(of.hand) == 0,
                forgone: forgone.map(|(_, value)| value),
                could_end: ending.is_some(),
                contrast,
                ..Decided::new(
                    shared,
                    lottery.0.iter().map(take).collect(),
                    played,
                    shown,
                    field.critic,
                )
            });
        }
        of.action
    }

    /// Shows its shadow an event that `board` has just taken in.
    pub(super) fn follow(&mut self, event: &Event, weights: &Weights, board: &Board) {
        let Some(shadow) = self.shadow.take() else { return };
        let outcomes =
            OutcomeValues::current(&mut self.outcomes, weights, board, self.style.objective);
        let eyes = Eyes { weights, outcomes, style: &self.style };
        self.shadow = shadow.follow(event, &eyes, &mut self.decisions);
    }

    /// Another seat has `strayed`. That is no merit of ours, and real opponents would not do it.
    pub(super) fn discount(&mut self, strayed: f32) {
        if let Some(decided) = self.decisions.last_mut() {
            decided.priced_luck += strayed / 3.0;
        }
    }

    pub(super) fn finish(
        &mut self,
        weights: &Weights,
        board: &Board,
        result: &HandResult,
        experiences: &mut Vec<Experience>,
    ) {
        let (pricer, seat) = (Pricer::of(board, self.style.objective), board.seat());
        let ending = result.ending.expect("a hand ends in a win or a draw");
        let won = result.winners[seat];
        let finish = Finish {
            placement: pricer.settled(weights, ending, won) + pricer.carried(),
            score: board.situation().scores[seat],
            won,
            dealt_in: result.dealt_in == Some(seat),
        };
        shadow::trace_back(&mut self.decisions);
        returns::teach(self.decisions.drain(..), &finish, experiences);
        self.planned = None;
    }
}

/// A win or an abort is now and then let go, or the judge would never learn what that leads to.
fn chance_of_forgoing(lead: f32) -> f64 {
    (0.004 + 0.15 * (-lead / 0.1).exp()).into()
}
