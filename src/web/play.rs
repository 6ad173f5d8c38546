//! A game against three bots. It is kept as its seed and its moves, and dealt again for each request.

use std::time::SystemTime;

use anyhow::{Context, anyhow};
use axum::extract::State;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::App;
use super::request::{Body, Lang, Parameters, Refusal, Reply, reply};
use super::store::Store;
use crate::analysis::{Scene, Study, Timeline, Verdict};
use crate::game::{self, Action, Board, Event, Length, Rules, Table};
use crate::locale::Language;
use crate::mjai::Outgoing;
use crate::page::{DecisionView, Step};
use crate::policy::{Candidate, PlayerSpec, Policy};
use crate::records::{Record, write_mjai};
use crate::server::read_answer;
use crate::tiles::{BySeat, Seat};

pub(super) const FILE: &str = "play.json";
/// By turns after the player.
const NAMES: [&str; 4] = ["you", "bot 1", "bot 2", "bot 3"];

#[derive(Serialize, Deserialize)]
struct Saved {
    started: String,
    seed: u64,
    length: String,
    seat: Seat,
    /// Every seat's moves as mjai answers, so that a later release's bots need not repeat them.
    moves: Vec<String>,
}

/// A move that can be made, with nothing that tells how good it is.
#[derive(Serialize)]
pub(super) struct Choice(serde_json::Map<String, serde_json::Value>);

impl Choice {
    /// In the order of their names.
    pub(super) fn all(views: &[Candidate]) -> Vec<Self> {
        let mut views = Vec::from_iter(views);
        views.sort_by_key(ToString::to_string);
        views.dedup_by_key(|view| view.to_string());
        let choice = |view| {
            let view = json!(view);
            Self(
                ["move", "action", "tiles", "discard"]
                    .into_iter()
                    .filter_map(|key| Some((key.into(), view.get(key)?.clone())))
                    .collect(),
            )
        };
        views.into_iter().map(choice).collect()
    }
}

#[derive(Deserialize)]
pub(super) struct Start {
    length: String,
    seed: Option<u64>,
}

#[derive(Deserialize)]
pub(super) struct Hints {
    #[serde(default)]
    hints: bool,
}

#[derive(Deserialize)]
pub(super) struct Move {
    #[serde(rename = "move")]
    name: String,
    /// The count of moves before it.
    at: usize,
}

struct Sitting {
    saved: Saved,
    rules: Rules,
    table: Table,
    events: Vec<Event>,
    /// How many of the saved moves have been made, and of the events came before the player's last.
    made: usize,
    seen: usize,
    is_over: bool,
}

impl Sitting {
    fn resume(saved: Saved) -> anyhow::Result<Self> {
        let rules = Rules::TENHOU
            .with_length(Length::named(&saved.length).context("the length is one, east or half")?);
        let table = Table::new(rules, saved.seed);
        let mut sitting =
            Self { saved, rules, table, events: Vec::new(), made: 0, seen: 0, is_over: false };
        sitting.play_on().with_context(|| format!("{FILE}, move {}", sitting.made + 1))?;
        Ok(sitting)
    }

    fn names(&self) -> BySeat<String> {
        BySeat::from_fn(|seat| NAMES[seat.turns_after(self.saved.seat)].into())
    }

    /// Makes the saved moves, and then those of the bots, until the player has a choice.
    fn play_on(&mut self) -> anyhow::Result<()> {
        let mut bot = PlayerSpec::default().build();
        while !self.is_over {
            match self.table.step() {
                game::Step::Event(mut event) => {
                    if let Event::StartGame(start) = &mut event {
                        (start.names, start.seat) = (Some(self.names()), Some(self.saved.seat));
                        start.tell(self.rules);
                    }
                    self.events.push(event);
                }
                game::Step::Over(_) => self.is_over = true,
                game::Step::Ask(seat) => {
                    let board = self.table.board(seat);
                    // Once its riichi tile is out, a hand discards what it draws by itself.
                    let is_locked =
                        board.me().river().iter().any(|it| it.riichi) && board.actions().len() == 1;
                    let is_ours = seat == self.saved.seat && !is_locked;
                    if self.made == self.saved.moves.len() {
                        if is_ours {
                            break;
                        }
                        self.saved.moves.push(Outgoing::reply(bot.choose(board), board).finish());
                    }
                    let answer = read_answer(&self.saved.moves[self.made], board, true)
                        .map_err(|error| anyhow!("{error}"))?;
                    if is_ours {
                        self.seen = self.events.len();
                    }
                    self.table.act(seat, answer.action.unwrap_or(Action::Pass))?;
                    self.made += 1;
                }
            }
        }
        Ok(())
    }

    /// A finished game joins the stored ones.
    fn keep(&self, store: &Store) -> anyhow::Result<String> {
        let mut log = Vec::new();
        write_mjai(&mut log, &self.events, &[])?;
        let mut record = Record::read(&log).next().context("a game has a log")??;
        (record.source, record.seat) = (self.saved.started.clone(), Some(self.saved.seat));
        Ok(store.add(&Study::of(record, None)?, 1)?.id)
    }

    fn view(&self, store: &Store, hints: bool, language: Language) -> Reply {
        let (seat, names) = (self.saved.seat, self.names());
        let (board, timeline) =
            (self.table.board(seat), Timeline::of(&self.events, self.rules, seat));
        let ended = timeline
            .hands
            .iter()
            .filter(|hand| hand.endings().next().is_some() && hand.events.end > self.seen);
        let endings = Vec::from_iter(ended.map(|hand| Step::end(hand, &names, language)));
        let mut shown = json!({"seat": seat, "names": names, "at": self.made, "endings": endings});
        match timeline.hands.last().filter(|_| !self.is_over) {
            None => shown["game"] = json!(self.keep(store)?),
            Some(hand) => {
                let scene = Scene::of(board);
                let verdict = hints.then(|| {
                    Verdict::ahead(board, &PlayerSpec::default().build().decide(board), None)
                });
                let step = Step::of(&scene, language).with_news(
                    hand,
                    self.seen.saturating_sub(1),
                    self.events.len(),
                    &names,
                    language,
                );
                let hint =
                    verdict.iter().map(|verdict| DecisionView::explained(verdict, board, language));
                shown["step"] = json!(hint.fold(step, Step::deciding));
                shown["choices"] = json!(Choice::all(&legal_moves(board)));
            }
        }
        reply(shown)
    }
}

fn legal_moves(board: &Board) -> Vec<Candidate> {
    Candidate::on_board(board, &Vec::from_iter(board.legal_actions().map(Candidate::new)))
}

pub(super) async fn show(
    State(App { store, workers }): State<App>,
    Parameters(Hints { hints }): Parameters<Hints>,
    Lang(language): Lang,
) -> Reply {
    workers
        .run(move |_| match store.load(FILE)? {
            Some(saved) => Sitting::resume(saved)?.view(&store, hints, language),
            None => reply(()),
        })
        .await
}

pub(super) async fn start(
    State(App { store, workers }): State<App>,
    Parameters(Hints { hints }): Parameters<Hints>,
    Lang(language): Lang,
    Body(start): Body<Start>,
) -> Reply {
    workers
        .run(move |_| {
            let seed = start.seed.unwrap_or_else(|| rand::random::<u32>().into());
            let started = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
            let saved = Saved {
                started,
                seed,
                length: start.length,
                seat: Seat::ALL[seed as usize % Seat::ALL.len()],
                moves: Vec::new(),
            };
            let sitting = Sitting::resume(saved).map_err(Refusal::bad)?;
            store.save(FILE, &sitting.saved)?;
            sitting.view(&store, hints, language)
        })
        .await
}

pub(super) async fn act(
    State(App { store, workers }): State<App>,
    Parameters(Hints { hints }): Parameters<Hints>,
    Lang(language): Lang,
    Body(chosen): Body<Move>,
) -> Reply {
    workers
        .run(move |_| {
            let turn = store.lock();
            let mut sitting = Sitting::resume(store.load(FILE)?.ok_or_else(Refusal::stale)?)?;
            if sitting.is_over || sitting.made != chosen.at {
                return Err(Refusal::stale());
            }
            let board = sitting.table.board(sitting.saved.seat);
            let view = legal_moves(board).into_iter().rfind(|it| it.to_string() == chosen.name);
            let action = view.ok_or_else(|| Refusal::bad("that is not one of the moves"))?.action;
            sitting.saved.moves.push(Outgoing::reply(action, board).finish());
            sitting.play_on()?;
            store.save(FILE, &sitting.saved)?;
            drop(turn);
            sitting.view(&store, hints, language)
        })
        .await
}

pub(super) async fn leave(State(app): State<App>) -> Reply {
    app.store.forget(FILE)?;
    reply(())
}
