//! From events to JSON, with every field that any dialect's readers look for.

use serde::Serialize;

use super::in_play;
use super::names::{self, YAKUMAN_FAN};
#[cfg(any(feature = "arena", feature = "cli"))]
use crate::game::Board;
use crate::game::{Deal, DrawnHand, Event, GameStart, Rules, Win};
use crate::scoring::Score;
#[cfg(any(feature = "arena", feature = "cli"))]
use crate::tiles::Points;
use crate::tiles::{BySeat, Hand, Meld, MeldKind, Players, Seat, Tile};

pub(super) const HIDDEN: &str = "?";

/// A JSON object that is being written. [`Outgoing::finish`] gives its text.
#[derive(Debug, Clone)]
#[must_use]
pub(crate) struct Outgoing(Vec<u8>);

impl Outgoing {
    /// A message with only its `type`, which must need no escaping.
    pub(crate) fn new(kind: &'static str) -> Self {
        let mut text = Vec::with_capacity(96);
        [r#"{"type":""#, kind, "\""].iter().for_each(|part| text.extend(part.as_bytes()));
        Self(text)
    }

    /// Adds a key that the object does not have yet.
    pub(crate) fn with(mut self, key: &'static str, value: impl Serialize) -> Self {
        [",\"", key, "\":"].iter().for_each(|part| self.0.extend(part.as_bytes()));
        serde_json::to_writer(&mut self.0, &value).expect("plain data has a JSON form");
        self
    }

    pub(crate) fn with_some(self, key: &'static str, value: Option<impl Serialize>) -> Self {
        match value {
            Some(value) => self.with(key, value),
            None => self,
        }
    }

    /// Adds a list with an item for each of the `players`.
    pub(super) fn with_each<T: Serialize>(
        self,
        key: &'static str,
        values: Option<&BySeat<T>>,
        players: Players,
    ) -> Self {
        self.with_some(key, values.map(|values| in_play(values, players)))
    }

    /// The JSON text, on one line and without a line break.
    pub(crate) fn finish(mut self) -> String {
        self.0.push(b'}');
        String::from_utf8(self.0).expect("JSON is UTF-8")
    }

    #[cfg(any(feature = "arena", feature = "cli"))]
    pub(crate) fn hello() -> Self {
        Self::new("hello").with("protocol", "mjsonp").with("protocol_version", 3)
    }

    #[cfg(feature = "net")]
    pub(crate) fn join(name: &str, room: &str) -> Self {
        Self::new("join").with("name", name).with("room", room)
    }

    #[cfg(any(feature = "arena", feature = "cli"))]
    pub(crate) fn error(message: &str) -> Self {
        Self::new("error").with("message", message)
    }

    #[cfg(any(feature = "app", feature = "net"))]
    pub(crate) fn none() -> Self {
        Self::new("none")
    }

    /// The event of a game of so many `players` as it is given, hiding nothing more.
    pub(crate) fn event(event: &Event, players: Players) -> Self {
        match *event {
            Event::StartGame(ref start) => Self::game_start(start, players),
            Event::StartHand(ref deal) => Self::deal(deal, players),
            Event::Draw { seat, tile } => {
                Self::by("tsumo", seat).with("pai", tile.map_or(HIDDEN, Tile::name))
            }
            Event::Discard { seat, tile, tsumogiri } => Self::discard(seat, tile, tsumogiri),
            Event::Meld { seat, meld } => Self::meld(seat, meld),
            Event::AddedKan { seat, tile, pon } => Self::added_kan(seat, tile, &pon),
            Event::Indicator(tile) => Self::new("dora").with("dora_marker", tile),
            Event::North(seat) => Self::north(names::KITA, seat),
            Event::Riichi(seat) => Self::by("reach", seat),
            Event::RiichiAccepted(seat) => Self::by("reach_accepted", seat),
            Event::Win(ref win) => Self::win(win, players),
            Event::DrawnHand(ref drawn) => Self::drawn_hand(drawn, players),
            Event::EndHand => Self::new("end_kyoku"),
            Event::EndGame(scores) => {
                Self::new("end_game").with_each("scores", scores.as_ref(), players)
            }
        }
    }

    /// The same, with the scores that gimite's format adds to an accepted riichi. `board` is any
    /// seat's, and has followed the event.
    #[cfg(any(feature = "arena", feature = "cli"))]
    pub(crate) fn event_with_scores(event: &Event, board: &Board) -> Self {
        let players = board.players();
        let message = Self::event(event, players);
        let Event::RiichiAccepted(payer) = *event else { return message };
        let deltas = BySeat::from_fn(|seat| -Points::STICK * i32::from(seat == payer));
        message
            .with("deltas", in_play(&deltas, players))
            .with("scores", in_play(&board.situation().scores, players))
    }

    /// What a host sends to the seat of `board`, which has followed the event: the others' tiles
    /// are hidden, and the hints are added.
    #[cfg(any(feature = "arena", feature = "cli"))]
    pub(crate) fn event_for(event: &Event, board: &Board) -> Self {
        Self::event_with_scores(&event.seen_by(board.seat()), board).with_hints(event, board)
    }

    pub(super) fn by(kind: &'static str, seat: Seat) -> Self {
        Self::new(kind).with("actor", seat)
    }

    pub(super) fn discard(seat: Seat, tile: Tile, tsumogiri: bool) -> Self {
        Self::by("dahai", seat).with("pai", tile).with("tsumogiri", tsumogiri)
    }

    pub(super) fn north(name: &'static str, seat: Seat) -> Self {
        Self::by(name, seat).with("pai", "N")
    }

    pub(super) fn meld(seat: Seat, meld: Meld) -> Self {
        if meld.kind() == MeldKind::AddedKan {
            return Self::added_kan(seat, meld.tiles()[3], &meld.tiles()[..3]);
        }
        Self::by(names::meld(meld.kind()), seat)
            .with_some("target", meld.from())
            .with_some("pai", meld.called())
            .with("consumed", meld.consumed())
    }

    fn added_kan(seat: Seat, tile: Tile, pon: &[Tile]) -> Self {
        Self::by("kakan", seat).with("pai", tile).with("consumed", pon)
    }

    fn game_start(start: &GameStart, players: Players) -> Self {
        Self::new("start_game")
            .with_some("id", start.seat)
            .with_each("names", start.names.as_ref(), players)
            .with_some("num_players", (players != Players::Four).then_some(players))
            .with_some("gametype", start.length.map(names::length))
            .with_some("kyoku_first", start.length.and_then(names::first_round))
            .with_some("aka_flag", start.red_fives)
            .with_some("kuitan", start.open_tanyao)
            .with_some("rules", start.rules.map(Rules::name))
    }

    fn deal(deal: &Deal, players: Players) -> Self {
        Self::new("start_kyoku")
            .with("bakaze", Tile::from(deal.round.wind().kind()))
            .with("kyoku", deal.round.number())
            .with("honba", deal.counters)
            .with_some("kyotaku", deal.sticks)
            .with("oya", deal.dealer)
            .with("dora_marker", deal.indicator)
            .with_each("scores", deal.scores.as_ref(), players)
            .with("tehais", tile_names(&deal.hands, players))
    }

    fn win(win: &Win, players: Players) -> Self {
        let drawn = if win.seat == win.from { win.tile } else { None };
        let shown = win.hand.map(|hand| hand.tiles().chain(drawn).collect::<Vec<_>>());
        let fan = |han: u8| if han < 13 { han.into() } else { u16::from(han / 13) * YAKUMAN_FAN };
        let announced = || win.announced.iter().map(|(name, han)| (&**name, fan(*han))).collect();
        let yakus =
            (win.score.as_ref().map(yakus)).or_else(|| (!win.announced.is_empty()).then(announced));
        let fan = (yakus
            .as_ref()
            .map(|yakus| yakus.iter().map(|yaku| yaku.1).fold(0, u16::saturating_add)))
        .or(win.han_and_fu.map(|(han, _)| u16::from(han)));
        Self::by("hora", win.seat)
            .with("target", win.from)
            .with_some("pai", win.tile)
            .with_some("hora_tehais", shown)
            .with_some("uradora_markers", win.ura_indicators.as_ref())
            .with_some("ura_markers", win.ura_indicators.as_ref())
            .with_some("yakus", yakus)
            .with_some("fu", win.han_and_fu.map(|(_, fu)| fu).or(win.score.map(|s| s.fu())))
            .with_some("fan", fan)
            .with_some("hora_points", win.score.map(|score| score.payment().total()))
            .with_some("pao", win.liable)
            .with_each("deltas", win.deltas.as_ref(), players)
            .with_each("scores", win.scores.as_ref(), players)
    }

    fn drawn_hand(drawn: &DrawnHand, players: Players) -> Self {
        let told = drawn.tenpai.is_some() || drawn.hands.0.iter().any(Option::is_some);
        Self::new("ryukyoku")
            .with_some("reason", drawn.reason.map(names::draw_reason))
            .with_some("actor", drawn.seat)
            .with_some("tehais", told.then(|| tile_names(&drawn.hands, players)))
            .with_each("tenpais", drawn.tenpai.as_ref(), players)
            .with_each("deltas", drawn.deltas.as_ref(), players)
            .with_each("scores", drawn.scores.as_ref(), players)
    }
}

fn tile_names(hands: &BySeat<Option<Hand>>, players: Players) -> Vec<Vec<&'static str>> {
    let names = |hand: &Option<Hand>| {
        hand.map_or_else(|| vec![HIDDEN; 13], |hand| hand.tiles().map(Tile::name).collect())
    };
    in_play(hands, players).iter().map(names).collect()
}

fn yakus(score: &Score) -> Vec<(&'static str, u16)> {
    let fan = |han: u8| match score.yakuman() {
        0 => u16::from(han),
        _ => u16::from(han / 13) * YAKUMAN_FAN,
    };
    let bonuses = [
        ("dora", score.dora()),
        ("uradora", score.ura_dora()),
        ("akadora", score.red_fives()),
        (names::NUKIDORA, score.norths()),
    ];
    let mut yakus: Vec<(&str, u16)> = Vec::new();
    for (name, han) in score.yaku().map(|(yaku, han)| (names::yaku(yaku), han)).chain(bonuses) {
        match yakus.last_mut() {
            // The dragons share one name.
            Some(last) if last.0 == name => last.1 += fan(han),
            _ if han > 0 => yakus.push((name, fan(han))),
            _ => {}
        }
    }
    yakus
}
