//! What the dialects call things. We write gimite's names and read everyone's.

use crate::game::{DrawReason, Length};
use crate::scoring::Yaku;
use crate::tiles::MeldKind;

/// The han that gimite's format gives one yakuman.
pub(super) const YAKUMAN_FAN: u16 = 100;

/// Setting a north aside, to RiichiEnv and Akagi 3, and to the programs built on Mortal.
pub(super) const KITA: &str = "kita";
pub(super) const NUKIDORA: &str = "nukidora";
#[cfg(feature = "net")]
pub(super) const NORTH: [&str; 2] = [KITA, NUKIDORA];

pub(super) fn meld(kind: MeldKind) -> &'static str {
    match kind {
        MeldKind::Chi => "chi",
        MeldKind::Pon => "pon",
        MeldKind::OpenKan => "daiminkan",
        MeldKind::AddedKan => "kakan",
        MeldKind::ClosedKan => "ankan",
    }
}

pub(super) fn length(length: Length) -> &'static str {
    match length {
        Length::OneHand => "one_kyoku",
        Length::East => "tonpu",
        Length::EastSouth => "tonnan",
    }
}

pub(super) fn length_named(name: &str) -> Option<Length> {
    [Length::OneHand, Length::East, Length::EastSouth].into_iter().find(|&l| length(l) == name)
}

/// The `kyoku_first` of a game: it counts as if every game ended in South 4.
pub(super) fn first_round(length: Length) -> Option<u8> {
    match length {
        Length::OneHand => None,
        Length::East => Some(4),
        Length::EastSouth => Some(0),
    }
}

pub(super) fn length_starting_at(first: u8) -> Option<Length> {
    [Length::East, Length::EastSouth].into_iter().find(|&l| first_round(l) == Some(first))
}

pub(super) fn draw_reason(reason: DrawReason) -> &'static str {
    match reason {
        DrawReason::Exhaustive => "fanpai",
        DrawReason::Nagashi => "nagashimangan",
        DrawReason::NineTerminals => "kyushukyuhai",
        DrawReason::FourWinds => "sufonrenta",
        DrawReason::FourRiichi => "suchareach",
        DrawReason::FourKans => "sukaikan",
        DrawReason::TripleRon => "sanchaho",
        DrawReason::Penalty => "error",
    }
}

pub(super) fn draw_reason_named(name: &str) -> Option<DrawReason> {
    Some(match name {
        "fanpai" | "exhaustive_draw" => DrawReason::Exhaustive,
        "nagashimangan" => DrawReason::Nagashi,
        "kyushukyuhai" | "kyushu_kyuhai" => DrawReason::NineTerminals,
        "sufonrenta" | "sufuurenta" => DrawReason::FourWinds,
        "suchareach" | "suucha_riichi" => DrawReason::FourRiichi,
        "sukaikan" | "suukansansen" => DrawReason::FourKans,
        "sanchaho" => DrawReason::TripleRon,
        _ if name == "error" || name.starts_with("Error") => DrawReason::Penalty,
        _ => return None,
    })
}

pub(super) fn yaku(yaku: Yaku) -> &'static str {
    match yaku {
        Yaku::Riichi => "reach",
        Yaku::DoubleRiichi => "double_reach",
        Yaku::Ippatsu => "ippatsu",
        Yaku::MenzenTsumo => "menzenchin_tsumoho",
        Yaku::Chankan => "chankan",
        Yaku::Rinshan => "rinshankaiho",
        Yaku::Haitei => "haiteiraoyue",
        Yaku::Houtei => "hoteiraoyui",
        Yaku::Pinfu => "pinfu",
        Yaku::Tanyao => "tanyaochu",
        Yaku::Iipeikou => "ipeko",
        Yaku::SeatWind => "jikaze",
        Yaku::RoundWind => "bakaze",
        Yaku::Haku | Yaku::Hatsu | Yaku::Chun => "sangenpai",
        Yaku::Chiitoitsu => "chitoitsu",
        Yaku::Chanta => "honchantaiyao",
        Yaku::Ittsu => "ikkitsukan",
        Yaku::Sanshoku => "sanshokudojun",
        Yaku::SanshokuDoukou => "sanshokudoko",
        Yaku::Sankantsu => "sankantsu",
        Yaku::Toitoi => "toitoiho",
        Yaku::Sanankou => "sananko",
        Yaku::Shousangen => "shosangen",
        Yaku::Honroutou => "honroto",
        Yaku::Ryanpeikou => "ryanpeko",
        Yaku::Junchan => "junchantaiyao",
        Yaku::Honitsu => "honiso",
        Yaku::Chinitsu => "chiniso",
        Yaku::Tenhou => "tenho",
        Yaku::Chiihou => "chiho",
        Yaku::Daisangen => "daisangen",
        Yaku::Suuankou | Yaku::SuuankouTanki => "suanko",
        Yaku::Tsuuiisou => "tsuiso",
        Yaku::Ryuuiisou => "ryuiso",
        Yaku::Chinroutou => "chinroto",
        Yaku::Chuuren | Yaku::PureChuuren => "churenpoton",
        Yaku::Kokushi | Yaku::ThirteenSidedKokushi => "kokushimuso",
        Yaku::Shousuushii => "shosushi",
        Yaku::Suukantsu => "sukantsu",
        Yaku::Daisuushii => "daisushi",
    }
}
