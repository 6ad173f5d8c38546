//! One round of koi-koi, from the deal to a stop or the last card.

use arrayvec::ArrayVec;
use rand::seq::SliceRandom;

use super::card::DECK;
use super::{Card, Cards, Holding, Rules};
use crate::stats::Generator;

const HAND: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    /// Puts down a card from the hand, or the one turned from the stock, and takes table cards.
    Lay {
        card: Card,
        takes: Cards,
    },
    Stop,
    KoiKoi,
}

/// Each card of a hand can have two matches to choose from.
pub(super) type Choices = ArrayVec<Choice, { 2 * HAND }>;

/// Something that both players see happen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Event {
    pub(crate) player: usize,
    pub(crate) choice: Choice,
    pub(crate) from_stock: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Playing,
    Turned(Card),
    /// The player has a new or better yaku.
    Deciding,
    Over(Option<Win>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Win {
    pub(crate) player: usize,
    pub(crate) score: usize,
}

/// What the player to move can know. Agents get nothing else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct View {
    pub(crate) player: usize,
    pub(crate) hand: Cards,
    pub(crate) table: Cards,
    pub(crate) captured: [Cards; 2],
    /// The points at which each player last called koi-koi, or zero.
    called_at: [usize; 2],
    opponent_cards: usize,
    phase: Phase,
}

impl View {
    pub(crate) fn choices(&self) -> Choices {
        let mut choices = Choices::new();
        let cards = match self.phase {
            Phase::Playing => self.hand,
            Phase::Turned(card) => card.into(),
            Phase::Deciding => return [Choice::Stop, Choice::KoiKoi].into_iter().collect(),
            Phase::Over(_) => return choices,
        };
        for card in cards.iter() {
            let matches = self.table.matching(card);
            if matches.len() == 2 {
                choices.extend(matches.iter().map(|one| Choice::Lay { card, takes: one.into() }));
            } else {
                // Three on the table go together, or two of them could never be taken.
                choices.push(Choice::Lay { card, takes: matches });
            }
        }
        choices
    }

    /// The card from the stock that is waiting to be laid.
    pub(crate) fn turned(&self) -> Option<Card> {
        if let Phase::Turned(card) = self.phase { Some(card) } else { None }
    }

    pub(crate) fn holding(&self, player: usize) -> Holding {
        Holding::of(self.captured[player].iter())
    }

    /// What stopping pays. Once either player has called koi-koi, it is doubled.
    pub(crate) fn payout(&self, rules: Rules) -> usize {
        self.holding(self.player).score(rules) * if self.called_at == [0, 0] { 1 } else { 2 }
    }

    /// A round that fits this view, with the unseen cards dealt at random.
    pub(super) fn imagine(&self, rules: Rules, rng: &mut Generator) -> Round {
        let seen = self.hand.with(self.table).with(self.captured[0]).with(self.captured[1]);
        let seen = self.turned().map_or(seen, |card| seen.with(card));
        let mut stock: ArrayVec<Card, DECK> = Cards::ALL.without(seen).iter().collect();
        stock.shuffle(rng);
        let waiting_hand = stock.drain(stock.len() - self.opponent_cards..).collect();
        Round { rules, view: *self, waiting_hand, stock }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Round {
    rules: Rules,
    view: View,
    /// The hand of the player who is not to move.
    waiting_hand: Cards,
    stock: ArrayVec<Card, DECK>,
}

impl Round {
    pub(super) fn deal(rules: Rules, dealer: usize, rng: &mut Generator) -> Self {
        loop {
            let mut stock = ArrayVec::from(Card::deck());
            stock.shuffle(rng);
            let [hand, waiting_hand, table] =
                [(); 3].map(|()| stock.drain(stock.len() - HAND..).collect::<Cards>());
            // A whole month on the table could never be taken, so it is dealt again.
            if table.iter().all(|card| table.matching(card).len() < 4) {
                let view = View {
                    player: dealer,
                    hand,
                    table,
                    captured: Default::default(),
                    called_at: [0; 2],
                    opponent_cards: HAND,
                    phase: Phase::Playing,
                };
                return Self { rules, view, waiting_hand, stock };
            }
        }
    }

    pub(crate) fn view(&self) -> &View {
        &self.view
    }

    pub(crate) fn is_over(&self) -> bool {
        matches!(self.view.phase, Phase::Over(_))
    }

    /// None until someone stops, and for good if the cards run out first.
    pub(crate) fn win(&self) -> Option<Win> {
        if let Phase::Over(win) = self.view.phase { win } else { None }
    }

    /// Makes one of the view's choices.
    pub(crate) fn apply(&mut self, choice: Choice) -> Event {
        let View { player, phase, .. } = self.view;
        match choice {
            Choice::Lay { card, takes } => {
                self.lay(card, takes);
                if phase == Phase::Playing {
                    let turned = self.stock.pop().expect("the stock outlasts the hands");
                    self.view.phase = Phase::Turned(turned);
                } else {
                    self.look_for_yaku();
                }
            }
            Choice::Stop => self.stop(),
            Choice::KoiKoi => {
                self.view.called_at[player] = self.points();
                self.pass_turn();
            }
        }
        Event { player, choice, from_stock: matches!(phase, Phase::Turned(_)) }
    }

    /// Plays to the end. `choose` is asked only when there is more than one choice.
    pub(super) fn play_out(&mut self, mut choose: impl FnMut(&View, &[Choice]) -> Choice) {
        loop {
            match &self.view.choices()[..] {
                [] => return,
                &[only] => self.apply(only),
                choices => self.apply(choose(&self.view, choices)),
            };
        }
    }

    fn lay(&mut self, card: Card, takes: Cards) {
        let view = &mut self.view;
        view.hand = view.hand.without(card);
        if takes.is_empty() {
            view.table = view.table.with(card);
        } else {
            view.table = view.table.without(takes);
            view.captured[view.player] = view.captured[view.player].with(takes).with(card);
        }
    }

    fn look_for_yaku(&mut self) {
        if self.points() <= self.view.called_at[self.view.player] {
            self.pass_turn();
        } else if self.view.hand.is_empty() {
            self.stop();
        } else {
            self.view.phase = Phase::Deciding;
        }
    }

    fn points(&self) -> usize {
        self.view.holding(self.view.player).points(self.rules)
    }

    fn stop(&mut self) {
        let win = Win { player: self.view.player, score: self.view.payout(self.rules) };
        self.view.phase = Phase::Over(Some(win));
    }

    fn pass_turn(&mut self) {
        let view = &mut self.view;
        view.player = 1 - view.player;
        view.opponent_cards = view.hand.len();
        std::mem::swap(&mut view.hand, &mut self.waiting_hand);
        view.phase = if view.hand.is_empty() { Phase::Over(None) } else { Phase::Playing };
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;

    use super::super::parse_cards;
    use super::*;
    use crate::stats::generator;

    fn cards(names: &str) -> Cards {
        parse_cards(&names.split(' ').collect::<Vec<_>>(), false).unwrap().into_iter().collect()
    }

    /// Player 0 is about to make moon viewing, and player 1 three brights. The stock takes nothing.
    fn race() -> Round {
        let view = View {
            player: 0,
            hand: cards("moon 7-chaff 2-chaff"),
            table: cards("8-chaff 12-chaff boar"),
            captured: [cards("cup deer butterflies"), cards("crane curtain")],
            called_at: [0; 2],
            opponent_cards: 3,
            phase: Phase::Playing,
        };
        let stock = cards("4-chaff 5-chaff 11-chaff").iter().collect();
        Round {
            rules: Rules::default(),
            view,
            waiting_hand: cards("phoenix 1-chaff 3-chaff"),
            stock,
        }
    }

    /// Plays each named card and the card from the stock, or makes the named call.
    fn win_after(script: &str) -> Option<Win> {
        let mut round = race();
        for word in script.split(' ') {
            let is_named = |choice: &Choice| match *choice {
                Choice::Lay { card, .. } => card.to_string().ends_with(word),
                Choice::Stop => word == "stop",
                Choice::KoiKoi => word == "koi-koi",
            };
            round.apply(round.view.choices().into_iter().find(is_named).unwrap());
            if round.view.turned().is_some() {
                round.apply(round.view.choices()[0]);
            }
        }
        round.win()
    }

    #[test]
    fn koi_koi_doubles_the_next_win_for_either_player() {
        assert_eq!(win_after("moon stop"), Some(Win { player: 0, score: 5 }));
        assert_eq!(win_after("moon koi-koi phoenix stop"), Some(Win { player: 1, score: 10 }));
        // Ten points, doubled for being seven or more and again for the call.
        let further = win_after("moon koi-koi jan-chaff jul-chaff stop");
        assert_eq!(further, Some(Win { player: 0, score: 40 }));
        assert_eq!(win_after("moon koi-koi jan-chaff feb-chaff"), None);
    }

    #[test]
    fn real_and_imagined_rounds_hold_each_card_once() {
        let check = |round: &Round| {
            let View { hand, table, captured, .. } = round.view;
            let piles = [hand, table, captured[0], captured[1], round.waiting_hand];
            let loose = round.stock.iter().copied().chain(round.view.turned());
            let all: Vec<Card> = piles.into_iter().flat_map(Cards::iter).chain(loose).collect();
            assert_eq!((all.len(), all.into_iter().collect()), (DECK, Cards::ALL));
        };
        for index in 0..200 {
            let mut rng = generator(7, index);
            let mut round = Round::deal(Rules::default(), 0, &mut rng);
            while let Some(&choice) = round.view.choices().choose(&mut rng) {
                let imagined = round.view.imagine(round.rules, &mut rng);
                assert_eq!(imagined.waiting_hand.len(), round.waiting_hand.len());
                check(&imagined);
                round.apply(choice);
                check(&round);
            }
        }
    }
}
