//! Positions to practise on: a player's own mistakes, and clear choices from self-play.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::question::Asked;
use super::{Address, Grade, LeakKind, Question, Review, Stop, Verdict};
use crate::game::{Action, Board, Rules, Step, Table};
use crate::policy::{PlayerSpec, Policy};
use crate::stats::generator;
use crate::tiles::Players;

/// A problem is clear if each other move is surely worse, and the next best costs this share of a
/// blunder.
const CLEAR: f32 = 0.15;
/// The share of choices that are looked at, so that problems come from all over a game.
const LOOKED_AT: f64 = 0.1;
/// A north is seldom worth keeping. Half the time, so many are looked through for one that is.
const NORTHS_LOOKED_AT: u32 = 20;

/// What a problem is about. Pushing and folding are one, or the topic would tell the answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Topic {
    Efficiency,
    Defence,
    Riichi,
    Call,
    /// Whether to set one aside, in a game of three.
    North,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Problem {
    pub(crate) topic: Topic,
    pub(crate) question: Question,
}

impl Problem {
    /// That of a `verdict` on a move that is not the best.
    fn of(verdict: &Verdict) -> Option<Self> {
        let moves = [verdict.best(), verdict.played()?];
        let topic = match verdict.direction()?.kind() {
            _ if moves.iter().any(|it| it.action == Action::North) => Topic::North,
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

    /// The first clear one on `topic` in the games that follow from `seed`, unless it is stopped
    /// or the game has no such topic.
    pub(crate) fn fresh(
        topic: Option<Topic>,
        players: Players,
        seed: u64,
        stop: &Stop,
    ) -> Option<Self> {
        let (rules, is_north) = (Rules::TENHOU.for_players(players), topic == Some(Topic::North));
        if is_north && players == Players::Four {
            return None;
        }
        let mut dice = generator(seed, 0);
        let mut patience = if is_north && dice.random() { NORTHS_LOOKED_AT } else { 0 };
        let mut player = "fast".parse::<PlayerSpec>().expect("it is a player").build();
        let mut table = Table::new(rules, dice.random());
        while !stop.is_requested() {
            match table.step() {
                Step::Event(_) => {}
                Step::Over(_) => table = Table::new(rules, dice.random()),
                Step::Ask(seat) => {
                    let board = table.board(seat);
                    let problem = match is_north {
                        true if board.is_legal(Action::North) => {
                            patience = patience.saturating_sub(1);
                            Self::on_north(board, patience > 0)
                        }
                        true => None,
                        false => dice.random_bool(LOOKED_AT).then(|| Self::clear(board)).flatten(),
                    };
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

    /// One where setting the north aside is a mistake, or, unless it `must_keep`, is the best move.
    /// That can often wait a turn at no cost, so then only most other moves need be mistakes.
    fn on_north(board: &Board, must_keep: bool) -> Option<Self> {
        let (board, mut verdict) = Question::of(board, None).judged().ok()?;
        let north = verdict.candidates.iter().position(|it| it.action == Action::North)?;
        let count = verdict.candidates.len();
        let mut is_mistake =
            |&other: &usize| verdict.suppose(other, &board).is_some() && verdict.grade.is_mistake();
        let is_clear = match north {
            0 => !must_keep && (1..count).filter(is_mistake).count() * 2 > count,
            _ => is_mistake(&north),
        };
        is_clear.then_some(Self { topic: Topic::North, question: verdict.question })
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
        let topics = [Topic::Efficiency, Topic::Defence, Topic::Riichi, Topic::Call];
        let kinds = Players::ALL.into_iter().flat_map(|players| topics.map(|it| (players, it)));
        for (seed, (players, topic)) in (0..).zip(kinds) {
            let problem = Problem::fresh(Some(topic), players, seed, &Stop::default()).unwrap();
            let (board, mut verdict) = problem.question.judged().unwrap();
            assert_eq!((problem.topic, board.players()), (topic, players));
            assert!(topic != Topic::Riichi || board.can_riichi());
            for other in 1..verdict.candidates.len() {
                verdict.suppose(other, &board).unwrap();
                assert!(verdict.grade.is_mistake(), "{}", verdict.command());
            }
        }
    }

    #[test]
    fn a_problem_on_norths_has_one_to_set_aside_and_a_way_to_go_wrong() {
        let fresh =
            |players, seed| Problem::fresh(Some(Topic::North), players, seed, &Stop::default());
        assert_eq!(fresh(Players::Four, 0), None);
        for seed in 0..4 {
            let (board, mut verdict) =
                fresh(Players::Three, seed).unwrap().question.judged().unwrap();
            let north =
                verdict.candidates.iter().position(|it| it.action == Action::North).unwrap();
            let mut wrong = if north == 0 { 1..verdict.candidates.len() } else { north..north + 1 };
            assert!(
                wrong.any(|it| verdict.suppose(it, &board).is_some() && verdict.grade.is_mistake())
            );
        }
    }
}
