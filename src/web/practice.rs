//! Practice: which problem comes next, and the score.

use std::collections::BTreeSet;

use axum::extract::State;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::App;
use super::games::reviewed;
use super::play::Choice;
use super::request::{Body, Lang, Refusal, Reply, reply};
use super::store::Store;
use crate::analysis::{Problem, Scene, Stop, Topic};
use crate::locale::Language;
use crate::page::{DecisionView, Step};
use crate::tiles::{BySeat, Who};

pub(super) const FILE: &str = "practice.json";
/// A miss comes back after so many other answers.
const REST: u64 = 3;

#[derive(Default, Serialize, Deserialize)]
struct Practice {
    right: u64,
    wrong: u64,
    streak: u64,
    /// The problem on show, and the move given for it.
    current: Option<Card>,
    answer: Option<String>,
    misses: Vec<Card>,
    /// The origins of the mistakes that have been answered.
    done: BTreeSet<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Card {
    #[serde(flatten)]
    problem: Problem,
    /// For a player's own mistake: its game, seat and place, as in `ID/0/E1:3`.
    origin: Option<String>,
    /// For a miss: the count of answers at which it is due.
    due: Option<u64>,
}

#[derive(Deserialize)]
pub(super) struct Wish {
    own: bool,
    topic: Option<Topic>,
    /// Whether to leave a problem that has been answered.
    next: bool,
}

#[derive(Deserialize)]
pub(super) struct Attempt {
    #[serde(rename = "move")]
    name: String,
    /// The count of answers before this one.
    at: u64,
}

impl Wish {
    fn admits(&self, card: &Card) -> bool {
        card.origin.is_some() == self.own
            && self.topic.is_none_or(|topic| topic == card.problem.topic)
    }
}

impl Practice {
    fn answers(&self) -> u64 {
        self.right + self.wrong
    }

    /// A miss that is due; else a new problem; else a miss that is not.
    fn next(&self, wish: &Wish, store: &Store, stop: &Stop) -> Result<Option<Card>, Refusal> {
        let miss = self.misses.iter().find(|card| wish.admits(card)).cloned();
        if miss.as_ref().is_some_and(|card| card.due <= Some(self.answers())) {
            return Ok(miss);
        } else if !wish.own {
            return Ok(Problem::fresh(wish.topic, rand::random(), stop).map(|problem| Card {
                problem,
                origin: None,
                due: None,
            }));
        }
        let mut games = store.entries()?.0;
        games.shuffle(&mut rand::rng());
        for entry in
            games.iter().filter(|it| it.seat.is_some()).take_while(|_| !stop.is_requested())
        {
            let review = reviewed(store, entry, None)?;
            let card = |(at, problem)| Card {
                problem,
                origin: Some(format!("{}/{}/{at}", entry.id, review.summary.seat)),
                due: None,
            };
            let is_new =
                |card: &Card| card.origin.as_ref().is_some_and(|it| !self.done.contains(it));
            let found = Problem::mistakes(&review)
                .map(card)
                .find(|it| is_new(it) && wish.admits(it) && it.problem.question.judged().is_ok());
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(miss)
    }

    fn mark(&mut self, card: Card, is_right: bool) {
        self.misses.retain(|miss| miss.problem != card.problem);
        self.done.extend(card.origin.clone());
        if is_right {
            (self.right, self.streak) = (self.right + 1, self.streak + 1);
        } else {
            (self.wrong, self.streak) = (self.wrong + 1, 0);
            self.misses.push(Card { due: Some(self.answers() + REST), ..card });
        }
    }

    /// Until it is answered, nothing that is sent tells the best move.
    fn view(&self, language: Language) -> Reply {
        let mut shown = json!({"right": self.right, "wrong": self.wrong, "streak": self.streak, "waiting": self.misses.len(), "at": self.answers()});
        let Some(card) = &self.current else { return reply(shown) };
        let (board, mut verdict) = card.problem.question.judged().map_err(Refusal::bad)?;
        let (scene, seat) = (Scene::of(&board), board.seat());
        let mut step = Step::of(&scene, language);
        match verdict.candidates.iter().position(|it| Some(it.to_string()) == self.answer) {
            Some(played) => {
                verdict.suppose(played, &board);
                step = step.deciding(DecisionView::explained(&verdict, &board, language));
                shown["origin"] = json!(card.origin);
            }
            None => shown["choices"] = json!(Choice::all(&verdict.candidates)),
        }
        shown["problem"] = json!({"seat": seat, "names": BySeat::from_fn(|other| language.who(Who::of(other, seat))), "step": step, "again": card.due.is_some()});
        reply(shown)
    }
}

pub(super) async fn ask(
    State(App { store, workers }): State<App>,
    Lang(language): Lang,
    Body(wish): Body<Wish>,
) -> Reply {
    workers
        .run(move |stop| {
            let _turn = store.lock();
            let mut practice: Practice = store.load(FILE)?.unwrap_or_default();
            if wish.next && practice.answer.is_some()
                || !practice.current.as_ref().is_some_and(|card| wish.admits(card))
            {
                (practice.current, practice.answer) = (practice.next(&wish, &store, &stop)?, None);
                store.save(FILE, &practice)?;
            }
            practice.view(language)
        })
        .await
}

pub(super) async fn answer(
    State(App { store, workers }): State<App>,
    Lang(language): Lang,
    Body(attempt): Body<Attempt>,
) -> Reply {
    workers
        .run(move |_| {
            let _turn = store.lock();
            let mut practice: Practice = store.load(FILE)?.unwrap_or_default();
            let is_open = practice.answer.is_none() && attempt.at == practice.answers();
            let card = practice.current.clone().filter(|_| is_open).ok_or_else(Refusal::stale)?;
            let (board, mut verdict) = card.problem.question.judged().map_err(Refusal::bad)?;
            let played = verdict.candidates.iter().position(|it| it.to_string() == attempt.name);
            played
                .and_then(|played| verdict.suppose(played, &board))
                .ok_or_else(|| Refusal::bad("that is not one of the moves"))?;
            practice.mark(card, !verdict.grade.is_mistake());
            practice.answer = Some(attempt.name);
            store.save(FILE, &practice)?;
            practice.view(language)
        })
        .await
}
