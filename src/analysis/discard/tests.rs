use super::*;
use crate::tiles::literal::hand;

/// A draw of each of 37 tiles, and what each of 14 discards then leaves in riichi and in dama.
const MOST_NODES_A_CHECK: usize = 37 * (1 + 2 * 14);

fn stopping_after(checks: isize) -> DiscardSettings {
    DiscardSettings { stop: Stop::after(checks), ..DiscardSettings::default() }
}

#[test]
fn a_stopped_search_looks_at_no_more_hands() {
    let setup = Setup::new(hand("147m258p369s12345z"));
    for checks in [0, 20, 200] {
        let settings =
            DiscardSettings { model: Model::Solo, exchanges: Some(4), ..stopping_after(checks) };
        let analyser = &mut Analyser::stopped_by(&settings.stop);
        let nodes = solo::rank(analyser, &setup, &settings).unwrap().nodes;
        // Each narrower search that is tried afterwards only lists its first moves.
        let checks = checks as usize;
        assert!((checks..=(checks + 1) * MOST_NODES_A_CHECK).contains(&nodes), "{checks}: {nodes}");
    }
}

#[test]
fn a_stopped_table_model_plays_nothing_more_out() {
    let setup = Setup { draws: 3, ..Setup::new(hand("123456m789p23s99s1z")) };
    let settings = DiscardSettings { play_outs: 1_000_000, ..stopping_after(6) };
    assert_eq!(table::rank(&setup, &settings).err(), Some(SetupError::Stopped));
}

#[test]
fn a_stopped_question_gets_no_answer_in_any_model() {
    let setup = Setup::new(hand("348m23456p11789s9p"));
    for (model, by_draws) in [(Model::Solo, false), (Model::Table, false), (Model::Table, true)] {
        // Unless it is asked about later turns too, the table model checks only once.
        let checks = if model == Model::Table && !by_draws { 0 } else { 10 };
        let settings = DiscardSettings { model, by_draws, ..stopping_after(checks) };
        assert_eq!(discard(&setup, &settings), Err(SetupError::Stopped), "{model:?}");
    }
}

fn among_three(position: &str) -> Advice {
    let question = crate::analysis::Question::typed(&format!("{position} rules=tenhou-sanma"));
    discard(&question.setup().unwrap(), &question.settings().unwrap()).unwrap()
}

#[test]
fn alone_a_north_is_the_hand_without_it_with_a_north_and_a_draw_more() {
    for rest in ["99m23467p2349s11z", "99m234678p23s111z"] {
        let whole = among_three(&format!("{rest}4z model=solo draws=5 north=1"));
        let less = among_three(&format!("{rest} model=solo draws=6 north=2"));
        let figures = |it: &Candidate| (it.points, it.win, it.useful_count, it.dora);
        assert!(whole.candidates[0].is_north());
        assert_eq!(figures(&whole.candidates[0]), figures(&less.candidates[0]));
    }
}

#[test]
fn a_north_is_listed_only_where_it_can_be_set_aside_and_stays_where_it_is_needed() {
    let place =
        |position: &str| among_three(position).candidates.iter().position(Candidate::is_north);
    for model in ["model=solo", "model=table", "goal=tiles"] {
        assert!(place(&format!("19m19p159s1234567z draws=6 {model}")) > Some(0), "{model}");
        assert_eq!(place(&format!("99m23467p2349s114z wall=0 {model}")), None, "{model}");
    }
    assert_eq!(place("99m23467p2349s114z goal=tiles"), Some(0));
}

#[test]
fn among_three_no_tile_of_2m_to_8m_is_useful() {
    let advice = among_three("19m234678p2399s11z goal=tiles");
    let kinds = advice.setup.players().kinds();
    assert!(advice.candidates.iter().all(|it| it.useful.is_within(kinds) && !it.useful.is_empty()));
}
