//! What a log leaves unsaid, and the game as a whole shows.

use super::error::Cause;

use super::{Format, Record, Scorekeeper};
use crate::game::{Event, GameStart, Length, Rules, RulesChoice, Win};
use crate::phrase::phrase;
use crate::tiles::{BySeat, Hand, KindSet, Seat, Tile};

impl Record {
    /// Adds what can be told only once every event is in, and the rules that were asked for.
    pub(super) fn finish(&mut self, asked: &RulesChoice) {
        let told = self.seat.take();
        self.single_out(told);
        let mut shown = Seat::ALL.into_iter().filter(|&seat| self.shows(seat));
        if let (Some(only), None) = (shown.next(), shown.next()) {
            self.seat = self.seat.or(Some(only));
        }
        let mut rules = self.rules;
        if let (Some(preset), Some(start)) = (asked.preset, self.start()) {
            // A preset names the house, and the log says how many play.
            let players = Some(self.players());
            let told = preset.told(&GameStart { rules: None, players, ..start.clone() });
            // Whatever the rules are called, the tiles are those of the log.
            rules = Rules { four_red_fives: rules.four_red_fives, ..told };
            self.states_rules = true;
        }
        rules.red_fives &= !self.shows_no_red_fives();
        if *asked != RulesChoice::default() {
            self.asked = asked.clone();
        }
        self.set_rules(asked.switched(rules));

        // Only their final scores mark the end of these, and they often lack them.
        let marks_end = self.is_rewritten
            || matches!(self.format, Format::Transcript | Format::Mjai | Format::Mjlog);
        if !marks_end && !self.is_finished() && self.is_over() {
            self.lines.extend(self.lines.last().copied());
            self.events.push(Event::EndGame(None));
        }
        if !self.is_finished() {
            self.placement_points = None;
            self.warnings.push(phrase!("log-cut-off"));
        } else if let Some(length) = self.evident_length() {
            self.rules.length = asked.switched(self.rules.with_length(length)).length;
        }
        self.rules_as_read = self.rules;
    }

    /// Changes the rules, and what the events say of them. The players stay as many.
    pub(super) fn set_rules(&mut self, rules: Rules) {
        let rules = rules.for_players(self.players());
        if self.format == Format::Transcript && rules == self.rules {
            return;
        }
        self.rules = rules;
        if let Some(Event::StartGame(start)) = self.events.first_mut() {
            start.tell(rules);
        }
        if rules.kan_dora_at_once && self.format != Format::Transcript {
            self.turn_indicators_at_once();
        }
    }

    /// Moves each indicator that follows a replacement draw to before it.
    fn turn_indicators_at_once(&mut self) {
        for at in 0..self.events.len() {
            let (before, rest) = self.events.split_at(at);
            let passed = match (before, &rest[0]) {
                ([.., Event::Draw { .. }], Event::Indicator(_)) => 1,
                ([.., Event::Draw { .. }, Event::Riichi(_)], Event::Indicator(_)) => 2,
                _ => continue,
            };
            self.events[at - passed..=at].rotate_right(1);
            self.lines[at - passed..=at].rotate_right(1);
        }
    }

    /// Whether the log says what was assumed of the rules that it does not state.
    fn has_settled_rules(&self) -> bool {
        self.is_rewritten || self.format == Format::Transcript
    }

    /// Whether a log that does not say has no red five, and four plain ones of a suit in some hand.
    fn shows_no_red_fives(&self) -> bool {
        if self.has_settled_rules() || self.start().is_some_and(|start| start.red_fives.is_some()) {
            return false;
        }
        let mut has_four_plain = false;
        for hand in self.events.chunk_by(|_, next| !matches!(next, Event::StartHand(_))) {
            let mut seen: Vec<Tile> = Vec::new();
            for event in hand {
                match event {
                    Event::StartHand(deal) => {
                        seen.extend(deal.hands.0.into_iter().flatten().flat_map(Hand::tiles));
                    }
                    Event::Draw { tile, .. } => seen.extend(tile),
                    Event::Discard { tile, .. } if tile.is_red() => return false,
                    _ => {}
                }
            }
            if seen.iter().any(|tile| tile.is_red()) {
                return false;
            }
            let copies = |five| seen.iter().filter(|tile| tile.kind() == five).count();
            has_four_plain |= KindSet::FIVES.into_iter().any(|five| copies(five) == 4);
        }
        has_four_plain
    }

    /// The length of a finished game whose log does not give it, by the hand that it ended in.
    fn evident_length(&self) -> Option<Length> {
        if self.start()?.length.is_some() || self.has_settled_rules() {
            return None;
        }
        let (last, players) = (self.deals().next_back()?.round, self.players());
        let length = [Length::OneHand, Length::East].into_iter().find(|length| match length {
            Length::OneHand => last == length.last_round(players) && self.deals().count() == 1,
            _ => {
                (length.last_round(players)..Length::EastSouth.last_round(players)).contains(&last)
            }
        })?;
        let scores = Scorekeeper::after(&self.events).final_scores()?;
        let nobody_is_bust = scores.0.iter().all(|score| score.0 >= 0);
        nobody_is_bust.then_some(length)
    }

    /// Adds a win whose `seat` and `from` the log does not give. The tile is the last mover's, and
    /// the winner is whoever gains most, unless the log names one.
    pub(super) fn add_unnamed_win(
        &mut self,
        (winner, win): (Option<Seat>, Win),
        line: usize,
    ) -> Result<(), Cause> {
        let before = self.events.iter().rev().find_map(|event| match event {
            Event::StartHand(deal) => Some(deal.scores),
            Event::Win(earlier) => Some(earlier.scores),
            _ => None,
        });
        let change = before
            .flatten()
            .zip(win.scores)
            .map(|(old, new)| BySeat::from_fn(|seat| new[seat] - old[seat]));
        let gainer = win.deltas.or(change).and_then(|paid| {
            Seat::ALL.into_iter().filter(|&seat| paid[seat].0 > 0).max_by_key(|&seat| paid[seat])
        });
        let from = self.events.iter().rev().find_map(Event::mover);
        let Some((seat, from)) = winner.or(gainer).zip(from) else {
            self.warn(phrase!("log-no-winner"));
            return Ok(());
        };
        self.warn(phrase!("log-unnamed-win"));
        self.push(Event::Win(Box::new(Win { seat, from, ..win })), line)
    }
}
