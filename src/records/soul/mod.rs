//! Mahjong Soul's own records, as protobuf and in the shapes of JSON that tools save them in.

mod game;
mod head;
mod modes;
mod schema;
mod settings;

use std::borrow::Cow;

use base64::prelude::{BASE64_STANDARD, Engine};
use prost::Message;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Record;
use super::error::{Cause, malformed, unreadable};
use crate::phrase::phrase;
use game::Game;
#[cfg(feature = "app")]
pub(crate) use modes::room_named;
pub(super) use modes::twist_of_room;
use schema::{Details, Fetched, Head, Wrapper};

const DETAILS: &str = "GameDetailRecords";

/// A message that is yet to be read.
enum Body<'a> {
    Wire(Cow<'a, [u8]>),
    Json(&'a Value),
}

impl<'a> Body<'a> {
    /// A tool that does not unpack a message leaves it in base64.
    fn of(value: &'a Value) -> Result<Self, Cause> {
        let Some(text) = value.as_str() else { return Ok(Self::Json(value)) };
        Ok(Self::Wire(BASE64_STANDARD.decode(text).map_err(unreadable)?.into()))
    }

    fn read<T: Message + Default + DeserializeOwned>(&self) -> Result<T, Cause> {
        match self {
            Self::Wire(bytes) => T::decode(&**bytes).map_err(unreadable),
            Self::Json(Value::Null) => Ok(T::default()),
            Self::Json(value) => serde_path_to_error::deserialize(*value).map_err(unreadable),
        }
    }

    /// The name and the message inside a wrapper.
    fn unpack(&self) -> Result<(String, Self), Cause> {
        let (name, body) = match *self {
            Self::Json(value) => {
                (value["name"].as_str().unwrap_or_default().into(), Self::of(&value["data"])?)
            }
            Self::Wire(_) => {
                let Wrapper { name, data } = self.read()?;
                (name, Self::Wire(data.into()))
            }
        };
        Ok((short(&name).to_owned(), body))
    }
}

/// A type's name without its package, as in `.lq.RecordHule`.
fn short(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or_default()
}

/// How many bytes [`is_protobuf`] needs.
pub(super) const SIGNATURE: usize = 24;

/// Whether a file that starts so holds the game's moves alone, or a head whose first field is the
/// game's id, such as `230814-...`.
pub(super) fn is_protobuf(start: &[u8]) -> bool {
    let is_id = |id: &[u8]| id[..6].iter().all(u8::is_ascii_digit) && id[6] == b'-';
    match start {
        [0x1a, 0x80..=0xff, _, 0x0a, _, id @ ..] | [0x1a, _, 0x0a, _, id @ ..] if id.len() > 6 => {
            is_id(id)
        }
        _ => start.starts_with(b"\x0a\x15.lq.GameDetailRecords"),
    }
}

pub(super) fn from_protobuf(bytes: &[u8]) -> Result<Record, Cause> {
    let whole = Body::Wire(bytes.into());
    if bytes.starts_with(&[0x0a]) {
        return read(&Head::default(), &whole, 1);
    }
    let Fetched { head, data } = whole.read()?;
    read(&head.unwrap_or_default(), &Body::Wire(data.into()), 1)
}

pub(super) fn from_json(record: &Value, line: usize) -> Result<Record, Cause> {
    let head = record.get("mjshead").unwrap_or(&record["head"]);
    let head: Head =
        Body::Json(head).read().map_err(|cause| cause.within(phrase!("place-head")))?;
    match (&record["mjslog"], &record["data"]) {
        (Value::Array(steps), _) | (_, Value::Array(steps)) => {
            let mut game = Game::new(&head, line);
            for (index, step) in steps.iter().enumerate() {
                if step["name"].is_string() {
                    let (name, body) = Body::Json(step).unpack()?;
                    game.take(&name, &body)?;
                } else {
                    let name = record["mjsrecordtypes"][index].as_str().map(short);
                    game.take(name.unwrap_or_else(|| game.type_of(step)), &Body::Json(step))?;
                }
            }
            game.finish()
        }
        _ if record["name"].is_string() => read(&head, &Body::Json(record), line),
        (_, data) => read(&head, &Body::of(data)?, line),
    }
}

fn read(head: &Head, wrapped: &Body<'_>, line: usize) -> Result<Record, Cause> {
    let details = match wrapped.unpack()? {
        (name, details) if name == DETAILS => details,
        _ => return Err(malformed(phrase!("log-soul-no-moves"))),
    };
    let steps: Vec<Body<'_>> = match details {
        Body::Json(details) => {
            let list = |key| details[key].as_array().into_iter().flatten();
            let results = list("actions").map(|action| &action["result"]);
            let steps =
                list("records").chain(results).filter(|step| !step.is_null() && *step != "");
            steps.map(Body::of).collect::<Result<_, _>>()?
        }
        Body::Wire(_) => {
            let Details { records, actions } = details.read()?;
            let steps = records.into_iter().chain(actions.into_iter().map(|action| action.result));
            steps.filter(|step| !step.is_empty()).map(|step| Body::Wire(step.into())).collect()
        }
    };
    let mut game = Game::new(head, line);
    for step in steps {
        let (name, body) = step.unpack()?;
        game.take(&name, &body)?;
    }
    game.finish()
}
