//! How tenhou.net/6 writes tiles, melds, draws and yaku.

use serde_json::Value;

use crate::game::DrawReason;
use crate::phrase::{Phrase, phrase};
use crate::records::error::{Cause, excerpt, malformed};
use crate::scoring::Yaku;
use crate::tiles::{Kind, Meld, MeldKind, Seat, Suit, Tile};

/// In a list of discards: the tile just drawn.
const TSUMOGIRI: u64 = 60;
/// In a list of discards: the turn of an open kan, which has none.
const NO_DISCARD: u64 = 0;

/// In a list of discards: a north that is set aside.
const NORTH: &str = "f44";

pub(super) const WIN: &str = "和了";
pub(super) const UNFINISHED: &str = "不明";
pub(super) const ALL_TENPAI: &str = "全員聴牌";
pub(super) const NONE_TENPAI: &str = "全員不聴";

pub(super) fn draw_name(reason: DrawReason) -> &'static str {
    match reason {
        // The format has no word for a host's penalty, which goes as a plain draw with its payments.
        DrawReason::Exhaustive | DrawReason::Penalty => "流局",
        DrawReason::Nagashi => "流し満貫",
        DrawReason::NineTerminals => "九種九牌",
        DrawReason::FourWinds => "四風連打",
        DrawReason::FourRiichi => "四家立直",
        DrawReason::FourKans => "四槓散了",
        DrawReason::TripleRon => "三家和了",
    }
}

/// How a turn starts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Take {
    Draw(Tile),
    Call(Meld),
}

/// How a turn ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Give {
    /// With no tile, the one just drawn.
    Discard {
        tile: Option<Tile>,
        riichi: bool,
    },
    ClosedKan(Meld),
    /// The pon's tiles, the called one first; where that is; and the added tile.
    AddedKan {
        pon: [Tile; 3],
        position: usize,
        tile: Tile,
    },
    AfterOpenKan,
    North,
}

pub(super) fn code(tile: Tile) -> u64 {
    let suit = tile.kind().suit().index() as u64 + 1;
    if tile.is_red() { 50 + suit } else { 10 * suit + u64::from(tile.kind().number()) }
}

fn tile_of(code: u64) -> Option<Tile> {
    let suit = |number: u64| Suit::ALL.get(usize::try_from(number.checked_sub(1)?).ok()?).copied();
    match code / 10 {
        5 => Tile::red_five(suit(code % 10)?),
        tens => Kind::new(suit(tens)?, (code % 10) as u8).map(Tile::from),
    }
}

pub(super) fn tile(value: &Value) -> Result<Tile, Cause> {
    value.as_u64().and_then(tile_of).ok_or_else(|| not_a(phrase!("item-tile"), value))
}

/// A hand's lists with each red five made plain.
pub(super) fn without_reds(hand: &Value) -> Value {
    let plain = |code: u64| if (51..=53).contains(&code) { code % 10 * 10 + 5 } else { code };
    let in_text = |text: &str| {
        let (mut made, mut rest) = (String::new(), text);
        while let Some(c) = rest.chars().next() {
            let code = rest.get(..2).filter(|_| c == '5').and_then(|pair| pair.parse().ok());
            let length =
                if c.is_ascii_digit() && rest.is_char_boundary(2) { 2 } else { c.len_utf8() };
            made += &code.map_or(rest[..length].to_owned(), |code| plain(code).to_string());
            rest = &rest[length..];
        }
        made
    };
    let mut hand = hand.clone();
    // Before the tiles come the round and the scores, and after them the result.
    let lists = hand.as_array_mut().and_then(|lists| lists.get_mut(2..16)).unwrap_or_default();
    for item in lists.iter_mut().filter_map(Value::as_array_mut).flatten() {
        let made = item
            .as_u64()
            .map(|code| plain(code).into())
            .or(item.as_str().map(|text| in_text(text).into()));
        *item = made.unwrap_or(item.take());
    }
    hand
}

pub(super) fn not_a(what: Phrase, value: &Value) -> Cause {
    malformed(phrase!("log-not-a", text = excerpt(&value.to_string()), what))
}

/// Splits text such as `47p4747` into the letter, the number of tiles before it, and the tiles
/// with the marked one moved to the front.
fn marked_tiles(text: &str) -> Option<(u8, usize, Vec<Tile>)> {
    let mark = text.bytes().position(|byte| !byte.is_ascii_digit())?;
    let digits = [&text[..mark], text.get(mark + 1..)?].concat();
    if mark % 2 != 0 || !digits.len().is_multiple_of(2) || digits.len() > 8 {
        return None;
    }
    let codes = (0..digits.len() / 2).map(|i| digits.get(2 * i..2 * i + 2)?.parse().ok());
    let mut tiles: Vec<Tile> = codes.map(|code| tile_of(code?)).collect::<Option<_>>()?;
    tiles.get_mut(..=mark / 2)?.rotate_right(1);
    Some((text.as_bytes()[mark], mark / 2, tiles))
}

/// Writes `others`, with `letter` and the `marked` tiles put in at `position`.
fn mark(letter: char, position: usize, marked: &[Tile], others: &[Tile]) -> Value {
    let text =
        |tiles: &[Tile]| tiles.iter().map(|&tile| code(tile).to_string()).collect::<String>();
    let mut others = others.to_vec();
    sort(&mut others);
    let (before, after) = others.split_at(position);
    format!("{}{letter}{}{}", text(before), text(marked), text(after)).into()
}

/// Tenhou puts a red five after the plain ones.
pub(super) fn sort(tiles: &mut [Tile]) {
    tiles.sort_unstable_by_key(|tile| (tile.kind(), tile.is_red()));
}

/// Where the called tile of `seat`'s meld lies: first if from the left, last if from the right.
/// The format counts four seats in any game, so seats 0 and 2 are always across from each other.
pub(super) fn called_position(seat: Seat, meld: &Meld) -> usize {
    match meld.from().map(|from| from.turns_after(seat)) {
        Some(1) => meld.tiles().len() - 1,
        Some(2) => 1,
        _ => 0,
    }
}

impl Take {
    pub(super) fn parse(value: &Value, seat: Seat) -> Result<Self, Cause> {
        let Some(text) = value.as_str() else { return tile(value).map(Self::Draw) };
        let call = || {
            let (letter, position, tiles) = marked_tiles(text)?;
            let from = seat.after(3 - position.min(2));
            let meld = Meld::call(tiles[0], &tiles[1..], Some(from)).ok()?;
            (char::from(letter) == call_letter(meld.kind())).then_some(meld)
        };
        call().map(Self::Call).ok_or_else(|| not_a(phrase!("item-call"), value))
    }

    pub(super) fn to_value(self, seat: Seat) -> Value {
        match self {
            Self::Draw(tile) => code(tile).into(),
            Self::Call(meld) => {
                let position = called_position(seat, &meld);
                mark(call_letter(meld.kind()), position, &meld.tiles()[..1], meld.consumed())
            }
        }
    }
}

fn call_letter(kind: MeldKind) -> char {
    match kind {
        MeldKind::Chi => 'c',
        MeldKind::Pon => 'p',
        _ => 'm',
    }
}

impl Give {
    pub(super) fn parse(value: &Value) -> Result<Self, Cause> {
        let discard = |code, riichi| match code {
            TSUMOGIRI => Some(Self::Discard { tile: None, riichi }),
            _ => Some(Self::Discard { tile: Some(tile_of(code)?), riichi }),
        };
        let give = match (value.as_u64(), value.as_str()) {
            (Some(NO_DISCARD), _) => Some(Self::AfterOpenKan),
            (Some(code), _) => discard(code, false),
            (_, Some(NORTH)) => Some(Self::North),
            (_, Some(text)) => match text.strip_prefix('r') {
                Some(code) => code.parse().ok().and_then(|code| discard(code, true)),
                None => Self::parse_kan(text),
            },
            _ => None,
        };
        give.ok_or_else(|| not_a(phrase!("item-discard"), value))
    }

    fn parse_kan(text: &str) -> Option<Self> {
        let (letter, position, tiles) = marked_tiles(text)?;
        let tiles: [Tile; 4] = tiles.try_into().ok()?;
        let kan = Meld::closed_kan(tiles).ok()?;
        let [tile, mut pon @ ..] = tiles;
        match letter {
            b'a' => Some(Self::ClosedKan(kan)),
            b'k' => {
                pon.get_mut(..=position)?.rotate_right(1);
                pon[1..].sort_unstable();
                Some(Self::AddedKan { pon, position, tile })
            }
            _ => None,
        }
    }

    pub(super) fn to_value(self) -> Value {
        match self {
            Self::Discard { tile, riichi: false } => tile.map_or(TSUMOGIRI, code).into(),
            Self::Discard { tile, .. } => format!("r{}", tile.map_or(TSUMOGIRI, code)).into(),
            Self::ClosedKan(kan) => mark('a', 3, &kan.tiles()[..1], &kan.tiles()[1..]),
            Self::AddedKan { pon, position, tile } => {
                mark('k', position, &[tile, pon[0]], &pon[1..])
            }
            Self::AfterOpenKan => NO_DISCARD.into(),
            Self::North => NORTH.into(),
        }
    }
}

/// The name of the yaku that has this number in Tenhou's XML.
pub(in crate::records) fn yaku_numbered(number: i32) -> Option<&'static str> {
    #[rustfmt::skip]
    const NAMES: [&str; 55] = [
        "門前清自摸和", "立直", "一発", "槍槓", "嶺上開花", "海底摸月",
        "河底撈魚", "平和", "断幺九", "一盃口", "自風 東", "自風 南",
        "自風 西", "自風 北", "場風 東", "場風 南", "場風 西", "場風 北",
        "役牌 白", "役牌 發", "役牌 中", "両立直", "七対子", "混全帯幺九",
        "一気通貫", "三色同順", "三色同刻", "三槓子", "対々和", "三暗刻",
        "小三元", "混老頭", "二盃口", "純全帯幺九", "混一色", "清一色",
        "人和", "天和", "地和", "大三元", "四暗刻", "四暗刻単騎",
        "字一色", "緑一色", "清老頭", "九蓮宝燈", "純正九蓮宝燈", "国士無双",
        "国士無双１３面", "大四喜", "小四喜", "四槓子", "ドラ", "裏ドラ",
        "赤ドラ",
    ];
    NAMES.get(usize::try_from(number).ok()?).copied()
}

/// Tenhou's name for a yaku. A wind's is followed by the wind.
pub(super) fn yaku_name(yaku: Yaku) -> &'static str {
    match yaku {
        Yaku::Riichi => "立直",
        Yaku::DoubleRiichi => "両立直",
        Yaku::Ippatsu => "一発",
        Yaku::MenzenTsumo => "門前清自摸和",
        Yaku::Chankan => "槍槓",
        Yaku::Rinshan => "嶺上開花",
        Yaku::Haitei => "海底摸月",
        Yaku::Houtei => "河底撈魚",
        Yaku::Pinfu => "平和",
        Yaku::Tanyao => "断幺九",
        Yaku::Iipeikou => "一盃口",
        Yaku::SeatWind => "自風 ",
        Yaku::RoundWind => "場風 ",
        Yaku::Haku => "役牌 白",
        Yaku::Hatsu => "役牌 發",
        Yaku::Chun => "役牌 中",
        Yaku::Chiitoitsu => "七対子",
        Yaku::Chanta => "混全帯幺九",
        Yaku::Ittsu => "一気通貫",
        Yaku::Sanshoku => "三色同順",
        Yaku::SanshokuDoukou => "三色同刻",
        Yaku::Sankantsu => "三槓子",
        Yaku::Toitoi => "対々和",
        Yaku::Sanankou => "三暗刻",
        Yaku::Shousangen => "小三元",
        Yaku::Honroutou => "混老頭",
        Yaku::Ryanpeikou => "二盃口",
        Yaku::Junchan => "純全帯幺九",
        Yaku::Honitsu => "混一色",
        Yaku::Chinitsu => "清一色",
        Yaku::Tenhou => "天和",
        Yaku::Chiihou => "地和",
        Yaku::Daisangen => "大三元",
        Yaku::Suuankou => "四暗刻",
        Yaku::SuuankouTanki => "四暗刻単騎",
        Yaku::Tsuuiisou => "字一色",
        Yaku::Ryuuiisou => "緑一色",
        Yaku::Chinroutou => "清老頭",
        Yaku::Chuuren => "九蓮宝燈",
        Yaku::PureChuuren => "純正九蓮宝燈",
        Yaku::Kokushi => "国士無双",
        Yaku::ThirteenSidedKokushi => "国士無双１３面",
        Yaku::Shousuushii => "小四喜",
        Yaku::Daisuushii => "大四喜",
        Yaku::Suukantsu => "四槓子",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tiles::literal::tile as literal;

    #[test]
    fn the_letter_tells_which_tile_was_called_and_from_whom() {
        for (text, called, from) in [
            ("c363453", "6s", 0),
            ("p511515", "0m", 0),
            ("15p1551", "5m", 3),
            ("2525p52", "0p", 2),
            ("47m474747", "7z", 3),
            ("353553m35", "5s", 2),
        ] {
            let take = Take::parse(&text.into(), Seat::ALL[1]).unwrap();
            let Take::Call(meld) = take else { panic!("{text} is read as a draw") };
            assert_eq!((meld.called(), meld.from()), (Some(literal(called)), Seat::new(from)));
            assert_eq!(take.to_value(Seat::ALL[1]), text);
        }
    }

    #[test]
    fn only_whole_codes_of_red_fives_are_made_plain() {
        let hand = |lists: Value| Value::Array([vec![51.into(); 2], vec![lists; 14]].concat());
        let red = hand(serde_json::json!([51, 15, "r52", "c531112", "2525p52", "151515a51"]));
        let plain = hand(serde_json::json!([15, 15, "r25", "c351112", "2525p25", "151515a15"]));
        assert_eq!(without_reds(&red), plain);
    }

    #[test]
    fn kans_and_riichi_read_back() {
        for text in ["151515a51", "k51151515", "25k255225", "3553k3535", "r60", "r52"] {
            assert_eq!(Give::parse(&text.into()).unwrap().to_value(), text);
        }
        for text in ["", "r", "r00", "k111112", "111111k11", "11東11", "1a1111111", "p111111"] {
            assert!(Give::parse(&text.into()).is_err(), "{text}");
        }
    }
}
