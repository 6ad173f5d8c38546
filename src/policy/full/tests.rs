use crate::analysis::Question;
use crate::game::testing::dealt;
use crate::game::{Action, Board, Event};
use crate::policy::{Candidate, PlayerSpec};
use crate::tiles::literal::tile;
use crate::tiles::{MeldKind, Seat};

fn candidates(spec: &str, board: &Board) -> Vec<Candidate> {
    let mut policy = spec.parse::<PlayerSpec>().unwrap().build();
    let decision = policy.decide(board);
    assert_eq!(decision.action(), policy.choose(board));
    decision.candidates().to_vec()
}

fn best(spec: &str, board: &Board) -> Candidate {
    candidates(spec, board)[0].clone()
}

/// The dealer, on our left, has just thrown `offered`.
fn offered(held: &str, offered: &str) -> Board {
    let mut board = dealt(held, "4z", 3);
    board.they_discard(3, offered);
    board
}

fn drawing(held: &str, thrown_before: &str, drawn: &str) -> Board {
    let mut board = offered(held, thrown_before);
    board.we_draw(drawn);
    board
}

#[test]
fn it_calls_a_value_tile_that_is_dora_into_tenpai() {
    let board = offered("123m567p23s99s112z", "1z");
    let call = best("full", &board);
    assert!(matches!(call.action, Action::Meld(meld) if meld.kind() == MeldKind::Pon));
    assert_eq!((call.then_discard, call.shanten), (Some(tile("2z")), Some(0)));
    assert_eq!(best("full:call=-20000", &board).action, Action::Pass);
    assert_eq!(best("full:without=calls", &board).action, Action::Pass);
}

#[test]
fn it_does_not_call_into_a_hand_with_no_yaku() {
    let board = offered("111m567p23s99s334z", "3z");
    assert_eq!(best("full", &board).action, Action::Pass);
    let win_after_pon = |board| {
        let pon = candidates("full", board).into_iter().find(|it| it.shanten == Some(0));
        pon.unwrap().win.unwrap()
    };
    // It could win only by rebuilding for a yaku, where the same wait with a dragon mostly wins.
    let with_yaku = offered("111m567p23s99s774z", "7z");
    assert!(win_after_pon(&board) < 0.3 * win_after_pon(&with_yaku));
}

#[test]
fn it_folds_a_far_hand_with_the_riichi_players_own_discard() {
    let board = drawing("1479m0p28p369s124z", "4m!", "6z");
    let fold = best("full", &board);
    assert_eq!((fold.discard, fold.folding), (Some(tile("4m")), true));
    assert_eq!(fold.danger.unwrap()[Seat::ALL[3]], 0.0);
}

#[test]
fn a_push_is_not_called_a_fold_however_seldom_it_wins() {
    // Only 7z and 1z are safe, and 1z keeps the second hand ready.
    for hand in ["23467m3478p2255s7z", "123m567p12678s771z"] {
        let position = format!("{hand} wind=S turn=17 seen=333s river=left=9m1z9p7z2z*");
        let board = Board::from_setup(&Question::typed(&position).setup().unwrap()).unwrap();
        let all = candidates("full", &board);
        let folds = all.iter().filter(|it| it.folding).filter_map(|it| it.discard);
        assert!(all.iter().all(|it| it.win < Some(0.05)), "{position}");
        assert_eq!(Vec::from_iter(folds), [tile("7z")], "{position}");
    }
}

#[test]
fn it_pushes_a_good_hand_unless_told_to_fold() {
    let board = drawing("23406m234p23488s", "8s!", "6p");
    assert_eq!(best("full", &board).discard, Some(tile("6p")));
    assert_eq!(best("full:push_bad=-50000", &board).discard, Some(tile("6p")));
    assert_eq!(best("full:push_good=-50000", &board).discard, Some(tile("8s")));
}

#[test]
fn riichi_follows_its_rule() {
    let (bare, good) =
        (drawing("123789m456p1399s", "4z", "3z"), drawing("123789m456p2399s", "4z", "3z"));
    let declares =
        |rule: &str, board| best(&format!("full:riichi={rule}"), board).action == Action::Riichi;
    assert!(declares("value", &good) && declares("not-bare", &good) && !declares("never", &good));
    assert!(declares("always", &bare) && !declares("not-bare", &bare));
}

#[test]
fn a_riichi_penalty_is_felt_before_the_hand_is_ready() {
    let board = drawing("123789m46p1399s3z", "4z", "6z");
    // That of staying 1-shanten. A step back toward chanta would have no bare riichi to pay for.
    let value = |spec| {
        candidates(spec, &board).iter().find(|it| it.shanten == Some(1)).unwrap().placement.unwrap()
    };
    assert_eq!(value("full:riichi=not-bare"), value("full"));
    assert!(value("full:riichi=not-bare,riichi_penalty=5000") < value("full") - 0.1);
}

#[test]
fn it_throws_the_tile_that_it_declared_riichi_for() {
    let mut board = drawing("123789m456p2399s", "4z", "3z");
    let planned = best("full", &board).then_discard;
    board.apply(&Event::Riichi(board.seat())).unwrap();
    assert_eq!((best("full", &board).discard, planned), (planned, Some(tile("3z"))));
}

#[test]
fn a_furiten_wait_wins_less_often() {
    let win = |first: &str| {
        let mut board = drawing("123789m456p2399s", "4z", first);
        board.we_discard(first);
        [(1, "4z"), (2, "1z"), (3, "1z")]
            .into_iter()
            .for_each(|(seat, it)| board.they_discard(seat, it));
        board.we_draw("3z");
        candidates("full", &board).into_iter().find(|it| it.action == Action::Riichi).unwrap().win
    };
    assert!(win("1s").unwrap() < win("7z").unwrap() - 0.15);
}

#[test]
fn in_the_last_hand_it_declines_a_win_that_ends_the_game_in_fourth() {
    let last_hand = |scores: [i32; 4]| {
        use crate::game::{Deal, Round, Rules};
        use crate::tiles::{BySeat, Points, Wind, literal::hand};
        let mut board = Board::new(Seat::ALL[0], Rules::TENHOU);
        let deal = Deal {
            round: Round::new(Wind::South, 4).unwrap(),
            dealer: Seat::ALL[3],
            counters: 0,
            sticks: None,
            scores: Some(BySeat(scores.map(Points))),
            indicator: tile("4z"),
            hands: BySeat([Some(hand("123789m456p2399s")), None, None, None]),
        };
        board.apply(&Event::StartHand(Box::new(deal))).unwrap();
        board.they_discard(3, "4s");
        best("full", &board).action
    };
    assert_eq!(last_hand([20_000, 23_000, 24_000, 33_000]), Action::Pass);
    assert_eq!(last_hand([22_500, 23_000, 21_500, 33_000]), Action::Win);
}

fn typed(position: &str) -> Board {
    Board::from_setup(&Question::typed(position).setup().unwrap()).unwrap()
}

#[test]
fn in_the_last_hand_a_dama_is_valued_as_holding_out_for_the_tile_that_takes_first() {
    let dama = |scores: &str| {
        let table = format!("round=S kyoku=4 wind=S scores={scores} turn=9 dora=6z");
        let ranked = candidates("full", &typed(&format!("12345678p234m05s4z {table}")));
        ranked.into_iter().find(|it| it.shanten == Some(0) && !it.is_riichi()).unwrap()
    };
    // 9p pays 7,700, and the other six tiles about 2,000. From the lead any of them will do.
    let [behind, ahead] = ["19000,29000,19000,33000", "19000,33000,19000,29000"].map(dama);
    assert!(
        behind.mean_win > Some(6000.0) && ahead.mean_win < Some(5000.0),
        "{behind:?} {ahead:?}"
    );
    assert!(behind.win < ahead.win, "{behind:?} {ahead:?}");
}

#[test]
fn a_position_typed_with_one_river_is_worth_what_it_plays_out_at() {
    let board = typed("345m056p23788s177z wind=S turn=8 indicator=1p riichi=9m3z1p8m1z4s2m");
    let points = best("full", &board).points.unwrap();
    assert!((-1220.0..-950.0).contains(&points), "{points}");
}

#[test]
fn the_figures_give_the_ranking_and_fast_judges_every_move() {
    let boards = [drawing("23406m234p23488s", "8s!", "6p"), offered("123m567p234499s1z", "4s")];
    for (board, spec) in boards.iter().flat_map(|board| [(board, "full"), (board, "fast")]) {
        let ranked = candidates(spec, board);
        assert!(ranked.iter().map(|it| -it.placement.unwrap()).is_sorted(), "{spec}: {ranked:?}");
        assert!(
            ranked.iter().all(|it| it.win.unwrap() <= it.tenpai.unwrap()),
            "{spec}: {ranked:?}"
        );
        assert!(board.legal_actions().all(|action| ranked.iter().any(|it| it.action == action)));
    }
}

#[test]
fn only_full_searches() {
    let board = drawing("123789m46p1399s3z", "4z", "6z");
    assert!(best("full", &board).good_wait.is_some());
    assert_eq!(best("fast", &board).good_wait, None);
    assert_eq!(candidates("full:without=search", &board), candidates("fast", &board));
}

#[test]
fn at_a_quiet_table_a_north_of_no_use_goes_before_any_discard() {
    for hand in
        ["346p11446789s124z", "9m245689p233566s4z", "1m4478p06678s4667z", "36677p2789s34667z"]
    {
        let position = format!("{hand} rules=tenhou-sanma wind=S turn=2");
        let board = typed(&position);
        for spec in ["full", "fast"] {
            let mut player = spec.parse::<PlayerSpec>().unwrap().build();
            assert_eq!(
                [player.choose(&board), player.decide(&board).action()],
                [Action::North; 2],
                "{position}"
            );
        }
    }
}
