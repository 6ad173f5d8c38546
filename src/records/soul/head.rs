//! What the head of a Mahjong Soul record tells: the players, the room and the rules.

use super::modes;
use super::schema::Head;
use crate::game::{GameStart, Length};
use crate::records::error::Cause;
use crate::records::{Date, Format, Record};
use crate::tiles::{BySeat, Points, Seat};

const RANKS: [&str; 5] = ["Novice", "Adept", "Expert", "Master", "Saint"];
/// The modes from here on are for three players.
const FIRST_THREE_PLAYER_MODE: u32 = 10;

impl Head {
    /// A record with no hand yet.
    pub(super) fn record(&self, line: usize) -> Result<Record, Cause> {
        let config = self.config.clone().unwrap_or_default();
        let (mode, meta) = (config.mode.unwrap_or_default(), config.meta.unwrap_or_default());
        let (length, wind) = match mode.mode {
            1 => (Some(Length::East), " East"),
            2 => (Some(Length::EastSouth), " South"),
            4 => (Some(Length::OneHand), ""),
            FIRST_THREE_PLAYER_MODE.. => return Err(Cause::ThreePlayers),
            _ => (None, ""),
        };
        let lobby = if meta.contest_uid == 0 { "Friendly" } else { "Tournament" };
        let (room, twist) = modes::numbered(meta.mode_id).unwrap_or((lobby, None));
        let detail = mode.detail_rule.unwrap_or_default();
        let (rules, is_known) = (detail.rules(), meta.mode_id > 0 || detail.has_basics());
        let account = |seat: Seat| self.accounts.iter().find(|of| of.seat == seat.index() as u32);
        let name = |seat| account(seat).map_or("AI".into(), |account| account.nickname.clone());
        let level = |seat| Some(account(seat)?.level.as_ref()?.id);
        let start = GameStart {
            players: None,
            names: (!self.accounts.is_empty()).then(|| BySeat::from_fn(name)),
            seat: None,
            length,
            red_fives: is_known.then_some(rules.red_fives),
            open_tanyao: is_known.then_some(rules.open_tanyao),
            rules: Some(rules),
        };
        let mut record = Record {
            date: [self.start_time, self.end_time]
                .into_iter()
                .find(|&time| time > 0)
                .and_then(Date::from_unix),
            room: self.config.is_some().then(|| format!("{room}{wind}")),
            ranks: (!self.accounts.is_empty())
                .then(|| BySeat::from_fn(|seat| rank(level(seat).unwrap_or(0)))),
            states_rules: meta.mode_id > 0 || detail.is_whole(),
            ..Record::starting(Format::MahjongSoul, start, line)
        };
        record.learn_from_id(&self.uuid);
        let mut unknown = detail.unknown_rules();
        if let Some(twist) = twist
            && !unknown.iter().any(|rule| rule == twist)
        {
            unknown.push(twist.to_owned());
        }
        record.warn_of_rules(&unknown);
        Ok(record)
    }

    /// The final scores, and the placement points.
    pub(super) fn standings(&self) -> Option<(BySeat<Points>, BySeat<f64>)> {
        let players = &self.result.as_ref()?.players;
        let of = |seat: Seat| players.iter().find(|player| player.seat == seat.index() as u32);
        let BySeat(all) = BySeat::try_from_fn(of)?;
        let points = all.map(|player| f64::from(player.total_point) / 1000.0);
        Some((BySeat(all.map(|player| Points(player.part_point_1))), BySeat(points)))
    }
}

/// From an id such as 10402, which is Master 2.
fn rank(id: u32) -> String {
    let (rank, stars) = ((id / 100 % 100) as usize, id % 100);
    match rank {
        0 => String::new(),
        1..=5 => format!("{} {stars}", RANKS[rank - 1]),
        _ => format!("Celestial {stars}"),
    }
}
