//! A decision as a table: a row for each candidate, and a column for each figure that is given.

use console::Style;

use super::{Cell, Table};
use crate::analysis::Candidate;
use crate::locale::{Language, say};
use crate::tiles::{Players, Seat};

/// The table of `seat`'s `candidates`, which are given best first. `played` is marked.
pub(crate) fn decision_table(
    candidates: &[Candidate],
    seat: Seat,
    players: Players,
    played: Option<usize>,
    language: Language,
) -> Table {
    let mut columns: Vec<(String, Vec<Option<Cell>>)> = Vec::new();
    let mut column = |heading: &str, cell: &dyn Fn(&Candidate) -> Option<Cell>| {
        let cells: Vec<_> = candidates.iter().map(cell).collect();
        if cells.iter().any(Option::is_some) {
            columns.push((say!(language, heading), cells));
        }
    };
    let points = |value: f32| Cell::from(value.round() as i32);
    let percent = |share: f32| Cell::percent(share.into(), 1);
    let placement = |value: f32| Cell::fixed(value.into(), 2);

    column("column-move", &|row| {
        let name = language.move_name(row);
        Some(if row.folding { say!(language, "move-folding", name = name) } else { name }.into())
    });
    let by_placement = candidates.first().is_some_and(|best| best.placement.is_some());
    column("column-cost", &|row| row.cost.map(if by_placement { placement } else { points }));
    column("column-points", &|row| row.points.map(points));
    column("column-shanten", &|row| row.shanten.map(Cell::from));
    column("column-useful", &|row| row.shanten.and(row.useful_count).map(Cell::from));
    column("column-tenpai", &|row| row.tenpai.map(percent));
    column("column-win", &|row| row.win.map(percent));
    column("column-mean-win", &|row| row.mean_win.filter(|&value| value > 0.0).map(points));
    if candidates.iter().any(|row| row.total_danger() > Some(0.0)) {
        for who in players.opponents() {
            column(&format!("who-{who}"), &|row| {
                row.danger.map(|danger| percent(danger[players.seat(who, seat)]))
            });
        }
        column("column-loss", &|row| row.loss.map(points));
    }

    let mut table = Table::new([""].into_iter().chain(columns.iter().map(|column| &*column.0)));
    for row in 0..candidates.len() {
        let style = match row {
            0 => Style::new().green(),
            _ if played == Some(row) => Style::new().yellow(),
            _ => Style::new(),
        };
        let mark = Cell::from(if played == Some(row) { ">" } else { " " });
        let cells = columns.iter_mut().map(|column| column.1[row].take().unwrap_or_default());
        table.row([mark].into_iter().chain(cells).map(|cell| cell.styled(style.clone())));
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Action;
    use crate::tiles::BySeat;
    use crate::tiles::literal::tile;

    #[test]
    fn it_shows_the_figures_given_and_each_opponent_on_their_side() {
        let discard = |name, points: f32, danger, folding| {
            let mut view = Candidate::new(Action::Discard { tile: tile(name), tsumogiri: false });
            (view.points, view.danger, view.folding) =
                (Some(points), Some(BySeat(danger)), folding);
            view.cost = Some(-20.0 - points);
            view
        };
        let candidates = [
            discard("1z", -20.0, [0.0; 4], true),
            discard("5m", -640.0, [0.125, 0.0, 0.01, 0.02], false),
            Candidate::new(Action::NineTerminals),
        ];
        let mut out = Vec::new();
        decision_table(&candidates, Seat::ALL[1], Players::Four, Some(1), Language::English)
            .write(&mut out)
            .unwrap();
        assert_eq!(
            console::strip_ansi_codes(str::from_utf8(&out).unwrap()).lines().collect::<Vec<_>>(),
            [
                "   move               cost  points   left  across  right",
                "   discard 1z (fold)     0     -20   0.0%    0.0%   0.0%",
                ">  discard 5m          620    -640  12.5%    2.0%   1.0%",
                "   nine terminals",
            ]
        );
        let mut out = Vec::new();
        decision_table(&candidates[1..2], Seat::ALL[2], Players::Three, None, Language::English)
            .write(&mut out)
            .unwrap();
        let text = console::strip_ansi_codes(str::from_utf8(&out).unwrap()).into_owned();
        assert!(text.contains("left  right\n") && text.ends_with("0.0%  12.5%\n"), "{text}");
    }
}
