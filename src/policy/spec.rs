//! Built-in players by name, with their settings: `NAME` or `NAME:key=value,key=value`.

use std::fmt::{self, Write};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use super::full::{Full, Part, RiichiRule, Settings};
use super::greedy::Greedy;
use super::random::Noisy;
use super::simple::Simple;
use super::tactic::{Tactic, Tactician};
use super::{Policy, Tsumogiri};
use crate::game::Prizes;
use crate::model::{Objective, Weights};
use crate::tiles::Players;

/// Several times the size of the largest nets, with those of an earlier checkpoint beside them.
const LARGEST_WEIGHTS: u64 = 64 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Style {
    Full,
    Fast,
    Simple,
    Greedy,
    Tsumogiri,
}

impl Style {
    fn has_settings(self) -> bool {
        matches!(self, Self::Full | Self::Fast)
    }
}

const STYLES: [(&str, Style, &str); 5] = [
    ("full", Style::Full, "the default: counts and judges each move, and searches the close ones"),
    ("fast", Style::Fast, "the same without that search"),
    ("simple", Style::Simple, "plays as if alone, weighing only this turn's risk; never calls"),
    ("greedy", Style::Greedy, "most useful tiles, riichi at once, never calls or folds"),
    ("tsumogiri", Style::Tsumogiri, "discards what it draws"),
];

/// A setting: its key, the form of its value, its meaning, and how it is taken in.
type Key =
    (&'static str, &'static str, &'static str, fn(&mut PlayerSpec, &str) -> Result<(), String>);

/// The settings of every player come first.
const COMMON_KEYS: usize = 2;

#[rustfmt::skip]
const KEYS: [Key; 12] = [
    ("noise", "SHARE", "play this share of moves at random, 0 to 1",
        |spec, value| number(value, 0.0, 1.0).map(|it| spec.noise = it.into())),
    ("seed", "N", "the seed of those moves",
        |spec, value| value.parse().map(|it| spec.seed = it).map_err(|_| "a whole number".into())),
    ("push", "POINTS", "a bonus on pushing a dangerous tile; negative to fold more",
        |spec, value| points(value).map(|it| spec.settings.push = it)),
    ("push_good", "POINTS", "the same, only when ready on six or more unseen tiles",
        |spec, value| points(value).map(|it| spec.settings.push_good = it)),
    ("push_bad", "POINTS", "the same, only when ready on fewer",
        |spec, value| points(value).map(|it| spec.settings.push_bad = it)),
    ("riichi", "RULE", "value, always, never, or not-bare: never on a bad wait with no yaku or dora",
        |spec, value| one_of(value, &RIICHI_RULES).map(|it| spec.settings.riichi = it)),
    ("riichi_penalty", "POINTS", "charge this inside the search for going against that rule",
        |spec, value| points(value).map(|it| spec.settings.riichi_penalty = it)),
    ("call", "POINTS", "a bonus on each chi, pon and open kan; negative to call less",
        |spec, value| points(value).map(|it| spec.settings.call = it)),
    ("placement", "PRIZES", "what the places pay, as --prizes takes it [default: 90/30/-30/-90]",
        |spec, value| value.parse().map(|it| spec.play_for(it)).map_err(|_| Prizes::FORMS.into())),
    ("tactic", "RULE", "overrule some moves, as in \"never riichi if bad-wait and turn>12\"",
        |spec, value| value.parse().map(|it| spec.tactics.push(it))),
    ("without", "PART", "switch off calls, defence, search or far-value",
        |spec, value| one_of(value, &PARTS).map(|it| spec.settings.without = Some(it))),
    ("weights", "FILE", "use weights made by `oshihiki train`",
        |spec, value| spec.load_weights(Path::new(value)).map_err(|error| format!("a weights file: {error}"))),
];

const RIICHI_RULES: [(&str, RiichiRule); 4] = [
    ("value", RiichiRule::ByValue),
    ("always", RiichiRule::Always),
    ("never", RiichiRule::Never),
    ("not-bare", RiichiRule::NotBare),
];
const PARTS: [(&str, Part); 4] = [
    ("calls", Part::Calls),
    ("defence", Part::Defence),
    ("search", Part::Search),
    ("far-value", Part::FarValue),
];

fn number(text: &str, least: f32, most: f32) -> Result<f32, String> {
    let number = text.trim().parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("a number from {least} to {most}"))
}

fn points(text: &str) -> Result<f32, String> {
    number(text, -100_000.0, 100_000.0)
}

fn one_of<T: Copy>(text: &str, choices: &[(&str, T)]) -> Result<T, String> {
    let names = || choices.iter().map(|choice| choice.0).collect::<Vec<_>>().join(", ");
    let choice = choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(text));
    choice.map(|choice| choice.1).ok_or_else(|| format!("one of {}", names()))
}

fn unknown(what: &str, given: &str, known: impl Iterator<Item = &'static str>) -> SpecError {
    let likeness = |name: &&str| (strsim::jaro_winkler(&given.to_lowercase(), name) * 1e6) as u32;
    let nearest = known.max_by_key(likeness).unwrap_or_default();
    SpecError(format!("there is no {what} {given:?}; the nearest is {nearest:?}"))
}

/// A file's name may hold commas, so it runs on to the next known key.
fn split_settings(text: &str) -> Vec<String> {
    let key = |part: &str| part.split_once('=').map(|(key, _)| key.trim().replace('-', "_"));
    let is_setting = |part| key(part).is_some_and(|key| KEYS.iter().any(|known| known.0 == key));
    let mut settings: Vec<String> = Vec::new();
    for part in text.trim_end_matches([',', ' ']).split(',') {
        match settings.last_mut() {
            Some(last) if key(last).as_deref() == Some("weights") && !is_setting(part) => {
                *last += &format!(",{part}");
            }
            _ if part.trim().is_empty() => {}
            _ => settings.push(part.into()),
        }
    }
    settings
}

/// Reads a file made by `oshihiki train`.
pub(crate) fn read_weights(path: &Path) -> Result<Weights, SpecError> {
    let fault = |cause: &dyn fmt::Display| SpecError(format!("{path:?}: {cause}"));
    let mut bytes = Vec::new();
    let file = std::fs::File::open(path).map_err(|error| fault(&error))?;
    file.take(LARGEST_WEIGHTS).read_to_end(&mut bytes).map_err(|error| fault(&error))?;
    #[cfg_attr(not(feature = "net"), expect(unused_variables))]
    let (weights, note) = Weights::read(&bytes).map_err(|error| fault(&error))?;
    #[cfg(feature = "net")]
    note.inspect(|note| tracing::warn!("{path:?}: {note}"));
    Ok(weights)
}

/// A built-in player and its settings, as written on the command line.
///
/// ```
/// let spec: oshihiki::PlayerSpec = "full:riichi=always,call=-300".parse()?;
/// let policy = spec.build();
/// # Ok::<(), oshihiki::SpecError>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct PlayerSpec {
    text: String,
    style: Style,
    noise: f64,
    seed: u64,
    settings: Settings,
    /// Set only if they were asked for.
    prizes: Option<Prizes>,
    tactics: Vec<Tactic>,
    weights_file: Option<PathBuf>,
}

/// A player's name or setting that is not understood.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SpecError(String);

impl PlayerSpec {
    /// A new player of this kind.
    pub fn build(&self) -> Box<dyn Policy> {
        let inner: Box<dyn Policy> = match self.style {
            Style::Full => Box::new(Full::new(self.settings.clone())),
            Style::Fast => {
                Box::new(Full::new(Settings { searches: false, ..self.settings.clone() }))
            }
            Style::Simple => Box::<Simple>::default(),
            Style::Greedy => Box::new(Greedy),
            Style::Tsumogiri => Box::new(Tsumogiri),
        };
        let inner = match &self.tactics[..] {
            [] => inner,
            tactics => Box::new(Tactician::new(inner, tactics.to_vec())),
        };
        if self.noise == 0.0 {
            inner
        } else {
            Box::new(Noisy { inner, share: self.noise, seed: self.seed })
        }
    }

    /// Refuses a setting that is not for a game of so many `players`. A player that meets such a game
    /// all the same plays it with the shipped weights, or for the default prizes.
    ///
    /// # Errors
    /// If its weights have learnt the other game, or its prizes or a tactic do not fit this one.
    pub fn check(&self, players: Players) -> Result<(), SpecError> {
        let weights = self.settings.weights.as_ref().zip(self.weights_file.as_ref());
        if let Some((weights, path)) = weights.filter(|it| it.0.players != players) {
            let learnt = weights.players;
            Err(SpecError(format!("{path:?} holds weights for {learnt} games, not {players} ones")))
        } else if let Some(prizes) = self.prizes.filter(|prizes| !prizes.fit(players)) {
            Err(SpecError(format!("the prizes {prizes} are not those of a {players} game")))
        } else if players == Players::Three && self.tactics.iter().any(Tactic::looks_across) {
            Err(SpecError(
                "a tactic speaks of the player across, and a three-player game has none".into(),
            ))
        } else {
            Ok(())
        }
    }

    fn load_weights(&mut self, path: &Path) -> Result<(), SpecError> {
        self.settings.weights = Some(Arc::new(read_weights(path)?));
        self.weights_file = Some(path.into());
        Ok(())
    }

    /// The file that the player's weights were read from, unless they are the shipped ones.
    #[cfg(feature = "cli")]
    pub(crate) fn weights_file(&self) -> Option<&Path> {
        self.weights_file.as_deref()
    }

    /// The same player with the weights in `path`, as if it had the `weights` setting.
    #[cfg(feature = "cli")]
    pub(crate) fn with_weights(mut self, path: &Path) -> Result<Self, SpecError> {
        if !self.style.has_settings() {
            return Err(SpecError(format!("only full and fast use weights, not {:?}", self.text)));
        }
        self.load_weights(path)?;
        Ok(self.writing(format_args!("weights={}", path.display())))
    }

    fn writing(mut self, setting: fmt::Arguments<'_>) -> Self {
        let separator = if self.text.contains(':') { ',' } else { ':' };
        let _ = write!(self.text, "{separator}{setting}");
        self
    }

    fn play_for(&mut self, prizes: Prizes) {
        (self.prizes, self.settings.objective) = (Some(prizes), Objective::Placement(prizes));
    }

    /// The prizes that the player was told to play for, if any.
    pub(crate) fn prizes(&self) -> Option<Prizes> {
        self.prizes
    }

    /// Whether the player minds what the places pay.
    pub(crate) fn plays_for_placement(&self) -> bool {
        self.style.has_settings()
    }

    /// Whether it is `full` as it comes, whatever it plays for.
    pub(crate) fn is_standard(&self) -> bool {
        let plain = Settings { objective: self.settings.objective, ..Settings::default() };
        self.style == Style::Full
            && self.noise == 0.0
            && self.tactics.is_empty()
            && self.settings == plain
    }

    /// Its tactics, if they are all that sets it apart from `other`.
    #[cfg(feature = "arena")]
    pub(crate) fn tactics_over(&self, other: &Self) -> Option<&[Tactic]> {
        let is_alike = (self.style, &self.settings) == (other.style, &other.settings);
        (is_alike && [self.noise, other.noise] == [0.0; 2] && other.tactics.is_empty())
            .then_some(&self.tactics)
    }

    /// Its weights and what it plays for, with none of its habits.
    pub(crate) fn aims(&self) -> Settings {
        let objective =
            if self.plays_for_placement() { self.settings.objective } else { Objective::Points };
        Settings { objective, weights: self.settings.weights.clone(), ..Settings::default() }
    }

    /// The same player with the `placement` setting. One that pays no heed to places stays as it is.
    #[must_use]
    pub fn with_prizes(mut self, prizes: Prizes) -> Self {
        if !self.plays_for_placement() {
            return self;
        }
        self.play_for(prizes);
        self.writing(format_args!("placement={prizes}"))
    }

    /// The same player, unless it has a setting that would change nothing.
    #[cfg(any(feature = "cli", feature = "python"))]
    pub(crate) fn heeding_all(self) -> Result<Self, SpecError> {
        if self.seed == 0 || self.noise != 0.0 {
            return Ok(self);
        }
        Err(SpecError(format!("seed is for noise, which {:?} does not have", self.text)))
    }

    /// The players and their settings, for `--help`.
    #[cfg(feature = "cli")]
    pub(crate) fn help() -> String {
        let mut help: String =
            STYLES.iter().map(|(name, _, what)| format!("  {name:<12}{what}\n")).collect();
        for (whose, keys) in
            [("any player", &KEYS[..COMMON_KEYS]), ("full and fast", &KEYS[COMMON_KEYS..])]
        {
            let _ = writeln!(help, "\nSettings of {whose}, written NAME:key=value,key=value:");
            for (key, form, meaning, _) in keys {
                let _ = writeln!(help, "  {:<23}{meaning}", format!("{key}={form}"));
            }
        }
        help
    }

    fn set(&mut self, setting: &str) -> Result<(), SpecError> {
        let (key, value) = setting.split_once('=').unwrap_or((setting, ""));
        let place = KEYS.iter().position(|known| known.0 == key.trim().replace('-', "_"));
        let place = place
            .ok_or_else(|| unknown("setting", key.trim(), KEYS.iter().map(|known| known.0)))?;
        let (key, .., take) = KEYS[place];
        if place >= COMMON_KEYS && !self.style.has_settings() {
            return Err(SpecError(format!(
                "only full and fast have the setting {key}; the other players are fixed"
            )));
        }
        take(self, value.trim())
            .map_err(|wanted| SpecError(format!("{key} is {value:?}, but must be {wanted}")))
    }
}

/// `full`.
impl Default for PlayerSpec {
    fn default() -> Self {
        Self {
            text: "full".into(),
            style: Style::Full,
            noise: 0.0,
            seed: 0,
            settings: Settings::default(),
            prizes: None,
            tactics: Vec::new(),
            weights_file: None,
        }
    }
}

impl FromStr for PlayerSpec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let (name, settings) = text.split_once(':').unwrap_or((text, ""));
        let style = STYLES.iter().find(|style| style.0.eq_ignore_ascii_case(name.trim()));
        let style =
            style.ok_or_else(|| unknown("player", name, STYLES.iter().map(|style| style.0)))?.1;
        let mut spec = Self { text: text.trim().into(), style, ..Self::default() };
        split_settings(settings).iter().try_for_each(|it| spec.set(it))?;
        Ok(spec)
    }
}

impl fmt::Display for PlayerSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_reach_the_player() {
        let spec: PlayerSpec =
            "full: push-bad=-500, riichi=not-bare,placement=90/45/0/-135".parse().unwrap();
        let expected = Settings {
            push_bad: -500.0,
            riichi: RiichiRule::NotBare,
            objective: Objective::Placement("90/45/0/-135".parse().unwrap()),
            ..Settings::default()
        };
        assert_eq!(spec.settings, expected);
    }

    #[test]
    fn a_weights_file_may_have_commas_in_its_name() {
        let settings = split_settings("push=1,,weights=a, b,c=d.json, call=2,");
        assert_eq!(settings, ["push=1", "weights=a, b,c=d.json", " call=2"]);
    }

    #[test]
    fn mistakes_name_the_cause_and_the_nearest_word() {
        for (text, words) in [
            ("gredy", r#"the nearest is "greedy""#),
            ("full:richi=never", r#"the nearest is "riichi""#),
            ("full:riichi=often", "one of value, always, never, not-bare"),
            ("full:push=nan", "a number from"),
            ("full:push", "a number from"),
            ("full:placement=1/2/3/4", "from the highest down"),
            ("full:weights=no/such/file", "no/such/file"),
            ("full:tactic=never riichi if trun>3", "\"trun\" is none of turn,"),
            ("simple:push=100", "only full"),
            ("greedy:noise=2", "from 0 to 1"),
        ] {
            let error = text.parse::<PlayerSpec>().unwrap_err().to_string();
            assert!(error.contains(words), "{text}: {error}");
        }
    }
}
