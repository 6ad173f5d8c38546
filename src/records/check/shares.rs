//! The empty seat's share of a self-draw among three. Our rules lose it, and not every house does.

use super::Amounts;
use crate::game::{Board, Win};
use crate::scoring::{BasePoints, Shares};
use crate::tiles::{Players, Points};

pub(super) const SPLIT: &str = "the payers of a self-draw split the empty seat's share, as \
    Mahjong Soul's friendly games allow";
const LIABLE: &str = "the liable player pays the empty seat's share too; hosts may differ on that";

/// What became of that share, if nothing else parts what was `paid` from `ours`.
pub(super) fn explain(board: &Board, ours: &Win, paid: Amounts) -> Option<&'static str> {
    let (players, winner) = (board.players(), ours.seat);
    if players == Players::Four {
        return None;
    }
    let by_dealer = winner == board.situation().dealer;
    let share =
        |base: BasePoints| match base.payment(by_dealer, winner == ours.from, players).shares() {
            Shares::All(each) | Shares::Split { each, .. } => Some(each),
            Shares::Ron(_) => None,
        };
    let (due, whole) = (ours.deltas?, share(ours.score?.base_points())?);
    let is_paid_with = |extra: Points, payers: &[_]| {
        let mut deltas = due;
        for &payer in payers {
            deltas[payer] -= extra;
            deltas[winner] += extra;
        }
        deltas == paid
    };
    if let Some(liable) = ours.liable {
        let shares = [whole, share(BasePoints::of_yakuman(1))?];
        return shares.into_iter().any(|share| is_paid_with(share, &[liable])).then_some(LIABLE);
    }
    let half = Points((whole.0 + 199) / 200 * 100);
    is_paid_with(half, &Vec::from_iter(players.others(winner))).then_some(SPLIT)
}
