//! The table model's ranking: `full`'s view of a described position.

use super::shapes::Shapes;
use super::{DiscardSettings, Ranking, describe};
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
    let (root, (mut candidates, nodes)) = (SearchRoot::of(&board), advise(&mut player, &board));
    let solo = AnalysisSettings { goal: asked.goal, exchanges: None, by_draws: asked.by_draws };
    let shapes = Shapes::of(analyser, setup, &root, solo);
    shapes.settle(&mut candidates, root.draws);
    for candidate in &mut candidates {
        // Only a search can say how the wait turns out.
        candidate.narrowed = Some(candidate.good_wait.is_none());
        if !matches!(objective, Objective::Placement(_)) {
            candidate.placement = None;
        }
    }
    describe(&mut candidates, &root, board.me().discarded(), asked.goal);
    if let Objective::Placement(prizes) = objective {
        player.with_reading(&board, |reading| {
            candidates
                .iter_mut()
                .for_each(|candidate| candidate.places = places(reading, prizes, candidate));
        });
    }
    for draws in (0..=root.draws).filter(|_| asked.by_draws && !asked.stop.is_requested()) {
        let later = Board::from_setup(&Setup { draws, wall: None, ..setup.clone() })?;
        let (mut later, _) = advise(&mut player, &later);
        shapes.settle(&mut later, draws);
        for candidate in &mut candidates {
            candidate.by_draws.push(outlook_among(&later, candidate));
        }
    }
    if asked.play_outs > 0 {
        let simulation = Simulation {
            setup,
            board: &board,
            settings: &settings,
            seed: asked.seed,
            stop: &asked.stop,
        };
        simulation.run(&mut candidates, asked.play_outs)?;
    }
    Ok(Ranking { candidates, exchanges: None, nodes, root, board: Some(board) })
}

fn places(reading: &Reading<'_>, prizes: Prizes, candidate: &Candidate) -> Option<[f32; 4]> {
    if matches!(candidate.action, Action::Win | Action::NineTerminals) {
        return reading.places_on_ending(prizes, candidate.action, candidate.placement?);
    }
    let (win, tenpai) = (candidate.win?, candidate.tenpai?);
    let expected = Expectation {
        placement: candidate.placement?,
        win,
        mean_win: candidate.mean_win.unwrap_or(0.0),
        ready_at_draw: if candidate.folding {
            0.0
        } else {
            (tenpai - win) / (1.0 - win).max(f32::EPSILON)
        },
        danger: candidate.danger.unwrap_or_default(),
        declares: candidate.is_riichi(),
        folding: candidate.folding,
    };
    Some(reading.places(prizes, &expected))
}

/// The same move on a later turn, or its dama twin once it is too late for riichi.
fn outlook_among(later: &[Candidate], candidate: &Candidate) -> Outlook {
    let same_tile = later.iter().filter(|other| other.discard == candidate.discard);
    let same = same_tile.max_by_key(|other| other.action == candidate.action);
    let figure = |figure: fn(&Candidate) -> Option<f32>| same.and_then(figure).unwrap_or(0.0);
    Outlook {
        tenpai: figure(|later| later.tenpai),
        good_wait: figure(|later| later.good_wait),
        win: figure(|later| later.win),
        points: figure(|later| later.points),
    }
}
