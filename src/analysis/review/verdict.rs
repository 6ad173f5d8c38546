//! How the move that was played compares with a policy's.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

#[cfg(any(feature = "app", feature = "net"))]
use super::HandId;
use super::{Address, Grade, Moment, Yardstick};
#[cfg(feature = "train")]
use super::{Timeline, lasting};
use crate::analysis::reason::Context;
#[cfg(any(feature = "app", feature = "net"))]
use crate::analysis::rival;
use crate::analysis::{Comparison, Cost, Direction, Question};
use crate::game::{Board, Prizes};
use crate::mjai::Remark;
use crate::policy::{Candidate, Decision, Policy, Seen};
use crate::search::SearchRoot;
use crate::tiles::{Players, Seat};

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
    pub(crate) yardstick: Yardstick,

    pub(crate) players: Players,
}

impl Verdict {
    /// `prizes` are those that `policy` plays for, unless they are the default.
    pub(crate) fn of(moment: &Moment, policy: &mut dyn Policy, prizes: Option<Prizes>) -> Self {
        let board = &moment.scene.board;
        let verdict =
            Self::on(board, moment.address, moment.played.clone(), &policy.decide(board), prizes);
        Self { remark: moment.remark.clone(), ..verdict }
    }

    /// On each moment of a game, as a review gives them.
    #[cfg(feature = "train")]
    pub(crate) fn on_all(
        timeline: &Timeline,
        policy: &mut dyn Policy,
        prizes: Option<Prizes>,
    ) -> Vec<Self> {
        let mut verdicts =
            Vec::from_iter(timeline.moments().map(|it| Self::of(it, policy, prizes)));
        lasting::charge_once(&mut verdicts);
        verdicts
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
            yardstick: Yardstick::of(prizes.unwrap_or_default(), board.rules()),
            players: board.players(),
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
        self.grade = match self.played {
            _ if self.candidates.len() == 1 => Grade::Forced,
            None => Grade::Unknown,
            Some(0) => Grade::Agreed,
            Some(_) => self.cost.map_or(Grade::Differs, |cost| self.yardstick.grade(cost)),
        };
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
        self.cost.map(|cost| self.yardstick.severity(cost))
    }

    /// What the slips and worse among `verdicts` come to, in least blunders.
    pub(crate) fn given_up(verdicts: &[Self]) -> f64 {
        let mistakes = verdicts.iter().filter(|it| it.grade.is_mistake());
        mistakes.filter_map(Self::severity).fold(0.0, |sum, more| sum + f64::from(more))
    }

    /// The same as `severity` for any candidate.
    #[cfg(feature = "net")]
    pub(crate) fn severity_of(&self, candidate: &Candidate) -> Option<f32> {
        Cost::of(candidate, self.best()).map(|cost| self.yardstick.severity(cost))
    }

    /// The cost, if it counts in totals.
    pub(crate) fn charge(&self) -> Option<Cost> {
        self.cost.filter(|_| self.grade.is_mistake())
    }

    /// Which way the played move errs, if it is not the best.
    pub(crate) fn direction(&self) -> Option<Direction> {
        Some(Direction::of(self.best(), self.played()?, &self.comparison.as_ref()?.gains))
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
        if let Some(opinion) = self.second_opinion() {
            keys.serialize_entry("simulation", &opinion)?;
        }
        keys.serialize_entry("candidates", &self.candidates)?;
        keys.end()
    }
}
