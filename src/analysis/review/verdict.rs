//! How the move that was played compares with a policy's.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

#[cfg(any(feature = "app", feature = "net"))]
use super::HandId;
use super::{Address, Moment};
use crate::analysis::reason::Context;
#[cfg(any(feature = "app", feature = "net"))]
use crate::analysis::rival;
use crate::analysis::{Comparison, Cost, Question, Reason};
use crate::game::{Board, Prizes};
use crate::mjai::Remark;
use crate::policy::{Candidate, Decision, Policy, Seen};
use crate::search::SearchRoot;
use crate::tiles::{KindSet, Seat};

/// The cost from which a move is a blunder, in points and in placement points.
const BLUNDER_POINTS: f32 = 1000.0;
const BLUNDER_PLACEMENT: f32 = 4.0;
/// The shares of that from which it is a mistake, and a slip.
const MISTAKE: f32 = 0.25;
const SLIP: f32 = 0.05;

/// A player's candidates at one moment, and how the move that was played fares among them. As JSON
/// it is a line of `oshihiki review --json`, but for the `reason` in words.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// The moment.
    pub at: Address,
    /// The seat that chose.
    pub seat: Seat,
    /// Best first. A played move that the player did not list comes last, without figures.
    pub candidates: Vec<Candidate>,
    /// The place of the played move among them, if the log tells it.
    pub played: Option<usize>,
    /// How good that move was.
    pub grade: Grade,
    /// What it gave up, if it is not the best and the player can tell.
    pub cost: Option<Cost>,
    /// Why the best move beats it, if it is not the best.
    pub comparison: Option<Comparison>,
    /// What the player said of its own move, if the log keeps that.
    pub remark: Option<Remark>,
    /// The position, as `discard` takes it.
    pub(crate) question: Question,
    /// The placement points of the least blunder.
    blunder: f32,
}

/// How good a move was.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Grade {
    /// There was no other move.
    Forced,
    /// The log does not tell what was chosen.
    Unknown,
    /// It was the best move.
    Agreed,
    /// Not the best move, by a margin that the player does not measure.
    Differs,
    /// The same choice of dama as before, which is charged only the first time.
    Repeated,
    /// Not the best move, by less than a slip.
    Close,
    /// It cost at least a twentieth of a blunder.
    Slip,
    /// It cost at least a quarter of a blunder.
    Mistake,
    /// It cost at least a 45th of the gap between the prizes for first and fourth, which by default is
    /// 4 placement points; or 1000 points where the player ranks by those.
    Blunder,
}

impl Verdict {
    /// `prizes` are those that `policy` plays for, unless they are the default.
    pub(crate) fn of(moment: &Moment, policy: &mut dyn Policy, prizes: Option<Prizes>) -> Self {
        let board = &moment.scene.board;
        let verdict =
            Self::on(board, moment.address, moment.played.clone(), &policy.decide(board), prizes);
        Self { remark: moment.remark.clone(), ..verdict }
    }

    /// On a move that has yet to be made.
    #[cfg(any(feature = "app", feature = "net"))]
    pub(crate) fn ahead(board: &Board, decision: &Decision, prizes: Option<Prizes>) -> Self {
        let at = Address {
            hand: HandId::of(board.situation()),
            turn: board.me().river().len() + 1,
            letter: None,
        };
        Self::on(board, at, None, decision, prizes)
    }

    /// Takes the candidate at this place to have been played, if there is one.
    #[cfg(feature = "app")]
    pub(crate) fn suppose(&mut self, played: usize, board: &Board) -> Option<()> {
        self.played = Some(played).filter(|&played| played < self.candidates.len());
        self.weigh(board);
        self.played.map(drop)
    }

    fn on(
        board: &Board,
        at: Address,
        played: Option<Candidate>,
        decision: &Decision,
        prizes: Option<Prizes>,
    ) -> Self {
        let mut ranked = decision.candidates().to_vec();
        let played = played.map(|played| place_among(&mut ranked, played));
        Candidate::describe(&mut ranked, &SearchRoot::of(board), &Seen::on(board, true));
        let mut verdict = Self {
            at,
            seat: board.seat(),
            candidates: ranked,
            played,
            grade: Grade::Unknown,
            cost: None,
            comparison: None,
            remark: None,
            question: Question::of(board, prizes),
            blunder: BLUNDER_PLACEMENT * prizes.unwrap_or_default().spread(board.rules().length),
        };
        verdict.weigh(board);
        verdict
    }

    fn weigh(&mut self, board: &Board) {
        let context =
            Context { root: &SearchRoot::of(board), board: Some(board), knows_scores: true };
        let departure = self.played().filter(|_| self.played > Some(0));
        (self.cost, self.comparison) = (
            departure.and_then(|played| Cost::of(played, self.best())),
            departure.map(|played| context.compare(self.best(), played, true)),
        );
        self.grade = match (self.played, self.severity()) {
            _ if self.candidates.len() == 1 => Grade::Forced,
            (None, _) => Grade::Unknown,
            (Some(0), _) => Grade::Agreed,
            (_, None) => Grade::Differs,
            (_, Some(1.0..)) => Grade::Blunder,
            (_, Some(MISTAKE..)) => Grade::Mistake,
            (_, Some(SLIP..)) => Grade::Slip,
            _ => Grade::Close,
        };
    }

    /// Among one hand's verdicts, takes the cost off each dama on a wait that was charged before. It
    /// stays where the riichi is with another tile, and another quiet move would have been better.
    pub(super) fn charge_once(verdicts: &mut [Self]) {
        let mut charged: Option<(KindSet, Address)> = None;
        for verdict in verdicts {
            let Some(played) = verdict.played().filter(|it| it.dama && verdict.best().is_riichi())
            else {
                continue;
            };
            let is_best_quiet =
                verdict.candidates.iter().position(|it| !it.is_riichi()) == verdict.played;
            let is_same_choice = is_best_quiet || played.discard == verdict.best().discard;
            match charged.filter(|&(waits, _)| waits == played.useful) {
                Some((_, at)) if is_same_choice => {
                    verdict.comparison = Some(Comparison::only(Reason::Repeated { at }));
                    (verdict.grade, verdict.cost) = (Grade::Repeated, None);
                }
                Some(_) => {}
                None => charged = Some((played.useful, verdict.at)),
            }
        }
    }

    /// The `oshihiki discard` command that poses this decision.
    pub fn command(&self) -> String {
        self.question.command()
    }

    /// The best move.
    pub fn best(&self) -> &Candidate {
        &self.candidates[0]
    }

    /// The move that was played, if the log tells it.
    pub fn played(&self) -> Option<&Candidate> {
        self.played.map(|place| &self.candidates[place])
    }

    /// The cost as a share of the least blunder's.
    pub(crate) fn severity(&self) -> Option<f32> {
        self.severity_of(self.played()?).filter(|_| self.cost.is_some())
    }

    /// The same for any candidate, in the measure that the player ranks by.
    pub(crate) fn severity_of(&self, candidate: &Candidate) -> Option<f32> {
        let cost = Cost::of(candidate, self.best())?;
        let by_points = cost.points.map(|points| points / BLUNDER_POINTS);
        cost.placement.map(|placement| placement / self.blunder).or(by_points)
    }

    /// The move that the best is set against, and why the best beats it.
    #[cfg(any(feature = "app", feature = "net"))]
    pub(crate) fn runner_up(&self, board: &Board) -> Option<(&Candidate, Comparison)> {
        let context =
            Context { root: &SearchRoot::of(board), board: Some(board), knows_scores: true };
        let other = rival::rival(&self.candidates)?;
        Some((other, context.compare(self.best(), other, true)))
    }
}

/// The place of `played` among the `ranked` moves, to which it is added if they lack it.
fn place_among(ranked: &mut Vec<Candidate>, played: Candidate) -> usize {
    let place = ranked.iter().position(|it| it.is_same_move(&played)).unwrap_or_else(|| {
        ranked.push(played.clone());
        ranked.len() - 1
    });
    ranked[place].then_discard = ranked[place].then_discard.or(played.then_discard);
    ranked[place].discard = ranked[place].discard.or(played.discard);
    place
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut keys = serializer.serialize_map(None)?;
        keys.serialize_entry("type", "decision")?;
        keys.serialize_entry("at", &self.at)?;
        keys.serialize_entry("seat", &self.seat)?;
        keys.serialize_entry("played", &self.played())?;
        keys.serialize_entry("best", self.best())?;
        keys.serialize_entry("grade", &self.grade)?;
        keys.serialize_entry("cost", &self.cost)?;
        keys.serialize_entry("comparison", &self.comparison)?;
        keys.serialize_entry("command", &self.command())?;
        if let Some(remark) = &self.remark {
            keys.serialize_entry("remark", remark)?;
        }
        keys.serialize_entry("candidates", &self.candidates)?;
        keys.end()
    }
}

impl Grade {
    /// Whether the move counts towards the agreement rate.
    pub(crate) fn is_judged(self) -> bool {
        !matches!(self, Self::Forced | Self::Unknown)
    }

    pub(crate) fn is_mistake(self) -> bool {
        matches!(self, Self::Slip | Self::Mistake | Self::Blunder)
    }
}
