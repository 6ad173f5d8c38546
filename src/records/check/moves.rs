//! Whether a move is legal. What every seat can see is judged even where the mover's tiles are
//! hidden.

use super::hand::HandCheck;
use super::{Objections, Severity};
use crate::game::{
    Action, Board, DrawReason, Event, Phase, TurnStart, ready_discards, swap_call_bans,
};
use crate::phrase::phrase;
use crate::scoring::completes_with_fifth_copy;
use crate::shanten;
use crate::tiles::{Kind, Meld, MeldKind, Players, Seat, Tile};

const GIMITE: &str = "gimite's server";

/// Judges `event`, which the boards have yet to follow.
pub(super) fn judge(hand: &HandCheck, event: &Event, objections: &mut Objections) {
    match *event {
        Event::Draw { .. } => go_on(hand.public(), objections),
        Event::Discard { seat, tile, tsumogiri } => {
            discard(hand, seat, tile, objections);
            if tsumogiri && hand.board(seat).is_some_and(|board| board.drawn() != Some(tile)) {
                objections.note(format_args!("the {tile} of seat {seat} is not the tile drawn"));
            }
        }
        Event::Indicator(_) if !hand.public().rules().kan_dora => {
            let message = phrase!("fault-kan-dora");
            objections.other_rule(Severity::Fault, message);
        }
        Event::Riichi(seat) => riichi(hand, seat, objections),
        Event::North(seat) => set_north_aside(hand, seat, objections),
        Event::Meld { seat, meld } => {
            go_on(hand.public(), objections);
            make_meld(hand, seat, meld, objections);
        }
        Event::AddedKan { seat, tile, .. } => {
            let melds = hand.public().player(seat).melds();
            if let Some(meld) = melds.iter().find_map(|pon| pon.with_added(tile)) {
                make_meld(hand, seat, meld, objections);
            }
        }
        _ => {}
    }
}

/// What must be in order before anyone draws or calls after a discard.
fn go_on(public: &Board, objections: &mut Objections) {
    let Phase::Discarded { seat, .. } = public.phase() else { return };
    if public.player(seat).owes_stick() {
        let message = phrase!("fault-unaccepted", seat);
        objections.other_rule(Severity::Fault, message);
    }
    if public.rules().kan_dora && public.indicators().len() <= public.kans().min(4) {
        objections.other_rule(Severity::Fault, phrase!("fault-no-indicator"));
    }
    let is_riichi_discard = public.player(seat).river().last().is_some_and(|it| it.riichi);
    match public.pending_abort() {
        // Mortal deals one more tile, but goes no further.
        Some(DrawReason::FourRiichi) if is_riichi_discard => {
            objections.lenient("a draw after four riichi", "Mortal");
        }
        Some(reason) => {
            objections.other_rule(Severity::Fault, phrase!("fault-after-abort", reason));
        }
        None => {}
    }
}

fn discard(hand: &HandCheck, seat: Seat, tile: Tile, objections: &mut Objections) {
    let (public, player) = (hand.public(), hand.public().player(seat));
    let after_call = public.phase() == Phase::Turn { seat, start: TurnStart::Call };
    if after_call
        && player.melds().last().is_some_and(|it| swap_call_bans(it).contains(tile.kind()))
    {
        return objections.lenient(format_args!("seat {seat} swap-calls {tile}"), "mjai.app");
    }
    let Some(board) = hand.board(seat).filter(|board| board.hand().contains(tile)) else { return };
    if let Some(drawn) = board.forced_discard().filter(|&drawn| drawn != tile) {
        objections.fault(phrase!("fault-riichi-discard", seat, drawn, tile));
    } else if player.is_declaring_riichi() && !ready_discards(board.hand()).contains(tile.kind()) {
        if completes_with_fifth_copy(board.hand().without(tile)) {
            objections.lenient(format_args!("seat {seat} is in riichi on a fifth copy"), GIMITE);
        } else if !ready_discards(board.hand()).is_empty() {
            let what = format_args!("the riichi discard {tile} breaks the tenpai of seat {seat}");
            objections.lenient(what, "mjai.app");
        }
    }
}

fn riichi(hand: &HandCheck, seat: Seat, objections: &mut Objections) {
    let public = hand.public();
    let is_far_from_tenpai = |board: &Board| {
        let tiles = board.hand();
        shanten::shanten(tiles) > 0
            && !tiles.tiles().any(|tile| completes_with_fifth_copy(tiles.without(tile)))
    };
    let why = if public.player(seat).is_open() {
        phrase!("fault-when-open")
    } else if !public.rules().afford_riichi(public.situation().scores[seat]) {
        phrase!("fault-when-poor")
    } else if !public.rules().leave_time_for_riichi(public.draws_left()) {
        match public.players() {
            Players::Four => phrase!("fault-when-under-four"),
            Players::Three => phrase!("fault-when-under-three"),
        }
    } else if hand.board(seat).filter(|it| it.drawn().is_some()).is_some_and(is_far_from_tenpai) {
        phrase!("fault-when-noten")
    } else {
        return;
    };
    objections.fault(phrase!("fault-riichi", seat, why));
}

fn set_north_aside(hand: &HandCheck, seat: Seat, objections: &mut Objections) {
    let (public, player) = (hand.public(), hand.public().player(seat));
    let drawn = hand.board(seat).and_then(Board::drawn);
    let why = if public.draws_left() == 0 {
        phrase!("fault-when-no-draws")
    } else if player.is_declaring_riichi() {
        phrase!("fault-when-declaring")
    } else if player.in_riichi() && drawn.is_some_and(|tile| tile.kind() != Kind::NORTH) {
        phrase!("fault-when-undrawn")
    } else {
        return;
    };
    objections.fault(phrase!("fault-north", seat, why));
}

fn make_meld(hand: &HandCheck, seat: Seat, meld: Meld, objections: &mut Objections) {
    let (public, player) = (hand.public(), hand.public().player(seat));
    let what = format_args!("seat {seat} makes {meld}");
    if public.draws_left() == 0 {
        objections.fault(phrase!("fault-meld-late", seat, meld));
    } else if player.is_declaring_riichi() || player.in_riichi() && meld.is_open() {
        objections.fault(phrase!("fault-meld-in-riichi", seat, meld));
    } else if meld.is_kan() && public.kans() >= 4 {
        objections.lenient(format_args!("{what}, a fifth kan"), GIMITE);
    } else if let Some(board) = hand.board(seat)
        && player.in_riichi()
        && meld.kind() == MeldKind::ClosedKan
        && !board.is_legal(Action::Meld(meld))
        && let Ok(rest) = meld.tiles().iter().try_fold(board.hand(), |it, &t| it.try_without(t))
    {
        if shanten::waits(rest) == board.waits() {
            objections.lenient(format_args!("{what} in riichi without drawing it"), GIMITE);
        } else {
            objections.fault(phrase!("fault-meld-changes-wait", seat, meld));
        }
    }
}
