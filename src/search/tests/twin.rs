//! The solo search again, as a plain memoised recursion in `f64` that scores every win in full.

use ahash::HashMap;

use crate::game::Setup;
use crate::scoring::{Circumstances, score};
use crate::search::{Goal, SearchRoot};
use crate::shanten::shanten;
use crate::tiles::{Hand, Kind, Tile};

/// Expected points, the chance of a win, and that of a win or tenpai.
pub(super) type Figures = [f64; 3];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Stance {
    Free,
    JustDeclared,
    InRiichi,
}

pub(super) struct Twin<'a> {
    position: &'a Setup,
    root: SearchRoot,
    goal: Goal,
    limit: i8,
    /// As the reference figures are made: discards go back in the wall, and riichi is forced.
    like_reference: bool,
    values: HashMap<(Hand, Stance, u8), Figures>,
    payments: HashMap<(Hand, Tile, Stance, bool), Option<f64>>,
}

impl<'a> Twin<'a> {
    pub(super) fn new(position: &'a Setup, goal: Goal, exchanges: u8) -> Self {
        assert!(position.indicators.len() <= 1, "the twin tries one ura indicator");
        Self {
            position,
            root: SearchRoot::solo(position).unwrap(),
            goal,
            limit: shanten(position.hand).max(0) + exchanges as i8,
            like_reference: false,
            values: HashMap::default(),
            payments: HashMap::default(),
        }
    }

    pub(super) fn like_reference(position: &'a Setup, exchanges: u8) -> Self {
        Self { like_reference: true, ..Self::new(position, Goal::Win, exchanges) }
    }

    /// The figures of 13 tiles with `left` draws to come.
    pub(super) fn waiting(&mut self, hand: Hand, stance: Stance, left: u8) -> Figures {
        if left == 0 {
            return [0.0, 0.0, f64::from(shanten(hand) == 0)];
        }
        if let Some(&figures) = self.values.get(&(hand, stance, left)) {
            return figures;
        }
        let is_free = stance == Stance::Free;
        let may_exchange = is_free && self.has_slack(hand);
        let standing = if may_exchange {
            self.choosing_stance(hand, left - 1)
        } else {
            self.waiting(hand, if is_free { stance } else { Stance::InRiichi }, left - 1)
        };
        let wall = f64::from(self.root.unseen_total - (self.position.draws - left));
        let mut changes = Vec::new();
        for (tile, copies) in self.draws(hand) {
            let drawn = hand.with(tile);
            let advances = (0..shanten(hand)).contains(&shanten(drawn));
            let after = match self.payment(hand, tile, stance, left == 1) {
                Some(points) => [points, 1.0, 1.0],
                None if may_exchange || advances => {
                    let changed = self.choosing(drawn, left - 1);
                    let is_kept = self.merit(changed) > self.merit(standing) * (1.0 + 2e-6);
                    if is_kept { changed } else { standing }
                }
                None => standing,
            };
            if after != standing {
                changes.push((copies, after));
            }
        }
        // Misses stay in the counts, so the tiles that we would keep can outnumber the wall.
        let wall = wall.max(changes.iter().map(|(copies, _)| copies).sum());
        let figures = [0, 1, 2].map(|it| {
            let gains = changes.iter().map(|(copies, after)| copies * (after[it] - standing[it]));
            standing[it] + gains.sum::<f64>() / wall
        });
        self.values.insert((hand, stance, left), figures);
        figures
    }

    /// The figures of the best discard from 14 tiles.
    pub(super) fn choosing(&mut self, hand: Hand, left: u8) -> Figures {
        let mut best = [0.0; 3];
        for kind in hand.kinds() {
            let after = hand.without(hand.plainest(kind));
            if self.has_slack(hand) || shanten(after) == shanten(hand) {
                let figures = self.choosing_stance(after, left);
                best = self.better(best, figures);
            }
        }
        best
    }

    fn choosing_stance(&mut self, hand: Hand, left: u8) -> Figures {
        if shanten(hand) > 0 || !self.root.may_riichi {
            return self.waiting(hand, Stance::Free, left);
        }
        let riichi = self.waiting(hand, Stance::JustDeclared, left);
        let dama =
            if self.like_reference { riichi } else { self.waiting(hand, Stance::Free, left) };
        self.better(riichi, dama)
    }

    fn merit(&self, [points, win, tenpai]: Figures) -> f64 {
        match self.goal {
            Goal::Win => win + 1e-8 * points + 1e-5 * tenpai,
            _ => points + 0.5 * win + 0.1 * tenpai,
        }
    }

    fn better(&self, first: Figures, second: Figures) -> Figures {
        if self.merit(second) > self.merit(first) { second } else { first }
    }

    fn has_slack(&self, hand: Hand) -> bool {
        let new = |tile| hand.copies(tile).saturating_sub(self.position.hand.copies(tile)) as i8;
        hand.distinct_tiles().map(new).sum::<i8>() + shanten(hand) < self.limit
    }

    fn live(&self, hand: Hand, kind: Kind) -> u8 {
        let (root, held) = (self.position.hand.count(kind), hand.count(kind));
        let out_of_wall = if self.like_reference { held } else { held.max(root) };
        self.root.unseen[kind] + root - out_of_wall
    }

    fn draws(&self, hand: Hand) -> Vec<(Tile, f64)> {
        let mut draws = Vec::new();
        for kind in Kind::all().filter(|&kind| self.live(hand, kind) > 0) {
            let is_unseen = self.root.unseen_reds.contains(kind) && !hand.has_red(kind);
            let red = Tile::red_of(kind).filter(|_| is_unseen);
            draws.extend(red.map(|red| (red, 1.0)));
            draws.push((kind.into(), f64::from(self.live(hand, kind) - u8::from(red.is_some()))));
        }
        draws.retain(|&(_, copies)| copies > 0.0);
        draws
    }

    /// The mean payment over every under-dora indicator, if `tile` wins.
    fn payment(&mut self, hand: Hand, tile: Tile, stance: Stance, last_tile: bool) -> Option<f64> {
        if shanten(hand.with(tile)) >= 0 {
            return None;
        }
        if let Some(&payment) = self.payments.get(&(hand, tile, stance, last_tile)) {
            return payment;
        }
        let how = Circumstances {
            self_draw: true,
            riichi: stance != Stance::Free,
            ippatsu: stance == Stance::JustDeclared,
            last_tile,
            ..self.position.circumstances()
        };
        let Setup { melds, indicators, .. } = self.position;
        let (mut sum, mut copies) = (Some(0.0), 0.0);
        for kind in Kind::all() {
            let live = f64::from(self.live(hand.with(tile), kind));
            if live > 0.0 {
                let ura = &[Tile::from(kind)][..indicators.len()];
                let paid = score(hand, melds, tile, &how, indicators, ura).ok();
                sum = sum.zip(paid).map(|(sum, it)| sum + live * f64::from(it.payment().total().0));
                copies += live;
            }
        }
        let payment = sum.map(|sum| sum / copies);
        self.payments.insert((hand, tile, stance, last_tile), payment);
        payment
    }
}
