//! Telling from the events that follow a decision what the player chose.

use crate::game::{Action, Board, DrawReason, Event};
use crate::policy::Candidate;
use crate::tiles::{MeldKind, Seat, Tile};

/// The move, without figures, that `board`'s seat made before the events in `rest`. It is unknown
/// if the log stops, or if another player's claim would have overridden any of ours.
pub(super) fn played(board: &Board, rest: &[Event]) -> Option<Candidate> {
    let us = board.seat();
    let start = rest.iter().position(is_move)?;
    let (next, later) = (&rest[start], &rest[start + 1..]);
    let action = match *next {
        Event::Discard { seat, tile, tsumogiri } if seat == us => {
            Action::Discard { tile, tsumogiri }
        }
        Event::Riichi(seat) if seat == us => Action::Riichi,
        Event::North(seat) if seat == us => Action::North,
        Event::Meld { seat, meld } if seat == us => Action::Meld(meld),
        Event::AddedKan { seat, tile, .. } if seat == us => {
            Action::Meld(board.me().melds().iter().find_map(|pon| pon.with_added(tile))?)
        }
        Event::Win(_) if is_among_winners(us, &rest[start..]) => Action::Win,
        Event::DrawnHand(ref drawn) if drawn.reason == Some(DrawReason::TripleRon) => Action::Win,
        // Some hosts give no reason, and this is the only draw that a player's own turn can bring.
        Event::DrawnHand(ref drawn) if board.offered().is_none() => {
            let declared = drawn.reason.is_none_or(|reason| reason == DrawReason::NineTerminals);
            Some(Action::NineTerminals).filter(|&action| declared && board.is_legal(action))?
        }
        _ if board.offered().is_some() && shows_a_pass(board, next) => Action::Pass,
        _ => return None,
    };
    let then_discard = match action {
        Action::Riichi => next_discard(later),
        Action::Meld(meld) if !meld.is_kan() => next_discard(later),
        _ => None,
    };
    Some(Candidate::followed_by(action, then_discard))
}

fn is_move(event: &Event) -> bool {
    !matches!(event, Event::Indicator(_) | Event::RiichiAccepted(_))
}

fn is_among_winners(seat: Seat, events: &[Event]) -> bool {
    let mut winners = events.iter().map_while(|event| match event {
        Event::Win(win) => Some(win.seat),
        _ => None,
    });
    winners.any(|winner| winner == seat)
}

/// Whether `next` could not have happened, had we taken our strongest claim.
fn shows_a_pass(board: &Board, next: &Event) -> bool {
    match next {
        Event::Draw { .. } | Event::DrawnHand(_) => true,
        Event::Win(_) => board.can_win(),
        Event::Meld { meld, .. } => board.can_win() || meld.kind() == MeldKind::Chi,
        _ => false,
    }
}

fn next_discard(events: &[Event]) -> Option<Tile> {
    match events.iter().find(|event| is_move(event))? {
        Event::Discard { tile, .. } => Some(*tile),
        _ => None,
    }
}
