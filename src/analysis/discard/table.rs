//! The table model's ranking: `full`'s view of a described position.

use super::{DiscardSettings, Ranking, describe};
use crate::analysis::simulate::Simulation;
use crate::game::{Board, Setup, SetupError};
use crate::model::Objective;
use crate::policy::full::{Full, Settings};
use crate::policy::{Candidate, Seen};
use crate::search::{Goal, Outlook, SearchRoot};

pub(super) fn rank(setup: &Setup, asked: &DiscardSettings) -> Result<Ranking, SetupError> {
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
    for candidate in &mut candidates {
        // Only a search can say how the wait turns out.
        candidate.narrowed = Some(candidate.good_wait.is_none() && candidate.shanten.is_some());
        if !matches!(objective, Objective::Placement(_)) {
            // Its cost is then in points, which a player for the win has no doubts in.
            let margin = candidate.margin.filter(|_| objective == Objective::Points);
            (candidate.placement, candidate.margin) = (None, margin.map(Objective::as_points));
        }
    }
    describe(&mut candidates, &root, &Seen::on(&board, setup.scores.is_some()), asked.goal);
    for draws in (0..=root.draws).filter(|_| asked.by_draws && !asked.stop.is_requested()) {
        let later = Board::from_setup(&Setup { draws, wall: None, ..setup.clone() })?;
        let (later, _) = advise(&mut player, &later);
        for candidate in &mut candidates {
            candidate.by_draws.push(outlook_among(&later, candidate));
        }
    }
    if asked.play_outs > 0 {
        let simulation =
            Simulation { board: &board, settings: &settings, seed: asked.seed, stop: &asked.stop };
        let played = simulation.run(setup, &mut candidates, asked.play_outs);
        played.map_err(|why| if asked.stop.is_requested() { SetupError::Stopped } else { why })?;
    }
    Ok(Ranking { candidates, exchanges: None, nodes, root, board: Some(board) })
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
