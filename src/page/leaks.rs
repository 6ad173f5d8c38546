//! A player's leaks as a page draws them.

use serde::Serialize;

use super::{Step, seated, shown_names};
use crate::analysis::{Direction, Leaks, Losses};
use crate::locale::Language;
use crate::phrase::Phrase;
use crate::text::Safe;
use crate::tiles::Seat;

/// The bars of the trend.
const PERIODS: usize = 20;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct LeaksView<'a> {
    #[serde(flatten)]
    leaks: &'a Leaks,
    name: String,
    headlines: Vec<String>,
    /// What to know of the logs.
    notes: Vec<String>,
    /// Each fault and warning.
    details: Vec<String>,
    games_worth: f64,
    periods: Vec<((usize, usize), Losses)>,
    cases: Vec<CaseView<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Case"))]
struct CaseView<'a> {
    file: String,
    game: usize,
    seat: Seat,
    names: Vec<String>,
    direction: Direction,
    step: Step<'a>,
}

impl<'a> LeaksView<'a> {
    pub(crate) fn of(leaks: &'a Leaks, language: Language) -> Self {
        let cases = leaks.cases.iter().map(|case| (case, case.scene.board.players()));
        let cases = cases.map(|(case, players)| CaseView {
            file: Safe(&case.file).to_string(),
            game: case.game,
            seat: case.verdict.seat,
            names: seated(shown_names(&case.names, players, language), players),
            direction: case.direction,
            step: Step::judged(&case.scene, &case.verdict, language),
        });
        let (name, headlines) = (Safe(&leaks.player).to_string(), language.headlines(leaks));
        let (notes, games_worth) = (language.leaks_notes(leaks), leaks.games_worth());
        let (periods, cases) = (leaks.periods(PERIODS), cases.collect());
        let faults = leaks.logs.faults.iter().map(Phrase::from);
        let details = faults.chain(leaks.logs.warnings.iter().map(Phrase::from));
        let details = details.map(|detail| language.tell(&detail)).collect();
        Self { leaks, name, headlines, notes, details, games_worth, periods, cases }
    }
}
