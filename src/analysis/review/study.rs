//! A record, and the seat that it is followed from.

use super::Timeline;
use crate::game::BoardError;
use crate::phrase::{Phrase, phrase};
use crate::records::{LogFault, Record};
use crate::tiles::Seat;

/// One game, followed from one seat.
#[derive(Debug)]
pub(crate) struct Study {
    pub(crate) record: Record,
    pub(crate) timeline: Timeline,
    /// What `replay --check` finds wrong with the log.
    pub(crate) faults: Vec<LogFault>,
}

/// Why a game, or part of one, cannot be reviewed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReviewError {
    /// The log does not show this seat's tiles.
    #[error("the log hides the tiles of seat {0}")]
    Hidden(Seat),
    /// The game is for three, and this seat is the empty one.
    #[error("there is no seat {0} in a three-player game")]
    EmptySeat(Seat),
    /// No hand is dealt in the log.
    #[error("no hand is played in it")]
    NoHand,
    /// An event cannot have happened.
    #[error("{cause}; the rest of that hand is left out")]
    Impossible {
        /// Its line in the log, from 1.
        line: usize,
        /// What is wrong with it.
        cause: BoardError,
    },
}

impl From<ReviewError> for Phrase {
    fn from(error: ReviewError) -> Self {
        match error {
            ReviewError::Hidden(seat) => phrase!("study-hidden", seat),
            ReviewError::EmptySeat(seat) => phrase!("three-no-seat", seat),
            ReviewError::NoHand => phrase!("log-no-game"),
            ReviewError::Impossible { cause, .. } => {
                phrase!("study-impossible", cause = Self::from(cause))
            }
        }
    }
}

impl ReviewError {
    /// The line of the log that is at fault, if it is one line.
    pub fn line(&self) -> Option<usize> {
        match *self {
            Self::Impossible { line, .. } => Some(line),
            Self::Hidden(_) | Self::EmptySeat(_) | Self::NoHand => None,
        }
    }
}

impl Study {
    /// With no `seat`, it is the one that the log singles out, or else the first that it shows.
    pub(crate) fn of(mut record: Record, seat: Option<Seat>) -> Result<Self, ReviewError> {
        // The decisions are to be judged under the house rules that the log shows.
        let report = record.complete();
        let faults = record.list_faults(&report);
        let seat = seat.or(record.seat).or_else(|| record.first_shown()).unwrap_or_default();
        if !record.rules.players.has(seat) {
            return Err(ReviewError::EmptySeat(seat));
        } else if !record.shows(seat) {
            return Err(ReviewError::Hidden(seat));
        }
        let timeline = Timeline::of(&record.events, record.rules, seat);
        let mut study = Self { record, timeline, faults };
        study.timeline.add_remarks(&study.record.remarks);
        if study.timeline.hands.is_empty() {
            return Err(study.fault().unwrap_or(ReviewError::NoHand));
        }
        Ok(study)
    }

    /// The log's first impossible event, if it has one.
    pub(crate) fn fault(&self) -> Option<ReviewError> {
        let (event, cause) = self.timeline.fault?;
        Some(ReviewError::Impossible { line: self.record.lines[event], cause })
    }
}

impl Record {
    /// The first seat whose tiles the log shows.
    pub(crate) fn first_shown(&self) -> Option<Seat> {
        self.rules.players.seats().find(|&seat| self.shows(seat))
    }
}
