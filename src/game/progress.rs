//! From one hand to the next, and when the game ends.

use std::fmt;

use super::{Length, Rules};
use crate::tiles::{BySeat, Players, Points, Seat, Wind};

/// A place in the order of hands, such as South 3. A game of three skips the fourth of each wind.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Round(u8);

impl Round {
    /// The hand of that wind with this number, 1 to 4.
    pub fn new(wind: Wind, number: u8) -> Option<Self> {
        (1..=4).contains(&number).then(|| Self(wind as u8 * 4 + number - 1))
    }

    /// Counting from 0 for East 1.
    pub(crate) fn from_index(index: usize) -> Option<Self> {
        (index < 16).then_some(Self(index as u8))
    }

    pub(crate) fn index(self) -> usize {
        usize::from(self.0)
    }

    /// The prevailing wind.
    pub fn wind(self) -> Wind {
        Wind::ALL[self.index() / 4]
    }

    /// The number within the wind, 1 to 4.
    pub fn number(self) -> u8 {
        self.0 % 4 + 1
    }

    /// The one that follows when the deal passes.
    pub(crate) fn next(self, players: Players) -> Self {
        let is_last = usize::from(self.number()) >= players.count();
        Self(if is_last { (self.0 | 3) + 1 } else { self.0 + 1 })
    }

    /// How many hands come before it, repeats aside.
    pub(crate) fn hands_before(self, players: Players) -> usize {
        self.index() / 4 * players.count() + self.index() % 4
    }

    /// The dealer, when seat 0 dealt first.
    pub(crate) fn dealer(self) -> Seat {
        Seat::ALL[self.index() % 4]
    }
}

impl fmt::Display for Round {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} {}", self.wind(), self.number()))
    }
}

/// Where a game stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Situation {
    /// How many play.
    pub players: Players,
    /// Which hand it is.
    pub round: Round,
    /// The dealer.
    pub dealer: Seat,
    /// The counters (honba).
    pub counters: u8,
    /// The riichi sticks on the table.
    pub sticks: u8,
    /// The scores. That of an empty seat is zero.
    pub scores: BySeat<Points>,
}

/// The start of a game.
impl Default for Situation {
    fn default() -> Self {
        Self {
            players: Players::Four,
            round: Round::default(),
            dealer: Seat::default(),
            counters: 0,
            sticks: 0,
            scores: BySeat([Rules::STARTING_SCORE; 4]),
        }
    }
}

/// How a hand ended, as far as the next one depends on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    Won { by_dealer: bool },
    Exhausted { dealer_tenpai: bool },
    Aborted,
}

impl Length {
    /// The last hand, sudden death aside.
    pub(crate) fn last_round(self, players: Players) -> Round {
        Round(match self {
            Self::OneHand => 0,
            Self::East => players.count() as u8 - 1,
            Self::EastSouth => players.count() as u8 + 3,
        })
    }
}

impl Situation {
    /// The start of a game under `rules`.
    pub(crate) fn starting(rules: &Rules) -> Self {
        let players = rules.players;
        let scores = BySeat::from_fn(|seat| rules.starting_score * i32::from(players.has(seat)));
        Self { players, scores, ..Self::default() }
    }

    /// A number that no other hand of the game has.
    pub(crate) fn number(&self) -> u64 {
        (self.round.index() as u64) << 8 | u64::from(self.counters)
    }

    /// The hands to come after this one, repeats and sudden death aside.
    pub(crate) fn hands_after(&self, length: Length) -> usize {
        let last = length.last_round(self.players).hands_before(self.players);
        last.saturating_sub(self.round.hands_before(self.players))
    }

    /// Each seat's place now, 0 for first.
    pub(crate) fn places(&self) -> BySeat<usize> {
        self.players.places(self.scores)
    }

    fn leader(&self) -> Seat {
        let better = |best, seat| if self.scores[seat] > self.scores[best] { seat } else { best };
        self.players.seats().fold(Seat::default(), better)
    }

    /// The wind of `seat` in this hand.
    pub fn wind_of(&self, seat: Seat) -> Wind {
        Wind::ALL[self.players.turns_after(seat, self.dealer)]
    }

    pub(crate) fn pay(&mut self, deltas: BySeat<Points>) {
        self.scores = BySeat::from_fn(|seat| self.scores[seat] + deltas[seat]);
    }

    /// This hand once it has ended so, with these payments.
    pub(crate) fn settled(mut self, deltas: BySeat<Points>, ending: Ending) -> Self {
        self.pay(deltas);
        if matches!(ending, Ending::Won { .. }) {
            self.sticks = 0;
        }
        self
    }

    /// The next hand, once this one's payments are made; `None` if the game is over.
    pub(crate) fn next_under(&self, ending: Ending, rules: &Rules) -> Option<Self> {
        let dealer_stays = match ending {
            Ending::Won { by_dealer } => by_dealer && rules.dealer_stays_on_win,
            Ending::Exhausted { dealer_tenpai } => dealer_tenpai && rules.dealer_stays_on_tenpai,
            Ending::Aborted => true,
        };
        if self.ends_game(ending, dealer_stays, rules) {
            return None;
        }
        let counters = match ending {
            Ending::Won { .. } if !dealer_stays => 0,
            _ => self.counters.saturating_add(1),
        };
        Some(if dealer_stays {
            Self { counters, ..*self }
        } else {
            let (round, dealer) = (self.round.next(self.players), self.players.next(self.dealer));
            Self { round, dealer, counters, ..*self }
        })
    }

    fn ends_game(&self, ending: Ending, dealer_stays: bool, rules: &Rules) -> bool {
        let last = rules.last_round();
        if rules.length == Length::OneHand
            || rules.bust_ends_game && self.scores.0.iter().any(|&score| score < Points::ZERO)
        {
            return true;
        }
        if self.round < last || ending == Ending::Aborted {
            return false;
        }
        let leader = self.leader();
        let target_reached = self.scores[leader] >= rules.target_score || !rules.sudden_death;
        if dealer_stays {
            let tied =
                || self.players.others(leader).any(|it| self.scores[it] == self.scores[leader]);
            rules.last_dealer_stops
                && (rules.tenpai_yame || matches!(ending, Ending::Won { .. }))
                && target_reached
                && leader == self.dealer
                && !(rules.tied_dealer_plays_on && tied())
        } else {
            // Sudden death lasts one more wind.
            target_reached || self.round.0 >= last.0 + 4
        }
    }

    /// The scores if the game ends here.
    pub(crate) fn final_scores_under(&self, rules: &Rules) -> BySeat<Points> {
        if rules.leader_takes_sticks { self.final_scores() } else { self.scores }
    }

    /// The scores with the sticks still on the table given to the leader.
    pub(crate) fn final_scores(&self) -> BySeat<Points> {
        let mut scores = self.scores;
        scores[self.leader()] += Points::STICK * i32::from(self.sticks);
        scores
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DEALER_WINS: Ending = Ending::Won { by_dealer: true };
    const OTHER_WINS: Ending = Ending::Won { by_dealer: false };

    fn after(round: usize, scores: [i32; 4], ending: Ending) -> Option<(usize, u8)> {
        let round = Round::from_index(round).unwrap();
        let scores = BySeat(scores.map(Points));
        let now = Situation {
            round,
            dealer: round.dealer(),
            counters: 2,
            scores,
            ..Situation::default()
        };
        now.next_under(ending, &Rules::TENHOU).map(|next| (next.round.index(), next.counters))
    }

    #[test]
    fn the_deal_and_the_counters_move_on() {
        let even = [25_000; 4];
        assert_eq!(after(0, even, DEALER_WINS), Some((0, 3)));
        assert_eq!(after(0, even, OTHER_WINS), Some((1, 0)));
        assert_eq!(after(3, even, Ending::Exhausted { dealer_tenpai: false }), Some((4, 3)));
        assert_eq!(after(3, even, Ending::Exhausted { dealer_tenpai: true }), Some((3, 3)));
    }

    #[test]
    fn a_score_below_zero_ends_the_game_but_zero_does_not() {
        assert_eq!(after(0, [50_100, -100, 25_000, 25_000], OTHER_WINS), None);
        assert_eq!(after(0, [50_000, 0, 25_000, 25_000], OTHER_WINS), Some((1, 0)));
    }

    #[test]
    fn the_target_and_stopping_on_tenpai_are_switches() {
        let scores = BySeat([22_000, 22_000, 22_000, 34_000].map(Points));
        let last =
            Situation { round: Round(7), dealer: Seat::ALL[3], scores, ..Situation::default() };
        let ends = |ending, rules| last.next_under(ending, &Rules::named(rules).unwrap()).is_none();
        let (won, ready) =
            (Ending::Won { by_dealer: true }, Ending::Exhausted { dealer_tenpai: true });
        assert!(ends(ready, "tenhou") && !ends(ready, "tenpai_yame=off"));
        assert!(ends(won, "tenpai_yame=off") && !ends(won, "target_score=35000"));
    }

    #[test]
    fn the_last_dealer_stops_only_when_on_top_with_the_target() {
        assert_eq!(after(7, [20_000, 25_000, 25_000, 30_000], DEALER_WINS), None);
        assert_eq!(after(7, [20_000, 25_000, 25_000, 30_000], Ending::Aborted), Some((7, 3)));
        assert_eq!(after(7, [20_100, 25_000, 25_000, 29_900], DEALER_WINS), Some((7, 3)));
        assert_eq!(after(7, [30_000, 20_000, 20_000, 30_000], DEALER_WINS), Some((7, 3)));
    }

    #[test]
    fn sudden_death_lasts_one_wind() {
        assert_eq!(after(7, [25_000; 4], OTHER_WINS), Some((8, 0)));
        assert_eq!(after(8, [20_000, 30_000, 25_000, 25_000], OTHER_WINS), None);
        assert_eq!(after(11, [25_000; 4], OTHER_WINS), None);
    }

    #[test]
    fn ties_and_leftover_sticks_go_to_the_earlier_seat() {
        let scores = BySeat([20_000, 29_000, 20_000, 29_000].map(Points));
        assert_eq!(Players::Four.places(scores), BySeat([2, 0, 3, 1]));
        let end = Situation { sticks: 2, scores, ..Situation::default() };
        assert_eq!(end.final_scores().0[1], Points(31_000));
    }
}
