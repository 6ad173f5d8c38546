//! From a described position to its board.

use super::{Setup, SetupError};
use crate::game::player::Riichi;
use crate::game::{Board, Discard, Phase, Player, Situation, TurnStart};
use crate::shanten;
use crate::tiles::{BySeat, Meld, MeldKind, Points, Seat, Tile, Who};

impl Board {
    /// The board of a described position. With no scores given they are even, and a river that is
    /// not given is left empty, which the built-in players take as typical of the turn.
    ///
    /// ```
    /// use oshihiki::{Action, Board, Setup};
    ///
    /// let board = Board::from_setup(&Setup::new("123m456p789s23s115z".parse()?))?;
    /// assert!(board.is_legal(Action::Riichi));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the position is impossible.
    pub fn from_setup(setup: &Setup) -> Result<Self, SetupError> {
        Ok(Self::posed(setup)?.0)
    }

    /// The same, and how many turns of ours the other rivers show after the end of our own.
    pub(crate) fn posed(setup: &Setup) -> Result<(Self, usize), SetupError> {
        let (sightings, round, rules) = (setup.check()?, setup.check_game()?, setup.rules);
        let (dealer, players) = (round.dealer(), rules.players);
        let (ours, count) =
            (players.after(dealer, setup.seat_wind as usize), players.count() as u8);
        let scores = setup.scores.map_or(Situation::starting(&rules).scores, |scores| {
            BySeat::from_fn(|seat| scores[players.turns_after(seat, dealer)])
        });
        // The last of our draws is the wall's last tile but one.
        let last = setup.offer.map_or(ours, |(who, _)| players.seat(who, ours));
        let ahead =
            players.turns_after(ours, players.next(last)) as u8 + u8::from(setup.offer_is_aside);
        let draws_left =
            (count * setup.draws + ahead).saturating_sub(count - 2).min(players.draws() - 1);
        let mut board = Self {
            sightings,
            situation: Situation {
                players,
                round,
                dealer,
                counters: setup.honba,
                sticks: setup.sticks,
                scores,
            },
            indicators: setup.indicators.iter().copied().collect(),
            draws_left: setup.wall.unwrap_or(draws_left),
            hand: setup.hand,
            drawn: setup.drawn_tile(),
            ..Self::new(ours, rules)
        };
        board.waits = shanten::waits(board.hand_before_draw());
        for who in Who::ALL {
            let player = &mut board.seats[players.seat(who, ours)];
            setup.melds_of(who).for_each(|&meld| player.add_meld(meld));
            player.norths = setup.norths_of(who);
        }
        let unwritten = board.lay_rivers(setup);
        board.pay_for_riichi(setup);
        if setup.offer_is_aside {
            board.seats[last].norths += 1;
            board.phase = Phase::North { seat: last };
        } else if let Some((_, discard)) = setup.offer {
            board.lay(last, discard);
        } else if board.drawn.is_some() {
            board.phase = Phase::Turn { seat: ours, start: TurnStart::Draw };
        } else {
            board.phase = Phase::Idle;
        }
        Ok((board, unwritten))
    }

    /// Lays the discards in the order of play, which tells what has passed each riichi and who fed
    /// each meld. Gives the count of our turns that came after the end of our river.
    fn lay_rivers(&mut self, setup: &Setup) -> usize {
        let ours = self.seat;
        let mut rivers = BySeat::from_fn(|seat| setup.turns_of(self.who(seat)).into_iter());
        let (lengths, mut unwritten) = (BySeat::from_fn(|seat| rivers[seat].len()), 0);
        let mut calls = BySeat::from_fn(|seat| {
            Vec::from_iter(self.seats[seat].melds.iter().copied().filter(Meld::is_open))
        });
        let (players, mut seat, mut steps) = (self.players(), self.situation.dealer, 0);
        let to_play = setup.offer.map(|(who, _)| self.seat_of(who)).or(self.drawn.map(|_| ours));
        while rivers.0.iter().any(|river| river.len() > 0) || to_play.is_some_and(|it| it != seat) {
            let mut next = players.next(seat);
            let turn = rivers[seat].next();
            if turn.flatten().is_none() {
                self.seats[seat].may_have_changed_hand();
            }
            if seat == ours && turn.is_none() {
                unwritten += 1;
            } else if seat == ours && rivers[ours].len() == 0 && self.drawn.is_some() {
                // All have had a turn between our last discard and this draw, written or not.
                self.opponents().for_each(|other| self.seats[other].ippatsu = false);
            }
            if let Some(Some(discard)) = turn {
                self.lay(seat, discard);
                self.let_pass();
                if discard.riichi {
                    self.seats[seat].riichi = Riichi::Accepted;
                    self.seats[seat].ippatsu = self.rules.ippatsu;
                }
                if discard.called {
                    self.end_ippatsu();
                    if let Some((caller, meld)) = take_call(&mut calls, seat, discard) {
                        self.note_source(caller, meld, discard.tile, seat);
                        self.seats[caller].note_call();
                        next = caller;
                    }
                }
            } else if turn.is_some() && seat != ours {
                self.seats[seat].ippatsu = false;
            } else if seat == ours {
                self.seats[seat].ippatsu &= turn.is_none();
                // A discard of ours that is not given ends a passing furiten all the same.
                self.missed_win &= self.me().is_locked();
            }
            steps += players.turns_after(next, seat);
            seat = next;
        }
        if self.rivers_stop_short(steps, seat) {
            self.seats.0.iter_mut().for_each(Player::may_have_changed_hand);
        }
        // A river that stops turns short of the present leaves out what ended the ippatsu.
        let turns = usize::from(self.turns_played());
        for seat in Seat::ALL {
            self.seats[seat].ippatsu &= lengths[seat] + 1 >= turns;
        }
        unwritten
    }

    /// Whether the wall puts our next turn later than the rivers do, which reach `seat` in so many
    /// `steps` round the table.
    fn rivers_stop_short(&self, steps: usize, seat: Seat) -> bool {
        let players = self.players();
        let our_turn = |steps| (steps + players.turns_after(self.seat, seat)) / players.count();
        let earlier_draws = (players.draws() - self.draws_left).saturating_sub(1);
        our_turn(earlier_draws.into()) > our_turn(steps + self.replacements())
    }

    /// Marks a `meld` of `caller` as made with the tile that was `called` from a seat.
    fn note_source(&mut self, caller: Seat, meld: Meld, called: Tile, from: Seat) {
        let mut consumed = meld.tiles().to_vec();
        let Some(place) = consumed.iter().position(|&tile| tile == called) else { return };
        consumed.remove(place);
        let unsourced = |it: &&mut Meld| **it == meld && it.from().is_none();
        if let Some(slot) = self.seats[caller].melds.iter_mut().find(unsourced) {
            *slot = Meld::call(called, &consumed, Some(from)).unwrap_or(meld);
        }
    }

    fn lay(&mut self, seat: Seat, discard: Discard) {
        let was_called = |player: &Player| player.river.iter().any(|discard| discard.called);
        let is_first = self.seats[seat].river.is_empty()
            && self.turns_played() <= 1
            && !self.seats.0.iter().any(was_called);
        let is_locked = self.seats[seat].is_locked();
        self.add_discard(seat, Discard { tsumogiri: discard.tsumogiri || is_locked, ..discard });
        self.seats[seat].double_riichi |= discard.riichi && is_first;
        self.missed_win &= seat != self.seat || is_locked;
    }

    /// Puts this hand's sticks on the table, unless the position has them there already.
    fn pay_for_riichi(&mut self, setup: &Setup) {
        let declarers = Seat::ALL.into_iter().filter(|&seat| self.seats[seat].in_riichi());
        let count = declarers.clone().count() as u8;
        let are_paid = setup.missing_points() == Points::STICK * i32::from(count);
        if setup.scores.is_none() || !are_paid && setup.sticks < count {
            declarers.for_each(|seat| self.situation.scores[seat] -= Points::STICK);
        }
        if are_paid || setup.sticks < count {
            self.situation.sticks = setup.sticks.saturating_add(count);
        }
    }
}

/// Who called the `discard` of `from`. Their meld is taken off the list, and given too.
fn take_call(calls: &mut BySeat<Vec<Meld>>, from: Seat, discard: Discard) -> Option<(Seat, Meld)> {
    let fits = from.others().into_iter().filter_map(|caller| {
        let has_it = |meld: &Meld| {
            meld.tiles().contains(&discard.tile)
                && (meld.kind() != MeldKind::Chi || caller == from.after(1))
        };
        let place = calls[caller].iter().position(has_it)?;
        Some((calls[caller][place].called() != Some(discard.tile), place, caller))
    });
    let (_, place, caller) = fits.min()?;
    Some((caller, calls[caller].remove(place)))
}
