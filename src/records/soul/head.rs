//! What the head of a Mahjong Soul record tells: the players, the room and the rules.

use super::modes;
use super::schema::Head;
use crate::game::{GameStart, Length};
use crate::phrase::phrase;
use crate::records::seating::each_of;
use crate::records::{Date, Format, Record};
use crate::tiles::{BySeat, Players, Points, Seat};

const RANKS: [&str; 5] = ["Novice", "Adept", "Expert", "Master", "Saint"];
/// The modes from here on are for three players.
const FIRST_THREE_PLAYER_MODE: u32 = 10;

impl Head {
    /// How many play, as far as its mode tells.
    pub(super) fn players(&self) -> Players {
        match self.config.as_ref().and_then(|config| config.mode.as_ref()) {
            Some(mode) if mode.mode >= FIRST_THREE_PLAYER_MODE => Players::Three,
            _ => Players::Four,
        }
    }

    /// A record with no hand yet.
    pub(super) fn record(&self, players: Players, line: usize) -> Record {
        let config = self.config.clone().unwrap_or_default();
        let (mode, meta) = (config.mode.unwrap_or_default(), config.meta.unwrap_or_default());
        let (length, wind) = match mode.mode % FIRST_THREE_PLAYER_MODE {
            1 => (Some(Length::East), " East"),
            2 => (Some(Length::EastSouth), " South"),
            4 => (Some(Length::OneHand), ""),
            _ => (None, ""),
        };
        let lobby = if meta.contest_uid == 0 { "Friendly" } else { "Tournament" };
        let (room, twist) = modes::numbered(meta.mode_id).unwrap_or((lobby, None));
        let detail = mode.detail_rule.unwrap_or_default();
        let (rules, is_known) = (detail.rules(players), meta.mode_id > 0 || detail.has_basics());
        let account = |seat: Seat| self.accounts.iter().find(|of| of.seat == seat.index() as u32);
        let name = |seat| account(seat).map_or("AI".into(), |account| account.nickname.clone());
        // Each game has a ladder of its own.
        let level = |seat| match players {
            Players::Four => Some(account(seat)?.level.as_ref()?.id),
            Players::Three => Some(account(seat)?.level3.as_ref()?.id),
        };
        let size = if players == Players::Three { modes::OF_THREE } else { "" };
        let start = GameStart {
            players: Some(players),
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
            room: self.config.is_some().then(|| format!("{size}{room}{wind}")),
            ranks: (!self.accounts.is_empty())
                .then(|| BySeat::from_fn(|seat| rank(level(seat).unwrap_or(0)))),
            states_rules: meta.mode_id > 0 || detail.is_whole(),
            ..Record::starting(Format::MahjongSoul, start, line)
        };
        record.learn_from_id(&self.uuid);
        let mut unknown = detail.unknown_rules(players);
        if let Some(twist) = twist.map(|key| phrase!(key))
            && !unknown.contains(&twist)
        {
            unknown.push(twist);
        }
        record.warn_of_rules(unknown);
        record
    }

    /// The final scores, and the placement points.
    pub(super) fn standings(&self, players: Players) -> Option<(BySeat<Points>, BySeat<f64>)> {
        let all = &self.result.as_ref()?.players;
        let of = |seat: Seat| all.iter().find(|player| player.seat == seat.index() as u32);
        let scores = each_of(players, |seat| Some(Points(of(seat)?.part_point_1)));
        scores.zip(each_of(players, |seat| Some(f64::from(of(seat)?.total_point) / 1000.0)))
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
