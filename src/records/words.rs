//! The words in which logs name a draw and a room, in Japanese, Chinese, romaji and English.

use crate::game::{DrawReason, Length};

/// Without spaces or capitals.
const DRAWS: [(DrawReason, &str); 7] = [
    (
        DrawReason::Exhaustive,
        "流局 全員聴牌 全員不聴 荒牌平局 荒牌流局 ryuukyoku ryukyoku exhaustivedraw draw",
    ),
    (DrawReason::Nagashi, "流し満貫 流局満貫 流局满贯 流局滿貫 nagashimangan manganatdraw"),
    (
        DrawReason::NineTerminals,
        "九種九牌 九种九牌 九種公九牌倒牌 九種么九牌倒牌 kyuushukyuuhai kyushukyuhai \
         nineterminalabortion",
    ),
    (
        DrawReason::FourWinds,
        "四風連打 四风连打 四風子連打 suufonrenda suufonrenta fourwindabortion",
    ),
    (DrawReason::FourRiichi, "四家立直 四家リーチ 四人リーチ suuchariichi fourriichiabortion"),
    (DrawReason::FourKans, "四槓散了 四杠散了 四開槓 四槓開 四槓流れ suukaikan fourkanabortion"),
    (DrawReason::TripleRon, "三家和了 三家和 sanchahou threeronabortion"),
];

pub(super) fn draw_named(label: &str) -> Option<DrawReason> {
    let label = label.replace(|c: char| c.is_whitespace() || matches!(c, '-' | '_'), "");
    let label = label.to_lowercase();
    DRAWS.into_iter().find(|(_, names)| names.split(' ').any(|name| name == label)).map(|it| it.0)
}

/// The signs of Tenhou's rooms, from the lowest, and then those of its chip rooms.
pub(super) const TENHOU_ROOMS: [char; 8] = ['般', '上', '特', '鳳', '若', '銀', '琥', '孔'];
/// Mahjong Soul's ranked rooms.
const SOUL_ROOMS: [&str; 11] = [
    "の間",
    "之间",
    "之間",
    "王座间",
    "王座間",
    "Casual Match",
    "Bronze Room",
    "Silver Room",
    "Gold Room",
    "Jade Room",
    "Throne Room",
];
/// What its converters call a game with rules of its own. One of them misspells it.
const SOUL_LOBBIES: [&str; 7] =
    ["友人戦", "大会戦", "友人场", "比赛场", "Friendly", "Tournament", "Tounament"];

/// Where a game was played.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Site {
    Tenhou,
    SoulRanked,
    SoulLobby,
    Unknown,
}

/// What the name of a room tells. It can be any title, so no lone character is taken as a sign.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Room {
    pub(super) site: Site,
    pub(super) length: Option<Length>,
    pub(super) has_three_players: bool,
}

impl Room {
    pub(super) fn named(name: &str) -> Self {
        let name = name.trim();
        let after_three = name.strip_prefix('三').or(name.strip_prefix("3-Player "));
        let rest = after_three.unwrap_or(name.trim_start_matches('四'));
        // Such as `南喰赤`, or `South No Red Fives`.
        let is_flags = |text: &str| {
            let is_flag = |c: char| "喰赤速祝無－-".contains(c) || c.is_numeric();
            let is_red = |word| ["No", "Red", "Fives", "Aka", "Nashi"].contains(&word);
            text.chars().all(is_flag) || text.split_whitespace().all(is_red)
        };
        let winds = [
            ("一局", Length::OneHand),
            ("東", Length::East),
            ("东", Length::East),
            ("East", Length::East),
            ("南", Length::EastSouth),
            ("South", Length::EastSouth),
        ];
        let ending = winds.into_iter().find_map(|(wind, length)| {
            let (room, flags) = rest.rsplit_once(wind).filter(|(_, flags)| is_flags(flags))?;
            Some((room.trim(), length, flags))
        });
        let site = match ending {
            Some((room, ..)) if room.strip_prefix(TENHOU_ROOMS) == Some("") => Site::Tenhou,
            Some((room, ..)) if SOUL_LOBBIES.contains(&room) => Site::SoulLobby,
            _ if SOUL_LOBBIES.contains(&rest) => Site::SoulLobby,
            _ if SOUL_ROOMS.iter().any(|room| rest.contains(room)) => Site::SoulRanked,
            _ => Site::Unknown,
        };
        let ending = ending.filter(|&(room, _, flags)| {
            site != Site::Unknown || room.is_empty() || !flags.is_empty() || room.is_ascii()
        });
        let words = [
            ("半荘", Length::EastSouth),
            ("東南戦", Length::EastSouth),
            ("hanchan", Length::EastSouth),
            ("東風", Length::East),
            ("tonpuu", Length::East),
            ("一局戦", Length::OneHand),
        ];
        let lower = rest.to_lowercase();
        let worded = words.into_iter().find(|(word, _)| lower.contains(word));
        Self {
            site,
            length: ending.map(|(_, length, _)| length).or(worded.map(|(_, length)| length)),
            has_three_players: after_three.is_some() && site != Site::Unknown,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_is_not_taken_for_a_room() {
        let (east, south) = (Some(Length::East), Some(Length::EastSouth));
        for (name, site, length, has_three_players) in [
            ("鳳東喰赤速", Site::Tenhou, east, false),
            ("三般南喰赤", Site::Tenhou, south, true),
            ("三金の間南喰赤", Site::SoulRanked, south, true),
            ("玉之间四人东", Site::SoulRanked, east, false),
            ("Gold Room South", Site::SoulRanked, south, false),
            ("Friendly East No Red Fives", Site::SoulLobby, east, false),
            ("大会戦南喰", Site::SoulLobby, south, false),
            ("電脳南喰赤", Site::Unknown, south, false),
            ("League South", Site::Unknown, south, false),
            ("第三回戦", Site::Unknown, None, false),
            ("三田リーグ 関東", Site::Unknown, None, false),
            ("東京リーグ 半荘戦", Site::Unknown, south, false),
            ("特別対局 東風戦", Site::Unknown, east, false),
            ("East Coast Open, Room 2", Site::Unknown, None, false),
        ] {
            assert_eq!(Room::named(name), Room { site, length, has_three_players }, "{name}");
        }
    }
}
