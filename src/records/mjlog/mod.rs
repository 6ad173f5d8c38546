//! Tenhou's mjlog XML: a flat list of empty elements.

mod element;

use percent_encoding::percent_decode_str;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event as Xml};

use super::error::{Cause, ReadError, excerpt, malformed, unreadable};
use super::seating::each_of;
use super::tenhou::{Lobby, lobby_number, yaku_numbered};
use super::{Format, Record};
use crate::game::{Deal, DrawReason, DrawnHand, Event, GameStart, Win};
use crate::mjai::players_dealt;
use crate::phrase::phrase;
use crate::tiles::{BySeat, Players, Points, Seat};
use element::Element;

/// By the number that `dan` gives.
const RANKS: &str = "新人 ９級 ８級 ７級 ６級 ５級 ４級 ３級 ２級 １級 初段 二段 三段 四段 五段 六段 七段 八段 九段 十段 天鳳";

/// Reads the game in `text`, which starts on line `first_line` of its file.
pub(super) fn parse(text: &str, first_line: usize) -> Result<Record, ReadError> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().check_end_names = false;
    reader.config_mut().allow_unmatched_ends = true;
    let mut game = Game { line: first_line, ..Game::default() };
    let mut line_breaks = memchr::memchr_iter(b'\n', text.as_bytes()).peekable();
    loop {
        let rest = &text.as_bytes()[(reader.buffer_position() as usize).min(text.len())..];
        match reader.read_event() {
            Ok(Xml::Start(tag) | Xml::Empty(tag)) => game.read(&tag).map_err(|cause| {
                cause.within_text(format!("<{}>", excerpt(tag.trim_end()))).at(game.line)
            })?,
            Ok(Xml::Text(stray)) if game.record.is_some() && !is_blank(&stray) => {
                let cause =
                    phrase!("log-stray-text", text = format!("{:?}", excerpt(stray.trim())));
                return Err(malformed(cause).at(game.line));
            }
            Ok(Xml::Eof) => break,
            Ok(_) => {}
            // A web page, say.
            Err(_) if !game.recognised => break,
            // The file was cut inside its last element.
            Err(_) if !rest.contains(&b'>') => break,
            Err(error) => return Err(unreadable(error).at(game.line)),
        }
        while line_breaks.next_if(|&at| (at as u64) < reader.buffer_position()).is_some() {
            game.line += 1;
        }
    }
    game.finish()
}

fn is_blank(text: &str) -> bool {
    text.chars().all(super::pieces::is_filler)
}

#[derive(Default)]
struct Game {
    line: usize,
    /// Whether any element was one of Tenhou's.
    recognised: bool,
    lobby: Option<Lobby>,
    lacks_red_fives: bool,
    names: Option<BySeat<String>>,
    ranks: Vec<Option<&'static str>>,
    /// Begun at the first deal.
    record: Option<Record>,
    /// The id of the tile just drawn.
    drawn: Option<i32>,
    /// Whether a result has been read, and its hand not yet closed: a second win may follow.
    settled: bool,
    final_scores: Option<BySeat<Points>>,
    placement_points: Option<BySeat<f64>>,
}

impl Game {
    fn read(&mut self, tag: &BytesStart<'_>) -> Result<(), Cause> {
        let red_fives = !self.lacks_red_fives;
        let name = tag.name().0;
        if let [letter, id @ ..] = name.as_bytes()
            && b"TUVWDEFGtuvwdefg".contains(letter)
            && id.first().is_none_or(u8::is_ascii_digit)
            && (self.recognised || !id.is_empty())
        {
            let id = (!id.is_empty()).then(|| element::number("the name", &name[1..]));
            return self.draw_or_discard(*letter, id.transpose()?, red_fives);
        }
        let element = Element::new(tag, red_fives);
        let event = match name {
            "mjloggm" if self.record.is_some() => {
                return Err(malformed(phrase!("log-game-in-game")));
            }
            "mjloggm" | "SHUFFLE" | "TAIKYOKU" | "BYE" | "FURITEN" => None,
            "GO" => self.read_rules(&element?).map(|()| None)?,
            "UN" => self.read_names(&element?).map(|()| None)?,
            "INIT" => Some(self.deal(&element?)?),
            "N" => {
                self.drawn = None;
                Some(element?.meld()?)
            }
            "DORA" => Some(Event::Indicator(element?.tile("hai")?)),
            "REACH" => Some(riichi(&element?)?),
            "AGARI" => Some(self.result(&element?, win)?),
            "RYUUKYOKU" => Some(self.result(&element?, drawn_hand)?),
            // Tenhou adds elements from time to time; none has changed the play.
            _ => return Ok(()),
        };
        self.recognised = true;
        event.map_or(Ok(()), |event| self.push(event))
    }

    fn push(&mut self, event: Event) -> Result<(), Cause> {
        let record = self.record.as_mut().ok_or_else(|| malformed(phrase!("log-no-init")))?;
        record.push(event, self.line)
    }

    fn draw_or_discard(&mut self, letter: u8, id: Option<i32>, reds: bool) -> Result<(), Cause> {
        let tile = id.map(|id| element::tile(id, reds)).transpose()?;
        let upper = letter.to_ascii_uppercase();
        if upper >= b'T' {
            self.drawn = id;
            return self.push(Event::Draw { seat: Seat::ALL[usize::from(upper - b'T')], tile });
        }
        // A record of one seat's view marks tsumogiri with a small letter.
        let tsumogiri = self.drawn.take().map_or(letter != upper, |drawn| Some(drawn) == id);
        let tile = tile.ok_or_else(|| malformed(phrase!("log-discard-without-tile")))?;
        self.push(Event::Discard { seat: Seat::ALL[usize::from(upper - b'D')], tile, tsumogiri })
    }

    fn read_rules(&mut self, element: &Element<'_>) -> Result<(), Cause> {
        let csrule: Vec<_> = element.fields("csrule").collect();
        let number = lobby_number(element.text("lobby").unwrap_or_default());
        let lobby = Lobby::new(element.number("type")?.cast_unsigned(), number, &csrule)?;
        self.lacks_red_fives = lobby.start.red_fives == Some(false);
        self.lobby = Some(lobby);
        Ok(())
    }

    /// Only the first `UN` lists the players; a later one is a reconnection.
    fn read_names(&mut self, element: &Element<'_>) -> Result<(), Cause> {
        if self.names.is_some() {
            return Ok(());
        }
        // A name that is not UTF-8 is kept as it is written, so that it stays apart from others.
        let name =
            |text| percent_decode_str(text).decode_utf8().unwrap_or(text.into()).into_owned();
        self.names =
            Some(BySeat(["n0", "n1", "n2", "n3"].map(|key| name(element.text(key).unwrap_or("")))));
        let rank = |dan: &str| RANKS.split(' ').nth(dan.parse().ok()?);
        self.ranks = element.fields("dan").take(4).map(rank).collect();
        Ok(())
    }

    fn deal(&mut self, element: &Element<'_>) -> Result<Event, Cause> {
        let [round, honba, sticks, _, _, indicator] = element.numbers("seed")?[..] else {
            return Err(malformed(phrase!("log-seed")));
        };
        let mut hands = element.hands()?;
        hands.0[0] = hands.0[0].or(element.hand("hai")?);
        let (round, honba, sticks) = super::tenhou::heading([round, honba, sticks])?;
        let deal = Deal {
            round,
            dealer: element.seat("oya")?,
            counters: honba,
            sticks: Some(sticks),
            scores: element.points("ten", 0, 1)?,
            indicator: element::tile(indicator, !self.lacks_red_fives)?,
            hands,
        };
        if self.record.is_none() {
            let (names, line) = (self.names.clone(), self.line);
            let record = match self.lobby.take() {
                Some(lobby) => Record::in_lobby(Format::Mjlog, lobby, names, line),
                None => Record::starting(
                    Format::Mjlog,
                    GameStart { names, ..GameStart::default() },
                    line,
                ),
            };
            let record = self.record.insert(record);
            if players_dealt(&deal) == Some(Players::Three) {
                record.seat_three();
            }
            record.ranks =
                each_of(record.players(), |seat| self.ranks.get(seat.index())?.map(Into::into));
        }
        self.close_hand()?;
        Ok(Event::StartHand(Box::new(deal)))
    }

    fn result(
        &mut self,
        element: &Element<'_>,
        read: fn(&Element<'_>) -> Result<Event, Cause>,
    ) -> Result<Event, Cause> {
        self.settled = true;
        self.final_scores = element.points("owari", 0, 2)?.or(self.final_scores);
        let mut points =
            element.fields("owari").skip(1).step_by(2).map(|field| field.trim().parse().ok());
        let points =
            BySeat::try_from_fn(|_| points.next()?.filter(|points: &f64| points.is_finite()));
        self.placement_points = points.or(self.placement_points);
        read(element)
    }

    fn close_hand(&mut self) -> Result<(), Cause> {
        if std::mem::take(&mut self.settled) { self.push(Event::EndHand) } else { Ok(()) }
    }

    fn finish(mut self) -> Result<Record, ReadError> {
        self.close_hand()?;
        if self.final_scores.is_some() {
            self.push(Event::EndGame(self.final_scores))?;
        }
        let record =
            self.record.ok_or(if self.recognised { Cause::NoGame } else { Cause::NotARecord })?;
        Ok(Record { placement_points: self.placement_points, ..record })
    }
}

fn riichi(element: &Element<'_>) -> Result<Event, Cause> {
    match element.number("step")? {
        1 => Ok(Event::Riichi(element.seat("who")?)),
        2 => Ok(Event::RiichiAccepted(element.seat("who")?)),
        step => Err(malformed(phrase!("log-riichi-step", step))),
    }
}

/// The scores after a result. `sc` alternates each score before it with the change.
fn scores_after(element: &Element<'_>) -> Result<Option<BySeat<Points>>, Cause> {
    let both = element.points("sc", 0, 2)?.zip(element.points("sc", 1, 2)?);
    Ok(both.map(|(before, deltas)| BySeat::from_fn(|seat| before[seat] + deltas[seat])))
}

fn win(element: &Element<'_>) -> Result<Event, Cause> {
    let tile = element.tile("machi")?;
    // Tenhou lists the winning tile with the rest, and some other programs do not.
    let hand = element.hand("hai")?.map(|hand| match hand.len() % 3 {
        1 => Ok(hand),
        _ => hand.try_without(tile).map_err(malformed),
    });
    // A yakuman has no list of yaku, and so no han.
    let yaku = element.numbers("yaku")?;
    let han = yaku.iter().skip(1).step_by(2).copied().reduce(i32::saturating_add);
    let fu = element.numbers("ten")?.first().copied();
    let small = |number: Option<i32>| u8::try_from(number?).ok();
    let yakuman = element.numbers("yakuman")?;
    let pairs = yaku.as_chunks().0.iter().copied().chain(yakuman.into_iter().map(|id| [id, 13]));
    let announced =
        pairs.filter_map(|[id, han]| Some((yaku_numbered(id)?.into(), small(Some(han))?)));
    Ok(Event::Win(Box::new(Win {
        seat: element.seat("who")?,
        from: element.seat("fromWho")?,
        tile: Some(tile),
        hand: hand.transpose()?,
        ura_indicators: Some(element.tiles("doraHaiUra")?),
        score: None,
        announced: announced.collect(),
        han_and_fu: small(han).zip(small(fu)),
        liable: element.text("paoWho").map(|_| element.seat("paoWho")).transpose()?,
        deltas: element.points("sc", 1, 2)?,
        scores: scores_after(element)?,
    })))
}

fn drawn_hand(element: &Element<'_>) -> Result<Event, Cause> {
    let reason = match element.text("type") {
        None => DrawReason::Exhaustive,
        Some("nm") => DrawReason::Nagashi,
        Some("yao9") => DrawReason::NineTerminals,
        Some("kaze4") => DrawReason::FourWinds,
        Some("reach4") => DrawReason::FourRiichi,
        Some("kan4") => DrawReason::FourKans,
        Some("ron3") => DrawReason::TripleRon,
        Some(other) => {
            return Err(malformed(phrase!(
                "log-draw-kind",
                text = format!("{:?}", excerpt(other))
            )));
        }
    };
    let hands = element.hands()?;
    let shown = BySeat::from_fn(|seat| hands[seat].is_some());
    let declarer = Seat::ALL.into_iter().find(|&seat| shown[seat]);
    Ok(Event::DrawnHand(Box::new(DrawnHand {
        reason: Some(reason),
        seat: if reason == DrawReason::NineTerminals { declarer } else { None },
        tenpai: matches!(reason, DrawReason::Exhaustive | DrawReason::Nagashi).then_some(shown),
        hands,
        deltas: element.points("sc", 1, 2)?,
        scores: scores_after(element)?,
    })))
}
