//! How long the game is. Most hosts do not say, so it is assumed and then held against the deals.

use crate::game::{Board, Event, Length, Round, Rules, Situation};
use crate::records::transcript::LengthSource;
use crate::tiles::{Points, Wind};

/// The length that one game is played for, and the evidence about it so far.
#[derive(Debug, Clone, Copy)]
pub(super) struct GameLength {
    pub(super) length: Length,
    pub(super) source: LengthSource,
    /// The shortest game that has all the deals seen.
    shortest: Length,
    last_deal: Option<Round>,
    /// Whether the last hand's payments were told. mjai.app leaves them out.
    is_settled: bool,
}

impl GameLength {
    pub(super) fn new(length: Length, source: LengthSource) -> Self {
        Self { length, source, shortest: Length::OneHand, last_deal: None, is_settled: false }
    }

    /// Takes in `event`, which `board` has followed. Returns what the user should hear of it.
    pub(super) fn see(&mut self, event: &Event, board: &Board) -> Option<String> {
        let before = *self;
        let (now, assumed) = (board.situation(), described(before.length));
        match event {
            Event::StartGame(start) => {
                (self.length, self.source) = (start.length?, LengthSource::Host);
                (before.source == LengthSource::User && self.length != before.length).then(|| {
                    format!("the host says that this is {}, not {assumed}", described(self.length))
                })
            }
            _ if self.source == LengthSource::Host => None,
            Event::StartHand(_) => {
                self.see_deal(now, board.rules());
                (self.length != before.length).then(|| {
                    format!(
                        "{} shows that this is not {assumed}; playing on as east-south",
                        now.round
                    )
                })
            }
            Event::Win(win) => self.settle(win.deltas.or(win.scores).is_some()),
            Event::DrawnHand(drawn) => self.settle(drawn.deltas.or(drawn.scores).is_some()),
            Event::EndGame(scores) => {
                self.settle(scores.is_some());
                (self.length, self.source) = (self.shown_by_end(board)?, LengthSource::Play);
                (self.length != before.length).then(|| {
                    format!("that was {}, but it was played as {assumed}", described(self.length))
                })
            }
            _ => None,
        }
    }

    /// What is being assumed, unless the host, the user or the deals have settled it.
    pub(super) fn assumption(&self) -> Option<String> {
        let ground = match self.source {
            LengthSource::Host | LengthSource::User | LengthSource::Play => return None,
            LengthSource::Address => ", as RiichiLab plays at this address",
            LengthSource::EarlierGame => ", like the last one",
            LengthSource::Default => "",
        };
        Some(format!(
            "the host does not say how long the game is, so it is taken for {}{ground}; \
             give --length one, east or half if you know",
            described(self.length)
        ))
    }

    fn settle(&mut self, is_told: bool) -> Option<String> {
        self.is_settled |= is_told;
        None
    }

    fn see_deal(&mut self, now: &Situation, rules: &Rules) {
        // Sudden death goes on past the target only while the dealer stays.
        let has_moved_on = self.last_deal.map_or(now.counters == 0, |last| last != now.round);
        let is_sudden_death = now.round.wind() == Wind::South
            && rules.sudden_death
            && !(has_moved_on && has_target(now, rules));
        let needed = match now.round.wind() {
            Wind::East if now.round.number() == 1 && now.counters == 0 => Length::OneHand,
            Wind::East => Length::East,
            _ if is_sudden_death => Length::East,
            _ => Length::EastSouth,
        };
        if needed.last_round(rules.players) > self.shortest.last_round(rules.players) {
            self.shortest = needed;
        }
        (self.last_deal, self.is_settled) = (Some(now.round), false);
        if self.shortest == Length::EastSouth {
            (self.length, self.source) = (Length::EastSouth, LengthSource::Play);
        } else if self.shortest.last_round(rules.players) > self.length.last_round(rules.players) {
            (self.length, self.source) = (Length::EastSouth, LengthSource::Default);
        }
    }

    /// The length of a game that has just ended, unless a bust or the host could have cut it short.
    fn shown_by_end(&self, board: &Board) -> Option<Length> {
        let (end, rules, last) = (board.situation(), board.rules(), self.last_deal?);
        let is_bust =
            rules.bust_ends_game && end.scores.0.iter().any(|&score| score < Points::ZERO);
        let east_endings =
            Length::East.last_round(rules.players)..Length::EastSouth.last_round(rules.players);
        let is_whole = match self.shortest {
            Length::OneHand => true,
            Length::East => {
                east_endings.contains(&last) && (has_target(end, rules) || !rules.sudden_death)
            }
            Length::EastSouth => false,
        };
        (self.is_settled && !is_bust && is_whole).then_some(self.shortest)
    }
}

fn has_target(situation: &Situation, rules: &Rules) -> bool {
    situation.scores.0.iter().any(|&score| score >= rules.target_score)
}

fn described(length: Length) -> &'static str {
    match length {
        Length::OneHand => "a one-hand game",
        Length::East => "an east game",
        Length::EastSouth => "an east-south game",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Table;
    use crate::policy::{Greedy, Policy, play_out};
    use crate::tiles::{BySeat, Seat};

    /// A whole game, with its length left unsaid.
    fn events(length: Length, seed: u64) -> Vec<Event> {
        let mut players = BySeat::from_fn(|_| Box::new(Greedy) as Box<dyn Policy>);
        let (table, mut events) =
            (&mut Table::new(Rules::TENHOU.with_length(length), seed), vec![]);
        play_out(table, &mut players, |event, _| events.push(event.clone())).unwrap();
        events.split_off(1)
    }

    /// The length after each event.
    fn followed(assumed: Length, events: &[Event]) -> Vec<Length> {
        let mut board = Board::new(Seat::default(), Rules::TENHOU);
        let mut game = GameLength::new(assumed, LengthSource::Default);
        let follow = |event| {
            board.apply(event).unwrap();
            game.see(event, &board);
            game.length
        };
        events.iter().map(follow).collect()
    }

    #[test]
    fn a_right_length_is_never_given_up_and_a_wrong_one_mostly_is() {
        let lengths = [Length::OneHand, Length::East, Length::EastSouth];
        for length in lengths {
            let mut corrected = 0;
            for events in (0..30).map(|seed| events(length, seed)) {
                assert!(followed(length, &events).iter().all(|&held| held == length));
                let ends_right =
                    |&assumed: &Length| followed(assumed, &events).pop() == Some(length);
                corrected += usize::from(lengths.iter().all(ends_right));
            }
            // The rest end in a bust.
            assert!(corrected >= 24, "{length:?}: {corrected} of 30");
        }
    }

    #[test]
    fn an_end_without_its_payments_shows_nothing() {
        let mut events = events(Length::OneHand, 0);
        events.truncate(3);
        events.extend([Event::Win(Box::default()), Event::EndGame(None)]);
        assert_eq!(followed(Length::EastSouth, &events).pop(), Some(Length::EastSouth));
    }
}
