//! The hand that another discard would have left, played on beside the real one.
//!
//! Two close discards differ by a hundredth of a win, and a hand's result by a whole one. A shadow
//! draws the same tiles at the same table, so nearly all of that luck is common to both. Nobody can
//! claim its tiles, so deal-ins count at their chance, and what a tile feeds is left to the lottery.

use super::explore::{self, Style};
use super::returns::Decided;
use super::weighing::{Shared, Tried, Weighing};
use crate::game::{Action, Board, Event};
use crate::model::judge::FEEDING_INPUTS;
use crate::model::{Move, OutcomeValues, Reading, Weights};
use crate::policy::luck::Draw;
use crate::search::SearchRoot;
use crate::shanten::shanten;
use crate::stats::Generator;
use crate::tiles::Hand;
use crate::train::gap_luck::GAP_LUCKS;

/// The share of a contrast's lesson that comes from later turns, and not from the next alone.
const TRACE: f32 = 0.7;
/// The turns for which one shadow is followed.
const LIFE: u8 = 3;

/// The shadow's move at one decision, to be set against the move played.
pub(in crate::train) struct Contrast {
    /// What its own moves share, once the hands have parted.
    pub(in crate::train) shared: Option<Box<Shared>>,
    pub(in crate::train) tried: Tried,
    /// The nearer of the two hands.
    pub(in crate::train) shanten: i8,
    /// The played move's value less the shadow's, in units: as judged, and as it turned out.
    pub(in crate::train) judged: f32,
    pub(in crate::train) found: Option<f32>,
    /// What the next draw brought one hand over the other, and how far the gap had moved by then.
    pub(in crate::train) luck: [f32; GAP_LUCKS],
    pub(in crate::train) shift: f32,
}

impl Contrast {
    fn between((real, played): (&Weighing, usize), (shadow, other): (&Weighing, usize)) -> Self {
        let (ours, mut tried) = (&real.tried[played], shadow.tried[other].clone());
        // The table was fed the real tile, whichever the shadow threw.
        tried.inputs = tried.inputs.ending_like(&ours.inputs, FEEDING_INPUTS);
        Self {
            shared: None,
            shanten: shanten(real.moves[played].hand).min(shanten(shadow.moves[other].hand)),
            judged: ours.passed - tried.passed,
            tried,
            found: None,
            luck: [0.0; GAP_LUCKS],
            shift: 0.0,
        }
    }
}

/// What a shadow is judged with.
pub(super) struct Eyes<'a> {
    pub(super) weights: &'a Weights,
    pub(super) outcomes: &'a OutcomeValues,
    pub(super) style: &'a Style,
    pub(super) searches: bool,
}

pub(super) struct Shadow {
    board: Board,
    /// What it throws when the real hand throws.
    discard: Action,
    /// The place among the seat's decisions of its latest contrast.
    decision: usize,
    /// In placement points: what calls since then were worth to the real hand, less to this one.
    /// Both go on as if they had passed, which keeps their draws alike.
    by_calling: f32,
    turns: u8,
}

/// Whether the table goes on after this move as it would after any other such.
fn is_quiet(of: &Move) -> bool {
    matches!(of.action, Action::Discard { .. }) && shanten(of.hand) > 0
}

/// Another of the discards in `real` than the one `played`, for a shadow to start from.
pub(super) fn rival(real: &Weighing, played: usize, dice: &mut Generator) -> Option<usize> {
    let ours = Some(real.moves[played]).filter(is_quiet)?;
    let is_other =
        |other: &usize| is_quiet(&real.moves[*other]) && real.moves[*other].hand != ours.hand;
    explore::rival(&real.merits, (0..real.moves.len()).filter(is_other), dice)
}

impl Shadow {
    pub(super) fn cast(
        board: &Board,
        real: &Weighing,
        [played, rival]: [usize; 2],
        decision: usize,
    ) -> (Self, Contrast) {
        let discard = real.moves[rival].action;
        let shadow = Self { board: board.clone(), discard, decision, by_calling: 0.0, turns: 1 };
        (shadow, Contrast::between((real, played), (real, rival)))
    }

    fn weigh(&self, eyes: &Eyes<'_>, haste: bool) -> Weighing {
        let mut actions = self.board.actions();
        actions.extend(actions.is_empty().then_some(Action::Pass));
        let reading = Reading::new(eyes.weights, &self.board, eyes.outcomes);
        let mut weighing = Weighing::new(&reading, &self.board, &actions, eyes.style, haste);
        if eyes.searches {
            weighing.search(&reading, [weighing.best()]);
        }
        weighing
    }

    /// The real hand has turned out to be worth this many placement points more.
    fn settle(&self, lead: f32, decisions: &mut [Decided]) {
        let Decided { contrast, scale, gap_prices, .. } = &mut decisions[self.decision];
        let contrast = contrast.as_mut().expect("a shadow has its contrast");
        let (found, prices) =
            ((self.by_calling + lead) / scale.unit, contrast.luck.iter().zip(gap_prices));
        contrast.shift = found - contrast.judged;
        contrast.found = Some(found - prices.map(|(luck, price)| luck * *price).sum::<f32>());
    }

    /// The `real` hand has had this `draw`, which the shadow is about to take.
    pub(super) fn see_luck(&self, draw: &Draw, real: Hand, decisions: &mut [Decided]) {
        let contrast =
            decisions[self.decision].contrast.as_mut().expect("a shadow has its contrast");
        contrast.luck = draw.gap_luck(real, &SearchRoot::of(&self.board), contrast.judged);
    }

    /// Takes in what has happened at the real table, and lives on if it can.
    pub(super) fn follow(
        mut self,
        event: &Event,
        eyes: &Eyes<'_>,
        decisions: &mut [Decided],
    ) -> Option<Self> {
        let ours = self.board.seat();
        match (event, self.discard) {
            (Event::Win(win), _) if win.from == ours => return None,
            // Neither hand is ready, so both end alike.
            (Event::Win(_) | Event::DrawnHand(_), _) => {
                self.settle(0.0, decisions);
                return None;
            }
            (&Event::Discard { seat, .. }, Action::Discard { tile, tsumogiri }) if seat == ours => {
                self.board.apply(&Event::Discard { seat, tile, tsumogiri }).ok()?;
            }
            // A call on a tile that only the real hand threw is the end of it.
            _ => self.board.apply(event).ok()?,
        }
        if event.can_prompt() && self.board.offered().is_some() && self.board.must_act() {
            self.by_calling -= self.weigh(eyes, true).gain_by_calling() * eyes.outcomes.scale.unit;
        }
        Some(self)
    }

    /// The real hand has weighed its moves and `played` one. That settles the last contrast, and
    /// on our own turn may give the next.
    pub(super) fn compare(
        mut self,
        real: &Weighing,
        played: usize,
        eyes: &Eyes<'_>,
        haste: bool,
        decisions: &mut [Decided],
    ) -> (Option<Self>, Option<Contrast>) {
        let (unit, ours) = (eyes.outcomes.scale.unit, real.moves[played]);
        if let Some(pass) = real.pass() {
            self.by_calling += real.gain_by_calling() * unit;
            if ours.action == Action::Pass {
                return (Some(self), None);
            }
            let shadow = self.weigh(eyes, true);
            let level = shadow.pass().expect("a tile is on offer").passed;
            self.settle((pass.passed - level) * unit, decisions);
            return (None, None);
        }

        let shadow = self.weigh(eyes, haste);
        let (best, other) = (real.best(), shadow.best());
        let (of, tried) = (shadow.moves[other], &shadow.tried[other]);
        let level = real.tried[best].passed;
        // Hands that meet again are worth the same, whatever the judge reads into their last tiles.
        let meets =
            |it: &Move| (it.hand, it.exposed, it.riichi) == (of.hand, of.exposed, of.riichi);
        let other_level = if meets(&real.moves[best]) { level } else { tried.passed };
        self.settle((real.tried[best].worth(level) - tried.worth(other_level)) * unit, decisions);
        if meets(&ours) || !is_quiet(&ours) || !is_quiet(&of) || self.turns == LIFE {
            return (None, None);
        }
        let contrast = Contrast::between((real, played), (&shadow, other));
        let contrast = Contrast { shared: Some(Box::new(shadow.shared)), ..contrast };
        let (discard, decision, turns) = (of.action, decisions.len(), self.turns + 1);
        (Some(Self { discard, decision, turns, by_calling: 0.0, ..self }), Some(contrast))
    }
}

/// Passes each shadow's later surprises back to its earlier contrasts.
pub(super) fn trace_back(decisions: &mut [Decided]) {
    let mut later = 0.0;
    for Decided { contrast, scale, .. } in decisions.iter_mut().rev() {
        let Some(Contrast { shared, judged, found, .. }) = contrast else { continue };
        *found = found.map(|found| found + TRACE * later / scale.unit);
        later = match (*found, shared) {
            (Some(found), Some(_)) => (found - *judged) * scale.unit,
            _ => 0.0,
        };
    }
}
