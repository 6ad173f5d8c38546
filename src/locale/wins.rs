//! A ready hand: its wait, and what each winning tile pays and reaches.

use super::{Language, key, say};
use crate::analysis::{Candidate, Shape, Wait, WinningTile};
use crate::scoring::Yaku;
use crate::tiles::KindSet;

impl Language {
    pub(super) fn wait(self, wait: Wait) -> String {
        let mut tiles = self.kinds(wait.kinds);
        if wait.shape == Shape::TwoSided {
            tiles.insert(1, '-');
        }
        let message = if wait.yakuless.is_empty() { "wait-live" } else { "wait-live-but" };
        let live = say!(self, message, count = wait.live, tiles = self.kinds(wait.yakuless));
        say!(self, key("wait", wait.shape), tiles = tiles, live = live)
    }

    /// A triplet of honours is called so, to tell it from its tile.
    pub(super) fn yaku_in_words(self, yaku: Yaku) -> String {
        use Yaku::*;
        match yaku {
            Haku | Hatsu | Chun | SeatWind | RoundWind => {
                say!(self, "triplet-yaku", yaku = self.yaku(yaku))
            }
            _ => self.yaku(yaku),
        }
    }

    /// What each tile that is left pays the hand that a move leaves, and if asked by which yaku.
    pub(super) fn payout(self, of: &Candidate, tells_yaku: bool) -> String {
        let can_ron = of.live_wins().any(|it| it.ron.is_some());
        let figures = |win: &WinningTile| {
            let is_own = |yaku: &&Yaku| {
                !matches!(yaku, Yaku::Riichi | Yaku::DoubleRiichi | Yaku::MenzenTsumo)
            };
            let yaku = win.yaku.iter().filter(is_own).filter(|_| tells_yaku);
            Some((if can_ron { win.ron } else { win.tsumo }?, Vec::from_iter(yaku.copied())))
        };
        let paid = alike(of, figures).into_iter().map(|((points, yaku), kinds)| {
            let message = if yaku.is_empty() { "pays-on" } else { "pays-on-with" };
            let yaku =
                self.commas(&Vec::from_iter(yaku.into_iter().map(|it| self.yaku_in_words(it))));
            say!(self, message, points = points, tiles = self.kinds(kinds), yaku = yaku)
        });
        let paid = Vec::from_iter(paid);
        let no_ron: KindSet =
            of.live_wins().filter(|it| it.ron.is_none()).map(|it| it.tile.kind()).collect();
        let message = match (can_ron, no_ron.is_empty()) {
            _ if paid.is_empty() => "payout-none",
            (true, true) => "payout-ron",
            (true, false) => "payout-some-ron",
            (false, _) if of.no_yaku => "payout-no-yaku",
            (false, _) => "payout-furiten",
        };
        say!(self, message, list = self.list(&paid), tiles = self.kinds(no_ron))
    }

    /// The place that each of those tiles leaves us in.
    pub(super) fn places_reached(self, of: &Candidate) -> String {
        let groups = alike(of, |win| Some((win.best_place?, win.place?, win.plays_on)));
        let reached = groups.into_iter().map(|((best, least, plays_on), kinds)| {
            let message = if best == least { "reaches-place" } else { "reaches-places" };
            let [best, least] = [best, least].map(|place| self.place(place));
            let text = say!(self, message, tiles = self.kinds(kinds), best = best, least = least);
            if plays_on { say!(self, "reaches-and-plays-on", text = text) } else { text }
        });
        self.list(&Vec::from_iter(reached))
    }
}

/// The tiles that are left to win on, grouped by their `figures`.
fn alike<T: PartialEq>(
    of: &Candidate,
    figures: impl Fn(&WinningTile) -> Option<T>,
) -> Vec<(T, KindSet)> {
    let mut groups: Vec<(T, KindSet)> = Vec::new();
    for (own, kind) in
        of.live_wins().filter_map(|win| Some((figures(win)?, KindSet::of(win.tile.kind()))))
    {
        match groups.iter_mut().find(|group| group.0 == own) {
            Some((_, kinds)) => *kinds |= kind,
            None => groups.push((own, kind)),
        }
    }
    groups
}
