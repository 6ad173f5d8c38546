//! A match's result, for people and for scripts.

use std::io::{self, Write};

use console::style;
use serde_json::{Value, json};

use crate::arena::{BySide, Figures, RANK_POINTS, Side, Standings, Test};
use crate::cli::ui::{Cell, Table, write_json_line};
use crate::stats::Ratio;
use crate::text::Safe;

pub(super) struct Report<'a> {
    pub(super) names: &'a BySide<String>,
    pub(super) standings: &'a Standings,
    pub(super) test: Test,
    pub(super) seconds: f64,
}

/// How a figure is written.
#[derive(Clone, Copy)]
enum Unit {
    Places,
    Share,
    /// A gain or a loss, with so many decimals.
    Signed(usize),
}

impl Unit {
    /// The figure and its margin.
    fn cells(self, figure: &Ratio) -> [Cell; 2] {
        let value = figure.value();
        let (shown, scale, decimals) = match self {
            Self::Places => (Cell::fixed(value, 3), 1.0, 3),
            Self::Share => (Cell::percent(value, 1), 100.0, 1),
            Self::Signed(decimals) => {
                (Cell::number(value, format!("{value:+.decimals$}")), 1.0, decimals)
            }
        };
        let margin = figure.margin().map(|margin| format!("± {:.decimals$}", margin * scale));
        [shown, margin.unwrap_or_default().into()]
    }
}

impl Report<'_> {
    pub(super) fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let standings = self.standings;
        for side in Side::BOTH {
            writeln!(out, "{:<12}{}", side.name(), Safe(&self.names[side]))?;
        }
        let (games, sets) = (standings.games(), standings.sets());
        writeln!(out, "{games} games in {sets} sets, {:.1} s\n", self.seconds)?;
        if sets > 0 {
            self.table().write(out)?;
            writeln!(out)?;
        }
        if sets > 1 && standings.uneven_sets() == 0 {
            writeln!(
                out,
                "Every set ended level, as it does when both sides play the same moves."
            )?;
        }
        writeln!(out, "{}", style(standings.verdict(self.test)).bold())
    }

    fn table(&self) -> Table {
        let mut table = Table::new(["", "challenger", "95%", "field", "95%"]);
        let mut row = |label: &str, unit: Unit, figure: &dyn Fn(&Figures) -> Ratio| {
            let cells = Side::BOTH.map(|side| unit.cells(&figure(&self.standings.figures()[side])));
            table.row([label.into()].into_iter().chain(cells.into_iter().flatten()));
        };
        row("mean placement", Unit::Places, &|side| side.placement);
        for (place, label) in ["first", "second", "third", "fourth"].into_iter().enumerate() {
            row(&format!("  {label}"), Unit::Share, &|side| side.places[place]);
        }
        let scale = RANK_POINTS.map(|points| points.to_string()).join("/");
        row(&format!("rank points {scale}"), Unit::Signed(1), &|side| side.rank_points);
        row("points a game", Unit::Signed(0), &|side| side.points);
        row("win rate", Unit::Share, &|side| side.wins);
        row("deal-in rate", Unit::Share, &|side| side.deal_ins);
        row("riichi rate", Unit::Share, &|side| side.riichi);
        row("call rate", Unit::Share, &|side| side.calls);
        table
    }

    pub(super) fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let verdict = self.standings.verdict(self.test);
        let report = json!({
            "games": self.standings.games(),
            "sets": self.standings.sets(),
            "seconds": self.seconds,
            "verdict": verdict.key(),
            "more_games": verdict.more_games(),
            "challenger": self.side_json(Side::Challenger),
            "field": self.side_json(Side::Field),
        });
        write_json_line(out, &report)
    }

    fn side_json(&self, side: Side) -> Value {
        let figures = &self.standings.figures()[side];
        let value = |figure: Ratio| (figure.batches() > 0).then(|| figure.value());
        let mut json = json!({
            "player": self.names[side],
            "placement": value(figures.placement),
            "ci95": figures.placement.interval(),
            "places": figures.places.map(value),
            "places_ci95": figures.places.map(|share| share.interval()),
        });
        for (key, figure) in [
            ("rank_points", figures.rank_points),
            ("points", figures.points),
            ("win_rate", figures.wins),
            ("deal_in_rate", figures.deal_ins),
            ("riichi_rate", figures.riichi),
            ("call_rate", figures.calls),
        ] {
            json[key] = json!(value(figure));
            json[format!("{key}_ci95")] = json!(figure.interval());
        }
        json
    }
}
