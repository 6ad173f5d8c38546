//! What happens in a game. Events are the only way that state changes.
//!
//! Hosts and logs differ in what they tell, so whatever one of them leaves out is optional.

use std::borrow::Cow;
use std::fmt;

use super::{Length, Round, Rules};
use crate::scoring::Score;
use crate::tiles::{BySeat, Hand, Meld, Players, Points, Seat, Tile};

/// One step of a game.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A game begins.
    StartGame(Box<GameStart>),
    /// A hand is dealt.
    StartHand(Box<Deal>),
    /// A player draws, from the wall or after a kan or a north.
    Draw {
        /// Who draws.
        seat: Seat,
        /// The tile, unless it is hidden from us.
        tile: Option<Tile>,
    },
    /// A player discards.
    Discard {
        /// Who discards.
        seat: Seat,
        /// The tile.
        tile: Tile,
        /// Whether it is the very tile just drawn.
        tsumogiri: bool,
    },
    /// A chi, a pon, an open kan or a closed kan.
    Meld {
        /// Who makes it.
        seat: Seat,
        /// The new meld.
        meld: Meld,
    },
    /// A tile is added to a pon.
    AddedKan {
        /// Who adds it.
        seat: Seat,
        /// The added tile.
        tile: Tile,
        /// The three tiles of the pon.
        pon: [Tile; 3],
    },
    /// In a game of three, a player sets a north aside, and draws again unless it is won on.
    North(Seat),
    /// A kan turns up another dora indicator.
    Indicator(Tile),
    /// A player declares riichi, and discards next.
    Riichi(Seat),
    /// Nobody won on the riichi discard, and the stick is paid.
    RiichiAccepted(Seat),
    /// A player wins. A double ron is two of these.
    Win(Box<Win>),
    /// The hand ends with no winner.
    DrawnHand(Box<DrawnHand>),
    /// The hand is over.
    EndHand,
    /// The game is over. These are the final scores, if they are given.
    EndGame(Option<BySeat<Points>>),
}

/// What is told at the start of a game.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct GameStart {
    /// The players' names, as the host or log gave them.
    pub names: Option<BySeat<String>>,
    /// The seat of whoever is being told.
    pub seat: Option<Seat>,
    /// How many play, where that is told. It is always told if there are three.
    pub players: Option<Players>,
    /// How long the game lasts.
    pub length: Option<Length>,
    /// Whether red fives are used.
    pub red_fives: Option<bool>,
    /// Whether all simples counts in an open hand.
    pub open_tanyao: Option<bool>,
    /// The other rules, where they are not Tenhou's. The fields above overrule them.
    pub rules: Option<Rules>,
}

impl GameStart {
    /// Tells as much of `rules` as a reader who assumes Tenhou's would not know.
    pub(crate) fn tell(&mut self, rules: Rules) {
        self.length = self.length.map(|_| rules.length);
        self.red_fives = self.red_fives.map(|_| rules.red_fives);
        self.open_tanyao = self.open_tanyao.map(|_| rules.open_tanyao);
        self.players = (rules.players != Players::Four).then_some(rules.players);
        self.rules = None;
        let is_news = Rules::TENHOU.with_length(rules.length).told(self) != rules;
        self.rules = is_news.then_some(rules.with_length(Length::default()));
    }
}

/// The start of a hand.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Deal {
    /// Which hand of the game this is.
    pub round: Round,
    /// The dealer.
    pub dealer: Seat,
    /// The counters (honba).
    pub counters: u8,
    /// The riichi sticks left from earlier hands.
    pub sticks: Option<u8>,
    /// The scores.
    pub scores: Option<BySeat<Points>>,
    /// The first dora indicator.
    pub indicator: Tile,
    /// Each player's 13 tiles, unless they are hidden from us or the seat is empty.
    pub hands: BySeat<Option<Hand>>,
}

/// A win.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Win {
    /// The winner.
    pub seat: Seat,
    /// Who gave up the tile: the winner again for a self-draw.
    pub from: Seat,
    /// The winning tile.
    pub tile: Option<Tile>,
    /// The winner's concealed tiles, without the winning one.
    pub hand: Option<Hand>,
    /// The under-dora indicators, if they are shown.
    pub ura_indicators: Option<Vec<Tile>>,
    /// The value, where our own scorer worked it out.
    pub score: Option<Score>,
    /// The han and fu as announced.
    pub han_and_fu: Option<(u8, u8)>,
    /// The yaku as a log names them, each with its han. A yakuman has 13.
    pub(crate) announced: Vec<(Cow<'static, str>, u8)>,
    /// The player who is liable for a yakuman.
    pub liable: Option<Seat>,
    /// The change in each score, counters and sticks included.
    pub deltas: Option<BySeat<Points>>,
    /// The scores afterwards.
    pub scores: Option<BySeat<Points>>,
}

/// A hand that ends with no winner.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct DrawnHand {
    /// Why it ended.
    pub reason: Option<DrawReason>,
    /// Who declared nine terminals.
    pub seat: Option<Seat>,
    /// Who was ready.
    pub tenpai: Option<BySeat<bool>>,
    /// The concealed tiles of those who showed them.
    pub hands: BySeat<Option<Hand>>,
    /// The change in each score.
    pub deltas: Option<BySeat<Points>>,
    /// The scores afterwards.
    pub scores: Option<BySeat<Points>>,
}

/// Why a hand ended with no winner.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DrawReason {
    /// The wall ran out.
    Exhaustive,
    /// The wall ran out, and someone discarded only terminals and honours, none of them called.
    Nagashi,
    /// A player declared nine different terminals and honours.
    NineTerminals,
    /// All four first discards were the same wind.
    FourWinds,
    /// All four players are in riichi.
    FourRiichi,
    /// Several players made four kans between them.
    FourKans,
    /// Three players won on one tile.
    TripleRon,
    /// The host ended the hand to penalise a player.
    Penalty,
}

impl fmt::Display for DrawReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Exhaustive => "exhaustive draw",
            Self::Nagashi => "nagashi mangan",
            Self::NineTerminals => "nine terminals",
            Self::FourWinds => "four winds",
            Self::FourRiichi => "four riichi",
            Self::FourKans => "four kans",
            Self::TripleRon => "triple ron",
            Self::Penalty => "penalty",
        })
    }
}

impl Event {
    /// The event as `viewer` sees it, with the others' concealed tiles hidden.
    pub fn seen_by(&self, viewer: Seat) -> Self {
        let mut event = self.clone();
        match &mut event {
            Self::StartGame(start) => start.seat = Some(viewer),
            Self::StartHand(deal) => {
                for seat in viewer.others() {
                    deal.hands[seat] = None;
                }
            }
            Self::Draw { seat, tile } if *seat != viewer => *tile = None,
            _ => {}
        }
        event
    }

    /// Who draws, discards, melds or sets a north aside.
    pub(crate) fn mover(&self) -> Option<Seat> {
        match *self {
            Self::Draw { seat, .. }
            | Self::Discard { seat, .. }
            | Self::Meld { seat, .. }
            | Self::AddedKan { seat, .. }
            | Self::North(seat) => Some(seat),
            _ => None,
        }
    }

    /// Whether this event can open a decision. An indicator or an accepted riichi may come while
    /// one is open, and must not be answered as if it were a new one.
    pub fn can_prompt(&self) -> bool {
        matches!(
            self,
            Self::Draw { .. }
                | Self::Discard { .. }
                | Self::Meld { .. }
                | Self::AddedKan { .. }
                | Self::North(_)
                | Self::Riichi(_)
        )
    }
}
