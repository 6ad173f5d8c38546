//! Every player's moves in a game, as steps to put between those of a review.

use super::Step;
use crate::analysis::{Scene, Study};
use crate::game::{Board, Event};
use crate::locale::{Language, say};
use crate::tiles::{BySeat, Seat};

/// The table after one discard, call or north.
pub(crate) struct Move<'a> {
    hand: usize,
    /// Among the moves of its hand, from 1.
    number: usize,
    /// Its place among the events, with that event.
    event: (usize, &'a Event),
    scene: Scene,
}

impl<'a> Move<'a> {
    /// As far as the timeline of `study` follows each hand.
    pub(crate) fn all(study: &'a Study) -> Vec<Self> {
        let (events, ours) = (&study.record.events, study.timeline.seat);
        let mut moves = Vec::new();
        for (hand, played) in study.timeline.hands.iter().enumerate() {
            // A board is dropped once the log hides its tiles.
            let mut boards = BySeat::from_fn(|seat| {
                played.dealt.hands[seat]?;
                let mut board = Board::new(seat, *played.dealt.board.rules());
                board.apply(&events[played.events.start]).ok().map(|()| board)
            });
            let first = moves.len();
            for index in played.events.clone().skip(1) {
                let event = &events[index];
                for board in &mut boards.0 {
                    board.take_if(|board| board.apply(event).is_err());
                }
                if let (Some(board), Some(_)) = (&boards[ours], mover(event)) {
                    let held = |seat: Seat| Scene::of(boards[seat].as_ref()?).hands[seat];
                    let scene = Scene { board: board.clone(), hands: BySeat::from_fn(held) };
                    let number = moves.len() - first + 1;
                    moves.push(Self { hand, number, event: (index, event), scene });
                }
            }
        }
        moves
    }

    pub(crate) fn step(
        &self,
        study: &Study,
        names: &BySeat<String>,
        language: Language,
    ) -> Step<'_> {
        let (index, event) = self.event;
        let seat = mover(event).expect("only moves are kept");
        let what = match *event {
            Event::Discard { tile, tsumogiri, .. } => {
                let last = self.scene.board.player(seat).river().last();
                let key = match last.is_some_and(|discard| discard.riichi) {
                    true => "moved-riichi",
                    false if tsumogiri => "moved-tsumogiri",
                    false => "moved-discard",
                };
                say!(language, key, tile = language.tile(tile))
            }
            _ => super::step::declaration(event, language).map(|it| it.1).unwrap_or_default(),
        };
        let step = Step::of(&self.scene, language);
        Step {
            id: format!("{}:m{}", study.timeline.hands[self.hand].id(), self.number),
            hand: self.hand,
            event: index,
            title: say!(language, "step-move", hand = &step.title, number = self.number),
            moved: Some(say!(language, "step-news", name = &names[seat], what = what)),
            ..step
        }
    }
}

fn mover(event: &Event) -> Option<Seat> {
    match *event {
        Event::Discard { seat, .. }
        | Event::Meld { seat, .. }
        | Event::AddedKan { seat, .. }
        | Event::North(seat) => Some(seat),
        _ => None,
    }
}
