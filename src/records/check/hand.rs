//! The check of one hand, on the board of every seat whose tiles the log shows.

use std::borrow::Cow;

use super::{Objections, Severity, moves};
use crate::game::{Board, BoardError, Deal, Event, Rules};
use crate::phrase::{Phrase, phrase};
use crate::tiles::{ByKind, BySeat, Hand, HandError, Seat, Tile};

const UNEXPECTED_RED: &str = "fault-red-five";

pub(super) struct HandCheck {
    boards: BySeat<Option<Board>>,
    /// A seat that has a board.
    witness: Seat,
    census: Census,
    /// Those whose wins have been checked.
    pub(super) winners: Vec<Seat>,
}

/// The tiles that have left the wall. No one board sees them all.
struct Census {
    plain: ByKind<u8>,
    red: ByKind<u8>,
    /// Whether red fives are used, if the log says.
    red_fives: Option<bool>,
    has_second_red: bool,
}

impl Census {
    fn count(&mut self, tile: Tile) -> Result<(), Phrase> {
        let kind = tile.kind();
        *(if tile.is_red() { &mut self.red[kind] } else { &mut self.plain[kind] }) += 1;
        let (plain, red) = (self.plain[kind], self.red[kind]);
        let reds = 1 + u8::from(self.has_second_red && kind == Tile::RED_PIN.kind());
        if plain + red > 4 {
            Err(HandError::FifthCopy(kind).into())
        } else if red > reds {
            Err(HandError::SecondRed(tile).into())
        } else if red > 0 && self.red_fives == Some(false) {
            Err(phrase!(UNEXPECTED_RED))
        } else if plain + reds > 4 && self.red_fives == Some(true) && Tile::red_of(kind).is_some() {
            let nth = if plain == 4 { "fourth" } else { "third" };
            Err(phrase!("fault-plain-five", nth, tile, count = plain))
        } else {
            Ok(())
        }
    }
}

fn impossible(why: Phrase, objections: &mut Objections) {
    if why.is(UNEXPECTED_RED) {
        objections.other_rule(Severity::Fault, why);
    } else {
        objections.fault(why);
    }
}

impl HandCheck {
    /// None if the hand cannot be followed. `red_fives` is what the log says of them.
    pub(super) fn new(
        deal: &Deal,
        rules: Rules,
        red_fives: Option<bool>,
        objections: &mut Objections,
    ) -> Option<Self> {
        let Some(witness) = Seat::ALL.into_iter().find(|&seat| deal.hands[seat].is_some()) else {
            objections.note("nobody's tiles are shown, so the hand is not checked");
            return None;
        };
        let mut hand = Self {
            boards: BySeat::from_fn(|seat| deal.hands[seat].map(|_| Board::new(seat, rules))),
            witness,
            census: Census {
                plain: ByKind::default(),
                red: ByKind::default(),
                red_fives,
                has_second_red: rules.have_second_red(),
            },
            winners: Vec::new(),
        };
        let dealt = deal.hands.0.into_iter().flatten().flat_map(Hand::tiles);
        let followed = (hand.count(dealt.chain([deal.indicator])))
            .and_then(|()| hand.apply(&Event::StartHand(Box::new(deal.clone()))));
        followed.map(|()| hand).map_err(|why| impossible(why, objections)).ok()
    }

    /// A board for what every seat can see.
    pub(super) fn public(&self) -> &Board {
        self.boards[self.witness].as_ref().expect("the witness has a board")
    }

    pub(super) fn board(&self, seat: Seat) -> Option<&Board> {
        self.boards[seat].as_ref()
    }

    /// The board of `seat`: the one followed all along, or else one made from what a result shows.
    pub(super) fn board_showing(
        &self,
        seat: Seat,
        shown: Option<Hand>,
        drawn: Option<Tile>,
    ) -> Option<Cow<'_, Board>> {
        let revealed = || self.public().revealing(seat, shown?, drawn).map(Cow::Owned);
        self.board(seat).map(Cow::Borrowed).or_else(revealed)
    }

    pub(super) fn count(&mut self, tiles: impl IntoIterator<Item = Tile>) -> Result<(), Phrase> {
        tiles.into_iter().try_for_each(|tile| self.census.count(tile))
    }

    /// Checks and follows one move. False if it is impossible, which ends the check of this hand.
    pub(super) fn play(&mut self, event: &Event, objections: &mut Objections) -> bool {
        let earlier = objections.0.len();
        moves::judge(self, event, objections);
        let from_wall = match *event {
            Event::Draw { tile, .. } => tile,
            Event::Indicator(tile) => Some(tile),
            _ => None,
        };
        let Err(why) = self.apply(event).and_then(|()| self.count(from_wall)) else { return true };
        // Whether an impossible move would have been legal is beside the point.
        objections.0.truncate(earlier);
        impossible(why, objections);
        false
    }

    fn apply(&mut self, event: &Event) -> Result<(), Phrase> {
        // The mover's own board knows best what is wrong.
        let mut first_error = None;
        for board in self.boards.0.iter_mut().flatten() {
            match board.apply(event) {
                Err(BoardError::Tiles(HandError::NotHeld(tile))) => {
                    return Err(phrase!("fault-not-held", seat = board.seat(), tile));
                }
                Err(error) => first_error = first_error.or(Some(error)),
                Ok(()) => {}
            }
        }
        first_error.map_or(Ok(()), |error| Err(error.into()))
    }
}
