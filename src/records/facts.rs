//! What is known of a game besides its play. The formats that we write have no place for most of
//! it, so it goes under a key of our own. See `docs/formats.md`.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::error::{Cause, malformed, unreadable};
use super::faults::KnownFault;
use super::record::UNKNOWN_RULES;
use super::{Date, Origin, Record};
use crate::game::{Event, Length, Rules, RulesChoice};
use crate::phrase::{Phrase, Phrasebook, phrase};
use crate::tiles::{BySeat, Seat};

/// In mjai's `start_game`, and at the top of tenhou.net/6 JSON.
pub(super) const KEY: &str = "oshihiki";
/// Raised only by a change that an older reader would misread. New keys do not count.
const VERSION: u64 = 1;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Facts {
    version: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    date: Option<Date>,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<Origin>,
    #[serde(skip_serializing_if = "Option::is_none")]
    room: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lobby: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ranks: Option<BySeat<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    placement_points: Option<BySeat<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seat: Option<Seat>,
    /// These three are given where the game's first log did not state them. House rules that were
    /// guessed from the play are not among them, and are guessed again.
    #[serde(skip_serializing_if = "Option::is_none")]
    assumed_rules: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    assumed_length: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    assumed_red_fives: Option<bool>,
    /// What `--rules` said.
    #[serde(skip_serializing_if = "String::is_empty")]
    asked_rules: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) may_skip_hands: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<Phrase>,
    /// Those of the game's earlier logs that cannot be seen in this one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    faults: Vec<KnownFault>,
    /// What it takes to translate those two.
    #[serde(skip_serializing_if = "Phrasebook::is_empty")]
    phrases: Phrasebook,
}

impl Record {
    /// The facts for a log that `write` makes with them.
    pub(super) fn facts_for(&self, write: impl FnOnce(&Facts) -> Vec<u8>) -> Facts {
        let facts = self.facts();
        let faults = self.faults_lost_in(|| write(&facts));
        let messages = faults.iter().map(|fault| &fault.message);
        Facts { phrases: Phrasebook::of(facts.warnings.iter().chain(messages)), faults, ..facts }
    }

    fn facts(&self) -> Facts {
        let start = self.start().cloned().unwrap_or_default();
        let RulesChoice { preset, settings } = &self.asked;
        let asked =
            preset.map(Rules::name).into_iter().chain(settings.iter().map(ToString::to_string));
        let warnings = self.oddities().filter(|text| !self.warnings_of_check.contains(text));
        Facts {
            version: VERSION,
            date: self.date,
            origin: self.origin.clone(),
            room: self.room.clone(),
            lobby: self.lobby,
            ranks: self.ranks.clone(),
            placement_points: self.placement_points,
            seat: self.seat,
            assumed_rules: (!self.states_rules).then(|| self.rules_as_read.name()),
            assumed_length: start.length.is_none().then(|| self.rules.length.name().to_owned()),
            assumed_red_fives: start.red_fives.is_none().then_some(self.rules.red_fives),
            asked_rules: Vec::from_iter(asked).join(","),
            may_skip_hands: self.may_skip_hands,
            warnings: warnings.cloned().collect(),
            faults: Vec::new(),
            phrases: Phrasebook::default(),
        }
    }

    /// Takes what stands under [`KEY`], in place of whatever the format's own keys suggest.
    pub(super) fn take_facts(&mut self, facts: &Value) -> Result<(), Cause> {
        let taken = match facts["version"].as_u64() {
            _ if facts.is_null() => return Ok(()),
            Some(version) if version > VERSION => {
                Err(malformed(phrase!("log-later-version", version, most = VERSION)))
            }
            _ => Facts::deserialize(facts).map_err(malformed).and_then(|facts| self.take(facts)),
        };
        taken.map_err(|cause| cause.within_key(&format!("{KEY:?}")))
    }

    fn take(&mut self, facts: Facts) -> Result<(), Cause> {
        let mut rules = self.rules;
        if let Some(name) = &facts.assumed_rules {
            rules = Rules::named(name).map_err(unreadable)?.with_length(rules.length);
        }
        if let Some(Event::StartGame(start)) = self.events.first_mut() {
            if let Some(name) = &facts.assumed_length {
                let wrong = || malformed(phrase!("log-assumed-length"));
                (start.length, rules.length) = (None, Length::named(name).ok_or_else(wrong)?);
            }
            if let Some(red_fives) = facts.assumed_red_fives {
                (start.red_fives, rules.red_fives) = (None, red_fives);
            }
        }
        self.set_rules(rules);
        self.states_rules = facts.assumed_rules.is_none();
        self.asked = facts.asked_rules.parse().map_err(unreadable)?;
        (self.date, self.origin) = (facts.date, facts.origin);
        (self.room, self.lobby, self.ranks) = (facts.room, facts.lobby, facts.ranks);
        self.placement_points = facts.placement_points;
        self.seat = facts.seat.or(self.seat);
        self.may_skip_hands = facts.may_skip_hands;
        (self.is_rewritten, self.known_faults) = (true, facts.faults);
        for fault in &mut self.known_faults {
            fault.message = facts.phrases.phrase(&fault.message);
        }
        facts.warnings.iter().for_each(|warning| self.warn(facts.phrases.phrase(warning)));
        Ok(())
    }

    /// Takes what `other`, a copy of the same game, knows of it and this one does not.
    pub(crate) fn fill_in_from(&mut self, other: &Self) {
        self.fill_in_rules_from(other);
        // Converters make a room up, and it is the ranks that show it to be real.
        if self.ranks.is_none() && other.ranks.is_some() {
            self.room = other.room.clone().or(self.room.take());
            self.ranks.clone_from(&other.ranks);
        }
        self.room = self.room.take().or_else(|| other.room.clone());
        self.lobby = self.lobby.or(other.lobby);
        let has_time = |date: &Date| date.has_time();
        let timed = self.date.filter(has_time).or(other.date.filter(has_time));
        self.date = timed.or(self.date).or(other.date);
        self.origin = self.origin.take().or_else(|| other.origin.clone());
        if self.seat.is_none() {
            self.seat = other.seat.filter(|&seat| self.shows(seat));
        }
        if self.is_finished() {
            self.placement_points = self.placement_points.or(other.placement_points);
        }
    }

    fn fill_in_rules_from(&mut self, other: &Self) {
        let mut rules = self.rules;
        // Even a room that does not state its rules says which to assume.
        let knows_more = other.states_rules || self.ranks.is_none() && other.ranks.is_some();
        if !self.states_rules && knows_more {
            rules = other.rules_as_read.with_length(rules.length);
            (self.states_rules, self.rules_as_read) = (other.states_rules, rules);
            let guessed = std::mem::take(&mut self.warnings_of_check);
            self.warnings.retain(|warning| !guessed.contains(warning));
        }
        if let (Some(Event::StartGame(start)), Some(told)) =
            (self.events.first_mut(), other.start())
            && let (None, Some(length)) = (start.length, told.length)
        {
            (start.length, rules.length) = (Some(length), length);
        }
        self.set_rules(rules);
        for warning in other.warnings.iter().filter(|text| text.starts_with(UNKNOWN_RULES)) {
            self.warn(warning.clone());
        }
    }
}
