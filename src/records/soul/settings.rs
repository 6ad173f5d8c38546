//! The settings of a friendly or a tournament room. Each is either obeyed or named.

use super::modes::{LOCAL_YAKU, OPEN_DEALS, SPECIAL, THREE_INDICATORS};
use super::schema::DetailRule;
use crate::game::Rules;
use crate::phrase::{Phrase, phrase};
use crate::records::record::NO_SELF_DRAW_LOSS;
use crate::tiles::{Players, Points};

/// What second to fourth place add in a ranked game, in thousands.
const RANKED_UMA: [i32; 3] = [5, -5, -15];
const RANKED_UMA_OF_THREE: [i32; 3] = [0, -15, 0];
/// The most that a setting of [`Rules`] takes.
const MOST_POINTS: u32 = 1_000_000;

/// `amount`, if it is one that a switch with this `step` takes.
fn points(amount: u32, step: u32) -> Option<Points> {
    (amount <= MOST_POINTS && amount.is_multiple_of(step)).then_some(Points(amount.cast_signed()))
}

impl DetailRule {
    /// Whether it gives even the starting score, the red fives and open tanyao. A match mode does not.
    pub(super) fn has_basics(&self) -> bool {
        self.init_point > 0
    }

    /// A friendly room gives only a few settings, and then a rule that is off looks the same as one
    /// that is left out. Hardly a game is played without dora, and none without a dealer who stays
    /// and a riichi stick either, so those tell which it is.
    pub(super) fn is_whole(&self) -> bool {
        self.have_biao_dora || self.have_helelianzhuang && self.liqibang_value > 0
    }

    /// A setting's `amount`, or the `usual` one where it is left out.
    fn amount(&self, amount: u32, usual: u32) -> u32 {
        if amount > 0 || self.is_whole() { amount } else { usual }
    }

    fn target_score(&self, usual: &Rules) -> Option<Points> {
        if self.fandian == 0 { Some(usual.target_score) } else { points(self.fandian, 100) }
    }

    fn honba_points(&self, usual: &Rules) -> Option<Points> {
        let step = usual.honba_points.0.cast_unsigned();
        points(self.amount(self.changbang_value, step), step)
    }

    /// The settings say what each player who is not ready pays, when one, two or three are.
    fn noten_payment(&self, players: Players) -> Option<Points> {
        if players == Players::Three {
            let all = self.amount(self.noting_fafu_2, 2000);
            return points(all, 200).filter(|_| self.amount(self.noting_fafu_1, 1000) == all / 2);
        }
        let all = self.amount(self.noting_fafu_3, 3000);
        let shares = [self.amount(self.noting_fafu_1, 1000), self.amount(self.noting_fafu_2, 1500)];
        if shares == [all / 3, all / 2] { points(all, 600) } else { None }
    }

    pub(super) fn rules(&self, players: Players) -> Rules {
        let usual = Rules::MAHJONG_SOUL.for_players(players);
        // For the rules that a ranked game has.
        let on = |setting: bool| setting || !self.is_whole();
        let (kan_dora, ura_dora) = (on(self.have_gang_biao_dora), on(self.have_li_dora));
        let last_dealer_stops = on(self.have_helezhongju);
        let starting_score = points(self.init_point, 100).filter(|score| score.0 > 0);
        Rules {
            starting_score: starting_score.unwrap_or(usual.starting_score),
            target_score: self.target_score(&usual).unwrap_or(usual.target_score),
            honba_points: self.honba_points(&usual).unwrap_or(usual.honba_points),
            noten_payment: self.noten_payment(players).unwrap_or(usual.noten_payment),
            red_fives: self.dora_count > 0 || !self.has_basics(),
            four_red_fives: self.dora_count == 4,
            open_tanyao: self.shiduan > 0 || !self.has_basics(),
            counted_yakuman: !self.disable_leijiyiman,
            double_yakuman: self.disable_double_yakuman == 0,
            late_riichi: self.enable_nontsumo_liqi > 0,
            double_wind_4_fu: self.disable_double_wind_four_fu == 0,
            orphans_rob_closed_kan: self.disable_angang_guoshi == 0,
            bust_ends_game: on(self.can_jifei),
            riichi_under_1000: !on(self.can_jifei),
            nagashi_mangan: on(self.have_liujumanguan),
            kiriage_mangan: self.have_qieshangmanguan,
            kan_dora,
            kan_dora_at_once: self.ming_dora_immediately_open,
            ura_dora,
            kan_ura_dora: on(self.have_gang_li_dora) || !(kan_dora && ura_dora),
            four_winds_aborts: on(self.have_sifenglianda),
            four_kans_aborts: on(self.have_sigangsanle),
            four_riichi_aborts: on(self.have_sijializhi),
            nine_terminals_aborts: on(self.have_jiuzhongjiupai),
            triple_ron_aborts: self.have_sanjiahele,
            head_bump: self.have_toutiao,
            dealer_stays_on_win: on(self.have_helelianzhuang),
            dealer_stays_on_tenpai: on(self.have_tingpailianzhuang),
            last_dealer_stops,
            tenpai_yame: on(self.have_tingpaizhongju) || !last_dealer_stops,
            ippatsu: on(self.have_yifa),
            sudden_death: on(self.have_nanruxiru),
            ..usual
        }
    }

    /// The settings that [`rules`](Self::rules) cannot follow, in words.
    pub(super) fn unknown_rules(&self, players: Players) -> Vec<Phrase> {
        let usual = Rules::MAHJONG_SOUL.for_players(players);
        let (ranked_uma, red_fives): (_, &[u32]) = match players {
            Players::Four => (RANKED_UMA, &[0, 3, 4]),
            Players::Three => (RANKED_UMA_OF_THREE, &[0, 2]),
        };
        let (stick, uma) = (self.amount(self.liqibang_value, 1000), self.uma());
        let noten = [self.noting_fafu_1, self.noting_fafu_2, self.noting_fafu_3];
        let special_modes = [
            self.jiuchao_mode,
            self.muyu_mode,
            self.xuezhandaodi,
            self.huansanzhang,
            self.chuanma,
            self.reveal_discard,
            self.field_spell_mode,
            self.zhanxing,
            self.tianming_mode,
            self.yongchang_mode,
            self.hunzhiyiji_mode,
            self.wanxiangxiuluo_mode,
            self.beishuizhizhan_mode,
        ];
        let rules: [(bool, &dyn Fn() -> Phrase); _] = [
            (self.fanfu > 1, &|| phrase!("rule-least-han", count = self.fanfu)),
            (stick != 1000, &|| phrase!("rule-sticks", stick)),
            (self.noten_payment(players).is_none(), &|| {
                phrase!("rule-noten", noten = format!("{noten:?}"))
            }),
            (self.honba_points(&usual).is_none(), &|| {
                phrase!("rule-counters", points = self.changbang_value)
            }),
            (self.target_score(&usual).is_none(), &|| {
                phrase!("rule-target", points = self.fandian)
            }),
            (points(self.init_point, 100).is_none(), &|| {
                phrase!("rule-start", points = self.init_point)
            }),
            (self.tianbian_value > 0, &|| phrase!("rule-end", points = self.tianbian_value)),
            (uma != ranked_uma && uma != [0; 3], &|| phrase!("rule-uma", uma = format!("{uma:?}"))),
            (!red_fives.contains(&self.dora_count), &|| {
                phrase!("rule-reds", count = self.dora_count)
            }),
            (self.is_whole() && !self.have_biao_dora, &|| phrase!("rule-no-dora")),
            (self.have_tingpaizhongju && !self.rules(players).last_dealer_stops, &|| {
                phrase!("rule-tenpai-yame")
            }),
            (self.disable_multi_yukaman || self.disable_composite_yakuman > 0, &|| {
                phrase!("rule-one-yakuman")
            }),
            (self.enable_baopai_extend_settings > 0, &|| phrase!("rule-liability")),
            (players == Players::Three && self.has_basics() && !self.have_zimosun, &|| {
                phrase!(NO_SELF_DRAW_LOSS)
            }),
            (self.enable_shiti > 0, &|| phrase!("rule-swap-calls")),
            (self.enable_renhe > 0, &|| phrase!("rule-renhou")),
            (self.guyi_mode > 0, &|| phrase!(LOCAL_YAKU)),
            (self.dora3_mode > 0, &|| phrase!(THREE_INDICATORS)),
            (self.begin_open_mode > 0, &|| phrase!(OPEN_DEALS)),
            (self.open_hand > 0, &|| phrase!("rule-open-hands")),
            (special_modes.iter().any(|&mode| mode > 0), &|| phrase!(SPECIAL)),
        ];
        rules.iter().filter(|(is_set, _)| *is_set).map(|(_, name)| name()).collect()
    }

    fn uma(&self) -> [i32; 3] {
        [self.shunweima_2, self.shunweima_3, self.shunweima_4]
    }
}
