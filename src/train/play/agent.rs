//! One seat in training: it plays the judge's moves, strays a little, and keeps what it saw.

use std::sync::Arc;

use rand::RngExt;

use super::critic::{self, Hidden};
use super::explore::{self, Lottery, Style};
use super::returns::{self, Decided, Finish, Tried};
use super::{Experience, Field, HandResult};
use crate::game::{Action, Board};
use crate::model::{
    Judge, Judged, Judgement, Move, OutcomeValues, Pricer, Reading, Scale, Weights,
};
use crate::policy::full::{Full, Settings, ending_value};
use crate::search::SearchRoot;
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

/// With fewer opponents than this expected to be ready, nobody folds.
const CALM: f32 = 0.25;

pub(super) struct Agent {
    pub(super) style: Style,
    outcomes: Option<OutcomeValues>,
    searcher: Full,
    /// The discard that goes with the riichi or call just made.
    planned: Option<Tile>,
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
        self.outcomes.take_if(|outcomes| !outcomes.hold_for(board));
        let outcomes = &*self.outcomes.get_or_insert_with(|| {
            OutcomeValues::new(weights, Pricer::of(board, self.style.objective))
        });
        let (reading, root) = (Reading::new(weights, board, outcomes), SearchRoot::playing(board));
        let (actions, scale) = (board.actions(), outcomes.scale);
        let (mut moves, mut judge) = (Move::all(board, &actions), Judge::new(&reading, &root));
        if reading.threat() < CALM {
            explore::thin_out(&mut moves, dice);
        }
        let mut inputs = Vec::with_capacity(moves.len());
        let judged = judge.judge(&moves, |own| inputs.push(own.clone()));
        let try_move = |(Judged { judgement, risk, cost }, inputs)| Tried {
            inputs,
            judgement,
            cost,
            passes: 1.0 - risk.chance(),
            ..Tried::default()
        };
        let mut tried: Vec<_> = judged.into_iter().zip(inputs).map(try_move).collect();
        let merit = |(of, tried): (&Move, &Tried)| {
            tried.value() + self.style.bias(of, 1.0 - tried.passes, &reading)
        };
        let merits: Vec<_> = moves.iter().zip(&tried).map(merit).collect();

        // Step 2. Choose, partly by chance.
        let boldness = match () {
            () if self.style.is_guest => 0.0,
            () if board.can_riichi() => BOLD_AT_RIICHI,
            () if moves.iter().any(|of| of.meld().is_some()) => BOLD_AT_CALL,
            () if reading.threat() > 0.5 => BOLD_UNDER_THREAT,
            () => BOLD,
        };
        let lottery = Lottery::among(&merits, boldness, self.style.spread, dice);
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
            if lottery.0.len() > 1 && dice.random_bool(SEARCHED) {
                let options: Vec<_> = lottery.0.iter().map(|&(index, _)| moves[index]).collect();
                for (&(index, _), value) in
                    lottery.0.iter().zip(self.searcher.search(board, &options))
                {
                    tried[index].searched = value.map(|value| scale.units(value));
                }
            }
            let shown =
                critic::inputs(&judge.shared, &tried[best], &moves[best], &reading, board, hidden);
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
                ..Decided::new(
                    judge.shared,
                    lottery.0.iter().map(take).collect(),
                    played,
                    shown,
                    field.critic,
                )
            });
        }
        of.action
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
        returns::teach(self.decisions.drain(..), &finish, experiences);
        self.planned = None;
    }
}

/// A win or an abort is now and then let go, or the judge would never learn what that leads to.
fn chance_of_forgoing(lead: f32) -> f64 {
    (0.004 + 0.15 * (-lead / 0.1).exp()).into()
}
