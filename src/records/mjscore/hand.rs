//! One hand of mjscore text.

use super::{Line, Table};
use crate::game::{Deal, DrawReason, DrawnHand, Event, Round, Win};
use crate::phrase::{Phrase, phrase};
use crate::records::error::{Cause, ReadError, excerpt, malformed};
use crate::records::played::Played;
use crate::records::words;
use crate::text::trim;
use crate::tiles::{BySeat, Hand, Kind, Players, Points, Seat, Suit, Tile, Wind};

const WINDS: [char; 4] = ['東', '南', '西', '北'];
const HONOURS: &str = "東南西北白発中";
const DORA: &str = "[表ドラ]";
const URA: &str = "[裏ドラ]";

pub(super) fn is_heading(line: &str) -> bool {
    line.starts_with(WINDS) && line.contains('局') && line.contains("本場")
}

/// The lines of one hand.
pub(super) struct Block<'a> {
    line: usize,
    round: Round,
    counters: u8,
    sticks: u8,
    /// Each name whose score changed, with the change.
    payments: &'a str,
    /// The yaku, or the kind of draw.
    result: &'a str,
    /// By the player's number: the seat wind's place in [`WINDS`], and the tiles.
    deals: [Option<(usize, Hand)>; 4],
    /// The dora themselves, not their indicators.
    dora: Vec<Tile>,
    ura: Vec<Tile>,
    moves: Vec<Line<'a>>,
}

impl<'a> Block<'a> {
    pub(super) fn parse(lines: &[Line<'a>]) -> Result<Self, ReadError> {
        let (line, heading) = lines[0];
        let found = || format!("{:?}", excerpt(heading));
        let mut block = Self::headed(line, heading)
            .ok_or_else(|| malformed(phrase!("log-no-heading", text = found())).at(line))?;
        for &(line, text) in &lines[1..] {
            block.take(line, text).map_err(|cause| cause.at(line))?;
        }
        Ok(block)
    }

    /// From a line such as `東1局 0本場(リーチ0) 対面 2600 上家 -2600`.
    fn headed(line: usize, text: &'a str) -> Option<Self> {
        let wind = WINDS.iter().position(|&wind| text.starts_with(wind))?;
        let (number, rest) = text.strip_prefix(WINDS)?.split_once('局')?;
        let (counters, rest) = rest.split_once("本場")?;
        let (sticks, payments) = rest.split_once("リーチ")?.1.split_once([')', '）'])?;
        let [number, counters, sticks] =
            [number, counters, sticks].map(|text| trim(text).parse().ok());
        Some(Self {
            line,
            round: Round::new(Wind::ALL[wind], number?)?,
            counters: counters?,
            sticks: sticks?,
            payments,
            result: "",
            deals: [None; 4],
            dora: Vec::new(),
            ura: Vec::new(),
            moves: Vec::new(),
        })
    }

    fn take(&mut self, line: usize, text: &'a str) -> Result<(), Cause> {
        if let Some(moves) = text.strip_prefix('*') {
            self.moves.push((line, moves));
        } else if let Some(listed) = text.strip_prefix(DORA) {
            let (dora, ura) = listed.split_once(URA).unwrap_or((listed, ""));
            (self.dora, self.ura) = (tiles(dora)?, tiles(ura)?);
        } else if let Some((label, dealt)) =
            text.strip_prefix('[').and_then(|rest| rest.split_once(']'))
        {
            let wind = WINDS.iter().position(|&wind| label.ends_with(wind));
            let wrong = || malformed(phrase!("log-no-player", text = excerpt(label)));
            let (player, wind) = player_in(label).zip(wind).ok_or_else(wrong)?;
            self.deals[player] = Some((wind, Hand::shown(tiles(dealt)?).map_err(malformed)?));
        } else if self.deals == [None; 4] {
            self.result = text;
        } else {
            return Err(malformed(phrase!("log-not-moves", text = format!("{:?}", excerpt(text)))));
        }
        Ok(())
    }

    pub(super) fn has_deal(&self) -> bool {
        !self.dora.is_empty()
    }

    /// The player who deals in East 1, counting from 0, if the hand has its deals.
    pub(super) fn first_dealer(&self) -> Option<usize> {
        let (wind, _) = self.deals[0]?;
        Some((8 - wind - self.round.dealer().index()) % 4)
    }

    pub(super) fn play(self, table: &mut Table<'_>) -> Result<Played, ReadError> {
        let fault = |cause: Phrase| malformed(cause).at(self.line);
        let hands = BySeat::try_from_fn(|seat| self.deals[(table.first + seat.index()) % 4]);
        let hands = hands.ok_or_else(|| fault(phrase!("log-four-deals")))?;
        let dealer = self.round.dealer();
        if hands.iter().any(|(seat, &(wind, _))| wind != seat.turns_after(dealer)) {
            return Err(fault(phrase!("log-winds")));
        }
        let dora = self.dora.first().ok_or_else(|| fault(phrase!("log-no-dora")))?;
        let deal = Deal {
            round: self.round,
            dealer,
            counters: self.counters,
            sticks: Some(self.sticks),
            scores: table.scores,
            indicator: indicator_of(*dora).into(),
            hands: BySeat(hands.0.map(|(_, hand)| Some(hand))),
        };
        let mut played = Played::new(deal, self.line);
        let mut winners = Vec::new();
        for &(line, moves) in &self.moves {
            played.line = line;
            for word in moves.split_whitespace() {
                let made = make_move(word, table.first, &mut played, &mut winners);
                made.map_err(|cause| cause.within_text(excerpt(word)).at(line))?;
            }
        }
        self.place_indicators(&mut played);
        self.settle(&winners, &mut played, table).map_err(|cause| cause.at(self.line))?;
        Ok(played)
    }

    /// The log does not say whether an indicator is a red five. It is if the plain ones are used up
    /// and the hand has a red five of another suit.
    fn place_indicators(&self, played: &mut Played) {
        let dealt = played.deal.hands.0.into_iter().flatten().flat_map(Hand::tiles);
        let drawn = played.moves().filter_map(|event| match event {
            Event::Draw { tile, .. } => *tile,
            _ => None,
        });
        let mut seen: Vec<Tile> = dealt.chain(drawn).collect();
        let mut indicator = |dora: &Tile| {
            let plain = Tile::from(indicator_of(*dora));
            let is_used_up = seen.iter().filter(|&&tile| tile == plain).count() == 3;
            let red = Tile::red_of(plain.kind()).filter(|red| is_used_up && !seen.contains(red));
            let has_reds = seen.iter().any(|tile| tile.is_red());
            let tile = if has_reds { red.unwrap_or(plain) } else { plain };
            seen.push(tile);
            tile
        };
        let mut indicators = self.dora.iter().take(5).map(&mut indicator);
        played.deal.indicator = indicators.next().unwrap_or(played.deal.indicator);
        played.indicators = indicators.collect();
        played.ura = self.ura.iter().take(5).map(indicator).collect();
    }

    /// Adds the result, and moves the table's scores on.
    fn settle(
        &self,
        winners: &[Seat],
        played: &mut Played,
        table: &mut Table<'_>,
    ) -> Result<(), Cause> {
        let reason = words::draw_named(self.result);
        let winners = if reason.is_some() { &[] } else { winners };
        let claims_win = self.result.contains("ロン") || self.result.contains("ツモ");
        // The file stops in the middle of the moves.
        if winners.is_empty() && (claims_win || self.moves.is_empty()) {
            return Ok(());
        }
        played.line = self.line;
        let from = played.last_mover();
        let moves: Vec<_> = played.moves().collect();
        let is_won_on = |at: usize| {
            at + 2 == moves.len() && (!winners.is_empty() || reason == Some(DrawReason::TripleRon))
        };
        let staked = BySeat::from_fn(|seat| {
            let declared = moves.iter().position(|event| **event == Event::Riichi(seat));
            Points::STICK * i32::from(declared.is_some_and(|at| !is_won_on(at)))
        });
        let stakes: Points = staked.0.into_iter().sum();
        let sticks = self.sticks.saturating_add((stakes.0 / Points::STICK.0) as u8);
        // Tonpuso counts a riichi stick among its owner's losses, and Tenhou's converters do not.
        let taken = Points::STICK * (i32::from(sticks) * i32::from(!winners.is_empty()));
        let deltas = payments(self.payments, table.names)?.map(|listed| {
            let is_net = listed.0.into_iter().sum::<Points>() != taken;
            BySeat::from_fn(|seat| listed[seat] + staked[seat] * i32::from(is_net))
        });
        let scores = table.scores.zip(deltas);
        table.scores =
            scores.map(|(old, paid)| BySeat::from_fn(|seat| old[seat] - staked[seat] + paid[seat]));
        table.sticks = if winners.is_empty() { sticks } else { 0 };

        if winners.is_empty() {
            let drawn = DrawnHand { reason, deltas, ..DrawnHand::default() };
            played.results.push(Event::DrawnHand(Box::new(drawn)));
        }
        for (index, &seat) in winners.iter().enumerate() {
            played.results.push(Event::Win(Box::new(Win {
                seat,
                from,
                han_and_fu: if winners.len() == 1 { han_and_fu(self.result) } else { None },
                deltas: if winners.len() == 1 { deltas } else { None },
                scores: if index + 1 == winners.len() { table.scores } else { None },
                ..Win::default()
            })));
        }
        Ok(())
    }
}

/// From text such as `40符 二飜ロン` or `30符1000点1飜ロン`. A limit hand is given by name.
fn han_and_fu(result: &str) -> Option<(u8, u8)> {
    let (fu, rest) = result.split_once('符')?;
    let han = rest.split_once('飜')?.0.chars().next_back()?;
    let kanji = ['一', '二', '三', '四']
        .iter()
        .position(|&numeral| numeral == han)
        .map(|place| place as u32 + 1);
    Some((kanji.or(han.to_digit(10))? as u8, fu.trim().parse().ok()?))
}

/// The player whose number `text` starts with, counting from 0.
fn player_in(text: &str) -> Option<usize> {
    ['1', '2', '3', '4'].iter().position(|&number| text.starts_with(number))
}

/// Makes a move such as `1G5m`: the player, a letter and any tiles.
fn make_move(
    word: &str,
    first: usize,
    played: &mut Played,
    winners: &mut Vec<Seat>,
) -> Result<(), Cause> {
    let no_move = || malformed(phrase!("log-not-a-move"));
    let seat = Seat::ALL[(player_in(word).ok_or_else(no_move)? + 4 - first) % 4];
    let (letter, listed) = word[1..].split_at_checked(1).ok_or_else(no_move)?;
    match (letter, &tiles(listed)?[..]) {
        ("A", _) if winners.len() < 3 => {
            winners.push(seat);
            Ok(())
        }
        _ if !winners.is_empty() => Err(malformed(phrase!("log-after-win"))),
        ("G", &[tile]) => played.push(Event::Draw { seat, tile: Some(tile) }),
        ("D" | "d", &[tile]) => {
            played.push(Event::Discard { seat, tile, tsumogiri: letter == "D" })
        }
        ("R", []) => played.push(Event::Riichi(seat)),
        ("N", []) => played.call_with_copies(seat, 2),
        ("N" | "C", consumed @ [_, _]) => played.call(seat, consumed),
        ("K", [tile, ..]) => played.kan(seat, tile.kind()),
        _ => Err(no_move()),
    }
}

/// From text such as `対面 2600 上家 -2600`. There are none to tell if players share a name.
fn payments(text: &str, names: BySeat<&str>) -> Result<Option<BySeat<Points>>, Cause> {
    let (mut paid, mut rest) = (BySeat::<Points>::default(), trim(text));
    while !rest.is_empty() {
        let entry = |seat: Seat| {
            let after = rest.strip_prefix(names[seat])?.trim_start();
            let (points, later) = after.split_once(char::is_whitespace).unwrap_or((after, ""));
            Some((seat, Points(points.parse().ok()?), later))
        };
        // One name may start another.
        let longest =
            Seat::ALL.into_iter().filter_map(entry).max_by_key(|entry| names[entry.0].len());
        let wrong = || malformed(phrase!("log-no-payment", text = format!("{:?}", excerpt(rest))));
        let (seat, points, later) = longest.ok_or_else(wrong)?;
        if seat.others().iter().any(|&other| names[other] == names[seat]) {
            return Ok(None);
        }
        paid[seat] += points;
        rest = later.trim_start();
    }
    Ok(Some(paid))
}

/// From text such as `1m5P東`, where a capital marks a red five.
fn tiles(text: &str) -> Result<Vec<Tile>, Cause> {
    let mut chars = text.chars().filter(|c| !c.is_whitespace());
    let mut tiles = Vec::new();
    while let Some(c) = chars.next() {
        let tile = match c.to_digit(10) {
            Some(number) => chars.next().and_then(|letter| numbered(number as u8, letter)),
            None => (HONOURS.chars().position(|honour| honour == c || (honour, c) == ('発', '發')))
                .and_then(|place| Tile::numbered(Suit::Honour, place as u8 + 1)),
        };
        tiles.push(tile.ok_or_else(|| {
            malformed(phrase!("log-not-tiles", text = format!("{:?}", excerpt(text))))
        })?);
    }
    Ok(tiles)
}

fn numbered(number: u8, letter: char) -> Option<Tile> {
    let suit =
        Suit::NUMBERED.into_iter().find(|suit| suit.letter() == letter.to_ascii_lowercase())?;
    match number {
        5 if letter.is_ascii_uppercase() => Tile::red_five(suit),
        _ if letter.is_ascii_lowercase() => Kind::new(suit, number).map(Tile::from),
        _ => None,
    }
}

fn indicator_of(dora: Tile) -> Kind {
    Players::Four.indicator(dora.kind())
}
