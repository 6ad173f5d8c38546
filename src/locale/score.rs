//! Yaku, fu and payments.

use super::{Language, key, say};
#[cfg(feature = "cli")]
use crate::scoring::FuItem;
use crate::scoring::{Payment, Score, Shares, Yaku};
#[cfg(feature = "cli")]
use crate::tiles::Tile;

fn dashed(stem: &str, name: impl std::fmt::Display) -> String {
    format!("{stem}-{name}").replace(' ', "-")
}

impl Language {
    pub(crate) fn yaku(self, yaku: Yaku) -> String {
        say!(self, dashed("yaku", yaku))
    }

    /// Each yaku and kind of dora, with its han and its meaning.
    #[cfg(feature = "page")]
    pub(crate) fn han_lines(self, score: &Score) -> Vec<(String, u8, String)> {
        let meaning = |yaku| match yaku {
            Yaku::Rinshan if score.norths() > 0 => say!(self, "meaning-replacement"),
            _ => say!(self, dashed("meaning", yaku)),
        };
        let yaku = score.yaku().map(|(yaku, han)| (self.yaku(yaku), han, meaning(yaku)));
        let dora = score
            .bonuses()
            .map(|(name, han)| (say!(self, dashed("bonus", name)), han, String::new()));
        yaku.chain(dora).collect()
    }

    #[cfg(feature = "cli")]
    pub(crate) fn fu_item(self, item: FuItem) -> String {
        use FuItem::*;
        let tile = match item {
            OpenTriplet(kind) | ClosedTriplet(kind) | OpenKan(kind) | ClosedKan(kind)
            | ValuePair(kind) => Tile::from(kind).compact(),
            _ => String::new(),
        };
        say!(self, key("fu", item), tile = tile)
    }

    /// Such as `3 han 30 fu` or `5 han, mangan`.
    pub(crate) fn size(self, score: &Score) -> String {
        match (score.yakuman(), score.limit()) {
            (0, None) => say!(self, "size-han-fu", han = score.han(), fu = score.fu()),
            (0, Some(limit)) => {
                say!(self, "size-limit", han = score.han(), limit = say!(self, key("limit", limit)))
            }
            (1, _) => say!(self, "limit-yakuman"),
            (count, _) => say!(self, "size-yakumans", count = count),
        }
    }

    pub(crate) fn payment(self, payment: Payment) -> String {
        match payment.shares() {
            Shares::All(each) => say!(self, "payment-all", points = each.0),
            _ => payment.to_string(),
        }
    }

    /// Such as `5 han, mangan: 2000/4000`.
    pub(crate) fn value(self, score: &Score) -> String {
        format!("{}: {}", self.size(score), self.payment(score.payment()))
    }

    #[cfg(feature = "cli")]
    pub(crate) fn payer(self, payer: &crate::analysis::Payer) -> String {
        say!(self, dashed("payer", payer.who), points = payer.points.0)
    }
}
