//! What makes one hand dearer than another.

use super::compare::{Context, Moves};
use super::{Pair, Reason, outside};
use crate::analysis::Candidate;
use crate::scoring::{Circumstances, Exposed, Yaku};
use crate::search::table::{Route, yakuhai};
use crate::shanten::Form;
use crate::tiles::{Hand, Kind, KindSet, Players, Suit};

/// The farthest that a yaku may be, and still be said to be in reach.
const IN_REACH: i8 = 4;

type Holding = (Hand, Exposed);

impl Context<'_> {
    pub(super) fn value(&self, moves: Moves<'_>) -> Vec<Reason> {
        let Some(after) = moves.both(|view| view.after) else {
            let kan = match (moves.this.is_kan(), moves.that.is_kan()) {
                (true, false) => Some(Reason::Kan),
                (false, true) => Some(Reason::NoKan),
                _ => None,
            };
            return kan
                .filter(|_| self.board.is_some_and(|it| it.rules().kan_dora))
                .into_iter()
                .collect();
        };
        let dora = moves.both(|view| view.dora).filter(|dora| dora.lead() > 0.0);
        let is_given_up = moves.this.is_given_up() && moves.this.shanten > moves.that.shanten;
        let reasons = [
            self.payments(moves),
            self.safe_wait(moves),
            self.can_fold(moves),
            (self.lacks_yaku(moves.that) && !self.lacks_yaku(moves.this)).then_some(Reason::NoYaku),
            // A north tells of its own dora.
            dora.filter(|_| !moves.this.is_north()).map(Reason::Dora),
            self.melds_yaku(after).or_else(|| self.yaku(after)),
            rebuilds(moves),
            (after.that.1.is_open && !after.this.1.is_open && self.root.may_riichi)
                .then_some(Reason::Closed),
            self.takes_dora(moves).filter(|_| dora.is_none()),
        ];
        reasons.into_iter().flatten().filter(|_| !is_given_up).collect()
    }

    fn can_fold(&self, moves: Moves<'_>) -> Option<Reason> {
        let (who, threat) = self.greatest_threat()?;
        (moves.that.is_riichi() && !moves.this.is_riichi() && !moves.is_north_or_riichi())
            .then(|| Reason::CanFold { who, is_dealer: self.is_dealer(who), threat })
    }

    fn lacks_yaku(&self, of: &Candidate) -> bool {
        of.after.is_some_and(|held @ (hand, exposed)| match self.root.distance(hand).shanten() {
            _ if !exposed.is_open => false,
            0 => of.no_yaku,
            near => self
                .distances(held)
                .into_iter()
                .all(|(_, distance)| distance.is_none_or(|it| it > near)),
        })
    }

    fn takes_dora(&self, moves: Moves<'_>) -> Option<Reason> {
        let more = moves.this.useful - moves.that.useful;
        let dora =
            self.root.dora.iter().find(|&&it| more.contains(it) && self.root.unseen[it] > 0)?;
        (moves.this.shanten == moves.that.shanten)
            .then(|| Reason::TakesDora { tile: (*dora).into() })
    }

    fn melds_yaku(&self, after: Pair<Holding>) -> Option<Reason> {
        let how = &self.root.circumstances;
        let melded = after.map(|(_, exposed)| yakuhai(how).find(|&kind| exposed.count(kind) > 0));
        let kind = melded.this.filter(|&it| melded.that.is_none() && after.that.0.count(it) < 3)?;
        Some(Reason::MeldsYaku { yaku: triplet_yaku(kind, how) })
    }

    /// The yaku that this hand is likeliest to get, of those that it is nearer to.
    fn yaku(&self, after: Pair<Holding>) -> Option<Reason> {
        let near = after.map(|held| self.root.distance(held.0).shanten());
        if near == (Pair { this: 0, that: 0 }) {
            // The payments name the yaku of each winning tile.
            return None;
        }
        let distances = after.map(|held| self.distances(held));
        let is_opening = after.this.1.is_open && !after.that.1.is_open;
        let nearer = |((yaku, this), (_, that)): ((Yaku, Option<i8>), (Yaku, Option<i8>))| {
            // A flush is worth a longer way round, and a yakuhai or chanta is not.
            let detour = this? - near.this
                + match yaku {
                    Yaku::Honitsu | Yaku::Chinitsu => -1,
                    Yaku::Haku
                    | Yaku::Hatsu
                    | Yaku::Chun
                    | Yaku::SeatWind
                    | Yaku::RoundWind
                    | Yaku::Chanta
                    | Yaku::Junchan => i8::from(this? > near.this),
                    _ => 0,
                };
            // It must gain on more than the hand as a whole does, unless it is what makes a call playable.
            let allowance = if is_opening { 0 } else { (near.that - near.this).max(0) };
            let gains = that.is_none_or(|that| that - allowance > this.unwrap_or(that));
            // To give a yaku up is a loss only if the hand was heading for it.
            (detour <= i8::from(that.is_some()) && this? <= IN_REACH && gains)
                .then_some((detour, yaku, this?, that))
        };
        let all = distances.this.into_iter().zip(distances.that).filter_map(nearer);
        all.min_by_key(|it| it.0).map(|(_, yaku, this, that)| Reason::Yaku { yaku, this, that })
    }

    /// The shanten to each yaku that a hand is built for, always in the same order.
    fn distances(&self, (hand, exposed): Holding) -> Vec<(Yaku, Option<i8>)> {
        let how = &self.root.circumstances;
        let nearest = |routes: &mut dyn Iterator<Item = Route>| {
            routes
                .filter_map(|route| Some(route.measure(hand, &exposed, how.players)?.shanten()))
                .min()
        };
        let flushes =
            |honours| Suit::NUMBERED.map(|suit| Route::Within(KindSet::of_suit(suit) | honours));
        let simples = (how.open_tanyao || !exposed.is_open)
            .then_some(Route::Within(KindSet::ALL - KindSet::ORPHANS));
        let form = |form| (hand.len() == 13).then(|| self.root.distance(hand).shanten_of(form));
        let triplet = |kind: Kind| {
            let yaku = triplet_yaku(kind, how);
            let owned = hand.count(kind) + exposed.count(kind);
            let is_possible = owned > 0 && owned + self.root.unseen[kind] >= 3;
            (yaku, nearest(&mut is_possible.then_some(Route::yakuhai(kind)).into_iter()))
        };
        // Among three there is no run of characters, nor a whole hand of them. Their routes come first.
        let lacking = usize::from(how.players == Players::Three);
        let sanshoku = if how.players == Players::Four { SANSHOKU_ROUTES } else { 0 };
        let outside = |ends| outside::shanten(hand, &exposed, ends, how.players);
        let shapes = [
            (Yaku::Chinitsu, nearest(&mut flushes(KindSet::EMPTY).into_iter().skip(lacking))),
            (Yaku::Honitsu, nearest(&mut flushes(KindSet::HONOURS).into_iter())),
            (Yaku::Sanshoku, nearest(&mut Route::of_runs().take(sanshoku))),
            (Yaku::Ittsu, nearest(&mut Route::of_runs().skip(SANSHOKU_ROUTES + lacking))),
            (Yaku::Tanyao, nearest(&mut simples.into_iter())),
            (Yaku::Toitoi, nearest(&mut [Route::Toitoi].into_iter())),
            (Yaku::Chiitoitsu, form(Form::SevenPairs)),
            (Yaku::Kokushi, form(Form::Orphans)),
            (Yaku::Junchan, outside(KindSet::ORPHANS - KindSet::HONOURS)),
            (Yaku::Chanta, outside(KindSet::ORPHANS)),
        ];
        yakuhai(how).map(triplet).chain(shapes).collect()
    }
}

fn triplet_yaku(yakuhai: Kind, how: &Circumstances) -> Yaku {
    match yakuhai.number() {
        5 => Yaku::Haku,
        6 => Yaku::Hatsu,
        7 => Yaku::Chun,
        _ if yakuhai == how.seat_wind.kind() => Yaku::SeatWind,
        _ => Yaku::RoundWind,
    }
}

/// A step back that is made for a dearer hand. One that wins more often is a matter of speed.
fn rebuilds(moves: Moves<'_>) -> Option<Reason> {
    let useful = moves.both(|it| it.useful_count.filter(|_| !it.is_given_up()))?;
    let Pair { this, that } = moves;
    let is_fair = this.is_call() == that.is_call();
    let is_for_value = this.win <= that.win && this.mean_win > that.mean_win;
    (is_fair && this.shanten > that.shanten && useful.lead() > 0.0 && is_for_value)
        .then_some(Reason::StepBack(useful))
}

/// One for each number that a run can start at.
const SANSHOKU_ROUTES: usize = 7;
