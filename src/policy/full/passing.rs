//! Ending the hand now: what that is worth, and whether a better win can still come.

use crate::game::Action;
use crate::model::Reading;
use crate::scoring::{BasePoints, Limit};
use crate::search::SearchRoot;
use crate::search::table::{ByWin, Payoff};

/// Prizes that differ by less than this differ by rounding.
const SAME_PRIZE: f32 = 1e-3;

/// What `action` is worth if it ends the hand. A win in riichi is the mean over the ura dora.
pub(crate) fn ending_value(action: Action, reading: &Reading<'_>) -> Option<Payoff> {
    let Reading { board, weights, outcomes, .. } = *reading;
    match action {
        Action::Win => {}
        Action::NineTerminals => return Some(outcomes.aborted),
        _ => return None,
    }
    let (score, (from, tile)) = (board.score_win(&[]).ok()?, board.winning_tile()?);
    let payoff = |more| outcomes.winning(weights, from, score.base_points_with(more));
    let ura = board.rules().counted_ura(board.indicators()).len();
    let (hand, ura) =
        (board.hand_before_draw().with(tile), ura * usize::from(board.me().in_riichi()));
    Some(SearchRoot::of(board).mean_over_ura(hand, ura, payoff))
}

/// Whether a later win as `largest` as these beats the one on offer. A larger one does if it is
/// worth more; but once this win settles our place, and for a yakuman, only a better prize will do.
pub(super) fn can_do_better(reading: &Reading<'_>, largest: ByWin<Option<BasePoints>>) -> bool {
    let Reading { board, weights, outcomes, .. } = *reading;
    let (Ok(score), Some((from, _))) = (board.score_win(&[]), board.winning_tile()) else {
        return false;
    };
    let now = outcomes.winning(weights, from, score.base_points());
    let place = now.places().iter().position(|&chance| chance == 1.0);
    board.players().seats().any(|from| {
        let Some(base) = (if from == board.seat() { largest.tsumo } else { largest.ron }) else {
            return false;
        };
        let later = outcomes.winning(weights, from, base);
        let is_worth_more =
            outcomes.pricer().prize(later) > outcomes.pricer().prize(now) + SAME_PRIZE;
        let rises = place.is_some_and(|place| later.places()[..place].contains(&1.0));
        match score.limit() {
            Some(Limit::Yakuman) => is_worth_more && rises,
            _ => is_worth_more && (place.is_some() || base > score.base_points()),
        }
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::analysis::Question;
    use crate::game::{Action, Board};
    use crate::model::Move;
    use crate::policy::full::{Full, Purpose, Settings};
    use crate::policy::{Candidate, PlayerSpec};

    const LAST_HAND: &str = "round=S kyoku=4 wind=S turn=8";

    fn board(position: &str) -> Board {
        Board::from_setup(&Question::typed(position).setup().unwrap()).unwrap()
    }

    /// Whether any move that passes the win leaves a better one possible.
    fn can_do_better(board: &Board) -> bool {
        let moves = Move::all(board, &board.actions());
        Full::new(Settings::default())
            .evaluate(board, &moves, Purpose::Choosing, |it| it.ceiling().is_none())
    }

    #[test]
    fn a_win_that_cannot_be_bettered_is_taken_and_no_figure_says_otherwise() {
        for position in [
            // Yakuman, by ron and by self-draw, counted, and where a double one could follow.
            "19m19p19s1234567z wind=S turn=8 offer=left=1m".into(),
            "19m19p19s1234567z wind=W turn=12 offer=right=6z".into(),
            "19m19p19s1234567z1m wind=S turn=3".into(),
            "19m19p19s1123456z wind=S turn=2 offer=left=7z rules=tenhou,double_yakuman=on".into(),
            "111m999p333s444s5z wind=N turn=4 offer=across=5z".into(),
            "1112345678999m turn=2 offer=left=5m".into(),
            "23m99p555666777z wind=S turn=5 offer=left=1m".into(),
            "2223456777888m wind=S turn=2 offer=left=1m dora=7m8m2m".into(),
            // No draw is left, and the last discards cannot be claimed in furiten.
            "123789m456p2399s wind=S wall=2 offer=right=4s".into(),
            // In riichi the hand cannot change, and this is the last tile that it wins on.
            "123789m456p1399s wind=S turn=3 river=self=1z5z* seen=222s offer=left=2s".into(),
            // It ends the game in first place.
            format!("123789m456p2399s4s {LAST_HAND} scores=22000,35000,23000,20000"),
            // It ends the game in fourth, and so would any win of this open hand.
            format!(
                "2399s meld=777z meld=123m meld=789p {LAST_HAND} scores=33000,5000,31000,31000 offer=left=4s"
            ),
        ] {
            let board = board(&position);
            assert!(!can_do_better(&board), "{position}");
            for spec in ["full", "fast", "full:call=100000,push=100000"] {
                let mut player = spec.parse::<PlayerSpec>().unwrap().build();
                assert_eq!(player.choose(&board), Action::Win, "{spec}: {position}");
                let decision = player.decide(&board);
                let (win, others) = decision.candidates().split_first().unwrap();
                assert_eq!(win.action, Action::Win, "{spec}: {position}");
                let figures = |of: &Candidate| [of.placement, of.points, of.win];
                for other in others {
                    let mut pairs = figures(other).into_iter().zip(figures(win));
                    assert!(pairs.all(|(pass, win)| pass <= win), "{position}: {}", json!(other));
                }
            }
        }
    }

    #[test]
    fn a_better_win_counts_only_while_its_tiles_and_draws_are_left() {
        // Fourth by 7,000. In riichi only a self-draw is left, and only sanshoku on 1s is enough.
        let table = "123m123p23789s99p round=S kyoku=4 wind=S offer=across=4s \
            scores=31000,15000,22000,31000 sticks=1 river=self=1z5z*";
        let behind = |more: &str| can_do_better(&board(&format!("{table} {more}")));
        assert!(behind("wall=40"));
        assert!(!behind("wall=40 seen=1111s"));
        assert!(behind("wall=2") && !behind("wall=1"));
    }
}
