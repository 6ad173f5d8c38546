//! The routes for one position.

use serde::{Deserialize, Serialize};

use super::request::{Outcome, Refusal, Request, reply};
use crate::analysis::{Advice, Candidate, DiscardSettings, Question, QuestionError, Scene, Stop};
use crate::game::{Board, Setup};
use crate::locale::{Language, Worded, say};
use crate::page::{DecisionView, Step};
use crate::phrase::phrase;
use crate::tiles::{Players, Seat, Tile, Who};

const MOST_PLAY_OUTS: u32 = 20_000;
/// The moves in the chart.
const LINES: usize = 4;

/// A tile, or none for a gap in a river, and the text that writes it.
type Written = (Option<Tile>, String);

#[derive(Deserialize)]
struct Draft {
    question: Question,
    /// The text of each box that holds tiles.
    texts: Vec<String>,
}

#[derive(Deserialize)]
struct Walk {
    question: Question,
    /// With none, a north is set aside.
    discard: Option<Tile>,
    #[serde(default)]
    riichi: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PositionView<'a> {
    /// The tiles of each text that can be read.
    tiles: Vec<Option<Vec<Written>>>,
    players: Players,
    error: Option<String>,
    answer: Option<Answer<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Answer<'a> {
    seat: Seat,
    names: Vec<String>,
    /// A position that makes no board has only its decision.
    step: Option<Step<'a>>,
    decision: DecisionView<'a>,
    has_table: bool,
    /// Whether another draw is to come.
    can_walk: bool,
    notes: Vec<String>,
    /// For each better place, its name and then what each way of winning needs.
    needs: Option<Vec<Vec<String>>>,
    simulation: Option<String>,
}

fn advise(question: &Question, by_draws: bool, stop: Stop) -> Result<Advice, Refusal> {
    if question.simulate > Some(MOST_PLAY_OUTS) {
        return Err(Refusal::bad(phrase!("request-play-outs", most = MOST_PLAY_OUTS)));
    }
    let ask = || -> Result<_, QuestionError> {
        let settings = DiscardSettings { by_draws, stop, ..question.settings()? };
        Ok(crate::analysis::discard(&question.setup()?, &settings)?)
    };
    ask().map_err(Refusal::bad)
}

pub(super) fn discard(mut request: Request<'_>) -> Outcome<'static> {
    let (language, question) = (request.language()?, request.json()?);
    reply(Worded::advice(language, &advise(&question, false, request.stop)?))
}

/// A position that is half typed is no fault, so its error comes with the tiles so far.
pub(super) fn view(mut request: Request<'_>) -> Outcome<'static> {
    let (language, Draft { question, texts }) = (request.language()?, request.json()?);
    let tiles = texts.iter().map(|text| Question::tiles_in(text)).collect();
    let players = question.players();
    match advise(&question, false, request.stop) {
        Ok(advice) => {
            let scene = advice.board.as_ref().map(Scene::of);
            let answer = Some(Answer::of(&advice, scene.as_ref(), language));
            reply(PositionView { tiles, players, error: None, answer })
        }
        Err(refusal) => reply(PositionView {
            tiles,
            players,
            error: Some(language.tell(&refusal.why)),
            answer: None,
        }),
    }
}

impl<'a> Answer<'a> {
    fn of(advice: &'a Advice, scene: Option<&'a Scene>, language: Language) -> Self {
        let seat = scene.map(|scene| scene.board.seat()).unwrap_or_default();
        let needs = advice.needs.as_ref().map(|needs| {
            let rows = needs.chunk_by(|a, b| a.place == b.place).map(|ways| {
                let payments = ways.iter().map(|need| {
                    need.payment.map_or(say!(language, "needs-none"), |due| language.payment(due))
                });
                [language.place(ways[0].place)].into_iter().chain(payments).collect()
            });
            rows.collect()
        });
        let setup = &advice.setup;
        Self {
            seat,
            names: scene.map(|it| seats_around(&it.board, language)).unwrap_or_default(),
            step: scene.map(|scene| Step::of(scene, language)),
            decision: DecisionView::of_advice(advice, language),
            has_table: setup.offer.is_some()
                || !setup.others_melds.is_empty()
                || setup.rivers.iter().any(|(who, _)| *who != Who::Own),
            can_walk: setup.draws > 0,
            notes: language.notes(advice, false),
            needs,
            simulation: advice.candidates[0].simulated.map(|_| language.simulation(advice)),
        }
    }
}

/// Each seat by where it sits, for a table whose players have no names.
pub(super) fn seats_around(board: &Board, language: Language) -> Vec<String> {
    board.players().seats().map(|seat| language.who(board.who(seat))).collect()
}

/// One of the best moves, with its chance of winning at every turn to come.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ChartLine<'a> {
    #[serde(rename = "move")]
    candidate: &'a Candidate,
    wins: Vec<(u8, f32)>,
}

pub(super) fn chart(mut request: Request<'_>) -> Outcome<'static> {
    let (_, question) = (request.language()?, request.json()?);
    let advice = advise(&question, true, request.stop)?;
    let can_win = advice.candidates.iter().filter(|candidate| candidate.win.is_some());
    let lines = can_win.take(LINES).map(|candidate| {
        let wins = candidate.by_draws.iter().map(|outlook| outlook.win);
        ChartLine { candidate, wins: (0..=Setup::MAX_DRAWS).rev().zip(wins).collect() }
    });
    reply(Vec::from_iter(lines))
}

pub(super) fn walk(mut request: Request<'_>) -> Outcome<'static> {
    let (_, Walk { question, discard, riichi }) = (request.language()?, request.json()?);
    let next = match discard {
        Some(tile) => question.after_discard(tile, riichi),
        None => question.after_north(),
    };
    reply(next.map_err(Refusal::bad)?.given())
}
