//! `simple`: the solo expectation, with this turn's risk added at the root. A fixed yardstick: its
//! play must not change.

use super::danger::Risk;
use super::greedy::{self, Greedy};
use super::{Candidate, Decision, Policy};
use crate::game::Board;
use crate::search::solo::Reach;
use crate::search::{Analyser, AnalysisSettings, Choice, Precision, SearchRoot};

/// Far more nodes than the hands that it searches ever have.
const BUDGET: usize = 250_000;

/// Never calls, and takes every win.
#[derive(Debug, Default)]
pub(super) struct Simple {
    analyser: Analyser,
}

impl Policy for Simple {
    fn decide(&mut self, board: &Board) -> Decision {
        if board.can_win()
            || board.offered().is_some()
            || board.forced_discard().is_some()
            || greedy::spares_north(board)
        {
            return Greedy.decide(board);
        }
        let ranked = match board.distance(board.hand()).shanten().max(0) {
            shanten @ 0..=2 => self.searched(board, shanten),
            _ => far(board),
        };
        Decision::completing(ranked, &board.actions())
    }
}

impl Simple {
    fn searched(&mut self, board: &Board, shanten: i8) -> Vec<Candidate> {
        let root = SearchRoot::of(board);
        let mut choices = choices(board, &root, shanten);
        let reach = Reach::exact(shanten + i8::from(shanten < 2), BUDGET);
        self.analyser.value(&root, &mut choices, &AnalysisSettings::default(), reach);

        let declared = board.me().is_declaring_riichi();
        let mut ranked: Vec<_> = (choices.iter())
            .filter_map(|choice| {
                let mut candidate = at_risk(
                    board,
                    greedy::counted(board, choice.discard?, choice.riichi && !declared),
                );
                let danger: f32 = candidate.danger?.0.iter().sum();
                let outlook = choice.outlook;
                let cost = danger * candidate.loss.unwrap_or(0.0);
                candidate.points = Some((1.0 - danger) * outlook.points - cost);
                if choice.precision != Precision::NotSearched {
                    candidate.tenpai = Some(outlook.tenpai);
                    candidate.win = Some(outlook.win);
                    candidate.mean_win = Some(outlook.mean_win());
                }
                Some(candidate)
            })
            .collect();
        // The sort is stable, so equal values keep `greedy`'s order.
        ranked.sort_by_key(|candidate| {
            candidate.points.map(|points| (-10.0 * points).round() as i32)
        });
        ranked
    }
}

/// The discards to search, in `greedy`'s order. At tenpai those are the ones that keep it, with
/// riichi and without, and the widest way to break it.
fn choices(board: &Board, root: &SearchRoot, shanten: i8) -> Vec<Choice> {
    let mut choices = Vec::new();
    for tile in greedy::ranked_discards(board) {
        let choice = Choice::counted(root, Some(tile));
        let declared = board.me().is_declaring_riichi();
        if choice.shanten == 0 && (declared || board.can_riichi()) {
            choices.push(Choice { riichi: true, ..choice.clone() });
        }
        if !declared {
            choices.push(choice);
        }
    }
    if shanten == 0 {
        let breaking = choices.iter().filter(|choice| choice.shanten > 0);
        let widest = breaking.rev().max_by_key(|choice| choice.useful_count).map(|it| it.discard);
        // Marking the others as out of reach keeps them as ways to fold, worth nothing.
        for choice in choices.iter_mut().filter(|it| it.shanten > 0 && Some(it.discard) != widest) {
            choice.shanten = i8::MAX;
        }
    }
    choices
}

/// From 3-shanten: `greedy`'s order, or against a riichi the cheapest risk first.
fn far(board: &Board) -> Vec<Candidate> {
    let mut tiles = greedy::ranked_discards(board);
    tiles.sort_by_cached_key(|&tile| Risk::of(board, tile).cost.round() as i32);
    let hopeless = board.opponents().any(|seat| board.player(seat).in_riichi());
    let candidate =
        |tile| Candidate { hopeless, ..at_risk(board, greedy::counted(board, tile, false)) };
    Candidate::with_folds(tiles.into_iter().map(candidate).collect())
}

fn at_risk(board: &Board, candidate: Candidate) -> Candidate {
    let risk = candidate.discard.map(|tile| Risk::of(board, tile)).unwrap_or_default();
    let loss = (risk.cost > 0.0).then(|| risk.cost / risk.total_danger());
    Candidate { danger: Some(risk.danger), loss, ..candidate }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Action;
    use crate::game::testing::dealt;
    use crate::tiles::literal::tile;

    #[test]
    fn it_keeps_the_shape_that_can_improve() {
        let mut board = dealt("13456m34588p345s", "1z", 0);
        board.we_draw("6s");
        let decision = Simple::default().decide(&board);
        assert_eq!(decision.action(), Action::Discard { tile: tile("1m"), tsumogiri: false });
    }

    #[test]
    fn at_tenpai_it_searches_only_the_widest_step_back() {
        let mut board = dealt("13456m34588p345s", "1z", 0);
        board.we_draw("6s");
        let decision = Simple::default().decide(&board);
        let steps_back = decision.candidates().iter().filter(|it| it.shanten == Some(1));
        let searched = steps_back.filter(|it| it.win.is_some()).map(|step| step.discard);
        assert_eq!(searched.collect::<Vec<_>>(), [Some(tile("1m"))]);
    }

    #[test]
    fn it_declares_riichi_on_a_good_wait_and_then_throws_the_same_tile() {
        let mut board = dealt("23456m789p34588s", "1z", 0);
        board.we_draw("7z");
        let best = Simple::default().decide(&board).candidates()[0].clone();
        assert_eq!((best.action, best.then_discard), (Action::Riichi, Some(tile("7z"))));
        board.apply(&crate::game::Event::Riichi(board.seat())).unwrap();
        assert_eq!(Simple::default().choose(&board).discarded(), Some(tile("7z")));
    }

    #[test]
    fn it_folds_with_a_riichi_players_discard_and_not_an_unpassed_red_five() {
        let mut board = dealt("1479m0p28p369s124z", "9p", 3);
        board.they_discard(3, "4m!");
        board.we_draw("6z");
        let decision = Simple::default().decide(&board);
        assert_eq!(decision.action().discarded(), Some(tile("4m")));
        let is_fold = |text| {
            decision.candidates().iter().any(|it| it.folding && it.discard == Some(tile(text)))
        };
        assert!(is_fold("4m") && !is_fold("0p"));
        let red = Risk::of(&board, tile("0p"));
        assert!(red.total_danger() > 0.1);
        assert_eq!(red.danger, Risk::of(&board, tile("5p")).danger);
    }

    #[test]
    fn suji_and_walls_lower_the_danger() {
        let mut board = dealt("17m8888p9p369s124z", "9s", 3);
        board.they_discard(3, "4m!");
        let danger = |text| Risk::of(&board, tile(text)).total_danger();
        assert_eq!(danger("4m"), 0.0);
        assert!(danger("1m") < danger("1s") && danger("7m") < danger("7s"));
        assert_eq!(danger("9p"), danger("1m"));
    }

    #[test]
    fn the_search_fits_a_small_stack_with_a_full_wall() {
        let search = || {
            let mut board = dealt("2345678m34567p1z", "1z", 0);
            board.we_draw("5s");
            Simple::default().decide(&board).candidates()[0].win
        };
        let thread = std::thread::Builder::new().stack_size(256 << 10).spawn(search).unwrap();
        assert!(thread.join().unwrap().unwrap() > 0.5);
    }
}
