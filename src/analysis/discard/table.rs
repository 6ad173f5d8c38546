//! The table model's ranking: `full`'s view of a described position.

use super::shapes::Shapes;
use super::{DiscardSettings, Ranking, views};
use crate::analysis::CandidateView;
use crate::analysis::simulate::Simulation;
use crate::game::{Action, Board, Prizes, Setup, SetupError};
use crate::model::{Expectation, Objective, Reading};
use crate::policy::Candidate;
use crate::policy::full::{Full, Settings};
use crate::search::{Analyser, AnalysisSettings, Goal, Outlook, SearchRoot};

pub(super) fn rank(
    analyser: &mut Analyser,
    setup: &Setup,
    asked: &DiscardSettings,
) -> Result<Ranking, SetupError> {
    let objective = match (asked.goal, setup.scores) {
        (Goal::Win, _) => Objective::Win,
        (_, Some(_)) => Objective::Placement(asked.prizes),
        (_, None) => Objective::Points,
    };
    let settings = Settings { objective, weights: asked.weights.clone(), ..Settings::default() };
    let mut player = Full::new(settings.clone());
    // Only a whole table has what a kan or a win depends on.
    let is_whole = setup.offer.is_some() || setup.scores.is_some() && setup.drawn_tile().is_some();
    let advise = if is_whole { Full::advise } else { Full::advise_discard };

    let board = Board::from_setup(setup)?;
    let (root, (mut ranked, nodes)) = (SearchRoot::of(&board), advise(&mut player, &board));
    let solo = AnalysisSettings { goal: asked.goal, exchanges: None, by_draws: asked.by_draws };
    let shapes = Shapes::of(analyser, setup, &root, solo);
    shapes.settle(&mut ranked, root.draws);
    let mut candidates = views(&root, board.me().discarded(), &ranked);
    for view in &mut candidates {
        // Only a search can say how the wait turns out.
        view.estimated = view.good_wait.is_none();
        view.placement = view.placement.filter(|_| matches!(objective, Objective::Placement(_)));
    }
    if let Objective::Placement(prizes) = objective {
        player.with_reading(&board, |reading| {
            candidates.iter_mut().for_each(|view| view.places = places(reading, prizes, view));
        });
    }
    for draws in (0..=root.draws).filter(|_| asked.by_draws && !asked.stop.is_requested()) {
        let later = Board::from_setup(&Setup { draws, wall: None, ..setup.clone() })?;
        let (mut later, _) = advise(&mut player, &later);
        shapes.settle(&mut later, draws);
        for view in &mut candidates {
            view.by_draws.push(outlook_among(&later, view));
        }
    }
    if asked.play_outs > 0 {
        let simulation =
            Simulation { board: &board, settings: &settings, seed: asked.seed, stop: &asked.stop };
        simulation.run(&mut candidates, asked.play_outs)?;
    }
    Ok(Ranking { candidates, exchanges: None, nodes, root, board: Some(board) })
}

fn places(reading: &Reading<'_>, prizes: Prizes, view: &CandidateView) -> Option<[f32; 4]> {
    if matches!(view.action, Action::Win | Action::NineTerminals) {
        return reading.places_on_ending(prizes, view.action, view.placement?);
    }
    let (win, tenpai) = (view.win?, view.tenpai?);
    let expected = Expectation {
        placement: view.placement?,
        win,
        mean_win: view.mean_win.unwrap_or(0.0),
        ready_at_draw: if view.folding {
            0.0
        } else {
            (tenpai - win) / (1.0 - win).max(f32::EPSILON)
        },
        danger: view.danger.unwrap_or_default(),
        declares: view.is_riichi(),
        folding: view.folding,
    };
    Some(reading.places(prizes, &expected))
}

/// The same move on a later turn, or its dama twin once it is too late for riichi.
fn outlook_among(later: &[Candidate], view: &CandidateView) -> Outlook {
    let same_tile = later.iter().filter(|other| other.discard() == view.discard);
    let same = same_tile.max_by_key(|other| other.action == view.action);
    let figure = |figure: fn(&Candidate) -> Option<f32>| same.and_then(figure).unwrap_or(0.0);
    Outlook {
        tenpai: figure(|it| it.tenpai),
        good_wait: figure(|it| it.good_wait),
        win: figure(|it| it.win),
        points: figure(|it| it.points),
    }
}
