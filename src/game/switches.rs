//! Rules as text: `PRESET,switch=value,switch=value`.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::{Length, Rules};
use crate::tiles::{Players, Points};

/// Each preset's names, its own first.
const PRESETS: [(&[&str], Rules); 7] = [
    (&["tenhou"], Rules::TENHOU),
    (&["gimite"], Rules::GIMITE),
    (&["mahjong-soul", "majsoul"], Rules::MAHJONG_SOUL),
    (&["m-league"], Rules::M_LEAGUE),
    (&["wrc", "wrc-2022"], Rules::WRC),
    (&["tenhou-sanma", "sanma"], Rules::TENHOU_SANMA),
    (&["mahjong-soul-sanma", "majsoul-sanma"], Rules::MAHJONG_SOUL_SANMA),
];

const LENGTHS: [(&str, Length); 3] =
    [("one", Length::OneHand), ("east", Length::East), ("half", Length::EastSouth)];

/// Where in [`Rules`] a switch is kept.
#[derive(Clone, Copy)]
enum Field {
    Flag(fn(&mut Rules) -> &mut bool),
    /// With the step that its values come in, among four and among three.
    Points(fn(&mut Rules) -> &mut Points, [i32; 2]),
    Length(fn(&mut Rules) -> &mut Length),
}

/// A field of [`Rules`], under its own name and those that players use.
struct Switch {
    names: &'static [&'static str],
    field: Field,
}

macro_rules! switches {
    ($($kind:ident $field:ident $(by $step:tt)? $(or $alias:literal)*;)*) => {
        const SWITCHES: &[Switch] = &[$(Switch {
            names: &[stringify!($field) $(, $alias)*],
            field: Field::$kind(|rules| &mut rules.$field $(, $step)?),
        }),*];
        // A field that has no switch does not compile. Only a preset says how many play.
        const _: fn(Rules) = |Rules { players: _, $($field: _),* }| ();
    };
}

switches! {
    Length length;
    Points starting_score by [100, 100];
    Points target_score by [100, 100];
    Points noten_payment by [600, 200];
    Flag red_fives or "aka";
    Flag four_red_fives;
    Flag open_tanyao or "kuitan";
    Flag kiriage_mangan or "kiriage";
    Flag counted_yakuman or "kazoe";
    Flag double_yakuman;
    Flag double_wind_4_fu;
    Flag ippatsu;
    Flag ura_dora or "ura";
    Flag kan_dora;
    Flag kan_ura_dora;
    Flag kan_dora_at_once;
    Flag riichi_under_1000;
    Flag late_riichi;
    Points honba_points by [300, 200] or "honba";
    Flag honba_to_all_winners;
    Flag head_bump or "atamahane";
    Flag triple_ron_aborts;
    Flag nine_terminals_aborts;
    Flag four_winds_aborts;
    Flag four_riichi_aborts;
    Flag four_kans_aborts;
    Flag nagashi_mangan or "nagashi";
    Flag orphans_rob_closed_kan;
    Flag liable_for_whole_hand;
    Flag fifth_copy_is_tenpai;
    Flag melded_wait_is_tenpai;
    Flag dealer_stays_on_win;
    Flag dealer_stays_on_tenpai;
    Flag bust_ends_game or "tobi";
    Flag sudden_death;
    Flag last_dealer_stops or "agariyame";
    Flag tenpai_yame;
    Flag tied_dealer_plays_on;
    Flag leader_takes_sticks;
}

/// The most points that a switch takes.
const MAX_POINTS: i32 = 1_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Value {
    Flag(bool),
    Points(Points),
    Length(Length),
}

/// One switch with a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Setting {
    switch: usize,
    value: Value,
}

impl Setting {
    /// How `rules` has each switch.
    fn all(mut rules: Rules) -> impl Iterator<Item = Self> {
        SWITCHES.iter().enumerate().map(move |(switch, Switch { field, .. })| {
            let value = match field {
                Field::Flag(field) => Value::Flag(*field(&mut rules)),
                Field::Points(field, _) => Value::Points(*field(&mut rules)),
                Field::Length(field) => Value::Length(*field(&mut rules)),
            };
            Self { switch, value }
        })
    }

    /// What makes `to` of `from`.
    pub(crate) fn between(from: Rules, to: Rules) -> impl Iterator<Item = Self> {
        Self::all(to).zip(Self::all(from)).filter(|(to, from)| to != from).map(|(to, _)| to)
    }

    pub(crate) fn applied_to(self, mut rules: Rules) -> Rules {
        match (SWITCHES[self.switch].field, self.value) {
            (Field::Flag(field), Value::Flag(value)) => *field(&mut rules) = value,
            (Field::Points(field, _), Value::Points(value)) => *field(&mut rules) = value,
            (Field::Length(field), Value::Length(value)) => *field(&mut rules) = value,
            _ => unreachable!("a setting has its switch's kind of value"),
        }
        rules
    }
}

/// A preset, switch or value that is not understood.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub(crate) struct RulesError(String);

/// Whether two names differ only in case, hyphens, underscores and spaces.
fn is_same_name(a: &str, b: &str) -> bool {
    let letters = |name: &'_ str| name.replace(['-', '_', ' '], "").to_lowercase();
    letters(a) == letters(b)
}

fn nearest(given: &str, known: impl Iterator<Item = &'static str>) -> &'static str {
    let likeness = |name: &&str| (strsim::jaro_winkler(&given.to_lowercase(), name) * 1e6) as u32;
    known.max_by_key(likeness).unwrap_or_default()
}

impl Setting {
    fn parse(text: &str, players: Players) -> Result<Self, RulesError> {
        let (name, given) = text.split_once('=').unwrap_or((text, "on"));
        let (name, given) = (name.trim(), given.trim().to_lowercase());
        let is_named = |switch: &Switch| switch.names.iter().any(|it| is_same_name(it, name));
        let switch = SWITCHES.iter().position(is_named).ok_or_else(|| {
            let nearest = nearest(name, SWITCHES.iter().flat_map(|it| it.names).copied());
            RulesError(format!("there is no switch {name:?}; the nearest is {nearest:?}"))
        })?;
        let value = match SWITCHES[switch].field {
            Field::Flag(_) => match &*given {
                "on" | "yes" | "true" | "1" => Ok(Value::Flag(true)),
                "off" | "no" | "false" | "0" => Ok(Value::Flag(false)),
                _ => Err("on or off".to_owned()),
            },
            Field::Points(_, steps) => {
                let step = steps[players as usize];
                (given.parse().ok())
                    .filter(|points| (0..=MAX_POINTS).contains(points) && points % step == 0)
                    .map(|points| Value::Points(Points(points)))
                    .ok_or_else(|| format!("a multiple of {step}, up to {MAX_POINTS}"))
            }
            Field::Length(_) => Length::named(&given)
                .map(Value::Length)
                .ok_or_else(|| "one, east or half".to_owned()),
        };
        let wrong = |wanted| RulesError(format!("{name} is {given:?}, but must be {wanted}"));
        Ok(Self { switch, value: value.map_err(wrong)? })
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}=", SWITCHES[self.switch].names[0])?;
        match self.value {
            Value::Flag(on) => f.write_str(if on { "on" } else { "off" }),
            Value::Points(points) => write!(f, "{points}"),
            Value::Length(length) => f.write_str(length.name()),
        }
    }
}

impl Length {
    pub(crate) fn named(name: &str) -> Option<Self> {
        LENGTHS.into_iter().find(|length| length.0 == name).map(|length| length.1)
    }

    /// As `--length` has it.
    pub(crate) fn name(self) -> &'static str {
        LENGTHS.iter().find(|(_, length)| *length == self).map_or("", |(name, _)| name)
    }
}

/// Rules as someone asks for them. Without a preset, the switches change whatever rules hold.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct RulesChoice {
    pub(crate) preset: Option<Rules>,
    pub(crate) settings: Vec<Setting>,
}

impl RulesChoice {
    /// The rules for a game of `length`, unless a switch gives another. The default is Tenhou's.
    pub(crate) fn with_length(&self, length: Length) -> Rules {
        self.switched(self.preset.unwrap_or_default().with_length(length))
    }

    /// `rules` with the switches, whatever the preset.
    pub(crate) fn switched(&self, rules: Rules) -> Rules {
        self.settings.iter().fold(rules, |rules, setting| setting.applied_to(rules))
    }

    /// The presets and switches, for `--help`.
    #[cfg(feature = "cli")]
    pub(crate) fn help() -> String {
        let presets = PRESETS.map(|(names, _)| names[0]).join(", ");
        let switches: Vec<_> = Setting::all(Rules::TENHOU).map(|it| it.to_string()).collect();
        format!("Presets: {presets}\n\nSwitches, as tenhou has them: {}", switches.join(", "))
    }
}

impl FromStr for RulesChoice {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let mut choice = Self::default();
        let parts = text.split([',', ':']).map(str::trim).filter(|part| !part.is_empty());
        for (place, part) in parts.enumerate() {
            let is_named = |names: &[&str]| names.iter().any(|name| is_same_name(name, part));
            let setting = Setting::parse(part, choice.preset.unwrap_or_default().players);
            match (PRESETS.iter().find(|(names, _)| is_named(names)), setting) {
                (Some(&(_, preset)), _) if place == 0 => choice.preset = Some(preset),
                (Some(_), _) => return Err(RulesError(format!("{part} must come first"))),
                (None, Ok(setting)) => choice.settings.push(setting),
                (None, Err(_)) if place == 0 && !part.contains('=') => {
                    let known = PRESETS.map(|(names, _)| names[0]).join(", ");
                    return Err(RulesError(format!("{part:?} is none of the presets: {known}")));
                }
                (None, Err(error)) => return Err(error),
            }
        }
        Ok(choice)
    }
}

impl Rules {
    /// The nearest preset and what departs from it, length aside, as `--rules` takes them.
    pub(crate) fn name(self) -> String {
        let departures = |preset: Self| Setting::between(preset.with_length(self.length), self);
        let presets = PRESETS.into_iter().filter(|(_, preset)| preset.players == self.players);
        let nearest = presets.min_by_key(|&(_, preset)| departures(preset).count());
        let (names, preset) = nearest.unwrap_or(PRESETS[0]);
        departures(preset).fold(names[0].to_owned(), |mut text, setting| {
            let _ = write!(text, ",{setting}");
            text
        })
    }

    /// The rules with this [name](Self::name).
    pub(crate) fn named(name: &str) -> Result<Self, RulesError> {
        Ok(name.parse::<RulesChoice>()?.with_length(Length::default()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn switches_change_a_preset_however_they_are_spelt() {
        let rules = Rules::named("M-League, Kiriage=no,four-red-fives , honba_points=1500");
        let (kiriage_mangan, four_red_fives, honba_points) = (false, true, Points(1500));
        let expected = Rules { kiriage_mangan, four_red_fives, honba_points, ..Rules::M_LEAGUE };
        assert_eq!(rules, Ok(expected));
        assert_eq!(
            expected.name(),
            "m-league,four_red_fives=on,kiriage_mangan=off,honba_points=1500"
        );
    }

    #[test]
    fn every_preset_and_switch_reads_back() {
        for (names, preset) in PRESETS {
            assert_eq!(preset.name(), names[0]);
            let others = PRESETS.map(|(_, other)| other.for_players(preset.players));
            for setting in others.into_iter().flat_map(Setting::all) {
                let rules = setting.applied_to(preset);
                assert_eq!(Rules::named(&rules.name()), Ok(rules));
            }
        }
    }

    #[test]
    fn a_mistake_is_named() {
        for (text, words) in [
            ("tenho", "none of the presets: tenhou, gimite"),
            ("tenhou,kan_doro=off", r#"the nearest is "kan_dora""#),
            ("kan_dora=maybe", "must be on or off"),
            ("honba_points=100", "a multiple of 300"),
            ("tenhou-sanma,honba_points=300", "a multiple of 200"),
            ("kiriage,wrc", "wrc must come first"),
        ] {
            let error = text.parse::<RulesChoice>().unwrap_err().to_string();
            assert!(error.contains(words), "{text}: {error}");
        }
    }
}
