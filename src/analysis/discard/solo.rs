//! The solo model's ranking.

use super::{DiscardSettings, Ranking, describe};
use crate::game::{Action, Board, Setup, SetupError};
use crate::policy::{Candidate, Seen};
use crate::search::{Analyser, AnalysisSettings, Choice, Goal, Precision, SearchRoot};
use crate::tiles::Who;

pub(super) fn rank(
    analyser: &mut Analyser,
    setup: &Setup,
    settings: &DiscardSettings,
) -> Result<Ranking, SetupError> {
    let &DiscardSettings { goal, exchanges, by_draws, .. } = settings;
    let sightings = if setup.is_short() { setup.check_any_size() } else { setup.check() }?;
    let (root, settings) =
        (SearchRoot::of_setup(setup, &sightings), AnalysisSettings { goal, exchanges, by_draws });
    let mut analysis = analyser.analyse_root(&root, &settings);
    let mut is_first_turn = false;
    if analysis.choices.iter().any(|choice| choice.riichi) {
        is_first_turn = Board::from_setup(setup).is_ok_and(|it| Seen::on(&it, false).is_first_turn);
        if is_first_turn {
            let mut double = root.clone();
            double.circumstances.double_riichi = true;
            let settings = AnalysisSettings { exchanges: Some(0), ..settings };
            declare_double(
                &mut analysis.choices,
                analyser.analyse_root(&double, &settings).choices,
                goal,
            );
        }
        let quiet =
            analyser.analyse_root(&SearchRoot { may_riichi: false, ..root.clone() }, &settings);
        keep_dama_quiet(&mut analysis.choices, quiet.choices, goal);
    }
    let mut candidates: Vec<_> =
        analysis.choices.into_iter().map(|choice| candidate(choice, goal)).collect();
    let river = setup.river_of(Who::Own).iter().map(|discard| discard.tile.kind()).collect();
    describe(
        &mut candidates,
        &root,
        &Seen { river, is_first_turn, board: None, knows_scores: false },
        goal,
    );
    for candidate in &mut candidates {
        candidate.no_yaku &= !setup.is_short();
        candidate.wins.take_if(|_| setup.is_short());
    }
    Ok(Ranking {
        candidates,
        exchanges: Some(analysis.exchanges),
        nodes: analysis.nodes,
        root,
        board: None,
    })
}

/// What the rows are ranked by.
fn aim(choice: &Choice, goal: Goal) -> f32 {
    if goal == Goal::Win { choice.outlook.win } else { choice.outlook.points }
}

/// Only a riichi that is declared now is a double one, so only those rows take the `double` figures.
fn declare_double(choices: &mut [Choice], double: Vec<Choice>, goal: Goal) {
    for double in double.into_iter().filter(|it| it.riichi) {
        let is_same = |it: &Choice| it.riichi && it.discard == double.discard;
        let Some(place) = choices.iter().position(is_same) else { continue };
        let is_behind = |it: &&Choice| aim(it, goal) < aim(&double, goal);
        let passed = choices[..place].iter().rev().take_while(is_behind).count();
        choices[place] = double;
        choices[place - passed..=place].rotate_right(1);
    }
}

/// A dama row that ranks below its riichi would only declare later, so it takes the figures of
/// staying `quiet`. One that ranks above is waiting for a better wait.
fn keep_dama_quiet(choices: &mut [Choice], quiet: Vec<Choice>, goal: Goal) {
    for quiet in quiet {
        let mut same_tile = (0..choices.len()).filter(|&it| choices[it].discard == quiet.discard);
        let (Some(first), Some(dama)) = (same_tile.next(), same_tile.next()) else { continue };
        if choices[first].riichi {
            let is_ahead =
                |it: &&Choice| it.precision <= quiet.precision && aim(it, goal) > aim(&quiet, goal);
            let passed = choices[dama + 1..].iter().take_while(is_ahead).count();
            choices[dama] = quiet;
            choices[dama..=dama + passed].rotate_left(1);
        }
    }
}

fn candidate(choice: Choice, goal: Goal) -> Candidate {
    let action = match choice.discard {
        _ if choice.riichi => Action::Riichi,
        Some(tile) => Action::Discard { tile, tsumogiri: false },
        None => Action::Pass,
    };
    let figure = |figure: f32| (choice.precision != Precision::NotSearched).then_some(figure);
    Candidate {
        shanten: Some(choice.shanten),
        useful: choice.useful,
        useful_count: Some(choice.useful_count),
        tenpai: figure(choice.outlook.tenpai),
        good_wait: figure(choice.outlook.good_wait),
        win: figure(choice.outlook.win),
        mean_win: figure(choice.outlook.mean_win()),
        points: figure(choice.outlook.points),
        narrowed: (goal != Goal::Tiles).then_some(choice.precision == Precision::Narrowed),
        by_draws: choice.by_draws,
        ..Candidate::followed_by(action, if choice.riichi { choice.discard } else { None })
    }
}
