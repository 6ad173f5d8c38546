//! `greedy`: the most useful tiles at the lowest shanten. A fixed yardstick: its play must not change.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::{Candidate, Decision, Policy};
use crate::game::{Action, Board};
use crate::shanten::{Distance, Form};
use crate::tiles::{Kind, KindSet, Tile};

/// Declares riichi at once, takes every win, sets aside each north that it can spare, and never calls
/// or folds.
pub(crate) struct Greedy;

/// What the hand is being played for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Aim {
    Regular,
    /// Whichever of a regular hand and seven pairs is nearer.
    Either,
    /// A regular hand, without breaking a pair.
    RegularKeepingPairs,
    SevenPairs,
    Orphans,
}

impl Aim {
    fn of(distance: &Distance) -> Self {
        let [regular, pairs, orphans] =
            [Form::Regular, Form::SevenPairs, Form::Orphans].map(|form| distance.shanten_of(form));
        let nearest_other = regular.min(pairs);
        if orphans < nearest_other && (orphans <= 2 || orphans == 3 && nearest_other >= 5) {
            Self::Orphans
        } else if pairs >= 4 || pairs > regular {
            Self::Regular
        } else if regular == pairs || regular <= 1 {
            Self::Either
        } else if regular == pairs + 1 && pairs >= 2 {
            Self::RegularKeepingPairs
        } else {
            Self::SevenPairs
        }
    }

    fn forms(self) -> &'static [Form] {
        match self {
            Self::Regular | Self::RegularKeepingPairs => &[Form::Regular],
            Self::Either => &[Form::Regular, Form::SevenPairs],
            Self::SevenPairs => &[Form::SevenPairs],
            Self::Orphans => &[Form::Orphans],
        }
    }

    /// The shanten over this aim's forms, and `kinds` over those that are nearest.
    #[inline]
    fn measure(
        self,
        distance: Distance,
        kinds: impl Fn(&Distance, Form) -> KindSet,
    ) -> (i8, KindSet) {
        let forms = self.forms().iter().copied();
        let shanten = forms.clone().map(|form| distance.shanten_of(form)).min().unwrap_or(i8::MAX);
        let nearest = forms.filter(|&form| distance.shanten_of(form) == shanten);
        (shanten, nearest.fold(KindSet::EMPTY, |all, form| all | kinds(&distance, form)))
    }
}

/// Orders discards: the least goes first.
type Rank = (i8, [i16; 3], Reverse<Kind>);

struct Ranker<'a> {
    board: &'a Board,
    aim: Aim,
    dora: KindSet,
}

impl<'a> Ranker<'a> {
    fn new(board: &'a Board) -> Self {
        Self { board, aim: Aim::of(&board.distance(board.hand())), dora: board.dora().collect() }
    }

    fn rank(&self, tile: Tile) -> Rank {
        let (board, kind) = (self.board, tile.kind());
        let (shanten, useful) =
            self.aim.measure(board.distance(board.hand().without(tile)), Distance::useful_for);
        let width = || i16::from(board.unseen_counts().total(useful));
        let dora = i16::from(self.dora.contains(kind)) + i16::from(tile.is_red());
        let centrality = i16::from(board.players().centrality(kind));
        let keys = match self.aim {
            Aim::Regular | Aim::Either => [-width(), dora, centrality],
            Aim::RegularKeepingPairs => {
                let breaks_set = matches!(board.hand().count(kind), 2 | 3);
                [i16::from(breaks_set) * 1000 - width(), dora, centrality]
            }
            Aim::SevenPairs => [dora, i16::from(board.unseen(kind)), -centrality],
            Aim::Orphans => [i16::from(kind.is_orphan()), -dora, -centrality],
        };
        (shanten, keys, Reverse(kind))
    }

    fn best(&self) -> Option<Tile> {
        let (hand, allowed) = (self.board.hand(), self.board.discardable());
        let (_, spare) = self.aim.measure(self.board.distance(hand), Distance::spare_for);
        let kinds = if spare.intersects(allowed) { spare & allowed } else { allowed };
        let tiles: ArrayVec<Tile, 14> = kinds.map(|kind| hand.plainest(kind)).collect();
        tiles.into_iter().min_by_key(|&tile| self.rank(tile))
    }
}

/// Whether a north can be set aside, and its loss leaves the hand as near to its aim.
pub(super) fn spares_north(board: &Board) -> bool {
    let spare =
        || Ranker::new(board).aim.measure(board.distance(board.hand()), Distance::spare_for).1;
    board.can_set_north_aside() && (board.me().in_riichi() || spare().contains(Kind::NORTH))
}

/// The legal discards, best first.
pub(super) fn ranked_discards(board: &Board) -> Vec<Tile> {
    let ranker = Ranker::new(board);
    let mut tiles: Vec<_> = board.discards().collect();
    tiles.sort_by_cached_key(|&tile| ranker.rank(tile));
    tiles
}

/// The candidate that discards `tile`, with the counts of the hand that it leaves.
pub(super) fn counted(board: &Board, tile: Tile, riichi: bool) -> Candidate {
    let distance = board.distance(board.hand().without(tile));
    let useful = distance.useful();
    let action = if riichi { Action::Riichi } else { board.discard_of(tile) };
    Candidate {
        shanten: Some(distance.shanten()),
        useful,
        useful_count: Some(board.unseen_counts().total(useful)),
        ..Candidate::followed_by(action, riichi.then_some(tile))
    }
}

impl Policy for Greedy {
    fn decide(&mut self, board: &Board) -> Decision {
        let tiles = ranked_discards(board);
        let mut ranked = match self.choose(board) {
            Action::Riichi => vec![counted(board, tiles[0], true)],
            Action::Discard { .. } => Vec::new(),
            action => vec![Candidate::new(action)],
        };
        ranked.extend(tiles.into_iter().map(|tile| counted(board, tile, false)));
        Decision::completing(ranked, &board.actions())
    }

    fn choose(&mut self, board: &Board) -> Action {
        if board.can_win() {
            Action::Win
        } else if board.offered().is_some() {
            Action::Pass
        } else if spares_north(board) {
            Action::North
        } else if board.can_riichi() {
            Action::Riichi
        } else if let Some(drawn) = board.forced_discard() {
            board.discard_of(drawn)
        } else {
            Ranker::new(board).best().map_or(Action::Pass, |tile| board.discard_of(tile))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::dealt;
    use crate::tiles::literal::{hand, tile};

    fn discard(held: &str, drawn: &str, indicator: &str) -> Option<Tile> {
        let mut board = dealt(held, indicator, 0);
        board.we_draw(drawn);
        Greedy.decide(&board).candidates()[0].discard
    }

    #[test]
    fn the_aim_follows_the_three_distances() {
        for (text, aim) in [
            ("1259m19p19s123456z", Aim::Orphans),
            ("1258m159p159s1234z", Aim::Regular),
            ("1559m19p159s12345z", Aim::Orphans),
            ("123456m23p5599s12z", Aim::Regular),
            ("112233m55p1347s17z", Aim::Either),
            ("1144m4477p258s123z", Aim::SevenPairs),
            ("1144m4477p2358s12z", Aim::RegularKeepingPairs),
        ] {
            assert_eq!(
                Aim::of(&Distance::of(hand(text), crate::tiles::Players::Four)),
                aim,
                "{text}"
            );
        }
    }

    #[test]
    fn it_takes_the_widest_tenpai() {
        assert_eq!(discard("123456m789p1135s", "6s", "1z"), Some(tile("3s")));
    }

    #[test]
    fn seven_pairs_keeps_dora_and_drops_the_most_visible_then_the_most_central() {
        assert_eq!(discard("1144m4477p258s12z", "3z", "3z"), Some(tile("3z")));
        assert_eq!(discard("1144m4477p258s12z", "3z", "9m"), Some(tile("5s")));
        assert_eq!(discard("1144m4477p258s12z", "3z", "4s"), Some(tile("8s")));
    }

    #[test]
    fn orphans_drops_dora_and_middle_tiles_first() {
        assert_eq!(discard("1259m19p19s12345z", "6z", "9s"), Some(tile("5m")));
        assert_eq!(discard("1259m19p19s12345z", "6z", "1m"), Some(tile("2m")));
    }
}
