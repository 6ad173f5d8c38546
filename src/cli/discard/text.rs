//! Advice for the terminal.

use std::io::{self, Write};

use console::{Alignment, Style, measure_text_width, pad_str, style};

use super::standings;
use crate::analysis::{Advice, Candidate, Live};
use crate::cli::score::write_sheet;
use crate::cli::ui::{Cell, Table, wrapped};
use crate::game::Action;
use crate::locale::{Language, say};
use crate::search::Goal;
use crate::tiles::{Tile, compact};

pub(super) fn write(advice: &Advice, language: Language, out: &mut impl Write) -> io::Result<()> {
    if let Some(sheet) = &advice.score {
        write_sheet(sheet, language, out)?;
        writeln!(out, "\n{}\n", say!(language, "if-you-play-on"))?;
    } else {
        write_heading(advice, language, out)?;
    }
    table(advice, language).write(out)?;
    for note in language.notes(advice, true) {
        writeln!(out, "{}", style(wrapped(&note, 0)).dim())?;
    }
    writeln!(out)?;
    write_tiles(advice, language, out)?;
    standings::write_needs(advice, language, out)?;
    standings::write_simulated(advice, language, out)?;
    writeln!(out, "\n{}", wrapped(&language.advice(advice), 0))
}

fn write_heading(advice: &Advice, language: Language, out: &mut impl Write) -> io::Result<()> {
    let setup = &advice.setup;
    let tiles = style(language.holding(setup.hand, &setup.melds)).bold().to_string();
    writeln!(out, "{}", language.commas(&[tiles, language.shanten(advice.shanten)]))?;
    let situation =
        advice.board.as_ref().filter(|_| setup.scores.is_some()).map(|board| board.situation());
    let setting = situation.map_or_else(
        || language.setting(setup),
        |situation| {
            let (round, seat) = (language.hand_title(situation), language.wind(setup.seat_wind));
            say!(
                language,
                "setting-with-hand",
                round = round,
                seat = seat,
                dora = language.dora(setup)
            )
        },
    );
    writeln!(out, "{}", say!(language, "setting-draws", setting = setting, count = setup.draws))?;
    if let Some(situation) = situation {
        let (players, dealer) = (situation.players, situation.dealer);
        let scores = (0..players.count())
            .map(|wind| situation.scores[players.after(dealer, wind)].to_string());
        let (scores, prizes) =
            (Vec::from_iter(scores).join("/"), advice.settings.prizes.to_string());
        writeln!(
            out,
            "{}",
            say!(
                language,
                "setting-scores",
                scores = scores,
                sticks = situation.sticks,
                prizes = prizes
            )
        )?;
    }
    if let Some((who, offered)) = setup.offer {
        let message = if setup.offer_is_aside { "setting-offer-aside" } else { "setting-offer" };
        writeln!(
            out,
            "{}",
            say!(language, message, tile = offered.tile.compact(), who = language.who(who))
        )?;
    }
    writeln!(out)
}

fn table(advice: &Advice, language: Language) -> Table {
    let (has_figures, has_places) =
        (advice.settings.goal != Goal::Tiles, advice.is_for_placement());
    let first = if advice.setup.offer.is_some() { "move" } else { "discard" };
    let columns: [(&[&str], bool); 6] = [
        (&[first, "shanten", "useful"], true),
        (&["upgrades"], !has_places),
        (&["tenpai", "good-wait", "win", "mean-win", "points"], has_figures),
        (&["deal-in"], advice.is_at_table()),
        (&["placement", "1", "2", "3", "4"][..=advice.setup.players().count()], has_places),
        (&["useful-tiles"], true),
    ];
    let columns: Vec<_> =
        columns.into_iter().filter(|it| it.1).flat_map(|it| it.0).copied().collect();
    let heading = |name: &&str| {
        name.parse::<u8>()
            .map_or_else(|_| say!(language, format!("column-{name}")), |it| language.place(it))
    };
    let mut table = Table::new(columns.iter().map(heading));
    for (place, row) in advice.candidates.iter().enumerate() {
        let look = match place {
            0 => Style::new().green().bold(),
            _ if row.shanten > Some(advice.shanten.max(0)) => Style::new().dim(),
            _ => Style::new(),
        };
        let cell = |&name: &&str| cell(name, row, advice, language).unwrap_or_else(|| "-".into());
        table.row(columns.iter().map(|name| cell(name).styled(look.clone())));
    }
    table
}

fn cell(column: &str, row: &Candidate, advice: &Advice, language: Language) -> Option<Cell> {
    let percent = |share: f32| Cell::percent(share.into(), 1);
    Some(match column {
        "move" | "discard"
            if row.action == Action::Pass && !row.dama && advice.setup.offer.is_none() =>
        {
            say!(language, "move-stand").into()
        }
        "move" | "discard" => language.row_name(row).into(),
        "shanten" => row.shanten?.into(),
        "useful" => row.useful_count?.into(),
        "upgrades" => row.upgrade_count?.into(),
        "tenpai" => percent(row.tenpai?),
        "good-wait" => percent(row.good_wait.filter(|_| row.shanten.is_some())?),
        "win" => percent(row.win?),
        "mean-win" => Cell::fixed(row.mean_win.filter(|&points| points > 0.0)?.into(), 0),
        "points" => {
            let points = row.points?.round() as i32;
            Cell::number(
                points.into(),
                format!("{}{points}", if row.is_narrowed() { "~" } else { "" }),
            )
        }
        "deal-in" => percent(row.total_danger().unwrap_or(0.0)),
        "placement" => Cell::fixed(row.placement?.into(), 2),
        "useful-tiles" => {
            let is_open = row.is_call() || advice.setup.melds.iter().any(|meld| meld.is_open());
            let mark = match (row.no_yaku, row.furiten) {
                (true, _) if is_open => say!(language, "mark-no-yaku"),
                (_, true) => say!(language, "mark-furiten"),
                (true, _) => say!(language, "mark-no-ron"),
                _ => String::new(),
            };
            format!("{} {mark}", compact(row.useful.map(Tile::from))).into()
        }
        place => Cell::percent(row.places?[place.parse::<usize>().ok()? - 1].into(), 0),
    })
}

/// The live counts behind the two best discards.
fn write_tiles(advice: &Advice, language: Language, out: &mut impl Write) -> io::Result<()> {
    let best = &advice.candidates[0];
    let other = advice.candidates.iter().find(|row| row.let_go() != best.let_go());
    let lead = |row: &Candidate| match row.discard {
        Some(tile) => say!(language, "after-discard", tile = tile.compact()) + "  ",
        None if advice.setup.offer.is_some() || row.is_north() => language.move_name(row) + "  ",
        None => String::new(),
    };
    let rows = [best].into_iter().chain(other);
    let indent = rows.clone().map(|row| measure_text_width(&lead(row))).max().unwrap_or(0);
    let pad = |text: &str, width| pad_str(text, width, Alignment::Left, None).into_owned();
    for row in rows {
        let mut lead = lead(row);
        let useful = if row.shanten == Some(0) { "column-waits" } else { "column-useful" };
        for (name, tiles) in [(useful, &row.live), ("column-upgrades", &row.upgrades)] {
            if let Some(tiles) = tiles.as_ref().filter(|tiles| !tiles.is_empty()) {
                let each = |live: &Live| format!("{}×{}", live.tile.compact(), live.count);
                let tiles = wrapped(&Vec::from_iter(tiles.iter().map(each)).join(" "), indent + 10);
                writeln!(out, "{}{}{tiles}", pad(&lead, indent), pad(&say!(language, name), 10))?;
                lead.clear();
            }
        }
    }
    Ok(())
}
