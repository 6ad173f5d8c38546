//! The JSON of kobalab's Majiang: a list of events for each hand, in Chinese terms.

use serde::Deserialize;
use serde_json::Value;

use super::error::{Cause, excerpt, malformed};
use super::played::Played;
use super::{Date, Format, Record, tenhou, words};
use crate::game::{Deal, DrawReason, DrawnHand, Event, GameStart, Round, Win};
use crate::phrase::phrase;
use crate::tiles::{BySeat, Hand, Meld, Points, Seat, Suit, Tile, Wind};

/// A player within a hand, counted from its dealer.
#[derive(Clone, Copy, Deserialize)]
struct Place(Seat);

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Step {
    Qipai(Qipai),
    #[serde(alias = "gangzimo")]
    Zimo {
        l: Place,
        p: String,
    },
    Dapai {
        l: Place,
        p: String,
    },
    #[serde(alias = "gang")]
    Fulou {
        l: Place,
        m: String,
    },
    Kaigang {
        baopai: String,
    },
    Hule(Hule),
    Pingju {
        name: Option<String>,
        shoupai: Option<[String; 4]>,
        fenpei: Option<[i32; 4]>,
    },
}

/// The deal. Its lists start with the dealer.
#[derive(Deserialize)]
struct Qipai {
    zhuangfeng: usize,
    jushu: Seat,
    changbang: u8,
    lizhibang: u8,
    defen: [i32; 4],
    baopai: String,
    shoupai: [String; 4],
}

/// A win.
#[derive(Deserialize)]
struct Hule {
    l: Place,
    /// The discarder.
    baojia: Option<Place>,
    fubaopai: Option<Vec<String>>,
    fu: Option<u8>,
    fanshu: Option<u8>,
    hupai: Option<Vec<Hupai>>,
    fenpei: Option<[i32; 4]>,
}

/// A yaku. A yakuman has a star for its han, or two.
#[derive(Deserialize)]
struct Hupai {
    name: String,
    fanshu: Value,
}

pub(super) fn read(game: &Value, line: usize) -> Result<Record, Cause> {
    if game["player"].as_array().is_some_and(|players| players.len() == 3) {
        return Err(Cause::ThreePlayers);
    }
    // The game's own lists go by player, and `qijia` is the one who deals first.
    let first = match &game["qijia"] {
        Value::Null if game["player"].is_null() && game["defen"].is_null() => Seat::default(),
        qijia => Seat::deserialize(qijia).map_err(|error| malformed(error).within_key("qijia"))?,
    };
    let of = |key: &str, seat: Seat| &game[key][first.after(seat.index()).index()];
    let numbers = |key| BySeat::try_from_fn(|seat| tenhou::number(of(key, seat)));
    let names = BySeat::try_from_fn(|seat| of("player", seat).as_str().map(str::to_owned));

    let mut record =
        Record::starting(Format::Kobalab, GameStart { names, ..GameStart::default() }, line);
    let title = game["title"].as_str().unwrap_or_default();
    record.room = title.lines().next().map(Into::into);
    record.date = Date::in_title(title);
    record.learn_from_id(title);
    for (index, hand) in game["log"].as_array().ok_or(Cause::NotARecord)?.iter().enumerate() {
        let added = add_hand(hand, &mut record, line);
        added.map_err(|cause| cause.within(phrase!("place-hand", number = index + 1)))?;
    }
    // A game that is saved part of the way through has the scores so far, and no ranks.
    if let Some(scores) = numbers("defen")
        && numbers("rank").is_some()
    {
        record.placement_points = numbers("point");
        record
            .push(Event::EndGame(Some(BySeat(scores.0.map(|score| Points(score as i32))))), line)?;
    }
    Ok(record)
}

fn add_hand(hand: &Value, record: &mut Record, line: usize) -> Result<(), Cause> {
    let steps = hand.as_array().ok_or_else(|| malformed(phrase!("log-no-events")))?;
    let mut played = None;
    for step in steps {
        let taken = Step::deserialize(step).map_err(malformed).and_then(|step| match step {
            Step::Qipai(qipai) if played.is_none() => {
                played = Some(Played::new(deal(&qipai)?, line));
                Ok(())
            }
            step => {
                take(step, played.as_mut().ok_or_else(|| malformed(phrase!("log-no-deal-first")))?)
            }
        });
        taken.map_err(|cause| cause.within_text(excerpt(&step.to_string())))?;
    }
    played.map_or(Ok(()), |played| played.add_to(record))
}

fn deal(qipai: &Qipai) -> Result<Deal, Cause> {
    let dealer = qipai.jushu;
    let wind =
        Wind::ALL.get(qipai.zhuangfeng).ok_or_else(|| malformed(phrase!("log-round-wind")))?;
    let mut hands = BySeat::default();
    for (place, text) in qipai.shoupai.iter().enumerate() {
        // Tiles that are hidden are written `_`, or not at all.
        if !text.is_empty() && !text.contains('_') {
            hands[dealer.after(place)] = Some(Hand::shown(tiles(text)?).map_err(malformed)?);
        }
    }
    Ok(Deal {
        round: Round::new(*wind, dealer.index() as u8 + 1).unwrap_or_default(),
        dealer,
        counters: qipai.changbang,
        sticks: Some(qipai.lizhibang),
        scores: Some(by_seat(qipai.defen, dealer)),
        indicator: tile(&qipai.baopai)?,
        hands,
    })
}

fn by_seat(points: [i32; 4], dealer: Seat) -> BySeat<Points> {
    BySeat::from_fn(|seat| Points(points[seat.turns_after(dealer)]))
}

fn take(step: Step, played: &mut Played) -> Result<(), Cause> {
    let dealer = played.deal.dealer;
    let seat = |Place(place)| dealer.after(place.index());
    match step {
        Step::Qipai(_) => return Err(malformed(phrase!("log-second-deal"))),
        Step::Zimo { l, p } => {
            let drawn = (!matches!(&*p, "" | "_")).then(|| tile(&p)).transpose()?;
            played.push(Event::Draw { seat: seat(l), tile: drawn })?;
        }
        Step::Dapai { l, p } => {
            if p.contains('*') {
                played.push(Event::Riichi(seat(l)))?;
            }
            let (tile, tsumogiri) = (tile(p.trim_end_matches(['_', '*']))?, p.contains('_'));
            played.push(Event::Discard { seat: seat(l), tile, tsumogiri })?;
        }
        Step::Fulou { l, m } => played.push(meld(seat(l), &m)?)?,
        Step::Kaigang { baopai } => played.indicators.push(tile(&baopai)?),
        Step::Hule(hule) => {
            if let Some(ura @ [_, ..]) = hule.fubaopai.as_deref() {
                played.ura = ura.iter().map(|text| tile(text)).collect::<Result<_, _>>()?;
            }
            let han =
                |han: &Value| han.as_u64().or(han.as_str().map(|stars| 13 * stars.len() as u64));
            let yaku = hule.hupai.into_iter().flatten();
            let yaku = yaku
                .filter_map(|yaku| Some((yaku.name.into(), han(&yaku.fanshu)?.try_into().ok()?)));
            played.results.push(Event::Win(Box::new(Win {
                seat: seat(hule.l),
                from: seat(hule.baojia.unwrap_or(hule.l)),
                han_and_fu: hule.fanshu.zip(hule.fu),
                announced: yaku.collect(),
                deltas: hule.fenpei.map(|paid| by_seat(paid, dealer)),
                ..Win::default()
            })));
        }
        Step::Pingju { name, shoupai, fenpei } => {
            let reason = name.as_deref().and_then(words::draw_named);
            let shown = if reason == Some(DrawReason::Exhaustive) { shoupai } else { None };
            played.results.push(Event::DrawnHand(Box::new(DrawnHand {
                reason,
                tenpai: shown.map(|hands| {
                    BySeat::from_fn(|seat| !hands[seat.turns_after(dealer)].is_empty())
                }),
                deltas: fenpei.map(|paid| by_seat(paid, dealer)),
                ..DrawnHand::default()
            })));
        }
    }
    Ok(())
}

/// From text such as `m340z11`, where each suit comes before its numbers.
fn tiles(text: &str) -> Result<Vec<Tile>, Cause> {
    let (mut suit, mut tiles) = (None, Vec::new());
    for c in text.chars() {
        if let Some(named) = Suit::ALL.into_iter().find(|suit| suit.letter() == c) {
            suit = Some(named);
        } else {
            let tile = suit
                .zip(c.to_digit(10))
                .and_then(|(suit, number)| Tile::numbered(suit, number as u8));
            tiles.push(tile.ok_or_else(|| {
                malformed(phrase!("log-not-tiles", text = format!("{:?}", excerpt(text))))
            })?);
        }
    }
    Ok(tiles)
}

fn tile(text: &str) -> Result<Tile, Cause> {
    match tiles(text).as_deref() {
        Ok(&[tile]) => Ok(tile),
        _ => Err(malformed(phrase!("log-not-a-tile", text = format!("{:?}", excerpt(text))))),
    }
}

/// From text such as `m34-5`, `z555=5` or `p1111`. A sign follows the called tile: `-` from the
/// left, `=` from across and `+` from the right.
fn meld(seat: Seat, text: &str) -> Result<Event, Cause> {
    const SIGNS: [char; 3] = ['+', '=', '-'];
    let mut tiles = tiles(&text.replacen(SIGNS, "", 1))?;
    let sign =
        SIGNS.iter().enumerate().find_map(|(turns, &sign)| Some((text.find(sign)?, turns + 1)));
    let meld = match (sign, &tiles[..]) {
        (None, &[a, b, c, d]) => Meld::closed_kan([a, b, c, d]),
        (Some((4, _)), &[a, b, called, tile]) if a.kind() == tile.kind() => {
            let pon = Meld::call(called, &[a, b], None).map_err(malformed)?;
            let pon = [0, 1, 2].map(|place| pon.tiles()[place]);
            return Ok(Event::AddedKan { seat, tile, pon });
        }
        (Some((at @ 2.., turns)), [_, _, _] | [_, _, _, _]) if at - 2 < tiles.len() => {
            let called = tiles.remove(at - 2);
            Meld::call(called, &tiles, Some(seat.after(turns)))
        }
        _ => {
            return Err(malformed(phrase!(
                "log-not-a-meld",
                text = format!("{:?}", excerpt(text))
            )));
        }
    };
    Ok(Event::Meld { seat, meld: meld.map_err(malformed)? })
}
