//! What is played when the policy's choice cannot be.

use crate::game::{Action, Board, Event, Win, ready_discards, swap_call_bans};
use crate::mjai::{Hints, Outgoing};
use crate::policy::{Candidate, Greedy, Policy};
use crate::text::Safe;
use crate::tiles::{Hand, Kind, KindSet, Players, Seat, Tile};

/// Why the policy's choice is not played.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(super) enum Lapse {
    #[error("the policy ran out of time")]
    Deadline,
    #[error("the policy panicked: {}", Safe(.0))]
    Panic(String),
    #[error("the policy chose to {0}, which is not legal")]
    Illegal(Action),
    #[error("the host does not allow {0}")]
    Disallowed(Action),
    #[error("the board is out of step with the host")]
    OutOfStep,
}

impl Lapse {
    /// The `fallback` of a transcript's decision.
    pub(super) fn word(&self) -> &'static str {
        match self {
            Self::Deadline => "deadline",
            Self::Panic(_) => "panic",
            Self::Illegal(_) => "illegal",
            Self::Disallowed(_) => "disallowed",
            Self::OutOfStep => "out_of_step",
        }
    }
}

/// A sound move found in microseconds: `greedy`'s, but with a safe tile against a riichi.
pub(super) fn quick_move(board: &Board, hints: &Hints) -> Option<Action> {
    let opponents = board.opponents().map(|seat| board.player(seat));
    let unsafe_against = |candidate: &&Candidate| {
        let Some(tile) = candidate.discard else { return 0 };
        let threats = opponents.clone().filter(|player| player.in_riichi());
        threats.filter(|player| !player.safe_tiles().contains(tile.kind())).count()
    };
    let decision = Greedy.decide(board);
    let (plain, others): (Vec<_>, Vec<_>) = (decision.candidates().iter())
        .filter(|candidate| hints.allows(candidate.action))
        .partition(|candidate| {
            matches!(candidate.action, Action::Win | Action::Pass) || candidate.discard.is_some()
        });
    let best = plain.into_iter().min_by_key(unsafe_against).or(others.first().copied());
    best.map(|candidate| candidate.action)
}

/// Our own tiles, followed without any check. It is all that is needed to go on making legal moves
/// in a hand where the board has lost step.
#[derive(Debug, Default)]
pub(super) struct OwnTiles {
    hand: Hand,
    drawn: Option<Tile>,
    /// The kinds that we may discard, if it is our turn.
    turn: Option<KindSet>,
    /// The tile that could be won on, and whose it is.
    latest: Option<(Seat, Tile)>,
}

impl OwnTiles {
    pub(super) fn follow(&mut self, event: &Event, me: Seat) {
        match *event {
            Event::StartHand(ref deal) => {
                *self = Self { hand: deal.hands[me].unwrap_or_default(), ..Self::default() };
            }
            Event::Draw { seat, tile: Some(tile) } if seat == me => {
                if self.hand.len() < 14 {
                    self.hand = self.hand.try_with(tile).unwrap_or(self.hand);
                }
                (self.drawn, self.latest) = (Some(tile), Some((seat, tile)));
                self.turn = Some(KindSet::ALL);
            }
            Event::Discard { seat, tile, .. } | Event::AddedKan { seat, tile, .. } => {
                self.give_up(if seat == me { std::slice::from_ref(&tile) } else { &[] });
                self.latest = Some((seat, tile));
            }
            Event::North(seat) => {
                let north = Kind::NORTH.into();
                self.give_up(if seat == me { std::slice::from_ref(&north) } else { &[] });
                self.latest = Some((seat, north));
            }
            Event::Meld { seat, meld } if seat == me => {
                self.give_up(meld.consumed());
                self.turn = (!meld.is_kan()).then(|| KindSet::ALL - swap_call_bans(&meld));
            }
            Event::Riichi(seat) if seat == me => {
                let ready = (self.hand.len() % 3 == 2).then(|| ready_discards(self.hand));
                self.turn = Some(ready.filter(|kinds| !kinds.is_empty()).unwrap_or(KindSet::ALL));
            }
            Event::Indicator(_) | Event::RiichiAccepted(_) => {}
            _ => self.give_up(&[]),
        }
    }

    /// Ends any turn of ours.
    fn give_up(&mut self, tiles: &[Tile]) {
        for &tile in tiles {
            self.hand = self.hand.try_without(tile).unwrap_or(self.hand);
        }
        (self.drawn, self.turn) = (None, None);
    }

    pub(super) fn must_discard(&self) -> bool {
        self.turn.is_some()
    }

    /// A win that the host offers, or else the drawn tile, any other allowed tile, or a pass.
    pub(super) fn last_resort(&self, me: Seat, players: Players, hints: &Hints) -> Outgoing {
        if let Some((from, tile)) = self.latest
            && hints.offers_win()
        {
            let win = Win { seat: me, from, tile: Some(tile), ..Win::default() };
            return Outgoing::event(&Event::Win(Box::new(win)), players);
        }
        let kinds = self.turn.unwrap_or(KindSet::EMPTY);
        let held = self.drawn.into_iter().chain(self.hand.distinct_tiles());
        let tsumogiri = |tile| self.drawn == Some(tile);
        (held.filter(|tile| kinds.contains(tile.kind())).chain(hints.discards()))
            .find(|&tile| hints.allows(Action::Discard { tile, tsumogiri: tsumogiri(tile) }))
            .map_or_else(Outgoing::none, |tile| {
                Outgoing::event(
                    &Event::Discard { seat: me, tile, tsumogiri: tsumogiri(tile) },
                    players,
                )
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::dealt;
    use crate::tiles::literal::tile;

    #[test]
    fn the_quick_move_builds_the_hand_unless_someone_is_in_riichi() {
        for (thrown, expected) in [("2m", "7z"), ("2m!", "2m")] {
            let mut board = dealt("234m2367p2378s11z", "9s", 3);
            board.they_discard(3, thrown);
            assert_eq!(quick_move(&board, &Hints::default()).filter(|&a| a != Action::Pass), None);
            board.we_draw("7z");
            let played = quick_move(&board, &Hints::default()).and_then(Action::discarded);
            assert_eq!(played, Some(tile(expected)));
        }
    }
}
