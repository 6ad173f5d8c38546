//! The points on which hosts' rules differ.

use super::{GameStart, Round};
use crate::scoring::Circumstances;
use crate::tiles::{Players, Points, Tile};

/// How long a game lasts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Length {
    /// A single hand.
    OneHand,
    /// The east round (tonpuusen).
    East,
    /// The east and south rounds (hanchan).
    #[default]
    EastSouth,
}

/// A set of rules. Start from a preset; the default is Tenhou's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    /// How many play. [`Rules::for_players`] changes it, with the scores that go with it.
    pub players: Players,
    /// How long the game lasts.
    pub length: Length,
    /// Whether one five in each suit is red.
    pub red_fives: bool,
    /// Whether all simples counts in an open hand.
    pub open_tanyao: bool,
    /// Whether the four special yakuman forms count double.
    pub double_yakuman: bool,
    /// Whether three wins on one tile abort the hand, instead of all being paid.
    pub triple_ron_aborts: bool,
    /// Whether thirteen orphans may rob a closed kan.
    pub orphans_rob_closed_kan: bool,
    /// Whether a liable player answers for the whole hand, not just the yakuman that they fed.
    pub liable_for_whole_hand: bool,
    /// Whether a hand that waits only on a kind it holds four of is tenpai at an exhaustive draw.
    pub fifth_copy_is_tenpai: bool,
    /// Whether a hand is tenpai at an exhaustive draw when it and its melds hold every winning tile.
    pub melded_wait_is_tenpai: bool,
    /// Whether a dealer who shares the lead plays on, even though the tie would go their way.
    pub tied_dealer_plays_on: bool,
    /// What each player starts with.
    pub starting_score: Points,
    /// What someone must hold for the game to end on time, where there is sudden death.
    pub target_score: Points,
    /// What changes hands at an exhaustive draw.
    pub noten_payment: Points,
    /// Whether a second five of circles is red, where there are red fives.
    pub four_red_fives: bool,
    /// Whether 4 han 30 fu and 3 han 60 fu round up to mangan.
    pub kiriage_mangan: bool,
    /// Whether 13 han are a yakuman, and not a sanbaiman.
    pub counted_yakuman: bool,
    /// Whether a pair of a wind that is both the seat's and the round's is 4 fu, and not 2.
    pub double_wind_4_fu: bool,
    /// Whether ippatsu counts.
    pub ippatsu: bool,
    /// Whether riichi turns up the under-dora.
    pub ura_dora: bool,
    /// Whether a kan turns up another indicator.
    pub kan_dora: bool,
    /// Whether the tile under a kan's indicator counts too, where there are under-dora.
    pub kan_ura_dora: bool,
    /// Whether an open kan's indicator is turned before the replacement tile is drawn.
    pub kan_dora_at_once: bool,
    /// Whether a player who cannot pay the stick may declare riichi.
    pub riichi_under_1000: bool,
    /// Whether riichi needs only one tile in the wall, and not another draw of one's own.
    pub late_riichi: bool,
    /// What each counter adds to a win.
    pub honba_points: Points,
    /// Whether each winner of a double ron is paid the counters.
    pub honba_to_all_winners: bool,
    /// Whether only the first player after the discarder wins on a tile.
    pub head_bump: bool,
    /// Whether nine terminals may be declared.
    pub nine_terminals_aborts: bool,
    /// Whether four first discards of one wind abort the hand.
    pub four_winds_aborts: bool,
    /// Whether a fourth riichi aborts the hand.
    pub four_riichi_aborts: bool,
    /// Whether four kans by several players abort the hand.
    pub four_kans_aborts: bool,
    /// Whether nagashi mangan is paid.
    pub nagashi_mangan: bool,
    /// Whether a dealer who wins deals again.
    pub dealer_stays_on_win: bool,
    /// Whether a dealer who is ready at an exhaustive draw deals again.
    pub dealer_stays_on_tenpai: bool,
    /// Whether a score below zero ends the game.
    pub bust_ends_game: bool,
    /// Whether the game goes on for up to one more wind until someone has the target score.
    pub sudden_death: bool,
    /// Whether the last dealer ends the game by staying while on top.
    pub last_dealer_stops: bool,
    /// Whether that holds after a draw too, and not only after a win.
    pub tenpai_yame: bool,
    /// Whether the riichi sticks left at the end go to first place.
    pub leader_takes_sticks: bool,
}

impl Rules {
    pub(crate) const STARTING_SCORE: Points = Points(25_000);
    /// Someone must hold this much for the game to end on time.
    pub(crate) const TARGET_SCORE: Points = Points(30_000);

    /// Tenhou's four-player ranked rules.
    pub const TENHOU: Self = Self {
        players: Players::Four,
        length: Length::EastSouth,
        red_fives: true,
        open_tanyao: true,
        double_yakuman: false,
        triple_ron_aborts: true,
        orphans_rob_closed_kan: false,
        liable_for_whole_hand: true,
        fifth_copy_is_tenpai: false,
        melded_wait_is_tenpai: true,
        tied_dealer_plays_on: false,
        starting_score: Self::STARTING_SCORE,
        target_score: Self::TARGET_SCORE,
        noten_payment: Points(3000),
        four_red_fives: false,
        kiriage_mangan: false,
        counted_yakuman: true,
        double_wind_4_fu: true,
        ippatsu: true,
        ura_dora: true,
        kan_dora: true,
        kan_ura_dora: true,
        kan_dora_at_once: false,
        riichi_under_1000: false,
        late_riichi: false,
        honba_points: Points(300),
        honba_to_all_winners: false,
        head_bump: false,
        nine_terminals_aborts: true,
        four_winds_aborts: true,
        four_riichi_aborts: true,
        four_kans_aborts: true,
        nagashi_mangan: true,
        dealer_stays_on_win: true,
        dealer_stays_on_tenpai: true,
        bust_ends_game: true,
        sudden_death: true,
        last_dealer_stops: true,
        tenpai_yame: true,
        leader_takes_sticks: true,
    };

    /// The rules of gimite's mjai server. Moves that only it allows are not offered.
    pub const GIMITE: Self =
        Self { fifth_copy_is_tenpai: true, tied_dealer_plays_on: true, ..Self::TENHOU };

    /// Mahjong Soul's four-player ranked rules.
    pub const MAHJONG_SOUL: Self = Self {
        double_yakuman: true,
        triple_ron_aborts: false,
        orphans_rob_closed_kan: true,
        liable_for_whole_hand: false,
        ..Self::TENHOU
    };

    /// The rules of Japan's M-League.
    pub const M_LEAGUE: Self = Self {
        kiriage_mangan: true,
        counted_yakuman: false,
        double_wind_4_fu: false,
        kan_dora_at_once: true,
        riichi_under_1000: true,
        late_riichi: true,
        head_bump: true,
        triple_ron_aborts: false,
        nine_terminals_aborts: false,
        four_winds_aborts: false,
        four_riichi_aborts: false,
        four_kans_aborts: false,
        nagashi_mangan: false,
        liable_for_whole_hand: false,
        melded_wait_is_tenpai: false,
        bust_ends_game: false,
        sudden_death: false,
        last_dealer_stops: false,
        ..Self::TENHOU
    };

    /// The rules of the World Riichi Championship in their 2022 edition, but for renhou.
    pub const WRC: Self = Self {
        starting_score: Points(30_000),
        red_fives: false,
        leader_takes_sticks: false,
        melded_wait_is_tenpai: true,
        ..Self::M_LEAGUE
    };

    /// Tenhou's three-player ranked rules.
    pub const TENHOU_SANMA: Self = Self::TENHOU.for_players(Players::Three);

    /// Mahjong Soul's three-player ranked rules.
    pub const MAHJONG_SOUL_SANMA: Self = Self::MAHJONG_SOUL.for_players(Players::Three);

    /// The same house's rules for so many `players`. If that is a change, the starting score, the
    /// target, the counters and the noten payment become the usual ones of that game.
    pub const fn for_players(self, players: Players) -> Self {
        let (starting_score, target_score, honba_points, noten_payment) =
            match (self.players, players) {
                (Players::Four, Players::Three) => {
                    (Points(35_000), Points(40_000), Points(200), Points(2000))
                }
                (Players::Three, Players::Four) => {
                    (Self::STARTING_SCORE, Self::TARGET_SCORE, Points(300), Points(3000))
                }
                _ => return self,
            };
        Self { players, starting_score, target_score, honba_points, noten_payment, ..self }
    }

    /// The last hand, sudden death aside.
    pub(crate) fn last_round(&self) -> Round {
        self.length.last_round(self.players)
    }

    /// What all the players start with together.
    pub(crate) fn total_score(&self) -> Points {
        self.starting_score * self.players.count() as i32
    }

    /// What each payer of a self-draw adds for each counter.
    pub(crate) fn honba_share(&self) -> Points {
        let payers = self.players.count() as i32 - 1;
        Points((self.honba_points.0 + 100 * payers - 1) / (100 * payers) * 100)
    }

    /// The same rules for a game of another length.
    pub const fn with_length(self, length: Length) -> Self {
        Self { length, ..self }
    }

    /// These rules, with whatever the start of a game tells of its own.
    pub(crate) fn told(self, start: &GameStart) -> Self {
        let rules = start.rules.unwrap_or(self);
        let rules = rules.for_players(start.players.unwrap_or(rules.players));
        Self {
            length: start.length.unwrap_or(self.length),
            red_fives: start.red_fives.unwrap_or(rules.red_fives),
            open_tanyao: start.open_tanyao.unwrap_or(rules.open_tanyao),
            ..rules
        }
    }

    /// Whether a closed and ready hand may declare riichi.
    pub(crate) fn allow_riichi(&self, score: Points, draws_left: u8) -> bool {
        self.afford_riichi(score) && self.leave_time_for_riichi(draws_left)
    }

    pub(crate) fn afford_riichi(&self, score: Points) -> bool {
        score >= Points::STICK || self.riichi_under_1000
    }

    /// Riichi needs one more draw of one's own to come, unless it may be late.
    pub(crate) fn leave_time_for_riichi(&self, draws_left: u8) -> bool {
        usize::from(draws_left) >= self.players.count() || self.late_riichi && draws_left > 0
    }

    /// The under-dora indicators that count for something.
    pub(crate) fn counted_ura<'a>(&self, indicators: &'a [Tile]) -> &'a [Tile] {
        match (self.ura_dora, self.kan_ura_dora) {
            (true, true) => indicators,
            (true, false) => &indicators[..indicators.len().min(1)],
            (false, _) => &[],
        }
    }

    /// Whether the set has a second red five of circles.
    pub(crate) fn have_second_red(&self) -> bool {
        self.red_fives && self.four_red_fives
    }

    /// What the scorer needs of these rules, for a plain ron by the dealer.
    pub(crate) fn circumstances(&self) -> Circumstances {
        Circumstances {
            players: self.players,
            open_tanyao: self.open_tanyao,
            double_yakuman: self.double_yakuman,
            kiriage_mangan: self.kiriage_mangan,
            counted_yakuman: self.counted_yakuman,
            double_wind_4_fu: self.double_wind_4_fu,
            four_red_fives: self.have_second_red(),
            ..Circumstances::default()
        }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::TENHOU
    }
}
