//! Every claim of every reason in thousands of decisions, against a count of the tiles made apart
//! from the engine.

mod claims;
mod naive;
mod table;
mod terms;

use std::collections::BTreeSet;

use super::*;
use crate::analysis::{Candidate, Grade, Review, Timeline, noisy_game};
use crate::game::{Board, Rules, Setup};
use crate::locale::Language;
use crate::policy::PlayerSpec;
use crate::search::SearchRoot;
use crate::tiles::literal::{hand, tile};
use crate::tiles::{BySeat, Seat};

#[test]
fn every_claim_is_true_and_nearly_every_mistake_gets_one() {
    let (mut decisions, mut mistakes, mut unexplained, mut kinds) = (0, 0, 0, BTreeSet::new());
    for (seed, seat) in (0..14).flat_map(|seed| Seat::ALL.map(|seat| (seed, seat))) {
        let events = noisy_game(seed);
        let timeline = Timeline::of(&events, Rules::TENHOU, seat);
        let review = Review::of(timeline, &BySeat::default(), &Default::default());
        for (moment, verdict) in review.timeline.moments().zip(&review.verdicts) {
            let (Some(comparison), Some(played)) = (&verdict.comparison, verdict.played()) else {
                continue;
            };
            let sides = [
                (&comparison.gains, verdict.best(), played),
                (&comparison.drawbacks, played, verdict.best()),
            ];
            for (reasons, this, that) in sides {
                for &reason in reasons {
                    let table = table::Table::of(&events[..=moment.event], &moment.scene.board);
                    assert!(
                        table.bears_out(reason, this, that),
                        "{reason:?}: {this} against {that} in {}",
                        moment.scene.board.hand()
                    );
                    kinds.insert(serde_json::to_value(reason).unwrap()["kind"].to_string());
                }
            }
            decisions += 1;
            if matches!(verdict.grade, Grade::Mistake | Grade::Blunder) {
                mistakes += 1;
                unexplained += usize::from(!comparison.gains.iter().any(|it| it.is_fact()));
            }
        }
    }
    eprintln!(
        "{decisions} comparisons, {mistakes} mistakes, {unexplained} with no fact; {kinds:?}"
    );
    assert!(decisions > 2000 && kinds.len() >= 27, "{decisions}, {kinds:?}");
    assert!(unexplained * 50 < mistakes, "{unexplained} of {mistakes}");
}

/// What the tiles alone say for the first of two named moves, as data and in English.
fn case_for(setup: &Setup, names: [&str; 2]) -> (Vec<Reason>, String) {
    let board = Board::from_setup(setup).unwrap();
    let decision = PlayerSpec::default().build().decide(&board);
    let views = Candidate::on_board(&board, decision.candidates());
    let [this, that] =
        names.map(|name| views.iter().find(|it| it.to_string() == name).expect(name));
    let context =
        Context { root: &SearchRoot::of(&board), board: Some(&board), knows_scores: false };
    let comparison = context.compare(this, that, false);
    let [english, _] = Language::ALL.map(|it| it.comparison(&comparison, this, that));
    (comparison.gains, english)
}

#[test]
fn an_abort_names_the_hand_that_it_gives_up() {
    let setup = Setup { draws: 17, ..Setup::new(hand("159m159p1569s123z5p")) };
    let (gains, text) = case_for(&setup, ["nine terminals", "discard 5m"]);
    assert!(gains.contains(&Reason::Redeal { shanten: 4 }), "{gains:?}");
    assert!(text.contains("trades a 4-shanten hand for a new deal"), "{text}");
}

#[test]
fn seven_pairs_keeps_the_lone_tile_that_lies_further_out() {
    let setup = Setup::new(hand("1133m55699p77s5s34z"));
    let (gains, text) = case_for(&setup, ["discard 5s", "discard W"]);
    assert!(gains.contains(&Reason::SevenPairsWait { tile: tile("3z"), unseen: 3 }), "{gains:?}");
    assert!(text.contains("3z (3 unseen) makes a better wait than 5s"), "{text}");
    let (gains, _) = case_for(&setup, ["discard W", "discard 5s"]);
    assert!(!gains.iter().any(|it| matches!(it, Reason::SevenPairsWait { .. })), "{gains:?}");
}

#[test]
fn a_call_for_chanta_is_not_without_a_yaku() {
    let offer = Some((Who::Left, tile("1p").into()));
    let setup = Setup { offer, ..Setup::new(hand("12799m23p789s335z")) };
    let (gains, _) = case_for(&setup, ["pass", "chi 123p, discard P"]);
    assert!(gains.contains(&Reason::Closed) && !gains.contains(&Reason::NoYaku), "{gains:?}");
    let (gains, _) =
        case_for(&Setup::new(hand("12378m6789p1789s4p")), ["discard 4p", "discard 1s"]);
    let junchan = Reason::Yaku { yaku: Yaku::Junchan, this: 1, that: Some(2) };
    assert!(gains.contains(&junchan), "{gains:?}");
}

#[test]
fn waits_have_the_names_that_players_give_them() {
    for (held, shape) in [
        ("123m456p789s45s11z", Shape::TwoSided),
        ("123m456p789s46s11z", Shape::Closed),
        ("12789m456p789s11z", Shape::Edge),
        ("123m456p789s1122z", Shape::Pair),
        ("123m456p789s1112z", Shape::Single),
        ("1133m5577p99s112z", Shape::Single),
        ("2345m456p789s111z", Shape::Many),
        ("23456m456p789s11z", Shape::Many),
    ] {
        assert_eq!(Wait::of(hand(held), |_| 1).unwrap().shape, shape, "{held}");
    }
}
