//! A game against bots. It is kept as its seed and its moves, and dealt again for each request.

use serde::{Deserialize, Serialize};

use super::choice::{self, Choice};
use super::request::{Outcome, Refusal, Request, reply};
use super::store::{StoreError, Stored};
use super::{App, lock, short_hash};
use crate::analysis::{Scene, Study, Timeline, Verdict};
use crate::game::{self, Action, Board, Event, Length, Rules, Table};
use crate::locale::Language;
use crate::mjai::{Object, Outgoing};
use crate::page::{DecisionView, Standing, Step, played_names, seated, shown_names};
use crate::phrase::{Phrase, phrase};
use crate::policy::{PlayerSpec, Policy};
use crate::records::{Record, write_mjai};
use crate::tiles::{BySeat, Players, Seat};

pub(super) const FILE: &str = "play.json";

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Saved {
    started: String,
    seed: u64,
    length: String,
    /// A file of version 1 is of a game of four.
    #[serde(default)]
    players: Players,
    seat: Seat,
    /// Every seat's moves as mjai answers, so that a later release's bots need not repeat them.
    moves: Vec<String>,
}

impl Stored for Saved {
    const VERSION: u64 = 2;
}

impl Saved {
    fn id(&self) -> String {
        short_hash(format!("{} {} {}", self.started, self.seed, self.length))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Parameters {
    #[serde(default)]
    hints: bool,
    /// The game to give up.
    id: Option<String>,
}

#[derive(Deserialize)]
struct Start {
    length: String,
    #[serde(default)]
    players: Players,
    seed: Option<u32>,
}

#[derive(Deserialize)]
struct Move {
    #[serde(rename = "move")]
    name: String,
    /// The game that it is for, and the count of moves before it.
    id: String,
    at: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PlayView<'a> {
    id: String,
    seat: Seat,
    names: Vec<String>,
    at: usize,
    /// Of the hands that have ended since the player's last move.
    endings: Vec<Step<'a>>,
    /// None once the game is over.
    step: Option<Step<'a>>,
    choices: Vec<Choice>,
    /// Empty until the game is over.
    standings: Vec<Standing>,
    /// Its id among the stored games once it is over, unless it has been deleted there.
    game: Option<String>,
}

struct GameInPlay {
    saved: Saved,
    rules: Rules,
    table: Table,
    events: Vec<Event>,
    /// How many of the saved moves have been made, and of the events came before the player's last.
    made: usize,
    seen: usize,
    is_over: bool,
}

impl GameInPlay {
    fn load(app: &App) -> Result<Option<Self>, StoreError> {
        let game = app.store.load(FILE)?.map(Self::resume).transpose();
        game.map_err(|cause| StoreError::damaged(FILE, cause))
    }

    /// The same, but a damaged file is moved out of the way of another game.
    fn load_to_replace(app: &App) -> Result<Option<Self>, StoreError> {
        match Self::load(app) {
            Err(StoreError::Damaged { .. }) => app.store.set_aside(FILE).map(|_| None),
            other => other,
        }
    }

    fn resume(saved: Saved) -> Result<Self, Phrase> {
        let length = Length::named(&saved.length).ok_or_else(|| phrase!("play-length"))?;
        if !saved.players.has(saved.seat) {
            return Err(phrase!("three-no-seat", seat = saved.seat));
        }
        let rules = Rules::TENHOU.for_players(saved.players).with_length(length);
        let table = Table::new(rules, saved.seed);
        let mut game =
            Self { saved, rules, table, events: Vec::new(), made: 0, seen: 0, is_over: false };
        game.play_on().map_err(|cause| phrase!("play-move", number = game.made + 1, cause))?;
        Ok(game)
    }

    fn names(&self) -> BySeat<String> {
        played_names(self.saved.seat, self.saved.players)
    }

    /// Makes the saved moves, and then those of the bots, until the player has a choice.
    fn play_on(&mut self) -> Result<(), Phrase> {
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
                    let has_declared = board.me().river().iter().any(|discard| discard.riichi);
                    let is_locked = has_declared && board.actions().len() == 1;
                    let is_ours = seat == self.saved.seat && !is_locked;
                    if self.made == self.saved.moves.len() {
                        if is_ours {
                            break;
                        }
                        self.saved.moves.push(Outgoing::reply(bot.choose(board), board).finish());
                    }
                    let action = Object::parse(&self.saved.moves[self.made])?.to_action(board)?;
                    if is_ours {
                        self.seen = self.events.len();
                    }
                    self.table
                        .act(seat, action)
                        .map_err(|error| phrase!("play-illegal", detail = error.to_string()))?;
                    self.made += 1;
                }
            }
        }
        Ok(())
    }

    /// Makes a move of the player's, and goes on to their next choice.
    fn make(&mut self, action: impl FnOnce(&Board) -> Action) -> Result<(), StoreError> {
        let board = self.table.board(self.saved.seat);
        self.saved.moves.push(Outgoing::reply(action(board), board).finish());
        self.play_on().map_err(|cause| StoreError::damaged(FILE, cause))
    }

    /// The finished game, as it joins the stored ones.
    fn study(&self) -> Study {
        let mut log = Vec::new();
        write_mjai(&mut log, &self.events, &[]).expect("memory can be written");
        let mut record = Record::read(&log).find_map(Result::ok).expect("our own log can be read");
        record.came_from(&self.saved.started);
        (record.date, record.seat) = (self.saved.started.parse().ok(), Some(self.saved.seat));
        Study::of(record, None).expect("our own game can be followed")
    }

    fn view(&self, app: &App, hints: bool, language: Language) -> Outcome<'static> {
        let Saved { seat, players, .. } = self.saved;
        let names = shown_names(&self.names(), players, language);
        let (board, timeline) =
            (self.table.board(seat), Timeline::of(&self.events, self.rules, seat));
        let ended = (timeline.hands.iter())
            .filter(|hand| hand.endings().next().is_some() && hand.events.end > self.seen);
        let mut view = PlayView {
            id: self.saved.id(),
            seat,
            at: self.made,
            endings: ended.map(|hand| Step::end(hand, &names, language)).collect(),
            names: seated(names.clone(), players),
            step: None,
            choices: Vec::new(),
            standings: Vec::new(),
            game: None,
        };
        let (Some(hand), false) = (timeline.hands.last(), self.is_over) else {
            view.standings = Standing::all(&timeline);
            view.game = app.library.find(&self.study())?;
            return reply(view);
        };
        let scene = Scene::of(board);
        let verdict = hints
            .then(|| Verdict::ahead(board, &PlayerSpec::default().build().decide(board), None));
        let (since, until) = (self.seen.saturating_sub(1), self.events.len());
        let step = Step::of(&scene, language).with_news(hand, since, until, &names, language);
        view.step = Some(match &verdict {
            Some(verdict) => step.deciding(DecisionView::explained(verdict, board, language)),
            None => step,
        });
        view.choices = Choice::all(&choice::legal_moves(board));
        reply(view)
    }
}

pub(super) fn show(app: &App, request: Request<'_>) -> Outcome<'static> {
    let (Parameters { hints, .. }, language) = request.parameters()?;
    match GameInPlay::load(app)? {
        Some(game) => game.view(app, hints, language),
        None => reply(()),
    }
}

pub(super) fn start(app: &App, mut request: Request<'_>) -> Outcome<'static> {
    let (Parameters { hints, .. }, language) = request.parameters()?;
    let Start { length, players, seed } = request.json()?;
    let seed = seed.unwrap_or(request.seed as u32);
    let seat = Seat::ALL[seed as usize % players.count()];
    let (started, seed) = (request.time(), seed.into());
    let saved = Saved { started, seed, length, players, seat, moves: Vec::new() };
    let game = GameInPlay::resume(saved).map_err(Refusal::bad)?;
    let _held = lock(&app.play_lock);
    if GameInPlay::load_to_replace(app)?.is_some_and(|game| !game.is_over) {
        return Err(Refusal::stale(phrase!("stale-in-play")));
    }
    app.store.save(FILE, &game.saved)?;
    game.view(app, hints, language)
}

pub(super) fn act(app: &App, mut request: Request<'_>) -> Outcome<'static> {
    let (Parameters { hints, .. }, language) = request.parameters()?;
    let chosen: Move = request.json()?;
    let _held = lock(&app.play_lock);
    let is_meant =
        |game: &GameInPlay| !game.is_over && game.saved.id() == chosen.id && game.made == chosen.at;
    let game = GameInPlay::load(app)?.filter(is_meant);
    let mut game = game.ok_or_else(|| Refusal::stale(phrase!("stale-move")))?;
    let moves = choice::legal_moves(game.table.board(game.saved.seat));
    let legal = moves.iter().rfind(|legal| legal.to_string() == chosen.name);
    let legal = legal.ok_or_else(choice::not_a_move)?;
    game.make(|_| legal.action)?;
    if let Some(tile) = legal.then_discard {
        game.make(|board| board.discard_of(tile))?;
    }
    // Only the last move stores the game, so that once deleted it stays so.
    if game.is_over {
        app.library.add(game.study(), None, &request.time())?;
    }
    app.store.save(FILE, &game.saved)?;
    game.view(app, hints, language)
}

pub(super) fn leave(app: &App, request: Request<'_>) -> Outcome<'static> {
    let (Parameters { id, .. }, _) = request.parameters()?;
    let _held = lock(&app.play_lock);
    if GameInPlay::load_to_replace(app)?.is_some_and(|game| Some(game.saved.id()) != id) {
        return Err(Refusal::stale(phrase!("stale-move")));
    }
    app.store.forget::<Saved>(FILE)?;
    reply(())
}

/// Takes the game in play from an export's `file`, unless that would lose a move made here.
pub(super) fn restore(app: &App, exported: Saved, file: &str) -> Result<(), Refusal> {
    let theirs = GameInPlay::resume(exported.clone());
    let theirs = theirs.map_err(|cause| StoreError::damaged(file, cause))?;
    let _held = lock(&app.play_lock);
    if let Some(ours) = GameInPlay::load_to_replace(app)? {
        let is_same_game = ours.saved.id() == exported.id();
        let goes_further = is_same_game && theirs.saved.moves.starts_with(&ours.saved.moves);
        if is_same_game && !goes_further || !is_same_game && theirs.is_over {
            return Ok(());
        }
        if !is_same_game && !ours.is_over {
            let why = phrase!("play-another");
            return Err(Refusal::stale(why.within(Phrase::file(file))));
        }
    }
    Ok(app.store.save(FILE, &exported)?)
}
