//! The conversation with a host: what to answer to each line, and when.

use std::fmt::Display;
use std::time::Duration;

use serde_json::value::RawValue;
use tokio::time::Instant;

use super::error::Stage;
use super::fallback::{Lapse, quick_move};
use super::length::GameLength;
use super::tracker::Tracker;
use super::transcript::Writer;
use super::{Address, Client, GameResult, PlayError};
use crate::analysis::Candidate;
use crate::game::{Action, Board, Event};
use crate::mjai::{DecodeError, Dialect, Hints, Message, Object, Outgoing, Request, split_batch};
use crate::policy::Decision;
use crate::records::transcript::{Choice, LengthSource};
use crate::text::Safe;
use crate::tiles::Players;

/// The time for a move, unless the user or the host sets one. gimite's server allows 60 s.
const USUAL_LIMIT: Duration = Duration::from_secs(10);
/// The same for batches, whose hosts allow as little as 2 s.
const BATCH_LIMIT: Duration = Duration::from_millis(1500);
const LONGEST_LIMIT: Duration = Duration::from_secs(86_400);

/// Which single messages get an answer. A batch always gets one, and so does a request.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Replies {
    All,
    /// Those that give us a choice.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    Decisions,
    /// None, since the host asks with `request_action`.
    Requests,
}

/// Sees each event, with the board as it stood just before.
pub(crate) type Watch<'a> = &'a mut dyn FnMut(&Event, &Board);

pub(super) struct Session<'a> {
    client: &'a mut Client,
    /// None on standard input and output.
    address: Option<&'a Address>,
    watch: Watch<'a>,
    replies: Replies,
    dialect: Dialect,
    game: Game,
}

/// What is kept for one game.
struct Game {
    host: String,
    length: GameLength,
    tracker: Tracker,
    transcript: Writer,
    /// Whether the host has said or shown how many play.
    is_seated: bool,
    begun: bool,
    over: bool,
    validated: bool,
    fallbacks: u32,
}

impl Game {
    fn new(client: &Client, address: Option<&Address>) -> Self {
        let (settings, player) =
            (&client.settings, client.thinker.player.as_ref().map(ToString::to_string));
        let host = address.map_or_else(|| "stdio".into(), ToString::to_string);
        let (length, source) = match (&client.shown_length, address.and_then(Address::usual_length))
        {
            _ if settings.is_length_given => (settings.rules.length, LengthSource::User),
            (Some((last, length)), _) if *last == host => (*length, LengthSource::EarlierGame),
            (_, Some(length)) => (length, LengthSource::Address),
            _ => (settings.rules.length, LengthSource::Default),
        };
        let rules = settings.rules.with_length(length);
        Self {
            length: GameLength::new(length, source),
            tracker: Tracker::new(rules, settings.seat),
            transcript: Writer::new(settings.log_dir.as_deref(), &host, player.as_deref(), rules)
                .with_seed(settings.seed.clone()),
            host,
            is_seated: false,
            begun: false,
            over: false,
            validated: false,
            fallbacks: 0,
        }
    }
}

/// What the messages of one line call for.
#[derive(Default)]
struct Heard {
    hello: bool,
    request: Option<Request>,
    hints: Hints,
}

impl<'a> Session<'a> {
    pub(super) fn new(
        client: &'a mut Client,
        address: Option<&'a Address>,
        replies: Replies,
        watch: Watch<'a>,
    ) -> Self {
        let dialect = client.settings.dialect;
        Self { game: Game::new(client, address), client, address, watch, replies, dialect }
    }

    pub(super) fn transcript(&mut self) -> &mut Writer {
        &mut self.game.transcript
    }

    pub(super) fn stage(&self) -> Stage {
        self.game.tracker.stage()
    }

    pub(super) fn has_begun(&self) -> bool {
        self.game.begun
    }

    pub(super) fn is_over(&self) -> bool {
        self.game.over
    }

    /// Whether the host is one that can give a verdict after the game, and has not yet.
    pub(super) fn may_get_verdict(&self) -> bool {
        self.replies == Replies::Requests && !self.game.validated
    }

    pub(super) fn result(&self) -> GameResult {
        let board = self.game.tracker.board();
        GameResult {
            seat: board.seat(),
            players: board.players(),
            scores: board.situation().scores,
            fallbacks: self.game.fallbacks,
            transcript: self.game.transcript.path().map(Into::into),
            validated: self.game.validated,
            length: self.game.length.length,
            length_from: self.game.length.source,
        }
    }

    /// Takes in line `number`, and gives the answer to it if one is due.
    pub(super) async fn answer(
        &mut self,
        line: &str,
        number: usize,
    ) -> Result<Option<String>, PlayError> {
        let asked = Instant::now();
        let batch = split_batch(line).map_err(|error| self.malformed(line, number, &error))?;
        let mut heard = Heard::default();
        for text in batch.as_deref().unwrap_or(&[line]) {
            self.hear(text, number, &mut heard)?;
        }

        let settings = &self.client.settings;
        let usual = if batch.is_some() { BATCH_LIMIT } else { USUAL_LIMIT };
        let limit = settings.time_limit.unwrap_or(usual).min(LONGEST_LIMIT);
        let unasked = batch.is_some() || self.replies != Replies::Requests;
        let reply = if heard.hello {
            let room = self.address.map_or_else(|| "default".into(), Address::room);
            Some(Outgoing::join(settings.name.as_deref().unwrap_or("oshihiki"), &room))
        } else if let Some(request) = heard.request {
            let limit = time_for(&request).map_or(limit, |allowed| allowed.min(limit));
            self.game.tracker.take_prompt(&heard.hints);
            Some(self.play(&heard.hints, asked, limit).await.with_some("request_id", request.id))
        } else if unasked && self.game.tracker.take_prompt(&heard.hints) {
            Some(self.play(&heard.hints, asked, limit).await)
        } else {
            (batch.is_some() || self.replies == Replies::All).then(|| self.nothing())
        };
        let reply = reply.map(Outgoing::finish);
        if let Some(reply) = &reply {
            tracing::trace!("-> {reply}");
            self.game.transcript.sent(reply);
        }
        Ok(reply)
    }

    fn malformed(&mut self, text: &str, number: usize, error: &DecodeError) -> PlayError {
        self.game.transcript.unreadable(text);
        PlayError::Malformed(number, error.to_string())
    }

    fn hear(&mut self, text: &str, number: usize, heard: &mut Heard) -> Result<(), PlayError> {
        tracing::trace!("<- {}", Safe(text));
        let decoded = Object::parse(text).and_then(|object| Ok((object.to_message()?, object)));
        let (message, object) = decoded.map_err(|error| self.malformed(text, number, &error))?;
        if self.starts_another_game(&message) {
            self.game = Game::new(self.client, self.address);
        }
        self.game.transcript.received(text);
        let prompts = match message {
            Message::Event(event) => {
                self.dialect.hear(&event, &object);
                self.count_players(&event, &object);
                let listed = object.check_lists(self.game.tracker.board().players());
                listed.map_err(|error| PlayError::Malformed(number, error.to_string()))?;
                self.follow(&event)?;
                event.can_prompt()
            }
            Message::Request(request) => {
                heard.request = Some(request);
                true
            }
            other => return self.hear_aside(other, heard),
        };
        if prompts {
            heard.hints = object.hints().unwrap_or_else(|error| {
                self.warn(format_args!("ignoring the host's hints: {error}"));
                Hints::default()
            });
        }
        Ok(())
    }

    /// A message that is neither an event nor a request.
    fn hear_aside(&mut self, message: Message, heard: &mut Heard) -> Result<(), PlayError> {
        match message {
            Message::Hello => (heard.hello, self.replies) = (true, Replies::All),
            Message::Error(message) => return Err(PlayError::Host(self.stage(), message)),
            Message::Complaint(text) if !self.game.begun => {
                return Err(PlayError::Host(self.stage(), text));
            }
            Message::Complaint(text) => self.warn(format_args!("the host reports: {}", Safe(text))),
            Message::Ack { status, reason } if status != "accepted" => {
                let reason = reason.map(|why| format!(": {}", Safe(why))).unwrap_or_default();
                self.warn(format_args!("the host took our move as {status:?}{reason}"));
            }
            Message::Validation { passed: true, .. } => {
                (self.game.validated, self.game.over) = (true, true);
            }
            Message::Validation { reason, .. } => {
                return Err(PlayError::Validation(
                    reason.unwrap_or_else(|| "no reason given".into()),
                ));
            }
            _ => {}
        }
        Ok(())
    }

    fn starts_another_game(&self, message: &Message) -> bool {
        match message {
            Message::Event(Event::StartGame(_)) => self.game.begun,
            Message::Event(Event::StartHand(_)) | Message::Hello => self.game.over,
            _ => false,
        }
    }

    /// Takes the number of players from the start of the game, or else from its first deal.
    fn count_players(&mut self, event: &Event, message: &Object<'_>) {
        let assumed = *self.game.tracker.board().rules();
        let players = match event {
            _ if self.game.is_seated => return,
            Event::StartGame(start) if start.players.is_some() => assumed.told(start).players,
            Event::StartHand(deal) => message.players_dealt(deal).unwrap_or(assumed.players),
            _ => return,
        };
        self.game.is_seated = true;
        self.game.tracker.set_players(players);
        // A house's name serves for both its games, but what was said of one game alone does not.
        let rules = assumed.for_players(players);
        if rules != assumed
            && (players == Players::Four || rules.for_players(assumed.players) != assumed)
        {
            self.warn(format_args!(
                "this is a {players} game, so it is played as {}",
                rules.name()
            ));
        }
        if let Some(Err(unfit)) = self.client.thinker.player.as_ref().map(|it| it.check(players)) {
            self.warn(format_args!("{}; playing on without that setting", Safe(unfit)));
        }
    }

    fn follow(&mut self, event: &Event) -> Result<(), PlayError> {
        let game = &mut self.game;
        game.begun = true;
        game.over |= matches!(event, Event::EndGame(_));
        game.tracker.find_seat(event)?;
        let board = game.tracker.board();
        (self.watch)(event, board);
        if event.can_prompt() || matches!(event, Event::StartHand(_)) {
            game.transcript.start(board.seat(), *board.rules(), game.length.source);
        }
        let is_first_deal =
            matches!(event, Event::StartHand(_)) && game.tracker.stage().0.is_none();
        if let Err(error) = game.tracker.follow(event) {
            self.warn(format_args!("out of step with the host until the next hand: {error}"));
        }
        self.follow_length(event);
        if is_first_deal {
            let ours = self.game.tracker.board().seat();
            if let Some(given) = self.client.settings.seat.filter(|&given| given != ours) {
                self.warn(format_args!(
                    "playing seat {ours} and not {given}: the deal shows only its tiles"
                ));
            }
            self.tell_assumption();
        }
        Ok(())
    }

    fn follow_length(&mut self, event: &Event) {
        let game = &mut self.game;
        let news = game.length.see(event, game.tracker.board());
        let GameLength { length, source, .. } = game.length;
        if length != game.tracker.board().rules().length {
            game.tracker.set_length(length);
            game.transcript.corrected(length);
        }
        if source == LengthSource::Play && matches!(event, Event::EndGame(_)) {
            self.client.shown_length = Some((game.host.clone(), length));
        }
        if let Some(news) = news {
            self.warn(news);
        }
    }

    /// Every transcript has it, and the terminal only when it changes.
    fn tell_assumption(&mut self) {
        let Some(assumption) = self.game.length.assumption() else { return };
        self.game.transcript.note(&assumption);
        if self.client.assumption.as_ref() != Some(&assumption) {
            tracing::warn!("{assumption}");
            self.client.assumption = Some(assumption);
        }
    }

    fn warn(&mut self, text: impl Display) {
        tracing::warn!("{text}");
        self.game.transcript.note(&text.to_string());
    }

    fn nothing(&self) -> Outgoing {
        self.client.settings.meta.into_iter().fold(Outgoing::none(), |reply, meta| meta.idle(reply))
    }

    /// Makes a move, whatever goes wrong.
    async fn play(&mut self, hints: &Hints, asked: Instant, limit: Duration) -> Outgoing {
        let tracker = &self.game.tracker;
        if !tracker.has_decision(hints) && hints.discards().next().is_none() {
            // The host offers only what the board does not allow.
            return self.nothing();
        }
        let board = tracker.board();
        let thought = if tracker.in_step() && board.must_act() {
            // The last tenth is for the quick move and for sending it.
            self.client.thinker.decide(board, asked + limit.mul_f32(0.9)).await
        } else {
            Err(Lapse::OutOfStep)
        };
        let (action, mut lapse) = choose(board, hints, &thought);
        let reply = match action {
            Some(action) => self.dialect.reply(action, board, hints),
            None => {
                lapse = Some(Lapse::OutOfStep);
                tracker.last_resort(hints)
            }
        };

        let played = reply.clone().finish();
        let micros = asked.elapsed().as_micros() as u64;
        tracing::debug!("{played} after {micros} us");
        let was_in_step = tracker.in_step();
        self.game.transcript.decided(|| Choice {
            played: RawValue::from_string(played).expect("a reply is JSON"),
            micros,
            fallback: lapse.as_ref().map(|lapse| lapse.word().into()),
            candidates: (thought.as_ref())
                .map(|decision| Candidate::on_board(board, decision.candidates()))
                .unwrap_or_default(),
        });
        let reply = match (self.client.settings.meta, action, &thought) {
            (Some(meta), Some(action), Ok(decision)) => {
                meta.add(reply, action, board, decision, self.dialect)
            }
            (Some(meta), ..) => meta.idle(reply),
            (None, ..) => reply,
        };
        if let Some(lapse) = lapse {
            self.game.fallbacks += 1;
            if was_in_step {
                self.warn(format_args!("{lapse}; playing a safe move"));
            }
            if lapse == Lapse::OutOfStep {
                self.game.tracker.lose_step();
            }
        }
        reply
    }
}

/// The best move that both the board and the host allow, and why it is not the policy's first.
fn choose(
    board: &Board,
    hints: &Hints,
    thought: &Result<Decision, Lapse>,
) -> (Option<Action>, Option<Lapse>) {
    let decision = match thought {
        Ok(decision) => decision,
        Err(Lapse::OutOfStep) => return (None, None),
        Err(lapse) => return (quick_move(board, hints), Some(lapse.clone())),
    };
    let first = decision.action();
    let lapse = match (board.is_legal(first), hints.allows(first)) {
        (true, true) => return (Some(first), None),
        (true, false) => Lapse::Disallowed(first),
        (false, _) => Lapse::Illegal(first),
    };
    let mut actions = decision.candidates().iter().map(|candidate| candidate.action);
    let next = actions.find(|&action| board.is_legal(action) && hints.allows(action));
    (next.or_else(|| quick_move(board, hints)), Some(lapse))
}

/// The free time and a quarter of the bank, less a fifth for the network.
fn time_for(request: &Request) -> Option<Duration> {
    let spendable =
        request.grace.map(|free| free.saturating_add(request.bank.unwrap_or_default() / 4));
    spendable.into_iter().chain(request.deadline).min().map(|time| time / 5 * 4)
}
