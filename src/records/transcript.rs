//! Our own record of a game: each message in and out, and each decision. See `docs/formats.md`.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::game::{Length, Rules};
use crate::phrase::{Phrase, phrase};

use crate::tiles::{Players, Points, Seat};

/// The `format` of the first line, by which a transcript is known.
pub(crate) const FORMAT: &str = "oshihiki-transcript";
/// Raised only by a change that an older reader would misread. New keys and lines do not count.
const VERSION: u32 = 2;
/// Version 2 adds only games of three, so those of four stay open to older readers.
#[cfg(feature = "net")]
const VERSION_OF_FOUR: u32 = 1;

/// The first line.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Header {
    /// The program's name and version.
    pub(crate) program: String,
    /// In RFC 3339 form.
    pub(crate) started: String,
    /// The host's address without any secret in it, or `stdio`.
    pub(crate) host: String,
    /// The built-in player's spec; none for a library user's own policy.
    pub(crate) player: Option<String>,
    /// None if the link ended before a game began.
    pub(crate) seat: Option<Seat>,
    /// What deals the game again, if we hosted it ourselves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) seed: Option<String>,
    /// The rules that the player assumed.
    #[serde(with = "RulesView")]
    pub(crate) rules: Rules,
    /// Where their length comes from.
    pub(crate) length_from: LengthSource,
}

/// Why a game is taken to have its length.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum LengthSource {
    /// `start_game` says so.
    Host,
    User,
    /// The host's address is one that always plays this length.
    Address,
    /// The last game there was this long.
    EarlierGame,
    /// No other length fits the deals, or the end.
    Play,
    #[default]
    #[serde(other)]
    Default,
}

/// What this release puts in a header's `program`.
#[cfg(feature = "net")]
pub(crate) const PROGRAM: &str = concat!("oshihiki ", env!("CARGO_PKG_VERSION"));

#[cfg(feature = "net")]
impl Header {
    /// The line as it is stored, with its line break.
    pub(crate) fn to_line(&self) -> serde_json::Result<Vec<u8>> {
        #[derive(Serialize)]
        struct Versioned<'a> {
            format: &'a str,
            version: u32,
            #[serde(flatten)]
            header: &'a Header,
        }
        let version = if is_four(&self.rules.players) { VERSION_OF_FOUR } else { VERSION };
        let mut line = serde_json::to_vec(&Versioned { format: FORMAT, version, header: self })?;
        line.push(b'\n');
        Ok(line)
    }
}

/// One decision. It comes straight after the last message that the player had seen.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Choice<Candidates> {
    /// The move, as an mjai answer. It is not the first candidate if the host ruled that out.
    pub(crate) played: Box<RawValue>,
    /// The time from being asked to having the move.
    pub(crate) micros: u64,
    /// Why the policy's choice was not played, if it was not: a word such as `deadline`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) fallback: Option<String>,
    /// Best first; empty if the policy gave none.
    pub(crate) candidates: Candidates,
}

/// One line of a transcript.
#[derive(Debug)]
pub(crate) enum Line<'a> {
    Header(Header),
    /// One message from the host, as JSON text. A batch takes a line for each of its messages.
    In(&'a str),
    /// The candidates are left as JSON, for whoever wants them.
    Decision(Choice<&'a RawValue>),
    /// The play has shown that the game's length is this, and not what was assumed.
    Length(Length),
    /// Our answer, a note, a message that could not be read, or a line of a later release.
    Other,
}

/// Why a line is not part of a transcript. The text is safe to print.
#[derive(Debug)]
pub(crate) enum LineError {
    Malformed(serde_json::Error),
    TooNew(u32),
}

impl From<LineError> for Phrase {
    fn from(error: LineError) -> Self {
        match error {
            LineError::Malformed(error) => {
                phrase!("log-transcript-line", cause = Self::from(error))
            }
            LineError::TooNew(version) => phrase!("log-transcript-later", version, most = VERSION),
        }
    }
}

impl<'a> Line<'a> {
    pub(crate) fn parse(text: &'a str) -> Result<Self, LineError> {
        #[derive(Deserialize)]
        struct Keys<'a> {
            version: Option<u32>,
            #[serde(borrow, rename = "in")]
            received: Option<&'a RawValue>,
            #[serde(borrow)]
            decision: Option<Choice<&'a RawValue>>,
            length: Option<String>,
        }
        Ok(match serde_json::from_str(text).map_err(LineError::Malformed)? {
            Keys { version: Some(version), .. } if version > VERSION => {
                return Err(LineError::TooNew(version));
            }
            Keys { version: Some(_), .. } => {
                Self::Header(serde_json::from_str(text).map_err(LineError::Malformed)?)
            }
            Keys { received: Some(message), .. } => Self::In(message.get()),
            Keys { decision: Some(choice), .. } => Self::Decision(choice),
            Keys { length: Some(name), .. } => {
                Length::named(&name).map_or(Self::Other, Self::Length)
            }
            _ => Self::Other,
        })
    }
}

fn is_four(players: &Players) -> bool {
    *players == Players::Four
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Rules", default = "Rules::default")]
struct RulesView {
    #[serde(skip_serializing_if = "is_four")]
    players: Players,
    #[serde(with = "LengthView")]
    length: Length,
    red_fives: bool,
    open_tanyao: bool,
    double_yakuman: bool,
    triple_ron_aborts: bool,
    orphans_rob_closed_kan: bool,
    liable_for_whole_hand: bool,
    fifth_copy_is_tenpai: bool,
    melded_wait_is_tenpai: bool,
    tied_dealer_plays_on: bool,
    starting_score: Points,
    target_score: Points,
    noten_payment: Points,
    four_red_fives: bool,
    kiriage_mangan: bool,
    counted_yakuman: bool,
    double_wind_4_fu: bool,
    ippatsu: bool,
    ura_dora: bool,
    kan_dora: bool,
    kan_ura_dora: bool,
    kan_dora_at_once: bool,
    riichi_under_1000: bool,
    late_riichi: bool,
    honba_points: Points,
    honba_to_all_winners: bool,
    head_bump: bool,
    nine_terminals_aborts: bool,
    four_winds_aborts: bool,
    four_riichi_aborts: bool,
    four_kans_aborts: bool,
    nagashi_mangan: bool,
    dealer_stays_on_win: bool,
    dealer_stays_on_tenpai: bool,
    bust_ends_game: bool,
    sudden_death: bool,
    last_dealer_stops: bool,
    tenpai_yame: bool,
    leader_takes_sticks: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Length")]
enum LengthView {
    #[serde(rename = "one")]
    OneHand,
    #[serde(rename = "east")]
    East,
    #[serde(rename = "half")]
    EastSouth,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_version_is_refused_and_a_later_line_is_not() {
        assert!(matches!(Line::parse(r#"{"version":3,"seat":"E"}"#), Err(LineError::TooNew(3))));
        assert!(matches!(Line::parse(r#"{"ms":1,"weather":"fine"}"#), Ok(Line::Other)));
    }
}
