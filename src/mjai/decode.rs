//! From JSON to events and the other messages.

use std::borrow::Cow;
use std::time::Duration;

use serde_json::Value;

use super::names::{self, YAKUMAN_FAN};
use super::object::{DecodeError, Decoded, Object};
use super::values::{Exactly, Shown, Text};
use crate::game::{Deal, DrawnHand, Event, GameStart, Round, Rules, Win};
use crate::tiles::{Hand, Kind, Meld, MeldKind, Players, Seat, Tile, Wind};

/// Anything that a host, a client or a log can say. Text in it is as it came: show it with `Safe`.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Message {
    Event(Event),
    /// A host asks who is there.
    Hello,
    Join {
        name: Option<String>,
        room: Option<String>,
    },
    /// A host gives up on the game, or a client on its move.
    Error(String),
    /// RiichiLab objects to something, in a message with no type. A game goes on after it.
    Complaint(String),
    /// The answer `none`.
    Pass,
    /// RiichiLab asks for a move.
    Request(Request),
    /// What RiichiLab made of a move.
    Ack {
        status: String,
        reason: Option<String>,
    },
    /// The verdict on RiichiLab's validation game.
    Validation {
        passed: bool,
        reason: Option<String>,
    },
    /// A type that we do not know, which is to be ignored.
    Unknown,
}

/// A `request_action`. Its legal moves are the object's [hints](Object::hints).
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Request {
    /// To be sent back with the answer.
    pub(crate) id: Option<Value>,
    /// The time that is free on every move.
    pub(crate) grace: Option<Duration>,
    /// The time left beyond that, for the rest of the hand.
    pub(crate) bank: Option<Duration>,
    /// When the host moves for us.
    pub(crate) deadline: Option<Duration>,
}

/// Reads one message.
#[cfg(any(feature = "arena", feature = "cli"))]
pub(crate) fn decode(text: &str) -> Result<Message, DecodeError> {
    Object::parse(text)?.to_message()
}

fn han_of(fan: u16) -> u8 {
    let han = if fan >= YAKUMAN_FAN { fan / YAKUMAN_FAN * 13 } else { fan };
    u8::try_from(han).unwrap_or(u8::MAX)
}

impl Object<'_> {
    /// What the object says.
    pub(crate) fn to_message(&self) -> Decoded<Message> {
        let seat = || self.actor().required::<Seat>();
        let kind = match (self.kind(), self.error().optional()) {
            (Err(DecodeError::Missing(_)), Ok(Some(text))) => return Ok(Message::Complaint(text)),
            (kind, _) => kind?,
        };
        Ok(Message::Event(match &*kind {
            "tsumo" => Event::Draw { seat: seat()?, tile: self.pai().tile_unless_hidden()? },
            "dahai" => Event::Discard {
                seat: seat()?,
                tile: self.pai().required()?,
                tsumogiri: self.tsumogiri().optional()?.unwrap_or(false),
            },
            "chi" => self.call_event(MeldKind::Chi)?,
            "pon" => self.call_event(MeldKind::Pon)?,
            "daiminkan" => self.call_event(MeldKind::OpenKan)?,
            "ankan" => Event::Meld { seat: seat()?, meld: self.closed_kan()? },
            "kakan" => self.added_kan()?,
            names::KITA | names::NUKIDORA => self.north().and(seat().map(Event::North))?,
            "dora" => Event::Indicator(self.dora_marker().required()?),
            "reach" => Event::Riichi(seat()?),
            "reach_accepted" => Event::RiichiAccepted(seat()?),
            "hora" => Event::Win(Box::new(self.win()?)),
            "ryukyoku" => Event::DrawnHand(Box::new(self.drawn_hand()?)),
            "start_kyoku" => Event::StartHand(Box::new(self.deal()?)),
            "end_kyoku" => Event::EndHand,
            "start_game" => Event::StartGame(Box::new(self.game_start()?)),
            "end_game" => Event::EndGame(self.scores().points()?),
            other => return self.other_message(other),
        }))
    }

    fn other_message(&self, kind: &str) -> Decoded<Message> {
        Ok(match kind {
            "none" => Message::Pass,
            "hello" => Message::Hello,
            "join" => {
                Message::Join { name: self.name().optional()?, room: self.room().optional()? }
            }
            "error" => Message::Error(
                self.message().or(self.reason()).text().unwrap_or_else(|| "no reason given".into()),
            ),
            "request_action" => Message::Request(self.request()?),
            "action_ack" => Message::Ack {
                status: self.status().text().unwrap_or_default(),
                reason: self.reason().text(),
            },
            "validation_result" => Message::Validation {
                passed: self.passed().required()?,
                reason: self.reason().text(),
            },
            _ => Message::Unknown,
        })
    }

    fn call_event(&self, kind: MeldKind) -> Decoded<Event> {
        let meld = self.call(kind, self.pai().required()?, self.target().required()?)?;
        Ok(Event::Meld { seat: self.actor().required()?, meld })
    }

    pub(super) fn call(&self, kind: MeldKind, called: Tile, from: Seat) -> Decoded<Meld> {
        let consumed: Vec<Tile> = self.consumed().required()?;
        if consumed.len() > 3 {
            return Err(self.consumed().error(format_args!("too many tiles for a {kind}")));
        }
        match Meld::call(called, &consumed, Some(from)) {
            Ok(meld) if meld.kind() == kind => Ok(meld),
            Ok(meld) => Err(self.consumed().error(format_args!("{meld} is sent as {kind}"))),
            Err(error) => Err(self.consumed().error(error)),
        }
    }

    pub(super) fn closed_kan(&self) -> Decoded<Meld> {
        let Exactly(tiles) = self.consumed().required()?;
        Meld::closed_kan(tiles).map_err(|error| self.consumed().error(error))
    }

    fn added_kan(&self) -> Decoded<Event> {
        let tile: Tile = self.pai().required()?;
        let Exactly::<Tile, 3>(pon) = self.consumed().required()?;
        if pon.iter().any(|other| other.kind() != tile.kind()) {
            return Err(self.consumed().error(format_args!("not a pon of {}", tile.kind())));
        }
        Ok(Event::AddedKan { seat: self.actor().required()?, tile, pon })
    }

    /// Refuses any other tile than a north. Akagi 3 names none.
    pub(super) fn north(&self) -> Decoded<()> {
        match self.pai().optional::<Tile>()? {
            Some(tile) if tile.kind() != Kind::NORTH => {
                Err(self.pai().error(format_args!("only a north can be set aside, not {tile}")))
            }
            _ => Ok(()),
        }
    }

    fn game_start(&self) -> Decoded<GameStart> {
        let names: Vec<String> = self.names().optional()?.unwrap_or_default();
        let wrong = |count| self.num_players().error(format_args!("{count} is not 3 or 4"));
        let players = match self.num_players().number()? {
            Some(count) => Some(Players::new(count).ok_or_else(|| wrong(count))?),
            // Four names prove nothing: some hosts name the empty seat.
            None => (names.len() == 3).then_some(Players::Three),
        };
        if players == Some(Players::Four) && names.len() == 3 {
            return Err(self.names().error("expected 4 items in a four-player game, found 3"));
        }
        let named = self.gametype().text().and_then(|name| names::length_named(&name));
        let first_round = self.kyoku_first().number()?;
        Ok(GameStart {
            players,
            names: if names.is_empty() { None } else { self.names().by_seat()? },
            seat: self.id().optional()?,
            length: named.or(first_round.and_then(names::length_starting_at)),
            red_fives: self.aka_flag().optional()?,
            open_tanyao: self.kuitan().optional()?,
            // The key is our own, and another host may mean something else by it.
            rules: self.rules().text().and_then(|name| Rules::named(&name).ok()),
        })
    }

    /// The link to a game's page, which gimite's converter puts in `start_game`.
    pub(crate) fn link(&self) -> Option<String> {
        self.uri().text()
    }

    /// What we have added to a `start_game` of our own, or null.
    pub(crate) fn facts(&self) -> Decoded<Value> {
        Ok(self.oshihiki().optional()?.unwrap_or_default())
    }

    fn deal(&self) -> Decoded<Deal> {
        let hands = self.tehais().hands()?.ok_or(DecodeError::Missing("tehais"))?;
        // The oldest logs name only the dealer.
        let dealer: Seat = self.oya().required()?;
        let wind = match self.bakaze().optional::<Tile>()? {
            Some(tile) => Wind::from_kind(tile.kind())
                .ok_or_else(|| self.bakaze().error(format_args!("{tile} is not a wind")))?,
            None => Wind::East,
        };
        let number = self.kyoku().number()?.unwrap_or(dealer.index() as u8 + 1);
        Ok(Deal {
            round: Round::new(wind, number)
                .ok_or_else(|| self.kyoku().error(format_args!("{number} is not from 1 to 4")))?,
            dealer,
            counters: self.honba().number()?.unwrap_or(0),
            sticks: self.kyotaku().number()?,
            scores: self.scores().points()?,
            indicator: self.dora_marker().required()?,
            hands,
        })
    }

    fn win(&self) -> Decoded<Win> {
        let (seat, from) = (self.actor().required()?, self.target().required()?);
        Ok(Win { seat, from, ..self.unnamed_win()?.1 })
    }

    /// The `yakus` of a `hora`. Hosts differ in their form, and nothing depends on them.
    pub(crate) fn announced_yaku(&self) -> Vec<(Cow<'static, str>, u8)> {
        let yakus: Vec<(String, u16)> = self.yakus().optional().ok().flatten().unwrap_or_default();
        yakus.into_iter().map(|(name, fan)| (name.into(), han_of(fan))).collect()
    }

    /// A `hora`'s winner if it has one, and the win without its seats.
    pub(crate) fn unnamed_win(&self) -> Decoded<(Option<Seat>, Win)> {
        let tile: Option<Tile> = self.pai().tile_unless_hidden()?;
        let shown: Option<Hand> = self.hora_tehais().optional()?.and_then(|Shown(hand)| hand);
        // On a self-draw, some hosts list the winning tile with the rest.
        let hand = match (shown, tile) {
            (Some(hand), Some(tile)) if hand.len() % 3 == 2 => {
                Some(hand.try_without(tile).map_err(|error| self.hora_tehais().error(error))?)
            }
            _ => shown.filter(|hand| hand.len() % 3 == 1),
        };
        let han = self.fan().number()?.map(han_of);
        let ura = self.uradora_markers().or(self.ura_markers()).or(self.uradora_marker());
        let win = Win {
            tile,
            hand,
            ura_indicators: ura.optional()?,
            han_and_fu: han.zip(self.fu().number()?),
            liable: self.pao().optional()?,
            deltas: self.deltas().points()?,
            scores: self.scores().points()?,
            ..Win::default()
        };
        Ok((self.actor().optional()?, win))
    }

    fn drawn_hand(&self) -> Decoded<DrawnHand> {
        let reason = self.reason().optional()?;
        Ok(DrawnHand {
            reason: reason.and_then(|Text(reason)| names::draw_reason_named(&reason)),
            seat: self.actor().optional()?,
            tenpai: self.tenpais().by_seat()?,
            hands: self.tehais().hands()?.unwrap_or_default(),
            deltas: self.deltas().points()?,
            scores: self.scores().points()?,
        })
    }

    fn request(&self) -> Decoded<Request> {
        let time: Value = self.time().optional()?.unwrap_or_default();
        let span = |key: &str| Duration::try_from_secs_f64(time[key].as_f64()? / 1e3).ok();
        Ok(Request {
            id: self.request_id().optional()?,
            grace: span("grace_ms"),
            bank: span("bank_ms"),
            deadline: span("deadline_ms"),
        })
    }
}
