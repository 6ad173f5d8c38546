//! Counting how players fare, from events alone.

#[cfg(feature = "cli")]
use super::{Record, Report};
use crate::game::{Event, Rules, Situation};
use crate::stats::{Mean, Rate};
use crate::tiles::{BySeat, Points, Seat};

/// One player's results over any number of games. The rates are per hand.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Tally {
    pub(crate) wins: Rate,
    pub(crate) deal_ins: Rate,
    /// Declarations, whether or not the discard was won on.
    pub(crate) riichi: Rate,
    /// Hands opened by a chi, a pon or an open kan.
    pub(crate) calls: Rate,
    /// The gain from a win, counters and sticks included.
    pub(crate) win_points: Mean,
    /// The cost of a deal-in, as a positive number. A double ron is one deal-in.
    pub(crate) deal_in_points: Mean,
    /// The place, from 1, in each game that was finished.
    pub(crate) placement: Mean,
    /// How often each place was taken, first place first.
    pub(crate) places: [u64; 4],
    /// The final score in each game that was finished.
    pub(crate) score: Mean,
}

impl Tally {
    /// The hands that reached a result.
    #[cfg(any(feature = "arena", feature = "cli"))]
    pub(crate) fn hands(&self) -> u64 {
        self.wins.trials
    }

    /// The games that were finished.
    #[cfg(feature = "cli")]
    pub(crate) fn games(&self) -> u64 {
        self.placement.count()
    }

    #[cfg(feature = "cli")]
    pub(crate) fn merge(&mut self, other: &Self) {
        self.wins.merge(other.wins);
        self.deal_ins.merge(other.deal_ins);
        self.riichi.merge(other.riichi);
        self.calls.merge(other.calls);
        self.win_points.merge(other.win_points);
        self.deal_in_points.merge(other.deal_in_points);
        self.placement.merge(other.placement);
        self.score.merge(other.score);
        for (place, more) in self.places.iter_mut().zip(other.places) {
            *place += more;
        }
    }
}

#[cfg(feature = "cli")]
impl Record {
    /// Each seat's results in a [completed](Self::complete) game, without what its `report` puts in
    /// doubt: each hand with a fault, and then the final scores and places too.
    pub(crate) fn tallies(&self, report: &Report) -> BySeat<Tally> {
        let faults = report.faults().map(|fault| (fault.situation.round, fault.situation.counters));
        let (faulty, mut keeper) = (Vec::from_iter(faults), Scorekeeper::default());
        let mut is_sound = true;
        for event in &self.events {
            match event {
                Event::StartHand(deal) => is_sound = !faulty.contains(&(deal.round, deal.counters)),
                Event::EndGame(_) => is_sound = faulty.is_empty(),
                _ => {}
            }
            if is_sound {
                keeper.see(event);
            }
        }
        keeper.finish()
    }
}

/// What one seat has done in the hand being played.
#[derive(Debug, Clone, Copy, Default)]
struct HandSoFar {
    riichi: bool,
    called: bool,
    won: bool,
    dealt_in: bool,
    /// The change in score from the result, if the log tells it.
    change: Option<Points>,
}

/// Follows one game, masked or not, and keeps each seat's [`Tally`].
#[derive(Debug, Clone, Default)]
pub(crate) struct Scorekeeper {
    situation: Situation,
    hand: BySeat<HandSoFar>,
    has_result: bool,
    tallies: BySeat<Tally>,
    final_scores: Option<BySeat<Points>>,
}

impl Scorekeeper {
    /// One that has seen these events.
    pub(crate) fn after(events: &[Event]) -> Self {
        let mut keeper = Self::default();
        events.iter().for_each(|event| keeper.see(event));
        keeper
    }

    /// None until the game has ended.
    pub(crate) fn final_scores(&self) -> Option<BySeat<Points>> {
        self.final_scores
    }

    pub(crate) fn see(&mut self, event: &Event) {
        match event {
            Event::StartGame(start) => {
                let rules = Rules::TENHOU.for_players(start.players.unwrap_or_default());
                self.situation = Situation::starting(&rules);
            }
            Event::StartHand(deal) => {
                self.close_hand();
                self.situation.scores = deal.scores.unwrap_or(self.situation.scores);
                self.situation.sticks = deal.sticks.unwrap_or(self.situation.sticks);
            }
            Event::Meld { seat, meld } => self.hand[*seat].called |= meld.is_open(),
            Event::Riichi(seat) => self.hand[*seat].riichi = true,
            Event::RiichiAccepted(seat) => {
                self.situation.scores[*seat] -= Points::STICK;
                self.situation.sticks = self.situation.sticks.saturating_add(1);
            }
            Event::Win(win) => {
                self.hand[win.seat].won = true;
                self.hand[win.from].dealt_in |= win.from != win.seat;
                self.situation.sticks = 0;
                self.settle(win.deltas, win.scores);
            }
            Event::DrawnHand(drawn) => self.settle(drawn.deltas, drawn.scores),
            Event::EndHand => self.close_hand(),
            Event::EndGame(scores) => {
                self.close_hand();
                self.close_game(scores.unwrap_or_else(|| self.situation.final_scores()));
            }
            _ => {}
        }
    }

    /// Each seat's results. A hand or a game that has not ended is not counted.
    #[cfg(any(feature = "arena", feature = "cli"))]
    pub(crate) fn finish(mut self) -> BySeat<Tally> {
        self.close_hand();
        self.tallies
    }

    fn settle(&mut self, deltas: Option<BySeat<Points>>, scores: Option<BySeat<Points>>) {
        self.has_result = true;
        let before = self.situation.scores;
        let from_scores = scores.map(|after| BySeat::from_fn(|seat| after[seat] - before[seat]));
        let Some(deltas) = from_scores.or(deltas) else { return };
        self.situation.pay(deltas);
        for seat in Seat::ALL {
            *self.hand[seat].change.get_or_insert_default() += deltas[seat];
        }
    }

    fn close_hand(&mut self) {
        let hands = std::mem::take(&mut self.hand);
        if !std::mem::take(&mut self.has_result) {
            return;
        }
        for seat in self.situation.players.seats() {
            let (tally, hand) = (&mut self.tallies[seat], hands[seat]);
            tally.wins.record(hand.won);
            tally.deal_ins.record(hand.dealt_in);
            tally.riichi.record(hand.riichi);
            tally.calls.record(hand.called);
            match hand.change {
                Some(gain) if hand.won => tally.win_points.push(gain.0.into()),
                Some(loss) if hand.dealt_in => tally.deal_in_points.push(-f64::from(loss.0)),
                _ => {}
            }
        }
    }

    fn close_game(&mut self, scores: BySeat<Points>) {
        self.final_scores = Some(scores);
        let players = self.situation.players;
        for seat in players.seats() {
            let (tally, place) = (&mut self.tallies[seat], players.places(scores)[seat]);
            tally.places[place] += 1;
            tally.placement.push(place as f64 + 1.0);
            tally.score.push(scores[seat].0.into());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Win;

    fn ron(seat: usize, deltas: [i32; 4]) -> Event {
        let deltas = Some(BySeat(deltas.map(Points)));
        Event::Win(Box::new(Win { seat: Seat::ALL[seat], deltas, ..Win::default() }))
    }

    #[test]
    fn a_double_ron_is_two_wins_and_one_deal_in() {
        let mut keeper = Scorekeeper::default();
        let events = [
            Event::Riichi(Seat::ALL[1]),
            Event::RiichiAccepted(Seat::ALL[1]),
            ron(1, [-2000, 3000, 0, 0]),
            ron(2, [-8000, 0, 8000, 0]),
            Event::EndHand,
            Event::Riichi(Seat::ALL[3]),
            Event::EndGame(None),
        ];
        events.iter().for_each(|event| keeper.see(event));
        let [loser, second, first, bystander] = keeper.finish().0;
        assert_eq!((loser.deal_ins, loser.deal_in_points.value()), (Rate::new(1, 1), 10_000.0));
        assert_eq!((second.riichi, second.win_points.value()), (Rate::new(1, 1), 3000.0));
        assert_eq!((second.score.value(), second.placement.value()), (27_000.0, 2.0));
        assert_eq!((first.places, first.games()), ([1, 0, 0, 0], 1));
        assert_eq!((bystander.hands(), bystander.riichi.hits), (1, 0));
    }
}
