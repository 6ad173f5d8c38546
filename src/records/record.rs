//! One game, as read from any format.

use std::fmt;

use super::error::{Cause, malformed};
use super::faults::KnownFault;
use super::tenhou::Lobby;
use super::words::{Room, Site};
use super::{Date, Origin, limits, seating};
use crate::game::{Action, Deal, Event, GameStart, Prizes, Rules, RulesChoice};
use crate::mjai::Remark;
use crate::phrase::{Phrase, phrase};
#[cfg(any(feature = "app", feature = "cli", feature = "python"))]
use crate::text::Safe;
use crate::tiles::{BySeat, Players, Seat};

const MAX_WARNINGS: usize = 10;
pub(super) const CUT_OFF: &str = "the log stops before the end of the game";
/// How the warning of rules that we cannot follow starts.
pub(super) const UNKNOWN_RULES: &str = "the game is played with";
pub(super) const NO_SELF_DRAW_LOSS: &str = "rule-no-self-draw-loss";

pub(super) fn unknown_rules(names: impl IntoIterator<Item = Phrase>) -> Option<Phrase> {
    let rules = names.into_iter().reduce(|first, next| phrase!("rule-and", first, next))?;
    Some(phrase!("log-unknown-rules", rules))
}

/// The kinds of log that can be read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Transcript,
    Mjai,
    /// Tenhou's XML.
    Mjlog,
    /// The JSON of tenhou.net/6.
    TenhouJson,
    /// Mahjong Soul's own records.
    MahjongSoul,
    /// Tonpuso's text.
    Mjscore,
    Kobalab,
}

/// One game, as [read](Self::read) from a log of any format.
#[derive(Debug, Clone)]
pub struct Record {
    /// The file or link that it came from, if any. Like the names and warnings, it is untrusted.
    pub(crate) source: String,
    /// Its number among the games there, from 1.
    pub(crate) number: usize,
    /// The first file that it came in, which stays with it when it is converted or stored.
    pub(crate) origin: Option<Origin>,
    pub(crate) date: Option<Date>,
    pub(crate) format: Format,
    /// What happened. The first is always the start of the game.
    pub(crate) events: Vec<Event>,
    /// The line of each event, counting from 1.
    pub(crate) lines: Vec<usize>,
    /// The players' names, or `seat 0` and so on where the log has none. An empty seat's is empty.
    pub(crate) names: BySeat<String>,
    /// The room or the event, and each player's rank, as the log names them.
    pub(crate) room: Option<String>,
    pub(crate) ranks: Option<BySeat<String>>,
    /// The number of a private or tournament lobby of Tenhou's, where ranks are not at stake. It is
    /// 0 for one whose number is not given.
    pub(crate) lobby: Option<u32>,
    /// What the site gave each player for the game, in thousands.
    pub(super) placement_points: Option<BySeat<f64>>,
    /// Until the game is [checked](Self::check), a log that does not state them has the usual ones.
    pub(crate) rules: Rules,
    pub(super) states_rules: bool,
    /// The rules before any house rule was guessed from the play.
    pub(super) rules_as_read: Rules,
    /// What the reader said of the rules.
    pub(super) asked: RulesChoice,
    /// Whether it may be a selection of hands, as Tenhou's editor saves.
    pub(super) may_skip_hands: bool,
    /// Whether we wrote the log, which then leaves nothing to infer about the game as a whole.
    pub(super) is_rewritten: bool,
    /// The seat that the link, the transcript or a masked log singles out.
    pub(crate) seat: Option<Seat>,
    /// The player that wrote a transcript, as a spec such as `full:exchanges=1`.
    pub(crate) player: Option<String>,
    /// The release that wrote a transcript, such as `oshihiki 0.2.0`; otherwise empty.
    pub(crate) program: String,
    /// A transcript's decisions, in order.
    pub(crate) decisions: Vec<RecordedDecision>,
    /// What players said of their moves, each with the index of the event that they answered.
    pub(crate) remarks: Vec<(usize, Seat, Remark)>,
    /// What was odd about the file, such as being cut short.
    pub(crate) warnings: Vec<Phrase>,
    /// Those of them that checking the game has added, and would add again.
    pub(super) warnings_of_check: Vec<Phrase>,
    /// The faults of the logs that it was made from.
    pub(super) known_faults: Vec<KnownFault>,
}

/// A decision as a transcript gives it.
#[derive(Debug, Clone)]
pub(crate) struct RecordedDecision {
    /// How many of the record's events had happened when it was made.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) after: usize,
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) line: usize,
    /// The move that was sent.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) action: Action,
    /// Why the policy did not decide in the usual way, such as a deadline.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) note: Option<String>,
    /// How long the player then took the game to be.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) length: crate::game::Length,
}

impl Record {
    /// A record of a game that begins like this, on this line.
    pub(super) fn starting(format: Format, mut start: GameStart, line: usize) -> Self {
        let rules = Rules::TENHOU.told(&start);
        start.tell(rules);
        let mut record = Self {
            source: String::new(),
            number: 1,
            origin: None,
            date: None,
            format,
            names: BySeat::from_fn(|seat| {
                let name = start.names.as_ref().map(|names| &names[seat]);
                name.filter(|name| !name.is_empty()).cloned().unwrap_or(format!("seat {seat}"))
            }),
            room: None,
            ranks: None,
            lobby: None,
            placement_points: None,
            rules,
            states_rules: false,
            rules_as_read: rules,
            asked: RulesChoice::default(),
            may_skip_hands: format == Format::TenhouJson,
            is_rewritten: false,
            seat: start.seat,
            player: None,
            program: String::new(),
            decisions: Vec::new(),
            remarks: Vec::new(),
            warnings: Vec::new(),
            warnings_of_check: Vec::new(),
            known_faults: Vec::new(),
            events: vec![Event::StartGame(Box::new(start))],
            lines: vec![line],
        };
        if rules.players == Players::Three {
            record.seat_three();
        }
        record
    }

    /// The same in one of Tenhou's lobbies.
    pub(super) fn in_lobby(
        format: Format,
        lobby: Lobby,
        names: Option<BySeat<String>>,
        line: usize,
    ) -> Self {
        let begun = Self::starting(format, GameStart { names, ..lobby.start }, line);
        let mut record =
            Self { room: Some(lobby.room), lobby: lobby.number, states_rules: true, ..begun };
        record.warn_of_rules(lobby.unknown_rules.into_iter().map(|key| phrase!(key)));
        record
    }

    /// Takes the room and its rules from another record of the same game.
    pub(super) fn take_room_of(&mut self, other: Self) {
        self.states_rules = other.states_rules;
        (self.room, self.lobby, self.ranks) = (other.room, other.lobby, other.ranks);
        self.date = self.date.or(other.date);
        self.set_rules(Rules {
            length: self.rules.length,
            red_fives: self.rules.red_fives,
            ..other.rules
        });
    }

    /// Adds the hands of a record that goes on where this one stops.
    pub(super) fn append(&mut self, later: Self) -> Result<(), Cause> {
        self.placement_points = later.placement_points;
        later.warnings.into_iter().for_each(|warning| self.warn(warning));
        let mut events = later.events.into_iter().zip(later.lines).skip(1);
        events.try_for_each(|(event, line)| self.push(event, line))
    }

    pub(super) fn push(&mut self, mut event: Event, line: usize) -> Result<(), Cause> {
        if self.events.len() == limits::EVENTS {
            return Err(malformed(phrase!("log-too-many-events", most = limits::EVENTS)));
        }
        seating::check(&event, self.players())?;
        // Some converters mark the discard after a call as the tile just drawn.
        if let (Some(Event::Meld { .. }), Event::Discard { tsumogiri, .. }) =
            (self.events.last(), &mut event)
        {
            *tsumogiri = false;
        }
        self.events.push(event);
        self.lines.push(line);
        Ok(())
    }

    /// Adds what was said of the last event by whoever made it, and in answer to it.
    pub(super) fn add_remarks(
        &mut self,
        own: Option<(Seat, Remark)>,
        answers: impl Iterator<Item = (Seat, Remark)>,
    ) {
        let last = self.events.len() - 1;
        if let Some((seat, remark)) = own {
            let prompt = self.events[..last].iter().rposition(Event::can_prompt);
            self.remarks.extend(prompt.map(|prompt| (prompt, seat, remark)));
        }
        self.remarks.extend(answers.map(|(seat, remark)| (last, seat, remark)));
    }

    pub(super) fn warn(&mut self, warning: Phrase) {
        if let Some(known) = self.warnings.iter_mut().find(|known| **known == warning) {
            // One that was stored may have only its English.
            if known.is_untranslated() {
                *known = warning;
            }
        } else if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(warning);
        }
    }

    /// Its warnings, but for that of being cut off, which a report on many games lists apart.
    pub(crate) fn oddities(&self) -> impl Iterator<Item = &Phrase> {
        self.warnings.iter().filter(|&warning| &**warning != CUT_OFF)
    }

    /// The same as [`warn`](Self::warn) for what a check of the game finds.
    pub(super) fn warn_after_check(&mut self, warning: Phrase) {
        self.warnings_of_check.push(warning.clone());
        self.warn(warning);
    }

    /// Warns of the rules that the log states, and that [`Rules`] has no switch for.
    pub(super) fn warn_of_rules(&mut self, unknown: impl IntoIterator<Item = Phrase>) {
        if let Some(warning) = unknown_rules(unknown) {
            self.warn(warning);
        }
    }

    pub(super) fn start(&self) -> Option<&GameStart> {
        match self.events.first()? {
            Event::StartGame(start) => Some(start),
            _ => None,
        }
    }

    pub(super) fn deals(&self) -> impl DoubleEndedIterator<Item = &Deal> {
        self.events.iter().filter_map(|event| match event {
            Event::StartHand(deal) => Some(&**deal),
            _ => None,
        })
    }

    /// Whether the log shows the tiles of `seat` in every hand.
    pub(crate) fn shows(&self, seat: Seat) -> bool {
        self.deals().all(|deal| deal.hands[seat].is_some())
    }

    /// The seat with this number or this name. An error lists those that there are.
    #[cfg(any(feature = "app", feature = "cli", feature = "python"))]
    pub(crate) fn seat_named(&self, text: &str) -> Result<Seat, Phrase> {
        let named: Vec<_> = self.seats_of(text).collect();
        match (text.parse().ok().and_then(Seat::new), &named[..]) {
            (Some(seat), _) if self.players().has(seat) => Ok(seat),
            (_, &[seat]) => Ok(seat),
            (number, _) => {
                let key = if number.is_some() { "seat-not-of-three" } else { "seat-unknown" };
                let listed = |seat| format!("{seat} ({})", Safe(&self.names[seat]));
                let seats = Vec::from_iter(self.players().seats().map(listed)).join(", ");
                Err(phrase!(key, text = Safe(text).to_string(), detail = seats))
            }
        }
    }

    pub(crate) fn seats_of(&self, name: &str) -> impl Iterator<Item = Seat> {
        self.players().seats().filter(move |&seat| self.names[seat] == name)
    }

    /// What was at stake for `seat`, if the log names its room and rank.
    pub(crate) fn prizes(&self, seat: Seat) -> Option<Prizes> {
        let (room, rank) = (self.room.as_ref()?, &self.ranks.as_ref()?[seat]);
        if self.lobby.is_some() {
            return None;
        }
        // The title of an mjscore has more words than the room's name.
        let prizes =
            match room.split_whitespace().find(|word| Room::named(word).site == Site::Tenhou) {
                Some(room) => Prizes::on_tenhou(room, rank),
                None => Prizes::on_mahjong_soul(room, rank),
            };
        prizes.filter(|prizes| prizes.fit(self.players()))
    }

    /// Whether the log goes on to the end of the game. If not, it is cut off.
    pub(crate) fn is_finished(&self) -> bool {
        matches!(self.events.last(), Some(Event::EndGame(_)))
    }

    pub(super) fn has_hands(&self) -> bool {
        self.deals().next().is_some()
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Transcript => "transcript",
            Self::Mjai => "mjai",
            Self::Mjlog => "Tenhou XML",
            Self::TenhouJson => "tenhou.net/6 JSON",
            Self::MahjongSoul => "Mahjong Soul",
            Self::Mjscore => "Tonpuso mjscore",
            Self::Kobalab => "kobalab JSON",
        })
    }
}
