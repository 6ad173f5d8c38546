//! A board must survive any events at all, and always offer a move that it can then follow.

use rand::RngExt;
use rand::seq::IteratorRandom;

use super::lively::LivelyGame;
use crate::game::{Action, Board, DrawnHand, Event, Phase, Wall, Win, settle_win};
use crate::policy::{PlayerSpec, Policy};
use crate::stats::{Generator, generator};
use crate::tiles::{BySeat, Meld, Points, Seat, Tile};

/// Applies `event`, and says whether the board took it.
fn apply_checked(board: &mut Board, event: &Event, player: &mut dyn Policy) -> bool {
    let before = board.clone();
    if board.apply(event).is_err() {
        assert_eq!(*board, before, "the refused {event:?} changed the board");
        return false;
    }
    let (seat, actions) = (board.seat(), board.actions());
    assert_eq!(board.must_act(), !actions.is_empty(), "{board:?}");
    assert!(board.own_draws_left() <= 18 && board.hand().len() <= 14);
    assert!(actions.is_empty() || board.is_legal(player.choose(board)), "{board:?}");
    for action in actions {
        assert!(board.is_legal(action), "{action} on {board:?}");
        let followed = |event| board.clone().apply(&event).is_ok();
        let possible = match action {
            Action::Discard { tile, tsumogiri } => {
                followed(Event::Discard { seat, tile, tsumogiri })
            }
            Action::Riichi => followed(Event::Riichi(seat)),
            Action::North => followed(Event::North(seat)),
            Action::Meld(meld) => followed(Event::Meld { seat, meld }),
            Action::Win => settle_win(board, board.indicators(), true).is_ok(),
            Action::NineTerminals | Action::Pass => true,
        };
        assert!(possible, "{action} on {board:?}");
    }
    true
}

/// Any event, though with tiles and seats that give it a fair chance of being possible.
fn arbitrary_event(board: &Board, dice: &mut Generator) -> Option<Event> {
    let seat = Seat::ALL[dice.random_range(0..4)];
    let melded = board.player(seat).melds().iter().map(|meld| meld.tiles()[1]);
    let tile = match dice.random_range(0..3) {
        0 => board.hand().tiles().choose(dice)?,
        1 => melded.chain(board.drawn()).choose(dice)?,
        _ => Wall::sorted(&crate::game::Rules::TENHOU).0[dice.random_range(0..136)],
    };
    let extreme =
        Some(BySeat::from_fn(|_| Points([i32::MIN, 0, i32::MAX][dice.random_range(0..3)])));
    Some(match dice.random_range(0..400) {
        0..100 => Event::Draw { seat, tile: dice.random_bool(0.9).then_some(tile) },
        100..200 => Event::Discard { seat, tile, tsumogiri: dice.random() },
        200..280 => {
            let Phase::Discarded { seat: from, tile } = board.phase() else { return None };
            let shapes: [&[i8]; 5] = [&[0, 0], &[0, 0, 0], &[1, 2], &[-1, 1], &[-2, -1]];
            let near = |&steps: &i8| {
                if steps == 0 { Some(tile.kind()) } else { tile.kind().offset(steps) }
            };
            let consumed: Vec<Tile> =
                shapes[dice.random_range(0..5)].iter().filter_map(near).map(Tile::from).collect();
            Event::Meld { seat, meld: Meld::call(tile, &consumed, Some(from)).ok()? }
        }
        280..300 => Event::Meld { seat, meld: Meld::closed_kan([tile; 4]).ok()? },
        300..340 => Event::AddedKan { seat, tile, pon: [tile; 3] },
        340..360 => Event::Indicator(tile),
        360..375 => Event::Riichi(seat),
        375..399 => Event::RiichiAccepted(seat),
        _ => match dice.random_range(0..12) {
            0 => Event::Win(Box::new(Win { seat, deltas: extreme, ..Win::default() })),
            1 => Event::DrawnHand(Box::new(DrawnHand { scores: extreme, ..DrawnHand::default() })),
            2 => Event::EndGame(None),
            _ => return None,
        },
    })
}

fn events_of(seed: u64) -> (Board, Vec<Event>) {
    let (game, mut events) = (LivelyGame::new(seed), Vec::new());
    let board = Board::new(Seat::ALL[seed as usize % 4], game.rules);
    game.play(|event, _| events.push(event.clone()));
    (board, events)
}

fn greedy() -> Box<dyn Policy> {
    "greedy".parse::<PlayerSpec>().unwrap().build()
}

#[test]
fn a_board_survives_arbitrary_events() {
    let (mut player, mut taken, mut past_four_kans) = (greedy(), 0, 0);
    for seed in 0..60 {
        let ((mut board, events), mut dice) = (events_of(seed), generator(seed, u64::MAX));
        for deal in events.iter().filter(|event| matches!(event, Event::StartHand(_))) {
            board.apply(deal).unwrap();
            for _ in 0..3000 {
                let Some(event) = arbitrary_event(&board, &mut dice) else { continue };
                taken += u32::from(apply_checked(&mut board, &event, &mut player));
            }
            past_four_kans += u32::from(board.kans() > 4);
        }
    }
    assert!(
        taken > 20_000 && past_four_kans > 10,
        "{taken} taken, {past_four_kans} past four kans"
    );
}

#[test]
fn a_board_survives_a_damaged_game_and_is_back_in_step_at_each_deal() {
    let (mut player, mut refused) = (greedy(), 0);
    for seed in 0..100 {
        let ((mut board, events), mut dice) = (events_of(seed), generator(seed, u64::MAX));
        let mut undamaged = board.clone();
        for (index, event) in events.iter().enumerate() {
            undamaged.apply(event).unwrap();
            let mut feed = |event: &Event| {
                refused += u32::from(!apply_checked(&mut board, event, &mut player));
            };
            if matches!(event, Event::StartGame(_) | Event::StartHand(_)) {
                feed(event);
                assert_eq!(board, undamaged);
                continue;
            }
            match dice.random_range(0..150) {
                0 => {}
                1 => [event; 2].into_iter().for_each(feed),
                2 => feed(&events[dice.random_range(index..events.len())]),
                3 => arbitrary_event(&undamaged, &mut dice).iter().for_each(feed),
                _ => feed(event),
            }
        }
    }
    assert!(refused > 1000, "{refused}");
}
