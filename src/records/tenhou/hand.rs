//! One hand of tenhou.net/6 JSON, as events.

use std::borrow::Cow;
use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::Value;

use super::notation::{self, Give, Take, not_a};
use super::order::{Moves, Turn, order};
use super::{count_in_words, heading};
use crate::game::{BoardError, Deal, DrawReason, DrawnHand, Event, Win};
use crate::phrase::phrase;
use crate::records::error::{Cause, excerpt, malformed};
use crate::records::played::Played;
use crate::records::{Record, seating, words};
use crate::tiles::{BySeat, Hand, Players, Points, Seat, Tile};

/// More turns than one seat can have: 70 draws and four calls.
const MAX_TURNS: usize = 74;

/// Whether the fourth seat is left out, or as Tenhou has it, is empty and has no points.
pub(super) fn is_of_three(hand: &Value) -> bool {
    match hand.as_array().map_or(&[][..], Vec::as_slice) {
        [_, scores, .., deal, takes, gives, _] if hand[16].is_array() => {
            [deal, takes, gives].into_iter().all(is_empty)
                && scores[3].as_i64().is_none_or(|score| score == 0)
        }
        items => items.len() == 14,
    }
}

fn is_empty(list: &Value) -> bool {
    list.as_array().is_some_and(Vec::is_empty)
}

/// Adds the hand to `record`.
pub(super) fn add(hand: &Value, record: &mut Record, line: usize) -> Result<(), Cause> {
    let [start, scores, indicators, ura, seats @ .., result] = list(hand)? else {
        return Err(not_a(phrase!("item-hand"), hand));
    };
    let players = record.players();
    let (seats, absent) = match seats.as_chunks::<3>() {
        (seats, []) if seats.len() <= 4 => seats.split_at_checked(players.count()),
        _ => None,
    }
    .ok_or_else(|| malformed(phrase!("log-17-items")))?;
    if !absent.as_flattened().iter().all(is_empty) {
        return Err(malformed(BoardError::EmptySeat(Seat::ALL[3])));
    }
    let (round, honba, sticks) = heading(typed("item-heading", start)?)?;
    let indicators = tiles(indicators)?;
    let (&indicator, later_indicators) =
        indicators.split_first().ok_or_else(|| malformed(phrase!("log-no-indicator")))?;

    let (mut hands, mut moves) = (BySeat::<Option<Hand>>::default(), BySeat::<Moves>::default());
    for (seat, lists) in Seat::ALL.into_iter().zip(seats) {
        let is_hidden = is_filler(seats, seat);
        if is_hidden {
            record.warn(phrase!("log-filler"));
        }
        (hands[seat], moves[seat]) = read_seat(seat, lists, is_hidden)
            .and_then(|read| check_calls(seat, &read.1, players).map(|()| read))
            .map_err(|cause| cause.within(phrase!("place-seat", seat)))?;
    }
    let (dealer, scores) = (round.dealer(), Some(amounts("item-scores", scores, players)?));
    let deal =
        Deal { round, dealer, counters: honba, sticks: Some(sticks), scores, indicator, hands };

    seating::check(&Event::StartHand(Box::new(deal.clone())), players)?;
    let results = results(list(result)?, record)?;
    results.iter().try_for_each(|result| seating::check(result, players))?;
    let last = results.first().and_then(|result| match result {
        Event::Win(win) => Some(win.from),
        _ => None,
    });
    let turns =
        order(&moves, players, dealer, last).ok_or_else(|| malformed(phrase!("log-no-order")))?;
    let mut played = Played::new(deal, line);
    turns.iter().try_for_each(|turn| play(turn, &mut played))?;
    if last.is_some() {
        played.ura = tiles(ura)?;
    }
    (played.indicators, played.results) = (later_indicators.to_vec(), results);
    played.add_to(record)
}

fn list(value: &Value) -> Result<&[Value], Cause> {
    value.as_array().map(Vec::as_slice).ok_or_else(|| not_a(phrase!("item-list"), value))
}

fn typed<'a, T: Deserialize<'a>>(what: &'static str, value: &'a Value) -> Result<T, Cause> {
    T::deserialize(value).map_err(|_| not_a(phrase!(what), value))
}

fn amounts(what: &'static str, value: &Value, players: Players) -> Result<BySeat<Points>, Cause> {
    let listed = Vec::<i32>::deserialize(value).unwrap_or_default();
    seating::amounts(&listed, players)
        .ok_or_else(|| not_a(phrase!(what, count = count_in_words(players)), value))
}

/// A call that the game does not have would otherwise show only as turns that fit no order.
fn check_calls(seat: Seat, moves: &Moves, players: Players) -> Result<(), Cause> {
    moves.takes.iter().try_for_each(|&take| match take {
        Take::Call(meld) => seating::check(&Event::Meld { seat, meld }, players),
        Take::Draw(_) => Ok(()),
    })
}

fn tiles(value: &Value) -> Result<Vec<Tile>, Cause> {
    list(value)?.iter().map(notation::tile).collect()
}

/// Whether the author of a problem gave `seat` no real tiles: too few kinds to make up a hand, or the
/// very hand of another seat.
fn is_filler(seats: &[[Value; 3]], seat: Seat) -> bool {
    let dealt = &seats[seat.index()][0];
    let Some(tiles) = dealt.as_array() else { return false };
    let kinds = BTreeSet::from_iter(tiles.iter().map(Value::as_u64));
    kinds.len() < 4 || seats.iter().filter(|[other, ..]| other == dealt).count() > 1
}

fn read_seat(
    seat: Seat,
    [deal, takes, gives]: &[Value; 3],
    is_hidden: bool,
) -> Result<(Option<Hand>, Moves), Cause> {
    let hand = if is_hidden { None } else { Some(Hand::shown(tiles(deal)?).map_err(malformed)?) };
    let (takes, gives) = (list(takes)?, list(gives)?);
    if takes.len() > MAX_TURNS || gives.len() > takes.len() {
        return Err(malformed(phrase!(
            "log-draws-and-discards",
            draws = takes.len(),
            discards = gives.len()
        )));
    }
    let gives: Vec<_> = gives.iter().map(Give::parse).collect::<Result<_, _>>()?;
    let take = |(turn, take): (usize, &Value)| {
        // A hidden hand's draw may be blank. Any tile will do for it, unless it is the one thrown.
        let is_thrown = matches!(gives.get(turn), Some(Give::Discard { tile: None, .. }));
        if is_hidden && take == 0 && !is_thrown {
            return Ok(Take::Draw(Tile::RED_PIN));
        }
        Take::parse(take, seat)
    };
    let takes = takes.iter().enumerate().map(take).collect::<Result<_, _>>()?;
    Ok((hand, Moves { takes, gives }))
}

fn play(turn: &Turn, played: &mut Played) -> Result<(), Cause> {
    let seat = turn.seat;
    played.push(match turn.take {
        Take::Draw(tile) => Event::Draw { seat, tile: played.deal.hands[seat].and(Some(tile)) },
        Take::Call(meld) => Event::Meld { seat, meld },
    })?;
    match turn.give {
        Some(Give::Discard { tile, riichi }) => {
            let after_call = || malformed(phrase!("log-tsumogiri-after-call", seat));
            let thrown = turn.discard().ok_or_else(after_call)?;
            if riichi {
                played.push(Event::Riichi(seat))?;
            }
            played.push(Event::Discard { seat, tile: thrown, tsumogiri: tile.is_none() })
        }
        Some(Give::ClosedKan(meld)) => played.push(Event::Meld { seat, meld }),
        Some(Give::AddedKan { pon, tile, .. }) => played.push(Event::AddedKan { seat, tile, pon }),
        Some(Give::North) => played.push(Event::North(seat)),
        Some(Give::AfterOpenKan) | None => Ok(()),
    }
}

/// The wins or the draw; nothing if the hand was not played out. Converters have labels of their
/// own, so a win is known by its details, and the play itself tells what kind a draw is.
fn results(result: &[Value], record: &mut Record) -> Result<Vec<Event>, Cause> {
    let Some((label, details)) = result.split_first() else { return Ok(Vec::new()) };
    let name = label.as_str().ok_or_else(|| not_a(phrase!("item-result"), label))?;
    let players = record.players();
    let deltas = |value| amounts("item-payments", value, players);
    match (name, words::draw_named(name), details.as_chunks()) {
        (notation::UNFINISHED | "", ..) => Ok(Vec::new()),
        (_, None, (wins @ [_, ..], [])) => {
            wins.iter().map(|[paid, detail]| win(deltas(paid)?, detail, record)).collect()
        }
        (notation::WIN, ..) | (_, None, ([_, ..], _)) => Err(malformed(phrase!("log-win-lacks"))),
        (_, reason, _) => {
            if reason.is_none() {
                record.warn(phrase!("log-taken-as-draw", text = format!("{:?}", excerpt(name))));
            }
            let paid =
                details.first().filter(|paid| paid.as_array().is_none_or(|it| !it.is_empty()));
            let paid = paid.map(deltas).transpose()?.unwrap_or_default();
            let tenpai = match name {
                notation::ALL_TENPAI => Some(BySeat::from_fn(|seat| players.has(seat))),
                notation::NONE_TENPAI => Some(BySeat([false; 4])),
                _ => (reason == Some(DrawReason::Exhaustive) && paid != BySeat::default())
                    .then(|| BySeat::from_fn(|seat| paid[seat] > Points::ZERO)),
            };
            let drawn = DrawnHand { reason, tenpai, deltas: Some(paid), ..DrawnHand::default() };
            Ok(vec![Event::DrawnHand(Box::new(drawn))])
        }
    }
}

/// `detail` starts with the winner, the discarder and the liable seat. Editors leave off the last ones.
fn win(deltas: BySeat<Points>, detail: &Value, record: &mut Record) -> Result<Event, Cause> {
    let items = list(detail)?;
    let (seats, texts) =
        items.split_at(items.iter().take(3).take_while(|item| !item.is_string()).count());
    let wrong = || not_a(phrase!("item-seats"), detail);
    let seats: Vec<_> =
        seats.iter().map(Seat::deserialize).collect::<Result<_, _>>().map_err(|_| wrong())?;
    let payers = Vec::from_iter(Seat::ALL.into_iter().filter(|&seat| deltas[seat] < Points::ZERO));
    let (seat, from, liable) = match (&seats[..], &payers[..]) {
        (&[seat, from, liable], _) => (seat, from, liable),
        (&[seat, from], _) | (&[seat], &[from]) => (seat, from, seat),
        (&[seat], _) if payers.len() + 1 == record.players().count() => (seat, seat, seat),
        _ => return Err(wrong()),
    };
    // tensoul miscounts a liable player's payment for a self-draw among three. Only the sticks
    // may be left over.
    let surplus = deltas.0.into_iter().sum::<Points>().0;
    let is_miscounted = record.players() == Players::Three
        && (seat == from && liable != seat)
        && (surplus < 0 || surplus % Points::STICK.0 != 0);
    if is_miscounted {
        record.warn(phrase!("log-liable"));
    }
    Ok(Event::Win(Box::new(Win {
        seat,
        from,
        han_and_fu: texts.first().and_then(|text| han_and_fu(text.as_str()?)),
        announced: texts.iter().skip(1).filter_map(|text| yaku(text.as_str()?)).collect(),
        liable: (liable != seat).then_some(liable),
        deltas: (!is_miscounted).then_some(deltas),
        ..Win::default()
    })))
}

/// From text such as `30符4飜7700点` or `30Fu4Han7700点`. A limit hand is given by name.
fn han_and_fu(value: &str) -> Option<(u8, u8)> {
    let (fu, rest) = value.split_once('符').or(value.split_once("Fu"))?;
    let (han, _) = rest.split_once(['飜', '翻', '番']).or(rest.split_once("Han"))?;
    Some((han.trim().parse().ok()?, fu.trim().parse().ok()?))
}

/// From text such as `立直(1飜)` or `大三元(役満)`.
fn yaku(text: &str) -> Option<(Cow<'static, str>, u8)> {
    let (name, size) = text.rsplit_once('(')?;
    let han = size.trim_end_matches(|c: char| !c.is_ascii_digit());
    Some((name.to_owned().into(), if han.is_empty() { 13 } else { han.parse().ok()? }))
}
