//! What the head of a Mahjong Soul record tells: the players, the room and the rules.

use super::schema::{DetailRule, Head};
use crate::game::{GameStart, Length, Rules};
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
        let room = match meta.mode_id {
            0 if meta.contest_uid == 0 => "Friendly",
            0 => "Tournament",
            1..=3 => "Bronze Room",
            4..=6 => "Silver Room",
            7..=9 => "Gold Room",
            10..=12 => "Jade Room",
            13 | 14 => "Melee Room",
            15 | 16 => "Throne Room",
            _ => "Event Room",
        };
        let detail = mode.detail_rule.unwrap_or_default();
        // A ranked room leaves the details empty.
        let own = (meta.mode_id == 0 && detail.init_point > 0).then_some(&detail);
        let is_known = meta.mode_id > 0 || own.is_some();
        let account = |seat: Seat| self.accounts.iter().find(|it| it.seat == seat.index() as u32);
        let name = |seat| account(seat).map_or("AI".into(), |account| account.nickname.clone());
        let level = |seat| account(seat).and_then(|it| it.level.as_ref()).map_or(0, |it| it.id);
        let rules = own.map_or(Rules::MAHJONG_SOUL, DetailRule::rules);
        let start = GameStart {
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
            ranks: (!self.accounts.is_empty()).then(|| BySeat::from_fn(|seat| rank(level(seat)))),
            states_rules: meta.mode_id > 0 || detail.is_whole(),
            ..Record::starting(Format::MahjongSoul, start, line)
        };
        record.learn_from_id(&self.uuid);
        record.warn_of_rules(detail.unknown_rules());
        Ok(record)
    }

    /// The final scores, and the placement points.
    pub(super) fn standings(&self) -> Option<(BySeat<Points>, BySeat<f64>)> {
        let players = &self.result.as_ref()?.players;
        let of = |seat: Seat| players.iter().find(|it| it.seat == seat.index() as u32);
        let BySeat(all) = BySeat::try_from_fn(of)?;
        let points = all.map(|it| f64::from(it.total_point) / 1000.0);
        Some((BySeat(all.map(|it| Points(it.part_point_1))), BySeat(points)))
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

impl DetailRule {
    /// A friendly room gives only a few settings, and then a rule that is off looks the same as one
    /// that is left out. No game is played without dora, so that one tells which it is.
    fn is_whole(&self) -> bool {
        self.have_biao_dora
    }

    fn rules(&self) -> Rules {
        let points = |points: u32| Points(points.try_into().unwrap_or(i32::MAX));
        let basic = Rules {
            starting_score: points(self.init_point),
            red_fives: self.dora_count > 0,
            four_red_fives: self.dora_count == 4,
            open_tanyao: self.shiduan > 0,
            counted_yakuman: !self.disable_leijiyiman,
            double_yakuman: self.disable_double_yakuman == 0,
            late_riichi: self.enable_nontsumo_liqi > 0,
            double_wind_4_fu: self.disable_double_wind_four_fu == 0,
            orphans_rob_closed_kan: self.disable_angang_guoshi == 0,
            ..Rules::MAHJONG_SOUL
        };
        if !self.is_whole() {
            return basic;
        }
        Rules {
            bust_ends_game: self.can_jifei,
            riichi_under_1000: !self.can_jifei,
            honba_points: points(self.changbang_value),
            nagashi_mangan: self.have_liujumanguan,
            kiriage_mangan: self.have_qieshangmanguan,
            kan_dora: self.have_gang_biao_dora,
            kan_dora_at_once: self.ming_dora_immediately_open,
            ura_dora: self.have_li_dora,
            four_winds_aborts: self.have_sifenglianda,
            four_kans_aborts: self.have_sigangsanle,
            four_riichi_aborts: self.have_sijializhi,
            nine_terminals_aborts: self.have_jiuzhongjiupai,
            triple_ron_aborts: self.have_sanjiahele,
            head_bump: self.have_toutiao,
            dealer_stays_on_win: self.have_helelianzhuang,
            dealer_stays_on_tenpai: self.have_tingpailianzhuang,
            last_dealer_stops: self.have_helezhongju,
            ippatsu: self.have_yifa,
            sudden_death: self.have_nanruxiru,
            ..basic
        }
    }

    fn unknown_rules(&self) -> Vec<&'static str> {
        let rules = [
            (self.guyi_mode, "local yaku"),
            (self.dora3_mode, "three dora indicators"),
            (self.enable_shiti, "swap-calling"),
            (self.enable_renhe, "renhou"),
        ];
        rules.into_iter().filter(|&(set, _)| set > 0).map(|(_, name)| name).collect()
    }
}
