//! A score for the terminal.

use std::io::{self, Write};

use console::style;

use crate::analysis::ScoreSheet;
use crate::cli::ui::Table;
use crate::locale::{Language, say};

pub(in crate::cli) fn write_sheet(
    sheet: &ScoreSheet,
    language: Language,
    out: &mut impl Write,
) -> io::Result<()> {
    let (setup, score) = (&sheet.setup, &sheet.score);
    let [hand, tile] = [language.holding(setup.hand, &setup.melds), sheet.win.compact()]
        .map(|it| style(it).bold().to_string());
    let heading = say!(
        language,
        if sheet.tsumo { "score-by-tsumo" } else { "score-by-ron" },
        hand = hand,
        tile = tile
    );
    writeln!(out, "{heading}\n{}\n", language.setting(setup))?;
    let mut yaku =
        Table::new([say!(language, "score-yaku"), say!(language, "score-han"), String::new()]);
    for (name, han, meaning) in language.han_lines(score) {
        yaku.row([name.into(), han.into(), meaning.into()]);
    }
    yaku.write(out)?;
    if sheet.yakuman == 0 {
        let mut table = Table::new([say!(language, "score-source"), say!(language, "score-fu")]);
        for (item, fu) in score.fu_items() {
            table.row([language.fu_item(item).into(), fu.into()]);
        }
        let rounding = sheet.fu - sheet.fu_items.iter().map(|line| line.fu).sum::<u8>();
        if rounding > 0 {
            table.row([say!(language, "fu-rounding").into(), rounding.into()]);
        }
        writeln!(out)?;
        table.write(out)?;
    }
    let shares =
        language.list(&Vec::from_iter(sheet.payers.iter().map(|payer| language.payer(payer))));
    writeln!(out, "\n{}", style(language.value(score)).bold().green())?;
    writeln!(out, "{}", say!(language, "score-total", shares = shares, total = sheet.total.0))
}
