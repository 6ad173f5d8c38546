use super::*;
use crate::game::{Rules, Step, Table};
use crate::tiles::{BySeat, Points};

/// Plays a game and checks each decision's shape on the way.
fn play_checked(spec: &str, seed: u64) -> BySeat<Points> {
    let mut policy = spec.parse::<PlayerSpec>().unwrap().build();
    let mut table = Table::new(Rules::TENHOU, seed);
    loop {
        match table.step() {
            Step::Ask(seat) => {
                let board = table.board(seat);
                let decision = policy.decide(board);
                assert_eq!(decision.action(), policy.choose(board), "{spec} with {}", board.hand());
                let listed = |action| decision.candidates().iter().any(|it| it.action == action);
                assert!(board.legal_actions().all(listed), "{spec} with {}", board.hand());
                assert!(decision.candidates().iter().all(|it| board.is_legal(it.action)));
                table.act(seat, decision.action()).unwrap();
            }
            Step::Event(_) => {}
            Step::Over(scores) => return scores,
        }
    }
}

#[test]
fn every_player_lists_exactly_the_legal_actions_and_chooses_the_first() {
    for (spec, games) in [
        ("tsumogiri", 2),
        ("greedy", 40),
        ("greedy:noise=0.3", 40),
        ("simple:noise=0.05", 1),
        ("full:noise=0.05", 2),
    ] {
        for seed in 0..games {
            assert_eq!(play_checked(spec, seed).0.into_iter().sum::<Points>(), Points(100_000));
        }
    }
}
