//! Which move the best one is set against.

use super::Candidate;
use crate::tiles::Tile;

/// How many of the `ranked` moves, from the first, are level to the precision that is shown.
pub(super) fn tied(ranked: &[Candidate]) -> usize {
    let best = shown_figures(&ranked[0]);
    ranked.iter().take_while(|other| shown_figures(other) == best).count()
}

/// The other answer to a call, or else the next move that is not level with the best.
pub(super) fn rival(ranked: &[Candidate]) -> Option<&Candidate> {
    let (best, rest) = (&ranked[0], &ranked[tied(ranked)..]);
    rest.iter().find(|other| other.is_call() != best.is_call()).or(rest.first())
}

/// Candidates that are equal in this are equal as far as a reader can see.
fn shown_figures(candidate: &Candidate) -> impl PartialEq + use<> {
    let rounded = |figure: Option<f32>, scale: f32| figure.map(|figure| (figure * scale).round());
    let figures = [
        rounded(candidate.placement, 100.0),
        rounded(candidate.points, 1.0),
        rounded(candidate.win, 1000.0),
        rounded(candidate.tenpai, 1000.0),
    ];
    // Counting alone cannot see that a red five is worth keeping.
    let throws_red = candidate.points.is_none() && candidate.discard.is_some_and(Tile::is_red);
    (
        candidate.shanten,
        candidate.useful_count,
        figures,
        throws_red,
        candidate.is_call(),
        candidate.is_north(),
    )
}
