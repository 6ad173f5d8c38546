//! Who pays whom at the end of a hand.

use super::{Board, DrawReason, DrawnHand, Rules, Situation, Win};
use crate::scoring::{BasePoints, Payment, Score, ScoreError, Shares, Yaku};
use crate::tiles::{BySeat, Points, Seat, Tile};

/// The payments to one player.
struct Ledger<'a> {
    situation: &'a Situation,
    rules: &'a Rules,
    winner: Seat,
    deltas: BySeat<Points>,
}

impl Ledger<'_> {
    fn collect(&mut self, payer: Seat, points: Points) {
        self.deltas[payer] -= points;
        self.deltas[self.winner] += points;
    }

    fn payment(&self, base: BasePoints, self_draw: bool) -> Payment {
        base.payment(self.winner == self.situation.dealer, self_draw, self.rules.players)
    }

    /// Collects an ordinary win on a tile of `from`.
    fn collect_win(&mut self, base: BasePoints, from: Seat, counters: u8) {
        let (rules, counters) = (self.rules, i32::from(counters));
        let (each, dealer) = match self.payment(base, from == self.winner).shares() {
            Shares::Ron(points) => {
                return self.collect(from, points + rules.honba_points * counters);
            }
            Shares::All(each) => (each, each),
            Shares::Split { each, dealer } => (each, dealer),
        };
        for payer in rules.players.others(self.winner) {
            let share = if payer == self.situation.dealer { dealer } else { each };
            self.collect(payer, share + rules.honba_share() * counters);
        }
    }

    /// Collects a yakuman that `liable` fed: all of a self-draw, half of a ron, and the counters.
    fn collect_liability(&mut self, base: BasePoints, from: Seat, liable: Seat, counters: u8) {
        let total = self.payment(base, from == self.winner).total();
        let discarders_share = if from == self.winner { Points::ZERO } else { Points(total.0 / 2) };
        self.collect(from, discarders_share);
        self.collect(liable, total - discarders_share + self.rules.honba_points * counters.into());
    }
}

/// The win that `board`'s seat makes now. In a double ron only the `first` winner after the
/// discarder takes the sticks, and usually the counters. The event's `scores` are left for the
/// caller.
pub(crate) fn settle_win(board: &Board, ura: &[Tile], first: bool) -> Result<Win, ScoreError> {
    let (rules, ura) = (board.rules(), board.rules().counted_ura(ura));
    let score = board.score_win(ura)?;
    let (from, tile) = board.winning_tile().ok_or(ScoreError::Incomplete)?;
    let (situation, winner) = (board.situation(), board.seat());
    let mut ledger = Ledger { situation, rules, winner, deltas: BySeat::default() };
    let takes_counters = first || rules.honba_to_all_winners;
    let counters = situation.counters * u8::from(takes_counters);
    let (base, liable) = (score.base_points(), board.me().liable());
    if let Some(liable) = liable {
        let fed = if rules.liable_for_whole_hand { base } else { fed_yakuman(&score) };
        ledger.collect_liability(fed, from, liable, counters);
        ledger.collect_win(BasePoints(base.0 - fed.0), from, 0);
    } else {
        ledger.collect_win(base, from, counters);
    }
    if first {
        ledger.deltas[winner] += Points::STICK * i32::from(situation.sticks);
    }
    Ok(Win {
        seat: winner,
        from,
        tile: Some(tile),
        hand: Some(board.hand_before_draw()),
        ura_indicators: Some(if board.me().in_riichi() { ura.to_vec() } else { Vec::new() }),
        score: Some(score),
        han_and_fu: Some((score.han(), score.fu())),
        announced: Vec::new(),
        liable,
        deltas: Some(ledger.deltas),
        scores: None,
    })
}

/// The payments for a lone win of this size with no liability, counters and sticks included.
pub(crate) fn win_payments(
    situation: &Situation,
    rules: &Rules,
    winner: Seat,
    from: Seat,
    base: BasePoints,
) -> BySeat<Points> {
    let mut ledger = Ledger { situation, rules, winner, deltas: BySeat::default() };
    ledger.collect_win(base, from, situation.counters);
    ledger.deltas[winner] += Points::STICK * i32::from(situation.sticks);
    ledger.deltas
}

fn fed_yakuman(score: &Score) -> BasePoints {
    let fed = score.yaku().filter(|(yaku, _)| matches!(yaku, Yaku::Daisangen | Yaku::Daisuushii));
    BasePoints::of_yakuman(fed.map(|(_, han)| han / 13).sum())
}

/// The draw when the wall runs out, from every seat's board. The event's `scores` are left for
/// the caller.
pub(crate) fn settle_exhaustive_draw(boards: &BySeat<Board>) -> DrawnHand {
    let tenpai =
        BySeat::from_fn(|seat| boards[seat].players().has(seat) && boards[seat].is_tenpai());
    let nagashi = nagashi_payments(&boards.0[0]);
    DrawnHand {
        reason: Some(if nagashi.is_some() { DrawReason::Nagashi } else { DrawReason::Exhaustive }),
        tenpai: Some(tenpai),
        hands: BySeat::from_fn(|seat| tenpai[seat].then(|| boards[seat].hand())),
        deltas: Some(nagashi.unwrap_or_else(|| tenpai_payments(tenpai, boards.0[0].rules()))),
        ..DrawnHand::default()
    }
}

/// What nagashi mangan pays if the wall runs out now, if anyone has it. `board` is any seat's.
pub(crate) fn nagashi_payments(board: &Board) -> Option<BySeat<Points>> {
    let has_nagashi =
        |&seat: &Seat| board.rules().nagashi_mangan && board.player(seat).has_nagashi();
    let winners = board.players().seats().filter(has_nagashi);
    winners.fold(None, |paid, winner| {
        let deltas = paid.unwrap_or_default();
        let mut ledger =
            Ledger { situation: board.situation(), rules: board.rules(), winner, deltas };
        ledger.collect_win(BasePoints::MANGAN, winner, 0);
        Some(ledger.deltas)
    })
}

/// What those who are not ready pay those who are.
pub(crate) fn tenpai_payments(tenpai: BySeat<bool>, rules: &Rules) -> BySeat<Points> {
    let ready = rules.players.seats().filter(|&seat| tenpai[seat]).count() as i32;
    let noten = rules.players.count() as i32 - ready;
    BySeat::from_fn(|seat| match tenpai[seat] {
        _ if ready == 0 || noten == 0 || !rules.players.has(seat) => Points::ZERO,
        true => Points(rules.noten_payment.0 / ready),
        false => Points(-rules.noten_payment.0 / noten),
    })
}
