//! A score, itemised for a person or a script.

use std::io::{self, Write};

use console::style;
use serde::Serialize;

use crate::cli::hand_args::{setting_heading, tiles_heading};
use crate::cli::ui::Table;
use crate::scoring::{Payment, Score};
use crate::search::Position;
use crate::tiles::{Points, Tile, compact};

#[derive(Debug, Serialize)]
pub(in crate::cli) struct Sheet {
    #[serde(skip)]
    heading: String,
    #[serde(skip)]
    size: String,
    win: Tile,
    tsumo: bool,
    /// Dora are listed too, so that the han add up.
    yaku: Vec<HanItem>,
    han: u8,
    fu_items: Vec<FuItem>,
    fu: u8,
    yakuman: u8,
    limit: Option<String>,
    /// As it is announced, without counters.
    payment: String,
    /// What each payer hands over, with counters.
    payers: Vec<Payer>,
    /// What the winner gains, with counters and sticks.
    total: Points,
}

#[derive(Debug, Serialize)]
struct HanItem {
    name: String,
    han: u8,
    #[serde(skip)]
    meaning: &'static str,
}

#[derive(Debug, Serialize)]
struct FuItem {
    name: String,
    fu: u8,
}

#[derive(Debug, Serialize)]
struct Payer {
    who: &'static str,
    points: Points,
}

impl Sheet {
    /// `position` holds the hand without the winning tile.
    pub(in crate::cli) fn new(
        position: &Position,
        win: Tile,
        score: &Score,
        honba: u8,
        sticks: u8,
    ) -> Self {
        let payment = score.payment();
        let tsumo = !matches!(payment, Payment::Ron(_));
        let yaku = score.yaku().map(|(yaku, han)| (yaku.to_string(), han, yaku.meaning()));
        let dora = score.bonuses().map(|(name, han)| (name.into(), han, ""));
        let fu_items = score.fu_items().into_iter();

        let counters = Points(100) * i32::from(honba);
        let payer = |who, points| Payer { who, points };
        let payers = match payment {
            Payment::Ron(points) => vec![payer("the discarder", points + counters * 3)],
            Payment::DealerTsumo(each) => vec![payer("each non-dealer", each + counters)],
            Payment::Tsumo { each, dealer } => {
                vec![
                    payer("each non-dealer", each + counters),
                    payer("the dealer", dealer + counters),
                ]
            }
        };
        Self {
            heading: format!(
                "{} + {} by {}\n{}",
                style(tiles_heading(position)).bold(),
                style(compact([win])).bold(),
                if tsumo { "self-draw" } else { "ron" },
                setting_heading(position),
            ),
            size: score.size(),
            win,
            tsumo,
            yaku: yaku
                .chain(dora)
                .map(|(name, han, meaning)| HanItem { name, han, meaning })
                .collect(),
            han: score.han(),
            fu_items: fu_items.map(|(item, fu)| FuItem { name: item.to_string(), fu }).collect(),
            fu: score.fu(),
            yakuman: score.yakuman(),
            limit: score.limit().map(|limit| limit.to_string()),
            payment: payment.to_string(),
            payers,
            total: payment.total() + counters * 3 + Points::STICK * i32::from(sticks),
        }
    }

    /// Such as `5 han, mangan: 2000/4000`.
    pub(in crate::cli) fn verdict(&self) -> String {
        format!("{}: {}", self.size, self.payment)
    }

    pub(in crate::cli) fn write(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{}\n", self.heading)?;
        let mut yaku = Table::new(["yaku", "han", ""]);
        for item in &self.yaku {
            yaku.row([item.name.as_str().into(), item.han.into(), item.meaning.into()]);
        }
        yaku.write(out)?;
        if self.yakuman == 0 {
            let mut fu = Table::new(["source", "fu"]);
            for item in &self.fu_items {
                fu.row([item.name.as_str().into(), item.fu.into()]);
            }
            let rounding = self.fu - self.fu_items.iter().map(|item| item.fu).sum::<u8>();
            if rounding > 0 {
                fu.row(["rounding up".into(), rounding.into()]);
            }
            writeln!(out)?;
            fu.write(out)?;
        }
        let shares: Vec<_> =
            self.payers.iter().map(|it| format!("{} from {}", it.points, it.who)).collect();
        writeln!(out, "\n{}", style(self.verdict()).bold().green())?;
        writeln!(out, "The winner takes {}, and gains {} in all.", shares.join(" and "), self.total)
    }
}
