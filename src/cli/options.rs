//! Argument types that several commands take.

use std::path::PathBuf;
use std::time::Duration;

use encoding_rs::Encoding;

use super::Failure;
use crate::game::{Length, Prizes, Rules, RulesChoice};
use crate::locale::Language;
use crate::policy::PlayerSpec;
use crate::records::ReadOptions;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum GameLength {
    One,
    East,
    #[default]
    Half,
}

impl From<GameLength> for Length {
    fn from(length: GameLength) -> Self {
        match length {
            GameLength::One => Self::OneHand,
            GameLength::East => Self::East,
            GameLength::Half => Self::EastSouth,
        }
    }
}

/// The rules of games that are dealt or played.
#[derive(Debug, clap::Args)]
pub(super) struct RulesArgs {
    /// How long a game lasts; on another's host, what to assume if it does not say [default: half]
    #[arg(long, value_enum)]
    length: Option<GameLength>,
    /// Whose rules to play by or assume: tenhou, gimite, mahjong-soul, m-league, wrc, tenhou-sanma or
    /// mahjong-soul-sanma, then any house rules, as in m-league,four_red_fives=on
    #[arg(long, value_name = RULES, default_value = "tenhou")]
    #[arg(long_help = rules_help("Whose rules to play by or assume, then any house rules"))]
    rules: RulesChoice,
}

impl RulesArgs {
    pub(super) fn rules(&self) -> Result<Rules, Failure> {
        let length = self.length.unwrap_or_default().into();
        let rules = self.rules.with_length(length);
        if self.length.is_some() && rules.length != length {
            return Err(Failure::bad_input(anyhow::anyhow!(
                "--length and --rules give different lengths"
            )));
        }
        Ok(rules)
    }

    /// Whether either option names a length.
    pub(super) fn gives_length(&self) -> bool {
        let [one, east] =
            [Length::OneHand, Length::East].map(|length| self.rules.with_length(length));
        self.length.is_some() || one.length == east.length
    }
}

/// What logs may not say of themselves.
#[derive(Debug, clap::Args)]
pub(super) struct ReadArgs {
    /// The rules that the logs were played by: a preset, house rules or both, as in
    /// m-league or kiriage_mangan=on [default: what each log states or shows]
    #[arg(long, value_name = RULES)]
    #[arg(long_help = rules_help("The rules that the logs were played by: a preset, house rules or both [default: what each log states or shows]"))]
    rules: Option<RulesChoice>,
    /// The encoding of logs that are not UTF-8, such as shift_jis or utf-16le
    #[arg(long, value_name = "LABEL", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
}

impl ReadArgs {
    pub(super) fn options(&self) -> ReadOptions {
        ReadOptions { encoding: self.encoding, rules: self.rules.clone().unwrap_or_default() }
    }
}

pub(super) fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    // The web's labels lack Windows' own name for Shift_JIS.
    let label = if label.eq_ignore_ascii_case("cp932") { "shift_jis" } else { label };
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("expected a label such as shift_jis, euc-jp, gbk, big5 or utf-16le")
}

/// The form of `--rules`.
pub(super) const RULES: &str = "PRESET,SWITCH=VALUE";

pub(super) fn rules_help(purpose: &str) -> String {
    format!("{purpose}\n\n{}", RulesChoice::help())
}

#[derive(Debug, Clone, Copy, clap::Args)]
pub(super) struct LanguageArgs {
    /// The language to answer in: en, ja or zh [default: that of the locale]
    #[arg(long, value_name = "LANGUAGE")]
    lang: Option<Language>,
}

impl LanguageArgs {
    pub(super) fn or(self, default: Self) -> Self {
        Self { lang: self.lang.or(default.lang) }
    }

    pub(super) fn get(self) -> Language {
        self.lang.or_else(|| sys_locale::get_locale()?.parse().ok()).unwrap_or_default()
    }
}

#[derive(Debug, Clone, Copy, clap::Args)]
pub(super) struct PrizesArgs {
    /// What the places pay, such as tenhou-phoenix-7, soul-jade-master-1 or 90/45/0/-135 [default: a
    /// log's own room and rank, else 90/30/-30/-90, or 90/0/-90 among three]
    #[arg(long, value_name = "PRESET|A/B/C/D", allow_hyphen_values = true)]
    #[arg(long_help = format!("What the places pay: {} [default: a log's own room and rank, else 90/30/-30/-90, or 90/0/-90 among three]", Prizes::FORMS))]
    pub(super) prizes: Option<Prizes>,
}

/// The built-in player that plays or judges.
#[derive(Debug, clap::Args)]
pub(super) struct PlayerArgs {
    /// The built-in player, with any settings: NAME or NAME:key=value,key=value
    #[arg(long, value_name = "PLAYER", default_value_t)]
    policy: PlayerSpec,

    /// Weights made by `oshihiki train`, in place of the shipped ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,

    #[command(flatten)]
    pub(super) prizes: PrizesArgs,
}

impl PlayerArgs {
    pub(super) fn spec(&self) -> Result<PlayerSpec, Failure> {
        let policy = self.policy.clone().heeding_all().map_err(Failure::bad_input)?;
        let has_prizes = self.prizes.prizes.is_some();
        let refuse = |why| Err(Failure::bad_input(anyhow::anyhow!("{why}")));
        if has_prizes && !policy.plays_for_placement() {
            return refuse(
                "--prizes is for full and fast; the other players pay no heed to places",
            );
        } else if has_prizes && policy.prizes().is_some() {
            return refuse("--prizes cannot be used with the player's placement setting");
        } else if self.weights.is_some() && policy.weights_file().is_some() {
            return refuse("--weights cannot be used with the player's weights setting");
        }
        let spec = self.prizes.prizes.into_iter().fold(policy, PlayerSpec::with_prizes);
        self.weights
            .iter()
            .try_fold(spec, |spec, path| spec.with_weights(path))
            .map_err(Failure::bad_input)
    }
}

/// Parses a time limit.
pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds, from 0.001 to 86400")
}
