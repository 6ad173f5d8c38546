//! What the rules and the search say of a move, before the network is asked.

use super::yakuman::{Yakuman, YakumanRoutes};
use crate::game::Action;
use crate::model::{Move, Reading};
use crate::scoring::{BasePoints, Exposed};
use crate::search::SearchRoot;
use crate::search::table::{ByStance, ByWin, Count, DEEPEST, Odds, Restraints, Search, Stance};
use crate::shanten::Distance;
use crate::tiles::{Hand, KindSet};

/// Every move is counted up to this shanten, along its shortest paths.
const NEAR: i8 = 1;
/// The chance in a go-around that the opponents end the hand: at a quiet table, and more for each
/// of them that can ron.
const QUIET_HAZARD: f32 = 0.04;
const READY_HAZARD: f32 = 0.1;
/// What is left of the first of those once they have our riichi to fold to.
const COWED: f32 = 0.3;
/// For each who can ron, about how often a riichi deals in where a dama would not. At a quiet table
/// the tenpai payments that it wins make up for that.
const LOCKED_IN: f32 = 0.1;
/// About how often a ready hand that plays on deals in, at a quiet table.
const PLAYING_ON: f32 = 0.08;

/// One move's counts.
pub(super) struct Counted {
    pub(super) distance: Distance,
    /// Nothing, for a far hand.
    pub(super) count: Count,
    /// For a dama, the same tiles in riichi.
    pub(super) declared: Count,
    pub(super) is_furiten: bool,
    /// A ready hand's cheapest win.
    pub(super) least: Option<BasePoints>,
    pub(super) yakuman: Yakuman,
}

/// What the moves that can share a search have in common.
#[derive(PartialEq)]
struct Start {
    /// Before the move's discard.
    hand: Hand,
    exposed: Exposed,
    riichi: bool,
}

/// The searches of one decision.
pub(crate) struct Counter<'a> {
    reading: &'a Reading<'a>,
    root: &'a SearchRoot,
    restraints: Restraints,
    yakuman: YakumanRoutes,
    searches: Vec<(Start, Search<'a>)>,
}

impl Move {
    fn stance(&self) -> Stance {
        if self.riichi { Stance::Riichi } else { Stance::Dama }
    }
}

impl<'a> Counter<'a> {
    pub(crate) fn new(
        reading: &'a Reading<'a>,
        root: &'a SearchRoot,
        restraints: Restraints,
    ) -> Self {
        Self { reading, root, restraints, yakuman: YakumanRoutes::of(root), searches: Vec::new() }
    }

    pub(super) fn count(&mut self, of: &Move) -> Counted {
        let (board, distance) = (self.reading.board, self.root.distance(of.hand));
        let (shanten, thrown) = (distance.shanten(), of.discard().map(|tile| tile.kind()));
        let river = self.furiten(of) | thrown.into_iter().collect();
        let mut counted = Counted {
            distance,
            count: Count::default(),
            declared: Count::default(),
            is_furiten: shanten == 0 && distance.useful().intersects(river),
            least: None,
            yakuman: self.yakuman.best(self.reading, of, self.hazard(of).dama),
        };
        if shanten <= NEAR && shanten < of.steps(board) {
            let may_declare = shanten == 0 && !of.riichi && self.may_riichi(of);
            let search = self.search_for(of);
            counted.count = search.count(of.hand, of.stance(), shanten);
            if may_declare {
                counted.declared = search.count(of.hand, Stance::Riichi, 0);
                if of.passes_to_declare(board) && counted.declared.merit > counted.count.merit {
                    counted.count = counted.declared;
                }
            }
            counted.least = (shanten == 0).then(|| search.least(of.hand, of.stance())).flatten();
        }
        counted
    }

    /// A deeper count, with room for one change of course or for a hand of 2-shanten. There is none
    /// if that could find nothing more.
    pub(crate) fn search(&mut self, of: &Move) -> Option<Count> {
        let shanten = self.root.distance(of.hand).shanten();
        let depth = (shanten + 1).min(DEEPEST).min(of.steps(self.reading.board) - 1);
        let is_deeper = !of.riichi && depth >= shanten + i8::from(shanten <= NEAR);
        let deeper = is_deeper.then(|| self.search_for(of).count(of.hand, Stance::Dama, depth))?;
        let would_declare =
            of.passes_to_declare(self.reading.board) && self.count(of).count.merit > deeper.merit;
        (!would_declare).then_some(deeper)
    }

    /// The [merit](Count::merit) of a move's shortest paths, from as far as any search goes.
    pub(crate) fn merit(&mut self, of: &Move) -> f32 {
        match self.root.distance(of.hand).shanten() {
            shanten if shanten > NEAR => self.search(of).map_or(0.0, |count| count.merit),
            _ => self.count(of).count.merit,
        }
    }

    /// The largest wins that any count has met.
    pub(crate) fn largest(&self) -> ByWin<Option<BasePoints>> {
        ByWin::from_fn(|win| self.searches.iter().filter_map(|(_, it)| it.largest()[win]).max())
    }

    pub(crate) fn nodes(&self) -> usize {
        self.searches.iter().map(|(_, search)| search.nodes()).sum()
    }

    fn search_for(&mut self, of: &Move) -> &mut Search<'a> {
        let hand = of.discard().map_or(of.hand, |tile| of.hand.with(tile));
        let start = Start { hand, exposed: of.exposed, riichi: of.riichi };
        let place = self.searches.iter().position(|known| known.0 == start).unwrap_or_else(|| {
            let may_riichi = self.may_riichi(of);
            let mut root =
                SearchRoot { hand, exposed: of.exposed, may_riichi, ..self.root.clone() };
            root.circumstances.double_riichi &= of.riichi;
            self.searches.push((start, Search::new(root, self.odds(of))));
            self.searches.len() - 1
        });
        &mut self.searches[place].1
    }

    /// Now, or after our next draw.
    fn may_riichi(&self, of: &Move) -> bool {
        of.riichi || self.root.may_riichi && of.may_declare_later(self.reading.board)
    }

    /// The wall running out is one more way for the hand to end.
    fn hazard(&self, of: &Move) -> ByStance<f32> {
        let draws = f32::from(of.draws(self.reading.board));
        let rest = READY_HAZARD * self.reading.threat() + 0.9 / (draws + 0.5);
        ByStance { dama: QUIET_HAZARD + rest, riichi: COWED * QUIET_HAZARD + rest }
    }

    /// A win that is let go forbids ron until our next discard, and in riichi for good.
    fn furiten(&self, of: &Move) -> KindSet {
        let board = self.reading.board;
        let never_discards = of.action == Action::Pass && of.draws(board) == 0;
        if board.stays_furiten() || never_discards && (board.can_win() || board.is_furiten()) {
            return KindSet::ALL;
        }
        board.me().discarded()
    }

    fn odds(&self, of: &Move) -> Odds<'a> {
        let Reading { board, outcomes, .. } = *self.reading;
        let (rules, me, draws) = (board.rules(), board.me(), of.draws(board));
        let new = usize::from(of.is_kan() && rules.kan_dora);
        let ura = rules.counted_ura(board.indicators()).len()
            + new * usize::from(rules.ura_dora && rules.kan_ura_dora);
        let is_past_ippatsu = me.is_locked() && !(me.has_ippatsu() && of.action == Action::Pass);
        let locked_in = LOCKED_IN * self.reading.threat();
        Odds {
            supply: self.reading,
            will_draw: draws > 0,
            will_see_discard: board.draws_left() > draws,
            hazard: self.hazard(of),
            wins: &outcomes.wins,
            no_win: outcomes.scale.zero,
            riichi_cost: outcomes.stick + locked_in * outcomes.deal_in,
            passing_cost: (PLAYING_ON + locked_in) * outcomes.deal_in.max(0.0),
            furiten: self.furiten(of),
            face_down: ByStance { dama: new, riichi: new + ura },
            ippatsu: rules.ippatsu && !is_past_ippatsu,
            restraints: self.restraints,
        }
    }
}
