//! The routes for one position.

use axum::extract::State;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::App;
use super::request::{Body, Lang, Refusal, Reply, reply};
use crate::analysis::{Advice, Candidate, DiscardSettings, Question, QuestionError, Scene, Stop};
use crate::game::Setup;
use crate::locale::{Language, Worded, say};
use crate::page::{DecisionView, Step};
use crate::tiles::{BySeat, Seat, Tile, Who};

const MOST_PLAY_OUTS: u32 = 20_000;
/// The moves in the chart.
const LINES: usize = 4;

#[derive(Deserialize)]
pub(super) struct Draft {
    question: Question,
    /// The text of each box that holds tiles.
    texts: Vec<String>,
}

#[derive(Deserialize)]
pub(super) struct Walk {
    question: Question,
    discard: Tile,
}

#[derive(Serialize)]
struct Shown<'a> {
    /// The tiles of each text that can be read.
    tiles: Vec<Option<Vec<(Tile, String)>>>,
    error: Option<String>,
    answer: Option<Answer<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Answer<'a> {
    seat: Seat,
    names: BySeat<String>,
    /// A position that makes no board has only its decision.
    step: Option<Step<'a>>,
    decision: DecisionView<'a>,
    has_table: bool,
    notes: Vec<String>,
    /// For each better place, its name and then what each way of winning needs.
    needs: Option<Vec<Vec<String>>>,
    simulation: Option<String>,
}

fn advise(
    question: &Question,
    by_draws: bool,
    stop: Stop,
    language: Language,
) -> Result<Advice, Refusal> {
    if question.simulate > Some(MOST_PLAY_OUTS) {
        return Err(Refusal::bad(format_args!("the app plays out at most {MOST_PLAY_OUTS} times")));
    }
    let ask = || -> Result<_, QuestionError> {
        let settings = DiscardSettings { by_draws, stop, ..question.settings()? };
        Ok(crate::analysis::discard(&question.setup()?, &settings)?)
    };
    ask().map_err(|error| Refusal::bad(language.error(&error)))
}

pub(super) async fn discard(
    State(app): State<App>,
    Lang(language): Lang,
    Body(question): Body<Question>,
) -> Reply {
    app.workers
        .run(move |stop| {
            reply(Worded::advice(language, &advise(&question, false, stop, language)?))
        })
        .await
}

/// A position that is half typed is no fault, so its error comes with the tiles so far.
pub(super) async fn view(
    State(app): State<App>,
    Lang(language): Lang,
    Body(draft): Body<Draft>,
) -> Reply {
    app.workers
        .run(move |stop| {
            let advice = advise(&draft.question, false, stop, language);
            let scene =
                advice.as_ref().ok().and_then(|advice| Some(Scene::of(advice.board.as_ref()?)));
            reply(Shown {
                tiles: draft.texts.iter().map(|text| Question::tiles_in(text)).collect(),
                error: advice.as_ref().err().map(|refusal| refusal.message.clone()),
                answer: advice
                    .as_ref()
                    .ok()
                    .map(|advice| Answer::of(advice, scene.as_ref(), language)),
            })
        })
        .await
}

impl<'a> Answer<'a> {
    fn of(advice: &'a Advice, scene: Option<&'a Scene>, language: Language) -> Self {
        let seat = scene.map(|scene| scene.board.seat()).unwrap_or_default();
        let needs = advice.needs.as_ref().map(|needs| {
            let rows = needs.chunk_by(|a, b| a.place == b.place).map(|ways| {
                let payments = ways.iter().map(|need| {
                    need.payment.map_or(say!(language, "needs-none"), |it| language.payment(it))
                });
                [language.place(ways[0].place)].into_iter().chain(payments).collect()
            });
            rows.collect()
        });
        let setup = &advice.setup;
        Self {
            seat,
            names: BySeat::from_fn(|other| language.who(Who::of(other, seat))),
            step: scene.map(|scene| Step::of(scene, language)),
            decision: DecisionView::of_advice(advice, language),
            has_table: setup.offer.is_some()
                || !setup.others_melds.is_empty()
                || setup.rivers.iter().any(|it| it.0 != Who::Own),
            notes: language.notes(advice),
            needs,
            simulation: advice.candidates[0].simulated.map(|_| language.simulation(advice)),
        }
    }
}

/// The best moves, each with its chance of winning at every turn to come.
pub(super) async fn chart(
    State(app): State<App>,
    Lang(language): Lang,
    Body(question): Body<Question>,
) -> Reply {
    let line = |view: &Candidate| {
        let turns = (0..=Setup::MAX_DRAWS).rev().zip(view.by_draws.iter().map(|it| it.win));
        json!({"move": view, "wins": Vec::from_iter(turns)})
    };
    app.workers
        .run(move |stop| {
            let advice = advise(&question, true, stop, language)?;
            reply(Vec::from_iter(
                advice.candidates.iter().filter(|it| it.win.is_some()).take(LINES).map(line),
            ))
        })
        .await
}

pub(super) async fn walk(Lang(language): Lang, Body(walk): Body<Walk>) -> Reply {
    reply(
        walk.question
            .after_discard(walk.discard)
            .map_err(|error| Refusal::bad(language.error(&error)))?
            .given(),
    )
}
