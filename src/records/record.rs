//! One game, as read from any format.

use std::fmt;

use super::error::{Cause, malformed};
use super::limits;
use crate::game::{Action, Event, GameStart, Rules};
use crate::tiles::{BySeat, Seat};

const MAX_WARNINGS: usize = 10;

/// The kinds of log that can be read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Transcript,
    Mjai,
    /// Tenhou's XML.
    Mjlog,
    /// The JSON of tenhou.net/6.
    TenhouJson,
}

/// One game.
#[derive(Debug, Clone)]
pub(crate) struct Record {
    /// The file or link that it came from. Like the names and warnings, this is untrusted text.
    pub(crate) source: String,
    pub(crate) format: Format,
    /// What happened. The first is always the start of the game.
    pub(crate) events: Vec<Event>,
    /// The line of each event, counting from 1.
    pub(crate) lines: Vec<usize>,
    /// The players' names, or `seat 0` and so on where the log has none.
    pub(crate) names: BySeat<String>,
    pub(crate) rules: Rules,
    /// The seat that the link, the transcript or a masked log singles out.
    pub(crate) seat: Option<Seat>,
    /// The player that wrote a transcript, as a spec such as `full:exchanges=1`.
    pub(crate) player: Option<String>,
    /// A transcript's decisions, in order.
    pub(crate) decisions: Vec<RecordedDecision>,
    /// What was odd about the file, such as being cut short.
    pub(crate) warnings: Vec<String>,
}

/// A decision as a transcript gives it.
#[derive(Debug, Clone)]
pub(crate) struct RecordedDecision {
    /// How many of the record's events had happened when it was made.
    pub(crate) after: usize,
    pub(crate) line: usize,
    /// The move that was sent.
    pub(crate) action: Action,
    /// Why the policy did not decide in the usual way, such as a deadline.
    pub(crate) note: Option<String>,
}

impl Record {
    /// A record of a game that begins like this, on this line.
    pub(super) fn starting(format: Format, start: GameStart, line: usize) -> Self {
        Self {
            source: String::new(),
            format,
            names: BySeat::from_fn(|seat| {
                let name = start.names.as_ref().map(|names| &names[seat]);
                name.filter(|name| !name.is_empty()).cloned().unwrap_or(format!("seat {seat}"))
            }),
            rules: Rules::TENHOU.told(&start),
            seat: start.seat,
            player: None,
            decisions: Vec::new(),
            warnings: Vec::new(),
            events: vec![Event::StartGame(Box::new(start))],
            lines: vec![line],
        }
    }

    pub(super) fn push(&mut self, mut event: Event, line: usize) -> Result<(), Cause> {
        if self.events.len() == limits::EVENTS {
            return Err(malformed(format!("a game of more than {} events", limits::EVENTS)));
        }
        // Some converters mark the discard after a call as the tile just drawn.
        if let (Some(Event::Meld { .. }), Event::Discard { tsumogiri, .. }) =
            (self.events.last(), &mut event)
        {
            *tsumogiri = false;
        }
        self.events.push(event);
        self.lines.push(line);
        Ok(())
    }

    pub(super) fn warn(&mut self, warning: String) {
        if self.warnings.len() < MAX_WARNINGS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Adds what can be told only once every event is in.
    pub(super) fn finish(&mut self, source: &str) {
        self.source = source.to_owned();
        let mut shown = Seat::ALL.into_iter().filter(|&seat| self.shows(seat));
        if let (Some(only), None) = (shown.next(), shown.next()) {
            self.seat = self.seat.or(Some(only));
        }
        if !self.is_finished() {
            self.warnings.push("the log stops before the end of the game".to_owned());
        }
    }

    /// Whether the log shows the tiles of `seat` in every hand.
    pub(crate) fn shows(&self, seat: Seat) -> bool {
        self.events.iter().all(|event| match event {
            Event::StartHand(deal) => deal.hands[seat].is_some(),
            _ => true,
        })
    }

    /// Whether the log goes on to the end of the game.
    pub(crate) fn is_finished(&self) -> bool {
        matches!(self.events.last(), Some(Event::EndGame(_)))
    }

    pub(super) fn has_hands(&self) -> bool {
        self.events.iter().any(|event| matches!(event, Event::StartHand(_)))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["transcript", "mjai", "Tenhou XML", "tenhou.net/6 JSON"][*self as usize])
    }
}
