//! Built-in players by name, with their settings: `NAME` or `NAME:key=value,key=value`.

use std::fmt;
use std::str::FromStr;

use super::greedy::Greedy;
use super::random::Noisy;
use super::simple::Simple;
use super::{Policy, Tsumogiri};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Style {
    Tsumogiri,
    Greedy,
    Simple,
}

const STYLES: [(&str, Style, &str); 3] = [
    ("simple", Style::Simple, "plays as if alone, weighing only this turn's risk; never calls"),
    ("greedy", Style::Greedy, "most useful tiles, riichi at once, never calls or folds"),
    ("tsumogiri", Style::Tsumogiri, "discards what it draws"),
];

/// A built-in player and its settings, as written on the command line.
///
/// ```
/// let spec: oshihiki::PlayerSpec = "greedy:noise=0.1".parse()?;
/// let policy = spec.build();
/// # Ok::<(), oshihiki::SpecError>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct PlayerSpec {
    text: String,
    style: Style,
    noise: f64,
    seed: u64,
}

/// A player's name or setting that is not understood.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SpecError(String);

impl PlayerSpec {
    /// A new player of this kind.
    pub fn build(&self) -> Box<dyn Policy> {
        let inner: Box<dyn Policy> = match self.style {
            Style::Tsumogiri => Box::new(Tsumogiri),
            Style::Greedy => Box::new(Greedy),
            Style::Simple => Box::<Simple>::default(),
        };
        if self.noise == 0.0 {
            inner
        } else {
            Box::new(Noisy { inner, share: self.noise, seed: self.seed })
        }
    }

    /// The players and their settings, for `--help`.
    pub(crate) fn help() -> String {
        STYLES.iter().map(|(name, _, what)| format!("  {name:<12}{what}\n")).collect()
    }
}

/// The strongest built-in player.
impl Default for PlayerSpec {
    fn default() -> Self {
        Self { text: STYLES[0].0.into(), style: STYLES[0].1, noise: 0.0, seed: 0 }
    }
}

impl FromStr for PlayerSpec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let (name, settings) = text.split_once(':').unwrap_or((text, ""));
        let style = STYLES.iter().find(|style| style.0 == name);
        let style = style.ok_or_else(|| SpecError(format!("unknown player {name:?}")))?.1;
        let mut spec = Self { text: text.into(), style, ..Self::default() };
        for setting in settings.split(',').filter(|setting| !setting.is_empty()) {
            let bad = || SpecError(format!("bad setting {setting:?}"));
            match setting.split_once('=').ok_or_else(bad)? {
                ("noise", value) => spec.noise = value.parse().map_err(|_| bad())?,
                ("seed", value) => spec.seed = value.parse().map_err(|_| bad())?,
                _ => return Err(bad()),
            }
        }
        Ok(spec)
    }
}

impl fmt::Display for PlayerSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}
