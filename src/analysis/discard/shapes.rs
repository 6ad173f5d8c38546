//! Settles the table model's near ties by plain tile efficiency, for a hand that is asked about
//! alone.
//!
//! That model's error is larger than the gap between two good shapes, and it leans toward safety
//! against a table that nobody has described. The solo search counts shapes exactly.

use crate::game::Setup;
use crate::policy::Candidate;
use crate::search::{Analyser, AnalysisSettings, Choice, Goal, Precision, SearchRoot};
use crate::shanten::shanten;

/// In points: about the table model's error in the gap between two discards.
const NEAR_TIE: f32 = 70.0;

/// The solo search's view of each discard; of none, where it has no say.
pub(super) struct Shapes(Vec<Choice>);

impl Shapes {
    pub(super) fn of(
        analyser: &mut Analyser,
        setup: &Setup,
        root: &SearchRoot,
        settings: AnalysisSettings,
    ) -> Self {
        // A wait is chosen for its rons too, and a farther hand gets no sideways draw.
        let has_say = settings.goal == Goal::Points
            && !setup.has_table()
            && (1..=2).contains(&shanten(root.hand));
        Self(if has_say { analyser.analyse_root(root, &settings).choices } else { Vec::new() })
    }

    fn points(&self, candidate: &Candidate, draws: u8) -> Option<f32> {
        let choice = self.0.iter().find(|choice| choice.discard == candidate.discard)?;
        let outlook = choice.by_draws.get(usize::from(draws)).unwrap_or(&choice.outlook);
        (choice.precision == Precision::Exact).then_some(outlook.points)
    }

    /// Gives the leaders of `ranked` the solo search's gaps, around their own mean.
    pub(super) fn settle(&self, ranked: &mut [Candidate], draws: u8) {
        let points = |candidate: &Candidate| candidate.points.unwrap_or(0.0);
        let (least, shanten) = (points(&ranked[0]) - NEAR_TIE, ranked[0].shanten);
        let tied: Vec<_> = (ranked.iter_mut())
            .filter(|it| points(it) >= least && it.shanten == shanten)
            .filter_map(|it| Some((self.points(it, draws)?, it)))
            .collect();
        if tied.len() < 2 {
            return;
        }
        let level =
            tied.iter().map(|(solo, it)| points(it) - solo).sum::<f32>() / tied.len() as f32;
        for (solo, candidate) in tied {
            candidate.points = Some(level + solo);
        }
        ranked.sort_by(|a, b| points(b).total_cmp(&points(a)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Action;
    use crate::tiles::Points;
    use crate::tiles::literal::{hand, tile};

    /// The solo search puts 8m first, and of the steps back has 3m ahead of 4m.
    const HAND: &str = "348m23456p11789s9p";

    fn settled(setup: &Setup, rows: &[(&str, i8, f32)]) -> Vec<(Action, f32)> {
        let row = |&(thrown, shanten, points): &(&str, i8, f32)| Candidate {
            shanten: Some(shanten),
            points: Some(points),
            ..Candidate::new(throw(thrown))
        };
        let (root, mut ranked) = (
            SearchRoot::solo(&Setup::new(setup.hand)).unwrap(),
            Vec::from_iter(rows.iter().map(row)),
        );
        Shapes::of(&mut Analyser::default(), setup, &root, AnalysisSettings::default())
            .settle(&mut ranked, root.draws);
        ranked.iter().map(|it| (it.action, it.points.unwrap())).collect()
    }

    fn throw(thrown: &str) -> Action {
        Action::Discard { tile: tile(thrown), tsumogiri: false }
    }

    #[test]
    fn only_a_near_tie_of_a_hand_alone_is_settled() {
        let alone = Setup::new(hand(HAND));
        let tie = [("4m", 2, 520.0), ("3m", 2, 500.0)];
        let rows = settled(&alone, &tie);
        assert_eq!(rows[0].0, throw("3m"));
        assert!((rows[0].1 + rows[1].1 - 1020.0).abs() < 0.01, "{rows:?}");

        let unchanged = |setup: &Setup, rows: &[(&str, i8, f32)]| {
            assert_eq!(
                settled(setup, rows),
                Vec::from_iter(rows.iter().map(|it| (throw(it.0), it.2)))
            );
        };
        unchanged(&alone, &[("4m", 2, 600.0), ("3m", 2, 500.0)]);
        unchanged(&alone, &[("4m", 2, 520.0), ("8m", 1, 500.0)]);
        unchanged(&Setup { scores: Some([Points(25_000); 4]), ..alone.clone() }, &tie);
    }
}
