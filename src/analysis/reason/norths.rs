//! What speaks for setting a north aside. What speaks against it is told as for any tile let go.

use super::Reason;
use super::compare::{Context, Moves};

impl Context<'_> {
    pub(super) fn north(&self, moves: Moves<'_>) -> Vec<Reason> {
        if !moves.this.is_north() {
            return Vec::new();
        }
        let has_ippatsu =
            |who| self.board.is_some_and(|it| it.player(it.seat_of(who)).has_ippatsu());
        let ippatsu = self.riichis().find(|&(who, _)| has_ippatsu(who));
        // The replacement is one draw more, and riichi must still be allowed after it.
        let has_time =
            self.board.is_none_or(|it| it.rules().leave_time_for_riichi(it.draws_left() - 1));
        let can_wait = moves.that.is_riichi() && moves.this.shanten == Some(0) && has_time;
        let reasons = [
            moves.both(|it| it.dora).map(Reason::North),
            can_wait.then_some(Reason::RiichiLater),
            ippatsu.map(|(who, is_dealer)| Reason::EndsIppatsu { who, is_dealer }),
        ];
        reasons.into_iter().flatten().collect()
    }
}

impl Moves<'_> {
    /// Whether one is a north and the other a riichi, which may follow that north all the same. What
    /// the two hands pay as they stand then says nothing.
    pub(super) fn is_north_or_riichi(self) -> bool {
        let Self { this, that } = self;
        this.is_north() && that.is_riichi() || this.is_riichi() && that.is_north()
    }
}
