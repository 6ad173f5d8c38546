//! Positions to practise on: a player's own mistakes, and clear choices from self-play.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::question::Asked;
use super::{Address, Grade, LeakKind, Question, Review, Stop, Verdict};
use crate::game::{Action, Board, Rules, Step, Table};
use crate::policy::{PlayerSpec, Policy};
use crate::stats::generator;

/// A problem is clear if each other move is surely worse, and the next best costs this share of a
/// blunder.
const CLEAR: f32 = 0.15;
/// The share of choices that are looked at, so that problems come from all over a game.
const LOOKED_AT: f64 = 0.1;

/// What a problem is about. Pushing and folding are one, or the topic would tell the answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Topic {
    Efficiency,
    Defence,
    Riichi,
    Call,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Problem {
    pub(crate) topic: Topic,
    pub(crate) question: Question,
}

impl Problem {
    /// That of a `verdict` on a move that is not the best.
    fn of(verdict: &Verdict) -> Option<Self> {
        let topic = match verdict.direction()?.kind() {
            LeakKind::Efficiency => Topic::Efficiency,
            LeakKind::Push | LeakKind::Fold => Topic::Defence,
            LeakKind::Riichi => Topic::Riichi,
            LeakKind::Call => Topic::Call,
        };
        Some(Self { topic, question: verdict.question.clone() })
    }

    /// The mistakes and blunders of a review, each with its place.
    pub(crate) fn mistakes(review: &Review) -> impl Iterator<Item = (Address, Self)> {
        let serious =
            review.verdicts.iter().filter(|it| matches!(it.grade, Grade::Mistake | Grade::Blunder));
        serious.filter_map(|verdict| Some((verdict.at, Self::of(verdict)?)))
    }

    /// The first clear one on `topic` in the games that follow from `seed`, unless it is stopped.
    pub(crate) fn fresh(topic: Option<Topic>, seed: u64, stop: &Stop) -> Option<Self> {
        let mut dice = generator(seed, 0);
        let mut player = "fast".parse::<PlayerSpec>().expect("it is a player").build();
        let mut table = Table::new(Rules::TENHOU, dice.random());
        while !stop.is_requested() {
            match table.step() {
                Step::Event(_) => {}
                Step::Over(_) => table = Table::new(Rules::TENHOU, dice.random()),
                Step::Ask(seat) => {
                    let board = table.board(seat);
                    let problem = dice.random_bool(LOOKED_AT).then(|| Self::clear(board)).flatten();
                    if problem
                        .as_ref()
                        .is_some_and(|it| topic.is_none_or(|topic| topic == it.topic))
                    {
                        return problem;
                    }
                    let action = player.choose(board);
                    table.act(seat, action).expect("a built-in player's move is legal");
                }
            }
        }
        None
    }

    fn clear(board: &Board) -> Option<Self> {
        // The discard that follows a riichi or a call belongs to that choice.
        let is_choice = board.drawn().is_some() || board.offered().is_some();
        if !is_choice || board.me().in_riichi() || board.is_legal(Action::Win) {
            return None;
        }
        let (board, mut verdict) = Question::of(board, None).judged().ok()?;
        verdict.suppose(1, &board)?;
        let is_clear = verdict.severity() >= Some(CLEAR)
            && (1..verdict.candidates.len()).rev().all(|other| {
                verdict.suppose(other, &board).is_some() && verdict.grade.is_mistake()
            });
        is_clear.then(|| Self::of(&verdict))?
    }
}

impl Question {
    /// The board that it poses, and the default player's view of that.
    pub(crate) fn judged(&self) -> Asked<(Board, Verdict)> {
        let board = Board::from_setup(&self.setup()?)?;
        if !board.must_act() {
            return Err(crate::game::SetupError::NothingToPlay.into());
        }
        let judge = self.prizes.into_iter().fold(PlayerSpec::default(), PlayerSpec::with_prizes);
        let verdict = Verdict::ahead(&board, &judge.build().decide(&board), self.prizes);
        Ok((board, verdict))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fresh_problem_is_on_its_topic_and_has_one_clear_answer() {
        for (seed, topic) in
            (0..).zip([Topic::Efficiency, Topic::Defence, Topic::Riichi, Topic::Call])
        {
            let problem = Problem::fresh(Some(topic), seed, &Stop::default()).unwrap();
            let (board, mut verdict) = problem.question.judged().unwrap();
            assert_eq!(problem.topic, topic);
            assert!(topic != Topic::Riichi || board.can_riichi());
            for other in 1..verdict.candidates.len() {
                verdict.suppose(other, &board).unwrap();
                assert!(verdict.grade.is_mistake(), "{}", verdict.command());
            }
        }
    }
}
