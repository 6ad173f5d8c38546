//! The JSON of tenhou.net/6, which lists each seat's takes and discards but not their order.
//! Tenhou's editor and the converters for Mahjong Soul write it too.

mod hand;
mod lobby;
mod notation;
mod order;
mod write;

use serde_json::Value;

use super::error::{Cause, malformed, unreadable};
use super::seating::each_of;
use super::words::{Room, Site};
use super::{Date, Format, Record, facts, soul};
use crate::game::{Deal, Event, GameStart, Round, Rules};
use crate::phrase::{Phrase, phrase};
use crate::tiles::{BySeat, Players, Points};
pub(super) use lobby::{Lobby, lobby_number};
pub(super) use notation::yaku_numbered;
pub use write::{HiddenTiles, to_links, to_tenhou};

/// Our own key in `rule`, for rules that the room's name does not tell.
const RULES_KEY: &str = "oshihiki";

/// The round, counters and sticks, which both of Tenhou's formats give as three numbers.
pub(super) fn heading(numbers: [i32; 3]) -> Result<(Round, u8, u8), Cause> {
    let [round, honba, sticks] = numbers.map(|number| u8::try_from(number).ok());
    let heading = || Some((Round::from_index(round?.into())?, honba?, sticks?));
    heading().ok_or_else(|| malformed(phrase!("log-heading", numbers = format!("{numbers:?}"))))
}

pub(super) fn read(game: &Value, line: usize) -> Result<Record, Cause> {
    let mut record = heading_of_game(game, line)?;
    // Tenhou writes the first copy of each five as red even in a game that has none.
    let is_tenhous = Room::named(record.room.as_deref().unwrap_or_default()).site == Site::Tenhou;
    let marks_false_reds =
        is_tenhous && !record.is_rewritten && record.states_rules && !record.rules.red_fives;
    for (index, hand) in game["log"].as_array().ok_or(Cause::NotARecord)?.iter().enumerate() {
        let plain = marks_false_reds.then(|| notation::without_reds(hand));
        let added = hand::add(plain.as_ref().unwrap_or(hand), &mut record, line);
        added.map_err(|cause| cause.within(phrase!("place-hand", number = index + 1)))?;
    }
    // `sc` alternates each final score with the placement points.
    let players = record.players();
    let sc = |first: usize| each_of(players, |seat| number(&game["sc"][2 * seat.index() + first]));
    if let Some(scores) = sc(0) {
        if !record.is_rewritten {
            record.placement_points = sc(1);
        }
        record
            .push(Event::EndGame(Some(BySeat(scores.0.map(|score| Points(score as i32))))), line)?;
    } else if game["sc"].as_array().is_some_and(|scores| scores.iter().any(Value::is_number)) {
        let count = count_in_words(players);
        record.warn(phrase!("log-final-scores", count));
    }
    Ok(record)
}

/// A record with the players, the room and the rules, and no hand yet.
pub(super) fn heading_of_game(game: &Value, line: usize) -> Result<Record, Cause> {
    let texts = |key: &str| {
        let text = |seat: usize| game[key][seat].as_str().unwrap_or_default().to_owned();
        game[key].is_array().then(|| BySeat::from_fn(|seat| text(seat.index())))
    };
    let lobby = match &game["lobby"] {
        Value::Null => 0,
        Value::String(text) => lobby_number(text),
        number => lobby_number(&number.to_string()),
    };
    let id = game["ref"].as_str();
    let is_three = game["ratingc"] == "PF3" || hand::is_of_three(&game["log"][0]);
    let mut record = match &game["rule"] {
        // A tournament lobby: its dates, then the type of game.
        Value::Array(rule) => {
            let bits = rule.get(2).and_then(Value::as_str);
            let bits = bits.ok_or_else(|| malformed(phrase!("log-no-game-type")))?;
            let csrule = game["csrule"].as_array().into_iter().flatten();
            let csrule: Vec<_> = csrule.map(|field| field.as_str().unwrap_or_default()).collect();
            let mut lobby = Lobby::new(lobby::hexadecimal(bits)?, lobby, &csrule)?;
            lobby.number.get_or_insert(0);
            Record::in_lobby(Format::TenhouJson, lobby, texts("name"), line)
        }
        rule => Record {
            lobby: (lobby > 0).then_some(lobby),
            ..in_room(rule, texts("name"), id, is_three, line)?
        },
    };
    record.ranks = texts("dan").filter(|ranks| ranks.0.iter().any(|rank| !rank.is_empty()));
    if is_three || record.players() == Players::Three {
        // The converters for Mahjong Soul give the ranks of its four-player ladder.
        let room = Room::named(record.room.as_deref().unwrap_or_default());
        record.ranks.take_if(|_| room.site != Site::Tenhou || id.is_some_and(is_soul_id));
        record.seat_three();
    }
    record.learn_from_id(id.unwrap_or_default());
    let titles = game["title"].as_array().into_iter().flatten().filter_map(Value::as_str);
    record.date = match record.date {
        Some(day) if !day.has_time() => Some(titles.fold(day, Date::timed_by)),
        // A title's second line is for its date.
        date => date.or_else(|| titles.rev().find_map(Date::in_title)),
    };
    record.take_facts(&game[facts::KEY])?;
    Ok(record)
}

/// `id` is the site's name for the game, which a record from an editor lacks.
fn in_room(
    rule: &Value,
    names: Option<BySeat<String>>,
    id: Option<&str>,
    is_three: bool,
    line: usize,
) -> Result<Record, Cause> {
    let name = rule["disp"].as_str().unwrap_or_default();
    let room = Room::named(name);
    let players = if is_three || room.has_three_players { Players::Three } else { Players::Four };
    let site = match room.site {
        Site::Tenhou | Site::Unknown if id.is_some_and(is_soul_id) => Site::SoulLobby,
        site => site,
    };
    let reds = ["aka", "aka51", "aka52", "aka53"].map(|key| number(&rule[key]));
    let given = rule[RULES_KEY].as_str().map(Rules::named).transpose().map_err(unreadable)?;
    let base = match site {
        Site::SoulRanked | Site::SoulLobby => Rules::MAHJONG_SOUL,
        Site::Tenhou | Site::Unknown => Rules::TENHOU,
    };
    let start = GameStart {
        players: Some(players),
        names,
        seat: None,
        length: room.length,
        red_fives: reds.into_iter().flatten().reduce(f64::max).map(|count| count > 0.0),
        open_tanyao: match room.site {
            Site::Tenhou => Some(name.contains('喰')),
            Site::SoulRanked => Some(true),
            // Converters write 喰 whatever the lobby's rule.
            Site::SoulLobby | Site::Unknown => None,
        },
        rules: given.or(Some(Rules { four_red_fives: reds[2] == Some(2.0), ..base })),
    };
    let is_tenhous_own = site == Site::Tenhou && id.is_some() && !name.contains('祝');
    let mut record = Record {
        room: Some(name.trim().to_owned()).filter(|name| !name.is_empty()),
        states_rules: given.is_some() || is_tenhous_own || site == Site::SoulRanked,
        ..Record::starting(Format::TenhouJson, start, line)
    };
    if matches!(site, Site::SoulRanked | Site::SoulLobby) {
        record.warn_of_rules(soul::twist_of_room(name.trim()).map(|key| phrase!(key)));
    }
    Ok(record)
}

fn count_in_words(players: Players) -> Phrase {
    match players {
        Players::Four => phrase!("count-four"),
        Players::Three => phrase!("count-three"),
    }
}

/// Mahjong Soul's ids start with a date of six digits.
fn is_soul_id(id: &str) -> bool {
    id.find('-') == Some(6)
}

/// Also as `"1"` or `true`: a setting that went unread would change the game silently.
pub(super) fn number(value: &Value) -> Option<f64> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
    number.filter(|number| number.is_finite()).or(value.as_bool().map(f64::from))
}

/// Whether `later` holds later hands of the game in `record`.
pub(super) fn continues(record: &Record, later: &Record) -> bool {
    let place = |deal: &Deal| (deal.round, deal.counters);
    [record.format, later.format] == [Format::TenhouJson; 2]
        && !record.is_finished()
        && (record.players(), &record.names) == (later.players(), &later.names)
        && record.deals().next_back().map(place) < later.deals().next().map(place)
}
