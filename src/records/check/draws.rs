//! Whether a hand may end without a winner, and what that pays.

use super::hand::HandCheck;
use super::{Amounts, Objections};
use crate::game::{Action, DrawReason, DrawnHand, Phase, Rules, nagashi_payments, tenpai_payments};
use crate::phrase::{Phrase, phrase};
use crate::records::seating::each_of;
use crate::tiles::{BySeat, Players, Points, Seat};

impl HandCheck {
    /// The fourth player in riichi, if the log skips their stick, as one converter does.
    pub(super) fn unpaid_fourth_riichi(&self) -> Option<Seat> {
        let public = self.public();
        let owing = Seat::ALL.into_iter().find(|&seat| public.player(seat).owes_stick());
        owing
            .filter(|_| public.pending_abort() == Some(DrawReason::FourRiichi))
            .filter(|_| !self.is_triple_ron(false))
    }

    /// Judges a draw, and returns it with what the log left out.
    pub(super) fn draw(&self, logged: DrawnHand, objections: &mut Objections) -> DrawnHand {
        let reason = match logged.reason {
            Some(DrawReason::Penalty) => {
                objections.note("the host ends the hand with a penalty");
                return logged;
            }
            Some(DrawReason::TripleRon) if self.is_triple_ron(true) => logged.reason,
            _ => self.reason_to_draw(),
        };
        // Not every host has a name for nagashi mangan; the payments will tell.
        let agrees = |reason: &DrawReason| {
            let plain =
                *reason == DrawReason::Nagashi && logged.reason == Some(DrawReason::Exhaustive);
            plain || logged.reason.is_none_or(|logged| logged == *reason)
        };
        let Some(reason) = reason.filter(agrees) else {
            let named = logged.reason.map_or_else(|| phrase!("fault-a-draw"), Phrase::from);
            objections.fault(phrase!("fault-cannot-end", named));
            return logged;
        };
        let ours = match reason {
            DrawReason::Exhaustive | DrawReason::Nagashi => self.exhausted(&logged, objections),
            _ => self.aborted(reason, &logged),
        };
        for (seat, shown) in logged.hands.iter() {
            if let (Some(shown), Some(board)) = (shown, self.board(seat))
                && !shown.tiles().all(|tile| board.hand().copies(tile) >= shown.copies(tile))
            {
                objections.fault(phrase!("fault-shows", seat, shown, held = board.hand()));
            }
        }
        let deltas = self.check_payments(reason, logged.deltas, ours.deltas, objections);
        DrawnHand { reason: Some(reason), deltas, scores: logged.scores, ..ours }
    }

    fn reason_to_draw(&self) -> Option<DrawReason> {
        let public = self.public();
        match public.phase() {
            Phase::Turn { seat, .. } => {
                let nine = self.board(seat).is_none_or(|it| it.is_legal(Action::NineTerminals));
                // Mortal deals one more tile after the fourth riichi.
                let late = public.pending_abort().filter(|&it| it == DrawReason::FourRiichi);
                (nine && public.is_first_turn_of(seat))
                    .then_some(DrawReason::NineTerminals)
                    .or(late)
            }
            _ if self.is_triple_ron(false) => Some(DrawReason::TripleRon),
            Phase::Discarded { .. } if public.pending_abort().is_some() => public.pending_abort(),
            Phase::Discarded { .. } if public.draws_left() == 0 => {
                let nagashi = nagashi_payments(public).is_some();
                Some(if nagashi { DrawReason::Nagashi } else { DrawReason::Exhaustive })
            }
            _ => None,
        }
    }

    /// Whether all three others can win on the tile in play, taking `hidden` for a hidden hand.
    fn is_triple_ron(&self, hidden: bool) -> bool {
        let (Phase::Discarded { seat, .. } | Phase::Kan { seat, .. }) = self.public().phase()
        else {
            return false;
        };
        let can_win = |other| self.board(other).map_or(hidden, |it| it.can_win());
        self.public().players() == Players::Four && seat.others().into_iter().all(can_win)
    }

    fn aborted(&self, reason: DrawReason, logged: &DrawnHand) -> DrawnHand {
        let (Phase::Turn { seat: last, .. }
        | Phase::Discarded { seat: last, .. }
        | Phase::Kan { seat: last, .. }) = self.public().phase()
        else {
            return logged.clone();
        };
        let shows = |seat: Seat| match reason {
            DrawReason::NineTerminals => seat == last,
            DrawReason::TripleRon => seat != last,
            _ => reason == DrawReason::FourRiichi,
        };
        let held = |seat| self.board(seat).map(|board| board.hand()).or(logged.hands[seat]);
        DrawnHand {
            seat: (reason == DrawReason::NineTerminals).then_some(last),
            hands: BySeat::from_fn(|seat| held(seat).filter(|_| shows(seat))),
            deltas: Some(BySeat::default()),
            ..DrawnHand::default()
        }
    }

    fn exhausted(&self, logged: &DrawnHand, objections: &mut Objections) -> DrawnHand {
        let (nagashi, players) = (nagashi_payments(self.public()), self.public().players());
        let paid =
            logged.deltas.filter(|paid| nagashi.is_none() && paid.0.iter().any(|it| it.0 > 0));
        let claimed =
            logged.tenpai.or(paid.map(|paid| BySeat::from_fn(|seat| paid[seat] > Points::ZERO)));
        let boards = BySeat::from_fn(|seat| self.board_showing(seat, logged.hands[seat], None));
        let tenpai = BySeat::from_fn(|seat| {
            let claim = claimed.map(|claimed| claimed[seat]);
            let Some(board) = &boards[seat] else { return claim };
            let hand = board.hand();
            match (claim, board.is_tenpai()) {
                (Some(true), false)
                    if board.waits().is_empty() && board.under(Rules::GIMITE).is_tenpai() =>
                {
                    let what = format_args!("seat {seat} is tenpai on a fifth copy");
                    objections.lenient(what, "gimite's server");
                }
                (Some(true), false) => {
                    objections.fault(phrase!("fault-false-tenpai", seat, hand));
                }
                (Some(false), true) if !board.waits().is_empty() => {
                    objections.fault(phrase!("fault-false-noten", seat, hand));
                }
                _ => {}
            }
            claim.or(Some(board.is_tenpai()))
        });
        // With no payment, all are alike.
        let alike = players.seats().find_map(|seat| tenpai[seat]);
        let alike = alike.filter(|_| nagashi.is_none() && logged.deltas == Some(BySeat::default()));
        let tenpai = each_of(players, |seat| tenpai[seat].or(alike));
        let held = |seat: Seat| boards[seat].as_ref().map(|board| board.hand());
        DrawnHand {
            tenpai,
            hands: BySeat::from_fn(|seat| held(seat).filter(|_| tenpai.is_none_or(|it| it[seat]))),
            deltas: nagashi.or(tenpai.map(|tenpai| tenpai_payments(tenpai, self.public().rules()))),
            ..DrawnHand::default()
        }
    }

    /// The payments to go on with.
    fn check_payments(
        &self,
        reason: DrawReason,
        logged: Option<Amounts>,
        due: Option<Amounts>,
        objections: &mut Objections,
    ) -> Option<Amounts> {
        let (Some(logged), Some(due)) = (logged, due) else { return logged.or(due) };
        let stick = |seat| Points::STICK * i32::from(self.public().player(seat).in_riichi());
        if logged != due && logged == BySeat::from_fn(|seat| due[seat] - stick(seat)) {
            objections.note("the payments repeat the riichi sticks, as in RiichiEnv 0.4.8");
            return Some(due);
        } else if logged != due {
            objections.wrong_payments(
                phrase!("fault-the-draw", reason),
                [logged, due],
                self.public().players(),
            );
        }
        Some(logged)
    }
}
