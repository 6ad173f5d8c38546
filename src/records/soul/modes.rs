//! Mahjong Soul's match modes, by the ids and the names in its client's table.

#[cfg(feature = "app")]
use crate::phrase::{Phrase, phrase};
use std::ops::RangeInclusive;

struct Mode {
    ids: RangeInclusive<u32>,
    /// In English, Japanese, and simplified and traditional Chinese.
    names: [&'static str; 4],
    /// How it departs from a ranked game, where we cannot follow it.
    twist: Option<&'static str>,
}

const fn plain(ids: RangeInclusive<u32>, names: [&'static str; 4]) -> Mode {
    Mode { ids, names, twist: None }
}

const fn twisted(ids: RangeInclusive<u32>, names: [&'static str; 4], twist: &'static str) -> Mode {
    Mode { ids, names, twist: Some(twist) }
}

pub(super) const LOCAL_YAKU: &str = "rule-local-yaku";
pub(super) const THREE_INDICATORS: &str = "rule-three-indicators";
pub(super) const OPEN_DEALS: &str = "rule-open-deals";
pub(super) const SPECIAL: &str = "rule-special";

const MODES: [Mode; 17] = [
    plain(1..=3, ["Bronze Room", "銅の間", "铜之间", "銅之間"]),
    plain(4..=6, ["Silver Room", "銀の間", "银之间", "銀之間"]),
    plain(7..=9, ["Gold Room", "金の間", "金之间", "金之間"]),
    plain(10..=12, ["Jade Room", "玉の間", "玉之间", "玉之間"]),
    twisted(13..=14, ["Melee Room", "乱闘の間", "乱斗之间", "亂鬥之間"], LOCAL_YAKU),
    plain(15..=16, ["Throne Room", "王座の間", "王座间", "王座間"]),
    plain(29..=30, ["Casual Match", "交流の間", "休闲普通场", "休閒普通場"]),
    twisted(33..=33, ["DoraDorara", "ドラさんモード", "宝牌狂热", "寶牌狂熱"], THREE_INDICATORS),
    twisted(34..=34, ["Open Hand Match", "配牌公開", "配牌明牌", "配牌明牌"], OPEN_DEALS),
    twisted(35..=35, ["Chaotic Wall Break", "龍の割目", "龙之目玉", "龍之目玉"], SPECIAL),
    plain(36..=36, ["Path of Trial", "試練の道", "试炼之道", "試煉之道"]),
    twisted(40..=40, ["Battle of Asura", "修羅の戦", "修罗之战", "修羅之戰"], SPECIAL),
    twisted(41..=41, ["Bloodshed Skirmish", "赤血の戦", "赤羽之战", "赤羽之戰"], SPECIAL),
    twisted(44..=44, ["Battle of Clairvoyance", "明鏡の戦", "明镜之战", "明鏡之戰"], SPECIAL),
    twisted(45..=45, ["Battle of Darkness", "闇夜の戦", "暗夜之战", "暗夜之戰"], SPECIAL),
    twisted(46..=46, ["Dreamland Odyssey", "幻界の戦", "幻境传说", "幻境傳說"], SPECIAL),
    // Any other id, since the site adds modes.
    twisted(1..=u32::MAX, ["Event Room", "特別対局", "活动场", "活動場"], "rule-event"),
];

/// What a room's name starts with in a game of three.
pub(super) const OF_THREE: &str = "3-Player ";

/// The English name of a mode, and how it departs from a ranked game. The id 0 is no mode.
pub(super) fn numbered(id: u32) -> Option<(&'static str, Option<&'static str>)> {
    // A room for three has ids of its own, and the name of the one for four.
    let id = match id {
        17..=18 => 1,
        19..=20 => 4,
        21..=22 => 7,
        23..=24 => 10,
        25..=26 => 15,
        31..=32 => 29,
        id => id,
    };
    let mode = MODES.iter().find(|mode| mode.ids.contains(&id))?;
    Some((mode.names[0], mode.twist))
}

/// How the mode that a converter names in `room` departs from a ranked game.
pub(in crate::records) fn twist_of_room(room: &str) -> Option<&'static str> {
    let room = room.trim_start_matches('三').trim_start_matches(OF_THREE);
    MODES.iter().find(|mode| mode.names.iter().any(|name| room.starts_with(name)))?.twist
}

/// A room that `Head::record` has named, for any language.
#[cfg(feature = "app")]
pub(crate) fn room_named(detail: &str) -> Option<Phrase> {
    let (players, rest) =
        detail.strip_prefix(OF_THREE).map_or(("four", detail), |rest| ("three", rest));
    let (name, wind) = match rest.rsplit_once(' ') {
        Some((name, wind @ ("East" | "South"))) => (name, wind),
        _ => (rest, "none"),
    };
    let room = match MODES.iter().find(|mode| mode.names[0] == name) {
        Some(Mode { names: [_, ja, zh, _], .. }) => phrase!("soul-mode", detail = name, ja, zh),
        None if name == "Friendly" => phrase!("soul-friendly"),
        None if name == "Tournament" => phrase!("soul-tournament"),
        None => return None,
    };
    Some(phrase!("soul-room", detail, players, room, wind))
}
