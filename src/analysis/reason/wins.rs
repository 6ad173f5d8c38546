//! What sets one ready hand's winning tiles above another's.

use super::compare::{Context, Moves};
use super::{Reason, Wait};
use crate::analysis::Candidate;
use crate::tiles::KindSet;

/// The least gap in mean payment that is worth a mention, as a share of the lesser.
const NOTABLE_PAYMENT: f32 = 0.1;

impl Context<'_> {
    /// Riichi against dama, dama against riichi, or else the dearer of two ready hands.
    pub(super) fn payments(&self, moves: Moves<'_>) -> Option<Reason> {
        let (wait, (hand, _)) = (Wait::of(moves.this)?, moves.this.after?);
        if moves.is_north_or_riichi() {
            None
        } else if moves.this.is_riichi() && moves.that.dama {
            Some(Reason::Riichi { wait })
        } else if moves.this.dama && moves.that.is_riichi() {
            Some(Reason::Dama { wait, upgrades: self.upgrade_count(hand) })
        } else {
            let paid = moves.both(mean_payment)?;
            (paid.lead() > NOTABLE_PAYMENT * paid.that).then_some(Reason::Pays)
        }
    }

    pub(super) fn safe_wait(&self, moves: Moves<'_>) -> Option<Reason> {
        let board = self.board.filter(|_| !moves.is_north_or_riichi())?;
        self.riichis().find_map(|(who, is_dealer)| {
            let safe = board.player(board.seat_of(who)).safe_tiles();
            let kinds = moves.map(|of| {
                let rons = of.live_wins().filter(|it| it.ron.is_some()).map(|it| it.tile.kind());
                if of.is_riichi() { KindSet::EMPTY } else { safe & rons.collect() }
            });
            (!kinds.this.is_empty() && kinds.that.is_empty() && !board.me().in_riichi())
                .then_some(Reason::SafeWait { who, is_dealer, kinds: kinds.this })
        })
    }

    pub(super) fn reaches(&self, moves: Moves<'_>) -> Option<Reason> {
        let board = self.board.filter(|board| self.knows_scores && board.is_last_hand())?;
        let held = board.situation().places()[board.seat()] + 1;
        let places = |of: &Candidate| {
            let best = of.live_wins().filter_map(|it| it.best_place).min()?;
            let least = || of.live_wins().filter_map(|it| it.place);
            Some((best, least().min()?, least().max()?))
        };
        let (ours, theirs) = (places(moves.this)?, places(moves.that));
        (ours.0 < held && !moves.is_north_or_riichi() && theirs.is_none_or(|theirs| ours <= theirs))
            .then_some(Reason::Reaches)
    }
}

/// Over the tiles that are left to win on: by ron where they can.
fn mean_payment(of: &Candidate) -> Option<f32> {
    let paid = of.live_wins().filter_map(|it| Some(i32::from(it.live) * it.ron.or(it.tsumo)?));
    Some(paid.reduce(|sum, more| sum + more)? as f32 / f32::from(of.live_count()?))
}
