//! Whole east-south games on one core: our dealer beside `riichienv-core`, and four `greedy` players.

use std::collections::HashMap;
use std::hint::black_box;

use criterion::{Criterion, Throughput};
use oshihiki::{PlayerSpec, Policy, Rules, Step, Table};
use riichienv_core::action::{Action, ActionType, Phase};
use riichienv_core::rule::GameRule;
use riichienv_core::state::GameState;

/// Games differ in length, so every sample plays the same seeds.
const GAMES: u64 = 20;

fn play_ours(player: &mut dyn Policy, seed: u64) {
    let mut table = Table::new(Rules::TENHOU, seed);
    loop {
        match table.step() {
            Step::Ask(seat) => {
                let action = player.choose(table.board(seat));
                table.act(seat, action).expect("a built-in player moves legally");
            }
            Step::Over(scores) => {
                black_box(scores);
                return;
            }
            event => drop(black_box(event)),
        }
    }
}

/// The peer at its quickest: it writes no log, and is asked for no observations.
fn play_peer(seed: u64) {
    const EAST_SOUTH: u8 = 2;
    let mut state = GameState::new(EAST_SOUTH, true, Some(seed), 0, GameRule::default_tenhou());
    let mut answers = HashMap::default();
    while !state.is_done {
        let (kind, tile) = match state.phase {
            Phase::WaitAct => (ActionType::Discard, state.drawn_tile),
            Phase::WaitResponse => (ActionType::Pass, None),
        };
        let answer = |&seat: &u8| (seat, Action::new(kind, tile, Vec::new(), Some(seat)));
        answers.clear();
        answers.extend(state.active_players.iter().map(answer));
        state.step(&answers);
    }
    assert_eq!(state.last_error, None);
}

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let mut group = criterion.benchmark_group("east-south games");
    group.throughput(Throughput::Elements(GAMES));
    for name in ["tsumogiri", "greedy"] {
        let mut player = name.parse::<PlayerSpec>().expect("a built-in player").build();
        group.bench_function(format!("oshihiki, {name}"), |bench| {
            bench.iter(|| (0..GAMES).for_each(|seed| play_ours(&mut player, seed)));
        });
    }
    group.bench_function("riichienv-core, tsumogiri", |bench| {
        bench.iter(|| (0..GAMES).for_each(play_peer));
    });
    group.finish();
    criterion.final_summary();
}
