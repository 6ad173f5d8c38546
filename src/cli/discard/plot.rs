//! The top choices, turn by turn.

use super::report::{Report, Row};
use crate::cli::hand_args::tiles_heading;
use crate::cli::ui::chart::{Chart, Panel, Series};
use crate::search::{Outlook, Position};

const CHOICES: usize = 4;

/// What each choice would be worth if the same tiles were held on this turn or a later one.
pub(super) fn chart(report: &Report) -> Chart {
    let lines = |figure: fn(&Outlook) -> f32| {
        let line = |row: &Row| {
            let turns = (0..=Position::MAX_DRAWS).rev().map(f64::from);
            let mut points: Vec<_> =
                turns.zip(row.by_draws.iter().map(|it| figure(it).into())).collect();
            points.reverse();
            Series::new(row.name(), points)
        };
        report
            .candidates
            .iter()
            .filter(|row| row.searched().is_some())
            .take(CHOICES)
            .map(line)
            .collect()
    };
    let panels = vec![
        Panel::lines("Chance of winning", lines(|it| it.win)).axes("Turn", "").percent(),
        Panel::lines("Expected points", lines(|it| it.points)).axes("Turn", ""),
    ];
    Chart::new(tiles_heading(&report.position), panels)
}
