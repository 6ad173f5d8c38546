//! The top choices, turn by turn.

use crate::analysis::{Advice, Candidate};
use crate::cli::ui::chart::{Chart, Panel, Series};
use crate::game::Setup;
use crate::locale::Language;
use crate::search::Outlook;

const CHOICES: usize = 4;

/// What each choice would be worth if the same tiles were held on this turn or a later one.
/// It is in English, as the charts' font has no Japanese.
pub(super) fn chart(advice: &Advice) -> Chart {
    let lines = |figure: fn(&Outlook) -> f32| {
        let line = |row: &Candidate| {
            let turns = (0..=Setup::MAX_DRAWS).rev().map(f64::from);
            let mut points: Vec<_> =
                turns.zip(row.by_draws.iter().map(|it| figure(it).into())).collect();
            points.reverse();
            Series::new(Language::English.row_name(row), points)
        };
        advice
            .candidates
            .iter()
            .filter(|row| row.points.is_some())
            .take(CHOICES)
            .map(line)
            .collect()
    };
    let panels = vec![
        Panel::lines("Chance of winning", lines(|it| it.win)).axes("Turn", "").percent(),
        Panel::lines("Expected points", lines(|it| it.points)).axes("Turn", ""),
    ];
    Chart::new(Language::English.holding(advice.setup.hand, &advice.setup.melds), panels)
}
