//! The arguments that describe a hand, which `discard` and `score` share.

use super::options::{RULES, rules_help};
use crate::analysis::{Question, Texts};

// Values are read after clap, whose messages would echo them to the terminal unescaped.
#[derive(Debug, Clone, clap::Args)]
pub(super) struct HandArgs {
    /// The tiles, such as 123m406p789s1122z, where 0 is a red five. A meld may stand in brackets
    #[arg(value_name = "HAND")]
    words: Vec<String>,

    /// A chi, pon or open kan, such as 345p. Repeat it for each
    #[arg(long, value_name = "TILES")]
    meld: Vec<String>,

    /// A closed kan, such as 1111z. Repeat it for each
    #[arg(long, value_name = "TILES", alias = "ankan")]
    closed_kan: Vec<String>,

    /// In a three-player game, the norths that you have set aside; left=N or right=N gives an
    /// opponent's. Repeat it for each
    #[arg(long, value_name = "N|WHO=N", alias = "kita")]
    north: Vec<String>,

    /// The dora indicators
    #[arg(long, value_name = "TILES", alias = "indicators")]
    indicator: Vec<String>,

    /// The dora themselves, in place of their indicators
    #[arg(long, value_name = "TILES")]
    dora: Vec<String>,

    /// The round's wind: E, S, W or N [default: E]
    #[arg(long, value_name = "WIND")]
    round: Option<String>,

    /// Your seat's wind. East is the dealer [default: E]
    #[arg(long, value_name = "WIND")]
    wind: Option<String>,

    /// The counters on the table [default: 0]
    #[arg(long, value_name = "N", alias = "counters")]
    honba: Option<u8>,

    /// The riichi sticks on the table [default: 0]
    #[arg(long, value_name = "N")]
    sticks: Option<u8>,

    /// Whose rules hold: tenhou, mahjong-soul, m-league, wrc, tenhou-sanma or mahjong-soul-sanma, then
    /// any house rules [default: tenhou]
    #[arg(long, value_name = RULES, long_help = rules_help("Whose rules hold, then any house rules"))]
    rules: Option<String>,
}

impl HandArgs {
    pub(super) fn question(&self) -> Question {
        let Self {
            words,
            meld,
            closed_kan,
            north,
            indicator,
            dora,
            round,
            wind,
            honba,
            sticks,
            rules,
        } = self.clone();
        let [meld, closed_kan, north, indicator, dora] =
            [meld, closed_kan, north, indicator, dora].map(Texts);
        let hand = words.join(" ");
        Question {
            hand,
            meld,
            closed_kan,
            north,
            indicator,
            dora,
            round,
            wind,
            honba,
            sticks,
            rules,
            ..Question::default()
        }
    }
}
