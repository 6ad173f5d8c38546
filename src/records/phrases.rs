//! The tiles, moves and errors of the layers above, as a log's errors and faults name them.

use crate::game::{BoardError, DrawReason, Round};
use crate::mjai::DecodeError;
use crate::phrase::{Phrase, ToValue, Value, phrase};
use crate::scoring::ScoreError;
use crate::tiles::{Hand, HandError, Kind, Meld, MeldError, Seat, Tile, compact};

impl ToValue for Seat {
    fn to_value(&self) -> Value {
        Value::Text(self.to_string())
    }
}

impl ToValue for Hand {
    fn to_value(&self) -> Value {
        Value::Text(self.to_string())
    }
}

impl ToValue for Tile {
    fn to_value(&self) -> Value {
        phrase!("named-tile", detail = self.to_string(), tile = self.compact()).to_value()
    }
}

impl ToValue for Kind {
    fn to_value(&self) -> Value {
        let tile = Tile::from(*self).compact();
        phrase!("named-tile", detail = self.to_string(), tile).to_value()
    }
}

impl ToValue for Meld {
    fn to_value(&self) -> Value {
        let mut tiles = self.tiles().to_vec();
        tiles.sort_unstable();
        let (kind, tiles) = (format!("{:?}", self.kind()), compact(tiles));
        phrase!("named-meld", detail = self.to_string(), kind, tiles).to_value()
    }
}

impl ToValue for Round {
    fn to_value(&self) -> Value {
        phrase!("named-round", wind = self.wind().to_string(), number = self.number()).to_value()
    }
}

impl From<DrawReason> for Phrase {
    fn from(reason: DrawReason) -> Self {
        phrase!("named-draw", detail = reason.to_string(), reason = format!("{reason:?}"))
    }
}

impl ToValue for DrawReason {
    fn to_value(&self) -> Value {
        Phrase::from(*self).to_value()
    }
}

impl From<HandError> for Phrase {
    fn from(error: HandError) -> Self {
        match error {
            HandError::FifthCopy(tile) => phrase!("tiles-fifth-copy", tile),
            HandError::SecondRed(tile) => phrase!("tiles-second-red", tile),
            HandError::TooMany => phrase!("tiles-too-many"),
            HandError::NotHeld(tile) => phrase!("tiles-not-held", tile),
            HandError::NotInPlay(tile) => phrase!("tiles-not-in-play", tile),
        }
    }
}

impl From<MeldError> for Phrase {
    fn from(error: MeldError) -> Self {
        phrase!("tiles-no-meld", tiles = error.tiles())
    }
}

impl From<ScoreError> for Phrase {
    fn from(error: ScoreError) -> Self {
        match error {
            ScoreError::Impossible(error) => error.into(),
            ScoreError::WrongSize(count) => phrase!("win-wrong-size", count),
            ScoreError::Incomplete => phrase!("win-incomplete"),
            ScoreError::NoYaku => phrase!("win-no-yaku"),
            ScoreError::NoChi => phrase!("three-no-chi"),
            ScoreError::NoNorthSeat => phrase!("three-no-north-seat"),
            ScoreError::NoNorthsAside => phrase!("four-no-norths"),
        }
    }
}

impl From<BoardError> for Phrase {
    fn from(error: BoardError) -> Self {
        match error {
            BoardError::OutOfTurn(seat, deed) => {
                phrase!("board-out-of-turn", seat, deed = phrase!(deed))
            }
            BoardError::Tiles(error) => error.into(),
            BoardError::Hidden(seat) => phrase!("board-hidden", seat),
            BoardError::EmptySeat(seat) => phrase!("three-no-seat", seat),
            BoardError::Impossible(limit) => phrase!(limit),
        }
    }
}

impl From<DecodeError> for Phrase {
    fn from(error: DecodeError) -> Self {
        let detail = error.to_string();
        match error {
            DecodeError::Syntax(_) => phrase!("wrong-syntax", detail),
            DecodeError::NotAnObject => phrase!("mjai-not-an-object", detail),
            DecodeError::TooDeep => phrase!("mjai-too-deep", detail),
            DecodeError::Missing(key) => {
                phrase!("mjai-missing", detail, field = phrase!("mjai-field", key))
            }
            DecodeError::Field(key, _) => {
                phrase!("mjai-wrong", detail, field = phrase!("mjai-field", key))
            }
        }
    }
}
