//! Whether a win is allowed, and paid as our scorer says.

use std::collections::BTreeMap;

use super::hand::HandCheck;
use super::{Amounts, Objections, Severity, listed, shares};
use crate::game::{Board, Phase, Rules, Win, settle_win};
use crate::phrase::{Phrase, phrase};
use crate::scoring::ScoreError;
use crate::tiles::{Kind, KindSet, MeldKind, Points, Seat, Tile};

/// What a win's payment depends on, beyond the winner's board.
#[derive(Clone, Copy)]
struct Terms<'a> {
    ura: &'a [Tile],
    /// Whether this winner takes the counters and sticks.
    first: bool,
}

impl Terms<'_> {
    fn settle(self, board: &Board) -> Result<Win, ScoreError> {
        settle_win(board, self.ura, self.first)
    }

    /// Whether the win would be `paid` so with some under-dora that the log does not show.
    fn could_pay(self, board: &Board, paid: Amounts) -> bool {
        // One set of indicators for each number of han that they can bring the hand to.
        let mut by_han = BTreeMap::from([(0, (Vec::new(), None))]);
        for _ in board.indicators() {
            for (shown, _) in std::mem::take(&mut by_han).into_values() {
                for kind in board.players().kinds() {
                    let ura = [&shown[..], &[kind.into()]].concat();
                    if let Ok(Win { han_and_fu: Some((han, _)), deltas, .. }) =
                        settle_win(board, &ura, self.first)
                    {
                        by_han.insert(han, (ura, deltas));
                    }
                }
            }
        }
        by_han.into_values().any(|(_, deltas)| deltas == Some(paid))
    }
}

impl HandCheck {
    /// Judges a win, and returns it with what the log left out. `later` are those who win on the
    /// same tile further down the log.
    pub(super) fn win(
        &mut self,
        logged: Win,
        later: impl Iterator<Item = Seat>,
        objections: &mut Objections,
    ) -> Win {
        let Win { seat, from, .. } = logged;
        let ura = logged.ura_indicators.as_deref().unwrap_or_default();
        let ura = &ura[..ura.len().min(self.public().indicators().len())];
        let mut rivals = self.winners.iter().copied().chain(later);
        let distance = |winner| self.public().players().turns_after(winner, from);
        let first = rivals.all(|rival| distance(rival) >= distance(seat));
        let tile = match self.claim(&logged) {
            Ok(tile) => tile,
            Err(why) => {
                objections.fault(why);
                return logged;
            }
        };
        if self.winners.len() == 2 && self.public().rules().head_bump {
            objections.fault(phrase!("fault-head-bump"));
        } else if self.winners.len() == 3 && self.public().rules().triple_ron_aborts {
            objections.lenient("three players win on one tile", "Mortal");
        }
        // The winners of a double ron may each show the same under-dora.
        if self.winners.len() == 1
            && let Err(why) = self.count(ura.iter().copied())
        {
            objections.fault(phrase!("fault-ura", why));
        }
        let terms = Terms { ura, first };
        let drawn = tile.filter(|_| seat == from);
        let board = self.board_showing(seat, logged.hand.filter(|_| tile.is_some()), drawn);
        let judged = board.and_then(|board| judge(&board, &logged, terms, objections));
        judged.unwrap_or_else(|| {
            self.check_balance(&logged, first, objections);
            Win { tile, ..logged }
        })
    }

    /// Enters the winner, and gives the winning tile if it is known.
    fn claim(&mut self, win: &Win) -> Result<Option<Tile>, Phrase> {
        let Win { seat, from, .. } = *win;
        let in_play = match self.public().phase() {
            Phase::Turn { seat: on_turn, .. } if [seat, from] == [on_turn; 2] => {
                self.board(seat).and_then(Board::drawn)
            }
            Phase::Discarded { seat: last, tile } if from == last && seat != from => Some(tile),
            Phase::Kan { seat: last, meld } if from == last && seat != from => {
                meld.tiles().last().copied()
            }
            Phase::North { seat: last } if from == last && seat != from => Some(Kind::NORTH.into()),
            _ => return Err(phrase!("fault-cannot-win", seat, from)),
        };
        if self.winners.contains(&seat) {
            return Err(phrase!("fault-wins-twice", seat));
        }
        self.winners.push(seat);
        match (win.tile, in_play) {
            (Some(logged), Some(tile)) if logged != tile => {
                Err(phrase!("fault-other-tile", seat, logged, tile))
            }
            _ => Ok(in_play.or(win.tile)),
        }
    }

    /// All that can be asked of a win that cannot be scored: it creates no points.
    fn check_balance(&self, win: &Win, first: bool, objections: &mut Objections) {
        let sticks =
            Points::STICK * (i32::from(self.public().situation().sticks) * i32::from(first));
        let unbalanced = win.deltas.filter(|deltas| deltas.0.into_iter().sum::<Points>() != sticks);
        if let Some(deltas) = unbalanced.filter(|_| objections.0.is_empty()) {
            let deltas = listed(deltas, self.public().players());
            objections.wrong_amounts(phrase!("fault-unbalanced", deltas));
        }
    }
}

/// The win as our scorer has it, unless the log cannot be brought to agree.
fn judge(
    board: &Board,
    logged: &Win,
    terms: Terms<'_>,
    objections: &mut Objections,
) -> Option<Win> {
    let (seat, held) = (board.seat(), board.hand_before_draw());
    if let Some(shown) = logged.hand.filter(|&shown| shown != held) {
        objections.fault(phrase!("fault-shows", seat, shown, held));
        return None;
    }
    let ours = terms
        .settle(board)
        .map_err(|why| {
            objections.fault(phrase!("fault-no-win", seat, held, why = Phrase::from(why)));
        })
        .ok()?;
    if !board.can_win() {
        explain_ban(board, objections);
    }
    let other_payment = logged.deltas.filter(|&paid| ours.deltas != Some(paid));
    let lacks_ura = board.me().in_riichi() && terms.ura.is_empty() && board.rules().ura_dora;
    if lacks_ura
        && (logged.deltas.is_none()
            || other_payment.is_some_and(|paid| terms.could_pay(board, paid)))
    {
        objections.note(format_args!("the under-dora of seat {seat} are not shown"));
        return logged.deltas.is_none().then_some(ours);
    }
    let Some(paid) = other_payment else {
        compare_han_and_fu(logged, &ours, objections);
        return Some(ours);
    };
    if let Some(how) = shares::explain(board, &ours, paid) {
        objections.other_rule(Severity::Note, Phrase::untranslated(how));
        return Some(Win { deltas: Some(paid), ..ours });
    }
    let (han, fu) = ours.han_and_fu?;
    let what = phrase!("fault-the-win", seat, han, fu);
    objections.wrong_payments(what, [paid, ours.deltas?], board.players());
    None
}

/// Says why a complete hand with a yaku may still not win.
fn explain_ban(board: &Board, objections: &mut Objections) {
    let seat = board.seat();
    let plain = board.me().river().iter().filter(|discard| !discard.tile.is_red());
    let plain: KindSet = plain.map(|discard| discard.tile.kind()).collect();
    let only_by_red_five = board.waits().intersects(board.me().discarded())
        && !board.waits().intersects(plain | board.me().passed());
    match board.phase() {
        Phase::Kan { meld, .. } if meld.kind() != MeldKind::AddedKan => {
            if board.under(Rules::MAHJONG_SOUL).can_win() {
                objections.lenient("thirteen orphans rob a closed kan", "Mahjong Soul");
            } else {
                objections.fault(phrase!("fault-robs", seat, meld));
            }
        }
        Phase::Turn { .. } => {
            objections.fault(phrase!("fault-wins-declaring", seat));
        }
        _ if only_by_red_five => {
            let what = format_args!("seat {seat} wins while furiten on its own red five");
            objections.lenient(what, "gimite's server");
        }
        _ => objections.fault(phrase!("fault-furiten", seat)),
    }
}

/// Some hosts announce the fu before rounding.
fn is_same_fu(announced: u8, ours: u8) -> bool {
    announced == ours || announced.checked_next_multiple_of(10) == Some(ours)
}

/// A difference that does not change the payment is only a note.
fn compare_han_and_fu(logged: &Win, ours: &Win, objections: &mut Objections) {
    if let (Some((han, fu)), Some(score)) = (logged.han_and_fu, ours.score)
        && score.yakuman() == 0
        && (han != score.han() || !is_same_fu(fu, score.fu()) && score.limit().is_none())
    {
        let (our_han, our_fu) = (score.han(), score.fu());
        objections.other_han_or_fu(format_args!(
            "{han} han {fu} fu is {our_han} han {our_fu} fu by our count"
        ));
    }
}
