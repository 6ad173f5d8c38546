//! The solo model's ranking.

use super::{DiscardSettings, Ranking, describe};
use crate::game::{Action, Board, Setup, SetupError};
use crate::policy::{Candidate, Seen};
use crate::search::{Analyser, Analysis, AnalysisSettings, Choice, Goal, Precision, SearchRoot};
use crate::tiles::{Kind, Players, Who};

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
    let north = set_north_aside(analyser, setup, &root, settings, &mut analysis);
    let mut candidates: Vec<_> =
        analysis.choices.into_iter().map(|choice| candidate(choice, goal)).collect();
    if let Some((place, north)) = north {
        candidates.insert(place, north);
    }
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

/// The hand less its north, with one north more and one draw more, and its place among the `discards`.
fn set_north_aside(
    analyser: &mut Analyser,
    setup: &Setup,
    root: &SearchRoot,
    settings: AnalysisSettings,
    discards: &mut Analysis,
) -> Option<(usize, Candidate)> {
    let has_replacement = setup.wall.unwrap_or(setup.draws) > 0;
    if root.players() == Players::Four || setup.drawn_tile().is_none() || !has_replacement {
        return None;
    }
    let norths = root.exposed.norths + 1;
    let mut after = SearchRoot {
        hand: root.hand.try_without(Kind::NORTH.into()).ok()?,
        exposed: root.exposed.with_norths(norths),
        draws: (root.draws + 1).min(Setup::MAX_DRAWS).min(root.unseen_total),
        ..root.clone()
    };
    after.circumstances.norths = norths;
    let mut analysis = analyser.analyse_root(&after, &settings);
    if analysis.exchanges > discards.exchanges {
        // A wider search than that of the discards would flatter it.
        let settings = AnalysisSettings { exchanges: Some(discards.exchanges), ..settings };
        analysis = analyser.analyse_root(&after, &settings);
    }
    discards.nodes += analysis.nodes;
    let mut north = analysis.choices.swap_remove(0);
    north.by_draws.drain(..north.by_draws.len().min(1));
    let merit = |it: &Choice| {
        let figure = (it.precision != Precision::NotSearched).then(|| aim(it, settings.goal));
        (figure, -it.shanten, it.useful_count)
    };
    let place = discards.choices.iter().take_while(|it| merit(it) > merit(&north)).count();
    Some((place, Candidate { action: Action::North, ..candidate(north, settings.goal) }))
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
