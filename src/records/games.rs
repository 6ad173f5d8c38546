//! Gathers the pieces of one file into games.

use std::collections::VecDeque;
use std::io::Read;

use encoding_rs::{Encoding, UTF_8};

use super::bytes::{self, Peeked, UntilCut};
use super::error::{Cause, ReadError, excerpt, malformed};
use super::input::Input;
use super::json::{self, Holding, Report};
use super::pieces::{Piece, Pieces, Shape};
use super::playback::Playback;
use super::transcript::{self, Line};
use super::{Format, Record, limits, link, mjlog, mjscore, soul, tenhou};
use crate::game::{Event, GameStart, RulesChoice};
use crate::mjai::{DecodeError, Message, Object};
use crate::phrase::{Phrase, phrase};
use crate::tiles::Players;

/// What someone knows of their logs that the logs do not say.
#[derive(Debug, Clone, Default)]
pub(crate) struct ReadOptions {
    /// For text without a byte-order mark. The default is UTF-8.
    pub(crate) encoding: Option<&'static Encoding>,
    pub(crate) rules: RulesChoice,
}

/// The games in one file.
struct Games<R> {
    /// Gone once the file has ended or failed.
    pieces: Option<Pieces<R>>,
    gathered: Gathered,
    /// How many have been given, with those that could not be read.
    count: usize,
}

#[derive(Default)]
struct Gathered {
    rules: RulesChoice,
    current: Option<Record>,
    /// Set from a transcript's header on.
    playback: Option<Playback>,
    ready: VecDeque<Result<Record, ReadError>>,
    /// Whether anything so far was part of a log.
    recognised: bool,
    any_game: bool,
    /// Whether the current game is being put together from single hands.
    is_by_hand: bool,
}

impl Record {
    /// The games in a log of any format, one at a time. At least one item always comes.
    ///
    /// Reading goes on after an error that spoils only one game, such as one without moves.
    pub fn read(bytes: &[u8]) -> impl Iterator<Item = Result<Self, ReadError>> + Send {
        Self::read_from(bytes, ReadOptions::default())
    }

    /// The same from a stream, of which only the game being read is held in memory.
    pub(crate) fn read_from(
        bytes: impl Read,
        ReadOptions { encoding, rules }: ReadOptions,
    ) -> impl Iterator<Item = Result<Self, ReadError>> {
        let mut gathered = Gathered { rules, ..Gathered::default() };
        let bytes = Peeked::new(UntilCut(bytes::gunzipped(bytes)), soul::SIGNATURE);
        let pieces = if let Some(container) = bytes::container(bytes.start()) {
            gathered.close(Err(Cause::Packed(container).into()));
            None
        } else if soul::is_protobuf(bytes.start()) {
            let read = read_protobuf(bytes).map(|record| gathered.begin(record));
            gathered.close(read.map_err(Into::into));
            None
        } else {
            let encoding = encoding.filter(|&encoding| encoding != UTF_8);
            Some(Pieces::new(Input::new(bytes::text_in(bytes, encoding), encoding)))
        };
        Games { pieces, gathered, count: 0 }
    }
}

fn read_protobuf(bytes: impl Read) -> Result<Record, Cause> {
    let mut whole = Vec::new();
    if bytes.take(limits::PIECE as u64 + 1).read_to_end(&mut whole)? > limits::PIECE {
        return Err(malformed(phrase!("log-record-too-large", most = limits::PIECE >> 20)));
    }
    soul::from_protobuf(&whole)
}

impl<R: Read> Iterator for Games<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.gathered.ready.is_empty() {
            let end = match self.pieces.as_mut()?.next() {
                Ok(Some(piece)) => self.gathered.take(piece).err().map(Err),
                Ok(None) => Some(Ok(())),
                Err(error) => Some(Err(error)),
            };
            if let Some(end) = end {
                self.pieces = None;
                self.gathered.close(end);
            }
        }
        self.count += 1;
        Some(self.gathered.ready.pop_front()?.map(|record| Record { number: self.count, ..record }))
    }
}

impl Gathered {
    /// An error ends the file.
    fn take(&mut self, piece: Piece<'_>) -> Result<(), ReadError> {
        let Piece { shape, text, line, note } = piece;
        // Between the messages of one game, other text may be a message that was damaged.
        let is_unfinished = |record: &Record| {
            matches!(record.format, Format::Mjai | Format::Transcript) && !record.is_finished()
        };
        if let Some(note) = note
            && self.current.as_ref().is_some_and(is_unfinished)
            && !text.contains("\"start_game\"")
        {
            return Err(note);
        }
        let taken = match shape {
            Shape::Xml => return self.add(mjlog::parse(text, line)),
            Shape::Mjscore => return self.add(mjscore::parse(text, line)),
            Shape::Links => {
                return link::embedded_games(text, line).try_for_each(|it| self.add(it));
            }
            Shape::Object if self.playback.is_some() => self.take_transcript_line(text, line),
            Shape::Object => self.take_object(text, line),
            Shape::CutObject => match json::look_into_cut(text, line).transpose() {
                Some(game) if self.playback.is_none() => {
                    return self.add(game.map_err(|cause| cause.at(line)));
                }
                _ => {
                    self.warn(phrase!("log-line-cut", line));
                    Ok(())
                }
            },
        };
        taken.map_err(|cause| cause.at(line))
    }

    /// Takes what a piece that stands alone has given. If it is spoilt, the next may still be good.
    fn add(&mut self, game: Result<Record, ReadError>) -> Result<(), ReadError> {
        let is_by_hand = game.as_ref().map_or(self.is_by_hand, |game| {
            game.format == Format::TenhouJson && game.deals().count() == 1 && !game.is_finished()
        });
        match (game, &mut self.current) {
            // Tenhou's editor saves each hand on its own; those that follow each other make a game.
            (Ok(game), Some(record)) if tenhou::continues(record, &game) => record.append(game)?,
            (Ok(game), _) => self.begin(game),
            (Err(error), _) if matches!(error.cause, Cause::NotARecord) => return Err(error),
            (Err(error), Some(record))
                if is_by_hand && matches!(error.cause, Cause::Malformed(_)) =>
            {
                record.warn(phrase!("log-hand-left-out", error = Phrase::from(&error)));
            }
            (Err(error), _) => {
                self.hand_over();
                (self.any_game, self.recognised) = (true, true);
                self.ready.push_back(Err(error));
            }
        }
        self.is_by_hand = is_by_hand;
        Ok(())
    }

    fn take_object(&mut self, text: &str, line: usize) -> Result<(), Cause> {
        let object = Object::parse_scanned(text)?;
        match object.to_message() {
            Ok(Message::Event(mut event)) => {
                if let Event::Win(win) = &mut event {
                    win.announced = object.announced_yaku();
                }
                let own = object.own_remark(&event);
                let is_start = matches!(event, Event::StartGame(_));
                self.take_event(event, &object, line)?;
                match &mut self.current {
                    Some(record) if is_start && self.playback.is_none() => {
                        record.take_facts(&object.facts()?)?;
                        record.learn_from_id(&object.link().unwrap_or_default());
                    }
                    Some(record) if record.has_hands() => record.add_remarks(own, object.remarks()),
                    _ => {}
                }
            }
            Ok(Message::Complaint(_)) if !self.recognised => return Err(Cause::NotARecord),
            Ok(Message::Error(why) | Message::Complaint(why)) => {
                self.warn(phrase!("log-host-reports", text = excerpt(&why)));
            }
            Ok(Message::Unknown) => {
                let kind = excerpt(&object.kind()?);
                self.warn(phrase!("log-unknown-type", kind = format!("{kind:?}")));
            }
            Ok(_) => self.recognised = true,
            Err(DecodeError::Missing("actor" | "target")) if object.kind()? == "hora" => {
                let Some(record) = self.current.as_mut().filter(|it| it.has_hands()) else {
                    return Ok(());
                };
                object.check_lists(record.players())?;
                record.add_unnamed_win(object.unnamed_win()?, line)?;
            }
            Err(DecodeError::Missing("type")) => self.take_untyped(text, line)?,
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    fn take_untyped(&mut self, text: &str, line: usize) -> Result<(), Cause> {
        if text.contains(transcript::FORMAT) {
            return self.take_transcript_line(text, line);
        }
        let game = match json::look_into(text, line) {
            Ok(Holding::Game(game)) => Ok(*game),
            Ok(Holding::Report(report)) => return self.take_report(&report, text, line),
            Ok(Holding::Nothing) if self.recognised => {
                return Err(DecodeError::Missing("type").into());
            }
            Ok(Holding::Nothing) => return Err(Cause::NotARecord),
            Err(cause) => Err(cause.at(line)),
        };
        self.add(game).map_err(|error| error.cause)
    }

    /// `report` is what `text` holds, which starts on `line`.
    fn take_report(
        &mut self,
        report: &Report<'_>,
        text: &str,
        mut line: usize,
    ) -> Result<(), Cause> {
        self.hand_over();
        let messages = report.messages.as_deref().unwrap_or_default();
        let hands = report.hands.as_deref().unwrap_or_default();
        let heading = hands.first().map(|hand| tenhou::heading_of_game(hand, line)).transpose()?;
        let mut counted = 0;
        for message in messages.iter().map(|message| message.get()) {
            let at = message.as_ptr().addr() - text.as_ptr().addr();
            line += text[std::mem::replace(&mut counted, at)..at].matches('\n').count();
            let object = Object::parse_scanned(message)?;
            if let Message::Event(event) = object.to_message()? {
                self.take_event(event, &object, line)?;
            }
        }
        for hand in hands.iter().filter(|_| messages.is_empty()) {
            self.add(Ok(tenhou::read(hand, line)?)).map_err(|error| error.cause)?;
        }
        if let Some(record) = &mut self.current {
            record.seat = report.seat;
            heading.into_iter().for_each(|heading| record.take_room_of(heading));
        }
        self.recognised = true;
        self.hand_over();
        Ok(())
    }

    fn take_transcript_line(&mut self, text: &str, line: usize) -> Result<(), Cause> {
        match (Line::parse(text).map_err(malformed)?, &self.playback, &mut self.current) {
            (Line::Header(header), ..) => {
                self.hand_over();
                (self.playback, self.recognised) = (Some(Playback::new(header)), true);
            }
            (Line::In(message), ..) => self.take_object(message, line)?,
            (Line::Decision(choice), Some(playback), Some(record)) => {
                playback.add_decision(record, choice, line)?;
            }
            (Line::Length(length), _, Some(record)) => record.rules.length = length,
            _ => {}
        }
        Ok(())
    }

    fn take_event(&mut self, event: Event, message: &Object<'_>, line: usize) -> Result<(), Cause> {
        if let Event::StartGame(start) = event {
            let states_rules = start.rules.is_some();
            self.begin(Record { states_rules, ..Record::starting(Format::Mjai, *start, line) });
            return Ok(());
        }
        let is_deal = matches!(event, Event::StartHand(_));
        let record = match &mut self.current {
            Some(record) if !record.is_finished() => record,
            _ => {
                self.begin(Record::starting(Format::Mjai, GameStart::default(), line));
                return self.take_event(event, message, line);
            }
        };
        if let Event::StartHand(deal) = &event
            && !record.has_hands()
            && message.players_dealt(deal) == Some(Players::Three)
        {
            record.seat_three();
        }
        if is_deal || record.has_hands() {
            message.check_lists(record.players())?;
            if let Some(playback) = &mut self.playback {
                playback.follow(&event);
            }
            return record.push(event, line);
        }
        record.warn(phrase!("log-starts-midway"));
        Ok(())
    }

    fn warn(&mut self, warning: Phrase) {
        if let Some(record) = &mut self.current {
            record.warn(warning);
        }
    }

    fn begin(&mut self, mut record: Record) {
        self.hand_over();
        if let Some(playback) = &mut self.playback {
            playback.claim(&mut record);
        }
        self.recognised = true;
        self.current = Some(record);
    }

    fn hand_over(&mut self) {
        self.is_by_hand = false;
        if let Some(mut record) = self.current.take().filter(Record::has_hands) {
            record.finish(&self.rules);
            self.any_game = true;
            self.ready.push_back(Ok(record));
        }
    }

    fn close(&mut self, mut end: Result<(), ReadError>) {
        if end.is_ok() || self.current.as_ref().is_some_and(Record::is_finished) {
            self.hand_over();
        }
        if let Err(ReadError { cause: Cause::NotText { is_like_log, .. }, .. }) = &mut end {
            *is_like_log |= self.recognised;
        }
        let empty = if self.recognised { Cause::NoGame } else { Cause::NotARecord };
        if let Some(error) = end.err().or((!self.any_game).then(|| empty.into())) {
            self.ready.push_back(Err(error));
        }
    }
}
