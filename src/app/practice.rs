//! Practice: which problem comes next, and the score.

use std::collections::{BTreeMap, BTreeSet};

use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::choice::{self, Choice};
use super::library::{Damage, Entry};
use super::me::Me;
use super::position::seats_around;
use super::request::{Outcome, Refusal, Request, reply};
use super::store::{StoreError, Stored};
use super::{App, lock, short_hash};
use crate::analysis::{Problem, Scene, Stop, Study, Topic};
use crate::locale::Language;
use crate::page::{DecisionView, Step};
use crate::phrase::{Phrase, phrase};
use crate::policy::PlayerSpec;
use crate::stats::generator;
use crate::tiles::{Players, Seat};

pub(super) const FILE: &str = "practice.json";
/// A miss comes back after so many other answers.
const REST: u64 = 3;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Practice {
    right: u64,
    wrong: u64,
    streak: u64,
    /// The problem on show, and the move given for it.
    current: Option<Card>,
    answer: Option<String>,
    misses: Vec<Card>,
    /// The origins of the mistakes that have been answered.
    done: BTreeSet<String>,
    /// The mistakes of each game that has been looked through, so that it is reviewed again only
    /// to pose one. The key changes with whatever would change them.
    #[serde(default)]
    mistakes: Mistakes,
}

/// Each with its place, as in `E1:3`.
type Mistakes = BTreeMap<String, Vec<(String, Topic)>>;

impl Stored for Practice {
    /// Version 1 has no problem of a game of three.
    const VERSION: u64 = 2;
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

/// The kind of problem that is asked for.
#[derive(Deserialize)]
struct Filter {
    own: bool,
    /// Of a fresh problem. Our own mistakes come from either game.
    players: Option<Players>,
    topic: Option<Topic>,
    /// Whether to leave a problem that has been answered.
    next: bool,
}

#[derive(Deserialize)]
struct Attempt {
    #[serde(rename = "move")]
    name: String,
    /// The problem that it is for.
    id: String,
}

/// Until a problem is answered, nothing here tells its best move.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PracticeView<'a> {
    right: u64,
    wrong: u64,
    streak: u64,
    waiting: usize,
    problem: Option<ProblemView<'a>>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ProblemView<'a> {
    id: String,
    seat: Seat,
    names: Vec<String>,
    step: Step<'a>,
    /// Whether it was missed before.
    again: bool,
    choices: Vec<Choice>,
    origin: Option<String>,
}

impl Filter {
    fn admits_topic(&self, topic: Topic) -> bool {
        self.topic.is_none_or(|wanted| wanted == topic)
    }

    fn admits(&self, card: &Card) -> bool {
        card.origin.is_some() == self.own
            && (self.own || card.problem.question.players() == self.players.unwrap_or_default())
            && self.admits_topic(card.problem.topic)
            && card.problem.question.judged().is_ok()
    }
}

impl Practice {
    /// A damaged file is moved out of the way, with a warning.
    fn load(app: &App, warnings: &mut Vec<Phrase>) -> Result<Self, StoreError> {
        match app.store.load(FILE) {
            Err(error @ StoreError::Damaged { .. }) => {
                warnings.push(phrase!(
                    "store-set-aside",
                    error = Phrase::from(error),
                    file = app.store.set_aside(FILE)?
                ));
                Ok(Self::default())
            }
            other => Ok(other?.unwrap_or_default()),
        }
    }

    fn answers(&self) -> u64 {
        self.right.saturating_add(self.wrong)
    }

    /// Of the problem on show, this time that it is posed.
    fn problem_id(&self) -> Option<String> {
        let question = &self.current.as_ref()?.problem.question;
        Some(short_hash(format!("{} {question:?}", self.answers())))
    }

    fn needs_problem(&self, filter: &Filter) -> bool {
        filter.next && self.answer.is_some()
            || !self.current.as_ref().is_some_and(|card| filter.admits(card))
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

    fn view(&self, warnings: &[Phrase], language: Language) -> Outcome<'static> {
        let warnings = language.tell_all(warnings);
        let Self { right, wrong, streak, .. } = *self;
        let waiting = self.misses.len();
        let view = PracticeView { right, wrong, streak, waiting, problem: None, warnings };
        let (Some(card), Some(id)) = (&self.current, self.problem_id()) else { return reply(view) };
        let (board, mut verdict) = card.problem.question.judged().map_err(Refusal::bad)?;
        let (scene, seat) = (Scene::of(&board), board.seat());
        let mut problem = ProblemView {
            id,
            seat,
            names: seats_around(&board, language),
            step: Step::of(&scene, language),
            again: card.due.is_some(),
            choices: Vec::new(),
            origin: None,
        };
        match verdict.candidates.iter().position(|given| Some(given.to_string()) == self.answer) {
            Some(played) => {
                verdict.suppose(played, &board);
                let decision = DecisionView::explained(&verdict, &board, language);
                problem.step = problem.step.deciding(decision);
                problem.origin.clone_from(&card.origin);
            }
            None => problem.choices = Choice::all(&verdict.candidates),
        }
        reply(PracticeView { problem: Some(problem), ..view })
    }
}

/// Looks for the next problem. That may take many reviews, so it works on a copy and holds no lock.
struct Search<'a> {
    app: &'a App,
    seed: u64,
    stop: &'a Stop,
    filter: &'a Filter,
    practice: Practice,
    warnings: &'a mut Vec<Phrase>,
}

impl Search<'_> {
    /// A miss that is due; else a new problem; else a miss that is not.
    fn next(&mut self) -> Result<Option<Card>, Refusal> {
        let miss = self.practice.misses.iter().find(|card| self.filter.admits(card)).cloned();
        if miss.as_ref().is_some_and(|card| card.due <= Some(self.practice.answers())) {
            return Ok(miss);
        }
        if self.filter.own {
            return Ok(self.own_mistake()?.or(miss));
        }
        let players = self.filter.players.unwrap_or_default();
        let problem = Problem::fresh(self.filter.topic, players, self.seed, self.stop);
        Ok(problem.map(|problem| Card { problem, origin: None, due: None }))
    }

    fn own_mistake(&mut self) -> Result<Option<Card>, Refusal> {
        let (entries, damaged) = self.app.library.list()?;
        self.warnings.extend(damaged.into_iter().map(|damage| Phrase::from(&damage.warning)));
        let me = Me::load(self.app, self.warnings);
        let mut games = Vec::from_iter(entries.iter().filter_map(|entry| {
            let (seat, log) = (me.seat_in(entry)?, entry.log.as_ref()?);
            let key = format!("{} {} {seat}", env!("CARGO_PKG_VERSION"), log.checksum);
            Some((short_hash(key), entry, seat))
        }));
        let keys = BTreeSet::from_iter(games.iter().map(|(key, ..)| key));
        self.practice.mistakes.retain(|key, _| keys.contains(key));
        games.shuffle(&mut generator(self.seed, 0));

        for (key, entry, seat) in games {
            let is_wanted = |at: &str, topic| {
                let is_done = |id| self.practice.done.contains(&format!("{id}/{seat}/{at}"));
                self.filter.admits_topic(topic) && !entry.ids().any(is_done)
            };
            let known = self.practice.mistakes.get(&key);
            if known.is_some_and(|known| !known.iter().any(|(at, topic)| is_wanted(at, *topic))) {
                continue;
            }
            let mistakes = match self.mistakes_in(entry, seat) {
                Ok(mistakes) => mistakes,
                Err(_) if self.stop.is_requested() => break,
                Err(warning) => {
                    self.warnings.push(warning);
                    continue;
                }
            };
            let found = mistakes.iter().find(|(at, problem)| is_wanted(at, problem.topic));
            let found = found.map(|(at, problem)| Card {
                problem: problem.clone(),
                origin: Some(format!("{}/{seat}/{at}", entry.id())),
                due: None,
            });
            let places = mistakes.into_iter().map(|(at, problem)| (at, problem.topic));
            self.practice.mistakes.insert(key, places.collect());
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// Those that can be posed, or a warning.
    fn mistakes_in(&self, entry: &Entry, seat: Seat) -> Result<Vec<(String, Problem)>, Phrase> {
        let game = self.app.library.game(entry.id());
        let game = game
            .map_err(|error| Phrase::from(&Damage::of(entry.id(), Some(entry), &error).warning))?;
        let study = Study::of(game.record, Some(seat))?;
        let review = study.review_until(&PlayerSpec::default(), self.stop);
        let review = review.ok_or_else(|| Refusal::stopped().why)?;
        let mistakes = Problem::mistakes(&review).map(|(at, problem)| (at.to_string(), problem));
        Ok(mistakes.filter(|(_, problem)| problem.question.judged().is_ok()).collect())
    }
}

pub(super) fn ask(app: &App, mut request: Request<'_>) -> Outcome<'static> {
    let (language, filter, mut warnings) = (request.language()?, request.json()?, Vec::new());
    let before = {
        let _held = lock(&app.practice_lock);
        Practice::load(app, &mut warnings)?
    };
    if !before.needs_problem(&filter) {
        return before.view(&warnings, language);
    }
    let practice = before.clone();
    let mut search = Search {
        app,
        seed: request.seed,
        stop: &request.stop,
        filter: &filter,
        practice,
        warnings: &mut warnings,
    };
    let (card, mistakes) = (search.next()?, search.practice.mistakes);

    let _held = lock(&app.practice_lock);
    let mut practice = Practice::load(app, &mut warnings)?;
    practice.mistakes = mistakes;
    // Another tab may have posed a problem meanwhile.
    if !request.stop.is_requested() && practice.needs_problem(&filter) {
        (practice.current, practice.answer) = (card, None);
    }
    if practice != before {
        app.store.save(FILE, &practice)?;
    }
    practice.view(&warnings, language)
}

pub(super) fn answer(app: &App, mut request: Request<'_>) -> Outcome<'static> {
    let (language, mut warnings) = (request.language()?, Vec::new());
    let attempt: Attempt = request.json()?;
    let _held = lock(&app.practice_lock);
    let mut practice = Practice::load(app, &mut warnings)?;
    let is_open = practice.answer.is_none() && practice.problem_id() == Some(attempt.id);
    let (Some(card), true) = (practice.current.clone(), is_open) else {
        return Err(Refusal::stale(phrase!("stale-problem")));
    };
    let (board, mut verdict) = card.problem.question.judged().map_err(Refusal::bad)?;
    let played = verdict.candidates.iter().position(|given| given.to_string() == attempt.name);
    played.and_then(|played| verdict.suppose(played, &board)).ok_or_else(choice::not_a_move)?;
    practice.mark(card, !verdict.grade.is_mistake());
    practice.answer = Some(attempt.name);
    app.store.save(FILE, &practice)?;
    practice.view(&warnings, language)
}

/// Joins an export's practice to ours. The score is that of the one with more answers, since one
/// may be an earlier state of the other.
pub(super) fn restore(app: &App, exported: Practice) -> Result<(), StoreError> {
    let _held = lock(&app.practice_lock);
    let ours = Practice::load(app, &mut Vec::new())?;
    let (mut kept, other) = if ours.answers() == 0 || exported.answers() > ours.answers() {
        (exported, ours)
    } else {
        (ours, exported)
    };
    for miss in other.misses {
        let is_settled = miss.origin.as_ref().is_some_and(|origin| kept.done.contains(origin));
        if !is_settled && kept.misses.iter().all(|known| known.problem != miss.problem) {
            kept.misses.push(miss);
        }
    }
    kept.done.extend(other.done);
    app.store.save(FILE, &kept)
}
