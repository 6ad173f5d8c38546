use rand::RngExt;

use super::deal::{Known, deal};
use super::rivers::Rivers;
use crate::analysis::{Question, Timeline, noisy_game_under};
use crate::game::{Action, Board, Discard, Rules, Setup, SetupError, Table};
use crate::stats::{Generator, generator};
use crate::tiles::{Kind, KindSet, Seat, Who};

fn dealt(setup: &Setup, dice: &mut Generator) -> Result<(Board, Table), SetupError> {
    let given = Board::from_setup(setup)?;
    let rivers = Rivers::of(setup, &given, KindSet::EMPTY)?;
    Ok((given, deal(&Known::Typed(&rivers), [0.5; 3], dice).ok_or(SetupError::NoDeal)?))
}

fn typed(position: &str) -> Result<Table, SetupError> {
    Ok(dealt(&Question::typed(position).setup().unwrap(), &mut generator(0, 0))?.1)
}

/// Positions from whole games, of both sizes, with calls, kans, norths and riichi.
fn real_positions() -> impl Iterator<Item = Setup> {
    let games = |rules: Rules| (0..).zip(rules.players.seats()).map(move |it| (rules, it));
    games(Rules::TENHOU).chain(games(Rules::TENHOU_SANMA)).flat_map(|(rules, (seed, seat))| {
        let timeline = Timeline::of(&noisy_game_under(rules, seed), rules, seat);
        Vec::from_iter(timeline.moments().map(|moment| Setup::of(&moment.scene.board)))
    })
}

/// The position as somebody might type it: with rivers cut short or left out, and a turn for a wall.
fn with_gaps(mut setup: Setup, dice: &mut Generator) -> Setup {
    let waits = Board::from_setup(&setup).unwrap().waits();
    for (who, river) in &mut setup.rivers {
        // To call such a tile seen would hide a furiten that may have nowhere else to lie.
        let is_furiten = |it: &Discard| *who == Who::Own && waits.contains(it.tile.kind());
        let kept = [0, river.len(), dice.random_range(0..=river.len())][dice.random_range(0..3)];
        let lying = river.drain(kept..).filter(|it| !it.called && !is_furiten(it));
        setup.seen.extend(lying.map(|discard| discard.tile).filter(|_| dice.random_bool(0.1)));
    }
    Setup { wall: setup.wall.take_if(|_| dice.random()), ..setup }
}

#[test]
fn a_table_that_is_given_whole_stays_as_it_is() {
    let dice = &mut generator(1, 0);
    for setup in real_positions() {
        let (given, table) = dealt(&setup, dice).unwrap();
        assert_eq!(table.board(given.seat()), &given);
    }
}

#[test]
fn every_deal_is_a_possible_table_that_agrees_with_what_was_given() {
    let (dice, mut riichi, mut filled) = (&mut generator(2, 0), 0, 0);
    for real in real_positions() {
        let setup = with_gaps(real.clone(), dice);
        let (given, table) = dealt(&setup, dice).unwrap_or_else(|why| panic!("{why}: {setup:?}"));
        let board = table.board(given.seat());
        let players = Seat::ALL.map(|seat| board.player(seat));
        let melds = || players.iter().flat_map(|player| player.melds());
        let discards = || players.iter().flat_map(|player| player.river());

        // Every tile drawn is in a hand, a kan or a river.
        let lying = discards().filter(|discard| !discard.called).count();
        let drawn = lying + board.replacements() + usize::from(board.drawn().is_some());
        assert_eq!(drawn, usize::from(board.players().draws() - board.draws_left()), "{setup:?}");
        assert_eq!(discards().count() - lying, melds().filter(|meld| meld.is_open()).count());
        assert!(setup.wall.is_none_or(|wall| wall == board.draws_left()));
        let norths: u8 = setup.norths.iter().map(|it| it.1).sum();
        assert!(board.draws_left().abs_diff(given.draws_left()) <= 3 + norths);
        for kind in Kind::all() {
            let hidden: u8 =
                board.opponents().map(|seat| table.board(seat).hand().count(kind)).sum();
            assert!(hidden <= board.unseen(kind) && board.unseen(kind) <= given.unseen(kind));
        }

        assert!(!board.is_furiten() || given.is_furiten(), "{setup:?}");
        for &who in board.players().around() {
            let (seat, typed) = (board.seat_of(who), setup.river_of(who));
            let (theirs, player) = (table.board(seat), board.player(seat));
            let mut river = player.river().iter();
            assert!(typed.iter().all(|typed| river.any(|discard| discard.tile == typed.tile)));
            if player.river().len() > given.player(seat).river().len() && setup.seen.is_empty() {
                assert!(!player.has_nagashi(), "{setup:?}");
                filled += 1;
            }
            if player.in_riichi() && who != Who::Own {
                assert!(!theirs.waits().is_empty() && !theirs.is_furiten(), "{setup:?}");
                riichi += 1;
            }
        }
    }
    assert!(riichi > 20 && filled > 100, "{riichi} riichi, {filled} rivers filled");
}

#[test]
fn the_rivers_are_in_step_with_the_turn_in_every_seat() {
    for (wind, dealer_first) in
        [("E", [7, 7, 7, 7]), ("S", [8, 7, 7, 7]), ("W", [7, 7, 6, 6]), ("N", [7, 7, 7, 6])]
    {
        let table = typed(&format!("234567m34p2349s11z turn=8 wind={wind}")).unwrap();
        assert_eq!(Seat::ALL.map(|seat| table.board(seat).me().river().len()), dealer_first);
        let ours = Seat::ALL.into_iter().find(|&seat| table.is_waiting_for(seat)).unwrap();
        assert_eq!(table.board(ours).own_draws_left(), 10, "{wind}");
    }
}

#[test]
fn among_three_any_turn_can_be_dealt_with_any_norths_aside() {
    for (wind, ahead) in [("E", 0), ("S", 1), ("W", 2)] {
        for (turn, norths) in
            [1, 2, 8, 17].into_iter().flat_map(|turn| (0..=4).map(move |it| (turn, it)))
        {
            let position = format!(
                "99m234567p2349s11z rules=tenhou-sanma wind={wind} turn={turn} north=left={norths}"
            );
            let table = typed(&position).expect(&position);
            let board = table.board(Seat::ALL[ahead]);
            let rivers = Seat::ALL.map(|seat| board.player(seat).river().len());
            let own = rivers[ahead];
            assert_eq!(
                rivers,
                [0, 1, 2, 3].map(|it| if it < 3 { own + usize::from(it < ahead) } else { 0 }),
                "{position}"
            );
            assert_eq!(
                55 - usize::from(board.draws_left()),
                rivers.iter().sum::<usize>() + norths + 1,
                "{position}"
            );
        }
    }
}

#[test]
fn only_those_yet_to_discard_are_on_their_first_turn() {
    let first_turns = |position: &str| {
        let table = typed(&format!("19m19p19s1234z2345p{position}")).unwrap();
        let can_abort =
            Seat::ALL.iter().any(|&seat| table.board(seat).is_legal(Action::NineTerminals));
        (Seat::ALL.map(|seat| table.board(seat).is_first_turn_of(seat)), can_abort)
    };
    assert_eq!(first_turns(" wind=E"), ([true; 4], true));
    assert_eq!(first_turns(" wind=W"), ([false, false, true, true], true));
    for wind in ["E", "S", "W", "N"] {
        assert_eq!(first_turns(&format!(" wind={wind} turn=2")), ([false; 4], false), "{wind}");
    }
    // The dealer has discarded before anybody offers a tile.
    let table = typed("234567m34p234s11z offer=across=1z").unwrap();
    assert_eq!(Seat::ALL.map(|seat| table.board(seat).me().river().len()), [1, 1, 1, 0]);
}

#[test]
fn a_seen_wait_that_only_we_can_have_thrown_is_named() {
    let position = |more: &str| typed(&format!("234567m34p234s11z9s seen=2p {more}"));
    let rivers = "river=right=9m river=across=9m river=left=9m";
    let named = SetupError::SeenIsFuriten("2p".parse().unwrap());
    assert_eq!(position(&format!("turn=2 {rivers}")).err(), Some(named));
    assert!(position(&format!("turn=5 {rivers}")).is_ok());
}

#[test]
fn more_discards_than_the_wall_allows_are_refused() {
    for time in ["turn=1", "wall=66"] {
        let position = format!("234567m34p2349s11z {time} river=left=234567z9m9p");
        assert_eq!(typed(&position).err(), Some(SetupError::NoDeal));
    }
}
