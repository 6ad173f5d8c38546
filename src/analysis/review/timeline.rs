//! A game cut into hands, and each hand into the moments at which one seat had to act.

use std::ops::Range;

use ahash::HashMap;

use super::played::played;
use super::scene::Concealed;
use super::{Address, HandId, Scene};
use crate::game::{Board, BoardError, DrawReason, DrawnHand, Event, Phase, Rules, Situation, Win};
use crate::mjai::Remark;
use crate::policy::Candidate;
use crate::tiles::{BySeat, Kind, Players, Points, Seat};

/// One game as one seat lived it.
#[derive(Debug, Clone)]
pub(crate) struct Timeline {
    pub(crate) seat: Seat,
    pub(crate) players: Players,
    pub(crate) hands: Vec<PlayedHand>,
    /// The scores where the log ends.
    pub(crate) scores: BySeat<Points>,
    pub(crate) is_finished: bool,
    /// The index of the first impossible event, and its cause. A hand is followed up to such an
    /// event, and the game goes on from the next deal.
    pub(crate) fault: Option<(usize, BoardError)>,
}

/// One hand.
#[derive(Debug, Clone)]
pub(crate) struct PlayedHand {
    pub(crate) start: Situation,
    /// The events that were followed, from the deal on.
    pub(crate) events: Range<usize>,
    #[cfg_attr(not(feature = "page"), expect(dead_code))]
    pub(crate) dealt: Scene,
    pub(crate) moments: Vec<Moment>,
    /// Each riichi, meld and north, with its place among the events.
    pub(crate) declarations: Vec<(usize, Event)>,
    /// The table just before the hand ended, or the log did.
    pub(crate) last: Scene,
    /// The wins, with the tiles and the value filled in where the log allows.
    pub(crate) wins: Vec<Win>,
    pub(crate) drawn: Option<DrawnHand>,
    /// The scores afterwards.
    pub(crate) scores: BySeat<Points>,
}

/// A point at which the seat had to act. A riichi, chi or pon is one moment with its discard.
#[derive(Debug, Clone)]
pub(crate) struct Moment {
    pub(crate) address: Address,
    /// The index of the event that prompted it.
    pub(crate) event: usize,
    /// The table right after that event. An open kan's indicator, which logs put before the
    /// discard although it is turned after the choice, is therefore not on it.
    pub(crate) scene: Scene,
    /// The move made, without figures, if the log tells it.
    pub(crate) played: Option<Candidate>,
    pub(crate) remark: Option<Remark>,
}

impl Timeline {
    pub(crate) fn of(events: &[Event], rules: Rules, seat: Seat) -> Self {
        let rules = match events.first() {
            Some(Event::StartGame(start)) => rules.told(start),
            _ => rules,
        };
        let mut onlooker = Onlooker::new(seat, rules);
        let mut hands: Vec<PlayedHand> = Vec::new();
        let (mut fault, mut lost) = (None, false);
        for (index, event) in events.iter().enumerate() {
            if lost && !matches!(event, Event::StartHand(_) | Event::EndGame(Some(_))) {
                continue;
            }
            let followed = onlooker.apply(event);
            lost = followed.is_err();
            match (followed, event, hands.last_mut()) {
                (Err(cause), ..) => fault = fault.or(Some((index, cause))),
                (_, Event::StartHand(_), previous) => {
                    let hand = PlayedHand::dealt(&onlooker, index);
                    // Where a log leaves the payments out, the next deal still shows them.
                    if let Some(previous) = previous {
                        previous.scores = hand.start.scores;
                    }
                    hands.push(hand);
                }
                (_, Event::EndGame(_), _) | (.., None) => {}
                (.., Some(hand)) => hand.follow(&onlooker, index, events),
            }
        }
        hands.iter_mut().for_each(|hand| letter(&mut hand.moments));
        let is_finished = matches!(events.last(), Some(Event::EndGame(_)));
        let (players, scores) = (rules.players, onlooker.ours().situation().scores);
        Self { seat, players, hands, scores, is_finished, fault }
    }

    /// Gives each moment what its player said of it.
    pub(super) fn add_remarks(&mut self, remarks: &[(usize, Seat, Remark)]) {
        let ours = remarks.iter().filter(|remark| remark.1 == self.seat);
        let mut by_event: HashMap<_, _> = ours.map(|(event, _, remark)| (*event, remark)).collect();
        for moment in self.hands.iter_mut().flat_map(|hand| &mut hand.moments) {
            moment.remark = by_event.remove(&moment.event).cloned();
        }
    }

    /// Each hand with its share of `items`, of which there is one for each moment.
    pub(super) fn by_hand<'a, T>(
        &'a self,
        items: &'a [T],
    ) -> impl Iterator<Item = (&'a PlayedHand, &'a [T])> {
        self.hands
            .iter()
            .scan(items, |rest, hand| Some((hand, rest.split_off(..hand.moments.len())?)))
    }

    pub(crate) fn moments(&self) -> impl Iterator<Item = &Moment> {
        self.hands.iter().flat_map(|hand| &hand.moments)
    }
}

impl PlayedHand {
    pub(crate) fn id(&self) -> HandId {
        HandId::of(&self.start)
    }

    /// How the hand ended, in a word or two.
    #[cfg(feature = "cli")]
    pub(crate) fn outcome(&self) -> String {
        match (self.wins.first(), &self.drawn) {
            (Some(win), _) if win.seat == win.from => "tsumo".into(),
            (Some(_), _) => "ron".into(),
            (None, Some(drawn)) => drawn.reason.map_or("drawn".into(), |reason| reason.to_string()),
            (None, None) => "cut short".into(),
        }
    }

    /// The wins or the draw, as events.
    #[cfg(any(feature = "app", feature = "cli"))]
    pub(crate) fn endings(&self) -> impl Iterator<Item = Event> {
        let wins = self.wins.iter().map(|win| Event::Win(Box::new(win.clone())));
        wins.chain(self.drawn.iter().map(|drawn| Event::DrawnHand(Box::new(drawn.clone()))))
    }

    fn dealt(onlooker: &Onlooker, index: usize) -> Self {
        let start = *onlooker.ours().situation();
        Self {
            start,
            events: index..index + 1,
            dealt: onlooker.scene(),
            moments: Vec::new(),
            declarations: Vec::new(),
            last: onlooker.scene(),
            wins: Vec::new(),
            drawn: None,
            scores: start.scores,
        }
    }

    /// Takes in the event at `index`, which `onlooker` has just seen.
    fn follow(&mut self, onlooker: &Onlooker, index: usize, events: &[Event]) {
        let board = onlooker.ours();
        self.events.end = index + 1;
        self.scores = board.situation().scores;
        match &events[index] {
            Event::Win(win) => {
                let win = onlooker.completed(win);
                let drawn = win.tile.filter(|_| win.from == win.seat);
                let shown = win.hand.map(|hand| Concealed { hand, drawn });
                self.last.hands[win.seat] = self.last.hands[win.seat].or(shown);
                self.wins.push(win);
            }
            Event::DrawnHand(drawn) => {
                for (seat, hand) in drawn.hands.iter() {
                    let shown = hand.map(|hand| Concealed { hand, drawn: None });
                    self.last.hands[seat] = self.last.hands[seat].or(shown);
                }
                let exhausted = (board.draws_left() == 0).then_some(DrawReason::Exhaustive);
                self.drawn =
                    Some(DrawnHand { reason: drawn.reason.or(exhausted), ..(**drawn).clone() });
            }
            Event::EndHand => {}
            event => {
                self.last = onlooker.scene();
                if matches!(
                    event,
                    Event::Riichi(_)
                        | Event::Meld { .. }
                        | Event::AddedKan { .. }
                        | Event::North(_)
                ) {
                    self.declarations.push((index, event.clone()));
                }
                // Our own riichi or call prompts only the discard that belongs to it.
                let is_follow_up = matches!(event, Event::Riichi(_) | Event::Meld { .. })
                    && board.offered().is_none();
                if event.can_prompt() && !is_follow_up && board.must_act() {
                    let turn = board.me().river().len() + 1;
                    self.moments.push(Moment {
                        address: Address { hand: self.id(), turn, letter: None },
                        event: index,
                        scene: self.last.clone(),
                        played: played(board, &events[index + 1..]),
                        remark: None,
                    });
                }
            }
        }
    }
}

/// Tells apart the moments that share a turn.
fn letter(moments: &mut [Moment]) {
    for turn in moments.chunk_by_mut(|a, b| a.address.turn == b.address.turn) {
        for (moment, letter) in turn.split_last_mut().into_iter().flat_map(|it| it.1).zip('a'..='z')
        {
            moment.address.letter = Some(letter);
        }
    }
}

/// Follows the board of every seat whose tiles the log shows.
struct Onlooker {
    seat: Seat,
    boards: BySeat<Board>,
    visible: BySeat<bool>,
    /// The boards as they stood before the hand's first win.
    at_win: Option<BySeat<Board>>,
}

impl Onlooker {
    fn new(seat: Seat, rules: Rules) -> Self {
        let boards = BySeat::from_fn(|seat| Board::new(seat, rules));
        Self {
            seat,
            boards,
            visible: BySeat::from_fn(|seat| rules.players.has(seat)),
            at_win: None,
        }
    }

    fn ours(&self) -> &Board {
        &self.boards[self.seat]
    }

    fn apply(&mut self, event: &Event) -> Result<(), BoardError> {
        let players = self.ours().players();
        match event {
            Event::StartHand(_) => {
                (self.visible, self.at_win) = (BySeat::from_fn(|seat| players.has(seat)), None);
            }
            Event::Win(_) if self.at_win.is_none() => self.at_win = Some(self.boards.clone()),
            _ => {}
        }
        for seat in players.seats() {
            match self.visible[seat].then(|| self.boards[seat].apply(event)) {
                Some(Err(BoardError::Hidden(_))) if seat != self.seat => self.visible[seat] = false,
                Some(Err(cause)) => return Err(cause),
                _ => {}
            }
        }
        Ok(())
    }

    fn scene(&self) -> Scene {
        let hand = |seat| self.visible[seat].then(|| Concealed::of(&self.boards[seat]));
        Scene { board: self.ours().clone(), hands: BySeat::from_fn(hand) }
    }

    /// `win`, which has just been seen, with what the boards can add to it.
    fn completed(&self, win: &Win) -> Win {
        let mut win = win.clone();
        let Some(boards) = &self.at_win else { return win };
        let board = &boards[if self.visible[win.seat] { win.seat } else { self.seat }];
        let is_ron = win.from != win.seat;
        let our_discard = || board.me().river().last().map(|discard| discard.tile);
        let our_north = matches!(board.phase(), Phase::North { .. }).then(|| Kind::NORTH.into());
        let ron_tile = board.offered().map(|(_, tile)| tile).or(our_north).or_else(our_discard);
        win.tile = win.tile.or(ron_tile.filter(|_| is_ron));
        if self.visible[win.seat] {
            win.tile = win.tile.or(board.drawn());
            win.hand = Some(board.hand_before_draw());
        }
        win.score = win.score.or_else(|| board.rescore(&win));
        if win.score.is_none() && win.han_and_fu.is_none() && self.visible[win.seat] {
            // Without its ura indicators a riichi hand would come out too low.
            let ura = win.ura_indicators.as_deref().or((!board.me().in_riichi()).then_some(&[]));
            win.score = ura.and_then(|ura| board.score_win(ura).ok());
        }
        win
    }
}
