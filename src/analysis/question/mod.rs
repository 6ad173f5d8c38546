//! A position as players type it. The command line, the web app and Python all ask this way.

mod read;
mod settings;
#[cfg(feature = "app")]
mod walk;
#[cfg(any(feature = "cli", feature = "python"))]
mod win;
mod write;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use read::{gaps, meld, norths, offer, open, river, scores, tiles, wind, within, wrong};
use settings::refuse;
#[cfg(any(feature = "cli", feature = "python"))]
pub(crate) use win::WinQuestion;

use super::Model;
use crate::game::{Length, Prizes, Rules, RulesChoice, Setup, SetupError};
use crate::model::Weights;
use crate::phrase::phrase;
use crate::search::Goal;
use crate::text::Safe;
use crate::tiles::{Hand, MeldError, Melded, NotationError, Players, Who, parse_tiles};

/// The options of `oshihiki discard`, under the same names. It is made from their JSON, as in
/// `{"hand": "13456m34588p3456s", "turn": 6}`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(
    test,
    derive(ts_rs::TS),
    ts(type = "Record<string, string | number | boolean | string[] | null>")
)]
pub struct Question {
    pub(crate) hand: String,
    pub(crate) meld: Texts,
    pub(crate) closed_kan: Texts,
    /// `2` for our own norths, and `left=1` for an opponent's.
    pub(crate) north: Texts,
    pub(crate) indicator: Texts,
    pub(crate) dora: Texts,
    pub(crate) round: Option<String>,
    pub(crate) kyoku: Option<u8>,
    pub(crate) wind: Option<String>,
    pub(crate) honba: Option<u8>,
    pub(crate) sticks: Option<u8>,
    pub(crate) scores: Texts,
    pub(crate) turn: Option<u8>,
    pub(crate) draws: Option<u8>,
    pub(crate) wall: Option<u8>,
    pub(crate) river: Texts,
    pub(crate) open: Texts,
    pub(crate) riichi: Texts,
    pub(crate) offer: Option<String>,
    pub(crate) seen: Texts,
    pub(crate) length: Option<String>,
    pub(crate) rules: Option<String>,
    pub(crate) no_red: bool,
    pub(crate) prizes: Option<Prizes>,
    pub(crate) goal: Option<Goal>,
    pub(crate) model: Option<Model>,
    pub(crate) exchanges: Option<u8>,
    pub(crate) simulate: Option<u32>,
    pub(crate) seed: Option<u64>,
    /// Only the command line reads files.
    #[serde(skip)]
    pub(crate) weights: Option<Arc<Weights>>,
}

/// The values of an option that may be repeated. In JSON it is a list, or one value alone.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub(crate) struct Texts(pub(crate) Vec<String>);

impl<'de> Deserialize<'de> for Texts {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        use serde_json::Value;
        let text = |value| match value {
            Value::String(text) => Ok(text),
            Value::Number(number) => Ok(number.to_string()),
            _ => Err(serde::de::Error::custom("expected text, or a list of texts")),
        };
        match Value::deserialize(deserializer)? {
            Value::Array(values) => {
                values.into_iter().map(text).collect::<Result<_, _>>().map(Self)
            }
            Value::Null => Ok(Self::default()),
            value => Ok(Self(vec![text(value)?])),
        }
    }
}

/// What is wrong with a question, and in which option.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{}{fault}", flag.map(|flag| format!("in {flag}: ")).unwrap_or_default())]
pub struct QuestionError {
    pub(crate) flag: Option<&'static str>,
    pub(crate) fault: Fault,
}

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("give a hand, such as 123m406p789s11223z")]
    NoHand,
    #[error(transparent)]
    Notation(#[from] NotationError),
    #[error(transparent)]
    Meld(#[from] MeldError),
    #[error("a meld has 3 or 4 tiles and a kan 4, not {0}; give the option once for each")]
    MeldSize(usize),
    #[error("expected one tile, not {0}")]
    NotOneTile(usize),
    /// `form` is the key of a message.
    #[error("expected {}, not \"{:.40}\"", phrase!(form), Safe(given))]
    Form { form: &'static str, given: String },
    #[error("it is for the {0} model")]
    OtherModel(&'static str),
    #[error("it needs {0}")]
    Needs(&'static str),
    #[error("it cannot be used with {0}")]
    Excludes(&'static str),
    #[error("a hand with whole sets left out gets only the counts of --goal tiles")]
    ShortHand,
    #[error("these rules have none")]
    #[cfg_attr(not(any(feature = "cli", feature = "python")), expect(dead_code))]
    NotInRules,
    #[error("{0} is an option of discard, not of score")]
    #[cfg_attr(not(any(feature = "cli", feature = "python")), expect(dead_code))]
    NotOfScore(String),
    #[error("the norths of {0} are given twice")]
    SecondNorths(Who),
    #[error("the prizes {0} are not those of a {1} game")]
    OtherPrizes(Prizes, Players),
    #[error("these weights have not learnt the {0} game")]
    OtherWeights(Players),
    #[error("{0}")]
    Rules(String),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Claim(#[from] super::ClaimError),
}

pub(crate) type Asked<T> = Result<T, QuestionError>;

trait InFlag<T> {
    fn in_flag(self, flag: &'static str) -> Asked<T>;
}

impl<T, E: Into<Fault>> InFlag<T> for Result<T, E> {
    fn in_flag(self, flag: &'static str) -> Asked<T> {
        self.map_err(|fault| QuestionError { flag: Some(flag), fault: fault.into() })
    }
}

/// Names the option that is at fault, where it is one.
impl From<SetupError> for QuestionError {
    fn from(error: SetupError) -> Self {
        use SetupError::*;
        let flag = match error {
            TooManyRiichi | EmptyRiichi => Some("--riichi"),
            LongRiver(_) | SecondRiver(_) | SecondRiichi(_) | OpenRiichi(_) | NotCalled(..) => {
                Some("--river")
            }
            TooManyMelds(_) => Some("--open"),
            OfferToFullHand | NotANorth => Some("--offer"),
            NoNorthSeat => Some("--wind"),
            Kyoku(_) | KyokuOfThree(_) => Some("--kyoku"),
            PastTheEnd => Some("--round"),
            Wall(_) | WallOfThree(_) => Some("--wall"),
            Score(_) | Total { .. } => Some("--scores"),
            SeenIsFuriten(_) => Some("--seen"),
            NothingToPlay | NoDeal => Some("--simulate"),
            _ => None,
        };
        Self { flag, fault: error.into() }
    }
}

impl Question {
    /// The position, not yet checked as a whole.
    ///
    /// # Errors
    /// If an option cannot be read.
    pub fn setup(&self) -> Asked<Setup> {
        if self.hand.trim().is_empty() {
            return Err(QuestionError { flag: None, fault: Fault::NoHand });
        }
        let melds = |texts: &Texts, is_closed| -> Result<Vec<_>, Fault> {
            texts.0.iter().map(|text| meld(&parse_tiles(text)?, is_closed)).collect()
        };
        let rules = self.rules()?;
        let players = rules.players;
        let dora = tiles(&self.dora)
            .in_flag("--dora")?
            .into_iter()
            .map(|it| players.indicator(it.kind()).into());
        let offer =
            self.offer.as_deref().map(|it| offer(it, players)).transpose().in_flag("--offer")?;
        let written = Melded::parse(&self.hand).in_flag("the hand")?;
        let held = parse_tiles(&written.concealed).in_flag("the hand")?;
        let drawn = held.last().copied();
        let hand = if rules.have_second_red() { Hand::shown(held) } else { Hand::from_tiles(held) };
        // Reading it again finds the place of the fault.
        let hand = hand.or_else(|_| written.concealed.parse()).in_flag("the hand")?;
        let mut setup = Setup {
            // Players write the drawn tile last.
            drawn,
            melds: [
                written.melds,
                melds(&self.meld, false).in_flag("--meld")?,
                melds(&self.closed_kan, true).in_flag("--closed-kan")?,
            ]
            .concat(),
            indicators: tiles(&self.indicator)
                .in_flag("--indicator")?
                .into_iter()
                .chain(dora)
                .collect(),
            rivers: self
                .river
                .0
                .iter()
                .map(|it| river(it, players))
                .collect::<Result<_, _>>()
                .in_flag("--river")?,
            gaps: gaps(&self.river, players).in_flag("--river")?,
            others_melds: self
                .open
                .0
                .iter()
                .map(|it| open(it, players))
                .collect::<Result<Vec<_>, _>>()
                .in_flag("--open")?
                .concat(),
            norths: norths(&self.north, players).in_flag("--north")?,
            offer: offer.map(|(who, discard, _)| (who, discard)),
            offer_is_aside: offer.is_some_and(|(.., is_aside)| is_aside),
            seen: tiles(&self.seen).in_flag("--seen")?,
            round_wind: wind(self.round.as_deref()).in_flag("--round")?,
            kyoku: self.kyoku.unwrap_or(1),
            seat_wind: wind(self.wind.as_deref()).in_flag("--wind")?,
            scores: scores(&self.scores, players).in_flag("--scores")?,
            honba: self.honba.unwrap_or(0),
            sticks: self.sticks.unwrap_or(0),
            wall: self.wall,
            rules,
            ..Setup::new(hand)
        };
        setup.draws = self.own_draws(&setup)?;
        for text in &self.riichi.0 {
            setup.add_riichi(&parse_tiles(text).in_flag("--riichi")?)?;
        }
        Ok(setup)
    }

    fn rules(&self) -> Asked<Rules> {
        let choice = self.rules.as_deref().unwrap_or_default().parse::<RulesChoice>();
        let choice =
            choice.map_err(|error| Fault::Rules(Safe(error).to_string())).in_flag("--rules")?;
        let rules = choice.with_length(self.length().in_flag("--length")?);
        let without_red = Rules { red_fives: false, ..rules };
        let asks_for_red = choice.switched(without_red).red_fives;
        refuse(asks_for_red, &[("--no-red", self.no_red)], Fault::Excludes("red_fives=on"))?;
        Ok(if self.no_red { without_red } else { rules })
    }

    fn length(&self) -> Result<Length, Fault> {
        let named = |name: &str| Length::named(name).ok_or_else(|| wrong("form-length", name));
        self.length.as_deref().map_or(Ok(Length::default()), named)
    }

    /// With no turn given, the rivers tell it. An offer comes before the turn's own draw.
    fn own_draws(&self, setup: &Setup) -> Asked<u8> {
        let [turn, wall] = [("--turn", self.turn.is_some()), ("--wall", self.wall.is_some())];
        refuse(self.draws.is_some(), &[turn, wall], Fault::Excludes("--draws"))?;
        refuse(self.wall.is_some(), &[turn], Fault::Excludes("--wall"))?;
        let players = setup.players();
        if let Some(wall) = self.wall.filter(|&wall| wall >= players.draws()) {
            return Err(SetupError::wall(wall, players).into());
        }
        let is_offered = setup.offer.is_some();
        let shown = |(who, _): &(Who, Vec<_>)| {
            let has_yet_to_play = setup.wind_of(*who) >= setup.seat_wind;
            setup.turns_of(*who).len()
                + usize::from(has_yet_to_play || setup.offer.is_some_and(|it| it.0 == *who))
        };
        let shown =
            setup.rivers.iter().map(shown).max().unwrap_or(1).clamp(1, Setup::MAX_DRAWS.into())
                as u8;
        let turn = within(self.turn, 1..=Setup::MAX_DRAWS, "form-turn").in_flag("--turn")?;
        let by_turn = Setup::MAX_DRAWS - turn.unwrap_or(shown) + u8::from(is_offered);
        Ok(self.draws.or(self.wall.map(|wall| players.rounds(wall))).unwrap_or(by_turn))
    }
}

#[cfg(test)]
impl Question {
    /// A hand and then options, such as `23m99s wind=S turn=8 offer=left=1m`.
    pub(crate) fn typed(text: &str) -> Self {
        use serde_json::{Value, json};
        let mut words = text.split_whitespace();
        let mut options = json!({"hand": words.next()});
        for (key, value) in words.map(|word| word.split_once('=').unwrap()) {
            let value = value.parse().unwrap_or_else(|_| Value::from(value));
            options[key] = match options[key].take() {
                Value::Null => value,
                Value::Array(earlier) => earlier.into_iter().chain([value]).collect(),
                earlier => json!([earlier, value]),
            };
        }
        serde_json::from_value(options).unwrap()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::{Timeline, noisy_game_under};
    use crate::game::{Board, Rules};
    use crate::policy::{PlayerSpec, Policy};
    use crate::tiles::literal::kind;

    #[test]
    fn the_question_of_a_board_gets_the_same_answer_as_the_board() {
        ask_again(Rules::TENHOU, 12);
    }

    #[test]
    fn the_same_holds_among_three() {
        ask_again(Rules::TENHOU_SANMA, 18);
    }

    #[test]
    fn a_north_on_offer_is_written_as_it_is_read() {
        let typed = "123456p234s1199m rules=tenhou-sanma north=1 north=left=2 offer=left=4zk";
        let board = Board::from_setup(&Question::typed(typed).setup().unwrap()).unwrap();
        assert_eq!(board.player(board.seat_of(Who::Left)).norths(), 3);
        let question = Question::of(&board, None);
        assert_eq!(question.north.0, ["1", "left=2"]);
        assert_eq!(question.offer.as_deref(), Some("left=4zk"));
        assert_eq!(Board::from_setup(&question.setup().unwrap()), Ok(board));
    }

    #[test]
    fn a_tile_has_just_passed_only_those_known_to_have_kept_their_hand() {
        // Who let 4p go by with the hand that they hold now.
        for (table, passed) in [
            ("wind=S river=left=9m4p", "right across left"),
            ("wind=S river=left=9m4p turn=2", "right across left"),
            ("wind=S river=left=9m4p turn=3", ""),
            ("wind=S river=left=9m4p wall=30", ""),
            ("wind=S river=left=4p9m", ""),
            ("wind=S river=left=9m4p offer=left=1s", ""),
            ("wind=S river=left=9m4p offer=across=1s", "left"),
            ("wind=S river=left=9m4p offer=right=1s", "across left"),
            ("wind=S river=left=9m4p offer=right=1s turn=4", ""),
            ("river=across=9m4p", "right across"),
            ("river=self=4p9m1z turn=14 open=right=555z", ""),
            ("river=self=4p river=right=9mt river=across=? river=left=1z", "right"),
            ("river=self=4p river=right=9mt river=across=1z turn=3", ""),
            ("river=self=9m4p river=right=9m* turn=9", "right"),
            ("rules=tenhou-sanma river=right=9m4p", "right"),
            ("rules=tenhou-sanma river=right=9m4p turn=4", ""),
        ] {
            let drawn = if table.contains("offer") { "" } else { "7z" };
            let setup = Question::typed(&format!("2345678p234567s{drawn} {table}")).setup();
            let board = Board::from_setup(&setup.expect(table)).expect(table);
            let has_passed = |&seat: &_| board.player(seat).passed().contains(kind("4p"));
            let names = board.opponents().filter(has_passed).map(|it| board.who(it).to_string());
            assert_eq!(Vec::from_iter(names).join(" "), passed, "{table}");
        }
    }

    fn ask_again(rules: Rules, games: u64) {
        let (mut player, mut asked, mut other_figures) =
            ("fast".parse::<PlayerSpec>().unwrap().build(), 0, 0);
        for (seed, seat) in (0..games).zip(rules.players.seats().cycle()) {
            for moment in Timeline::of(&noisy_game_under(rules, seed), rules, seat).moments() {
                let board = &moment.scene.board;
                let question = Question::of(board, None);
                let posed = Board::from_setup(&question.setup().unwrap()).unwrap();
                assert_eq!(
                    (posed.situation(), posed.unseen_counts()),
                    (board.situation(), board.unseen_counts())
                );

                // A typed table does not tell when a north was set aside, and so what that passed and ended.
                let since = |board: &Board| {
                    Vec::from_iter(board.players().seats().map(|seat| {
                        let player = board.player(seat);
                        (
                            player.passed(),
                            player.has_ippatsu(),
                            board.circumstances_of(seat).double_riichi,
                        )
                    }))
                };
                if board.replacements() > board.kans() && since(board) != since(&posed) {
                    continue;
                }
                let [real, posed] = [board, &posed].map(|board| {
                    Vec::from_iter(
                        player
                            .decide(board)
                            .candidates()
                            .iter()
                            .map(|it| (it.to_string(), it.placement)),
                    )
                });
                asked += 1;
                other_figures += usize::from(real != posed);
            }
        }
        // A typed table does not tell when a kan was made, nor which of two like melds took a tile.
        assert!(asked > 900 && other_figures * 50 < asked, "{other_figures} of {asked}");
    }
}
