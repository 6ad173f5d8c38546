use super::*;
use crate::game::Action;
use crate::tiles::literal::{hand, kind, kinds, tile, tiles};
use crate::tiles::{HandError, Seat};

fn setup() -> Setup {
    Setup { seat_wind: Wind::North, draws: 9, ..Setup::new(hand("123m406p789s11222z")) }
}

fn with_riichi(mut setup: Setup, rivers: &[&str]) -> Result<Board, SetupError> {
    rivers.iter().try_for_each(|river| setup.add_riichi(&tiles(river)))?;
    Board::from_setup(&setup)
}

#[test]
fn a_riichi_river_is_seen_safe_and_paid_for_by_a_non_dealer() {
    let (board, south) = (with_riichi(setup(), &["1z9m4p"]).unwrap(), Seat::ALL[1]);
    assert_eq!(Seat::ALL.map(|seat| board.player(seat).in_riichi()), [false, true, false, false]);
    assert_eq!(board.player(south).safe_tiles(), kinds("9m4p1z"));
    assert_eq!(board.player(south).river().iter().position(|it| it.riichi), Some(2));
    assert_eq!((board.situation().scores[south], board.situation().sticks), (Points(24_000), 1));
    assert_eq!((board.unseen(kind("1z")), board.unseen_reds()), (1, kinds("5m5s")));
    assert_eq!(board.own_draws_left(), 9);
}

#[test]
fn a_stick_is_paid_once_however_the_scores_are_given() {
    for (south, sticks) in [(25_000, 0), (24_000, 0), (24_000, 1)] {
        let scores = Some([25_000, south, 25_000, 25_000].map(Points));
        let board = with_riichi(Setup { scores, sticks, ..setup() }, &["9m"]).unwrap();
        let situation = board.situation();
        assert_eq!((situation.scores.0[1], situation.sticks), (Points(24_000), 1), "{south}");
    }
}

#[test]
fn the_draws_are_our_own_whoever_offers_a_tile() {
    for who in Who::OPPONENTS {
        let waiting = Setup { hand: hand("123m406p789s1122z"), ..setup() };
        let board = Board::from_setup(&Setup { offer: Some((who, tile("1z").into())), ..waiting });
        let board = board.unwrap();
        assert_eq!((board.own_draws_left(), board.legal_actions().count()), (9, 3), "{who}");
    }
}

#[test]
fn a_complete_hand_can_win_on_its_drawn_tile() {
    let board = Board::from_setup(&Setup { drawn: Some(tile("0p")), ..setup() }).unwrap();
    assert_eq!((board.drawn(), board.waits()), (Some(tile("0p")), kinds("5p")));
    assert!(board.is_legal(Action::Win));
}

#[test]
fn impossible_tables_are_refused() {
    assert_eq!(with_riichi(setup(), &["22z"]), Err(HandError::FifthCopy(kind("2z")).into()));
    assert_eq!(with_riichi(setup(), &["1m", "2m", "3m", "4m"]), Err(SetupError::TooManyRiichi));
    assert_eq!(with_riichi(setup(), &[""]), Err(SetupError::EmptyRiichi));
    let undrawn = Setup { drawn: Some(tile("5p")), ..setup() };
    assert_eq!(Board::from_setup(&undrawn), Err(SetupError::DrawnNotHeld(tile("5p"))));
}

#[test]
fn a_wait_in_another_river_is_furiten_only_until_our_next_turn() {
    let can_ron = |who: Who, river: &str, offerer: Who| {
        let setup = Setup {
            hand: hand("234567m34p23499s"),
            rivers: vec![(who, tiles(river).into_iter().map(Discard::from).collect())],
            offer: Some((offerer, tile("2p").into())),
            ..setup()
        };
        Board::from_setup(&setup).unwrap().is_legal(Action::Win)
    };
    assert!(can_ron(Who::Left, "5p1z9m", Who::Right) && can_ron(Who::Left, "1z9m5p", Who::Left));
    assert!(can_ron(Who::Right, "1z5p9m", Who::Left) && !can_ron(Who::Right, "1z9m5p", Who::Left));
}
