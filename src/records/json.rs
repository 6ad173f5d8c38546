//! The formats in which one JSON object is a whole game, and how they are told apart.

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::error::{Cause, malformed, unreadable};
use super::{Record, kobalab, soul, tenhou};
use crate::phrase::phrase;
use crate::tiles::Seat;

/// A key that only Riichi City's records have.
pub(super) const RIICHI_CITY: &str = "\"handEventRecord\"";

/// The keys that matter of an object with no `type`, still as text.
#[derive(Deserialize)]
struct Keys<'a> {
    #[serde(borrow)]
    log: Option<&'a RawValue>,
    mjai_log: Option<&'a RawValue>,
    split_logs: Option<&'a RawValue>,
    mjslog: Option<&'a RawValue>,
    head: Option<&'a RawValue>,
    name: Option<&'a RawValue>,
}

/// What an object with no `type` holds.
pub(super) enum Holding<'a> {
    Game(Box<Record>),
    Report(Report<'a>),
    Nothing,
}

/// One of mjai-reviewer's reports.
#[derive(Deserialize)]
pub(super) struct Report<'a> {
    /// The game as mjai, if the report has it.
    #[serde(borrow, rename = "mjai_log")]
    pub(super) messages: Option<Vec<&'a RawValue>>,
    /// The game again, as tenhou.net/6 JSON for each hand. Only these name the room.
    #[serde(rename = "split_logs")]
    pub(super) hands: Option<Vec<Value>>,
    #[serde(rename = "player_id")]
    pub(super) seat: Option<Seat>,
}

pub(super) fn look_into(text: &str, line: usize) -> Result<Holding<'_>, Cause> {
    let keys: Keys<'_> = parse(text)?;
    let has =
        |value: Option<&RawValue>, word| value.is_some_and(|value| value.get().contains(word));
    let game = if keys.mjai_log.or(keys.split_logs).is_some() {
        let mut json = serde_json::Deserializer::from_str(text);
        return serde_path_to_error::deserialize(&mut json)
            .map(Holding::Report)
            .map_err(unreadable);
    } else if has(keys.mjslog, "tiles0")
        || has(keys.head, "\"config\"")
        || has(keys.name, "GameDetailRecords")
    {
        soul::from_json(&value(text)?, line)?
    } else if keys.log.is_some() && hands_onward(text).is_some() {
        read(&value(text)?, line)?
    } else if text.contains(RIICHI_CITY) {
        return Err(malformed(phrase!("log-riichi-city")));
    } else {
        return Ok(Holding::Nothing);
    };
    Ok(Holding::Game(Box::new(game)))
}

/// The JSON in `text`, without the marks of the tool that saved it: a key that is null is absent,
/// and `25000.0` is a whole number.
pub(super) fn value(text: &str) -> Result<Value, Cause> {
    parse(text).map(|mut value| {
        tidy(&mut value);
        value
    })
}

fn tidy(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(tidy),
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(tidy);
        }
        Value::Number(number) if number.is_f64() => {
            let whole = number.as_f64().filter(|&it| f64::from(it as i32) == it);
            whole.into_iter().for_each(|whole| *number = (whole as i32).into());
        }
        _ => {}
    }
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Cause> {
    serde_json::from_str(text).map_err(|error| malformed(error).within_key("not JSON"))
}

/// Tenhou's hands and kobalab's are both a list under `log`. Only kobalab's hold objects.
fn read(game: &Value, line: usize) -> Result<Record, Cause> {
    if game["log"][0][0].is_object() { kobalab::read(game, line) } else { tenhou::read(game, line) }
}

/// What follows the `[` of the list of hands, if `text` has one.
fn hands_onward(text: &str) -> Option<&str> {
    text.match_indices("\"log\"").find_map(|(at, key)| {
        let list = text[at + key.len()..].trim_start().strip_prefix(':')?.trim_start();
        list.strip_prefix('[').filter(|hands| hands.trim_start().starts_with(['[', ']']))
    })
}

/// Reads the whole hands in a game whose text is cut off. None if it is no such game.
pub(super) fn look_into_cut(text: &str, line: usize) -> Result<Option<Record>, Cause> {
    if ["\"engine\"", "\"head\"", "\"mjshead\""].iter().any(|key| text.contains(key)) {
        return Err(malformed(phrase!("log-object-cut")));
    }
    let Some(mut rest) = hands_onward(text) else { return Ok(None) };
    let before_hands = &text[..text.len() - rest.len()];
    let mut hands = Vec::new();
    loop {
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<Value>();
        let Some(Ok(hand)) = values.next() else { break };
        hands.push(hand);
        rest = rest[values.byte_offset()..].trim_start().trim_start_matches(',');
    }
    let mut game: Value = serde_json::from_str(&format!("{before_hands}]}}")).map_err(malformed)?;
    game["log"] = hands.into();
    // Final scores that come before the hands must not pass for the end of the game.
    (game["sc"], game["rank"]) = (Value::Null, Value::Null);
    tidy(&mut game);
    let mut record = read(&game, line)?;
    record.warn(phrase!("log-json-cut"));
    Ok(Some(record))
}
