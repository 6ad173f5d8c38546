//! Writing a game as tenhou.net/6 JSON.

use serde_json::{Value, json};

use super::notation::{self, Give, Take};
use super::{RULES_KEY, heading_of_game, lobby};
use crate::game::{Deal, DrawReason, DrawnHand, Event, Rules, Situation, Win};
use crate::records::facts::{self, Facts};
use crate::records::words::{Room, Site, TENHOU_ROOMS};
use crate::records::{Record, Scorekeeper};
use crate::scoring::{BasePoints, Payment, Score, Shares, Yaku};
use crate::tiles::{BySeat, Hand, Meld, MeldKind, Players, Points, Seat, Tile};

/// What each place adds to the final points in Tenhou's ranked games, in thousands.
const PLACEMENT_POINTS: [i32; 4] = [40, 10, -10, -20];
const PLACEMENT_POINTS_OF_THREE: [i32; 3] = [35, 0, -20];

/// A log that hides what the format must show.
#[derive(Debug, thiserror::Error)]
#[error("tenhou.net/6 JSON needs every player's tiles, and this log hides those of seat {0}")]
pub struct HiddenTiles(Seat);

/// The game as one object of tenhou.net/6 JSON, with as much of each win as its log gives.
///
/// # Errors
/// If the log hides any seat's tiles.
pub fn to_tenhou(record: &Record) -> Result<Value, HiddenTiles> {
    let hands = hands(record)?;
    let write = |facts: &Facts| object(record, facts, &hands, true);
    Ok(write(&record.facts_for(|facts| write(facts).to_string().into())))
}

/// A link to Tenhou's editor for each hand, which is how NAGA takes a game.
///
/// # Errors
/// If the log hides any seat's tiles.
pub fn to_links(record: &Record) -> Result<Vec<String>, HiddenTiles> {
    let hands = hands(record)?;
    let write = |facts: &Facts| {
        let mut facts = facts.clone();
        // People pick among the links.
        facts.may_skip_hands = true;
        let link = |(number, hand)| {
            let game = object(record, &facts, hand, number == hands.len());
            // The JSON goes in as it is, but for what has a meaning of its own in a link.
            let escape = |text: String, sign: char| {
                text.replace(sign, &format!("\\u{:04x}", u32::from(sign)))
            };
            let game = ['%', '#', '&'].into_iter().fold(game.to_string(), escape);
            format!("https://tenhou.net/6/#json={game}")
        };
        Vec::from_iter((1..).zip(hands.chunks(1)).map(link))
    };
    Ok(write(&record.facts_for(|facts| write(facts).join("\n").into())))
}

fn hands(record: &Record) -> Result<Vec<Value>, HiddenTiles> {
    let mut hands: Vec<Sheet<'_>> = Vec::new();
    for event in &record.events {
        match (event, hands.last_mut()) {
            (Event::StartHand(deal), _) => hands.push(Sheet::new(deal, record.players())),
            (_, Some(sheet)) => sheet.add(event)?,
            _ => {}
        }
    }
    hands.into_iter().map(Sheet::into_value).collect()
}

/// Some of the game's hands, and with the last of them its final scores.
fn object(record: &Record, facts: &Facts, hands: &[Value], has_last: bool) -> Value {
    let mut game = heading(record);
    game[facts::KEY] = json!(facts);
    game["log"] = json!(hands);
    if has_last && let Some(scores) = Scorekeeper::after(&record.events).final_scores() {
        let points =
            record.placement_points.unwrap_or_else(|| placement_points(scores, record.players()));
        let pair = |seat| [Value::from(scores[seat].0), points[seat].into()];
        game["sc"] = Seat::ALL.into_iter().flat_map(pair).collect();
    }
    game
}

/// The players, the room and the rules.
fn heading(record: &Record) -> Value {
    let rules = record.rules;
    // Readers take the length from the room's name, so any other title goes beside it.
    let (room, title) = match record.room.as_deref() {
        Some(room)
            if Room::named(room).length == Some(rules.length)
                && Room::named(room).site != Site::Unknown =>
        {
            (room.to_owned(), "")
        }
        title => (lobby::room_name(TENHOU_ROOMS[0], &rules), title.unwrap_or_default()),
    };
    let mut game = json!({
        "title": [title, record.date.map(|date| date.to_string()).unwrap_or_default()],
        "name": record.names,
        "rule": { "disp": room, "aka": u8::from(rules.red_fives) },
    });
    if rules.players == Players::Three {
        game["ratingc"] = "PF3".into();
    }
    if rules.have_second_red() {
        for (key, count) in [("aka51", 1), ("aka52", 2), ("aka53", 1)] {
            game["rule"][key] = count.into();
        }
    }
    if !heading_of_game(&game, 0).is_ok_and(|read| read.rules == rules) {
        game["rule"][RULES_KEY] = rules.name().into();
    }
    if let Some(lobby) = record.lobby {
        game["lobby"] = lobby.into();
    }
    if let Some(ranks) = &record.ranks {
        game["dan"] = json!(ranks);
    }
    game
}

/// As Tenhou gives them now. It used to round them.
fn placement_points(scores: BySeat<Points>, players: Players) -> BySeat<f64> {
    let (places, target) =
        (players.places(scores), Rules::TENHOU.for_players(players).target_score);
    let by_place: &[i32] = match players {
        Players::Four => &PLACEMENT_POINTS,
        Players::Three => &PLACEMENT_POINTS_OF_THREE,
    };
    BySeat::from_fn(|seat| {
        let points = |&bonus| f64::from((scores[seat] - target + Points(1000) * bonus).0) / 1000.0;
        by_place.get(places[seat]).map_or(0.0, points)
    })
}

/// One hand as it is being written.
struct Sheet<'a> {
    deal: &'a Deal,
    players: Players,
    indicators: Vec<Tile>,
    ura_indicators: &'a [Tile],
    takes: BySeat<Vec<Take>>,
    gives: BySeat<Vec<Give>>,
    declaring_riichi: bool,
    result: Vec<Value>,
}

impl<'a> Sheet<'a> {
    fn new(deal: &'a Deal, players: Players) -> Self {
        Self {
            deal,
            players,
            indicators: vec![deal.indicator],
            ura_indicators: &[],
            takes: BySeat::default(),
            gives: BySeat::default(),
            declaring_riichi: false,
            result: Vec::new(),
        }
    }

    fn add(&mut self, event: &'a Event) -> Result<(), HiddenTiles> {
        match *event {
            Event::Draw { seat, tile } => {
                self.takes[seat].push(Take::Draw(tile.ok_or(HiddenTiles(seat))?));
            }
            Event::Discard { seat, tile, tsumogiri } => {
                let is_drawn = tsumogiri && self.takes[seat].last() == Some(&Take::Draw(tile));
                let riichi = std::mem::take(&mut self.declaring_riichi);
                self.gives[seat].push(Give::Discard { tile: (!is_drawn).then_some(tile), riichi });
            }
            Event::Meld { seat, meld } => self.add_meld(seat, meld),
            Event::AddedKan { seat, tile, pon } => self.add_to_pon(seat, tile, pon),
            Event::North(seat) => self.gives[seat].push(Give::North),
            Event::Indicator(tile) => self.indicators.push(tile),
            Event::Riichi(_) => self.declaring_riichi = true,
            Event::Win(ref win) => self.add_win(win),
            Event::DrawnHand(ref drawn) => self.result = draw_result(drawn, self.players),
            _ => {}
        }
        Ok(())
    }

    fn add_meld(&mut self, seat: Seat, meld: Meld) {
        if meld.is_open() {
            self.takes[seat].push(Take::Call(meld));
        }
        match meld.kind() {
            MeldKind::ClosedKan => self.gives[seat].push(Give::ClosedKan(meld)),
            MeldKind::OpenKan => self.gives[seat].push(Give::AfterOpenKan),
            _ => {}
        }
    }

    fn add_to_pon(&mut self, seat: Seat, tile: Tile, pon: [Tile; 3]) {
        let called = self.takes[seat].iter().find_map(|take| match take {
            Take::Call(meld) if meld.with_added(tile).is_some() => Some(meld),
            _ => None,
        });
        let pon = called.and_then(|meld| meld.tiles().try_into().ok()).unwrap_or(pon);
        let position = called.map_or(0, |meld| notation::called_position(seat, meld));
        self.gives[seat].push(Give::AddedKan { pon, position, tile });
    }

    fn add_win(&mut self, win: &'a Win) {
        if let Some(ura @ [_, ..]) = win.ura_indicators.as_deref() {
            self.ura_indicators = ura;
        }
        let seats = [win.seat, win.from, win.liable.unwrap_or(win.seat)];
        let mut detail: Vec<Value> = seats.map(|seat| seat.index().into()).into();
        match &win.score {
            Some(score) => {
                let size = (score.han(), score.fu(), score.base_points());
                detail.push(value_text(size, score.payment()).into());
                detail.extend(self.yaku_texts(score, win.seat).map(Value::from));
            }
            None => {
                detail.push(self.announced_value(win).into());
                let yaku = win.announced.iter().filter(|&&(_, han)| han > 0);
                detail.extend(yaku.map(|(name, han)| yaku_text(name, *han, *han >= 13).into()));
            }
        }
        if self.result.is_empty() {
            self.result.push(notation::WIN.into());
        }
        self.result.extend([json!(win.deltas.unwrap_or_default()), detail.into()]);
    }

    /// The value of a win that we cannot score, by the log's own han and fu.
    fn announced_value(&self, win: &Win) -> String {
        let han = win.announced.iter().map(|&(_, han)| han).fold(0, u8::saturating_add);
        // The fu are left out only where they make no difference.
        let Some((han, fu)) = win.han_and_fu.or((han >= 3).then_some((han, 70))) else {
            return format!("{}点", win.deltas.unwrap_or_default()[win.seat]);
        };
        let base =
            if han >= 13 { BasePoints::of_yakuman(han / 13) } else { BasePoints::of(han, fu) };
        value_text(
            (han, fu, base),
            base.payment(win.seat == self.deal.dealer, win.seat == win.from, self.players),
        )
    }

    fn yaku_texts(&self, score: &Score, winner: Seat) -> impl Iterator<Item = String> {
        const WINDS: [&str; 4] = ["東", "南", "西", "北"];
        let yaku = score.yaku().map(move |(yaku, han)| {
            let wind = match yaku {
                Yaku::SeatWind => WINDS[self.players.turns_after(winner, self.deal.dealer)],
                Yaku::RoundWind => WINDS[self.deal.round.wind() as usize],
                _ => "",
            };
            (format!("{}{wind}", notation::yaku_name(yaku)), han)
        });
        // Tenhou counts the norths among the dora.
        let dora = [
            ("ドラ", score.dora() + score.norths()),
            ("赤ドラ", score.red_fives()),
            ("裏ドラ", score.ura_dora()),
        ];
        let all = yaku.chain(dora.map(|(name, han)| (name.to_owned(), han)));
        all.filter(|&(_, han)| han > 0)
            .map(|(name, han)| yaku_text(&name, han, score.yakuman() > 0))
    }

    fn into_value(mut self) -> Result<Value, HiddenTiles> {
        let codes = |tiles: &[Tile]| tiles.iter().copied().map(notation::code).collect::<Value>();
        let Deal { round, counters: honba, sticks, scores, hands, .. } = *self.deal;
        let start = Situation::starting(&Rules::TENHOU.for_players(self.players));
        let mut sheet = vec![
            json!([round.index(), honba, sticks.unwrap_or(0)]),
            json!(scores.unwrap_or(start.scores)),
            codes(&self.indicators),
            codes(self.ura_indicators),
        ];
        for seat in Seat::ALL {
            let hand = if self.players.has(seat) { hands[seat] } else { Some(Hand::default()) };
            let mut dealt: Vec<Tile> = hand.ok_or(HiddenTiles(seat))?.tiles().collect();
            notation::sort(&mut dealt);
            sheet.push(codes(&dealt));
            sheet.push(self.takes[seat].iter().map(|take| take.to_value(seat)).collect());
            sheet.push(self.gives[seat].iter().map(|give| give.to_value()).collect());
        }
        if self.result.is_empty() {
            self.result.push(notation::UNFINISHED.into());
        }
        sheet.push(self.result.into());
        Ok(sheet.into())
    }
}

fn yaku_text(name: &str, han: u8, is_yakuman: bool) -> String {
    if is_yakuman { format!("{name}(役満)") } else { format!("{name}({han}飜)") }
}

/// Such as `30符4飜7700点`, `満貫2000-4000点` or `跳満6000点∀`.
fn value_text((han, fu, base): (u8, u8, BasePoints), payment: Payment) -> String {
    let size = match base.limit() {
        Some(limit) => ["満貫", "跳満", "倍満", "三倍満", "役満"][limit as usize].to_owned(),
        None => format!("{fu}符{han}飜"),
    };
    match payment.shares() {
        Shares::Ron(points) => format!("{size}{points}点"),
        Shares::All(each) => format!("{size}{each}点∀"),
        Shares::Split { each, dealer } => format!("{size}{each}-{dealer}点"),
    }
}

fn draw_result(drawn: &DrawnHand, players: Players) -> Vec<Value> {
    let reason = drawn
        .reason
        .filter(|&reason| reason != DrawReason::Penalty)
        .unwrap_or(DrawReason::Exhaustive);
    let label = notation::draw_name(reason);
    let ready = drawn.tenpai.map(|tenpai| players.seats().filter(|&seat| tenpai[seat]).count());
    match (reason, ready) {
        (DrawReason::Exhaustive, Some(0)) => vec![notation::NONE_TENPAI.into()],
        (DrawReason::Exhaustive, Some(ready)) if ready == players.count() => {
            vec![notation::ALL_TENPAI.into()]
        }
        (DrawReason::Exhaustive | DrawReason::Nagashi, _) => {
            vec![label.into(), json!(drawn.deltas.unwrap_or_default())]
        }
        _ => vec![label.into()],
    }
}
