//! What each winning tile pays and reaches, from the public scorer and sums of our own.

use super::table::{Table, index, tile};
use crate::analysis::{Candidate, WinningTile};
use crate::game::{Action, Length};
use crate::scoring::{Circumstances, Payment, score};
use crate::tiles::{BySeat, Players, Points, Seat};

impl Table<'_> {
    pub(super) fn last_round(&self) -> usize {
        let winds = if self.board.rules().length == Length::East { 1 } else { 2 };
        winds * self.seats().len() - 1
    }

    /// The hands before this one, repeats aside.
    pub(super) fn round(&self) -> usize {
        let round = self.board.situation().round;
        round.wind() as usize * self.seats().len() + usize::from(round.number()) - 1
    }

    /// From 1.
    pub(super) fn place_among(&self, scores: BySeat<Points>) -> usize {
        let mut order = self.seats().to_vec();
        order.sort_by_key(|&seat| -scores[seat].0);
        1 + order.iter().position(|&seat| seat == self.board.seat()).unwrap()
    }

    /// Our place after a win off `from`, and whether a game at Tenhou is then over.
    fn standing(&self, payment: Payment, from: Seat) -> (usize, bool) {
        let (now, ours) = (self.board.situation(), self.board.seat());
        let (mut scores, counters) = (now.scores, i32::from(now.counters));
        scores[ours].0 += 1000 * i32::from(now.sticks);
        let others = self.seats().iter().copied().filter(|&seat| seat != ours);
        let (counter, target) =
            if self.tiles.0 == Players::Four { (300, 30_000) } else { (200, 40_000) };
        for seat in others.filter(|&seat| from == ours || from == seat) {
            let paid = match payment {
                Payment::Ron(points) => points.0 + counter * counters,
                Payment::DealerTsumo(each) | Payment::DealerTsumoOfThree(each) => {
                    each.0 + 100 * counters
                }
                Payment::Tsumo { dealer, .. } | Payment::TsumoOfThree { dealer, .. }
                    if seat == now.dealer =>
                {
                    dealer.0 + 100 * counters
                }
                Payment::Tsumo { each, .. } | Payment::TsumoOfThree { other: each, .. } => {
                    each.0 + 100 * counters
                }
            };
            (scores[ours].0, scores[seat].0) = (scores[ours].0 + paid, scores[seat].0 - paid);
        }
        let (place, has_target) =
            (self.place_among(scores), scores.0.iter().any(|it| it.0 >= target));
        let is_decided = match ours == now.dealer {
            true => has_target && place == 1,
            false => has_target || self.round() == self.last_round() + self.seats().len(),
        };
        (place, is_decided || scores.0.iter().any(|it| it.0 < 0))
    }

    /// Those that are left, if the move leaves the hand ready.
    pub(super) fn wins(&self, of: &Candidate) -> Vec<WinningTile> {
        let (after, now, ours) = (self.after(of), self.board.situation(), self.board.seat());
        let waits = if self.tiles.shanten(&after.counts) == 0 {
            self.tiles.useful(&after.counts)
        } else {
            Vec::new()
        };
        let declares = of.action == Action::Riichi;
        let is_first_turn = |riichi_turn: usize| riichi_turn == 0 && self.is_uncalled;
        let riichi_turn = self.board.me().river().iter().position(|it| it.riichi);
        let how = Circumstances {
            round_wind: now.round.wind(),
            seat_wind: now.wind_of(ours),
            riichi: declares || self.riichi[ours],
            double_riichi: riichi_turn
                .or(declares.then(|| self.board.me().river().len()))
                .is_some_and(is_first_turn),
            players: self.tiles.0,
            norths: after.norths,
            open_tanyao: self.board.rules().open_tanyao,
            ..Circumstances::default()
        };
        let missed = self.board.offered().filter(|_| self.riichi[ours]).map(|(_, tile)| tile);
        let is_furiten = of
            .discard
            .or(missed)
            .map(index)
            .iter()
            .chain(&self.genbutsu[ours])
            .any(|it| waits.contains(it));
        let win = |&kind: &usize| {
            let [ron, tsumo] = [false, true].map(|self_draw| {
                let how = Circumstances { self_draw, ..how };
                score(after.hand, &after.melds, tile(kind), &how, self.board.indicators(), &[]).ok()
            });
            let ron = ron.filter(|_| !is_furiten);
            let standings = Vec::from_iter(self.seats().iter().filter_map(|&from| {
                Some(self.standing(if from == ours { tsumo } else { ron }?.payment(), from))
            }));
            WinningTile {
                tile: tile(kind),
                live: self.unseen[kind],
                ron: ron.map(|it| it.payment().total().0),
                tsumo: tsumo.map(|it| it.payment().total().0),
                yaku: ron.or(tsumo).iter().flat_map(|score| score.yaku()).map(|it| it.0).collect(),
                place: standings.iter().map(|it| it.0).max(),
                best_place: standings.iter().map(|it| it.0).min(),
                plays_on: self.round() >= self.last_round() && standings.iter().any(|it| !it.1),
            }
        };
        waits.iter().filter(|&&kind| self.unseen[kind] > 0).map(win).collect()
    }

    pub(super) fn yakuless(&self, of: &Candidate) -> Vec<usize> {
        self.wins(of).iter().filter(|it| it.tsumo.is_none()).map(|it| index(it.tile)).collect()
    }

    pub(super) fn mean_payment(&self, of: &Candidate) -> f64 {
        let wins = self.wins(of);
        let copies = wins.iter().flat_map(|it| vec![it.ron.or(it.tsumo); it.live.into()]).flatten();
        f64::from(copies.clone().sum::<i32>()) / copies.count() as f64
    }
}
