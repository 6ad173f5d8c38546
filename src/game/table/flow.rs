//! The order of play: which events follow from the players' answers.

use super::Table;
use crate::game::{
    Action, Deal, DrawReason, DrawnHand, Ending, Event, Phase, Situation, Wall,
    settle_exhaustive_draw, settle_win,
};
use crate::tiles::{BySeat, Meld, MeldKind, Seat};

impl Table {
    /// Queues what happens next, once every answer is in. False when the game is over.
    pub(super) fn plan(&mut self) -> bool {
        let answers = std::mem::take(&mut self.answers);
        match self.public().phase() {
            Phase::Idle | Phase::Dealt => match self.upcoming.take() {
                Some(situation) => self.deal(situation),
                None => return false,
            },
            Phase::Turn { seat, .. } => {
                self.play_turn(seat, answers[seat].expect("the player on turn has answered"));
            }
            Phase::Discarded { seat, .. } => {
                if !self.award_rons(seat, answers) {
                    self.follow_discard(seat, answers);
                }
            }
            Phase::Kan { seat, meld } => {
                if !self.award_rons(seat, answers) {
                    self.follow_kan(seat, meld);
                }
            }
            Phase::North { seat } => {
                if !self.award_rons(seat, answers) {
                    self.turn_indicators(self.public().kans());
                    self.replace(seat);
                }
            }
        }
        true
    }

    fn deal(&mut self, situation: Situation) {
        self.wall = (self.shuffler)(&situation);
        (self.draws, self.replacements, self.indicators) = (0, 0, 1);
        let Situation { players, round, dealer, counters, sticks, scores } = situation;
        let hand = |seat| self.wall.deal(players.turns_after(seat, dealer));
        self.queue.push_back(Event::StartHand(Box::new(Deal {
            round,
            dealer,
            counters,
            sticks: Some(sticks),
            scores: Some(scores),
            indicator: self.wall.0[Wall::FIRST_INDICATOR],
            hands: BySeat::from_fn(|seat| players.has(seat).then(|| hand(seat))),
        })));
        self.draw(dealer);
    }

    fn draw(&mut self, seat: Seat) {
        let tile = Some(self.wall.0[Wall::FIRST_DRAW + self.draws]);
        self.draws += 1;
        self.queue.push_back(Event::Draw { seat, tile });
    }

    fn play_turn(&mut self, seat: Seat, action: Action) {
        let event = match action {
            Action::Discard { tile, tsumogiri } => {
                // An open kan's indicator is turned only once the discard is chosen.
                self.turn_indicators(self.public().kans());
                Event::Discard { seat, tile, tsumogiri }
            }
            Action::Riichi => Event::Riichi(seat),
            Action::Meld(meld) => match (meld.kind(), meld.tiles()) {
                (MeldKind::AddedKan, &[a, b, c, tile]) => {
                    Event::AddedKan { seat, tile, pon: [a, b, c] }
                }
                _ => Event::Meld { seat, meld },
            },
            Action::North => Event::North(seat),
            Action::Win => return self.award(&[seat]),
            Action::NineTerminals => {
                return self.abort(DrawReason::NineTerminals, &[seat]);
            }
            Action::Pass => unreachable!("passing is not legal on one's own turn"),
        };
        self.queue.push_back(event);
    }

    /// Turns indicators until this many kans have theirs.
    fn turn_indicators(&mut self, kans: usize) {
        while self.indicators <= kans && self.public().rules().kan_dora {
            self.queue
                .push_back(Event::Indicator(self.wall.0[Wall::FIRST_INDICATOR + self.indicators]));
            self.indicators += 1;
        }
    }

    fn follow_kan(&mut self, seat: Seat, meld: Meld) {
        let at_once = !meld.is_open() || self.public().rules().kan_dora_at_once;
        self.turn_indicators(self.public().kans() - usize::from(!at_once));
        self.replace(seat);
    }

    /// Norths can use up the four replacement tiles. More come from the live wall.
    fn replace(&mut self, seat: Seat) {
        let place = Wall::FIRST_REPLACEMENT + self.replacements;
        if place >= Wall::FIRST_INDICATOR {
            return self.draw(seat);
        }
        self.replacements += 1;
        self.queue.push_back(Event::Draw { seat, tile: Some(self.wall.0[place]) });
    }

    fn follow_discard(&mut self, from: Seat, answers: BySeat<Option<Action>>) {
        let board = self.public();
        if board.player(from).owes_stick() {
            // The answers wait for the next round of planning, which sees the stick paid.
            self.answers = answers;
            return self.queue.push_back(Event::RiichiAccepted(from));
        }
        let calls = answers.iter().filter_map(|(seat, answer)| match answer {
            Some(Action::Meld(meld)) => Some((seat, *meld)),
            _ => None,
        });
        if let Some((seat, meld)) = calls.max_by_key(|(_, meld)| meld.kind() != MeldKind::Chi) {
            self.queue.push_back(Event::Meld { seat, meld });
        } else if let Some(reason) = board.pending_abort() {
            let shown: &[Seat] = if reason == DrawReason::FourRiichi { &Seat::ALL } else { &[] };
            self.abort(reason, shown);
        } else if board.draws_left() == 0 {
            self.exhaust();
        } else {
            self.draw(board.players().next(from));
        }
    }

    /// Ends the hand if anyone claimed the tile of `from`.
    fn award_rons(&mut self, from: Seat, answers: BySeat<Option<Action>>) -> bool {
        let winners: Vec<_> =
            from.others().into_iter().filter(|&seat| answers[seat] == Some(Action::Win)).collect();
        match winners.len() {
            0 => return false,
            3 if self.public().rules().triple_ron_aborts => {
                self.abort(DrawReason::TripleRon, &winners);
            }
            _ if self.public().rules().head_bump => self.award(&winners[..1]),
            _ => self.award(&winners),
        }
        true
    }

    fn award(&mut self, winners: &[Seat]) {
        let mut after = Situation { sticks: 0, ..*self.public().situation() };
        let ura = self.wall.ura_indicators(self.public().indicators().len());
        for &seat in winners {
            let mut win = settle_win(&self.boards[seat], ura, seat == winners[0])
                .expect("a legal win has a score");
            after.pay(win.deltas.unwrap_or_default());
            win.scores = Some(after.scores);
            self.queue.push_back(Event::Win(Box::new(win)));
        }
        self.end_hand(after, Ending::Won { by_dealer: winners.contains(&after.dealer) });
    }

    fn exhaust(&mut self) {
        let mut drawn = settle_exhaustive_draw(&self.boards);
        let mut after = *self.public().situation();
        after.pay(drawn.deltas.unwrap_or_default());
        drawn.scores = Some(after.scores);
        self.queue.push_back(Event::DrawnHand(Box::new(drawn)));
        self.end_hand(
            after,
            Ending::Exhausted { dealer_tenpai: self.boards[after.dealer].is_tenpai() },
        );
    }

    fn abort(&mut self, reason: DrawReason, shown: &[Seat]) {
        let situation = *self.public().situation();
        self.queue.push_back(Event::DrawnHand(Box::new(DrawnHand {
            reason: Some(reason),
            seat: shown.first().copied().filter(|_| reason == DrawReason::NineTerminals),
            tenpai: None,
            hands: BySeat::from_fn(|seat| shown.contains(&seat).then(|| self.boards[seat].hand())),
            deltas: Some(BySeat::default()),
            scores: Some(situation.scores),
        })));
        self.end_hand(situation, Ending::Aborted);
    }

    fn end_hand(&mut self, after: Situation, ending: Ending) {
        self.queue.push_back(Event::EndHand);
        self.upcoming = after.next_under(ending, self.public().rules());
        if self.upcoming.is_none() {
            let scores = after.final_scores_under(self.public().rules());
            self.queue.push_back(Event::EndGame(Some(scores)));
        }
    }
}
