//! From Mahjong Soul's messages to events.

use serde_json::Value;

use super::Body;
use super::schema::{
    AnGangAddGang, BaBei, ChiPengGang, DealTile, DiscardTile, Head, Hule, LiuJu, NewRound, NoTile,
};
use crate::game::{Deal, DrawReason, DrawnHand, Event, Win};
use crate::phrase::phrase;
use crate::records::error::{Cause, excerpt, malformed};
use crate::records::played::Played;
use crate::records::seating::{amounts, each_of};
use crate::records::{Record, seating, tenhou};
use crate::tiles::{BySeat, Hand, Players, Seat, Suit, Tile};

pub(super) struct Game<'a> {
    head: &'a Head,
    record: Record,
    hand: Option<Played>,
    /// The hands begun.
    hands: usize,
    line: usize,
}

impl<'a> Game<'a> {
    pub(super) fn new(head: &'a Head, line: usize) -> Self {
        Self { head, record: head.record(head.players(), line), hand: None, hands: 0, line }
    }

    /// The type of a message that was saved without it.
    pub(super) fn type_of(&self, step: &Value) -> &'static str {
        let last = self.hand.as_ref().and_then(|hand| hand.moves().next_back());
        let must_discard = match last {
            Some(Event::Meld { meld, .. }) => !meld.is_kan(),
            last => matches!(last, Some(Event::Draw { .. })),
        };
        let has = |key: &str| !step[key].is_null();
        let signs = [
            (has("tiles0"), "RecordNewRound"),
            (has("hules"), "RecordHule"),
            (has("players"), "RecordNoTile"),
            (has("froms"), "RecordChiPengGang"),
            (has("tile") && must_discard, "RecordDiscardTile"),
            (has("tile"), "RecordDealTile"),
            (step["tiles"].is_string(), "RecordAnGangAddGang"),
            // With its defaults left out, a north may have no key at all.
            (self.record.players() == Players::Three && !has("type"), "RecordBaBei"),
        ];
        signs.into_iter().find(|&(fits, _)| fits).map_or("RecordLiuJu", |(_, name)| name)
    }

    pub(super) fn take(&mut self, name: &str, body: &Body<'_>) -> Result<(), Cause> {
        let taken = match (name, &mut self.hand) {
            ("RecordNewRound", _) => {
                self.close_hand()?;
                self.hands += 1;
                body.read().and_then(|deal| self.deal(&deal))
            }
            (_, None) => Err(malformed(phrase!("log-no-deal-before"))),
            (_, Some(hand)) => play(name, body, hand, self.record.players()),
        };
        taken.map_err(|cause| {
            cause.within_key(&excerpt(name)).within(phrase!("place-hand", number = self.hands))
        })
    }

    fn deal(&mut self, deal: &NewRound) -> Result<(), Cause> {
        // A record may have no head.
        if self.hands == 1 && deal.scores.len() == 3 {
            self.record = self.head.record(Players::Three, self.line);
        }
        let players = self.record.players();
        let dealer = seat(deal.ju)?;
        let index = deal.chang.saturating_mul(4).saturating_add(deal.ju);
        let numbers =
            [index, deal.ben, deal.liqibang].map(|number| number.try_into().unwrap_or(i32::MAX));
        let (round, counters, sticks) = tenhou::heading(numbers)?;
        let (mut hands, mut drawn) = (BySeat::default(), None);
        let dealt = [&deal.tiles0, &deal.tiles1, &deal.tiles2, &deal.tiles3];
        for (seat, names) in Seat::ALL.into_iter().zip(dealt) {
            let mut tiles = tiles(names)?;
            if !players.has(seat) && tiles.is_empty() {
                continue;
            } else if tiles.len() != 13 + usize::from(seat == dealer) {
                return Err(malformed(phrase!("log-deal-size", seat, count = tiles.len())));
            } else if seat == dealer {
                // The site does not say which of the 14 came last.
                drawn = tiles.pop();
            }
            hands[seat] = Some(Hand::shown(tiles).map_err(malformed)?);
        }
        let indicator = tile(deal.doras.first().unwrap_or(&deal.dora))?;
        let (sticks, scores) = (Some(sticks), amounts(&deal.scores, players));
        let deal = Deal { round, dealer, counters, sticks, scores, indicator, hands };
        seating::check(&Event::StartHand(Box::new(deal.clone())), players)?;
        self.hand
            .insert(Played::new(deal, self.line))
            .push(Event::Draw { seat: dealer, tile: drawn })
    }

    fn close_hand(&mut self) -> Result<(), Cause> {
        let added = self.hand.take().map_or(Ok(()), |hand| hand.add_to(&mut self.record));
        added.map_err(|cause| cause.within(phrase!("place-hand", number = self.hands)))
    }

    pub(super) fn finish(mut self) -> Result<Record, Cause> {
        self.close_hand()?;
        if let Some((scores, points)) = self.head.standings(self.record.players()) {
            self.record.placement_points = Some(points);
            self.record.push(Event::EndGame(Some(scores)), self.line)?;
        }
        Ok(self.record)
    }
}

fn play(name: &str, body: &Body<'_>, hand: &mut Played, players: Players) -> Result<(), Cause> {
    match name {
        "RecordDealTile" => {
            let draw: DealTile = body.read()?;
            see_indicators(&draw.doras, hand)?;
            hand.push(Event::Draw { seat: seat(draw.seat)?, tile: Some(tile(&draw.tile)?) })
        }
        "RecordDiscardTile" => discard(&body.read()?, hand),
        "RecordChiPengGang" => {
            let call: ChiPengGang = body.read()?;
            let own = tiles(&call.tiles)?.into_iter().zip(&call.froms);
            let consumed: Vec<_> =
                own.filter(|&(_, &from)| from == call.seat).map(|(tile, _)| tile).collect();
            hand.call(seat(call.seat)?, &consumed)
        }
        "RecordAnGangAddGang" => {
            let kan: AnGangAddGang = body.read()?;
            see_indicators(&kan.doras, hand)?;
            hand.kan(seat(kan.seat)?, tile(&kan.tiles)?.kind())
        }
        "RecordBaBei" => {
            let north: BaBei = body.read()?;
            see_indicators(&north.doras, hand)?;
            hand.push(Event::North(seat(north.seat)?))
        }
        "RecordHule" => win(&body.read()?, hand, players),
        "RecordNoTile" | "RecordLiuJu" => {
            let drawn = if name == "RecordNoTile" {
                exhausted(&body.read()?, players)
            } else {
                aborted(&body.read()?)
            };
            hand.results.push(Event::DrawnHand(Box::new(drawn)));
            Ok(())
        }
        _ => Err(malformed(phrase!("log-special-mode"))),
    }
}

fn see_indicators(all: &[String], hand: &mut Played) -> Result<(), Cause> {
    if all.len() > hand.indicators.len() + 1 {
        hand.indicators = tiles(&all[1..])?;
    }
    Ok(())
}

fn discard(discard: &DiscardTile, hand: &mut Played) -> Result<(), Cause> {
    let (seat, tile) = (seat(discard.seat)?, tile(&discard.tile)?);
    let is_fourteenth = hand.moves().eq([&Event::Draw { seat, tile: Some(tile) }]);
    let tsumogiri = if hand.moves().nth(1).is_none() { is_fourteenth } else { discard.moqie };
    see_indicators(&discard.doras, hand)?;
    if discard.is_liqi || discard.is_wliqi {
        hand.push(Event::Riichi(seat))?;
    }
    hand.push(Event::Discard { seat, tile, tsumogiri })
}

fn win(wins: &Hule, hand: &mut Played, players: Players) -> Result<(), Cause> {
    for (index, win) in wins.hules.iter().enumerate() {
        see_indicators(&win.doras, hand)?;
        if win.li_doras.len() > hand.ura.len() {
            hand.ura = tiles(&win.li_doras)?;
        }
        let seat = seat(win.seat)?;
        let han = win.count.saturating_mul(if win.yiman { 13 } else { 1 });
        hand.results.push(Event::Win(Box::new(Win {
            seat,
            from: if win.zimo { seat } else { hand.last_mover() },
            han_and_fu: han.try_into().ok().zip(win.fu.try_into().ok()),
            deltas: if wins.hules.len() == 1 { amounts(&wins.delta_scores, players) } else { None },
            scores: if index + 1 == wins.hules.len() {
                amounts(&wins.scores, players)
            } else {
                None
            },
            ..Win::default()
        })));
    }
    Ok(())
}

fn exhausted(end: &NoTile, players: Players) -> DrawnHand {
    let paid = || end.scores.iter().filter_map(|score| amounts(&score.delta_scores, players));
    DrawnHand {
        reason: Some(if end.liujumanguan { DrawReason::Nagashi } else { DrawReason::Exhaustive }),
        tenpai: each_of(players, |seat| end.players.get(seat.index()).map(|player| player.tingpai)),
        deltas: Some(BySeat::from_fn(|seat| paid().map(|paid| paid[seat]).sum())),
        ..DrawnHand::default()
    }
}

fn aborted(end: &LiuJu) -> DrawnHand {
    let reason = match end.kind {
        1 => Some(DrawReason::NineTerminals),
        2 => Some(DrawReason::FourWinds),
        3 => Some(DrawReason::FourKans),
        4 => Some(DrawReason::FourRiichi),
        5 => Some(DrawReason::TripleRon),
        _ => None,
    };
    DrawnHand { reason, deltas: Some(BySeat::default()), ..DrawnHand::default() }
}

fn seat(number: u32) -> Result<Seat, Cause> {
    Seat::new(number as usize).ok_or_else(|| malformed(phrase!("log-not-a-seat", number)))
}

/// From text such as `3m`, `0p` or `7z`.
fn tile(name: &str) -> Result<Tile, Cause> {
    let tile = <[u8; 2]>::try_from(name.as_bytes()).ok().and_then(|[digit, letter]| {
        let suit = Suit::ALL.into_iter().find(|suit| suit.letter() == char::from(letter))?;
        Tile::numbered(suit, digit.wrapping_sub(b'0'))
    });
    tile.ok_or_else(|| malformed(phrase!("log-not-a-tile", text = format!("{:?}", excerpt(name)))))
}

fn tiles(names: &[String]) -> Result<Vec<Tile>, Cause> {
    names.iter().map(|name| tile(name)).collect()
}
